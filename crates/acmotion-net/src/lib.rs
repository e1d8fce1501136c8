//! Movement messages and packet captures of Asheron's Call.
//!
//! Nothing here opens a socket or a file: the caller brings bytes and time.
//!
//! - [`Message`] is a movement message, to and from bytes.
//! - [`Reassembler`] joins UDP packets into messages.
//! - [`Capture`] reads the messages of a pcap or pcapng file, and [`CaptureWriter`] writes one.
//! - [`Mirror`] keeps a moving body for each of the server's objects, and gives the messages that
//!   a client must send.
//! - [`Replay`] runs a capture through a mirror and measures how well it predicts.

mod capture;
mod error;
mod message;
mod mirror;
mod replay;
mod transport;

pub use acmotion_dat::records::{Appearance, PaletteChange, PartChange, TextureChange};
pub use capture::{Capture, CaptureWriter, Captured, Entry, Warning};
pub use error::{DecodeError, Error, Result};
pub use message::*;
pub use mirror::{Mirror, Object, Outcome};
pub use replay::{
    Comparison, Errors, Ground, PlayerReport, Recorder, Refusal, Replay, ReplayOptions, Score,
};
pub use transport::Reassembler;
