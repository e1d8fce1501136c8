//! All that is kept from one search to the next, for walkers of one size.
//!
//! It is only a cache: an empty one gives the same answers, after the same counts of work.

use std::collections::VecDeque;

use acmotion::{BodyId, LandblockId, Mover, Position, SetupId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::Graph;
use super::leap::Leaps;
use super::plan::Planner;
use super::search::Context;
use super::sight::Located;
use super::straighten::{Snag, Straightener};
use super::survey::NARROW;
use super::trip::TripSearch;
use super::{Corner, Hazard, Moves, NoTrail, Path, Request, Search, Sight, Stretch};
use crate::scene::Scene;
use crate::{Result, Walker};

/// How many trails are tried before a search is [`Search::Unwalkable`].
const TRAILS: u32 = 16;
/// What a spot costs once a body has stuck near it, in metres. It doubles each further time.
const SHUNNED: f32 = 4.0;
/// A finder that remembers more spots and legs than this starts afresh. It is about 300 MB.
const MOST_REMEMBERED: usize = 1_500_000;
/// A plan that has had no turn while so many others did has been abandoned by its follower.
const ABANDONED_AFTER: u64 = 1 << 16;

#[derive(Clone)]
pub(crate) struct Finder {
    pub size: (SetupId, f32),
    pub mover: Mover,
    moves: Moves,
    budget: u32,
    graph: Graph,
    leaps: Leaps,
    straightener: Straightener,
    /// The plans in progress, each with its walker and the number of its last turn.
    planners: FxHashMap<BodyId, (Planner, Walker, u64)>,
    turns: u64,
}

impl Finder {
    pub fn new(size: (SetupId, f32), mover: Mover, moves: Moves, budget: u32) -> Self {
        let (graph, (leaps, straightener, planners, turns)) =
            (Graph::new(mover.radius()), Default::default());
        Self { size, mover, moves, budget, graph, leaps, straightener, planners, turns }
    }

    /// Takes the navigator's settings, and makes room. Call it before each use.
    pub fn refresh(&mut self, moves: Moves, budget: u32) {
        if self.graph.len() + self.straightener.len() > MOST_REMEMBERED {
            *self = Self::new(self.size, self.mover, moves, budget);
        }
        if (self.moves, self.budget) != (moves, budget) {
            self.planners.clear();
            if self.moves != moves {
                self.leaps = Leaps::default();
            }
            (self.moves, self.budget) = (moves, budget);
        }
    }

    /// A count that grows by the work of each query, in visits of a spot.
    pub fn work(&self) -> u64 {
        self.graph.work
    }

    /// Forgets what a fixture could alter. Its shapes reach `extent` metres from `place`.
    pub fn forget(&mut self, home: LandblockId, place: &Position, extent: f32, is_solid: bool) {
        // A gap between the fixture and its neighbour splits the squares, too.
        let reach = extent + (5.0 + NARROW) * self.mover.radius();
        self.straightener.forget(place, reach);
        if is_solid {
            self.leaps.forget(&self.graph, place, reach);
            self.graph.forget(home, place, reach);
            self.planners.clear();
        }
    }

    /// Builds the graph of all that a walker can reach without going `metres` from a place.
    pub fn prepare(&mut self, scene: &mut Scene, place: Position, metres: f32) -> Result<()> {
        let mut waiting = VecDeque::from_iter(self.graph.locate(scene, place)?);
        let mut seen = FxHashSet::from_iter(waiting.iter().copied());
        while let Some(spot) =
            waiting.pop_front().filter(|_| self.graph.len() < MOST_REMEMBERED / 2)
        {
            self.graph.sources(scene, spot)?;
            let next = self.graph.links(spot).iter().map(|link| link.to);
            let near = next.filter(|&it| self.graph.position(it).distance_to(&place) <= metres);
            waiting.extend(near.filter(|&it| seen.insert(it)));
        }
        Ok(())
    }

    /// Whether the straight way between two places where a walker stands is open.
    pub fn sight(
        &mut self,
        scene: &mut Scene,
        from: Position,
        to: Position,
        hazards: &[Hazard],
    ) -> Result<Sight> {
        let (Some(start), Some(end)) =
            (self.graph.locate(scene, from)?, self.graph.locate(scene, to)?)
        else {
            return Ok(Sight::Blocked);
        };
        let (from, to) =
            (Located { position: from, spot: start }, Located { position: to, spot: end });
        self.graph.sight(scene, from, to, hazards)
    }

    /// Takes a body's plan on from `work` by about `more`, and adds what it did to `work`.
    ///
    /// A plan that the finder does not have at that point, as after a rollback, is first made again
    /// up to it.
    pub fn plan(
        &mut self,
        scene: &mut Scene,
        body: BodyId,
        request: &Request,
        work: &mut u64,
        more: u64,
    ) -> Result<Option<Result<Vec<Corner>, NoTrail>>> {
        let mut planner = match self.planners.remove(&body) {
            Some((planner, walker, _))
                if planner.work <= *work
                    && walker == scene.walker
                    && planner.request == *request =>
            {
                planner
            }
            _ => Planner::new(request.clone(), self.budget),
        };
        let (mut budget, mut answer) = (planner.budget, None);
        let mut context = self.context(scene, &request.hazards, &mut budget);
        while answer.is_none() && planner.work < *work + more {
            let before = context.graph.work;
            answer = planner.step(&mut context)?;
            planner.work += context.graph.work - before;
        }
        (planner.budget, *work) = (budget, planner.work.max(*work));
        self.turns += 1;
        if self.turns.is_multiple_of(ABANDONED_AFTER) {
            self.planners.retain(|_, (.., turn)| self.turns - *turn < ABANDONED_AFTER);
        }
        if answer.is_none() {
            self.planners.insert(body, (planner, scene.walker, self.turns));
        }
        Ok(answer)
    }

    /// A route that real bodies have walked, between two places where the walker stands.
    pub fn find(&mut self, scene: &mut Scene, start: Position, goal: Position) -> Result<Search> {
        let may_use_portals = self.moves.portals && !scene.portals.is_empty();
        if !may_use_portals && let Some(waypoints) = self.straightener.direct(scene, start, goal)? {
            return Ok(Search::Found(Path { waypoints }));
        }
        let (mut hazards, mut budget, mut trouble) = (Vec::new(), self.budget, start);
        'trails: for _ in 0..TRAILS {
            let mut trip = TripSearch::new([start, goal], 0.0, Vec::new());
            let mut context = self.context(scene, &hazards, &mut budget);
            let stretches = loop {
                match trip.step(&mut context)? {
                    Some(Ok(stretches)) => break stretches,
                    Some(Err(NoTrail::OutOfBudget)) => return Ok(Search::OutOfBudget),
                    Some(Err(_)) => return Ok(Search::NoWay),
                    None => {}
                }
            };
            let mut waypoints = Vec::new();
            for Stretch { entry, start, spots, end } in stretches {
                let between = spots.iter().map(|&spot| self.graph.position(spot));
                let trail: Vec<_> = [start].into_iter().chain(between).chain([end]).collect();
                match self.straightener.along(scene, &trail)? {
                    Ok(mut stretch) => {
                        stretch[0].via = entry;
                        waypoints.append(&mut stretch);
                    }
                    Err(Snag(index)) => {
                        trouble = trail[index];
                        shun(&mut hazards, &trail[index..], 6.0 * scene.mover.radius());
                        continue 'trails;
                    }
                }
            }
            return Ok(Search::Found(Path { waypoints }));
        }
        Ok(Search::Unwalkable(trouble))
    }

    fn context<'a>(
        &'a mut self,
        scene: &'a mut Scene,
        hazards: &'a [Hazard],
        budget: &'a mut u32,
    ) -> Context<'a> {
        let Self { graph, leaps, moves, .. } = self;
        Context { scene, graph, leaps, moves: *moves, hazards, budget }
    }
}

/// Makes further trails keep off the first `metres` of one, if they can.
fn shun(hazards: &mut Vec<Hazard>, trail: &[Position], metres: f32) {
    let near = trail.iter().enumerate();
    for (_, &place) in near.take_while(|(n, it)| *n < 2 || it.distance_to(&trail[0]) < metres) {
        match hazards.iter_mut().find(|hazard| hazard.place == place) {
            Some(hazard) => hazard.toll *= 2.0,
            None => hazards.push(Hazard { place, radius: 0.0, toll: SHUNNED }),
        }
    }
}
