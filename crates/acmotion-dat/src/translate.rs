//! Gives the records of any file as the last client's files would hold them.
//!
//! The codec reads each era's layouts. What needs a second record of the file is done here.

use crate::codec::{picture_of, texture_of};
use crate::numbering::HUMAN_TABLE;
use crate::records::{MotionTable, Region};
use crate::{
    AnyRecord, DatFile, Era, Error, FileKind, MotionNumbering, Record, RecordKind, Result,
};

/// Before June 2005, the Region that paints terrain with textures. [`Region::ID`] shifts palettes.
const TEXTURED_REGION: u32 = 0x130F_0000;
const FIRST_DEGRADE_TABLE: u32 = 0x1100_0000;

impl DatFile {
    /// How the file's motion tables number the motions, as the human's table shows.
    pub fn numbering(&self) -> MotionNumbering {
        if self.kind() != FileKind::Portal {
            return MotionNumbering::of(None, self.era());
        }
        if let Some(&known) = self.numbering.get() {
            return known;
        }
        // A read that failed may work next time, so only an answer from the bytes is kept.
        let Ok(bytes) = self.bytes(HUMAN_TABLE) else {
            return MotionNumbering::of(None, self.era());
        };
        let human = bytes.and_then(|bytes| MotionTable::decode(HUMAN_TABLE, &bytes).ok());
        *self.numbering.get_or_init(|| MotionNumbering::of(human.as_ref(), self.era()))
    }

    /// Reads and decodes a record, as the last client's files would hold it. `None` if there is
    /// none, or if its type is not one of [`RecordKind`].
    pub fn record(&self, id: u32) -> Result<Option<AnyRecord>> {
        let Some(kind) = RecordKind::of(self.kind(), id) else { return Ok(None) };
        let stored_id = self.stored_id(id)?;
        let Some(bytes) = self.bytes(stored_id)? else { return Ok(None) };
        let decoded_id = if kind == RecordKind::Region { stored_id } else { id };
        let mut record = AnyRecord::decode_in(self.era(), kind, decoded_id, &bytes)
            .map_err(|error| error.in_record(self.name(), stored_id))?;
        match &mut record {
            AnyRecord::MotionTable(table) => self.numbering().update(table),
            AnyRecord::Region(region) => region.id = id,
            AnyRecord::GfxObj(model) if self.is_old_portal() => {
                model.degrade = self.entry(FIRST_DEGRADE_TABLE | id & 0xFF_FFFF)?.map(|it| it.id);
            }
            _ => {}
        }
        Ok(Some(record))
    }

    /// The bytes of [`Self::record`], or of a type that is not decoded as they are stored.
    pub(crate) fn translated_bytes(&self, id: u32) -> Result<Option<Vec<u8>>> {
        use RecordKind::*;
        let differs = match RecordKind::of(self.kind(), id) {
            Some(MotionTable) => self.numbering() != MotionNumbering::Last,
            Some(
                GfxObj | Palette | SurfaceTexture | Texture | Surface | Environment | Region
                | EnvCell,
            ) => self.era() == Era::Before2005,
            _ => false,
        };
        if !differs {
            return self.bytes(id);
        }
        let bytes = self.record(id)?.map(|record| record.encode()).transpose();
        bytes.map_err(|error| match error {
            Error::Unwritable { id, cause } => Error::bad_record(self.name(), id, cause),
            other => other,
        })
    }

    /// The ids that [`Self::translated_bytes`] answers to, ascending.
    pub(crate) fn translated_ids(&self) -> Result<Vec<u32>> {
        let mut ids: Vec<u32> = self.entries()?.iter().map(|entry| entry.id).collect();
        if self.is_old_portal() {
            let region = |id| (id == TEXTURED_REGION).then_some(Region::ID);
            let added: Vec<u32> =
                ids.iter().filter_map(|&id| texture_of(id).or(region(id))).collect();
            ids.retain(|&id| picture_of(id).is_none());
            ids.extend(added);
            ids.sort_unstable();
            ids.dedup();
        }
        Ok(ids)
    }

    /// The stored record that `id` is read from.
    pub(crate) fn stored_id(&self, id: u32) -> Result<u32> {
        Ok(match id {
            _ if !self.is_old_portal() => id,
            Region::ID => self.entry(TEXTURED_REGION)?.map_or(id, |entry| entry.id),
            _ => picture_of(id).unwrap_or(id),
        })
    }

    fn is_old_portal(&self) -> bool {
        (self.era(), self.kind()) == (Era::Before2005, FileKind::Portal)
    }
}
