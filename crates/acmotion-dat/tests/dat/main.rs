//! The container and the records, through the public API.

mod world;

/// The synthetic world that the conformance cases run in.
const WORLD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/conformance/world");
