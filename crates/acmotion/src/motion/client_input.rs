//! What a client adds to its own player's interpreter: keys that stack, and a record of the inputs
//! that it must pass on to its server.

use super::{Action, Key, KeyState, Motion};
use crate::saved_structs;

/// The keys that share a channel.
const OPPOSITES: [[Motion; 2]; 3] = [
    [Motion::WALK_FORWARD, Motion::WALK_BACKWARDS],
    [Motion::SIDE_STEP_LEFT, Motion::SIDE_STEP_RIGHT],
    [Motion::TURN_LEFT, Motion::TURN_RIGHT],
];
/// If nobody takes the inputs, only so many actions are kept.
const MAX_ACTIONS: usize = 31;

/// What a body was told that its state does not show. See
/// [`BodyMut::take_inputs`](crate::BodyMut::take_inputs).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Inputs {
    /// Whether it was given any key, jump, state or steering order.
    pub was_commanded: bool,
    /// The actions that it began, oldest first.
    pub actions: Vec<Action>,
    /// The extent of its latest jump.
    pub jump: Option<f32>,
}

/// What is left to do when a key comes up.
pub(super) enum Released {
    /// Stop its channel.
    Stop,
    /// Nothing: a later key has the channel.
    Covered,
    /// Give the channel back to this key, which is still down.
    Uncovers(Key),
}

#[derive(Clone, Debug, Default)]
pub(super) struct ClientInput {
    /// For each channel, a key that is down under its opposite.
    covered: [Option<Key>; 3],
    pub inputs: Inputs,
}

impl ClientInput {
    /// Notes a key that goes down while `keys` have the channels.
    pub fn press(&mut self, motion: Motion, keys: &KeyState) {
        let Some((channel, top)) = channel_of(motion, keys) else { return };
        // A key that repeats changes nothing.
        if top.is_none_or(|top| top.motion != motion) {
            self.covered[channel] = top;
        }
    }

    pub fn release(&mut self, motion: Motion, keys: &KeyState) -> Released {
        let Some((channel, Some(top))) = channel_of(motion, keys) else { return Released::Stop };
        match self.covered[channel].take().filter(|covered| covered.motion != top.motion) {
            None => Released::Stop,
            Some(covered) if covered.motion == motion => Released::Covered,
            Some(covered) => Released::Uncovers(covered),
        }
    }

    pub fn forget_keys(&mut self) {
        self.covered = [None; 3];
    }

    pub fn record_action(&mut self, action: Action) {
        if self.inputs.actions.len() < MAX_ACTIONS {
            self.inputs.actions.push(action);
        }
    }

    pub fn hash(&self, feed: &mut impl FnMut(u32)) {
        for key in self.covered.iter().flatten() {
            [key.motion.0, key.hold as u32, key.speed.to_bits()].into_iter().for_each(&mut *feed);
        }
    }
}

/// The channel of a movement key, and the movement key that has it now.
fn channel_of(motion: Motion, keys: &KeyState) -> Option<(usize, Option<Key>)> {
    let channel = OPPOSITES.iter().position(|pair| pair.contains(&motion))?;
    let top = [Some(keys.forward), keys.sidestep, keys.turn][channel];
    Some((channel, top.filter(|top| OPPOSITES[channel].contains(&top.motion))))
}

saved_structs! {
    ClientInput { covered, inputs };
}
