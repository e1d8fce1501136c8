//! The interpreter, which turns keys and server states into clips.
//!
//! A body owns one [`MotionInterpreter`], with or without a table, and calls it in this order. The calls of
//! its `Steering` go between these; `steer` lists them.
//!
//! | when | calls |
//! | --- | --- |
//! | entering the world | `MotionInterpreter::new`; place the body, with `land` if it ends on walkable ground; `drop_links` |
//! | one step | `advance` for the root motion and hooks; move and sweep; `take_off` or `land` if that changed its footing; steer; `check_completed` |
//! | leaving walkable ground | `take_off`; a velocity that it returns is in body axes, and replaces the body's |
//! | reaching walkable ground | `land` |
//! | a jump | `jump`; if that accepts it, and the body is on walkable ground, it leaves that ground as above |
//! | a charged jump | `charge_jump`; later `charge` for the extent, and a jump as above |
//!
//! Steep ground counts as the air. `MotionInterpreter::animator` has the clips and the poses.

mod client_input;
mod interpreter;
mod jump;
mod key_state;
mod keys;
mod skills;
mod state;

pub use client_input::Inputs;
pub(crate) use interpreter::{BodyFlags, MotionInterpreter};
pub use key_state::{Hold, Key, KeyState};
pub use skills::Skills;
pub use state::{Action, MotionState};
pub(crate) use state::{MAX_SPEED, checked_speed};

pub use crate::anim::Motion;
