//! A player's keys, between the engine's form and the wire's.

use acmotion::{Hold, Key, KeyState, Motion};

use crate::{HoldKey, RawChannel, RawState};

impl From<KeyState> for RawState {
    /// Leaves out every default, as the retail client does.
    fn from(keys: KeyState) -> Self {
        let channel = |key: Option<Key>| {
            key.map_or(RawChannel::default(), |key| RawChannel {
                command: Some(key.motion),
                hold_key: match key.hold {
                    Hold::Default => None,
                    Hold::Walk => Some(HoldKey::NONE),
                    Hold::Run => Some(HoldKey::RUN),
                },
                speed: Some(key.speed).filter(|&speed| speed != 1.0),
            })
        };
        Self {
            hold_key: keys.run_key.then_some(HoldKey::RUN),
            style: Some(keys.stance).filter(|&stance| stance != Motion::NON_COMBAT),
            forward: channel(Some(keys.forward).filter(|key| key.motion != Motion::READY)),
            sidestep: channel(keys.sidestep),
            turn: channel(keys.turn),
            actions: Vec::new(),
        }
    }
}

impl RawState {
    /// The engine's form of the keys, with their defaults filled in. A server gives it to the
    /// player's body.
    pub fn keys(&self) -> KeyState {
        let key = |channel: &RawChannel| {
            let hold = match channel.hold_key {
                Some(HoldKey::NONE) => Hold::Walk,
                Some(HoldKey::RUN) => Hold::Run,
                _ => Hold::Default,
            };
            let motion = channel.command.filter(|motion| motion.is_cycle())?;
            Some(Key::new(motion, hold, channel.speed.unwrap_or(1.0)))
        };
        let mut keys = KeyState::default();
        keys.run_key = self.hold_key == Some(HoldKey::RUN);
        keys.stance = self.style.filter(|style| style.is_stance()).unwrap_or(keys.stance);
        keys.forward = key(&self.forward).unwrap_or(keys.forward);
        (keys.sidestep, keys.turn) = (key(&self.sidestep), key(&self.turn));
        keys
    }
}
