//! How things move in Asheron's Call.

mod error;
mod motion;
mod space;
mod steer;

pub use error::{Error, Result};
pub use motion::{Action, Hold, Motion, MotionState, Skills};
pub use space::*;
pub use steer::MoveParams;
