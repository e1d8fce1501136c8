//! A* from the start, and a flood back from the goal that tells early when the goal is cut off.
//!
//! It goes a step at a time, so that a follower can spread it over many ticks.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, VecDeque};

use acmotion::Position;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{COMPASS, Graph, SpotId};
use super::leap::{JumpLink, Leaps};
use super::stride::{Contact, reaches};
use super::{Hazard, Moves, NoTrail, Stretch, Via};
use crate::Result;
use crate::scene::{Scene, is_in_view};

/// Overrates the distance left. Trails zigzag by about as much, so it keeps the search narrow.
const GREED: f32 = 1.15;
/// The flood begins after so many visits, and then has one for every [`FLOOD_SHARE`].
const FLOOD_AFTER: u32 = 6000;
const FLOOD_SHARE: u32 = 4;
/// The work of a turn of the flood, which is far slower than a visit where the graph is not built.
const FLOODING: u64 = 24;
/// That of a walk by the sweep.
const WALKING: u64 = 8;
/// What a jump costs beyond its length, in metres: the time to stop, aim, charge and land.
const JUMP_TOLL: f32 = 16.0;
/// Once only a jump could lead to the goal, the search goes on for this share of its budget.
const LAST_HOPE: u32 = 4;

/// What a search works with.
pub(super) struct Context<'a> {
    pub scene: &'a mut Scene,
    pub graph: &'a mut Graph,
    pub leaps: &'a mut Leaps,
    pub moves: Moves,
    pub hazards: &'a [Hazard],
    /// The places that may still be visited.
    pub budget: &'a mut u32,
}

#[derive(Clone, Copy)]
struct Node {
    spot: SpotId,
    cost: f32,
    /// An index into the nodes.
    previous: Option<u32>,
    is_done: bool,
}

/// What is left to do at a node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    Walk,
    /// Trying jumps is slow, so it waits until the walks have got as dear as a jump.
    Jump,
}

#[derive(Clone)]
pub(super) struct Searcher {
    start: Position,
    goal: Position,
    goal_spot: Option<SpotId>,
    /// A spot this near the goal, and in view of it, will do. In metres.
    reach: f32,
    /// In the order in which they were found, which also breaks ties.
    nodes: Vec<Node>,
    node_of: FxHashMap<SpotId, u32>,
    /// The jump that leads to a node, if one does.
    jumps: FxHashMap<u32, JumpLink>,
    /// By the bits of the estimated length, which order as the numbers do.
    open: BinaryHeap<Reverse<(u32, u32, Task)>>,
    visited: u32,
    flood: Option<Flood>,
}

impl Searcher {
    pub fn new(context: &mut Context, start: Position, goal: Position, reach: f32) -> Result<Self> {
        let goal_spot = context.graph.locate(context.scene, goal)?;
        let (nodes, node_of, jumps, open, visited, flood) = Default::default();
        let mut searcher =
            Self { start, goal, goal_spot, reach, nodes, node_of, jumps, open, visited, flood };
        // The middle of a large square may be well out of the way. A chase cannot afford to mind.
        match context.graph.locate(context.scene, start)?.filter(|_| reach > 0.0) {
            Some(spot) => drop(searcher.offer(context.graph, context.hazards, spot, 0.0, None)),
            None => {
                context.graph.work += 2 * WALKING;
                for link in context.graph.links_from(context.scene, start)?.0 {
                    searcher.offer(context.graph, context.hazards, link.to, link.cost, None);
                }
            }
        }
        Ok(searcher)
    }

    /// Visits one place. It gives the answer once it has one.
    pub fn step(&mut self, context: &mut Context) -> Result<Option<Result<Vec<Stretch>, NoTrail>>> {
        let Some(Reverse((_, index, task))) = self.open.pop() else {
            return Ok(Some(Err(NoTrail::NoWay)));
        };
        let Node { spot, cost, is_done, .. } = self.nodes[index as usize];
        if task == Task::Jump {
            let work = context.graph.work;
            for link in context.leaps.from(context.scene, context.graph, context.moves, spot)? {
                let cost = cost + JUMP_TOLL + link.takes_off.distance_to(&link.lands);
                if let Some(next) =
                    self.offer(context.graph, context.hazards, link.to, cost, Some(index))
                {
                    self.jumps.insert(next, link);
                }
            }
            *context.budget = context.budget.saturating_sub((context.graph.work - work) as u32);
            return Ok(None);
        }
        if is_done {
            return Ok(None);
        }
        self.nodes[index as usize].is_done = true;
        if let Some(end) = self.end_from(context, spot)? {
            return Ok(Some(Ok(self.back_from(index, end))));
        }
        let Some(left) = context.budget.checked_sub(1) else {
            return Ok(Some(Err(NoTrail::OutOfBudget)));
        };
        (*context.budget, self.visited) = (left, self.visited + 1);
        context.graph.explore(context.scene, spot)?;
        let graph = &*context.graph;
        for link in graph.links(spot) {
            self.offer(graph, context.hazards, link.to, cost + link.cost, Some(index));
        }
        if context.moves.leaves_the_ground() && graph.spot(spot).surroundings.blocked != 0 {
            let estimate = self.estimate(&graph.position(spot), cost + JUMP_TOLL);
            self.open.push(Reverse((estimate, index, Task::Jump)));
        }
        Ok(self.is_cut_off(context)?.then_some(Err(NoTrail::NoWay)))
    }

