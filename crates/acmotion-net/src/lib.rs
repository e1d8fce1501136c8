//! Movement messages and packet captures of Asheron's Call.
//!
//! Nothing here opens a socket or a file: the caller brings bytes and time.
//!
//! - [`Message`] is a movement message, to and from bytes.
//! - [`Reassembler`] joins UDP packets into messages.
//! - [`Capture`] reads the messages of a pcap or pcapng file, and [`CaptureWriter`] writes one.

mod capture;
mod error;
mod message;
mod transport;

pub use capture::{Capture, CaptureWriter, Captured, Entry, Warning};
pub use error::{DecodeError, Error, Result};
pub use message::*;
pub use transport::Reassembler;
