use crate::anim::Hook;
use crate::space::{BodyId, CellId, Vec3};
use crate::steer::{MoveFailure, MoveStatus};

/// Something that happened to a body. Read them after each tick, from
/// [`World::events`](crate::World::events).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// Whom it happened to.
    pub body: BodyId,
    /// What happened.
    pub kind: EventKind,
}

/// The kinds of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// Its animation passed a hook, such as a footstep.
    Hook(Hook),
    /// It left walkable ground, by a jump or a fall.
    TookOff,
    /// It reached walkable ground.
    ///
    /// A hard landing bounces, as in retail: a [`Self::TookOff`] follows, and then a second, softer
    /// landing. Take falling damage from `speed`, not from the number of landings.
    #[non_exhaustive]
    Landed {
        /// How fast it was falling, in m/s.
        speed: f32,
    },
    /// It moved into another body, solid or ethereal. This comes with every step that does.
    #[non_exhaustive]
    Touched {
        /// That body.
        other: BodyId,
    },
    /// It flew into the map. Walking into a wall gives no event, and nor does a landing give this.
    #[non_exhaustive]
    HitMap {
        /// Of the surface, in world axes.
        normal: Vec3,
    },
    /// It is in another cell.
    #[non_exhaustive]
    ChangedCell {
        /// The cell that it left.
        from: CellId,
        /// The cell that it is in.
        to: CellId,
    },
    /// Its move-to or turn-to is done.
    Arrived,
    /// Its move-to or turn-to has ended without arriving.
    #[non_exhaustive]
    MoveFailed {
        /// Why.
        reason: MoveFailure,
    },
    /// Its move-to has gained under 0.25 m/s for a second. This comes once for each such spell,
    /// and the body keeps trying. With [`BodyMut::explain`](crate::BodyMut::explain) on,
    /// [`Body::last_sweep`](crate::Body::last_sweep) says what is in the way.
    NoProgress,
    /// It is in touch with another body. Only a body that
    /// [reports touches](crate::BodyMut::set_reports_touches) gets this and the next.
    #[non_exhaustive]
    TouchBegan {
        /// That body.
        other: BodyId,
    },
    /// It is no longer in touch with that body, which may have been removed. Between solid bodies
    /// this comes once they have moved 2 m, or have moved at all and not hit for a second.
    #[non_exhaustive]
    TouchEnded {
        /// That body.
        other: BodyId,
    },
    /// It sees a body that it did not know of. Only an [observer](crate::BodyMut::set_observer) gets
    /// this and the next three.
    #[non_exhaustive]
    Saw {
        /// That body.
        other: BodyId,
    },
    /// It no longer sees a body, but still knows of it.
    #[non_exhaustive]
    LostSight {
        /// That body.
        other: BodyId,
    },
    /// It sees a body that it had lost sight of and not yet forgotten.
    #[non_exhaustive]
    SawAgain {
        /// That body.
        other: BodyId,
    },
    /// It has forgotten a body, which has been out of sight for 25 seconds or was removed.
    #[non_exhaustive]
    Forgot {
        /// That body.
        other: BodyId,
    },
}

impl From<MoveStatus> for EventKind {
    fn from(outcome: MoveStatus) -> Self {
        match outcome {
            MoveStatus::Arrived => Self::Arrived,
            MoveStatus::Failed(reason) => Self::MoveFailed { reason },
            MoveStatus::NoProgress => Self::NoProgress,
        }
    }
}
