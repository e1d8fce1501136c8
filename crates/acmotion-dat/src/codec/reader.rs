//! A cursor over a record's bytes.

use std::fmt;

use super::Wire;
use crate::Era;

pub(crate) type Decoded<T> = Result<T, Fault>;

/// What is wrong with a record, and at which byte. Boxed to keep the sound path's results small.
#[derive(Debug)]
pub(crate) struct Fault(Box<(usize, String)>);

impl Fault {
    /// `cause` follows the name of the record's type.
    #[cold]
    fn new(at: usize, cause: String) -> Self {
        Self(Box::new((at, cause)))
    }

    pub fn at(&self) -> usize {
        self.0.0
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (at byte {})", self.0.1, self.0.0)
    }
}

#[derive(Clone)]
pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    length: usize,
    era: Era,
}

impl<'a> Reader<'a> {
    pub fn new(era: Era, bytes: &'a [u8]) -> Self {
        Self { rest: bytes, length: bytes.len(), era }
    }

    /// Whether the record is laid out as before June 2005.
    #[inline]
    pub fn is_old(&self) -> bool {
        self.era == Era::Before2005
    }

    pub fn expect_id(&mut self, id: u32) -> Decoded<()> {
        let start = self.clone();
        match self.get::<u32>()? {
            stored if stored == id => Ok(()),
            stored => Err(start.fault(format!("holds the id 0x{stored:08X}, not its own"))),
        }
    }

    pub fn remaining(&self) -> usize {
        self.rest.len()
    }

    #[cold]
    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault::new(self.length - self.rest.len(), cause.into())
    }

    #[cold]
    fn cut_short(&self) -> Fault {
        self.fault(format!("is cut short: it needs more than its {} bytes", self.length))
    }

    #[inline]
    pub fn get<T: Wire>(&mut self) -> Decoded<T> {
        T::read(self)
    }

    #[inline]
    pub fn get_if<T: Wire>(&mut self, present: bool) -> Decoded<Option<T>> {
        present.then(|| self.get()).transpose()
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Decoded<&'a [u8; N]> {
        let (taken, rest) = self.rest.split_first_chunk().ok_or_else(|| self.cut_short())?;
        self.rest = rest;
        Ok(taken)
    }

    #[inline]
    pub fn bytes(&mut self, count: usize) -> Decoded<&'a [u8]> {
        let (taken, rest) = self.rest.split_at_checked(count).ok_or_else(|| self.cut_short())?;
        self.rest = rest;
        Ok(taken)
    }

    /// A 32-bit count.
    #[inline]
    pub fn count(&mut self) -> Decoded<usize> {
        Ok(self.get::<u32>()? as usize)
    }

    /// A count of one, two or four bytes, whose top bits say which. Before June 2005, of four.
    pub fn packed_count(&mut self) -> Decoded<usize> {
        if self.is_old() {
            return self.count();
        }
        let first = usize::from(self.get::<u8>()?);
        if first & 0x80 == 0 {
            return Ok(first);
        }
        let high = (first & 0x3F) << 8 | usize::from(self.get::<u8>()?);
        Ok(if first & 0x40 == 0 { high } else { high << 16 | usize::from(self.get::<u16>()?) })
    }

    /// Refuses a count that the bytes left cannot hold, before anything is allocated for it.
    #[inline]
    fn check_room(&self, count: usize, min_bytes: usize) -> Decoded<()> {
        if count.saturating_mul(min_bytes) > self.rest.len() {
            let left = self.rest.len();
            return Err(self.fault(format!("counts {count} items where {left} bytes are left")));
        }
        Ok(())
    }

    #[inline]
    pub fn list<T: Wire>(&mut self, count: usize) -> Decoded<Vec<T>> {
        self.list_with(count, T::MIN_BYTES, T::read)
    }

    #[inline]
    pub fn list_with<T>(
        &mut self,
        count: usize,
        min_bytes: usize,
        mut read: impl FnMut(&mut Self) -> Decoded<T>,
    ) -> Decoded<Vec<T>> {
        self.check_room(count, min_bytes)?;
        let mut items = Vec::with_capacity(count);
        for _ in 0..count {
            items.push(read(self)?);
        }
        Ok(items)
    }

    /// A list of items of `N` bytes each, with one bounds check for all.
    #[inline]
    pub fn table<T, const N: usize>(
        &mut self,
        count: usize,
        convert: impl Fn([u8; N]) -> T,
    ) -> Decoded<Vec<T>> {
        self.check_room(count, N)?;
        Ok(self.bytes(count * N)?.as_chunks().0.iter().map(|&item| convert(item)).collect())
    }

    #[inline]
    pub fn shorts(&mut self, count: usize) -> Decoded<Vec<u16>> {
        self.table(count, u16::from_le_bytes)
    }

    /// Skips to a multiple of four bytes. Padding may hold anything.
    pub fn align(&mut self) -> Decoded<()> {
        self.bytes((self.length - self.rest.len()).wrapping_neg() % 4).map(drop)
    }

    /// Skips padding that records had only before June 2005.
    #[inline]
    pub fn align_if_old(&mut self) -> Decoded<()> {
        if self.is_old() { self.align() } else { Ok(()) }
    }

    pub fn finish(&self) -> Decoded<()> {
        match self.rest.len() {
            0 => Ok(()),
            left => Err(self.fault(format!("leaves {left} of its {} bytes unused", self.length))),
        }
    }
}
