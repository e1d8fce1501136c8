//! Vectors, rotations, frames, ids and positions.

mod body_id;
mod frame;
mod ids;
mod location;
mod position;
mod quat;
mod spelling;
mod vec3;

pub use body_id::BodyId;
pub use frame::Frame;
pub use ids::{AnimationId, CellId, LandblockId, MotionTableId, ParseIdError, SetupId};
pub use location::{Location, LocationError};
pub use position::Position;
pub use quat::Quat;
pub use vec3::Vec3;

/// The tolerance that retail uses throughout, for lengths, angles and cosines alike.
pub(crate) const EPSILON: f32 = 0.0002;
