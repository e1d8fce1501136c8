//! Motions, keys, states and skills.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use acmotion::{Action, Hold, Key, KeyState, Motion, MotionState, Skills};

use crate::buffers::{self, Buffer};
use crate::finite::finite;
use crate::status::{AcmStatus, Failure, Result, answer, run};

/// A stance, a cycle, an action or a modifier, by the game's 32-bit id. Every motion of the game
/// has a constant, and `acm_motion_parse` finds one by its name.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AcmMotion(pub u32);

impl AcmMotion {
    /// No motion.
    pub const NONE: Self = Self(0);
    /// Standing still.
    pub const READY: Self = Self(0x4100_0003);
    /// Walking. As a key it runs while run is held.
    pub const WALK_FORWARD: Self = Self(0x4500_0005);
    /// Backing away, which plays as `ACM_MOTION_WALK_FORWARD` at −0.65 times the speed.
    pub const WALK_BACKWARDS: Self = Self(0x4500_0006);
    /// Running, as a server states it. The key is `ACM_MOTION_WALK_FORWARD` with run held.
    pub const RUN_FORWARD: Self = Self(0x4400_0007);
    /// Lying where it fell.
    pub const FALLEN: Self = Self(0x4000_0008);
    /// A door that is open, or a switch that is on.
    pub const ON: Self = Self(0x4000_000B);
    /// A door that is shut, or a switch that is off.
    pub const OFF: Self = Self(0x4000_000C);
    /// Turning clockwise, seen from above.
    pub const TURN_RIGHT: Self = Self(0x6500_000D);
    /// Turning anticlockwise, which plays as `ACM_MOTION_TURN_RIGHT` in reverse.
    pub const TURN_LEFT: Self = Self(0x6500_000E);
    /// Stepping to the right.
    pub const SIDE_STEP_RIGHT: Self = Self(0x6500_000F);
    /// Stepping to the left, which plays as `ACM_MOTION_SIDE_STEP_RIGHT` in reverse.
    pub const SIDE_STEP_LEFT: Self = Self(0x6500_0010);
    /// Dying, and then lying dead.
    pub const DEAD: Self = Self(0x4000_0011);
    /// Crouching.
    pub const CROUCH: Self = Self(0x4100_0012);
    /// Sitting.
    pub const SITTING: Self = Self(0x4100_0013);
    /// Lying asleep.
    pub const SLEEPING: Self = Self(0x4100_0014);
    /// What a creature plays while it is off walkable ground.
    pub const FALLING: Self = Self(0x4000_0015);
    /// The stance of unarmed combat.
    pub const HAND_COMBAT: Self = Self(0x8000_003C);
    /// The stance of peace, which most bodies start in.
    pub const NON_COMBAT: Self = Self(0x8000_003D);
    /// The stance with a one-handed weapon.
    pub const SWORD_COMBAT: Self = Self(0x8000_003E);
    /// The stance with a bow.
    pub const BOW_COMBAT: Self = Self(0x8000_003F);
    /// The stance for casting spells.
    pub const MAGIC: Self = Self(0x8000_0049);
    /// An emote: cheering.
    pub const CHEER: Self = Self(0x1300_004C);
    /// An emote: waving.
    pub const WAVE: Self = Self(0x1300_0087);
}

impl AcmMotion {
    pub(crate) fn some(self) -> Option<Motion> {
        (self != Self::NONE).then_some(self.into())
    }

    fn or(self, default: Motion) -> Motion {
        self.some().unwrap_or(default)
    }
}

impl From<AcmMotion> for Motion {
    fn from(motion: AcmMotion) -> Self {
        Self(motion.0)
    }
}

impl From<Motion> for AcmMotion {
    fn from(motion: Motion) -> Self {
        Self(motion.0)
    }
}

/// The motion with one of the game's names, such as `BowDeep`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_motion_parse(
    name: *const c_char,
    motion: Option<&mut MaybeUninit<AcmMotion>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    answer(motion, || Ok(unsafe { buffers::text("name", name) }?.parse::<Motion>()?.into()))
}

