//! Scenario files, runs and traces, through the public API.

mod conformance;
mod files;
mod going;
mod hard_cases;
mod odd_records;
mod runs;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use acmotion::Assets;

fn corpus() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/conformance")
}

/// The scenario of every conformance case, in order of name.
fn cases() -> Vec<PathBuf> {
    let inside = |folder: PathBuf| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = inside(corpus().join("cases")).flat_map(inside);
    let mut cases: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|e| e == "json")).collect();
    cases.sort();
    cases
}

/// The conformance world, baked once for all tests.
fn assets() -> Assets {
    static ASSETS: LazyLock<Assets> =
        LazyLock::new(|| Assets::open(corpus().join("world")).unwrap());
    ASSETS.clone()
}
