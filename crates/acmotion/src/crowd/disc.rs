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
    const METRE: f32 = (1 << Self::METRE_BITS) as f32;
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
            (metres * Self::METRE + ROUNDER).to_bits() as i32 - ROUNDER.to_bits() as i32
        };
        let edge = |line: u8| i32::from(line) * (LandblockId::SIZE * Self::METRE) as i32;
        Self {
            x: edge(landblock.x()) + units(center.x),
            y: edge(landblock.y()) + units(center.y),
            radius: units(radius.abs()) + Self::SLACK,
        }
    }

    #[inline(always)]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let [dx, dy, reach] =
            [other.x - self.x, other.y - self.y, self.radius + other.radius].map(i64::from);
        dx * dx + dy * dy <= reach * reach
    }
}
