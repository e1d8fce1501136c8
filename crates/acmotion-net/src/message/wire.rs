//! Little-endian values, to and from bytes.

use acmotion::{CellId, Motion, MotionTableId, Position, Quat, SetupId, Vec3};

use crate::{DecodeError, Error, Result};

pub(crate) type Decoded<T> = Result<T, DecodeError>;

/// A value with one fixed layout on the wire.
pub(crate) trait Wire: Sized {
    fn read(from: &mut Reader) -> Decoded<Self>;
    fn write(&self, to: &mut Writer);
}

/// A cursor over one message.
pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    offset: usize,
}

impl<'a> Reader<'a> {
    pub fn new(message: &'a [u8]) -> Self {
        Self { rest: message, offset: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn rest(&self) -> &[u8] {
        self.rest
    }

    /// A fault in the `size` bytes that were just read.
    pub fn fault(&self, size: usize, cause: &'static str) -> DecodeError {
        DecodeError::new(self.offset - size, cause)
    }

    fn cut_short(&self) -> DecodeError {
        DecodeError::new(self.offset + self.rest.len(), "is cut short")
    }

    #[inline]
    pub fn bytes(&mut self, count: usize) -> Decoded<&'a [u8]> {
        let (taken, rest) = self.rest.split_at_checked(count).ok_or_else(|| self.cut_short())?;
        (self.rest, self.offset) = (rest, self.offset + count);
        Ok(taken)
    }

    #[inline]
    fn array<const N: usize>(&mut self) -> Decoded<[u8; N]> {
        let (taken, rest) = self.rest.split_first_chunk().ok_or_else(|| self.cut_short())?;
        (self.rest, self.offset) = (rest, self.offset + N);
        Ok(*taken)
    }

    /// Splits off the next `count` bytes. Offsets in them still count from the opcode.
    pub fn section(&mut self, count: usize) -> Decoded<Self> {
        let offset = self.offset;
        Ok(Self { rest: self.bytes(count)?, offset })
    }

    #[inline]
    pub fn get<T: Wire>(&mut self) -> Decoded<T> {
        T::read(self)
    }

    #[inline]
    pub fn get_if<T: Wire>(&mut self, flags: u32, bit: u32) -> Decoded<Option<T>> {
        (flags & bit != 0).then(|| self.get()).transpose()
    }

    /// Grows as it reads, so that a false count reserves nothing.
    pub fn list<T: Wire>(&mut self, count: u32) -> Decoded<Vec<T>> {
        (0..count).map(|_| self.get()).collect()
    }

    /// Skips to a multiple of 4 bytes. Padding that would end the message may be missing.
    pub fn align(&mut self) {
        let padding = (self.offset.wrapping_neg() % 4).min(self.rest.len());
        (self.rest, self.offset) = (&self.rest[padding..], self.offset + padding);
    }
}

/// Builds one message. It notes a value that does not fit, and fails at the end.
#[derive(Default)]
pub(crate) struct Writer {
    bytes: Vec<u8>,
    refusal: Option<&'static str>,
}

impl Writer {
    pub fn put<T: Wire>(&mut self, value: &T) -> &mut Self {
        value.write(self);
        self
    }

    pub fn put_some<T: Wire>(&mut self, value: &Option<T>) -> &mut Self {
        self.list(value.as_slice())
    }

    pub fn list<T: Wire>(&mut self, values: &[T]) -> &mut Self {
        values.iter().for_each(|value| value.write(self));
        self
    }

    pub fn align(&mut self) -> &mut Self {
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self
    }

    /// Writes `value` after its length in bytes.
    pub fn sized<T: Wire>(&mut self, value: &T) -> &mut Self {
        let start = self.put(&0u32).bytes.len();
        let length = (self.put(value).bytes.len() - start) as u32;
        self.bytes[start - 4..start].copy_from_slice(&length.to_le_bytes());
        self
    }

    pub fn refuse_if(&mut self, unfit: bool, what: &'static str) {
        if unfit {
            self.refusal = Some(what);
        }
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.refusal.map_or(Ok(self.bytes), |what| Err(Error::Encode(what)))
    }
}

/// `bit` if the field is present.
pub(crate) fn flag<T>(field: &Option<T>, bit: u32) -> u32 {
    if field.is_some() { bit } else { 0 }
}

macro_rules! wire_numbers {
    ($($number:ty),*) => {$(
        impl Wire for $number {
            #[inline]
            fn read(from: &mut Reader) -> Decoded<Self> {
                from.array().map(Self::from_le_bytes)
            }

            fn write(&self, to: &mut Writer) {
                to.bytes.extend(self.to_le_bytes());
            }
        }
    )*};
}

/// Lays out a struct as its fields, in the order given.
macro_rules! wire_fields {
    ($($name:ty { $($field:tt),* })*) => {$(
        impl Wire for $name {
            #[inline]
            fn read(from: &mut Reader) -> Decoded<Self> {
                Ok(Self { $($field: from.get()?),* })
            }

            fn write(&self, to: &mut Writer) {
                $(to.put(&self.$field);)*
            }
        }
    )*};
}
pub(crate) use wire_fields;

wire_numbers!(u8, u16, u32, u64, f32);
wire_fields! {
    CellId { 0 }
    Motion { 0 }
    MotionTableId { 0 }
    SetupId { 0 }
    Vec3 { x, y, z }
    Quat { w, x, y, z }
    Position { cell, origin, rotation }
}
