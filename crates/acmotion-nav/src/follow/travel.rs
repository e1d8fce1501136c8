//! A tick of getting nearer, and what to do when that fails.

use acmotion::{Hold, Motion, Surface, Vec3};

use super::avoid::{Approach, Detour, HELD_UP, obstacle};
use super::course::Guidance;
use super::driver::{Heading, Keys};
use super::itinerary::NodeTask;
use super::phase::Phase;
use super::{Decision, FollowEvent, Follower, GaveUp, Tick, level};
use crate::find::{Corner, Hazard, Sight};
use crate::{Result, Via};

/// Other bodies are looked for this often, in seconds: with none in the way of late, and among them.
const SCAN_EVERY: [f64; 2] = [0.25, 0.17];
/// After so many setbacks in one place, the whole course is in doubt.
const REJOINS: usize = 2;
/// Seconds without progress:
/// until a follower that is alone has stuck,
const STUCK_ALONE: f32 = 0.7;
/// until one among bodies settles for where it is, if that is near its goal,
const CROWDED: f32 = 3.5;
/// and until one among bodies has stuck.
const STUCK_IN_COMPANY: f32 = 4.0;
/// Within this many of its radii of its goal, a follower is near it.
const NEAR: f32 = 24.0;
/// How far a follower may swing wide in the open with its target in sight, in its radii.
const CHASE_ROOM: f32 = 4.0;
/// What a spot costs in metres where the follower has stuck, for each time that it has.
const STICKY: f32 = 3.0;

impl Follower {
    pub(super) fn travel(&mut self, tick: &mut Tick) -> Result<Decision> {
        if !tick.me.body.on_ground() {
            // It may be wedged, or sliding for ever.
            self.progress.idle += 0.1 * tick.me.elapsed;
            return match self.progress.idle > STUCK_IN_COMPANY {
                true => self.set_back(tick, tick.me.facing),
                false => Ok(Keys { turn: 0.0, ..tick.me.down }.into()),
            };
        }
        if self.has_caught_up(tick, 0.0)? {
            return Ok(self.rest(tick, FollowEvent::Arrived));
        }
        let had_way = !self.planning.course.is_empty();
        let is_new = match self.planning.update(tick, self.progress.has_had_setback())? {
            Ok(is_new) => is_new,
            Err(why) => return Ok(self.give_up(why)),
        };
        let (me, destination) = (&tick.me, tick.destination);
        let (heading, corner, is_tight, remaining) = if let Some(sight) = self.planning.sight {
            let corner = me.position.offset_to(&destination.position);
            let (gap, is_tight) = (corner.length(), sight == Sight::Tight);
            let room = if is_tight { 0.0 } else { CHASE_ROOM * me.radius };
            let reach = destination.target.map_or(0.0, |(_, reach)| reach);
            let heading = Heading {
                way: level(corner),
                room,
                point: Some(gap + reach),
                stops: false,
                may_run: true,
            };
            (heading, corner, is_tight, gap)
        } else if self.planning.is_slow(me.now) {
            return Ok(Decision::default());
        } else if self.planning.course.is_empty() && !is_new {
            // A plan is due in a tick or two, unless the last one failed.
            self.progress.idle += me.elapsed;
            let is_brief = self.progress.idle < HELD_UP;
            return Ok(if is_brief { me.down } else { Keys::default() }.into());
        } else {
            let stop = self.stopping_distance(tick);
            let has_course = !self.planning.course.is_empty();
            match self.planning.course.guide(me, stop) {
                Guidance::Head { heading, corner, is_tight } => {
                    (heading, corner, is_tight, self.planning.course.remaining(&me.position))
                }
                Guidance::Exit(corner) => return Ok(self.take_exit(corner, me.now)),
                // Going round others takes a body off its line, which is no setback.
                Guidance::Lost if self.is_in_company(me.now) => {
                    self.planning.rejoin(me);
                    return Ok(me.down.into());
                }
                Guidance::Lost => return self.set_back(tick, me.facing),
                Guidance::End if destination.target.is_none() => {
                    return Ok(self.begin_next_task(me, FollowEvent::Arrived));
                }
                // The target has moved on, or a plan that ends at once gets no nearer to it.
                Guidance::End if has_course && is_new && self.progress.idle > STUCK_ALONE => {
                    return self.set_back(tick, me.facing);
                }
                Guidance::End => {
                    self.progress.idle += me.elapsed;
                    return Ok(if has_course { me.down } else { Keys::default() }.into());
                }
            }
        };
        // Among bodies the way changes all the time, and that must not pass for progress.
        if is_new && !self.is_in_company(me.now) {
            self.progress.remeasure(remaining);
            // Waiting for a plan is no fault of the body's.
            if !had_way {
                self.progress.idle = 0.0;
            }
        }
        let is_turning = me.down.forward.is_none() && me.down.turn != 0.0;
        if self.progress.note(me, destination.position, remaining, is_turning) {
            self.progress = Default::default();
            self.planning.hazards.retain(|hazard| hazard.toll.is_infinite());
        }
        let idle = self.progress.idle;
        if tick.is_due(SCAN_EVERY[usize::from(self.is_in_company(me.now))], self.body) {
            let way = heading.way;
            let target = destination.target.map(|(id, _)| id);
            let is_last_leg = self.planning.course.ahead().nth(1).is_none();
            let ring = (is_last_leg && remaining < NEAR * me.radius)
                .then(|| tick.ring(self.distance.unwrap_or(0.0)));
            let approach = Approach { way, corner, remaining, is_tight, idle, target, ring };
            self.avoidance.scan(me, &approach, tick.navigator, tick.world)?;
        }
        let is_in_company = self.is_in_company(me.now);
        let has_joined = matches!(self.avoidance.detour, Detour::Join(metres)
            if remaining < metres + me.pace().coast && metres > tick.ring(0.0).reach);
        if has_joined || is_in_company && idle > CROWDED && self.is_near_goal(remaining, me.radius)
        {
            return Ok(match destination.target {
                Some(_) => self.rest(tick, FollowEvent::Crowded),
                None => self.begin_next_task(me, FollowEvent::Crowded),
            });
        }
        if idle > if is_in_company { STUCK_IN_COMPANY } else { STUCK_ALONE } {
            return self.set_back(tick, heading.way);
        }
        // At a run it would swing wide of every gap in a crowd.
        let may_run =
            !is_in_company || idle <= HELD_UP && !is_tight && remaining > NEAR / 2.0 * me.radius;
        Ok(match self.avoidance.detour {
            Detour::None | Detour::Push | Detour::Join(_) => {
                me.head(Heading { may_run, ..heading }).into()
            }
            Detour::Swerve(way) => {
                let room = if is_tight { 0.0 } else { me.radius };
                me.head(Heading { way, room, point: None, stops: false, may_run }).into()
            }
            Detour::Wait => me.face(heading.way).into(),
            Detour::Door { fixture, body } => {
                self.phase = Phase::at_door(fixture, body, me.now);
                FollowEvent::OpenDoor { fixture, body }.into()
            }
        })
    }

