//! Refuses NaN and infinity in the calls whose Rust function cannot fail.

use std::fmt::Debug;

use crate::status::{Failure, Result};
use crate::{AcmPosition, AcmQuat, AcmVec3};

/// A number, or a value that is made of them.
pub(crate) trait Numbers: Copy + Debug {
    fn are_finite(self) -> bool;
}

/// Passes a value on if all of its numbers are finite.
pub(crate) fn finite<T: Numbers>(name: &str, value: T) -> Result<T> {
    if value.are_finite() {
        return Ok(value);
    }
    Err(Failure::invalid(format_args!("{name} must be finite, not {value:?}")))
}

impl Numbers for f32 {
    fn are_finite(self) -> bool {
        self.is_finite()
    }
}

impl Numbers for AcmVec3 {
    fn are_finite(self) -> bool {
        [self.x, self.y, self.z].into_iter().all(f32::is_finite)
    }
}

impl Numbers for AcmPosition {
    fn are_finite(self) -> bool {
        let AcmQuat { x, y, z, w } = self.rotation;
        self.origin.are_finite() && [x, y, z, w].into_iter().all(f32::is_finite)
    }
}
