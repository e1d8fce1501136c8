//! The jumps and drops that lead away from a spot. A real body makes each, and makes it again badly.

use acmotion::{MotionTableId, Position, Vec3};
use rustc_hash::FxHashMap;

use super::graph::{COMPASS, Graph, SpotId};
use super::stride::{Contact, reaches, stride};
use super::{Leap, Moves};
use crate::flight::Flight;
use crate::scene::{Scene, TrialWorld};
use crate::{Gait, JumpCommand, Result};

/// The charges that are tried, in milliseconds. The first is the least hop.
const CHARGES: [u32; 4] = [50, 400, 700, 1000];
/// A jump must also work from this far before and past its take-off, in metres,
const MISPLACED: f32 = 0.25;
/// and when aimed so many degrees to either side.
const MISAIMED: f32 = 3.0;
/// A take-off is so many metres back from an edge.
const SETBACK: f32 = 0.3;
/// The ticks of a client at 60 and at 30 frames a second.
const TICKS: [f32; 2] = [0.05, 1.0 / 30.0];
/// No jump that is tried covers more than this, in metres.
const FARTHEST: f32 = 80.0;
const GRAVITY: f32 = 9.8;
/// The [work](Graph::work) of seeing that a wall is too high to try, and of one trial flight.
const LOOKING: u64 = 1;
const FLYING: u64 = 4;

#[derive(Clone, Copy)]
pub(super) struct JumpLink {
    pub takes_off: Position,
    pub leap: Leap,
    /// Where the body comes to rest, and the spot there.
    pub lands: Position,
    pub to: SpotId,
}

/// All of a walker that decides its jumps, apart from its size.
type JumpAbility = (MotionTableId, [u32; 2]);

/// Remembers the jumps from each spot, with the work that they took.
#[derive(Clone, Default)]
pub(super) struct Leaps(FxHashMap<(SpotId, JumpAbility), (Vec<JumpLink>, u64)>);

impl Leaps {
    /// The spot must have been explored.
    pub fn from(
        &mut self,
        scene: &mut Scene,
        graph: &mut Graph,
        moves: Moves,
        spot: SpotId,
    ) -> Result<Vec<JumpLink>> {
        let skills = scene.walker.skills;
        let powers = [skills.run_rate(), skills.jump_height(1.0)].map(f32::to_bits);
        let key = (spot, (scene.walker.motion_table, powers));
        if !skills.can_jump() {
            return Ok(Vec::new());
        }
        if let Some((links, work)) = self.0.get(&key) {
            graph.work += work;
            return Ok(links.clone());
        }
        let before = graph.work;
        let links = try_jumps(scene, graph, moves, spot)?;
        self.0.insert(key, (links.clone(), graph.work - before));
        Ok(links)
    }

    /// Forgets the jumps that could come within `reach` metres of a place.
    pub fn forget(&mut self, graph: &Graph, place: &Position, reach: f32) {
        self.0.retain(|&(spot, _), _| graph.position(spot).distance_to(place) > reach + FARTHEST);
    }
}

