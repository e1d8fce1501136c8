//! A tick on several threads, with the result and the events of one.
//!
//! | who | does |
//! | --- | --- |
//! | the caller | lends each thread the [`Share`] of bodies that it had in the last tick |
//! | all | animate their bodies, and find each one's reach |
//! | the caller | brings each of the [`Islands`] into one share, and evens out the shares |
//! | all | finish the steps of their bodies, in order of creation |
//! | the caller | takes the bodies back, and merges the events |

use std::sync::{Arc, Mutex};

use super::World;
use super::arena::BodyArena;
use super::followers::Followers;
use super::islands::Islands;
use super::share::{Phase, Share, Task, finish_steps};
use super::tick::Pace;
use super::workers::{Job, Worker};
use crate::body::{Event, StepContext};
use crate::broad_phase::{BroadPhase, FatBounds, Slots};

const MOST_THREADS: usize = 64;
/// Threads pay only in a tick with this many sweeps, and with one for every few bodies.
const LEAST_SWEEPS: usize = 192;
const MOST_BODIES_A_SWEEP: usize = 3;
/// After a tick that one thread did nearly all of, so many are stepped in order.
const PAUSE: u32 = 15;

/// Nothing in here has a say in any result.
#[derive(Clone, Default)]
pub(super) struct Threads {
    /// A world that finds them in use by a clone steps in order.
    pool: Option<Arc<Mutex<Pool>>>,
    /// In the last tick.
    pub(super) sweeps: usize,
    /// How many more ticks are stepped in order.
    pause: u32,
}

struct Pool {
    workers: Vec<Worker<Share>>,
    /// The caller's and then each worker's. The caller's holds the world's own lists during a tick.
    #[expect(clippy::vec_box, reason = "a share goes to its worker and back")]
    shares: Vec<Box<Share>>,
    /// By slot, the index of the share that has the body, or last had it.
    holders: Vec<u8>,
    /// By share, how many bodies it has.
    loads: Vec<usize>,
    islands: Islands,
    /// The last slot that was tried for evening out the shares.
    cursor: usize,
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
            holders: Vec::new(),
            loads: Vec::new(),
            islands: Islands::default(),
            cursor: 0,
            keys: Vec::new(),
            unsorted: Vec::new(),
        };
        Self {
            pool: (!pool.workers.is_empty()).then(|| Arc::new(Mutex::new(pool))),
            ..Self::default()
        }
    }
}

impl World {
    /// Steps every body on several threads, if that is likely to pay. Returns whether it did.
    pub(super) fn step_on_threads(&mut self, pace: Pace) -> bool {
        let Threads { pool: Some(pool), sweeps, pause } = &mut self.threads else { return false };
        let is_busy = *sweeps >= LEAST_SWEEPS.max(self.arena.order.len() / MOST_BODIES_A_SWEEP);
        if std::mem::replace(pause, pause.saturating_sub(1)) > 0
            || !is_busy
            || !pace.is_single_step()
        {
            return false;
        }
        let Ok(mut pool) = pool.try_lock() else { return false };
        let Self { map, broad_phase, arena, followers, events, time: now, order, .. } = self;
        let (slots, now, order) = (Arc::clone(&arena.order), *now, *order);

        pool.exchange(arena, broad_phase, true);
        pool.run(Phase::Animate(pace), &slots, &broad_phase.bounds);
        if pool.shares.iter().any(|share| share.is_unbounded) {
            pool.exchange(arena, broad_phase, false);
            pool.shares.iter_mut().for_each(|share| share.events.clear());
            let events = &mut pool.shares[0].events;
            let mut cx = StepContext { map, broad_phase, events, now, order, sweeps: 0 };
            finish_steps(&mut arena.bodies, &slots, &mut cx);
            (*sweeps, *pause) = (cx.sweeps, PAUSE);
        } else {
            pool.unite_islands(broad_phase, followers);
            pool.even_out(&broad_phase.bounds, followers);
            pool.run(Phase::Finish { map: map.clone(), now, order }, &slots, &broad_phase.bounds);
            pool.exchange(arena, broad_phase, false);
            *sweeps = pool.shares.iter().map(|share| share.sweeps).sum();
            *pause =
                if pool.loads.iter().any(|load| load * 4 > slots.len() * 3) { PAUSE } else { 0 };
        }
        pool.merge_events(arena, events);
        true
    }
}

