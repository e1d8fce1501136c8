//! Which polygons of a mesh are near a sphere, by table look-up.
//!
//! The box around the mesh is cut into slabs along each axis. Each slab has a bit set of the polygons
//! that begin at or before it, and one of those that end at or after it. Six such sets, intersected,
//! leave the polygons whose boxes overlap any given box.

use wide::f32x4;

use super::{Bounds, Sphere};
use crate::space::Vec3;

/// The first and the last slab are outside the mesh.
const SLABS: usize = 32;

#[derive(Debug)]
pub(super) struct PolygonGrid {
    /// Where the first slabs begin.
    corner: f32x4,
    slabs_a_metre: f32x4,
    /// One for each 64 polygons.
    tables: Box<[Table]>,
}

/// By axis and slab.
#[derive(Clone, Debug, Default)]
struct Table {
    begun: [[u64; SLABS]; 3],
    not_ended: [[u64; SLABS]; 3],
}

impl PolygonGrid {
    /// `boxes` are those of the polygons, in order.
    pub(super) fn new(boxes: &[Bounds]) -> Self {
        let Bounds { min, max } =
            boxes.iter().copied().fold(Bounds::EMPTY, Bounds::join).grown(0.01);
        let slab = (max - min) / (SLABS - 2) as f32;
        let (corner, slabs_a_metre) = (lanes(min - slab), f32x4::ONE / lanes(slab));
        let mut grid = Self { corner, slabs_a_metre, tables: Box::default() };
        let table = |boxes: &[Bounds]| {
            let mut table = Table::default();
            for (bit, bounds) in boxes.iter().enumerate() {
                let [first, last] = [bounds.min, bounds.max].map(|end| grid.slabs_at(lanes(end)));
                for axis in 0..3 {
                    table.begun[axis][first[axis]..].iter_mut().for_each(|set| *set |= 1 << bit);
                    table.not_ended[axis][..=last[axis]]
                        .iter_mut()
                        .for_each(|set| *set |= 1 << bit);
                }
            }
            table
        };
        grid.tables = boxes.chunks(64).map(table).collect();
        grid
    }

    #[inline]
    fn slabs_at(&self, point: f32x4) -> [usize; 4] {
        let slabs = (point - self.corner) * self.slabs_a_metre;
        let slabs = slabs.fast_max(f32x4::ZERO).fast_min(f32x4::splat((SLABS - 1) as f32));
        slabs.fast_trunc_int().to_array().map(|slab| slab as usize)
    }

    /// For each 64 polygons, a bit set that has all those which `sphere` touches.
    #[inline]
    pub(super) fn near(&self, sphere: Sphere) -> impl Iterator<Item = u64> {
        let (center, radius) = (lanes(sphere.center), f32x4::splat(sphere.radius));
        let (low, high) = (self.slabs_at(center - radius), self.slabs_at(center + radius));
        self.tables.iter().map(move |table| {
            table.between(0, low[0], high[0])
                & table.between(1, low[1], high[1])
                & table.between(2, low[2], high[2])
        })
    }

    /// The polygons in the column of the box `half` around `center`, those in that box, and those in
    /// the same box raised `by` so much. `None` if a bit set cannot hold all polygons.
    #[inline]
    pub(super) fn in_column(&self, center: Vec3, half: Vec3, by: f32) -> Option<[u64; 3]> {
        let [table] = &*self.tables else { return None };
        let (low, high) = (center - half, center + half);
        let [low, high] =
            [low, high].map(|Vec3 { x, y, z }| self.slabs_at(f32x4::from_array([x, y, z, z + by])));
        let column = table.between(0, low[0], high[0]) & table.between(1, low[1], high[1]);
        let level = |lane: usize| column & table.between(2, low[lane], high[lane]);
        Some([column, level(2), level(3)])
    }
}

impl Table {
    #[inline]
    fn between(&self, axis: usize, first: usize, last: usize) -> u64 {
        self.begun[axis][last % SLABS] & self.not_ended[axis][first % SLABS]
    }
}

/// The fourth lane is a second height.
#[inline]
fn lanes(Vec3 { x, y, z }: Vec3) -> f32x4 {
    f32x4::from_array([x, y, z, z])
}
