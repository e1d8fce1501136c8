//! The bodies as obstacles: where each is, which cells it is in, and which are near a point.
//!
//! This is all that one body's step reads of the others.

mod disc;
mod grid;
mod presence;
mod traits;

use smallvec::SmallVec;

pub(crate) use self::disc::Disc;
use self::grid::{Grid, Link};
pub(crate) use self::presence::Presence;
pub use self::traits::Pk;
pub(crate) use self::traits::{Meeting, Traits};
use crate::space::{BodyId, Position};

/// Slots of the crowd.
pub(crate) type Slots = SmallVec<[u32; 32]>;

/// Everyone, by the slot that the world keeps the body in.
#[derive(Clone)]
pub(crate) struct Crowd {
    presences: Vec<Option<Presence>>,
    links: Vec<Link>,
    /// By [`Layer`].
    grids: [Grid; 3],
}

/// Bodies are sorted into grids so that a search can skip those that it cannot meet, and so that
/// one giant does not widen everybody's search.
#[derive(Clone, Copy)]
enum Layer {
    /// Players whom most other players walk through.
    Peaceful,
    Small,
    Large,
}

impl Crowd {
    /// The widest that a body in one of the fine grids is, from its origin: 1.25 m.
    const SMALL: i32 = 5 << Disc::METRE_BITS >> 2;

    pub(crate) fn new() -> Self {
        Self { presences: Vec::new(), links: Vec::new(), grids: Self::grids_for(0) }
    }

    fn grids_for(bodies: usize) -> [Grid; 3] {
        [Grid::new(4, bodies * 8), Grid::new(4, bodies * 8), Grid::new(32, bodies)]
    }

    #[inline]
    pub(crate) fn at(&self, slot: u32) -> Option<&Presence> {
        self.presences.get(slot as usize)?.as_ref()
    }

    #[inline]
    pub(crate) fn get(&self, id: BodyId) -> Option<&Presence> {
        self.at(id.index).filter(|presence| presence.id == id)
    }

    /// The one in `slot`, if it reaches into `disc`.
    #[inline]
    pub(crate) fn reaching(&self, slot: u32, disc: Disc) -> Option<&Presence> {
        self.links.get(slot as usize).filter(|link| link.disc.overlaps(&disc))?;
        self.at(slot)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Presence> {
        self.presences.iter().flatten()
    }

    pub(crate) fn insert(&mut self, presence: Presence) {
        let slot = presence.id.index;
        if slot as usize >= self.presences.len() {
            let slots = (slot as usize + 1).next_power_of_two();
            self.presences.resize(slots, None);
            (self.links, self.grids) = (vec![Link::LOOSE; slots], Self::grids_for(slots));
            (0..slots as u32).for_each(|slot| self.update(slot, |_| {}));
        }
        self.presences[slot as usize] = Some(presence);
        self.update(slot, |_| {});
    }

    pub(crate) fn remove(&mut self, slot: u32) {
        if self.presences[slot as usize].take().is_some() {
            self.unlink(slot);
        }
    }

    /// Changes a presence, and files it where it now belongs.
    #[inline(always)]
    pub(crate) fn update(&mut self, slot: u32, change: impl FnOnce(&mut Presence)) {
        let Some(presence) = &mut self.presences[slot as usize] else { return };
        change(presence);
        let disc = presence.disc();
        let layer = match () {
            () if disc.radius > Self::SMALL => Layer::Large,
            () if presence.traits.is_peaceful() => Layer::Peaceful,
            () => Layer::Small,
        } as u8;
        let bucket = self.grids[usize::from(layer)].admit(disc);
        let link = &mut self.links[slot as usize];
        link.disc = disc;
        if link.place != Some((layer, bucket)) {
            self.relink(slot, layer, bucket);
        }
    }

    /// Moves one who is left in the cell of `position` alone, and at its back.
    #[inline(always)]
    pub(crate) fn stroll(&mut self, slot: u32, position: &Position, turn: u64) {
        self.update(slot, |presence| {
            (presence.position, presence.arrival) = (*position, turn);
            if *presence.cells != [position.cell] {
                presence.cells = smallvec::smallvec![position.cell];
            }
        });
    }

    #[inline(never)]
    fn relink(&mut self, slot: u32, layer: u8, bucket: u32) {
        self.unlink(slot);
        self.links[slot as usize].place = Some((layer, bucket));
        self.grids[usize::from(layer)].link(&mut self.links, bucket, slot);
    }

    fn unlink(&mut self, slot: u32) {
        if let Some((layer, bucket)) = self.links[slot as usize].place.take() {
            self.grids[usize::from(layer)].unlink(&mut self.links, bucket, slot);
        }
    }

    /// Visits, in no set order, everyone in `disc`.
    pub(crate) fn all_in(&self, disc: Disc, mut visit: impl FnMut(u32)) {
        self.grids.iter().for_each(|grid| grid.search(&self.links, disc, &mut visit));
    }

    /// Visits, in no set order, everyone in `disc` whom a body with `traits` meets.
    #[inline(always)]
    fn around(&self, disc: Disc, traits: &Traits, mut visit: impl FnMut(u32)) {
        let own = traits.id.map_or(u32::MAX, |id| id.index);
        let first = if traits.is_peaceful() { Layer::Small } else { Layer::Peaceful };
        for grid in self.grids[first as usize..].iter().filter(|grid| !grid.is_empty()) {
            grid.search(&self.links, disc, |slot| {
                if slot != own && self.is_met(slot, traits) {
                    visit(slot);
                }
            });
        }
    }

    #[inline(never)]
    fn is_met(&self, slot: u32, traits: &Traits) -> bool {
        self.at(slot).is_some_and(|other| traits.meeting(&other.traits) != Meeting::None)
    }

    /// Whether a body with `traits` meets nobody in `disc`.
    #[inline]
    pub(crate) fn is_clear(&self, disc: Disc, traits: &Traits) -> bool {
        let mut is_clear = true;
        self.around(disc, traits, |_| is_clear = false);
        is_clear
    }

    /// Lists those in `disc` whom a body with `traits` meets, in the order in which a cell tests
    /// them: whoever has been still for longest comes first.
    #[inline]
    pub(crate) fn gather(&self, disc: Disc, traits: &Traits, found: &mut Slots) {
        found.clear();
        self.around(disc, traits, |slot| found.push(slot));
        if found.len() > 1 {
            found.sort_unstable_by_key(|&slot| self.at(slot).map(|presence| presence.arrival));
        }
    }
}
