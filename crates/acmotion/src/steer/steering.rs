//! All that steers one body.

use super::bearing::bearing;
use super::correction::Corrections;
use super::journey::Journey;
use super::leash::Leash;
use super::stick::Stick;
use super::{MoveFailure, MoveParams, Report, Size, Target};
use crate::hash::hash_all;
use crate::motion::Motor;
use crate::{BodyId, Frame, Position, Quat, Vec3};

/// The body that is steered, as it is now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Subject {
    pub position: Position,
    pub size: Size,
    /// Whether it touches ground, walkable or steep.
    pub in_contact: bool,
    /// How far its last step really took it, over that step's time: m/s in world axes.
    pub velocity: Vec3,
    /// The tick's clock, in seconds.
    pub now: f64,
}

/// A [`Goal`](super::Goal), with its body looked up.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Aim {
    Place(Position),
    Body(BodyId, Target),
    /// As when it casts a spell on itself. It stops, and has arrived.
    Itself,
}

impl Aim {
    /// Where to go, and the body that is there. `None` if there is nowhere to go.
    fn parts(&self) -> Option<(Position, Option<(BodyId, &Target)>)> {
        match self {
            Self::Place(place) => Some((*place, None)),
            Self::Body(id, target) => Some((target.position, Some((*id, target)))),
            Self::Itself => None,
        }
    }
}

/// What a move-to or turn-to has to tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Arrived,
    Failed(MoveFailure),
    /// It is still trying.
    NoProgress,
}

/// What a body must do after its steering's turn.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub(crate) struct Steered {
    /// The rotation to snap to, at the end of a turn.
    pub rotation: Option<Quat>,
    pub outcome: Option<Outcome>,
}

/// One body's steering. It is a null pointer until the body is first steered, corrected, leashed
/// or followed. Parameters and positions must have been validated.
#[derive(Clone, Debug, Default)]
pub(crate) struct Steering(Option<Box<State>>);

#[derive(Clone, Debug, Default)]
struct State {
    task: Task,
    corrections: Corrections,
    leash: Option<Leash>,
    /// Whether it makes reports. In retail a body does for good, once it follows or is followed.
    reports: bool,
    report: Option<Report>,
}

#[derive(Clone, Debug, Default)]
#[expect(clippy::large_enum_variant, reason = "it is boxed already, and orders allocate nothing")]
enum Task {
    #[default]
    None,
    Journey(Journey),
    Stick(Stick),
}

impl Steering {
    fn state(&mut self) -> &mut State {
        self.0.get_or_insert_default()
    }

