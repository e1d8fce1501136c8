//! The types of record, and which ids they have.

use std::fmt;

use crate::codec::{self, Codec};
use crate::records::*;
use crate::{Era, Error, FileKind, Result};

/// The most bytes of a record other than a texture. Decoded, they can take twelve times the room.
const MAX_STRUCTURED_BYTES: usize = 16 << 20;

mod sealed {
    pub trait Sealed {}
}

/// A type that is stored under an id.
pub trait Record: Sized + sealed::Sealed {
    /// Which type this is.
    const KIND: RecordKind;

    /// The id that it is stored under.
    fn id(&self) -> u32;

    /// Reads the record `id`, which must use every one of `bytes`.
    fn decode(id: u32, bytes: &[u8]) -> Result<Self>;

    /// The record's bytes. Fails if its fields contradict each other or do not fit the format.
    fn encode(&self) -> Result<Vec<u8>>;
}

fn decode<R: Record + Codec>(era: Era, id: u32, bytes: &[u8]) -> Result<R> {
    let bad = |cause| Error::bad_record(era.file_name(R::KIND.file()), id, cause);
    R::KIND.check_size(bytes).map_err(bad)?;
    codec::decode(era, id, bytes).map_err(|fault| bad(format!("{} {fault}", R::KIND)))
}

macro_rules! kinds {
    ($($kind:ident)*) => {
        /// The types of record that this crate decodes.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum RecordKind {
            $(#[doc = concat!("[`", stringify!($kind), "`]")] $kind,)*
        }

        impl RecordKind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The name of its type.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => stringify!($kind),)*
                }
            }
        }

        /// A record whose type is known only from its id.
        #[derive(Debug, Clone, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
        #[non_exhaustive]
        pub enum AnyRecord {
            $(#[doc = concat!("[`", stringify!($kind), "`]")] $kind(Box<$kind>),)*
        }

        impl AnyRecord {
            /// Reads a record of this kind, as [`Record::decode`] does.
            pub fn decode(kind: RecordKind, id: u32, bytes: &[u8]) -> Result<Self> {
                Self::decode_in(Era::Since2005, kind, id, bytes)
            }

            /// Reads a record that is laid out as in `era`. Motions keep their stored numbers, which
            /// only the whole file explains: see [`DatFile::record`](crate::DatFile::record).
            pub fn decode_in(era: Era, kind: RecordKind, id: u32, bytes: &[u8]) -> Result<Self> {
                Ok(match kind {
                    $(RecordKind::$kind => Self::$kind(Box::new(decode(era, id, bytes)?)),)*
                })
            }

            /// The record's bytes, as from [`Record::encode`].
            pub fn encode(&self) -> Result<Vec<u8>> {
                match self {
                    $(Self::$kind(record) => record.encode(),)*
                }
            }
        }

        $(
            impl sealed::Sealed for $kind {}

            impl Record for $kind {
                const KIND: RecordKind = RecordKind::$kind;

                fn id(&self) -> u32 {
                    self.key()
                }

                fn decode(id: u32, bytes: &[u8]) -> Result<Self> {
                    decode(Era::Since2005, id, bytes)
                }

                fn encode(&self) -> Result<Vec<u8>> {
                    let id = self.key();
                    let bytes = if Self::KIND.holds(id) {
                        codec::encode(self)
                    } else {
                        Err(format!("no {} has such an id", Self::KIND))
                    };
                    let bytes = bytes.and_then(|it| Self::KIND.check_size(&it).map(|()| it));
                    bytes.map_err(|cause| Error::Unwritable { id, cause })
                }
            }
        )*
    };
}

kinds! {
    GfxObj Setup Animation Palette SurfaceTexture Texture Surface MotionTable Environment Scene Region
    LandBlock LandBlockInfo EnvCell Iterations DegradeTable SoundTable
}

impl RecordKind {
    /// The kind of the record with this id in this file, if it is one that this crate decodes.
    pub fn of(file: FileKind, id: u32) -> Option<Self> {
        if id == Iterations::ID {
            return Some(Self::Iterations);
        }
        if file == FileKind::Cell {
            return match id & 0xFFFF {
                0xFFFF => Some(Self::LandBlock),
                0xFFFE => Some(Self::LandBlockInfo),
                0x0100.. => Some(Self::EnvCell),
                _ => None,
            };
        }
        Some(match id >> 24 {
            0x01 => Self::GfxObj,
            0x02 => Self::Setup,
            0x03 => Self::Animation,
            0x04 => Self::Palette,
            0x05 => Self::SurfaceTexture,
            0x06 | 0x07 => Self::Texture,
            0x08 => Self::Surface,
            0x09 => Self::MotionTable,
            0x0D => Self::Environment,
            0x11 => Self::DegradeTable,
            0x12 => Self::Scene,
            0x13 => Self::Region,
            0x20 => Self::SoundTable,
            _ => return None,
        })
    }

    /// The file that holds this kind. Textures may also be in the high-resolution file, and every
    /// file has its own iterations.
    pub fn file(self) -> FileKind {
        match self {
            Self::LandBlock | Self::LandBlockInfo | Self::EnvCell => FileKind::Cell,
            _ => FileKind::Portal,
        }
    }

    fn check_size(self, bytes: &[u8]) -> Result<(), String> {
        if self != Self::Texture && bytes.len() > MAX_STRUCTURED_BYTES {
            return Err(format!("{self} has {} bytes, over the limit of 16 MiB", bytes.len()));
        }
        Ok(())
    }

    pub(crate) fn holds(self, id: u32) -> bool {
        Self::of(self.file(), id) == Some(self)
    }
}

impl fmt::Display for RecordKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
