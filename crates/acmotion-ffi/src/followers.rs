//! Bodies that find their own way.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use acmotion::{BodyId, Goal};
use acmotion_nav::{FollowEvent, Follower, Followers, GaveUp};

use crate::buffers::Buffer;
use crate::handles::{self, read, write};
use crate::status::{AcmStatus, Failure, Result, answer, run};
use crate::{AcmNavigator, AcmPosition, AcmRoute, AcmWorld};

/// Takes bodies to places, after other bodies or along routes, by ordinary keys. It has at most one
/// follower for each body, and they share one budget for planning in each tick.
#[derive(Clone)]
pub struct AcmFollowers(pub(crate) Followers);

/// The kinds of a follower's event. Later releases may add more.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AcmFollowEventKind {
    /// It has stopped at its goal. A follower of a body goes on when that body does.
    #[default]
    Arrived = 0,
    /// It has stopped as near to its goal as other bodies let it get.
    Crowded = 1,
    /// Open the door. It waits up to 10 s, and then looks for another way.
    OpenDoor = 2,
    /// Use the portal. It waits up to 10 s, and then looks for another way.
    UsePortal = 3,
    /// It has taken off, for a jump or a drop.
    Jumped = 4,
    /// Carry out the node of its route, and then resume it.
    DoNode = 5,
    /// It has stuck. It backs off and plans again by itself.
    Stuck = 6,
    /// It has stopped for good, and has let go of the keys.
    GaveUp = 7,
}

/// Why a follower gave up. Later releases may add more.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AcmGaveUp {
    /// It has not.
    #[default]
    No = 0,
    /// It has seen all that it can reach, or all that leads to the goal.
    NoWay = 1,
    /// It can stand neither at the goal nor near it.
    NoFooting = 2,
    /// The navigator's budget ran out. There may be a way.
    OutOfBudget = 3,
    /// It has stuck again and again.
    Stuck = 4,
    /// A door stayed shut, and there is no other way.
    DoorShut = 5,
    /// A portal did not take it, and there is no other way.
    PortalUnused = 6,
    /// The body that it followed was removed.
    TargetGone = 7,
    /// The body that it followed was teleported.
    TargetTeleported = 8,
    /// Its own body was removed, or has no motion table.
    NoBody = 9,
}

/// News from a follower.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmFollowEvent {
    /// The follower's body.
    pub body: u64,
    /// The body of the door to open.
    pub door: u64,
    /// What happened.
    pub kind: AcmFollowEventKind,
    /// Why it gave up.
    pub gave_up: AcmGaveUp,
    /// The index of the door or the portal among the navigator's fixtures, or -1.
    pub fixture: i32,
    /// The index of the node to carry out, or -1.
    pub node: i32,
}

impl AcmFollowEvent {
    fn new(&(body, event): &(BodyId, FollowEvent)) -> Self {
        use AcmFollowEventKind as Kind;
        let of =
            |kind| Self { body: body.to_bits(), kind, fixture: -1, node: -1, ..Self::default() };
        let gave_up = |gave_up| Self { gave_up, ..of(Kind::GaveUp) };
        let at = |fixture: usize, event| Self { fixture: fixture as i32, ..event };
        match event {
            FollowEvent::Arrived => of(Kind::Arrived),
            FollowEvent::Crowded => of(Kind::Crowded),
            FollowEvent::OpenDoor { fixture, body, .. } => {
                Self { door: body.to_bits(), ..at(fixture, of(Kind::OpenDoor)) }
            }
            FollowEvent::UsePortal { fixture, .. } => at(fixture, of(Kind::UsePortal)),
            FollowEvent::Jumped => of(Kind::Jumped),
            FollowEvent::DoNode { node, .. } => Self { node: node as i32, ..of(Kind::DoNode) },
            FollowEvent::GaveUp(why) => match why {
                GaveUp::NoWay => gave_up(AcmGaveUp::NoWay),
                GaveUp::NoFooting => gave_up(AcmGaveUp::NoFooting),
                GaveUp::OutOfBudget => gave_up(AcmGaveUp::OutOfBudget),
                GaveUp::DoorShut(fixture) => at(fixture, gave_up(AcmGaveUp::DoorShut)),
                GaveUp::PortalUnused(fixture) => at(fixture, gave_up(AcmGaveUp::PortalUnused)),
                GaveUp::TargetGone => gave_up(AcmGaveUp::TargetGone),
                GaveUp::TargetTeleported => gave_up(AcmGaveUp::TargetTeleported),
                GaveUp::NoBody => gave_up(AcmGaveUp::NoBody),
                _ => gave_up(AcmGaveUp::Stuck),
            },
            _ => of(Kind::Stuck),
        }
    }
}

fn insert(followers: *mut AcmFollowers, follower: impl FnOnce() -> Result<Follower>) -> AcmStatus {
    run(|| {
        let follower = follower()?;
        write(followers, |followers| {
            followers.0.insert(follower);
            Ok(())
        })
    })
}

fn follower(body: u64, goal: Goal, distance: f32) -> Result<Follower> {
    Ok(Follower::new(BodyId::from_bits(body), goal).with_distance(distance)?)
}

/// No followers yet.
#[unsafe(no_mangle)]
pub extern "C" fn acm_followers_new(
    followers: Option<&mut MaybeUninit<*mut AcmFollowers>>,
) -> AcmStatus {
    handles::create(followers, || Ok(AcmFollowers(Followers::default())))
}

