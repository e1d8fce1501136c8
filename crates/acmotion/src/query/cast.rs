//! Rays and spheres, cast through the cells that a body would pass.

use crate::body::Body;
use crate::broad_phase::{CollisionFilter, Disc};
use crate::error::{modest, within};
use crate::geometry::{Cast, Polygon, Sphere, Square, Strike};
use crate::map::{CellKind, CellList, CellRef, Map, Solid};
use crate::space::{CellId, LandblockId, Position, Vec3};
use crate::sweep::{Obstacle, Surface};
use crate::{Result, World};

/// The first thing that a cast touches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The share of the way that is free, from 0 to 1.
    pub fraction: f32,
    /// Where the ray ends, or where the sphere's centre then is.
    pub position: Position,
    /// What it touches.
    pub obstacle: Obstacle,
}

/// The first strike so far, with whose it is.
#[derive(Default)]
struct First(Option<(Strike, CellId, Surface)>);

impl First {
    fn offer(&mut self, strike: Option<Strike>, cell: CellId, surface: Surface) {
        if let Some(strike) = strike
            && self.0.is_none_or(|(first, ..)| strike.fraction < first.fraction)
        {
            self.0 = Some((strike, cell, surface));
        }
    }
}

impl World {
    /// Moves a sphere from `from.origin` in a straight line, `by` metres in world axes, up to its
    /// first touch of the map. A `radius` of 0 casts a ray; the most is 8 m.
    ///
    /// It starts in whichever cell holds `from.origin`, so a body's position may be raised to its
    /// eyes. Walls are solid from their front only.
    pub fn cast(&self, from: Position, by: Vec3, radius: f32) -> Result<Option<Hit>> {
        self.checked_cast(from, by, radius, None)
    }

    /// As [`Self::cast`], and the bodies that `blocks` picks are obstacles too: shut doors, say.
    pub fn cast_among(
        &self,
        from: Position,
        by: Vec3,
        radius: f32,
        blocks: impl Fn(&Body) -> bool,
    ) -> Result<Option<Hit>> {
        self.checked_cast(from, by, radius, Some(&blocks))
    }

    /// Whether no part of the map lies between two points. Give the eyes, not the feet: add most of
    /// a body's [height](Body::height) to its position's `origin.z`, and leave the cell as it is.
    ///
    /// Bodies hide nothing, not even shut doors. For those, use [`Self::cast_among`].
    pub fn line_of_sight(&self, from: Position, to: Position) -> Result<bool> {
        Ok(self.cast(from, from.offset_to(&to.checked()?), 0.0)?.is_none())
    }

    fn checked_cast(
        &self,
        from: Position,
        by: Vec3,
        radius: f32,
        blocks: Option<&dyn Fn(&Body) -> bool>,
    ) -> Result<Option<Hit>> {
        let (from, by) = (from.checked()?, modest("the cast", by)?);
        let sphere = Sphere::new(from.origin, within("radius", radius, 0.0..=8.0)?);
        let map = self.map.for_query();
        let cell = match map.true_cell(from.cell, from.origin)? {
            Some(cell) => cell,
            None => map.try_cell(from.cell)?,
        };
        let hit = self.cast_from(&map, from.cell.landblock(), cell, sphere, by, blocks);
        Ok(hit.map(|hit| Hit {
            position: Position { rotation: from.rotation, ..hit.position },
            ..hit
        }))
    }

