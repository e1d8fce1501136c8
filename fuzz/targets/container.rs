//! A DAT file's header, directory and chains of blocks, in the layouts of both eras.

#![no_main]

#[path = "../../crates/acmotion-dat/tests/dat/old_file.rs"]
mod old_file;

use std::io::Cursor;

use acmotion_dat::{DatFile, DatWriter, FileKind};
use acmotion_fuzz::conformance::{FILES, RECORDS, old_records};

libfuzzer_sys::fuzz_target!(init: acmotion_fuzz::sow("container", seeds().chain(old_seeds())), |bytes: &[u8]| {
    let Ok(file) = DatFile::from_bytes("fuzz.dat", bytes.to_vec()) else { return };
    let report = file.verify(1, |_, _| {});
    // A look-up may meet damage that hides from a walk.
    let _ = file.record(0x0200_0001);
    let Ok(entries) = file.entries() else { return assert!(report.fault_count > 0) };
    for entry in entries {
        assert_eq!(file.entry(entry.id).unwrap(), Some(entry));
        let is_sound = file.bytes(entry.id).is_ok() && file.record(entry.id).is_ok();
        assert!(is_sound || report.fault_count > 0);
    }
});

/// Small files, with directories of one level and of two, and with every other record compressed.
fn seeds() -> impl Iterator<Item = Vec<u8>> {
    FILES.into_iter().flat_map(|file| {
        [1, 4, 64].map(|count| {
            let mut writer = DatWriter::new(Cursor::new(Vec::new()), file).unwrap();
            let small = RECORDS.iter(file).filter(|(_, bytes)| bytes.len() < 1500);
            for (id, bytes) in small.take(count) {
                match id % 2 {
                    0 => writer.insert_compressed(id, bytes).unwrap(),
                    _ => writer.insert_bytes(id, bytes).unwrap(),
                }
            }
            writer.finish().unwrap().into_inner()
        })
    })
}

/// Files from before June 2005: for each type of record, one with a few of that type.
fn old_seeds() -> impl Iterator<Item = Vec<u8>> {
    [(FileKind::Portal, 1024), (FileKind::Cell, 256)].into_iter().flat_map(|(file, block)| {
        let records: Vec<_> = old_records(file, 8000).collect();
        let types = records.chunk_by(|a, b| a.0 >> 24 == b.0 >> 24);
        let first_few = types.map(|records| &records[..records.len().min(4)]);
        first_few.map(|records| old_file::old_file(block, 2112, records)).collect::<Vec<_>>()
    })
}
