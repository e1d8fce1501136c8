//! Putting bodies and landblocks to sleep.

use crate::body::Sleep;
use crate::{Body, BodyKind, BodyMut, LandblockId, Result, World};

impl BodyMut<'_> {
    /// Whether it sleeps. It then takes no steps: its clips, its fall and its move-to wait, and go on
    /// when it wakes. It still blocks, is touched and seen, and takes commands, none of which wakes it.
    pub fn set_asleep(&mut self, is_asleep: bool) -> Result<()> {
        let (body, cx) = self.split();
        body.set_sleep(Sleep::OWN, is_asleep, cx.now);
        Ok(())
    }
}

impl World {
    /// Whether the bodies in a landblock [sleep](BodyMut::set_asleep), apart from players. One that
    /// comes into it falls asleep too, and one that is put elsewhere wakes. Waking the landblock
    /// leaves asleep those that were put to sleep themselves.
    pub fn set_landblock_asleep(&mut self, landblock: LandblockId, is_asleep: bool) {
        if self.is_landblock_asleep(landblock) == is_asleep {
            return;
        }
        self.tracking_mut();
        self.track_commands();
        self.if_tracking(|tracking, world| {
            let sleeping = &mut tracking.sleeping_landblocks;
            let _ =
                if is_asleep { sleeping.insert(landblock) } else { sleeping.remove(&landblock) };
            for &id in tracking.residents.of(landblock) {
                if let Some(body) = world.arena.get_mut(id) {
                    follow_landblock(body, is_asleep, world.time);
                }
            }
        });
    }

    /// Whether a landblock was [put to sleep](Self::set_landblock_asleep).
    pub fn is_landblock_asleep(&self, landblock: LandblockId) -> bool {
        self.tracking.as_ref().is_some_and(|it| it.sleeping_landblocks.contains(&landblock))
    }

    /// Whether a body takes no steps, by [its own sleep](Body::is_asleep) or by its landblock's.
    pub fn sleeps(&self, body: &Body) -> bool {
        body.is_asleep()
            || sleeps_with_landblock(body)
                && self.is_landblock_asleep(body.position().cell.landblock())
    }
}

fn sleeps_with_landblock(body: &Body) -> bool {
    body.kind() != BodyKind::Player && !body.is_held()
}

pub(super) fn follow_landblock(body: &mut Body, is_asleep: bool, now: f64) {
    body.set_sleep(Sleep::LANDBLOCK, is_asleep && sleeps_with_landblock(body), now);
}
