//! A tick on several threads, with the result and the events of one.
//!
//! | who | does |
//! | --- | --- |
//! | the caller | lends each thread its [`Share`] of the bodies, by the [`Partition`] |
//! | all | animate their bodies, and find each one's reach |
//! | the caller | brings each of the [`Islands`] that is split into one share |
//! | all | finish the steps of their bodies, in order of creation |
//! | the caller | takes the bodies back, and merges the events |

use std::sync::{Arc, Mutex};

use super::World;
use super::arena::BodyArena;
use super::followers::Followers;
use super::islands::{Islands, are_tied};
use super::partition::Partition;
use super::share::{Overreach, Phase, Share, Task, make_room};
use super::tick::Pace;
use super::workers::{Job, Worker};
use crate::body::{Event, Step, StepContext};
use crate::broad_phase::{BroadPhase, FatBounds, Slots};

pub(super) const MOST_THREADS: usize = 64;
/// With less work in a tick, handing it over costs more than a second core gains. A walk on open
/// ground is 1.
const LEAST_WORK: usize = 800;
/// Fewer bodies that have so much work are packed into too few islands.
const LEAST_BODIES: usize = 400;
/// In a busy tick there is some work for every few bodies.
const MOST_BODIES_A_WALK: usize = 3;
/// After a tick that one thread did nearly all of, so many are stepped in order.
const PAUSE: u16 = 15;

/// Nothing in here has a say in any result.
#[derive(Clone, Default)]
pub(super) struct Threads {
    /// A world that finds them in use by a clone steps in order.
    pool: Option<Arc<Mutex<Pool>>>,
    /// Whether so many of the bodies moved in the last tick that visiting each twice, or prefetching
    /// it, may pay.
    pub(super) is_busy: bool,
    /// Whether that tick was also large enough for threads.
    may_pay: bool,
    /// How many more ticks are stepped in order.
    pause: u16,
}

struct Pool {
    workers: Vec<Worker<Share>>,
    /// The caller's and then each worker's.
    #[expect(clippy::vec_box, reason = "a share goes to its worker and back")]
    shares: Vec<Box<Share>>,
    partition: Partition,
    islands: Islands,
    /// Pairs of slots that are in different shares, and may be tied.
    crossings: Vec<(u32, u32)>,
    /// Each event's rank and its index in `unsorted`.
    keys: Vec<u64>,
    unsorted: Vec<Event>,
}

impl Threads {
    /// `count` includes the caller's thread, and 0 means one for each core.
    pub(super) fn new(count: usize) -> Self {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let count = if count == 0 { cores() } else { count }.min(MOST_THREADS);
        let workers: Vec<_> =
            (1..count).map_while(|n| Worker::start(format!("acmotion-{n}"))).collect();
        let pool = Pool {
            shares: (0..=workers.len()).map(|_| Box::default()).collect(),
            workers,
            partition: Partition::default(),
            islands: Islands::default(),
            crossings: Vec::new(),
            keys: Vec::new(),
            unsorted: Vec::new(),
        };
        Self {
            pool: (!pool.workers.is_empty()).then(|| Arc::new(Mutex::new(pool))),
            ..Self::default()
        }
    }

    /// Notes the `work` of a tick of so many `bodies`.
    pub(super) fn note_work(&mut self, work: usize, bodies: usize) {
        self.is_busy = work >= bodies / MOST_BODIES_A_WALK;
        self.may_pay = self.is_busy && work >= LEAST_WORK && bodies >= LEAST_BODIES;
    }
}

