//! How things move in Asheron's Call.

mod error;
mod space;

pub use error::{Error, Result};
pub use space::*;
