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

mod assets;
mod body;
mod buffers;
mod command;
mod event;
mod followers;
mod handles;
mod looks;
mod mirror;
mod motion;
mod mover;
mod navigator;
mod numbering;
mod poses;
mod query;
mod route;
mod sequencer;
mod space;
mod status;
mod steer;
mod trips;
mod version;
mod world;

pub use {
    assets::*, body::*, command::*, event::*, followers::*, looks::*, mirror::*, motion::*,
    mover::*, navigator::*, numbering::*, poses::*, query::*, route::*, sequencer::*, space::*,
    status::*, steer::*, trips::*, version::*, world::*,
};
