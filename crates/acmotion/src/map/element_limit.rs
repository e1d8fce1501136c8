//! Bounds what one landblock bakes into. Records name each other, so a few kilobytes can ask for
//! thousands of statics, each of a thousand shapes that reach into every cell.

use crate::space::LandblockId;
use crate::{Error, Result};

/// An element takes about 100 bytes.
const MAX_ELEMENTS: usize = 2_000_000;

/// Counts a landblock's rooms, planes, portals, things and the shapes in each cell.
pub(super) struct ElementLimit {
    landblock: LandblockId,
    count: usize,
}

impl ElementLimit {
    pub(super) fn new(landblock: LandblockId) -> Self {
        Self { landblock, count: 0 }
    }

    pub(super) fn add(&mut self, elements: usize) -> Result<()> {
        self.count = self.count.saturating_add(elements);
        if self.count > MAX_ELEMENTS {
            let cause = format!("its rooms and things come to over {MAX_ELEMENTS} elements");
            return Err(Error::bad_record(self.landblock.cell(0xFFFF).0, cause));
        }
        Ok(())
    }
}
