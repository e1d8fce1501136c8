//! `acmotion sim`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use acmotion::{Assets, World};
use acmotion_scenario::{Explainer, Runner, Scenario};
use anyhow::Result;

use crate::dat_arg::DatArg;
use crate::output;

/// Run a scenario and print its trace: one line of JSON for each body in each tick
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  acmotion demo
  acmotion sim acmotion-demo/tour.json --dat demo
  acmotion sim acmotion-demo/tour.json --dat demo --explain")]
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
}

pub fn run(args: Args) -> Result<ExitCode> {
    let scenario = Scenario::load_with(&args.scenario, args.dat.places())?;
    let assets = Assets::new(args.dat.open()?);
    let mut world = World::new(assets.clone());
    world.set_threads(args.threads.into());
    let played = play(&args, &scenario, world);
    // A damaged record may be why a body could not enter, so it is told either way.
    let is_whole = output::warn_of_faults(&assets);
    played.map(|()| output::status(is_whole))
}

fn play(args: &Args, scenario: &Scenario, world: World) -> Result<()> {
    let named = |error: acmotion_scenario::Error| error.in_file(&args.scenario);
    let mut runner = Runner::new(scenario, world).map_err(named)?;
    let mut out = output::stdout();
    if args.summary {
        output::json_line(&mut out, &runner.summarize().map_err(named)?)?;
    } else if args.explain {
        let mut explainer = Explainer::new(&mut runner);
        while !runner.is_done() {
            runner.step().map_err(named)?;
            explainer.write_tick(&mut runner, &mut out)?;
        }
        explainer.finish(&runner, &mut out)?;
    } else {
        runner.write_trace(&mut out)?;
        while !runner.is_done() {
            runner.step().map_err(named)?;
            runner.write_trace(&mut out)?;
        }
    }
    Ok(out.flush()?)
}