/// Tries jumps straight at whatever stops a walk from a spot.
fn try_jumps(
    scene: &mut Scene,
    graph: &mut Graph,
    moves: Moves,
    spot: SpotId,
) -> Result<Vec<JumpLink>> {
    graph.work += LOOKING;
    let (at, met) = (graph.position(spot), graph.spot(spot).surroundings);
    let is_edge = met.edges != 0;
    let ways = (0..8).filter(|bit| (if is_edge { met.edges } else { met.blocked }) >> bit & 1 == 1);
    let Some(way) = ways.fold(Vec3::ZERO, |sum, bit| sum + COMPASS[bit]).try_normalize() else {
        return Ok(Vec::new());
    };
    let (skills, radius) = (scene.walker.skills, scene.mover.radius());
    if !is_edge && (!moves.jumps || is_too_high(scene, at, way)?) {
        return Ok(Vec::new());
    }
    let ahead = Position { origin: at.origin + way * FARTHEST, ..at };
    let (trial, mut links) = (scene.trial_world(&at, &ahead)?, Vec::<JumpLink>::new());
    let count = if moves.jumps { 2 * CHARGES.len() } else { 1 };
    let gaits = [(Gait::Walk, 3.12), (Gait::Run, 4.0 * skills.run_rate())];
    let tries = gaits.into_iter().flat_map(|gait| CHARGES.map(|ms| (gait, ms)));
    for ((gait, speed), ms) in tries.take(count) {
        let leap = Leap { heading: libm::roundf(way.heading()) % 360.0, gait, ms };
        // A body that hits a wall on its way up loses its speed, so it starts well back.
        let rising = skills.jump_speed(leap.extent()) / GRAVITY;
        let back = if is_edge { SETBACK } else { (0.8 * speed * rising - radius).max(SETBACK) };
        let takes_off = stride(scene, at, way * -back, Contact::Stop)?.end;
        graph.work += FLYING;
        let Some(lands) = rest_after(scene, &trial, takes_off, leap, TICKS[0])? else { continue };
        let deepest = moves.drop.max(scene.mover.step_down());
        if -takes_off.offset_to(&lands).z > deepest || reaches(scene, at, &lands, Contact::Slide)? {
            continue;
        }
        let mut is_new = true;
        for known in &links {
            is_new = is_new && !reaches(scene, known.lands, &lands, Contact::Slide)?;
        }
        if is_new {
            graph.work += 4 * FLYING;
            if has_margin(scene, &trial, [takes_off, lands], leap)?
                && let Some(to) = graph.locate(scene, lands)?
            {
                links.push(JumpLink { takes_off, leap, lands, to });
            }
        }
    }
    Ok(links)
}

/// Whether what blocks a way is higher than the walker's best jump, or has no headroom over it.
fn is_too_high(scene: &Scene, at: Position, way: Vec3) -> Result<bool> {
    let radius = scene.mover.radius();
    let knees = Position { origin: at.origin + Vec3::Z * radius, ..at };
    let full = scene.walker.skills.jump_height(1.0);
    let ceiling = scene.map.cast(knees, Vec3::Z * (full + radius), 0.0)?;
    let rise = ceiling.map_or(full, |hit| hit.fraction * (full + radius) - radius);
    let top = Position { origin: knees.origin + Vec3::Z * rise, ..at };
    Ok(scene.map.cast(top, way * (3.0 * radius), 0.0)?.is_some())
}

/// Whether a jump that is a little off still ends a straight walk from where it should.
fn has_margin(
    scene: &mut Scene,
    trial: &TrialWorld,
    [takes_off, lands]: [Position; 2],
    leap: Leap,
) -> Result<bool> {
    for (along, aside, tick) in [(-1.0, 1.0, 0), (1.0, -1.0, 1), (-1.0, -1.0, 1), (1.0, 1.0, 0)] {
        let by = leap.direction() * (along * MISPLACED);
        let from = stride(scene, takes_off, by, Contact::Stop)?.end;
        let leap = Leap { heading: leap.heading + aside * MISAIMED, ..leap };
        match rest_after(scene, trial, from, leap, TICKS[tick])? {
            Some(rest) if reaches(scene, rest, &lands, Contact::Slide)? => {}
            _ => return Ok(false),
        }
    }
    Ok(true)
}

/// Where a body comes to rest after a jump.
fn rest_after(
    scene: &Scene,
    trial: &TrialWorld,
    from: Position,
    leap: Leap,
    tick: f32,
) -> Result<Option<Position>> {
    let jump = JumpCommand::ahead(leap.heading.into(), leap.gait == Gait::Walk, leap.ms.into());
    let flight = Flight::new(trial, scene.walker, from, &jump, tick)?;
    let Some(mut flight) = flight.filter(|flight| flight.has_landed) else { return Ok(None) };
    flight.come_to_rest()?;
    Ok(flight.has_landed.then(|| flight.end().with_heading(0.0)))
}
