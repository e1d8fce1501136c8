//! Refuses NaN and infinity.

use std::fmt::{Debug, Display};

use acmotion::Position;

use crate::{Error, Result};

/// A number, or a value that is made of them.
pub(crate) trait Numbers: Copy + Debug {
    fn are_finite(self) -> bool;
}

/// Passes a value on if all of its numbers are finite.
pub(crate) fn finite<T: Numbers>(name: impl Display, value: T) -> Result<T> {
    match value.are_finite() {
        true => Ok(value),
        false => Err(Error::Invalid(format!("{name} must be finite, not {value:?}"))),
    }
}

impl Numbers for f32 {
    fn are_finite(self) -> bool {
        self.is_finite()
    }
}

impl Numbers for f64 {
    fn are_finite(self) -> bool {
        self.is_finite()
    }
}

impl Numbers for Position {
    fn are_finite(self) -> bool {
        self.origin.is_finite() && <[f32; 4]>::from(self.rotation).into_iter().all(f32::is_finite)
    }
}
