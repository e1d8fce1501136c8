//! The flight of a jump or a missile.

use crate::body::{Material, Physics};
use crate::error::{modest, within};
use crate::space::{Position, Vec3};
use crate::sweep::{Mover, Obstacle, Surface, Sweep};
use crate::{Result, World};

/// The path of something that was thrown.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flight {
    /// The start, and then the position after each step. It is never empty.
    pub path: Vec<Position>,
    /// How it ended, at the last of `path`.
    pub end: FlightEnd,
    /// The first thing that it bounced off or stuck in.
    pub obstacle: Option<Obstacle>,
}

/// How a [`Flight`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FlightEnd {
    /// On walkable ground.
    Landed,
    /// A missile hit something, or the world ended.
    Stopped,
    /// The time was up.
    StillFlying,
}

impl World {
    /// Throws `mover` with a `velocity` in m/s and world axes, and follows it as a body would fly:
    /// in steps of `dt` seconds (0.001 to 0.2), for at most `seconds` (up to 600).
    ///
    /// A jump's velocity has [`Skills::jump_speed`](crate::Skills::jump_speed) for its z. Its level
    /// part is 3.12 m/s at a walk, and 4 m/s times the run rate at a run.
    pub fn arc(
        &self,
        mover: &Mover,
        from: Position,
        velocity: Vec3,
        dt: f32,
        seconds: f32,
    ) -> Result<Flight> {
        mover.check()?;
        let steps =
            libm::ceilf(within("seconds", seconds, 0.0..=600.0)? / within("dt", dt, 0.001..=0.2)?);
        let map = self.map.for_query();
        let start = Sweep::exactly(&map, mover, &from.checked()?)?.stay();
        let material = Material { is_inelastic: mover.filter.is_missile, ..Material::USUAL };
        let mut physics = Physics::new(start.position);
        physics.set_velocity(modest("velocity", velocity)?);
        physics.contact_state.contact =
            start.contact_state.contact.filter(|c| velocity.dot(c.plane.normal) > 0.01);

        let mut flight =
            Flight { path: vec![start.position], end: FlightEnd::StillFlying, obstacle: None };
        for _ in 0..steps as u32 {
            let position = physics.position;
            let mut sweep = Sweep::new(&map, mover, &position, map.try_cell(position.cell)?);
            sweep.meet(&self.broad_phase);
            let has_stopped = physics.fly(&mut sweep, dt, mover, &material);
            flight.obstacle = flight.obstacle.or(sweep.obstacle());
            flight.path.push(physics.position);
            if has_stopped || physics.is_standing() {
                flight.end = if has_stopped { FlightEnd::Stopped } else { FlightEnd::Landed };
                break;
            }
        }
        Ok(flight)
    }
}

impl Physics {
    /// One step of `dt` seconds with no root motion, by a `sweep` that starts where the body is.
    /// Returns whether a missile has hit something or the world has ended.
    pub(crate) fn fly(
        &mut self,
        sweep: &mut Sweep,
        dt: f32,
        mover: &Mover,
        material: &Material,
    ) -> bool {
        let position = self.position;
        let frame = self.integrate(position.frame(), dt, mover, material);
        sweep.resume(&self.contact_state, self.velocity);
        let facing = self.facing(&frame, mover, material);
        let swept = sweep.advance_or_fall(position.cell, frame.origin - position.origin, facing);
        let mut has_stopped = sweep.obstacle().is_some_and(|o| o.surface == Surface::Void);
        if swept.is_ok() {
            let result = sweep.result();
            self.take(&result);
            has_stopped |= self.rebound(&result, false, material);
        }
        has_stopped
    }
}
