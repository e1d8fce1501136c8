//! A tick on several threads, with the result and the events of one.
//!
//! | who | does |
//! | --- | --- |
//! | the caller | lends each thread the [`Share`] of bodies that it had in the last tick |
//! | all | animate their bodies, and find each one's reach |
//! | the caller | sorts the bodies into [`Islands`], and brings each island into one share |
//! | all | finish the steps of their bodies, in order of creation |
//! | the caller | takes the bodies back, and merges the events |

use std::sync::{Arc, Mutex};

use super::World;
use super::arena::{BodyArena, GAP};
use super::islands::Islands;
use super::share::{Phase, Share};
use super::tick::Pace;
use super::workers::{Job, Worker};
use crate::body::Event;
use crate::broad_phase::BroadPhase;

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
    islands: Islands,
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
            islands: Islands::default(),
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
        let Self { map, broad_phase, arena, events, time, order, .. } = self;

        pool.lend(arena, broad_phase);
        pool.run(Phase::Animate(pace));
        if pool.shares.iter().any(|share| share.is_unbounded) {
            pool.take_back(arena, broad_phase);
            pool.finish_in_order(arena, |share| share.finish_in(broad_phase, map, *time, *order));
            *pause = 1;
        } else {
            pool.find_islands(broad_phase);
            pool.regroup(&arena.order);
            let bounds = Arc::clone(&broad_phase.bounds);
            pool.run(Phase::Finish { map: map.clone(), bounds, now: *time, order: *order });
            let largest = pool.shares.iter().map(|share| share.members.len()).max().unwrap_or(0);
            *pause = if largest * 8 > arena.order.len() * 7 { PAUSE } else { 0 };
            pool.take_back(arena, broad_phase);
        }
        *sweeps = pool.shares.iter().map(|share| share.sweeps).sum();
        pool.merge_events(arena, events);
        true
    }
}

impl Pool {
    fn lend(&mut self, arena: &mut BodyArena, broad_phase: &mut BroadPhase) {
        let (slots, count) = (broad_phase.proxies.len(), self.shares.len());
        // Bodies that were made together are often together, so they start in one share.
        self.holders.extend((self.holders.len()..slots).map(|slot| (slot / 16 % count) as u8));
        self.islands.resize(slots);
        let [own, others @ ..] = &mut *self.shares else { return };
        std::mem::swap(&mut own.bodies, &mut arena.bodies);
        std::mem::swap(&mut own.proxies, &mut broad_phase.proxies);
        own.members.clear();
        for other in others.iter_mut() {
            other.bodies.0.resize(slots, None);
            other.proxies.resize(slots, None);
            other.members.clear();
        }
        for (rank, &slot) in (0..).zip(&arena.order).filter(|&(_, &slot)| slot != GAP) {
            match usize::from(self.holders[slot as usize]).checked_sub(1) {
                None => own.members.push((slot, rank)),
                Some(other) => {
                    others[other].swap(own, slot);
                    others[other].members.push((slot, rank));
                }
            }
        }
    }

    fn take_back(&mut self, arena: &mut BodyArena, broad_phase: &mut BroadPhase) {
        let [own, others @ ..] = &mut *self.shares else { return };
        for other in others {
            for index in 0..other.members.len() {
                other.swap(own, other.members[index].0);
            }
        }
        std::mem::swap(&mut own.bodies, &mut arena.bodies);
        std::mem::swap(&mut own.proxies, &mut broad_phase.proxies);
    }

    fn run(&mut self, phase: Phase) {
        for (worker, mut share) in self.workers.iter().zip(self.shares.drain(1..)) {
            share.phase = Some(phase.clone());
            worker.hand_over(share);
        }
        self.shares[0].phase = Some(phase);
        self.shares[0].run();
        self.shares.extend(self.workers.iter().map(Worker::take_back));
        self.shares.iter_mut().for_each(|share| share.phase = None);
    }

    fn find_islands(&mut self, broad_phase: &mut BroadPhase) {
        let Self { shares, islands, holders, .. } = self;
        for (index, share) in (0..).zip(shares.iter()) {
            for reach in &share.reaches {
                broad_phase.cover(reach.slot, reach.disc, reach.is_peaceful);
                islands.add(reach, index);
            }
        }
        // A neighbour list may name a body that has been removed.
        let is_used = |slot: u32| {
            shares[usize::from(holders[slot as usize])].proxies[slot as usize].is_some()
        };
        for share in shares.iter() {
            for reach in &share.reaches {
                islands.join_near(reach, &broad_phase.bounds, is_used);
            }
        }

        let sizes =
            || (0..).zip(shares.iter()).map(|(index, share)| (share.members.len() as u32, index));
        if let (Some((most, from)), Some((least, to))) = (sizes().max(), sizes().min())
            && most - least > most / 32
        {
            islands.shift((most - least) / 2, from, to);
        }
    }

    /// Moves each body to the share of its island.
    fn regroup(&mut self, order: &[u32]) {
        self.shares.iter_mut().for_each(|share| share.members.clear());
        for (rank, &slot) in (0..).zip(order).filter(|&(_, &slot)| slot != GAP) {
            let to = self.islands.share_of(slot);
            let from = std::mem::replace(&mut self.holders[slot as usize], to);
            if from != to
                && let Ok([from, to]) = self.shares.get_disjoint_mut([from, to].map(usize::from))
            {
                to.swap(from, slot);
            }
            self.shares[usize::from(to)].members.push((slot, rank));
        }
    }

    /// Has the caller's share `finish` the steps of all bodies, once they are back in the `arena`.
    fn finish_in_order(&mut self, arena: &mut BodyArena, finish: impl FnOnce(&mut Share)) {
        for share in &mut self.shares {
            share.events.clear();
            share.sweeps = 0;
        }
        let own = &mut self.shares[0];
        own.members.clear();
        own.members.extend(arena.order.iter().copied().zip(0..).filter(|&(slot, _)| slot != GAP));
        std::mem::swap(&mut own.bodies, &mut arena.bodies);
        finish(own);
        std::mem::swap(&mut own.bodies, &mut arena.bodies);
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

#[cfg(test)]
mod tests {
    use crate::random_crowd::{self, LANDBLOCKS, RandomCrowd};

    /// The crowds are too small for threads to pay, so this makes each tick look busy.
    #[test]
    fn islands_give_the_bits_and_the_events_of_steps_in_order() {
        let (assets, mut ticks_on_islands) = (random_crowd::assets(), 0);
        for (seed, landblock) in (100..114).zip(LANDBLOCKS.into_iter().cycle()) {
            let mut in_order = RandomCrowd::new(&assets, landblock, seed);
            let mut on_threads = in_order.clone();
            on_threads.world.set_threads([2, 3, 8][seed as usize % 3]);
            for tick in 0..150 {
                let (seconds, _) = (in_order.give_commands(), on_threads.give_commands());
                (on_threads.world.threads.sweeps, on_threads.world.threads.pause) = (usize::MAX, 0);
                in_order.world.advance(seconds).unwrap();
                on_threads.world.advance(seconds).unwrap();
                ticks_on_islands += u32::from(seconds < 0.1 && on_threads.world.threads.pause == 0);
                let [in_order, on_threads] = [&in_order, &on_threads]
                    .map(|crowd| (crowd.world.hash(), crowd.world.events()));
                assert_eq!(on_threads, in_order, "in tick {tick} of seed {seed}");
            }
        }
        assert!(ticks_on_islands > 250, "only {ticks_on_islands} ticks were shared out");
    }
}
