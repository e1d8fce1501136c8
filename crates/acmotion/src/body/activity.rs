//! What a server reads of a body, beyond its place and its motions.

use super::Body;
use crate::motion::Action;
use crate::steer::{Goal, gap};
use crate::{BodyId, Vec3};

impl Body {
    /// Whether an action, or a change of stance or cycle, has clips left to play.
    pub fn is_busy(&self) -> bool {
        self.interpreter.is_busy()
    }

    /// The actions that are playing or waiting, oldest first.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.interpreter.actions().map(|action| Action::new(action.motion, action.speed))
    }

    /// Where its move-to is going, or the body that it is turning toward.
    pub fn goal(&self) -> Option<Goal> {
        self.steering.goal()
    }

    /// The body that it is [stuck to](crate::BodyMut::stick_to).
    pub fn stuck_to(&self) -> Option<BodyId> {
        self.steering.target().filter(|_| !self.is_steering())
    }

    /// Whether it is a missile that has hit nothing yet.
    pub fn is_in_flight(&self) -> bool {
        self.mover.filter.is_missile
    }

    /// A missile's [target](crate::BodyDef::aimed_at), which may have been removed since.
    pub fn aimed_at(&self) -> Option<BodyId> {
        self.mover.filter.aimed_at
    }

    /// How it spins in the air, in radians a second about world axes.
    pub fn spin(&self) -> Vec3 {
        self.physics.spin
    }

    /// Whether it [sleds](crate::BodyDef::sledding).
    pub fn is_sledding(&self) -> bool {
        self.material.is_sledding
    }

    /// The game's cylinder distance: metres between two upright cylinders of each body's
    /// [radius](Self::radius) and [height](Self::height), and below zero where they overlap. A
    /// move-to arrives by it.
    pub fn gap_to(&self, other: &Self) -> f32 {
        gap(&self.position(), self.size(), &other.position(), other.size())
    }
}
