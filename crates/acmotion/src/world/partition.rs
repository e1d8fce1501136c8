//! Deals the bodies out among the threads by place, so that few islands are split and few cache lines
//! pass between cores.

use super::arena::BodyArena;
use super::locality::Locality;
use crate::broad_phase::BroadPhase;

/// Ticks from one deal to the next. In between, only the bodies of a split island change threads.
const PERIOD: u16 = 64;

#[derive(Default)]
pub(super) struct Partition {
    /// By slot, the index of the share that has the body.
    pub(super) holders: Vec<u8>,
    ticks_left: u16,
    /// Each body's cell, slot and work.
    sorted: Vec<(u32, u32, u32)>,
    locality: Locality,
}

impl Partition {
    /// Before a tick, gives each slot one of so many `shares`.
    pub(super) fn update(
        &mut self,
        arena: &mut BodyArena,
        broad_phase: &mut BroadPhase,
        shares: usize,
    ) {
        self.holders.resize(arena.bodies.0.len(), 0);
        if self.ticks_left == 0 {
            self.deal(arena, shares);
            self.locality.arrange(&self.holders, &mut arena.bodies, &mut broad_phase.proxies);
            self.ticks_left = PERIOD;
        }
        self.ticks_left -= 1;
    }

    /// Counts `ticks` that are stepped on one thread toward the next deal.
    pub(super) fn skip(&mut self, ticks: u16) {
        self.ticks_left = self.ticks_left.saturating_sub(ticks);
    }

    /// Cuts the bodies, in order of their cells, into parts of equal work. A follower goes with its target.
    fn deal(&mut self, arena: &mut BodyArena, shares: usize) {
        self.sorted.clear();
        for &slot in arena.order.iter() {
            if let Some((body, target)) = arena.bodies.with_target(slot) {
                // A body that keeps still costs about a quarter of a walker.
                let work = u32::from(PERIOD / 4) + u32::from(std::mem::take(&mut body.work));
                self.sorted.push((target.unwrap_or(body).position().cell.0, slot, work));
            }
        }
        self.sorted.sort_unstable();
        let total: u64 = self.sorted.iter().map(|&(.., work)| u64::from(work)).sum();
        let mut done = 0;
        for &(_, slot, work) in &self.sorted {
            self.holders[slot as usize] = (done * shares as u64 / total) as u8;
            done += u64::from(work);
        }
    }
}
