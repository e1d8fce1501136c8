//! The trace and the scores as lines of JSON. Each has a `type`: `tick`, `report`, `score` or `parting`.

use std::collections::BTreeSet;
use std::io::{self, Write};

use acmotion::{EventKind, Position};
use acmotion_net::{Comparison, Errors, Ground, ObjectId, Replay, Score};
use serde::Serialize;

use crate::output::json_line;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Line {
    Tick {
        time: f64,
        object: String,
        #[serde(flatten)]
        place: Place,
        on_ground: bool,
        forward_command: String,
        forward_speed: f32,
        anim: Option<String>,
        frame: Option<f64>,
        hooks: Vec<&'static str>,
    },
    Report(Report),
    Parting(Report),
    Score {
        object: String,
        player: bool,
        stand_in: bool,
        #[serde(flatten)]
        all: Summary,
        moving: Option<Summary>,
        parting: Option<Report>,
    },
}

/// Writes `line`, with the name of its capture if that is one of many.
fn write(out: &mut (impl Write + ?Sized), file: Option<&str>, line: Line) -> io::Result<()> {
    #[derive(Serialize)]
    struct Labelled<'a> {
        #[serde(skip_serializing_if = "Option::is_none")]
        file: Option<&'a str>,
        #[serde(flatten)]
        line: Line,
    }
    json_line(out, &Labelled { file, line })
}

#[derive(Serialize)]
struct Place {
    cell: String,
    pos: [f32; 3],
    rot: [f32; 4],
}

impl From<Position> for Place {
    fn from(it: Position) -> Self {
        Self { cell: it.cell.to_string(), pos: it.origin.into(), rot: it.rotation.into() }
    }
}

#[derive(Serialize)]
struct Report {
    time: f64,
    object: String,
    error: f32,
    moving: bool,
    predicted: Place,
    reported: Place,
    reason: String,
}

impl From<&Comparison> for Report {
    fn from(it: &Comparison) -> Self {
        Self {
            time: it.time,
            object: it.object.to_string(),
            error: it.error,
            moving: it.is_moving(),
            predicted: it.predicted.into(),
            reported: it.reported.into(),
            reason: it.reason().to_string(),
        }
    }
}

#[derive(Serialize)]
struct Summary {
    reports: usize,
    median: f32,
    p95: f32,
    worst: f32,
}

impl From<Errors> for Summary {
    fn from(Errors { reports, median, p95, worst, .. }: Errors) -> Self {
        Self { reports, median, p95, worst }
    }
}

/// The reports of the last step, and then each body as that step left it.
pub fn write_tick(
    out: &mut impl Write,
    file: Option<&str>,
    replay: &Replay,
    shows: impl Fn(ObjectId) -> bool,
) -> io::Result<()> {
    for comparison in replay.comparisons().iter().filter(|it| shows(it.object)) {
        write(out, file, Line::Report(comparison.into()))?;
    }
    for object in replay.mirror().objects().filter(|it| shows(it.id())) {
        let body = object.body().and_then(|body| replay.world().body(body).ok());
        let Some((body, position)) = body.zip(replay.predicted(object.id())) else { continue };
        let own_events = replay.world().events().iter().filter(|event| event.body == body.id());
        let hooks = own_events.filter_map(|event| match &event.kind {
            EventKind::Hook(hook) => Some(hook.name()),
            _ => None,
        });
        let state = body.motion_state();
        let line = Line::Tick {
            time: (replay.time() * 1e6).round() / 1e6,
            object: object.id().to_string(),
            place: position.into(),
            on_ground: body.on_ground(),
            forward_command: state.forward.to_string(),
            forward_speed: state.forward_speed,
            anim: body.playing().map(|(animation, _)| animation.to_string()),
            frame: body.playing().map(|(_, frame)| frame),
            hooks: hooks.collect(),
        };
        write(out, file, line)?;
    }
    Ok(())
}

pub fn write_scores(
    out: &mut dyn Write,
    file: Option<&str>,
    scores: &[Score],
    players: &BTreeSet<ObjectId>,
    ground: Ground,
) -> io::Result<()> {
    scores.iter().try_for_each(|score| {
        let line = Line::Score {
            object: score.object.to_string(),
            player: players.contains(&score.object),
            stand_in: ground == Ground::Level,
            all: score.all.into(),
            moving: score.moving.map(Summary::from),
            parting: score.parting.as_ref().map(Report::from),
        };
        write(out, file, line)
    })
}

pub fn write_partings(
    out: &mut dyn Write,
    file: Option<&str>,
    worst: &[Comparison],
) -> io::Result<()> {
    worst.iter().try_for_each(|parting| write(out, file, Line::Parting(parting.into())))
}
