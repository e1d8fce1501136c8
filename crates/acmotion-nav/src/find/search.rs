//! A* from the start, and a flood back from the goal that tells early when the goal is cut off.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use acmotion::Position;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Graph, Link, SpotId};
use super::stride::{Contact, reaches};
use crate::Result;
use crate::scene::Scene;

/// Overrates the distance left. Trails zigzag by about as much, so it keeps the search narrow.
const GREED: f32 = 1.15;
/// The flood begins after so many visits, and then has one for every [`FLOOD_SHARE`].
const FLOOD_AFTER: u32 = 1000;
const FLOOD_SHARE: u32 = 4;
/// What a spot costs once a body has stuck near it, in metres. It doubles each further time.
const SHUNNED: f32 = 4.0;

pub(super) enum Trail {
    /// The spots between the start and the goal.
    Found(Vec<SpotId>),
    None,
    OutOfBudget,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The search that the rest belongs to.
    round: u64,
    cost: f32,
    previous: Option<SpotId>,
    is_done: bool,
}

#[derive(Clone, Default)]
pub(super) struct Searcher {
    round: u64,
    budget: u32,
    visits: Vec<Visit>,
    /// By the bits of the estimated length, which order as the numbers do.
    open: BinaryHeap<Reverse<(u32, SpotId)>>,
    tolls: FxHashMap<SpotId, f32>,
}

impl Searcher {
    /// Starts a query, whose trails share one budget.
    pub fn begin(&mut self, budget: u32) {
        self.budget = budget;
        self.tolls.clear();
    }

    /// Makes this query's further trails keep off these spots, if they can.
    pub fn shun(&mut self, spots: impl Iterator<Item = SpotId>) {
        spots.for_each(|spot| *self.tolls.entry(spot).or_insert(SHUNNED / 2.0) *= 2.0);
    }

    pub fn trail(
        &mut self,
        scene: &mut Scene,
        graph: &mut Graph,
        start: Position,
        goal: Position,
    ) -> Result<Trail> {
        self.round += 1;
        self.open.clear();
        let mut links = graph.links_from(scene, start)?;
        self.offer(graph, &links, None, &goal);
        let (mut flood, mut visited) = (None, 0);
        while let Some(Reverse((_, spot))) = self.open.pop() {
            if std::mem::replace(&mut self.visits[spot as usize].is_done, true) {
                continue;
            }
            let position = graph.position(spot);
            if position.distance_to(&goal) < graph.range(spot)
                && reaches(scene, position, &goal, Contact::Slide)?
            {
                return Ok(Trail::Found(self.back_from(spot)));
            }
            let Some(left) = self.budget.checked_sub(1) else { return Ok(Trail::OutOfBudget) };
            (self.budget, visited) = (left, visited + 1);
            links.clear();
            links.extend(graph.links(scene, spot)?);
            self.offer(graph, &links, Some(spot), &goal);

            if visited == FLOOD_AFTER {
                flood = Some(Flood::new(scene, graph, goal)?);
            }
            if let Some(water) = flood.as_mut().filter(|_| visited % FLOOD_SHARE == 0) {
                match water.spread(scene, graph)? {
                    None => return Ok(Trail::None),
                    Some(spot) if self.has_seen(spot) => flood = None,
                    Some(_) => self.budget = self.budget.saturating_sub(1),
                }
            }
        }
        Ok(Trail::None)
    }

    fn offer(&mut self, graph: &Graph, links: &[Link], previous: Option<SpotId>, goal: &Position) {
        self.visits.resize(graph.len(), Visit::default());
        let before = previous.map_or(0.0, |spot| self.visits[spot as usize].cost);
        for link in links {
            let cost = before + link.cost + self.tolls.get(&link.to).unwrap_or(&0.0);
            let visit = &mut self.visits[link.to as usize];
            if visit.round != self.round || !visit.is_done && cost < visit.cost {
                *visit = Visit { round: self.round, cost, previous, is_done: false };
                let estimate = cost + GREED * graph.position(link.to).distance_to(goal);
                self.open.push(Reverse((estimate.to_bits(), link.to)));
            }
        }
    }

    fn has_seen(&self, spot: SpotId) -> bool {
        self.visits.get(spot as usize).is_some_and(|visit| visit.round == self.round)
    }

    fn back_from(&self, last: SpotId) -> Vec<SpotId> {
        let previous = |&spot: &SpotId| self.visits[spot as usize].previous;
        let mut spots: Vec<_> = std::iter::successors(Some(last), previous).collect();
        spots.reverse();
        spots
    }
}

/// The spots that lead to the goal, nearest first.
struct Flood {
    waiting: VecDeque<SpotId>,
    seen: FxHashSet<SpotId>,
}

impl Flood {
    fn new(scene: &mut Scene, graph: &mut Graph, goal: Position) -> Result<Self> {
        let links = graph.links_from(scene, goal)?;
        let sources = graph.sources_of(scene, goal, &links)?;
        Ok(Self { seen: sources.iter().copied().collect(), waiting: sources.into() })
    }

    /// Takes in one more spot. `None` once there are no more.
    fn spread(&mut self, scene: &mut Scene, graph: &mut Graph) -> Result<Option<SpotId>> {
        let Some(spot) = self.waiting.pop_front() else { return Ok(None) };
        let sources = graph.sources(scene, spot)?.iter().copied();
        self.waiting.extend(sources.filter(|&source| self.seen.insert(source)));
        Ok(Some(spot))
    }
}
