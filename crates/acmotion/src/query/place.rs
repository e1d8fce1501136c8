//! What is at a place.

use crate::body::checked_scale;
use crate::error::modest;
use crate::space::{CellId, LandblockId, Location, Position, SetupId, Vec3};
use crate::sweep::{Mover, Surface, Sweep};
use crate::{Error, Result, World};

/// The surface under a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Floor {
    /// Its height, in metres. Under water it is the bed's, into which a body sinks further. To put
    /// a body here, add a centimetre: see [`World::free_place`].
    pub z: f32,
    /// Of length 1. A body can stand where its z is at least
    /// [`Plane::WALKABLE_Z`](crate::geometry::Plane::WALKABLE_Z).
    pub normal: Vec3,
    /// The cell that it is in.
    pub cell: CellId,
    /// What it is part of.
    pub surface: Surface,
}

impl World {
    /// The position that a location names. One without a height stands on the terrain. One that was
    /// read from map coordinates with a height is in the room that holds it, if any does.
    pub fn locate(&self, location: Location) -> Result<Position> {
        let (cell, x, y) = (location.cell(), location.x(), location.y());
        let z = match location.z() {
            Some(z) => z,
            None => self.terrain_at(cell.landblock(), x, y)?.ok_or(Error::NoSuchCell(cell))?.z,
        };
        let position = location.at_height(z).checked()?;
        let indoors = if location.may_be_indoors() { self.in_room(position)? } else { None };
        Ok(indoors.unwrap_or(position))
    }

    /// The same point in the room that holds it. Dungeons reach up to nine landblocks south of
    /// their own, so the room may be of a landblock that far north.
    fn in_room(&self, feet: Position) -> Result<Option<Position>> {
        let steps = [0, 1, -1].into_iter().chain(2..=9);
        let steps = steps.flat_map(|north| [0, -1, 1].map(|east| (east, north)));
        for block in steps.filter_map(|(east, north)| feet.cell.landblock().neighbour(east, north))
        {
            let above = feet.origin_in(block) + Vec3::Z * 0.2;
            if let Some(cell) = self.cell_at(block.cell(1), above)?.filter(|it| it.is_indoors()) {
                return Ok(Some(Position {
                    cell,
                    origin: feet.origin_in(cell.landblock()),
                    ..feet
                }));
            }
        }
        Ok(None)
    }

    /// Whether the world has this outdoor cell or room.
    pub fn has_cell(&self, id: CellId) -> Result<bool> {
        match self.map.for_query().try_cell(id) {
            Err(Error::NoSuchCell(_)) => Ok(false),
            found => found.map(|_| true),
        }
    }

    /// The cell that holds `point`: a room if one does, or else the outdoor cell under it.
    ///
    /// `point` is in metres from the south-west corner of `near`'s landblock, and `near` need not be
    /// right. The answer is `None` in the rock around a dungeon, and over a landblock that the world
    /// lacks. For the cell of a body's position, use [`Self::cell_of`].
    pub fn cell_at(&self, near: CellId, point: Vec3) -> Result<Option<CellId>> {
        let point = modest("the point", point)?;
        Ok(self.map.for_query().true_cell(near, point)?.map(|cell| cell.id))
    }

    /// The cell that a body of this shape is in at `position`: the one that holds the centre of its
    /// lower sphere, as in the game's client. Portals lean, so another height can give another cell.
    ///
    /// The written cell need not be right, and wins where two cells hold that centre. The answer is
    /// `None` as for [`Self::cell_at`].
    pub fn cell_of(&self, mover: &Mover, position: Position) -> Result<Option<CellId>> {
        let position = position.checked()?;
        let foot = modest("the mover's foot", position.frame().to_outer(mover.foot.center))?;
        let map = self.map.for_query();
        let Some(found) = map.true_cell(position.cell, foot)? else { return Ok(None) };
        let is_tie = !found.id.is_indoors()
            && map.cell(position.cell).is_some_and(|written| written.holds(foot));
        Ok(Some(if is_tie { position.cell } else { found.id }))
    }

    /// The terrain at a point, whatever stands on it. `x` and `y` are metres from the south-west
    /// corner of `landblock`, and may lie in another.
    pub fn terrain_at(&self, landblock: LandblockId, x: f32, y: f32) -> Result<Option<Floor>> {
        let point = modest("the point", Vec3::new(x, y, 0.0))?;
        let Some(cell) = landblock.outdoor_cell(x, y) else { return Ok(None) };
        let map = self.map.for_query();
        let Some(block) = map.try_block(cell.landblock())? else { return Ok(None) };
        let Vec3 { x, y, .. } = point + block.id.offset_to(landblock);
        let plane = block.cell(cell.index()).and_then(|cell| Some(cell.square()?.plane_at(x, y)));
        Ok(plane.map(|plane| Floor {
            z: plane.height_at(x, y),
            normal: plane.normal,
            cell,
            surface: Surface::Terrain,
        }))
    }

    /// The first surface of the map straight below `point`, which is as for [`Self::cell_at`].
    /// Outdoors and under the terrain, it is the terrain.
    pub fn floor_below(&self, near: CellId, point: Vec3) -> Result<Option<Floor>> {
        const DEEPEST_ROOM: f32 = 1000.0;
        let (map, home) = (self.map.for_query(), near.landblock());
        let Some(cell) = map.true_cell(near, modest("the point", point)?)? else {
            return Ok(None);
        };
        let terrain = match cell.id.is_indoors() {
            true => None,
            false => self.terrain_at(home, point.x, point.y)?,
        };
        let depth = terrain.map_or(DEEPEST_ROOM, |terrain| point.z - terrain.z);
        if depth <= 0.0 {
            return Ok(terrain);
        }
        let hit = self.cast_from(
            &map,
            home,
            cell,
            crate::geometry::Sphere::new(point, 0.0),
            -Vec3::Z * depth,
            None,
        );
        let on_top =
            hit.filter(|hit| terrain.is_none() || hit.obstacle.surface != Surface::Terrain);
        let floor = on_top.map(|hit| {
            let crate::Obstacle { normal, surface, .. } = hit.obstacle;
            Floor { z: hit.position.origin.z, normal, cell: hit.position.cell, surface }
        });
        Ok(floor.or(terrain))
    }

    /// A mover with the spheres and the step heights of a setup, at a `scale` from 0.01 to 1,000.
    pub fn mover(&self, setup: SetupId, scale: f32) -> Result<Mover> {
        Ok(Mover::sphere(1.0).shaped_as(&*self.assets().model(setup.0)?, checked_scale(scale)?))
    }

    /// Where a body of this shape would end up if it were spawned at `position`: out of the walls,
    /// and on the ground if that is within its step. `None` if there is no room within 4 m.
    ///
    /// A human's lower sphere reaches 5 mm below its feet. So at exactly the height of a static's
    /// top, such as a [`Floor::z`], it overlaps the static and can be moved metres aside, as a spawn
    /// would be. Ask a centimetre higher.
    pub fn free_place(&self, mover: &Mover, position: Position) -> Result<Option<Position>> {
        mover.check()?;
        let map = self.map.for_query();
        let mut sweep = match Sweep::near(&map, mover, &position.checked()?) {
            Err(Error::NoRoom(_)) => return Ok(None),
            sweep => sweep?,
        };
        sweep.meet(&self.broad_phase);
        Ok(sweep.place().map(|result| result.position))
    }
}