impl World {
    /// Steps every body on several threads, if that is likely to pay. Returns whether it did.
    pub(super) fn step_on_threads(&mut self, pace: Pace) -> bool {
        let Threads { pool: Some(pool), may_pay, pause, .. } = &mut self.threads else {
            return false;
        };
        let is_paused = std::mem::replace(pause, pause.saturating_sub(1)) > 0;
        if is_paused || !*may_pay || !pace.is_single_step() {
            return false;
        }
        let Ok(mut pool) = pool.try_lock() else { return false };
        let Self { map, broad_phase, arena, followers, events, time: now, order, .. } = self;
        let (slots, now, order) = (Arc::clone(&arena.order), *now, *order);

        let count = pool.shares.len();
        pool.partition.update(arena, broad_phase, count);
        pool.exchange(arena, broad_phase);
        pool.run(Phase::Animate(pace), &slots, &broad_phase.bounds);
        let is_unbounded = pool.shares.iter().any(|share| share.is_unbounded);
        if is_unbounded {
            pool.exchange(arena, broad_phase);
            for share in &mut pool.shares {
                share.events.clear();
                share.work = 0;
            }
            let Share { events, work, .. } = &mut *pool.shares[0];
            let mut cx = StepContext { map, broad_phase, events, now, order, work: 0 };
            finish_in_order(arena, &mut cx);
            *work = cx.work;
        } else {
            pool.unite_islands(broad_phase, followers);
            pool.run(Phase::Finish { map: map.clone(), now, order }, &slots, &broad_phase.bounds);
            pool.exchange(arena, broad_phase);
        }
        let each = || pool.shares.iter().map(|share| share.work);
        let work: usize = each().sum();
        let most = each().max().unwrap_or(0);
        *pause = if most * 8 >= work * 7 { PAUSE } else { 0 };
        // No deal would have helped an unbounded tick.
        pool.partition.count(1 + *pause, if is_unbounded { 0 } else { most * count - work });
        pool.merge_events(arena, events);
        drop(pool);
        self.threads.note_work(work, self.arena.order.len());
        true
    }
}

impl Pool {
    /// Lends each share its bodies, or takes them back.
    fn exchange(&mut self, arena: &mut BodyArena, broad_phase: &mut BroadPhase) {
        let (bodies, proxies) = (&mut arena.bodies, &mut broad_phase.proxies);
        self.shares.iter_mut().for_each(|share| share.resize(bodies.0.len(), proxies.len()));
        // A loaded world may have free slots beyond its last proxy.
        for (slot, &holder) in self.partition.holders.iter().enumerate().take(proxies.len()) {
            self.shares[usize::from(holder)].swap(slot, bodies, proxies);
        }
    }

    fn run(&mut self, phase: Phase, slots: &Arc<Vec<u32>>, bounds: &Arc<FatBounds>) {
        let task = Task { phase, slots: Arc::clone(slots), bounds: Arc::clone(bounds) };
        for (worker, mut share) in self.workers.iter().zip(self.shares.drain(1..)) {
            share.task = Some(task.clone());
            worker.hand_over(share);
        }
        self.shares[0].task = Some(task);
        self.shares[0].run();
        self.shares.extend(self.workers.iter().map(Worker::take_back));
        self.shares.iter_mut().for_each(|share| share.task = None);
    }

    /// Brings each island that is split into the share that has most of it.
    fn unite_islands(&mut self, broad_phase: &mut BroadPhase, followers: &Followers) {
        let Self { shares, partition: Partition { holders, .. }, islands, crossings, .. } = self;
        let overreaches = || shares.iter().flat_map(|share| &share.overreaches);
        for &Overreach { slot, reach, is_peaceful } in overreaches() {
            broad_phase.cover(slot, reach, is_peaceful);
        }
        let (bounds, searched) = (&*broad_phase.bounds, &mut Slots::new());
        crossings.clear();
        make_room(crossings, holders.len());
        shares.iter().for_each(|share| crossings.extend_from_slice(&share.crossings));
        for &Overreach { slot, reach, is_peaceful } in overreaches() {
            let near = bounds.near(reach, slot, is_peaceful, searched).iter();
            let elsewhere =
                near.filter(|&&other| holders[other as usize] != holders[slot as usize]);
            crossings.extend(elsewhere.map(|&other| (slot, other)));
        }

        islands.begin_tick(holders.len());
        for &(slot, other) in crossings.iter() {
            let body_at = |slot: u32| shares[usize::from(holders[slot as usize])].bodies.at(slot);
            if holders[slot as usize] != holders[other as usize]
                && let (Some(body), Some(other)) = (body_at(slot), body_at(other))
                && are_tied(body, other)
            {
                unite(islands.find(body, body_at, bounds, followers), shares, holders);
            }
        }
    }

