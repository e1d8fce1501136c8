//! The small values that messages are made of.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use acmotion::Motion;

use super::wire::{Decoded, Reader, Wire, Writer, wire_fields};

/// The server's name for a player, creature or thing. It prints as `0x50000001`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct ObjectId(pub u32);

impl ObjectId {
    /// Whether the id is in the range that servers give to player characters.
    pub const fn is_player(self) -> bool {
        self.0 >> 28 == 5
    }
}

impl fmt::Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("0x{:08X}", self.0))
    }
}

impl fmt::Debug for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for ObjectId {
    type Err = ParseIntError;

    /// Reads hex after `0x`, eight bare hex digits, or decimal as a server's database has it.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let hex = text.strip_prefix("0x").or(text.strip_prefix("0X"));
        match hex.or((text.len() == 8).then_some(text)) {
            Some(digits) => u32::from_str_radix(digits, 16),
            None => text.parse(),
        }
        .map(Self)
    }
}

/// A sequence number. It counts up and wraps at 16 bits, so it has no total order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Seq(pub u16);

impl Seq {
    /// Whether this number is ahead of `other` by less than half the circle.
    pub const fn is_after(self, other: Self) -> bool {
        self.0.wrapping_sub(other.0).cast_signed() > 0
    }

    /// The number that follows.
    #[must_use]
    pub const fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }
}

/// A motion as the server sends it: the low 16 bits of its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct MotionIndex(pub u16);

impl MotionIndex {
    /// The motion, or `None` if the index is past the end of the retail client's table.
    pub fn motion(self) -> Option<Motion> {
        Motion::from_index(self.0)
    }
}

impl From<Motion> for MotionIndex {
    fn from(motion: Motion) -> Self {
        Self(motion.index())
    }
}

/// The bits that say how an object takes part in physics. Unnamed bits are kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct PhysicsState(pub u32);

impl PhysicsState {
    /// It never moves.
    pub const STATIC: Self = Self(0x1);
    /// Others pass through it.
    pub const ETHEREAL: Self = Self(0x4);
    /// It is not drawn.
    pub const NO_DRAW: Self = Self(0x20);
    /// It is an arrow or a spell in flight.
    pub const MISSILE: Self = Self(0x40);
    /// It falls.
    pub const GRAVITY: Self = Self(0x400);
    /// It is in portal space: not drawn, and not in anyone's way.
    pub const HIDDEN: Self = Self(0x4000);
    /// It slides down slopes.
    pub const SLEDDING: Self = Self(0x80_0000);

    /// Whether every bit of `other` is set.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

wire_fields! {
    ObjectId { 0 }
    Seq { 0 }
    MotionIndex { 0 }
    PhysicsState { 0 }
}
