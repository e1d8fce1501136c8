//! Aims a jump, by jumping.

use std::ops::RangeInclusive;

use acmotion::{Hold, Motion, Position, Vec3};

use crate::scene::TrialWorld;
use crate::{Action, Mode, Navigator, Node, Result, Route, Walker};

/// A jump that lands this near its target, in metres, is a hit.
const NEAR: f32 = 0.5;
/// A body lands at the end of a step, so where depends on their length. The first is that of a
/// client at 60 frames a second, and the others are the extremes from 30 frames up.
const STEPS: [f32; 3] = [0.05, 1.0 / 30.0, 1.0 / 15.0];
/// A hit must also be one from this far to each side of its start, in metres.
const NUDGE: f32 = 0.01;
/// The longest flight that is followed, in seconds.
const LONGEST: f32 = 20.0;
const FULL_CHARGE: u32 = 1000;
/// Charges are tried this many milliseconds apart, and then one apart around the best.
const COARSE: u32 = 10;

/// Which keys are down at take-off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gait {
    /// None: straight up.
    Stand,
    /// Forward, at a walk.
    Walk,
    /// Forward, at a run.
    Run,
}

/// What [`Navigator::jump`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Jumps {
    /// A jump for each gait that lands within 0.5 m of the target, the nearest first.
    pub hits: Vec<Jump>,
    /// Without a hit, the jump that lands nearest. `None` too if the walker cannot jump from there.
    pub nearest_miss: Option<Jump>,
}

/// One jump, as the engine made it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Jump {
    /// Degrees clockwise from north.
    pub heading: f32,
    /// The keys to hold.
    pub gait: Gait,
    /// How long to charge it, from 1 to 1,000 milliseconds.
    pub ms: u32,
    /// Where it first stands again, in steps of 1/20 s.
    pub lands: Position,
    /// Metres from there to the target.
    pub miss: f32,
    /// How far off a hit may be aimed. A miss has none.
    pub slack: Option<Slack>,
    /// The take-off, and then each tick's position.
    pub flight: Vec<Position>,
}

/// The range in which a [`Jump`] still hits, if only one thing is changed at a time.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slack {
    /// The charges, in milliseconds. The jump's own is in the middle.
    pub ms: RangeInclusive<u32>,
    /// Degrees to either side of its heading, up to 180.
    pub degrees: f32,
    /// Whether all this holds for steps of 1/30 and 1/15 s, as well as for those of 1/20 s. A fast
    /// runner covers most of a metre in a step, so it may not.
    pub holds_at_other_steps: bool,
}

impl Navigator {
    /// Finds the heading, gait and charge of a jump from rest at `from` that lands at `to`.
    ///
    /// It is the jump that a bot makes: it faces the heading, and takes off at its gait's full speed
    /// with no run-up. Jumps that glance off walls and ceilings count.
    pub fn jump(&mut self, from: Position, to: Position) -> Result<Jumps> {
        let mut jumps = Jumps { hits: Vec::new(), nearest_miss: None };
        let to = self.scene.in_true_cell(to)?;
        let Some(from) = self.scene.footing(from)? else { return Ok(jumps) };
        let setting = self.scene.trial_world(&from, &to)?;
        for gait in [Gait::Stand, Gait::Walk, Gait::Run] {
            let jumper = Jumper {
                setting: &setting,
                walker: self.scene.walker,
                from,
                to,
                gait,
                steps: &STEPS,
            };
            jumps.hits.extend(jumper.best()?);
        }
        jumps.hits.sort_by(|a, b| a.miss.total_cmp(&b.miss));
        jumps.nearest_miss = jumps.hits.first().cloned();
        jumps.hits.retain(|jump| jump.slack.is_some());
        jumps.nearest_miss.take_if(|_| !jumps.hits.is_empty());
        Ok(jumps)
    }
}

/// Tries jumps of one gait.
struct Jumper<'a> {
    setting: &'a TrialWorld,
    walker: Walker,
    from: Position,
    to: Position,
    gait: Gait,
    /// A hit must be one with each of these.
    steps: &'a [f32],
}

