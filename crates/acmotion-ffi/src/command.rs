//! Keys, jumps, and changes to a body.

use std::mem::MaybeUninit;

use acmotion::{BodyId, BodyMut, MotionTableId, Position};
use acmotion_net::Mirror;

use crate::buffers;
use crate::handles::write;
use crate::status::{AcmStatus, Result, answer, run};
use crate::world::Kind;
use crate::{
    AcmHold, AcmKeyState, AcmMotion, AcmMotionAction, AcmMotionState, AcmPk, AcmPosition,
    AcmSkills, AcmVec3, AcmWorld,
};

pub(crate) fn command<R>(
    world: *mut AcmWorld,
    body: u64,
    call: impl FnOnce(&mut BodyMut) -> Result<R>,
) -> Result<R> {
    write(world, |world| call(&mut world.body_mut(body)?))
}

/// For a command that a mirror must make itself if the body is its player.
fn command_through_mirror<R>(
    world: *mut AcmWorld,
    body: u64,
    for_player: impl FnOnce(&mut Mirror) -> acmotion_net::Result<R>,
    for_others: impl FnOnce(&mut BodyMut) -> acmotion::Result<R>,
) -> Result<R> {
    write(world, |world| {
        if let Kind::Mirror(session) = &mut world.0
            && session.is_player(BodyId::from_bits(body))
        {
            return Ok(for_player(&mut session.mirror)?);
        }
        Ok(for_others(&mut world.body_mut(body)?)?)
    })
}

/// A key goes down: a movement, a stance, a posture or an action. `speed` is 1 for a real key.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_press(
    world: *mut AcmWorld,
    body: u64,
    motion: AcmMotion,
    hold: AcmHold,
    speed: f32,
    accepted: Option<&mut MaybeUninit<bool>>,
) -> AcmStatus {
    answer(accepted, || {
        command(world, body, |body| Ok(body.press_at(motion.into(), hold.checked()?, speed)?))
    })
}

/// A key comes up.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_release(
    world: *mut AcmWorld,
    body: u64,
    motion: AcmMotion,
    accepted: Option<&mut MaybeUninit<bool>>,
) -> AcmStatus {
    answer(accepted, || command(world, body, |body| Ok(body.release(motion.into())?)))
}

/// Lets go of every key. The stance and any velocity stay.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_stop_all(world: *mut AcmWorld, body: u64) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.stop_all()?)))
}

/// Whether keys that are pressed with the default hold run.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_set_run_key(world: *mut AcmWorld, body: u64, down: bool) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.set_run_key(down)?)))
}

/// Replaces every key at once, as a server does with what a client reports.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_apply_keys(
    world: *mut AcmWorld,
    body: u64,
    keys: AcmKeyState,
) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.apply_keys(&keys.checked()?)?)))
}

/// A server's state replaces all that the body was doing. A change of speed alone keeps the stride.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_body_apply_state(
    world: *mut AcmWorld,
    body: u64,
    state: AcmMotionState,
    actions: *const AcmMotionAction,
    action_count: usize,
) -> AcmStatus {
    run(|| {
        // SAFETY: the caller's contract.
        let actions = unsafe { buffers::slice("actions", actions, action_count) }?;
        command(world, body, |body| Ok(body.apply_state(&state.with_actions(actions))?))
    })
}

/// Takes a message's word that the body is charging a standing long jump, or no longer is. Call it
/// before applying the state or the keys of that message.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_set_standing_long_jump(
    world: *mut AcmWorld,
    body: u64,
    on: bool,
) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.set_standing_long_jump(on)?)))
}

/// Drops the clips that lead into its cycle, so that it shows the cycle at once.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_drop_links(world: *mut AcmWorld, body: u64) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.drop_links()?)))
}

/// Jumps at once. `extent` is the charge, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_jump(
    world: *mut AcmWorld,
    body: u64,
    extent: f32,
    accepted: Option<&mut MaybeUninit<bool>>,
) -> AcmStatus {
    answer(accepted, || {
        command_through_mirror(world, body, |mirror| mirror.jump(extent), |body| body.jump(extent))
    })
}