    /// Whether a step may leave out `adjust`, `update` and `due_placement`.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.0.as_deref().is_none_or(|state| {
            matches!(state.task, Task::None)
                && state.corrections.is_idle()
                && state.leash.is_none()
                && !state.reports
        })
    }

    /// Whether a move-to or turn-to is in progress.
    pub fn is_steering(&self) -> bool {
        self.0.as_deref().is_some_and(|state| matches!(state.task, Task::Journey(_)))
    }

    /// The body that it is steered toward or stuck to, which `adjust` and `update` must be shown.
    #[inline]
    pub fn target(&self) -> Option<BodyId> {
        match &self.0.as_deref()?.task {
            Task::None => None,
            Task::Journey(journey) => journey.target(),
            Task::Stick(stick) => Some(stick.target),
        }
    }

    /// Another body has been ordered toward this one, which makes reports from now on.
    pub fn be_followed(&mut self) {
        self.state().reports = true;
    }

    /// For a follower's [`Target`].
    pub fn report(&self) -> Option<Report> {
        self.0.as_deref()?.report
    }

    pub fn move_to(
        &mut self,
        aim: &Aim,
        params: MoveParams,
        me: &Subject,
        motor: &mut Motor,
    ) -> Option<Outcome> {
        let Some((goal, body)) = aim.parts() else { return self.stay(me, motor) };
        self.set_off(Journey::moving(params, me, goal, body), true, me, motor)
    }

    /// Turns to `heading` degrees.
    pub fn turn_to(
        &mut self,
        heading: f32,
        params: MoveParams,
        me: &Subject,
        motor: &mut Motor,
    ) -> Option<Outcome> {
        self.set_off(Journey::turning(params, me, heading, None), params.stop_first, me, motor)
    }

    /// Turns to face where `aim` is now, and on by the final heading.
    pub fn turn_toward(
        &mut self,
        aim: &Aim,
        params: MoveParams,
        me: &Subject,
        motor: &mut Motor,
    ) -> Option<Outcome> {
        let Some((goal, body)) = aim.parts() else { return self.stay(me, motor) };
        let facing = bearing(&me.position, &goal).unwrap_or_else(|| me.position.heading());
        let heading = facing + params.final_heading.unwrap_or(0.0);
        self.set_off(Journey::turning(params, me, heading, body), params.stop_first, me, motor)
    }

    fn stay(&mut self, me: &Subject, motor: &mut Motor) -> Option<Outcome> {
        self.set_off(Journey::new(MoveParams::default(), me, me.position, None), true, me, motor)
    }

    fn set_off(
        &mut self,
        mut journey: Journey,
        stop_first: bool,
        me: &Subject,
        motor: &mut Motor,
    ) -> Option<Outcome> {
        self.release(motor);
        motor.hand_over();
        if stop_first {
            motor.stop_all();
        }
        let outcome = journey.begin(me, motor);
        let state = self.state();
        state.reports |= journey.target().is_some();
        state.task = Task::Journey(journey);
        state.conclude(outcome, me.now, motor)
    }

    pub fn stick_to(&mut self, target: BodyId, now: f64, motor: &mut Motor) {
        self.release(motor);
        self.state().task = Task::Stick(Stick::new(target, now, motor));
    }

    /// Ends a move-to or turn-to and stops the body, as a key does. Returns whether there was one.
    #[inline]
    pub fn cancel(&mut self, motor: &mut Motor) -> bool {
        self.0.as_deref_mut().is_some_and(|state| state.end_journey(motor))
    }

    /// As `cancel`, and lets go of a body that it is stuck to, as a server state does.
    pub fn release(&mut self, motor: &mut Motor) -> bool {
        let cancelled = self.cancel(motor);
        if let Some(state) = &mut self.0 {
            state.task = Task::None;
        }
        cancelled
    }

    /// As `release`, and forgets the corrections and the leash, as a teleport does.
    pub fn reset(&mut self, motor: &mut Motor) -> bool {
        if let Some(state) = &mut self.0 {
            state.corrections.clear();
            state.leash = None;
        }
        self.release(motor)
    }

    /// Queues a position of the server's. If the body is there already, returns the rotation that it
    /// should take now.
    pub fn correct(&mut self, to: Position, body: &Position, motor: &Motor) -> Option<Quat> {
        let keeps_heading = self.is_steering();
        self.state().corrections.push(to, body, keeps_heading, motor.is_local())
    }

    pub fn leash_to(&mut self, anchor: &Position, body: &Position) {
        self.state().leash = Some(Leash::new(anchor, body));
    }

    /// [`Motor::jump`], unless the leash forbids it.
    pub fn jump(&self, extent: f32, motor: &mut Motor) -> bool {
        if self.0.as_deref().and_then(|state| state.leash).is_some_and(|leash| leash.is_taut()) {
            motor.refuse_jump();
            return false;
        }
        motor.jump(extent)
    }

    /// A step's offset in body axes, given the animation's, which is already scaled or zeroed: a
    /// correction and then sticking replace it, and the leash shortens it.
    pub fn adjust(
        &mut self,
        mut offset: Option<Frame>,
        dt: f32,
        me: &Subject,
        target: Option<&Target>,
        motor: &Motor,
    ) -> Option<Frame> {
        let Some(state) = self.0.as_deref_mut() else { return offset };
        let is_stuck_on = matches!(state.task, Task::Stick(_));
        offset = state.corrections.offset(dt, me, motor, is_stuck_on).or(offset);
        if is_stuck_on && let Some(target) = target {
            offset = Some(Stick::offset(dt, me, target, motor));
        }
        if let (Some(leash), Some(offset)) = (&mut state.leash, &mut offset) {
            offset.origin = leash.shorten(offset.origin, me.in_contact);
        }
        offset
    }

    /// The body has reached walkable ground, and its motor has been told.
    pub fn land(&mut self, me: &Subject, motor: &mut Motor) -> Option<Outcome> {
        let state = self.0.as_deref_mut()?;
        let Task::Journey(journey) = &mut state.task else { return None };
        let outcome = journey.begin(me, motor);
        state.conclude(outcome, me.now, motor)
    }

    /// Reports and steers, after a step's move. A `target` of `None`, where there should be one,
    /// fails the move.
    pub fn update(&mut self, me: &Subject, target: Option<&Target>, motor: &mut Motor) -> Steered {
        let Some(state) = self.0.as_deref_mut() else { return Steered::default() };
        if state.reports {
            Report::renew(&mut state.report, me);
        }
        let mut turned = *me;
        let outcome = match &mut state.task {
            Task::None => None,
            Task::Stick(stick) => {
                if target.is_none() || stick.is_over(me.now, motor) {
                    state.task = Task::None;
                }
                None
            }
            Task::Journey(journey) if journey.target().is_some() && target.is_none() => {
                Some(Outcome::Failed(MoveFailure::TargetLost))
            }
            Task::Journey(journey) => {
                if let Some(target) = target {
                    journey.follow(target);
                }
                if me.in_contact { journey.update(&mut turned, motor) } else { None }
            }
        };
        Steered {
            rotation: Some(turned.position.rotation).filter(|&new| new != me.position.rotation),
            outcome: state.conclude(outcome, me.now, motor),
        }
    }

    /// Where the body must be placed, as its corrections have failed. Call `placed` if that works;
    /// otherwise the next step asks again.
    pub fn due_placement(&self) -> Option<Position> {
        self.0.as_deref()?.corrections.due_placement()
    }

    pub fn placed(&mut self) {
        self.state().corrections.clear();
    }

    /// Feeds in what it is doing.
    pub fn hash(&self, feed: &mut impl FnMut(u32)) {
        feed(self.is_idle().into());
        let Some(state) = self.0.as_deref().filter(|_| !self.is_idle()) else { return };
        let State { task, corrections, leash, reports, report } = state;
        match task {
            Task::None => feed(0),
            Task::Journey(journey) => hash_all!(feed; 1, journey),
            Task::Stick(Stick { target, until }) => hash_all!(feed; 2, target, until),
        }
        hash_all!(feed; corrections, leash, reports, report);
    }
}

impl State {
    /// Ends the journey if `outcome` says that it is over, and passes `outcome` on.
    fn conclude(
        &mut self,
        outcome: Option<Outcome>,
        now: f64,
        motor: &mut Motor,
    ) -> Option<Outcome> {
        if let (Task::Journey(journey), Some(Outcome::Arrived | Outcome::Failed(_))) =
            (&self.task, outcome)
        {
            let sticks_to = journey.sticks_to().filter(|_| outcome == Some(Outcome::Arrived));
            self.end_journey(motor);
            if let Some(target) = sticks_to {
                self.task = Task::Stick(Stick::new(target, now, motor));
            }
        }
        outcome
    }

    fn end_journey(&mut self, motor: &mut Motor) -> bool {
        let Task::Journey(journey) = &mut self.task else { return false };
        journey.stop(motor);
        motor.stop_all();
        self.task = Task::None;
        true
    }
}
