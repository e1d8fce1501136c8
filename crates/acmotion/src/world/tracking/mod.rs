//! What a world keeps up only on request: sight, touches, real velocities and sleeping landblocks.
//!
//! All of it is done between steps and on one thread, from the tick's events and the bodies' places.
//! A world that has asked for none of it has no [`Tracking`].

mod residents;
mod save;
mod sight;
mod sleep;
mod touches;
mod velocity;

use std::collections::BTreeSet;

use self::residents::Residents;
use self::sight::Sight;
pub use self::sight::Sighting;
use self::touches::Reporter;
use self::velocity::Gauge;
use super::World;
use crate::hash::hash_all;
use crate::{BodyId, Event, EventKind, LandblockId};

#[derive(Clone, Default)]
pub(super) struct Tracking {
    /// Every body that is not held.
    residents: Residents,
    sleeping_landblocks: BTreeSet<LandblockId>,
    sight: Sight,
    /// By slot, as is `gauges`.
    reporters: Vec<Option<Reporter>>,
    gauges: Vec<Option<Gauge>>,
}

/// The entry for a body in a list by slot, which grows to have it.
fn entry<T: Default>(list: &mut Vec<T>, id: BodyId) -> &mut T {
    let slot = id.index as usize;
    if list.len() <= slot {
        list.resize_with(slot + 1, T::default);
    }
    &mut list[slot]
}

impl World {
    /// Lends out the tracking, if there is any.
    #[inline]
    fn if_tracking(&mut self, call: impl FnOnce(&mut Tracking, &mut Self)) {
        if let Some(mut tracking) = self.tracking.take() {
            call(&mut tracking, self);
            self.tracking = Some(tracking);
        }
    }

    /// The tracking, which begins now if there is none.
    fn tracking_mut(&mut self) -> &mut Tracking {
        self.tracking.get_or_insert_with(|| {
            let mut tracking = Box::<Tracking>::default();
            for body in self.arena.iter().filter(|body| !body.is_held()) {
                tracking.residents.file(body.id, Some(body.position().cell.landblock()));
            }
            tracking
        })
    }

    /// A body was spawned, taken hold of or let go.
    pub(super) fn track_arrival(&mut self, id: BodyId) {
        self.if_tracking(|tracking, world| tracking.enter_cell(id, world));
    }

    /// A body is about to be removed.
    pub(super) fn track_removal(&mut self, id: BodyId) {
        self.if_tracking(|tracking, world| {
            tracking.residents.file(id, None);
            tracking.sight.remove(id, &mut world.coming_events);
            *entry(&mut tracking.reporters, id) = None;
            *entry(&mut tracking.gauges, id) = None;
        });
    }

    /// Takes in the cells that commands have moved bodies to since the last tick.
    #[inline]
    pub(super) fn track_commands(&mut self) {
        self.if_tracking(|tracking, world| tracking.enter_cells(world, |it| &it.coming_events));
    }

    /// Ends a tick, and adds to its events.
    #[inline]
    pub(super) fn track_steps(&mut self) {
        self.if_tracking(Tracking::end_tick);
    }

    /// Feeds in nothing if nothing is tracked.
    pub(super) fn hash_tracking(&self, feed: &mut impl FnMut(u32)) {
        let Some(tracking) = &self.tracking else { return };
        tracking.sleeping_landblocks.iter().for_each(|id| feed(id.0.into()));
        tracking.sight.hash(feed);
        tracking.reporters.iter().flatten().for_each(|reporter| hash_all!(feed; reporter));
        tracking.gauges.iter().flatten().for_each(|gauge| hash_all!(feed; gauge));
    }
}

impl Tracking {
    #[inline(never)]
    fn end_tick(&mut self, world: &mut World) {
        self.enter_cells(world, |world| &world.events);
        let mut events = std::mem::take(&mut world.events);
        self.sight.update(world, &self.residents, &mut events);
        touches::update(&mut self.reporters, world, &mut events);
        self.gauges.iter_mut().flatten().for_each(|gauge| gauge.update(world));
        world.events = events;
    }

    fn enter_cells(&mut self, world: &mut World, events: impl Fn(&World) -> &[Event]) {
        for index in 0..events(world).len() {
            if let Event { body, kind: EventKind::ChangedCell { .. } } = events(world)[index] {
                self.enter_cell(body, world);
            }
        }
    }

    /// Doing this twice changes nothing.
    fn enter_cell(&mut self, id: BodyId, world: &mut World) {
        let Some(body) = world.arena.get_mut(id) else { return };
        let landblock = (!body.is_held()).then(|| body.position().cell.landblock());
        self.residents.file(id, landblock);
        self.sight.enter_cell(id, landblock);
        let sleeps = landblock.is_some_and(|id| self.sleeping_landblocks.contains(&id));
        sleep::follow_landblock(body, sleeps, world.time);
    }
}
