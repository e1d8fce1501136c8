//! Spots to stand on, and the short walks between them. Both are found when first asked for.
//!
//! A square has one spot on each floor: its middle if the walker fits there, and otherwise where
//! the first walk toward its middle ended. So spots find their own way into narrow gaps.

use std::ops::Range;

use acmotion::{Position, Vec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::squares::{Square, Squares};
use super::stride::{Contact, is_at, reaches, stride};
use crate::Result;
use crate::scene::Scene;

/// A metre beside an obstacle costs this much, which keeps trails off the walls.
const CRAMPED: f32 = 1.5;
/// What a drop costs, in the walker's radii. A body sometimes balks at one.
const DROP: f32 = 8.0;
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
    /// The side of its square, in metres.
    side: f32,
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
        3.0 * self.spots[spot as usize].side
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
            let walk = stride(scene, from, self.squares.way_to(&from, square), Contact::Slide)?;
            is_cramped |= !walk.is_clear;
            if let Some(to) = self.spot_near(scene, from, walk.end)?
                && links.iter().all(|link| link.to != to)
            {
                let way = from.offset_to(&self.position(to));
                let fall = -way.z - STEEPEST * way.with_z(0.0).length();
                let toll = if fall > scene.mover.step_up() / 2.0 { DROP * radius } else { 0.0 };
                links.push(Link { to, cost: way.length() + toll });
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
        for ledge in ledges_over(scene, to)? {
            if reaches(scene, ledge, &to, Contact::Slide)? {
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
        let (spot, side) = (self.spots.len() as SpotId, self.squares.side(square));
        known.push(spot);
        self.spots.push(Spot { position: end, side, links: None, sources: None });
        Ok(Some(spot))
    }
}

/// Places around one that are too high to step up to, but not to step down from.
fn ledges_over(scene: &mut Scene, place: Position) -> Result<Vec<Position>> {
    const SLANT: f32 = std::f32::consts::FRAC_1_SQRT_2;
    let (world, mover, mut ledges) = (&scene.furnished, &scene.mover, Vec::new());
    let heights = place.origin.z + mover.step_up() / 2.0..place.origin.z + 1.2 * mover.step_down();
    for [x, y] in [[1.0, 0.0], [0.0, 1.0], [SLANT, SLANT], [SLANT, -SLANT]] {
        for reach in [2.0 * mover.radius(), -2.0 * mover.radius()] {
            let above = (place.origin + Vec3::new(x, y, 0.0) * reach).with_z(heights.end);
            if let Some(floor) = world.floor_below(place.cell, above)?
                && heights.contains(&floor.z)
            {
                let shift = floor.cell.landblock().offset_to(place.cell.landblock());
                let ledge = Position::new(floor.cell, (above + shift).with_z(floor.z));
                ledges.extend(world.free_place(mover, ledge)?);
            }
        }
    }
    Ok(ledges)
}

fn append<T>(all: &mut Vec<T>, more: impl IntoIterator<Item = T>) -> Range<u32> {
    let start = all.len() as u32;
    all.extend(more);
    start..all.len() as u32
}
