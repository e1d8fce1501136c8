//! Bodies that take no steps.

use super::Body;
use crate::Vec3;

/// Why a body takes no steps: none, one or both of the reasons below.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sleep(pub(crate) u8);

impl Sleep {
    /// The caller put this body to sleep.
    pub(crate) const OWN: Self = Self(1);
    /// Its landblock sleeps.
    pub(crate) const LANDBLOCK: Self = Self(2);
}

impl Body {
    /// Whether it was [put to sleep](crate::BodyMut::set_asleep) itself. [`World::sleeps`](crate::World::sleeps)
    /// counts its landblock's sleep too.
    pub fn is_asleep(&self) -> bool {
        self.sleep.0 & Sleep::OWN.0 != 0
    }

    #[inline]
    pub(crate) fn takes_steps(&self) -> bool {
        self.sleep.0 == 0
    }

    pub(crate) fn set_sleep(&mut self, reason: Sleep, applies: bool, now: f64) {
        let took_steps = self.takes_steps();
        self.sleep.0 = if applies { self.sleep.0 | reason.0 } else { self.sleep.0 & !reason.0 };
        if self.takes_steps() != took_steps {
            self.real_velocity = Vec3::ZERO;
            self.steering.interrupt(&self.steered(now));
        }
    }
}
