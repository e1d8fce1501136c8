//! Looks for a way between two places that a player could walk, jump or fall.
//!
//! Most ways are straight. The others are found by a best-first search of short walks and hops, in
//! which each place has the ceiling of a jump from the last ground on the way there.

use std::cell::Cell;
use std::f32::consts::FRAC_1_SQRT_2;

use arrayvec::ArrayVec;

use super::MoveCheck;
use super::course::{Course, Ground, Spot, ground_of, level};
use super::limits::Ceiling;
use crate::geometry::Plane;
use crate::space::{Position, Vec3};
use crate::sweep::Sweep;

/// A search gives up when it has tried to go on from so many places.
const MOST_TRIED: usize = 160;
/// It also gives up when its glides and falls add up to so many radii, which bounds its time.
const MOST_FLOWN: f32 = 40_000.0;
const MOST_PLACES: usize = 512;
/// No straight walk is followed for more steps than this at once.
const LONGEST_WALK: usize = 256;
/// A hop tries at most so many heights.
const MOST_HEIGHTS: f32 = 6.0;

/// What is asked of a way.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub(super) from: Spot,
    pub(super) to: Spot,
    /// Of the flight that the player is in at `from`, if any.
    pub(super) ceiling: Option<Ceiling>,
    /// Its greatest level length, in metres.
    pub(super) metres: f32,
    /// If given, it must end with a jump from ground that is at least so high.
    pub(super) least_ground: Option<f32>,
}

/// A way, or the part of one that leads to some place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    /// Its level length, in metres.
    pub(super) metres: f32,
    /// The best jump that it could end with.
    pub(super) jump: Option<Jump>,
    /// The z of the normal of the steepest ground that it touches, if that cannot be stood on.
    pub(super) slope: Option<f32>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Jump {
    /// The height that it starts from.
    pub(super) ground: f32,
    /// How many metres along the way it starts.
    pub(super) start: f32,
}

#[derive(Clone, Copy)]
struct Node {
    /// On the ground, unless that is far below.
    position: Position,
    is_standing: bool,
    way: Way,
    /// Lower is tried sooner. It is infinite once tried.
    cost: f32,
}

struct Search<'a> {
    course: &'a Course<'a>,
    request: &'a Request,
    /// Metres that it may still glide and fall.
    range: Cell<f32>,
}

impl Request {
    /// Where a jump over a drop began decides how far it goes, so the way must walk to the edge.
    fn goes_over_edge(&self) -> bool {
        self.from.floor().is_some() && self.to.ground.is_none()
    }
}

impl Course<'_> {
    pub(super) fn find_way(&self, request: &Request) -> Option<Way> {
        let search =
            Search { course: self, request, range: Cell::new(MOST_FLOWN * self.mover.radius()) };
        let from = &request.from;
        let start = search.over(Way { metres: 0.0, jump: None, slope: from.slope() }, from.ground);
        let direct =
            || search.finish_straight(&from.position, start).or_else(|| search.bend(start));
        (!request.goes_over_edge()).then(direct).flatten().or_else(|| search.explore(start))
    }

    /// The verdict on a request for which there is no way.
    pub(super) fn why_no_way(&self, Request { from, to, ceiling, .. }: &Request) -> MoveCheck {
        let (reached, obstacle) = self.walk_toward(from.position, &to.position);
        let ground = from.floor().map(|floor| floor.max(reached.origin.z));
        let jump = ground
            .into_iter()
            .chain(to.floor().filter(|_| obstacle.is_none() && !to.is_standing()));
        let ceilings = jump.map(|ground| self.limits.jump_from(ground)).chain(*ceiling);
        match to.z() - ceilings.map(|it| it.apex).reduce(f32::max).unwrap_or(from.z()) {
            excess if excess > 0.0 => MoveCheck::TooHigh { excess },
            _ => MoveCheck::Blocked { reached, obstacle },
        }
    }

    /// The `verdict` on a place that cannot hold the player, or better, the wall that it is in.
    pub(super) fn why_not_at(&self, from: &Spot, to: &Position, verdict: MoveCheck) -> MoveCheck {
        match (verdict == MoveCheck::NoRoom).then(|| self.walk_toward(from.position, to)) {
            Some((reached, obstacle @ Some(_))) => MoveCheck::Blocked { reached, obstacle },
            _ => verdict,
        }
    }
}

