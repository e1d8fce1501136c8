//! Spots to stand on, and the short walks between them. Both are found when first asked for.
//!
//! A square has one spot on each floor: its middle if the walker fits there, and otherwise where
//! the first walk toward its middle ended. So spots find their own way into narrow gaps.

use std::ops::Range;

use acmotion::{Mover, Position, Vec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::squares::{Square, Squares};
use super::stride::{Contact, is_at, reaches, stride};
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

pub(super) type SpotId = u32;

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub to: SpotId,
    pub cost: f32,
}

#[derive(Clone)]
struct Spot {
    position: Position,
    range: f32,
    links: Option<Range<u32>>,
    sources: Option<Range<u32>>,
}

#[derive(Clone)]
pub(super) struct Graph {
    squares: Squares,
    spots: Vec<Spot>,
    spots_in: FxHashMap<Square, SmallVec<[SpotId; 2]>>,
    links: Vec<Link>,
    sources: Vec<SpotId>,
}

impl Graph {
    pub fn new(radius: f32) -> Self {
        let (spots, spots_in, links, sources) = Default::default();
        Self { squares: Squares::new(radius), spots, spots_in, links, sources }
    }

    pub fn len(&self) -> usize {
        self.spots.len()
    }

    pub fn position(&self, spot: SpotId) -> Position {
        self.spots[spot as usize].position
    }

    /// How far off the spot's neighbours may be, in metres.
    pub fn range(&self, spot: SpotId) -> f32 {
        self.spots[spot as usize].range
    }

    /// The walks away from a spot.
    pub fn links(&mut self, scene: &mut Scene, spot: SpotId) -> Result<&[Link]> {
        let range = match self.spots[spot as usize].links.clone() {
            Some(range) => range,
            None => {
                let links = self.links_from(scene, self.position(spot))?;
                let range = append(&mut self.links, links.into_iter().filter(|it| it.to != spot));
                self.spots[spot as usize].links.insert(range).clone()
            }
        };
        Ok(&self.links[range.start as usize..range.end as usize])
    }

    /// The spots from which a walk leads to this one.
    pub fn sources(&mut self, scene: &mut Scene, spot: SpotId) -> Result<&[SpotId]> {
        let range = match self.spots[spot as usize].sources.clone() {
            Some(range) => range,
            None => {
                let links = self.links(scene, spot)?.to_vec();
                let sources = self.sources_of(scene, self.position(spot), &links)?;
                let range = append(&mut self.sources, sources);
                self.spots[spot as usize].sources.insert(range).clone()
            }
        };
        Ok(&self.sources[range.start as usize..range.end as usize])
    }

    /// The walks from any place to the spots around it.
    pub fn links_from(&mut self, scene: &mut Scene, from: Position) -> Result<Vec<Link>> {
        let (mut links, mut is_cramped) = (Vec::<Link>::with_capacity(12), false);
        let (radius, home) = (scene.mover.radius(), self.squares.under(scene, &from)?);
        for square in self.squares.beside(scene, home)?.into_iter().chain([home]) {
            let way = self.squares.way_to(&from, square);
            let walk = stride(scene, from, way, Contact::Slide)?;
            is_cramped |= !walk.is_clear;
            let mut ends = [self.spot_near(scene, from, walk.end)?, None];
            if walk.met_edge
                && let Some(below) = across_edge(scene, walk.end, way, Side::Below)?
            {
                ends[1] = self.spot_near(scene, below, below)?;
            }
            for to in ends.into_iter().flatten() {
                let way = from.offset_to(&self.position(to));
                let toll = if ends[1] == Some(to) || is_abrupt(way, &scene.mover) {
                    ABRUPT * radius
                } else {
                    0.0
                };
                if links.iter().all(|link| link.to != to) {
                    links.push(Link { to, cost: way.length() + toll });
                }
            }
        }
        if is_cramped {
            links.iter_mut().for_each(|link| link.cost *= CRAMPED);
        }
        Ok(links)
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
        for (x, y) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
            let way = Vec3::new(x as f32, y as f32, 0.0);
            if let Some(ledge) = across_edge(scene, to, way, Side::Above)? {
                sources.extend(self.spot_near(scene, ledge, ledge)?);
            }
        }
        Ok(sources)
    }

    /// The spot of the square and floor where a walk ended, unless the walker cannot get to it.
    fn spot_near(
        &mut self,
        scene: &mut Scene,
        from: Position,
        end: Position,
    ) -> Result<Option<SpotId>> {
        let (radius, square) = (scene.mover.radius(), self.squares.under(scene, &end)?);
        let known = self.spots_in.entry(square).or_default();
        let mut is_taken = false;
        for &spot in known.iter() {
            let position = self.spots[spot as usize].position;
            let left = end.offset_to(&position);
            if left.z.abs() < radius + STEEPEST * left.with_z(0.0).length()
                && (is_at(scene, &end, &position)
                    || reaches(scene, end, &position, Contact::Slide)?
                    || reaches(scene, from, &position, Contact::Slide)?)
            {
                return Ok(Some(spot));
            }
            is_taken |= left.z.abs() < radius;
        }
        if is_taken {
            return Ok(None);
        }
        let (spot, range) =
            (self.spots.len() as SpotId, 3.0 * self.squares.side(square).max(radius));
        known.push(spot);
        self.spots.push(Spot { position: end, range, links: None, sources: None });
        Ok(Some(spot))
    }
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
