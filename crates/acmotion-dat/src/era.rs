//! The two layouts that the game's files have had.

use std::fmt;

use crate::FileKind;

/// Which layout a file and its records have. The header tells, whatever the file is called.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub enum Era {
    /// From June 2005 (Throne of Destiny) on.
    #[default]
    #[cfg_attr(feature = "serde", serde(rename = "since_2005"))]
    Since2005,
    /// `portal.dat` and `cell.dat`, from 1999 until June 2005.
    #[cfg_attr(feature = "serde", serde(rename = "before_2005"))]
    Before2005,
}

impl Era {
    /// The name that the game gave a file in this era.
    pub(crate) fn file_name(self, kind: FileKind) -> &'static str {
        match (self, kind) {
            (Self::Before2005, FileKind::Portal) => "portal.dat",
            (Self::Before2005, FileKind::Cell) => "cell.dat",
            _ => kind.file_name(),
        }
    }
}

impl fmt::Display for Era {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Since2005 => "June 2005 or later",
            Self::Before2005 => "before June 2005",
        })
    }
}
