//! Steering to a goal, sticking to a body, the server's corrections and the leash.
//!
//! A body owns one [`Steering`], and calls it around the calls of its `MotionInterpreter`:
//!
//! | when | calls |
//! | --- | --- |
//! | a step, unless `is_idle` | `MotionInterpreter::advance`; `adjust` the offset; move and sweep; `update`; `MotionInterpreter::check_completed`; `due_placement`, and `placed` if it could be |
//! | reaching walkable ground | `MotionInterpreter::land`; `land` |
//! | a key, a stop or a jump | `cancel` first; `jump` in place of `MotionInterpreter::jump` |
//! | a server state, a new table | `release` first |
//! | a move-to, turn-to or stick | `release` first, to learn whether one was cancelled; then the order; `be_followed` on a target's steering |
//! | falling asleep, waking | `interrupt` |
//! | a teleport | `reset`; `release` on each body whose `target` it is, as on its removal |

mod bearing;
mod correction;
mod goal;
mod leash;
mod move_to;
mod params;
mod progress;
mod steering;
mod stick;
mod target;

pub(crate) use bearing::{Size, gap};
pub use goal::{Goal, MoveFailure};
pub use params::MoveParams;
pub(crate) use steering::{MoveStatus, ResolvedGoal, SteeredBody, Steering};
pub(crate) use target::Target;
