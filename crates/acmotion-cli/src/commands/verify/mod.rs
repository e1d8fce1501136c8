//! `acmotion verify`: reads every record, and reports in a form fit for a bug report.

mod census;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use acmotion_dat::{DatFile, Error, FileKind, RecordKind, Report};
use acmotion_text::printable;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use self::census::Figure;
use crate::dat_arg::DatArg;
use crate::output;

/// Faults of each file that the text shows. `--json` has more.
const SHOWN_FAULTS: usize = 20;

/// Check every record of the game's files, and print a report to paste into a bug report
///
/// Records that movement and drawing need are decoded to their last byte; of the others, the chains
/// of blocks are followed. A difference from the last retail files is only a remark. The exit status
/// is 1 if anything is damaged.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  acmotion verify --dat \"C:/Turbine/Asheron's Call\"
  acmotion verify --dat demo --json")]
pub struct Args {
    #[command(flatten)]
    dat: DatArg,
    /// Print the report as one line of JSON
    #[arg(long)]
    json: bool,
    /// Read on this many threads [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

/// It names no folder, as a path often holds its owner's name.
#[derive(Serialize)]
struct Findings {
    version: &'static str,
    system: String,
    records: u64,
    fault_count: u64,
    files: Vec<FileFindings>,
}

#[derive(Serialize, Default)]
struct FileFindings {
    name: String,
    records: u64,
    matches_retail: bool,
    types: Vec<TypeCount>,
    figures: Vec<Figure>,
    fault_count: u64,
    faults: Vec<String>,
}

#[derive(Serialize)]
struct TypeCount {
    name: &'static str,
    found: u64,
    damaged: u64,
    retail: Option<u64>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let dats = args.dat.open()?;
    let threads = args.threads.map_or(0, usize::from);
    let mut files = Vec::new();
    for &kind in FileKind::ALL {
        match dats.file(kind) {
            Ok(Some(file)) => files.push(FileFindings::of(kind, file, &verify(file, threads)?)),
            Ok(None) => {}
            Err(error) => files.push(FileFindings {
                name: kind.file_name().into(),
                fault_count: 1,
                faults: vec![without_path(&error)],
                ..FileFindings::default()
            }),
        }
    }
    let findings = Findings {
        version: env!("CARGO_PKG_VERSION"),
        system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
        records: files.iter().map(|file| file.records).sum(),
        fault_count: files.iter().map(|file| file.fault_count).sum(),
        files,
    };
    output::print(|out| match args.json {
        true => output::json_line(out, &findings),
        false => findings.print(out),
    })?;
    Ok(output::status(findings.fault_count == 0))
}

/// The bar is drawn on standard error, and only if that is a terminal.
fn verify(file: &DatFile, threads: usize) -> Result<Report> {
    let bar = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len}")?)
        .with_message(printable(file_name(file)).to_string());
    let report = file.verify(threads, |done, total| {
        bar.set_length(total);
        bar.set_position(done);
    });
    bar.finish_and_clear();
    Ok(report)
}

fn file_name(file: &DatFile) -> String {
    Path::new(file.name()).file_name().unwrap_or_default().display().to_string()
}

fn without_path(error: &Error) -> String {
    match error {
        Error::BadRecord { id, cause, .. } => format!("record 0x{id:08X}: {cause}"),
        Error::BadFile { cause, .. } | Error::Io { cause, .. } => cause.clone(),
        Error::OldEra { file, .. } => error.to_string().replacen(file, "it", 1),
        _ => error.to_string(),
    }
}

impl FileFindings {
    fn of(kind: FileKind, file: &DatFile, report: &Report) -> Self {
        let count = |record: Option<RecordKind>| {
            let tally = report.tallies.iter().find(|tally| tally.kind == record);
            let retail = record.and_then(|record| census::records_of(kind, record));
            (tally.is_some() || retail.is_some()).then(|| TypeCount {
                name: record.map_or("other", RecordKind::name),
                found: tally.map_or(0, |tally| tally.records),
                damaged: tally.map_or(0, |tally| tally.damaged),
                retail,
            })
        };
        let types: Vec<_> =
            RecordKind::ALL.iter().copied().map(Some).chain([None]).filter_map(count).collect();
        let figures = census::figures(kind, file, report);
        let agrees = |found, retail: Option<u64>| retail.is_none_or(|retail| retail == found);
        Self {
            name: file_name(file),
            records: report.records(),
            matches_retail: types.iter().all(|count| agrees(count.found, count.retail))
                && figures.iter().all(|figure| agrees(figure.found, figure.retail)),
            types,
            figures,
            fault_count: report.fault_count,
            faults: report.faults.iter().map(without_path).collect(),
        }
    }

    fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.types.is_empty() {
            writeln!(out, "\n{}", printable(&self.name))?;
        } else {
            writeln!(out, "\n{:26}{:>13}{:>13}", printable(&self.name), "found", "retail")?;
        }
        for count in &self.types {
            row(out, count.name, count.found, count.retail, count.damaged)?;
        }
        for figure in &self.figures {
            row(out, &figure.name.replace('_', " "), figure.found, figure.retail, 0)?;
        }
        if !self.types.is_empty() && !self.matches_retail {
            writeln!(
                out,
                "  remark: not the last retail file; a patched or custom file is no fault"
            )?;
        }
        for fault in self.faults.iter().take(SHOWN_FAULTS) {
            writeln!(out, "  fault: {}", printable(fault))?;
        }
        match self.fault_count.saturating_sub(SHOWN_FAULTS as u64) {
            0 => Ok(()),
            more => writeln!(out, "  and {more} more; --json lists up to {}", Report::MAX_FAULTS),
        }
    }
}

fn row(
    out: &mut dyn Write,
    name: &str,
    found: u64,
    retail: Option<u64>,
    damaged: u64,
) -> io::Result<()> {
    let retail = match retail {
        Some(retail) if retail == found => "same".into(),
        Some(retail) => retail.to_string(),
        None => "-".into(),
    };
    let damage = if damaged == 0 { String::new() } else { format!("  {damaged} damaged") };
    writeln!(out, "  {name:24}{found:>13}{retail:>13}{damage}")
}

impl Findings {
    fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "acmotion {} verify, on {}", self.version, self.system)?;
        for file in &self.files {
            file.print(out)?;
        }
        let verdict = match self.fault_count {
            0 => "no faults".into(),
            1 => "1 fault".into(),
            count => format!("{count} faults"),
        };
        writeln!(out, "\n{} records in {} files: {verdict}", self.records, self.files.len())
    }
}