/// The jump key goes down. A charge that begins at rest is a standing long jump.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_charge_jump(
    world: *mut AcmWorld,
    body: u64,
    accepted: Option<&mut MaybeUninit<bool>>,
) -> AcmStatus {
    answer(accepted, || command(world, body, |body| Ok(body.charge_jump()?)))
}

/// The jump key comes up. The extent is the seconds for which it was held, up to 1.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_release_jump(
    world: *mut AcmWorld,
    body: u64,
    accepted: Option<&mut MaybeUninit<bool>>,
) -> AcmStatus {
    answer(accepted, || {
        command_through_mirror(world, body, Mirror::release_jump, |body| {
            Ok(body.release_jump()?.is_some())
        })
    })
}

/// Changes its skills and burden, even in mid-stride.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_set_skills(
    world: *mut AcmWorld,
    body: u64,
    skills: AcmSkills,
) -> AcmStatus {
    let skills = skills.into();
    run(|| {
        command_through_mirror(
            world,
            body,
            |mirror| mirror.set_skills(skills),
            |body| body.set_skills(skills),
        )
    })
}

/// Moves as far along a vector in world axes as collision allows, in no time.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_sweep(
    world: *mut AcmWorld,
    body: u64,
    by: AcmVec3,
    moved: Option<&mut MaybeUninit<bool>>,
) -> AcmStatus {
    answer(moved, || command(world, body, |body| Ok(body.sweep(by.into())?)))
}

/// Places the body as a spawn does. Its keys and its velocity stay, and its move ends.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_teleport(world: *mut AcmWorld, body: u64, to: AcmPosition) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.teleport(Position::from(to).into())?)))
}

/// Puts the body exactly there, whatever is in the way, and changes nothing else.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_set_position(
    world: *mut AcmWorld,
    body: u64,
    position: AcmPosition,
) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.set_position(position.into())?)))
}

/// Sets its velocity in m/s and world axes, which is limited to 50. A creature that this lifts off
/// the ground takes off at its walking speed instead.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_set_velocity(
    world: *mut AcmWorld,
    body: u64,
    velocity: AcmVec3,
) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.set_velocity(velocity.into())?)))
}

/// Leaves the ground now with exactly this velocity, as a jump that a server reports does.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_launch(world: *mut AcmWorld, body: u64, velocity: AcmVec3) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.launch(velocity.into())?)))
}

/// Sets how it spins in the air, in radians a second about world axes.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_set_spin(world: *mut AcmWorld, body: u64, spin: AcmVec3) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.set_spin(spin.into())?)))
}

/// Whether it and other bodies pass through each other. It turns solid once nobody overlaps it.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_set_ethereal(world: *mut AcmWorld, body: u64, on: bool) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.set_ethereal(on)?)))
}

/// Whether it is in portal space, where it stays put and its animation waits.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_set_hidden(world: *mut AcmWorld, body: u64, on: bool) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.set_hidden(on)?)))
}

/// Whether it falls.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_set_gravity(world: *mut AcmWorld, body: u64, on: bool) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.set_gravity(on)?)))
}

/// Whether it keeps its gravity and its bounce on the ground, and faces where it goes.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_set_sledding(world: *mut AcmWorld, body: u64, on: bool) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.set_sledding(on)?)))
}

/// Which other players a player collides with.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_set_pk(world: *mut AcmWorld, body: u64, pk: AcmPk) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.set_pk(pk.checked()?)?)))
}

/// Changes its size, from 0.01 to 1,000.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_set_scale(world: *mut AcmWorld, body: u64, scale: f32) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.set_scale(scale)?)))
}

/// Chooses which of its setup's placements poses the parts that no clip does. A body starts in 0x65,
/// and a key that the setup lacks means 0.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_set_placement(world: *mut AcmWorld, body: u64, key: u32) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.set_placement(key)?)))
}

/// Starts afresh with other motions, or with none for 0.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_set_motion_table(world: *mut AcmWorld, body: u64, id: u32) -> AcmStatus {
    run(|| {
        command(world, body, |body| {
            Ok(body.set_motion_table((id != 0).then_some(MotionTableId(id)))?)
        })
    })
}
