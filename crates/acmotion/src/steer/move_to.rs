//! A move-to or turn-to in progress: a turn, a walk and a last turn, any of which may be left out.

use arrayvec::ArrayVec;

use super::bearing::{bearing, clockwise, gap, wrapped};
use super::progress::Progress;
use super::target::{Report, TargetTracker};
use super::{Goal, MoveFailure, MoveParams, MoveStatus, Size, SteeredBody, Target};
use crate::hash::{Hashed, hash_all};
use crate::motion::MotionInterpreter;
use crate::saving::within;
use crate::shortcuts::Shortcut;
use crate::space::{EPSILON, Vec3};
use crate::{BodyId, Hold, Motion, Position, saved_enums, saved_structs};

/// A walker that is more than this many degrees off turns as it goes.
const MAX_HEADING_ERROR: f32 = 20.0;
/// Just under and just over its tangent. Outside these, the answer needs no arctangent.
const TANGENT_BOUNDS: (f32, f32) = (0.36, 0.368);

#[derive(Clone, Copy, Debug)]
enum Leg {
    TurnTo(f32),
    Walk,
}

/// How a walk goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Direction {
    Toward,
    /// Away from the goal, facing it.
    BackAway,
    /// Away from the goal, with its back to it.
    Flee,
}

#[derive(Clone, Debug)]
pub(super) struct MoveTo {
    /// The legs that remain, in order.
    legs: ArrayVec<Leg, 3>,
    /// A walk overwrites `hold` with its own choice, which later turns then use.
    params: MoveParams,
    start: Position,
    /// If the goal is a body, where it was at the last report that showed it to have moved.
    goal: Position,
    goal_size: Size,
    tracker: Option<TargetTracker>,
    direction: Direction,
    /// The motion of the first leg, once that has begun.
    motion: Option<Motion>,
    /// A turn made while walking.
    course_turn: Option<Motion>,
    progress: Progress,
}

impl MoveTo {
    /// A move with no legs, which arrives at once.
    pub fn new(
        params: MoveParams,
        me: &SteeredBody,
        goal: Position,
        body: Option<(BodyId, &Target)>,
    ) -> Self {
        Self {
            legs: ArrayVec::new(),
            params,
            start: me.position,
            goal,
            goal_size: body.map_or(Size::default(), |(_, target)| target.size),
            tracker: body.map(|(id, target)| TargetTracker::new(id, target)),
            direction: Direction::Toward,
            motion: None,
            course_turn: None,
            progress: Progress::new(0.0, me.now),
        }
    }

    /// A move to `goal`, which is where `body` is if there is one.
    pub fn moving(
        params: MoveParams,
        me: &SteeredBody,
        goal: Position,
        body: Option<(BodyId, &Target)>,
    ) -> Self {
        let mut move_to = Self::new(params, me, goal, body);
        let bearing = bearing(&me.position, &goal).unwrap_or(0.0);
        // For a place, retail measures before it has taken the parameters, so it ignores the cylinders.
        let distance = match body {
            Some(_) => move_to.distance(me),
            None => me.position.distance_to(&goal),
        };
        if move_to.choose_direction(distance).is_some() {
            move_to.legs.extend([Leg::TurnTo(bearing), Leg::Walk]);
        }
        if let Some(heading) = params.final_heading {
            let from = if body.is_some() { bearing } else { 0.0 };
            move_to.legs.push(Leg::TurnTo(wrapped(from + heading)));
        }
        move_to
    }

    pub fn turning(
        params: MoveParams,
        me: &SteeredBody,
        heading: f32,
        body: Option<(BodyId, &Target)>,
    ) -> Self {
        let mut move_to = Self::new(params, me, me.position, body);
        move_to.legs.push(Leg::TurnTo(wrapped(heading)));
        move_to
    }

    pub fn target(&self) -> Option<BodyId> {
        self.tracker.map(|tracker| tracker.id)
    }

    /// `None` for a turn that follows no body, whose `goal` is its start.
    pub fn goal(&self) -> Option<Goal> {
        let place = (self.goal != self.start).then_some(Goal::Place(self.goal));
        self.target().map(Goal::Body).or(place)
    }

    pub fn restart_progress(&mut self, me: &SteeredBody) {
        let is_walking = matches!(self.legs.first(), Some(Leg::Walk));
        let value = if is_walking { self.distance(me) } else { me.position.heading() };
        self.progress = Progress::new(value, me.now);
    }

