//! All that steers one body.

use super::bearing::bearing;
use super::correction::Corrections;
use super::leash::Leash;
use super::move_to::MoveTo;
use super::stick::Stick;
use super::target::Report;
use super::{Goal, MoveFailure, MoveParams, Size, Target};
use crate::hash::hash_all;
use crate::motion::MotionInterpreter;
use crate::prefetch::prefetch;
use crate::saving::{Reader, Saved, Writer};
use crate::{BodyId, Frame, Position, Quat, Vec3, saved_enums, saved_structs};

/// The body that is steered, as it is now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SteeredBody {
    pub position: Position,
    pub size: Size,
    /// Whether the body touches ground, walkable or steep.
    pub in_contact: bool,
    /// The last step's real displacement over its time, in m/s and world axes.
    pub velocity: Vec3,
    /// The tick's clock, in seconds.
    pub now: f64,
}

/// A [`Goal`](super::Goal), with its body looked up.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ResolvedGoal {
    Place(Position),
    Body(BodyId, Target),
    /// The steered body itself, as in a spell on oneself. The body stops, and has arrived.
    Itself,
}

impl ResolvedGoal {
    /// Where to go, and the body that is there. `None` if there is nowhere to go.
    fn parts(&self) -> Option<(Position, Option<(BodyId, &Target)>)> {
        match self {
            Self::Place(place) => Some((*place, None)),
            Self::Body(id, target) => Some((target.position, Some((*id, target)))),
            Self::Itself => None,
        }
    }
}

/// What a move-to or turn-to reports to its body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveStatus {
    Arrived,
    Failed(MoveFailure),
    /// The move goes on.
    NoProgress,
}

/// What a body must do after [`Steering::update`].
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub(crate) struct SteeringResult {
    /// The rotation to snap to, at the end of a turn.
    pub rotation: Option<Quat>,
    pub status: Option<MoveStatus>,
}

/// One body's steering. It is a null pointer until the body is first steered, corrected, leashed
/// or followed. Parameters and positions must have been validated.
#[derive(Clone, Debug, Default)]
pub(crate) struct Steering(Option<Box<State>>);

#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    task: Task,
    corrections: Corrections,
    leash: Option<Leash>,
    /// Whether the body makes [`Report`]s. In retail it never stops, once it has followed or been followed.
    reports: bool,
    report: Option<Report>,
}

#[derive(Clone, Debug, Default)]
#[expect(clippy::large_enum_variant, reason = "it is boxed already, and orders allocate nothing")]
enum Task {
    #[default]
    None,
    MoveTo(MoveTo),
    Stick(Stick),
}

impl Steering {
    fn state(&mut self) -> &mut State {
        self.0.get_or_insert_default()
    }

    /// For moving it in memory.
    pub fn boxed(&mut self) -> Option<&mut Box<State>> {
        self.0.as_mut()
    }

