//! Who can see whom by the game's rules, which go by cells and not by rays.
//!
//! A pair is looked at again only when one of the two has entered a cell, as in ACE.

use std::collections::{BTreeSet, VecDeque};

use super::{Residents, entry};
use crate::error::within;
use crate::hash::hash_all;
use crate::map::{Map, around};
use crate::saving::{Reader, Writer};
use crate::{
    BodyId, BodyMut, Event, EventKind, LandblockId, Position, Result, World, saved_structs,
};

/// The game's client drops an object that has been out of sight for this many seconds.
const MEMORY_SECONDS: f64 = 25.0;

/// One end of a pair in which an [observer](BodyMut::set_observer) knows of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sighting {
    /// The body at this end.
    pub body: BodyId,
    /// Whether the observer sees it now. If not, it did within the last 25 seconds.
    pub is_in_sight: bool,
}

#[derive(Clone, Default)]
pub(super) struct Sight {
    /// By slot.
    entries: Vec<Entry>,
    observers: Residents,
    /// The bodies that have entered a cell or begun to observe since the last tick.
    moved: Vec<BodyId>,
    /// When an observer is due to forget a body, soonest first. It may have seen it again since.
    deadlines: VecDeque<(f64, BodyId, BodyId)>,
    /// Those of the tick, each with its observer and the other body.
    changes: Vec<(BodyId, BodyId, Change)>,
}

#[derive(Clone, Default)]
struct Entry {
    /// For an observer, the metres within which it first sees a body.
    range: Option<f32>,
    /// In the order of handles, as is `known_by`.
    known: Vec<Known>,
    known_by: Vec<BodyId>,
}

#[derive(Clone, Copy)]
struct Known {
    body: BodyId,
    /// When it will be forgotten. `None` while it is in sight.
    deadline: Option<f64>,
}

/// In the order in which one tick can bring them to one pair.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    LostSight,
    Forgot,
    Saw,
    SawAgain,
}

/// Where a body sees from and is seen.
#[derive(Clone, Copy)]
struct Viewpoint<'a> {
    position: Position,
    /// Whether it is outdoors or in a room that is seen from there.
    is_open: bool,
    /// The low 16 bits of the cells that its room lists as visible.
    visible: &'a [u16],
}

impl<'a> Viewpoint<'a> {
    /// `None` for a body that is held or gone.
    fn of(id: BodyId, world: &World, map: &'a Map) -> Option<Self> {
        let position = world.broad_phase.get(id).filter(|proxy| !proxy.filter.is_held)?.position;
        let cell = position.cell;
        let room = cell.is_indoors().then(|| map.cell(cell)?.room()).flatten();
        let visible = room.map_or(&[][..], |room| &room.visible);
        Some(Self { position, is_open: map.is_seen_outside(cell), visible })
    }

    fn sees(&self, other: &Self) -> bool {
        let (own, theirs) = (self.position.cell, other.position.cell);
        let (here, there) = (own.landblock(), theirs.landblock());
        let are_neighbours = here.x().abs_diff(there.x()) <= 1 && here.y().abs_diff(there.y()) <= 1;
        self.is_open && other.is_open && are_neighbours
            || own == theirs
            || here == there && self.visible.contains(&theirs.index())
    }

    /// Those that hold all whom it sees, and all who see it.
    fn landblocks(&self) -> impl Iterator<Item = LandblockId> {
        let home = self.position.cell.landblock();
        std::iter::once(home).chain(around(home).filter(move |&id| self.is_open && id != home))
    }
}

impl World {
    /// Whether one body can see another by the game's rules, at any range and through any wall.
    /// [`Self::line_of_sight`] casts a ray instead.
    ///
    /// The outdoors and the rooms of buildings see each other, in one landblock and the eight around
    /// it. A room also sees itself and the cells that it lists as visible, which is all that a
    /// dungeon's does. A held body neither sees nor is seen.
    pub fn can_see(&self, viewer: BodyId, other: BodyId) -> Result<bool> {
        self.body(viewer).and(self.body(other))?;
        let map = self.map.for_query();
        let pair = Viewpoint::of(viewer, self, &map).zip(Viewpoint::of(other, self, &map));
        Ok(pair.is_some_and(|(viewer, other)| viewer.sees(&other)))
    }

    /// The bodies that an [observer](BodyMut::set_observer) knows of, as of the last tick and in the
    /// order of their handles.
    pub fn known_to(&self, observer: BodyId) -> Result<impl ExactSizeIterator<Item = Sighting>> {
        let known = self.sight_entry(observer)?.map_or(&[][..], |entry| &entry.known);
        Ok(known.iter().map(|it| Sighting { body: it.body, is_in_sight: it.deadline.is_none() }))
    }

