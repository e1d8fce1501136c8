//! A grid that wraps around, so that its size follows the number of bodies and not the map's.

use wide::f32x4;

use super::Disc;

const END: u32 = u32::MAX;

/// A slot's place in a bucket's list.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) disc: Disc,
    next: u32,
    previous: u32,
}

impl Link {
    pub(super) const LOOSE: Self =
        Self { disc: Disc { x: 0.0, y: 0.0, radius: 0.0 }, next: END, previous: END };
}

/// A square that holds a disc, in whole metres.
struct Square {
    x: i32,
    y: i32,
    reach: i32,
}

impl Square {
    #[inline]
    fn around(Disc { x, y, radius }: Disc) -> Self {
        let [x, y, reach, _] =
            f32x4::from_array([x, y, radius + 1.0, 0.0]).fast_round_int().to_array();
        Self { x, y, reach }
    }
}

/// Each disc is filed under the square that holds its centre.
#[derive(Clone)]
pub(super) struct Grid {
    heads: Vec<u32>,
    /// Squares along a side are 2 to this power.
    bits: u32,
    /// A square's side is 2 to this power, in metres.
    square_bits: u32,
    /// The largest radius ever filed.
    widest: i32,
    count: u32,
}

impl Grid {
    pub(super) fn new(square_metres: u32, buckets: usize) -> Self {
        let bits = buckets.max(4).next_power_of_two().ilog2().div_ceil(2);
        let heads = vec![END; 1 << (2 * bits)];
        Self { heads, bits, square_bits: square_metres.ilog2(), widest: 0, count: 0 }
    }

    #[inline]
    fn line(&self, metres: i32) -> i32 {
        metres >> self.square_bits
    }

    #[inline]
    fn bucket(&self, column: i32, row: i32) -> u32 {
        let mask = (1 << self.bits) - 1;
        (column as u32 & mask) << self.bits | row as u32 & mask
    }

    fn head_of(&mut self, disc: Disc) -> &mut u32 {
        let Square { x, y, .. } = Square::around(disc);
        let bucket = self.bucket(self.line(x), self.line(y));
        &mut self.heads[bucket as usize]
    }

    pub(super) fn link(&mut self, links: &mut [Link], slot: u32, disc: Disc) {
        self.widest = self.widest.max(Square::around(disc).reach);
        let next = std::mem::replace(self.head_of(disc), slot);
        links[slot as usize] = Link { disc, next, previous: END };
        if let Some(next) = links.get_mut(next as usize) {
            next.previous = slot;
        }
        self.count += 1;
    }

    pub(super) fn unlink(&mut self, links: &mut [Link], slot: u32) {
        let Link { disc, previous, next } = links[slot as usize];
        match links.get_mut(previous as usize) {
            Some(previous) => previous.next = next,
            None => *self.head_of(disc) = next,
        }
        if let Some(next) = links.get_mut(next as usize) {
            next.previous = previous;
        }
        self.count -= 1;
    }

    /// Visits the slots whose discs overlap `disc`.
    #[inline]
    pub(super) fn search(&self, links: &[Link], disc: Disc, mut visit: impl FnMut(u32)) {
        if self.count == 0 {
            return;
        }
        let Square { x, y, reach } = Square::around(disc);
        let reach = reach + self.widest;
        // A search as wide as the grid must not come round to its first line again.
        let lines = |middle: i32| {
            let first = self.line(middle - reach);
            first..(self.line(middle + reach) + 1).min(first + (1 << self.bits))
        };
        let rows = lines(y);
        for column in lines(x) {
            for row in rows.clone() {
                let mut slot = self.heads[self.bucket(column, row) as usize];
                while let Some(link) = links.get(slot as usize) {
                    if link.disc.overlaps(&disc) {
                        visit(slot);
                    }
                    slot = link.next;
                }
            }
        }
    }
}
