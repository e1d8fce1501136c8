//! A player's keys, between the engine's form and the wire's.

use acmotion::{Body, Hold, Key, KeyState, Motion};

use crate::{HoldKey, RawChannel, RawState};

/// What a key of speed 1 plays, as every server interprets it.
const BACKWARDS: f32 = 0.65;
const SIDESTEP: f32 = 1.248;
const MAX_SIDESTEP: f32 = 3.0;
const RUNNING_TURN: f32 = 1.5;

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

    /// The keys that make others see what `body` plays, be it driven by keys, a state or steering.
    ///
    /// ACE broadcasts every channel at the gait of the run key, whatever the channel's own hold. So
    /// the run key goes by the first channel that shows a gait.
    pub(super) fn showing(body: &Body) -> Self {
        let (state, keys, rate) = (body.motion_state(), body.keys(), body.skills().run_rate());
        let is_backing = state.forward == Motion::WALK_FORWARD && state.forward_speed < 0.0;
        let backwards = is_backing.then_some(Playing {
            key: Motion::WALK_BACKWARDS,
            speed: -state.forward_speed,
            usual: [BACKWARDS, BACKWARDS * rate],
        });
        let sidestep = state.sidestep.map(|_| {
            let keys = [Motion::SIDE_STEP_LEFT, Motion::SIDE_STEP_RIGHT];
            let usual = [SIDESTEP, (SIDESTEP * rate).min(MAX_SIDESTEP)];
            Playing::either_way(keys, state.sidestep_speed, usual)
        });
        let turn = state.turn.map(|_| {
            let keys = [Motion::TURN_LEFT, Motion::TURN_RIGHT];
            Playing::either_way(keys, state.turn_speed, [1.0, RUNNING_TURN])
        });
        let runs = match state.forward {
            Motion::RUN_FORWARD => true,
            Motion::WALK_FORWARD if !is_backing => false,
            _ => (backwards.iter().chain(&sidestep).chain(&turn))
                .find_map(Playing::runs)
                .unwrap_or(keys.run_key),
        };
        let forward_key = |command, speed: f32| RawChannel {
            command: Some(command),
            hold_key: None,
            speed: Some(speed).filter(|&speed| !is_same_speed(speed, 1.0)),
        };
        let forward = match (backwards, state.forward) {
            (Some(backwards), _) => backwards.channel(runs),
            (_, Motion::RUN_FORWARD) => {
                forward_key(Motion::WALK_FORWARD, state.forward_speed / rate)
            }
            (_, Motion::READY) => RawChannel::default(),
            (_, motion) if motion == keys.forward.motion || is_clients_to_begin(motion) => {
                forward_key(motion, state.forward_speed)
            }
            _ => RawChannel::default(),
        };
        let channel = |it: Option<Playing>| it.map(|it| it.channel(runs)).unwrap_or_default();
        Self {
            hold_key: runs.then_some(HoldKey::RUN),
            style: Some(state.stance).filter(|&stance| stance != Motion::NON_COMBAT),
            forward,
            sidestep: channel(sidestep),
            turn: channel(turn),
            actions: Vec::new(),
        }
    }

    pub(super) fn has_key_down(&self) -> bool {
        [self.forward, self.sidestep, self.turn].iter().any(|channel| channel.command.is_some())
    }
}

/// A channel that is playing, as the key that would play it.
#[derive(Clone, Copy)]
struct Playing {
    key: Motion,
    speed: f32,
    /// The speeds that the key plays at a walk and at a run.
    usual: [f32; 2],
}

impl Playing {
    fn either_way([left, right]: [Motion; 2], speed: f32, usual: [f32; 2]) -> Self {
        Self { key: if speed < 0.0 { left } else { right }, speed: speed.abs(), usual }
    }

    /// `None` if its speed does not tell.
    fn runs(&self) -> Option<bool> {
        let [walks, runs] = self.usual.map(|usual| is_same_speed(usual, self.speed));
        (walks != runs).then_some(runs)
    }

    /// An unusual speed is told as a multiple of the walk's. For a turn, that is the one form that
    /// ACE broadcasts as it simulates it.
    fn channel(self, runs: bool) -> RawChannel {
        let is_unusual = !is_same_speed(self.speed, self.usual[usize::from(runs)]);
        RawChannel {
            command: Some(self.key),
            hold_key: (is_unusual && runs).then_some(HoldKey::NONE),
            speed: is_unusual.then_some(self.speed / self.usual[0]),
        }
    }
}

fn is_same_speed(a: f32, b: f32) -> bool {
    (a - b).abs() <= 1e-4
}

/// Not so a cycle that the server began, such as casting or dying.
fn is_clients_to_begin(motion: Motion) -> bool {
    use Motion as M;
    motion.is_emote() || matches!(motion, M::WALK_FORWARD | M::CROUCH | M::SITTING | M::SLEEPING)
}
