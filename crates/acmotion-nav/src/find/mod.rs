//! Finds a route, in stages that each trust the one before only as a hint.
//!
//! 1. [`survey`] lists the edges of what stands in a landblock.
//! 2. [`squares`] cuts the map into squares, which are small near those edges.
//! 3. [`graph`] links a spot on each floor of each square to its neighbours, by the engine's sweep,
//!    and [`leap`] adds jumps. Both grow only where a search looks.
//! 4. [`trip`] finds a trail of spots: [`portals`] picks the portals, and [`search`] each walk.
//! 5. For a saved route, [`straighten`] picks waypoints along the trail, and has real bodies walk
//!    every leg. For a follower, [`plan`] picks corners by [`sight`], which is far cheaper.

mod finder;
mod graph;
mod leap;
mod plan;
mod portals;
mod search;
mod sight;
mod squares;
mod straighten;
mod stride;
mod survey;
mod trip;

use acmotion::{CellId, Position, Quat, Vec3};

pub(crate) use self::finder::Finder;
use self::graph::SpotId;
pub(crate) use self::plan::{Corner, Request};
pub(crate) use self::sight::Sight;
use crate::{Action, Gait, Mode, Navigator, Node, Result, Route, Sought};

/// Decal's object class of a portal.
const PORTAL_CLASS: i32 = 14;

/// The answer of [`Navigator::find`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub enum Search {
    /// A route that the engine has walked.
    Found(Path),
    /// It has seen all that can be reached from the start, or all that leads to the goal.
    NoWay,
    /// The walker can stand neither at this end nor near it.
    NoFooting(Position),
    /// The [budget](Navigator::set_budget) ran out. There may be a way.
    OutOfBudget,
    /// There seems to be a way, but a body that is steered along it sticks, last near this place.
    Unwalkable(Position),
}

/// A way from one place to another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// From the start to the goal, with both.
    pub waypoints: Vec<Waypoint>,
}

/// A place on a [`Path`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// On the floor, and facing north.
    pub position: Position,
    /// The fixtures that must be open on the way to it.
    pub doors: Vec<usize>,
    /// How to get to it from the waypoint before.
    pub via: Via,
}

/// How a [`Waypoint`] is reached.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Via {
    /// On foot, in a straight line.
    Walk,
    /// By a jump or a drop. The waypoint is where the walker comes to rest.
    Jump(Leap),
    /// Through the portal with this index among the fixtures.
    Portal(usize),
}

/// The keys of a jump from rest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leap {
    /// Degrees clockwise from north.
    pub heading: f32,
    /// The keys to hold.
    pub gait: Gait,
    /// How long to charge it, from 1 to 1,000 milliseconds.
    pub ms: u32,
}

/// What a route may take besides walks. The default is none of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Moves {
    /// Jumps over gaps and onto ledges, as far as the walker's skills allow.
    pub jumps: bool,
    /// The deepest drop from an edge, in metres. A drop that the walker can step down is always taken.
    pub drop: f32,
    /// The [portals](crate::Fixture::portal) among the fixtures.
    pub portals: bool,
}

/// Why a search found no trail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoTrail {
    NoWay,
    NoFooting,
    OutOfBudget,
}

/// A part of a trail that is all on foot.
#[derive(Clone)]
struct Stretch {
    /// How its start is reached.
    entry: Via,
    start: Position,
    /// There is at least one.
    spots: Vec<SpotId>,
    end: Position,
}

/// A place that one search should keep off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hazard {
    pub place: Position,
    pub radius: f32,
    /// What each spot within the radius costs, in metres. It is infinite where no trail may go.
    pub toll: f32,
}

impl Hazard {
    fn toll_at(&self, position: &Position) -> f32 {
        if self.place.offset_to(position).length_squared() <= self.radius * self.radius {
            self.toll
        } else {
            0.0
        }
    }

    fn lies_between(&self, from: &Position, to: &Position) -> bool {
        let (way, place) = (from.offset_to(to), from.offset_to(&self.place));
        let share = place.dot(way) / way.length_squared().max(f32::MIN_POSITIVE);
        share > 0.0 && (place - way * share.min(1.0)).length() <= self.radius
    }
}

/// The bits of a position, less its rotation.
type Key = [u32; 4];

fn key(position: &Position) -> Key {
    let Vec3 { x, y, z } = position.origin;
    [position.cell.0, x.to_bits(), y.to_bits(), z.to_bits()]
}

fn position_of([cell, origin @ ..]: Key) -> Position {
    Position::new(CellId(cell), origin.map(f32::from_bits).into())
}

impl Navigator {
    /// Finds a short route. It is all on foot, unless other [moves](Self::set_moves) are allowed.
    ///
    /// An end that is in a wall or in the air moves to where the walker would stand if it were put
    /// there. The route passes [`Self::check`], and each leg also works at a run from the very
    /// waypoint. Earlier queries make it faster, and never change its answer.
    pub fn find(&mut self, from: Position, to: Position) -> Result<Search> {
        let (start, goal) = match (self.scene.footing(from)?, self.scene.footing(to)?) {
            (None, _) => return Ok(Search::NoFooting(from)),
            (_, None) => return Ok(Search::NoFooting(to)),
            (Some(start), Some(goal)) => (start.with_heading(0.0), goal.with_heading(0.0)),
        };
        self.with_finder(self.scene.walker, |finder, scene| finder.find(scene, start, goal))
    }
}

impl Path {
    /// The sum of its walks and jumps, in metres.
    pub fn length(&self) -> f32 {
        let legs = self.waypoints.windows(2).filter(|leg| !matches!(leg[1].via, Via::Portal(_)));
        legs.map(|leg| leg[0].position.distance_to(&leg[1].position)).sum()
    }

    /// A route that goes along it once, to [save](crate::Format::write).
    ///
    /// A jump becomes a jump node. A portal becomes a node that uses a portal with an empty name at
    /// the waypoint before, so give it the portal's own name and place.
    pub fn route(&self) -> Route {
        let mut nodes = Vec::<Node>::new();
        for waypoint in &self.waypoints {
            let at = nodes.last().map_or(waypoint.position.into(), |node| node.at);
            let action = match waypoint.via {
                Via::Walk => None,
                Via::Jump(Leap { heading, gait, ms }) => Some(Action::Jump {
                    heading: heading.into(),
                    shift: gait == Gait::Walk,
                    ms: ms.into(),
                }),
                Via::Portal(_) => {
                    Some(Action::Use(Sought { at, class: PORTAL_CLASS, name: String::new() }))
                }
            };
            nodes.extend(action.map(|action| Node::new(at, action)));
            nodes.push(Node::new(waypoint.position.into(), Action::Point));
        }
        Route::new(Mode::Once, nodes)
    }
}

impl Leap {
    /// The charge as [`BodyMut::jump`](acmotion::BodyMut::jump) takes it, from 0 to 1.
    pub fn extent(&self) -> f32 {
        self.ms as f32 / 1000.0
    }

    pub(crate) fn direction(&self) -> Vec3 {
        Quat::from_heading(self.heading) * Vec3::Y
    }
}

impl Moves {
    /// The same, with or without jumps.
    pub fn with_jumps(self, jumps: bool) -> Self {
        Self { jumps, ..self }
    }

    /// The same, with drops of up to so many metres.
    pub fn with_drop(self, drop: f32) -> Self {
        Self { drop, ..self }
    }

    /// The same, with or without portals.
    pub fn with_portals(self, portals: bool) -> Self {
        Self { portals, ..self }
    }

    fn leaves_the_ground(self) -> bool {
        self.jumps || self.drop > 0.0
    }
}
