//! Aiming a missile, and timing a blow.

use std::mem::MaybeUninit;

use acmotion::{BodyId, Hook, MotionTableId, Shot, Trajectory};

use crate::buffers::Buffer;
use crate::command::command;
use crate::handles::read;
use crate::status::{AcmStatus, Failure, Result, answer_if, run};
use crate::{AcmAssets, AcmHook, AcmMotion, AcmPosition, AcmVec3, AcmWorld};

/// How a missile flies, and what its speed measures.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AcmTrajectory(pub u32);

impl AcmTrajectory {
    /// With no gravity, as a bolt spell does.
    pub const STRAIGHT: Self = Self(0);
    /// Under gravity on the lower of its two arcs, as an arrow does. The speed is that of its launch.
    pub const ARC: Self = Self(1);
    /// Under gravity and as high as it must, as an arc spell does. The speed is that over the ground.
    pub const LOB: Self = Self(2);
}

impl AcmTrajectory {
    fn checked(self) -> Result<Trajectory> {
        match self {
            Self::STRAIGHT => Ok(Trajectory::Straight),
            Self::ARC => Ok(Trajectory::Arc),
            Self::LOB => Ok(Trajectory::Lob),
            Self(code) => Err(Failure::unknown("a trajectory", code)),
        }
    }
}

/// How to launch a missile so that it meets a target.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmShot {
    /// In m/s and world axes.
    pub velocity: AcmVec3,
    /// How long it flies.
    pub seconds: f32,
}

/// The soonest shot from one point that meets a target which is now at another and keeps its
/// velocity. `speed` is from 1 to 50 m/s, and obstacles have no say. It is not found if there is
/// none within a minute, or if a lob would need over 50 m/s.
#[unsafe(no_mangle)]
pub extern "C" fn acm_shot_solve(
    trajectory: AcmTrajectory,
    speed: f32,
    from: AcmPosition,
    to: AcmPosition,
    target_velocity: AcmVec3,
    found: Option<&mut MaybeUninit<bool>>,
    shot: Option<&mut MaybeUninit<AcmShot>>,
) -> AcmStatus {
    answer_if(found, shot, || {
        let trajectory = trajectory.checked()?;
        let shot = Shot::solve(trajectory, speed, from.into(), to.into(), target_velocity.into())?;
        Ok(shot.map(|shot| AcmShot { velocity: shot.velocity.into(), seconds: shot.seconds }))
    })
}

/// Gives a missile another target, or none for 0, even in flight. It flies through every other
/// creature, and its course stays.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_set_aimed_at(world: *mut AcmWorld, body: u64, target: u64) -> AcmStatus {
    let target = (target != 0).then_some(BodyId::from_bits(target));
    run(|| command(world, body, |body| Ok(body.set_aimed_at(target)?)))
}

/// A hook, and when a motion fires it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmTimedHook {
    /// From the start of the motion.
    pub seconds: f32,
    /// What fires.
    pub hook: AcmHook,
}

/// The seconds that a motion takes at a speed from 0.001 to 1,000, when a body with this table is
/// given it in a stance while `from` is its cycle, and the hooks that it fires. It is not found if
/// the table lacks any of the three.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_assets_time_motion(
    assets: *const AcmAssets,
    motion_table: u32,
    stance: AcmMotion,
    from: AcmMotion,
    motion: AcmMotion,
    speed: f32,
    found: Option<&mut MaybeUninit<bool>>,
    seconds: Option<&mut MaybeUninit<f32>>,
    hooks: *mut AcmTimedHook,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let hooks = unsafe { Buffer::new(hooks, capacity, count) };
    answer_if(found, seconds, || {
        read(assets, |AcmAssets(assets)| {
            let (table, mut needed) = (MotionTableId(motion_table), 0);
            let time = |hook: &mut dyn FnMut(f32, Hook)| {
                assets.time_motion(table, stance.into(), from.into(), motion.into(), speed, hook)
            };
            let Some(length) = time(&mut |_, _| needed += 1)? else { return Ok(None) };
            hooks.fill_by(needed, |filler| {
                time(&mut |seconds, hook| {
                    filler.push(AcmTimedHook { seconds, hook: (&hook).into() })
                })?;
                Ok(())
            })?;
            Ok(Some(length))
        })
    })
}
