//! Tracking's part of a saved world.

use super::{Gauge, Reporter, Tracking, entry};
use crate::saving::{Reader, Writer};
use crate::{LandblockId, Result, World};

impl Tracking {
    pub(in crate::world) fn save(&self, world: &World, to: &mut Writer) {
        // The bodies' places give the residents.
        let Self { sleeping_landblocks, sight, reporters, gauges, residents: _ } = self;
        to.all(sleeping_landblocks).all(reporters.iter().flatten()).all(gauges.iter().flatten());
        sight.save(world, to);
    }
}

impl World {
    /// The bodies must have been loaded, with their holds.
    pub(in crate::world) fn load_tracking(&mut self, from: &mut Reader) -> Result<()> {
        let sleeping_landblocks = from.list(Reader::get::<LandblockId>)?;
        let (reporters, gauges): (Vec<Reporter>, Vec<Gauge>) = from.get()?;
        let mut ids = reporters.iter().map(|it| it.body).chain(gauges.iter().map(|it| it.body));
        from.require(ids.all(|id| self.body(id).is_ok()), "a tracked body is missing")?;
        let sight = super::Sight::load(self, from)?;

        let tracking = self.tracking_mut();
        (tracking.sleeping_landblocks, tracking.sight) = (sleeping_landblocks, sight);
        for reporter in reporters {
            let slot = entry(&mut tracking.reporters, reporter.body);
            *slot = Some(reporter);
        }
        for gauge in gauges {
            *entry(&mut tracking.gauges, gauge.body) = Some(gauge);
        }
        Ok(())
    }
}