    /// Whether the body is within its reach of its target, and `slack` metres more, with no wall
    /// between them.
    pub(super) fn has_caught_up(&self, tick: &Tick, slack: f32) -> Result<bool> {
        let Some((_, reach)) = tick.destination.target else { return Ok(false) };
        let (me, target) = (tick.me.position, tick.destination.position);
        let (offset, waist) = (me.offset_to(&target), tick.me.body.height() / 2.0);
        if offset.with_z(0.0).length() > reach + slack {
            return Ok(false);
        }
        let is_level =
            offset.z.abs() < waist.max(0.3 * reach) + slack || !tick.destination.is_on_ground;
        Ok(is_level
            && (slack > 0.0
                || self.planning.sight.is_some()
                || crate::scene::is_in_view(tick.world, me, target, waist)?))
    }

    /// Whether a creature has been in the way since shortly before the last progress.
    fn is_in_company(&self, now: f64) -> bool {
        self.avoidance
            .last_blocked
            .is_some_and(|when| now - when < 1.0 + f64::from(self.progress.idle))
    }

    /// A place that is behind a queue is not near, though the way there may be short.
    fn is_near_goal(&self, remaining: f32, radius: f32) -> bool {
        let is_last_leg = self.planning.course.ahead().nth(1).is_none();
        remaining < if is_last_leg { NEAR } else { NEAR / 4.0 } * radius
    }

    /// How far from the end of its course the body lets go of the keys. `None` if it runs through.
    fn stopping_distance(&self, tick: &Tick) -> Option<f32> {
        match self.itinerary.as_ref().and_then(|itinerary| itinerary.peek()) {
            Some(NodeTask::Go(_)) => None,
            Some(_) => Some(0.0),
            None if tick.destination.target.is_some() => None,
            None => Some(self.distance.unwrap_or(0.0)),
        }
    }

    fn take_exit(&mut self, corner: Corner, now: f64) -> Decision {
        match corner.via {
            Via::Jump(leap) => self.phase = Phase::aiming(leap, now),
            Via::Portal(fixture) => {
                self.phase = Phase::at_portal(fixture, now);
                return FollowEvent::UsePortal { fixture }.into();
            }
            Via::Walk => {}
        }
        Decision::default()
    }

    /// Backs off from whatever lies along `way` and plans again, or gives up.
    pub(super) fn set_back(&mut self, tick: &Tick, way: Vec3) -> Result<Decision> {
        let me = &tick.me;
        let obstacle = obstacle(me, way * (2.0 * me.radius), tick.world)?;
        let Some(times) = self.progress.set_back(me) else {
            return Ok(self.give_up(GaveUp::Stuck { at: me.position, obstacle }));
        };
        let toll = STICKY * times as f32;
        if let Some(Surface::Body(id)) = obstacle.map(|obstacle| obstacle.surface) {
            let other = tick.world.body(id)?;
            let (place, radius) = (other.position(), other.radius() + me.radius);
            self.planning.hazards.push(Hazard { place, radius, toll });
        } else if times > 1 {
            // The first time, the body has most likely just missed its line.
            let radius = 1.5 * me.radius;
            let place =
                acmotion::Position { origin: me.position.origin + way * radius, ..me.position };
            self.planning.hazards.push(Hazard { place, radius, toll });
        }
        if times <= REJOINS {
            self.planning.rejoin(me);
        } else {
            self.planning.discard();
        }
        self.avoidance.keeps_left ^= true;
        // Two that have jammed each other must not do the same again.
        let choice = (self.body.to_bits() as usize).wrapping_add(times);
        let sidestep =
            [None, Some(Motion::SIDE_STEP_LEFT), Some(Motion::SIDE_STEP_RIGHT)][choice % 3];
        let keys =
            Keys { forward: Some((Motion::WALK_BACKWARDS, Hold::Walk)), sidestep, turn: 0.0 };
        self.phase = Phase::BackingOff { keys, until: me.now + 0.15 + 0.1 * times as f64 };
        Ok(Decision { keys, event: Some(FollowEvent::Stuck), ..Decision::default() })
    }
}
