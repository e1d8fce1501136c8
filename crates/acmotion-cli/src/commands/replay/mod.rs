//! `acmotion replay`: how well the engine predicts the positions in a capture.

mod errors;
mod lines;
mod paths;

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use acmotion::Assets;
use acmotion_net::{Captured, Ground, ObjectId, Replay, ReplayOptions};
use acmotion_report::Frontend::Command;
use acmotion_report::capture::{self, Input, Scoring, text};
use anyhow::{Result, bail, ensure};
use errors::Errors;
use paths::Paths;

use crate::dat_arg::OptionalDatArg;
use crate::{capture_arg, capture_files, output};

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
    /// The error over which a prediction has missed its report
    #[arg(long, value_name = "METRES", default_value_t = 0.5, value_parser = metres)]
    tolerance: f32,
    /// Print the table as lines of JSON
    #[arg(long)]
    json: bool,
    /// Also print a line of JSON for each body at each tick, and for each report. Implies --json
    #[arg(long)]
    trace: bool,
    /// After the table, list so many of the worst misses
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
    let is_doubled = args.plot.is_some() && args.plot == args.plot_errors;
    ensure!(!is_doubled, "--plot and --plot-errors name one file, and each needs its own");
    let dats = if args.stand_in { None } else { args.dat.open()? };
    let (assets, mut options) = capture::prepare(dats.map(Assets::new))?;
    (options.player, options.tolerance) = (args.player, args.tolerance);
    options.scored_from = *span.start();
    let mut count = 0;
    let status = capture_files::visit_all(&args.captures, &|| Ok(()), &mut |mut input| {
        let messages = capture_arg::messages(&mut input, *span.end())?;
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
    input: &Input,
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
    (input, number): (&Input, usize),
    mut replay: Replay,
    options: &ReplayOptions,
) -> Result<()> {
    introduce(&replay, options, (input, number));
    let mut out = output::stdout();
    let mut paths = args.plot.as_ref().map(|_| Paths::default());
    let mut errors = Errors::new(options);
    let mut scoring = Scoring::new(*options, args.worst.map_or(0, usize::from));
    let warn = |warning| output::note(format_args!("warning: {}: {warning}", input.name));
    while replay.step()? {
        scoring.record(&replay, |object| args.shows(object)).into_iter().for_each(warn);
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
    if let Some((warning, advice)) = scoring.many_refused(Command) {
        warn(warning);
        advice.iter().for_each(|advice| output::note(format_args!("note: {advice}")));
    }

    out.flush()?;

    let (mut scores, players) = (scoring.scores(&replay), &scoring.players);
    scores.retain(|score| args.shows(score.object));
    let name = input.name.rsplit(['/', '\\']).next().unwrap_or_default();
    let ground = match options.ground {
        Ground::Map => "On the game's map",
        _ => "Stand-in figures on level ground",
    };
    let save = |file: &Path, png: &[u8]| match input.is_one_of_many {
        true => output::write_picture(&output::with_suffix(file, number), png),
        false => output::write_picture(file, png),
    };
    if let Some((file, paths)) = args.plot.as_ref().zip(paths) {
        save(file, &paths.png((name, ground), &replay, options, &scores)?)?;
    }
    if let Some(file) = &args.plot_errors {
        save(file, &errors.png(name, ground, &scores)?)?;
    }
    output::print(|out| {
        if args.json || args.trace {
            lines::write_scores(out, input.label(), &scores, players, options.ground)?;
            return lines::write_partings(out, input.label(), &scoring.worst);
        }
        input.label().map_or(Ok(()), |name| writeln!(out, "{number}: {name}"))?;
        text::write_scores(out, &scores, players, options)?;
        if args.worst.is_some() {
            text::write_partings(out, &scoring.worst, options)?;
        }
        input.label().map_or(Ok(()), |_| writeln!(out))
    })
}

/// Whether only the client's messages were captured, which name no object.
fn is_one_sided(messages: &[Captured]) -> bool {
    messages.iter().all(|it| it.message.object().is_none())
}

/// Says what the replay assumes.
fn introduce(replay: &Replay, options: &ReplayOptions, (input, number): (&Input, usize)) {
    if options.ground == Ground::Level && number == 1 {
        output::note(format_args!("note: {}", capture::stand_in_note(Command)));
    }
    let name = input.label().map(|name| format!("{name}: ")).unwrap_or_default();
    for assumption in capture::assumptions(replay, options, Command) {
        output::note(format_args!("note: {name}{assumption}"));
    }
}

fn metres(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|it| (0.0..1e6).contains(it)).ok_or("give metres, such as 0.5")
}
