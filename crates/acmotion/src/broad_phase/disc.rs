use wide::f32x4;

use crate::space::{LandblockId, Vec3};

/// A disc as seen from above, in metres from the south-west corner of the whole map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Disc {
    pub(super) x: f32,
    pub(super) y: f32,
    pub(super) radius: f32,
}

impl Disc {
    /// Covers rounding, which reaches 4 mm in the far north-east.
    pub(crate) const SLACK: f32 = 0.02;

    #[inline]
    pub(crate) fn new(landblock: LandblockId, center: Vec3, radius: f32) -> Self {
        Self {
            x: f32::from(landblock.x()) * LandblockId::SIZE + center.x,
            y: f32::from(landblock.y()) * LandblockId::SIZE + center.y,
            radius: radius + Self::SLACK,
        }
    }

    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.is_within(other, self.radius + other.radius)
    }

    /// As [`Self::overlaps`], with a bit for each of four discs.
    #[inline]
    pub(super) fn overlaps_four(&self, x: f32x4, y: f32x4, radius: f32x4) -> u32 {
        let (east, north, reach) = (x - self.x, y - self.y, radius + self.radius);
        (east * east + north * north).simd_le(reach * reach).to_bitmask()
    }

    #[inline]
    pub(crate) fn holds(&self, other: &Self) -> bool {
        self.radius >= other.radius && self.is_within(other, self.radius - other.radius)
    }

    #[inline]
    fn is_within(&self, other: &Self, metres: f32) -> bool {
        let (east, north) = (other.x - self.x, other.y - self.y);
        east * east + north * north <= metres * metres
    }

    /// Wider by `margin`, and with its centre `lead` metres further from that of `last`.
    pub(super) fn ahead_of(self, last: &Self, margin: f32, lead: f32) -> Self {
        let away = Vec3::new(self.x - last.x, self.y - last.y, 0.0);
        let Vec3 { x, y, .. } = away.try_normalize().unwrap_or_default() * lead;
        Self { x: self.x + x, y: self.y + y, radius: self.radius + margin }
    }
}
