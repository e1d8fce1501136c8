//! Steps bodies on several threads, with the result of one.
//!
//! The calling thread goes through all bodies in order, and it alone sees the crowd. The others run
//! ahead of it and [draft](crate::body::Draft) steps in batches, so that it has only to check them.
//! What nobody has drafted in time, it steps itself.

use std::sync::{Arc, Mutex, MutexGuard, TryLockError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::tick::{Pace, step_each};
use crate::body::{Body, Draft, Event, Stage, Workings};
use crate::crowd::Crowd;
use crate::map::Map;

const MOST_THREADS: usize = 64;
/// The bodies in a batch.
const BATCH: usize = 24;

/// A body that had somebody near is not drafted for so many ticks. It is likely to again, and each
/// wasted draft moves its memory to another core and back.
const TICKS_IN_COMPANY: u8 = 5;

/// Nothing in here has a say in any result.
#[derive(Default)]
pub(super) struct Crew {
    /// The threads besides the caller's, and an empty crowd for them to sweep through.
    helpers: Option<Arc<(ThreadPool, Crowd)>>,
    /// One for each batch, kept for its memory.
    sheets: Vec<Sheet>,
    /// How many batches the caller steps itself, to give the helpers a start. It follows the load,
    /// and so a body stays in one core's cache from tick to tick.
    head_start: usize,
}

/// The drafts of one batch.
#[derive(Default)]
struct Sheet {
    /// Each with the number of its hooks. `None` for a step that cannot be drafted.
    drafts: Vec<Option<(Draft, u32)>>,
    workings: Vec<Workings>,
    hooks: Vec<Event>,
    /// For how many more ticks each body is left to the caller.
    in_company: [u8; BATCH],
}

/// Aligned so that two cores seldom want the same cache line.
#[repr(align(128))]
struct Batch<'a> {
    bodies: &'a mut [Option<Body>],
    sheet: &'a mut Sheet,
    is_begun: bool,
}

impl Crew {
    /// Where threads cannot be started, as in WebAssembly, the caller works alone.
    pub(super) fn of(threads: usize) -> Self {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let helpers = if threads == 0 { cores() } else { threads }.min(MOST_THREADS) - 1;
        let start = || {
            let pool = ThreadPoolBuilder::new().thread_name(|i| format!("acmotion-{i}"));
            Some(Arc::new((pool.num_threads(helpers).build().ok()?, Crowd::new())))
        };
        Self { helpers: (helpers > 0).then(start).flatten(), ..Self::default() }
    }

    pub(super) fn step_all(&mut self, bodies: &mut [Option<Body>], pace: Pace, stage: &mut Stage) {
        let Some((pool, nobody)) = self.helpers.as_deref().filter(|_| bodies.len() > BATCH) else {
            return step_each(bodies, pace, stage);
        };
        self.sheets.resize_with(bodies.len().div_ceil(BATCH), Sheet::default);
        let batch = |(bodies, sheet)| Mutex::new(Batch { bodies, sheet, is_begun: false });
        let batches: Vec<_> = bodies.chunks_mut(BATCH).zip(&mut self.sheets).map(batch).collect();
        let (own, offered) = batches.split_at(self.head_start.min(batches.len() - 1));

        let (map, now, helpers) = (stage.map, stage.now, pool.current_num_threads());
        let mut is_outrun = false;
        pool.in_place_scope(|scope| {
            for helper in 0..helpers {
                let share = offered.iter().skip(helper).step_by(helpers);
                scope.spawn(move |_| {
                    for mut batch in share.filter_map(|batch| batch.try_lock().ok()) {
                        batch.draft(pace, now, (map, nobody));
                    }
                });
            }
            own.iter().for_each(|batch| wait_for(batch).0.finish(pace, stage));
            for batch in offered {
                let (mut batch, has_waited) = wait_for(batch);
                is_outrun |= has_waited || !batch.is_begun;
                batch.finish(pace, stage);
            }
        });
        let shift = batches.len().div_ceil(128);
        self.head_start =
            if is_outrun { own.len() + shift } else { own.len().saturating_sub(shift) };
    }
}

