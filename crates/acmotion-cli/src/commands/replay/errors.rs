//! The errors of a replay, report by report: the worst of them, and their course over time.

use std::collections::BTreeMap;

use acmotion_net::{Comparison, ObjectId, ReplayOptions, Score};
use acmotion_plot::{Chart, Colour};
use anyhow::Result;

/// So many objects get a colour of their own.
const MOST_NAMED: usize = 4;

pub struct Errors {
    /// At most `count`, the largest first.
    pub worst: Vec<Comparison>,
    count: usize,
    tolerance: f32,
    /// Seconds and metres.
    courses: BTreeMap<ObjectId, Vec<[f32; 2]>>,
}

impl Errors {
    /// Keeps the `count` worst partings.
    pub fn new(count: usize, options: &ReplayOptions) -> Self {
        Self { worst: Vec::new(), count, tolerance: options.tolerance, courses: BTreeMap::new() }
    }

    pub fn record(&mut self, comparison: &Comparison) {
        let Comparison { time, object, error, .. } = *comparison;
        self.courses.entry(object).or_default().push([time as f32, error]);
        let rank = self.worst.partition_point(|other| other.error >= error);
        if error > self.tolerance && rank < self.count {
            self.worst.insert(rank, comparison.clone());
            self.worst.truncate(self.count);
        }
    }

    /// Draws the objects that have a score, the first of them on top.
    pub fn png(&self, name: &str, ground: &str, scores: &[Score]) -> Result<Vec<u8>> {
        let mut chart = Chart::new(format!("Errors in {name}"), ["s", "m"]);
        chart.subtitle(format!(
            "{ground}. Each dot is a report, at its distance from the prediction"
        ));
        chart.level(self.tolerance, "tolerance");
        for (rank, Score { object, .. }) in scores.iter().enumerate().rev() {
            let points = self.courses.get(object).cloned().unwrap_or_default();
            match rank {
                ..MOST_NAMED => chart.dots(points, Colour::series(rank), object.to_string()),
                _ => chart.dots(points, Colour::GREY, "others"),
            }
        }
        Ok(chart.png()?)
    }
}
