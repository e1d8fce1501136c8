//! What can go wrong.

use std::path::PathBuf;

use acmotion_text::printable;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. A stuck leg and a search that finds no way are answers, not errors.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A route file cannot be read, or breaks the rules of its format.
    #[error("{}{cause}", place(path, line))]
    #[non_exhaustive]
    File {
        /// The file, unless its bytes were given.
        path: Option<PathBuf>,
        /// Counted from 1.
        line: Option<usize>,
        /// What is wrong there.
        cause: String,
    },
    /// The routes cannot be written in the format that was asked for.
    #[error("{0}")]
    Unwritable(String),
    /// The point with this index in its route is nowhere near the map, or is far above or below it.
    #[error(
        "node {} is far off the map, which runs from -101.95 to 102.05, \
         or its height is in metres and not in units of 240 m",
        .0 + 1
    )]
    OffTheMap(usize),
    /// The navigator has no fixture with this index.
    #[error("there is no fixture {0}")]
    NoSuchFixture(usize),
    /// A value is out of its range.
    #[error("{0}")]
    Invalid(String),
    /// The engine refused a value, or cannot read the game's files.
    #[error(transparent)]
    Engine(#[from] acmotion::Error),
}

impl Error {
    pub(crate) fn at_line(line: usize, cause: impl Into<String>) -> Self {
        Self::File { path: None, line: Some(line), cause: cause.into() }
    }

    pub(crate) fn in_whole_file(cause: impl ToString) -> Self {
        Self::File { path: None, line: None, cause: cause.to_string() }
    }

    pub(crate) fn line(&self) -> Option<usize> {
        if let Self::File { line, .. } = self { *line } else { None }
    }
}

fn place(path: &Option<PathBuf>, line: &Option<usize>) -> String {
    let path = path.iter().map(|path| format!("{}: ", printable(path.display())));
    path.chain(line.map(|line| format!("line {line}: "))).collect()
}
