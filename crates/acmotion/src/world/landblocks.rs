//! Which landblocks a world has, and which it keeps in memory.

use std::collections::BTreeSet;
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
        Ok(self.map.for_query().try_block(id)?.cloned().map(Landblock))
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
    /// at most 5,000. They stay, whatever the [budget](crate::Assets::set_memory_budget), until
    /// [`Self::unload_beyond`] frees them.
    ///
    /// Clones share what they load, so a clone on another thread can do this ahead of a body.
    pub fn load_around(&self, position: Position, metres: f32) -> Result<()> {
        let position = position.checked()?;
        let span =
            (within("the metres to load", metres, 0.0..=5000.0)? / LandblockId::SIZE) as i32 + 2;
        let home = position.cell.landblock();
        // A dungeon's rooms may lie far outside its square.
        self.map.preload(home);
        for (east, north) in
            (-span..=span).flat_map(|east| (-span..=span).map(move |north| (east, north)))
        {
            if let Some(id) = home.neighbour(east, north).filter(|&id| gap(&position, id) <= metres)
            {
                self.map.preload(id);
            }
        }
        Ok(())
    }

    /// Frees the landblocks that are over `metres` from every body and from every position in
    /// `others`. They load again when needed, so no result changes.
    ///
    /// One that another world holds stays in memory for it. From here on, this world no longer
    /// holds what its earlier clones load.
    pub fn unload_beyond(&mut self, metres: f32, others: &[Position]) {
        let mut positions: Vec<_> = self.bodies().map(|body| body.position()).collect();
        positions.extend(others);
        self.map.unload(|id| {
            positions.iter().any(|at| at.cell.landblock() == id || gap(at, id) <= metres)
        });
    }

    /// The landblocks that this world holds in memory.
    pub fn loaded_landblocks(&self) -> impl Iterator<Item = LandblockId> {
        self.map.loaded().filter(|(_, baked)| matches!(baked, Ok(Some(_)))).map(|(id, _)| id)
    }

    /// Lets go of the landblocks that no body is near, if this world holds more than its share.
    #[inline]
    pub(super) fn keep_to_memory_budget(&mut self) {
        if self.map.is_full() {
            let occupied: BTreeSet<_> =
                self.bodies().map(|body| body.position().cell.landblock()).collect();
            self.map.shrink_to(occupied);
        }
    }
}

/// Metres from `position` to the nearest point of a landblock, as seen from above.
fn gap(position: &Position, id: LandblockId) -> f32 {
    let point = position.origin_in(id);
    let outside = |at: f32| at - at.clamp(0.0, LandblockId::SIZE);
    crate::Vec3::new(outside(point.x), outside(point.y), 0.0).length()
}
