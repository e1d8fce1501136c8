//! How fast bodies really move.

use super::entry;
use crate::error::within;
use crate::hash::{Hashed, hash_all};
use crate::{Body, BodyId, BodyMut, Position, Result, Vec3, World, saved_structs};

/// Less time than this is the rounding of a tick in which the body took no step.
const SHORTEST_TIME: f64 = 1e-6;

/// Measures one body's velocity.
#[derive(Clone, Copy)]
pub(super) struct Gauge {
    pub(super) body: BodyId,
    /// The least seconds between `older` and `newer`.
    window: f32,
    /// The velocity is the mean since this sample.
    older: Sample,
    newer: Sample,
    /// The body's own time, when the velocity was last taken.
    time: f64,
    velocity: Vec3,
}

#[derive(Clone, Copy)]
struct Sample {
    time: f64,
    position: Position,
}

impl Sample {
    fn of(body: &Body, world: &World) -> Self {
        Self { time: world.time - body.gathered, position: body.position() }
    }
}

impl Gauge {
    fn new(body: &Body, window: f32, world: &World) -> Self {
        let now = Sample::of(body, world);
        Self { body: body.id, window, older: now, newer: now, time: now.time, velocity: Vec3::ZERO }
    }

    pub(super) fn update(&mut self, world: &World) {
        let Ok(body) = world.body(self.body) else { return };
        let now = Sample::of(body, world);
        if now.time - self.time < SHORTEST_TIME {
            return;
        }
        if now.time - self.newer.time >= f64::from(self.window) {
            self.older = std::mem::replace(&mut self.newer, now);
        }
        let seconds = (now.time - self.older.time) as f32;
        self.velocity = self.older.position.offset_to(&now.position) / seconds;
        self.time = now.time;
    }
}

impl BodyMut<'_> {
    /// Measures its [real velocity](World::real_velocity) from now on, or with `None` stops.
    ///
    /// With a `window` of 0 it is that of the last step, which jumps about, since clips move a body
    /// by whole frames. Otherwise it is the mean over one to two windows, of up to 10 seconds each.
    /// A quarter of a second is steady enough to lead a shot.
    pub fn measure_velocity(&mut self, window: Option<f32>) -> Result<()> {
        let window = window.map(|seconds| within("the window", seconds, 0.0..=10.0)).transpose()?;
        let gauge = window.map(|window| Gauge::new(self, window, self.world));
        if gauge.is_some() || self.world.tracking.is_some() {
            *entry(&mut self.world.tracking_mut().gauges, self.id) = gauge;
        }
        Ok(())
    }
}

impl World {
    /// How fast a body has really moved, in m/s and world axes: by walking, flying and
    /// [being put](BodyMut::set_position), but not by a teleport. `None` unless that is
    /// [measured](BodyMut::measure_velocity).
    pub fn real_velocity(&self, id: BodyId) -> Result<Option<Vec3>> {
        self.body(id)?;
        Ok(self.gauge(id).map(|gauge| gauge.velocity))
    }

    fn gauge(&self, id: BodyId) -> Option<&Gauge> {
        self.tracking.as_ref()?.gauges.get(id.index as usize)?.as_ref()
    }

    /// A body was teleported, which is no movement.
    pub(in crate::world) fn track_teleport(&mut self, id: BodyId) {
        if let (Some(gauge), Ok(body)) = (self.gauge(id), self.body(id)) {
            let fresh = Gauge::new(body, gauge.window, self);
            *entry(&mut self.tracking_mut().gauges, id) = Some(fresh);
        }
    }
}

impl Hashed for Gauge {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        let Self { body, window, older, newer, time, velocity } = self;
        hash_all!(feed; body, window, time, velocity);
        hash_all!(feed; older.time, older.position, newer.time, newer.position);
    }
}

saved_structs! {
    Gauge { body, window, older, newer, time, velocity };
    Sample { time, position };
}
