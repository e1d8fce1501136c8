//! The server's positions, which a body glides to in turn.

use std::collections::VecDeque;

use super::SteeredBody;
use crate::hash::{Hashed, hash_all};
use crate::motion::MotionInterpreter;
use crate::saving::within;
use crate::space::EPSILON;
use crate::{Frame, Position, Quat, saved_structs};

const MAX_QUEUED: usize = 20;
/// Within this many metres, two positions count as one.
const SAME_POSITION: f32 = 0.05;
/// A position that is dropped within this many metres counts as reached.
const NEAR_ENOUGH: f32 = 0.2;
/// A body glides at this many times its running speed.
const SPEED_FACTOR: f32 = 2.0;
/// In m/s, for a body whose running speed is zero.
const FALLBACK_SPEED: f32 = 7.5;
const STEPS_PER_CHECK: u8 = 5;
/// Between two checks, a body must gain at least this share of what its gliding speed allows.
const MIN_PROGRESS: f32 = 0.3;
const MAX_FAILURES: u8 = 4;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Corrections {
    /// Oldest first.
    queue: VecDeque<Position>,
    keeps_heading: bool,
    window: ProgressWindow,
    failures: u8,
    /// Where to place the body, if the newest position was dropped as a failure.
    failed_position: Option<Position>,
}

/// The steps since progress was last checked.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct ProgressWindow {
    steps: u8,
    seconds: f32,
    /// The distance that was left when the window began. Retail does not record it for a queue's
    /// first window, which therefore always passes.
    from: Option<f32>,
}

impl Corrections {
    pub fn is_idle(&self) -> bool {
        self.queue.is_empty() && self.failed_position.is_none()
    }

    pub fn clear(&mut self) {
        self.queue.clear();
        (self.window, self.failures, self.failed_position) = (ProgressWindow::default(), 0, None);
    }

    /// Takes a position. If the body is there already, returns the rotation that it should take.
    pub fn push(
        &mut self,
        mut to: Position,
        body: &Position,
        keeps_heading: bool,
        is_local: bool,
    ) -> Option<Quat> {
        let too_far = match (body.cell.is_indoors(), is_local) {
            (false, _) => 100.0,
            (true, true) => 25.0,
            (true, false) => 20.0,
        };
        if self.queue.back().unwrap_or(body).distance_to(&to) > too_far {
            self.failures = MAX_FAILURES;
        } else if body.distance_to(&to) <= SAME_POSITION {
            self.clear();
            return (!keeps_heading).then(|| body.rotation.turned_to(to.heading()));
        } else {
            while self.queue.pop_back_if(|last| last.distance_to(&to) < SAME_POSITION).is_some() {}
            self.keeps_heading = keeps_heading;
        }
        if keeps_heading {
            to.rotation = to.rotation.turned_to(body.heading());
        }
        if self.queue.len() == MAX_QUEUED {
            self.queue.pop_front();
        }
        if self.queue.len() == self.queue.capacity() {
            // Few bodies ever have more than one or two waiting, and doubling would pass the limit.
            self.queue.reserve_exact(4);
        }
        self.queue.push_back(to);
        self.failed_position = None;
        None
    }

    /// The gliding speed, in m/s.
    pub fn speed(interpreter: &MotionInterpreter) -> f32 {
        let speed = interpreter.run_speed() * SPEED_FACTOR;
        if speed < EPSILON { FALLBACK_SPEED } else { speed }
    }

    /// Whether a placement is due, or may be after the next [`Self::offset`].
    pub fn may_give_up(&self) -> bool {
        let is_checked = self.window.steps + 1 >= STEPS_PER_CHECK && self.window.from.is_some();
        self.due_placement().is_some() || is_checked && !self.queue.is_empty()
    }

    /// The offset that replaces the animation's in this step, in the body's axes, if any does.
    pub fn offset(
        &mut self,
        dt: f32,
        me: &SteeredBody,
        interpreter: &MotionInterpreter,
        is_stuck_on: bool,
    ) -> Option<Frame> {
        let goal = *self.queue.front().filter(|_| me.in_contact)?;
        let between = me.position.offset_to(&goal);
        let distance = between.length();
        if distance < SAME_POSITION {
            self.reached(&me.position);
            return None;
        }

        let speed = Self::speed(interpreter);
        self.window.steps += 1;
        self.window.seconds += dt;
        if self.window.steps >= STEPS_PER_CHECK {
            let kept_pace = self.window.from.is_none_or(|from| {
                let gain = from - distance;
                gain > EPSILON && gain / self.window.seconds / speed >= MIN_PROGRESS
            });
            if !(kept_pace || is_stuck_on) {
                match distance < NEAR_ENOUGH {
                    true => self.reached(&me.position),
                    false => self.failed(&me.position),
                }
                return None;
            }
            self.window = ProgressWindow { from: Some(distance), ..ProgressWindow::default() };
        }

        let to_body_axes = me.position.rotation.inverse();
        let share = if distance > speed * dt { speed * dt / distance } else { 1.0 };
        let turn = if self.keeps_heading { Quat::IDENTITY } else { to_body_axes * goal.rotation };
        Some(Frame::new(to_body_axes * between * share, turn))
    }

    fn reached(&mut self, body: &Position) {
        self.drop_oldest(body);
        if self.queue.is_empty() {
            self.clear();
        }
    }

    fn failed(&mut self, body: &Position) {
        self.failures = self.failures.saturating_add(1);
        self.failed_position = self.drop_oldest(body).filter(|_| self.queue.is_empty());
    }

    fn drop_oldest(&mut self, body: &Position) -> Option<Position> {
        let oldest = self.queue.pop_front();
        let from = self.queue.front().map(|next| body.distance_to(next));
        self.window = ProgressWindow { from, ..ProgressWindow::default() };
        oldest
    }

    /// The newest position, if gliding has failed and the body must be placed there.
    pub fn due_placement(&self) -> Option<Position> {
        self.queue
            .back()
            .copied()
            .filter(|_| self.failures >= MAX_FAILURES)
            .or(self.failed_position)
    }
}

impl Hashed for Corrections {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        let Self { queue, keeps_heading, window, failures, failed_position } = self;
        feed(queue.len() as u32);
        queue.iter().for_each(|to| to.hash(feed));
        hash_all!(feed; keeps_heading, u32::from(*failures), failed_position);
        hash_all!(feed; u32::from(window.steps), window.seconds, window.from);
    }
}

saved_structs! {
    Corrections { queue, keeps_heading, window, failures, failed_position }
        if |it| it.queue.len() <= MAX_QUEUED;
    ProgressWindow { steps: within(0..=STEPS_PER_CHECK), seconds, from };
}
