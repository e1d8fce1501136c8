//! The container and the records, through the public API.

/// Lays values out one after another, so that a test states a layout without the encoder.
macro_rules! bytes {
    ($($value:expr),* $(,)?) => {{
        let mut bytes: Vec<u8> = Vec::new();
        $(crate::Put::put(&$value, &mut bytes);)*
        bytes
    }};
}

mod container;
mod degrade;
mod eras;
mod folder;
mod layouts;
mod models;
mod old_file;
mod sounds;
mod world;
mod writing;

/// The synthetic world that the conformance cases run in.
const WORLD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/conformance/world");

/// The same world, as other ages and writers store it.
const FORMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/conformance/forms");

/// A frame at (1, 2, 3), not turned.
const FRAME: [f32; 7] = [1.0, 2.0, 3.0, 1.0, 0.0, 0.0, 0.0];

trait Put {
    fn put(&self, bytes: &mut Vec<u8>);
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Put for $number {
            fn put(&self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }
        }
    )*};
}

numbers!(u8 u16 i16 u32 i32 f32 f64);

impl<T: Put, const N: usize> Put for [T; N] {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.iter().for_each(|item| item.put(bytes));
    }
}

impl Put for Vec<u8> {
    fn put(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self);
    }
}

/// Decodes `bytes`, and checks that the record writes back the same.
#[track_caller]
fn both_ways<R: acmotion_dat::Record>(id: u32, bytes: &[u8]) -> R {
    let record = R::decode(id, bytes).unwrap();
    assert!(record.encode().unwrap() == bytes, "it writes back differently");
    record
}

#[track_caller]
fn assert_fails<T: std::fmt::Debug>(result: acmotion_dat::Result<T>, words: &str) {
    let error = result.unwrap_err().to_string();
    assert!(error.contains(words), "{error}");
}
