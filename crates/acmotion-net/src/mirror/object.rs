//! One of the server's objects, and the body that stands for it.

use acmotion::saving::unchecked;
use acmotion::{
    BodyDef, BodyId, BodyKind, MotionTableId, Position, Rig, SetupId, Skills, saved_enums,
    saved_structs,
};

use super::counters::Counters;
use super::looks::Presentation;
use crate::{Description, Movement, ObjectId, PhysicsState};

/// What a [`Mirror`](super::Mirror) knows of one of the server's objects.
#[derive(Clone, Debug)]
pub struct Object {
    pub(super) id: ObjectId,
    pub(super) body: Option<BodyId>,
    pub(super) state: PhysicsState,
    /// `None` until a create message comes.
    pub(super) shape: Option<PhysicsShape>,
    /// The key of the pose that it has where no clip plays.
    pub(super) placement: u32,
    pub(crate) counters: Counters,
    pub(super) reported: Option<Position>,
    /// The latest movement, for a body that is made after it came.
    pub(super) movement: Option<Movement>,
    pub(super) run_rate: Option<f32>,
    pub(super) presence: Presence,
    pub(super) presentation: Presentation,
}

/// Whether an object is still of interest. Times are the world's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Presence {
    Present,
    OutOfSightSince(f64),
    /// It is remembered for a while, so that a late packet does not bring it back.
    DeletedAt(f64),
}

/// The parts of a description that cannot change without a new body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PhysicsShape {
    setup: SetupId,
    motion_table: Option<MotionTableId>,
    scale: Option<f32>,
    friction: Option<f32>,
    elasticity: Option<f32>,
}

impl PhysicsShape {
    /// What an object that was never described is taken to be.
    const HUMAN: Self = Self {
        setup: SetupId::HUMAN,
        motion_table: Some(MotionTableId::HUMAN),
        scale: None,
        friction: None,
        elasticity: None,
    };

    pub fn of(description: &Description) -> Self {
        let &Description { setup, motion_table, scale, friction, elasticity, .. } = description;
        let motion_table = motion_table.filter(|table| table.0 != 0);
        Self { setup: setup.unwrap_or(SetupId::HUMAN), motion_table, scale, friction, elasticity }
    }
}

impl Object {
    pub(super) fn new(id: ObjectId, state: PhysicsState) -> Self {
        Self {
            id,
            body: None,
            state,
            shape: None,
            placement: Rig::RESTING,
            counters: Counters::default(),
            reported: None,
            movement: None,
            run_rate: None,
            presence: Presence::Present,
            presentation: Presentation::default(),
        }
    }

    /// The server's id for it.
    pub fn id(&self) -> ObjectId {
        self.id
    }

    /// Its body. It has none here while it is [held](super::Mirror::held_body_of), in a pack, or not
    /// yet given a position.
    pub fn body(&self) -> Option<BodyId> {
        self.body
    }

    /// Its physics state, which also says whether to draw it.
    pub fn state(&self) -> PhysicsState {
        self.state
    }

    /// Whether a create message has described it. Until then it has the human figure.
    pub fn is_described(&self) -> bool {
        self.shape.is_some()
    }

    /// The latest position that the server gave.
    pub fn reported_position(&self) -> Option<Position> {
        self.reported
    }

    pub(super) fn is_deleted(&self) -> bool {
        matches!(self.presence, Presence::DeletedAt(_))
    }

    pub(super) fn is_hidden(&self) -> bool {
        self.state.contains(PhysicsState::HIDDEN)
    }

    pub(super) fn is_ethereal(&self) -> bool {
        self.state.contains(PhysicsState::ETHEREAL) || self.is_hidden()
    }

    /// Whether the server has ever said what it is doing.
    pub(crate) fn has_movement(&self) -> bool {
        self.movement.is_some()
    }

    pub(super) fn has_motions(&self) -> bool {
        self.shape.unwrap_or(PhysicsShape::HUMAN).motion_table.is_some()
    }

    /// The game's own description says what is a creature, but it is skipped. Doors and levers have
    /// motions too, and no gravity.
    pub(super) fn kind(&self) -> BodyKind {
        match self.state {
            state if state.contains(PhysicsState::MISSILE) => BodyKind::Missile,
            _ if self.id.is_player() => BodyKind::Player,
            state if self.has_motions() && state.contains(PhysicsState::GRAVITY) => {
                BodyKind::Creature
            }
            _ => BodyKind::Object,
        }
    }

    pub(super) fn body_def(&self, at: Position, skills: Skills) -> BodyDef {
        let shape = self.shape.unwrap_or(PhysicsShape::HUMAN);
        let mut def = BodyDef::new(self.kind(), shape.setup)
            .at(at.into())
            .fixed()
            .placement(self.placement)
            .skills(skills)
            .ethereal(self.is_ethereal())
            .gravity(self.state.contains(PhysicsState::GRAVITY))
            .sledding(self.state.contains(PhysicsState::SLEDDING));
        if let Some(table) = shape.motion_table {
            def = def.motion_table(table);
        }
        if let Some(scale) = shape.scale {
            def = def.scale(scale);
        }
        if let Some(friction) = shape.friction {
            def = def.friction(friction);
        }
        if let Some(elasticity) = shape.elasticity {
            def = def.elasticity(elasticity);
        }
        def
    }
}

// What a server has said is kept as it came, and the engine checks it when it is used.
saved_structs! {
    Object {
        id,
        body,
        state,
        shape: unchecked,
        placement,
        counters,
        reported: unchecked,
        movement: unchecked,
        run_rate: unchecked,
        presence,
        presentation,
    };
    PhysicsShape { setup, motion_table, scale, friction, elasticity };
}

saved_enums! {
    Presence { 0 => Present, 1 => OutOfSightSince(time), 2 => DeletedAt(time) };
}
