//! Spots to stand on, and the short walks between them. Both are found when first asked for.
//!
//! A square has a spot on each floor: where the walker stands if it is put at the square's middle.
//! Beside a wall that is off the middle, so spots find their own way into narrow gaps.
//!
//! Every answer depends only on the map, the fixtures and the walker, and never on what was asked
//! before. Only a [`SpotId`] does, so no result may depend on the order of ids.

use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::Range;

use acmotion::{CellId, Mover, Position, Vec3};
use rustc_hash::FxHashMap;

use super::squares::{Area, Square, Squares};
use super::stride::{Contact, is_at, reaches, stride};
use super::{Key, key};
use crate::Result;
use crate::scene::Scene;

/// A metre beside an obstacle costs this much, which keeps trails off the walls.
const CRAMPED: f32 = 1.5;
/// What a drop or a high step costs, in the walker's radii. A body sometimes balks at one.
const ABRUPT: f32 = 16.0;
/// How far it is from the edge of a drop to where a body fits below, in the walker's radii.
const DROP_REACH: f32 = 2.5;
/// The most that walkable ground rises in a metre, and a little more.
const STEEPEST: f32 = 1.2;
/// Heights are rounded up to this share of the walker's radius before a spot is looked for there.
const HEIGHT_STEP: f32 = 0.125;
/// The [work](Graph::work) of finding the spot at a place.
const LOCATING: u64 = 4;
/// So many places are remembered with their spots. A pack asks for the same place many times.
const MOST_LOCATED: usize = 4096;

/// The eight directions, clockwise from north.
pub(super) const COMPASS: [Vec3; 8] = {
    const D: f32 = FRAC_1_SQRT_2;
    const fn level(x: f32, y: f32) -> Vec3 {
        Vec3::new(x, y, 0.0)
    }
    let (north, east, south, west) =
        (level(0.0, 1.0), level(1.0, 0.0), level(0.0, -1.0), level(-1.0, 0.0));
    [north, level(D, D), east, level(D, -D), south, level(-D, -D), west, level(-D, D)]
};

pub(crate) type SpotId = u32;

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub to: SpotId,
    pub cost: f32,
    /// Whether the walk meets nothing, and takes no drop or high step.
    pub is_clear: bool,
}

#[derive(Clone)]
pub(super) struct Spot {
    pub position: Position,
    /// The middle of its square, in the axes of `position`.
    pub middle: Vec3,
    /// Half the side of its square, in metres.
    pub half: f32,
    /// Known once its links are.
    pub surroundings: Surroundings,
    links: Option<Range<u32>>,
    sources: Option<Range<u32>>,
}

/// What the walks away from a place met.
#[derive(Clone, Copy, Default)]
pub(super) struct Surroundings {
    /// A bit for each direction of the [`COMPASS`] in which a walk was not clear.
    pub blocked: u8,
    /// The same for walks that met the edge of a floor.
    pub edges: u8,
    /// The longest walk, in metres.
    reach: f32,
}

/// Where a spot is looked for: the middle of a square, at a rounded height.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Anchor {
    square: Square,
    cell: CellId,
    height: i32,
}

#[derive(Clone)]
pub(super) struct Graph {
    /// Counts what has been asked, in visits of a spot, whether or not the answer was known.
    pub work: u64,
    radius: f32,
    squares: Squares,
    spots: Vec<Spot>,
    ids: FxHashMap<Key, SpotId>,
    anchors: FxHashMap<Anchor, Option<SpotId>>,
    located: FxHashMap<Key, Option<SpotId>>,
    links: Vec<Link>,
    sources: Vec<SpotId>,
}

impl Graph {
    pub fn new(radius: f32) -> Self {
        let (spots, ids, anchors, located, links, sources) = Default::default();
        let squares = Squares::new(radius);
        Self { work: 0, radius, squares, spots, ids, anchors, located, links, sources }
    }

    pub fn len(&self) -> usize {
        self.spots.len()
    }

