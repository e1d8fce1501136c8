//! A body's list of the slots near it, which is scanned four at a time.

use wide::f32x4;

use super::{Disc, ProxySlot};

const CAPACITY: usize = 40;

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Neighbours {
    len: u32,
    /// Beyond `len` they are old slots, or 0.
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

    /// The slots whose `proxies` overlap `disc`. No branch depends on any one of them, since none could
    /// be predicted.
    #[inline(always)]
    pub(super) fn overlapping(
        &self,
        proxies: &[ProxySlot],
        disc: Disc,
    ) -> impl Iterator<Item = u32> {
        let mut hits = 0;
        for (first, four) in (0..self.len).step_by(4).zip(self.slots.as_chunks::<4>().0) {
            let [x, y, radius, _] =
                f32x4::transpose(four.map(|slot| proxies[slot as usize].lanes()));
            hits |= u64::from(disc.overlaps_four(x, y, radius)) << first;
        }
        hits &= !(u64::MAX << self.len);
        std::iter::from_fn(move || {
            let index = std::num::NonZero::new(hits)?.trailing_zeros();
            hits &= hits - 1;
            self.slots.get(index as usize).copied()
        })
    }
}