impl Clone for Crew {
    fn clone(&self) -> Self {
        Self { helpers: self.helpers.clone(), sheets: Vec::new(), head_start: self.head_start }
    }
}

/// Also says whether it had to wait. A batch is drafted sooner than a sleeping thread is woken.
fn wait_for<T>(lock: &Mutex<T>) -> (MutexGuard<'_, T>, bool) {
    let mut has_waited = false;
    loop {
        match lock.try_lock() {
            Ok(guard) => return (guard, has_waited),
            // The scope passes the helper's panic on.
            Err(TryLockError::Poisoned(poisoned)) => return (poisoned.into_inner(), has_waited),
            Err(TryLockError::WouldBlock) => std::thread::yield_now(),
        }
        has_waited = true;
    }
}

impl Batch<'_> {
    #[inline(never)]
    fn draft(&mut self, pace: Pace, now: f64, scene: (&Map, &Crowd)) {
        if std::mem::replace(&mut self.is_begun, true) {
            return;
        }
        let Sheet { drafts, workings, hooks, in_company } = self.sheet;
        drafts.clear();
        hooks.clear();
        workings.resize_with(BATCH, Workings::default);
        let each = self.bodies.iter_mut().zip(workings).zip(in_company);
        drafts.extend(each.map(|((body, workings), in_company)| {
            if std::mem::replace(in_company, in_company.saturating_sub(1)) > 0 {
                return None;
            }
            let body = body.as_mut().filter(|body| body.can_draft())?;
            let (dt, earlier_hooks) = (pace.single_step(&mut body.gathered)?, hooks.len());
            let draft = body.draft((dt, now), scene, hooks, workings);
            Some((draft, (hooks.len() - earlier_hooks) as u32))
        }));
    }

    fn finish(&mut self, pace: Pace, stage: &mut Stage) {
        if !std::mem::replace(&mut self.is_begun, true) {
            return step_each(self.bodies, pace, stage);
        }
        let Sheet { drafts, workings, hooks, in_company } = self.sheet;
        let mut hooks = hooks.iter();
        let each = self.bodies.iter_mut().zip(&*drafts).zip(workings.iter().zip(in_company));
        for ((body, draft), (workings, in_company)) in each {
            let Some((draft, hook_count)) = draft else {
                step_each(std::slice::from_mut(body), pace, stage);
                continue;
            };
            stage.turn += 1;
            hooks.by_ref().take(*hook_count as usize).for_each(|&hook| stage.events.push(hook));
            if draft.finish(body, workings, stage) {
                *in_company = TICKS_IN_COMPANY;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::World;
    use crate::riot::{self, LANDBLOCKS, Riot};

    /// As if the helpers had drafted every step before the caller began.
    fn advance_by_drafts(world: &mut World, seconds: f64) {
        world.pass(seconds, |_, bodies, stage| {
            let (pace, nobody) = (Pace::Gathering(seconds), Crowd::new());
            let mut sheets: Vec<_> = bodies.chunks(BATCH).map(|_| Sheet::default()).collect();
            let batch = |(bodies, sheet)| Batch { bodies, sheet, is_begun: false };
            let mut batches: Vec<_> =
                bodies.chunks_mut(BATCH).zip(&mut sheets).map(batch).collect();
            batches.iter_mut().for_each(|batch| batch.draft(pace, stage.now, (stage.map, &nobody)));
            batches.iter_mut().for_each(|batch| batch.finish(pace, stage));
        });
    }

    #[test]
    fn drafted_steps_give_the_bits_and_the_events_of_steps_in_turn() {
        let assets = riot::assets();
        for (seed, landblock) in (100..114).zip(LANDBLOCKS.into_iter().cycle()) {
            let mut in_turn = Riot::new(&assets, landblock, seed);
            let mut drafted = in_turn.clone();
            for tick in 0..150 {
                let (seconds, _) = (in_turn.stir(), drafted.stir());
                in_turn.world.advance(seconds).unwrap();
                advance_by_drafts(&mut drafted.world, seconds);
                let [in_turn, drafted] =
                    [&in_turn, &drafted].map(|riot| (riot.world.hash(), riot.world.events()));
                assert_eq!(drafted, in_turn, "in tick {tick} of seed {seed}");
            }
        }
    }
}
