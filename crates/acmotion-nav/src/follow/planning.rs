//! Keeps a follower's course up to date, within its share of a tick's work.

use acmotion::saving::within;
use acmotion::{Position, saved_enums, saved_structs};

use super::course::Course;
use super::driver::Walking;
use super::{Destination, GaveUp, Tick, WORK_EACH};
use crate::find::{Corner, Finder, Hazard, NoTrail, Request, Sight};
use crate::scene::Scene;
use crate::{Error, Result, Via, Walker};

/// A target is looked for this often, in seconds, if it is within so many metres.
const LOOK_EVERY: f64 = 0.3;
const LOOK_RANGE: f32 = 25.0;
/// Lengths in the walker's radii: the longest tight way to a target that is taken without a plan,
const LONGEST_TIGHT: f32 = 8.0;
/// the longest leg that is made by cutting a corner off the end of a course,
const LONGEST_SHORT_CUT: f32 = 24.0;
/// how far on a course is joined again,
const REJOIN: f32 = 10.0;
/// and how much longer than twice the straight way a course may grow before it is planned afresh.
const ROUNDABOUT: f32 = 20.0;
/// A course is planned afresh no more often than this much work a second allows.
const REPLANNING: f64 = 40.0;
/// A target may be out of reach for a moment, so so many plans must fail, so many seconds apart.
const TRIES: u32 = 3;
const RETRY_AFTER: f64 = 1.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Planning {
    pub course: Course,
    /// While the target is in sight, the follower heads straight for it, and this says how roomily.
    pub sight: Option<Sight>,
    pending: Option<Box<Pending>>,
    /// The corner that the next plan is to lead to, and the corners after it.
    rejoins: Option<(Position, Vec<Corner>)>,
    is_look_due: bool,
    /// Whether the course has grown after its target, and when it may next be planned afresh.
    has_grown: bool,
    replan_after: f64,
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
    joint: Joint,
}

/// How a plan's corners join the course.
#[derive(Clone, Debug, PartialEq)]
enum Joint {
    Replace,
    /// After its end.
    Append,
    /// Before these corners, which are the rest of an earlier course.
    Rejoin(Vec<Corner>),
}

impl Planning {
    /// Drops the course, so that the next update plans afresh.
    pub fn discard(&mut self) {
        self.course.clear();
        (self.sight, self.pending, self.rejoins) = (None, None, None);
    }

    /// Plans a way back to the course some way on, which is far cheaper than a whole new course.
    pub fn rejoin(&mut self, me: &Walking) {
        let corner =
            self.course.skip(&me.position, REJOIN * me.radius).filter(|_| self.sight.is_none());
        let rest: Vec<_> = self.course.ahead().copied().collect();
        self.discard();
        if let Some(to) = corner.filter(|_| !rest.is_empty()) {
            self.rejoins = Some((to, rest));
        }
    }

    pub fn postpone(&mut self, seconds: f64) {
        self.replan_after += seconds;
        self.failures.1 += seconds;
        if let Some(pending) = &mut self.pending {
            pending.since += seconds;
        }
    }

    /// Whether a plan has been under way for so long that the body should wait for it.
    pub fn is_slow(&self, now: f64) -> bool {
        self.pending
            .as_ref()
            .is_some_and(|pending| pending.joint != Joint::Append && now - pending.since > 0.15)
    }

