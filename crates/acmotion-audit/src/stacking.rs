//! Finds the spawns that stand on other spawns, such as a chest on a spawned platform.

use acmotion::{
    BodyDef, BodyId, BodyKind, LandblockId, Outline, Position, SetupId, Surface, Vec3, World,
    geometry::Plane,
};
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::finding::{Finding, judge_on};
use crate::placement::{Class, Figure, Placement, PlacementKind};
use crate::verdict::{HIGHEST, Verdict};

/// A support is looked for from this far above a position, in metres, as a floor is.
const LIFT: f32 = 0.2;
/// No spawn is taken to reach further from its origin, in metres.
const WIDEST: f32 = 96.0;
/// Only so many of the spawns under a place are tried, the nearest in height first.
const MOST_TRIED: usize = 16;

/// A spawn that others could stand on.
struct Support {
    index: usize,
    /// Metres from the world's west edge.
    east: f32,
    /// Metres from its origin to its furthest point.
    reach: f32,
}

/// Judges again each placement that lacks a floor in the map and has one in a spawn.
///
/// After [`judge`](crate::judge) has given each placement its finding, this makes them those of
/// [`judge_all`](crate::judge_all). So a caller can spread the work over its frames.
pub fn judge_stacked(
    world: &World,
    placements: &[Placement],
    findings: &mut [Finding],
) -> Result<()> {
    let judged = findings.len().min(placements.len());
    let findings = &mut findings[..judged];
    let lacks_floor = |it: &Finding| {
        matches!(it.verdict, Verdict::InAir | Verdict::Steep) || it.odd_height() > Some(0.0)
    };
    let hanging = findings.iter().enumerate().filter(|(_, finding)| lacks_floor(finding));
    let mut hanging: Vec<_> = hanging.filter_map(|(n, it)| Some((n, it.site?.position))).collect();
    // From the bottom up, so that a pile is settled in one pass.
    hanging.sort_by(|(_, a), (_, b)| {
        a.cell.landblock().cmp(&b.cell.landblock()).then(a.origin.z.total_cmp(&b.origin.z))
    });
    if hanging.is_empty() {
        return Ok(());
    }
    let supports = supports(world, placements, findings);
    let widest = supports.iter().map(|support| support.reach).fold(0.0, f32::max);

    for (index, place) in hanging {
        let start = supports.partition_point(|it| it.east < east(place) - widest);
        let beside = supports[start..].iter().take_while(|it| it.east <= east(place) + widest);
        let under = beside.filter(|it| it.index != index).filter_map(|it| {
            let Finding { verdict, placed, .. } = findings[it.index];
            let placed = placed.filter(|_| verdict != Verdict::InAir)?;
            let offset = place.offset_to(&placed);
            let is_near =
                offset.with_z(0.0).length() <= it.reach && offset.z.abs() <= it.reach + HIGHEST;
            // Dungeons of different landblocks overlap on the map.
            let is_apart = placed.cell.landblock() != place.cell.landblock()
                && (placed.cell.is_indoors() || place.cell.is_indoors());
            (is_near && !is_apart).then_some((offset.z.abs(), it.index, placed))
        });
        let mut under: Vec<_> = under.collect();
        under.sort_by(|a, b| a.0.total_cmp(&b.0));
        let holder = under.into_iter().take(MOST_TRIED).find(|&(_, support, placed)| {
            placements[support].body.is_some_and(|body| holds(world, (&body, placed), place))
        });
        if let Some((_, support, _)) = holder {
            findings[index] = judge_on(world, &placements[index], Some(support))?;
        }
    }
    Ok(())
}

fn east(place: Position) -> f32 {
    place.origin_in(LandblockId(0)).x
}

/// From west to east.
fn supports(world: &World, placements: &[Placement], findings: &[Finding]) -> Vec<Support> {
    let mut reaches: FxHashMap<SetupId, Option<f32>> = FxHashMap::default();
    let judged = placements.iter().zip(findings).enumerate();
    let supports = judged.filter_map(|(index, (placement, finding))| {
        let body = placement.body.filter(|body| !body.ethereal && body.class != Class::Creature)?;
        let placed = finding.placed.filter(|_| placement.kind == PlacementKind::Spawn)?;
        let reach = (*reaches.entry(body.setup).or_insert_with(|| reach(world, &body, placed)))?;
        Some(Support { index, east: east(placed), reach: (reach * body.size()).min(WIDEST) })
    });
    let mut supports: Vec<_> = supports.collect();
    supports.sort_by(|a, b| a.east.total_cmp(&b.east));
    // A row that was pasted many times would be looked at by each of its copies.
    let identity = |it: &Support| (placements[it.index].body, findings[it.index].placed);
    supports.dedup_by(|a, b| identity(a) == identity(b));
    supports
}

/// Metres from a body's origin to its furthest point, at scale 1. `None` if nothing collides with it.
fn reach(world: &World, body: &Figure, place: Position) -> Option<f32> {
    let (world, id) = with_body(world, &Figure { scale: 1.0, ..*body }, place)?;
    let body = world.body(id).ok()?;
    let from_origin = |point: Vec3| (point - body.position().origin).length();
    let reaches = body.outlines().into_iter().map(|outline| match outline {
        Outline::Sphere(sphere) => from_origin(sphere.center) + sphere.radius,
        Outline::Cylinder(it) => from_origin(it.base) + it.radius + it.height,
        Outline::Face(corners) => corners.into_iter().map(from_origin).fold(0.0, f32::max),
        _ => WIDEST,
    });
    reaches.reduce(f32::max)
}

/// Whether the first thing under `place` is this body, near enough and level enough to stand on.
fn holds(world: &World, (body, placed): (&Figure, Position), place: Position) -> bool {
    let Some((world, id)) = with_body(world, body, placed) else { return false };
    let from = Position { origin: place.origin + Vec3::Z * LIFT, ..place };
    let hit = world.cast_among(from, -Vec3::Z * (LIFT + HIGHEST), 0.0, |_| true);
    // A cast that starts inside the body ends at once.
    hit.ok().flatten().is_some_and(|hit| {
        hit.fraction > 0.0
            && hit.obstacle.surface == Surface::Body(id)
            && hit.obstacle.normal.z >= Plane::WALKABLE_Z
    })
}

fn with_body(world: &World, body: &Figure, place: Position) -> Option<(World, BodyId)> {
    let mut world = world.clone();
    let def = BodyDef::new(BodyKind::Object, body.setup).scale(body.size()).gravity(false).fixed();
    let id = world.spawn(def.at(place.into())).ok()?;
    Some((world, id))
}
