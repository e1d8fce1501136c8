//! Which bodies are near each other, without a search in most ticks.
//!
//! Each body has fat bounds: a disc that is wider than the body. Only when the body leaves that disc
//! is it filed anew, and are the overlapping discs looked up. Until then those neighbours are all
//! that it can meet. Fat bounds have no say in any result.

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::Disc;
use super::grid::{Grid, Link};
use crate::shortcuts::Shortcut;

/// Bounds are refitted once there is less room than this for a body's next move, in metres.
const ROOM: f32 = 0.55;
/// How much more room new bounds have. Wide bounds are seldom refitted, but list many neighbours.
const MARGIN_ALONE: f32 = 2.0;
const MARGIN_IN_A_CROWD: f32 = 0.7;
/// The widest disc in the fine grids.
const WIDEST_SMALL: f32 = 6.0;

/// Room for the slots that a search finds.
pub(crate) type Slots = SmallVec<[u32; 128]>;

/// By slot.
#[derive(Clone)]
pub(crate) struct FatBounds {
    entries: Vec<Entry>,
    links: Vec<Link>,
    /// By [`Layer`].
    grids: [Grid; 3],
}

/// Discs are sorted into grids so that a search can skip those that it cannot meet, and so that one
/// giant does not widen everybody's search.
#[derive(Clone, Copy, PartialEq)]
enum Layer {
    /// Players who walk through each other.
    Peaceful,
    Small,
    Large,
}

#[derive(Clone, Default)]
#[repr(C, align(64))]
struct Entry {
    disc: Disc,
    /// `None` for a slot that is not in use.
    layer: Option<Layer>,
    is_peaceful: bool,
    /// Whether `neighbours` lists every disc that overlaps this one, unless both bodies are
    /// peaceful. It may list others too.
    is_complete: bool,
    neighbours: ArrayVec<u32, 43>,
}

impl FatBounds {
    pub(super) fn new(slots: usize) -> Self {
        Self {
            entries: vec![Entry::default(); slots],
            links: vec![Link::LOOSE; slots],
            grids: [Grid::new(8, slots), Grid::new(8, slots), Grid::new(32, slots)],
        }
    }

    /// Whether the bounds of `slot` hold `disc` with room to spare, and were made for a body that `is_peaceful`.
    #[inline]
    pub(crate) fn hold(&self, slot: u32, disc: &Disc, is_peaceful: bool) -> bool {
        let entry = &self.entries[slot as usize];
        entry.disc.holds(&Disc { radius: disc.radius + ROOM, ..*disc })
            && entry.is_peaceful == is_peaceful
    }

    /// Gives `slot` new bounds around `disc`.
    pub(super) fn refit(&mut self, slot: u32, disc: Disc, is_peaceful: bool) {
        let last = &self.entries[slot as usize];
        let crowding = (last.neighbours.len() as f32 / 8.0).min(1.0);
        let margin = MARGIN_ALONE + (MARGIN_IN_A_CROWD - MARGIN_ALONE) * crowding;
        let disc = disc.ahead_of(&last.disc, ROOM + margin, 0.8 * margin);
        let layer = match () {
            () if disc.radius > WIDEST_SMALL => Layer::Large,
            () if is_peaceful => Layer::Peaceful,
            () => Layer::Small,
        };
        self.remove(slot);
        let Self { entries, links, grids } = self;
        let (mut neighbours, mut is_complete) = (ArrayVec::new(), true);
        for grid in &grids[usize::from(is_peaceful)..] {
            grid.search(links, disc, |other| {
                is_complete &= neighbours.try_push(other).is_ok();
                entries[other as usize].add_neighbour(slot, links);
            });
        }
        entries[slot as usize] =
            Entry { disc, layer: Some(layer), is_peaceful, is_complete, neighbours };
        grids[layer as usize].link(links, slot, disc);
    }

    pub(super) fn remove(&mut self, slot: u32) {
        let entry = &mut self.entries[slot as usize];
        entry.disc.radius = 0.0;
        if let Some(layer) = entry.layer.take() {
            self.grids[layer as usize].unlink(&mut self.links, slot);
        }
    }

    /// In no set order, every slot but `own` whose bounds overlap `disc`, and perhaps others. For a
    /// body that `is_peaceful`, other peaceful ones may be left out. A search puts them in `found`.
    #[inline]
    pub(crate) fn near<'a>(
        &'a self,
        disc: Disc,
        own: Option<u32>,
        is_peaceful: bool,
        found: &'a mut Slots,
    ) -> &'a [u32] {
        if let Some(entry) = own.and_then(|slot| self.entries.get(slot as usize))
            && Shortcut::NeighbourList.is_taken_if(
                entry.is_complete && entry.is_peaceful == is_peaceful && entry.disc.holds(&disc),
            )
        {
            return &entry.neighbours;
        }
        self.search(disc, own, is_peaceful, found);
        found
    }

    /// Visits every slot whose bounds overlap `disc`.
    pub(super) fn visit(&self, disc: Disc, mut visit: impl FnMut(u32)) {
        self.grids.iter().for_each(|grid| grid.search(&self.links, disc, &mut visit));
    }

    #[cold]
    fn search(&self, disc: Disc, own: Option<u32>, is_peaceful: bool, found: &mut Slots) {
        found.clear();
        for grid in &self.grids[usize::from(is_peaceful)..] {
            grid.search(&self.links, disc, |other| {
                found.extend(Some(other).filter(|_| Some(other) != own))
            });
        }
    }
}

impl Entry {
    /// A full list first drops the neighbours that have moved away.
    fn add_neighbour(&mut self, newcomer: u32, links: &[Link]) {
        if self.is_complete && self.neighbours.iter().all(|&listed| listed != newcomer) {
            if self.neighbours.is_full() {
                let disc = self.disc;
                self.neighbours.retain(|listed| links[*listed as usize].disc.overlaps(&disc));
            }
            self.is_complete = self.neighbours.try_push(newcomer).is_ok();
        }
    }
}
