//! A DAT file's header, directory and chains of blocks.

#![no_main]

use std::io::Cursor;

use acmotion_dat::{DatFile, DatWriter};
use acmotion_fuzz::conformance::{FILES, RECORDS};

libfuzzer_sys::fuzz_target!(init: acmotion_fuzz::sow("container", seeds()), |bytes: &[u8]| {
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
