//! Judges the positions that a client reports.
//!
//! | file | its part |
//! | --- | --- |
//! | [`judge`] | the order of the tests, and the budget of time |
//! | [`limits`] | the best pace and jump, and the ceiling of a flight |
//! | [`course`] | whether a place holds the body, and what is under it |
//! | [`way`] | the search for a way between two places |
//! | [`flight`] | whether the reports in the air follow gravity |
//! | [`pair`] | `check_move`: the same tests with no memory |

mod course;
mod flight;
mod judge;
mod limits;
mod pair;
mod save;
mod verdict;
mod way;

use arrayvec::ArrayVec;

use self::course::Spot;
use self::flight::Flight;
use self::limits::Limits;
pub use self::verdict::MoveCheck;
use crate::error::within;
use crate::motion::Skills;
use crate::space::{BodyId, Position};
use crate::sweep::Mover;
use crate::{Error, Result};

/// For so many seconds after the server changes something, reports may still show the old state:
/// a second between reports, and the way to the client and back.
const GRACE: f64 = 2.0;
const MOST_FORMER: usize = 4;
const MOST_DOORS: usize = 4;
/// Seconds since 1970 fit, and milliseconds do not.
const LATEST_TIME: f64 = 1e11;

/// Follows one player's reported positions, and refuses those that honest play cannot give.
///
/// ```
/// use acmotion::{Assets, Mover, Position, Referee, Skills, World};
///
/// let world = World::new(Assets::new(acmotion_build::demo::world()));
/// let start: Position = "0xA9B40025 [108 100.5 50.005]".parse()?;
/// let mut referee = Referee::new(&Mover::HUMAN, Skills::new(200, 100), 0.0, start)?;
///
/// let ruling = referee.judge(&world, 1.0, "0xA9B40023 [100 66 50.005]".parse()?)?;
/// assert_eq!(ruling.verdict.name(), "too_fast");
/// assert_eq!(ruling.position, start);
/// # Ok::<(), acmotion::Error>(())
/// ```
///
/// Times are seconds by the server's clock, from any start. The map, house barriers and all bodies
/// but creatures are obstacles, so a door is one while its body is solid.
#[derive(Clone, Debug, PartialEq)]
pub struct Referee {
    mover: Mover,
    skills: Skills,
    /// The limits of earlier skills, each with the time until which it holds too.
    former: ArrayVec<(Limits, f64), MOST_FORMER>,
    lateness: f32,
    /// Bodies to pass through, each until some time.
    doors: ArrayVec<(BodyId, f64), MOST_DOORS>,
    /// Of the last report that was accepted, or of the teleport.
    time: f64,
    track: Track,
    /// Where to put the player back.
    last_good: Position,
    start: Start,
}

/// What the accepted reports have shown.
#[derive(Clone, Debug, PartialEq)]
struct Track {
    spot: Spot,
    flight: Flight,
    /// Seconds that have passed and that no move has needed.
    spare: f32,
    /// Metres that the speed of a fall may still add to the run.
    momentum: f32,
}

/// Whether the last position was given, so that nothing is known of it yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Start {
    Judged,
    Trusted,
    /// As `Trusted`, and the client may wait there, even in the air, while it loads.
    Teleported,
}

/// A [`Referee`]'s answer to one report.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Ruling {
    /// [`MoveCheck::Possible`], or why the report is refused.
    pub verdict: MoveCheck,
    /// Where the player should be. That is the report if it is accepted, and otherwise the place
    /// to put the player back: the last one at which it stood, or to which it was teleported.
    pub position: Position,
}

impl Ruling {
    /// Whether the report is accepted.
    pub fn is_accepted(&self) -> bool {
        self.verdict.is_possible()
    }
}

impl Referee {
    /// The seconds by which a report may be late, unless [set](Self::with_lateness).
    pub const USUAL_LATENESS: f32 = 0.3;

