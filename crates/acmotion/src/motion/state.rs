use super::Motion;
use crate::Result;
use crate::error::within;

/// The greatest speed that a motion may be given, in either direction.
pub(crate) const MAX_SPEED: f32 = 1e6;

/// Passes on a speed that a motion may be given.
pub(crate) fn checked_speed(name: &'static str, speed: f32) -> Result<f32> {
    within(name, speed, -MAX_SPEED..=MAX_SPEED)
}

/// What a body is doing, as a server states it: a stance, three channels and actions.
///
/// The motions are already interpreted: a run is [`Motion::RUN_FORWARD`] at the run rate, and left
/// and backwards are right and forwards at a negative speed. Speeds multiply the clips' own, and
/// may be up to a million either way. The default stands still in [`Motion::NON_COMBAT`].
///
/// ```
/// use acmotion::{Motion, MotionState};
///
/// let curving_left = MotionState::default().with_forward(Motion::RUN_FORWARD, 2.4).with_turn(-1.5);
/// assert_eq!(curving_left.turn, Some(Motion::TURN_RIGHT));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MotionState {
    /// The stance.
    pub stance: Motion,
    /// Standing, walking, running or a posture.
    pub forward: Motion,
    /// The speed of `forward`. When a state is applied, 0 means 1.
    pub forward_speed: f32,
    /// [`Motion::SIDE_STEP_RIGHT`], while it sidesteps.
    pub sidestep: Option<Motion>,
    /// The speed of `sidestep`; negative is to the left.
    pub sidestep_speed: f32,
    /// [`Motion::TURN_RIGHT`], while it turns.
    pub turn: Option<Motion>,
    /// The speed of `turn`; negative is to the left.
    pub turn_speed: f32,
    /// Actions to play, in order.
    pub actions: Vec<Action>,
}

impl Default for MotionState {
    fn default() -> Self {
        Self {
            stance: Motion::NON_COMBAT,
            forward: Motion::READY,
            forward_speed: 1.0,
            sidestep: None,
            sidestep_speed: 1.0,
            turn: None,
            turn_speed: 1.0,
            actions: Vec::new(),
        }
    }
}

impl MotionState {
    /// The same state in another stance.
    pub fn with_stance(self, stance: Motion) -> Self {
        Self { stance, ..self }
    }

    /// The same state with another forward motion.
    pub fn with_forward(self, forward: Motion, forward_speed: f32) -> Self {
        Self { forward, forward_speed, ..self }
    }

    /// The same state, stepping to the right, or to the left at a negative speed.
    pub fn with_sidestep(self, sidestep_speed: f32) -> Self {
        Self { sidestep: Some(Motion::SIDE_STEP_RIGHT), sidestep_speed, ..self }
    }

    /// The same state, turning to the right, or to the left at a negative speed.
    pub fn with_turn(self, turn_speed: f32) -> Self {
        Self { turn: Some(Motion::TURN_RIGHT), turn_speed, ..self }
    }

    /// The same state with one more action.
    pub fn with_action(mut self, action: Action) -> Self {
        self.actions.push(action);
        self
    }

    /// Checks that a body can take this state: every speed is a number of at most a million.
    pub fn validate(&self) -> Result<()> {
        checked_speed("forward speed", self.forward_speed)?;
        checked_speed("sidestep speed", self.sidestep_speed)?;
        checked_speed("turn speed", self.turn_speed)?;
        (self.actions.iter()).try_for_each(|a| checked_speed("action speed", a.speed).map(drop))
    }
}

/// A motion that plays once, such as an attack or an emote.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Action {
    /// What to play.
    pub motion: Motion,
    /// Multiplies the clips' own speed.
    pub speed: f32,
    /// The server's 15-bit sequence number. A server repeats an action in later states, so it plays
    /// only if this is newer than the last one played. Without a stamp it always plays.
    pub stamp: Option<u16>,
    /// Whether the player's own client began it. The local player does not play it again.
    pub autonomous: bool,
}

impl Action {
    /// An action with no stamp, which always plays.
    pub const fn new(motion: Motion, speed: f32) -> Self {
        Self { motion, speed, stamp: None, autonomous: false }
    }

    /// The same action as a server sends it.
    pub const fn stamped(self, stamp: u16, autonomous: bool) -> Self {
        Self { stamp: Some(stamp), autonomous, ..self }
    }
}
