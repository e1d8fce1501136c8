//! The format of saved states, which `docs/saving.md` describes.
//!
//! This module is public only for acmotion's own crates. The bytes are kept for good, but these
//! items may change in any release.
//!
//! A type's layout is its [`Saved`] implementation, which stands beside the type. Each names every
//! field, so a new field does not compile until it is saved or declared a cache. To change a layout,
//! raise [`VERSION`], read the old one by [`Reader::version`], and add samples to `tests/saved`.

mod containers;
mod envelope;
mod error;
mod macros;
mod reader;
mod records;
mod values;

pub use self::envelope::{Kind, VERSION, read, write};
pub use self::error::LoadError;
pub use self::reader::{Reader, such_that, unchecked, within};
use crate::Result;

/// A value with one layout wherever it is saved.
pub trait Saved: Sized {
    /// Appends the value.
    fn save(&self, to: &mut Writer);

    /// Reads a value back, and refuses one that could make the engine panic or hang.
    fn load(from: &mut Reader) -> Result<Self>;
}

/// A saved state while it is written.
pub struct Writer(Vec<u8>);

impl Writer {
    /// Appends a value.
    #[inline]
    pub fn put<T: Saved>(&mut self, value: &T) -> &mut Self {
        value.save(self);
        self
    }

    /// Appends a count, and then each item by `save`.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut save: impl FnMut(T, &mut Self),
    ) -> &mut Self {
        let (start, mut count) = (self.0.len(), 0u32);
        self.put(&count);
        for item in items {
            save(item, self);
            count += 1;
        }
        self.0[start..start + 4].copy_from_slice(&count.to_le_bytes());
        self
    }

    /// Appends a count, and then the items.
    pub fn all<'a, T: Saved + 'a>(&mut self, items: impl IntoIterator<Item = &'a T>) -> &mut Self {
        self.list(items, T::save)
    }
}

/// The hash by which a state recognises bytes that it does not hold.
pub fn digest(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}