/// A snapshot. With a snapshot of their world, the copies go on bit for bit. The navigator needs no
/// snapshot, unless its fixtures or settings change.
#[unsafe(no_mangle)]
pub extern "C" fn acm_followers_clone(
    followers: *const AcmFollowers,
    copy: Option<&mut MaybeUninit<*mut AcmFollowers>>,
) -> AcmStatus {
    handles::create(copy, || handles::copy(followers))
}

/// Frees the followers. Their bodies keep the keys that are down.
#[unsafe(no_mangle)]
pub extern "C" fn acm_followers_free(followers: *mut AcmFollowers) -> AcmStatus {
    handles::free(followers)
}

/// Sends a body to a place, to stop within `distance` metres of it: 0 stops it on the place. A body
/// that already has this very order carries on.
#[unsafe(no_mangle)]
pub extern "C" fn acm_followers_go_to(
    followers: *mut AcmFollowers,
    body: u64,
    place: AcmPosition,
    distance: f32,
) -> AcmStatus {
    insert(followers, || follower(body, Goal::Place(place.finite("place")?), distance))
}

/// Sends a body after another, to stop with a gap of `distance` metres between them. It follows
/// until it is stopped or gives up. A body that already has this very order carries on.
#[unsafe(no_mangle)]
pub extern "C" fn acm_followers_go_to_body(
    followers: *mut AcmFollowers,
    body: u64,
    target: u64,
    distance: f32,
) -> AcmStatus {
    insert(followers, || follower(body, Goal::Body(BodyId::from_bits(target)), distance))
}

/// Sends a body through a route's nodes. It makes the pauses and jumps itself, and tells of every
/// other node that is not a point.
#[unsafe(no_mangle)]
pub extern "C" fn acm_followers_go_along(
    followers: *mut AcmFollowers,
    body: u64,
    route: *const AcmRoute,
    navigator: *const AcmNavigator,
) -> AcmStatus {
    insert(followers, || {
        let route = handles::copy(route)?.0;
        read(navigator, |it| Ok(Follower::along(BodyId::from_bits(body), &route, &it.0)?))
    })
}

/// Lets a body go on after a node that it left to the caller.
#[unsafe(no_mangle)]
pub extern "C" fn acm_followers_resume(followers: *mut AcmFollowers, body: u64) -> AcmStatus {
    run(|| {
        write(followers, |followers| {
            followers.0.resume(BodyId::from_bits(body));
            Ok(())
        })
    })
}

/// Ends a body's follower, if it has one, and lets go of its movement keys.
#[unsafe(no_mangle)]
pub extern "C" fn acm_followers_stop(
    followers: *mut AcmFollowers,
    body: u64,
    world: *mut AcmWorld,
) -> AcmStatus {
    run(|| {
        write(followers, |followers| {
            write(world, |world| Ok(followers.0.stop(BodyId::from_bits(body), world.get_mut())?))
        })
    })
}

/// Plans a little, and presses each follower's keys. Call it before each tick of the world or the
/// mirror. The navigator must have the world's map, and may have been made for any walker.
#[unsafe(no_mangle)]
pub extern "C" fn acm_followers_update(
    followers: *mut AcmFollowers,
    navigator: *mut AcmNavigator,
    world: *mut AcmWorld,
) -> AcmStatus {
    run(|| {
        write(followers, |followers| {
            write(navigator, |navigator| {
                write(world, |world| Ok(followers.0.update(&mut navigator.0, world.get_mut())?))
            })
        })
    })
}

/// The events of the last update: at most one for each body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_followers_events(
    followers: *const AcmFollowers,
    events: *mut AcmFollowEvent,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let events = unsafe { Buffer::new(events, capacity, count) };
    run(|| read(followers, |it| events.fill(it.0.events().iter().map(AcmFollowEvent::new))))
}

/// A body's event of the last update in plain words, such as why it gave up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_followers_event_text(
    followers: *const AcmFollowers,
    body: u64,
    text: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let text = unsafe { Buffer::new(text, capacity, count) };
    run(|| {
        read(followers, |followers| {
            let event = followers.0.events().iter().find(|(id, _)| id.to_bits() == body);
            let none = || Failure::invalid("the body had no event in the last update");
            text.fill_text(&event.ok_or_else(none)?.1.to_string())
        })
    })
}

/// Whether a body has a follower that has not yet arrived for good, given up or been stopped.
#[unsafe(no_mangle)]
pub extern "C" fn acm_followers_has(
    followers: *const AcmFollowers,
    body: u64,
    has: Option<&mut MaybeUninit<bool>>,
) -> AcmStatus {
    answer(has, || read(followers, |it| Ok(it.0.get(BodyId::from_bits(body)).is_some())))
}

/// The corners that a body means to pass, from the next to the last. There are none until it has
/// planned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_followers_corners(
    followers: *const AcmFollowers,
    body: u64,
    corners: *mut AcmPosition,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let corners = unsafe { Buffer::new(corners, capacity, count) };
    run(|| {
        read(followers, |followers| {
            let follower = followers.0.get(BodyId::from_bits(body));
            let ahead: Vec<_> = follower.into_iter().flat_map(Follower::corners).collect();
            corners.fill(ahead.into_iter().map(Into::into))
        })
    })
}
