//! `acmotion audit`

mod fix;
mod github;
mod json;
pub mod picture;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use acmotion::{Assets, World};
use acmotion_audit::{Content, ContentFile, Error};
use acmotion_report::Frontend::Command;
use acmotion_report::content::{Report, text};
use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::dat_arg::DatArg;
use crate::output;

/// Find spawns, portal drops and encounters that are in a wall, in the air or in the wrong cell
///
/// It reads ACE's SQL and GDLE's JSON, and judges what a database holds after loading the files in
/// order. Give the weenies' files too: without its weenie a spawn has no body, and only its cell
/// and its height are judged. The exit status is 0 if all is well, 1 if there is a fault, and 2 if
/// a file is broken.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  acmotion audit my-patch --base ACE-World.sql --dat GAME
  acmotion audit my-patch --dat GAME --fix fixed
  acmotion audit my-patch --no-dat
  acmotion audit A9B4.sql --list")]
pub struct Args {
    /// Files, or folders of .sql and .json files, in the order in which a server loads them
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Load this file or folder first, and leave its own rows out of the report. May be repeated
    #[arg(long, value_name = "FILE")]
    base: Vec<PathBuf>,
    /// List every placement as it is written, without judging. Needs no game files
    #[arg(long, conflicts_with_all = ["fix", "plot", "all", "no_dat", "github"])]
    list: bool,
    /// Look only for the slips that show without game files, and fail if there are any
    #[arg(long, conflicts_with_all = ["fix", "plot", "all", "dat"])]
    no_dat: bool,
    /// Fail also on a warning, a body that is in no file, and whatever is not understood
    #[arg(long)]
    strict: bool,
    /// After the faults, show the other placements too
    #[arg(long)]
    all: bool,
    /// Copy the files to this folder, with each corrected place written in
    #[arg(long, value_name = "DIR")]
    fix: Option<PathBuf>,
    /// Draw each landblock that has a finding: into this folder, or as FILE.png, to whose name each
    /// of several adds its landblock
    #[arg(long, value_name = "DIR|FILE.png")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    dat: DatArg,
    /// Print one JSON object for each placement, in the order of the files; with --no-dat, for each
    /// warning
    #[arg(long)]
    json: bool,
    /// Print workflow commands, which GitHub shows on the lines of a pull request
    #[arg(long, conflicts_with_all = ["json", "all"])]
    github: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    args.plot.as_deref().map_or(Ok(()), picture::check_target)?;
    let needs_world = !args.list && !args.no_dat;
    let world = needs_world.then(|| args.dat.open()).transpose()?;
    let world = world.map(|dats| World::new(Assets::new(dats)));
    let paths = [&args.base[..], &args.paths].concat();
    let (content, broken) = match args.list {
        true => Content::list_all(&paths, progress("reading files")),
        false => Content::read_all(&paths, progress("reading files")),
    };
    output::warn_of(content.skipped());

    let is_well = match content.files().is_empty() && !args.github {
        true => Ok(true),
        false => audit(&args, world.as_ref(), &content, &broken),
    };
    // Last, where they are seen however long the report is.
    broken.iter().for_each(|error| output::note(format_args!("error: {error}")));
    if !broken.is_empty() && args.fix.is_some() {
        bail!("no copies were written: mend the files above first");
    }
    let status = output::status(is_well?);
    Ok(if broken.is_empty() { status } else { ExitCode::from(2) })
}

/// Reads another command's `--content`, and names what it skips. False if a file is broken.
pub fn read_content(paths: &[PathBuf]) -> (Content, bool) {
    let (content, broken) = Content::read_all(paths, progress("reading files"));
    output::warn_of(content.skipped());
    broken.iter().for_each(|error| output::note(format_args!("error: {error}")));
    (content, broken.is_empty())
}

/// True if all is well.
fn audit(args: &Args, world: Option<&World>, content: &Content, broken: &[Error]) -> Result<bool> {
    let files = files_under(content, (!args.base.is_empty()).then_some(&args.paths));
    let folder = args.fix.as_deref().filter(|_| broken.is_empty());
    let plan = folder.map(|folder| fix::Plan::new(content, &files, folder)).transpose()?;
    let findings = match world {
        Some(world) => {
            acmotion_audit::judge_all(world, content.placements(), progress("judging placements"))?
        }
        None => Vec::new(),
    };
    // With a model left out of the map, `ok` proves nothing.
    let is_map_whole = world.is_none_or(|world| output::warn_of_faults(world.assets()));
    let report = Report::new(content, files, findings);
    output::print(|out| match (args.json, args.github) {
        (true, _) if args.no_dat => json::print_warnings(out, &report),
        (true, _) => json::print_placements(out, &report),
        _ if args.list => text::write_list(out, &report),
        (_, true) => {
            github::print(out, &report, broken).and(text::write_counts(out, &report, Command))
        }
        _ => text::write_findings(out, &report, args.all, Command)
            .and(text::write_counts(out, &report, Command)),
    })?;
    if let Some((world, target)) = world.zip(args.plot.as_deref()) {
        picture::write_all(world, &report, target)?;
    }
    if let Some(plan) = plan {
        plan.write(&report)?;
    }
    let fails_on_warnings = (args.strict || args.no_dat) && !report.warnings.is_empty();
    let fails_on_gaps = args.strict && report.has_gaps();
    Ok(is_map_whole && !(report.has_faults() || fails_on_warnings || fails_on_gaps))
}

/// The files that `paths` name or hold. With no base, those are all.
fn files_under<'a>(content: &'a Content, paths: Option<&[PathBuf]>) -> Vec<&'a ContentFile> {
    let Some(paths) = paths else { return content.files().iter().collect() };
    let real = paths.iter().filter_map(|path| path.canonicalize().ok());
    let roots: HashSet<_> = real.chain(paths.iter().cloned()).collect();
    let is_under = |path: &Path| path.ancestors().any(|folder| roots.contains(folder));
    content.files().iter().filter(|file| is_under(&file.real) || is_under(&file.path)).collect()
}

/// A bar on standard error, if that is a terminal. It goes when the function that moves it does.
pub fn progress(doing: &'static str) -> impl Fn(usize, usize) + Sync {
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
