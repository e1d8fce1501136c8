//! One record of any kind: a byte for its file, its id, and its bytes.

#![no_main]

use acmotion_dat::{AnyRecord, RecordKind};
use acmotion_fuzz::conformance::{FILES, RECORDS};

libfuzzer_sys::fuzz_target!(init: acmotion_fuzz::sow("records", seeds()), |input: &[u8]| {
    let Some((&[file, id @ ..], bytes)) = input.split_first_chunk::<5>() else { return };
    let id = u32::from_le_bytes(id);
    let Some(kind) = RecordKind::of(FILES[usize::from(file % 2)], id) else { return };
    let Ok(record) = AnyRecord::decode(kind, id, bytes) else { return };
    // Bytes are compared, since NaN equals nothing.
    let written = record.encode().unwrap();
    assert!(AnyRecord::decode(kind, id, &written).unwrap().encode().unwrap() == written);
});

fn seeds() -> impl Iterator<Item = Vec<u8>> {
    (0..).zip(FILES).flat_map(|(index, file)| {
        let small = RECORDS.iter(file).filter(|(_, bytes)| bytes.len() < 16_000);
        small.map(move |(id, bytes)| [&[index][..], &id.to_le_bytes(), bytes].concat())
    })
}
