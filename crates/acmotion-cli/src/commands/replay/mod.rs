//! `acmotion replay`: how well the engine predicts the positions in a capture.

mod errors;
mod lines;
mod paths;
mod table;

use std::collections::BTreeSet;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use acmotion::Assets;
use acmotion_build::demo::LevelGround;
use acmotion_net::{Captured, Ground, ObjectId, Recorder, Refusal, Replay, ReplayOptions};
use anyhow::{Result, bail, ensure};
use errors::Errors;
use paths::Paths;

use crate::capture_arg::{self, CaptureInput};
use crate::dat_arg::OptionalDatArg;
use crate::{capture_files, output};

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
  acmotion replay session.pcap --worst 10 --plot-errors errors.png
  acmotion replay session.pcap --trace --from 60 --to 65")]
pub struct Args {
    /// Captures (pcap or pcapng, gzipped or not), or folders or zips of them. Each is replayed by
    /// itself. Without any, or with -, standard input
    #[arg(value_name = "CAPTURE")]
    captures: Vec<PathBuf>,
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
    /// After the table, list so many of the worst partings
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    worst: Option<u16>,
    /// Draw the predicted and the reported paths. Of several captures, the pictures are numbered
    #[arg(long, value_name = "FILE.png")]
    plot: Option<PathBuf>,
    /// Draw the error of each report over time
    #[arg(long, value_name = "FILE.png")]
    plot_errors: Option<PathBuf>,
}

impl Args {
    fn shows(&self, object: ObjectId) -> bool {
        self.object.is_empty() || self.object.contains(&object)
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let span = capture_arg::span(args.from, args.to)?;
    for (flag, file) in [("--plot", &args.plot), ("--plot-errors", &args.plot_errors)] {
        file.iter().try_for_each(|file| output::check_target(flag, file, &["png"]))?;
    }
    let dats = if args.stand_in { None } else { args.dat.open()? };
    let mut options = ReplayOptions::default();
    (options.player, options.tolerance) = (args.player, args.tolerance);
    options.ground = if dats.is_some() { Ground::Map } else { Ground::Level };
    options.scored_from = *span.start();
    let assets = match dats {
        Some(dats) => Assets::new(dats),
        None => Assets::new(LevelGround::new(0.0)?),
    };
    let mut count = 0;
    let status = capture_files::visit_all(&args.captures, &|| Ok(()), &mut |mut input| {
        let messages = read_messages(&mut input, *span.end())?;
        if let Err(lack) = check_wanted(&args, &span, &input, &messages) {
            ensure!(input.is_one_of_many, lack);
            output::note(format_args!("note: {lack}"));
            return Ok(!input.is_damaged);
        }
        count += 1;
        let replay = Replay::new(assets.clone(), messages, options);
        play(&args, (&input, count), replay, &options).map(|()| !input.is_damaged)
    })?;
    ensure!(count > 0, "none of the captures could be replayed");
    let is_whole = output::warn_of_faults(&assets);
    Ok(if status == ExitCode::SUCCESS { output::status(is_whole) } else { status })
}

/// Fails if the capture lacks the time or an object that is asked for.
fn check_wanted(
    args: &Args,
    span: &RangeInclusive<f64>,
    input: &CaptureInput,
    messages: &[Captured],
) -> Result<()> {
    if !messages.iter().any(|it| span.contains(&it.time)) {
        ensure!(args.from.or(args.to).is_some(), input.why_empty());
        bail!("{} has no movement messages between --from and --to", input.name);
    }
    let is_named = |id: &ObjectId| {
        messages.iter().any(|it| it.message.object() == Some(*id))
            || args.player == Some(*id) && is_one_sided(messages)
    };
    // Of several captures, each may have just some of the objects.
    let has_some = input.is_one_of_many && args.object.iter().any(is_named);
    let mut wanted = args.player.iter().chain(args.object.iter().filter(|_| !has_some));
    match wanted.find(|id| !is_named(id)) {
        Some(id) => bail!("{} has no object {id}", input.name),
        None => Ok(()),
    }
}

/// Plays one capture, which has this number among all, and prints its results.
fn play(
    args: &Args,
    (input, number): (&CaptureInput, usize),
    mut replay: Replay,
    options: &ReplayOptions,
) -> Result<()> {
    introduce(&replay, options, (input, number));
    let mut out = output::stdout();
    let mut paths = args.plot.as_ref().map(|_| Paths::default());
    let mut errors = Errors::new(args.worst.map_or(0, usize::from), options);
    let (mut players, mut refused) = (BTreeSet::new(), 0);
    while replay.step()? {
        players.extend(replay.mirror().player());
        for refusal in replay.refusals() {
            refused += 1;
            if refused <= MAX_REFUSALS_SHOWN {
                warn(&input.name, refusal);
            }
        }
        if replay.time() + Replay::TICK / 2.0 < options.scored_from {
            continue;
        }
        replay
            .comparisons()
            .iter()
            .filter(|it| args.shows(it.object))
            .for_each(|it| errors.record(it));
        if args.trace {
            lines::write_tick(&mut out, input.label(), &replay, |object| args.shows(object))?;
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

    let mut scores = replay.scores();
    scores.retain(|score| args.shows(score.object));
    scores.sort_by_key(|it| (!players.contains(&it.object), std::cmp::Reverse(it.all.reports)));
    let name = input.name.rsplit(['/', '\\']).next().unwrap_or_default();
    let ground = match options.ground {
        Ground::Map => "On the game's map",
        _ => "Stand-in figures on level ground",
    };
    let save = |file: &Path, png: &[u8]| match input.is_one_of_many {
        true => output::write_file(&output::with_suffix(file, number), png),
        false => output::write_file(file, png),
    };
    if let Some((file, paths)) = args.plot.as_ref().zip(paths) {
        save(file, &paths.png((name, ground), &replay, options, &scores)?)?;
    }
    if let Some(file) = &args.plot_errors {
        save(file, &errors.png(name, ground, &scores)?)?;
    }
    output::print(|out| {
        if args.json || args.trace {
            lines::write_scores(out, input.label(), &scores, &players, options.ground)?;
            return lines::write_partings(out, input.label(), &errors.worst);
        }
        input.label().map_or(Ok(()), |name| writeln!(out, "{number}: {name}"))?;
        table::write(out, &scores, &players, options)?;
        if args.worst.is_some() {
            table::write_partings(out, &errors.worst, options)?;
        }
        input.label().map_or(Ok(()), |_| writeln!(out))
    })
}

pub(super) fn read_messages(input: &mut CaptureInput, until: f64) -> Result<Vec<Captured>> {
    let mut messages = Vec::new();
    while let Some(found) = input.next_message()? {
        if found.time <= until {
            let name = &input.name;
            ensure!(
                messages.len() < MAX_MESSAGES,
                "{name} has over a million messages: split it, or use `replay --to`"
            );
            messages.push(found);
        }
    }
    Ok(messages)
}

/// Whether only the client's messages were captured, which name no object.
fn is_one_sided(messages: &[Captured]) -> bool {
    messages.iter().all(|it| it.message.object().is_none())
}

/// Says what the replay assumes.
fn introduce(replay: &Replay, options: &ReplayOptions, (input, number): (&CaptureInput, usize)) {
    let name = input.label().map(|name| format!("{name}: ")).unwrap_or_default();
    if options.ground == Ground::Level && number == 1 {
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
        output::note(format_args!("note: {name}{who}"));
    }
    if let others @ 1.. = replay.other_clients() {
        output::note(format_args!(
            "note: {name}left out other clients that were captured at the same time ({others}): \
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
