//! The page's jobs, run natively as the page runs them.

mod captures;
mod content;
mod dropping;
mod game;
mod referee;
mod routes;
mod scenarios;

use acmotion_dat::Dats;
use acmotion_web::jobs::{Dropped, Job, Jobs, Progress, Report, Step};

const WORLD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/conformance/world");

fn game() -> Jobs {
    Jobs::game(Dats::open(WORLD).unwrap())
}

/// The reports, and the progress after each slice.
fn run(mut job: Job) -> (Vec<Report>, Vec<Progress>) {
    let mut slices = Vec::new();
    loop {
        match job.step() {
            Step::Working(progress) => slices.push(progress),
            Step::Done(reports) => return (reports, slices),
        }
    }
}

#[track_caller]
fn only_report(job: Job) -> Report {
    let (mut reports, _) = run(job);
    assert_eq!(reports.len(), 1, "{:?}", reports.iter().map(|it| &it.summary).collect::<Vec<_>>());
    reports.remove(0)
}

fn open(jobs: &Jobs, files: &[(&str, impl AsRef<[u8]>)]) -> Job {
    jobs.open(files.iter().map(|(name, it)| Dropped::from_bytes(*name, it.as_ref())).collect())
}

/// The summary and the notes, a line each.
fn words(report: &Report) -> String {
    let notes = report.notes.iter().map(|note| &note.text);
    report.summary.iter().chain(notes).map(|line| format!("{line}\n")).collect()
}

#[track_caller]
fn assert_says(report: &Report, expected: &str) {
    assert!(words(report).contains(expected), "{}", words(report));
}
