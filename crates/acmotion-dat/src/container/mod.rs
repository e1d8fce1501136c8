//! The container: a header, then blocks that are chained into records and a B-tree of their ids.

mod chain;
mod directory;
mod file;
mod header;
mod pages;
mod storage;
mod writer;

pub(crate) use chain::ChainReader;
pub use directory::Entry;
pub(crate) use directory::Walk;
pub use file::DatFile;
pub use header::FileKind;
pub use writer::DatWriter;

/// The largest record that is read or written, compressed or not: 64 MiB.
pub(crate) const MAX_RECORD_BYTES: u32 = 64 << 20;

/// The little-endian word at `index` words into `bytes`.
fn word(bytes: &[u8], index: usize) -> u32 {
    u32::from_le_bytes(bytes.as_chunks().0[index])
}