    pub fn spot(&self, spot: SpotId) -> &Spot {
        &self.spots[spot as usize]
    }

    pub fn position(&self, spot: SpotId) -> Position {
        self.spot(spot).position
    }

    /// How far off the spot's neighbours may be, in metres.
    pub fn range(&self, spot: SpotId) -> f32 {
        3.0 * (2.0 * self.spot(spot).half).max(self.radius)
    }

    /// Finds the walks away from a spot, unless they are known.
    #[inline]
    pub fn explore(&mut self, scene: &mut Scene, spot: SpotId) -> Result<()> {
        self.work += 1;
        if self.spot(spot).links.is_none() {
            let (links, surroundings) = self.links_from(scene, self.position(spot))?;
            let range = append(&mut self.links, links.into_iter().filter(|it| it.to != spot));
            let spot = &mut self.spots[spot as usize];
            (spot.links, spot.surroundings) = (Some(range), surroundings);
        }
        Ok(())
    }

    /// The walks away from a spot that has been [explored](Self::explore).
    pub fn links(&self, spot: SpotId) -> &[Link] {
        let range = self.spot(spot).links.as_ref().expect("the spot was explored");
        &self.links[range.start as usize..range.end as usize]
    }

    /// The spots from which a walk leads to this one.
    pub fn sources(&mut self, scene: &mut Scene, spot: SpotId) -> Result<&[SpotId]> {
        self.explore(scene, spot)?;
        let range = match self.spots[spot as usize].sources.clone() {
            Some(range) => range,
            None => {
                let links = self.links(spot).to_vec();
                let sources = self.sources_of(scene, self.position(spot), &links)?;
                let range = append(&mut self.sources, sources);
                self.spots[spot as usize].sources.insert(range).clone()
            }
        };
        Ok(&self.sources[range.start as usize..range.end as usize])
    }

    /// The walks from any place to the spots around it.
    pub fn links_from(
        &mut self,
        scene: &mut Scene,
        from: Position,
    ) -> Result<(Vec<Link>, Surroundings)> {
        let (mut links, mut met) = (Vec::<Link>::with_capacity(12), Surroundings::default());
        let home = self.squares.under(scene, &from)?;
        for square in self.squares.beside(scene, home)?.into_iter().chain([home]) {
            let way = self.squares.way_to(&from, square);
            let walk = stride(scene, from, way, Contact::Slide)?;
            let mut ends = [self.spot_after(scene, from, walk.end)?, None];
            if walk.met_edge
                && let Some(below) = across_edge(scene, walk.end, way, Side::Below)?
            {
                ends[1] = self.spot_after(scene, below, below)?;
            }
            let mut is_clear = walk.is_clear;
            for to in ends.into_iter().flatten() {
                let way = from.offset_to(&self.position(to));
                let is_abrupt = ends[1] == Some(to) || is_abrupt(way, &scene.mover);
                let cost = way.length() + if is_abrupt { ABRUPT * self.radius } else { 0.0 };
                is_clear &= !is_abrupt;
                // A spot beside a wall is short of its square's middle, so the walk goes on into it.
                let is_clear = !is_abrupt && (walk.is_clear || way.length() < 3.0 * self.radius);
                match links.iter_mut().find(|link| link.to == to) {
                    Some(link) => link.is_clear |= is_clear,
                    None => links.push(Link { to, cost, is_clear }),
                }
            }
            met.blocked |= u8::from(!is_clear) << compass_point(way);
            met.edges |= u8::from(walk.met_edge) << compass_point(way);
            met.reach = met.reach.max(way.length() + self.squares.side(square));
        }
        if met.blocked != 0 {
            links.iter_mut().for_each(|link| link.cost *= CRAMPED);
        }
        Ok((links, met))
    }

