//! Replays a capture, as `acmotion replay` does.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{Cursor, Read};

use acmotion_net::{Captured, Errors, Ground, ObjectId, Replay, ReplayOptions, Score};
use acmotion_report::Frontend::Page;
use acmotion_report::capture::{self, Archive, Input, Scoring, text};
use acmotion_report::counted;
use acmotion_text::printable;
use anyhow::{Result, ensure};

use super::dropped::File;
use super::job::Pace;
use super::report::{sentence, written};
use super::{Column, Jobs, Place, Report, Show, Tone};

const MESSAGES_A_SLICE: usize = 256;

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// Adds a report for each of a zip's captures that there is `room` for, and counts the others.
pub async fn run_zip(
    jobs: &Jobs,
    File { name, bytes }: &File,
    room: usize,
    reports: &mut Vec<Report>,
    pace: &Pace,
) -> usize {
    let mut passed_over = None;
    let mut archive =
        match Archive::open(name.as_ref(), Cursor::new(bytes), |it| passed_over = Some(it)) {
            Ok(archive) => archive,
            Err(error) => {
                let mut report = Report::or_failure(name, Err(error));
                report.note(
                    Tone::Plain,
                    "Only captures are read from a zip. Unpack anything else first.",
                );
                reports.push(report);
                return 0;
            }
        };
    for index in 0..archive.capture_count().min(room) {
        let mut report = match archive.capture(index) {
            Ok((name, member)) => Report::or_failure(&name, run(jobs, &name, member, pace).await),
            Err(error) => Report::or_failure(name, Err(error)),
        };
        passed_over.take().into_iter().for_each(|note| report.note(Tone::Plain, note));
        reports.push(report);
    }
    archive.capture_count().saturating_sub(room)
}

pub async fn run(jobs: &Jobs, name: &str, file: impl Read, pace: &Pace) -> Result<Report> {
    // The demo world has none of the places or the figures that a capture names.
    let (assets, options) = capture::prepare((!jobs.is_demo()).then(|| jobs.assets.clone()))?;
    let report = RefCell::new(Report::new(name, columns(&options)));
    let messages = read(name, file, &report, pace).await?;
    let (mut report, start) =
        (report.into_inner(), Replay::new(assets.clone(), messages.clone(), options));
    for assumption in capture::assumptions(&start, &options, Page) {
        report.note(Tone::Plain, sentence(assumption));
    }

    pace.begin(format!("Replaying {}", printable(name))).await;
    let (mut replay, mut scoring, mut tick) = (start.clone(), Scoring::new(options, 0), 0);
    // The tick of each object's first parting, or else of its first comparison.
    let mut moments: HashMap<ObjectId, (bool, u32)> = HashMap::new();
    while replay.step()? {
        tick += 1;
        report.warn_of(scoring.record(&replay, |_| true).into_iter().map(sentence));
        for comparison in replay.comparisons() {
            let own = (comparison.error <= options.tolerance, tick);
            moments.entry(comparison.object).and_modify(|it| *it = own.min(*it)).or_insert(own);
        }
        pace.reach(replay.time() as usize, replay.duration() as usize).await;
    }
    if let Some((warning, advice)) = scoring.many_refused(Page) {
        report.warn_of([warning].into_iter().chain(advice).map(sentence));
    }
    report.warn_of(acmotion_report::left_out(&assets));

    let scores = scoring.scores(&replay);
    for score in &scores {
        let place = moments
            .get(&score.object)
            .map(|&(_, tick)| Place::Moment { tick, body: score.object.to_string() });
        let tone = if score.parting.is_some() { Tone::Warning } else { Tone::Good };
        report.push(tone, cells(score, scoring.players.contains(&score.object)), place);
    }
    report.summary.push(summary(&scores, &replay, &options));
    if options.ground == Ground::Level {
        report.summary.push(sentence(capture::stand_in_note(Page)));
    }
    report.text = written(|out| text::write_scores(out, &scores, &scoring.players, &options))?;
    super::referee::add_to_capture(jobs, messages, &mut report, pace).await?;
    report.show = Some(Show::Capture(Box::new(start), options.ground));
    Ok(report)
}

async fn read(
    name: &str,
    file: impl Read,
    report: &RefCell<Report>,
    pace: &Pace,
) -> Result<Vec<Captured>> {
    pace.begin(format!("Reading {}", printable(name))).await;
    let mut input =
        Input::new(name.into(), file, |it| report.borrow_mut().note(Tone::Warning, it))?;
    let mut messages = Vec::new();
    while input.gather(&mut messages, f64::MAX, Page)? {
        if messages.len().is_multiple_of(MESSAGES_A_SLICE) {
            pace.pause().await;
        }
    }
    let warnings =
        report.borrow().notes.iter().map(|it| format!("; {}", it.text)).take(3).collect::<String>();
    ensure!(!messages.is_empty(), "{}{warnings}", input.why_empty());
    Ok(messages)
}

fn columns(options: &ReplayOptions) -> impl Iterator<Item = Column> {
    let numbers = ["Reports", "Median", "95%", "Worst", "Median moving"].map(Column::number);
    let parting = Column::text(format!("First over {} m", options.tolerance));
    [Column::text("Object")].into_iter().chain(numbers).chain([parting])
}

fn cells(score: &Score, is_player: bool) -> [String; 7] {
    let Errors { reports, median, p95, worst, .. } = score.all;
    let metres = |error: f32| format!("{error:.3}");
    [
        format!("{}{}", score.object, if is_player { " player" } else { "" }),
        reports.to_string(),
        metres(median),
        metres(p95),
        metres(worst),
        score.moving.map_or("-".into(), |moving| metres(moving.median)),
        text::first_parting(score),
    ]
}

fn summary(scores: &[Score], replay: &Replay, options: &ReplayOptions) -> String {
    if scores.is_empty() {
        return text::NO_SCORES.into();
    }
    format!(
        "{} of {} in {:.0} s, each compared with the engine's prediction. Errors are in metres, and \
         {} had one over {} m",
        counted(scores.iter().map(|score| score.all.reports).sum(), "position report"),
        counted(scores.len(), "object"),
        replay.duration(),
        counted(scores.iter().filter(|score| score.parting.is_some()).count(), "object"),
        options.tolerance
    )
}
