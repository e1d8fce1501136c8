//! The C ABI of acmotion, as a shared and a static library.
//!
//! C and C++ include `acmotion.h`, and C# uses the `AcMotion` package. Both are generated from this
//! crate, and the header begins with the rules for errors, ownership, buffers and threads. Rust
//! programs use the `acmotion` crate instead.
//!
//! Inputs come by value and outputs go through nullable references, so an input may be the same
//! variable as an output. Handles are numbers in a table, and are never dereferenced. Only texts
//! and arrays need `unsafe`.

// Exporting a symbol is unsafe in itself.
#![allow(unsafe_code)]
// All unsafe functions have one contract, which is in the header's rules: see `buffers`.
#![allow(clippy::missing_safety_doc)]

#[cfg(panic = "abort")]
compile_error!("the C ABI turns panics into statuses, so it needs panic = \"unwind\"");

mod account;
mod activity;
mod assets;
mod body;
mod buffers;
mod combat;
mod command;
mod event;
mod finite;
mod followers;
mod handles;
mod houses;
mod looks;
mod message;
mod mirror;
mod motion;
mod mover;
mod navigator;
mod near;
mod numbering;
mod poses;
mod query;
mod referee;
mod route;
mod saving;
mod sequencer;
mod space;
mod status;
mod steer;
mod trips;
mod version;
mod world;

pub use account::*;
pub use activity::*;
pub use assets::*;
pub use body::*;
pub use combat::*;
pub use command::*;
pub use event::*;
pub use followers::*;
pub use houses::*;
pub use looks::*;
pub use message::*;
pub use mirror::*;
pub use motion::*;
pub use mover::*;
pub use navigator::*;
pub use near::*;
pub use numbering::*;
pub use poses::*;
pub use query::*;
pub use referee::*;
pub use route::*;
pub use saving::*;
pub use sequencer::*;
pub use space::*;
pub use status::*;
pub use steer::*;
pub use trips::*;
pub use version::*;
pub use world::*;
