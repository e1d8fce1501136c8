//! When touches begin and end.

use smallvec::SmallVec;

use super::entry;
use crate::broad_phase::{Meeting, Proxy};
use crate::hash::{Hashed, hash_all};
use crate::saving::{Reader, Saved, Writer};
use crate::{BodyId, BodyMut, Event, EventKind, Result, Vec3, World, saved_structs};

/// A walker that slides along a solid body does not hit it in every step. So as in retail, such a
/// touch outlasts the last hit by this many seconds.
const LINGER_SECONDS: f64 = 1.0;
/// Until one of the two has moved this many metres, they are still side by side.
const LEAST_PARTING: f32 = 0.1;
/// Once one has moved this many, the touch does not linger.
const CLEAR_PARTING: f32 = 2.0;

/// A body that is told of its touches.
#[derive(Clone)]
pub(super) struct Reporter {
    pub(super) body: BodyId,
    /// In the order of the other bodies' handles.
    touches: SmallVec<[Touch; 2]>,
}

#[derive(Clone, Copy)]
struct Touch {
    other: BodyId,
    /// When the two last hit or overlapped, and the way to the other then.
    time: f64,
    offset: Vec3,
    /// Always `Old` between ticks.
    age: Age,
}

#[derive(Clone, Copy, PartialEq)]
enum Age {
    New,
    Renewed,
    Old,
}

impl BodyMut<'_> {
    /// Whether it gets [`EventKind::TouchBegan`] and [`EventKind::TouchEnded`], whichever of the two
    /// bodies moved.
    ///
    /// Two bodies touch when one runs into the other, and while they [overlap](World::overlaps),
    /// however they came to. Those that ignore each other do not, such as peaceful players, and nor
    /// does one that is held or in portal space.
    pub fn set_reports_touches(&mut self, reports: bool) -> Result<()> {
        if reports || self.world.tracking.is_some() {
            let reporter = entry(&mut self.world.tracking_mut().reporters, self.id);
            let fresh = Reporter { body: self.id, touches: SmallVec::new() };
            *reporter = reports.then(|| reporter.take().unwrap_or(fresh));
        }
        Ok(())
    }
}

/// Adds to a tick's `events` the touches that it began and ended.
pub(super) fn update(reporters: &mut [Option<Reporter>], world: &World, events: &mut Vec<Event>) {
    for event in events.iter() {
        let EventKind::Touched { other } = event.kind else { continue };
        for (own, other) in [(event.body, other), (other, event.body)] {
            if let Some(Some(reporter)) = reporters.get_mut(own.index as usize)
                && let (Some(own), Some(other)) = (tangible(own, world), tangible(other, world))
            {
                reporter.note(own, other, world.time);
            }
        }
    }
    for reporter in reporters.iter_mut().flatten() {
        reporter.note_overlaps(world);
        reporter.report(world, events);
    }
}

fn tangible(id: BodyId, world: &World) -> Option<&Proxy> {
    world.body(id).ok().filter(|body| !(body.is_hidden() || body.is_held()))?;
    world.broad_phase.get(id)
}

impl Reporter {
    fn note_overlaps(&mut self, world: &World) {
        let Some(own) = world.broad_phase.get(self.body) else { return };
        world.broad_phase.for_each_in(own.disc(), &own.filter, |other| {
            if own.filter.meeting(&other.filter) != Meeting::None
                && other.filter.meeting(&own.filter) != Meeting::None
                && own.overlaps(other, &world.map)
                && tangible(own.id, world).and(tangible(other.id, world)).is_some()
            {
                self.note(own, other, world.time);
            }
        });
    }

    fn note(&mut self, own: &Proxy, other: &Proxy, time: f64) {
        let offset = own.position.offset_to(&other.position);
        let touch = Touch { other: other.id, time, offset, age: Age::New };
        match self.touches.binary_search_by_key(&other.id, |touch| touch.other) {
            Ok(at) if self.touches[at].age == Age::New => {}
            Ok(at) => self.touches[at] = Touch { age: Age::Renewed, ..touch },
            Err(at) => self.touches.insert(at, touch),
        }
    }

    fn report(&mut self, world: &World, events: &mut Vec<Event>) {
        let body = self.body;
        self.touches.retain(|touch| {
            let (other, age) = (touch.other, std::mem::replace(&mut touch.age, Age::Old));
            let has_ended = age == Age::Old && !touch.lingers(body, world);
            if age == Age::New {
                events.push(Event { body, kind: EventKind::TouchBegan { other } });
            } else if has_ended {
                events.push(Event { body, kind: EventKind::TouchEnded { other } });
            }
            !has_ended
        });
    }
}

impl Touch {
    /// Whether it goes on through a tick with no hit and no overlap.
    fn lingers(&self, own: BodyId, world: &World) -> bool {
        let Some((own, other)) = tangible(own, world).zip(tangible(self.other, world)) else {
            return false;
        };
        let parting = (own.position.offset_to(&other.position) - self.offset).length();
        let is_recent = world.time - self.time <= LINGER_SECONDS;
        own.filter.meeting(&other.filter) == Meeting::Block
            && parting <= if is_recent { CLEAR_PARTING } else { LEAST_PARTING }
    }
}

impl Hashed for Reporter {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        hash_all!(feed; self.body, self.touches.len() as u32);
        for Touch { other, time, offset, age: _ } in &self.touches {
            hash_all!(feed; other, time, offset);
        }
    }
}

saved_structs! {
    Reporter { body, touches };
}

impl Saved for Touch {
    fn save(&self, to: &mut Writer) {
        let Self { other, time, offset, age: _ } = self;
        to.put(other).put(time).put(offset);
    }

    fn load(from: &mut Reader) -> Result<Self> {
        Ok(Self { other: from.get()?, time: from.get()?, offset: from.get()?, age: Age::Old })
    }
}
