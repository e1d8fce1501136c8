//! What can go wrong.

use std::io;

use crate::{MessageType, ObjectId};

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes are not a valid message.
    #[error(transparent)]
    Decode(#[from] DecodeError),
    /// A value has no form on the wire, such as a state with 32 actions.
    #[error("cannot encode {0}")]
    Encode(&'static str),
    /// The input is neither pcap nor pcapng. The text says what it looks like.
    #[error("not a pcap or pcapng capture: {0}")]
    NotACapture(String),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The engine refused what a message asks for.
    #[error(transparent)]
    Engine(#[from] acmotion::Error),
    /// The server has not yet named and placed the local player.
    #[error("the local player is not in the world")]
    NoPlayer,
    /// A message would have an object hold itself, perhaps by way of others.
    #[error("{holder} cannot hold {item}, since that would make a loop")]
    #[non_exhaustive]
    HoldingLoop {
        /// What was to be held.
        item: ObjectId,
        /// Who was to hold it.
        holder: ObjectId,
    },
    /// A mirror holds as many objects as it can.
    #[error("the server has more than 131,072 objects in view")]
    TooManyObjects,
}

/// Why some bytes are not a valid message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} {cause} at byte {offset}", .message_type.map_or("a message", MessageType::name))]
#[non_exhaustive]
pub struct DecodeError {
    /// What the message set out to be, if it got that far.
    pub message_type: Option<MessageType>,
    /// Where the fault is, counted from the opcode.
    pub offset: usize,
    cause: &'static str,
}

impl DecodeError {
    pub(crate) fn new(offset: usize, cause: &'static str) -> Self {
        Self { message_type: None, offset, cause }
    }
}
