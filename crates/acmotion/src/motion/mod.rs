//! Motions, and the interpreter that turns keys and server states into clips.

mod command;
mod names;
mod skills;
mod state;

pub use command::{Hold, Motion};
pub use skills::Skills;
pub use state::{Action, MotionState};
