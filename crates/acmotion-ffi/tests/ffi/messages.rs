//! The flat message loses nothing that the typed one holds.

#[path = "../../../acmotion-net/tests/net/random.rs"]
mod random;

use std::mem::MaybeUninit;

use acmotion_ffi::*;
use acmotion_net::Message;

use crate::get;

fn list<T: Clone + Default>(
    fill: impl FnOnce(*mut T, usize, Option<&mut MaybeUninit<usize>>) -> AcmStatus,
) -> Vec<T> {
    let mut items = vec![T::default(); 1024];
    let count = get(|count| fill(items.as_mut_ptr(), items.len(), count));
    items.truncate(count);
    items
}

fn decoded_and_encoded(bytes: &[u8]) -> Vec<u8> {
    let (start, length) = (bytes.as_ptr(), bytes.len());
    // SAFETY: each array is as long as is said.
    unsafe {
        let flat = get(|out| acm_message_decode(start, length, 0, out));
        let actions = list(|to, room, n| acm_message_decode_actions(start, length, 0, to, room, n));
        let children = list(|to, room, n| acm_message_decode_children(start, length, to, room, n));
        let (action_count, child_count) = (flat.action_count as usize, flat.child_count as usize);
        assert_eq!((action_count, child_count), (actions.len(), children.len()));
        let (actions, children) = (actions.as_ptr(), children.as_ptr());
        list(|to, room, n| {
            acm_message_encode(flat, 0, actions, action_count, children, child_count, to, room, n)
        })
    }
}

#[test]
fn every_shape_of_message_encodes_back_to_its_bytes() {
    let mut random = random::Random::new(1);
    for _ in 0..5000 {
        let mut message = random.any_message();
        // The flat form has the run key as down or up, and no client sends another value.
        if let Message::MoveToState { state, .. } = &mut message {
            state.hold_key = state.hold_key.filter(|key| matches!(key.0, 1 | 2));
        }
        let bytes = message.encode().unwrap();
        assert_eq!(decoded_and_encoded(&bytes), bytes, "{message:?}");
    }
}
