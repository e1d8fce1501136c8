//! A server's spawns in live play. Those near the player are bodies, which stay as they are written.

use std::collections::{BTreeMap, BTreeSet};

use acmotion::{BodyId, Hold, LandblockId, Motion, Position, World};
pub use acmotion_report::content::Spawn;

use super::{Moment, Run, Session};
use crate::streamer::steps_between;

/// Of one landblock's spawns, so many get a body.
const MOST_BODIES: usize = 2000;
/// The player can use a door from so many metres.
const REACH: f32 = 4.0;

#[derive(Default)]
pub(crate) struct Spawns {
    all: Vec<Spawn>,
    by_landblock: BTreeMap<LandblockId, Vec<usize>>,
    /// The ticks at which the player used a door, and whether the next is one.
    uses: BTreeSet<u32>,
    will_use: bool,
    /// The finding that was last gone to, among all the spawns.
    visited: Option<usize>,
}

/// The bodies of the landblocks that the player is in or has just left, each with its spawn.
pub(super) type Standing = BTreeMap<LandblockId, Vec<(BodyId, usize)>>;

impl Spawns {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn of(&self, landblock: LandblockId) -> impl Iterator<Item = &Spawn> {
        self.indices(landblock).map(|index| &self.all[index])
    }

    /// Moves on to the next finding or back, round the ends. Gives its number and their count too.
    pub fn visit(&mut self, is_forward: bool) -> Option<(&Spawn, [usize; 2])> {
        let findings: Vec<_> =
            (0..self.all.len()).filter(|&it| self.all[it].finding.is_some()).collect();
        let (count, last) =
            (findings.len(), findings.iter().position(|&it| Some(it) == self.visited));
        let next = match (last, is_forward) {
            (None, true) => 0,
            (Some(last), true) => (last + 1) % count,
            (last, false) => (last.unwrap_or(0) + count).checked_sub(1)? % count,
        };
        self.visited = Some(*findings.get(next)?);
        Some((&self.all[findings[next]], [next + 1, count]))
    }

    /// Has the player open or shut the nearest door in the next tick.
    pub fn use_door(&mut self) {
        self.will_use = true;
    }

    /// Makes `tick` the last that was played.
    pub(super) fn record(&mut self, tick: u32) {
        self.uses.split_off(&tick);
        self.uses.extend(std::mem::take(&mut self.will_use).then_some(tick));
    }

    /// Follows the player. It depends on `now` alone, so a rewind plays the same again.
    pub(super) fn update(&self, now: &mut Moment) {
        let Run::Scenario(runner) = &mut now.run else { return };
        if self.is_empty() {
            return;
        }
        let player = runner.body(0).position();
        let (world, home) = (runner.world_mut(), player.cell.landblock());
        for (_, bodies) in now.standing.extract_if(.., |&id, _| steps_between(id, home) > 1) {
            bodies.into_iter().for_each(|(body, _)| _ = world.remove(body));
        }
        // A dungeon's neighbours on the map are other dungeons.
        let reach = i32::from(!player.cell.is_indoors());
        let steps =
            (-reach..=reach).flat_map(|east| (-reach..=reach).map(move |north| (east, north)));
        for id in steps.filter_map(|(east, north)| home.neighbour(east, north)) {
            now.standing.entry(id).or_insert_with(|| self.stand(world, id));
        }
        if self.uses.contains(&now.tick) {
            self.swing_nearest_door(world, &now.standing, player);
        }
    }

    fn indices(&self, landblock: LandblockId) -> impl Iterator<Item = usize> {
        self.by_landblock.get(&landblock).into_iter().flatten().copied()
    }

    /// One that cannot enter, as in a cell that does not exist, still shows as its mark.
    fn stand(&self, world: &mut World, landblock: LandblockId) -> Vec<(BodyId, usize)> {
        let bodies = self.indices(landblock).filter_map(|index| {
            let Spawn { body, position, .. } = &self.all[index];
            let def = body.clone()?.at((*position).into()).fixed().gravity(false);
            Some((world.spawn(def).ok()?, index))
        });
        bodies.take(MOST_BODIES).collect()
    }

    fn swing_nearest_door(&self, world: &mut World, standing: &Standing, player: Position) {
        let doors = standing.values().flatten().filter(|(_, index)| self.all[*index].is_door);
        let doors =
            doors.map(|&(body, index)| (self.all[index].position.distance_to(&player), body));
        let nearest =
            doors.filter(|(metres, _)| *metres <= REACH).min_by(|a, b| a.0.total_cmp(&b.0));
        let Some(mut door) = nearest.and_then(|(_, body)| world.body_mut(body).ok()) else {
            return;
        };
        let opens = !door.is_ethereal();
        // A door with no motions cannot swing, but it can still let the player by.
        _ = door.press(if opens { Motion::ON } else { Motion::OFF }, Hold::Default);
        _ = door.set_ethereal(opens);
    }
}

impl Session {
    /// Stands `spawns` around the player of live play. `visited` is the one that play starts at.
    pub fn with_spawns(mut self, spawns: Vec<Spawn>, visited: Option<usize>) -> Self {
        for (index, spawn) in spawns.iter().enumerate() {
            self.spawns
                .by_landblock
                .entry(spawn.position.cell.landblock())
                .or_default()
                .push(index);
        }
        (self.spawns.all, self.spawns.visited) = (spawns, visited);
        self.spawns.update(&mut self.now);
        Self { snapshots: vec![self.now.clone()], ..self }
    }
}
