//! How things move in Asheron's Call: animation, collision and steering, as the retail client does
//! them.
//!
//! ```
//! use acmotion::{Assets, BodyDef, Hold, Motion, World};
//!
//! # fn main() -> acmotion::Result<()> {
//! // With the game installed: Assets::open("C:/Turbine/Asheron's Call")?
//! let mut world = World::new(Assets::new(acmotion_build::demo::world()));
//! let me = world.spawn(BodyDef::human().at("42.1N, 33.6E".parse()?))?;
//! world.body_mut(me)?.press(Motion::WALK_FORWARD, Hold::Run)?;
//! for _ in 0..30 {
//!     world.tick(1.0 / 30.0)?;
//! }
//! println!("{:.2}", world.body(me)?.position()); // as the game's /loc prints it
//! # assert!(world.body(me)?.position().origin.y > 15.0);
//! # Ok(())
//! # }
//! ```
//!
//! # Where to start
//!
//! | To | Use |
//! | --- | --- |
//! | read the game's files | [`Assets::open`], or [`Assets::new`] for a world from `acmotion-build` |
//! | animate a figure, with no world | [`Sequencer`] |
//! | move something once, with no body | [`World::resolve`] with a [`Mover`] |
//! | judge the positions that a client reports | [`Referee`], or [`World::check_move`] for one pair |
//! | ask about the map | [`World::cell_at`], [`World::floor_below`], [`World::cast`], [`World::line_of_sight`], [`World::free_place`], [`World::arc`], [`World::landblock`] |
//! | simulate bodies | [`World::spawn`], commands on a [`BodyMut`], [`World::tick`], then [`Body`] and [`World::events`] |
//! | serve players: who is near, in sight or in touch | [`World::bodies_near`], [`BodyMut::set_observer`], [`BodyMut::set_reports_touches`] |
//! | aim a missile, or time a blow | [`Shot::solve`], [`Assets::time_motion`] |
//! | draw them smoothly, with what they hold | [`Poses`], [`BodyMut::attach`] |
//! | save a world, and go on with it in another process | [`World::save`], [`World::load`] |
//! | learn why something stopped | [`World::explain`], [`BodyMut::explain`] |
//! | read or print a location | [`Location`], [`Position`] |
//! | use the collision primitives | [`geometry`] |
//!
//! # Units and axes
//!
//! Lengths are metres and times are seconds. In the world, x is east, y is north and z is up. A body
//! faces its own +y, and its +x is its right. A heading is in degrees clockwise from north, and a
//! quaternion is written w, x, y, z.
//!
//! The map is a grid of landblocks, 192 m a side. Each has 8 by 8 outdoor cells and any number of
//! rooms. A [`Position`] names its cell, and counts metres from the south-west corner of that
//! cell's landblock, indoors too. So take the way between two with [`Position::offset_to`], not by
//! subtracting their origins.
//!
//! # Errors and determinism
//!
//! No function panics on any argument. A number that is not finite, an unknown id or a stale handle
//! is an [`Error`], and leaves everything as it was. The same calls give the same bits on every
//! machine and with any number of [threads](World::set_threads).

mod anim;
mod assets;
mod body;
mod broad_phase;
mod draw;
mod error;
pub mod geometry;
mod hash;
mod map;
mod motion;
mod prefetch;
mod query;
mod referee;
#[doc(hidden)]
pub mod saving;
mod sequencer;
mod shortcuts;
mod space;
mod steer;
mod sweep;
mod world;

#[cfg(test)]
extern crate self as acmotion;
#[cfg(test)]
#[path = "../../../tests/same-bits/src/random_crowd.rs"]
mod random_crowd;

pub use acmotion_dat::MotionNumbering;
pub use acmotion_dat::records::HookKind;
pub use anim::{Clip, Hook, Rig};
pub use assets::Assets;
pub use body::{Body, BodyDef, BodyKind, Event, EventKind, Support};
pub use broad_phase::Pk;
pub use draw::{Pose, Poses};
pub use error::{Error, Result};
pub use map::{Landblock, Opening, Outline, RoomView, Thing, ThingKind};
pub use motion::{Action, Hold, Inputs, Key, KeyState, Motion, MotionState, Skills};
pub use query::{Flight, FlightEnd, Floor, Hit, Resolved};
pub use query::{Nearby, Shot, Trajectory};
pub use referee::{MoveCheck, Referee, Ruling};
pub use saving::LoadError;
pub use sequencer::{Animations, Sequencer};
pub use space::*;
pub use steer::{Goal, MoveFailure, MoveParams};
pub use sweep::{Mover, Obstacle, Response, Surface, SweepStep};
pub use world::{BodyMut, HoldingLocation, Sighting, World};
