//! The bodies as obstacles: where each is, which cells it is in, and which are near a point.
//!
//! This is all that one body's step reads of the others.

mod grid;
mod presence;
mod traits;

use smallvec::SmallVec;

use self::grid::{Grid, Link};
pub(crate) use self::presence::Presence;
pub use self::traits::Pk;
pub(crate) use self::traits::{Meeting, Traits};
use crate::space::{BodyId, LandblockId, Vec3};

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

/// A disc on the whole map, as seen from above.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Disc {
    x: f32,
    y: f32,
    pub(crate) radius: f32,
}

impl Disc {
    /// Covers the rounding of map-wide coordinates, which are 4 mm apart in the far north-east.
    const SLACK: f32 = 0.02;

    #[inline]
    pub(crate) fn new(landblock: LandblockId, center: Vec3, radius: f32) -> Self {
        let Vec3 { x, y, .. } = LandblockId(0).offset_to(landblock) + center;
        Self { x, y, radius: radius + Self::SLACK }
    }

    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let (dx, dy, reach) = (other.x - self.x, other.y - self.y, self.radius + other.radius);
        dx * dx + dy * dy <= reach * reach
    }
}

impl Crowd {
    /// The widest that a body in one of the fine grids is, from its origin.
    const SMALL: f32 = 1.25;

    pub(crate) fn new() -> Self {
        Self { presences: Vec::new(), links: Vec::new(), grids: Self::grids_for(0) }
    }

    fn grids_for(bodies: usize) -> [Grid; 3] {
        [Grid::new(4.0, bodies * 8), Grid::new(4.0, bodies * 8), Grid::new(24.0, bodies)]
    }

    #[inline]
    pub(crate) fn at(&self, slot: u32) -> Option<&Presence> {
        self.presences.get(slot as usize)?.as_ref()
    }

    #[inline]
    pub(crate) fn get(&self, id: BodyId) -> Option<&Presence> {
        self.at(id.index).filter(|presence| presence.id == id)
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
    #[inline]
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
            self.unlink(slot);
            self.links[slot as usize].place = Some((layer, bucket));
            self.grids[usize::from(layer)].link(&mut self.links, bucket, slot);
        }
    }

    fn unlink(&mut self, slot: u32) {
        if let Some((layer, bucket)) = self.links[slot as usize].place.take() {
            self.grids[usize::from(layer)].unlink(&mut self.links, bucket, slot);
        }
    }

    /// Visits, in no set order, the slot of everyone who reaches into `disc`, less some of those
    /// that a body with `traits` passes through.
    #[inline]
    pub(crate) fn around(&self, disc: Disc, traits: &Traits, mut visit: impl FnMut(u32)) {
        let first = if traits.is_peaceful() { Layer::Small } else { Layer::Peaceful };
        for grid in &self.grids[first as usize..] {
            grid.search(&self.links, disc, &mut visit);
        }
    }

    /// Lists those in `disc` whom a body with `traits` meets, in the order in which a cell tests
    /// them: whoever has been still for longest comes first.
    #[inline]
    pub(crate) fn gather(&self, disc: Disc, traits: &Traits, found: &mut Slots) {
        found.clear();
        let own = traits.id.map(|id| id.index);
        self.around(disc, traits, |slot| {
            if Some(slot) != own
                && self.at(slot).is_some_and(|other| traits.meeting(&other.traits) != Meeting::None)
            {
                found.push(slot);
            }
        });
        if found.len() > 1 {
            found.sort_unstable_by_key(|&slot| self.at(slot).map(|presence| presence.arrival));
        }
    }
}
