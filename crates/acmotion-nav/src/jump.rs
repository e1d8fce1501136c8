//! Aims a jump, by jumping.

use std::ops::RangeInclusive;

use acmotion::{Position, Skills, Vec3};

use crate::finite::finite;
use crate::flight::Flight;
use crate::scene::TrialWorld;
use crate::{Action, Cause, JumpCommand, Mode, Navigator, Node, Result, Route, Walker};

/// A jump that lands this near its target, in metres, is a hit.
const NEAR: f32 = 0.5;
/// A body lands at the end of a step, so where depends on their length. The first is that of a
/// client at 60 frames a second, and the others are the extremes from 30 frames up.
pub(crate) const STEPS: [f32; 3] = [0.05, 1.0 / 30.0, 1.0 / 15.0];
/// A hit must also be one from this far to each side of its start, in metres.
const NUDGE: f32 = 0.01;
/// The highest skill that is tried for a jump that misses, and the precision of the answer.
const TOP_SKILL: u32 = 1000;
const SKILL_STEP: u32 = 5;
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

/// Why no jump lands on a target. See [`Navigator::explain_miss`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Miss {
    /// Whether the walker could not stand within 0.5 m of the target, however it got there.
    pub has_no_footing: bool,
    /// What the nearest miss, or else a jump at full charge, hits in the air before the target.
    pub obstacle: Option<Cause>,
    /// Skills of up to 1,000 with which a jump does land there: the least jump skill, to the nearest
    /// 5, or if that is not enough then the least of run and jump together.
    pub needs: Option<Skills>,
}

impl Navigator {
    /// Finds the heading, gait and charge of a jump from rest at `from` that lands at `to`.
    ///
    /// It is the jump that a bot makes: it faces the heading, and takes off at its gait's full speed
    /// with no run-up. Jumps that glance off walls and ceilings count.
    pub fn jump(&mut self, from: Position, to: Position) -> Result<Jumps> {
        self.aim(self.scene.walker, from, to)
    }

    /// Says what keeps a [jump](Self::jump) from landing at `to`. It makes many more jumps than the
    /// search itself.
    pub fn explain_miss(&mut self, from: Position, to: Position) -> Result<Miss> {
        let (from, to) = (finite("from", from)?, finite("to", to)?);
        let walker = self.scene.walker;
        if self.scene.footing(to)?.is_none_or(|footing| footing.distance_to(&to) > NEAR) {
            return Ok(Miss { has_no_footing: true, ..Miss::default() });
        }
        let Some(nearest) = self.jump(from, to)?.nearest_miss else { return Ok(Miss::default()) };
        let (start, needs) = (nearest.flight[0], self.skills_needed(from, to)?);
        let mut tries = vec![(walker, nearest.gait, nearest.ms), (walker, Gait::Run, FULL_CHARGE)];
        if needs.is_none() {
            let best = walker.with_skills(Skills::new(walker.skills.run, TOP_SKILL));
            tries.push((best, nearest.gait, FULL_CHARGE));
        }
        let setting = self.scene.trial_world(&start, &to)?;
        let range = |place: &Position| start.offset_to(place).with_z(0.0).length();
        let mut obstacle = None;
        for (walker, gait, ms) in tries {
            let command = command(gait, nearest.heading, ms);
            let flight = Flight::new(&setting, walker, start, &command, STEPS[0])?;
            let hit = flight.and_then(|it| it.obstacle);
            let hit = hit.filter(|(_, at)| range(at) < range(&to) + NEAR);
            obstacle = obstacle.or(hit.map(|(it, _)| Cause::blocked_by(it, &setting)));
        }
        Ok(Miss { has_no_footing: false, obstacle, needs })
    }

    fn skills_needed(&mut self, from: Position, to: Position) -> Result<Option<Skills>> {
        let walker = self.scene.walker;
        let Skills { run, jump, burden, .. } = walker.skills;
        for (raises_run, least) in [(false, jump), (true, jump.min(run))] {
            let skills = |level: u32| {
                let run = if raises_run { run.max(level) } else { run };
                Skills::new(run, jump.max(level)).with_burden(burden)
            };
            let hits =
                |level| Ok(!self.aim(walker.with_skills(skills(level)), from, to)?.hits.is_empty());
            if let Some(level) = least_skill(least, hits)? {
                return Ok(Some(skills(level)));
            }
        }
        Ok(None)
    }

    fn aim(&mut self, walker: Walker, from: Position, to: Position) -> Result<Jumps> {
        let mut jumps = Jumps { hits: Vec::new(), nearest_miss: None };
        let to = self.scene.in_true_cell(to)?;
        let Some(from) = self.scene.footing(from)? else { return Ok(jumps) };
        let setting = self.scene.trial_world(&from, &to)?;
        for gait in [Gait::Stand, Gait::Walk, Gait::Run] {
            let jumper = Jumper { setting: &setting, walker, from, to, gait, steps: &STEPS };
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
        let (gait, command) = (self.gait, command(self.gait, heading, ms));
        let flight = Flight::new(self.setting, self.walker, self.from, &command, tick)?;
        Ok(flight.filter(|it| it.has_landed).map(|flight| {
            let (lands, flight) = (flight.end(), flight.path);
            Jump {
                heading,
                gait,
                ms,
                lands,
                miss: lands.distance_to(&self.to),
                slack: None,
                flight,
            }
        }))
    }
}

fn command(gait: Gait, heading: f32, ms: u32) -> JumpCommand {
    let ahead = JumpCommand::ahead(heading.into(), gait != Gait::Run, ms.into());
    JumpCommand { forward: ahead.forward.filter(|_| gait != Gait::Stand), ..ahead }
}

/// The least multiple of `SKILL_STEP` above `fails` that passes. It climbs in doubling steps, since
/// a very high skill can leave too narrow a range of charges.
fn least_skill(fails: u32, mut passes: impl FnMut(u32) -> Result<bool>) -> Result<Option<u32>> {
    let (mut low, mut step, top) = (fails / SKILL_STEP, 8, TOP_SKILL / SKILL_STEP);
    while low < top {
        let mut high = top.min(low + step);
        if passes(high * SKILL_STEP)? {
            while high - low > 1 {
                let middle = low.midpoint(high);
                if passes(middle * SKILL_STEP)? { high = middle } else { low = middle }
            }
            return Ok(Some(high * SKILL_STEP));
        }
        (low, step) = (high, 2 * step);
    }
    Ok(None)
}

/// How many of 1, 2, 3 and so on pass before the first that fails, up to `most`.
fn count_while(most: u32, passes: impl Fn(u32) -> Result<bool>) -> Result<u32> {
    let mut count = 0;
    while count < most && passes(count + 1)? {
        count += 1;
    }
    Ok(count)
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
        command(self.gait, self.heading, self.ms).extent()
    }

    /// UtilityBelt's chat line for a hit, such as `/ub jumpsw 90 400`. It takes whole degrees, so
    /// this is `None` if the nearest is outside the [slack](Slack::degrees).
    pub fn chat(&self) -> Option<String> {
        let (heading, slack) = (libm::roundf(self.heading), self.slack.as_ref()?.degrees);
        let keys = match self.gait {
            Gait::Stand => "",
            Gait::Walk => "sw",
            Gait::Run => "w",
        };
        ((heading - self.heading).abs() <= slack + 0.01)
            .then(|| format!("/ub jump{keys} {} {}", heading % 360.0, self.ms))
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