impl Pool {
    /// Lends each share its bodies, or takes them back.
    fn exchange(&mut self, arena: &mut BodyArena, broad_phase: &mut BroadPhase, lends: bool) {
        let count = self.shares.len();
        let [own, others @ ..] = &mut *self.shares else { return };
        let mut swap_with_world = |own: &mut Share| {
            std::mem::swap(&mut own.bodies, &mut arena.bodies);
            std::mem::swap(&mut own.proxies, &mut broad_phase.proxies);
        };
        if lends {
            swap_with_world(own);
            // Bodies that were made together are often together, so they start in one share.
            let (known, slots) = (self.holders.len(), own.bodies.0.len());
            self.holders.extend((known..slots).map(|slot| (slot / 16 % count) as u8));
            self.holders.truncate(slots);
            for other in others.iter_mut() {
                other.bodies.0.resize(slots, None);
                other.proxies.resize(own.proxies.len(), None);
            }
        }
        for (slot, &holder) in self.holders.iter().enumerate() {
            if let Some(other) = others.get_mut(usize::from(holder).wrapping_sub(1)) {
                other.swap(own, slot);
            }
        }
        if !lends {
            swap_with_world(own);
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
        let Self { shares, holders, loads, islands, .. } = self;
        loads.clear();
        loads.extend(shares.iter().map(|share| share.reaches.len()));
        islands.begin_tick(shares[0].proxies.len(), shares.iter().flat_map(|share| &share.reaches));
        for reach in shares.iter().flat_map(|share| &share.overreaches) {
            broad_phase.cover(reach.slot, reach.disc, reach.is_peaceful);
        }
        let (bounds, searched) = (&*broad_phase.bounds, &mut Slots::new());
        for Share { overreaches, crossings, .. } in shares.iter_mut().map(Box::as_mut) {
            for reach in overreaches {
                let near = bounds.near(reach.disc, Some(reach.slot), reach.is_peaceful, searched);
                let is_elsewhere = |&&other: &&u32| {
                    holders.get(other as usize) != holders.get(reach.slot as usize)
                };
                crossings
                    .extend(near.iter().filter(is_elsewhere).map(|&other| (reach.slot, other)));
            }
        }

        for share in 0..self.shares.len() {
            let crossings = std::mem::take(&mut self.shares[share].crossings);
            for &(slot, other) in &crossings {
                if self.islands.are_tied(slot, other) {
                    let (island, mut votes) =
                        (self.islands.find(slot, bounds, followers), [0; MOST_THREADS]);
                    island
                        .iter()
                        .for_each(|&slot| votes[usize::from(self.holders[slot as usize])] += 1u32);
                    let to = (0..self.shares.len()).max_by_key(|&share| votes[share]).unwrap_or(0);
                    move_bodies(island, to, (&mut self.shares, &mut self.holders, &mut self.loads));
                }
            }
            self.shares[share].crossings = crossings;
        }
    }

    /// Moves islands from the largest share to the smallest.
    fn even_out(&mut self, bounds: &FatBounds, followers: &Followers) {
        let Self { shares, holders, loads, islands, cursor, .. } = self;
        let by_load = || (0..loads.len()).map(|share| (loads[share], share));
        let (Some((most, from)), Some((least, to))) = (by_load().max(), by_load().min()) else {
            return;
        };
        let mut surplus = if most - least > most / 24 { (most - least) / 2 } else { 0 };
        for _ in 0..surplus.min(holders.len() / 32) {
            *cursor = (*cursor + 1) % holders.len();
            if usize::from(holders[*cursor]) == from {
                let island = islands.find(*cursor as u32, bounds, followers);
                if island.len() <= surplus {
                    surplus -= island.len();
                    move_bodies(island, to, (shares, holders, loads));
                }
            }
        }
    }

    /// In the order of steps, with each body's hooks before its other events.
    fn merge_events(&mut self, arena: &BodyArena, events: &mut Vec<Event>) {
        let Self { shares, keys, unsorted, .. } = self;
        unsorted.clear();
        shares.iter().for_each(|share| unsorted.extend_from_slice(&share.hooks));
        shares.iter().for_each(|share| unsorted.extend_from_slice(&share.events));
        keys.clear();
        let key =
            |(index, event): (u64, &Event)| u64::from(arena.rank(event.body.index)) << 32 | index;
        keys.extend((0..).zip(unsorted.iter()).map(key));
        keys.sort_unstable();
        events.extend(keys.iter().map(|&key| unsorted[key as u32 as usize]));
    }
}

fn move_bodies(
    slots: &[u32],
    to: usize,
    (shares, holders, loads): (&mut [Box<Share>], &mut [u8], &mut [usize]),
) {
    for slot in slots.iter().map(|&slot| slot as usize) {
        let from = usize::from(std::mem::replace(&mut holders[slot], to as u8));
        if let Ok([old, new]) = shares.get_disjoint_mut([from, to]) {
            new.swap(old, slot);
            (loads[from], loads[to]) = (loads[from] - 1, loads[to] + 1);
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
                (shared.world.threads.sweeps, shared.world.threads.pause) = (usize::MAX, 0);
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
        assert!(busy > 30, "only {busy} ticks were shared out");
        assert_eq!(ticks_on_islands(RandomCrowd::new(&assets, LANDBLOCKS[1], 1), 2, 20, false), 0);
    }
}
