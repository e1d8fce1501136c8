//! What can go wrong.

use std::io;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

const BETA: &str = "is from the beta test of 1999 (its iteration is 8 or less), when the format was \
                    different; only files of the released game can be read";

/// Why a file or a record cannot be read or written.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A folder lacks a file that is needed.
    #[error("there is no {name} in {folder}")]
    #[non_exhaustive]
    MissingFile {
        /// Where it was looked for.
        folder: String,
        /// The file's usual name.
        name: &'static str,
    },
    /// The system refused to read or write.
    #[error("{file}: {cause}")]
    #[non_exhaustive]
    Io {
        /// The file or folder.
        file: String,
        /// The system's reason.
        kind: io::ErrorKind,
        /// The system's words.
        cause: String,
    },
    /// The file is from the game's beta test, whose layout cannot be read.
    #[error("{file} {BETA}")]
    #[non_exhaustive]
    OldEra {
        /// The file.
        file: String,
    },
    /// The portal file and the cell file are of different eras.
    #[error("{old} is from before June 2005 and {new} is from later: both must be of one era")]
    #[non_exhaustive]
    MixedEras {
        /// The file from before June 2005.
        old: String,
        /// The other.
        new: String,
    },
    /// The file's header or directory is damaged, or it is not a DAT file.
    #[error("{file}: {cause}")]
    #[non_exhaustive]
    BadFile {
        /// The file.
        file: String,
        /// What is wrong, and where.
        cause: String,
    },
    /// One record is damaged. Others can still be read.
    #[error("{file}: record 0x{id:08X}: {cause}")]
    #[non_exhaustive]
    BadRecord {
        /// The file.
        file: String,
        /// The record's id.
        id: u32,
        /// What is wrong, and where in the record.
        cause: String,
    },
    /// A record contradicts itself, or does not fit the format.
    #[error("record 0x{id:08X} cannot be written: {cause}")]
    #[non_exhaustive]
    Unwritable {
        /// The record's id.
        id: u32,
        /// What is wrong.
        cause: String,
    },
}

impl Error {
    pub(crate) fn io(file: impl ToString, error: &io::Error) -> Self {
        Self::Io { file: file.to_string(), kind: error.kind(), cause: error.to_string() }
    }

    pub(crate) fn bad_file(file: &str, cause: impl Into<String>) -> Self {
        Self::BadFile { file: file.into(), cause: cause.into() }
    }

    pub(crate) fn bad_record(file: &str, id: u32, cause: impl Into<String>) -> Self {
        Self::BadRecord { file: file.into(), id, cause: cause.into() }
    }

    /// Names the stored record that a decoder's bytes came from.
    pub(crate) fn in_record(self, file: &str, id: u32) -> Self {
        match self {
            Self::BadRecord { cause, .. } => Self::bad_record(file, id, cause),
            other => other,
        }
    }

    /// The message, for a place that has named the file already.
    pub(crate) fn without_file(&self) -> String {
        match self {
            Self::BadRecord { id, cause, .. } => format!("record 0x{id:08X}: {cause}"),
            Self::BadFile { cause, .. } | Self::Io { cause, .. } => cause.clone(),
            Self::OldEra { .. } => format!("it {BETA}"),
            _ => self.to_string(),
        }
    }
}

/// For a [`Source`](crate::Source) of your own.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::io("the source of records", &error)
    }
}
