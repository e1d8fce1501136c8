//! Who is near whom, without a search in most ticks.
//!
//! Each body is kept in a pen, a disc that is wider than it. Only when it leaves that is it filed
//! anew, and are the pens that overlap its own looked up. Until then they are all that it can meet.
//! The pens have no say in any result.

use arrayvec::ArrayVec;

use super::Disc;
use super::grid::{Grid, Link};
use crate::shortcuts;

/// How much wider than its body a pen is, and how far ahead of the body its centre is put.
const MARGIN: i32 = Disc::METRE * 3 / 2;
const LEAD: i32 = Disc::METRE;
/// The widest that a body in one of the fine grids is, from its origin.
const SMALL: i32 = Disc::METRE * 5 / 4;

/// By slot.
#[derive(Clone)]
pub(super) struct Pens {
    /// Apart from the rest, so that they stay in the cache.
    discs: Vec<Disc>,
    pens: Vec<Pen>,
    links: Vec<Link>,
    /// By [`Layer`].
    grids: [Grid; 3],
}

/// Pens are sorted into grids so that a search can skip those that it cannot meet, and so that one
/// giant does not widen everybody's search.
#[derive(Clone, Copy, PartialEq)]
enum Layer {
    /// Players whom most other players walk through.
    Peaceful,
    Small,
    Large,
}

#[derive(Clone, Default)]
#[repr(C)]
struct Pen {
    disc: Disc,
    /// `None` for a slot that is not in use.
    layer: Option<Layer>,
    /// Whether `neighbours` holds every pen that overlaps this one, unless both are peaceful. It
    /// may hold others too.
    is_complete: bool,
    neighbours: ArrayVec<u32, 27>,
}

impl Pens {
    pub(super) fn new(slots: usize) -> Self {
        Self {
            discs: vec![Disc::default(); slots],
            pens: vec![Pen::default(); slots],
            links: vec![Link::LOOSE; slots],
            grids: [Grid::new(8, slots), Grid::new(8, slots), Grid::new(32, slots)],
        }
    }

    #[inline(always)]
    pub(super) fn reaches(&self, slot: u32, disc: Disc) -> bool {
        self.discs[slot as usize].overlaps(&disc)
    }

    /// Notes where a body is now.
    #[inline(always)]
    pub(super) fn keep(&mut self, slot: u32, disc: Disc, is_peaceful: bool) {
        let layer = match () {
            () if disc.radius > SMALL => Layer::Large,
            () if is_peaceful => Layer::Peaceful,
            () => Layer::Small,
        };
        self.keep_in(slot, disc, layer);
    }

    /// As [`Self::keep`], for one that has changed nothing but its centre.
    #[inline(always)]
    pub(super) fn shift(&mut self, slot: u32, center: Disc) {
        let Some(layer) = self.pens[slot as usize].layer else { return };
        self.keep_in(slot, Disc { radius: self.discs[slot as usize].radius, ..center }, layer);
    }

    #[inline(always)]
    fn keep_in(&mut self, slot: u32, disc: Disc, layer: Layer) {
        let before = std::mem::replace(&mut self.discs[slot as usize], disc);
        let (pen, moved) = (&self.pens[slot as usize], (disc.x - before.x, disc.y - before.y));
        // Its next step is likely to be as its last, and should find it still in its pen.
        let is_penned = pen.disc.holds(&disc.stretched(moved));
        if !(is_penned && pen.layer == Some(layer)) {
            self.move_pen(slot, layer, disc.widened(MARGIN, moved, LEAD));
        }
    }

    #[inline(never)]
    fn move_pen(&mut self, slot: u32, layer: Layer, disc: Disc) {
        self.remove(slot);
        let Self { pens, links, grids, .. } = self;
        let mut own = Pen { disc, layer: Some(layer), is_complete: true, ..Pen::default() };
        for grid in &grids[usize::from(layer == Layer::Peaceful)..] {
            grid.search(links, disc, |other| {
                own.is_complete &= own.neighbours.try_push(other).is_ok();
                pens[other as usize].admit(slot, links);
            });
        }
        pens[slot as usize] = own;
        grids[layer as usize].link(links, slot, disc);
    }

    pub(super) fn remove(&mut self, slot: u32) {
        if let Some(layer) = self.pens[slot as usize].layer.take() {
            self.grids[layer as usize].unlink(&mut self.links, slot);
        }
    }

    /// Visits, in no set order, everyone who reaches into `disc`, apart from the one who asks. If
    /// that one is peaceful, other peaceful ones may be left out. Some slots that are no longer in
    /// use may be visited.
    #[inline(always)]
    pub(super) fn around(
        &self,
        disc: Disc,
        (own, is_peaceful): (u32, bool),
        mut visit: impl FnMut(u32),
    ) {
        let Some(pen) = self.pens.get(own as usize) else {
            if self.pens.is_empty() {
                return;
            }
            return self.search(disc, (own, is_peaceful), &mut visit);
        };
        let knows_all = pen.layer.is_some_and(|layer| is_peaceful | (layer != Layer::Peaceful));
        if !(knows_all & pen.is_complete & pen.disc.holds(&disc) && shortcuts::are_open()) {
            return self.search(disc, (own, is_peaceful), &mut visit);
        }
        for &other in &pen.neighbours {
            if self.reaches(other, disc) {
                visit(other);
            }
        }
    }

    #[inline(never)]
    fn search(&self, disc: Disc, (own, is_peaceful): (u32, bool), visit: &mut impl FnMut(u32)) {
        for grid in &self.grids[usize::from(is_peaceful)..] {
            grid.search(&self.links, disc, |other| {
                if other != own && self.reaches(other, disc) {
                    visit(other);
                }
            });
        }
    }
}

impl Pen {
    /// If there is no room for the newcomer, it first forgets those who have left.
    #[inline]
    fn admit(&mut self, newcomer: u32, links: &[Link]) {
        if self.is_complete && self.neighbours.iter().all(|&listed| listed != newcomer) {
            if self.neighbours.is_full() {
                let disc = self.disc;
                self.neighbours.retain(|listed| links[*listed as usize].disc.overlaps(&disc));
            }
            self.is_complete = self.neighbours.try_push(newcomer).is_ok();
        }
    }
}
