//! Time.

use super::World;
use super::prefetching::Prefetching;
use super::threads::Threads;
use crate::body::{Step, StepContext};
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
pub(super) struct Steps {
    longest: u32,
    pub(super) last: Option<f32>,
}

impl Pace {
    /// Whether no body takes more than one step in the tick.
    pub(super) fn is_single_step(self) -> bool {
        match self {
            Self::Exactly(_) => true,
            Self::Gathering(seconds) => seconds + SHORTEST_STEP < f64::from(LONGEST_STEP),
        }
    }

    /// Takes the tick's steps out of the time that a body has `gathered`.
    #[inline]
    pub(super) fn steps(self, gathered: &mut f64) -> Steps {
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
    /// The result is the same bit for bit, events and their order included. The other threads are
    /// used only while a tick has the work of 800 bodies that walk in the open, or of 400 among
    /// walls, since fewer step faster on one. The gain depends on the machine, so measure it.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = Threads::new(threads);
    }

    fn run(&mut self, seconds: f64, pace: Pace) {
        self.keep_to_memory_budget();
        self.track_commands();
        self.time += seconds;
        self.events.clear();
        self.events.append(&mut self.coming_events);
        if !self.step_on_threads(pace) {
            self.step_in_order(pace);
        }
        self.order += self.arena.order.len() as u64;
        self.carry();
        self.track_steps();
        if cfg!(debug_assertions) {
            self.check_invariants();
        }
    }

    #[inline(never)]
    fn step_in_order(&mut self, pace: Pace) {
        let prefetching = Prefetching::of(self.arena.order.len(), self.threads.is_busy);
        let Self { map, broad_phase, arena, events, time: now, order, .. } = self;
        let cx = &mut StepContext { map, broad_phase, events, now: *now, order: *order, work: 0 };
        let mut slots = arena.order.iter();
        while let Some(&slot) = slots.next() {
            cx.order += 1;
            prefetching.start(slots.as_slice(), &arena.bodies, cx.broad_phase);
            let Some((body, target)) = arena.bodies.with_target(slot) else { continue };
            body.forget_last_sweep();
            if !body.takes_steps() {
                continue;
            }
            let Steps { longest, last } = pace.steps(&mut body.gathered);
            (0..longest).for_each(|_| body.step(Step::Whole(LONGEST_STEP), target, cx));
            if let Some(dt) = last {
                body.step(Step::Whole(dt), target, cx);
            }
        }
        let work = cx.work;
        self.threads.note_work(work, self.arena.order.len());
    }
}
