//! All bodies: entering and leaving, time, events and snapshots.

mod command;
mod crew;
mod holding;
mod landblocks;
mod roster;
mod tick;

use std::fmt;

pub use self::command::BodyMut;
use self::crew::Crew;
use self::holding::Attachment;
pub use self::holding::HoldingLocation;
use self::roster::Roster;
pub(crate) use self::tick::SHORTEST_STEP;
use crate::assets::Assets;
use crate::body::{Body, BodyDef, Event, Stage};
use crate::crowd::Crowd;
use crate::map::Map;
use crate::space::{BodyId, Position};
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
    roster: Roster,
    /// The bodies that are held, each after its holder.
    attachments: Vec<(BodyId, Attachment)>,
    time: f64,
    /// Counts every step and command, which gives the order of the bodies in a cell.
    turns: u64,
    events: Vec<Event>,
    /// Those of the commands since the last tick.
    coming_events: Vec<Event>,
    crew: Crew,
}

impl World {
    /// A world with every landblock of `assets` and no bodies. Nothing is read yet.
    pub fn new(assets: Assets) -> Self {
        Self {
            map: Map::new(assets),
            crowd: Crowd::new(),
            roster: Roster::default(),
            attachments: Vec::new(),
            time: 0.0,
            turns: 0,
            events: Vec::new(),
            coming_events: Vec::new(),
            crew: Crew::default(),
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
        let id = self.roster.next_id();
        let mut body = def.make(id, self.locate(at)?, self.assets())?;

        // What happens as it enters is how it starts, not news.
        let (map, crowd, turn) = (&self.map, &mut self.crowd, self.turns + 1);
        body.enter(
            def.is_fixed,
            &mut Stage { map, crowd, events: &mut Vec::new(), now: self.time, turn },
        )?;
        self.turns = turn;
        self.roster.add(body);
        Ok(id)
    }

    /// Takes a body out. Its handle goes stale, the moves of those who follow it fail, and what
    /// it holds is [let go](BodyMut::detach).
    pub fn remove(&mut self, id: BodyId) -> Result<()> {
        self.body(id)?;
        self.lose_followers(id);
        self.end_holds(id);
        self.roster.remove(id);
        self.crowd.remove(id.index);
        Ok(())
    }

    /// A body, to read.
    #[inline]
    pub fn body(&self, id: BodyId) -> Result<&Body> {
        self.roster.get(id).ok_or(Error::StaleBody)
    }

    /// Where a body is. After a tick on several threads this is quicker than asking the [`Body`],
    /// whose memory another core may hold.
    #[inline]
    pub fn position(&self, id: BodyId) -> Result<Position> {
        self.crowd.get(id).map(|presence| presence.position).ok_or(Error::StaleBody)
    }

    /// A body, to command.
    #[inline]
    pub fn body_mut(&mut self, id: BodyId) -> Result<BodyMut<'_>> {
        self.body(id)?;
        Ok(BodyMut::new(self, id))
    }

    /// Every body, in order of creation, which is also the order in which they step.
    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.roster.places().iter().flatten()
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
        self.crowd.hash(feed);
        self.hash_holds(feed);
        hasher.digest()
    }

    fn lose_followers(&mut self, target: BodyId) {
        for body in self.roster.places_mut().iter_mut().flatten() {
            if body.steering.target() == Some(target)
                && body.steering.release(&mut body.interpreter)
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
        world
            .field("bodies", &self.bodies().count())
            .field("time", &self.time)
            .finish_non_exhaustive()
    }
}
