//! `acmotion replay`: how well the engine predicts the positions in a capture.

mod lines;
mod paths;
mod table;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use acmotion::Assets;
use acmotion_build::demo::LevelGround;
use acmotion_net::{Captured, Ground, ObjectId, Recorder, Refusal, Replay, ReplayOptions};
use anyhow::{Result, ensure};
use paths::Paths;

use crate::capture_arg::{self, CaptureInput};
use crate::dat_arg::OptionalDatArg;
use crate::output;

/// Days of play. They are all held in memory, at under 200 bytes each.
const MAX_MESSAGES: usize = 1_000_000;
/// After so many, refused messages are only counted.
const MAX_REFUSALS_SHOWN: usize = 10;

/// Run a capture through the engine, and measure its predictions against the reported positions
///
/// Before each position report is applied, it is compared with where the engine has that object.
/// Without game files, each object is a stand-in human with retail's measured speeds, on level
/// ground.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  acmotion replay session.pcap --dat \"C:/Turbine/Asheron's Call\"
  acmotion replay session.pcap --object 0x50000001 --plot paths.png
  acmotion replay session.pcap --trace --from 60 --to 65")]
pub struct Args {
    /// The capture: pcap or pcapng, gzipped or not. Without it, or with -, standard input
    capture: Option<PathBuf>,
    #[command(flatten)]
    dat: OptionalDatArg,
    /// Use the stand-in on level ground even if game files are found
    #[arg(long, conflicts_with = "dat")]
    stand_in: bool,
    /// Who recorded a capture that starts in mid-session [default: found from the server's echoes]
    #[arg(long, value_name = "ID", value_parser = capture_arg::object_id)]
    player: Option<ObjectId>,
    /// Print and plot only these objects
    #[arg(long, value_name = "ID", value_delimiter = ',', value_parser = capture_arg::object_id)]
    object: Vec<ObjectId>,
    /// Compare, trace and plot only from this many seconds into the capture
    #[arg(long, value_name = "SECONDS", value_parser = capture_arg::seconds)]
    from: Option<f64>,
    /// Stop this many seconds into the capture
    #[arg(long, value_name = "SECONDS", value_parser = capture_arg::seconds)]
    to: Option<f64>,
    /// The error at which a prediction and a report count as parting
    #[arg(long, value_name = "METRES", default_value_t = 0.5, value_parser = metres)]
    tolerance: f32,
    /// Print the table as lines of JSON
    #[arg(long)]
    json: bool,
    /// Also print a line of JSON for each body at each tick, and for each report. Implies --json
    #[arg(long)]
    trace: bool,
    /// Draw the predicted and the reported paths
    #[arg(long, value_name = "FILE.png")]
    plot: Option<PathBuf>,
}

