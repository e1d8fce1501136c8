//! The conformance world and cases, from which most seeds are made.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use acmotion::{Assets, World};
use acmotion_dat::{Dats, FileKind, RecordSet, Source};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/conformance");

/// The files that the world has.
pub const FILES: [FileKind; 2] = [FileKind::Portal, FileKind::Cell];

/// All of the world's records.
pub static RECORDS: LazyLock<RecordSet> = LazyLock::new(|| {
    let (dats, mut records) = (Dats::open(format!("{FOLDER}/world")).unwrap(), RecordSet::new());
    for file in FILES {
        for id in dats.ids(file).unwrap() {
            records.insert_bytes(file, id, dats.bytes(file, id).unwrap().unwrap());
        }
    }
    records
});

/// The world as files from before June 2005.
pub static OLD_FILES: LazyLock<Dats> =
    LazyLock::new(|| Dats::open(format!("{FOLDER}/forms/before-2005")).unwrap());

/// The stored records of one of [`OLD_FILES`] that are shorter than `limit`.
pub fn old_records(file: FileKind, limit: u32) -> impl Iterator<Item = (u32, Vec<u8>)> {
    let file = OLD_FILES.file(file).unwrap().unwrap();
    let short = file.entries().unwrap().into_iter().filter(move |entry| entry.size < limit);
    short.map(|entry| (entry.id, file.bytes(entry.id).unwrap().unwrap()))
}

/// The text of each case's scenario, in the order of their names.
pub static CASES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let within = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let mut paths: Vec<_> = within(format!("{FOLDER}/cases").into()).flat_map(within).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "json"));
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
});

/// The world's assets, whose models and clips are baked once for all runs.
pub static ASSETS: LazyLock<Assets> = LazyLock::new(|| Assets::new(&*RECORDS));

/// The world, with no bodies yet.
pub fn world() -> World {
    World::new(ASSETS.clone())
}
