//! Degrade tables.

use super::{Codec, Decoded, Reader, Wire, Writer};
use crate::records::{DegradeLevel, DegradeTable};

wire! {
    DegradeLevel { model, mode, min_distance, ideal_distance, max_distance }
}

impl Codec for DegradeTable {
    fn key(&self) -> u32 {
        self.id
    }

    fn read(id: u32, r: &mut Reader) -> Decoded<Self> {
        Ok(Self { id, levels: r.get()? })
    }

    fn write(&self, w: &mut Writer) {
        w.put(&self.levels);
    }
}
