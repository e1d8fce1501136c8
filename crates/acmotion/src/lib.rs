//! How things move in Asheron's Call.

mod anim;
mod assets;
mod body;
mod crowd;
mod error;
pub mod geometry;
mod map;
mod motion;
mod query;
mod space;
mod steer;
mod sweep;
mod world;

pub use acmotion_dat::records::HookKind;
pub use anim::{Animations, Clip, Hook, Sequencer};
pub use assets::Assets;
pub use body::{Body, BodyDef, BodyKind, Event, EventKind, Support};
pub use crowd::Pk;
pub use error::{Error, Result};
pub use map::{Landblock, Opening, Outline, RoomView, Thing, ThingKind};
pub use motion::{Action, Hold, Key, KeyState, Motion, MotionState, Skills};
pub use query::{Flight, FlightEnd, Floor, Hit, MoveCheck, Resolved};
pub use space::*;
pub use steer::{Goal, MoveFailure, MoveParams};
pub use sweep::{Mover, Obstacle, Response, Surface, SweepStep};
pub use world::{BodyMut, World};
