//! Walks each leg of a route.

use std::fmt;

use acmotion::{Obstacle, Position, Response, Surface};

use crate::flight::Flight;
use crate::jump::STEPS;
use crate::route::MAP_UNIT;
use crate::scene::{TrialWorld, above_feet};
use crate::trial::{Pace, Trial, simulate_leg};
use crate::{
    Action, Error, FixtureKind, JumpCommand, MapPoint, Mode, Navigator, Node, Result, Route,
};

/// Fixtures count for a jump if they are near its line within so many metres.
const JUMP_RANGE: f32 = 60.0;
/// A longer walk's trail is thinned, so that a route across the world takes little memory.
const MOST_TRAIL_POINTS: usize = 256;
/// A height that was typed by hand is meant for a floor within so many metres.
const NEAR_FLOOR: f32 = 10.0;

/// The way from one point of a route to the next: its jumps, if it has any, and then a walk.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leg {
    /// The index of the node that it starts at.
    pub from: usize,
    /// The index of the node that it heads for.
    pub to: usize,
    /// `None` if the walker gets there.
    pub stuck: Option<Stuck>,
    /// The fixtures that it goes through, which must be open.
    pub doors: Vec<usize>,
    /// Where the walker went, up to its nearest approach. A walk has at most 257 points.
    pub trail: Vec<Position>,
    /// The part of the trail that each jump took, from its take-off to where it came to rest.
    pub flights: Vec<Vec<Position>>,
}

/// Where a [`Leg`] fails, and why.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stuck {
    /// The walker's nearest approach.
    pub reached: Position,
    /// Metres from there to the node.
    pub gap: f32,
    /// What keeps it from the node.
    pub cause: Cause,
}

/// What a walker is [`Stuck`] on. It prints in plain words.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cause {
    /// Part of the map: a wall, a tree, a slope that is too steep.
    Blocked(Obstacle),
    /// The edge of this floor, beyond which is a drop.
    Edge(Obstacle),
    /// The fixture with this index.
    Fixture(usize),
    /// The node is so many metres above the walker's floor, or below it if negative.
    OtherFloor(f32),
    /// There is no room for the walker where the leg starts.
    NoRoom,
    /// The world lacks the landblock where the leg starts.
    NoLand,
    /// Nothing is in its way, but it has slid or fallen off its course.
    Astray,
    /// It cannot take off for a jump: it has no footing, or too great a burden.
    NoJump,
    /// A node is far from any floor, and would be at one if its height were in metres. A route's
    /// heights are in map units of 240 m.
    #[non_exhaustive]
    HeightInMetres {
        /// The node's index.
        node: usize,
        /// Its height as written.
        height: f64,
    },
}

/// Where the walker has come to, after a leg that worked.
#[derive(Clone, Copy)]
struct Arrival {
    node: usize,
    position: Position,
}

impl Navigator {
    /// Walks each leg of a route in the engine, straight at each point. A leg's [jumps](crate::Action::jump)
    /// are made first, from the very point that it starts at.
    ///
    /// A leg works if the walker comes within 1 m, or more for a body that is larger than a human.
    /// After one that sticks, the walker goes on from the node that it missed. The legs that
    /// [`Route::unjudged`] lists are not walked, and are not in the answer.
    pub fn check(&mut self, route: &Route) -> Result<Vec<Leg>> {
        let positions = self.locate(route)?;
        let position = |index: usize| positions[index].ok_or(Error::OffTheMap(index));
        let (mut legs, mut arrival, mut facing) = (Vec::new(), None::<Arrival>, 0.0);
        for planned in route.plan() {
            let former = arrival.take();
            let Ok(planned) = planned else { continue };
            let (from, to) = (planned.from, planned.to);
            let (node, goal) = (position(from)?, position(to)?);
            let mut leg =
                Leg { from, to, stuck: None, doors: vec![], trail: vec![], flights: vec![] };
            let former = former.filter(|it| it.node == from).map(|it| it.position);
            let mut start = self.start_of_leg(node, former, !planned.jumps.is_empty())?;
            for jump in planned.jumps {
                let Ok(take_off) = start else { break };
                let heading = jump.heading.unwrap_or(f64::from(facing));
                start = self.make_jump(take_off, heading, jump, &mut leg)?;
            }
            let way = start.unwrap_or(node).offset_to(&goal).with_z(0.0);
            // A bot does not turn toward a point that it stands on.
            facing = if way.length() > 0.1 { way.heading() } else { facing };
            let end = match start {
                Err(cause) => {
                    leg.trail.extend(leg.trail.is_empty().then_some(node));
                    Err(cause)
                }
                Ok(start) => self.walk(start, goal, &mut leg)?,
            };
            let reached = leg.trail[leg.trail.len() - 1];
            if let Err(cause) = end {
                // A walker that is put in the air comes down, so a start matters only if it fails.
                let (suspect, place) = match cause {
                    Cause::NoRoom | Cause::NoLand => (from, node),
                    _ => (to, goal),
                };
                let cause = self.height_in_metres(route, suspect, place)?.unwrap_or(cause);
                leg.stuck = Some(Stuck { reached, gap: reached.distance_to(&goal), cause });
            }
            arrival = end.ok().map(|position| Arrival { node: to, position });
            legs.push(leg);
        }
        Ok(legs)
    }

