use acmotion::{Body, BodyDef, BodyKind, MotionTableId, Mover, SetupId, Skills, World};

use crate::Result;

/// Who goes along a route.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Walker {
    /// Its figure, which gives its spheres and the steps that it can take.
    pub setup: SetupId,
    /// Its motions.
    pub motion_table: MotionTableId,
    /// Its size, from 0.01 to 1,000.
    pub scale: f32,
    /// How fast it runs and how high it jumps.
    pub skills: Skills,
}

impl Walker {
    /// A player with run and jump skills of 100, and no burden.
    pub const HUMAN: Self = Self::new(SetupId::HUMAN, MotionTableId::HUMAN);

    /// Any figure, at its own size and with a human's default skills.
    pub const fn new(setup: SetupId, motion_table: MotionTableId) -> Self {
        Self { setup, motion_table, scale: 1.0, skills: Skills::new(100, 100) }
    }

    /// The same at another size.
    pub const fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// The same with other skills and burden.
    pub const fn with_skills(self, skills: Skills) -> Self {
        Self { skills, ..self }
    }

    /// The walker that a body is. It must have a motion table.
    pub fn of(body: &Body) -> Result<Self> {
        let motion_table = body.motion_table().ok_or(acmotion::Error::NoMotionTable)?;
        Ok(Self::new(body.setup(), motion_table)
            .with_scale(body.scale())
            .with_skills(body.skills()))
    }

    /// Its shape, for sweeps among fixtures.
    pub(crate) fn mover(&self, world: &World) -> Result<Mover> {
        Ok(world.mover(self.setup, self.scale)?.holding_edges(true).meeting_bodies(true))
    }

    pub(crate) fn body(&self) -> BodyDef {
        let figure = BodyDef::new(BodyKind::Player, self.setup).motion_table(self.motion_table);
        figure.scale(self.scale).skills(self.skills)
    }
}
