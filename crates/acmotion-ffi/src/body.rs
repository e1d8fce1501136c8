//! Making bodies, and reading them.

use std::mem::MaybeUninit;

use acmotion::{
    Body, BodyDef, BodyId, BodyKind, Frame, MotionTableId, Pk, Position, SetupId, Skills,
};

use crate::buffers::{self, Buffer};
use crate::handles::write;
use crate::status::{AcmStatus, Failure, Result, answer, run};
use crate::world::read_world;
use crate::{AcmFrame, AcmMotionState, AcmPosition, AcmSkills, AcmVec3, AcmWorld};

/// The player's figure.
pub const ACM_HUMAN_SETUP: u32 = 0x0200_0001;
/// The player's motions.
pub const ACM_HUMAN_MOTION_TABLE: u32 = 0x0900_0001;

/// The kinds of body.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AcmBodyKind(pub u32);

impl AcmBodyKind {
    /// A creature that other players pass through, unless both are player killers.
    pub const PLAYER: Self = Self(0);
    /// It has skills, holds back from edges, and takes off at its walking or running speed.
    pub const CREATURE: Self = Self(1);
    /// A door, a chest, a ball. It plays whatever it is told.
    pub const OBJECT: Self = Self(2);
    /// It faces along its path, blocks nobody, and stops at its first hit.
    pub const MISSILE: Self = Self(3);
}

impl AcmBodyKind {
    fn checked(self) -> Result<BodyKind> {
        match self {
            Self::PLAYER => Ok(BodyKind::Player),
            Self::CREATURE => Ok(BodyKind::Creature),
            Self::OBJECT => Ok(BodyKind::Object),
            Self::MISSILE => Ok(BodyKind::Missile),
            Self(code) => Err(Failure::unknown("a kind of body", code)),
        }
    }
}

impl From<BodyKind> for AcmBodyKind {
    fn from(kind: BodyKind) -> Self {
        match kind {
            BodyKind::Player => Self::PLAYER,
            BodyKind::Creature => Self::CREATURE,
            BodyKind::Missile => Self::MISSILE,
            _ => Self::OBJECT,
        }
    }
}

/// Whether a player blocks other players.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AcmPk(pub u32);

impl AcmPk {
    /// Not a player killer.
    pub const PEACEFUL: Self = Self(0);
    /// Blocks others who are PK Lite.
    pub const LITE: Self = Self(1);
    /// Blocks other player killers.
    pub const KILLER: Self = Self(2);
    /// Blocks every player.
    pub const IMPENETRABLE: Self = Self(3);
}

impl AcmPk {
    pub(crate) fn checked(self) -> Result<Pk> {
        match self {
            Self::PEACEFUL => Ok(Pk::Peaceful),
            Self::LITE => Ok(Pk::Lite),
            Self::KILLER => Ok(Pk::Killer),
            Self::IMPENETRABLE => Ok(Pk::Impenetrable),
            Self(code) => Err(Failure::unknown("a PK status", code)),
        }
    }
}

/// What to spawn. Start from `acm_body_def_human` or `acm_body_def_new`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AcmBodyDef {
    /// A missile's target, or 0. It flies through every other creature.
    pub aimed_at: u64,
    /// What it is.
    pub kind: AcmBodyKind,
    /// Its figure.
    pub setup: u32,
    /// Its motions, or 0 for none.
    pub motion_table: u32,
    /// Multiplies its shapes, its steps and its stride, from 0.01 to 1,000.
    pub scale: f32,
    /// The share of its velocity that a second on the ground takes, from 0 to 1.
    pub friction: f32,
    /// The share of its speed into an obstacle that a bounce gives back, up to 0.1.
    pub elasticity: f32,
    /// How fast a player or a creature runs, and how high it jumps.
    pub skills: AcmSkills,
    /// Which other players a player collides with.
    pub pk: AcmPk,
    /// Whether it falls.
    pub has_gravity: bool,
    /// Whether it and other bodies pass through each other.
    pub is_ethereal: bool,
    /// Whether it keeps its gravity and its bounce on the ground, and faces where it goes.
    pub is_sledding: bool,
    /// Whether it goes exactly where it is put, as a door does. Otherwise it is pushed out of walls,
    /// moved clear of other bodies and set on the ground.
    pub is_fixed: bool,
}

impl AcmBodyDef {
    fn new(kind: AcmBodyKind, setup: u32, motion_table: u32) -> Self {
        Self {
            aimed_at: 0,
            kind,
            setup,
            motion_table,
            scale: 1.0,
            friction: 0.95,
            elasticity: 0.05,
            skills: Skills::default().into(),
            pk: AcmPk::PEACEFUL,
            has_gravity: true,
            is_ethereal: false,
            is_sledding: false,
            is_fixed: false,
        }
    }

    fn at(self, position: Position) -> Result<BodyDef> {
        let mut def = BodyDef::new(self.kind.checked()?, SetupId(self.setup))
            .at(position.into())
            .scale(self.scale)
            .friction(self.friction)
            .elasticity(self.elasticity)
            .skills(self.skills.into())
            .pk(self.pk.checked()?)
            .gravity(self.has_gravity)
            .ethereal(self.is_ethereal)
            .sledding(self.is_sledding);
        if self.motion_table != 0 {
            def = def.motion_table(MotionTableId(self.motion_table));
        }
        if self.aimed_at != 0 {
            def = def.aimed_at(BodyId::from_bits(self.aimed_at));
        }
        Ok(if self.is_fixed { def.fixed() } else { def })
    }
}

