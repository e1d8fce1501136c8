use std::path::Path;
use std::sync::Arc;

/// A slip in the content, whatever the verdict on its place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// What sort of slip it is.
    pub kind: WarningKind,
    /// The file that holds it.
    pub file: Arc<Path>,
    /// Counted from 1.
    pub line: usize,
    /// Which of the content's placements it is about. `None` for a link or a weenie's row.
    pub placement: Option<usize>,
    /// In plain words.
    pub cause: String,
}

/// The sorts of [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// An outdoor cell that is not the one under its x and y, or a cell that no landblock can have.
    CellMismatch,
    /// A rotation of length 0.
    ZeroRotation,
    /// A rotation whose length is over 1% from 1.
    NonUnitRotation,
    /// A creature or an arriving player that leans over 45°.
    TippedOver,
    /// A spawn whose guid an earlier one has.
    DoubledGuid,
    /// Another row whose key is taken, as when a patch inserts a weenie without deleting the old one.
    DoubledRow,
    /// A guid that belongs to another landblock than its cell.
    ForeignGuid,
    /// A link whose parent or child is no spawn of one landblock.
    DanglingLink,
    /// A spawn that is marked as a link's child, and that no link names. It never appears.
    UnlinkedChild,
    /// A spawn with no body that is over 3 m above its floor, or over 1 m under the ground. Only
    /// [`warnings`](crate::warnings) gives this, since it takes game files.
    OddHeight,
}

impl WarningKind {
    /// Its name in snake case, such as `cell_mismatch`.
    pub fn name(self) -> &'static str {
        match self {
            Self::CellMismatch => "cell_mismatch",
            Self::ZeroRotation => "zero_rotation",
            Self::NonUnitRotation => "non_unit_rotation",
            Self::TippedOver => "tipped_over",
            Self::DoubledGuid => "doubled_guid",
            Self::DoubledRow => "doubled_row",
            Self::ForeignGuid => "foreign_guid",
            Self::DanglingLink => "dangling_link",
            Self::UnlinkedChild => "unlinked_child",
            Self::OddHeight => "odd_height",
        }
    }
}
