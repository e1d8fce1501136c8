//! Records in memory.

use std::collections::BTreeMap;
use std::fmt;
use std::io::Cursor;

use crate::{DatWriter, FileKind, Record, Result, Source};

/// Records made in memory: a [`Source`] that needs no files.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct RecordSet {
    records: BTreeMap<(FileKind, u32), Vec<u8>>,
}

impl RecordSet {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Encodes a record and stores it under its id, in place of any earlier one.
    pub fn insert<R: Record>(&mut self, record: &R) -> Result<()> {
        self.insert_bytes(R::KIND.file(), record.id(), record.encode()?);
        Ok(())
    }

    /// Stores bytes as they are, in place of any earlier record.
    pub fn insert_bytes(&mut self, file: FileKind, id: u32, bytes: Vec<u8>) {
        self.records.insert((file, id), bytes);
    }

    /// Takes a record out.
    pub fn remove(&mut self, file: FileKind, id: u32) -> Option<Vec<u8>> {
        self.records.remove(&(file, id))
    }

    /// Decodes a record. `None` if no record of this type has the id.
    pub fn get<R: Record>(&self, id: u32) -> Result<Option<R>> {
        (self as &dyn Source).get(id)
    }

    /// The id and bytes of each record of one file, by ascending id.
    pub fn iter(&self, file: FileKind) -> impl Iterator<Item = (u32, &[u8])> {
        self.records.range((file, 0)..=(file, u32::MAX)).map(|(&(_, id), bytes)| (id, &bytes[..]))
    }

    /// The records of one file, as a whole DAT file.
    pub fn to_dat(&self, file: FileKind) -> Result<Vec<u8>> {
        let mut writer = DatWriter::new(Cursor::new(Vec::new()), file)?;
        for (id, bytes) in self.iter(file) {
            writer.insert_bytes(id, bytes)?;
        }
        Ok(writer.finish()?.into_inner())
    }
}

impl Source for RecordSet {
    fn bytes(&self, file: FileKind, id: u32) -> Result<Option<Vec<u8>>> {
        Ok(self.records.get(&(file, id)).cloned())
    }

    fn ids(&self, file: FileKind) -> Result<Vec<u32>> {
        Ok(self.iter(file).map(|(id, _)| id).collect())
    }

    fn contains(&self, file: FileKind, id: u32) -> Result<bool> {
        Ok(self.records.contains_key(&(file, id)))
    }
}

impl fmt::Debug for RecordSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RecordSet({} records)", self.records.len())
    }
}
