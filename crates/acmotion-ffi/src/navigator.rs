//! Checking routes, finding them, and aiming jumps.

use std::mem::MaybeUninit;

use acmotion::{MotionTableId, SetupId, Skills};
use acmotion_nav::{
    Cause, Fixture, FixtureKind, Gait, Jump, Leg, Navigator, Search, Walker, Waypoint,
};

use crate::buffers::{self, Buffer};
use crate::finite::finite;
use crate::handles::{self, write};
use crate::status::{AcmStatus, Failure, Result, answer, run};
use crate::world::read_world;
use crate::{AcmBodyDef, AcmObstacle, AcmPosition, AcmRoute, AcmWorld};

/// Checks routes, finds them and aims jumps, for one walker. It keeps what it learns of the map, so
/// keep it between queries.
pub struct AcmNavigator(pub(crate) Navigator);

/// What a fixture is to a walker.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AcmFixtureKind(pub u32);

impl AcmFixtureKind {
    /// A walker goes through it, and is told that it must be open.
    pub const DOOR: Self = Self(0);
    /// A chest or a statue. A walker goes round it, or over it if it is low.
    pub const OBJECT: Self = Self(1);
    /// Someone who stands still. A walker goes round them.
    pub const CREATURE: Self = Self(2);
}

/// Something that a server spawns, and that the game's files therefore lack.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AcmFixture {
    /// What it is to a walker.
    pub kind: AcmFixtureKind,
    /// Its figure.
    pub setup: u32,
    /// Exactly where it stands.
    pub position: AcmPosition,
    /// Its size, where 1 is that of its setup.
    pub scale: f32,
}

impl AcmFixture {
    pub(crate) fn checked(&self) -> Result<Fixture> {
        let kind = match self.kind {
            AcmFixtureKind::DOOR => FixtureKind::Door,
            AcmFixtureKind::OBJECT => FixtureKind::Object,
            AcmFixtureKind::CREATURE => FixtureKind::Creature,
            AcmFixtureKind(code) => return Err(Failure::unknown("a kind of fixture", code)),
        };
        let fixture = Fixture::new(kind, SetupId(self.setup), self.position.finite("position")?);
        Ok(fixture.with_scale(finite("scale", self.scale)?))
    }
}

/// The answer of a search.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AcmSearch {
    /// A route that the engine has walked.
    #[default]
    Found = 0,
    /// It has seen all that can be reached from the start, or all that leads to the goal.
    NoWay = 1,
    /// The walker can stand neither at one of the ends nor near it.
    NoFooting = 2,
    /// The budget ran out. There may be a way.
    OutOfBudget = 3,
    /// There seems to be a way, but a body that is steered along it sticks.
    Unwalkable = 4,
}

/// A place to head straight for.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmWaypoint {
    /// On the floor.
    pub position: AcmPosition,
    /// The index of the first fixture that must be open on the way to it, or -1.
    pub door: i32,
}

/// What a walker is stuck on.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AcmStuck {
    /// It gets there.
    #[default]
    No = 0,
    /// Part of the map: a wall, a tree, a slope that is too steep.
    Blocked = 1,
    /// The edge of a floor, beyond which is a drop.
    Edge = 2,
    /// A fixture.
    Fixture = 3,
    /// The node is above or below the walker's floor.
    OtherFloor = 4,
    /// There is no room for the walker where the leg starts.
    NoRoom = 5,
    /// The world lacks the landblock where the leg starts.
    NoLand = 6,
    /// Nothing is in its way, but it has slid or fallen off its course.
    Astray = 7,
    /// It cannot take off for a jump.
    NoJump = 8,
}

