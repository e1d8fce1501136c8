//! `acmotion audit`

mod fix;
mod json;
mod table;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use acmotion::{Assets, World};
use acmotion_audit::{Content, Verdict};
use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::dat_arg::DatArg;
use crate::output;

/// Find spawns and portal drops that are in a wall, in the air or in the wrong cell
///
/// It reads ACE's SQL and GDLE's JSON. Give the weenies' files too: without its weenie a spawn has
/// no body, and only its cell is judged. The exit status is 0 if all is well, 1 if there is a fault,
/// and 2 if a file is broken.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  acmotion audit my-patch --dat GAME
  acmotion audit my-patch --dat GAME --fix fixed
  acmotion audit A9B4.sql --list")]
pub struct Args {
    /// Files, or folders of .sql and .json files
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// List the placements without judging them. Needs no game files
    #[arg(long, conflicts_with_all = ["fix", "all"])]
    list: bool,
    /// After the faults, show the placements that are ok too
    #[arg(long)]
    all: bool,
    /// Copy the files to this folder, with each corrected place written in
    #[arg(long, value_name = "DIR")]
    fix: Option<PathBuf>,
    #[command(flatten)]
    dat: DatArg,
    /// Print one JSON object for each placement, in the order of the files
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let world = if args.list { None } else { Some(World::new(Assets::new(args.dat.open()?))) };
    let (content, broken) = Content::read_all(&args.paths, progress("reading files"));
    content.skipped().iter().for_each(|skipped| output::note(format_args!("warning: {skipped}")));

    let status = match &world {
        _ if content.files().is_empty() => Ok(ExitCode::SUCCESS),
        Some(world) => audit(&args, world, &content, broken.is_empty()),
        None => output::print(|out| match args.json {
            true => json::print(out, content.placements(), None),
            false => table::print_list(out, &content),
        })
        .map(|()| ExitCode::SUCCESS),
    };
    // Last, where they are seen however long the report is.
    broken.iter().for_each(|error| output::note(format_args!("error: {error}")));
    if !broken.is_empty() && args.fix.is_some() {
        bail!("no copies were written: mend the files above first");
    }
    Ok(if broken.is_empty() { status? } else { status.and(Ok(ExitCode::from(2)))? })
}

fn audit(args: &Args, world: &World, content: &Content, is_whole: bool) -> Result<ExitCode> {
    let folder = args.fix.as_deref().filter(|_| is_whole);
    let plan = folder.map(|folder| fix::Plan::new(content, folder)).transpose()?;
    let placements = content.placements();
    let findings = acmotion_audit::judge_all(world, placements, progress("judging placements"))?;
    let is_map_whole = output::warn_of_faults(world.assets());
    output::print(|out| match args.json {
        true => json::print(out, placements, Some(&findings)),
        false => table::print_audit(out, content, &findings, args.all),
    })?;
    if let Some(plan) = plan {
        plan.write(&findings)?;
    }
    // With a model left out of the map, `ok` proves nothing.
    Ok(output::status(is_map_whole && findings.iter().all(|it| it.verdict == Verdict::Ok)))
}

/// A bar on standard error, if that is a terminal. It goes when the function that moves it does.
fn progress(doing: &'static str) -> impl Fn(usize, usize) + Sync {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::no_length()
        .with_style(style)
        .with_message(doing)
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(100));
    move |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    }
}
