//! `acmotion sim`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use acmotion::{Assets, World};
use acmotion_scenario::{Explainer, Runner, SavedRun, Scenario};
use anyhow::{Context, Result, ensure};

use crate::dat_arg::DatArg;
use crate::output;

/// Over twice the state of the most bodies that a scenario can have.
const MAX_STATE_MEBIBYTES: u64 = 512;

/// Run a scenario and print its trace: one line of JSON for each body in each tick
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  acmotion demo
  acmotion sim acmotion-demo/tour.json --dat demo
  acmotion sim acmotion-demo/tour.json --dat demo --explain
  acmotion sim acmotion-demo/tour.json --dat demo --until 100 --save-state tour.state
  acmotion sim acmotion-demo/tour.json --dat demo --load-state tour.state")]
pub struct Args {
    /// The scenario, a JSON file
    scenario: PathBuf,
    #[command(flatten)]
    dat: DatArg,
    /// Print only one line: the speed, the distance covered and a hash of the final state
    #[arg(long)]
    summary: bool,
    /// Print what each body hit and what it did about it, in plain words, instead of the trace
    #[arg(long, conflicts_with = "summary")]
    explain: bool,
    /// Step on this many threads. The result is the same, bit for bit
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Stop after this tick
    #[arg(long, value_name = "TICK")]
    until: Option<u32>,
    /// Write the run's state to this file after the last tick
    #[arg(long, value_name = "FILE")]
    save_state: Option<PathBuf>,
    /// Go on from a state that --save-state wrote, and print the ticks after it
    #[arg(long, value_name = "FILE")]
    load_state: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut scenario = Scenario::load_with(&args.scenario, args.dat.places())?;
    if let Some(until) = args.until {
        let (name, last) = (args.scenario.display(), scenario.ticks);
        ensure!(until <= last, "--until {until} is past the last tick of {name}, which is {last}");
        scenario.ticks = until;
    }
    if let Some(path) = &args.save_state {
        check_state_target(path, &args.scenario)?;
    }
    let assets = Assets::new(args.dat.open()?);
    let mut world = World::new(assets.clone());
    world.set_threads(args.threads.into());
    let played = play(&args, &scenario, world);
    // A damaged record may be why a body could not enter, so it is told either way.
    let is_whole = output::warn_of_faults(&assets);
    played.map(|()| output::status(is_whole))
}

/// Refuses, before the run begins, a file that cannot or must not take its state.
fn check_state_target(path: &Path, scenario: &Path) -> Result<()> {
    let name = path.display();
    let is_scenario = path.canonicalize().is_ok_and(|it| scenario.canonicalize().ok() == Some(it));
    ensure!(!is_scenario, "--save-state would overwrite the scenario, {name}");
    ensure!(!path.is_dir(), "--save-state needs a file, and {name} is a folder");
    output::check_folder("--save-state", path)?;
    output::check_writable(path)
}

fn read_state(path: &Path, scenario: &Scenario, world: &World) -> Result<SavedRun> {
    let bytes = acmotion_text::read_bytes(path, MAX_STATE_MEBIBYTES)
        .with_context(|| format!("cannot read {}", path.display()))?;
    let saved = SavedRun::read(&bytes, scenario, world).map_err(|error| error.in_file(path))?;
    let (name, tick, last) = (path.display(), saved.tick(), scenario.ticks);
    ensure!(tick <= last, "{name} was saved after tick {tick}, and this run ends with tick {last}");
    Ok(saved)
}

fn play(args: &Args, scenario: &Scenario, world: World) -> Result<()> {
    let named = |error: acmotion_scenario::Error| error.in_file(&args.scenario);
    let runner = match args.load_state.as_ref().map(|path| read_state(path, scenario, &world)) {
        Some(saved) => Runner::resume(scenario, world, saved?),
        None => Runner::new(scenario, world),
    };
    let mut runner = runner.map_err(named)?;
    let printed = print_run(args, &mut runner, &mut output::stdout());
    let Some(path) = &args.save_state else { return printed };
    match printed {
        // A reader that leaves early, as `head` does, must not cost the state.
        Err(error) if output::is_closed_pipe(&error) => {
            print_run(args, &mut runner, &mut io::sink())?;
        }
        printed => printed?,
    }
    output::write_file(path, &runner.save())?;
    output::note(format_args!("saved the state as {}", path.display()));
    Ok(())
}

fn print_run(args: &Args, runner: &mut Runner, out: &mut impl Write) -> Result<()> {
    let named = |error: acmotion_scenario::Error| error.in_file(&args.scenario);
    if args.summary {
        output::json_line(out, &runner.summarize().map_err(named)?)?;
    } else if args.explain {
        let mut explainer = Explainer::new(runner);
        while !runner.is_done() {
            runner.step().map_err(named)?;
            explainer.write_tick(runner, out)?;
        }
        explainer.finish(runner, out)?;
    } else {
        if args.load_state.is_none() {
            runner.write_trace(out)?;
        }
        while !runner.is_done() {
            runner.step().map_err(named)?;
            runner.write_trace(out)?;
        }
    }
    Ok(out.flush()?)
}
