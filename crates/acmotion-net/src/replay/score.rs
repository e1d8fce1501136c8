//! How well predictions agree with reports.

use std::fmt;

use acmotion::{Position, Response, SweepStep};

use crate::ObjectId;

/// An object counts as moving when its report is more than this many metres from the one before.
const MOVING_BEYOND: f32 = 0.05;

/// Our prediction beside a position report, just before that report was applied.
///
/// Positions are in the capture's coordinates. On level ground the prediction is given in the
/// report's cell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// Seconds into the capture.
    pub time: f64,
    /// Who was reported.
    pub object: ObjectId,
    /// Where we had it.
    pub predicted: Position,
    /// Where the report has it.
    pub reported: Position,
    /// Metres between the two. On level ground, where heights are unknown, it is horizontal.
    pub error: f32,
    /// Metres from the object's previous report to this one.
    pub reported_move: f32,
    /// Metres from the object's previous report to the prediction.
    pub predicted_move: f32,
    /// What last stood in the body's way since the previous report.
    pub hindrance: Option<SweepStep>,
    /// Whether nothing had said what the object was doing.
    pub(super) is_blind: bool,
    /// Whether the body was on the game's map, and so could meet what the real one met.
    pub(super) has_map: bool,
}

impl Comparison {
    /// Whether the object has moved since its previous report.
    pub fn is_moving(&self) -> bool {
        self.reported_move > MOVING_BEYOND
    }

    /// What is known of why the two differ. `{}` gives the `reason` of `acmotion replay --json`, whose
    /// words are fixed because programs read them. `{:#}` is for people, and may change.
    pub fn reason(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            let (ours, theirs) = (self.predicted_move, self.reported_move);
            let is_plain = f.alternate();
            match is_plain {
                true => write!(f, "it moved {theirs:.2} m, and {ours:.2} m in the engine; ")?,
                false => write!(f, "ours went {ours:.2} m and the report {theirs:.2} m; ")?,
            }
            match &self.hindrance {
                Some(step) if is_plain => write!(f, "{step}"),
                Some(step) => write_fixed_words(step, f),
                None if self.is_blind => f.write_str("the server had sent no motion for it"),
                None if !self.has_map => {
                    f.write_str("the cause cannot be known without game files")
                }
                None if is_plain => f.write_str("the engine had nothing in its way"),
                None => f.write_str("nothing was in the way of ours"),
            }
        })
    }
}

/// A step as the JSON words it.
fn write_fixed_words(step: &SweepStep, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match (step.response, step.obstacle) {
        (Response::SteppedUp, Some(obstacle)) => write!(f, "stepped up over {obstacle}"),
        (Response::Landed, Some(obstacle)) => write!(f, "landed after meeting {obstacle}"),
        (Response::Blocked, None) => f.write_str("blocked by what it ran into before"),
        _ => write!(f, "{step}"),
    }
}

/// A summary of errors, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Errors {
    /// How many reports were compared.
    pub reports: usize,
    /// The middle error, or the mean of the middle two.
    pub median: f32,
    /// The least error that 95% do not exceed.
    pub p95: f32,
    /// The largest error.
    pub worst: f32,
}

impl Errors {
    fn of(errors: impl Iterator<Item = f32>) -> Option<Self> {
        let mut sorted: Vec<f32> = errors.collect();
        sorted.sort_by(f32::total_cmp);
        let (reports, worst) = (sorted.len(), *sorted.last()?);
        let median = sorted[(reports - 1) / 2].midpoint(sorted[reports / 2]);
        Some(Self { reports, median, p95: sorted[(reports * 95).div_ceil(100) - 1], worst })
    }
}

/// How one object's predictions have fared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// The object.
    pub object: ObjectId,
    /// Over all of its reports.
    pub all: Errors,
    /// Over the reports before which it had moved, if there are any.
    pub moving: Option<Errors>,
    /// The first report that we missed by more than the tolerance.
    pub parting: Option<Comparison>,
}

/// What is kept of one object's comparisons.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    moving: Vec<f32>,
    still: Vec<f32>,
    parting: Option<Comparison>,
}

impl Tally {
    pub fn add(&mut self, comparison: &Comparison, tolerance: f32) {
        let errors = if comparison.is_moving() { &mut self.moving } else { &mut self.still };
        errors.push(comparison.error);
        if self.parting.is_none() && comparison.error > tolerance {
            self.parting = Some(comparison.clone());
        }
    }

    pub fn score(&self, object: ObjectId) -> Option<Score> {
        Some(Score {
            object,
            all: Errors::of(self.moving.iter().chain(&self.still).copied())?,
            moving: Errors::of(self.moving.iter().copied()),
            parting: self.parting.clone(),
        })
    }
}
