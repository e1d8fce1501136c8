//! Takes a body to a place, after another body or along a route, by the keys that a player has.
//!
//! Each tick, [`planning`] keeps a [`course`] of straight legs, [`avoid`] bends it round other
//! bodies, and [`driver`] turns it into keys. [`travel`] joins those, and [`progress`] notices when
//! they fail. [`phase`] has all that is not travel: waiting, jumping and backing off.

mod avoid;
mod course;
mod driver;
mod event;
mod followers;
mod gaits;
mod itinerary;
mod phase;
mod planning;
mod progress;
mod save;
mod sleep;
mod spread;
mod travel;

use acmotion::{BodyId, Goal, Position, Vec3, World};

use self::avoid::Avoidance;
use self::driver::{Keys, Walking};
pub use self::event::{FollowEvent, GaveUp};
pub use self::followers::Followers;
use self::gaits::Gaits;
pub(crate) use self::gaits::KnownGaits;
use self::itinerary::{Itinerary, NodeTask};
use self::phase::Phase;
use self::planning::Planning;
use self::progress::Progress;
use self::spread::Ring;
use crate::{Navigator, Result, Route};

/// The most work that one follower puts into a plan in a tick, in visits of a spot.
const WORK_EACH: u64 = 256;
/// A body that moves further than so many metres in a tick, beyond what the engine's top speed
/// allows, has been teleported.
const TELEPORT: f32 = 8.0;
const TOP_SPEED: f32 = 50.0;
/// The gap at which it stops from a body by default, in metres, as a move-to does.
const GAP: f32 = 0.6;

/// Takes a body to a place, after another body or along a route, by ordinary keys.
///
/// Call [`Self::update`] before each tick of the world, or keep many in [`Followers`].
/// A follower is plain data, and holds no part of the navigator. So a clone of a world and its
/// followers is a snapshot, which goes on bit for bit with any navigator that has the same fixtures
/// and settings.
///
/// ```
/// use acmotion::{Assets, BodyDef, Position, World};
/// use acmotion_nav::{FollowEvent, Follower, Navigator, Walker};
///
/// let mut world = World::new(Assets::new(acmotion_build::demo::world()));
/// let mut navigator = Navigator::new(&world, Walker::HUMAN)?;
/// let me = world.spawn(BodyDef::human().at("0xA9B40023 [100 66 50]".parse()?))?;
/// let cellar: Position = "0xA9B4010A [108 107 46.8]".parse()?;
///
/// let mut follower = Follower::new(me, cellar);
/// while !follower.is_done() {
///     if let Some(FollowEvent::GaveUp(why)) = follower.update(&mut navigator, &mut world)? {
///         panic!("{why}");
///     }
///     world.tick(1.0 / 30.0)?;
/// }
/// assert!(world.position(me)?.distance_to(&cellar) < 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Follower {
    body: BodyId,
    /// On a route, the point that it last set out for.
    goal: Option<Goal>,
    itinerary: Option<Itinerary>,
    distance: Option<f32>,
    phase: Phase,
    planning: Planning,
    progress: Progress,
    avoidance: Avoidance,
    gaits: Option<Gaits>,
    /// How often it has been crowded out since its target last moved.
    crowded_out: u8,
    /// The time of the last update, and where the body and its goal then were.
    seen: Option<(f64, Position, Position)>,
}

/// What a follower heads for in one tick.
#[derive(Clone, Copy)]
struct Destination {
    position: Position,
    /// For a body: its handle, and the distance between origins at which the follower stops.
    target: Option<(BodyId, f32)>,
    is_on_ground: bool,
}

/// All that a follower reads in one tick.
struct Tick<'a> {
    me: Walking<'a>,
    destination: Destination,
    world: &'a World,
    navigator: &'a mut Navigator,
    /// What is left of the shared work.
    work: &'a mut u64,
}

/// What a follower does in one tick.
#[derive(Default)]
struct Decision {
    keys: Keys,
    jump_key: Option<JumpKey>,
    event: Option<FollowEvent>,
}

#[derive(Clone, Copy)]
enum JumpKey {
    Down,
    /// With the jump's extent.
    Up(f32),
}

impl Follower {
    /// A follower that takes `body` to a place, or after another body. Of a place that is not
    /// finite or not in the world, it tells [`GaveUp::NoFooting`].
    pub fn new(body: BodyId, goal: impl Into<Goal>) -> Self {
        Self { goal: Some(goal.into()), phase: Phase::Travelling, ..Self::idle(body) }
    }

