//! The question that a sweep puts to each obstacle about a pose, and the answer.

use std::ops::Range;

use super::Place;
use super::hits::Struck;

#[repr(u8)]
pub(super) enum Probe<'a> {
    /// Did the move to this pose run into the obstacle?
    Move,
    /// Can a falling foot, backed out along its move, rest on the obstacle? `struck` is what the foot
    /// first hit, and `hit_at` where.
    Land { descent: Descent, struck: Struck<'a>, hit_at: Place<'a> },
    /// Can the foot, lifted by as much as `height`, rest on the obstacle? Stepping up asks this where
    /// the foot is, and stepping down lowers the foot first.
    Down { descent: Descent, height: f32 },
    /// Is the obstacle under the middle of the foot, with a normal whose z is above `least_up`?
    Footing { least_up: f32 },
    /// Do the spheres overlap the obstacle?
    Fit,
    /// Push the spheres out of the obstacle.
    Push,
}

/// A foot's search for something to rest on.
#[derive(Clone, Copy)]
pub(super) struct Descent {
    /// The share of the foot's movement that has not been backed out of.
    pub(super) share: f32,
    /// A surface holds the foot if its normal's z is above this.
    pub(super) least_up: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub(super) enum Verdict {
    Clear,
    /// The obstacle changed the pose, which must be tested again.
    Moved,
    /// As `Moved`, and the mover has lost its contact.
    Slid,
    Blocked,
}

impl Probe<'_> {
    #[inline]
    pub(super) fn is_down(&self) -> bool {
        matches!(self, Self::Down { .. })
    }

    /// Whether statics and bodies have a say.
    #[inline]
    pub(super) fn meets_objects(&self) -> bool {
        !matches!(self, Self::Push)
    }
}

impl Descent {
    /// Terrain, spheres and cylinders back a foot out by at most a tenth beyond its start.
    const LEAST_SHARE: f32 = -0.1;

    #[inline]
    pub(super) fn new(least_up: f32) -> Self {
        Self { share: 1.0, least_up }
    }

    /// The share that is left after giving up a `fraction` of it, unless that is too much.
    #[inline]
    pub(super) fn backed_out(&self, fraction: f32) -> Option<f32> {
        let allowed = Range { start: Self::LEAST_SHARE, end: self.share };
        Some((1.0 - fraction) * self.share).filter(|left| allowed.contains(left))
    }
}

impl Verdict {
    #[inline]
    pub(super) fn blocked_if(is_blocked: bool) -> Self {
        if is_blocked { Self::Blocked } else { Self::Clear }
    }
}
