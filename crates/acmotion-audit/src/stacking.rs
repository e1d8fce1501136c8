//! Finds the spawns that stand on other spawns, such as a chest on a spawned platform.

use acmotion::{
    BodyDef, BodyId, BodyKind, LandblockId, Outline, Position, SetupId, Surface, Vec3, World,
    geometry::Plane,
};
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::finding::{Finding, judge_on};
use crate::placement::{Class, Figure, Placement, PlacementKind};
use crate::support_tree::{ROUNDING, Support, SupportTree};
use crate::verdict::{HIGHEST, Verdict};

/// A support is looked for from this far above a position, in metres, as a floor is.
const LIFT: f32 = 0.2;
/// No spawn is taken to reach further from its origin, in metres.
const WIDEST: f32 = 96.0;
/// Only so many of the spawns under a place are tried, the nearest in height first.
const MOST_TRIED: usize = 16;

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
    let mut supports = SupportTree::new(supports(world, placements, findings), judged);
    let is_settled = |finding: &Finding| finding.verdict != Verdict::InAir;
    (0..judged).filter(|&it| is_settled(&findings[it])).for_each(|it| supports.settle(it));
    // A box rules most supports out, for far less than a cast costs.
    let mut boxes = FxHashMap::default();

    for (index, place) in hanging {
        let around = supports.around(on_map(place)).filter(|it| it.index != index);
        let under = around.filter_map(|it| {
            let placed = findings[it.index].placed?;
            let is_near = place.offset_to(&placed).with_z(0.0).length() <= it.reach;
            // Dungeons of different landblocks overlap on the map.
            let is_apart = placed.cell.landblock() != place.cell.landblock()
                && (placed.cell.is_indoors() || place.cell.is_indoors());
            (is_near && !is_apart).then_some((it.index, placed))
        });
        let holder = under.take(MOST_TRIED).find(|&(support, placed)| {
            let Some(body) = &placements[support].body else { return false };
            let corners = boxes.entry(support).or_insert_with(|| box_of(world, body, placed));
            corners.is_some_and(|it| is_over(it, place)) && holds(world, (body, placed), place)
        });
        if let Some((support, _)) = holder {
            findings[index] = judge_on(world, &placements[index], Some(support))?;
            supports.settle(index);
        }
    }
    Ok(())
}

fn on_map(place: Position) -> Vec3 {
    place.origin_in(LandblockId(0))
}

/// From west to east.
fn supports(world: &World, placements: &[Placement], findings: &[Finding]) -> Vec<Support> {
    let mut reaches: FxHashMap<SetupId, Option<f32>> = FxHashMap::default();
    let judged = placements.iter().zip(findings).enumerate();
    let supports = judged.filter_map(|(index, (placement, finding))| {
        let body = placement.body.filter(|body| !body.ethereal && body.class != Class::Creature)?;
        let placed = finding.placed.filter(|_| placement.kind == PlacementKind::Spawn)?;
        let reach = (*reaches.entry(body.setup).or_insert_with(|| reach(world, &body, placed)))?;
        Some(Support { index, origin: on_map(placed), reach: (reach * body.size()).min(WIDEST) })
    });
    let mut supports: Vec<_> = supports.collect();
    supports.sort_by(|a, b| a.origin.x.total_cmp(&b.origin.x));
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

/// The least and the greatest corner of a box that holds a body, [on the map](on_map).
fn box_of(world: &World, body: &Figure, place: Position) -> Option<[Vec3; 2]> {
    let (world, id) = with_body(world, body, place)?;
    let body = world.body(id).ok()?;
    let (mut least, mut most) = ([f32::MAX; 3], [f32::MIN; 3]);
    let mut add = |middle: Vec3, [radius, half_height]: [f32; 2]| {
        let middle = on_map(Position { origin: middle, ..body.position() });
        for (axis, half) in [radius, radius, half_height].into_iter().enumerate() {
            let at = <[f32; 3]>::from(middle)[axis];
            least[axis] = least[axis].min(at - half - ROUNDING);
            most[axis] = most[axis].max(at + half + ROUNDING);
        }
    };
    for outline in body.outlines() {
        match outline {
            Outline::Sphere(sphere) => add(sphere.center, [sphere.radius; 2]),
            Outline::Cylinder(it) => {
                add(it.base + Vec3::Z * (it.height / 2.0), [it.radius, it.height.abs() / 2.0]);
            }
            Outline::Face(corners) => corners.into_iter().for_each(|it| add(it, [0.0; 2])),
            _ => add(body.position().origin, [WIDEST; 2]),
        }
    }
    Some([least.into(), most.into()])
}

/// Whether the cast of [`holds`] meets a box.
fn is_over([least, most]: [Vec3; 2], place: Position) -> bool {
    let Vec3 { x, y, z } = on_map(place);
    (least.x..=most.x).contains(&x)
        && (least.y..=most.y).contains(&y)
        && (least.z - LIFT..=most.z + HIGHEST).contains(&z)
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
