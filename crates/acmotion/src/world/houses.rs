//! Houses, whose barriers keep players out.

use super::World;
use crate::hash::hash_all;
use crate::{BodyId, CellId, Error, Result};

impl World {
    /// The house that guards a cell, if one does. The game's files name it by its object's id.
    pub fn house_at(&self, cell: CellId) -> Result<Option<u32>> {
        Ok(Some(self.map.for_query().try_cell(cell)?.house).filter(|&house| house != 0))
    }

    /// Closes a [house](Self::house_at) to every player but its `guests`, or with `None` opens it to
    /// all, as it is at first.
    ///
    /// Its cells then stop a player's steps, and queries with a player's [`Mover`](crate::Mover),
    /// at a [`Surface::Barrier`](crate::Surface::Barrier). A guest passes with
    /// [its own mover](crate::Body::mover). A player that is inside, or is placed there, can move
    /// about and leave.
    pub fn set_house_guests(&mut self, house: u32, guests: Option<&[BodyId]>) -> Result<()> {
        if house == 0 {
            return Err(Error::invalid("the house", "must not be 0, which stands for none"));
        }
        let Some(guests) = guests else {
            self.map.barriers_mut().remove(&house);
            return Ok(());
        };
        guests.iter().try_for_each(|&guest| self.body(guest).map(drop))?;
        let listed = self.map.barriers_mut().entry(house).or_default();
        guests.clone_into(listed);
        listed.sort_unstable();
        listed.dedup();
        Ok(())
    }

    /// Feeds in nothing if every house is open.
    pub(super) fn hash_houses(&self, feed: &mut impl FnMut(u32)) {
        for (house, guests) in self.map.barriers() {
            hash_all!(feed; house, guests.len() as u32);
            guests.iter().for_each(|guest| hash_all!(feed; guest));
        }
    }
}
