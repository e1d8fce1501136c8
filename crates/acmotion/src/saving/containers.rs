//! Options, tuples and lists. Every list has one layout, whatever holds it in memory.

use std::collections::{BTreeMap, VecDeque};

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::{Reader, Saved, Writer};
use crate::Result;

impl<T: Saved> Saved for Option<T> {
    #[inline]
    fn save(&self, to: &mut Writer) {
        to.put(&self.is_some());
        self.iter().for_each(|value| value.save(to));
    }

    #[inline]
    fn load(from: &mut Reader) -> Result<Self> {
        if from.get()? { from.get().map(Some) } else { Ok(None) }
    }
}

impl<T: Saved> Saved for Box<T> {
    fn save(&self, to: &mut Writer) {
        T::save(self, to);
    }

    fn load(from: &mut Reader) -> Result<Self> {
        from.get().map(Self::new)
    }
}

macro_rules! tuples {
    ($(($($name:ident: $item:ident),+))+) => {$(
        impl<$($item: Saved),+> Saved for ($($item),+) {
            #[inline]
            fn save(&self, to: &mut Writer) {
                let ($($name),+) = self;
                $($name.save(to);)+
            }

            #[inline]
            fn load(from: &mut Reader) -> Result<Self> {
                Ok(($($item::load(from)?),+))
            }
        }
    )+};
}

tuples!((a: A, b: B)(a: A, b: B, c: C));

/// An array has no count.
impl<T: Saved + Copy + Default, const N: usize> Saved for [T; N] {
    #[inline]
    fn save(&self, to: &mut Writer) {
        self.iter().for_each(|item| item.save(to));
    }

    #[inline]
    fn load(from: &mut Reader) -> Result<Self> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = from.get()?;
        }
        Ok(items)
    }
}

macro_rules! lists {
    ($([$($parameter:tt)*] $list:ty),+) => {$(
        impl<T: Saved, $($parameter)*> Saved for $list {
            #[inline]
            fn save(&self, to: &mut Writer) {
                to.all(self);
            }

            #[inline]
            fn load(from: &mut Reader) -> Result<Self> {
                from.list(T::load)
            }
        }
    )+};
}

lists!([] Vec<T>, [] VecDeque<T>, [const N: usize] SmallVec<[T; N]>);

impl<T: Saved, const N: usize> Saved for ArrayVec<T, N> {
    fn save(&self, to: &mut Writer) {
        to.all(self);
    }

    fn load(from: &mut Reader) -> Result<Self> {
        let items: SmallVec<[T; N]> = from.get()?;
        from.require(items.len() <= N, "a list is too long")?;
        Ok(items.into_iter().collect())
    }
}

/// A list of pairs, by rising key.
impl<K: Saved + Ord, V: Saved> Saved for BTreeMap<K, V> {
    fn save(&self, to: &mut Writer) {
        to.list(self, |(key, value), to| value.save(to.put(key)));
    }

    fn load(from: &mut Reader) -> Result<Self> {
        from.list(Reader::get::<(K, V)>)
    }
}

impl Saved for String {
    fn save(&self, to: &mut Writer) {
        to.all(self.as_bytes());
    }

    fn load(from: &mut Reader) -> Result<Self> {
        Self::from_utf8(from.get()?).map_err(|_| from.damage("a text is not UTF-8"))
    }
}
