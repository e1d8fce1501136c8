//! What a player holds down, and the channels that it maps to.

use super::{Hold, Key, KeyState, Motion};
use crate::anim::SPEEDS;
use crate::saved_structs;
use crate::saving::within;

const SIDESTEP_FACTOR: f32 = 1.248;
const RUNNING_TURN_FACTOR: f32 = 1.5;
const MAX_SIDESTEP: f32 = 3.0;

/// A motion at a speed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Channel {
    pub motion: Motion,
    pub speed: f32,
}

impl Channel {
    pub const READY: Self = Self::new(Motion::READY, 1.0);

    pub const fn new(motion: Motion, speed: f32) -> Self {
        Self { motion, speed }
    }

    /// What a creature's key plays. `run_rate` is given while it runs.
    pub fn interpreted(self, run_rate: Option<f32>) -> Self {
        let (motion, mut speed) = self.motion.mirrored(self.speed);
        if motion == Motion::SIDE_STEP_RIGHT {
            speed *= SIDESTEP_FACTOR;
        }
        let Some(rate) = run_rate else { return Self::new(motion, speed) };
        match motion {
            Motion::WALK_FORWARD if speed > 0.0 => Self::new(Motion::RUN_FORWARD, speed * rate),
            Motion::WALK_FORWARD => Self::new(motion, speed * rate),
            Motion::TURN_RIGHT => Self::new(motion, speed * RUNNING_TURN_FACTOR),
            Motion::SIDE_STEP_RIGHT => {
                Self::new(motion, (speed * rate).clamp(-MAX_SIDESTEP, MAX_SIDESTEP))
            }
            _ => Self::new(motion, speed),
        }
    }
}

/// A stance and the three channels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Channels {
    pub stance: Motion,
    pub forward: Channel,
    pub sidestep: Option<Channel>,
    pub turn: Option<Channel>,
}

impl Channels {
    pub const STILL: Self =
        Self { stance: Motion::NON_COMBAT, forward: Channel::READY, sidestep: None, turn: None };

    /// Remembers an interpreted motion.
    pub fn start(&mut self, channel: Channel) {
        match channel.motion {
            Motion::TURN_RIGHT => self.turn = Some(channel),
            Motion::SIDE_STEP_RIGHT => self.sidestep = Some(channel),
            motion if motion.is_cycle() => self.forward = channel,
            motion if motion.is_stance() => {
                (self.stance, self.forward.motion) = (motion, Motion::READY);
            }
            _ => {}
        }
    }

    pub fn stop(&mut self, motion: Motion) {
        match motion {
            Motion::TURN_RIGHT => self.turn = None,
            Motion::SIDE_STEP_RIGHT => self.sidestep = None,
            _ if motion == self.forward.motion => self.forward = Channel::READY,
            _ if motion == self.stance => self.stance = Motion::NON_COMBAT,
            _ => {}
        }
    }

    pub fn stop_all(&mut self) {
        *self = Self { stance: self.stance, ..Self::STILL };
    }

    pub fn hash(&self, feed: &mut impl FnMut(u32)) {
        feed(self.stance.0);
        for channel in [Some(self.forward), self.sidestep, self.turn] {
            let Channel { motion, speed } = channel.unwrap_or(Channel::new(Motion(0), 0.0));
            feed(motion.0);
            feed(speed.to_bits());
        }
    }
}

/// The keys that are down, as they were pressed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Keys {
    pub down: Channels,
    /// The hold that each channel was last pressed with.
    forward_hold: Hold,
    sidestep_hold: Hold,
    turn_hold: Hold,
}

impl Keys {
    pub const NONE: Self = Self {
        down: Channels::STILL,
        forward_hold: Hold::Default,
        sidestep_hold: Hold::Default,
        turn_hold: Hold::Default,
    };

    pub fn from_state(state: &KeyState) -> Self {
        let channel = |key: Key| Channel::new(key.motion, key.speed);
        let hold = |key: Option<Key>| key.map_or(Hold::Default, |key| key.hold);
        let KeyState { stance, forward, sidestep, turn, .. } = *state;
        Self {
            down: Channels {
                stance,
                forward: channel(forward),
                sidestep: sidestep.map(channel),
                turn: turn.map(channel),
            },
            forward_hold: forward.hold,
            sidestep_hold: hold(sidestep),
            turn_hold: hold(turn),
        }
    }

    pub fn state(&self, run_key: bool) -> KeyState {
        let key = |Channel { motion, speed }| Key::new(motion, self.hold(motion), speed);
        let Channels { stance, forward, sidestep, turn } = self.down;
        KeyState {
            run_key,
            stance,
            forward: key(forward),
            sidestep: sidestep.map(key),
            turn: turn.map(key),
        }
    }

    pub fn press(&mut self, key: Channel, hold: Hold) {
        match key.motion.mirrored(1.0).0 {
            Motion::TURN_RIGHT => (self.down.turn, self.turn_hold) = (Some(key), hold),
            Motion::SIDE_STEP_RIGHT => (self.down.sidestep, self.sidestep_hold) = (Some(key), hold),
            // `RunForward` is no key, so retail forgets it when the keys are mapped afresh.
            Motion::RUN_FORWARD => {}
            motion if motion.is_cycle() => (self.down.forward, self.forward_hold) = (key, hold),
            motion if motion != self.down.stance => self.down.start(key),
            _ => {}
        }
    }

    pub fn release(&mut self, motion: Motion) {
        self.down.stop(match motion {
            Motion::TURN_LEFT => Motion::TURN_RIGHT,
            Motion::SIDE_STEP_LEFT => Motion::SIDE_STEP_RIGHT,
            _ => motion,
        });
    }

    /// The hold of the channel that `motion` belongs to.
    pub fn hold(&self, motion: Motion) -> Hold {
        match motion {
            Motion::TURN_RIGHT | Motion::TURN_LEFT => self.turn_hold,
            Motion::SIDE_STEP_RIGHT | Motion::SIDE_STEP_LEFT => self.sidestep_hold,
            _ => self.forward_hold,
        }
    }

    pub fn hash(&self, feed: &mut impl FnMut(u32)) {
        self.down.hash(feed);
        feed(
            self.forward_hold as u32
                | (self.sidestep_hold as u32) << 2
                | (self.turn_hold as u32) << 4,
        );
    }
}

saved_structs! {
    Channel { motion, speed: within(SPEEDS) };
    Channels { stance, forward, sidestep, turn };
    Keys { down, forward_hold, sidestep_hold, turn_hold }
        if |keys| keys.state(false).validate().is_ok();
}