impl Args {
    fn shows(&self, object: ObjectId) -> bool {
        self.object.is_empty() || self.object.contains(&object)
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let span = capture_arg::span(args.from, args.to)?;
    let mut input = CaptureInput::open(args.capture.as_deref())?;
    if let Some(plot) = &args.plot {
        output::check_target("--plot", plot, &["png"])?;
    }
    let dats = if args.stand_in { None } else { args.dat.open()? };
    let messages = read_messages(&mut input, *span.end())?;
    let has_any = messages.iter().any(|it| span.contains(&it.time));
    ensure!(has_any, "{} has no movement messages between --from and --to", input.name);
    for id in args.player.iter().chain(&args.object) {
        let is_named = |it: &Captured| it.message.object() == Some(*id);
        let is_known =
            messages.iter().any(is_named) || args.player == Some(*id) && is_one_sided(&messages);
        ensure!(is_known, "{} has no object {id}", input.name);
    }

    let mut options = ReplayOptions::default();
    (options.player, options.tolerance) = (args.player, args.tolerance);
    options.ground = if dats.is_some() { Ground::Map } else { Ground::Level };
    options.scored_from = *span.start();
    let assets = match dats {
        Some(dats) => Assets::new(dats),
        None => Assets::new(LevelGround::new(0.0)?),
    };
    let mut replay = Replay::new(assets, messages, options);
    introduce(&replay, &options);

    let mut out = output::stdout();
    let mut paths = args.plot.as_ref().map(|_| Paths::default());
    let (mut players, mut refused) = (BTreeSet::new(), 0);
    while replay.step()? {
        players.extend(replay.mirror().player());
        for refusal in replay.refusals() {
            refused += 1;
            if refused <= MAX_REFUSALS_SHOWN {
                warn(&input.name, refusal);
            }
        }
        if replay.time() + Replay::TICK / 2.0 < *span.start() {
            continue;
        }
        if args.trace {
            lines::write_tick(&mut out, &replay, |object| args.shows(object))?;
        }
        if let Some(paths) = &mut paths {
            paths.record(&replay, |object| args.shows(object));
        }
    }
    if refused > MAX_REFUSALS_SHOWN {
        output::note(format_args!("warning: {}: skipped {refused} messages in all", input.name));
        if options.ground == Ground::Map {
            output::note("note: if these are not that server's game files, try --stand-in");
        }
    }

    out.flush()?;
    let is_whole = output::warn_of_faults(replay.world().assets());

    let mut scores = replay.scores();
    scores.retain(|score| args.shows(score.object));
    scores.sort_by_key(|it| (!players.contains(&it.object), std::cmp::Reverse(it.all.reports)));
    if let Some((file, paths)) = args.plot.as_ref().zip(paths) {
        output::write_file(file, &paths.png(&input.name, &replay, &options, &scores)?)?;
    }
    output::print(|out| match args.json || args.trace {
        true => lines::write_scores(out, &scores, &players, options.ground),
        false => table::write(out, &scores, &players, &options),
    })?;
    Ok(output::status(is_whole && !input.is_damaged))
}

pub(super) fn read_messages(input: &mut CaptureInput, until: f64) -> Result<Vec<Captured>> {
    let (mut messages, mut has_any) = (Vec::new(), false);
    while let Some(found) = input.next_message()? {
        has_any = true;
        if found.time <= until {
            let name = &input.name;
            ensure!(
                messages.len() < MAX_MESSAGES,
                "{name} has over a million messages: split it, or use `replay --to`"
            );
            messages.push(found);
        }
    }
    ensure!(has_any, input.why_empty());
    Ok(messages)
}

/// Whether only the client's messages were captured, which name no object.
fn is_one_sided(messages: &[Captured]) -> bool {
    messages.iter().all(|it| it.message.object().is_none())
}

/// Says what the replay assumes.
fn introduce(replay: &Replay, options: &ReplayOptions) {
    if options.ground == Ground::Level {
        output::note(
            "note: without game files, each object is a stand-in human with retail's measured \
             speeds, on level ground. Errors are horizontal. Give --dat DIR for the real map",
        );
    }
    let who = match replay.recorder() {
        Recorder::Named(id) if options.player.is_some_and(|given| given != id) => {
            format!("the server names {id} as the player at login, so --player is not used")
        }
        Recorder::Echoed(id) => format!("the player is {id}, going by the server's echoes"),
        Recorder::Unknown => "nothing shows who the player is: give --player ID".into(),
        Recorder::Silent => "the client's own messages are missing, so there is no player".into(),
        _ => String::new(),
    };
    if !who.is_empty() {
        output::note(format_args!("note: {who}"));
    }
    if let others @ 1.. = replay.other_clients() {
        output::note(format_args!(
            "note: left out other clients that were captured at the same time ({others}): \
             choose one with --player ID"
        ));
    }
}

fn warn(name: &str, Refusal { captured, error, .. }: &Refusal) {
    let (kind, time) = (captured.message.message_type(), captured.time);
    let whose = captured.message.object().map_or("the player".into(), |it| it.to_string());
    output::note(format_args!(
        "warning: {name}: skipped {kind} of {whose} at {time:.6} s: {error}"
    ));
}

fn metres(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|it| (0.0..1e6).contains(it)).ok_or("give metres, such as 0.5")
}
