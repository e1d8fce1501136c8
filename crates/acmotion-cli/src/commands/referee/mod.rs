//! `acmotion referee`: the reported positions that honest play cannot give.

mod lines;
mod player;

use std::collections::HashMap;
use std::io::{self, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use acmotion::{Assets, MoveCheck, Position, Referee, Skills, World};
use acmotion_net::{Capture, PlayerReport};
use acmotion_report::location;
use acmotion_text::printable;
use anyhow::{Context, Result, bail, ensure};
use player::{Player, Rules};
use serde_json::Value;

use crate::capture_arg;
use crate::dat_arg::OptionalDatArg;
use crate::output::{self, counted};

/// About two million reports.
const MOST_MEBIBYTES: u64 = 256;
/// After so many, lines that cannot be read are only counted.
const MOST_ERRORS_SHOWN: usize = 10;
/// A capture does not hold the jump skill. The best jump in the retail captures needs 511.
const CAPTURE_JUMP_SKILL: u32 = 800;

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

/// One reported position, from either kind of input.
struct Report {
    time: f64,
    /// A text or a number, as it was given.
    body: Value,
    position: Position,
    /// `None` if one is out of range.
    skills: Option<Skills>,
    is_teleport: bool,
    on_ground: bool,
    /// Counted from 1.
    line: Option<usize>,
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

    let rules = Rules { world: world.as_ref(), lateness: args.lateness };
    let (mut players, mut refusals) = (HashMap::<_, Player>::new(), Vec::new());
    for report in &input.reports {
        let player = players.entry(name_of(&report.body)).or_default();
        let (verdict, back) = player.judge(report, &rules)?;
        refusals.extend((!verdict.is_possible()).then_some((report, verdict, back)));
    }
    output::print(|out| refusals.iter().try_for_each(|refusal| write(out, args.json, refusal)))?;
    output::note(format_args!(
        "refused {} of {} from {}",
        refusals.len(),
        counted(input.reports.len(), "report"),
        counted(players.len(), "player")
    ));
    if let Some(world) = &world
        && !input.reports.iter().all(|it| world.has_cell(it.position.cell).unwrap_or(true))
    {
        output::note("note: some reports name cells that these game files lack");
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
    let text = acmotion_text::decode(bytes)
        .with_context(|| format!("{name} is neither a capture nor lines of reports"))?
        .text;
    let usual = Skills::new(args.run_skill, args.jump_skill.unwrap_or(100));
    let (mut reports, mut errors) = (Vec::new(), 0);
    let lines = text.lines().flat_map(|line| line.split('\r'));
    for (number, line) in (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty()) {
        match lines::read(line, usual) {
            Ok(report) => reports.push(Report { line: Some(number), ..report }),
            Err(error) => {
                errors += 1;
                if errors <= MOST_ERRORS_SHOWN {
                    output::note(format_args!("error: {name}: line {number}: {error}"));
                }
            }
        }
    }
    if reports.is_empty() {
        bail!("{name} has no reports: each is one JSON object on a line of its own");
    } else if errors > 0 {
        output::note(format_args!("error: {name}: {} could not be read", counted(errors, "line")));
    }
    Ok(Input { reports, status: if errors > 0 { 2 } else { 0 } })
}

fn read_capture(args: &Args, (name, bytes): (&str, &[u8]), has_map: bool) -> Result<Input> {
    let mut input = capture_arg::read(name.into(), bytes, || Ok(()))?;
    let found = PlayerReport::all_in(capture_arg::messages(&mut input, f64::MAX)?);
    ensure!(
        !found.is_empty(),
        "{name} has no positions from a client, so there is nothing to judge"
    );
    if !has_map {
        output::note(
            "note: without game files only speed and flight are judged, not walls or floors. Give --dat DIR for those",
        );
    }
    let usual = Skills::new(args.run_skill, args.jump_skill.unwrap_or(CAPTURE_JUMP_SKILL));
    if args.jump_skill.is_none() {
        output::note(format_args!(
            "note: a capture has no jump skill, so {} is assumed: see --jump-skill",
            usual.jump
        ));
    }
    if found.iter().any(|it| it.run_rate.is_none()) {
        output::note(format_args!(
            "note: where the server gives no run rate, a run skill of {} is assumed: see --run-skill",
            usual.run
        ));
    }
    let report = |it: PlayerReport| Report {
        time: it.time,
        body: if it.player.0 == 0 { it.client.to_string() } else { it.player.to_string() }.into(),
        position: it.position,
        skills: Some(it.run_rate.map_or(usual, |rate| usual.with_run_rate(rate))),
        is_teleport: it.is_teleport,
        on_ground: it.on_ground,
        line: None,
    };
    Ok(Input { reports: found.into_iter().map(report).collect(), status: input.is_damaged.into() })
}

fn name_of(body: &Value) -> String {
    body.as_str().map_or_else(|| body.to_string(), str::to_owned)
}

fn write(
    out: &mut dyn Write,
    as_json: bool,
    &(report, verdict, back): &(&Report, MoveCheck, Option<Position>),
) -> io::Result<()> {
    let Report { time, body, position, line, .. } = report;
    if as_json {
        #[derive(serde::Serialize)]
        struct Place {
            cell: String,
            pos: [f32; 3],
        }
        #[derive(serde::Serialize)]
        struct Refusal<'a> {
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
        let place = |it: Position| Place { cell: it.cell.to_string(), pos: it.origin.into() };
        let (kind, why, back) = (verdict.name(), verdict.to_string(), back.map(place));
        let refusal =
            Refusal { body, time: *time, kind, why, place: place(*position), back, line: *line };
        return output::json_line(out, &refusal);
    }
    line.map_or(Ok(()), |line| write!(out, "line {line}: "))?;
    write!(out, "{}", printable(name_of(body)))?;
    if verdict != MoveCheck::Absurd {
        write!(out, " at {time:.2} s, {}", location(position))?;
    }
    write!(out, ": {verdict}")?;
    back.map_or(Ok(()), |back| write!(out, "; put back at {}", location(&back)))?;
    writeln!(out)
}

fn lateness(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|it| (0.0..=5.0).contains(it)).ok_or("give seconds from 0 to 5")
}
