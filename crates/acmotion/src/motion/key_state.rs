use super::{Motion, checked_speed};
use crate::Result;

/// The keys that a player holds down, before they are interpreted. A client sends this to its
/// server. The default stands still in [`Motion::NON_COMBAT`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct KeyState {
    /// Whether the run key is down.
    pub run_key: bool,
    /// The stance.
    pub stance: Motion,
    /// Forwards, backwards or a posture; [`Motion::READY`] for none.
    pub forward: Key,
    /// A step to the left or right.
    pub sidestep: Option<Key>,
    /// A turn to the left or right.
    pub turn: Option<Key>,
}

impl Default for KeyState {
    fn default() -> Self {
        let forward = Key::new(Motion::READY, Hold::Default, 1.0);
        Self { run_key: false, stance: Motion::NON_COMBAT, forward, sidestep: None, turn: None }
    }
}

impl KeyState {
    /// Checks that a body can take these keys: every speed is a number of at most a million.
    pub fn validate(&self) -> Result<()> {
        let mut keys = [Some(self.forward), self.sidestep, self.turn].into_iter().flatten();
        keys.try_for_each(|key| checked_speed("key speed", key.speed).map(drop))
    }
}

/// A key that is down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Key {
    /// What it asks for, such as [`Motion::TURN_LEFT`].
    pub motion: Motion,
    /// Whether it walks or runs.
    pub hold: Hold,
    /// Multiplies the motion's speed. It is 1 for a real key.
    pub speed: f32,
}

impl Key {
    /// A key from its parts.
    pub const fn new(motion: Motion, hold: Hold, speed: f32) -> Self {
        Self { motion, hold, speed }
    }
}

/// Whether a key walks or runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Hold {
    /// It follows the body's run key.
    #[default]
    Default,
    /// It walks, whatever the run key.
    Walk,
    /// It runs, whatever the run key.
    Run,
}
