//! A follower's time stands still while its body sleeps.

use super::driver::Walking;
use super::{Decision, Follower};

impl Follower {
    /// Moves every time that it has noted on by a tick. The keys stay down, so that the body wakes
    /// in its stride.
    pub(super) fn sleep(&mut self, me: &Walking) -> Decision {
        let seconds = f64::from(me.elapsed);
        self.phase.postpone(seconds);
        self.planning.postpone(seconds);
        self.progress.postpone(seconds);
        if let Some(when) = &mut self.avoidance.last_blocked {
            *when += seconds;
        }
        me.down.into()
    }
}
