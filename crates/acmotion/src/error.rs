//! What can go wrong.

use crate::saving::LoadError;
use crate::space::{CellId, LocationError, Position, Vec3};

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. A call that fails leaves everything as it was.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A DAT file, or a record in it, cannot be read.
    #[error(transparent)]
    Dat(#[from] acmotion_dat::Error),
    /// The files have no such record.
    #[error("there is no {kind} 0x{id:08X} in the game files")]
    #[non_exhaustive]
    MissingRecord {
        /// What was looked for, such as `setup`.
        kind: &'static str,
        /// Its id.
        id: u32,
    },
    /// A record can be read, but makes no sense.
    #[error("record 0x{id:08X} cannot be used: {cause}")]
    #[non_exhaustive]
    BadRecord {
        /// The record's id.
        id: u32,
        /// What is wrong with it.
        cause: String,
    },
    /// An argument is not a finite number, or is out of its range.
    #[error("{name} {cause}")]
    #[non_exhaustive]
    InvalidArgument {
        /// The argument or field.
        name: &'static str,
        /// What is wrong with it, as the rest of a sentence: `must be above 0, not -1`.
        cause: String,
    },
    /// A text is not a location.
    #[error(transparent)]
    Location(#[from] LocationError),
    /// The world has no such cell, or lacks its landblock.
    #[error("the world has no cell {0}")]
    NoSuchCell(CellId),
    /// A body fits neither at this position nor near it.
    #[error("there is no room for the body at {0}")]
    NoRoom(Position),
    /// The handle's body was removed.
    #[error("the body is not in the world")]
    StaleBody,
    /// The command needs a motion table, and the body has none.
    #[error("the body has no motion table")]
    NoMotionTable,
    /// A saved state was refused.
    #[error(transparent)]
    Load(#[from] LoadError),
}

impl Error {
    pub(crate) fn invalid(name: &'static str, cause: impl Into<String>) -> Self {
        Self::InvalidArgument { name, cause: cause.into() }
    }

    pub(crate) fn bad_record(id: u32, cause: impl Into<String>) -> Self {
        Self::BadRecord { id, cause: cause.into() }
    }
}

/// Passes `value` on if it lies in `range`, which NaN never does.
pub(crate) fn within(
    name: &'static str,
    value: f32,
    range: std::ops::RangeInclusive<f32>,
) -> Result<f32> {
    if range.contains(&value) {
        return Ok(value);
    }
    let (low, high) = range.into_inner();
    Err(Error::invalid(name, format!("must be from {low} to {high}, not {value:?}")))
}

/// Passes a point or a vector on if each of its parts is within 100 km, which covers the map.
pub(crate) fn modest(name: &'static str, vector: Vec3) -> Result<Vec3> {
    for part in <[f32; 3]>::from(vector) {
        within(name, part, -1e5..=1e5)?;
    }
    Ok(vector)
}
