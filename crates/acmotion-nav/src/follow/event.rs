//! What a follower tells its owner.

use std::fmt;

use acmotion::{BodyId, Obstacle, Position};

/// News from [`Follower::update`](crate::Follower::update). It prints in plain words.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum FollowEvent {
    /// It has stopped at its goal. A follower of a body goes on when that body does, and tells this
    /// each time that it catches up.
    Arrived,
    /// It has stopped as near to its goal as other bodies let it get. A follower of a body keeps
    /// trying for a place.
    Crowded,
    /// A door is shut in its way. Open it: the follower waits up to 10 s for the door to let it
    /// through, and then looks for another way.
    #[non_exhaustive]
    OpenDoor {
        /// The door's index among the navigator's fixtures.
        fixture: usize,
        /// The door in the world.
        body: BodyId,
    },
    /// It stands at a portal that it needs. Use it: the follower waits up to 10 s to be sent off,
    /// and then looks for another way.
    #[non_exhaustive]
    UsePortal {
        /// The portal's index among the navigator's fixtures.
        fixture: usize,
    },
    /// It has taken off, for a jump or a drop.
    Jumped,
    /// Its route has a node that only its owner can carry out, such as a recall or a chat line. It
    /// waits for [`Follower::resume`](crate::Follower::resume).
    #[non_exhaustive]
    DoNode {
        /// The node's index in the route.
        node: usize,
    },
    /// It has stuck, or has lost its way. It backs off and plans again by itself.
    Stuck,
    /// It has stopped for good, and has let go of the keys.
    GaveUp(GaveUp),
}

/// Why a follower gave up. It prints in plain words.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum GaveUp {
    /// It has seen all that it can reach, or all that leads to the goal.
    NoWay,
    /// It can stand neither at the goal nor near it.
    NoFooting,
    /// The navigator's [budget](crate::Navigator::set_budget) ran out. There may be a way.
    OutOfBudget,
    /// It has stuck again and again.
    #[non_exhaustive]
    Stuck {
        /// Where it last did.
        at: Position,
        /// What was in its way there, if anything.
        obstacle: Option<Obstacle>,
    },
    /// The door with this index among the fixtures stayed shut, and there is no other way.
    DoorShut(usize),
    /// The portal with this index among the fixtures did not take it, and there is no other way.
    PortalUnused(usize),
    /// The body that it followed was removed.
    TargetGone,
    /// The body that it followed was teleported.
    TargetTeleported,
    /// Its own body was removed, or has no motion table.
    NoBody,
}

impl fmt::Display for FollowEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arrived => f.write_str("arrived"),
            Self::Crowded => f.write_str("is as near its goal as other bodies allow"),
            Self::OpenDoor { body, .. } => write!(f, "waits for {body}, a door, to open"),
            Self::UsePortal { fixture } => write!(f, "waits to use fixture {fixture}, a portal"),
            Self::Jumped => f.write_str("jumped"),
            Self::DoNode { node } => write!(f, "waits for node {} to be carried out", node + 1),
            Self::Stuck => f.write_str("is stuck, and plans again"),
            Self::GaveUp(why) => write!(f, "gave up: {why}"),
        }
    }
}

impl fmt::Display for GaveUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoWay => f.write_str("there is no way to the goal"),
            Self::NoFooting => f.write_str("there is nowhere to stand at the goal"),
            Self::OutOfBudget => f.write_str("the search ran out of budget before it found a way"),
            Self::Stuck { at, obstacle } => {
                let (cell, at) = (at.cell, at.origin);
                write!(f, "it keeps sticking at {cell} [{:.2} {:.2} {:.2}]", at.x, at.y, at.z)?;
                obstacle.map_or(Ok(()), |obstacle| write!(f, ", held back by {obstacle}"))
            }
            Self::DoorShut(_) => f.write_str("a door stayed shut, and there is no other way"),
            Self::PortalUnused(_) => {
                f.write_str("a portal did not take it, and there is no other way")
            }
            Self::TargetGone => f.write_str("its target was removed"),
            Self::TargetTeleported => f.write_str("its target was teleported"),
            Self::NoBody => f.write_str("its body was removed, or has no motion table"),
        }
    }
}