/// The walk from one point of a route to the next.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmLeg {
    /// The part of the map that blocks it, or the floor whose edge does.
    pub obstacle: AcmObstacle,
    /// The nearest approach of a walker that is stuck.
    pub reached: AcmPosition,
    /// The index of the node that it starts at.
    pub from: u32,
    /// The index of the node that it heads for.
    pub to: u32,
    /// Whether it fails, and why.
    pub stuck: AcmStuck,
    /// Metres from the nearest approach to the node, if it fails.
    pub gap: f32,
    /// The index of the fixture that blocks it, or -1.
    pub fixture: i32,
    /// The index of the first fixture that must be open on the way, or -1.
    pub door: i32,
}

pub(crate) fn first_door(doors: &[usize]) -> i32 {
    doors.first().map_or(-1, |&index| index as i32)
}

impl From<&Leg> for AcmLeg {
    fn from(leg: &Leg) -> Self {
        let (from, to, door) = (leg.from as u32, leg.to as u32, first_door(&leg.doors));
        let walked = Self { from, to, door, fixture: -1, ..Self::default() };
        let Some(end) = &leg.stuck else { return walked };
        let plain = |stuck| Self { stuck, reached: end.reached.into(), gap: end.gap, ..walked };
        let on =
            |obstacle, stuck| Self { obstacle: AcmObstacle::of(Some(obstacle)), ..plain(stuck) };
        match end.cause {
            Cause::Blocked(obstacle) => on(obstacle, AcmStuck::Blocked),
            Cause::Edge(obstacle) => on(obstacle, AcmStuck::Edge),
            Cause::Fixture(index) => Self { fixture: index as i32, ..plain(AcmStuck::Fixture) },
            Cause::OtherFloor(_) | Cause::HeightInMetres { .. } => plain(AcmStuck::OtherFloor),
            Cause::NoRoom => plain(AcmStuck::NoRoom),
            Cause::NoLand => plain(AcmStuck::NoLand),
            Cause::NoJump => plain(AcmStuck::NoJump),
            _ => plain(AcmStuck::Astray),
        }
    }
}

/// Which keys are down at take-off.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AcmGait {
    /// None: straight up.
    #[default]
    Stand = 0,
    /// Forward, at a walk.
    Walk = 1,
    /// Forward, at a run.
    Run = 2,
}

impl From<Gait> for AcmGait {
    fn from(gait: Gait) -> Self {
        match gait {
            Gait::Walk => Self::Walk,
            Gait::Run => Self::Run,
            _ => Self::Stand,
        }
    }
}

/// A jump from rest, as the engine made it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmJump {
    /// Degrees clockwise from north.
    pub heading: f32,
    /// The keys to hold.
    pub gait: AcmGait,
    /// How long to charge it, from 1 to 1,000.
    pub milliseconds: u32,
    /// Where it first stands again.
    pub lands: AcmPosition,
    /// Metres from there to the target.
    pub miss: f32,
}

impl From<&Jump> for AcmJump {
    fn from(jump: &Jump) -> Self {
        Self {
            heading: jump.heading,
            gait: jump.gait.into(),
            milliseconds: jump.ms,
            lands: jump.lands.into(),
            miss: jump.miss,
        }
    }
}

pub(crate) fn walker_of(walker: &AcmBodyDef) -> Result<Walker> {
    let skills = Skills::from(walker.skills);
    skills.validate()?;
    let figure = Walker::new(SetupId(walker.setup), MotionTableId(walker.motion_table));
    Ok(figure.with_scale(walker.scale).with_skills(skills))
}

pub(crate) fn find(
    navigator: *mut AcmNavigator,
    from: AcmPosition,
    to: AcmPosition,
) -> Result<(AcmSearch, Vec<Waypoint>)> {
    let (from, to) = (from.finite("from")?, to.finite("to")?);
    Ok(match write(navigator, |navigator| Ok(navigator.0.find(from, to)?))? {
        Search::Found(path) => (AcmSearch::Found, path.waypoints),
        Search::NoWay => (AcmSearch::NoWay, Vec::new()),
        Search::NoFooting(_) => (AcmSearch::NoFooting, Vec::new()),
        Search::OutOfBudget => (AcmSearch::OutOfBudget, Vec::new()),
        _ => (AcmSearch::Unwalkable, Vec::new()),
    })
}

