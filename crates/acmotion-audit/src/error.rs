use std::fmt;
use std::path::{Path, PathBuf};

use acmotion_text::printable;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What is wrong with a file. It prints as `FILE:LINE: CAUSE`, and is safe to show in a terminal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Error {
    /// The file or folder.
    pub path: PathBuf,
    /// Counted from 1. `None` if the fault is not at one place.
    pub line: Option<usize>,
    /// In plain words.
    pub cause: String,
}

impl Error {
    pub(crate) fn new(path: &Path, line: Option<usize>, cause: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), line, cause: cause.to_string() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", printable(self.path.display()))?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        write!(f, ": {}", printable(&self.cause))
    }
}

/// What is wrong at a byte of a text.
#[derive(Debug)]
pub(crate) struct Flaw {
    pub at: usize,
    pub cause: String,
}

impl Flaw {
    pub fn new(at: usize, cause: impl Into<String>) -> Self {
        Self { at, cause: cause.into() }
    }
}

/// The start of a user's text, to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("`{}...`", &text[..end]),
        None => format!("`{text}`"),
    }
}