/// The game's name for a motion, or its id in hex if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_motion_format(
    motion: AcmMotion,
    text: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let text = unsafe { Buffer::new(text, capacity, count) };
    run(|| text.fill_text(&Motion::from(motion).to_string()))
}

/// Whether a key walks or runs.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AcmHold(pub u32);

impl AcmHold {
    /// It follows the body's run key.
    pub const DEFAULT: Self = Self(0);
    /// It walks, whatever the run key.
    pub const WALK: Self = Self(1);
    /// It runs, whatever the run key.
    pub const RUN: Self = Self(2);
}

impl AcmHold {
    pub(crate) fn checked(self) -> Result<Hold> {
        match self {
            Self::DEFAULT => Ok(Hold::Default),
            Self::WALK => Ok(Hold::Walk),
            Self::RUN => Ok(Hold::Run),
            Self(code) => Err(Failure::unknown("a hold", code)),
        }
    }
}

impl From<Hold> for AcmHold {
    fn from(hold: Hold) -> Self {
        match hold {
            Hold::Default => Self::DEFAULT,
            Hold::Walk => Self::WALK,
            Hold::Run => Self::RUN,
        }
    }
}

/// What a body is doing, as a server states it. A run is `ACM_MOTION_RUN_FORWARD` at the run rate,
/// and left and backwards are right and forwards at a negative speed. All zeros stands still.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmMotionState {
    /// The stance. None means non-combat.
    pub stance: AcmMotion,
    /// Standing, walking, running or a posture. None means standing.
    pub forward: AcmMotion,
    /// Its speed, where 0 means 1.
    pub forward_speed: f32,
    /// The step to the right, or none.
    pub sidestep: AcmMotion,
    /// Its speed.
    pub sidestep_speed: f32,
    /// The turn to the right, or none.
    pub turn: AcmMotion,
    /// Its speed.
    pub turn_speed: f32,
}

/// A motion that plays once, such as an attack or an emote.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmMotionAction {
    /// What to play.
    pub motion: AcmMotion,
    /// Multiplies the clips' own speed.
    pub speed: f32,
    /// The server's 15-bit sequence number.
    pub stamp: u16,
    /// With a stamp it plays only if that is newer than the last. Without, it always does.
    pub has_stamp: bool,
    /// Whether the player's own client began it. It counts only with a stamp.
    pub autonomous: bool,
}

impl AcmMotionState {
    pub(crate) fn with_actions(self, actions: &[AcmMotionAction]) -> MotionState {
        let mut state = MotionState::default();
        state.stance = self.stance.or(state.stance);
        (state.forward, state.forward_speed) = (self.forward.or(state.forward), self.forward_speed);
        (state.sidestep, state.sidestep_speed) = (self.sidestep.some(), self.sidestep_speed);
        (state.turn, state.turn_speed) = (self.turn.some(), self.turn_speed);
        state.actions.extend(actions.iter().map(|given| {
            let action = Action::new(given.motion.into(), given.speed);
            if given.has_stamp { action.stamped(given.stamp, given.autonomous) } else { action }
        }));
        state
    }
}

impl From<MotionState> for AcmMotionState {
    fn from(state: MotionState) -> Self {
        Self {
            stance: state.stance.into(),
            forward: state.forward.into(),
            forward_speed: state.forward_speed,
            sidestep: state.sidestep.map_or(AcmMotion::NONE, Into::into),
            sidestep_speed: state.sidestep_speed,
            turn: state.turn.map_or(AcmMotion::NONE, Into::into),
            turn_speed: state.turn_speed,
        }
    }
}

/// One channel of a player's keys.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmHeldKey {
    /// What the key asks for, or none if no key is down.
    pub motion: AcmMotion,
    /// Whether it walks or runs.
    pub hold: AcmHold,
    /// Multiplies the motion's speed. It is 1 for a real key.
    pub speed: f32,
}

