//! How fast and how high a player can go.

use crate::body::{GRAVITY, TOP_SPEED};
use crate::geometry::Plane;
use crate::motion::Skills;

/// The pull of gravity, in m/s².
pub(super) const G: f32 = -GRAVITY;
/// Metres of height for each level metre of the steepest slope that can be walked.
pub(super) const STEEPEST: f32 = 1.13;
/// A foot that meets a ledge with its side is set on top of it, from so many metres too low.
const LEDGE: f32 = 0.3;

/// What a player's skills allow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Limits {
    /// Of a run and of a jump from it, in level m/s.
    pub(super) run: f32,
    /// The height of the best jump, in metres.
    pub(super) jump: f32,
}

/// The highest that a player in the air can be, from now on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ceiling {
    /// The height of the top of the flight.
    pub(super) apex: f32,
    /// Seconds until the fall from there must begin. It is negative once it has.
    pub(super) rise: f32,
    /// Whether the flight has touched ground too steep to stand on.
    pub(super) is_sliding: bool,
}

impl Limits {
    pub(super) fn of(skills: Skills) -> Self {
        let jump = if skills.can_jump() { skills.jump_height(1.0) } else { 0.0 };
        Self { run: 4.0 * skills.run_rate(), jump }
    }

    pub(super) fn max(self, other: Self) -> Self {
        Self { run: self.run.max(other.run), jump: self.jump.max(other.jump) }
    }

    /// The most m/s that can be kept up. A landing adds its velocity to the run until friction has
    /// taken it, so the best rhythm of low hops and sidesteps gives 1.29 times a run.
    pub(super) fn pace(self) -> f32 {
        1.3 * self.run
    }

    /// The seconds that so many level `metres` take in the air, with a margin for not knowing just
    /// where the player took off.
    pub(super) fn time_in_air(self, metres: f32) -> f32 {
        metres / (1.15 * self.run).max(0.01)
    }

    /// The upward m/s of the best jump.
    pub(super) fn lift_off(self) -> f32 {
        (2.0 * G * self.jump).sqrt()
    }

    /// How far above its ground the best jump gets a player.
    pub(super) fn reach(self) -> f32 {
        self.jump + LEDGE
    }

    /// The ceiling of a jump that leaves `ground` now.
    pub(super) fn jump_from(self, ground: f32) -> Ceiling {
        Ceiling { apex: ground + self.reach(), rise: self.lift_off() / G, is_sliding: false }
    }
}

impl Ceiling {
    /// A slide falls at no less than 0.56 g on a plane, and slower where two planes meet.
    const SLIDING_PULL: f32 = 0.3 * G;

    pub(super) fn height(self) -> f32 {
        // Some of the top speed may be sideways.
        let (seconds, pull, fastest) = ((-self.rise).max(0.0), self.pull(), 0.7 * TOP_SPEED);
        let gaining = seconds.min(fastest / pull);
        self.apex - 0.5 * pull * gaining * gaining - fastest * (seconds - gaining)
    }

    pub(super) fn after(self, seconds: f32) -> Self {
        Self { rise: self.rise - seconds, ..self }
    }

    /// What is known once the player is seen at height `z`: the top is no further off than the
    /// climb to it.
    pub(super) fn seen_at(self, z: f32) -> Self {
        let climb = (2.0 * (self.apex - z).max(0.0) / G).sqrt();
        if self.is_sliding { self } else { Self { rise: self.rise.min(climb), ..self } }
    }

    /// After a touch of ground whose normal has this `up`. A steep slope turns a run into a climb,
    /// and the terrain lifts a foot of this `radius` that one substep has sunk into it.
    pub(super) fn touching(self, up: Option<f32>, limits: Limits, radius: f32) -> Self {
        let Some(up) = up.filter(|&up| up < Plane::WALKABLE_Z && !self.is_sliding) else {
            return self;
        };
        let lift = radius / up.max(Plane::LANDABLE_Z / 2.0);
        let apex = self.apex + limits.run * limits.run / (2.0 * G) + lift;
        let speed = libm::hypotf(limits.run, limits.lift_off());
        Self { apex, rise: self.rise + speed / (0.75 * G), is_sliding: true }
    }

    /// Whether it is at least as high as `other` at all times.
    pub(super) fn covers(self, other: Self) -> bool {
        self.apex >= other.apex && self.rise >= other.rise && self.pull() <= other.pull()
    }

    fn pull(self) -> f32 {
        if self.is_sliding { Self::SLIDING_PULL } else { G }
    }
}

/// Seconds to fall `metres`, from a downward `speed`.
pub(super) fn fall_time(metres: f32, speed: f32) -> f32 {
    ((speed * speed + 2.0 * G * metres.max(0.0)).sqrt() - speed) / G
}
