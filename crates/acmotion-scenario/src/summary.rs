//! A whole run in one line.

use std::time::Instant;

use acmotion::Position;
use serde::Serialize;

use crate::{Error, Result, Runner};

/// Metres around each body whose landblocks are read before the clock starts.
const READ_AHEAD: f32 = 100.0;

/// How fast a run went and where it ended. It serialises as the line of `sim --summary`.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Summary {
    /// The number of bodies.
    pub bodies: usize,
    /// The number of ticks played.
    pub ticks: u32,
    /// Their wall time.
    pub seconds: f64,
    /// `bodies * ticks / seconds`, or 0 if no time passed.
    pub body_ticks_per_second: u64,
    /// Metres from each tick's position to the next, summed over all bodies.
    pub distance: f64,
    /// The bodies on walkable ground at the end.
    pub on_ground: usize,
    /// The world's hash at the end, as 16 hex digits: JSON readers lose the bits of a number so large.
    pub hash: String,
}

impl Runner {
    fn positions(&self) -> impl Iterator<Item = Position> {
        let position = |index| self.world().position(self.id(index));
        (0..self.bodies().len())
            .map(move |index| position(index).expect("a scenario's bodies stay in its world"))
    }

    /// Plays the remaining ticks against the clock.
    pub fn summarize(&mut self) -> Result<Summary> {
        let mut places: Vec<_> = self.positions().collect();
        for &place in &places {
            self.world()
                .load_around(place, READ_AHEAD)
                .map_err(|error| Error::new(String::new(), error))?;
        }
        let (first_tick, mut distance, mut now) = (self.tick(), 0.0, Vec::new());
        let start = Instant::now();
        while !self.is_done() {
            self.step()?;
            now.clear();
            now.extend(self.positions());
            distance = (places.iter().zip(&now))
                .fold(distance, |sum, (from, to)| sum + f64::from(from.distance_to(to)));
            std::mem::swap(&mut places, &mut now);
        }
        let seconds = start.elapsed().as_secs_f64();
        let (bodies, ticks) = (places.len(), self.tick() - first_tick);
        let rate = if seconds > 0.0 { bodies as f64 * f64::from(ticks) / seconds } else { 0.0 };
        Ok(Summary {
            bodies,
            ticks,
            seconds,
            body_ticks_per_second: rate.round() as u64,
            distance,
            on_ground: self.bodies().filter(|body| body.on_ground()).count(),
            hash: format!("{:016x}", self.world().hash()),
        })
    }
}
