//! The velocity with which a missile meets its target.

use arrayvec::ArrayVec;

use crate::body::{GRAVITY, Material, Physics, TOP_SPEED};
use crate::error::{modest, within};
use crate::{Frame, Mover, Position, Result, Vec3};

/// No shot flies for longer, in seconds.
const LONGEST_FLIGHT: f64 = 60.0;
/// How near a shot that the top speed slows must come, in metres, and how often it is aimed anew.
const TOLERANCE: f32 = 0.01;
const AIMS: usize = 24;

/// How a missile flies, and what its speed measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trajectory {
    /// With no gravity, as a bolt spell does.
    Straight,
    /// Under gravity on the lower of its two arcs, as an arrow does. The speed is that of its launch.
    Arc,
    /// Under gravity and as high as it must, as an arc spell does. The speed is that over the ground.
    Lob,
}

/// How to launch a missile so that it meets a target.
///
/// ```
/// # use acmotion::*;
/// let bow: Position = "0xA9B40023 [100 60 51.5]".parse()?;
/// let chest: Position = "0xA9B40024 [100 85 51.2]".parse()?;
/// let running_east = Vec3::X * 4.0;
///
/// let shot = Shot::solve(Trajectory::Arc, 25.0, bow, chest, running_east)?.expect("it is in range");
/// assert!(shot.velocity.x > 3.9 && shot.velocity.z > 0.0);
/// assert_eq!(Shot::solve(Trajectory::Arc, 10.0, bow, chest, running_east)?, None);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// For [`BodyMut::set_velocity`](crate::BodyMut::set_velocity), in m/s and world axes.
    pub velocity: Vec3,
    /// How long it flies.
    pub seconds: f32,
}

impl Shot {
    /// The soonest shot `from` one point that meets a target which is now at `to` and keeps its
    /// velocity. `speed` is from 1 to 50 m/s. Obstacles have no say: [`World::arc`](crate::World::arc)
    /// finds those.
    ///
    /// `None` if there is no such shot within a minute, or if a lob would need over 50 m/s.
    pub fn solve(
        trajectory: Trajectory,
        speed: f32,
        from: Position,
        to: Position,
        target_velocity: Vec3,
    ) -> Result<Option<Self>> {
        let speed = within("the missile's speed", speed, 1.0..=TOP_SPEED)?;
        let target_velocity = modest("the target's velocity", target_velocity)?;
        let offset = from.checked()?.offset_to(&to.checked()?);
        let mut aim = offset;
        for _ in 0..AIMS {
            let Some(shot) = trajectory.parabola(speed, aim, target_velocity) else { break };
            let last_velocity = shot.velocity + trajectory.gravity() * shot.seconds;
            if trajectory == Trajectory::Straight || last_velocity.length() <= TOP_SPEED {
                return Ok(Some(shot));
            }
            // The engine holds a fall to the top speed, so this one leaves its parabola.
            let miss = offset + target_velocity * shot.seconds - shot.flown(from);
            if miss.length() <= TOLERANCE {
                return Ok(Some(shot));
            }
            aim += miss;
        }
        Ok(None)
    }

    /// How far the engine takes it under gravity, in steps of about 1/30 s.
    fn flown(&self, from: Position) -> Vec3 {
        let (mut physics, mover) = (Physics::new(from), Mover::missile(1.0, true));
        physics.set_velocity(self.velocity);
        let steps = libm::ceilf(self.seconds * 30.0);
        let step = |at, _| physics.integrate(at, self.seconds / steps, &mover, &Material::USUAL);
        (0..steps as u32).fold(Frame::IDENTITY, step).origin
    }
}

impl Trajectory {
    fn gravity(self) -> Vec3 {
        if self == Self::Straight { Vec3::ZERO } else { Vec3::Z * GRAVITY }
    }

    /// After t seconds the launch velocity alone must have covered offset + drift·t + lift·t². The
    /// time of flight is the first at which that is as long as speed·t.
    fn parabola(self, speed: f32, offset: Vec3, drift: Vec3) -> Option<Shot> {
        let lift = self.gravity() * -0.5;
        let terms = [offset, drift, lift].map(|term| <[f32; 3]>::from(term).map(f64::from));
        let axes = if self == Self::Lob { 2 } else { 3 };
        let dot = |a: usize, b: usize| (0..axes).map(|i| terms[a][i] * terms[b][i]).sum::<f64>();
        let excess = [
            dot(0, 0),
            2.0 * dot(0, 1),
            dot(1, 1) + 2.0 * dot(0, 2) - f64::from(speed) * f64::from(speed),
            2.0 * dot(1, 2),
            dot(2, 2),
        ];
        let seconds = roots(&excess).into_iter().find(|&root| root > 1e-6)? as f32;
        let velocity = offset / seconds + drift + lift * seconds;
        (self != Self::Lob || velocity.length() <= TOP_SPEED).then_some(Shot { velocity, seconds })
    }
}

/// Where a polynomial changes sign within the longest flight, in order. The constant term is first.
///
/// Between two roots of its derivative it has at most one, which bisection finds. Unlike the closed
/// form, this needs no special cases for leading terms that vanish.
fn roots(terms: &[f64]) -> ArrayVec<f64, 4> {
    let mut found = ArrayVec::new();
    let derivative: ArrayVec<f64, 4> =
        (1..terms.len()).map(|power| terms[power] * power as f64).collect();
    if derivative.is_empty() {
        return found;
    }
    let is_above = |t: f64| terms.iter().rfold(0.0, |sum, term| sum * t + term) > 0.0;
    let mut start = 0.0;
    for end in roots(&derivative).into_iter().chain([LONGEST_FLIGHT]) {
        let (mut low, mut high, starts_above) = (start, end, is_above(start));
        if starts_above != is_above(end) {
            for _ in 0..40 {
                let middle = 0.5 * (low + high);
                *(if is_above(middle) == starts_above { &mut low } else { &mut high }) = middle;
            }
            found.push(high);
        }
        start = end;
    }
    found
}
