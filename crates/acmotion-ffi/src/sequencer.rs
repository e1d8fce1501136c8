//! Animation with no world.

use std::mem::MaybeUninit;

use acmotion::{MotionTableId, Sequencer, SetupId};

use crate::buffers::{self, Buffer};
use crate::handles::{self, read, write};
use crate::status::{AcmStatus, answer, answer_if, run};
use crate::{AcmAssets, AcmFrame, AcmHook, AcmMotion, AcmMotionAction, AcmMotionState, AcmVec3};

/// Animates one figure, with no world: motions in, and poses, hooks and root motion out.
#[derive(Clone)]
pub struct AcmSequencer(Sequencer);

/// What a sequencer is playing.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmSequencerState {
    /// The cursor in the animation, in frames.
    pub frame: f64,
    /// The animation that is playing, or 0.
    pub animation: u32,
    /// The stance.
    pub stance: AcmMotion,
    /// The cycle that is playing, or that will once the one-shot clips have.
    pub cycle: AcmMotion,
    /// The cycle's speed, which is negative in reverse.
    pub speed: f32,
    /// How the last advance moved and turned the figure, in the axes that it had before.
    pub root_motion: AcmFrame,
    /// What the table gives the cycle and modifiers, in m/s in the figure's axes.
    pub velocity: AcmVec3,
    /// Likewise, in radians a second.
    pub spin: AcmVec3,
    /// How many frames a pose has.
    pub part_count: u32,
    /// Whether an action, or a change of stance or cycle, has clips left to play.
    pub is_busy: bool,
}

/// A figure at rest in its table's default stance.
#[unsafe(no_mangle)]
pub extern "C" fn acm_sequencer_new(
    assets: *const AcmAssets,
    setup: u32,
    motion_table: u32,
    sequencer: Option<&mut MaybeUninit<*mut AcmSequencer>>,
) -> AcmStatus {
    handles::create(sequencer, || {
        let assets = handles::copy(assets)?.0;
        Ok(AcmSequencer(Sequencer::from_assets(
            &assets,
            SetupId(setup),
            MotionTableId(motion_table),
        )?))
    })
}

/// Another figure that is doing the same.
#[unsafe(no_mangle)]
pub extern "C" fn acm_sequencer_clone(
    sequencer: *const AcmSequencer,
    copy: Option<&mut MaybeUninit<*mut AcmSequencer>>,
) -> AcmStatus {
    handles::create(copy, || handles::copy(sequencer))
}

/// Frees a sequencer.
#[unsafe(no_mangle)]
pub extern "C" fn acm_sequencer_free(sequencer: *mut AcmSequencer) -> AcmStatus {
    handles::free(sequencer)
}

/// Goes back to how it was made.
#[unsafe(no_mangle)]
pub extern "C" fn acm_sequencer_reset(sequencer: *mut AcmSequencer) -> AcmStatus {
    run(|| {
        write(sequencer, |figure| {
            figure.0.reset();
            Ok(())
        })
    })
}

/// Makes a motion the one cycle, by way of the table's links, if the table has it in that stance.
/// A change of speed alone keeps the stride.
#[unsafe(no_mangle)]
pub extern "C" fn acm_sequencer_set_cycle(
    sequencer: *mut AcmSequencer,
    stance: AcmMotion,
    motion: AcmMotion,
    speed: f32,
    accepted: Option<&mut MaybeUninit<bool>>,
) -> AcmStatus {
    answer(accepted, || {
        write(sequencer, |figure| Ok(figure.0.set_cycle(stance.into(), motion.into(), speed)?))
    })
}

/// Plays what a server says: the stance, every channel, and the actions that are new.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_sequencer_apply_state(
    sequencer: *mut AcmSequencer,
    state: AcmMotionState,
    actions: *const AcmMotionAction,
    action_count: usize,
) -> AcmStatus {
    run(|| {
        // SAFETY: the caller's contract.
        let actions = unsafe { buffers::slice("actions", actions, action_count) }?;
        write(sequencer, |figure| Ok(figure.0.apply_state(&state.with_actions(actions))?))
    })
}

