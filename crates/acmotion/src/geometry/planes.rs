//! A list of planes, laid out so that a point is measured against four at once. Each distance has
//! the bits of [`Plane::distance`].

use wide::f32x4;

use super::Plane;
use crate::space::Vec3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Planes(Box<[Four]>);

/// The x, y and z of the normals, and d.
#[derive(Clone, Copy, Debug)]
struct Four([f32x4; 4]);

impl Planes {
    #[inline(always)]
    fn distances(&self, point: Vec3) -> impl DoubleEndedIterator<Item = f32x4> {
        let (x, y, z) = (f32x4::splat(point.x), f32x4::splat(point.y), f32x4::splat(point.z));
        self.0.iter().map(move |&Four([nx, ny, nz, d])| nx * x + ny * y + nz * z + d)
    }

    /// Whether `point` is further than `least` in front of each.
    #[inline(always)]
    pub(crate) fn are_all_behind(&self, point: Vec3, least: f32) -> bool {
        let least = f32x4::splat(least);
        self.distances(point).all(|distances| distances.simd_gt(least).all())
    }

    /// The least of the distances.
    #[inline(always)]
    pub(crate) fn nearest(&self, point: Vec3) -> f32 {
        let least = self.distances(point).fold(f32x4::splat(f32::MAX), f32x4::fast_min);
        let [a, b, c, d] = least.to_array();
        let min = |a: f32, b: f32| if a < b { a } else { b };
        min(min(a, c), min(b, d))
    }

    /// Bit `i` is set if plane `i` is within `reach` of `point`, on either side.
    #[inline(always)]
    pub(crate) fn within(&self, point: Vec3, reach: f32) -> u128 {
        self.distances(point).rev().fold(0, |bits, distances| {
            bits << 4 | u128::from(distances.abs().simd_le(f32x4::splat(reach)).to_bitmask())
        })
    }
}

impl From<&[Plane]> for Planes {
    fn from(planes: &[Plane]) -> Self {
        const FAR_BEHIND: Plane = Plane { normal: Vec3::ZERO, d: f32::MAX };
        let four = |planes: &[Plane]| {
            let planes: [_; 4] = std::array::from_fn(|i| *planes.get(i).unwrap_or(&FAR_BEHIND));
            let rows = planes.map(|Plane { normal, d }| [normal.x, normal.y, normal.z, d]);
            Four(std::array::from_fn(|part| f32x4::from_array(rows.map(|row| row[part]))))
        };
        Self(planes.chunks(4).map(four).collect())
    }
}