    #[inline]
    pub fn prefetch(&self) {
        self.0.as_deref().inspect(|&state| prefetch(state, size_of::<State>()));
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

    /// Whether a correction or sticking moves the body, in place of its animation.
    #[inline]
    pub fn replaces_root_motion(&self) -> bool {
        let replaces = |it: &State| matches!(it.task, Task::Stick(_)) || !it.corrections.is_idle();
        self.0.as_deref().is_some_and(replaces)
    }

    /// Whether `adjust` has anything to do.
    #[inline]
    pub fn adjusts_moves(&self) -> bool {
        self.replaces_root_motion() || self.0.as_deref().is_some_and(|state| state.leash.is_some())
    }

    /// The fastest that `adjust` can move the body, in m/s.
    #[inline]
    pub fn top_speed(&self, interpreter: &MotionInterpreter) -> f32 {
        let Some(state) = self.0.as_deref() else { return 0.0 };
        let sticking =
            if matches!(state.task, Task::Stick(_)) { Stick::speed(interpreter) } else { 0.0 };
        if self.is_correcting() { sticking.max(Corrections::speed(interpreter)) } else { sticking }
    }

    #[inline]
    pub fn is_correcting(&self) -> bool {
        self.0.as_deref().is_some_and(|state| !state.corrections.is_idle())
    }

    /// Whether a placement may be due after the next `adjust`.
    #[inline]
    pub fn may_place(&self) -> bool {
        self.0.as_deref().is_some_and(|state| state.corrections.may_give_up())
    }

    /// Whether a move-to or turn-to is in progress.
    pub fn has_move_to(&self) -> bool {
        self.0.as_deref().is_some_and(|state| matches!(state.task, Task::MoveTo(_)))
    }

    /// The body that this one is steered toward or stuck to. `adjust` and `update` take it as `target`.
    #[inline]
    pub fn target(&self) -> Option<BodyId> {
        match &self.0.as_deref()?.task {
            Task::None => None,
            Task::MoveTo(move_to) => move_to.target(),
            Task::Stick(stick) => Some(stick.target),
        }
    }

    pub fn goal(&self) -> Option<Goal> {
        let Task::MoveTo(move_to) = &self.0.as_deref()?.task else { return None };
        move_to.goal()
    }

    /// The body stops taking steps, or starts again. Its followers learn where it is, and the time
    /// between does not count against its progress.
    pub fn interrupt(&mut self, me: &SteeredBody) {
        let Some(state) = self.0.as_deref_mut() else { return };
        if state.report.take().is_some() {
            Report::renew(&mut state.report, me);
        }
        if let Task::MoveTo(move_to) = &mut state.task {
            move_to.restart_progress(me);
        }
    }

    /// Another body has been ordered toward this one, which makes reports from now on.
    pub fn be_followed(&mut self) {
        self.state().reports = true;
    }

    /// For a follower's [`Target`].
    #[inline]
    pub fn report(&self) -> Option<&Report> {
        self.0.as_deref()?.report.as_ref()
    }

    pub fn move_to(
        &mut self,
        aim: &ResolvedGoal,
        params: MoveParams,
        me: &SteeredBody,
        interpreter: &mut MotionInterpreter,
    ) -> Option<MoveStatus> {
        let Some((goal, body)) = aim.parts() else { return self.arrive_at_once(me, interpreter) };
        self.start_move(MoveTo::moving(params, me, goal, body), true, me, interpreter)
    }

    /// Turns to `heading` degrees.
    pub fn turn_to(
        &mut self,
        heading: f32,
        params: MoveParams,
        me: &SteeredBody,
        interpreter: &mut MotionInterpreter,
    ) -> Option<MoveStatus> {
        self.start_move(
            MoveTo::turning(params, me, heading, None),
            params.stop_first,
            me,
            interpreter,
        )
    }

    /// Turns to face where `aim` is now, and on by the final heading.
    pub fn turn_toward(
        &mut self,
        aim: &ResolvedGoal,
        params: MoveParams,
        me: &SteeredBody,
        interpreter: &mut MotionInterpreter,
    ) -> Option<MoveStatus> {
        let Some((goal, body)) = aim.parts() else { return self.arrive_at_once(me, interpreter) };
        let facing = bearing(&me.position, &goal).unwrap_or_else(|| me.position.heading());
        let heading = facing + params.final_heading.unwrap_or(0.0);
        self.start_move(
            MoveTo::turning(params, me, heading, body),
            params.stop_first,
            me,
            interpreter,
        )
    }

    fn arrive_at_once(
        &mut self,
        me: &SteeredBody,
        interpreter: &mut MotionInterpreter,
    ) -> Option<MoveStatus> {
        self.start_move(
            MoveTo::new(MoveParams::default(), me, me.position, None),
            true,
            me,
            interpreter,
        )
    }

    fn start_move(
        &mut self,
        mut move_to: MoveTo,
        stop_first: bool,
        me: &SteeredBody,
        interpreter: &mut MotionInterpreter,
    ) -> Option<MoveStatus> {
        self.release(interpreter);
        interpreter.yield_to_steering();
        if stop_first {
            interpreter.stop_all();
        }
        let status = move_to.begin(me, interpreter);
        let state = self.state();
        state.reports |= move_to.target().is_some();
        state.task = Task::MoveTo(move_to);
        state.end_move_if_over(status, me.now, interpreter)
    }

    pub fn stick_to(&mut self, target: BodyId, now: f64, interpreter: &mut MotionInterpreter) {
        self.release(interpreter);
        self.state().task = Task::Stick(Stick::new(target, now, interpreter));
    }

    /// Ends a move-to or turn-to and stops the body, as a key does. Returns whether there was one.
    #[inline]
    pub fn cancel(&mut self, interpreter: &mut MotionInterpreter) -> bool {
        self.0.as_deref_mut().is_some_and(|state| state.end_move(interpreter))
    }

    /// As `cancel`, and lets go of a body that it is stuck to, as a server state does.
    pub fn release(&mut self, interpreter: &mut MotionInterpreter) -> bool {
        let cancelled = self.cancel(interpreter);
        if let Some(state) = &mut self.0 {
            state.task = Task::None;
        }
        cancelled
    }

    /// As `release`, and forgets the corrections and the leash, as a teleport does.
    pub fn reset(&mut self, interpreter: &mut MotionInterpreter) -> bool {
        if let Some(state) = &mut self.0 {
            state.corrections.clear();
            state.leash = None;
        }
        self.release(interpreter)
    }

    /// Queues a position of the server's. If the body is there already, returns the rotation that it
    /// should take now.
    pub fn correct(
        &mut self,
        to: Position,
        body: &Position,
        interpreter: &MotionInterpreter,
    ) -> Option<Quat> {
        let keeps_heading = self.has_move_to();
        self.state().corrections.push(to, body, keeps_heading, interpreter.is_local())
    }

    pub fn leash_to(&mut self, anchor: &Position, body: &Position) {
        self.state().leash = Some(Leash::new(anchor, body));
    }

    /// [`MotionInterpreter::jump`], unless the leash forbids it.
    pub fn jump(&self, extent: f32, interpreter: &mut MotionInterpreter) -> bool {
        if self.0.as_deref().and_then(|state| state.leash).is_some_and(|leash| leash.is_taut()) {
            interpreter.refuse_jump();
            return false;
        }
        interpreter.jump(extent)
    }

    /// Changes the animation's `offset`, which is in body axes and already scaled or zeroed: a
    /// correction and then sticking replace it, and the leash shortens it.
    pub fn adjust(
        &mut self,
        offset: &mut Option<Frame>,
        dt: f32,
        me: &SteeredBody,
        target: Option<&Target>,
        interpreter: &MotionInterpreter,
    ) {
        let Some(state) = self.0.as_deref_mut() else { return };
        let is_stuck_on = matches!(state.task, Task::Stick(_));
        *offset = state.corrections.offset(dt, me, interpreter, is_stuck_on).or(*offset);
        if is_stuck_on && let Some(target) = target {
            *offset = Some(Stick::offset(dt, me, target, interpreter));
        }
        if let (Some(leash), Some(offset)) = (&mut state.leash, offset) {
            offset.origin = leash.shorten(offset.origin, me.in_contact);
        }
    }

    /// The body has reached walkable ground, and its interpreter has been told.
    pub fn land(
        &mut self,
        me: &SteeredBody,
        interpreter: &mut MotionInterpreter,
    ) -> Option<MoveStatus> {
        let state = self.0.as_deref_mut()?;
        let Task::MoveTo(move_to) = &mut state.task else { return None };
        let status = move_to.begin(me, interpreter);
        state.end_move_if_over(status, me.now, interpreter)
    }

    /// Reports and steers, after a step's move. `target` is the steering of the body that this one
    /// follows, without which the move fails.
    pub fn update(
        &mut self,
        me: &mut SteeredBody,
        target: Option<&Self>,
        interpreter: &mut MotionInterpreter,
    ) -> SteeringResult {
        let Some(state) = self.0.as_deref_mut() else { return SteeringResult::default() };
        if state.reports {
            Report::renew(&mut state.report, me);
        }
        let facing = me.position.rotation;
        let status = match &mut state.task {
            Task::None => None,
            Task::Stick(stick) => {
                if target.is_none() || stick.is_over(me.now, interpreter) {
                    state.task = Task::None;
                }
                None
            }
            Task::MoveTo(move_to) if move_to.target().is_some() && target.is_none() => {
                Some(MoveStatus::Failed(MoveFailure::TargetLost))
            }
            Task::MoveTo(move_to) => {
                if let Some(report) = target.and_then(Self::report) {
                    move_to.follow(report);
                }
                if me.in_contact { move_to.update(me, interpreter) } else { None }
            }
        };
        SteeringResult {
            rotation: Some(me.position.rotation).filter(|&new| new != facing),
            status: state.end_move_if_over(status, me.now, interpreter),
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

    /// Feeds the steering's state to the world's hash.
    pub fn hash(&self, feed: &mut impl FnMut(u32)) {
        feed(self.is_idle().into());
        let Some(state) = self.0.as_deref().filter(|_| !self.is_idle()) else { return };
        let State { task, corrections, leash, reports, report } = state;
        match task {
            Task::None => feed(0),
            Task::MoveTo(move_to) => hash_all!(feed; 1, move_to),
            Task::Stick(Stick { target, until }) => hash_all!(feed; 2, target, until),
        }
        hash_all!(feed; corrections, leash, reports, report);
    }
}

impl State {
    /// Ends the move if `status` says that it is over, and passes `status` on.
    #[inline]
    fn end_move_if_over(
        &mut self,
        status: Option<MoveStatus>,
        now: f64,
        interpreter: &mut MotionInterpreter,
    ) -> Option<MoveStatus> {
        if let (Task::MoveTo(move_to), Some(MoveStatus::Arrived | MoveStatus::Failed(_))) =
            (&self.task, status)
        {
            let sticks_to = move_to.sticks_to().filter(|_| status == Some(MoveStatus::Arrived));
            self.end_move(interpreter);
            if let Some(target) = sticks_to {
                self.task = Task::Stick(Stick::new(target, now, interpreter));
            }
        }
        status
    }

    fn end_move(&mut self, interpreter: &mut MotionInterpreter) -> bool {
        let Task::MoveTo(move_to) = &mut self.task else { return false };
        move_to.stop(interpreter);
        interpreter.stop_all();
        self.task = Task::None;
        true
    }
}

impl Saved for Steering {
    fn save(&self, to: &mut Writer) {
        match self.0.as_deref() {
            Some(state) => to.put(state),
            None => to.put(&State::default()),
        };
    }

    fn load(from: &mut Reader) -> crate::Result<Self> {
        let state: State = from.get()?;
        let is_unused = matches!(
            &state,
            State { task: Task::None, leash: None, reports: false, report: None, corrections }
                if *corrections == Corrections::default()
        );
        Ok(Self((!is_unused).then(|| Box::new(state))))
    }
}

saved_structs! {
    State { task, corrections, leash, reports, report };
}

saved_enums! {
    Task { 0 => None, 1 => MoveTo(move_to), 2 => Stick(stick) };
}
