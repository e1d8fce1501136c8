//! `acmotion referee`: the reported positions that honest play cannot give.

use std::io::{self, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use acmotion::{Assets, Position, Referee, Skills, World};
use acmotion_net::Capture;
use acmotion_report::referee::{self, CAPTURE_JUMP_SKILL, CaptureReports, Judge, Refusal, Report};
use acmotion_text::printable;
use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::capture_arg;
use crate::dat_arg::OptionalDatArg;
use crate::output;

/// About two million reports.
const MOST_MEBIBYTES: u64 = 256;

/// Judge the positions that players report, and list those that honest play cannot give
///
/// A report is refused if it is too fast, passes through something, defies gravity, or names a
/// place that cannot hold the body. Each player is a human, whose first report is taken on trust.
/// A file has one report a line, in order of time:
///
///   {"time": 1.02, "body": "7", "cell": "0xA8B4001C", "pos": [84, 91.2, 100.005]}
///
/// A line may add run_skill, jump_skill, burden, run_rate and "teleport": true.
#[derive(clap::Args)]
#[command(
    verbatim_doc_comment,
    after_help = "Examples:
  acmotion referee reports.jsonl --dat \"C:/Turbine/Asheron's Call\" --json
  acmotion referee session.pcap --no-map --jump-skill 400"
)]
pub struct Args {
    /// Lines of reports, or a capture (pcap or pcapng, gzipped or not). Without it, or with -,
    /// standard input
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    dat: OptionalDatArg,
    /// Judge only a capture's speed and flight, even if game files are found
    #[arg(long, conflicts_with = "dat")]
    no_map: bool,
    /// The run skill where the input gives none
    #[arg(long, value_name = "SKILL", default_value_t = 100)]
    run_skill: u32,
    /// The jump skill where the input gives none [default: 100, and 800 for a capture]
    #[arg(long, value_name = "SKILL")]
    jump_skill: Option<u32>,
    /// By how much one report may be later than another, up to 5
    #[arg(long, value_name = "SECONDS", default_value_t = Referee::USUAL_LATENESS, value_parser = lateness)]
    lateness: f32,
    /// Print each refusal as a line of JSON
    #[arg(long)]
    json: bool,
}

/// The reports of a file, and the status that reading it deserves.
struct Input {
    reports: Vec<Report>,
    status: u8,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (name, bytes) = read_bytes(&args)?;
    let dats = if args.no_map { None } else { args.dat.open()? };
    let world = dats.map(|dats| World::new(Assets::new(dats)));
    let input = if Capture::new(&bytes[..]).is_ok() {
        read_capture(&args, (&name, &bytes), world.is_some())?
    } else {
        ensure!(
            world.is_some(),
            "lines of reports need game files: name their folder with --dat DIR, or try --dat demo"
        );
        read_lines(&args, &name, bytes)?
    };

    let (mut judge, mut refusals) = (Judge::new(world.as_ref(), args.lateness), Vec::new());
    for report in &input.reports {
        refusals.extend(judge.judge(report)?);
    }
    output::print(|out| refusals.iter().try_for_each(|refusal| write(out, args.json, refusal)))?;
    output::note(&judge);
    if judge.has_met_missing_cells() {
        output::note(format_args!("note: {}", referee::MISSING_CELLS));
    }
    let is_whole = world.is_none_or(|world| output::warn_of_faults(world.assets()));
    Ok(ExitCode::from(input.status.max(u8::from(!(refusals.is_empty() && is_whole)))))
}

fn read_bytes(args: &Args) -> Result<(String, Vec<u8>)> {
    if let Some(path) = args.file.as_ref().filter(|path| *path != "-") {
        let name = printable(path.display()).to_string();
        ensure!(!path.is_dir(), "{name} is a folder: name a file of reports, or a capture");
        let bytes =
            acmotion_text::read_bytes(path, MOST_MEBIBYTES).with_context(|| name.clone())?;
        return Ok((name, bytes));
    }
    ensure!(!io::stdin().is_terminal(), "name a file of reports or a capture, or pipe one in");
    let (mut bytes, limit) = (Vec::new(), MOST_MEBIBYTES << 20);
    io::stdin().take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= limit,
        "standard input is over the limit of {MOST_MEBIBYTES} MiB"
    );
    Ok(("standard input".into(), bytes))
}

fn read_lines(args: &Args, name: &str, bytes: Vec<u8>) -> Result<Input> {
    let usual = Skills::new(args.run_skill, args.jump_skill.unwrap_or(100));
    let mut status = 0;
    let reports = referee::read_lines(name, bytes, usual, |error| {
        status = 2;
        output::note(format_args!("error: {error}"));
    })?;
    Ok(Input { reports, status })
}

fn read_capture(args: &Args, (name, bytes): (&str, &[u8]), has_map: bool) -> Result<Input> {
    let mut input = capture_arg::read(name.into(), bytes, || Ok(()))?;
    let usual = Skills::new(args.run_skill, args.jump_skill.unwrap_or(CAPTURE_JUMP_SKILL));
    let CaptureReports { reports, lacks_run_rates } =
        CaptureReports::new(capture_arg::messages(&mut input, f64::MAX)?, usual);
    ensure!(
        !reports.is_empty(),
        "{name} has no positions from a client, so there is nothing to judge"
    );
    if !has_map {
        output::note(
            "note: without game files only speed and flight are judged, not walls or floors. Give --dat DIR for those",
        );
    }
    if args.jump_skill.is_none() {
        output::note(format_args!(
            "note: a capture has no jump skill, so {} is assumed: see --jump-skill",
            usual.jump
        ));
    }
    if lacks_run_rates {
        output::note(format_args!(
            "note: where the server gives no run rate, a run skill of {} is assumed: see --run-skill",
            usual.run
        ));
    }
    Ok(Input { reports, status: input.is_damaged.into() })
}

fn write(out: &mut dyn Write, as_json: bool, refusal: &Refusal) -> io::Result<()> {
    #[derive(serde::Serialize)]
    struct Place {
        cell: String,
        pos: [f32; 3],
    }
    #[derive(serde::Serialize)]
    struct Line<'a> {
        body: &'a Value,
        time: f64,
        kind: &'a str,
        why: String,
        #[serde(flatten)]
        place: Place,
        back: Option<Place>,
        #[serde(skip_serializing_if = "Option::is_none")]
        line: Option<usize>,
    }
    if !as_json {
        return writeln!(out, "{refusal}");
    }
    let Refusal { report: &Report { time, ref body, position, line, .. }, verdict, back } =
        *refusal;
    let place = |it: Position| Place { cell: it.cell.to_string(), pos: it.origin.into() };
    let (kind, why, back) = (verdict.name(), verdict.to_string(), back.map(place));
    output::json_line(out, &Line { body, time, kind, why, place: place(position), back, line })
}

fn lateness(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|it| (0.0..=5.0).contains(it)).ok_or("give seconds from 0 to 5")
}
