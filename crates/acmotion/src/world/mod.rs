//! All bodies: entering and leaving, time, events and snapshots.

mod arena;
mod attachments;
mod command;
mod followers;
mod holding;
mod houses;
mod invariants;
mod islands;
mod landblocks;
mod locality;
mod partition;
mod prefetching;
mod save;
mod share;
mod threads;
mod tick;
mod tracking;
mod workers;

use std::fmt;

use self::arena::BodyArena;
use self::attachments::Attachments;
pub use self::command::BodyMut;
use self::followers::Followers;
pub use self::holding::HoldingLocation;
use self::threads::Threads;
pub(crate) use self::tick::SHORTEST_STEP;
pub use self::tracking::Sighting;
use self::tracking::Tracking;
use crate::assets::Assets;
use crate::body::{Body, BodyDef, Event, StepContext};
use crate::broad_phase::BroadPhase;
use crate::map::Map;
use crate::space::{BodyId, Position};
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
    pub(crate) broad_phase: BroadPhase,
    arena: BodyArena,
    followers: Followers,
    attachments: Attachments,
    time: f64,
    /// Counts every step and command, which gives the order of the bodies in a cell.
    order: u64,
    events: Vec<Event>,
    /// Those of the commands since the last tick.
    coming_events: Vec<Event>,
    threads: Threads,
    tracking: Option<Box<Tracking>>,
}

impl World {
    /// A world with every landblock of `assets` and no bodies. Nothing is read yet.
    pub fn new(assets: Assets) -> Self {
        Self {
            map: Map::new(assets),
            broad_phase: BroadPhase::new(),
            arena: BodyArena::default(),
            followers: Followers::default(),
            attachments: Attachments::default(),
            time: 0.0,
            order: 0,
            events: Vec::new(),
            coming_events: Vec::new(),
            threads: Threads::default(),
            tracking: None,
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
        self.keep_to_memory_budget();
        let id = self.arena.next_id();
        let mut body = def.make(id, self.locate(at)?, self.assets())?;

        // What happens as it enters is how it starts, not news.
        let (map, broad_phase, order) = (&self.map, &mut self.broad_phase, self.order + 1);
        let (events, now) = (&mut Vec::new(), self.time);
        body.enter(
            def.is_fixed,
            &mut StepContext { map, broad_phase, events, now, order, work: 0 },
        )?;
        self.order = order;
        self.arena.add(body);
        self.track_arrival(id);
        Ok(id)
    }

    /// Takes a body out. Its handle goes stale, the moves of those who follow it fail, and what
    /// it holds is [let go](BodyMut::detach).
    pub fn remove(&mut self, id: BodyId) -> Result<()> {
        self.body(id)?;
        self.lose_followers(id);
        self.end_holds(id);
        self.track_removal(id);
        self.arena.remove(id);
        self.broad_phase.remove(id.index);
        Ok(())
    }

    /// A body, to read.
    #[inline]
    pub fn body(&self, id: BodyId) -> Result<&Body> {
        let Some(body) = self.arena.get(id) else { return Err(Error::StaleBody) };
        Ok(body)
    }

    /// Where a body is. For many bodies this reads less memory than asking each [`Body`].
    #[inline]
    pub fn position(&self, id: BodyId) -> Result<Position> {
        let Some(proxy) = self.broad_phase.get(id) else { return Err(Error::StaleBody) };
        Ok(proxy.position)
    }

    /// A body, to command.
    #[inline]
    pub fn body_mut(&mut self, id: BodyId) -> Result<BodyMut<'_>> {
        self.body(id)?;
        Ok(BodyMut::new(self, id))
    }

    /// Every body, in order of creation, which is also the order in which they step.
    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.arena.iter()
    }

    /// What happened in the last tick, after what the commands before it set off. The next tick
    /// replaces them.
    ///
    /// They borrow the world, so copy them with `to_vec` to give commands as you read them.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// A hash of the state of all bodies, to compare runs by. It is the same on every platform and
    /// for any number of threads, though a later release may hash differently.
    pub fn hash(&self) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        let feed = &mut |word: u32| hasher.update(&word.to_le_bytes());
        self.bodies().for_each(|body| body.hash(feed));
        self.broad_phase.hash(feed);
        self.hash_holds(feed);
        self.hash_houses(feed);
        self.hash_tracking(feed);
        hasher.digest()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut world = f.debug_struct("World");
        world
            .field("bodies", &self.bodies().count())
            .field("time", &self.time)
            .finish_non_exhaustive()
    }
}
