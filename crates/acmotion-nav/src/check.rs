//! Walks each leg of a route.

use std::fmt;

use acmotion::{Obstacle, Position, Response, Surface};

use crate::trial::{Pace, Trial, simulate_leg};
use crate::{Error, Navigator, Result, Route};

/// The walk from one point of a route to the next.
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
    /// Where the walker went, up to its nearest approach.
    pub trail: Vec<Position>,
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
}

impl Navigator {
    /// Walks each of a route's [legs](Route::legs) in the engine, straight at each node and without jumping.
    ///
    /// A leg works if the walker comes within 1 m, or more for a body that is larger than a human.
    /// After one that sticks, the walker goes on from the node that it missed.
    pub fn check(&mut self, route: &Route) -> Result<Vec<Leg>> {
        let positions = self.locate(route)?;
        let position = |index: usize| positions[index].ok_or(Error::OffTheMap(index));
        let (mut legs, mut standing) = (Vec::new(), None);
        for (from, to) in route.legs() {
            let (node, goal) = (position(from)?, position(to)?);
            let stuck = |reached: Position, cause| Stuck {
                reached,
                gap: reached.distance_to(&goal),
                cause,
            };
            let start = match standing.take() {
                Some((last, at)) if last == from => Ok(at),
                _ if !self.scene.map.has_cell(node.cell)? => Err(Cause::NoLand),
                _ => self.scene.put(node)?.ok_or(Cause::NoRoom),
            };
            let (stuck, doors, trail) = match start {
                Err(cause) => (Some(stuck(node, cause)), Vec::new(), vec![node]),
                Ok(start) => {
                    let trial = simulate_leg(&mut self.scene, start, goal, Pace::Usual)?;
                    if trial.nearest.distance_to(&goal) <= trial.reach {
                        standing = Some((to, trial.arrival.unwrap_or(trial.nearest)));
                    }
                    let stuck =
                        standing.is_none().then(|| stuck(trial.nearest, cause(&trial, &goal)));
                    (stuck, trial.doors, trial.trail)
                }
            };
            legs.push(Leg { from, to, stuck, doors, trail });
        }
        Ok(legs)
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
        Some((_, Obstacle { surface: Surface::Body(body), .. })) => {
            trial.setting.fixture(body).map_or(Cause::Astray, Cause::Fixture)
        }
        Some((_, obstacle)) => Cause::Blocked(obstacle),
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
        }
    }
}