    /// The body to stick to on arrival.
    pub fn sticks_to(&self) -> Option<BodyId> {
        self.target().filter(|_| self.params.sticky)
    }

    #[inline]
    fn distance(&self, me: &SteeredBody) -> f32 {
        match self.params.between_cylinders {
            true => gap(&me.position, me.size, &self.goal, self.goal_size),
            false => me.position.distance_to(&self.goal),
        }
    }

    /// `None` if the distance to the goal is right already.
    fn choose_direction(&self, distance: f32) -> Option<Direction> {
        let MoveParams { move_towards, move_away, min_distance, .. } = self.params;
        if move_away && !move_towards {
            (distance < min_distance).then_some(Direction::Flee)
        } else if distance > self.params.distance {
            Some(Direction::Toward)
        } else {
            (move_away && distance - min_distance < EPSILON).then_some(Direction::BackAway)
        }
    }

    /// Begins the first leg that has anything to do, or begins it again after a landing.
    pub fn begin(
        &mut self,
        me: &SteeredBody,
        interpreter: &mut MotionInterpreter,
    ) -> Option<MoveStatus> {
        loop {
            let motion = match self.legs.first() {
                None => return Some(MoveStatus::Arrived),
                Some(Leg::TurnTo(_)) if interpreter.is_busy() => return None,
                Some(&Leg::TurnTo(heading)) => self.plan_turn(heading, me),
                Some(Leg::Walk) => self.plan_walk(me),
            };
            match motion {
                None => self.end_leg(interpreter),
                Some(motion) if interpreter.start(motion, self.params.hold, self.params.speed) => {
                    self.motion = Some(motion);
                    return None;
                }
                Some(_) => return Some(MoveStatus::Failed(MoveFailure::NoSuchMotion)),
            }
        }
    }

    fn plan_turn(&mut self, heading: f32, me: &SteeredBody) -> Option<Motion> {
        let facing = me.position.heading();
        self.progress = Progress::new(facing, me.now);
        match clockwise(facing, heading) {
            turn if turn == 0.0 || turn + EPSILON > 360.0 => None,
            turn if turn <= 180.0 => Some(Motion::TURN_RIGHT),
            _ => Some(Motion::TURN_LEFT),
        }
    }

    fn plan_walk(&mut self, me: &SteeredBody) -> Option<Motion> {
        let distance = self.distance(me);
        self.direction = self.choose_direction(distance)?;
        self.progress = Progress::new(distance, me.now);
        let params = &mut self.params;
        let is_far = distance - params.distance > params.run_beyond;
        let runs = params.can_charge || params.can_run && (is_far || !params.can_walk);
        params.hold = if runs { Hold::Run } else { Hold::Walk };
        Some(if self.direction == Direction::BackAway {
            Motion::WALK_BACKWARDS
        } else {
            Motion::WALK_FORWARD
        })
    }

    fn end_leg(&mut self, interpreter: &mut MotionInterpreter) {
        self.legs.remove(0);
        self.stop(interpreter);
    }

    /// Stops the motions that the move started.
    pub fn stop(&mut self, interpreter: &mut MotionInterpreter) {
        for motion in [self.motion.take(), self.course_turn.take()].into_iter().flatten() {
            interpreter.stop(motion, self.params.hold);
        }
    }

    /// Reads the target's report.
    pub fn follow(&mut self, report: &Report) {
        if self.tracker.as_mut().is_some_and(|tracker| tracker.read(report)) {
            self.goal = report.position;
            if matches!(self.legs.first(), Some(Leg::Walk)) {
                self.progress.goal_moved(self.direction != Direction::Toward, report.time);
            }
        }
    }

    /// Steers after a step in contact. A turn that has ended snaps `me` to its heading.
    pub fn update(
        &mut self,
        me: &mut SteeredBody,
        interpreter: &mut MotionInterpreter,
    ) -> Option<MoveStatus> {
        match (self.legs.first(), self.motion) {
            (Some(Leg::Walk), _) => self.walk(me, interpreter),
            (Some(&Leg::TurnTo(heading)), Some(motion)) => {
                self.turn(heading, motion, me, interpreter)
            }
            _ => self.begin(me, interpreter),
        }
    }

