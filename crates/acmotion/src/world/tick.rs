//! Time.

use super::World;
use crate::body::Stage;
use crate::error::within;
use crate::{Error, Result};

/// Retail steps once more than this has gathered.
const SHORTEST_STEP: f64 = (1.0_f32 / 30.0) as f64;
const LONGEST_STEP: f32 = 0.2;
/// A longer gap is dropped.
const LONGEST_GAP: f64 = 2.0;

/// How time becomes steps.
#[derive(Clone, Copy)]
enum Pace {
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

    /// Steps on this many threads from now on. The default is 1, and 0 means one for each core.
    /// The result is the same bit for bit, events and their order included.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    fn run(&mut self, seconds: f64, pace: Pace) {
        self.time += seconds;
        self.events.clear();
        self.events.append(&mut self.coming_events);
        for place in 0..self.order.len() {
            self.step_body(place, pace);
        }
        self.turns += self.order.len() as u64;
    }

    #[inline]
    fn step_body(&mut self, place: usize, pace: Pace) {
        let slot = self.order[place] as usize;
        let followed = self.slots[slot].body.as_ref().and_then(|body| body.steering.target());
        let target = followed.and_then(|id| Some(self.body(id).ok()?.as_target()));
        let Some(body) = &mut self.slots[slot].body else { return };
        let stage = &mut Stage {
            map: &self.map,
            crowd: &mut self.crowd,
            events: &mut self.events,
            now: self.time,
            turn: self.turns + 1 + place as u64,
        };
        if let Some(log) = &mut body.log {
            log.clear();
        }
        let Steps { longest, last } = pace.steps(&mut body.gathered);
        for dt in std::iter::repeat_n(LONGEST_STEP, longest as usize).chain(last) {
            body.step(dt, target.as_ref(), stage);
        }
    }
}
