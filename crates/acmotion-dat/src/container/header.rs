//! The first kilobyte of a file.

use super::word;
use crate::{Error, Result};

/// Blocks start here.
pub(super) const HEADER_BYTES: usize = 0x400;

const MAGIC: u32 = 0x5442;
const MAGIC_WORD: usize = 0x140 / 4;
const OLD_MAGIC_WORD: usize = 0x12C / 4;
const HIGH_RES_SUBSET: u32 = u32::from_le_bytes(*b"HiFi");

/// Which of the game's files.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FileKind {
    /// Models, animations, textures and the region.
    Portal,
    /// Landblocks and indoor cells.
    Cell,
    /// Larger textures. Not needed.
    HighRes,
    /// Text and layouts. Not needed.
    Language,
}

impl FileKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Portal, Self::Cell, Self::HighRes, Self::Language];

    /// The name that the game gives the file.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Portal => "client_portal.dat",
            Self::Cell => "client_cell_1.dat",
            Self::HighRes => "client_highres.dat",
            Self::Language => "client_local_English.dat",
        }
    }

    /// The header's data set and subset.
    pub(super) fn data_set(self) -> [u32; 2] {
        match self {
            Self::Portal => [1, 0],
            Self::Cell => [2, 1],
            Self::HighRes => [1, HIGH_RES_SUBSET],
            Self::Language => [3, 1],
        }
    }
}

/// The fields that reading needs. The rest, and the journal before them, may hold anything.
#[derive(Debug, Clone, Copy)]
pub(super) struct Header {
    pub kind: FileKind,
    pub block_size: u32,
    pub file_size: u32,
    pub root: u32,
}

impl Header {
    /// Parses the start of the file `name`, which is `length` bytes long.
    pub fn parse(name: &str, bytes: &[u8], length: u64) -> Result<Self> {
        let bad = |cause: String| Err(Error::bad_file(name, cause));
        let has_magic = |index| bytes.len() / 4 > index && word(bytes, index) == MAGIC;
        if !has_magic(MAGIC_WORD) && has_magic(OLD_MAGIC_WORD) {
            return Err(Error::OldEra { file: name.into() });
        }
        if bytes.len() < HEADER_BYTES {
            return bad(format!(
                "cut short, or not a DAT file: {length} bytes cannot hold a header"
            ));
        }
        if !has_magic(MAGIC_WORD) {
            return bad("not a DAT file: the mark 0x5442 is not at byte 0x140".into());
        }
        let field = |index| word(bytes, MAGIC_WORD + index);
        let (block_size, file_size, root) = (field(1), field(2), field(8));
        let kind = match [field(3), field(4)] {
            [1, HIGH_RES_SUBSET] => FileKind::HighRes,
            [1, _] => FileKind::Portal,
            [2, _] => FileKind::Cell,
            [3, _] => FileKind::Language,
            [other, _] => return bad(format!("the header's data set is {other}, not 1, 2 or 3")),
        };
        if !(16..=65_536).contains(&block_size) {
            return bad(format!("the header's block size is {block_size}, not from 16 to 65536"));
        }
        if length < u64::from(file_size) {
            return bad(format!(
                "cut short: it has {length} bytes, and its header says {file_size}"
            ));
        }
        Ok(Self { kind, block_size, file_size, root })
    }

    /// The header of a file with no free blocks.
    pub fn to_bytes(self) -> [u8; HEADER_BYTES] {
        const EMPTY_JOURNAL: u32 = 0x004C_5000;
        const ENGINE_VERSION: u32 = 0x16;
        let [set, subset] = self.kind.data_set();
        let mut bytes = [0; HEADER_BYTES];
        let words = bytes.as_chunks_mut().0;
        words[0x100 / 4] = EMPTY_JOURNAL.to_le_bytes();
        let fields = [MAGIC, self.block_size, self.file_size, set, subset, 0, 0, 0, self.root];
        for (slot, value) in words[MAGIC_WORD..].iter_mut().zip(fields) {
            *slot = value.to_le_bytes();
        }
        words[MAGIC_WORD + 13] = ENGINE_VERSION.to_le_bytes();
        bytes
    }
}
