//! Sound tables. The layout is a tree, of which the game reads only the root's children.

use super::{Codec, Decoded, Reader, Wire, Writer};
use crate::records::{Sound, SoundTable, WaveRef};

wire! {
    Sound { key, waves }
    WaveRef { wave, priority, probability, volume }
}

impl Codec for SoundTable {
    fn key(&self) -> u32 {
        self.id
    }

    fn read(id: u32, r: &mut Reader) -> Decoded<Self> {
        let (root, count) = (r.get()?, r.count()?);
        let sounds = r.list_with(count, Sound::MIN_BYTES + 4, |r| match r.get()? {
            sound if r.count()? == 0 => Ok(sound),
            _ => Err(r.fault("has a sound with sounds of its own")),
        })?;
        Ok(Self { id, root, sounds })
    }

    fn write(&self, w: &mut Writer) {
        w.put(&self.root);
        w.count::<u32>(self.sounds.len(), "sounds");
        for sound in &self.sounds {
            w.put(sound);
            w.put(&0_u32);
        }
    }
}
