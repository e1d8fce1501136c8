//! The shapes that queries move.

use std::mem::MaybeUninit;

use acmotion::{Mover, SetupId};

use crate::AcmWorld;
use crate::body::read_body;
use crate::finite::finite;
use crate::handles;
use crate::status::{AcmStatus, Result, run};
use crate::world::read_world;

/// The shape and the habits of something that a query moves or places. It needs no body. The query
/// checks that its sizes are in range.
#[derive(Clone)]
pub struct AcmMover(pub(crate) Mover);

fn change(mover: *mut AcmMover, change: impl FnOnce(Mover) -> Result<Mover>) -> AcmStatus {
    run(|| {
        handles::write(mover, |mover| {
            mover.0 = change(mover.0)?;
            Ok(())
        })
    })
}

/// The player's spheres and steps.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mover_human(mover: Option<&mut MaybeUninit<*mut AcmMover>>) -> AcmStatus {
    handles::create(mover, || Ok(AcmMover(Mover::HUMAN)))
}

/// One sphere that rests on the mover's origin, with a human's steps.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mover_sphere(
    radius: f32,
    mover: Option<&mut MaybeUninit<*mut AcmMover>>,
) -> AcmStatus {
    handles::create(mover, || Ok(AcmMover(Mover::sphere(finite("radius", radius)?))))
}

/// A sphere around the mover's origin, which stops at the first thing that it hits.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mover_missile(
    radius: f32,
    has_gravity: bool,
    mover: Option<&mut MaybeUninit<*mut AcmMover>>,
) -> AcmStatus {
    handles::create(mover, || Ok(AcmMover(Mover::missile(finite("radius", radius)?, has_gravity))))
}

/// The spheres and steps of a setup, at a scale from 0.01 to 1,000.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mover_of_setup(
    world: *const AcmWorld,
    setup: u32,
    scale: f32,
    mover: Option<&mut MaybeUninit<*mut AcmMover>>,
) -> AcmStatus {
    handles::create(mover, || {
        read_world(world, |world| Ok(AcmMover(world.mover(SetupId(setup), scale)?)))
    })
}

/// A body's spheres and steps. It meets the other bodies as that body does.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mover_of_body(
    world: *const AcmWorld,
    body: u64,
    mover: Option<&mut MaybeUninit<*mut AcmMover>>,
) -> AcmStatus {
    handles::create(mover, || read_body(world, body, |body| Ok(AcmMover(body.mover()))))
}

/// Sets how high a step it climbs and how deep a one it follows down, in metres.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mover_set_steps(mover: *mut AcmMover, up: f32, down: f32) -> AcmStatus {
    change(mover, |mover| Ok(mover.with_steps(finite("up", up)?, finite("down", down)?)))
}

/// Whether it stops at the edge of a drop, as a walking body does.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mover_set_holding_edges(mover: *mut AcmMover, on: bool) -> AcmStatus {
    change(mover, |mover| Ok(mover.holding_edges(on)))
}

/// Whether the world's bodies block it, as well as the map.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mover_set_meeting_bodies(mover: *mut AcmMover, on: bool) -> AcmStatus {
    change(mover, |mover| Ok(mover.meeting_bodies(on)))
}

/// Frees a mover.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mover_free(mover: *mut AcmMover) -> AcmStatus {
    handles::free(mover)
}
