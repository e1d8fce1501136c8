//! Motions, clips, motion tables, hooks and poses. This is the lowest layer of animation: it reads
//! no file, and knows nothing of keys or collision.
//!
//! What is baked is immutable and shared: an `Animation`, and a [`MotionTable`] that holds its
//! animations. What changes is a [`Animator`], one for each figure, made of three parts:
//!
//! - `queue`: the clips and the cursor, which yield root motion and hooks;
//! - `selector`: the stance, cycle and modifiers, which decide what a motion queues;
//! - `pending`: the commands whose clips have not ended.

mod animation;
mod animator;
mod blend;
mod durations;
mod hook;
mod lanes;
mod motion;
mod motion_names;
mod pending;
mod playhead;
mod queue;
mod rig;
mod selector;
mod table;

pub(crate) use animation::{Animation, checked_frame};
pub(crate) use animator::{Animator, scaled};
pub use hook::Hook;
pub use motion::Motion;
pub(crate) use pending::Command;
pub(crate) use playhead::Playhead;
pub use queue::Clip;
pub use rig::Rig;
pub(crate) use rig::rest_pose;
pub(crate) use table::MotionTable;

/// The speeds that a motion can come to have: any that a key may be given, at any run rate.
pub(crate) const SPEEDS: std::ops::RangeInclusive<f32> = -2e9..=2e9;
