//! Whether two bodies are in each other's space.

use crate::broad_phase::Proxy;
use crate::map::Map;
use crate::sweep::{Mover, Sweep};
use crate::{BodyId, Error, Result, World};

impl World {
    /// Whether the spheres of either body reach into the shapes of the other, solid or not: a player
    /// in a portal, say. No body overlaps itself, and one that is held overlaps nothing.
    pub fn overlaps(&self, one: BodyId, other: BodyId) -> Result<bool> {
        let proxy = |id| self.broad_phase.get(id).ok_or(Error::StaleBody);
        Ok(proxy(one)?.overlaps(proxy(other)?, &self.map.for_query()))
    }
}

impl Proxy {
    pub(crate) fn overlaps(&self, other: &Self, map: &Map) -> bool {
        let reaches = |a: &Self, b| !a.model.spheres.is_empty() && a.reaches_into(b, map);
        self.id != other.id
            && !(self.filter.is_held || other.filter.is_held)
            && (reaches(self, other) || reaches(other, self))
    }

    /// Whether its foot or its head overlaps the shapes of `other`, in a cell that both are in.
    pub(crate) fn reaches_into(&self, other: &Self, map: &Map) -> bool {
        self.cells.iter().any(|&cell| other.is_in(cell))
            && map.cell(self.position.cell).is_some_and(|cell| {
                let mover = Mover::HUMAN.shaped_as(&self.model, self.scale);
                Sweep::new(map, &mover, &self.position, cell).overlaps(other)
            })
    }
}
