//! A follower's plan, a step at a time: a trail, pulled straight into the corners of a course.

use acmotion::{Position, Vec3};

use super::graph::Graph;
use super::search::Context;
use super::sight::{Located, Sight};
use super::trip::TripSearch;
use super::{Hazard, NoTrail, Stretch, Via};
use crate::Result;
use crate::scene::Scene;

/// No leg spans more places of the trail than this, which bounds the work of one step.
const MOST_SPANNED: usize = 64;
/// The longest leg that is made by leaving a corner out, in metres, for the same reason.
const LONGEST_SHORT_CUT: f32 = 200.0;
/// The longest tight leg, in the walker's radii. A longer one would meet a doorway at a slant.
const LONGEST_TIGHT: f32 = 6.0;
/// How far past a corner the floor is tested for room to swing wide, in the walker's radii.
const OVERRUN: f32 = 8.0;

/// All that a plan depends on, besides the navigator's fixtures and settings.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Request {
    /// Where the body is, and how it faces.
    pub from: Position,
    pub to: Position,
    /// How near the goal will do, in metres. With none, the goal moves to where the walker can stand.
    pub reach: Option<f32>,
    pub hazards: Vec<Hazard>,
    pub shunned_portals: Vec<usize>,
    /// Whether to keep to the very trail in tight places.
    pub is_careful: bool,
}

/// The end of a straight leg.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Corner {
    pub position: Position,
    pub via: Via,
    /// How far a body may swing wide of the leg as it turns onto it, in metres.
    pub room: f32,
    pub is_tight: bool,
}

#[derive(Clone)]
pub(super) struct Planner {
    pub request: Request,
    /// The [work](Graph::work) that it has done.
    pub work: u64,
    pub budget: u32,
    trip: Option<TripSearch>,
    /// The stretches that are still to be pulled straight, the next last.
    stretches: Vec<Stretch>,
    /// The rest of the present stretch from the last corner on, that corner last.
    trail: Vec<Located>,
    corners: Vec<Corner>,
    /// The corner before the last, if it is in the same stretch.
    before_last: Option<Located>,
}

impl Planner {
    pub fn new(request: Request, budget: u32) -> Self {
        let (trip, stretches, trail, corners, before_last) = Default::default();
        Self { request, work: 0, budget, trip, stretches, trail, corners, before_last }
    }

    /// Does a little. It gives the course once it has one, with the start as its first corner.
    pub fn step(&mut self, context: &mut Context) -> Result<Option<Result<Vec<Corner>, NoTrail>>> {
        if self.trail.len() > 1 {
            self.add_corner(context)?;
        } else if let Some(stretch) = self.stretches.pop() {
            self.begin_stretch(context, stretch)?;
        } else if !self.corners.is_empty() {
            return Ok(Some(Ok(std::mem::take(&mut self.corners))));
        } else if let Some(trip) = &mut self.trip {
            match trip.step(context)? {
                Some(Ok(stretches)) => self.stretches.extend(stretches.into_iter().rev()),
                Some(Err(no_trail)) => return Ok(Some(Err(no_trail))),
                None => {}
            }
        } else {
            let Request { from, to, reach, ref shunned_portals, .. } = self.request;
            let goal = if reach.is_some() { Some(to) } else { context.scene.footing(to)? };
            let Some(goal) = goal else { return Ok(Some(Err(NoTrail::NoFooting))) };
            let reach = reach.unwrap_or(0.0);
            self.trip = Some(TripSearch::new([from, goal], reach, shunned_portals.clone()));
        }
        Ok(None)
    }

    fn begin_stretch(&mut self, context: &mut Context, stretch: Stretch) -> Result<()> {
        let Stretch { entry, start, spots, end } = stretch;
        let (first, last) = (spots[0], spots[spots.len() - 1]);
        let ends = [(end, last), (start, first)].map(|(position, beside)| -> Result<_> {
            let spot = context.graph.locate(context.scene, position)?;
            Ok(Located { position, spot: spot.unwrap_or(beside) })
        });
        let [end, start] = ends;
        let (end, start) = (end?, start?);
        // An end stands for the spot of its own square.
        let between = spots.iter().rev().filter(|&&spot| spot != start.spot && spot != end.spot);
        let between = between.map(|&spot| Located { position: context.graph.position(spot), spot });
        self.before_last = None;
        self.trail = [end].into_iter().chain(between).chain([start]).collect();
        self.corners.push(Corner {
            position: start.position,
            via: entry,
            room: 0.0,
            is_tight: true,
        });
        Ok(())
    }

    /// Goes on from the last corner to a far place of the trail that is in sight, found by halving.
    fn add_corner(&mut self, Context { scene, graph, hazards, .. }: &mut Context) -> Result<()> {
        let last = self.trail.len() - 1;
        let mut from = self.trail[last];
        let longest_tight = LONGEST_TIGHT * scene.mover.radius();
        let mut sight_of = |ahead: usize| -> Result<Sight> {
            let to = self.trail[last - ahead];
            let is_short = from.position.distance_to(&to.position) < longest_tight;
            Ok(match graph.sight(scene, from, to, hazards)? {
                Sight::Tight if self.request.is_careful || !is_short => Sight::Blocked,
                sight => sight,
            })
        };
        let (mut open, mut shut, mut sight) = (1, last.min(MOST_SPANNED) + 1, Sight::Tight);
        let mut next = shut - 1;
        while shut - open > 1 {
            match sight_of(next)? {
                Sight::Blocked => shut = next,
                seen => (open, sight) = (next, seen),
            }
            next = open.midpoint(shut);
        }
        if open == 1 {
            sight = sight_of(1)?;
        }
        // Halving can miss a place that is in sight, and so leave a needless corner.
        let to = self.trail[last - open];
        if let Some(before) = self.before_last.filter(|_| sight == Sight::Roomy)
            && before.position.distance_to(&to.position) < LONGEST_SHORT_CUT
            && graph.sight(scene, before, to, hazards)? == Sight::Roomy
        {
            self.corners.pop();
            from = before;
        }
        self.before_last = Some(from);
        let is_tight = sight != Sight::Roomy;
        let way = from.position.offset_to(&to.position);
        let incoming = match self.corners[..] {
            [.., before, _] => before.position.offset_to(&from.position),
            _ => self.request.from.rotation * Vec3::Y,
        };
        let room = if is_tight { 0.0 } else { room_to_turn(scene, graph, from, incoming, way)? };
        self.corners.push(Corner { position: to.position, via: Via::Walk, room, is_tight });
        self.trail.truncate(last - open + 1);
        Ok(())
    }
}

/// How far from the leg `onward` a body can get by going straight on at a corner.
fn room_to_turn(
    scene: &mut Scene,
    graph: &mut Graph,
    corner: Located,
    incoming: Vec3,
    onward: Vec3,
) -> Result<f32> {
    let level = |way: Vec3| way.with_z(0.0).try_normalize().unwrap_or(Vec3::Y);
    let ray = graph.cast(scene, corner, level(incoming) * (OVERRUN * scene.mover.radius()))?;
    // The body must be back on its line by the end of the leg.
    Ok((0.5 * ray.metres * level(incoming).cross(level(onward)).z.abs()).min(0.2 * onward.length()))
}
