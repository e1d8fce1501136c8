//! The bodies in the order in which they step, and the handles that lead to them.

use crate::body::Body;
use crate::space::BodyId;

#[derive(Clone, Default)]
pub(super) struct Roster {
    /// In order of creation. One who is removed leaves a gap, until there are many.
    places: Vec<Option<Body>>,
    gaps: usize,
    /// By a handle's index.
    slots: Vec<Slot>,
    free_slots: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Slot {
    generation: u32,
    place: usize,
}

impl Roster {
    /// The handle that the next body must have.
    pub(super) fn next_id(&self) -> BodyId {
        let index = self.free_slots.last().copied().unwrap_or(self.slots.len() as u32);
        BodyId { index, generation: self.slots.get(index as usize).map_or(1, |s| s.generation) }
    }

    pub(super) fn add(&mut self, body: Body) {
        let slot = Slot { generation: body.id.generation, place: self.places.len() };
        match self.free_slots.pop() {
            Some(index) => self.slots[index as usize] = slot,
            None => self.slots.push(slot),
        }
        self.places.push(Some(body));
    }

    /// `id` must not be stale.
    pub(super) fn remove(&mut self, id: BodyId) {
        let vacant = Slot { generation: id.generation.wrapping_add(1), place: usize::MAX };
        let slot = std::mem::replace(&mut self.slots[id.index as usize], vacant);
        self.places[slot.place] = None;
        self.free_slots.push(id.index);
        self.gaps += 1;
        if self.gaps * 4 > self.places.len() {
            self.places.retain(Option::is_some);
            self.gaps = 0;
            for (place, body) in self.places.iter().flatten().enumerate() {
                self.slots[body.id.index as usize].place = place;
            }
        }
    }

    #[inline]
    fn place_of(&self, id: BodyId) -> Option<usize> {
        let slot = self.slots.get(id.index as usize)?;
        (slot.generation == id.generation).then_some(slot.place)
    }

    #[inline]
    pub(super) fn get(&self, id: BodyId) -> Option<&Body> {
        self.places.get(self.place_of(id)?)?.as_ref()
    }

    #[inline]
    pub(super) fn get_mut(&mut self, id: BodyId) -> Option<&mut Body> {
        let place = self.place_of(id)?;
        self.places.get_mut(place)?.as_mut()
    }

    #[inline]
    pub(super) fn places(&self) -> &[Option<Body>] {
        &self.places
    }

    pub(super) fn places_mut(&mut self) -> &mut [Option<Body>] {
        &mut self.places
    }
}
