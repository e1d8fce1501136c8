//! Mends the stuck legs of a route with found ways.

use std::collections::BTreeMap;

use acmotion::Position;

use crate::{Action, Leg, Mode, Navigator, Node, Result, Route, Search};

/// A mended leg changes where the next one starts, which can make that one stick.
const ROUNDS: u32 = 3;

impl Navigator {
    /// The route with a [found](Self::find) way in each leg that sticks. Points are only added, so
    /// every node stays, and a leg's jumps are still made. A leg with no way is left as it is.
    pub fn repair(&mut self, route: &Route) -> Result<Route> {
        let mut route = route.clone();
        let mut hopeless = Vec::new();
        for _ in 0..ROUNDS {
            let (positions, mut ways) = (self.locate(&route)?, BTreeMap::new());
            for leg in self.check(&route)?.iter().filter(|leg| leg.stuck.is_some()) {
                let is_backwards = route.mode == Mode::Linear && leg.to < leg.from;
                let index = match leg.to > leg.from {
                    true => leg.to,
                    false if is_backwards => leg.from,
                    false => route.nodes.len(),
                };
                let Some(ends) = positions[leg.from].zip(positions[leg.to]) else { continue };
                if ways.contains_key(&index) || hopeless.contains(&ends) {
                    continue;
                }
                match self.detour(&route, leg, ends)? {
                    Some(mut way) => {
                        if is_backwards {
                            way.reverse();
                        }
                        ways.insert(index, way);
                    }
                    None => hopeless.push(ends),
                }
            }
            if ways.is_empty() {
                break;
            }
            for (index, way) in ways.into_iter().rev() {
                let points = way.into_iter().map(|at| Node::new(at.into(), Action::Point));
                route.nodes.splice(index..index, points);
            }
        }
        Ok(route)
    }

    /// The points to put in a leg, if they make it work in each direction that it is walked.
    fn detour(
        &mut self,
        route: &Route,
        leg: &Leg,
        (from, to): (Position, Position),
    ) -> Result<Option<Vec<Position>>> {
        let is_linear = route.mode == Mode::Linear;
        let starts = match leg.flights.last() {
            // Points after a jump would come before it on the way back, and at a circle's end they
            // would come before a jump at its start.
            Some(_) if is_linear || leg.to <= leg.from => return Ok(None),
            Some(flight) => [flight.last().copied(), None],
            // The way may be straight from the point itself, and not from where the walker stopped.
            None => [Some(from), leg.trail.first().copied()],
        };
        for start in starts.into_iter().flatten() {
            if !(self.scene.map.has_cell(start.cell)? && self.scene.map.has_cell(to.cell)?) {
                break;
            }
            let Search::Found(path) = self.find(start, to)? else { break };
            let mut points: Vec<_> = path.waypoints.iter().map(|it| it.position).collect();
            let [_, _, .., last] = &mut points[..] else { continue };
            // A search moves a goal that has no footing, but the route's own point must be reached.
            *last = to;
            let mode = if is_linear { Mode::Linear } else { Mode::Once };
            let legs = self.check(&Route { mode, ..Route::through(&points) })?;
            if legs.iter().all(|leg| leg.stuck.is_none()) {
                return Ok(Some(points[1..points.len() - 1].to_vec()));
            }
        }
        Ok(None)
    }
}
