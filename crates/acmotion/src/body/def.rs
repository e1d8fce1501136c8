use super::{Body, Material, Physics};
use crate::anim::Rig;
use crate::assets::Assets;
use crate::broad_phase::{CollisionFilter, Disc, Pk};
use crate::error::within;
use crate::motion::{BodyFlags, MotionInterpreter, Skills};
use crate::space::{BodyId, Location, MotionTableId, Position, SetupId, Vec3};
use crate::steer::Steering;
use crate::sweep::{Edges, Mover};
use crate::{Error, Result};

/// The kinds of body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyKind {
    /// A creature that other players pass through, unless [`Pk`] says otherwise.
    Player,
    /// It has skills, holds back from edges, and takes off at its walking or running speed.
    Creature,
    /// A door, a chest, a ball. It plays whatever it is told.
    Object,
    /// It faces along its path, blocks nobody, and stops at its first hit, which is a
    /// [`Touched`](crate::EventKind::Touched), a [`HitMap`](crate::EventKind::HitMap) or a
    /// [`Landed`](crate::EventKind::Landed). It then stays in the world as an object would, until
    /// it is removed.
    Missile,
}

/// What to [spawn](crate::World::spawn), and where. Values are checked then.
///
/// ```
/// # use acmotion::*;
/// # let mut world = World::new(Assets::new(acmotion_build::demo::world()));
/// // The demo world has one figure, which stands in here for a monster, a door and an arrow.
/// let (setup, motions) = (SetupId::HUMAN, MotionTableId::HUMAN);
///
/// // A creature needs a motion table to walk.
/// let monster = BodyDef::new(BodyKind::Creature, setup).motion_table(motions);
/// let monster = world.spawn(monster.at("0xA9B40023 [100 70 50]".parse()?))?;
///
/// // A door stays where it is put. One of the game's takes its motion table too, and opens with
/// // `press(Motion::ON, Hold::Default)`: a hook of that animation makes it ethereal.
/// let door = BodyDef::new(BodyKind::Object, setup).fixed().gravity(false);
/// let door = world.spawn(door.at("0xA9B40023 [100 65 50]".parse()?))?;
/// world.body_mut(door)?.set_ethereal(true)?;
///
/// // A missile is spawned in the air, and then given a velocity.
/// let arrow = BodyDef::new(BodyKind::Missile, setup).scale(0.1).gravity(false).aimed_at(monster);
/// let arrow = world.spawn(arrow.at("0xA9B40023 [100 60 51.2]".parse()?))?;
/// world.body_mut(arrow)?.set_velocity(Vec3::Y * 30.0)?;
///
/// let mut has_hit = false;
/// while !has_hit && world.time() < 1.0 {
///     world.tick(1.0 / 30.0)?;
///     has_hit = world.events().iter().any(|event| {
///         matches!(event.kind, EventKind::Touched { other, .. } if other == monster)
///     });
/// }
/// assert!(has_hit);
/// world.remove(arrow)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct BodyDef {
    kind: BodyKind,
    setup: SetupId,
    motion_table: Option<MotionTableId>,
    placement: u32,
    pub(crate) at: Option<Location>,
    pub(crate) is_fixed: bool,
    scale: f32,
    has_gravity: bool,
    is_ethereal: bool,
    material: Material,
    skills: Skills,
    pk: Pk,
    aimed_at: Option<BodyId>,
}

impl BodyDef {
    /// A body with no motion table, which plays its setup's default animation if there is one. A
    /// setup's own default table is not used.
    pub fn new(kind: BodyKind, setup: SetupId) -> Self {
        Self {
            kind,
            setup,
            motion_table: None,
            placement: Rig::RESTING,
            at: None,
            is_fixed: false,
            scale: 1.0,
            has_gravity: true,
            is_ethereal: false,
            material: Material { is_inelastic: kind == BodyKind::Missile, ..Material::USUAL },
            skills: Skills::default(),
            pk: Pk::default(),
            aimed_at: None,
        }
    }

    /// A player with the human figure and its motions.
    pub fn human() -> Self {
        Self::new(BodyKind::Player, SetupId::HUMAN).motion_table(MotionTableId::HUMAN)
    }

    /// Where it goes, which must be given. A location with no height takes the terrain's, and a
    /// [`Position`] becomes a location with `.into()`.
    pub fn at(self, location: Location) -> Self {
        Self { at: Some(location), ..self }
    }

    /// Puts it exactly there, as a server does a door. Otherwise it is pushed out of walls, moved
    /// clear of other bodies and set on the ground.
    ///
    /// It still falls from there, unless its [gravity](Self::gravity) is off.
    pub fn fixed(self) -> Self {
        Self { is_fixed: true, ..self }
    }

