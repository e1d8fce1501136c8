use wide::f32x4;

use super::{Bounds, Plane, Sphere};
use crate::space::{CellId, LandblockId, Vec3};

const SIDE: f32 = CellId::SIZE;

/// The ground of one landblock: 8 by 8 cells of two flat triangles each.
///
/// Points are in metres from the landblock's south-west corner, from 0 to 192. Lists of corners
/// are indexed `9 * column + row`, with columns counted from the west.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    landblock: LandblockId,
    heights: [f32; 81],
    words: [u16; 81],
}

/// One cell of the terrain, ready for a sweep.
#[derive(Clone, Debug)]
pub(crate) struct Square {
    west: f32,
    south: f32,
    /// The diagonal's y at the west side, and its slope. A sum is quicker than a choice between the two.
    diagonal: (f32, f32),
    /// The triangle with the south side, then the other.
    planes: [Plane; 2],
    /// How far a body sinks near each corner, at `2 * east + north`.
    depths: [f32; 4],
    /// A bit for each of its 8 by 8 tiles that is within [`Self::CLUTTER_MARGIN`] of a static.
    clutter: u64,
}

/// The terrain at one point.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub(crate) plane: Plane,
    /// How far a body sinks in the water there.
    pub(crate) depth: f32,
}

impl Terrain {
    /// Dry ground from the `heights` of its corners, in metres. The landblock decides which way
    /// each cell is cut.
    pub fn new(landblock: LandblockId, heights: [f32; 81]) -> Self {
        Self { landblock, heights, words: [0; 81] }
    }

    pub(crate) fn with_words(self, words: [u16; 81]) -> Self {
        Self { words, ..self }
    }

    /// Each corner's height in metres.
    pub fn heights(&self) -> &[f32; 81] {
        &self.heights
    }

    /// Each corner's terrain word: the road in bits 0 and 1, the type in bits 2 to 6 and the scene
    /// in bits 11 to 15.
    pub fn words(&self) -> &[u16; 81] {
        &self.words
    }

    /// The outdoor cell under a point. `None` outside the landblock, as for all that follow.
    pub fn cell_at(&self, x: f32, y: f32) -> Option<CellId> {
        let (column, row) = Self::grid_at(x, y)?;
        Some(self.landblock.cell((column * 8 + row + 1) as u16))
    }

    /// The plane of the triangle under a point.
    pub fn plane_at(&self, x: f32, y: f32) -> Option<Plane> {
        let (column, row) = Self::grid_at(x, y)?;
        Some(self.square(column, row).plane_at(x, y))
    }

    /// The height of the ground that bodies walk on.
    pub fn height_at(&self, x: f32, y: f32) -> Option<f32> {
        Some(self.plane_at(x, y)?.height_at(x, y))
    }

    /// A height that is smooth within each cell, for cameras. It is not where bodies stand.
    pub fn bilinear_height_at(&self, x: f32, y: f32) -> Option<f32> {
        let (column, row) = Self::grid_at(x, y)?;
        let [sw, nw, se, ne] = corner_indices(column, row).map(|corner| self.heights[corner]);
        let (east, north) = (x / SIDE - column as f32, y / SIDE - row as f32);
        let mix = |a: f32, b: f32, share: f32| a + (b - a) * share;
        Some(mix(mix(sw, se, east), mix(nw, ne, east), north))
    }

    /// How far below the ground's height a body stands, in metres: 0 where it is dry.
    pub fn water_depth_at(&self, x: f32, y: f32) -> Option<f32> {
        let (column, row) = Self::grid_at(x, y)?;
        Some(self.square(column, row).depth_at(x, y))
    }

    /// Whether a point is on a road, where no scenery grows.
    pub fn is_road_at(&self, x: f32, y: f32) -> bool {
        const WIDTH: f32 = 5.0;
        let Some((column, row)) = Self::grid_at(x, y) else { return false };
        let [sw, nw, se, ne] = corner_indices(column, row).map(|at| self.words[at] & 3 != 0);
        let (dx, dy) = (x - column as f32 * SIDE, y - row as f32 * SIDE);
        let (wx, wy) = (SIDE - dx, SIDE - dy);
        // How far the point is from the middle of the road.
        let gap = match (sw, nw, se, ne) {
            (false, false, false, false) => return false,
            (true, true, true, true) => return true,
            (true, false, false, false) => dx + dy,
            (false, true, false, false) => dx + wy,
            (false, false, true, false) => wx + dy,
            (false, false, false, true) => wx + wy,
            (true, false, false, true) => (dx - dy).abs(),
            (false, true, true, false) => (dx - wy).abs(),
            _ => {
                let sides = [(sw && nw, dx), (se && ne, wx), (sw && se, dy), (nw && ne, wy)];
                return sides.into_iter().any(|(paved, gap)| paved && gap < WIDTH);
            }
        };
        gap < WIDTH
    }

