//! What a client needs to draw an object and to sound it.

use acmotion::saved_structs;
use acmotion_dat::records::Appearance;

use super::counters::Counter;
use super::{Mirror, Object, Outcome};
use crate::{Description, Looks, Message, Result};

#[derive(Clone, Debug, Default)]
pub(super) struct Presentation {
    appearance: Appearance,
    appearance_seq: Counter,
    name: Option<String>,
    sound_table: Option<u32>,
    script_table: Option<u32>,
}

impl Presentation {
    pub fn take_tables(&mut self, description: &Description) {
        self.sound_table = description.sound_table.filter(|&id| id != 0);
        self.script_table = description.script_table.filter(|&id| id != 0);
    }
}

impl Object {
    /// Its changes of part, texture and palette, as of its latest [`Looks`].
    pub fn appearance(&self) -> &Appearance {
        &self.presentation.appearance
    }

    /// Its name, if its [`Looks`] gave one. It is the server's text, and may hold control characters.
    pub fn name(&self) -> Option<&str> {
        self.presentation.name.as_deref()
    }

    /// The id of its sounds, for [`Assets::wave`](acmotion::Assets::wave). `None` means its setup's.
    pub fn sound_table(&self) -> Option<u32> {
        self.presentation.sound_table
    }

    /// The id of its visual effects. `None` means its setup's.
    pub fn script_table(&self) -> Option<u32> {
        self.presentation.script_table
    }
}

impl Mirror {
    /// Acts on all that one reassembled message says, opcode first: its [`Message`], and then its
    /// [`Looks`]. `None` if it has neither, as chat has not.
    ///
    /// # Errors
    /// As [`Self::receive`], or if the bytes are no valid message.
    pub fn receive_bytes(&mut self, bytes: &[u8]) -> Result<Option<Outcome>> {
        let (message, looks) = (Message::decode(bytes)?, Looks::decode(bytes)?);
        let outcome = message.map(|message| self.receive(&message)).transpose();
        let of_looks = looks.map(|looks| self.receive_looks(&looks));
        Ok(outcome?.or(of_looks))
    }

    /// Keeps an object's looks. Give them after the message that they came with, since those of an
    /// object that is not known are ignored.
    pub fn receive_looks(&mut self, looks: &Looks) -> Outcome {
        let Some(object) = self.objects.get_mut(&looks.object).filter(|it| !it.is_deleted()) else {
            return Outcome::Ignored;
        };
        let (life, kept) = (object.counters.instance, &mut object.presentation);
        if life.is_ahead_of(looks.instance_seq) || life.is_behind(looks.instance_seq) {
            return Outcome::Stale;
        }
        kept.name = looks.name.clone().or(kept.name.take());
        if kept.appearance_seq.is_ahead_of(looks.appearance_seq) {
            return Outcome::Stale;
        }
        kept.appearance_seq.advance(looks.appearance_seq);
        kept.appearance.clone_from(&looks.appearance);
        Outcome::Applied
    }
}

saved_structs! {
    Presentation { appearance, appearance_seq, name, sound_table, script_table };
}