    fn turn(
        &mut self,
        heading: f32,
        motion: Motion,
        me: &mut SteeredBody,
        interpreter: &mut MotionInterpreter,
    ) -> Option<MoveStatus> {
        let facing = me.position.heading();
        let is_to_the_right =
            if (facing - heading).abs() <= 180.0 { facing > heading } else { facing < heading };
        if is_to_the_right != (motion == Motion::TURN_RIGHT) {
            let is_turning = self.progress.check_turn(facing, me.now);
            return self.progress.report(is_turning, interpreter.is_busy());
        }
        me.position.rotation = me.position.rotation.turned_to(heading);
        self.end_leg(interpreter);
        self.begin(me, interpreter)
    }

    fn walk(
        &mut self,
        me: &SteeredBody,
        interpreter: &mut MotionInterpreter,
    ) -> Option<MoveStatus> {
        let course_turn = if interpreter.is_busy() { None } else { self.needed_course_turn(me) };
        match (self.course_turn, course_turn) {
            (old, Some(new)) if old != course_turn => {
                interpreter.start(new, self.params.hold, self.params.speed)
            }
            (Some(old), None) => interpreter.stop(old, self.params.hold),
            _ => false,
        };
        self.course_turn = course_turn;

        let distance = self.distance(me);
        if let Some(tracker) = &mut self.tracker {
            tracker.update_lookahead(distance, me.velocity.length());
        }
        let is_away = self.direction != Direction::Toward;
        // Retail sees neither arrival nor the fail distance while it finds no progress.
        if !self.progress.check_walk(distance, is_away, me.now) {
            return self.progress.report(false, interpreter.is_busy());
        }
        self.progress.report(true, false);
        let params = &self.params;
        if if is_away { distance >= params.min_distance } else { distance <= params.distance } {
            self.end_leg(interpreter);
            return self.begin(me, interpreter);
        }
        (self.start.distance_to(&me.position) > params.fail_distance)
            .then_some(MoveStatus::Failed(MoveFailure::TooFar))
    }

    fn needed_course_turn(&self, me: &SteeredBody) -> Option<Motion> {
        let toward = me.position.offset_to(&self.goal).with_z(0.0);
        let course = if self.direction == Direction::Flee { -toward } else { toward };
        let facing = me.position.rotation * Vec3::Y;
        let (ahead, left) = (facing.dot(course), facing.cross(course).z);
        let is_on_course = left.abs() < TANGENT_BOUNDS.0 * ahead;
        // Nearly straight behind, rounding decides the side, so that is left to the exact path.
        let is_off_course = left.abs() > TANGENT_BOUNDS.1 * ahead && left.abs() > -0.01 * ahead;
        if Shortcut::PlainBearing
            .is_taken_if((is_on_course || is_off_course) && ahead.abs() + left.abs() > 0.01)
        {
            return is_off_course.then_some(if left > 0.0 {
                Motion::TURN_LEFT
            } else {
                Motion::TURN_RIGHT
            });
        }

        let bearing = bearing(&me.position, &self.goal).unwrap_or(0.0);
        let heading =
            if self.direction == Direction::Flee { wrapped(bearing + 180.0) } else { bearing };
        match clockwise(me.position.heading(), heading) {
            turn if turn <= MAX_HEADING_ERROR || turn >= 360.0 - MAX_HEADING_ERROR => None,
            turn if turn < 180.0 => Some(Motion::TURN_RIGHT),
            _ => Some(Motion::TURN_LEFT),
        }
    }
}

impl Hashed for MoveTo {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        let Self {
            legs,
            params,
            start,
            goal,
            goal_size,
            tracker,
            direction,
            motion,
            course_turn,
            progress,
        } = self;
        feed(legs.len() as u32);
        for leg in legs {
            match *leg {
                Leg::TurnTo(heading) => heading.hash(feed),
                Leg::Walk => feed(u32::MAX),
            }
        }
        hash_all!(feed; params, start, goal, goal_size.radius, goal_size.height, tracker, progress);
        hash_all!(feed; *direction as u32, motion.map(|motion| motion.0), course_turn.map(|motion| motion.0));
    }
}

saved_structs! {
    MoveTo {
        legs, params, start, goal, goal_size, tracker, direction, motion, course_turn, progress,
    };
    Size { radius: within(-1e7..=1e7), height: within(-1e7..=1e7) };
}

saved_enums! {
    Leg { 0 => TurnTo(heading: within(0.0..=360.0)), 1 => Walk };
    Direction { 0 => Toward, 1 => BackAway, 2 => Flee };
}