impl Search<'_> {
    /// The way with the jump that `ground` offers, if that is the higher one here.
    fn over(&self, way: Way, ground: Option<Ground>) -> Way {
        let Some(Ground { z, .. }) = ground.filter(|it| it.up >= Plane::WALKABLE_Z) else {
            return way;
        };
        let fresh = Jump { ground: z, start: way.metres };
        let height = |jump| self.ceiling_of(jump, &way).height();
        let is_kept = |old: &Jump| height(*old) > height(fresh) + 0.01;
        Way { jump: way.jump.filter(is_kept).or(Some(fresh)), ..way }
    }

    fn ceiling_of(&self, jump: Jump, way: &Way) -> Ceiling {
        self.flown(self.course.limits.jump_from(jump.ground), way.metres - jump.start, way.slope)
    }

    /// A `ceiling` after so many `metres` in the air.
    fn flown(&self, ceiling: Ceiling, metres: f32, slope: Option<f32>) -> Ceiling {
        let Course { limits, mover, .. } = self.course;
        ceiling.after(limits.time_in_air(metres)).touching(slope, *limits, mover.radius())
    }

    /// The highest that the player can be at the end of `way`.
    fn top(&self, way: &Way) -> f32 {
        let carried = self.request.ceiling.map(|it| self.flown(it, way.metres, way.slope));
        let ceilings = carried.into_iter().chain(way.jump.map(|jump| self.ceiling_of(jump, way)));
        ceilings.map(Ceiling::height).fold(f32::NEG_INFINITY, f32::max)
    }

    /// Where a glide ends if it is whole, and `way` with any steep terrain that lifted the player.
    fn glide(&self, sweep: &mut Sweep, way: Way, by: Vec3) -> Option<(Position, Way)> {
        self.range.update(|range| range - by.length());
        if self.range.get() < 0.0 {
            return None;
        }
        let glide = sweep.glide(by, |up| self.top(&way.touching(Some(up))));
        glide.is_whole.then(|| (glide.position, way.touching(glide.ground_up)))
    }

    /// The way at the goal, if a flight from `from` is high enough and ends as was asked.
    fn arriving(&self, from: &Position, way: Way) -> Option<Way> {
        let Request { to, metres, least_ground, .. } = self.request;
        let way =
            Way { metres: way.metres + level(from, &to.position), ..way }.touching(to.slope());
        let ending = self.over(way, to.ground);
        // Ground that is within reach can be jumped from again.
        let is_high_enough = to.floor().unwrap_or(to.z()).min(to.z()) <= self.top(&way)
            && to.z() <= self.top(&ending);
        let is_jump = |least: f32| {
            let is_enough = |jump: Jump| to.z() <= self.ceiling_of(jump, &ending).height();
            ending.jump.is_some_and(|jump| jump.ground >= least && is_enough(jump))
        };
        (way.metres <= *metres && is_high_enough && least_ground.is_none_or(is_jump))
            .then_some(ending)
    }

    /// Whether the player, at `at` after a glide to the goal, is really there. Rooms can overlap.
    fn is_at_goal(&self, sweep: &mut Sweep, at: &Position) -> bool {
        let to = &self.request.to.position;
        at.distance_to(to) < 0.05 && (at.cell == to.cell || sweep.reaches(to.cell))
    }

    fn finish_straight(&self, from: &Position, way: Way) -> Option<Way> {
        let ending = self.arriving(from, way)?;
        let mut sweep = self.course.sweep(from)?;
        let (at, way) = self.glide(&mut sweep, way, from.offset_to(&self.request.to.position))?;
        self.is_at_goal(&mut sweep, &at).then(|| ending.touching(way.slope))
    }

    /// Tries the ways that bend once, round a corner or a tree. The shortest come first.
    fn bend(&self, way: Way) -> Option<Way> {
        let from = &self.request.from.position;
        self.arriving(from, way)?;
        let straight = from.offset_to(&self.request.to.position);
        let side = straight.cross(Vec3::Z).try_normalize()? * self.course.stride();
        [0.4, -0.4, 1.0, -1.0, 2.0, -2.0].into_iter().find_map(|aside| {
            let by = straight * 0.5 + side * aside;
            let way = Way { metres: by.with_z(0.0).length(), ..way };
            self.arriving(&Position { origin: from.origin + by, ..*from }, way)?;
            let (corner, way) = self.glide(&mut self.course.sweep(from)?, way, by)?;
            self.finish_straight(&corner, way)
        })
    }

    /// Goes to the goal straight, or else up, across and down.
    fn finish(&self, node: &Node) -> Option<Way> {
        let (from, to) = (&node.position, &self.request.to.position);
        let ending = self.arriving(from, node.way)?;
        let at_height = |z: f32| {
            let mut sweep = self.course.sweep(from)?;
            let (at, way) = self.glide(&mut sweep, node.way, Vec3::Z * (z - from.origin.z))?;
            let (at, way) = self.glide(&mut sweep, way, at.offset_to(to).with_z(0.0))?;
            let (at, way) = self.glide(&mut sweep, way, at.offset_to(to))?;
            self.is_at_goal(&mut sweep, &at).then(|| ending.touching(way.slope))
        };
        let lowest = from.origin.z.max(to.origin.z);
        let over = self.top(&Way { metres: ending.metres, ..node.way });
        (self.finish_straight(from, node.way).or_else(|| at_height(lowest)))
            .or_else(|| (over > lowest).then(|| at_height(over)).flatten())
    }

    fn explore(&self, way: Way) -> Option<Way> {
        let (from, mut nodes) = (&self.request.from, Nodes::new());
        let start =
            Node { position: from.position, is_standing: from.is_standing(), way, cost: 0.0 };
        if start.is_standing || !self.request.goes_over_edge() {
            self.add(&mut nodes, start);
        }
        if !start.is_standing {
            let mut sweep = self.course.sweep(&from.position)?;
            let below = self.fall(&mut sweep, &from.position, way);
            self.add(&mut nodes, below);
        }
        for _ in 0..MOST_TRIED {
            let next = nodes.iter_mut().min_by(|a, b| a.cost.total_cmp(&b.cost))?;
            if std::mem::replace(&mut next.cost, f32::INFINITY) == f32::INFINITY
                || self.range.get() < 0.0
            {
                return None;
            }
            let node = *next;
            let walked = self.walk_on(node);
            if let Some(way) = walked.iter().chain([&node]).find_map(|node| self.finish(node)) {
                return Some(way);
            }
            walked.into_iter().for_each(|node| self.add(&mut nodes, node));
            self.spread(&mut nodes, &node);
        }
        None
    }

    /// Walks straight toward the goal, for as long as that gains ground.
    fn walk_on(&self, mut node: Node) -> Option<Node> {
        let (to, mut state) = (&self.request.to.position, None);
        for _ in 0..LONGEST_WALK {
            let left = node.position.offset_to(to).with_z(0.0);
            let stride = left.length().min(self.course.stride());
            let Some(direction) = left.try_normalize().filter(|_| node.is_standing && stride > 0.1)
            else {
                break;
            };
            let step = self.course.walk(node.position, state.as_ref(), direction * stride);
            if !step.is_standing() || left.length() - level(&step.position, to) < 0.3 * stride {
                break;
            }
            (node, state) = (self.standing_at(step.position, &node), Some(step.state));
        }
        state.map(|_| node)
    }

    /// Where a walk from `from` ended on the ground.
    fn standing_at(&self, position: Position, from: &Node) -> Node {
        let way = Way { metres: from.way.metres + level(&from.position, &position), ..from.way };
        let way = self.over(way, Spot::standing(position).ground);
        Node { position, is_standing: true, way, cost: 0.0 }
    }

    /// Adds the places that are a walk or a hop from `node`, in eight directions.
    fn spread(&self, nodes: &mut Nodes, node: &Node) {
        const S: f32 = FRAC_1_SQRT_2;
        let (from, stride) = (&node.position, self.course.stride());
        let ahead = from.offset_to(&self.request.to.position).with_z(0.0);
        let ahead = ahead.try_normalize().unwrap_or(Vec3::Y) * stride;
        let (aside, way) =
            (ahead.cross(Vec3::Z), Way { metres: node.way.metres + stride, ..node.way });
        let Some(mut sweep) = self.course.sweep(from) else { return };
        let rise = (self.top(&way) - from.origin.z).min(self.range.get()).max(0.0);
        let highest = sweep.glide(Vec3::Z * rise, |_| f32::INFINITY).position.origin.z;
        let room = highest - from.origin.z;
        let heights = libm::ceilf(room / (0.6 * stride)).clamp(1.0, MOST_HEIGHTS);

        for (along, across) in
            [(1., 0.), (S, S), (S, -S), (0., 1.), (0., -1.), (-S, S), (-S, -S), (-1., 0.)]
        {
            let by = ahead * along + aside * across;
            if !self.is_in_range(
                &Position { origin: from.origin + by, ..*from },
                way.metres - stride / 2.0,
            ) {
                continue;
            }
            let step = node.is_standing.then(|| self.course.walk(*from, None, by));
            let step = step.filter(|step| step.is_standing());
            step.iter().for_each(|step| self.add(nodes, self.standing_at(step.position, node)));
            // Over open ground only the highest hop can lead anywhere new, such as onto a bridge.
            let is_open = step.is_some_and(|step| step.obstacle.is_none());
            for level in (if is_open { heights as u32 } else { 0 }..=heights as u32).rev() {
                let up = Vec3::Z * (room * level as f32 / heights);
                self.hop(from, way, [up, by]).into_iter().for_each(|node| self.add(nodes, node));
            }
        }
    }

    fn hop(&self, from: &Position, way: Way, [up, across]: [Vec3; 2]) -> Option<Node> {
        let mut sweep = self.course.sweep(from)?;
        let (_, way) = self.glide(&mut sweep, way, up)?;
        let (at, way) = self.glide(&mut sweep, way, across)?;
        let node = self.fall(&mut sweep, &at, way);
        (node.position.origin.z <= self.top(&way.touching(node.way.slope))).then_some(node)
    }

    /// Lowers the player from `at` to the ground, but not far below both ends of the way.
    fn fall(&self, sweep: &mut Sweep, at: &Position, way: Way) -> Node {
        let Request { from, to, .. } = self.request;
        let climb = self.flown(self.course.limits.jump_from(0.0), 0.0, to.slope()).apex;
        let lowest = from.z().min(to.z()) - climb;
        let below = sweep.descend((at.origin.z - lowest).min(self.range.get()));
        self.range.update(|range| range - (at.origin.z - below.position.origin.z).abs());
        let spot = Spot { position: below.position, ground: ground_of(&below) };
        let way = self.over(way.touching(spot.slope()), spot.ground);
        Node { position: spot.position, is_standing: spot.is_standing(), way, cost: 0.0 }
    }

    fn is_in_range(&self, position: &Position, metres: f32) -> bool {
        metres + level(position, &self.request.to.position) <= self.request.metres
    }

    /// Leaves out a place that is close to a known one, unless the player can be higher there.
    fn add(&self, nodes: &mut Nodes, node: Node) {
        let (near, top) = (0.55 * self.course.stride(), self.top(&node.way));
        let is_known = |known: &Node| {
            known.position.offset_to(&node.position).length_squared() < near * near
                && known.is_standing == node.is_standing
                && self.top(&known.way) + near >= top
                && (known.way.jump.is_some() || node.way.jump.is_none())
        };
        if self.is_in_range(&node.position, node.way.metres) && !nodes.iter().any(is_known) {
            let left = node.position.offset_to(&self.request.to.position);
            let climb = (self.request.to.z() - top).max(0.0);
            // A way that must end with a jump has first to come down to some ground.
            let needs_ground = self.request.least_ground.is_some() && node.way.jump.is_none();
            let rest = match needs_ground {
                true => 0.5 * left.with_z(0.0).length() - left.z,
                false => 1.5 * left.with_z(left.z.min(0.0) - climb).length(),
            };
            let cost = node.way.metres + rest;
            // A search that is full goes on with the places that it has.
            let _ = nodes.try_push(Node { cost, ..node });
        }
    }
}

type Nodes = ArrayVec<Node, MOST_PLACES>;

impl Way {
    /// After a touch of ground whose normal has this `up`.
    fn touching(self, up: Option<f32>) -> Self {
        let steep = up.filter(|&up| up < Plane::WALKABLE_Z);
        Self { slope: steep.into_iter().chain(self.slope).reduce(f32::min), ..self }
    }
}