/// Queues an action, if the table has it. Then the cycle starts again.
#[unsafe(no_mangle)]
pub extern "C" fn acm_sequencer_play_action(
    sequencer: *mut AcmSequencer,
    action: AcmMotion,
    speed: f32,
    accepted: Option<&mut MaybeUninit<bool>>,
) -> AcmStatus {
    answer(accepted, || {
        write(sequencer, |figure| Ok(figure.0.play_action(action.into(), speed)?))
    })
}

/// Multiplies the cycle's speed by a factor above 0. The cursor stays where it is.
#[unsafe(no_mangle)]
pub extern "C" fn acm_sequencer_multiply_cyclic_framerate(
    sequencer: *mut AcmSequencer,
    factor: f32,
) -> AcmStatus {
    run(|| write(sequencer, |figure| Ok(figure.0.multiply_cyclic_framerate(factor)?)))
}

/// Plays `dt` seconds.
#[unsafe(no_mangle)]
pub extern "C" fn acm_sequencer_advance(sequencer: *mut AcmSequencer, dt: f32) -> AcmStatus {
    run(|| write(sequencer, |figure| Ok(figure.0.advance(dt).map(drop)?)))
}

/// What it is playing, and its last root motion.
#[unsafe(no_mangle)]
pub extern "C" fn acm_sequencer_state(
    sequencer: *const AcmSequencer,
    state: Option<&mut MaybeUninit<AcmSequencerState>>,
) -> AcmStatus {
    answer(state, || {
        read(sequencer, |AcmSequencer(figure)| {
            let (animation, frame) = figure.playing().map_or((0, 0.0), |(id, frame)| (id.0, frame));
            Ok(AcmSequencerState {
                frame,
                animation,
                stance: figure.stance().into(),
                cycle: figure.cycle().into(),
                speed: figure.speed(),
                root_motion: figure.root_motion().into(),
                velocity: figure.velocity().into(),
                spin: figure.spin().into(),
                part_count: figure.pose().len() as u32,
                is_busy: figure.is_busy(),
            })
        })
    })
}

/// Each part as of the last advance, in the figure's axes: blended for drawing, or else the key
/// frame that retail shows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_sequencer_pose(
    sequencer: *const AcmSequencer,
    blended: bool,
    parts: *mut AcmFrame,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let parts = unsafe { Buffer::new(parts, capacity, count) };
    run(|| {
        read(sequencer, |AcmSequencer(figure)| {
            if blended {
                parts.fill(figure.pose().iter().map(|&part| part.into()))
            } else {
                parts.fill(figure.key_pose().map(Into::into))
            }
        })
    })
}

/// The hooks that the last advance fired, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_sequencer_hooks(
    sequencer: *const AcmSequencer,
    hooks: *mut AcmHook,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let hooks = unsafe { Buffer::new(hooks, capacity, count) };
    run(|| read(sequencer, |figure| hooks.fill(figure.0.hooks().iter().map(Into::into))))
}

/// The seconds that a motion takes at speed 1, when given in a stance while `from` is the cycle.
/// It is not found if the table lacks any of the three.
#[unsafe(no_mangle)]
pub extern "C" fn acm_sequencer_motion_length(
    sequencer: *const AcmSequencer,
    stance: AcmMotion,
    from: AcmMotion,
    motion: AcmMotion,
    found: Option<&mut MaybeUninit<bool>>,
    seconds: Option<&mut MaybeUninit<f32>>,
) -> AcmStatus {
    answer_if(found, seconds, || {
        read(sequencer, |figure| {
            Ok(figure.0.motion_length(stance.into(), from.into(), motion.into()))
        })
    })
}

/// The seconds that one lap of a cycle takes at speed 1, if the table has it.
#[unsafe(no_mangle)]
pub extern "C" fn acm_sequencer_cycle_length(
    sequencer: *const AcmSequencer,
    stance: AcmMotion,
    cycle: AcmMotion,
    found: Option<&mut MaybeUninit<bool>>,
    seconds: Option<&mut MaybeUninit<f32>>,
) -> AcmStatus {
    answer_if(found, seconds, || {
        read(sequencer, |figure| Ok(figure.0.cycle_length(stance.into(), cycle.into())))
    })
}
