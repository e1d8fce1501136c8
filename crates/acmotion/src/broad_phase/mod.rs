//! The bodies as obstacles: where each is, which cells it is in, and which are near a place.
//!
//! This is all that one body's sweep reads of the others.

mod buckets;
mod disc;
mod fat_bounds;
mod filter;
mod grid;
mod neighbours;
mod proxy;

use std::sync::Arc;

pub(crate) use self::disc::Disc;
pub(crate) use self::fat_bounds::{FatBounds, Slots};
pub use self::filter::Pk;
pub(crate) use self::filter::{CollisionFilter, Meeting};
pub(crate) use self::proxy::{CellIds, Extent, Proxy, ProxySlot};
use crate::hash::hash_all;
use crate::space::BodyId;

/// Fat bounds are refitted once there is less room than this for a body's next move, in metres.
const ROOM: f32 = 0.55;

/// A proxy for each body, by the slot that the world keeps the body in.
///
/// During a tick on several threads, each thread has one of these with the proxies of its own
/// islands, and all share the fat bounds.
#[derive(Clone)]
pub(crate) struct BroadPhase {
    pub(crate) proxies: Vec<ProxySlot>,
    pub(crate) bounds: Arc<FatBounds>,
    /// Whether it is a thread's. The bounds then hold all that each body can reach, and stay as they are.
    pub(crate) is_lent: bool,
}

impl BroadPhase {
    pub(crate) fn new() -> Self {
        Self { proxies: Vec::new(), bounds: Arc::new(FatBounds::new(0)), is_lent: false }
    }

    #[inline]
    pub(crate) fn at(&self, slot: u32) -> Option<&Proxy> {
        self.proxies.get(slot as usize)?.proxy.as_deref()
    }

    #[inline]
    pub(crate) fn get(&self, id: BodyId) -> Option<&Proxy> {
        self.at(id.index).filter(|proxy| proxy.id == id)
    }

    /// By slot.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Proxy> {
        self.proxies.iter().filter_map(|slot| slot.proxy.as_deref())
    }

    /// Of what the step of the body in `slot` reads and writes here.
    #[inline]
    pub(crate) fn prefetch(&self, slot: u32) {
        self.at(slot).inspect(|proxy| proxy.prefetch());
        self.bounds.prefetch(slot);
    }

    /// Makes room for the first `slots` slots.
    pub(crate) fn reserve(&mut self, slots: usize) {
        if slots > self.proxies.len() {
            let slots = slots.next_power_of_two();
            self.proxies.resize(slots, ProxySlot::default());
            self.bounds = Arc::new(FatBounds::new(slots));
            (0..slots as u32).for_each(|slot| self.update(slot, |_| {}));
        }
    }

    pub(crate) fn insert(&mut self, proxy: impl Into<Box<Proxy>>) {
        let proxy: Box<Proxy> = proxy.into();
        let slot = proxy.id.index;
        self.reserve(slot as usize + 1);
        self.proxies[slot as usize].proxy = Some(proxy);
        self.update(slot, |_| {});
    }

    pub(crate) fn remove(&mut self, slot: u32) {
        self.proxies[slot as usize].proxy = None;
        Arc::make_mut(&mut self.bounds).remove(slot);
    }

    /// Changes a proxy and, unless this is lent, files it where it now belongs.
    #[inline(always)]
    pub(crate) fn update(&mut self, slot: u32, change: impl FnOnce(&mut Proxy)) {
        let entry = &mut self.proxies[slot as usize];
        let Some(proxy) = entry.proxy.as_deref_mut() else { return };
        change(proxy);
        let (disc, is_peaceful) = (proxy.disc(), proxy.filter.is_peaceful());
        entry.set_disc(disc);
        if self.is_lent {
            debug_assert!(self.bounds.hold(slot, &disc, is_peaceful), "a body left its reach");
        } else {
            self.cover(slot, Disc { radius: disc.radius + ROOM, ..disc }, is_peaceful);
        }
    }

    /// Makes the fat bounds of `slot` hold `disc`, which must hold its proxy.
    #[inline]
    pub(crate) fn cover(&mut self, slot: u32, disc: Disc, is_peaceful: bool) {
        if !self.bounds.hold(slot, &disc, is_peaceful) {
            self.refit(slot, disc.x, disc.y, disc.radius, is_peaceful);
        }
    }

    /// The disc comes in parts, or each step would write it to memory for this rare call.
    #[cold]
    #[inline(never)]
    fn refit(&mut self, slot: u32, x: f32, y: f32, radius: f32, is_peaceful: bool) {
        Arc::make_mut(&mut self.bounds).refit(slot, Disc { x, y, radius }, is_peaceful);
    }

    /// Tries, in no set order, the other bodies in `disc` that one with `filter` might meet, until one
    /// `is_wanted`. Returns whether one was.
    #[inline]
    pub(crate) fn any_in<'a>(
        &'a self,
        disc: Disc,
        filter: &CollisionFilter,
        mut is_wanted: impl FnMut(&'a Proxy) -> bool,
    ) -> bool {
        let (own, is_peaceful) = (filter.id.map_or(u32::MAX, |id| id.index), filter.is_peaceful());
        if let Some(neighbours) = self.bounds.listed(disc, own, is_peaceful) {
            for slot in neighbours.overlapping(&self.proxies, disc) {
                if matches!(self.at(slot), Some(proxy) if is_wanted(proxy)) {
                    return true;
                }
            }
            return false;
        }
        let mut is_found = false;
        self.bounds.search(disc, is_peaceful, &mut |slot| {
            if !is_found && slot != own && self.proxies[slot as usize].disc().overlaps(&disc) {
                is_found = self.at(slot).is_some_and(&mut is_wanted);
            }
        });
        is_found
    }

    /// Visits all of those bodies.
    #[inline]
    pub(crate) fn for_each_in<'a>(
        &'a self,
        disc: Disc,
        filter: &CollisionFilter,
        mut visit: impl FnMut(&'a Proxy),
    ) {
        self.any_in(disc, filter, |proxy| {
            visit(proxy);
            false
        });
    }

    /// Visits the slots near the `reach` of the body in `own` that other threads have, and perhaps
    /// empty ones.
    #[inline]
    pub(crate) fn for_each_elsewhere(
        &self,
        reach: Disc,
        own: u32,
        is_peaceful: bool,
        mut visit: impl FnMut(u32),
    ) {
        match self.bounds.listed(reach, own, is_peaceful) {
            Some(neighbours) => neighbours.missing(&self.proxies).for_each(visit),
            None => self.bounds.search(reach, is_peaceful, &mut |slot| {
                if self.at(slot).is_none() {
                    visit(slot);
                }
            }),
        }
    }

    /// Visits, in no set order, every body in `disc` and perhaps others. However many there are, it
    /// allocates nothing.
    pub(crate) fn search<'a>(&'a self, disc: Disc, mut visit: impl FnMut(&'a Proxy)) {
        self.bounds.search(disc, false, &mut |slot| self.at(slot).into_iter().for_each(&mut visit));
    }

    /// Feeds in the cells that each body is in, and the order in which cells test them.
    pub(crate) fn hash(&self, feed: &mut impl FnMut(u32)) {
        let mut in_order: Vec<_> = self.iter().collect();
        in_order.sort_by_key(|proxy| proxy.arrival);
        for proxy in in_order {
            let mut cells = proxy.cells.clone();
            cells.sort_unstable();
            hash_all!(feed; proxy.id, cells.len() as u32);
            cells.iter().for_each(|cell| feed(cell.0));
        }
    }
}
