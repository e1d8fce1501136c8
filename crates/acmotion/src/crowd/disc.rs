use crate::space::{LandblockId, Vec3};

/// A disc on the whole map, as seen from above. It is in whole 256ths of a metre, which are as fine
/// in the far north-east as anywhere, and quick to sort into squares.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Disc {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) radius: i32,
}

impl Disc {
    /// A metre is 2 to this power.
    pub(super) const METRE_BITS: u32 = 8;
    pub(super) const METRE: i32 = 1 << Self::METRE_BITS;
    /// Covers the rounding, both to whole units and in the tests that follow.
    const SLACK: i32 = 4;

    #[inline(always)]
    pub(crate) fn new(landblock: LandblockId, center: Vec3, radius: f32) -> Self {
        // Adding this leaves a number's nearest whole in its low bits, for up to 16 km either way.
        const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
        const FARTHEST: f32 = 16_000.0;
        let units = |metres: f32| {
            let metres = if metres < FARTHEST { metres } else { FARTHEST };
            let metres = if metres > -FARTHEST { metres } else { -FARTHEST };
            (metres * Self::METRE as f32 + ROUNDER).to_bits() as i32 - ROUNDER.to_bits() as i32
        };
        let edge = |line: u8| i32::from(line) * LandblockId::SIZE as i32 * Self::METRE;
        Self {
            x: edge(landblock.x()) + units(center.x),
            y: edge(landblock.y()) + units(center.y),
            radius: units(radius.abs()) + Self::SLACK,
        }
    }

    #[inline(always)]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.is_within(other, self.radius + other.radius)
    }

    #[inline(always)]
    pub(super) fn holds(&self, other: &Self) -> bool {
        (self.radius >= other.radius) & self.is_within(other, self.radius - other.radius)
    }

    #[inline(always)]
    fn is_within(&self, other: &Self, reach: i32) -> bool {
        let squared = |units: i32| i64::from(units) * i64::from(units);
        squared(other.x - self.x) + squared(other.y - self.y) <= squared(reach)
    }

    /// Holds this one, and would still if it went on by about as much as it has `moved`.
    #[inline(always)]
    pub(super) fn stretched(self, moved: (i32, i32)) -> Self {
        let (x, y) = (moved.0 >> 1, moved.1 >> 1);
        Self { x: self.x + x, y: self.y + y, radius: self.radius + x.abs() + y.abs() }
    }

    /// Wider by `margin`, and with its centre `lead` further the way that it has `moved`.
    pub(super) fn widened(self, margin: i32, moved: (i32, i32), lead: i32) -> Self {
        let (x, y) = (moved.0 as f32, moved.1 as f32);
        let share = lead as f32 / (x * x + y * y + 1.0).sqrt();
        let (x, y) = (self.x + (x * share) as i32, self.y + (y * share) as i32);
        Self { x, y, radius: self.radius + margin }
    }
}
