//! Steering to a goal, sticking to a body, the server's corrections and the leash.
//!
//! A body owns one [`Steering`], and calls it around the calls of its `Motor`:
//!
//! | when | calls |
//! | --- | --- |
//! | a step, unless `is_idle` | `Motor::advance`; `adjust` the offset; move and sweep; `update`; `Motor::settle`; `due_placement`, and `placed` if it could be |
//! | reaching walkable ground | `Motor::land`; `land` |
//! | a key, a stop or a jump | `cancel` first; `jump` in place of `Motor::jump` |
//! | a server state, a new table | `release` first |
//! | a move-to, turn-to or stick | `release` first, to learn whether one was cancelled; then the order; `be_followed` on a target's steering |
//! | a teleport | `reset`; `release` on each body whose `target` it is, as on its removal |

mod bearing;
mod correction;
mod goal;
mod journey;
mod leash;
mod params;
mod progress;
mod steering;
mod stick;
mod target;

pub(crate) use bearing::Size;
pub use goal::{Goal, MoveFailure};
pub use params::MoveParams;
pub(crate) use steering::{Aim, Outcome, Steering, Subject};
pub(crate) use target::{Report, Target};
