//! Files that another program wrote.

use std::io::{Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use acmotion_dat::{AnyRecord, DatFile, DatWriter, Dats, FileKind, RecordKind, Source};

use crate::{WORLD, assert_fails};

/// The file, kind, id and bytes of every record of the conformance world.
fn records() -> Vec<(FileKind, RecordKind, u32, Vec<u8>)> {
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

#[test]
fn verify_reads_all_347_records_on_any_number_of_threads() {
    let dats = Dats::open(WORLD).unwrap();
    let reports = [FileKind::Portal, FileKind::Cell].map(|kind| {
        let file = dats.file(kind).unwrap().unwrap();
        assert_eq!(file.verify(1, |_, _| {}), file.verify(4, |_, _| {}));
        file.verify(0, |_, _| {})
    });
    assert_eq!(reports.each_ref().map(|report| report.records()), [234, 113]);
    assert_eq!(reports.each_ref().map(|report| report.fault_count), [0, 0]);
    assert_eq!(reports.each_ref().map(|report| report.iteration), [Some(2072), Some(982)]);
    assert_eq!((reports[1].contents.buildings, reports[1].contents.declared_cells), (3, 81));
}

#[test]
fn a_record_with_a_byte_more_or_less_is_refused() {
    for (_, kind, id, bytes) in records() {
        assert_fails(
            AnyRecord::decode(kind, id, &bytes[..bytes.len() - 1]),
            &format!("0x{id:08X}: {kind}"),
        );
        assert_fails(AnyRecord::decode(kind, id, &bytes![bytes, 0_u8]), "leaves 1 of its");
    }
}

#[test]
fn whatever_damaged_record_decodes_also_encodes() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut records = records();
    records.retain(|(.., bytes)| bytes.len() < 10_000);
    for _ in 0..3000 {
        let (_, kind, id, mut bytes) = records[random.usize(..records.len())].clone();
        let at = random.usize(..bytes.len() - 3);
        let word = random.choice([0, 1, 0x7FFF_FFFF, u32::MAX, 0xCDCD_CDCD]).unwrap();
        bytes[at..at + 4].copy_from_slice(&word.to_le_bytes());
        if let Ok(record) = AnyRecord::decode(kind, id, &bytes) {
            let written = record.encode().unwrap();
            assert!(AnyRecord::decode(kind, id, &written).unwrap().encode().unwrap() == written);
        }
    }
}

#[test]
fn verify_and_look_ups_agree_on_a_damaged_file() {
    let mut random = fastrand::Rng::with_seed(2);
    let sound = std::fs::read(format!("{WORLD}/client_cell_1.dat")).unwrap();
    for _ in 0..200 {
        let mut bytes = sound.clone();
        let block = |random: &mut fastrand::Rng| random.usize(4..sound.len() / 256) * 256;
        for _ in 0..3 {
            let at = block(&mut random) + random.choice([0, 0, 4, 12, 16]).unwrap();
            let word = [block(&mut random) as u32, random.u32(..), 0][random.usize(..3)];
            bytes[at..at + 4].copy_from_slice(&word.to_le_bytes());
        }
        let file = DatFile::from_bytes("cell", bytes).unwrap();
        let faults = file.verify(1, |_, _| {}).faults;
        match file.entries() {
            Ok(entries) => {
                let met: Vec<_> =
                    entries.iter().filter_map(|entry| file.record(entry.id).err()).collect();
                assert!(met.iter().all(|error| faults.contains(error)));
            }
            Err(error) => assert_eq!(faults[0], error),
        }
    }
}

#[test]
fn verify_in_steps_finds_the_same_and_reads_little_in_each() {
    let mut made = DatWriter::new(Cursor::new(Vec::new()), FileKind::Portal).unwrap();
    for n in 0..3000 {
        made.insert_bytes(0x0400_0000 + n, &vec![1; if n % 100 == 0 { 200_000 } else { 9 }])
            .unwrap();
    }
    let portal = made.finish().unwrap().into_inner();
    let (length, read) = (portal.len() as u64, Arc::new(AtomicUsize::new(0)));
    let counter = Arc::clone(&read);
    let portal = DatFile::from_reader("portal", length, move |at, into| {
        counter.fetch_add(into.len(), Ordering::Relaxed);
        (&portal[at as usize..]).read_exact(into)
    });
    let cell = DatFile::open(format!("{WORLD}/client_cell_1.dat"));
    let dats = Dats::from_files(portal.unwrap(), cell.unwrap()).unwrap();

    let mut verifier = dats.verifier();
    while verifier.step().is_some_and(|it| it.total != Some(it.done)) {
        assert!(read.swap(0, Ordering::Relaxed) < 2 << 20);
    }
    let found = verifier.finish();
    assert_eq!(found.fault_count(), 3000);
    assert_eq!(format!("{found:?}"), format!("{:?}", dats.verify(2, |_, _, _| {})));
}
