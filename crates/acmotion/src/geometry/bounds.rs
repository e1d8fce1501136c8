use wide::f32x4;

use super::Sphere;
use crate::space::Vec3;

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub(crate) min: Vec3,
    pub(crate) max: Vec3,
}

impl Bounds {
    /// Overlaps nothing, and leaves any box that it is joined to as it was.
    pub(crate) const EMPTY: Self = Self {
        min: Vec3::new(f32::MAX, f32::MAX, f32::MAX),
        max: Vec3::new(f32::MIN, f32::MIN, f32::MIN),
    };

    #[inline]
    pub(crate) fn of_points(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, point| all.join(Self { min: point, max: point }))
    }

    #[inline]
    pub(crate) fn of_sphere(sphere: Sphere) -> Self {
        Self { min: sphere.center, max: sphere.center }.grown(sphere.radius)
    }

    #[inline]
    pub(crate) fn join(self, other: Self) -> Self {
        let least = |a: f32, b: f32| if b < a { b } else { a };
        let most = |a: f32, b: f32| if b > a { b } else { a };
        let (a, b) = (self, other);
        Self {
            min: Vec3::new(
                least(a.min.x, b.min.x),
                least(a.min.y, b.min.y),
                least(a.min.z, b.min.z),
            ),
            max: Vec3::new(most(a.max.x, b.max.x), most(a.max.y, b.max.y), most(a.max.z, b.max.z)),
        }
    }

    #[inline]
    pub(crate) fn grown(self, by: f32) -> Self {
        let by = Vec3::new(by, by, by);
        Self { min: self.min - by, max: self.max + by }
    }

    #[inline]
    pub(crate) fn shifted(self, by: Vec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// Written without short cuts, as one branch is cheaper than six that are hard to foresee.
    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.overlaps_in_plan(other) & (self.min.z <= other.max.z) & (other.min.z <= self.max.z)
    }

    /// Whether they overlap as seen from above.
    #[inline]
    pub(crate) fn overlaps_in_plan(&self, other: &Self) -> bool {
        let lows = f32x4::from_array([self.min.x, self.min.y, other.min.x, other.min.y]);
        lows.simd_le(f32x4::from_array([other.max.x, other.max.y, self.max.x, self.max.y])).all()
    }

    /// The shortest run of `others` that has all those which overlap this box as seen from above.
    #[inline(never)]
    pub(crate) fn run_in_plan(&self, others: &[Self]) -> std::ops::Range<usize> {
        let is_near = |other: &Self| other.overlaps_in_plan(self);
        let Some(first) = others.iter().position(is_near) else { return 0..0 };
        first..others.iter().rposition(is_near).unwrap_or(first) + 1
    }

    /// Whether it is finite and within 100 km of the origin, as all of a sound record is.
    pub(crate) fn is_modest(&self) -> bool {
        self.min.length_squared() < 1e10 && self.max.length_squared() < 1e10
    }

    pub(crate) fn corners(&self) -> [Vec3; 8] {
        let ends = [self.min, self.max];
        std::array::from_fn(|i| Vec3::new(ends[i & 1].x, ends[i >> 1 & 1].y, ends[i >> 2].z))
    }

    /// The box around this one once `place` has taken it elsewhere.
    pub(crate) fn placed(&self, place: impl Fn(Vec3) -> Vec3) -> Self {
        Self::of_points(self.corners().map(place))
    }
}
