use std::fmt;

use super::{CellId, Frame, LandblockId, Quat, Vec3};
use crate::error::{Error, Result, modest};

/// A place in the world and a facing. It prints as the game's `/loc` does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Position {
    /// The cell that holds it.
    pub cell: CellId,
    /// Metres from the south-west corner of the cell's landblock, indoors too. For a body it is
    /// the point between its feet.
    pub origin: Vec3,
    /// Turns the body's axes into the world's.
    pub rotation: Quat,
}

impl Position {
    /// A position that faces north.
    #[inline]
    pub const fn new(cell: CellId, origin: Vec3) -> Self {
        Self { cell, origin, rotation: Quat::IDENTITY }
    }

    /// The same place, upright and facing `degrees` clockwise from north.
    pub fn with_heading(self, degrees: f32) -> Self {
        Self { rotation: Quat::from_heading(degrees), ..self }
    }

    /// Degrees clockwise from north, from 0 up to 360.
    pub fn heading(&self) -> f32 {
        self.rotation.heading()
    }

    /// The origin and the rotation, in the landblock's axes.
    #[inline]
    pub const fn frame(&self) -> Frame {
        Frame::new(self.origin, self.rotation)
    }

    /// The origin, in metres from the south-west corner of another landblock.
    #[inline]
    pub fn origin_in(&self, landblock: LandblockId) -> Vec3 {
        landblock.offset_to(self.cell.landblock()) + self.origin
    }

    /// The straight line from here to `other`, in metres and world axes, across landblocks too.
    #[inline]
    pub fn offset_to(&self, other: &Self) -> Vec3 {
        other.origin_in(self.cell.landblock()) - self.origin
    }

    /// The length of the straight line to `other`, in metres.
    #[inline]
    pub fn distance_to(&self, other: &Self) -> f32 {
        self.offset_to(other).length()
    }

    /// The same place, in the outdoor cell under it. `None` if that is off the map.
    pub(crate) fn outdoors(self) -> Option<Self> {
        let cell = self.cell.landblock().outdoor_cell(self.origin.x, self.origin.y)?;
        Some(Self { cell, origin: self.origin_in(cell.landblock()), ..self })
    }

    /// A position from a caller, with a rotation of length 1.
    pub(crate) fn checked(self) -> Result<Self> {
        modest("a position's coordinate", self.origin)?;
        // One that is of length 1 but for rounding keeps its bits.
        if (self.rotation.dot(self.rotation) - 1.0).abs() < 1e-6 {
            return Ok(self);
        }
        let cause = || format!("must have a length, unlike {:?}", <[f32; 4]>::from(self.rotation));
        let rotation = self.rotation.try_normalize();
        Ok(Self {
            rotation: rotation.ok_or_else(|| Error::invalid("a rotation", cause()))?,
            ..self
        })
    }
}

impl fmt::Display for Position {
    /// Prints the fewest digits that read back exactly, or as many decimals as `{:.3}` asks for.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Vec3 { x, y, z }, q) = (self.origin, self.rotation);
        write!(f, "{}", self.cell)?;
        let before = [" [", " ", " ", "] ", " ", " ", " "];
        for (text, number) in before.into_iter().zip([x, y, z, q.w, q.x, q.y, q.z]) {
            f.write_str(text)?;
            // Adding zero turns -0 into 0.
            fmt::Display::fmt(&(number + 0.0), f)?;
        }
        Ok(())
    }
}
