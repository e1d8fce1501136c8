//! Files that another program wrote.

use acmotion_dat::{AnyRecord, Dats, FileKind, RecordKind, Source};

use crate::WORLD;

/// The file, kind, id and bytes of every record of the conformance world.
pub fn records() -> Vec<(FileKind, RecordKind, u32, Vec<u8>)> {
    let dats = Dats::open(WORLD).unwrap();
    let mut records = Vec::new();
    for file in [FileKind::Portal, FileKind::Cell] {
        for id in dats.ids(file).unwrap() {
            let kind = RecordKind::of(file, id).unwrap();
            records.push((file, kind, id, dats.bytes(file, id).unwrap().unwrap()));
        }
    }
    records
}

#[test]
fn all_347_records_write_back_byte_for_byte() {
    let records = records();
    assert_eq!(records.len(), 347);
    for (_, kind, id, bytes) in records {
        let written = AnyRecord::decode(kind, id, &bytes).unwrap().encode().unwrap();
        assert!(written == bytes, "{kind} 0x{id:08X} changed");
    }
}
