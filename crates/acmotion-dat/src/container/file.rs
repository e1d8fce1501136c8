//! One open file.

use std::fmt;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::sync::OnceLock;

use super::directory::{NodeCache, Walk};
use super::header::{HEADER_BYTES, Header};
use super::pages::Pages;
use super::storage::Storage;
use super::{ChainReader, Entry, FileKind};
use crate::{Era, Error, MotionNumbering, Result};

/// One DAT file, read lazily and by position from any number of threads.
pub struct DatFile {
    name: String,
    nodes: NodeCache,
    pub(super) storage: Storage,
    pub(super) length: u64,
    pub(super) header: Header,
    pub(crate) numbering: OnceLock<MotionNumbering>,
}

impl DatFile {
    /// Opens a file and reads its header. It takes no lock, so a running game can hold it too.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let metadata = fs::metadata(path).map_err(|error| Error::io(&name, &error))?;
        // Opening a pipe would wait for its writer.
        if !metadata.is_file() {
            return Err(Error::bad_file(&name, "not a regular file"));
        }
        // On Windows the standard library shares reading, writing and deleting.
        let file = File::open(path).map_err(|error| Error::io(&name, &error))?;
        Self::new(name, Storage::of_file(file), metadata.len())
    }

    /// Reads from a file's whole contents. Errors call it `name`.
    pub fn from_bytes(name: &str, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        let length = bytes.as_ref().len() as u64;
        Self::new(name.into(), Storage::Memory(Box::new(bytes)), length)
    }

    /// Reads a file of `length` bytes through `read_at`, which must fill the whole buffer from the
    /// offset that it is given. No read goes past `length`. Errors call the file `name`.
    pub fn from_reader(
        name: &str,
        length: u64,
        read_at: impl Fn(u64, &mut [u8]) -> io::Result<()> + Send + Sync + 'static,
    ) -> Result<Self> {
        Self::new(name.into(), Storage::Reader(Box::new(read_at)), length)
    }

    /// As [`Self::from_reader`], for a reader whose every call is slow, such as a browser's or a
    /// network's. It asks for pages of 64 KiB, and keeps the 16 MiB that were used last.
    pub fn from_slow_reader(
        name: &str,
        length: u64,
        read_at: impl Fn(u64, &mut [u8]) -> io::Result<()> + Send + Sync + 'static,
    ) -> Result<Self> {
        let pages = Pages::new(length, read_at);
        Self::from_reader(name, length, move |offset, buffer| pages.read_at(offset, buffer))
    }

    fn new(name: String, storage: Storage, length: u64) -> Result<Self> {
        let start = &mut [0; HEADER_BYTES][..length.min(HEADER_BYTES as u64) as usize];
        storage.read_at(0, start).map_err(|error| Error::io(&name, &error))?;
        let header = Header::parse(&name, start, length)?;
        Ok(Self {
            name,
            nodes: NodeCache::default(),
            storage,
            length,
            header,
            numbering: OnceLock::new(),
        })
    }

    /// Catches files whose names were swapped.
    pub(crate) fn expect_kind(self, kind: FileKind) -> Result<Self> {
        if self.kind().data_set()[0] == kind.data_set()[0] {
            return Ok(self);
        }
        let cause = format!("its header is that of a {}", self.era().file_name(self.kind()));
        Err(Error::bad_file(&self.name, cause))
    }

    /// Its path, or the name given with its bytes.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Which file its header says it is.
    pub fn kind(&self) -> FileKind {
        self.header.kind
    }

    /// Which layout its header says it has.
    pub fn era(&self) -> Era {
        self.header.era
    }

    pub(crate) fn header_iteration(&self) -> Option<u32> {
        self.header.iteration
    }

    /// Its length in bytes.
    pub fn size(&self) -> u64 {
        self.length
    }

    /// The length of each block in bytes.
    pub fn block_size(&self) -> u32 {
        self.header.block_size
    }

    /// Looks a record up, reading only the directory nodes on its path.
    pub fn entry(&self, id: u32) -> Result<Option<Entry>> {
        self.nodes.find(self, id)
    }

    /// The whole directory, by ascending id.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        let walk = self.walk();
        walk.faults.into_iter().next().map_or(Ok(walk.entries), Err)
    }

    /// A record's bytes, uncompressed, in the file's own layout and motion numbering.
    pub fn bytes(&self, id: u32) -> Result<Option<Vec<u8>>> {
        let Some(entry) = self.entry(id)? else { return Ok(None) };
        let mut bytes = Vec::new();
        match ChainReader::new(self).record(&entry, &mut bytes) {
            Ok(()) => Ok(Some(bytes)),
            Err(cause) => Err(Error::bad_record(&self.name, id, cause)),
        }
    }

    pub(crate) fn walk(&self) -> Walk {
        Walk::of(self)
    }
}

impl fmt::Debug for DatFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DatFile({:?}, {} bytes)", self.name, self.length)
    }
}