impl Jumper<'_> {
    /// A hit, or else the nearest miss.
    fn best(&self) -> Result<Option<Jump>> {
        let way = self.from.offset_to(&self.to).with_z(0.0);
        // A jump a little to one side may clear a corner that the straight one hits.
        let aside = libm::atan2f(0.7 * NEAR, way.length()).to_degrees();
        let turns = if self.gait == Gait::Stand { &[0.0][..] } else { &[0.0, aside, -aside] };
        let mut nearest: Option<Jump> = None;
        for turn in turns {
            let heading = (libm::roundf((way.heading() + turn + 360.0) * 10.0) % 3600.0) / 10.0;
            let mut tries = self.scan(heading, (1..=FULL_CHARGE / COARSE).map(|n| n * COARSE))?;
            if let Some(best) = tries.first().map(|jump| jump.ms) {
                let finer = best - COARSE + 1..(best + COARSE).min(FULL_CHARGE + 1);
                tries.splice(..1, self.scan(heading, finer)?);
            }
            for steps in [self.steps, &self.steps[..1]] {
                let jumper = Jumper { steps, ..*self };
                for jump in tries.iter().filter(|jump| jump.miss <= NEAR) {
                    if jumper.hits(heading, jump.ms)?
                        && let Some(hit) = jumper.centred(heading, jump.ms)?
                    {
                        return Ok(Some(hit));
                    }
                }
            }
            let misses = nearest.into_iter().chain(tries.into_iter().take(1));
            nearest = misses.min_by(|a, b| a.miss.total_cmp(&b.miss));
        }
        Ok(nearest)
    }

    /// The jumps with these charges that land at all, the nearest first.
    fn scan(&self, heading: f32, charges: impl Iterator<Item = u32>) -> Result<Vec<Jump>> {
        let jumps = charges.filter_map(|ms| self.fly(heading, ms, STEPS[0]).transpose());
        let mut jumps = jumps.collect::<Result<Vec<_>>>()?;
        jumps.sort_by(|a, b| a.miss.total_cmp(&b.miss));
        Ok(jumps)
    }

    /// The middle of the run of hits around one, which leaves the most room for a late key.
    /// `None` if it is a fluke.
    fn centred(&self, heading: f32, ms: u32) -> Result<Option<Jump>> {
        let least = ms - count_while(ms - 1, |less| self.hits(heading, ms - less))?;
        let most = ms + count_while(FULL_CHARGE - ms, |more| self.hits(heading, ms + more))?;
        let ms = least.midpoint(most);
        for way in [Vec3::X, -Vec3::X, Vec3::Y, -Vec3::Y] {
            let from = Position { origin: self.from.origin + way * NUDGE, ..self.from };
            if !(Jumper { from, ..*self }).hits(heading, ms)? {
                return Ok(None);
            }
        }
        let tenths = count_while(1800, |tenths| {
            let turn = tenths as f32 / 10.0;
            Ok(self.gait == Gait::Stand
                || self.hits(heading + turn, ms)? && self.hits(heading - turn, ms)?)
        })?;
        let (degrees, holds_at_other_steps) = (tenths as f32 / 10.0, self.steps.len() > 1);
        let slack = Some(Slack { ms: least..=most, degrees, holds_at_other_steps });
        Ok(self.fly(heading, ms, STEPS[0])?.map(|jump| Jump { slack, ..jump }))
    }

    fn hits(&self, heading: f32, ms: u32) -> Result<bool> {
        for &tick in self.steps {
            if self.fly(heading, ms, tick)?.is_none_or(|jump| jump.miss > NEAR) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `None` if it does not take off, or does not land.
    fn fly(&self, heading: f32, ms: u32, tick: f32) -> Result<Option<Jump>> {
        let mut world = self.setting.world.clone();
        let start = self.from.with_heading(heading);
        let id = match world.spawn(self.walker.body().at(start.into())) {
            Err(acmotion::Error::NoRoom(_)) => return Ok(None),
            spawned => spawned?,
        };
        let mut body = world.body_mut(id)?;
        if self.gait != Gait::Stand {
            let hold = if self.gait == Gait::Run { Hold::Run } else { Hold::Default };
            body.press(Motion::WALK_FORWARD, hold)?;
        }
        let mut flight = vec![body.position()];
        if !body.jump(extent(ms))? {
            return Ok(None);
        }
        for _ in 0..(LONGEST / tick) as u32 {
            world.tick(tick)?;
            let body = world.body(id)?;
            let lands = body.position();
            flight.push(lands);
            if body.on_ground() {
                let (gait, miss) = (self.gait, lands.distance_to(&self.to));
                return Ok(Some(Jump { heading, gait, ms, lands, miss, slack: None, flight }));
            }
        }
        Ok(None)
    }
}

/// How many of 1, 2, 3 and so on pass before the first that fails, up to `most`.
fn count_while(most: u32, passes: impl Fn(u32) -> Result<bool>) -> Result<u32> {
    let mut count = 0;
    while count < most && passes(count + 1)? {
        count += 1;
    }
    Ok(count)
}

fn extent(ms: u32) -> f32 {
    ms as f32 / FULL_CHARGE as f32
}

impl Gait {
    /// `stand`, `walk` or `run`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Stand => "stand",
            Self::Walk => "walk",
            Self::Run => "run",
        }
    }
}

impl Jump {
    /// The charge as [`BodyMut::jump`](acmotion::BodyMut::jump) takes it, from 0 to 1.
    pub fn extent(&self) -> f32 {
        extent(self.ms)
    }

    /// A route that goes to the take-off and jumps. `None` for [`Gait::Stand`], as a jump node
    /// always goes forward.
    pub fn route(&self) -> Option<Route> {
        let at = (*self.flight.first()?).into();
        let heading = libm::round(f64::from(self.heading) * 10.0) / 10.0;
        let jump = Action::Jump { heading, shift: self.gait == Gait::Walk, ms: self.ms.into() };
        let nodes = [Node::new(at, Action::Point), Node::new(at, jump)];
        (self.gait != Gait::Stand).then(|| Route::new(Mode::Once, nodes))
    }
}
