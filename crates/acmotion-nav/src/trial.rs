//! One leg, walked by a real body under the engine's own steering.

use acmotion::{EventKind, MoveParams, Obstacle, Position, Response, SweepStep, Vec3};

use crate::scene::{Scene, TrialWorld};
use crate::{FixtureKind, Result};

const TICK: f32 = 0.05;
/// A walker that gets no nearer for so many ticks has stuck.
const PATIENCE: u32 = 50;
/// The most ticks that coming to rest takes.
const STOPPING: u32 = 20;
/// A place is reached within this many times the distance at which steering stops: 1 m for a human.
const SPARE: f32 = 1.37;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pace {
    /// As a move-to does by default: it runs only to what is far off.
    Usual,
    /// As a bot does: it always runs, and need only pass by.
    Running,
}

/// How a leg went.
pub(crate) struct Trial {
    /// Its nearest approach.
    pub nearest: Position,
    /// Where it came to rest, if its steering got there.
    pub arrival: Option<Position>,
    pub seconds: f32,
    /// How near it must come for the leg to count, in metres.
    pub reach: f32,
    /// How far short of a place its steering stops, in metres.
    pub stops_short: f32,
    /// Whether it went over an edge, or down more than a stair in one step.
    pub has_dropped: bool,
    /// The fixtures that it went through.
    pub doors: Vec<usize>,
    /// Where it went, about a body's width at a time, up to `nearest`.
    pub trail: Vec<Position>,
    /// What it last ran into, unless it has got well nearer since.
    pub hindrance: Option<(Response, Obstacle)>,
    pub setting: TrialWorld,
}

/// Walks from rest at a place where it fits, already facing the right way.
pub(crate) fn simulate_leg(
    scene: &mut Scene,
    from: Position,
    to: Position,
    pace: Pace,
) -> Result<Trial> {
    let mut setting = scene.trial_world(&from, &to)?;
    let start = from.with_heading(from.offset_to(&to).heading());
    let walker = setting.world.spawn(scene.walker.body().at(start.into()).fixed())?;
    let mut body = setting.world.body_mut(walker)?;
    body.explain(true);
    let distance = (scene.mover.radius() - body.radius()).max(0.05 * body.scale().min(1.0));
    let stops_short = body.radius() + distance;
    let mut params = MoveParams::default().with_distance(distance);
    params.can_charge = pace == Pace::Running;
    // A move-to never arrives at a place below the feet, so on a slope it would overshoot.
    body.move_to(Position { origin: to.origin + Vec3::Z * (0.41 * stops_short), ..to }, params)?;

    let mut at = body.position();
    let mut trial = Trial {
        nearest: at,
        arrival: None,
        seconds: 0.0,
        reach: (SPARE * stops_short).max(1.0),
        stops_short,
        has_dropped: false,
        doors: Vec::new(),
        trail: vec![at],
        hindrance: None,
        setting,
    };
    let (mut least, mut mark, mut trail_length) = (at.distance_to(&to), f32::MAX, 1);
    let (mut idle, mut stopping, mut is_crawling) = (0, 0, false);
    while idle < PATIENCE {
        trial.setting.world.tick(TICK)?;
        trial.seconds += TICK;
        trial.note_doors(scene);
        let body = trial.setting.world.body(walker)?;
        let before = std::mem::replace(&mut at, body.position());
        let step = before.offset_to(&at);
        trial.has_dropped |= !body.on_ground()
            || -step.z > scene.mover.step_up().max(1.2 * step.with_z(0.0).length());
        if trial.trail.last().is_some_and(|last| last.distance_to(&at) > stops_short) {
            trial.trail.push(at);
        }
        let gap = at.distance_to(&to);
        if gap < least {
            (least, trial.nearest, trail_length) = (gap, at, trial.trail.len());
        }
        (mark, idle) = if gap < mark - 0.2 * stops_short { (gap, 0) } else { (mark, idle + 1) };
        let met = body.last_sweep().iter().find_map(hindrance);
        trial.hindrance = met.or(trial.hindrance.filter(|_| idle > 0));

        if pace == Pace::Running && gap <= SPARE * stops_short {
            trial.arrival = Some(at);
            break;
        }
        if !body.is_steering() {
            stopping += 1;
            if at.origin == before.origin || stopping == STOPPING {
                trial.arrival = Some(at).filter(|_| least <= trial.reach && body.on_ground());
                break;
            }
        }
        // Steering overlooks an arrival at under 0.25 m/s, which is a tiny body's whole speed.
        is_crawling |=
            trial.setting.world.events().iter().any(|it| it.kind == EventKind::NoProgress);
        if is_crawling && gap < stops_short && stopping == 0 {
            trial.setting.world.body_mut(walker)?.stop_all()?;
        }
    }
    trial.trail.truncate(trail_length);
    trial.trail.push(trial.nearest);
    Ok(trial)
}

fn hindrance(step: &SweepStep) -> Option<(Response, Obstacle)> {
    match step.response {
        Response::SteppedUp | Response::Landed | Response::PassedThrough => None,
        response => Some((response, step.obstacle?)),
    }
}

impl Trial {
    fn note_doors(&mut self, scene: &Scene) {
        for event in self.setting.world.events() {
            if let EventKind::Touched { other, .. } = event.kind
                && let Some(index) = self.setting.fixture(other)
                && scene.fixtures[index].kind == FixtureKind::Door
                && !self.doors.contains(&index)
            {
                self.doors.push(index);
            }
        }
    }
}
