//! Finds a route, in four stages that each trust the one before only as a hint.
//!
//! 1. [`survey`] lists the edges of what stands in a landblock.
//! 2. [`squares`] cuts the map into squares, which are small near those edges.
//! 3. [`graph`] links a spot on each floor of each square to its neighbours, by the engine's sweep.
//!    [`search`] finds a trail of spots, and the graph grows only where it looks.
//! 4. [`straighten`] picks waypoints along the trail, and has real bodies walk every leg.

mod graph;
mod search;
mod squares;
mod straighten;
mod stride;
mod survey;

use acmotion::Position;

use self::graph::Graph;
use self::search::{Searcher, Trail};
use self::straighten::{Snag, Straightener};
use crate::scene::Scene;
use crate::{Navigator, Result, Route};

/// How many trails are tried before a search is [`Search::Unwalkable`].
const TRAILS: u32 = 16;
/// A navigator that remembers more spots and legs than this starts afresh. It is about 250 MB.
const MOST_REMEMBERED: usize = 1_500_000;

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

/// A place to head straight for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// On the floor, and facing north.
    pub position: Position,
    /// The fixtures that must be open on the way to it.
    pub doors: Vec<usize>,
}

/// All that is kept from one search to the next.
#[derive(Clone)]
pub(crate) struct Finder {
    graph: Graph,
    searcher: Searcher,
    straightener: Straightener,
}

impl Finder {
    pub fn new(scene: &Scene) -> Self {
        let graph = Graph::new(scene.mover.radius());
        Self { graph, searcher: Searcher::default(), straightener: Straightener::default() }
    }
}

impl Navigator {
    /// Finds a short route for a walker who does not jump.
    ///
    /// An end that is in a wall or in the air moves to where the walker would stand if it were put
    /// there. The route passes [`Self::check`], and each leg also works at a run from the very
    /// waypoint. Earlier queries make it faster, and may shift its waypoints a little.
    pub fn find(&mut self, from: Position, to: Position) -> Result<Search> {
        let scene = &mut self.scene;
        let (start, goal) = match (scene.footing(from)?, scene.footing(to)?) {
            (None, _) => return Ok(Search::NoFooting(from)),
            (_, None) => return Ok(Search::NoFooting(to)),
            (Some(start), Some(goal)) => (start.with_heading(0.0), goal.with_heading(0.0)),
        };
        if self.finder.graph.len() + self.finder.straightener.len() > MOST_REMEMBERED {
            self.finder = Finder::new(scene);
        }
        let Finder { graph, searcher, straightener } = &mut self.finder;
        if let Some(waypoints) = straightener.direct(scene, start, goal)? {
            return Ok(Search::Found(Path { waypoints }));
        }

        searcher.begin(self.budget);
        let mut trouble = start;
        for _ in 0..TRAILS {
            let spots = match searcher.trail(scene, graph, start, goal)? {
                Trail::Found(spots) => spots,
                Trail::None => return Ok(Search::NoWay),
                Trail::OutOfBudget => return Ok(Search::OutOfBudget),
            };
            let between = spots.iter().map(|&spot| graph.position(spot));
            let trail: Vec<_> = [start].into_iter().chain(between).chain([goal]).collect();
            match straightener.along(scene, &trail)? {
                Ok(waypoints) => return Ok(Search::Found(Path { waypoints })),
                Err(Snag(index)) => {
                    trouble = trail[index];
                    let near = 6.0 * scene.mover.radius();
                    let is_near = |spot: &_| graph.position(*spot).distance_to(&trouble) < near;
                    let ahead = spots.iter().copied().skip(index.saturating_sub(1));
                    searcher.shun(
                        ahead
                            .enumerate()
                            .take_while(|(n, spot)| *n < 2 || is_near(spot))
                            .map(|it| it.1),
                    );
                }
            }
        }
        Ok(Search::Unwalkable(trouble))
    }
}

impl Path {
    /// The sum of its legs, in metres.
    pub fn length(&self) -> f32 {
        self.waypoints.windows(2).map(|leg| leg[0].position.distance_to(&leg[1].position)).sum()
    }

    /// A route that goes along it once, to [save](crate::Format::write).
    pub fn route(&self) -> Route {
        Route::through(&self.waypoints.iter().map(|it| it.position).collect::<Vec<_>>())
    }
}