    /// The other way round: the observers that know of a body. They are whom a server must tell of it.
    pub fn observers_of(&self, id: BodyId) -> Result<impl ExactSizeIterator<Item = Sighting>> {
        let known_by = self.sight_entry(id)?.map_or(&[][..], |entry| &entry.known_by);
        Ok(known_by.iter().map(move |&body| {
            let known = self.sight_entry(body).ok().flatten().and_then(|entry| entry.get(id));
            Sighting { body, is_in_sight: known.is_some_and(|known| known.deadline.is_none()) }
        }))
    }

    fn sight_entry(&self, id: BodyId) -> Result<Option<&Entry>> {
        self.body(id)?;
        Ok(self.tracking.as_ref().and_then(|it| it.sight.entries.get(id.index as usize)))
    }
}

impl BodyMut<'_> {
    /// Makes it an observer, as a server does each player. It then gets [`EventKind::Saw`],
    /// [`EventKind::LostSight`], [`EventKind::SawAgain`] and [`EventKind::Forgot`] as what it
    /// [can see](World::can_see) changes. With `None` it forgets all, and gets no event for that.
    ///
    /// It first sees a body only within `range` metres as seen from above, up to 1,000. That is
    /// measured after each tick in which either has entered a cell. ACE's range is 112.5.
    pub fn set_observer(&mut self, range: Option<f32>) -> Result<()> {
        let range = range.map(|metres| within("the range", metres, 0.0..=1000.0)).transpose()?;
        let landblock = (!self.is_held()).then(|| self.position().cell.landblock());
        if range.is_some() {
            let sight = &mut self.world.tracking_mut().sight;
            entry(&mut sight.entries, self.id).range = range;
            sight.enter_cell(self.id, landblock);
        } else if let Some(tracking) = &mut self.world.tracking {
            tracking.sight.stop_observing(self.id);
        }
        Ok(())
    }
}

impl Entry {
    fn find(&self, body: BodyId) -> Result<usize, usize> {
        self.known.binary_search_by_key(&body, |known| known.body)
    }

    fn get(&self, body: BodyId) -> Option<&Known> {
        self.known.get(self.find(body).ok()?)
    }
}

impl Sight {
    fn entry(&mut self, id: BodyId) -> &mut Entry {
        entry(&mut self.entries, id)
    }

    /// `landblock` is `None` for a body that is held.
    pub(super) fn enter_cell(&mut self, id: BodyId, landblock: Option<LandblockId>) {
        if self.entry(id).range.is_some() {
            self.observers.file(id, landblock);
        }
        self.moved.push(id);
    }

    fn stop_observing(&mut self, id: BodyId) {
        self.entry(id).range = None;
        self.observers.file(id, None);
        while let Some(&Known { body, .. }) = self.entry(id).known.last() {
            self.unlink(id, body);
        }
    }

    pub(super) fn remove(&mut self, id: BodyId, events: &mut Vec<Event>) {
        self.stop_observing(id);
        while let Some(&observer) = self.entry(id).known_by.last() {
            if self.unlink(observer, id).is_some_and(|known| known.deadline.is_none()) {
                self.changes.push((observer, id, Change::LostSight));
            }
            self.changes.push((observer, id, Change::Forgot));
        }
        self.report(events);
    }

    /// Adds to a tick's `events` how it changed what observers see.
    pub(super) fn update(&mut self, world: &World, residents: &Residents, events: &mut Vec<Event>) {
        while let Some(&(deadline, observer, other)) = self.deadlines.front()
            && deadline <= world.time
        {
            self.deadlines.pop_front();
            let is_due = |known: &Known| known.deadline == Some(deadline);
            if world.body(observer).is_ok() && self.entry(observer).get(other).is_some_and(is_due) {
                self.unlink(observer, other);
                self.changes.push((observer, other, Change::Forgot));
            }
        }

        let mut moved = std::mem::take(&mut self.moved);
        moved.sort_unstable();
        moved.dedup();
        for id in moved.drain(..).filter(|&id| world.body(id).is_ok()) {
            self.review_pairs_of(id, world);
            self.find_pairs_of(id, world, residents);
        }
        self.moved = moved;
        self.report(events);
    }

    fn review_pairs_of(&mut self, id: BodyId, world: &World) {
        let viewpoint = |id| Viewpoint::of(id, world, &world.map);
        let own = viewpoint(id);
        for at in 0..self.entry(id).known.len() {
            let other = viewpoint(self.entry(id).known[at].body);
            self.review(id, at, own.zip(other), world.time);
        }
        for index in 0..self.entry(id).known_by.len() {
            let observer = self.entry(id).known_by[index];
            if let Ok(at) = self.entry(observer).find(id) {
                self.review(observer, at, viewpoint(observer).zip(own), world.time);
            }
        }
    }

