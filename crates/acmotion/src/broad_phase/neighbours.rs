//! A body's list of the slots near it, which is scanned four at a time.

use wide::f32x4;

use super::{Disc, ProxySlot};

const CAPACITY: usize = 40;

#[derive(Clone, Copy)]
// The length and the first slots share a cache line with the bounds.
#[repr(C)]
pub(super) struct Neighbours {
    len: u32,
    /// Beyond `len` they are old slots, or 0. A scan reads those too, so they must be in range.
    slots: [u32; CAPACITY],
}

impl Default for Neighbours {
    fn default() -> Self {
        Self { len: 0, slots: [0; CAPACITY] }
    }
}

impl Neighbours {
    #[inline]
    pub(super) fn slots(&self) -> &[u32] {
        &self.slots[..self.len as usize]
    }

    pub(super) fn is_full(&self) -> bool {
        self.len as usize == CAPACITY
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    /// Returns whether there was room.
    #[inline]
    pub(super) fn push(&mut self, slot: u32) -> bool {
        let Some(free) = self.slots.get_mut(self.len as usize) else { return false };
        (*free, self.len) = (slot, self.len + 1);
        true
    }

    /// The slots whose `proxies` overlap `disc`.
    #[inline]
    pub(super) fn overlapping(
        &self,
        proxies: &[ProxySlot],
        disc: Disc,
    ) -> impl Iterator<Item = u32> {
        self.picked(move |four| {
            let [x, y, radius, _] =
                f32x4::transpose(four.map(|slot| proxies[slot as usize].lanes()));
            disc.overlaps_four(x, y, radius)
        })
    }

    /// The slots that are empty in `proxies`.
    #[inline]
    pub(super) fn missing(&self, proxies: &[ProxySlot]) -> impl Iterator<Item = u32> {
        let bit = |slot: u32| u32::from(proxies[slot as usize].proxy.is_none());
        self.picked(move |[a, b, c, d]| bit(a) | bit(b) << 1 | bit(c) << 2 | bit(d) << 3)
    }

    /// The slots for which `pick` sets a bit. No branch depends on any one slot, since none could be
    /// predicted.
    #[inline]
    fn picked(&self, pick: impl Fn([u32; 4]) -> u32) -> impl Iterator<Item = u32> {
        let (mut hits, count) = (0, (self.len as usize).min(CAPACITY).div_ceil(4));
        for (index, &four) in self.slots.as_chunks().0[..count].iter().enumerate() {
            hits |= u64::from(pick(four)) << (4 * index);
        }
        hits &= !(u64::MAX << self.len);
        std::iter::from_fn(move || {
            let index = std::num::NonZero::new(hits)?.trailing_zeros();
            hits &= hits - 1;
            self.slots.get(index as usize).copied()
        })
    }
}
