//! Worlds, mirrors, followers and referees to bytes and back.

use std::mem::MaybeUninit;

use acmotion::Referee;

use crate::buffers::{self, Buffer};
use crate::handles::{self, read, write};
use crate::status::{AcmStatus, run};
use crate::world::Kind;
use crate::{AcmFollowers, AcmReferee, AcmWorld};

/// The state of a world or a mirror as bytes, which load in any process, on any platform and in any
/// later release. They hold ids and no game data. Asking for the length costs as much as saving.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_save(
    world: *const AcmWorld,
    bytes: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let bytes = unsafe { Buffer::new(bytes, capacity, count) };
    run(|| {
        let saved = read(world, |world| match &world.0 {
            Kind::Plain(world) => Ok(world.save()),
            Kind::Mirror(session) => Ok(session.save()),
        });
        bytes.fill(saved?.into_iter())
    })
}

/// Replaces the state of a world or a mirror with one that was saved. It then goes on bit for bit as
/// the saved one would, and the saved ids hold. It keeps its assets, its threads and a mirror's
/// numbering. After ACM_STATUS_BAD_SAVE it is as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_load(
    world: *mut AcmWorld,
    bytes: *const u8,
    length: usize,
) -> AcmStatus {
    run(|| {
        // SAFETY: the caller's contract.
        let bytes = unsafe { buffers::slice("bytes", bytes, length) }?;
        write(world, |world| match &mut world.0 {
            Kind::Plain(world) => Ok(world.load(bytes)?),
            Kind::Mirror(session) => session.load(bytes),
        })
    })
}

/// Every follower and the last events, as bytes. Save their world between the same two ticks. A
/// navigator is only a cache, and needs no saving.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_followers_save(
    followers: *const AcmFollowers,
    bytes: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let bytes = unsafe { Buffer::new(bytes, capacity, count) };
    run(|| bytes.fill(read(followers, |followers| Ok(followers.0.save()))?.into_iter()))
}

/// Replaces the followers with those that were saved. They go on bit for bit in the world that was
/// saved with them, with any navigator that has the same fixtures and settings. After
/// ACM_STATUS_BAD_SAVE they are as they were.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_followers_load(
    followers: *mut AcmFollowers,
    bytes: *const u8,
    length: usize,
) -> AcmStatus {
    run(|| {
        // SAFETY: the caller's contract.
        let bytes = unsafe { buffers::slice("bytes", bytes, length) }?;
        write(followers, |followers| Ok(followers.0.load(bytes)?))
    })
}

/// All that a referee knows of its player, as bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_referee_save(
    referee: *const AcmReferee,
    bytes: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let bytes = unsafe { Buffer::new(bytes, capacity, count) };
    run(|| bytes.fill(read(referee, |it| Ok(it.referee.save()))?.into_iter()))
}

/// The referee that was saved. It rules as that one would, if the reports' clock goes on from where
/// it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_referee_from_saved(
    bytes: *const u8,
    length: usize,
    referee: Option<&mut MaybeUninit<*mut AcmReferee>>,
) -> AcmStatus {
    handles::create(referee, || {
        // SAFETY: the caller's contract.
        let bytes = unsafe { buffers::slice("bytes", bytes, length) }?;
        Ok(Referee::from_saved(bytes)?.into())
    })
}
