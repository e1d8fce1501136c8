//! One record of any kind: a byte for its file and era, its id, and its bytes.

#![no_main]

use acmotion_dat::{AnyRecord, Era, RecordKind};
use acmotion_fuzz::conformance::{FILES, RECORDS, old_records};

libfuzzer_sys::fuzz_target!(init: acmotion_fuzz::sow("records", seeds()), |input: &[u8]| {
    let Some((&[file, id @ ..], bytes)) = input.split_first_chunk::<5>() else { return };
    let id = u32::from_le_bytes(id);
    let Some(kind) = RecordKind::of(FILES[usize::from(file % 2)], id) else { return };
    let era = if file & 2 == 0 { Era::Since2005 } else { Era::Before2005 };
    let Ok(record) = AnyRecord::decode_in(era, kind, id, bytes) else { return };
    // Bytes are compared, since NaN equals nothing.
    let written = record.encode().unwrap();
    assert!(AnyRecord::decode(kind, id, &written).unwrap().encode().unwrap() == written);
});

fn seeds() -> impl Iterator<Item = Vec<u8>> {
    (0..).zip(FILES).flat_map(|(index, file)| {
        let small = RECORDS.iter(file).filter(|(_, bytes)| bytes.len() < 16_000);
        let seed =
            |first: u8, id: u32, bytes: &[u8]| [&[first][..], &id.to_le_bytes(), bytes].concat();
        let old = old_records(file, 16_000).map(move |(id, bytes)| seed(index | 2, id, &bytes));
        small.map(move |(id, bytes)| seed(index, id, bytes)).chain(old)
    })
}
