//! A navigator's live fixtures, and routes that take jumps, drops and portals.

use std::mem::MaybeUninit;

use acmotion_nav::{Fixture, Moves, Navigator, Via, Waypoint};

use crate::buffers::Buffer;
use crate::handles::write;
use crate::navigator::{find, first_door, walker_of};
use crate::status::{AcmStatus, Result, answer, run};
use crate::{AcmBodyDef, AcmFixture, AcmGait, AcmNavigator, AcmPosition, AcmSearch};

/// How a step of a trip is reached. Later releases may add more.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AcmVia {
    /// On foot, in a straight line.
    #[default]
    Walk = 0,
    /// By a jump from rest at the step before. This step is where the walker comes to rest.
    Jump = 1,
    /// Through a portal.
    Portal = 2,
}

/// A place on a trip, and how to get to it from the one before.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmTripStep {
    /// On the floor.
    pub position: AcmPosition,
    /// How it is reached.
    pub via: AcmVia,
    /// The index of the portal, or of the first door that must be open on the walk, or -1.
    pub fixture: i32,
    /// Of a jump, in degrees clockwise from north.
    pub heading: f32,
    /// The keys to hold for a jump.
    pub gait: AcmGait,
    /// How long to charge a jump.
    pub milliseconds: u32,
}

impl AcmTripStep {
    fn new(point: &Waypoint) -> Self {
        let (position, fixture) = (point.position.into(), first_door(&point.doors));
        let walk = Self { position, fixture, ..Self::default() };
        match point.via {
            Via::Jump(leap) => {
                let (heading, gait, milliseconds) = (leap.heading, leap.gait.into(), leap.ms);
                Self { via: AcmVia::Jump, heading, gait, milliseconds, ..walk }
            }
            Via::Portal(index) => Self { via: AcmVia::Portal, fixture: index as i32, ..walk },
            _ => walk,
        }
    }
}

fn change<T>(
    navigator: *mut AcmNavigator,
    call: impl FnOnce(&mut Navigator) -> acmotion_nav::Result<T>,
) -> Result<T> {
    write(navigator, |navigator| Ok(call(&mut navigator.0)?))
}

/// Sets what trips and followers may take besides walks: jumps, drops of up to so many metres, and
/// portals. The default is none of them.
#[unsafe(no_mangle)]
pub extern "C" fn acm_navigator_set_moves(
    navigator: *mut AcmNavigator,
    jumps: bool,
    drop_metres: f32,
    portals: bool,
) -> AcmStatus {
    let moves = Moves::default().with_jumps(jumps).with_drop(drop_metres).with_portals(portals);
    run(|| change(navigator, |navigator| navigator.set_moves(moves)))
}

/// As `acm_navigator_find`, and it says how each step is reached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_navigator_find_trip(
    navigator: *mut AcmNavigator,
    from: AcmPosition,
    to: AcmPosition,
    search: Option<&mut MaybeUninit<AcmSearch>>,
    steps: *mut AcmTripStep,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let steps = unsafe { Buffer::new(steps, capacity, count) };
    answer(search, || {
        let (search, path) = find(navigator, from, to)?;
        steps.fill(path.iter().map(AcmTripStep::new))?;
        Ok(search)
    })
}

/// Adds a fixture, and gives its index: the lowest that is not in use. The navigator forgets only
/// what lies near it.
#[unsafe(no_mangle)]
pub extern "C" fn acm_navigator_add_fixture(
    navigator: *mut AcmNavigator,
    fixture: AcmFixture,
    index: Option<&mut MaybeUninit<u32>>,
) -> AcmStatus {
    answer(index, || {
        let fixture = fixture.checked()?;
        change(navigator, |navigator| Ok(navigator.add_fixture(fixture)? as u32))
    })
}

/// Adds a portal as a fixture, with the figure and place of `fixture` whatever its kind.
#[unsafe(no_mangle)]
pub extern "C" fn acm_navigator_add_portal(
    navigator: *mut AcmNavigator,
    fixture: AcmFixture,
    destination: AcmPosition,
    index: Option<&mut MaybeUninit<u32>>,
) -> AcmStatus {
    answer(index, || {
        let Fixture { setup, position, scale, .. } = fixture.checked()?;
        let portal = Fixture::portal(setup, position, destination.into()).with_scale(scale);
        change(navigator, |navigator| Ok(navigator.add_fixture(portal)? as u32))
    })
}

/// Puts a fixture elsewhere. It keeps its index.
#[unsafe(no_mangle)]
pub extern "C" fn acm_navigator_move_fixture(
    navigator: *mut AcmNavigator,
    index: u32,
    position: AcmPosition,
) -> AcmStatus {
    run(|| change(navigator, |navigator| navigator.move_fixture(index as usize, position.into())))
}

/// Takes a fixture out. The others keep their indices.
#[unsafe(no_mangle)]
pub extern "C" fn acm_navigator_remove_fixture(
    navigator: *mut AcmNavigator,
    index: u32,
) -> AcmStatus {
    run(|| change(navigator, |navigator| navigator.remove_fixture(index as usize)))
}

/// Builds the graph for walkers of one size now, so that no tick has to: all that they can reach on
/// foot from a place without going more than so many metres from it.
#[unsafe(no_mangle)]
pub extern "C" fn acm_navigator_prepare(
    navigator: *mut AcmNavigator,
    walker: AcmBodyDef,
    place: AcmPosition,
    metres: f32,
) -> AcmStatus {
    run(|| {
        let walker = walker_of(&walker)?;
        change(navigator, |navigator| navigator.prepare(walker, place.into(), metres))
    })
}
