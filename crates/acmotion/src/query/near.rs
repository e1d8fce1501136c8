//! The bodies around a place.

use crate::broad_phase::Disc;
use crate::error::within;
use crate::{Body, BodyId, Position, Result, World};

/// A body that [`World::bodies_near`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nearby {
    /// Its handle.
    pub body: BodyId,
    /// Metres from the place to its origin.
    pub distance: f32,
}

impl World {
    /// Replaces `found` with the bodies that `is_wanted` picks and whose origins are within `metres`
    /// of a place, up to 1,000. The nearest is first, and of two as near the one with the lower handle.
    ///
    /// Walls hide nothing. But dungeons overlap other landblocks, so a room that is not seen from
    /// outside is near nothing in another landblock. Held bodies are left out.
    pub fn bodies_near(
        &self,
        place: Position,
        metres: f32,
        mut is_wanted: impl FnMut(&Body) -> bool,
        found: &mut Vec<Nearby>,
    ) -> Result<()> {
        let (place, metres) = (place.checked()?, within("the metres", metres, 0.0..=1000.0)?);
        let (map, home) = (self.map.for_query(), place.cell.landblock());
        let is_open = !place.cell.is_indoors() || map.try_cell(place.cell)?.is_seen_outside();
        found.clear();
        self.broad_phase.search(Disc::new(home, place.origin, metres), |proxy| {
            let (cell, distance) = (proxy.position.cell, place.distance_to(&proxy.position));
            if distance <= metres
                && (cell.landblock() == home || is_open && map.is_seen_outside(cell))
                && self.body(proxy.id).is_ok_and(|body| !body.is_held() && is_wanted(body))
            {
                found.push(Nearby { body: proxy.id, distance });
            }
        });
        // The bits of a float that is not negative sort as it does.
        found.sort_unstable_by_key(|near| (near.distance.to_bits(), near.body));
        Ok(())
    }
}