    /// Where a trail that leaves the graph at a spot would end, if that is at the goal.
    fn end_from(&self, context: &mut Context, spot: SpotId) -> Result<Option<Position>> {
        if self.goal_spot == Some(spot) {
            return Ok(Some(self.goal));
        }
        let position = context.graph.position(spot);
        let (gap, contact) = (
            position.distance_to(&self.goal),
            self.goal_spot.map_or(Contact::Slide, |_| Contact::Stop),
        );
        // Two spots can share a square, so the goal's own is never the only way in.
        let is_chase = self.reach > 0.0 && self.goal_spot.is_some();
        if gap < if is_chase { context.scene.mover.radius() } else { context.graph.range(spot) } {
            context.graph.work += WALKING;
            if reaches(context.scene, position, &self.goal, contact)? {
                return Ok(Some(self.goal));
            }
        }
        Ok((gap < self.reach && self.is_within_reach(context.scene, position)?).then_some(position))
    }

    fn is_within_reach(&self, scene: &Scene, position: Position) -> Result<bool> {
        let waist = scene.mover.height() / 2.0;
        Ok(position.offset_to(&self.goal).z.abs() < waist
            && is_in_view(&scene.map, position, self.goal, waist)?)
    }

    /// Notes a way to a spot. It gives the spot's node if the way is the best so far.
    #[inline]
    fn offer(
        &mut self,
        graph: &Graph,
        hazards: &[Hazard],
        spot: SpotId,
        mut cost: f32,
        previous: Option<u32>,
    ) -> Option<u32> {
        let entry = self.node_of.entry(spot);
        let least = match &entry {
            Entry::Occupied(known) if self.nodes[*known.get() as usize].is_done => return None,
            Entry::Occupied(known) => self.nodes[*known.get() as usize].cost,
            Entry::Vacant(_) => f32::INFINITY,
        };
        let position = &graph.spot(spot).position;
        if previous.is_some() && cost < least {
            cost += hazards.iter().map(|hazard| hazard.toll_at(position)).sum::<f32>();
        }
        if cost >= least {
            return None;
        }
        let node = Node { spot, cost, previous, is_done: false };
        let index = *entry.or_insert(self.nodes.len() as u32);
        match self.nodes.get_mut(index as usize) {
            Some(known) => *known = node,
            None => self.nodes.push(node),
        }
        if !self.jumps.is_empty() {
            self.jumps.remove(&index);
        }
        self.open.push(Reverse((self.estimate(position, cost), index, Task::Walk)));
        Some(index)
    }

    fn estimate(&self, at: &Position, cost: f32) -> u32 {
        (cost + GREED * at.distance_to(&self.goal)).to_bits()
    }

    /// Gives the flood its turn. True if it has found all that leads to the goal, and not the start.
    fn is_cut_off(&mut self, context: &mut Context) -> Result<bool> {
        if self.visited == FLOOD_AFTER {
            self.flood = Some(self.flood_from_goal(context)?);
        }
        let is_due = self.visited.is_multiple_of(FLOOD_SHARE);
        let Some(flood) = self.flood.as_mut().filter(|_| is_due) else { return Ok(false) };
        match flood.spread(context)? {
            // The flood knows only walks.
            None if context.moves.leaves_the_ground() => {
                (self.flood, *context.budget) = (None, *context.budget / LAST_HOPE);
            }
            None => return Ok(true),
            Some(spot) if self.node_of.contains_key(&spot) => self.flood = None,
            Some(_) => *context.budget = context.budget.saturating_sub(1),
        }
        Ok(false)
    }

    fn flood_from_goal(&self, Context { scene, graph, .. }: &mut Context) -> Result<Flood> {
        let mut ends = vec![self.goal];
        for way in COMPASS.into_iter().filter(|_| self.reach > 0.0) {
            let beside = Position { origin: self.goal.origin + way * self.reach, ..self.goal };
            // Beside the goal may be off the map.
            if let Ok(Some(end)) = scene.footing(beside)
                && self.is_within_reach(scene, end)?
            {
                ends.push(end);
            }
        }
        let mut flood = Flood::default();
        for end in ends {
            let links = graph.links_from(scene, end)?.0;
            flood.take_in(&graph.sources_of(scene, end, &links)?);
        }
        Ok(flood)
    }

    fn back_from(&self, last: u32, end: Position) -> Vec<Stretch> {
        let empty = |end| Stretch { entry: Via::Walk, start: self.start, spots: Vec::new(), end };
        let (mut stretches, mut stretch) = (Vec::new(), empty(end));
        let previous = |&index: &u32| self.nodes[index as usize].previous;
        for index in std::iter::successors(Some(last), previous) {
            stretch.spots.push(self.nodes[index as usize].spot);
            if let Some(link) = self.jumps.get(&index) {
                let (entry, start) = (Via::Jump(link.leap), link.lands);
                stretches.push(Stretch { entry, start, ..stretch });
                stretch = empty(link.takes_off);
            }
        }
        stretches.push(stretch);
        stretches.reverse();
        stretches.iter_mut().for_each(|stretch| stretch.spots.reverse());
        stretches
    }
}

/// The spots that lead to the goal, nearest first.
#[derive(Clone, Default)]
struct Flood {
    waiting: VecDeque<SpotId>,
    seen: FxHashSet<SpotId>,
}

impl Flood {
    fn take_in(&mut self, spots: &[SpotId]) {
        self.waiting.extend(spots.iter().filter(|&&spot| self.seen.insert(spot)));
    }

    /// Goes on from one more spot. `None` once there are no more.
    fn spread(&mut self, context: &mut Context) -> Result<Option<SpotId>> {
        let Some(spot) = self.waiting.pop_front() else { return Ok(None) };
        context.graph.work += FLOODING;
        self.take_in(context.graph.sources(context.scene, spot)?);
        Ok(Some(spot))
    }
}
