//! Steering to a goal, sticking to a body, the server's corrections and the leash.

mod params;

pub use params::MoveParams;
