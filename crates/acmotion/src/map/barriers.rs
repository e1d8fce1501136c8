//! The houses that are closed, and to whom.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Map;
use crate::BodyId;
use crate::broad_phase::CollisionFilter;

/// Each closed house, with its guests in order.
pub(crate) type Barriers = BTreeMap<u32, Vec<BodyId>>;

impl Map {
    pub(crate) fn barriers(&self) -> &Barriers {
        &self.barriers
    }

    pub(crate) fn barriers_mut(&mut self) -> &mut Barriers {
        // The overflow map is a copy of this one, with the old barriers.
        self.overflow = Arc::default();
        Arc::make_mut(&mut self.barriers)
    }

    /// Barriers stop only players. A mover that stands for no body is nobody's guest.
    pub(crate) fn bars(&self, house: u32, mover: &CollisionFilter) -> bool {
        let is_stranger =
            |guests: &Vec<BodyId>| mover.id.is_none_or(|id| guests.binary_search(&id).is_err());
        mover.pk.is_some() && self.barriers.get(&house).is_some_and(is_stranger)
    }
}
