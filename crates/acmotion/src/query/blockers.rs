//! The bodies that could get in one body's way.

use crate::broad_phase::{Disc, Meeting};
use crate::error::within;
use crate::{Body, BodyId, Result, World};

impl World {
    /// Visits, in no set order, each body that would block the body `id` and that reaches to within
    /// `metres` of its origin as seen from above. Some that are a little further off may be visited
    /// too. `metres` is at most 1,000, and the cost goes by how many bodies are near.
    pub fn blockers_near(
        &self,
        id: BodyId,
        metres: f32,
        mut visit: impl FnMut(&Body),
    ) -> Result<()> {
        let body = self.body(id)?;
        let (position, metres) = (body.position(), within("the metres", metres, 0.0..=1000.0)?);
        let disc = Disc::new(position.cell.landblock(), position.origin, metres);
        self.broad_phase.for_each_in(disc, &body.mover.filter, |other| {
            if body.mover.filter.meeting(&other.filter) == Meeting::Block
                && let Ok(other) = self.body(other.id)
            {
                visit(other);
            }
        });
        Ok(())
    }
}
