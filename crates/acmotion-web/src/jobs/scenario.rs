//! Plays a scenario, as `acmotion sim --explain` does.

use std::fmt::Write;
use std::io;

use acmotion_scenario::{Explainer, Listener, Runner, Scenario, Sentence};
use acmotion_text::printable;
use anyhow::{Result, ensure};

use super::dropped::File;
use super::job::Pace;
use super::{Column, Jobs, Place, Report, Show, Tone};

/// The viewer waits for the report, so that follows a run only this far: some seconds of work.
const MOST_BODY_TICKS: usize = 1_000_000;
const MOST_TEXT_BYTES: usize = 8 << 20;

struct Table(Report);

impl Listener for Table {
    fn hear(&mut self, sentence @ Sentence { tick, body, words, .. }: Sentence) -> io::Result<()> {
        let cells = [tick.to_string(), body.into(), words.into()];
        self.0.push(Tone::Plain, cells, Some(Place::Moment { tick, body: body.into() }));
        writeln!(self.0.text, "{sentence}").map_err(io::Error::other)
    }
}

pub async fn run(jobs: &Jobs, File { name, bytes }: &File, pace: &Pace) -> Result<Report> {
    pace.begin(format!("Playing {}", printable(name))).await;
    let named = |error: acmotion_scenario::Error| error.in_file(name.as_ref());
    let scenario = Scenario::read(&bytes[..], jobs.places()).map_err(named)?;
    ensure!(!scenario.bodies.is_empty(), "{name} has no bodies to show");
    let start = match Runner::new(&scenario, jobs.world()) {
        Ok(start) => start,
        Err(error) => {
            let mut report = Report::failure(name, named(error));
            jobs.qualify_faults(&mut report);
            report.warn_of(acmotion_report::left_out(&jobs.assets));
            return Ok(report);
        }
    };

    let columns = [Column::number("Tick"), Column::text("Body"), Column::text("What happened")];
    let (mut table, mut runner) = (Table(Report::new(name, columns)), start.clone());
    let mut explainer = Explainer::new(&mut runner);
    let (bodies, ticks) = (scenario.bodies.len(), scenario.ticks as usize);
    let told = ticks.min(MOST_BODY_TICKS / bodies);
    let mut failure = None;
    while (runner.tick() as usize) < told && table.0.text.len() < MOST_TEXT_BYTES {
        if let Err(error) = runner.step() {
            failure = Some(named(error));
            break;
        }
        explainer.write_tick(&mut runner, &mut table)?;
        pace.reach(runner.tick() as usize, told).await;
    }
    let is_whole = runner.is_done() && failure.is_none();
    if is_whole {
        explainer.finish(&runner, &mut table)?;
    }

    let Table(mut report) = table;
    let (noun, seconds) = (if bodies == 1 { "body" } else { "bodies" }, ticks as f64 * scenario.dt);
    let ticks = acmotion_report::counted(ticks, "tick");
    report.summary.push(format!("{bodies} {noun}, {ticks}, {seconds:.1} s"));
    match failure {
        Some(error) => report.note(Tone::Error, error),
        None if is_whole => {
            report.summary.push(format!("Hash at the end: {:016x}", runner.world().hash()))
        }
        None => report.note(
            Tone::Warning,
            format_args!(
                "The report stops at tick {}, and the viewer plays it all.",
                runner.tick()
            ),
        ),
    }
    report.warn_of(acmotion_report::left_out(&jobs.assets));
    report.show = Some(Show::Scenario(Box::new(start)));
    Ok(report)
}