    /// Starts with a `position` that is taken on trust.
    ///
    /// `mover` is [`Mover::HUMAN`], or [the body's own](crate::Body::mover) if the player has one
    /// in the world. Only that passes the barrier of a house whose guest it is.
    pub fn new(mover: &Mover, skills: Skills, time: f64, position: Position) -> Result<Self> {
        mover.check()?;
        skills.validate()?;
        let (time, position) = (checked_time(time)?, position.checked()?);
        Ok(Self {
            mover: *mover,
            skills,
            former: ArrayVec::new(),
            lateness: Self::USUAL_LATENESS,
            doors: ArrayVec::new(),
            time,
            track: Track::at(position),
            last_good: position,
            start: Start::Trusted,
        })
    }

    /// Sets by how many seconds, from 0 to 5, one report may be later than another. More forgives
    /// a worse connection, and lets a cheat gain that much of a run once.
    pub fn with_lateness(self, seconds: f32) -> Result<Self> {
        Ok(Self { lateness: within("the lateness", seconds, 0.0..=5.0)?, ..self })
    }

    /// Tells it that the server has moved the player: through a portal, at login, or back after a
    /// refusal. Drop the reports that the client sent before it knew.
    pub fn teleport(&mut self, time: f64, position: Position) -> Result<()> {
        let (time, position) = (checked_time(time)?, position.checked()?);
        // Being put back must not refill the budget, or refusals would cost a cheat nothing.
        let spare = self.track.spare + (time - self.time).max(0.0) as f32;
        self.track = Track { spare: spare.min(Track::FULL), ..Track::at(position) };
        (self.time, self.last_good, self.start) = (time, position, Start::Teleported);
        Ok(())
    }

    /// Tells it of new skills or a new burden. A gain counts at once, and a loss 2 s after `time`,
    /// when the client has heard of it.
    pub fn set_skills(&mut self, time: f64, skills: Skills) -> Result<()> {
        skills.validate()?;
        let (time, old, new) = (checked_time(time)?, Limits::of(self.skills), Limits::of(skills));
        if new.max(old) != new {
            self.former.retain(|(_, until)| time <= *until);
            // The oldest soon make room, so no limits are carried on for good.
            let newest = self.former.is_full().then(|| self.former.pop()).flatten();
            self.former.push((newest.map_or(old, |(limits, _)| limits.max(old)), time + GRACE));
        }
        self.skills = skills;
        Ok(())
    }

    /// Tells it that a `door`, or any other body, became solid at `time`. The player may have got
    /// through first, so reports of the next 2 s pass it. The latest four doors are kept.
    ///
    /// A door that opens needs no call, since the world shows that.
    pub fn door_closed(&mut self, time: f64, door: BodyId) -> Result<()> {
        let until = checked_time(time)? + GRACE;
        self.doors.retain(|(known, _)| *known != door);
        if self.doors.is_full() {
            self.doors.remove(0);
        }
        self.doors.push((door, until));
        Ok(())
    }

    /// Where to put the player back: the last place at which it stood, or to which it was
    /// teleported.
    pub fn last_good(&self) -> Position {
        self.last_good
    }

    fn limits_at(&self, time: f64) -> Limits {
        let former = self.former.iter().filter(|&&(_, until)| time <= until);
        former.map(|&(limits, _)| limits).fold(Limits::of(self.skills), Limits::max)
    }
}

impl Track {
    /// More spare seconds than any lateness allows.
    const FULL: f32 = 10.0;

    fn at(position: Position) -> Self {
        let spot = Spot { position, ground: None };
        Self { spot, flight: Flight::default(), spare: Self::FULL, momentum: 0.0 }
    }
}

fn checked_time(time: f64) -> Result<f64> {
    let cause = || format!("must be from -1e11 to 1e11 seconds, not {time:?}");
    (time.abs() <= LATEST_TIME).then_some(time).ok_or_else(|| Error::invalid("the time", cause()))
}
