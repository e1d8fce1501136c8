//! Records to and from bytes. Everything is little-endian, and nothing is aligned unless it pads.
//!
//! Both eras are read, into the same types. Only the later is written.

/// Lays a struct out as its fields, in this order.
macro_rules! wire {
    ($($name:ident { $($field:ident),* })*) => {$(
        impl Wire for $name {
            const MIN_BYTES: usize = 0 $(+ super::min_bytes(|value: &$name| &value.$field))*;

            #[inline]
            fn read(r: &mut Reader) -> Decoded<Self> {
                Ok(Self { $($field: r.get()?),* })
            }

            fn write(&self, w: &mut Writer) {
                $(w.put(&self.$field);)*
            }
        }
    )*};
}

mod animation;
mod bsp;
mod cells;
mod degrade;
mod models;
mod old_pictures;
mod primitives;
mod reader;
mod region;
mod sound;
mod textures;
mod writer;

pub(crate) use old_pictures::{picture_of, texture_of};
use reader::{Decoded, Reader};
use writer::Writer;

use crate::Era;

/// A value with one layout wherever it occurs.
pub(crate) trait Wire: Sized {
    /// No value is shorter, which bounds how many a list can claim.
    const MIN_BYTES: usize;

    fn read(r: &mut Reader) -> Decoded<Self>;

    fn write(&self, w: &mut Writer);
}

/// The layout of a whole record.
pub(crate) trait Codec: Sized {
    /// Whether its bytes start with its id.
    fn starts_with_id(_: Era) -> bool {
        true
    }

    fn key(&self) -> u32;

    /// Reads what follows the id.
    fn read(id: u32, r: &mut Reader) -> Decoded<Self>;

    /// Writes what follows the id.
    fn write(&self, w: &mut Writer);
}

pub(crate) fn decode<R: Codec>(era: Era, id: u32, bytes: &[u8]) -> Decoded<R> {
    let mut r = Reader::new(era, bytes);
    if R::starts_with_id(era) {
        r.expect_id(id)?;
    }
    let record = R::read(id, &mut r)?;
    r.finish()?;
    Ok(record)
}

pub(crate) fn encode<R: Codec>(record: &R) -> Result<Vec<u8>, String> {
    let mut w = Writer::default();
    if R::starts_with_id(Era::Since2005) {
        w.put(&record.key());
    }
    record.write(&mut w);
    w.finish()
}

/// The least size of a field, named by its accessor.
const fn min_bytes<S, T: Wire>(_: fn(&S) -> &T) -> usize {
    T::MIN_BYTES
}

/// `bit` if `part` is there.
fn bit_for<T>(part: &Option<T>, bit: u32) -> u32 {
    if part.is_some() { bit } else { 0 }
}
