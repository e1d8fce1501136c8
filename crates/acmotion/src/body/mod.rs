//! One body: what it is, how it steps, and what it is told.

mod activity;
mod context;
mod def;
mod event;
mod hooks;
mod physics;
mod placing;
mod proxy;
mod reach;
mod save;
mod sleep;
mod step;

use std::mem::offset_of;
use std::sync::Arc;

pub(crate) use self::context::StepContext;
pub(crate) use self::def::checked_scale;
pub use self::def::{BodyDef, BodyKind};
pub use self::event::{Event, EventKind};
use self::hooks::HookEffects;
pub(crate) use self::physics::{GRAVITY, Material, Physics, TOP_SPEED};
use self::proxy::CollisionPose;
pub(crate) use self::sleep::Sleep;
use self::step::Animated;
pub(crate) use self::step::Step;
use crate::anim::{Clip, Rig};
use crate::assets::Model;
use crate::broad_phase::{Disc, Pk};
use crate::geometry::Plane;
use crate::hash::hash_all;
use crate::map::Outline;
use crate::motion::{KeyState, MotionInterpreter, MotionState, Skills};
use crate::prefetch::prefetch;
use crate::space::{AnimationId, BodyId, Frame, MotionTableId, Position, SetupId, Vec3};
use crate::steer::{Size, SteeredBody, Steering, Target};
use crate::sweep::{GroundState, Mover, SweepStep};

/// A player, a creature, an object or a missile in a [`World`](crate::World).
///
/// This reads it. [`BodyMut`](crate::BodyMut) gives it commands.
#[derive(Clone, Debug)]
// What every step reads comes first, so that a large crowd needs few cache lines of each body.
#[repr(C, align(64))]
pub struct Body {
    pub(crate) steering: Steering,
    #[expect(clippy::box_collection, reason = "every step reads it, and few bodies have one")]
    pub(crate) log: Option<Box<Vec<SweepStep>>>,
    /// For a model with meshes.
    collision_pose: Option<Box<CollisionPose>>,
    /// Seconds that have passed and are not simulated yet.
    pub(crate) gathered: f64,
    pub(crate) id: BodyId,
    pub(crate) material: Material,
    scale: f32,
    pub(crate) sleep: Sleep,
    /// Whether it is in portal space, where its animation and its velocity wait.
    pub(crate) is_hidden: bool,
    /// A body without spheres, such as a door, turns but never moves.
    can_move: bool,
    /// Whether it stays ethereal only until nobody overlaps it.
    awaits_room: bool,
    /// Whether any of its `effects` is set.
    has_effects: bool,
    /// Whether its last move was bent along an obstacle. It has no say in any result.
    was_sliding: bool,
    /// What its steps have lately cost, where a walk on open ground is 1. It only balances threads.
    pub(crate) work: u16,

    pub(crate) physics: Physics,
    pub(crate) mover: Mover,
    /// Its last step's displacement over its time. Kept only while it is steered or followed.
    real_velocity: Vec3,
    model: Arc<Model>,
    /// Between the two phases of a tick on several threads, as is `reach`.
    animated: Option<Animated>,
    /// Holds all that the rest of its step can touch.
    pub(crate) reach: Disc,
    pub(crate) rig: Arc<Rig>,
    /// The key of the placement that poses the parts that no clip does.
    placement: u32,
    kind: BodyKind,
    pub(crate) interpreter: MotionInterpreter,
    effects: HookEffects,
}

/// What holds a body up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Support {
    /// Nothing.
    Airborne,
    /// It touches a surface that is too steep to stand on. The plane is in its landblock's axes.
    Steep(Plane),
    /// It stands on this plane, in its landblock's axes.
    Walkable(Plane),
}

impl Body {
    /// Its handle.
    #[inline]
    pub fn id(&self) -> BodyId {
        self.id
    }

    /// What it was spawned as.
    pub fn kind(&self) -> BodyKind {
        self.kind
    }

    /// Its figure.
    pub fn setup(&self) -> SetupId {
        SetupId(self.model.id)
    }

    /// Its motions, if it has any.
    pub fn motion_table(&self) -> Option<MotionTableId> {
        self.interpreter.animator().table().id()
    }

    /// The key of the [placement](BodyDef::placement) that it was given.
    pub fn placement(&self) -> u32 {
        self.placement
    }

    /// Its size, where 1 is that of its setup.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Its setup's radius at its scale, in metres. Move-to distances count from this.
    pub fn radius(&self) -> f32 {
        self.model.radius * self.scale
    }

    /// Its setup's height at its scale, in metres.
    pub fn height(&self) -> f32 {
        self.model.height * self.scale
    }

    /// Where its feet are and how it is turned.
    #[inline]
    pub fn position(&self) -> Position {
        self.physics.position
    }

    /// The velocity of a jump, a fall or a flight, in m/s and world axes. Walking is root motion,
    /// and is no part of it.
    #[inline]
    pub fn velocity(&self) -> Vec3 {
        self.physics.velocity
    }

    /// Whether it stands on ground that can be walked.
    #[inline]
    pub fn on_ground(&self) -> bool {
        self.physics.contact_state.ground == GroundState::Standing
    }

