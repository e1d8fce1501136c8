//! Vectors, rotations, frames, ids and positions.

mod frame;
mod ids;
mod position;
mod quat;
mod vec3;

pub use frame::Frame;
pub use ids::{AnimationId, CellId, LandblockId, MotionTableId, SetupId};
pub use position::Position;
pub use quat::Quat;
pub use vec3::Vec3;

/// The tolerance that retail uses throughout, for lengths, angles and cosines alike.
pub(crate) const EPSILON: f32 = 0.0002;