    /// All 128 triangles, anticlockwise from above: two for each cell, in the order of their ids.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> + '_ {
        (0..64).flat_map(|cell| self.cell_triangles(cell / 8, cell % 8))
    }

    /// Whether every corner is water. Only missiles enter such a landblock.
    pub fn is_open_sea(&self) -> bool {
        self.words.iter().all(|&word| is_water(word))
    }

    pub(crate) fn cell_triangles(&self, column: usize, row: usize) -> [[Vec3; 3]; 2] {
        let [sw, nw, se, ne] = corner_indices(column, row)
            .map(|at| Vec3::new((at / 9) as f32 * SIDE, (at % 9) as f32 * SIDE, self.heights[at]));
        if self.is_rising(column, row) {
            [[sw, se, ne], [sw, ne, nw]]
        } else {
            [[sw, se, nw], [ne, nw, se]]
        }
    }

    pub(crate) fn square(&self, column: usize, row: usize) -> Square {
        let level = |corner| Plane::new(Vec3::Z, corner);
        let wet = corner_indices(column, row).map(|corner| is_water(self.words[corner]));
        Square {
            west: column as f32 * SIDE,
            south: row as f32 * SIDE,
            diagonal: if self.is_rising(column, row) { (0.0, 1.0) } else { (SIDE, -1.0) },
            planes: (self.cell_triangles(column, row))
                .map(|corners| Plane::of_face(&corners).unwrap_or_else(|| level(corners[0]))),
            depths: match wet {
                [false, false, false, false] => [0.0; 4],
                [true, true, true, true] => [0.9; 4],
                _ => wet.map(|wet| if wet { 0.45 } else { 0.1 }),
            },
            clutter: 0,
        }
    }

    fn is_rising(&self, column: usize, row: usize) -> bool {
        let x = u32::from(self.landblock.x()) * 8 + column as u32;
        let y = u32::from(self.landblock.y()) * 8 + row as u32;
        let hash = (x.wrapping_mul(y).wrapping_mul(0x0CCA_C033))
            .wrapping_sub(x.wrapping_mul(0x421B_E3BD))
            .wrapping_add(y.wrapping_mul(0x6C1A_C587))
            .wrapping_sub(0x519B_8F25);
        hash >> 31 == 1
    }

    /// The north and east edges belong to the last cells.
    pub(crate) fn grid_at(x: f32, y: f32) -> Option<(usize, usize)> {
        let line = |at: f32| {
            (0.0..=LandblockId::SIZE).contains(&at).then(|| ((at / SIDE) as usize).min(7))
        };
        Some((line(x)?, line(y)?))
    }
}

impl Patch {
    /// How far the bottom of `foot` is above where it would stand.
    #[inline]
    pub(crate) fn clearance(&self, Sphere { center, radius }: Sphere) -> f32 {
        self.plane.distance(center.with_z(center.z - radius)) + self.depth
    }

    /// How far a foot with a `clearance` below zero must rise.
    #[inline]
    pub(crate) fn lift(&self, clearance: f32) -> f32 {
        -clearance / self.plane.normal.z
    }
}

impl Square {
    const CLUTTER_MARGIN: f32 = 0.8;

    /// The column and the row of the tile under `point`, or else of the nearest.
    #[inline]
    fn tile(&self, point: Vec3) -> [i32; 2] {
        let metres = f32x4::from([point.x - self.west, point.y - self.south, 0.0, 0.0]);
        let tiles = (metres * (8.0 / SIDE)).fast_max(f32x4::ZERO).fast_min(f32x4::splat(7.0));
        let [column, row, ..] = tiles.fast_trunc_int().to_array();
        [column, row]
    }

    pub(crate) fn add_clutter(&mut self, bounds: Bounds) {
        let Bounds { min, max } = bounds.grown(Self::CLUTTER_MARGIN + 0.01);
        let ([west, south], [east, north]) = (self.tile(min), self.tile(max));
        for column in west..=east {
            for row in south..=north {
                self.clutter |= 1 << (8 * column + row);
            }
        }
    }

    /// Whether no static's box overlaps that of `region`, seen from above. A `false` says nothing.
    #[inline]
    pub(crate) fn is_surely_bare(&self, Sphere { center, radius }: Sphere) -> bool {
        let [column, row] = self.tile(center);
        (radius <= Self::CLUTTER_MARGIN) & (self.clutter >> (8 * column + row) & 1 == 0)
    }

    pub(crate) fn planes(&self) -> [Plane; 2] {
        self.planes
    }

    /// Edges included.
    #[inline]
    pub(crate) fn holds(&self, point: Vec3) -> bool {
        self.holds_all_within(point, 0.0)
    }

    /// Whether spheres that keep within `reach` of `point` are sure to reach no other outdoor cell.
    #[inline]
    pub(crate) fn confines(&self, point: Vec3, reach: f32) -> bool {
        self.holds_all_within(point, reach + 0.02)
    }

    #[inline]
    fn holds_all_within(&self, point: Vec3, reach: f32) -> bool {
        let (dx, dy) = (point.x - self.west, point.y - self.south);
        (dx >= reach) & (dx <= SIDE - reach) & (dy >= reach) & (dy <= SIDE - reach)
    }

    #[inline]
    pub(crate) fn plane_at(&self, x: f32, y: f32) -> Plane {
        let (dx, dy) = (x - self.west, y - self.south);
        self.planes[usize::from(dy > self.diagonal.0 + self.diagonal.1 * dx)]
    }

    #[inline]
    pub(crate) fn patch_at(&self, x: f32, y: f32) -> Patch {
        Patch { plane: self.plane_at(x, y), depth: self.depth_at(x, y) }
    }

    #[inline]
    fn depth_at(&self, x: f32, y: f32) -> f32 {
        let half = |along: f32| usize::from(along >= SIDE / 2.0);
        self.depths[2 * half(x - self.west) + half(y - self.south)]
    }
}

/// South-west, north-west, south-east, north-east.
fn corner_indices(column: usize, row: usize) -> [usize; 4] {
    [0, 1, 9, 10].map(|corner| 9 * column + row + corner)
}

fn is_water(word: u16) -> bool {
    (16..=20).contains(&(word >> 2 & 31))
}
