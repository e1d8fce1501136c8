//! Reading the contents of a state, and the rules that its values must keep.

use std::ops::RangeInclusive;

use super::{LoadError, Saved, VERSION};
use crate::{Error, Result};

const OUT_OF_RANGE: &str = "a value is out of its range";

/// A saved state while it is read.
pub struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
    pub(super) version: u32,
    /// Off within [`unchecked`].
    checks_numbers: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8], offset: usize) -> Self {
        Self { bytes, offset, version: VERSION, checks_numbers: true }
    }

    /// The version of the format that the state was saved in.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Reads a value.
    #[inline]
    pub fn get<T: Saved>(&mut self) -> Result<T> {
        T::load(self)
    }

    /// Reads a count, and then each item by `load`.
    #[inline]
    pub fn list<T, C: Default + Extend<T>>(
        &mut self,
        mut load: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<C> {
        // Nothing is reserved, so a false count costs no more than the bytes that are there.
        let mut items = C::default();
        for _ in 0..self.get::<u32>()? {
            items.extend([load(self)?]);
        }
        Ok(items)
    }

    /// Fails with `cause` unless what has been read `is_sound`.
    #[inline]
    pub fn require(&self, is_sound: bool, cause: &str) -> Result<()> {
        if is_sound { Ok(()) } else { Err(self.damage(cause)) }
    }

    /// The error for what has just been read.
    #[cold]
    pub fn damage(&self, cause: &str) -> Error {
        LoadError::Damaged { cause: format!("{cause}, before byte {}", self.offset) }.into()
    }

    /// Passes on a number, or a few, if it `is_usual` or nothing is being checked.
    #[inline]
    pub(super) fn checked<T>(&self, number: T, is_usual: bool) -> Result<T> {
        self.require(is_usual || !self.checks_numbers, OUT_OF_RANGE).map(|()| number)
    }

    #[inline]
    pub(super) fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let Some(&bytes) = self.bytes[self.offset..].first_chunk() else {
            return Err(self.damage("its contents end too soon"));
        };
        self.offset += N;
        Ok(bytes)
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.offset == self.bytes.len()
    }
}

/// Reads a value that must pass a test.
#[inline]
pub fn such_that<T: Saved>(is_sound: impl Fn(&T) -> bool) -> impl Fn(&mut Reader) -> Result<T> {
    move |from| {
        let value = from.get()?;
        from.require(is_sound(&value), OUT_OF_RANGE).map(|()| value)
    }
}

/// Reads a number that must lie in `range`.
#[inline]
pub fn within<T: Saved + PartialOrd>(
    range: RangeInclusive<T>,
) -> impl Fn(&mut Reader) -> Result<T> {
    such_that(move |number| range.contains(number))
}

/// Reads a value whose numbers may be anything, even NaN, because it is kept as a caller, a server
/// or a record gave it and is checked where it is used.
pub fn unchecked<T: Saved>(from: &mut Reader) -> Result<T> {
    let checked = std::mem::replace(&mut from.checks_numbers, false);
    let value = from.get();
    from.checks_numbers = checked;
    value
}
