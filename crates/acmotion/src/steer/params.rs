use crate::error::within;
use crate::hash::{Hashed, hash_all};
use crate::{Hold, Result};

/// How a move-to or a turn-to is carried out. The defaults are retail's.
///
/// ```
/// let chase = acmotion::MoveParams::default().with_distance(2.0).charging().sticking();
/// assert_eq!(chase.flags(), 0x1EE9F);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveParams {
    /// It arrives within this many metres of the goal. The default is 0.6.
    pub distance: f32,
    /// With `move_away`, it retreats until it is this many metres off. The default is 0.
    pub min_distance: f32,
    /// It fails once it is this many metres from where it began. The default is no limit.
    pub fail_distance: f32,
    /// Multiplies the speed of walking, running and turning. The default is 1.
    pub speed: f32,
    /// It runs if more than this many metres are left when it sets off. The default is 15.
    pub run_beyond: f32,
    /// Degrees to turn to on arrival: a compass heading at a place, and clockwise from facing it at
    /// a body. The default is no last turn.
    pub final_heading: Option<f32>,
    /// Whether turns on the spot walk or run. The default follows the run key.
    pub hold: Hold,
    /// Whether it may walk; if not, it always runs. On by default.
    pub can_walk: bool,
    /// Whether it may run. On by default.
    pub can_run: bool,
    /// Whether it runs however near the goal is. Off by default.
    pub can_charge: bool,
    /// Whether it closes in on a goal that is further than `distance`. On by default.
    pub move_towards: bool,
    /// Whether it retreats from a goal that is nearer than `min_distance`: backwards if it may also
    /// move towards it, and otherwise by turning round. Off by default.
    pub move_away: bool,
    /// Whether it sticks to a body on arrival. Off by default.
    pub sticky: bool,
    /// Whether distances are between the two bodies' cylinders, not their origins. On by default.
    pub between_cylinders: bool,
    /// Whether a turn-to first stops the body; a move-to always does. On by default.
    pub stop_first: bool,
}

const CAN_WALK: u32 = 0x1;
const CAN_RUN: u32 = 0x2;
const CAN_CHARGE: u32 = 0x10;
const FINAL_HEADING: u32 = 0x40;
const STICKY: u32 = 0x80;
const MOVE_AWAY: u32 = 0x100;
const MOVE_TOWARDS: u32 = 0x200;
const CYLINDERS: u32 = 0x400;
const STOP_FIRST: u32 = 0x1_0000;
/// The bits that retail sets by default and that steering never reads.
const UNREAD: u32 = 0xE80C;

impl Default for MoveParams {
    fn default() -> Self {
        Self::from_flags(0x1_EE0F, 0.0)
    }
}

impl MoveParams {
    /// The default distances and speed, with the flags of a move-to or turn-to message. `heading`
    /// is the message's, and is used if the flags ask for a final heading.
    pub fn from_flags(flags: u32, heading: f32) -> Self {
        let has = |bit| flags & bit != 0;
        Self {
            distance: 0.6,
            min_distance: 0.0,
            fail_distance: f32::MAX,
            speed: 1.0,
            run_beyond: 15.0,
            final_heading: has(FINAL_HEADING).then_some(heading),
            hold: Hold::Default,
            can_walk: has(CAN_WALK),
            can_run: has(CAN_RUN),
            can_charge: has(CAN_CHARGE),
            move_towards: has(MOVE_TOWARDS),
            move_away: has(MOVE_AWAY),
            sticky: has(STICKY),
            between_cylinders: has(CYLINDERS),
            stop_first: has(STOP_FIRST),
        }
    }

    /// The flags as a message carries them. Bits that do not affect steering have their defaults.
    pub fn flags(&self) -> u32 {
        let bits = [
            (self.can_walk, CAN_WALK),
            (self.can_run, CAN_RUN),
            (self.can_charge, CAN_CHARGE),
            (self.final_heading.is_some(), FINAL_HEADING),
            (self.sticky, STICKY),
            (self.move_away, MOVE_AWAY),
            (self.move_towards, MOVE_TOWARDS),
            (self.between_cylinders, CYLINDERS),
            (self.stop_first, STOP_FIRST),
        ];
        bits.into_iter().fold(UNREAD, |flags, (set, bit)| if set { flags | bit } else { flags })
    }

    /// The same, arriving within `distance` metres.
    pub const fn with_distance(self, distance: f32) -> Self {
        Self { distance, ..self }
    }

    /// The same at another speed.
    pub const fn with_speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// The same, with a last turn to `degrees`.
    pub const fn with_final_heading(self, degrees: f32) -> Self {
        Self { final_heading: Some(degrees), ..self }
    }

    /// The same, running however near the goal is.
    pub const fn charging(self) -> Self {
        Self { can_charge: true, ..self }
    }

    /// The same, sticking to a body on arrival.
    pub const fn sticking(self) -> Self {
        Self { sticky: true, ..self }
    }

    /// Checks that a body can follow these: the speed is from 0 to a million, and the distances and
    /// the heading are finite. The fail distance and the run threshold may be infinite.
    pub fn validate(&self) -> Result<()> {
        within("distance", self.distance, f32::MIN..=f32::MAX)?;
        within("minimum distance", self.min_distance, f32::MIN..=f32::MAX)?;
        within("fail distance", self.fail_distance, 0.0..=f32::INFINITY)?;
        within("run threshold", self.run_beyond, f32::MIN..=f32::INFINITY)?;
        within("final heading", self.final_heading.unwrap_or(0.0), -1e6..=1e6)?;
        within("speed", self.speed, 0.0..=1e6).map(drop)
    }
}

impl Hashed for MoveParams {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        hash_all!(feed; self.flags(), self.distance, self.min_distance, self.fail_distance);
        hash_all!(feed; self.speed, self.run_beyond, self.final_heading, self.hold as u32);
    }
}
