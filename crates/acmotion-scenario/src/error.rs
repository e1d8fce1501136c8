//! What can go wrong.

use std::fmt;
use std::path::Path;

use acmotion_text::printable;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a scenario cannot be read or run. It prints as `file: line 3: bodies[0].scale: cause`.
#[derive(Debug, Clone, Default, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Error {
    /// The scenario's file, if it came from one.
    pub file: Option<String>,
    /// The line, counted from 1, if the fault was found while reading.
    pub line: Option<usize>,
    /// The way to the field, such as `bodies[0].script[2].speed`. Empty for the file as a whole.
    pub field: String,
    /// What is wrong.
    pub cause: String,
}

impl Error {
    pub(crate) fn new(field: String, cause: impl ToString) -> Self {
        Self { field, cause: cause.to_string(), ..Self::default() }
    }

    /// The same error, naming the scenario's file.
    pub fn in_file(self, path: &Path) -> Self {
        Self { file: Some(path.display().to_string()), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", printable(file))?;
        }
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        if !self.field.is_empty() {
            write!(f, "{}: ", printable(&self.field))?;
        }
        write!(f, "{}", printable(&self.cause))
    }
}
