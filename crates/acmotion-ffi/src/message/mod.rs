//! Movement messages, to and from bytes.

mod flatten;
mod types;
mod unflatten;

use std::mem::MaybeUninit;

use acmotion::MotionNumbering;
use acmotion_net::{Message, Movement};

pub use types::*;

use crate::buffers::{self, Buffer};
use crate::status::{AcmStatus, Failure, Result, answer, run};
use crate::{AcmKeyState, AcmMotionAction, AcmMotionState, numbering};

fn decode(bytes: &[u8], numbering: u32) -> Result<Option<Message>> {
    let numbering = numbering::checked(numbering)?;
    let mut message = Message::decode(bytes).map_err(acmotion_net::Error::from)?;
    if let Some(message) = &mut message {
        renumber(message, numbering, MotionNumbering::Last);
    }
    Ok(message)
}

/// With nothing to translate, even a motion that the game lacks is kept.
fn renumber(message: &mut Message, from: MotionNumbering, to: MotionNumbering) {
    if from != to {
        message.renumber(from, to);
    }
}

/// Reads one whole message of a server or a client, from its opcode on. `numbering` is the sender's,
/// as one of `AcmNumbering`. The numbers are as sent, so they may be NaN, which other calls refuse.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_message_decode(
    bytes: *const u8,
    length: usize,
    numbering: u32,
    message: Option<&mut MaybeUninit<AcmWireMessage>>,
) -> AcmStatus {
    answer(message, || {
        // SAFETY: the caller's contract.
        let bytes = unsafe { buffers::slice("bytes", bytes, length) }?;
        Ok(decode(bytes, numbering)?.as_ref().map(Into::into).unwrap_or_default())
    })
}

/// The motions that a message's keys or movement play once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_message_decode_actions(
    bytes: *const u8,
    length: usize,
    numbering: u32,
    actions: *mut AcmMotionAction,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let (bytes, actions) =
        unsafe { (buffers::slice("bytes", bytes, length), Buffer::new(actions, capacity, count)) };
    run(|| {
        let message = decode(bytes?, numbering)?;
        actions.fill(message.as_ref().map_or(&[][..], flatten::actions_of).iter().map(Into::into))
    })
}

/// What the object of a create or update message holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_message_decode_children(
    bytes: *const u8,
    length: usize,
    children: *mut AcmWireAttachment,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let (bytes, children) =
        unsafe { (buffers::slice("bytes", bytes, length), Buffer::new(children, capacity, count)) };
    run(|| {
        let message = Message::decode(bytes?).map_err(acmotion_net::Error::from)?;
        children.fill(message.as_ref().map_or(&[][..], flatten::children_of).iter().map(Into::into))
    })
}

/// A message's bytes, for a receiver with that `AcmNumbering`. It has up to 31 actions, whose stamps
/// are always sent. A create or update message gets an empty appearance, and ends where a server
/// appends the game's description. 1,024 bytes hold any message with up to 32 children.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_message_encode(
    message: AcmWireMessage,
    numbering: u32,
    actions: *const AcmMotionAction,
    action_count: usize,
    children: *const AcmWireAttachment,
    child_count: usize,
    bytes: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let (actions, children, bytes) = unsafe {
        (
            buffers::slice("actions", actions, action_count),
            buffers::slice("children", children, child_count),
            Buffer::new(bytes, capacity, count),
        )
    };
    run(|| {
        let mut message = message.typed(actions?, children?)?;
        if flatten::actions_of(&message).len() < action_count {
            return Err(Failure::invalid("only keys and an interpreted movement have actions"));
        }
        if flatten::children_of(&message).len() < child_count {
            return Err(Failure::invalid("only a create or update message has children"));
        }
        renumber(&mut message, MotionNumbering::Last, numbering::checked(numbering)?);
        bytes.fill(message.encode().map_err(Failure::invalid)?.into_iter())
    })
}

/// The keys of a client's message as `acm_body_apply_keys` takes them: with their defaults, and
/// without what no key can ask for.
#[unsafe(no_mangle)]
pub extern "C" fn acm_message_keys(
    message: AcmWireMessage,
    keys: Option<&mut MaybeUninit<AcmKeyState>>,
) -> AcmStatus {
    answer(keys, || match message.typed(&[], &[])? {
        Message::MoveToState { state, .. } => Ok(state.keys().into()),
        _ => Err(Failure::invalid("only a MoveToState message has keys")),
    })
}

/// The interpreted movement of a server's message as `acm_body_apply_state` takes it: with its
/// defaults, and without motions that the retail client would pass over.
#[unsafe(no_mangle)]
pub extern "C" fn acm_message_motion_state(
    message: AcmWireMessage,
    state: Option<&mut MaybeUninit<AcmMotionState>>,
) -> AcmStatus {
    answer(state, || {
        let state =
            flatten::movement_of(&message.typed(&[], &[])?).and_then(Movement::motion_state);
        let none = || Failure::invalid("the message has no interpreted movement");
        Ok(state.ok_or_else(none)?.into())
    })
}
