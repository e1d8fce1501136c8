//! What surrounds every saved state, in every version: a header and a checksum.

use super::{LoadError, Reader, Writer, digest};
use crate::Result;

/// The version of the format that is written. Every earlier one is read.
pub const VERSION: u32 = 1;

const MAGIC: &[u8; 8] = b"acmotion";
/// The magic, the version, the kind and the length.
const HEADER_BYTES: usize = 24;
const CHECKSUM_BYTES: usize = 8;

/// What a state is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    World = 1,
    Follower = 2,
    Followers = 3,
    Mirror = 4,
    Run = 5,
    Referee = 6,
}

impl Kind {
    fn name_of(number: u32) -> &'static str {
        let names = [
            (Self::World, "a world"),
            (Self::Follower, "one follower"),
            (Self::Followers, "a set of followers"),
            (Self::Mirror, "a mirror"),
            (Self::Run, "a scenario's run"),
            (Self::Referee, "a referee"),
        ];
        let found = names.into_iter().find(|&(kind, _)| kind as u32 == number);
        found.map_or("something that this release does not know", |(_, name)| name)
    }
}

/// A whole state, whose contents `save` writes.
pub fn write(kind: Kind, save: impl FnOnce(&mut Writer)) -> Vec<u8> {
    let mut to = Writer(MAGIC.to_vec());
    to.put(&VERSION).put(&(kind as u32)).put(&0u64);
    save(&mut to);
    let length = (to.0.len() + CHECKSUM_BYTES) as u64;
    to.0[HEADER_BYTES - 8..HEADER_BYTES].copy_from_slice(&length.to_le_bytes());
    to.put(&digest(&to.0));
    to.0
}

/// Checks a whole state, and has `load` read all of its contents.
pub fn read<T>(bytes: &[u8], kind: Kind, load: impl FnOnce(&mut Reader) -> Result<T>) -> Result<T> {
    let damaged = |cause| Err(LoadError::Damaged { cause }.into());
    let cut_short = Err(LoadError::CutShort { length: bytes.len() }.into());
    if bytes.iter().zip(MAGIC).any(|(found, magic)| found != magic) {
        return Err(LoadError::NotAState.into());
    }
    let sealed = bytes.split_last_chunk().filter(|(sealed, _)| sealed.len() >= HEADER_BYTES);
    let Some((sealed, &checksum)) = sealed else { return cut_short };

    let mut from = Reader::new(sealed, MAGIC.len());
    let (version, found, length): (u32, u32, u64) = from.get()?;
    if length > bytes.len() as u64 {
        return cut_short;
    } else if length < bytes.len() as u64 {
        return damaged(format!("it should have {length} bytes, and has {}", bytes.len()));
    } else if digest(sealed) != u64::from_le_bytes(checksum) || version == 0 {
        return damaged(match version {
            1..=VERSION => "its checksum is wrong".into(),
            0 => "its version is 0".into(),
            _ => format!("its checksum is wrong, and it claims a later version, {version}"),
        });
    } else if version > VERSION {
        return Err(LoadError::LaterVersion { version }.into());
    } else if found != kind as u32 {
        let [found, wanted] = [found, kind as u32].map(Kind::name_of);
        return Err(LoadError::WrongKind { found, wanted }.into());
    }
    from.version = version;
    let value = load(&mut from)?;
    from.require(from.is_at_end(), "bytes are left over")?;
    Ok(value)
}
