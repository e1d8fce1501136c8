//! Deals the bodies out among the threads by place, so that few islands are split and few cache lines
//! pass between cores.

use super::arena::BodyArena;
use super::locality::Locality;
use crate::broad_phase::BroadPhase;

/// The fewest and the most ticks from one deal to the next. In between, only the bodies of a split
/// island change threads.
const SOONEST: u16 = 64;
const LATEST: u16 = 512;
/// A deal takes about so much work for each body, so it is due once uneven shares have lost as much.
const DEAL_WORK: usize = 3;

#[derive(Default)]
pub(super) struct Partition {
    /// By slot, the index of the share that has the body.
    pub(super) holders: Vec<u8>,
    /// Since the last deal, or `None` before the first.
    ticks: Option<u16>,
    /// The work that threads have spent waiting for the busiest since then.
    idle: usize,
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
        let is_uneven = self.idle >= DEAL_WORK * self.holders.len() * shares;
        if self.ticks.is_none_or(|ticks| ticks >= if is_uneven { SOONEST } else { LATEST }) {
            self.deal(arena, shares);
            self.locality.arrange(&self.holders, &mut arena.bodies, &mut broad_phase.proxies);
            (self.ticks, self.idle) = (Some(0), 0);
        }
    }

    /// Counts so many `ticks`, in each of which the threads waited for as long as `idle` work takes.
    pub(super) fn count(&mut self, ticks: u16, idle: usize) {
        self.ticks = self.ticks.map(|before| before + ticks);
        self.idle = self.idle.saturating_add(usize::from(ticks).saturating_mul(idle));
    }

    /// Cuts the bodies, in order of their cells, into parts of equal work. A follower goes with its target.
    fn deal(&mut self, arena: &mut BodyArena, shares: usize) {
        // A body that keeps still costs about a quarter of a walker.
        let rest = u32::from(self.ticks.unwrap_or(0) / 4 + 1);
        self.sorted.clear();
        for &slot in arena.order.iter() {
            if let Some((body, target)) = arena.bodies.with_target(slot) {
                let work = rest + u32::from(std::mem::take(&mut body.work));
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
