//! Checks the game's files, as `acmotion verify` does.

use acmotion_build::demo;
use acmotion_dat::{Dats, FileKind, Verification};
use acmotion_report::counted;
use anyhow::Result;
use serde::Deserialize;

use super::job::Pace;
use super::{Column, Report, Tone};

/// What the table needs of `verify --json`.
#[derive(Deserialize)]
struct Findings {
    files: Vec<FileFindings>,
}

#[derive(Deserialize)]
struct FileFindings {
    name: String,
    records: u64,
    matches_retail: bool,
    fault_count: u64,
    fault_kinds: Vec<FaultKind>,
}

#[derive(Deserialize)]
struct FaultKind {
    first: String,
    count: u64,
}

/// With no files, it checks those of the demo world.
pub async fn run(dats: Option<Dats>, pace: &Pace) -> Result<Report> {
    let dats = dats.map_or_else(demo_files, Ok)?;
    let (mut verifier, mut stage) = (dats.verifier(), None);
    while let Some(progress) = verifier.step() {
        let now = Some((progress.file, progress.total.is_some()));
        if std::mem::replace(&mut stage, now) != now {
            let doing = if progress.total.is_some() { "Checking" } else { "Listing" };
            pace.begin(format!("{doing} the records of {}", progress.file)).await;
        }
        match progress.total {
            Some(total) => pace.reach(progress.done as usize, total as usize).await,
            None => pace.pause().await,
        }
    }
    report(&verifier.finish(), &dats)
}

fn demo_files() -> Result<Dats> {
    let world = demo::world();
    Ok(Dats::from_bytes(world.to_dat(FileKind::Portal)?, world.to_dat(FileKind::Cell)?)?)
}

fn report(found: &Verification, dats: &Dats) -> Result<Report> {
    let columns = [
        Column::text("File"),
        Column::number("Records"),
        Column::number("Faults"),
        Column::text("Same as retail"),
    ];
    let mut report = Report::new("The game's files", columns);
    let Findings { files } = serde_json::from_str(&serde_json::to_string(found)?)?;
    for FileFindings { name, records, matches_retail, fault_count, fault_kinds } in files {
        for FaultKind { first, count } in fault_kinds {
            let more =
                if count > 1 { format!(" (the first of {count} like it)") } else { String::new() };
            report.note(Tone::Fault, format_args!("{name}: {first}{more}"));
        }
        let same = match (matches_retail, fault_count) {
            (true, _) => "yes, by its counts",
            (false, 0) => "no, which is no fault",
            (false, _) => "no",
        };
        let tone = if fault_count == 0 { Tone::Good } else { Tone::Fault };
        report.push(tone, [name, records.to_string(), fault_count.to_string(), same.into()], None);
    }
    let (records, faults) = (found.records() as usize, found.fault_count() as usize);
    report.summary = vec![
        format!("{}, {}", counted(records, "record"), counted(faults, "fault")),
        format!("Era: {}; motions numbered {}", dats.era(), dats.numbering()),
    ];
    report.text = found.to_string();
    Ok(report)
}