impl AcmHeldKey {
    fn checked(self) -> Result<Option<Key>> {
        let hold = self.hold.checked()?;
        Ok(self.motion.some().map(|motion| Key::new(motion, hold, self.speed)))
    }
}

/// The keys that a player holds down, as its client reports them. All zeros stands still.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmKeyState {
    /// The stance. None means non-combat.
    pub stance: AcmMotion,
    /// Forwards, backwards or a posture.
    pub forward: AcmHeldKey,
    /// A step to the left or right.
    pub sidestep: AcmHeldKey,
    /// A turn to the left or right.
    pub turn: AcmHeldKey,
    /// Whether the run key is down.
    pub run_key: bool,
}

impl AcmKeyState {
    pub(crate) fn checked(self) -> Result<KeyState> {
        let mut keys = KeyState::default();
        (keys.run_key, keys.stance) = (self.run_key, self.stance.or(keys.stance));
        keys.forward = self.forward.checked()?.unwrap_or(keys.forward);
        (keys.sidestep, keys.turn) = (self.sidestep.checked()?, self.turn.checked()?);
        Ok(keys)
    }
}

impl From<KeyState> for AcmKeyState {
    fn from(keys: KeyState) -> Self {
        let held = |key: Key| AcmHeldKey {
            motion: key.motion.into(),
            hold: key.hold.into(),
            speed: key.speed,
        };
        Self {
            stance: keys.stance.into(),
            forward: held(keys.forward),
            sidestep: keys.sidestep.map(held).unwrap_or_default(),
            turn: keys.turn.map(held).unwrap_or_default(),
            run_key: keys.run_key,
        }
    }
}

/// What decides how fast a creature runs and how high it jumps.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmSkills {
    /// The run skill.
    pub run: u32,
    /// The jump skill.
    pub jump: u32,
    /// The load as a share of capacity. Above 1 it slows; from 2 it forbids a jump.
    pub burden: f32,
    /// A run rate to use in place of the formula's, or 0.
    pub run_rate: f32,
}

impl From<AcmSkills> for Skills {
    fn from(given: AcmSkills) -> Self {
        let skills = Self::new(given.run, given.jump).with_burden(given.burden);
        if given.run_rate == 0.0 { skills } else { skills.with_run_rate(given.run_rate) }
    }
}

impl From<Skills> for AcmSkills {
    fn from(Skills { run, jump, burden, given_run_rate, .. }: Skills) -> Self {
        Self { run, jump, burden, run_rate: given_run_rate.unwrap_or(0.0) }
    }
}

/// The speed at which these skills play the run cycle. A human runs at about 4 m/s times this.
#[unsafe(no_mangle)]
pub extern "C" fn acm_skills_run_rate(
    skills: AcmSkills,
    rate: Option<&mut MaybeUninit<f32>>,
) -> AcmStatus {
    let skills = Skills::from(skills);
    answer(rate, || Ok(skills.validate().map(|()| skills.run_rate())?))
}

/// The upward speed of a jump with these skills, in m/s. `extent` is its charge, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn acm_skills_jump_speed(
    skills: AcmSkills,
    extent: f32,
    speed: Option<&mut MaybeUninit<f32>>,
) -> AcmStatus {
    let skills = Skills::from(skills);
    answer(speed, || {
        skills.validate()?;
        Ok(skills.jump_speed(finite("extent", extent)?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// cbindgen needs literals, so the constants cannot name the engine's.
    #[test]
    fn the_motion_constants_are_the_engines() {
        macro_rules! assert_same {
            ($($name:ident)*) => { $(assert_eq!(Motion::from(AcmMotion::$name), Motion::$name);)* };
        }
        assert_same! {
            READY WALK_FORWARD WALK_BACKWARDS RUN_FORWARD FALLEN ON OFF TURN_RIGHT TURN_LEFT
            SIDE_STEP_RIGHT SIDE_STEP_LEFT DEAD CROUCH SITTING SLEEPING FALLING HAND_COMBAT
            NON_COMBAT SWORD_COMBAT BOW_COMBAT MAGIC CHEER WAVE
        }
    }
}
