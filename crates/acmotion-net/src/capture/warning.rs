//! What is wrong with a capture that can still be read.

use crate::DecodeError;

/// A fault in a capture. Every whole message that can be reached is still given.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// A message cannot be decoded, and is skipped.
    #[error("skipped a message at {time:.6} s: {error}")]
    #[non_exhaustive]
    BadMessage {
        /// Seconds from the capture's first packet.
        time: f64,
        /// What is wrong with it.
        error: DecodeError,
    },
    /// The file ends inside a record.
    #[error("the capture is cut short in the record at byte {offset}, after {time:.6} s")]
    #[non_exhaustive]
    CutShort {
        /// The time of the last whole packet.
        time: f64,
        /// Where the record starts, after unpacking.
        offset: u64,
    },
    /// A record makes no sense, so those after it cannot be found.
    #[error(
        "the capture is damaged at byte {offset}, after {time:.6} s, and the rest is not read: {cause}"
    )]
    #[non_exhaustive]
    Damaged {
        /// The time of the last whole packet.
        time: f64,
        /// Where the record starts, after unpacking.
        offset: u64,
        /// What is wrong with it.
        cause: String,
    },
    /// Packets have a link type that cannot be read, such as raw Wi-Fi. Given once for each type.
    #[error(
        "skipped the packets of link type {0}: only Ethernet, loopback, raw IP and Linux cooked can be read"
    )]
    UnknownLinkType(u16),
    /// The capture tool kept only the start of this many game packets. Given once, at the end.
    #[error(
        "skipped game packets that were captured only in part ({0}): capture with a snap length of at least 600"
    )]
    ClippedPackets(u64),
}