    /// `pair` is the viewpoints of `observer` and of the body `at` an index among those it knows.
    fn review(
        &mut self,
        observer: BodyId,
        at: usize,
        pair: Option<(Viewpoint, Viewpoint)>,
        now: f64,
    ) {
        let Known { body, deadline } = &mut entry(&mut self.entries, observer).known[at];
        let is_in_sight = pair.is_some_and(|(viewer, other)| viewer.sees(&other));
        if is_in_sight && deadline.take().is_some() {
            self.changes.push((observer, *body, Change::SawAgain));
        } else if !is_in_sight && deadline.is_none() {
            self.deadlines.push_back((*deadline.insert(now + MEMORY_SECONDS), observer, *body));
            self.changes.push((observer, *body, Change::LostSight));
        }
    }

    fn find_pairs_of(&mut self, id: BodyId, world: &World, residents: &Residents) {
        let viewpoint = |id| Viewpoint::of(id, world, &world.map);
        let Some(own) = viewpoint(id) else { return };
        let observers = std::mem::take(&mut self.observers);
        for landblock in own.landblocks() {
            for &observer in observers.of(landblock) {
                viewpoint(observer).inspect(|theirs| self.meet((observer, theirs), (id, &own)));
            }
            if self.entry(id).range.is_some() {
                for &other in residents.of(landblock) {
                    viewpoint(other).inspect(|theirs| self.meet((id, &own), (other, theirs)));
                }
            }
        }
        self.observers = observers;
    }

    /// Makes a body known to an observer, if it is new, in range and in sight.
    fn meet(&mut self, (observer, from): (BodyId, &Viewpoint), (other, at): (BodyId, &Viewpoint)) {
        let distance = from.position.offset_to(&at.position).with_z(0.0).length();
        if observer != other
            && self.entry(observer).range.is_some_and(|range| distance <= range)
            && from.sees(at)
            && self.link(observer, Known { body: other, deadline: None })
        {
            self.changes.push((observer, other, Change::Saw));
        }
    }

    /// Returns whether the pair is new.
    fn link(&mut self, observer: BodyId, known: Known) -> bool {
        let Err(at) = self.entry(observer).find(known.body) else { return false };
        self.entry(observer).known.insert(at, known);
        let known_by = &mut self.entry(known.body).known_by;
        known_by.insert(known_by.partition_point(|&id| id < observer), observer);
        true
    }

    fn unlink(&mut self, observer: BodyId, other: BodyId) -> Option<Known> {
        let at = self.entry(observer).find(other).ok()?;
        let known_by = &mut self.entry(other).known_by;
        known_by.remove(known_by.binary_search(&observer).ok()?);
        Some(self.entry(observer).known.remove(at))
    }

    /// In an order that the lists' own has no say in.
    fn report(&mut self, events: &mut Vec<Event>) {
        self.changes.sort_unstable();
        events.extend(self.changes.drain(..).map(|(body, other, change)| {
            let kind = match change {
                Change::LostSight => EventKind::LostSight { other },
                Change::Forgot => EventKind::Forgot { other },
                Change::Saw => EventKind::Saw { other },
                Change::SawAgain => EventKind::SawAgain { other },
            };
            Event { body, kind }
        }));
    }

    pub(super) fn save(&self, world: &World, to: &mut Writer) {
        // What each observer knows gives the rest, and there are no changes between ticks.
        let Self { entries, moved, observers: _, deadlines: _, changes: _ } = self;
        let observers = world.bodies().filter_map(|body| {
            let Entry { range, known, known_by: _ } = entries.get(body.id.index as usize)?;
            Some((body.id, (*range)?, known))
        });
        to.list(observers, |(id, range, known), to| _ = to.put(&id).put(&range).put(known));
        to.all(BTreeSet::from_iter(moved.iter().filter(|&&id| world.body(id).is_ok())));
    }

    pub(super) fn load(world: &World, from: &mut Reader) -> Result<Self> {
        let (mut sight, mut deadlines) = (Self::default(), Vec::new());
        for (id, range, known) in from.get::<Vec<(BodyId, f32, Vec<Known>)>>()? {
            let are_there = known.iter().all(|known| world.body(known.body).is_ok());
            let Some(observer) = world.body(id).ok().filter(|_| are_there) else {
                return Err(from.damage("an observer, or a body that it knows, is missing"));
            };
            sight.entry(id).range = Some(range);
            sight.enter_cell(
                id,
                (!observer.is_held()).then(|| observer.position().cell.landblock()),
            );
            for known in known {
                sight.link(id, known);
                deadlines.extend(known.deadline.map(|deadline| (deadline, id, known.body)));
            }
        }
        deadlines.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(Self { deadlines: deadlines.into(), moved: from.get()?, ..sight })
    }

    pub(super) fn hash(&self, feed: &mut impl FnMut(u32)) {
        for (slot, entry) in (0_u32..).zip(&self.entries).filter(|(_, it)| it.range.is_some()) {
            hash_all!(feed; slot, entry.range, entry.known.len() as u32);
            entry.known.iter().for_each(|known| hash_all!(feed; known.body, known.deadline));
        }
    }
}

saved_structs! {
    Known { body, deadline };
}
