//! Questions about a world that need no ticking. Each is a thin use of the sweep or of its cells.

mod arc;
mod blockers;
mod cast;
mod check;
mod place;
mod resolve;

pub use arc::{Flight, FlightEnd};
pub use cast::Hit;
pub use check::MoveCheck;
pub use place::Floor;
pub use resolve::Resolved;
