//! Smooth drawing, held things and sounds.

use std::mem::MaybeUninit;

use acmotion::{BodyId, HoldingLocation, HookKind, Poses, SetupId};

use crate::buffers::Buffer;
use crate::handles::{self, read, write};
use crate::status::{AcmStatus, answer, put, run};
use crate::world::read_world;
use crate::{AcmAssets, AcmFrame, AcmHook, AcmPosition, AcmWorld};

/// Every body of a world or a mirror as it should be drawn: between its last two steps, with the
/// whole frames of its root motion evened out, and with what it holds in its hand.
pub struct AcmPoses(Poses);

/// One body at the moment that is drawn.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmPose {
    /// Which it is.
    pub body: u64,
    /// Its figure.
    pub setup: u32,
    /// Its size. The parts' origins have it already, and their meshes need it.
    pub scale: f32,
    /// Where to draw it.
    pub position: AcmPosition,
    /// Where its parts start in the list of all parts.
    pub first_part: u32,
    /// How many it has.
    pub part_count: u32,
    /// Whether it or its holder is in portal space, and so is not to be drawn.
    pub is_hidden: bool,
}

/// Makes poses with no bodies yet. Keep one for each world that you draw.
#[unsafe(no_mangle)]
pub extern "C" fn acm_poses_new(poses: Option<&mut MaybeUninit<*mut AcmPoses>>) -> AcmStatus {
    handles::create(poses, || Ok(AcmPoses(Poses::new())))
}

/// Frees poses.
#[unsafe(no_mangle)]
pub extern "C" fn acm_poses_free(poses: *mut AcmPoses) -> AcmStatus {
    handles::free(poses)
}

/// The delay to draw with after `acm_world_advance`, which is 1/30 s.
#[unsafe(no_mangle)]
pub extern "C" fn acm_poses_advance_delay() -> f64 {
    Poses::ADVANCE_DELAY
}

/// Poses every body as it was `delay` seconds before the world's time. Call it once a frame. After
/// `acm_world_advance`, give `acm_poses_advance_delay()`. With `acm_world_tick`, give `dt` less the
/// time since the last tick. It does not change the world.
#[unsafe(no_mangle)]
pub extern "C" fn acm_poses_update(
    poses: *mut AcmPoses,
    world: *const AcmWorld,
    delay: f64,
) -> AcmStatus {
    run(|| write(poses, |poses| read_world(world, |world| Ok(poses.0.update(world, delay)?))))
}

/// Forgets every body, so that the next update draws each just where it is, as after a seek.
#[unsafe(no_mangle)]
pub extern "C" fn acm_poses_clear(poses: *mut AcmPoses) -> AcmStatus {
    run(|| {
        write(poses, |poses| {
            poses.0.clear();
            Ok(())
        })
    })
}

/// Every body of the last update, in order of creation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_poses_bodies(
    poses: *const AcmPoses,
    bodies: *mut AcmPose,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let bodies = unsafe { Buffer::new(bodies, capacity, count) };
    let mut parts_before = 0;
    let flatten = |pose: acmotion::Pose| {
        let (first_part, part_count) = (parts_before, pose.parts.len() as u32);
        parts_before += part_count;
        AcmPose {
            body: pose.body.to_bits(),
            setup: pose.setup.0,
            scale: pose.scale,
            position: pose.position.into(),
            first_part,
            part_count,
            is_hidden: pose.is_hidden,
        }
    };
    run(|| read(poses, |poses| bodies.fill(poses.0.iter().map(flatten))))
}

/// The parts of those bodies, one body after another, each in the axes of its body's position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_poses_parts(
    poses: *const AcmPoses,
    parts: *mut AcmFrame,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let parts = unsafe { Buffer::new(parts, capacity, count) };
    run(|| read(poses, |poses| parts.fill(poses.0.parts().iter().map(|&part| part.into()))))
}

/// Puts a body at one of a holder's locations, such as 1 for the right hand, 2 for the left and 3 for
/// a shield, in one of its own placements. It then goes where that part goes, and meets nothing. It
/// is an error if the body holds the holder, even by way of others.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_attach(
    world: *mut AcmWorld,
    body: u64,
    holder: u64,
    location: u32,
    placement: u32,
) -> AcmStatus {
    let (holder, location) = (BodyId::from_bits(holder), HoldingLocation(location));
    run(|| write(world, |world| Ok(world.body_mut(body)?.attach(holder, location, placement)?)))
}

/// Lets go of a body, if it is held. It is set upright at the nearest place with room, and falls.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_detach(world: *mut AcmWorld, body: u64) -> AcmStatus {
    run(|| write(world, |world| Ok(world.body_mut(body)?.detach()?)))
}

/// Who holds a body, and at which location. Both are 0 if it is not held.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_holder(
    world: *const AcmWorld,
    body: u64,
    holder: Option<&mut MaybeUninit<u64>>,
    location: Option<&mut MaybeUninit<u32>>,
) -> AcmStatus {
    answer(holder, || {
        read_world(world, |world| {
            let hold = world.holder_of(world.body(BodyId::from_bits(body))?.id());
            put(location, hold.map_or(0, |(_, location)| location.0));
            Ok(hold.map_or(0, |(holder, _)| holder.to_bits()))
        })
    })
}

/// The id of the wave that a hook plays, or 0. A sound from the table is looked up in `sound_table`,
/// or in the setup's own if that is 0.
#[unsafe(no_mangle)]
pub extern "C" fn acm_assets_wave(
    assets: *const AcmAssets,
    hook: AcmHook,
    setup: u32,
    sound_table: u32,
    wave: Option<&mut MaybeUninit<u32>>,
) -> AcmStatus {
    let kind = match hook.kind {
        1 | 21 => HookKind::Sound { wave: hook.id },
        2 => HookKind::SoundTable { sound: hook.id },
        _ => HookKind::AnimationDone,
    };
    answer(wave, || {
        read(assets, |it| Ok(it.0.wave(kind, SetupId(setup), Some(sound_table)).unwrap_or(0)))
    })
}
