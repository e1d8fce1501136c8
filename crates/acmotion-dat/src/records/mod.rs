//! Records as plain data, with the values that the files store.
//!
//! Lengths are in metres. x is east, y is north and z is up; a model faces its own +y. Keyed lists
//! are vectors in stored order, so a record writes back as it was read. A `flags` field holds only
//! the bits that no other field implies: the bit that announces an `Option` comes from the `Option`.
//!
//! Decoding checks a record's layout, not its sense: a float may be NaN, and an id or index may
//! name nothing.

/// Gives each item the derives that all record types share.
macro_rules! plain {
    ($($item:item)*) => {$(
        #[derive(Debug, Clone, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize))]
        $item
    )*};
}

mod animation;
mod appearance;
mod bsp;
mod cell;
mod degrade;
#[cfg(feature = "serde")]
mod hex;
mod hook;
mod iteration;
mod landblock;
mod model;
mod motion_table;
mod region;
mod scene;
mod setup;
mod sound;
mod space;
mod texture;

pub use animation::*;
pub use appearance::*;
pub use bsp::*;
pub use cell::*;
pub use degrade::*;
pub use hook::*;
pub use iteration::*;
pub use landblock::*;
pub use model::*;
pub use motion_table::*;
pub use region::*;
pub use scene::*;
pub use setup::*;
pub use sound::*;
pub use space::*;
pub use texture::*;

/// serde knows no array longer than 32.
#[cfg(feature = "serde")]
fn as_slice<T: serde::Serialize, S: serde::Serializer>(
    items: &[T],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(items)
}
