//! Follows chains of blocks. A block starts with the offset of the next, or zero.

use std::io::Read;

use super::header::FIELDS_END;
use super::storage::Storage;
use super::{DatFile, Entry, MAX_RECORD_BYTES, word};

const FREE_BIT: u32 = 1 << 31;
const MAX_WINDOW: usize = 256 << 10;

/// What is wrong with a chain. The caller knows whose it is.
type Outcome<T> = Result<T, String>;

/// A stretch of the file that has been read.
#[derive(Default)]
struct Window {
    start: u64,
    length: usize,
    buffer: Vec<u8>,
}

impl Window {
    fn get(&self, offset: u64, count: usize) -> Option<&[u8]> {
        let at = usize::try_from(offset.checked_sub(self.start)?).ok()?;
        self.buffer[..self.length].get(at..)?.get(..count)
    }

    fn fill(&mut self, file: &DatFile, offset: u64, count: usize) -> Outcome<()> {
        let count = (count as u64).min(file.length.saturating_sub(offset)) as usize;
        if self.buffer.len() < count {
            self.buffer.resize(count, 0);
        }
        (self.start, self.length) = (offset, 0);
        let read = file.storage.read_at(offset, &mut self.buffer[..count]);
        read.map_err(|error| format!("the block at 0x{offset:X} cannot be read: {error}"))?;
        self.length = count;
        Ok(())
    }
}

/// Reads chains with few calls to the system: blocks mostly lie one after another, so it reads on
/// past the block that it needs for as long as that guess holds.
pub(crate) struct ChainReader<'a> {
    file: &'a DatFile,
    /// Filled by [`Self::read_ahead`].
    ahead: Window,
    recent: Window,
}

impl<'a> ChainReader<'a> {
    pub fn new(file: &'a DatFile) -> Self {
        Self { file, ahead: Window::default(), recent: Window::default() }
    }

    /// For a caller that takes records in the order of their offsets: the next one is at `offset`.
    pub fn read_ahead(&mut self, offset: u32) {
        let offset = u64::from(offset);
        if matches!(self.file.storage, Storage::Reader(_)) && self.ahead.get(offset, 4).is_none() {
            // After a failure the window is empty, and the block's own read reports it.
            let _ = self.ahead.fill(self.file, offset, MAX_WINDOW);
        }
    }

    /// Puts a record's bytes, uncompressed, in `out`.
    pub fn record(&mut self, entry: &Entry, out: &mut Vec<u8>) -> Outcome<()> {
        self.read(entry.offset, entry.size, out)?;
        if entry.is_compressed() {
            *out = inflate(out)?;
        }
        Ok(())
    }

    /// The size that a compressed record announces. `None` for any other, or if it cannot be read.
    pub fn unpacked_size(&mut self, entry: &Entry) -> Option<u32> {
        entry.is_compressed().then(|| Some(word(self.block(entry.offset, 8, 8).ok()?, 1)))?
    }

    /// Puts the first `size` bytes of the chain that starts at `first` in `out`.
    pub fn read(&mut self, first: u32, size: u32, out: &mut Vec<u8>) -> Outcome<()> {
        if size > MAX_RECORD_BYTES {
            return Err(format!("its size, {size} bytes, is over the limit of 64 MiB"));
        }
        if u64::from(size) > self.file.length {
            return Err(format!("its size, {size} bytes, is more than the whole file"));
        }
        let size = size as usize;
        let block_size = self.file.header.block_size as usize;
        out.clear();
        out.reserve(size.min(MAX_WINDOW));

        let (mut offset, mut blocks, mut landmark) = (first, 0_usize, 0);
        while out.len() < size {
            if offset == 0 {
                return Err(format!(
                    "its chain of blocks ends after {} of {size} bytes",
                    out.len()
                ));
            }
            // Brent's test stops a loop long before it has filled a large record.
            if offset == landmark {
                return Err(looped(offset));
            }
            blocks += 1;
            if blocks.is_power_of_two() {
                landmark = offset;
            }
            let left = size - out.len();
            let rest_of_chain = left + 4 * left.div_ceil(block_size - 4);
            let follows_on = u64::from(offset) == self.recent.start + self.recent.length as u64;
            let guess = match (blocks, follows_on) {
                (1, _) => 8 * block_size,
                (_, true) => 4 * self.recent.length,
                (_, false) => block_size,
            };
            let needed = block_size.min(4 + left);
            let block = self.block(offset, needed, guess.min(rest_of_chain).min(MAX_WINDOW))?;
            out.extend_from_slice(&block[4..]);
            let next = word(block, 0);
            if next & FREE_BIT != 0 {
                return Err(format!("its block at 0x{offset:X} links into the free list"));
            }
            offset = next;
        }
        // A chain may be longer than its record, but if it loops, its last link is one of its own.
        if offset != 0 && self.visits(first, blocks, offset)? {
            return Err(looped(offset));
        }
        Ok(())
    }

    fn visits(&mut self, mut offset: u32, blocks: usize, wanted: u32) -> Outcome<bool> {
        for _ in 0..blocks {
            if offset == wanted {
                return Ok(true);
            }
            offset = word(self.block(offset, 4, 4)?, 0);
        }
        Ok(false)
    }

    /// `count` bytes at `offset`. If they must be fetched, `guess` bytes are.
    fn block(&mut self, offset: u32, count: usize, guess: usize) -> Outcome<&[u8]> {
        let at = u64::from(offset);
        let outside = || format!("its block at 0x{offset:X} lies outside the file's blocks");
        if at < FIELDS_END || at + count as u64 > self.file.length {
            return Err(outside());
        }
        if let Storage::Memory(bytes) = &self.file.storage {
            let at = offset as usize;
            return (**bytes).as_ref().get(at..at + count).ok_or_else(outside);
        }
        if let Some(block) = self.ahead.get(at, count) {
            return Ok(block);
        }
        if self.recent.get(at, count).is_none() {
            self.recent.fill(self.file, at, guess.max(count))?;
        }
        self.recent.get(at, count).ok_or_else(outside)
    }
}

fn looped(offset: u32) -> String {
    format!("its chain of blocks has a cycle, back to 0x{offset:X}")
}

/// Unpacks a size and a zlib stream.
fn inflate(packed: &[u8]) -> Outcome<Vec<u8>> {
    let (size, stream) = packed.split_first_chunk().ok_or("it is compressed, but has no size")?;
    let size = u32::from_le_bytes(*size);
    if size > MAX_RECORD_BYTES {
        return Err(format!("its uncompressed size, {size} bytes, is over the limit of 64 MiB"));
    }
    let mut bytes = Vec::with_capacity(MAX_WINDOW.min(size as usize));
    let mut decoder = flate2::bufread::ZlibDecoder::new(stream).take(u64::from(size) + 1);
    decoder.read_to_end(&mut bytes).map_err(|error| format!("its zlib stream is bad: {error}"))?;
    if bytes.len() != size as usize {
        return Err(format!("its zlib stream does not hold the {size} bytes that it announces"));
    }
    Ok(bytes)
}
