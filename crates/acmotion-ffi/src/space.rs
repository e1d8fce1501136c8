//! Vectors, rotations and positions.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use acmotion::{CellId, Frame, Position, Quat, Vec3};

use crate::buffers::Buffer;
use crate::finite::finite;
use crate::status::{AcmStatus, Result, answer, run};

/// A point or a direction, in metres.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmVec3 {
    /// East, or a body's right.
    pub x: f32,
    /// North, or ahead.
    pub y: f32,
    /// Up.
    pub z: f32,
}

/// A rotation. Here w comes last, as in DirectX and .NET, though the game's text puts it first.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmQuat {
    /// The axis's x, times the sine of half the angle.
    pub x: f32,
    /// The axis's y, likewise.
    pub y: f32,
    /// The axis's z, likewise.
    pub z: f32,
    /// The cosine of half the angle. 1 faces north.
    pub w: f32,
}

/// Where something is and how it is turned, in the axes of whatever holds it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmFrame {
    /// In metres.
    pub origin: AcmVec3,
    /// Of length 1.
    pub rotation: AcmQuat,
}

/// A place in the world and a facing.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmPosition {
    /// The cell that holds it.
    pub cell: u32,
    /// Metres from the south-west corner of the cell's landblock, indoors too.
    pub origin: AcmVec3,
    /// Turns a body's axes into the world's.
    pub rotation: AcmQuat,
}

impl From<Vec3> for AcmVec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<AcmVec3> for Vec3 {
    fn from(AcmVec3 { x, y, z }: AcmVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Quat> for AcmQuat {
    fn from(Quat { w, x, y, z }: Quat) -> Self {
        Self { x, y, z, w }
    }
}

impl From<AcmQuat> for Quat {
    fn from(AcmQuat { x, y, z, w }: AcmQuat) -> Self {
        Self { w, x, y, z }
    }
}

impl From<Frame> for AcmFrame {
    fn from(Frame { origin, rotation }: Frame) -> Self {
        Self { origin: origin.into(), rotation: rotation.into() }
    }
}

impl From<Position> for AcmPosition {
    fn from(Position { cell, origin, rotation }: Position) -> Self {
        Self { cell: cell.0, origin: origin.into(), rotation: rotation.into() }
    }
}

impl From<AcmPosition> for Position {
    fn from(AcmPosition { cell, origin, rotation }: AcmPosition) -> Self {
        Self { cell: CellId(cell), origin: origin.into(), rotation: rotation.into() }
    }
}

impl AcmPosition {
    /// The engine's form, if it has no NaN or infinity.
    pub(crate) fn finite(self, name: &str) -> Result<Position> {
        finite(name, self).map(Into::into)
    }
}

/// Prints a position as the game's `/loc` does. 512 bytes hold any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_position_format(
    position: AcmPosition,
    text: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let text = unsafe { Buffer::new(text, capacity, count) };
    run(|| text.fill_text(&position.finite("position")?.to_string()))
}

/// Where a position faces: degrees clockwise from north, from 0 up to 360.
#[unsafe(no_mangle)]
pub extern "C" fn acm_position_heading(
    position: AcmPosition,
    degrees: Option<&mut MaybeUninit<f32>>,
) -> AcmStatus {
    answer(degrees, || Ok(position.finite("position")?.heading()))
}

/// The same place, upright and facing so many degrees clockwise from north.
#[unsafe(no_mangle)]
pub extern "C" fn acm_position_with_heading(
    position: AcmPosition,
    degrees: f32,
    turned: Option<&mut MaybeUninit<AcmPosition>>,
) -> AcmStatus {
    answer(turned, || {
        Ok(position.finite("position")?.with_heading(finite("degrees", degrees)?).into())
    })
}

/// The straight line from one position to another in world axes, across landblocks too.
#[unsafe(no_mangle)]
pub extern "C" fn acm_position_offset(
    from: AcmPosition,
    to: AcmPosition,
    offset: Option<&mut MaybeUninit<AcmVec3>>,
) -> AcmStatus {
    answer(offset, || Ok(from.finite("from")?.offset_to(&to.finite("to")?).into()))
}
