//! Which bodies are near each other, without a search in most ticks.
//!
//! Each body has fat bounds: a disc that is wider than the body. Only when the body leaves that disc
//! is it filed anew, and are the overlapping discs looked up. Until then those neighbours are all
//! that it can meet. Fat bounds have no say in any result.

use smallvec::SmallVec;

use super::Disc;
use super::buckets::{Buckets, Lane};
use super::grid::Grid;
use super::neighbours::Neighbours;
use crate::prefetch::prefetch;
use crate::shortcuts::Shortcut;

/// How much wider new bounds are than what they must hold, in metres. Wide bounds are seldom refitted,
/// but list many neighbours.
const MARGIN_ALONE: f32 = 2.0;
const MARGIN_IN_A_CROWD: f32 = 1.2;
/// The widest disc in the fine grid.
const WIDEST_SMALL: f32 = 6.0;

/// Room for the slots that a search finds.
pub(crate) type Slots = SmallVec<[u32; 128]>;

#[derive(Clone)]
pub(crate) struct FatBounds {
    /// By slot.
    entries: Vec<Entry>,
    /// A fine one, and a coarse one so that a giant does not widen everybody's search.
    grids: [Grid; 2],
    buckets: Buckets,
}

#[derive(Clone, Default)]
#[repr(C, align(64))]
struct Entry {
    /// Its radius is 0 while the slot is not in use.
    disc: Disc,
    lane: Lane,
    is_peaceful: bool,
    /// Whether `neighbours` lists every disc that overlaps this one, unless both bodies are
    /// peaceful. It may list others too.
    is_complete: bool,
    neighbours: Neighbours,
}

impl FatBounds {
    pub(super) fn new(slots: usize) -> Self {
        Self {
            entries: vec![Entry::default(); slots],
            grids: [Grid::new(12.0, 2 * slots), Grid::new(64.0, slots / 4)],
            buckets: Buckets::new(slots),
        }
    }

    /// Whether the bounds of `slot` hold `disc`, and were made for a body that `is_peaceful`.
    #[inline]
    pub(crate) fn hold(&self, slot: u32, disc: &Disc, is_peaceful: bool) -> bool {
        let entry = &self.entries[slot as usize];
        entry.disc.holds(disc) && entry.is_peaceful == is_peaceful
    }

    /// Gives `slot` new bounds around `disc`.
    pub(super) fn refit(&mut self, slot: u32, disc: Disc, is_peaceful: bool) {
        let last = &self.entries[slot as usize];
        let crowding = (last.neighbours.slots().len() as f32 / 8.0).min(1.0);
        let margin = MARGIN_ALONE + (MARGIN_IN_A_CROWD - MARGIN_ALONE) * crowding;
        let disc = disc.ahead_of(&last.disc, margin, 0.9 * margin);
        // Those whose bounds overlap the last ones list the body already.
        let known = Some(last.disc).filter(|it| it.radius > 0.0 && last.is_peaceful == is_peaceful);
        self.remove(slot);
        let Self { entries, grids, buckets } = self;
        let entry = &mut entries[slot as usize];
        (entry.disc, entry.is_peaceful, entry.is_complete) = (disc, is_peaceful, true);
        entry.neighbours.clear();
        for grid in &*grids {
            grid.search(buckets, disc, is_peaceful, |other, its_disc| {
                let entry = &mut entries[slot as usize];
                entry.is_complete &= entry.neighbours.push(other);
                if !known.is_some_and(|known| known.overlaps(&its_disc)) {
                    add_neighbour(entries, other as usize, slot);
                }
            });
        }
        let grid = &mut grids[usize::from(disc.radius > WIDEST_SMALL)];
        grid.widest = grid.widest.max(disc.radius);
        entries[slot as usize].lane = buckets.push(grid.bucket_for(disc, is_peaceful), slot, disc);
    }

    pub(super) fn remove(&mut self, slot: u32) {
        let Entry { disc, lane, is_peaceful, .. } = self.entries[slot as usize];
        if disc.radius > 0.0 {
            let grid = &mut self.grids[usize::from(disc.radius > WIDEST_SMALL)];
            let moved = self.buckets.swap_remove(grid.bucket_for(disc, is_peaceful), lane);
            self.entries[moved as usize].lane = lane;
            self.entries[slot as usize].disc.radius = 0.0;
        }
    }

    #[inline]
    pub(super) fn prefetch(&self, slot: u32) {
        self.entries.get(slot as usize).inspect(|&entry| prefetch(entry, 1));
    }

    /// The list of the slot `own`, if it has every other whose bounds overlap `disc`. For a body that
    /// `is_peaceful`, other peaceful ones may be left out.
    #[inline]
    pub(super) fn listed(&self, disc: Disc, own: u32, is_peaceful: bool) -> Option<&Neighbours> {
        let entry = self.entries.get(own as usize)?;
        let is_enough = entry.is_complete && self.hold(own, &disc, is_peaceful);
        Shortcut::NeighbourList.is_taken_if(is_enough).then_some(&entry.neighbours)
    }

    /// In no set order, the slots that [`Self::listed`] would have, and perhaps more. A search puts them
    /// in `found`.
    #[inline]
    pub(crate) fn near<'a>(
        &'a self,
        disc: Disc,
        own: u32,
        is_peaceful: bool,
        found: &'a mut Slots,
    ) -> &'a [u32] {
        if let Some(neighbours) = self.listed(disc, own, is_peaceful) {
            return neighbours.slots();
        }
        found.clear();
        self.search(disc, is_peaceful, &mut |other| found.extend((other != own).then_some(other)));
        found
    }

    /// Visits every slot whose bounds overlap `disc`, but for the peaceful ones if it `is_peaceful`.
    #[inline(never)]
    pub(super) fn search(&self, disc: Disc, is_peaceful: bool, visit: &mut impl FnMut(u32)) {
        for grid in &self.grids {
            grid.search(&self.buckets, disc, is_peaceful, |slot, _| visit(slot));
        }
    }
}

/// A full list first drops the neighbours that have moved away.
#[inline]
fn add_neighbour(entries: &mut [Entry], slot: usize, newcomer: u32) {
    let Entry { disc, is_complete, neighbours, .. } = &mut entries[slot];
    if *is_complete && neighbours.slots().iter().all(|&listed| listed != newcomer) {
        if neighbours.is_full() {
            let (disc, all) = (*disc, std::mem::take(neighbours));
            for &listed in all.slots() {
                if entries[listed as usize].disc.overlaps(&disc) {
                    entries[slot].neighbours.push(listed);
                }
            }
        }
        let entry = &mut entries[slot];
        entry.is_complete = entry.neighbours.push(newcomer);
    }
}
