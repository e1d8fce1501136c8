//! Which portals to take. Walks count as straight lines here, and are searched afterwards.

use acmotion::{LandblockId, Position};

use crate::Result;
use crate::scene::Scene;

/// What using a portal costs, in metres: about the run that is lost in portal space.
const PORTAL_TOLL: f32 = 40.0;
/// The work of a step, in visits of a spot, and how many portals add one more.
const STEP_WORK: u64 = 32;
const PORTALS_A_VISIT: u64 = 16;

/// A walk from the start or a portal's destination, to a portal or the goal. Portals are fixtures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Walk {
    pub from: Option<usize>,
    pub to: Option<usize>,
}

/// A sealed dungeon, or `None` for the outdoors and all that opens onto it.
type Realm = Option<LandblockId>;

/// The goal or a portal.
#[derive(Clone)]
struct Node {
    portal: Option<usize>,
    position: Position,
    /// Telling needs the landblock, so it is known only once the node is reached.
    realm: Option<Realm>,
    /// The least cost so far, and the index of the arrival that it is from.
    best: Option<(f32, usize)>,
    is_done: bool,
}

/// The start or a portal's destination.
#[derive(Clone)]
struct Arrival {
    /// The index of the node that leads here.
    node: Option<usize>,
    position: Position,
    realm: Realm,
    cost: f32,
}

/// Dijkstra's search over the portals, a step at a time.
#[derive(Clone)]
pub(super) struct PortalSearch {
    nodes: Vec<Node>,
    arrivals: Vec<Arrival>,
    /// Walks that have proved to have no way.
    failed: Vec<Walk>,
}

impl PortalSearch {
    pub fn new(
        scene: &mut Scene,
        [start, goal]: [Position; 2],
        shunned: &[usize],
        failed: Vec<Walk>,
    ) -> Result<Self> {
        let portals = scene.portals.iter().filter(|portal| !shunned.contains(portal));
        let places = portals.map(|&portal| (Some(portal), scene.fixtures[portal].position));
        let node =
            |(portal, position)| Node { portal, position, realm: None, best: None, is_done: false };
        let nodes = [(None, goal)].into_iter().chain(places).map(node).collect();
        let mut search = Self { nodes, arrivals: Vec::new(), failed };
        search.arrive(scene, None, start, 0.0)?;
        Ok(search)
    }

    pub fn work_of_a_step(&self) -> u64 {
        STEP_WORK + self.nodes.len() as u64 / PORTALS_A_VISIT
    }

    /// Reaches one more node. It gives the walks of the whole trip once it has them, or no walks if
    /// there is no way.
    pub fn step(&mut self, scene: &mut Scene) -> Result<Option<Vec<Walk>>> {
        let open = self.nodes.iter().enumerate().filter(|(_, node)| !node.is_done);
        let reached = open.filter_map(|(index, node)| Some((index, node.best?)));
        let Some((index, (cost, from))) = reached.min_by(|a, b| a.1.0.total_cmp(&b.1.0)) else {
            return Ok(Some(Vec::new()));
        };
        let realm = realm_of(scene, &self.nodes[index].position)?;
        self.nodes[index].realm = Some(realm);
        if realm != self.arrivals[from].realm {
            self.nodes[index].best = None;
            (0..self.arrivals.len()).for_each(|arrival| self.relax(arrival, index));
            return Ok(None);
        }
        self.nodes[index].is_done = true;
        let Some(portal) = self.nodes[index].portal else { return Ok(Some(self.walks())) };
        if let Some(destination) = scene.fixtures[portal].destination {
            self.arrive(scene, Some(index), destination, cost + PORTAL_TOLL)?;
        }
        Ok(None)
    }

    fn arrive(
        &mut self,
        scene: &mut Scene,
        node: Option<usize>,
        position: Position,
        cost: f32,
    ) -> Result<()> {
        self.arrivals.push(Arrival { node, position, realm: realm_of(scene, &position)?, cost });
        (0..self.nodes.len()).for_each(|node| self.relax(self.arrivals.len() - 1, node));
        Ok(())
    }

    fn relax(&mut self, from: usize, to: usize) {
        let (arrival, node) = (&self.arrivals[from], &self.nodes[to]);
        let cell = node.position.cell;
        let may_share_realm = match node.realm {
            Some(realm) => realm == arrival.realm,
            None => arrival.realm.is_none_or(|it| cell.is_indoors() && cell.landblock() == it),
        };
        let cost = arrival.cost + arrival.position.distance_to(&node.position);
        if may_share_realm
            && !node.is_done
            && node.best.is_none_or(|(best, _)| cost < best)
            && !self.failed.contains(&self.walk(from, to))
        {
            self.nodes[to].best = Some((cost, from));
        }
    }

    fn walk(&self, from: usize, to: usize) -> Walk {
        let from = self.arrivals[from].node.and_then(|node| self.nodes[node].portal);
        Walk { from, to: self.nodes[to].portal }
    }

    fn walks(&self) -> Vec<Walk> {
        let (mut walks, mut next) = (Vec::new(), Some(0));
        while let Some((to, (_, from))) = next.and_then(|to| Some((to, self.nodes[to].best?))) {
            walks.push(self.walk(from, to));
            next = self.arrivals[from].node;
        }
        walks.reverse();
        walks
    }
}

fn realm_of(scene: &Scene, place: &Position) -> Result<Realm> {
    let landblock = place.cell.landblock();
    let is_sealed = place.cell.is_indoors() && crate::locate::is_sealed(&scene.map, landblock)?;
    Ok(is_sealed.then_some(landblock))
}
