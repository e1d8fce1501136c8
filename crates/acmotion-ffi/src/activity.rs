//! What a body is doing beyond its state, how fast it really moves, and whether it sleeps.

use std::mem::MaybeUninit;

use acmotion::{Action, Body, BodyId, Goal, LandblockId, Pk, Support};

use crate::body::read_body;
use crate::buffers::Buffer;
use crate::command::command;
use crate::finite::finite;
use crate::handles::write;
use crate::status::{AcmStatus, answer, answer_if, run};
use crate::world::read_world;
use crate::{AcmKeyState, AcmMotionAction, AcmPk, AcmPosition, AcmVec3, AcmWorld};

/// What is true of a body, as bits. Later releases may add some.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AcmBodyFlags(pub u32);

impl AcmBodyFlags {
    /// An action, or a change of stance or cycle, has clips left to play.
    pub const BUSY: Self = Self(1);
    /// It is a missile that has hit nothing yet.
    pub const IN_FLIGHT: Self = Self(2);
    /// It touches ground, walkable or steep.
    pub const IN_CONTACT: Self = Self(4);
    /// It sleds.
    pub const SLEDDING: Self = Self(8);
    /// It is in portal space.
    pub const HIDDEN: Self = Self(16);
    /// It was put to sleep itself.
    pub const ASLEEP: Self = Self(32);
    /// It is charging a jump from rest.
    pub const STANDING_LONG_JUMP: Self = Self(64);
}

/// What a body has been told, and is still doing.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmBodyActivity {
    /// The body that it is moving to or turning toward, or 0.
    pub goal_body: u64,
    /// The body that it is stuck to, or 0.
    pub stuck_to: u64,
    /// A missile's target, or 0.
    pub aimed_at: u64,
    /// The place that it is moving to. The cell is 0 if there is none.
    pub goal_place: AcmPosition,
    /// The keys that are down, as a client reports them.
    pub keys: AcmKeyState,
    /// How it spins in the air, in radians a second about world axes.
    pub spin: AcmVec3,
    /// Which other players a player collides with.
    pub pk: AcmPk,
    /// What is true of it.
    pub flags: AcmBodyFlags,
}

impl From<&Body> for AcmBodyActivity {
    fn from(body: &Body) -> Self {
        let flags = [
            (AcmBodyFlags::BUSY, body.is_busy()),
            (AcmBodyFlags::IN_FLIGHT, body.is_in_flight()),
            (AcmBodyFlags::IN_CONTACT, body.support() != Support::Airborne),
            (AcmBodyFlags::SLEDDING, body.is_sledding()),
            (AcmBodyFlags::HIDDEN, body.is_hidden()),
            (AcmBodyFlags::ASLEEP, body.is_asleep()),
            (AcmBodyFlags::STANDING_LONG_JUMP, body.is_standing_long_jump()),
        ];
        let (goal_body, goal_place) = match body.goal() {
            Some(Goal::Body(id)) => (id.to_bits(), AcmPosition::default()),
            Some(Goal::Place(place)) => (0, place.into()),
            _ => Default::default(),
        };
        Self {
            goal_body,
            stuck_to: body.stuck_to().map_or(0, BodyId::to_bits),
            aimed_at: body.aimed_at().map_or(0, BodyId::to_bits),
            goal_place,
            keys: body.keys().into(),
            spin: body.spin().into(),
            pk: match body.pk() {
                Some(Pk::Lite) => AcmPk::LITE,
                Some(Pk::Killer) => AcmPk::KILLER,
                Some(Pk::Impenetrable) => AcmPk::IMPENETRABLE,
                _ => AcmPk::PEACEFUL,
            },
            flags: AcmBodyFlags(flags.iter().filter(|(_, is_so)| *is_so).map(|it| it.0.0).sum()),
        }
    }
}

/// A body's keys, its goal and its flags.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_activity(
    world: *const AcmWorld,
    body: u64,
    activity: Option<&mut MaybeUninit<AcmBodyActivity>>,
) -> AcmStatus {
    answer(activity, || read_body(world, body, |body| Ok(body.into())))
}

/// The actions that a body is playing or waiting to, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_body_actions(
    world: *const AcmWorld,
    body: u64,
    actions: *mut AcmMotionAction,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let actions = unsafe { Buffer::new(actions, capacity, count) };
    let plain = |Action { motion, speed, .. }| AcmMotionAction {
        motion: motion.into(),
        speed,
        ..Default::default()
    };
    run(|| {
        read_body(world, body, |body| {
            actions.fill_counted(body.actions().count(), body.actions().map(plain))
        })
    })
}

/// Whether a body's real velocity is measured. With a `window` of 0 it is that of the last step.
/// Otherwise it is the mean over one to two windows, of up to 10 seconds each. A quarter of a second
/// is steady enough to lead a shot.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_measure_velocity(
    world: *mut AcmWorld,
    body: u64,
    on: bool,
    window: f32,
) -> AcmStatus {
    run(|| {
        let window = finite("the window", window)?;
        command(world, body, |body| Ok(body.measure_velocity(on.then_some(window))?))
    })
}

/// How fast a body has really moved, in m/s and world axes: by walking, flying and being put, but
/// not by a teleport. It is not found unless it is measured.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_real_velocity(
    world: *const AcmWorld,
    body: u64,
    found: Option<&mut MaybeUninit<bool>>,
    velocity: Option<&mut MaybeUninit<AcmVec3>>,
) -> AcmStatus {
    answer_if(found, velocity, || {
        read_world(world, |world| Ok(world.real_velocity(BodyId::from_bits(body))?.map(Into::into)))
    })
}

/// Whether a body sleeps. It then takes no steps, but still blocks, is touched and seen, and takes
/// commands, none of which wakes it.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_set_asleep(world: *mut AcmWorld, body: u64, on: bool) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.set_asleep(on)?)))
}

/// Whether the bodies in a landblock sleep, apart from players, for as long as they are in it.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_set_landblock_asleep(
    world: *mut AcmWorld,
    landblock: u16,
    on: bool,
) -> AcmStatus {
    run(|| {
        write(world, |world| {
            world.get_mut().set_landblock_asleep(LandblockId(landblock), on);
            Ok(())
        })
    })
}

/// Whether a landblock was put to sleep.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_is_landblock_asleep(
    world: *const AcmWorld,
    landblock: u16,
    is_asleep: Option<&mut MaybeUninit<bool>>,
) -> AcmStatus {
    answer(is_asleep, || read_world(world, |it| Ok(it.is_landblock_asleep(LandblockId(landblock)))))
}
