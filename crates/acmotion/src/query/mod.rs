//! Questions about a world that need no ticking. Each is a thin use of the sweep or of its cells.

mod arc;
mod blockers;
mod cast;
mod near;
mod overlap;
mod place;
mod resolve;
mod shot;

pub use arc::{Flight, FlightEnd};
pub use cast::Hit;
pub use near::Nearby;
pub use place::Floor;
pub use resolve::Resolved;
pub use shot::{Shot, Trajectory};
