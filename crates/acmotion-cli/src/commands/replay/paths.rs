//! The picture of the predicted and the reported paths.

use std::collections::BTreeMap;

use acmotion::Position;
use acmotion_net::{Ground, ObjectId, Replay, ReplayOptions, Score};
use acmotion_plot::{Colour, Line, Mark, Plot, Symbol};
use anyhow::Result;

/// Points nearer than this many metres to the one before add nothing to a picture.
const GRAIN: f32 = 0.1;
/// The first partings of only so many objects get a label, which more would make unreadable.
const MAX_LABELS: usize = 4;

#[derive(Default)]
pub struct Paths(BTreeMap<ObjectId, Path>);

#[derive(Default)]
struct Path {
    predicted: Vec<Position>,
    reported: Vec<Position>,
}

fn extend(points: &mut Vec<Position>, point: Position) {
    if points.last().is_none_or(|last| last.distance_to(&point) > GRAIN) {
        points.push(point);
    }
}

impl Paths {
    pub fn record(&mut self, replay: &Replay, shows: impl Fn(ObjectId) -> bool) {
        for comparison in replay.comparisons().iter().filter(|it| shows(it.object)) {
            let path = self.0.entry(comparison.object).or_default();
            extend(&mut path.predicted, comparison.predicted);
            extend(&mut path.reported, comparison.reported);
        }
        for object in replay.mirror().objects().map(|it| it.id()).filter(|&it| shows(it)) {
            if let Some(position) = replay.predicted(object) {
                extend(&mut self.0.entry(object).or_default().predicted, position);
            }
        }
    }

    /// Draws the objects that have a score, the first of them on top.
    pub fn png(
        mut self,
        name: &str,
        replay: &Replay,
        options: &ReplayOptions,
        scores: &[Score],
    ) -> Result<Vec<u8>> {
        let has_map = options.ground == Ground::Map;
        let file_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let mut plot = Plot::new(format!("Replay of {file_name}"));
        plot.subtitle(if has_map { "On the game's map" } else { "Stand-in figures on level ground" });
        for (rank, score) in scores.iter().enumerate().rev() {
            let Path { predicted, reported } = self.0.remove(&score.object).unwrap_or_default();
            let (whose, ours, theirs) = match rank {
                0 => (score.object.to_string(), Colour::BLUE, Colour::ORANGE),
                _ => ("others".into(), Colour::GREEN, Colour::GREY),
            };
            plot.line(Line::new(predicted, ours).named(format!("{whose}, predicted")));
            let legend = format!("{whose}, reported");
            plot.line(Line::new(reported.clone(), theirs).dashed().named(&legend));
            for report in reported {
                plot.mark(Mark::new(report, Symbol::Dot, theirs));
            }
            if let Some(parting) = &score.parting {
                let legend = format!("first over {} m", options.tolerance);
                let mark = Mark::new(parting.reported, Symbol::Cross, Colour::RED).named(legend);
                let label = format!("{} at {:.1} s", score.object, parting.time);
                plot.mark(if rank < MAX_LABELS { mark.labelled(label) } else { mark });
            }
        }
        Ok(plot.png(has_map.then(|| replay.world()))?)
    }
}
