//! What messages say of how an object looks.

use acmotion_dat::records::{Appearance, PaletteChange, PartChange, TextureChange};

use super::wire::{Decoded, Reader, Wire, Writer};
use super::{Description, Direction, MessageType, ObjectId, Seq};
use crate::{DecodeError, Result};

/// The opcode of a change of clothes, which the game calls ObjDescEvent.
const CHANGE_OF_LOOKS: u32 = 0xF625;
const APPEARANCE_MARK: u8 = 0x11;

// An id is sent less the first id of its type.
const MODELS: u32 = 0x0100_0000;
const PALETTES: u32 = 0x0400_0000;
const TEXTURES: u32 = 0x0500_0000;
/// In the first half of a packed id, says that a second half follows.
const LONG_ID: u16 = 0x8000;
/// A run of colours is counted in eights, and a length of 0 is the whole palette.
const COLOURS_A_UNIT: u16 = 8;
const WHOLE_PALETTE: u16 = 2048;

/// An object's appearance and name, which a [`Message`](super::Message) leaves out. They come with
/// `CreateObject` and `UpdateObject`, and the appearance alone comes when its clothes change.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Looks {
    /// Whose they are.
    pub object: ObjectId,
    /// Its changes of part, texture and palette.
    pub appearance: Appearance,
    /// The server's text, which may hold control characters. `None` if the message gives none.
    pub name: Option<String>,
    /// Which life of the object this is about.
    pub instance_seq: Seq,
    /// Counts its changes of looks.
    pub appearance_seq: Seq,
}

impl Looks {
    /// With no name.
    pub fn new(object: ObjectId, appearance: Appearance, instance: Seq, seq: Seq) -> Self {
        Self { object, appearance, name: None, instance_seq: instance, appearance_seq: seq }
    }

    /// Reads one reassembled message, opcode first. `None` if it is of a type that has no looks.
    pub fn decode(bytes: &[u8]) -> Result<Option<Self>, DecodeError> {
        let from = &mut Reader::new(bytes);
        let opcode = from.get()?;
        let message_type = MessageType::from_code(Direction::ServerToClient, opcode);
        let looks = match message_type {
            Some(MessageType::CreateObject | MessageType::UpdateObject) => {
                Self::read_described(from)
            }
            // A capture that is made fit to share has such a body blanked.
            _ if opcode == CHANGE_OF_LOOKS && from.rest().iter().any(|&byte| byte != 0) => {
                Self::read_change(from)
            }
            _ => return Ok(None),
        };
        looks.map(Some).map_err(|mut error| {
            error.message_type = message_type;
            error
        })
    }

    /// The message for a change of clothes, opcode first. It has no room for the name.
    pub fn encode(&self) -> Result<Vec<u8>> {
        let mut to = Writer::default();
        to.put(&CHANGE_OF_LOOKS).put(&self.object).put(&self.appearance);
        to.put(&self.instance_seq).put(&self.appearance_seq);
        to.finish()
    }

    fn read_change(from: &mut Reader) -> Decoded<Self> {
        Ok(Self::new(from.get()?, from.get()?, from.get()?, from.get()?))
    }

    fn read_described(from: &mut Reader) -> Decoded<Self> {
        let (object, appearance) = (from.get()?, from.get()?);
        let seqs = Description::read_physics(from)?.seqs;
        from.align();
        // What this crate encodes ends before the name.
        let name = read_name(from).ok().filter(|name| !name.is_empty());
        Ok(Self { name, ..Self::new(object, appearance, seqs.instance, seqs.appearance) })
    }
}

fn read_name(from: &mut Reader) -> Decoded<String> {
    let (_flags, length): (u32, u16) = (from.get()?, from.get()?);
    let bytes = from.bytes(length.into())?;
    Ok(encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned())
}

impl Wire for Appearance {
    fn read(from: &mut Reader) -> Decoded<Self> {
        if from.get::<u8>()? != APPEARANCE_MARK {
            return Err(from.fault(1, "has an unknown form of appearance"));
        }
        let (palettes, textures, parts): (u8, u8, u8) = (from.get()?, from.get()?, from.get()?);
        let appearance = Self {
            palette: if palettes > 0 { read_id(from, PALETTES)? } else { 0 },
            palettes: from.list(palettes.into())?,
            textures: from.list(textures.into())?,
            parts: from.list(parts.into())?,
        };
        from.align();
        Ok(appearance)
    }

    fn write(&self, to: &mut Writer) {
        let counts = [self.palettes.len(), self.textures.len(), self.parts.len()];
        to.refuse_if(counts.iter().any(|&count| count > 255), "over 255 changes of one kind");
        to.put(&APPEARANCE_MARK).list(&counts.map(|count| count as u8));
        if !self.palettes.is_empty() {
            write_id(to, self.palette, PALETTES);
        }
        to.list(&self.palettes).list(&self.textures).list(&self.parts).align();
    }
}

impl Wire for PaletteChange {
    fn read(from: &mut Reader) -> Decoded<Self> {
        let (palette, first, count) = (read_id(from, PALETTES)?, from.get()?, from.get()?);
        let [first, count] = [first, count].map(|units: u8| u16::from(units) * COLOURS_A_UNIT);
        Ok(Self { palette, first, count: if count == 0 { WHOLE_PALETTE } else { count } })
    }

    fn write(&self, to: &mut Writer) {
        let run = [self.first, self.count];
        let fits = self.first < WHOLE_PALETTE
            && (1..=WHOLE_PALETTE).contains(&self.count)
            && run.iter().all(|colours| colours % COLOURS_A_UNIT == 0);
        to.refuse_if(!fits, "a run of colours that is not in eights, within 2,048");
        write_id(to, self.palette, PALETTES).list(&run.map(|it| (it / COLOURS_A_UNIT) as u8));
    }
}

impl Wire for TextureChange {
    fn read(from: &mut Reader) -> Decoded<Self> {
        Ok(Self { part: from.get()?, old: read_id(from, TEXTURES)?, new: read_id(from, TEXTURES)? })
    }

    fn write(&self, to: &mut Writer) {
        write_id(write_id(to.put(&self.part), self.old, TEXTURES), self.new, TEXTURES);
    }
}

impl Wire for PartChange {
    fn read(from: &mut Reader) -> Decoded<Self> {
        Ok(Self { part: from.get()?, model: read_id(from, MODELS)? })
    }

    fn write(&self, to: &mut Writer) {
        write_id(to.put(&self.part), self.model, MODELS);
    }
}

fn read_id(from: &mut Reader, first_of_type: u32) -> Decoded<u32> {
    let high: u16 = from.get()?;
    let number = match from.get_if::<u16>(high.into(), LONG_ID.into())? {
        Some(low) => u32::from(high & 0x3FFF) << 16 | u32::from(low),
        None => high.into(),
    };
    Ok(first_of_type + number)
}

fn write_id(to: &mut Writer, id: u32, first_of_type: u32) -> &mut Writer {
    let number = id.wrapping_sub(first_of_type);
    to.refuse_if(number >> 24 != 0, "an id of the wrong type in an appearance");
    match u16::try_from(number) {
        Ok(short) if short < LONG_ID => to.put(&short),
        _ => to.put(&((number >> 16) as u16 | LONG_ID)).put(&(number as u16)),
    }
}