    /// Goes a piece at a time, so that each piece reaches only a few cells.
    pub(super) fn cast_from<'a>(
        &'a self,
        map: &'a Map,
        home: LandblockId,
        mut cell: CellRef<'a>,
        sphere: Sphere,
        by: Vec3,
        blocks: Option<&dyn Fn(&Body) -> bool>,
    ) -> Option<Hit> {
        let (mut list, length, mut done) = (CellList::default(), by.length(), 0.0);
        while done < length {
            let room = Some(cell).filter(|cell| cell.id.is_indoors());
            let end = (done + if room.is_some() { 3.0 } else { 16.0 }).min(length);
            let piece = Cast {
                sphere: sphere.shifted(by * (done / length)),
                by: by * ((end - done) / length),
            };
            list.find_with_buildings(map, home, room, piece.reach());

            let mut first = First::default();
            list.cells.iter().for_each(|&cell| strike_cell(&piece, home, cell, &list, &mut first));
            if let Some(blocks) = blocks {
                self.strike_bodies(&piece, home, blocks, &mut first);
            }
            let fraction = first.0.map_or(1.0, |(strike, ..)| strike.fraction);
            let stop = piece.center_at(fraction);
            cell = list.holder(home, stop).unwrap_or(cell);
            if let Some((Strike { normal, polygon, .. }, struck, surface)) = first.0 {
                return Some(Hit {
                    fraction: (done + (end - done) * fraction) / length,
                    position: Position::new(cell.id, stop - cell.shift_from(home)),
                    obstacle: Obstacle { cell: struck, surface, polygon, normal },
                });
            }
            done = end;
        }
        None
    }

    fn strike_bodies(
        &self,
        piece: &Cast,
        home: LandblockId,
        blocks: &dyn Fn(&Body) -> bool,
        first: &mut First,
    ) {
        let (reach, mut near) = (piece.reach(), Vec::new());
        let disc = Disc::new(home, reach.center, reach.radius);
        self.broad_phase.for_each_in(disc, &CollisionFilter::default(), |proxy| near.push(proxy));
        near.sort_unstable_by_key(|proxy| proxy.id.index);
        for other in near {
            if !other.filter.is_held && self.body(other.id).is_ok_and(blocks) {
                let local = piece.shifted(other.position.cell.landblock().offset_to(home));
                for shape in other
                    .meshes()
                    .iter()
                    .cloned()
                    .chain(other.model.round_shapes(other.position.frame(), other.scale))
                {
                    first.offer(
                        local.against(&shape),
                        other.position.cell,
                        Surface::Body(other.id),
                    );
                }
            }
        }
    }
}

fn strike_cell(piece: &Cast, home: LandblockId, cell: CellRef, list: &CellList, first: &mut First) {
    let (local, id) = (piece.shifted(-cell.shift_from(home)), cell.id);
    let surface = |solid: &Solid| Surface::Thing { kind: solid.kind, model: solid.model };
    match cell.kind() {
        CellKind::Room(room) => {
            first.offer(local.against_mesh(&room.walls, &room.axes), id, Surface::Room)
        }
        CellKind::Outdoors(square, building) => {
            // The terrain runs on through a cellar's stairwell, but is not there for those indoors.
            let is_outdoors = |strike: &Strike| {
                let touched = piece.center_at(strike.fraction) + strike.normal * 0.01;
                list.holder(home, touched).is_none_or(|holder| !holder.id.is_indoors())
            };
            first.offer(
                strike_terrain(&local, cell, square).filter(is_outdoors),
                id,
                Surface::Terrain,
            );
            if let Some(shell) = building.as_ref().and_then(|building| building.shell.as_ref()) {
                first.offer(local.against(&shell.shape), id, surface(shell));
            }
        }
    }
    let bounds = local.bounds();
    for (_, solid) in cell.bounds.iter().zip(&cell.solids).filter(|(b, _)| b.overlaps(&bounds)) {
        first.offer(local.against(&solid.shape), id, surface(solid));
    }
}

fn strike_terrain(piece: &Cast, cell: CellRef, square: &Square) -> Option<Strike> {
    let at = usize::from(cell.id.index() - 1);
    let triangles =
        cell.block.terrain.cell_triangles(at / 8, at % 8).into_iter().zip(square.planes());
    let near = triangles.filter(|(_, plane)| piece.nears(plane));
    let strikes = near.map(|(corners, _)| piece.against_polygon(&Polygon::new(&corners)?));
    strikes.fold(None, Strike::first).map(|strike| Strike { polygon: None, ..strike })
}
