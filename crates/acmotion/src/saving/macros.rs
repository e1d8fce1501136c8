//! Layouts that are only a list of fields.
//!
//! Fields are saved in the order of the list, whatever their order in the type. `field: rule` reads
//! that field by a rule, such as [`within`](super::within).

/// Saves structs by their fields. A test after `if` must hold for the whole.
#[doc(hidden)]
#[macro_export]
macro_rules! saved_structs {
    ($($name:ident { $($field:ident $(: $rule:expr)?),* $(,)? } $(if $test:expr)?;)+) => {$(
        impl $crate::saving::Saved for $name {
            #[inline]
            fn save(&self, to: &mut $crate::saving::Writer) {
                let Self { $($field),* } = self;
                $(to.put($field);)*
            }

            #[inline]
            fn load(from: &mut $crate::saving::Reader) -> $crate::Result<Self> {
                let value = Self { $($field: $crate::saved_field!(from, $field $(, $rule)?)),* };
                $(
                    let is_sound: fn(&Self) -> bool = $test;
                    from.require(is_sound(&value), "values are out of range, or do not agree")?;
                )?
                Ok(value)
            }
        }
    )+};
}

/// Saves enums as one byte, the number before the variant, and then the variant's fields.
#[doc(hidden)]
#[macro_export]
macro_rules! saved_enums {
    ($($name:ident {$(
        $tag:literal => $variant:ident
            $(($($item:ident $(: $item_rule:expr)?),*))?
            $({ $($field:ident $(: $rule:expr)?),* })?
    ),* $(,)?};)+) => {$(
        impl $crate::saving::Saved for $name {
            #[inline]
            fn save(&self, to: &mut $crate::saving::Writer) {
                match self {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        to.put::<u8>(&$tag) $($(.put($item))*)? $($(.put($field))*)?;
                    }
                )*}
            }

            #[inline]
            fn load(from: &mut $crate::saving::Reader) -> $crate::Result<Self> {
                match from.get::<u8>()? {
                    $($tag => Ok(Self::$variant
                        $(($($crate::saved_field!(from, $item $(, $item_rule)?)),*))?
                        $({ $($field: $crate::saved_field!(from, $field $(, $rule)?)),* })?
                    ),)*
                    _ => Err(from.damage("a value is of no known kind")),
                }
            }
        }
    )+};
}

/// Saves structs of one unnamed field as that field.
#[doc(hidden)]
#[macro_export]
macro_rules! saved_newtypes {
    ($($name:ident),+) => {$(
        impl $crate::saving::Saved for $name {
            #[inline]
            fn save(&self, to: &mut $crate::saving::Writer) {
                to.put(&self.0);
            }

            #[inline]
            fn load(from: &mut $crate::saving::Reader) -> $crate::Result<Self> {
                from.get().map(Self)
            }
        }
    )+};
}

/// Reads one field, for the macros above.
#[doc(hidden)]
#[macro_export]
macro_rules! saved_field {
    ($from:ident, $field:ident) => {
        $from.get()?
    };
    ($from:ident, $field:ident, $rule:expr) => {
        $rule($from)?
    };
}