    /// A follower that takes `body` through a route's nodes, and finds its own way to each point.
    ///
    /// It makes the route's pauses and its [jumps](crate::Action::jump) ahead at a heading, and tells
    /// its owner of every other node. A circular or a linear route never ends.
    pub fn along(body: BodyId, route: &Route, navigator: &Navigator) -> Result<Self> {
        Ok(Self { itinerary: Some(Itinerary::new(route, navigator)?), ..Self::idle(body) })
    }

    fn idle(body: BodyId) -> Self {
        Self {
            body,
            goal: None,
            itinerary: None,
            distance: None,
            phase: Phase::Pausing { until: f64::MIN },
            planning: Planning::default(),
            progress: Progress::default(),
            avoidance: Avoidance::default(),
            gaits: None,
            crowded_out: 0,
            seen: None,
        }
    }

    /// The same, but it stops so many metres from its place, or with such a gap to its target.
    /// Otherwise it stops on the place, or 0.6 m from the target. The range is 0 to 1,000.
    pub fn with_distance(self, metres: f32) -> Result<Self> {
        if !(0.0..=1000.0).contains(&metres) {
            let cause = format!("a distance must be from 0 to 1000 m, not {metres}");
            return Err(crate::Error::Invalid(cause));
        }
        Ok(Self { distance: Some(metres), ..self })
    }

    /// The body that it drives.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// Whether it has arrived for good, given up or been stopped. It then leaves its body alone.
    pub fn is_done(&self) -> bool {
        matches!(self.phase, Phase::Done)
    }

    /// The index of the node of its route that it is at or heads for.
    pub fn node(&self) -> Option<usize> {
        self.itinerary.as_ref()?.node()
    }

    /// The corners that it means to pass, from the next to the last. There are none until it has
    /// planned.
    pub fn corners(&self) -> impl Iterator<Item = Position> {
        self.planning.course.ahead().map(|corner| corner.position)
    }

    /// Goes on after a [`FollowEvent::DoNode`], from wherever the body now is.
    pub fn resume(&mut self) {
        if self.phase == Phase::AwaitingOwner {
            self.phase = Phase::Pausing { until: f64::MIN };
        }
    }

    /// Ends it, and lets go of its body's movement keys.
    pub fn stop(&mut self, world: &mut World) -> Result<()> {
        let body = world.body(self.body).ok().filter(|_| !self.is_done());
        let down = body.map(Keys::of).unwrap_or_default();
        self.finish(FollowEvent::Arrived);
        Keys::default().press(down, world, self.body)
    }

    /// Plans a little, and presses the keys for the next tick. While it is not
    /// [done](Self::is_done), the body's movement keys are the follower's. While the body or its
    /// landblock [sleeps](acmotion::BodyMut::set_asleep), the follower waits.
    ///
    /// The navigator must have the world's map, and may have been made for any walker. With a mirror,
    /// pass its `world_mut()`. An error means that the game's files cannot be read.
    pub fn update(
        &mut self,
        navigator: &mut Navigator,
        world: &mut World,
    ) -> Result<Option<FollowEvent>> {
        self.update_within(navigator, world, &mut shared_work(1))
    }

    fn has_same_order(&self, other: &Self) -> bool {
        let has_route = self.itinerary.is_some() || other.itinerary.is_some();
        !has_route && (self.goal, self.distance) == (other.goal, other.distance)
    }

    fn update_within(
        &mut self,
        navigator: &mut Navigator,
        world: &mut World,
        work: &mut u64,
    ) -> Result<Option<FollowEvent>> {
        if self.is_done() {
            return Ok(None);
        }
        let body = world.body(self.body).ok();
        let Some((body, table)) = body.and_then(|body| Some((body, body.motion_table()?))) else {
            return Ok(self.give_up(GaveUp::NoBody).event);
        };
        let (now, style) = (world.time(), (table, body.keys().stance));
        let gaits = match self.gaits.filter(|gaits| gaits.style == style) {
            Some(gaits) => gaits,
            None => *self.gaits.insert(navigator.gaits.get(world.assets(), body, style)?),
        };
        let me = Walking::new(body, gaits, now, self.seen.map_or(now, |(time, ..)| time.min(now)));
        let down = me.down;
        let Decision { keys, jump_key, mut event } = match self.destination(&me, world) {
            Ok(destination) => {
                self.decide(&mut Tick { me, destination, world, navigator, work })?
            }
            Err(why) => self.give_up(why),
        };
        if let Some(JumpKey::Down) = jump_key {
            world.body_mut(self.body)?.charge_jump()?;
        }
        keys.press(down, world, self.body)?;
        if let Some(JumpKey::Up(extent)) = jump_key {
            event = world.body_mut(self.body)?.jump(extent)?.then_some(FollowEvent::Jumped);
        }
        Ok(event)
    }

