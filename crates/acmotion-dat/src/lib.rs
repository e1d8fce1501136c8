//! Reads and writes the DAT files of Asheron's Call.

pub mod records;

/// Why a file or a record cannot be read.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum Error {}
