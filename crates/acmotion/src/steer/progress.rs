//! Whether a walk or a turn is getting anywhere.

use super::MoveStatus;
use crate::hash::{Hashed, hash_all};
use crate::saved_structs;
use crate::space::EPSILON;

/// Progress is judged over at least this many seconds.
const WINDOW_SECONDS: f64 = 1.0;
/// A walk that gains less than this many metres a second is making no progress.
const MIN_SPEED: f64 = 0.25;

/// A distance or a heading, and when it was taken.
#[derive(Clone, Copy, Debug)]
struct Sample {
    value: f32,
    time: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Progress {
    first: Sample,
    /// When progress was last found.
    last: Sample,
    /// Whether the present lack of progress has been reported.
    is_reported: bool,
}

impl Progress {
    pub fn new(value: f32, time: f64) -> Self {
        let sample = Sample { value, time };
        Self { first: sample, last: sample, is_reported: false }
    }

    /// Starts again, with a first second that counts as progress whatever it gains.
    pub fn goal_moved(&mut self, is_away: bool, time: f64) {
        let worst = if is_away { f32::MIN } else { f32::MAX };
        *self = Self { is_reported: self.is_reported, ..Self::new(worst, time) };
    }

    /// Whether a walk has kept its pace, both lately and since it began.
    pub fn check_walk(&mut self, distance: f32, is_away: bool, now: f64) -> bool {
        if now - self.last.time <= WINDOW_SECONDS {
            return true;
        }
        let kept_pace = |since: Sample| {
            let gain = if is_away { distance - since.value } else { since.value - distance };
            f64::from(gain) / (now - since.time) >= MIN_SPEED
        };
        if !kept_pace(self.last) {
            return false;
        }
        self.last = Sample { value: distance, time: now };
        kept_pace(self.first)
    }

    /// Whether a turn has changed the heading lately.
    pub fn check_turn(&mut self, heading: f32, now: f64) -> bool {
        if (heading - self.last.value).abs() > EPSILON {
            self.last = Sample { value: heading, time: now };
        }
        now - self.last.time <= WINDOW_SECONDS
    }

    /// Gives `NoProgress` once for each period without progress. `is_excused` puts that off, as
    /// pending clips do.
    pub fn report(&mut self, is_progressing: bool, is_excused: bool) -> Option<MoveStatus> {
        let reports = !(is_progressing || is_excused || self.is_reported);
        self.is_reported = !is_progressing && (self.is_reported || reports);
        reports.then_some(MoveStatus::NoProgress)
    }
}

impl Hashed for Progress {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        let Self { first, last, is_reported } = self;
        hash_all!(feed; first.value, first.time, last.value, last.time, is_reported);
    }
}

saved_structs! {
    Progress { first, last, is_reported };
    Sample { value, time };
}
