//! Numbers, lists, strings and simple shapes.

use encoding_rs::WINDOWS_1252;

use super::{Decoded, Reader, Wire, Writer};
use crate::records::{Cylinder, Frame, Plane, Sphere, StaticObject};

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Wire for $number {
            const MIN_BYTES: usize = size_of::<Self>();

            #[inline]
            fn read(r: &mut Reader) -> Decoded<Self> {
                Ok(Self::from_le_bytes(*r.array()?))
            }

            fn write(&self, w: &mut Writer) {
                w.bytes(&self.to_le_bytes());
            }
        }

        impl<const N: usize> Wire for [$number; N] {
            const MIN_BYTES: usize = size_of::<Self>();

            #[inline]
            fn read(r: &mut Reader) -> Decoded<Self> {
                let items = r.bytes(size_of::<Self>())?.as_chunks().0;
                Ok(std::array::from_fn(|index| <$number>::from_le_bytes(items[index])))
            }

            fn write(&self, w: &mut Writer) {
                w.all(self);
            }
        }
    )*};
}

numbers!(u8 u16 i16 u32 i32 f32 f64);

/// A whole word.
impl Wire for bool {
    const MIN_BYTES: usize = 4;

    #[inline]
    fn read(r: &mut Reader) -> Decoded<Self> {
        Ok(r.get::<u32>()? != 0)
    }

    fn write(&self, w: &mut Writer) {
        w.put(&u32::from(*self));
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    const MIN_BYTES: usize = A::MIN_BYTES + B::MIN_BYTES;

    fn read(r: &mut Reader) -> Decoded<Self> {
        Ok((r.get()?, r.get()?))
    }

    fn write(&self, w: &mut Writer) {
        w.put(&self.0);
        w.put(&self.1);
    }
}

/// A 32-bit count, then the items.
impl<T: Wire> Wire for Vec<T> {
    const MIN_BYTES: usize = 4;

    #[inline]
    fn read(r: &mut Reader) -> Decoded<Self> {
        let count = r.count()?;
        r.list(count)
    }

    fn write(&self, w: &mut Writer) {
        w.count::<u32>(self.len(), "items");
        w.all(self);
    }
}

/// A 16-bit length (0xFFFF announces a 32-bit one), Windows-1252 text, and padding.
impl Wire for String {
    const MIN_BYTES: usize = 2;

    fn read(r: &mut Reader) -> Decoded<Self> {
        let length = match r.get::<u16>()? {
            u16::MAX => r.count()?,
            length => length.into(),
        };
        let bytes = r.bytes(length)?;
        // Until 2002 the length counted a final NUL.
        let bytes = bytes.strip_suffix(&[0]).filter(|_| r.is_old()).unwrap_or(bytes);
        let text = WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned();
        r.align()?;
        Ok(text)
    }

    fn write(&self, w: &mut Writer) {
        let (bytes, _, is_lossy) = WINDOWS_1252.encode(self);
        w.require(!is_lossy, || format!("Windows-1252 lacks a letter of {self:?}"));
        w.count::<u16>(bytes.len().min(0xFFFF), "letters");
        if bytes.len() >= 0xFFFF {
            w.count::<u32>(bytes.len(), "letters");
        }
        w.all(&*bytes);
        w.align();
    }
}

wire! {
    Frame { origin, rotation }
    Plane { normal, d }
    Sphere { center, radius }
    Cylinder { base, radius, height }
    StaticObject { model, frame }
}

/// Frames are most of the bytes of clips, so they skip the checks of each field.
pub(super) fn read_frames(r: &mut Reader, count: usize) -> Decoded<Vec<Frame>> {
    r.table(count, |bytes: [u8; 28]| {
        let value = |index: usize| f32::from_le_bytes(bytes.as_chunks().0[index]);
        Frame { origin: [0, 1, 2].map(value), rotation: [3, 4, 5, 6].map(value) }
    })
}