    /// The spots from which a walk leads to any place, given the `links` away from it.
    pub fn sources_of(
        &mut self,
        scene: &mut Scene,
        to: Position,
        links: &[Link],
    ) -> Result<Vec<SpotId>> {
        let mut sources = Vec::new();
        for link in links {
            if reaches(scene, self.position(link.to), &to, Contact::Slide)? {
                sources.push(link.to);
            }
        }
        for way in COMPASS {
            if let Some(ledge) = across_edge(scene, to, way, Side::Above)? {
                sources.extend(self.spot_after(scene, ledge, ledge)?);
            }
        }
        Ok(sources)
    }

    /// The spot of the square and floor where a walker stands.
    pub fn locate(&mut self, scene: &mut Scene, at: Position) -> Result<Option<SpotId>> {
        self.work += LOCATING;
        if let Some(&spot) = self.located.get(&key(&at)) {
            return Ok(spot);
        }
        let at = Position::new(at.cell, at.origin);
        let square = self.squares.under(scene, &at)?;
        let is_level = |graph: &Self, spot| {
            let left = at.offset_to(&graph.position(spot));
            left.z.abs() < graph.radius + STEEPEST * left.with_z(0.0).length()
        };
        // In a small square no wall fits between the walker and the spot, so no walk is needed.
        let mut spot = match self.squares.is_small(square) {
            true => self.anchored(scene, square, &at)?.filter(|&spot| is_level(self, spot)),
            false => None,
        };
        if spot.is_none() {
            let end = stride(scene, at, self.squares.way_to(&at, square), Contact::Slide)?.end;
            let square = self.squares.under(scene, &end)?;
            spot = self.anchored(scene, square, &end)?.filter(|&spot| is_level(self, spot));
        }
        if self.located.len() == MOST_LOCATED {
            self.located.clear();
        }
        self.located.insert(key(&at), spot);
        Ok(spot)
    }

    /// Forgets all that a change within `reach` metres of a place could alter. The place's fixture
    /// is filed under the landblock `home`.
    pub fn forget(&mut self, home: acmotion::LandblockId, place: &Position, reach: f32) {
        let area = Area::around(place, reach);
        let gap = |spot: &Spot| area.gap(spot.position.cell.landblock(), spot.middle);
        // A spot in the area is left behind, since its square may now be split otherwise.
        self.ids.retain(|_, spot| gap(&self.spots[*spot as usize]) > 0.0);
        self.anchors.retain(|anchor, _| {
            let landblock = anchor.cell.landblock();
            area.gap(landblock, self.squares.middle(anchor.square, landblock)) > 0.0
        });
        let margin = 2.0 * DROP_REACH * self.radius;
        for spot in &mut self.spots {
            if gap(spot) < spot.half + spot.surroundings.reach + margin {
                (spot.links, spot.sources) = (None, None);
            }
        }
        self.located.clear();
        self.squares.forget(home, &area);
    }

    /// The spot of the square and floor where a walk ended, unless the walker cannot get to it.
    fn spot_after(
        &mut self,
        scene: &mut Scene,
        from: Position,
        end: Position,
    ) -> Result<Option<SpotId>> {
        let square = self.squares.under(scene, &end)?;
        // On a slope, the height at the middle of a large square may be far from the walk's.
        let way = self.squares.way_to(&end, square);
        let is_far = way.length() > self.radius;
        let near = if is_far { stride(scene, end, way, Contact::Slide)?.end } else { end };
        let Some(spot) = self.anchored(scene, square, &near)? else { return Ok(None) };
        let position = self.position(spot);
        let is_reached = is_at(scene, &near, &position)
            || reaches(scene, near, &position, Contact::Slide)?
            || reaches(scene, from, &position, Contact::Slide)?;
        Ok(is_reached.then_some(spot))
    }

