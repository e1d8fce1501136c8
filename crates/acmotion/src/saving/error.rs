use std::fmt::Display;

use super::VERSION;
use crate::Error;

/// Why a saved state was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The bytes do not begin as a saved state does.
    #[error("this is not a state that acmotion saved")]
    NotAState,
    /// It is a sound state of something else, such as a mirror where a world is wanted.
    #[error("the saved state is that of {found}, not of {wanted}")]
    #[non_exhaustive]
    WrongKind {
        /// What was saved.
        found: &'static str,
        /// What was to be loaded.
        wanted: &'static str,
    },
    /// Its end is missing.
    #[error("the saved state is cut short: it ends after {length} bytes")]
    #[non_exhaustive]
    CutShort {
        /// How many bytes there are.
        length: usize,
    },
    /// Its checksum is wrong, or it holds what no save could.
    #[error("the saved state is damaged: {cause}")]
    #[non_exhaustive]
    Damaged {
        /// What is wrong, and at which byte if that is known.
        cause: String,
    },
    /// A later release saved it, in a format that this one does not know.
    #[error(
        "the saved state is of a later version, {version}: this release reads up to version {VERSION}"
    )]
    #[non_exhaustive]
    LaterVersion {
        /// The version of its format.
        version: u32,
    },
    /// A record that its bodies use is missing from the game files, or differs in them.
    #[error("the state was saved with other game files: {cause}")]
    #[non_exhaustive]
    OtherGameFiles {
        /// Which record.
        cause: String,
    },
}

impl LoadError {
    pub(crate) fn other_record(kind: &str, id: impl Display) -> Error {
        Self::OtherGameFiles { cause: format!("{kind} {id} is missing or differs") }.into()
    }
}
