//! The server's positions, which a body glides to in turn.

use std::collections::VecDeque;

use super::SteeredBody;
use crate::hash::{Hashed, hash_all};
use crate::motion::MotionInterpreter;
use crate::space::EPSILON;
use crate::{Frame, Position, Quat};

const MAX_QUEUED: usize = 20;
/// Within this many metres, two positions count as one.
const SAME: f32 = 0.05;
/// A position that is dropped within this many metres counts as reached.
const NEAR_ENOUGH: f32 = 0.2;
/// It glides at this many times its running speed, or without one at so many metres a second.
const HASTE: f32 = 2.0;
const FALLBACK_SPEED: f32 = 7.5;
/// Every so many steps it must have made this share of that speed.
const STEPS_PER_CHECK: u8 = 5;
const LEAST_PROGRESS: f32 = 0.3;
const MAX_FAILURES: u8 = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Corrections {
    /// Oldest first.
    queue: VecDeque<Position>,
    keeps_heading: bool,
    lap: Lap,
    failures: u8,
    /// Where to place the body, if the newest position was dropped as a failure.
    given_up: Option<Position>,
}

/// The steps since progress was last checked.
#[derive(Clone, Copy, Debug, Default)]
struct Lap {
    steps: u8,
    seconds: f32,
    /// The distance left when it began. Retail does not take it for a queue's very first lap,
    /// which therefore always passes.
    from: Option<f32>,
}

impl Corrections {
    pub fn is_idle(&self) -> bool {
        self.queue.is_empty() && self.given_up.is_none()
    }

    pub fn clear(&mut self) {
        self.queue.clear();
        (self.lap, self.failures, self.given_up) = (Lap::default(), 0, None);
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
        } else if body.distance_to(&to) <= SAME {
            self.clear();
            return (!keeps_heading).then(|| body.rotation.turned_to(to.heading()));
        } else {
            while self.queue.pop_back_if(|last| last.distance_to(&to) < SAME).is_some() {}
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
        self.given_up = None;
        None
    }

    /// Of a glide, in m/s.
    pub fn speed(interpreter: &MotionInterpreter) -> f32 {
        let speed = interpreter.run_speed() * HASTE;
        if speed < EPSILON { FALLBACK_SPEED } else { speed }
    }

    /// Whether a placement is due, or may be after the next [`Self::offset`].
    pub fn may_give_up(&self) -> bool {
        let is_checked = self.lap.steps + 1 >= STEPS_PER_CHECK && self.lap.from.is_some();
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
        if distance < SAME {
            self.reached(&me.position);
            return None;
        }

        let speed = Self::speed(interpreter);
        self.lap.steps += 1;
        self.lap.seconds += dt;
        if self.lap.steps >= STEPS_PER_CHECK {
            let kept_pace = self.lap.from.is_none_or(|from| {
                let gain = from - distance;
                gain > EPSILON && gain / self.lap.seconds / speed >= LEAST_PROGRESS
            });
            if !(kept_pace || is_stuck_on) {
                match distance < NEAR_ENOUGH {
                    true => self.reached(&me.position),
                    false => self.failed(&me.position),
                }
                return None;
            }
            self.lap = Lap { from: Some(distance), ..Lap::default() };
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
        self.given_up = self.drop_oldest(body).filter(|_| self.queue.is_empty());
    }

    fn drop_oldest(&mut self, body: &Position) -> Option<Position> {
        let oldest = self.queue.pop_front();
        let from = self.queue.front().map(|next| body.distance_to(next));
        self.lap = Lap { from, ..Lap::default() };
        oldest
    }

    /// The newest position, if gliding has failed and the body must be placed there.
    pub fn due_placement(&self) -> Option<Position> {
        self.queue.back().copied().filter(|_| self.failures >= MAX_FAILURES).or(self.given_up)
    }
}

impl Hashed for Corrections {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        let Self { queue, keeps_heading, lap, failures, given_up } = self;
        feed(queue.len() as u32);
        queue.iter().for_each(|to| to.hash(feed));
        hash_all!(feed; keeps_heading, u32::from(*failures), given_up);
        hash_all!(feed; u32::from(lap.steps), lap.seconds, lap.from);
    }
}
