use acmotion::{BodyDef, BodyKind, Position, SetupId};

/// Something that a server spawns, and that the game's files therefore lack.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Fixture {
    /// What it is to a walker.
    pub kind: FixtureKind,
    /// Its figure.
    pub setup: SetupId,
    /// Exactly where it stands. The cell may be wrong within its landblock, or end in `0000`.
    pub position: Position,
    /// Its size.
    pub scale: f32,
    /// Where a [portal](FixtureKind::Portal) sets a walker down.
    pub destination: Option<Position>,
}

/// The kinds of [`Fixture`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FixtureKind {
    /// A walker goes through it, and is told that it must be open.
    Door,
    /// A chest, a lifestone, a statue: a walker goes round it, or over it if it is low.
    Object,
    /// Someone who stands still. A walker goes round them.
    Creature,
    /// A walker keeps clear of it, unless [`Moves::portals`](crate::Moves::portals) is on and it
    /// leads the right way.
    Portal,
}

impl Fixture {
    /// A fixture at its setup's own size.
    pub fn new(kind: FixtureKind, setup: SetupId, position: Position) -> Self {
        Self { kind, setup, position, scale: 1.0, destination: None }
    }

    /// A portal that stands at `position` and leads to `destination`.
    pub fn portal(setup: SetupId, position: Position, destination: Position) -> Self {
        Self { destination: Some(destination), ..Self::new(FixtureKind::Portal, setup, position) }
    }

    /// The same at another size.
    pub fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// A door stays shut but ethereal, so that whoever goes through it touches it.
    pub(crate) fn body(&self) -> BodyDef {
        let kind = match self.kind {
            FixtureKind::Creature => BodyKind::Creature,
            FixtureKind::Door | FixtureKind::Object | FixtureKind::Portal => BodyKind::Object,
        };
        let body = BodyDef::new(kind, self.setup).at(self.position.into()).scale(self.scale);
        body.fixed().gravity(false).ethereal(self.kind == FixtureKind::Door)
    }
}