/// The defaults for a body with no motion table.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_def_new(
    kind: AcmBodyKind,
    setup: u32,
    def: Option<&mut MaybeUninit<AcmBodyDef>>,
) -> AcmStatus {
    answer(def, || kind.checked().map(|_| AcmBodyDef::new(kind, setup, 0)))
}

/// The defaults for a player with the human figure and its motions.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_def_human(def: Option<&mut MaybeUninit<AcmBodyDef>>) -> AcmStatus {
    answer(def, || {
        Ok(AcmBodyDef::new(AcmBodyKind::PLAYER, ACM_HUMAN_SETUP, ACM_HUMAN_MOTION_TABLE))
    })
}

/// Adds a body, if there is room within 4 m. Its id is never 0, and never that of an earlier body
/// of this world.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_spawn(
    world: *mut AcmWorld,
    def: AcmBodyDef,
    position: AcmPosition,
    body: Option<&mut MaybeUninit<u64>>,
) -> AcmStatus {
    answer(body, || {
        write(world, |world| Ok(world.get_mut().spawn(def.at(position.into())?)?.to_bits()))
    })
}

/// Takes a body out. Its id goes stale, and the moves of those who follow it fail.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_remove(world: *mut AcmWorld, body: u64) -> AcmStatus {
    run(|| write(world, |world| Ok(world.get_mut().remove(BodyId::from_bits(body))?)))
}

/// A body at one moment.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmBodyState {
    /// The cursor in the animation, in frames.
    pub frame: f64,
    /// The animation that is playing, or 0.
    pub animation: u32,
    /// Where its feet are and how it is turned.
    pub position: AcmPosition,
    /// Of a jump, a fall or a flight, in m/s and world axes. Walking is no part of it.
    pub velocity: AcmVec3,
    /// Its stance and motions, as a server would state them.
    pub motion: AcmMotionState,
    /// Its run and jump skills, and its burden.
    pub skills: AcmSkills,
    /// What it was spawned as.
    pub kind: AcmBodyKind,
    /// Its figure.
    pub setup: u32,
    /// Its motions, or 0.
    pub motion_table: u32,
    /// How many frames a pose has.
    pub part_count: u32,
    /// Its size, where 1 is that of its setup.
    pub scale: f32,
    /// Its setup's radius at its scale, in metres.
    pub radius: f32,
    /// Its setup's height at its scale, in metres.
    pub height: f32,
    /// Whether it stands on ground that can be walked.
    pub on_ground: bool,
    /// Whether it falls.
    pub has_gravity: bool,
    /// Whether other bodies pass through it now, as through an open door.
    pub is_ethereal: bool,
    /// Whether a move-to or a turn-to is in progress.
    pub is_steering: bool,
}

impl From<&Body> for AcmBodyState {
    fn from(body: &Body) -> Self {
        let (animation, frame) = body.playing().map_or((0, 0.0), |(id, frame)| (id.0, frame));
        Self {
            frame,
            animation,
            position: body.position().into(),
            velocity: body.velocity().into(),
            motion: body.motion_state().into(),
            skills: body.skills().into(),
            kind: body.kind().into(),
            setup: body.setup().0,
            motion_table: body.motion_table().map_or(0, |id| id.0),
            part_count: body.part_count() as u32,
            scale: body.scale(),
            radius: body.radius(),
            height: body.height(),
            on_ground: body.on_ground(),
            has_gravity: body.has_gravity(),
            is_ethereal: body.is_ethereal(),
            is_steering: body.is_steering(),
        }
    }
}

pub(crate) fn read_body<R>(
    world: *const AcmWorld,
    body: u64,
    call: impl FnOnce(&Body) -> Result<R>,
) -> Result<R> {
    read_world(world, |world| call(world.body(BodyId::from_bits(body))?))
}

/// Where a body is and what it is doing.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_state(
    world: *const AcmWorld,
    body: u64,
    state: Option<&mut MaybeUninit<AcmBodyState>>,
) -> AcmStatus {
    answer(state, || read_body(world, body, |body| Ok(body.into())))
}

/// The state of each of some bodies, in their order and all at one moment. If one of them is stale,
/// nothing is written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_states(
    world: *const AcmWorld,
    bodies: *const u64,
    length: usize,
    states: *mut AcmBodyState,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let (ids, states) =
        unsafe { (buffers::slice("bodies", bodies, length), Buffer::new(states, capacity, count)) };
    run(|| {
        read_world(world, |world| {
            let bodies = ids?.iter().map(|&id| world.body(BodyId::from_bits(id)));
            bodies.clone().try_for_each(|body| body.map(drop))?;
            states.fill_counted(length, bodies.flatten().map(Into::into))
        })
    })
}

/// Each of a body's parts, in its own axes and at its scale: blended for drawing, or else the key
/// frame that retail shows and collides with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_body_pose(
    world: *const AcmWorld,
    body: u64,
    blended: bool,
    parts: *mut AcmFrame,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let parts = unsafe { Buffer::new(parts, capacity, count) };
    run(|| {
        read_body(world, body, |body| {
            // This is called for every body in every frame, so the usual figure allocates nothing.
            let (mut few, mut many) = ([Frame::IDENTITY; 64], Vec::new());
            let pose = few.get_mut(..body.part_count()).unwrap_or_else(|| {
                many.resize(body.part_count(), Frame::IDENTITY);
                &mut many
            });
            if blended {
                body.pose(pose)
            } else {
                body.key_pose(pose)
            }
            parts.fill(pose.iter().map(|&part| part.into()))
        })
    })
}
