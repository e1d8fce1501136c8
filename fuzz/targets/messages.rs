//! Messages, each after a byte for its length, which are decoded and then given to a mirror.

#![no_main]

use acmotion_fuzz::{assert_finite, assert_json, conformance, session};
use acmotion_net::{Looks, Message, Mirror};

libfuzzer_sys::fuzz_target!(init: acmotion_fuzz::sow("messages", (0..200).map(seed)), |input: &[u8]| {
    let (mut mirror, mut rest) = (Mirror::new(conformance::world()), input);
    while let Some((&length, after)) = rest.split_first() {
        let bytes;
        (bytes, rest) = after.split_at(after.len().min(length.into()));
        if let Ok(Some(looks)) = Looks::decode(bytes) {
            mirror.receive_looks(&looks);
        }
        let Ok(Some(message)) = Message::decode(bytes) else { continue };
        check_writing(&message);
        let _ = mirror.receive(&message);
        mirror.advance(0.15).unwrap();
        assert_finite(mirror.world());
        mirror.take_outgoing().iter().for_each(check_writing);
    }
});

fn check_writing(message: &Message) {
    // Bytes are compared, since NaN equals nothing.
    let written = message.encode().unwrap();
    assert_eq!(Message::decode(&written).unwrap().unwrap().encode().unwrap(), written);
    let mut line = String::new();
    message.write_json(None, &mut line);
    assert_json(&line);
}

fn seed(seed: u64) -> Vec<u8> {
    let framed = session(seed).into_iter().filter_map(|message| {
        let bytes = message.encode().unwrap();
        Some([vec![u8::try_from(bytes.len()).ok()?], bytes].concat())
    });
    framed.flatten().collect()
}
