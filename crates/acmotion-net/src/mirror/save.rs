//! A mirror to bytes and back.

use std::collections::{BTreeMap, VecDeque};

use acmotion::BodyId;
use acmotion::saving::{self, Kind, Reader, Writer};

use super::{MAX_OBJECTS, Mirror, Object};
use crate::{LoginComplete, Message, ObjectId, Result};

impl Mirror {
    /// The mirror as bytes: its [world](acmotion::World::save), its objects with their looks and
    /// what they hold, its counters, and the messages that wait to be sent.
    pub fn save(&self) -> Vec<u8> {
        saving::write(Kind::Mirror, |to| self.save_to(to))
    }

    /// Replaces all of the mirror with what was [saved](Self::save). It then goes on bit for bit as
    /// the saved one would. Its world keeps what [`World::load`](acmotion::World::load) keeps.
    ///
    /// # Errors
    /// [`acmotion::Error::Load`] if the bytes are cut short, damaged, of a later version or for other
    /// game files. The mirror is then as it was.
    pub fn load(&mut self, bytes: &[u8]) -> Result<()> {
        *self = saving::read(bytes, Kind::Mirror, |from| self.loaded_from(from))?;
        Ok(())
    }

    /// Undoes taking these messages, for the C layer, which hands them out one at a time.
    #[doc(hidden)]
    pub fn put_back(&mut self, outgoing: VecDeque<Message>, login_complete: Option<LoginComplete>) {
        self.client.put_back(outgoing, login_complete);
    }

    fn save_to(&self, to: &mut Writer) {
        let Self { world, objects, owners, holds, player, client, assumed_state, next_expiry } =
            self;
        world.save_to(to);
        to.all(objects.values()).put(&BTreeMap::from_iter(owners.clone())).put(holds);
        to.put(player).put(client).put(assumed_state).put(next_expiry);
    }

    fn loaded_from(&self, from: &mut Reader) -> acmotion::Result<Self> {
        let world = self.world.loaded_from(from)?;
        let objects: BTreeMap<_, _> = from.list(|from| from.get().map(|it: Object| (it.id, it)))?;
        from.require(objects.len() <= MAX_OBJECTS, "there are too many objects")?;
        Ok(Self {
            world,
            objects,
            owners: from.list(Reader::get::<(BodyId, ObjectId)>)?,
            holds: from.get()?,
            player: from.get()?,
            client: from.get()?,
            assumed_state: from.get()?,
            next_expiry: from.get()?,
        })
    }
}