    /// Looks at the goal, and notices who has been teleported.
    fn destination(&mut self, me: &Walking, world: &World) -> Result<Destination, GaveUp> {
        let has_jumped = |from: &Position, to: &Position| {
            let most = TELEPORT + TOP_SPEED * me.elapsed;
            from.offset_to(to).length_squared() > most * most
        };
        let place = |position| Destination { position, target: None, is_on_ground: true };
        let destination = match self.goal {
            Some(Goal::Place(position)) => place(position),
            Some(Goal::Body(id)) => {
                let target = world.body(id).map_err(|_| GaveUp::TargetGone)?;
                let position = target.position();
                let has_jumped = self.seen.is_some_and(|(.., was)| has_jumped(&was, &position));
                if has_jumped || target.is_hidden() {
                    return Err(GaveUp::TargetTeleported);
                }
                let reach = me.body.radius() + target.radius() + self.distance.unwrap_or(GAP);
                Destination {
                    position,
                    target: Some((id, reach)),
                    is_on_ground: target.on_ground(),
                }
            }
            _ => place(me.position),
        };
        let before = self.seen.replace((me.now, me.position, destination.position));
        if before.is_some_and(|(_, was, _)| has_jumped(&was, &me.position)) {
            self.note_own_teleport();
        }
        Ok(destination)
    }

    /// Begins the next node of the route, or ends with `last`.
    fn begin_next_task(&mut self, me: &Walking, last: FollowEvent) -> Decision {
        let Some(task) = self.itinerary.as_mut().and_then(Itinerary::advance) else {
            return self.finish(last);
        };
        (self.planning, self.progress) = Default::default();
        let mut event = None;
        self.phase = match task {
            NodeTask::Go(place) => {
                self.goal = Some(Goal::Place(place));
                Phase::Travelling
            }
            NodeTask::Pause(seconds) => Phase::Pausing { until: me.now + seconds },
            NodeTask::Jump(leap) => Phase::aiming(leap, me.now),
            NodeTask::Tell => {
                event = self.node().map(|node| FollowEvent::DoNode { node });
                Phase::AwaitingOwner
            }
        };
        // It keeps its stride through a point.
        let keys = if self.phase == Phase::Travelling { me.down } else { Keys::default() };
        Decision { keys, event, ..Decision::default() }
    }

    fn give_up(&mut self, why: GaveUp) -> Decision {
        self.finish(FollowEvent::GaveUp(why))
    }

    fn finish(&mut self, event: FollowEvent) -> Decision {
        (self.phase, self.planning) = (Phase::Done, Planning::default());
        event.into()
    }
}

impl From<Keys> for Decision {
    fn from(keys: Keys) -> Self {
        Self { keys, ..Self::default() }
    }
}

impl From<FollowEvent> for Decision {
    fn from(event: FollowEvent) -> Self {
        Self { event: Some(event), ..Self::default() }
    }
}

impl Tick<'_> {
    /// The goal as something to stand round. `distance` is how near to a place will do.
    fn ring(&self, distance: f32) -> Ring {
        let (offset, target) =
            (self.me.position.offset_to(&self.destination.position), self.destination.target);
        Ring {
            offset,
            reach: target.map_or(distance, |(_, reach)| reach),
            target: target.map(|(id, _)| id),
        }
    }

    /// Whether a period has begun since the last update. Periods are staggered by a body's handle.
    fn is_due(&self, period: f64, body: BodyId) -> bool {
        let offset = (body.to_bits() as u32).wrapping_mul(0x9E37_79B9);
        let count = |time: f64| (time / period + f64::from(offset) / f64::from(u32::MAX)) as i64;
        count(self.me.now) != count(self.me.now - f64::from(self.me.elapsed))
    }
}

/// The work that so many followers share in a tick.
fn shared_work(followers: usize) -> u64 {
    (2 * WORK_EACH + 3 * followers as u64).min(16 * WORK_EACH)
}

/// A way as seen from above, with length 1. North if it has no length.
fn level(way: Vec3) -> Vec3 {
    way.with_z(0.0).try_normalize().unwrap_or(Vec3::Y)
}
