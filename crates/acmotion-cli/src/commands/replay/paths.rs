//! The picture of the predicted and the reported paths.

use std::collections::BTreeMap;

use acmotion::Position;
use acmotion_net::{Comparison, Ground, ObjectId, Replay, ReplayOptions, Score};
use acmotion_plot::{Colour, Line, Mark, Plot, Symbol};
use anyhow::Result;

/// Points nearer than this many metres to the one before add nothing to a picture.
const GRAIN: f32 = 0.1;
/// The first partings of only so many objects are marked, since more would hide the paths.
const MAX_LABELS: usize = 4;
/// More reports than this would hide the lines under their dots.
const MAX_DOTS: usize = 60;
/// The reported paths are broad and pale, so that the predicted ones show on top of them.
const REPORTED_WIDTH: f32 = 6.0;
const PALE_GREY: Colour = Colour::rgb(178, 182, 188);

#[derive(Default)]
pub struct Paths(BTreeMap<ObjectId, Track>);

#[derive(Default)]
struct Track {
    /// A teleport, or anything else that places the object without a comparison, starts another.
    legs: Vec<Leg>,
    last_report: Option<Position>,
    /// The prediction since the last report. It is drawn only if another report answers it.
    unanswered: Vec<Position>,
}

struct Leg {
    predicted: Vec<Position>,
    reported: Vec<Position>,
}

fn extend(points: &mut Vec<Position>, point: Position) {
    if points.last().is_none_or(|last| last.distance_to(&point) > GRAIN) {
        points.push(point);
    }
}

impl Track {
    fn answer(&mut self, comparison: &Comparison) {
        let Some(leg) = self.legs.last_mut() else { return };
        leg.predicted.append(&mut self.unanswered);
        extend(&mut leg.predicted, comparison.predicted);
        extend(&mut leg.reported, comparison.reported);
    }

    fn restart(&mut self, at: Position) {
        self.unanswered.clear();
        self.legs.pop_if(|leg| leg.predicted.is_empty());
        self.legs.push(Leg { predicted: Vec::new(), reported: vec![at] });
    }
}

impl Paths {
    pub fn record(&mut self, replay: &Replay, shows: impl Fn(ObjectId) -> bool) {
        for object in replay.mirror().objects().map(|it| it.id()).filter(|&it| shows(it)) {
            let Some(position) = replay.predicted(object) else { continue };
            let track = self.0.entry(object).or_default();
            let last_report = replay.last_report(object);
            let mut is_placed =
                std::mem::replace(&mut track.last_report, last_report) != last_report;
            for comparison in replay.comparisons().iter().filter(|it| it.object == object) {
                track.answer(comparison);
                is_placed = track.legs.is_empty();
            }
            if is_placed {
                track.restart(position);
            }
            extend(&mut track.unanswered, position);
        }
    }

    /// Draws the objects that have a score, the first of them on top.
    pub fn png(
        mut self,
        (name, ground): (&str, &str),
        replay: &Replay,
        options: &ReplayOptions,
        scores: &[Score],
    ) -> Result<Vec<u8>> {
        let has_map = options.ground == Ground::Map;
        let mut plot = Plot::new(format!("Replay of {name}"));
        plot.subtitle(ground);
        self.0.values_mut().for_each(|track| track.legs.retain(|leg| !leg.predicted.is_empty()));
        let legs = || self.0.values().flat_map(|track| &track.legs);
        let has_dots = legs().map(|leg| leg.reported.len()).sum::<usize>() <= MAX_DOTS;
        for (rank, score) in scores.iter().enumerate().rev() {
            let (whose, ours, theirs) = match rank {
                0 => (score.object.to_string(), Colour::BLUE, Colour::ORANGE),
                _ => ("others".into(), Colour::GREEN, PALE_GREY),
            };
            for Leg { predicted, reported } in self.0.remove(&score.object).unwrap_or_default().legs
            {
                for &report in reported.iter().filter(|_| has_dots) {
                    plot.mark(Mark::new(report, Symbol::Dot, theirs));
                }
                let reported = Line::new(reported, theirs).width(REPORTED_WIDTH);
                plot.line(reported.named(format!("{whose}, reported")));
                plot.line(
                    Line::new(predicted, ours).width(1.5).named(format!("{whose}, predicted")),
                );
            }
            if let Some(parting) = score.parting.as_ref().filter(|_| rank < MAX_LABELS) {
                let legend = format!("first over {} m", options.tolerance);
                let mark = Mark::new(parting.reported, Symbol::Cross, Colour::RED).named(legend);
                let label = format!("{} at {:.1} s", score.object, parting.time);
                plot.mark(mark.labelled(label));
            }
        }
        Ok(plot.png(has_map.then(|| replay.world()))?)
    }
}