    /// [`Cause::HeightInMetres`], if that fits the node at `place`.
    fn height_in_metres(
        &self,
        route: &Route,
        node: usize,
        place: Position,
    ) -> Result<Option<Cause>> {
        let is_at_floor = |place: Position| -> Result<bool> {
            let map = &self.scene.map;
            Ok(map.has_cell(place.cell)?
                && map
                    .floor_below(place.cell, above_feet(place.origin))?
                    .is_some_and(|floor| (floor.z - place.origin.z).abs() < NEAR_FLOOR))
        };
        let written = route.nodes[node].at;
        // Most true heights are under 1, and as metres each would fit any floor at sea level.
        if written.height.abs() < 1.0 || is_at_floor(place)? {
            return Ok(None);
        }
        let meant =
            Node::new(MapPoint { height: written.height / MAP_UNIT, ..written }, Action::Point);
        let Some(meant) = self.locate(&Route::new(Mode::Once, [meant]))?[0] else {
            return Ok(None);
        };
        Ok(is_at_floor(meant)?.then_some(Cause::HeightInMetres { node, height: written.height }))
    }

    /// A walk goes on from where the last one stopped. A jump was aimed from the point itself.
    fn start_of_leg(
        &mut self,
        node: Position,
        arrival: Option<Position>,
        jumps: bool,
    ) -> Result<Result<Position, Cause>> {
        Ok(match arrival {
            Some(arrival) if !jumps => Ok(arrival),
            _ if !self.scene.map.has_cell(node.cell)? => arrival.ok_or(Cause::NoLand),
            Some(arrival) => Ok(self.scene.footing(node)?.unwrap_or(arrival)),
            None => self.scene.put(node)?.ok_or(Cause::NoRoom),
        })
    }

    /// Adds a jump to `leg`, and gives where the walker comes to rest.
    fn make_jump(
        &mut self,
        from: Position,
        heading: f64,
        jump: JumpCommand,
        leg: &mut Leg,
    ) -> Result<Result<Position, Cause>> {
        let from = from.with_heading((heading % 360.0) as f32);
        let far = from.origin + from.rotation * jump.axes() * JUMP_RANGE;
        let setting = self.scene.trial_world(&from, &Position { origin: far, ..from })?;
        let Some(mut flight) = Flight::new(&setting, self.scene.walker, from, &jump, STEPS[0])?
        else {
            return Ok(Err(Cause::NoJump));
        };
        flight.come_to_rest()?;
        let touched = flight.touched.iter().filter_map(|&body| setting.fixture(body));
        leg.add_doors(touched.filter(|&it| self.scene.fixtures[it].kind == FixtureKind::Door));
        let end = if flight.has_landed { Ok(flight.end()) } else { Err(Cause::Astray) };
        leg.trail.extend(&flight.path);
        leg.flights.push(flight.path);
        Ok(end)
    }

    /// Adds a walk to `leg`, and gives where the walker stops.
    fn walk(
        &mut self,
        from: Position,
        goal: Position,
        leg: &mut Leg,
    ) -> Result<Result<Position, Cause>> {
        let trial = simulate_leg(&mut self.scene, from, goal, Pace::Usual)?;
        let end = match trial.nearest.distance_to(&goal) <= trial.reach {
            true => Ok(trial.arrival.unwrap_or(trial.nearest)),
            false => Err(cause(&trial, &goal)),
        };
        leg.add_doors(trial.doors);
        let stride = trial.trail.len().div_ceil(MOST_TRAIL_POINTS);
        leg.trail.extend(trial.trail[..trial.trail.len() - 1].iter().step_by(stride));
        leg.trail.push(trial.nearest);
        Ok(end)
    }
}

impl Leg {
    fn add_doors(&mut self, doors: impl IntoIterator<Item = usize>) {
        for door in doors {
            if !self.doors.contains(&door) {
                self.doors.push(door);
            }
        }
    }
}

impl Cause {
    /// Names an obstacle as part of the map or as a fixture.
    pub(crate) fn blocked_by(obstacle: Obstacle, setting: &TrialWorld) -> Self {
        match obstacle.surface {
            Surface::Body(body) => setting.fixture(body).map_or(Self::Astray, Self::Fixture),
            _ => Self::Blocked(obstacle),
        }
    }
}

fn cause(trial: &Trial, goal: &Position) -> Cause {
    let left = trial.nearest.offset_to(goal);
    if left.with_z(0.0).length() < trial.stops_short.min(left.z.abs()) {
        return Cause::OtherFloor(left.z);
    }
    match trial.hindrance {
        None => Cause::Astray,
        Some((Response::HeldAtEdge, floor)) => Cause::Edge(floor),
        Some((_, obstacle)) => Cause::blocked_by(obstacle, &trial.setting),
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Blocked(obstacle) => write!(f, "blocked by {obstacle}"),
            Self::Edge(floor) => write!(f, "held at the edge of {floor}"),
            Self::Fixture(index) => write!(f, "blocked by fixture {index}"),
            Self::OtherFloor(up) if up > 0.0 => write!(f, "the node is {up:.1} m above this floor"),
            Self::OtherFloor(up) => write!(f, "the node is {:.1} m below this floor", -up),
            Self::NoRoom => f.write_str("there is no room to stand where the leg starts"),
            Self::NoLand => {
                f.write_str("the game's files have no land or room where the leg starts")
            }
            Self::Astray => f.write_str("it slid or fell off its course"),
            Self::NoJump => f.write_str("it cannot take off: no footing, or too great a burden"),
            Self::HeightInMetres { node, height } => write!(
                f,
                "node {}'s height of {height} seems to be in metres: in units of 240 m it is {:.6}",
                node + 1,
                height / MAP_UNIT
            ),
        }
    }
}
