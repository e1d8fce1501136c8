//! Worlds, with or without a mirror around them.

use std::mem::{MaybeUninit, discriminant};

use acmotion::{BodyId, BodyMut, World};

use crate::buffers::Buffer;
use crate::finite::finite;
use crate::handles::{self, write};
use crate::mirror::Session;
use crate::status::{AcmStatus, Failure, Result, answer, run};
use crate::{AcmAssets, AcmEvent, AcmPosition};

/// The map and the bodies in it.
#[derive(Clone)]
pub struct AcmWorld(pub(crate) Kind);

/// A mirror shares the world's handle so that no call can tick it, or move its player, unseen.
#[derive(Clone)]
pub(crate) enum Kind {
    Plain(Box<World>),
    Mirror(Box<Session>),
}

impl AcmWorld {
    fn get(&self) -> &World {
        match &self.0 {
            Kind::Plain(world) => world,
            Kind::Mirror(session) => session.mirror.world(),
        }
    }

    pub(crate) fn get_mut(&mut self) -> &mut World {
        match &mut self.0 {
            Kind::Plain(world) => world,
            Kind::Mirror(session) => session.mirror.world_mut(),
        }
    }

    pub(crate) fn body_mut(&mut self, body: u64) -> Result<BodyMut<'_>> {
        let id = BodyId::from_bits(body);
        Ok(match &mut self.0 {
            Kind::Plain(world) => world.body_mut(id)?,
            Kind::Mirror(session) => {
                if session.is_player(id) {
                    session.mirror.player_mut()?
                } else {
                    session.mirror.world_mut().body_mut(id)?
                }
            }
        })
    }
}

pub(crate) fn read_world<R>(
    world: *const AcmWorld,
    call: impl FnOnce(&World) -> Result<R>,
) -> Result<R> {
    handles::read(world, |world| call(world.get()))
}

/// A world with every landblock of the assets and no bodies. Nothing is read yet.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_new(
    assets: *const AcmAssets,
    world: Option<&mut MaybeUninit<*mut AcmWorld>>,
) -> AcmStatus {
    handles::create(world, || {
        Ok(AcmWorld(Kind::Plain(World::new(handles::copy(assets)?.0).into())))
    })
}

/// A snapshot, which is a world like any other. Bodies have the same ids in it.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_clone(
    world: *const AcmWorld,
    copy: Option<&mut MaybeUninit<*mut AcmWorld>>,
) -> AcmStatus {
    handles::create(copy, || handles::copy(world))
}

/// Rolls a world back, by making it a copy of a snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_restore(world: *mut AcmWorld, snapshot: *const AcmWorld) -> AcmStatus {
    run(|| {
        let snapshot = handles::copy(snapshot)?;
        write(world, |world| {
            if discriminant(&world.0) != discriminant(&snapshot.0) {
                return Err(Failure::invalid(
                    "one of the world and the snapshot is a mirror, and one is not",
                ));
            }
            *world = snapshot;
            Ok(())
        })
    })
}

/// Frees a world or a mirror, and its bodies.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_free(world: *mut AcmWorld) -> AcmStatus {
    // Leak checkers would show them.
    *crate::near::spare_lists() = Vec::new();
    handles::free(world)
}

/// Steps every body exactly once, by `dt` seconds, from 0 to 2. This suits a fixed rate.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_tick(world: *mut AcmWorld, dt: f32) -> AcmStatus {
    run(|| {
        write(world, |world| match &mut world.0 {
            Kind::Plain(world) => Ok(world.tick(dt)?),
            Kind::Mirror(session) => Ok(session.mirror.tick(dt)?),
        })
    })
}

/// Lets time pass, gathered into steps as retail does. This suits a frame rate that varies.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_advance(world: *mut AcmWorld, seconds: f64) -> AcmStatus {
    run(|| {
        write(world, |world| match &mut world.0 {
            Kind::Plain(world) => Ok(world.advance(seconds)?),
            Kind::Mirror(session) => Ok(session.mirror.advance(seconds)?),
        })
    })
}

/// Steps on this many threads, with the same result. The default is 1, and 0 means one for each
/// core.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_set_threads(world: *mut AcmWorld, threads: u32) -> AcmStatus {
    run(|| {
        write(world, |world| {
            world.get_mut().set_threads(threads as usize);
            Ok(())
        })
    })
}

/// The seconds that have passed in it.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_time(
    world: *const AcmWorld,
    seconds: Option<&mut MaybeUninit<f64>>,
) -> AcmStatus {
    answer(seconds, || read_world(world, |world| Ok(world.time())))
}

/// A hash of the state of all bodies. It is the same in every language and on every platform,
/// though a later release may hash differently.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_hash(
    world: *const AcmWorld,
    hash: Option<&mut MaybeUninit<u64>>,
) -> AcmStatus {
    answer(hash, || read_world(world, |world| Ok(world.hash())))
}

/// Every body, in order of creation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_bodies(
    world: *const AcmWorld,
    bodies: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let bodies = unsafe { Buffer::new(bodies, capacity, count) };
    run(|| {
        read_world(world, |world| {
            let ids = || world.bodies().map(|body| body.id().to_bits());
            bodies.fill_counted(ids().count(), ids())
        })
    })
}

/// What happened in the last tick, after what the commands before it set off. The next tick
/// replaces them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_events(
    world: *const AcmWorld,
    events: *mut AcmEvent,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let events = unsafe { Buffer::new(events, capacity, count) };
    run(|| read_world(world, |world| events.fill(world.events().iter().map(Into::into))))
}

/// Bakes the landblocks within so many metres now, up to 5,000, so that no tick has to.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_load_around(
    world: *const AcmWorld,
    position: AcmPosition,
    metres: f32,
) -> AcmStatus {
    run(|| read_world(world, |world| Ok(world.load_around(position.into(), metres)?)))
}

/// Frees the landblocks that are over so many metres from every body. They load again when needed,
/// so no result changes.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_unload_beyond(world: *mut AcmWorld, metres: f32) -> AcmStatus {
    run(|| {
        write(world, |world| {
            world.get_mut().unload_beyond(finite("metres", metres)?, &[]);
            Ok(())
        })
    })
}
