//! `verify` and look-ups, on files made of many copies of the conformance world's records.
#![allow(missing_docs, reason = "criterion's macros make public functions")]

use std::fs::File;
use std::hint::black_box;
use std::path::Path;

use acmotion_dat::records::EnvCell;
use acmotion_dat::{DatWriter, Dats, FileKind, RecordKind, Source};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const WORLD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/conformance/world");

/// Writes `count` records: the world's over and over, each under a new id of its type.
fn write_copies(folder: &Path, file: FileKind, count: usize) {
    let world = Dats::open(WORLD).unwrap();
    let mut originals = Vec::new();
    for id in world.ids(file).unwrap() {
        let kind = RecordKind::of(file, id).unwrap();
        if kind != RecordKind::Iterations
            && (file == FileKind::Portal || kind == RecordKind::EnvCell)
        {
            originals.push((id, kind, world.bytes(file, id).unwrap().unwrap()));
        }
    }
    let mut writer =
        DatWriter::new(File::create(folder.join(file.file_name())).unwrap(), file).unwrap();
    for (serial, (id, kind, mut bytes)) in (0_u32..).zip(originals.into_iter().cycle().take(count))
    {
        let id = match file {
            FileKind::Cell => (serial / 128) << 16 | (0x100 + serial % 128),
            _ => id & 0xFF00_0000 | serial,
        };
        if kind != RecordKind::Surface {
            bytes[..4].copy_from_slice(&id.to_le_bytes());
        }
        writer.insert_bytes(id, &bytes).unwrap();
    }
    writer.finish().unwrap();
}

fn files(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    // As many records as the retail files have.
    write_copies(folder.path(), FileKind::Portal, 79_694);
    write_copies(folder.path(), FileKind::Cell, 805_348);
    let dats = Dats::open(&folder).unwrap();

    let mut group = criterion.benchmark_group("verify");
    group.sample_size(10);
    for (name, kind) in [("portal", FileKind::Portal), ("cell", FileKind::Cell)] {
        let file = dats.file(kind).unwrap().unwrap();
        group.throughput(Throughput::Bytes(file.size()));
        for (cores, threads) in [("one thread", 1), ("all cores", 0)] {
            group.bench_function(format!("{name}, {cores}"), |bencher| {
                bencher.iter(|| assert_eq!(file.verify(threads, |_, _| {}).fault_count, 0));
            });
        }
    }
    group.finish();

    let room = |dats: &Dats| dats.get::<EnvCell>(black_box(0x0A0B_0120)).unwrap().unwrap();
    criterion.bench_function("open and read one room", |b| {
        b.iter(|| room(&Dats::open(&folder).unwrap()))
    });
    criterion.bench_function("read one room again", |b| b.iter(|| room(&dats)));
}

criterion_group!(benches, files);
criterion_main!(benches);
