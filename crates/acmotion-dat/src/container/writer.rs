//! Makes a file.

use std::io::{self, BufWriter, Seek, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::directory::{MAX_ENTRIES, Node};
use super::header::{HEADER_BYTES, Header};
use super::{Entry, FileKind, MAX_RECORD_BYTES};
use crate::{Era, Error, Record, RecordKind, Result};

/// Bit 31 of a link marks a free block, so no block can lie past this.
const MAX_FILE_BYTES: u64 = 1 << 31;
/// Version 2, in the high half of an entry's first word.
const PLAIN_ENTRY: u32 = 2 << 16;

/// Writes a DAT file record by record, in any order, keeping only 24 bytes for each.
///
/// Of two records with one id the later counts. The same calls always give the same bytes. The
/// header is written by [`finish`](Self::finish), so an unfinished file cannot be opened.
#[derive(Debug)]
pub struct DatWriter<W: Write + Seek> {
    out: BufWriter<W>,
    header: Header,
    entries: Vec<Entry>,
}

impl<W: Write + Seek> DatWriter<W> {
    /// Starts a file in `out`, which must be empty. It does its own buffering.
    pub fn new(out: W, kind: FileKind) -> Result<Self> {
        let block_size = if kind == FileKind::Cell { 256 } else { 1024 };
        let header = Header {
            era: Era::Since2005,
            kind,
            block_size,
            file_size: HEADER_BYTES as u32,
            root: 0,
            iteration: None,
        };
        let mut out = BufWriter::with_capacity(1 << 16, out);
        out.write_all(&[0; HEADER_BYTES]).map_err(|error| Error::io(kind.file_name(), &error))?;
        Ok(Self { out, header, entries: Vec::new() })
    }

    /// Encodes and adds a record, which must be of a type that this file holds.
    pub fn insert<R: Record>(&mut self, record: &R) -> Result<()> {
        let (id, bytes, file) = (record.id(), record.encode()?, self.header.kind);
        if RecordKind::of(file, id) != Some(R::KIND) {
            let cause = format!("{} holds no {}", file.file_name(), R::KIND);
            return Err(Error::Unwritable { id, cause });
        }
        self.insert_bytes(id, &bytes)
    }

    /// Adds a record's bytes as they are.
    pub fn insert_bytes(&mut self, id: u32, bytes: &[u8]) -> Result<()> {
        self.add(id, PLAIN_ENTRY, bytes)
    }

    /// Adds a record's bytes as a zlib stream. Retail files have none, and ACE cannot read them.
    pub fn insert_compressed(&mut self, id: u32, bytes: &[u8]) -> Result<()> {
        let size = checked_size(id, bytes)?;
        let mut packer = ZlibEncoder::new(size.to_le_bytes().to_vec(), Compression::default());
        packer.write_all(bytes)?;
        self.add(id, PLAIN_ENTRY | Entry::COMPRESSED, &packer.finish()?)
    }

    /// Writes the directory and the header, and hands `out` back.
    pub fn finish(mut self) -> Result<W> {
        let name = self.header.kind.file_name();
        let mut finish = || {
            self.header.root = self.write_directory()?;
            self.out.rewind()?;
            self.out.write_all(&self.header.to_bytes())?;
            self.out.flush()
        };
        finish().map_err(|error| Error::io(name, &error))?;
        self.out.into_inner().map_err(|error| Error::io(name, error.error()))
    }

    fn add(&mut self, id: u32, flags: u32, bytes: &[u8]) -> Result<()> {
        let size = checked_size(id, bytes)?;
        let name = self.header.kind.file_name();
        let offset = self.write_chain(bytes).map_err(|error| Error::io(name, &error))?;
        self.entries.push(Entry { id, offset, size, date: 0, iteration: 1, flags });
        Ok(())
    }

    /// Appends consecutive blocks and returns the offset of the first.
    fn write_chain(&mut self, mut bytes: &[u8]) -> io::Result<u32> {
        let Header { block_size, file_size: first, .. } = self.header;
        let room = block_size as usize - 4;
        let blocks = bytes.len().div_ceil(room).max(1);
        if u64::from(first) + blocks as u64 * u64::from(block_size) > MAX_FILE_BYTES {
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, "a DAT file ends at 2 GiB"));
        }
        for _ in 0..blocks {
            let data;
            (data, bytes) = bytes.split_at(room.min(bytes.len()));
            self.header.file_size += block_size;
            let next = if bytes.is_empty() { 0 } else { self.header.file_size };
            self.out.write_all(&next.to_le_bytes())?;
            self.out.write_all(data)?;
            self.out.write_all(&[0; 1024][..room - data.len()])?;
        }
        Ok(first)
    }

    /// Builds the tree from the leaves up, every node at least half full. Returns the root.
    fn write_directory(&mut self) -> io::Result<u32> {
        let mut level = std::mem::take(&mut self.entries);
        level.sort_unstable_by_key(|entry| (entry.id, std::cmp::Reverse(entry.offset)));
        level.dedup_by_key(|entry| entry.id);
        let mut below: Vec<u32> = Vec::new();
        loop {
            // A node of n entries takes n + 1 slots: the entry after it goes up a level.
            let slots = level.len() + 1;
            let node_count = slots.div_ceil(MAX_ENTRIES + 1);
            let (mut separators, mut offsets, mut start) = (Vec::new(), Vec::new(), 0);
            for index in 0..node_count {
                let end = start + slots / node_count + usize::from(index < slots % node_count);
                let node = Node {
                    entries: level[start..end - 1].to_vec(),
                    children: below.get(start..end).unwrap_or_default().to_vec(),
                };
                offsets.push(self.write_chain(&node.to_bytes())?);
                separators.extend(level.get(end - 1));
                start = end;
            }
            if let [root] = offsets[..] {
                return Ok(root);
            }
            (level, below) = (separators, offsets);
        }
    }
}

fn checked_size(id: u32, bytes: &[u8]) -> Result<u32> {
    u32::try_from(bytes.len()).ok().filter(|&size| size <= MAX_RECORD_BYTES).ok_or_else(|| {
        let cause = format!("its {} bytes are over the limit of 64 MiB", bytes.len());
        Error::Unwritable { id, cause }
    })
}
