//! A stand-in for a world whose files are not at hand.

use acmotion_dat::records::LandBlock;
use acmotion_dat::{FileKind, Record, RecordSet, Source};

use crate::error::Result;
use crate::landblock::Landblock;

/// The template that every landblock copies.
const FIRST_LANDBLOCK: u32 = 0x0000_FFFF;

/// A world with the [demo figure](super::figure()) in which every landblock is bare and level.
#[derive(Clone, Debug)]
pub struct LevelGround {
    records: RecordSet,
}

impl LevelGround {
    /// Ground at exactly `height` metres. A body rests 0.005 m above it.
    ///
    /// # Errors
    /// If the height is not a number within ±10,000.
    pub fn new(height: f32) -> Result<Self> {
        Ok(Self { records: crate::world(&[Landblock::flat(0, height)])? })
    }
}

fn is_landblock(id: u32) -> bool {
    matches!(id.to_be_bytes(), [..=0xFE, ..=0xFE, 0xFF, 0xFF])
}

impl Source for LevelGround {
    fn bytes(&self, file: FileKind, id: u32) -> acmotion_dat::Result<Option<Vec<u8>>> {
        if file != FileKind::Cell || !is_landblock(id) {
            return self.records.bytes(file, id);
        }
        let template = self.records.get::<LandBlock>(FIRST_LANDBLOCK)?;
        template.map(|template| LandBlock { id, ..template }.encode()).transpose()
    }

    fn ids(&self, file: FileKind) -> acmotion_dat::Result<Vec<u32>> {
        let mut ids = self.records.ids(file)?;
        if file == FileKind::Cell {
            ids.extend(
                (1..=0xFFFF).map(|block| block << 16 | 0xFFFF).filter(|&id| is_landblock(id)),
            );
            ids.sort_unstable();
        }
        Ok(ids)
    }
}
