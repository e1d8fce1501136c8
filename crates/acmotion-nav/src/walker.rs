use acmotion::{BodyDef, BodyKind, MotionTableId, SetupId, Skills};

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

    pub(crate) fn body(&self) -> BodyDef {
        let figure = BodyDef::new(BodyKind::Player, self.setup).motion_table(self.motion_table);
        figure.scale(self.scale).skills(self.skills)
    }
}
