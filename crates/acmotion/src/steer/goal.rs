use std::fmt;

use crate::{BodyId, Position};

/// What a body moves to or turns toward.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Goal {
    /// A place. Its rotation is not used.
    Place(Position),
    /// Another body, which a move-to follows as it moves.
    Body(BodyId),
}

impl From<Position> for Goal {
    fn from(place: Position) -> Self {
        Self::Place(place)
    }
}

impl From<BodyId> for Goal {
    fn from(body: BodyId) -> Self {
        Self::Body(body)
    }
}

/// Why a move-to or turn-to ended without arriving. It prints in plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveFailure {
    /// A key, a server state or another order took over.
    Cancelled,
    /// The body got further than the fail distance from where it began.
    TooFar,
    /// The body that it was steered toward was removed or teleported.
    TargetLost,
    /// The body itself was teleported.
    Teleported,
    /// Its motion table cannot walk or turn from what it is doing.
    NoSuchMotion,
}

impl fmt::Display for MoveFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Cancelled => "another command took over",
            Self::TooFar => "it went beyond its fail distance",
            Self::TargetLost => "its target was removed or teleported",
            Self::Teleported => "it was teleported",
            Self::NoSuchMotion => "its motion table lacks the walk or turn",
        })
    }
}
