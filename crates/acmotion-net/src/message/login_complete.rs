//! The client's word that it has left portal space.

use super::kind::GAME_ACTION;
use super::wire::Reader;

const ACTION_TYPE: u32 = 0x00A1;

/// From the client: it is ready to enter the world, after a login or a teleport. ACE keeps the
/// player hidden and drops its positions until this comes.
///
/// It is no [`Message`](super::Message), so that a program which handles it among its other game
/// actions still gets `None` for it from [`Message::decode`](super::Message::decode).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoginComplete {
    /// Counts all of the client's game actions.
    pub action_seq: u32,
}

impl LoginComplete {
    /// Reads one whole message, opcode first. `None` if it is any other.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let from = &mut Reader::new(bytes);
        match (from.get().ok()?, from.get().ok()?, from.get().ok()?) {
            (GAME_ACTION, action_seq, ACTION_TYPE) => Some(Self { action_seq }),
            _ => None,
        }
    }

    /// The message's bytes, opcode first.
    pub fn encode(&self) -> Vec<u8> {
        [GAME_ACTION, self.action_seq, ACTION_TYPE].map(u32::to_le_bytes).concat()
    }
}
