//! The first kilobyte of a file.

use super::word;
use crate::{Era, Error, Result};

/// The game's blocks start here.
pub(super) const HEADER_BYTES: usize = 0x400;
/// The header's fields end here. DatReaderWriter starts at the next whole block.
pub(super) const FIELDS_END: u64 = 0x190;

const MAGIC: u32 = 0x5442;
const MAGIC_WORD: usize = 0x140 / 4;
const OLD_MAGIC_WORD: usize = 0x12C / 4;
/// Files up to this iteration are from the beta test, and have smaller directory nodes.
const LAST_BETA_ITERATION: u32 = 8;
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
    pub era: Era,
    pub kind: FileKind,
    pub block_size: u32,
    pub file_size: u32,
    pub root: u32,
    /// Before June 2005. Later files keep it in a record.
    pub iteration: Option<u32>,
}

impl Header {
    /// Parses the start of the file `name`, which is `length` bytes long.
    pub fn parse(name: &str, bytes: &[u8], length: u64) -> Result<Self> {
        let bad = |cause: String| Err(Error::bad_file(name, cause));
        if bytes.len() < HEADER_BYTES {
            return bad(format!(
                "cut short, or not a DAT file: {length} bytes cannot hold a header"
            ));
        }
        let header = if word(bytes, MAGIC_WORD) == MAGIC {
            Self::parse_fields(|index| word(bytes, MAGIC_WORD + index))
        } else if word(bytes, OLD_MAGIC_WORD) == MAGIC {
            Self::parse_old_fields(|index| word(bytes, OLD_MAGIC_WORD + index))
        } else {
            Err("not a DAT file: the mark 0x5442 is not at byte 0x140 or 0x12C".into())
        };
        match header {
            Err(cause) => bad(cause),
            Ok(Self { iteration: Some(..=LAST_BETA_ITERATION), .. }) => {
                Err(Error::OldEra { file: name.into() })
            }
            Ok(Self { file_size, .. }) if length < u64::from(file_size) => {
                bad(format!("cut short: it has {length} bytes, and its header says {file_size}"))
            }
            Ok(header) => Ok(header),
        }
    }

    /// `field` counts words from the mark.
    fn parse_fields(field: impl Fn(usize) -> u32) -> Result<Self, String> {
        let (block_size, file_size, root) = (field(1), field(2), field(8));
        let kind = match [field(3), field(4)] {
            [1, HIGH_RES_SUBSET] => FileKind::HighRes,
            [1, _] => FileKind::Portal,
            [2, _] => FileKind::Cell,
            [3, _] => FileKind::Language,
            [other, _] => return Err(format!("the header's data set is {other}, not 1, 2 or 3")),
        };
        if !(16..=65_536).contains(&block_size) {
            return Err(format!("the header's block size is {block_size}, not from 16 to 65536"));
        }
        Ok(Self { era: Era::Since2005, kind, block_size, file_size, root, iteration: None })
    }

    /// Only the block size tells which file it is.
    fn parse_old_fields(field: impl Fn(usize) -> u32) -> Result<Self, String> {
        let (block_size, file_size, root) = (field(1), field(2), field(7));
        let kind = match block_size {
            1024 => FileKind::Portal,
            256 => FileKind::Cell,
            _ => return Err(format!("the header's block size is {block_size}, not 1024 or 256")),
        };
        Ok(Self {
            era: Era::Before2005,
            kind,
            block_size,
            file_size,
            root,
            iteration: Some(field(3)),
        })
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
