//! A grid that wraps around, so that its size follows the number of bodies and not the map's.

use wide::f32x4;

use super::Disc;
use super::buckets::{Bucket, Buckets};

/// Each disc is filed under the tile that holds its centre.
#[derive(Clone)]
pub(super) struct Grid {
    /// Players who walk through each other are kept apart, so that their searches can skip them.
    /// Theirs is the first bucket of each tile.
    tiles: Vec<[Bucket; 2]>,
    /// Tiles along a side are 2 to this power.
    bits: u32,
    tiles_a_metre: f32,
    /// The largest radius ever filed.
    pub(super) widest: f32,
}

impl Grid {
    pub(super) fn new(tile_metres: f32, tiles: usize) -> Self {
        let bits = tiles.max(4).next_power_of_two().ilog2().div_ceil(2);
        let tiles = vec![[Bucket::EMPTY; 2]; 1 << (2 * bits)];
        Self { tiles, bits, tiles_a_metre: 1.0 / tile_metres, widest: 0.0 }
    }

    /// The westmost column, the southmost row, the eastmost column and the northmost row that come
    /// within `metres` of the centre of a disc.
    #[inline]
    fn lines(&self, Disc { x, y, .. }: Disc, metres: f32) -> [i32; 4] {
        let corners = f32x4::from([x, y, x, y]) + f32x4::from([-metres, -metres, metres, metres]);
        (corners * self.tiles_a_metre).fast_trunc_int().to_array()
    }

    #[inline]
    fn tile(&self, column: i32, row: i32) -> usize {
        let mask = (1 << self.bits) - 1;
        ((column & mask) << self.bits | row & mask) as usize
    }

    #[inline]
    pub(super) fn bucket_for(&mut self, disc: Disc, is_peaceful: bool) -> &mut Bucket {
        let [column, row, ..] = self.lines(disc, 0.0);
        let tile = self.tile(column, row);
        &mut self.tiles[tile][usize::from(!is_peaceful)]
    }

    /// Visits the slots whose discs overlap `disc`, but for the peaceful ones if it `is_peaceful`.
    #[inline]
    pub(super) fn search(
        &self,
        buckets: &Buckets,
        disc: Disc,
        is_peaceful: bool,
        mut visit: impl FnMut(u32, Disc),
    ) {
        if self.widest == 0.0 {
            return;
        }
        let metres = (disc.radius + self.widest + Disc::SLACK).min(1e7);
        let [west, south, east, north] = self.lines(disc, metres);
        // A search as wide as the grid must not come round to its first line again.
        let lines = |first: i32, last: i32| first..(last + 1).min(first + (1 << self.bits));
        for column in lines(west, east) {
            for row in lines(south, north) {
                for &bucket in &self.tiles[self.tile(column, row)][usize::from(is_peaceful)..] {
                    buckets.search(bucket, disc, &mut visit);
                }
            }
        }
    }
}
