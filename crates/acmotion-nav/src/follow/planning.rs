//! Keeps a follower's course up to date, within its share of a tick's work.

use acmotion::Position;

use super::course::Course;
use super::{GaveUp, Tick, WORK_EACH};
use crate::find::{Corner, Hazard, NoTrail, Request, Sight};
use crate::{Error, Result, Via, Walker};

/// A target is looked for this often, in seconds, if it is within so many metres.
const LOOK_EVERY: f64 = 0.3;
const LOOK_RANGE: f32 = 40.0;
/// A course is made anew once its end is off its target by this share of the way that is left.
const DRIFT: f32 = 0.4;
/// A tight way to a target is taken without a plan up to this length, in the walker's radii.
const LONGEST_TIGHT: f32 = 8.0;
/// A target may be out of reach for a moment, so so many plans must fail, so many seconds apart.
const TRIES: u32 = 3;
const RETRY_AFTER: f64 = 1.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Planning {
    pub course: Course,
    /// While the target is in sight, the follower heads straight for it, and this says how roomily.
    pub sight: Option<Sight>,
    pending: Option<Box<Pending>>,
    is_look_due: bool,
    pub hazards: Vec<Hazard>,
    pub shunned_portals: Vec<usize>,
    /// What to blame if there is now no way.
    pub blame: Option<GaveUp>,
    /// How many plans in a row have failed, and when to try again.
    failures: (u32, f64),
}

/// A plan in progress. The navigator keeps its state, or else makes that again from these.
#[derive(Clone, Debug, PartialEq)]
struct Pending {
    request: Request,
    work: u64,
    since: f64,
}

impl Planning {
    /// Drops the course, so that the next update plans afresh.
    pub fn discard(&mut self) {
        self.course.clear();
        (self.sight, self.pending) = (None, None);
    }

    /// Whether a plan has been under way for so long that the body should wait for it.
    pub fn is_slow(&self, now: f64) -> bool {
        self.pending.as_ref().is_some_and(|pending| now - pending.since > 0.15)
    }

    /// Looks and plans as need be. True if there is a new course.
    pub fn update(&mut self, tick: &mut Tick, is_careful: bool) -> Result<Result<bool, GaveUp>> {
        let has_way = self.sight.is_some() || !self.course.is_empty() || self.pending.is_some();
        // All who follow one target look together, and so share the cost of finding its spot.
        self.is_look_due |= !has_way && tick.me.now >= self.failures.1
            || has_way && tick.quarry.target.is_some_and(|(id, _)| tick.is_due(LOOK_EVERY, id));
        if !self.is_look_due && self.pending.is_none() || *tick.work == 0 {
            return Ok(Ok(false));
        }
        match self.look_and_plan(tick, is_careful) {
            // The goal is the caller's, and may be anything.
            Err(Error::Engine(
                acmotion::Error::NoSuchCell(_)
                | acmotion::Error::InvalidArgument { .. }
                | acmotion::Error::Location(_),
            )) => Ok(Err(GaveUp::NoFooting)),
            outcome => outcome,
        }
    }

    fn look_and_plan(&mut self, tick: &mut Tick, is_careful: bool) -> Result<Result<bool, GaveUp>> {
        let Tick { me, quarry, navigator, work, .. } = tick;
        let was_in_sight = self.sight.is_some();
        let answer = navigator.with_finder(Walker::of(me.body)?, |finder, scene| {
            let before = finder.work();
            if std::mem::take(&mut self.is_look_due) {
                let to = if quarry.is_on_ground {
                    quarry.position
                } else {
                    scene.on_floor(quarry.position)?
                };
                let (from, gap) = (me.position, me.position.distance_to(&to));
                let seen = match quarry.target.is_some() && gap < LOOK_RANGE {
                    true => finder.sight(scene, from, to, &self.hazards)?,
                    false => Sight::Blocked,
                };
                let is_short = gap < LONGEST_TIGHT * me.radius && !is_careful;
                self.sight =
                    (seen == Sight::Roomy || seen == Sight::Tight && is_short).then_some(seen);
                if self.sight.is_some() {
                    // If the target goes out of sight, this is where it was last seen.
                    self.course.set([from, to].map(|at| corner_in_sight(at, seen)).into_iter());
                    (self.pending, self.failures) = (None, Default::default());
                } else if self.pending.is_none() && self.is_stale(&from, &to, me.radius) {
                    let request = Request {
                        from,
                        to,
                        reach: quarry.target.map(|(_, reach)| 0.8 * reach),
                        hazards: self.hazards.clone(),
                        shunned_portals: self.shunned_portals.clone(),
                        is_careful,
                    };
                    self.pending = Some(Box::new(Pending { request, work: 0, since: me.now }));
                }
            }
            **work = work.saturating_sub(finder.work() - before);
            let Some(pending) = self.pending.as_deref_mut() else { return Ok(None) };
            let (before, more) = (pending.work, WORK_EACH.min(**work));
            let answer =
                finder.plan(scene, me.body.id(), &pending.request, &mut pending.work, more)?;
            **work = work.saturating_sub(pending.work - before);
            Ok(answer)
        })?;
        let Some(answer) = answer else { return Ok(Ok(was_in_sight != self.sight.is_some())) };
        self.discard();
        match answer {
            Ok(corners) => {
                self.course.set(corners.into_iter());
                self.failures = Default::default();
            }
            Err(no_trail) => {
                self.failures = (self.failures.0 + 1, me.now + RETRY_AFTER);
                let may_retry = quarry.target.is_some() && no_trail == NoTrail::NoWay;
                if !may_retry || self.failures.0 == TRIES {
                    return Ok(Err(match no_trail {
                        NoTrail::NoWay => self.blame.unwrap_or(GaveUp::NoWay),
                        NoTrail::NoFooting => GaveUp::NoFooting,
                        NoTrail::OutOfBudget => self.blame.unwrap_or(GaveUp::OutOfBudget),
                    }));
                }
            }
        }
        Ok(Ok(true))
    }

    fn is_stale(&self, from: &Position, goal: &Position, radius: f32) -> bool {
        let allowed = (DRIFT * self.course.remaining(from)).max(4.0 * radius);
        self.course.is_empty()
            || self.course.end().is_some_and(|end| end.distance_to(goal) > allowed)
    }
}

fn corner_in_sight(position: Position, sight: Sight) -> Corner {
    let is_tight = sight != Sight::Roomy;
    Corner { position, via: Via::Walk, room: if is_tight { 0.0 } else { 1.0 }, is_tight }
}
