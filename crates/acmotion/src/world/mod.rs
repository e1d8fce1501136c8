//! All bodies: entering and leaving, time, events and snapshots.

mod command;
mod landblocks;
mod tick;

use std::fmt;

pub use self::command::BodyMut;
use crate::assets::Assets;
use crate::body::{Body, BodyDef, Event, Stage};
use crate::crowd::Crowd;
use crate::map::Map;
use crate::space::BodyId;
use crate::steer::MoveFailure;
use crate::{Error, Result};

/// The map and the bodies in it.
///
/// Everything that changes is in here, so a clone is a snapshot and a rollback is an assignment.
/// Clones share the landblocks that either loads. The same calls give the same bits on every
/// machine.
///
/// The methods that take `&self` need no ticking and no bodies, and any number of threads may call
/// them at once.
#[derive(Clone)]
pub struct World {
    pub(crate) map: Map,
    pub(crate) crowd: Crowd,
    slots: Vec<Slot>,
    free_slots: Vec<u32>,
    /// The slots in use, in order of creation.
    order: Vec<u32>,
    time: f64,
    /// Counts every step and command, which gives the order of the bodies in a cell.
    turns: u64,
    events: Vec<Event>,
    /// Those of the commands since the last tick.
    coming_events: Vec<Event>,
    threads: usize,
}

#[derive(Clone)]
struct Slot {
    generation: u32,
    body: Option<Body>,
}

impl World {
    /// A world with every landblock of `assets` and no bodies. Nothing is read yet.
    pub fn new(assets: Assets) -> Self {
        Self {
            map: Map::new(assets),
            crowd: Crowd::new(),
            slots: Vec::new(),
            free_slots: Vec::new(),
            order: Vec::new(),
            time: 0.0,
            turns: 0,
            events: Vec::new(),
            coming_events: Vec::new(),
            threads: 1,
        }
    }

    /// The data that it was made from.
    pub fn assets(&self) -> &Assets {
        self.map.assets()
    }

    /// The seconds that have passed in it.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Adds a body. It fails with [`Error::NoRoom`] if there is none within 4 m.
    pub fn spawn(&mut self, def: BodyDef) -> Result<BodyId> {
        let at = def.at.ok_or_else(|| Error::invalid("the body's location", "is not given"))?;
        let index = self.free_slots.last().copied().unwrap_or(self.slots.len() as u32);
        let generation = self.slots.get(index as usize).map_or(1, |slot| slot.generation);
        let id = BodyId { index, generation };
        let mut body = def.make(id, self.locate(at)?, self.assets())?;

        // What happens as it enters is how it starts, not news.
        let (map, crowd, turn) = (&self.map, &mut self.crowd, self.turns + 1);
        body.enter(
            def.is_fixed,
            &mut Stage { map, crowd, events: &mut Vec::new(), now: self.time, turn },
        )?;
        self.turns = turn;
        let slot = Slot { generation, body: Some(body) };
        match self.free_slots.pop() {
            Some(_) => self.slots[index as usize] = slot,
            None => self.slots.push(slot),
        }
        self.order.push(index);
        Ok(id)
    }

    /// Takes a body out. Its handle goes stale, and the moves of those who follow it fail.
    pub fn remove(&mut self, id: BodyId) -> Result<()> {
        self.body(id)?;
        self.lose_followers(id);
        self.slots[id.index as usize] =
            Slot { generation: id.generation.wrapping_add(1), body: None };
        self.free_slots.push(id.index);
        self.order.retain(|&slot| slot != id.index);
        self.crowd.remove(id.index);
        Ok(())
    }

    /// A body, to read.
    #[inline]
    pub fn body(&self, id: BodyId) -> Result<&Body> {
        match self.slots.get(id.index as usize) {
            Some(Slot { generation, body: Some(body) }) if *generation == id.generation => Ok(body),
            _ => Err(Error::StaleBody),
        }
    }

    /// A body, to command.
    #[inline]
    pub fn body_mut(&mut self, id: BodyId) -> Result<BodyMut<'_>> {
        self.body(id)?;
        Ok(BodyMut::new(self, id))
    }

    /// Every body, in order of creation, which is also the order in which they step.
    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.order.iter().filter_map(|&slot| self.slots[slot as usize].body.as_ref())
    }

    /// What happened in the last tick, after what the commands before it set off. The next tick
    /// replaces them.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// A hash of the state of all bodies, to compare runs by. It is the same on every platform and
    /// for any number of threads, though a later release may hash differently.
    pub fn hash(&self) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        for body in self.bodies() {
            body.hash(&mut |word| hasher.update(&word.to_le_bytes()));
        }
        hasher.digest()
    }

    fn lose_followers(&mut self, target: BodyId) {
        for &slot in &self.order {
            if let Some(body) = &mut self.slots[slot as usize].body
                && body.steering.target() == Some(target)
                && body.steering.release(&mut body.motor)
            {
                let kind = crate::EventKind::MoveFailed { reason: MoveFailure::TargetLost };
                self.coming_events.push(Event { body: body.id, kind });
            }
        }
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut world = f.debug_struct("World");
        world.field("bodies", &self.order.len()).field("time", &self.time).finish_non_exhaustive()
    }
}
