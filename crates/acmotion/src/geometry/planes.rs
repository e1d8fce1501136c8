//! A list of planes, laid out so that a point is measured against four at once. Each distance has
//! the bits of [`Plane::distance`].

use wide::f32x4;

use super::{Plane, Sphere};
use crate::space::Vec3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Planes(Box<[Four]>);

/// The x, y and z of the normals, and d.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Four([f32x4; 4]);

impl Four {
    /// Of the first four `planes`. Any that is lacking is far behind every point.
    pub(super) fn of(planes: &[Plane]) -> Self {
        const FAR_BEHIND: Plane = Plane { normal: Vec3::ZERO, d: f32::MAX };
        let planes: [_; 4] = std::array::from_fn(|i| *planes.get(i).unwrap_or(&FAR_BEHIND));
        let rows = planes.map(|Plane { normal, d }| [normal.x, normal.y, normal.z, d]);
        Self(std::array::from_fn(|part| f32x4::from_array(rows.map(|row| row[part]))))
    }

    #[inline]
    fn distances(&self, point: Vec3) -> f32x4 {
        let Self([x, y, z, d]) = *self;
        x * point.x + y * point.y + z * point.z + d
    }

    /// Whether `point` is further than `least` in front of each.
    #[inline]
    pub(super) fn are_all_behind(&self, point: Vec3, least: f32) -> bool {
        self.distances(point).simd_gt(f32x4::splat(least)).all()
    }

    /// A bit set of those that `sphere` is within `slack` of, or behind.
    #[inline]
    pub(crate) fn reached_by(&self, Sphere { center, radius }: Sphere, slack: f32) -> u32 {
        self.distances(center).simd_le(f32x4::splat(radius.abs() + slack)).to_bitmask()
    }
}

impl Planes {
    /// Whether `point` is further than `least` in front of each.
    #[inline]
    pub(crate) fn are_all_behind(&self, point: Vec3, least: f32) -> bool {
        self.0.iter().all(|four| four.are_all_behind(point, least))
    }

    /// Whether all of a box along the axes is further than `least` in front of each.
    #[inline]
    pub(crate) fn are_all_behind_box(&self, center: Vec3, half: Vec3, least: f32) -> bool {
        self.0.iter().all(|four| {
            let Four([x, y, z, _]) = *four;
            let depth = x.abs() * half.x + y.abs() * half.y + z.abs() * half.z;
            four.distances(center).simd_gt(depth + least).all()
        })
    }

    /// The planes, four at a time.
    #[inline]
    pub(crate) fn fours(&self) -> &[Four] {
        &self.0
    }
}

impl From<&[Plane]> for Planes {
    fn from(planes: &[Plane]) -> Self {
        Self(planes.chunks(4).map(Four::of).collect())
    }
}
