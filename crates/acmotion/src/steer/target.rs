//! How a body that is steered toward tells where it is.
//!
//! In retail the target sends word to each follower during its own step. Here it only notes where
//! it was, and a follower reads the note, so that no step writes to another body.

use super::{Size, SteeredBody};
use crate::hash::{Hashed, hash_all};
use crate::saving::unchecked;
use crate::{BodyId, Position, Vec3, saved_structs};

/// Seconds between a target's reports.
const INTERVAL: f64 = 0.5;
/// A follower ignores a report whose prediction is within this many metres of the last.
const DISTANCE: f32 = 0.5;

/// The body that another is steered toward or stuck to, as it is now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub position: Position,
    pub size: Size,
    /// From its `Steering::report`.
    pub report: Option<Report>,
}

/// Where a body was at its last check.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Report {
    pub(super) time: f64,
    pub(super) position: Position,
    velocity: Vec3,
}

impl Report {
    /// Makes a new report if one is due.
    pub(super) fn renew(report: &mut Option<Self>, me: &SteeredBody) {
        if report.is_none_or(|last| me.now - last.time >= INTERVAL) {
            *report = Some(Self { time: me.now, position: me.position, velocity: me.velocity });
        }
    }
}

/// What a follower knows of its target.
#[derive(Clone, Copy, Debug)]
pub(super) struct TargetTracker {
    pub id: BodyId,
    /// The time of the last report that was read.
    read: f64,
    /// The target's predicted position, as of the last report that counted as a move.
    expected: Position,
    /// How many seconds ahead `expected` predicts: about the time that the follower needs to arrive.
    lookahead: f32,
}

impl TargetTracker {
    pub fn new(id: BodyId, target: &Target) -> Self {
        let read = target.report.map_or(f64::NEG_INFINITY, |report| report.time);
        Self { id, read, expected: target.position, lookahead: 0.0 }
    }

    /// Returns whether the target's `report` is new, and says that the target has moved.
    pub fn read(&mut self, report: &Report) -> bool {
        if report.time <= self.read {
            return false;
        }
        self.read = report.time;
        let origin = report.position.origin + report.velocity * self.lookahead;
        let bound = Position { origin, ..report.position };
        let has_moved = bound.distance_to(&self.expected) > DISTANCE;
        if has_moved {
            self.expected = bound;
        }
        has_moved
    }

    /// Notes how long the follower, at its present speed, needs for what is left.
    pub fn update_lookahead(&mut self, metres_left: f32, speed: f32) {
        if speed > 0.1 && (metres_left / speed - self.lookahead).abs() > 1.0 {
            self.lookahead = metres_left / speed;
        }
    }
}

impl Hashed for Report {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        let Self { time, position, velocity } = self;
        hash_all!(feed; time, position, velocity);
    }
}

impl Hashed for TargetTracker {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        let Self { id, read, expected, lookahead } = self;
        hash_all!(feed; id, read, expected, lookahead);
    }
}

saved_structs! {
    Report { time, position, velocity };
    // A slow follower of a fast target expects it very far off.
    TargetTracker { id, read, expected: unchecked, lookahead };
}
