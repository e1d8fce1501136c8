//! How things move in Asheron's Call.

mod anim;
mod error;
mod motion;
mod space;
mod steer;

pub use acmotion_dat::records::HookKind;
pub use anim::{Animations, Clip, Hook, Sequencer};
pub use error::{Error, Result};
pub use motion::{Action, Hold, Key, KeyState, Motion, MotionState, Skills};
pub use space::*;
pub use steer::{Goal, MoveFailure, MoveParams};
