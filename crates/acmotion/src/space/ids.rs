use std::fmt;
use std::str::FromStr;

use super::Vec3;

/// A text is not an id.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not an id of up to {digits} hexadecimal digits")]
pub struct ParseIdError {
    text: String,
    digits: usize,
}

fn parse_hex(text: &str, digits: usize) -> Result<u32, ParseIdError> {
    let text = text.trim();
    let hex = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text);
    u32::from_str_radix(hex, 16)
        .ok()
        .filter(|_| hex.len() <= digits && !hex.starts_with('+'))
        .ok_or_else(|| ParseIdError { text: text.chars().take(40).collect(), digits })
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident($int:ty), $format:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(transparent)]
        pub struct $name(pub $int);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&format!($format, self.0))
            }
        }

        impl FromStr for $name {
            type Err = ParseIdError;

            /// Reads hexadecimal digits, with or without `0x`.
            fn from_str(text: &str) -> Result<Self, ParseIdError> {
                parse_hex(text, <$int>::BITS as usize / 4).map(|id| Self(id as $int))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    };
}

id! {
    /// A figure or object: its parts and collision shapes. `0x02......` in the portal file.
    SetupId(u32), "0x{:08X}"
}
id! {
    /// An animation. `0x03......` in the portal file.
    AnimationId(u32), "0x{:08X}"
}
id! {
    /// A table of the clips that each motion plays. `0x09......` in the portal file.
    MotionTableId(u32), "0x{:08X}"
}
id! {
    /// A 192 m square of the map, `0xXXYY`: column XX from the west, row YY from the south.
    LandblockId(u16), "0x{:04X}"
}
id! {
    /// A cell, `0xXXYYCCCC`: the landblock, then 0x01 to 0x40 for a 24 m square of the outdoors,
    /// or 0x100 and up for a room.
    CellId(u32), "0x{:08X}"
}

impl SetupId {
    /// The player's figure.
    pub const HUMAN: Self = Self(0x0200_0001);
}

impl MotionTableId {
    /// The player's motions.
    pub const HUMAN: Self = Self(0x0900_0001);
}

impl LandblockId {
    /// The side of a landblock, in metres.
    pub const SIZE: f32 = 192.0;

    /// The landblock in a column and a row, each from 0 to 254.
    #[inline]
    pub const fn new(x: u8, y: u8) -> Self {
        Self(u16::from_be_bytes([x, y]))
    }

    /// The column, counted from the west.
    #[inline]
    pub const fn x(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// The row, counted from the south.
    #[inline]
    pub const fn y(self) -> u8 {
        self.0 as u8
    }

    /// The landblock so many columns east and rows north, unless that is off the map.
    #[inline]
    pub fn neighbour(self, east: i32, north: i32) -> Option<Self> {
        let on_map = |from: u8, by: i32| {
            u8::try_from(i32::from(from).saturating_add(by)).ok().filter(|&to| to < 255)
        };
        Some(Self::new(on_map(self.x(), east)?, on_map(self.y(), north)?))
    }

    /// Where `other`'s south-west corner is, in metres from this landblock's.
    #[inline]
    pub fn offset_to(self, other: Self) -> Vec3 {
        if self == other {
            return Vec3::ZERO;
        }
        let metres = |from: u8, to: u8| (i32::from(to) - i32::from(from)) as f32 * Self::SIZE;
        Vec3::new(metres(self.x(), other.x()), metres(self.y(), other.y()), 0.0)
    }

    /// The cell with these low 16 bits.
    #[inline]
    pub const fn cell(self, index: u16) -> CellId {
        CellId((self.0 as u32) << 16 | index as u32)
    }

    /// The outdoor cell under a point given in metres from this landblock's south-west corner.
    /// It may be in another landblock. `None` if the point is off the map or not finite.
    #[inline]
    pub fn outdoor_cell(self, x: f32, y: f32) -> Option<CellId> {
        if !(x.abs() < 1e6 && y.abs() < 1e6) {
            return None;
        }
        let (column, row) = self.cell(1).grid();
        CellId::from_grid(column + CellId::line_below(x), row + CellId::line_below(y))
    }
}

impl CellId {
    /// The side of an outdoor cell, in metres.
    pub const SIZE: f32 = 24.0;

    /// The landblock that the cell belongs to.
    #[inline]
    pub const fn landblock(self) -> LandblockId {
        LandblockId((self.0 >> 16) as u16)
    }

    /// The low 16 bits.
    #[inline]
    pub const fn index(self) -> u16 {
        self.0 as u16
    }

    /// Whether this is a room of a building or a dungeon.
    #[inline]
    pub const fn is_indoors(self) -> bool {
        self.index() >= 0x100
    }

    /// ⌊`metres` / 24⌋, without the library call that `floor` is on plain x86-64.
    #[inline]
    pub(crate) fn line_below(metres: f32) -> i32 {
        let cells = metres / Self::SIZE;
        let whole = cells as i32;
        whole.saturating_sub(i32::from((whole as f32) > cells))
    }

    /// An outdoor cell's column and row on the whole map.
    #[inline]
    pub(crate) fn grid(self) -> (i32, i32) {
        let within = i32::from(self.index()) - 1;
        let block = self.landblock();
        (i32::from(block.x()) * 8 + (within >> 3), i32::from(block.y()) * 8 + (within & 7))
    }

    /// The outdoor cell in a column and a row of the whole map.
    #[inline]
    pub(crate) fn from_grid(column: i32, row: i32) -> Option<Self> {
        const CELLS: std::ops::Range<i32> = 0..255 * 8;
        (CELLS.contains(&column) && CELLS.contains(&row)).then(|| {
            LandblockId::new((column >> 3) as u8, (row >> 3) as u8)
                .cell(((column & 7) * 8 + (row & 7) + 1) as u16)
        })
    }
}