    /// Its motions.
    pub fn motion_table(self, id: MotionTableId) -> Self {
        Self { motion_table: Some(id), ..self }
    }

    /// Which of its setup's placements poses the parts that no clip does, as a server's create
    /// message says. The default is [`Rig::RESTING`], and a key that the setup lacks means 0.
    pub fn placement(self, key: u32) -> Self {
        Self { placement: key, ..self }
    }

    /// Multiplies its shapes, its steps and its stride, from 0.01 to 1,000. The default is 1.
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Whether it falls, as it does by default.
    pub fn gravity(self, has_gravity: bool) -> Self {
        Self { has_gravity, ..self }
    }

    /// Whether it and other bodies pass through each other. The map still blocks it.
    pub fn ethereal(self, is_ethereal: bool) -> Self {
        Self { is_ethereal, ..self }
    }

    /// The share of its velocity that a second on the ground takes, from 0 to 1. The default is 0.95.
    pub fn friction(self, friction: f32) -> Self {
        Self { material: Material { friction, ..self.material }, ..self }
    }

    /// The share of its speed into an obstacle that a bounce gives back. It is clamped to 0 to 0.1,
    /// as in retail. The default is 0.05.
    pub fn elasticity(self, elasticity: f32) -> Self {
        Self { material: Material { elasticity, ..self.material }, ..self }
    }

    /// Whether it sleds: it keeps its gravity and its bounce on the ground, and faces where it goes.
    pub fn sledding(self, is_sledding: bool) -> Self {
        Self { material: Material { is_sledding, ..self.material }, ..self }
    }

    /// How fast a player or a creature runs, and how high it jumps.
    pub fn skills(self, skills: Skills) -> Self {
        Self { skills, ..self }
    }

    /// Which other players a player collides with.
    pub fn pk(self, pk: Pk) -> Self {
        Self { pk, ..self }
    }

    /// A missile's target. It flies through every other creature.
    pub fn aimed_at(self, target: BodyId) -> Self {
        Self { aimed_at: Some(target), ..self }
    }

    /// The body, in the air at `position` and in nobody's way yet.
    pub(crate) fn make(&self, id: BodyId, position: Position, assets: &Assets) -> Result<Body> {
        let scale = checked_scale(self.scale)?;
        let material = Material {
            friction: within("friction", self.material.friction, 0.0..=1.0)?,
            elasticity: within("elasticity", self.material.elasticity, -1e6..=1e6)?.clamp(0.0, 0.1),
            ..self.material
        };
        self.skills.validate()?;
        if self.setup.0 >> 24 != 2 {
            return Err(Error::MissingRecord { kind: "setup", id: self.setup.0 });
        }
        let model = assets.model(self.setup.0)?;
        let table = self.motion_table.map(|id| assets.motion_table(id)).transpose()?;
        let rig = assets.rig(self.setup)?;
        let table = table.unwrap_or_else(|| rig.default_table.clone());

        let is_creature = matches!(self.kind, BodyKind::Player | BodyKind::Creature);
        let is_missile = self.kind == BodyKind::Missile;
        let filter = CollisionFilter {
            id: Some(id),
            pk: (self.kind == BodyKind::Player).then_some(self.pk),
            is_creature,
            is_ethereal: self.is_ethereal,
            is_missile,
            is_held: false,
            aimed_at: self.aimed_at,
        };
        let mut mover = Mover::HUMAN.shaped_as(&model, scale).meeting_bodies(true);
        mover.edges = if is_missile { Edges::Fall } else { Edges::Hold };
        (mover.filter, mover.has_gravity) = (filter, self.has_gravity);
        let body_flags = BodyFlags { is_creature, has_gravity: self.has_gravity };
        Ok(Body {
            physics: Physics::new(position),
            gathered: 0.0,
            interpreter: MotionInterpreter::new(table, body_flags, self.skills),
            steering: Steering::default(),
            mover,
            material,
            id,
            kind: self.kind,
            scale,
            can_move: !model.spheres.is_empty(),
            awaits_room: false,
            is_hidden: false,
            sleep: Default::default(),
            real_velocity: Vec3::ZERO,
            collision_pose: model.has_mesh.then(Box::default),
            model,
            rig,
            placement: self.placement,
            effects: Default::default(),
            animated: None,
            reach: Disc::default(),
            work: 0,
            has_effects: false,
            was_sliding: false,
            log: None,
        })
    }
}

/// The scales that a body can have.
pub(super) const SCALES: std::ops::RangeInclusive<f32> = 0.01..=1000.0;

pub(crate) fn checked_scale(scale: f32) -> Result<f32> {
    within("scale", scale, SCALES)
}
