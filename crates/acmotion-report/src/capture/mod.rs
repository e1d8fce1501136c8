//! Captures: their files, and how well a replay predicts them.

mod archive;
mod input;
mod players;
mod scoring;
pub mod text;

pub use self::archive::{Archive, keep_captures};
pub use self::input::Input;
pub use self::players::Players;
pub use self::scoring::{Scoring, assumptions, prepare, stand_in_note};