    /// In the order of steps, with each body's hooks before its other events.
    fn merge_events(&mut self, arena: &BodyArena, events: &mut Vec<Event>) {
        let Self { shares, keys, unsorted, .. } = self;
        unsorted.clear();
        shares.iter().for_each(|share| unsorted.extend_from_slice(&share.hooks));
        shares.iter().for_each(|share| unsorted.extend_from_slice(&share.events));
        shares.iter_mut().for_each(|share| share.expect_events(unsorted.capacity()));
        keys.clear();
        let key =
            |(index, event): (u64, &Event)| u64::from(arena.rank(event.body.index)) << 32 | index;
        keys.extend((0..).zip(unsorted.iter()).map(key));
        keys.sort_unstable();
        events.extend(keys.iter().map(|&key| unsorted[key as u32 as usize]));
    }
}

/// Moves all of an `island` to the share that has most of it.
fn unite(island: &[u32], shares: &mut [Box<Share>], holders: &mut [u8]) {
    let mut votes = [0u32; MOST_THREADS];
    island.iter().for_each(|&slot| votes[usize::from(holders[slot as usize])] += 1);
    let to = (0..shares.len()).max_by_key(|&share| votes[share]).unwrap_or(0);
    for slot in island.iter().map(|&slot| slot as usize) {
        let from = usize::from(std::mem::replace(&mut holders[slot], to as u8));
        if let Ok([old, new]) = shares.get_disjoint_mut([from, to]) {
            new.swap(slot, &mut old.bodies, &mut old.proxies);
            (old.has_traded, new.has_traded) = (true, true);
        }
    }
}

/// Finishes on one thread the steps that have been begun.
fn finish_in_order(arena: &mut BodyArena, cx: &mut StepContext) {
    for &slot in arena.order.iter() {
        cx.order += 1;
        if let Some((body, target)) = arena.bodies.with_target(slot) {
            body.step(Step::Begun, target, cx);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::random_crowd::{self, LANDBLOCKS, RandomCrowd};

    /// Compares each tick on `threads` with one in order. Returns how many were stepped by islands.
    fn ticks_on_islands(
        mut in_order: RandomCrowd,
        threads: usize,
        ticks: u32,
        is_forced: bool,
    ) -> usize {
        let mut shared = in_order.clone();
        shared.world.set_threads(threads);
        let islands_tick = |crowd: &RandomCrowd| {
            crowd.world.threads.pool.as_ref().unwrap().lock().unwrap().islands.tick
        };
        for tick in 0..ticks {
            let (seconds, _) = (in_order.give_commands(), shared.give_commands());
            if is_forced {
                (shared.world.threads.may_pay, shared.world.threads.pause) = (true, 0);
            }
            in_order.world.advance(seconds).unwrap();
            shared.world.advance(seconds).unwrap();
            let [in_order, shared] =
                [&in_order, &shared].map(|crowd| (crowd.world.hash(), crowd.world.events()));
            assert_eq!(shared, in_order, "in tick {tick} on {threads} threads");
        }
        islands_tick(&shared) as usize
    }

    #[test]
    fn islands_give_the_bits_and_the_events_of_steps_in_order() {
        let assets = random_crowd::assets();
        let counts = (100..114).zip(LANDBLOCKS.into_iter().cycle()).map(|(seed, landblock)| {
            let crowd = RandomCrowd::new(&assets, landblock, seed);
            ticks_on_islands(crowd, [2, 3, 8][seed as usize % 3], 100, true)
        });
        let count: usize = counts.sum();
        assert!(count > 200, "only {count} ticks were shared out");
    }

    #[test]
    fn a_busy_crowd_uses_its_threads_and_a_small_one_does_not() {
        let assets = random_crowd::assets();
        let busy = ticks_on_islands(RandomCrowd::busy(&assets, LANDBLOCKS[1], 1), 2, 100, false);
        // Most of it is soon one island, after which only every sixteenth tick tries the threads.
        assert!(busy > 15, "only {busy} ticks were shared out");
        assert_eq!(ticks_on_islands(RandomCrowd::new(&assets, LANDBLOCKS[1], 1), 2, 20, false), 0);
    }
}
