//! Serialises ids, keys and colours as people write them: `"0x02000001"`.

use serde::{Serialize, Serializer};

use super::MotionData;

pub(super) struct Hex<'a, T>(&'a T);

pub(super) trait HasIds {
    fn serialize_hex<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;
}

pub(super) fn serialize<S: Serializer>(
    value: &impl HasIds,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    value.serialize_hex(serializer)
}

impl<T: HasIds> Serialize for Hex<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize_hex(serializer)
    }
}

impl HasIds for u32 {
    fn serialize_hex<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("0x{self:08X}"))
    }
}

impl HasIds for u16 {
    fn serialize_hex<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("0x{self:04X}"))
    }
}

impl HasIds for MotionData {
    fn serialize_hex<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.serialize(serializer)
    }
}

impl<T: HasIds> HasIds for Option<T> {
    fn serialize_hex<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_ref().map(Hex).serialize(serializer)
    }
}

impl<T: HasIds> HasIds for Vec<T> {
    fn serialize_hex<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(Hex))
    }
}

impl<T: HasIds> HasIds for (u32, T) {
    fn serialize_hex<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (Hex(&self.0), Hex(&self.1)).serialize(serializer)
    }
}