    /// What it stands on or leans on.
    pub fn support(&self) -> Support {
        match self.physics.contact_state.contact {
            Some(contact) if self.on_ground() => Support::Walkable(contact.plane),
            Some(contact) if !contact.plane.is_walkable() => Support::Steep(contact.plane),
            _ => Support::Airborne,
        }
    }

    /// Whether other bodies pass through it now, as through an open door.
    pub fn is_ethereal(&self) -> bool {
        self.mover.filter.is_ethereal
    }

    /// Whether it is [in portal space](crate::BodyMut::set_hidden).
    pub fn is_hidden(&self) -> bool {
        self.is_hidden
    }

    /// Whether it falls.
    pub fn has_gravity(&self) -> bool {
        self.mover.has_gravity
    }

    /// Whether it blocks other players. `None` unless it is one.
    pub fn pk(&self) -> Option<Pk> {
        self.mover.filter.pk
    }

    /// Its run and jump skills, and its burden.
    pub fn skills(&self) -> Skills {
        self.interpreter.skills()
    }

    /// Its stance and motions as a server would state them, with the actions that are not over.
    pub fn motion_state(&self) -> MotionState {
        self.interpreter.state()
    }

    /// The keys that are down, as a client reports them.
    pub fn keys(&self) -> KeyState {
        self.interpreter.keys()
    }

    /// Whether it is charging a jump from rest, and so stays put whatever keys are down.
    pub fn is_standing_long_jump(&self) -> bool {
        self.interpreter.is_standing_long_jump()
    }

    /// Whether a move-to or a turn-to is in progress.
    pub fn is_steering(&self) -> bool {
        self.steering.has_move_to()
    }

    /// Its queue of clips, from the one that is playing to the loop.
    pub fn clips(&self) -> impl ExactSizeIterator<Item = Clip> {
        self.interpreter.animator().clips()
    }

    /// The animation that is playing, and the cursor in it in frames.
    pub fn playing(&self) -> Option<(AnimationId, f64)> {
        self.interpreter.animator().playing()
    }

    /// How many frames a pose has.
    pub fn part_count(&self) -> usize {
        self.model.parts.len()
    }

    /// Writes each part's frame for drawing, blended between key frames, in the body's own axes and
    /// with origins at its scale. It fills as many as `out` has room for.
    pub fn pose(&self, out: &mut [Frame]) {
        self.interpreter.animator().pose(self.rig.placement(self.placement), self.scale, out);
    }

    /// As [`Self::pose`], but the key frame under the cursor, which retail shows and collides with.
    pub fn key_pose(&self, out: &mut [Frame]) {
        self.interpreter.animator().key_pose(self.rig.placement(self.placement), self.scale, out);
    }

    /// What other bodies collide with, in its landblock's axes.
    pub fn outlines(&self) -> Vec<Outline> {
        let pose = self.collision_pose.as_ref().map_or(&[][..], |posed| &posed.parts);
        Outline::of(self.model.shapes(self.position().frame(), self.scale, pose))
    }

    /// A mover for queries, which has this body's spheres and steps and meets the other bodies as
    /// it does.
    pub fn mover(&self) -> Mover {
        self.mover
    }

    /// What happened in its latest sweep, step by step. It is empty unless
    /// [`BodyMut::explain`](crate::BodyMut::explain) is on, and after a tick in which it kept still.
    pub fn last_sweep(&self) -> &[SweepStep] {
        self.log.as_deref().map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub(crate) fn forget_last_sweep(&mut self) {
        if let Some(log) = &mut self.log {
            log.clear();
        }
    }

    /// Of all that a step reads, or only of what it reads if the body is at rest.
    #[inline]
    pub(crate) fn prefetch(&self, is_moving: bool) {
        if is_moving {
            prefetch(self, offset_of!(Self, interpreter));
        } else {
            prefetch(self, offset_of!(Self, physics.contact_state.contact));
            prefetch(&self.mover, 1);
        }
        self.interpreter.animator().prefetch();
    }

    /// The body as a follower's steering sees it.
    #[inline]
    pub(crate) fn as_target(&self) -> Target {
        Target {
            position: self.position(),
            size: self.size(),
            report: self.steering.report().copied(),
        }
    }

    fn size(&self) -> Size {
        Size { radius: self.radius(), height: self.height() }
    }

    /// The body as its own steering sees it.
    pub(crate) fn steered(&self, now: f64) -> SteeredBody {
        let in_contact = self.physics.contact_state.contact.is_some();
        SteeredBody {
            position: self.position(),
            size: self.size(),
            in_contact,
            velocity: self.real_velocity,
            now,
        }
    }

    /// Feeds in all that decides what it will do.
    pub(crate) fn hash(&self, feed: &mut impl FnMut(u32)) {
        self.interpreter.hash(feed);
        self.steering.hash(feed);
        hash_all!(feed; self.physics, self.material, self.mover.filter, self.has_gravity());
        hash_all!(feed; self.model.id, self.scale, self.gathered, self.is_hidden, self.awaits_room);
        hash_all!(feed; self.real_velocity);
        self.effects.hash(feed);
        if self.placement != Rig::RESTING {
            feed(self.placement);
        }
        if !self.takes_steps() {
            feed(self.sleep.0.into());
        }
    }
}
