//! The picture of a replay's errors over time.

use std::collections::BTreeMap;

use acmotion_net::{Comparison, ObjectId, ReplayOptions, Score};
use acmotion_plot::{Chart, Colour};
use anyhow::Result;

/// So many objects get a colour of their own.
const MOST_NAMED: usize = 4;

pub struct Errors {
    tolerance: f32,
    /// Seconds and metres.
    courses: BTreeMap<ObjectId, Vec<[f32; 2]>>,
}

impl Errors {
    pub fn new(options: &ReplayOptions) -> Self {
        Self { tolerance: options.tolerance, courses: BTreeMap::new() }
    }

    pub fn record(&mut self, &Comparison { time, object, error, .. }: &Comparison) {
        self.courses.entry(object).or_default().push([time as f32, error]);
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
