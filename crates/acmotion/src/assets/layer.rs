use std::sync::Arc;

use acmotion_dat::{FileKind, MotionNumbering, Result, Source};

/// The source of a landblock that the caller added. Its cells come from `top` alone, so that none
/// of the old ones shows through, while its models may be those of `base`.
#[derive(Debug)]
pub(super) struct Layer {
    pub(super) top: Arc<dyn Source>,
    pub(super) base: Arc<dyn Source>,
}

impl Source for Layer {
    fn bytes(&self, file: FileKind, id: u32) -> Result<Option<Vec<u8>>> {
        match self.top.bytes(file, id)? {
            None if file != FileKind::Cell => self.base.bytes(file, id),
            found => Ok(found),
        }
    }

    fn ids(&self, file: FileKind) -> Result<Vec<u32>> {
        let mut ids = self.top.ids(file)?;
        if file != FileKind::Cell {
            ids.extend(self.base.ids(file)?);
            ids.sort_unstable();
            ids.dedup();
        }
        Ok(ids)
    }

    fn name(&self, file: FileKind) -> &str {
        self.top.name(file)
    }

    fn numbering(&self) -> MotionNumbering {
        self.base.numbering()
    }
}
