//! The trail of a whole trip, a step at a time: first which portals, and then each walk between.

use acmotion::Position;

use super::portals::{PortalSearch, Walk};
use super::search::{Context, Searcher};
use super::{NoTrail, Stretch, Via};
use crate::Result;

/// A portal is used from this near its shape, in metres.
const USE_RANGE: f32 = 1.0;
/// A trip is given up once so many of its walks have proved to have no way.
const MOST_FAILED_WALKS: usize = 256;

#[derive(Clone)]
pub(super) struct TripSearch {
    ends: [Position; 2],
    reach: f32,
    shunned_portals: Vec<usize>,
    state: TripState,
    /// The walks of the trip that is being tried.
    walks: Vec<Walk>,
    found: Vec<(Walk, Vec<Stretch>)>,
    failed: Vec<Walk>,
}

#[derive(Clone)]
enum TripState {
    Choosing(PortalSearch),
    /// It looks for the next walk that has not been searched.
    Between,
    Walking(Walk, Box<Searcher>),
}

impl TripSearch {
    /// The walker must be able to stand at the start. A trip may end within `reach` of the goal.
    pub fn new(ends: [Position; 2], reach: f32, shunned_portals: Vec<usize>) -> Self {
        let (walks, found, failed) = Default::default();
        Self { ends, reach, shunned_portals, state: TripState::Between, walks, found, failed }
    }

    /// Does a little. It gives the answer once it has one.
    pub fn step(&mut self, context: &mut Context) -> Result<Option<Result<Vec<Stretch>, NoTrail>>> {
        match &mut self.state {
            TripState::Choosing(portals) => {
                context.graph.work += portals.work_of_a_step();
                match portals.step(context.scene)? {
                    Some(walks) if walks.is_empty() => return Ok(Some(Err(NoTrail::NoWay))),
                    Some(walks) => (self.walks, self.state) = (walks, TripState::Between),
                    None => {}
                }
            }
            TripState::Between => return self.go_on(context),
            &mut TripState::Walking(walk, ref mut searcher) => match searcher.step(context)? {
                Some(Ok(stretches)) => {
                    self.found.push((walk, stretches));
                    self.state = TripState::Between;
                }
                Some(Err(NoTrail::NoWay)) => self.fail(walk),
                answer => return Ok(answer),
            },
        }
        Ok(None)
    }

    fn fail(&mut self, walk: Walk) {
        self.failed.push(walk);
        self.walks.clear();
        self.state = TripState::Between;
    }

    fn go_on(&mut self, context: &mut Context) -> Result<Option<Result<Vec<Stretch>, NoTrail>>> {
        if self.walks.is_empty() {
            if self.failed.len() == MOST_FAILED_WALKS {
                return Ok(Some(Err(NoTrail::OutOfBudget)));
            } else if context.moves.portals && !context.scene.portals.is_empty() {
                let (shunned, failed) = (&self.shunned_portals, self.failed.clone());
                self.state = TripState::Choosing(PortalSearch::new(
                    context.scene,
                    self.ends,
                    shunned,
                    failed,
                )?);
                return Ok(None);
            } else if !self.failed.is_empty() {
                return Ok(Some(Err(NoTrail::NoWay)));
            }
            self.walks.push(Walk { from: None, to: None });
        }
        let index_of = |walk: &Walk| self.found.iter().position(|(found, _)| found == walk);
        if let Some(&walk) = self.walks.iter().find(|walk| index_of(walk).is_none()) {
            match self.searcher(context, walk)? {
                Some(searcher) => self.state = TripState::Walking(walk, Box::new(searcher)),
                None => self.fail(walk),
            }
            return Ok(None);
        }
        let mut trip = Vec::new();
        for walk in &self.walks {
            let first = trip.len();
            let found = self.found.iter_mut().filter(|(found, _)| found == walk);
            found.for_each(|(_, stretches)| trip.append(stretches));
            trip[first].entry = walk.from.map_or(Via::Walk, Via::Portal);
        }
        Ok(Some(Ok(trip)))
    }

    /// `None` if a portal is where nothing can stand, or leads to such a place.
    fn searcher(&self, context: &mut Context, walk: Walk) -> Result<Option<Searcher>> {
        let scene = &mut *context.scene;
        let start = match walk.from.and_then(|portal| scene.fixtures[portal].destination) {
            None => self.ends[0],
            // A server's content may name places that the game's files lack.
            Some(destination) => match scene.footing(destination) {
                Ok(Some(start)) => start.with_heading(0.0),
                _ => return Ok(None),
            },
        };
        let (goal, reach) = match walk.to {
            None => (self.ends[1], self.reach),
            Some(portal) => {
                let Some(extent) = scene.extent(portal)? else { return Ok(None) };
                let goal = scene.on_floor(scene.fixtures[portal].position)?;
                (goal, extent + scene.mover.radius() + USE_RANGE)
            }
        };
        Searcher::new(context, start, goal, reach).map(Some)
    }
}
