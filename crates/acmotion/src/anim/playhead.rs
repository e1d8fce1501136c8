//! A place in a clip, kept so that the moments between two ticks can be posed.

use std::sync::Arc;

use super::Animator;
use super::animation::Animation;
use super::blend::blend;
use super::table::Segment;
use crate::{Frame, Vec3};

/// A cursor within this many frames of where its rate should have taken it has played on.
const CURSOR_TOLERANCE: f64 = 0.01;

/// The frames `low..=high` of a clip, and whether it is the loop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Span {
    low: u32,
    high: u32,
    loops: bool,
}

impl Span {
    pub fn new(segment: &Segment, loops: bool) -> Self {
        Self { low: segment.low, high: segment.high, loops }
    }

    /// Blends the key frame under `cursor` with the next, into as many parts as the animation has,
    /// and returns how many that is.
    pub fn pose(self, animation: &Animation, cursor: f64, scale: f32, out: &mut [Frame]) -> usize {
        let frame = (cursor as u32).min(self.high);
        let last = if self.loops { self.low } else { frame };
        let next = if frame < self.high { frame + 1 } else { last };
        let (t, posed) = ((cursor - f64::from(frame)) as f32, animation.part_count.min(out.len()));
        blend(animation.pose(frame), animation.pose(next), t, scale, &mut out[..posed]);
        posed
    }

    fn length(self) -> f64 {
        f64::from(self.high - self.low + 1)
    }
}

/// The clip that a figure was playing at one moment, and its cursor.
#[derive(Clone, Debug)]
pub(crate) struct Playhead {
    animation: Arc<Animation>,
    span: Span,
    cursor: f64,
    /// Frames a second, below zero in reverse.
    pub rate: f32,
    /// Whether the body moves, and whether it turns, as the cursor leaves a frame.
    pub shifts: bool,
    pub turns: bool,
}

impl Playhead {
    /// `None` if no clip is playing.
    pub fn of(animator: &Animator) -> Option<Self> {
        let ((segment, cursor), (velocity, spin)) = (animator.head()?, animator.drift());
        let mut clips = animator.clips();
        Some(Self {
            animation: Arc::clone(&segment.animation),
            span: Span::new(segment, clips.len() == 1),
            cursor,
            rate: clips.next()?.rate,
            shifts: segment.shifts || velocity != Vec3::ZERO,
            turns: segment.turns || spin != Vec3::ZERO,
        })
    }

    /// The share of its frame that the cursor has yet to play: above 0, and at most 1.
    pub fn rest_of_frame(&self) -> f32 {
        let past = self.cursor.fract() as f32;
        (if self.rate < 0.0 { past } else { 1.0 - past }).max(f32::EPSILON)
    }

    /// The frames, with their sign, that the cursor has played in the `seconds` since `earlier`.
    /// `None` if the clip has changed or started again.
    pub fn travel_since(&self, earlier: &Self, seconds: f64) -> Option<f64> {
        if !Arc::ptr_eq(&self.animation, &earlier.animation) || self.span != earlier.span {
            return None;
        }
        // The speed may have changed at any moment between.
        let [before, after] = [earlier.rate, self.rate].map(|rate| f64::from(rate) * seconds);
        let (within_lap, length) = (self.cursor - earlier.cursor, self.span.length());
        let laps = if self.span.loops { ((after - within_lap) / length).round() } else { 0.0 };
        let travel = within_lap + laps * length;
        let likely = before.min(after) - CURSOR_TOLERANCE..=before.max(after) + CURSOR_TOLERANCE;
        likely.contains(&travel).then_some(travel)
    }

    /// As [`Span::pose`], for the cursor `frames` before this one.
    pub fn pose_before(&self, frames: f64, scale: f32, out: &mut [Frame]) -> usize {
        let (low, length) = (f64::from(self.span.low), self.span.length());
        let mut into_clip = self.cursor - frames - low;
        if !(0.0..length).contains(&into_clip) {
            into_clip = match self.span.loops {
                true => into_clip.rem_euclid(length),
                false => into_clip.clamp(0.0, length),
            };
        }
        self.span.pose(&self.animation, low + into_clip, scale, out)
    }
}