/// A navigator on a world's map, with none of its bodies. The walker has the setup, motion table,
/// scale and skills of the definition. Answers name the fixtures by their index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_navigator_new(
    world: *const AcmWorld,
    walker: AcmBodyDef,
    fixtures: *const AcmFixture,
    fixture_count: usize,
    navigator: Option<&mut MaybeUninit<*mut AcmNavigator>>,
) -> AcmStatus {
    handles::create(navigator, || {
        // SAFETY: the caller's contract.
        let fixtures = unsafe { buffers::slice("fixtures", fixtures, fixture_count) }?;
        let fixtures = fixtures.iter().map(AcmFixture::checked).collect::<Result<_>>()?;
        let walker = walker_of(&walker)?;
        read_world(world, |world| {
            Ok(AcmNavigator(Navigator::with_fixtures(world, walker, fixtures)?))
        })
    })
}

/// Frees a navigator.
#[unsafe(no_mangle)]
pub extern "C" fn acm_navigator_free(navigator: *mut AcmNavigator) -> AcmStatus {
    handles::free(navigator)
}

/// Sets how many places each search may visit. The default is 500,000.
#[unsafe(no_mangle)]
pub extern "C" fn acm_navigator_set_budget(navigator: *mut AcmNavigator, places: u32) -> AcmStatus {
    run(|| {
        write(navigator, |navigator| {
            navigator.0.set_budget(places);
            Ok(())
        })
    })
}

/// Finds a short route. If one is found, the waypoints go from the start to the goal, with both.
/// Once `acm_navigator_set_moves` allows more than walks, use `acm_navigator_find_trip`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_navigator_find(
    navigator: *mut AcmNavigator,
    from: AcmPosition,
    to: AcmPosition,
    search: Option<&mut MaybeUninit<AcmSearch>>,
    waypoints: *mut AcmWaypoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let waypoints = unsafe { Buffer::new(waypoints, capacity, count) };
    answer(search, || {
        let (search, path) = find(navigator, from, to)?;
        waypoints.fill(path.iter().map(|point| AcmWaypoint {
            position: point.position.into(),
            door: first_door(&point.doors),
        }))?;
        Ok(search)
    })
}

/// Walks each leg of a route in the engine, straight at each point, and makes its jumps. There are at
/// most twice as many legs as nodes. Those that `acm_route_unjudged` lists are left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_navigator_check(
    navigator: *mut AcmNavigator,
    route: *const AcmRoute,
    legs: *mut AcmLeg,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let legs = unsafe { Buffer::new(legs, capacity, count) };
    run(|| {
        let route = handles::copy(route)?.0;
        write(navigator, |navigator| legs.fill(navigator.0.check(&route)?.iter().map(Into::into)))
    })
}

/// The position of each node of a route, with the room or the outdoor cell that holds it. That of a
/// node with no place on the map is all zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_navigator_locate(
    navigator: *const AcmNavigator,
    route: *const AcmRoute,
    positions: *mut AcmPosition,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let positions = unsafe { Buffer::new(positions, capacity, count) };
    run(|| {
        let route = handles::copy(route)?.0;
        let places = handles::read(navigator, |navigator| Ok(navigator.0.locate(&route)?))?;
        positions.fill(places.into_iter().map(|place| place.map(Into::into).unwrap_or_default()))
    })
}

/// The jumps from rest that land within 0.5 m of a target: at most one for each gait, and the
/// nearest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_navigator_jump(
    navigator: *mut AcmNavigator,
    from: AcmPosition,
    to: AcmPosition,
    jumps: *mut AcmJump,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let jumps = unsafe { Buffer::new(jumps, capacity, count) };
    run(|| {
        write(navigator, |navigator| {
            jumps.fill(
                navigator
                    .0
                    .jump(from.finite("from")?, to.finite("to")?)?
                    .hits
                    .iter()
                    .map(Into::into),
            )
        })
    })
}
