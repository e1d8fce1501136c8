//! Which bodies are near, in sight or in touch.

use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard, PoisonError};

use acmotion::{Body, BodyId, Nearby, Sighting, World};

use crate::buffers::Buffer;
use crate::command::command;
use crate::status::{AcmStatus, Failure, Result, answer, run};
use crate::world::read_world;
use crate::{AcmBodyKind, AcmPosition, AcmWorld};

/// A set of kinds of body. Join them with a bitwise or.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AcmKindFlags(pub u32);

impl AcmKindFlags {
    /// Every kind.
    pub const ANY: Self = Self(0);
    /// Players.
    pub const PLAYERS: Self = Self(1);
    /// Creatures other than players.
    pub const CREATURES: Self = Self(2);
    /// Objects.
    pub const OBJECTS: Self = Self(4);
    /// Missiles, in flight or spent.
    pub const MISSILES: Self = Self(8);
}

impl AcmKindFlags {
    fn has(self, body: &Body) -> bool {
        self == Self::ANY || self.0 >> AcmBodyKind::from(body.kind()).0 & 1 != 0
    }
}

/// A body near a place.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmNearby {
    /// Its id.
    pub body: u64,
    /// Metres from the place to its origin.
    pub distance: f32,
}

/// One end of a pair in which an observer knows of a body.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmSighting {
    /// The body at this end.
    pub body: u64,
    /// Whether the observer sees it now. If not, it did within the last 25 seconds.
    pub is_in_sight: bool,
}

impl From<Sighting> for AcmSighting {
    fn from(sighting: Sighting) -> Self {
        Self { body: sighting.body.to_bits(), is_in_sight: sighting.is_in_sight }
    }
}

/// Lists that searches borrow, so that a search allocates nothing. A thread-local one would need a
/// destructor, in a library that the host may have unloaded.
pub(crate) fn spare_lists() -> MutexGuard<'static, Vec<Vec<Nearby>>> {
    static LISTS: Mutex<Vec<Vec<Nearby>>> = Mutex::new(Vec::new());
    LISTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The bodies of some kinds whose origins are within so many metres of a place, up to 1,000, with
/// the nearest first. Walls hide nothing, but a dungeon is near nothing in another landblock. Held
/// bodies are left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_bodies_near(
    world: *const AcmWorld,
    place: AcmPosition,
    metres: f32,
    kinds: AcmKindFlags,
    bodies: *mut AcmNearby,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let bodies = unsafe { Buffer::new(bodies, capacity, count) };
    run(|| {
        if kinds.0 > 15 {
            return Err(Failure::unknown("a set of kinds of body", kinds.0));
        }
        read_world(world, |world| {
            let mut found = spare_lists().pop().unwrap_or_default();
            world.bodies_near(place.into(), metres, |body| kinds.has(body), &mut found)?;
            let plain = |it: &Nearby| AcmNearby { body: it.body.to_bits(), distance: it.distance };
            let filled = bodies.fill(found.iter().map(plain));
            spare_lists().push(found);
            filled
        })
    })
}

fn read_pair<R>(
    world: *const AcmWorld,
    pair: [u64; 2],
    call: impl FnOnce(&World, BodyId, BodyId) -> acmotion::Result<R>,
) -> Result<R> {
    let [body, other] = pair.map(BodyId::from_bits);
    read_world(world, |world| Ok(call(world, body, other)?))
}

/// The game's cylinder distance between two bodies, in metres. It is below zero where they overlap.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_gap_to(
    world: *const AcmWorld,
    body: u64,
    other: u64,
    metres: Option<&mut MaybeUninit<f32>>,
) -> AcmStatus {
    answer(metres, || {
        read_pair(world, [body, other], |world, a, b| Ok(world.body(a)?.gap_to(world.body(b)?)))
    })
}

/// Whether the spheres of either body reach into the shapes of the other, solid or not.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_overlaps(
    world: *const AcmWorld,
    body: u64,
    other: u64,
    overlaps: Option<&mut MaybeUninit<bool>>,
) -> AcmStatus {
    answer(overlaps, || read_pair(world, [body, other], World::overlaps))
}

/// Whether a body gets the events that a touch began and ended, whichever of the two moved. Bodies
/// touch when one runs into the other, and while they overlap.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_set_reports_touches(
    world: *mut AcmWorld,
    body: u64,
    on: bool,
) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.set_reports_touches(on)?)))
}

/// Whether a body can see another by the game's rules of landblocks and visible cells, at any range
/// and through any wall.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_can_see(
    world: *const AcmWorld,
    body: u64,
    other: u64,
    sees: Option<&mut MaybeUninit<bool>>,
) -> AcmStatus {
    answer(sees, || read_pair(world, [body, other], World::can_see))
}

/// Whether a body is an observer, which gets events as what it can see changes. It first sees a body
/// only within `range` metres, up to 1,000, when either enters a cell. ACE's range is 112.5.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_set_observer(
    world: *mut AcmWorld,
    body: u64,
    on: bool,
    range: f32,
) -> AcmStatus {
    run(|| {
        let range = crate::finite::finite("the range", range)?;
        command(world, body, |body| Ok(body.set_observer(on.then_some(range))?))
    })
}

/// The bodies that an observer knows of, as of the last tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_body_known(
    world: *const AcmWorld,
    observer: u64,
    known: *mut AcmSighting,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let (known, id) = (unsafe { Buffer::new(known, capacity, count) }, BodyId::from_bits(observer));
    run(|| read_world(world, |world| known.fill(world.known_to(id)?.map(Into::into))))
}

/// The observers that know of a body. They are whom a server must tell of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_body_observers(
    world: *const AcmWorld,
    body: u64,
    observers: *mut AcmSighting,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let (list, id) = (unsafe { Buffer::new(observers, capacity, count) }, BodyId::from_bits(body));
    run(|| read_world(world, |world| list.fill(world.observers_of(id)?.map(Into::into))))
}
