//! What is wrong with a reported move, if anything.

use std::fmt;

use crate::space::{CellId, Position};
use crate::sweep::Obstacle;

/// The verdict of a [`Referee`](crate::Referee) or of [`World::check_move`](crate::World::check_move).
/// It prints in plain words.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum MoveCheck {
    /// It can be walked, or jumped.
    Possible,
    /// It is too far for the time.
    #[non_exhaustive]
    TooFast {
        /// The level distance, in metres.
        distance: f32,
        /// The most that the skills allow.
        allowed: f32,
    },
    /// It ends higher than any walk or jump from the start.
    #[non_exhaustive]
    TooHigh {
        /// Metres above the highest that the mover gets there.
        excess: f32,
    },
    /// Something is in the way.
    #[non_exhaustive]
    Blocked {
        /// Where a walk toward the reported position ends.
        reached: Position,
        /// What stops it. `None` if it ends above the reported position, on a floor, or at a gap.
        obstacle: Option<Obstacle>,
    },
    /// The place is not in the cell that it names.
    #[non_exhaustive]
    WrongCell {
        /// The cell that it is in. `None` if it is in none, or the named cell does not exist.
        found: Option<CellId>,
    },
    /// The body does not fit there: it is under the ground, or in something that no walk meets.
    NoRoom,
    /// It stays in the air for longer than gravity lets it. Only a referee sees this.
    Hovering,
    /// It ends lower than a fall gets in the time. Only a referee sees this.
    #[non_exhaustive]
    TooLow {
        /// Metres below the lowest that the mover gets.
        excess: f32,
    },
    /// The report is older than the last one that a referee accepted.
    OutOfOrder,
    /// A number in the report to a referee is not finite, or is far out of range.
    Absurd,
}

impl MoveCheck {
    /// Whether it is [`Self::Possible`].
    pub fn is_possible(&self) -> bool {
        *self == Self::Possible
    }

    /// Its kind as a word for logs, such as `too_fast`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Possible => "possible",
            Self::TooFast { .. } => "too_fast",
            Self::TooHigh { .. } => "too_high",
            Self::Blocked { .. } => "blocked",
            Self::WrongCell { .. } => "wrong_cell",
            Self::NoRoom => "no_room",
            Self::Hovering => "hovering",
            Self::TooLow { .. } => "too_low",
            Self::OutOfOrder => "out_of_order",
            Self::Absurd => "absurd",
        }
    }
}

impl fmt::Display for MoveCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Possible => f.write_str("possible"),
            Self::TooFast { distance, allowed } => {
                write!(f, "too fast: {distance:.1} m where {allowed:.1} m can be run")
            }
            Self::TooHigh { excess } => write!(f, "too high: {excess:.1} m above the best jump"),
            Self::Blocked { obstacle: Some(obstacle), .. } => write!(f, "blocked by {obstacle}"),
            Self::Blocked { reached, .. } => write!(f, "no way there: a walk ends at {reached:.2}"),
            Self::WrongCell { found: Some(cell) } => {
                write!(f, "wrong cell: the place is in {cell}")
            }
            Self::WrongCell { .. } => f.write_str("wrong cell: no such cell holds the place"),
            Self::NoRoom => f.write_str("no room: the body is in the ground or in something solid"),
            Self::Hovering => f.write_str("hovering: in the air for longer than any jump or fall"),
            Self::TooLow { excess } => write!(f, "too low: {excess:.1} m below the fastest fall"),
            Self::OutOfOrder => f.write_str("out of order: older than the last good report"),
            Self::Absurd => f.write_str("absurd: its time, its place or a skill is out of range"),
        }
    }
}
