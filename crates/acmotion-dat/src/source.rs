//! Where records come from.

use std::fmt::Debug;
use std::sync::Arc;

use crate::{FileKind, MotionNumbering, Record, RecordKind, Result};

/// Gives records' bytes: from the game's files, from memory, or from a store of your own.
///
/// Read a typed record from a `&dyn Source` with its `get` method.
pub trait Source: Send + Sync + Debug {
    /// A record's bytes, uncompressed, in the layout and the motion numbering of the last client.
    /// `None` if there is no such record or no such file.
    fn bytes(&self, file: FileKind, id: u32) -> Result<Option<Vec<u8>>>;

    /// The ids of all records in a file, ascending. This reads the whole directory.
    fn ids(&self, file: FileKind) -> Result<Vec<u32>>;

    /// Whether there is such a record, sound or not.
    fn contains(&self, file: FileKind, id: u32) -> Result<bool> {
        Ok(self.bytes(file, id)?.is_some())
    }

    /// What errors call a file.
    fn name(&self, file: FileKind) -> &str {
        file.file_name()
    }

    /// How the files behind this source number the motions, and so how their server does.
    fn numbering(&self) -> MotionNumbering {
        MotionNumbering::Last
    }
}

impl dyn Source + '_ {
    /// Reads and decodes a record. `None` if no record of this type has the id.
    pub fn get<R: Record>(&self, id: u32) -> Result<Option<R>> {
        if !R::KIND.holds(id) {
            return Ok(None);
        }
        let fallback = (R::KIND == RecordKind::Texture).then_some(FileKind::HighRes);
        for file in std::iter::once(R::KIND.file()).chain(fallback) {
            if let Some(bytes) = self.bytes(file, id)? {
                let record = R::decode(id, &bytes);
                return record.map(Some).map_err(|error| error.in_record(self.name(file), id));
            }
        }
        Ok(None)
    }
}

macro_rules! source_behind {
    ($($pointer:ty),*) => {$(
        impl<S: Source + ?Sized> Source for $pointer {
            fn bytes(&self, file: FileKind, id: u32) -> Result<Option<Vec<u8>>> {
                (**self).bytes(file, id)
            }

            fn ids(&self, file: FileKind) -> Result<Vec<u32>> {
                (**self).ids(file)
            }

            fn contains(&self, file: FileKind, id: u32) -> Result<bool> {
                (**self).contains(file, id)
            }

            fn name(&self, file: FileKind) -> &str {
                (**self).name(file)
            }

            fn numbering(&self) -> MotionNumbering {
                (**self).numbering()
            }
        }
    )*};
}

source_behind!(&S, Box<S>, Arc<S>);
