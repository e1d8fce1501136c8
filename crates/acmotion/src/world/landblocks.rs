//! Which landblocks a world has, and which it keeps in memory.

use std::sync::Arc;

use acmotion_dat::Source;

use super::World;
use crate::error::within;
use crate::map::Landblock;
use crate::space::{LandblockId, Position};
use crate::{Error, Result};

impl World {
    /// What a landblock holds. `None` if the world lacks it.
    pub fn landblock(&self, id: LandblockId) -> Result<Option<Landblock>> {
        Ok(self.map.try_block(id)?.cloned().map(Landblock))
    }

    /// Takes one landblock from `records` from now on, in place of any that the world had.
    /// `acmotion-build` makes such records from heights, polygons and portals. Models that they
    /// lack come from the world's assets.
    pub fn add_landblock(&mut self, id: LandblockId, records: impl Source + 'static) -> Result<()> {
        let map = self.map.edited(id, Some(Arc::new(records)));
        map.try_block(id)?
            .ok_or(Error::MissingRecord { kind: "landblock", id: id.cell(0xFFFF).0 })?;
        self.map = map;
        Ok(())
    }

    /// Makes a landblock void. A body that is in it stays where it is until it is put elsewhere.
    pub fn remove_landblock(&mut self, id: LandblockId) {
        self.map = self.map.edited(id, None);
    }

    /// Bakes the landblocks within `metres` of `position` now, so that no tick has to. `metres` is
    /// at most 5,000.
    ///
    /// Clones share what they load, so a clone on another thread can do this ahead of a body.
    pub fn load_around(&self, position: Position, metres: f32) -> Result<()> {
        let position = position.checked()?;
        let span =
            (within("the metres to load", metres, 0.0..=5000.0)? / LandblockId::SIZE) as i32 + 2;
        let home = position.cell.landblock();
        for (east, north) in
            (-span..=span).flat_map(|east| (-span..=span).map(move |north| (east, north)))
        {
            if let Some(id) = home.neighbour(east, north).filter(|&id| gap(&position, id) <= metres)
            {
                self.map.block(id);
            }
        }
        Ok(())
    }

    /// Frees the landblocks that are over `metres` from every body and from every position in
    /// `others`. They load again when needed, so no result changes.
    ///
    /// From here on, this world no longer shares new loads with its earlier clones.
    pub fn unload_beyond(&mut self, metres: f32, others: &[Position]) {
        let is_near = |id| {
            let mut positions =
                self.bodies().map(|body| body.position()).chain(others.iter().copied());
            positions.any(|at| at.cell.landblock() == id || gap(&at, id) <= metres)
        };
        if !self.map.loaded().all(|(id, _)| is_near(id)) {
            self.map = self.map.keeping(is_near);
        }
    }

    /// The landblocks that are in memory.
    pub fn loaded_landblocks(&self) -> impl Iterator<Item = LandblockId> {
        self.map.loaded().filter(|(_, baked)| matches!(baked, Ok(Some(_)))).map(|(id, _)| id)
    }
}

/// Metres from `position` to the nearest point of a landblock, as seen from above.
fn gap(position: &Position, id: LandblockId) -> f32 {
    let point = position.origin_in(id);
    let outside = |at: f32| at - at.clamp(0.0, LandblockId::SIZE);
    crate::Vec3::new(outside(point.x), outside(point.y), 0.0).length()
}