    /// The spot of a square, at about the height of a place in or beside it.
    fn anchored(
        &mut self,
        scene: &mut Scene,
        square: Square,
        near: &Position,
    ) -> Result<Option<SpotId>> {
        let (cell, step) = (near.cell, HEIGHT_STEP * self.radius);
        // A foot that dips into the floor at all is moved far aside, so the height errs upward.
        let anchor =
            Anchor { square, cell, height: libm::ceilf(near.origin.z / step + 0.5) as i32 };
        if let Some(&spot) = self.anchors.get(&anchor) {
            return Ok(spot);
        }
        let middle = self.squares.middle(square, cell.landblock());
        let above = Position::new(cell, middle.with_z(anchor.height as f32 * step));
        scene.furnish(cell.landblock());
        let mut spot = None;
        if let Some(mut position) = scene.furnished.free_place(&scene.mover, above)? {
            // Walkers that are set down from different heights then share a spot.
            position.origin.z = libm::ceilf(position.origin.z * 2048.0) / 2048.0;
            let (middle, half) = (
                self.squares.middle(square, position.cell.landblock()),
                self.squares.side(square) / 2.0,
            );
            spot = self.ids.get(&key(&position)).copied();
            let aside = position.origin - middle;
            if aside.x.abs().max(aside.y.abs()) >= half {
                spot = None;
            } else if spot.is_none() && scene.can_stand(position)? {
                let (surroundings, links, sources) = Default::default();
                spot = Some(self.spots.len() as SpotId);
                self.ids.insert(key(&position), self.spots.len() as SpotId);
                self.spots.push(Spot { position, middle, half, surroundings, links, sources });
            }
        }
        self.anchors.insert(anchor, spot);
        Ok(spot)
    }
}

/// The index of the direction of the [`COMPASS`] that is nearest to a way.
pub(super) fn compass_point(way: Vec3) -> u8 {
    const TAN_22_5: f32 = 0.414_213_57;
    let (east, north) = (way.x.abs(), way.y.abs());
    let from_north = u8::from(east > TAN_22_5 * north) + u8::from(north < TAN_22_5 * east);
    let eastern = if way.y < 0.0 { 4 - from_north } else { from_north };
    if way.x < 0.0 { (8 - eastern) % 8 } else { eastern }
}

/// Whether a link goes up or down by more than a stair, or than any slope would take it.
fn is_abrupt(way: Vec3, mover: &Mover) -> bool {
    let (rise, run) = (way.z.abs(), way.with_z(0.0).length());
    rise > mover.step_up() && (run < DROP_REACH * mover.radius() || rise > STEEPEST * run)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Above,
    Below,
}

/// The place on the other side of a drop that a body may take, a short way in some direction.
///
/// A body goes over most such edges in a short fall, which the sweep alone does not follow.
fn across_edge(
    scene: &mut Scene,
    from: Position,
    way: Vec3,
    side: Side,
) -> Result<Option<Position>> {
    let (mover, z) = (scene.mover, from.origin.z);
    let Some(way) = way.try_normalize().map(|way| way * (DROP_REACH * mover.radius())) else {
        return Ok(None);
    };
    let (least, most) = (mover.step_up() / 2.0, mover.step_down());
    let (heights, top) = match side {
        Side::Above => (z + least..z + most, z + most),
        Side::Below => (z - most..z - least, z),
    };
    let over = (from.origin + way).with_z(top + 0.1 * mover.radius());
    let floor = scene.map.floor_below(from.cell, over)?;
    let Some(floor) = floor.filter(|floor| heights.contains(&floor.z)) else { return Ok(None) };

    let knees = Position { origin: from.origin.with_z(z.max(floor.z) + mover.radius()), ..from };
    if scene.map.cast(knees, way, mover.radius() / 2.0)?.is_some() {
        return Ok(None);
    }
    let shift = floor.cell.landblock().offset_to(from.cell.landblock());
    let place = Position::new(floor.cell, (over + shift).with_z(floor.z));
    Ok(scene.footing(place)?.filter(|stands| stands.distance_to(&place) < mover.radius()))
}

fn append<T>(all: &mut Vec<T>, more: impl IntoIterator<Item = T>) -> Range<u32> {
    let start = all.len() as u32;
    all.extend(more);
    start..all.len() as u32
}