    /// Looks and plans as need be. True if the follower now goes another way.
    pub fn update(&mut self, tick: &mut Tick, is_careful: bool) -> Result<Result<bool, GaveUp>> {
        let has_way = self.sight.is_some() || !self.course.is_empty() || self.pending.is_some();
        // All who follow one target look together, and so share the cost of finding its spot.
        self.is_look_due |= !has_way && tick.me.now >= self.failures.1
            || has_way
                && tick.destination.target.is_some_and(|(id, _)| tick.is_due(LOOK_EVERY, id));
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
        let Tick { me, destination, navigator, work, .. } = tick;
        let was_in_sight = self.sight.is_some();
        let has_looked = std::mem::take(&mut self.is_look_due);
        let answer = navigator.with_finder(Walker::of(me.body)?, |finder, scene| {
            if has_looked {
                let before = finder.work();
                self.look(me, destination, finder, scene, is_careful)?;
                **work = work.saturating_sub(finder.work() - before);
            }
            let Some(pending) = self.pending.as_deref_mut() else { return Ok(None) };
            let (before, more) = (pending.work, WORK_EACH.min(**work));
            let answer =
                finder.plan(scene, me.body.id(), &pending.request, &mut pending.work, more)?;
            **work = work.saturating_sub(pending.work - before);
            Ok(answer)
        })?;
        let Some((answer, pending)) = answer.and_then(|it| Some((it, self.pending.take()?))) else {
            return Ok(Ok(was_in_sight != self.sight.is_some()));
        };
        match (answer, pending.joint) {
            (Ok(corners), Joint::Append) => self.course.extend(corners.into_iter().skip(1)),
            (Ok(corners), Joint::Rejoin(rest)) => self.course.set(corners.into_iter().chain(rest)),
            (Err(_), Joint::Rejoin(_)) => self.discard(),
            (Ok(corners), Joint::Replace) => {
                self.course.set(corners.into_iter());
                (self.failures, self.has_grown) = Default::default();
                self.replan_after = me.now + 1.0 + pending.work as f64 / REPLANNING;
            }
            (Err(no_trail), _) => {
                self.discard();
                self.failures = (self.failures.0 + 1, me.now + RETRY_AFTER);
                let may_retry = destination.target.is_some() && no_trail == NoTrail::NoWay;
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

    /// Heads straight for a target that is in sight. Otherwise it lets the course grow after the
    /// target, which is far cheaper than a search, or asks for a plan.
    fn look(
        &mut self,
        me: &Walking,
        destination: &Destination,
        finder: &mut Finder,
        scene: &mut Scene,
        is_careful: bool,
    ) -> Result<()> {
        let to = if destination.is_on_ground {
            destination.position
        } else {
            scene.on_floor(destination.position)?
        };
        let (mut from, mut joint) = (me.position, Joint::Replace);
        let reach = destination.target.map(|(_, reach)| 0.8 * reach);
        if let Some(reach) = reach {
            let mut sight = |from: Position, range: f32| -> Result<Option<Sight>> {
                let gap = from.distance_to(&to);
                if gap > range {
                    return Ok(None);
                }
                let is_short = gap < LONGEST_TIGHT * me.radius && !is_careful;
                let seen = finder.sight(scene, from, to, &self.hazards)?;
                Ok((seen == Sight::Roomy || seen == Sight::Tight && is_short).then_some(seen))
            };
            self.sight = sight(from, LOOK_RANGE)?;
            if let Some(seen) = self.sight {
                // If the target goes out of sight, this is where it was last seen.
                self.course.set([from, to].map(|at| corner_in_sight(at, seen)).into_iter());
                (self.pending, self.rejoins, self.failures) = Default::default();
                return Ok(());
            }
            if self.pending.is_some() {
                return Ok(());
            }
            let longest = 2.0 * from.distance_to(&to) + ROUNDABOUT * me.radius;
            let is_roundabout = self.has_grown
                && me.now >= self.replan_after
                && self.course.remaining(&from) > longest;
            if let Some(end) =
                self.course.end().filter(|_| !self.course.is_empty() && !is_roundabout)
            {
                if end.distance_to(&to) <= reach {
                    return Ok(());
                }
                let mut seen = None;
                while let Some(corner) = self.course.before_end()
                    && sight(corner, LONGEST_SHORT_CUT * me.radius)? == Some(Sight::Roomy)
                {
                    self.course.drop_end();
                    seen = Some(Sight::Roomy);
                }
                self.has_grown = true;
                if let Some(seen) = if seen.is_some() { seen } else { sight(end, LOOK_RANGE)? } {
                    self.course.extend([corner_in_sight(to, seen)].into_iter());
                    return Ok(());
                }
                (from, joint) = (end, Joint::Append);
            }
        }
        let (to, reach, joint) = match self.rejoins.take() {
            Some((corner, rest)) => (corner, Some(0.5 * me.radius), Joint::Rejoin(rest)),
            None => (to, reach, joint),
        };
        let (hazards, shunned_portals) = (self.hazards.clone(), self.shunned_portals.clone());
        let request = Request { from, to, reach, hazards, shunned_portals, is_careful };
        self.pending = Some(Box::new(Pending { request, work: 0, since: me.now, joint }));
        Ok(())
    }
}

fn corner_in_sight(position: Position, sight: Sight) -> Corner {
    let is_tight = sight != Sight::Roomy;
    Corner { position, via: Via::Walk, room: if is_tight { 0.0 } else { 1.0 }, is_tight }
}

saved_structs! {
    Planning {
        course, sight, pending, rejoins, is_look_due, has_grown, replan_after, hazards,
        shunned_portals, blame, failures,
    } if |planning| planning.failures.0 <= TRIES;
    Pending { request, work: within(0..=u64::MAX / 2), since, joint };
}

saved_enums! {
    Joint { 0 => Replace, 1 => Append, 2 => Rejoin(corners) };
}
