//! Time.

use super::World;
use super::crew::Crew;
use crate::body::{Body, Stage};
use crate::error::within;
use crate::{Error, Result};

/// Retail steps once more than this has gathered.
pub(crate) const SHORTEST_STEP: f64 = (1.0_f32 / 30.0) as f64;
const LONGEST_STEP: f32 = 0.2;
/// A longer gap is dropped.
const LONGEST_GAP: f64 = 2.0;

/// How time becomes steps.
#[derive(Clone, Copy)]
pub(super) enum Pace {
    Exactly(f32),
    Gathering(f64),
}

/// The steps of one body in one tick: some of the longest, and perhaps a last one.
#[derive(Clone, Copy)]
struct Steps {
    longest: u32,
    last: Option<f32>,
}

impl Pace {
    /// If the tick is one step for a body that has `gathered` so much, how long that is.
    #[inline]
    pub(super) fn single_step(self, gathered: &mut f64) -> Option<f32> {
        let mut left = *gathered;
        let Steps { longest: 0, last: Some(dt) } = self.steps(&mut left) else { return None };
        *gathered = left;
        Some(dt)
    }

    #[inline]
    fn steps(self, gathered: &mut f64) -> Steps {
        let seconds = match self {
            Self::Exactly(dt) => return Steps { longest: 0, last: Some(dt) },
            Self::Gathering(seconds) => seconds,
        };
        *gathered += seconds;
        let mut longest = 0;
        if *gathered > LONGEST_GAP {
            *gathered = 0.0;
        }
        while *gathered > f64::from(LONGEST_STEP) {
            *gathered -= f64::from(LONGEST_STEP);
            longest += 1;
        }
        Steps {
            longest,
            last: (*gathered > SHORTEST_STEP).then(|| std::mem::take(gathered) as f32),
        }
    }
}

impl World {
    /// Steps every body exactly once, by `dt` seconds, from 0 to 2. This suits a fixed rate.
    pub fn tick(&mut self, dt: f32) -> Result<()> {
        within("dt", dt, 0.0..=LONGEST_GAP as f32)?;
        self.run(f64::from(dt), Pace::Exactly(dt));
        Ok(())
    }

    /// Lets `seconds` pass as retail does, which suits a frame rate that varies.
    ///
    /// A body steps once more than 1/30 s has gathered, takes a gap in steps of at most 0.2 s, and
    /// drops a gap of over 2 s.
    pub fn advance(&mut self, seconds: f64) -> Result<()> {
        if !(0.0..=1e9).contains(&seconds) {
            let cause = format!("must be from 0 to a billion, not {seconds:?}");
            return Err(Error::invalid("the seconds to advance", cause));
        }
        self.run(seconds, Pace::Gathering(seconds));
        Ok(())
    }

    /// Steps on this many threads from now on, counting the caller's, and on 64 at most. The
    /// default is 1, and 0 means one for each core. Clones share the threads.
    ///
    /// The result is the same bit for bit, events and their order included. It pays from a few
    /// hundred moving bodies.
    pub fn set_threads(&mut self, threads: usize) {
        self.crew = Crew::of(threads);
    }

    fn run(&mut self, seconds: f64, pace: Pace) {
        self.pass(seconds, |crew, bodies, stage| crew.step_all(bodies, pace, stage));
    }

    pub(super) fn pass(
        &mut self,
        seconds: f64,
        step_all: impl FnOnce(&mut Crew, &mut [Option<Body>], &mut Stage),
    ) {
        self.keep_to_memory_budget();
        self.time += seconds;
        self.events.clear();
        self.events.append(&mut self.coming_events);
        let Self { map, crowd, events, roster, crew, .. } = self;
        let stage = &mut Stage { map, crowd, events, now: self.time, turn: self.turns };
        step_all(crew, roster.places_mut(), stage);
        self.turns = stage.turn;
        self.carry();
    }
}

/// Takes each of `bodies` through the tick, in order.
#[inline(never)]
pub(super) fn step_each(bodies: &mut [Option<Body>], pace: Pace, stage: &mut Stage) {
    for body in bodies.iter_mut().flatten() {
        stage.turn += 1;
        let Steps { longest, last } = pace.steps(&mut body.gathered);
        match last {
            Some(dt) if longest == 0 && body.is_walker() => body.walk(dt, stage),
            _ => take_steps(body, Steps { longest, last }, stage),
        }
    }
}

#[inline(never)]
fn take_steps(body: &mut Body, Steps { longest, last }: Steps, stage: &mut Stage) {
    let target = body.steering.target().and_then(|id| Some(stage.crowd.get(id)?.as_target()));
    if let Some(log) = &mut body.log {
        log.clear();
    }
    for dt in std::iter::repeat_n(LONGEST_STEP, longest as usize).chain(last) {
        body.step(dt, target.as_ref(), stage);
    }
}
