//! The bodies as obstacles: where each is, which cells it is in, and which are near a point.
//!
//! This is all that one body's step reads of the others.

mod disc;
mod grid;
mod pens;
mod presence;
mod traits;

use smallvec::SmallVec;

pub(crate) use self::disc::Disc;
use self::pens::Pens;
pub(crate) use self::presence::Presence;
pub use self::traits::Pk;
pub(crate) use self::traits::{Meeting, Traits};
use crate::hash::hash_all;
use crate::space::{BodyId, Quat, Vec3};

/// Slots of the crowd.
pub(crate) type Slots = SmallVec<[u32; 32]>;

const NOBODY: u32 = u32::MAX;

/// Everyone, by the slot that the world keeps the body in.
#[derive(Clone)]
pub(crate) struct Crowd {
    presences: Vec<Option<Presence>>,
    pens: Pens,
}

impl Crowd {
    pub(crate) fn new() -> Self {
        Self { presences: Vec::new(), pens: Pens::new(0) }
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
        self.pens.reaches(slot, disc).then(|| self.at(slot))?
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Presence> {
        self.presences.iter().flatten()
    }

    pub(crate) fn insert(&mut self, presence: Presence) {
        let slot = presence.id.index;
        if slot as usize >= self.presences.len() {
            let slots = (slot as usize + 1).next_power_of_two();
            self.presences.resize(slots, None);
            self.pens = Pens::new(slots);
            (0..slots as u32).for_each(|slot| self.update(slot, |_| {}));
        }
        self.presences[slot as usize] = Some(presence);
        self.update(slot, |_| {});
    }

    pub(crate) fn remove(&mut self, slot: u32) {
        self.presences[slot as usize] = None;
        self.pens.remove(slot);
    }

    /// Changes a presence, and files it where it now belongs.
    #[inline(always)]
    pub(crate) fn update(&mut self, slot: u32, change: impl FnOnce(&mut Presence)) {
        let Some(presence) = &mut self.presences[slot as usize] else { return };
        change(presence);
        self.pens.keep(slot, presence.disc(), presence.traits.is_peaceful());
    }

    /// Moves one who stays upright and in its cell to the back of that cell, and of the
    /// `neighbours` that its [stroll](crate::sweep::Stroll) reaches.
    #[inline(always)]
    pub(crate) fn stroll(&mut self, slot: u32, to: (Vec3, Quat), neighbours: [u16; 3], turn: u64) {
        let Some(presence) = &mut self.presences[slot as usize] else { return };
        (presence.position.origin, presence.position.rotation, presence.arrival) =
            (to.0, to.1, turn);
        if neighbours != [0; 3] || presence.cells.len() != 1 {
            presence.enter(neighbours);
        }
        self.pens.shift(slot, Disc::new(presence.position.cell.landblock(), to.0, 0.0));
    }

    /// Feeds in the cells that each is in, and the order in which cells test them.
    pub(crate) fn hash(&self, feed: &mut impl FnMut(u32)) {
        let mut in_order: Vec<_> = self.all().collect();
        in_order.sort_by_key(|presence| presence.arrival);
        for presence in in_order {
            let mut cells = presence.cells.clone();
            cells.sort_unstable();
            hash_all!(feed; presence.id, cells.len() as u32);
            cells.iter().for_each(|cell| feed(cell.0));
        }
    }

    /// Visits, in no set order, everyone in `disc`.
    pub(crate) fn all_in(&self, disc: Disc, visit: impl FnMut(u32)) {
        self.pens.around(disc, (NOBODY, false), visit);
    }

    /// Visits, in no set order, everyone in `disc` whom a body with `traits` meets.
    #[inline(always)]
    fn around(&self, disc: Disc, traits: &Traits, mut visit: impl FnMut(u32)) {
        let own = traits.id.map_or(NOBODY, |id| id.index);
        self.pens.around(disc, (own, traits.is_peaceful()), |slot| {
            if self.is_met(slot, traits) {
                visit(slot);
            }
        });
    }

    #[inline(never)]
    fn is_met(&self, slot: u32, traits: &Traits) -> bool {
        self.at(slot).is_some_and(|other| traits.meeting(&other.traits) != Meeting::None)
    }

    /// Whether a body with `traits` meets nobody in `disc`.
    #[inline(always)]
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
