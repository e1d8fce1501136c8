//! `acmotion route check`

mod fix;
mod picture;
mod report;

use std::path::PathBuf;

use acmotion_nav::{Navigator, RouteFile};
use acmotion_report::route::Setting;
use acmotion_report::route::check::Checked;
use anyhow::{Result, ensure};

use self::report::Report;
use super::outputs::Outputs;
use super::setting;
use super::sources::{self, Choice, Source};
use super::{Common, shown};
use crate::output::{self, counted, print};

/// Walk each leg of a route in the engine, and say where it sticks and on what
///
/// A body makes the route's jumps, and heads straight for each point. A leg is ok if it comes
/// within 1 m. A leg that cannot be judged, such as one through a portal, is listed and counted.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  acmotion route check hunt.nav --dat GAME
  acmotion route check quest.af --dat GAME --content my-world --plot quest.png
  acmotion route check my-routes --dat GAME --fix --out fixed")]
pub struct Args {
    /// .nav, .af or .met files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    choice: Choice,
    /// Fail on a leg that cannot be judged, and on a part of a file that is not understood
    #[arg(long)]
    strict: bool,
    /// Add a found way to each stuck leg, in the file itself, and check the result
    #[arg(long)]
    fix: bool,
    /// Write the fixed file here instead. For several files, it is a folder
    #[arg(long, value_name = "PATH", requires = "fix")]
    out: Option<PathBuf>,
    /// Give up on a fix after visiting this many places
    #[arg(long, value_name = "N", requires = "fix", default_value_t = Navigator::DEFAULT_BUDGET)]
    budget: u32,
    #[command(flatten)]
    setting: setting::Args,
}

pub fn run(args: &Args, common: &Common) -> Result<bool> {
    let (files, mut failed) = sources::read_all(&args.paths, &args.choice)?;
    let mut setting = args.setting.open(common)?;
    setting.navigator.set_budget(args.budget);
    let inputs = files.iter().map(|(source, _)| &*source.path).chain(setting::inputs(&setting));
    let outputs = Outputs::new(None, common.plot.as_deref(), &inputs.collect::<Vec<_>>())?;
    let is_many = sources::are_many(&args.paths);
    let mut report = Report::new(common.json, args.strict, is_many);
    let (mut text, mut plotted) = (Vec::new(), Vec::new());
    for (source, file) in &files {
        match check_file(args, &mut setting, source, file) {
            Ok(checked) => {
                report.add(&mut text, &setting, &source.path, file, &checked)?;
                plotted.extend(checked.into_iter().filter(|_| common.plot.is_some()));
            }
            Err(error) if !is_many => return Err(error),
            Err(error) => {
                output::note(format_args!("error: {error:#}"));
                failed += 1;
            }
        }
        // The files of a folder are told as they are done, and one file after its plot is drawn.
        if is_many {
            print(|out| out.write_all(&std::mem::take(&mut text)))?;
        }
    }
    let is_whole = setting::warn(&setting);
    let title = super::title(&args.paths[0]);
    outputs.draw(Some(&setting.world), || picture::plot(&setting, title, &report, &plotted))?;
    report.finish(&mut text)?;
    print(|out| out.write_all(&text))?;
    ensure!(failed == 0, "{} could not be checked", counted(failed, "file"));
    Ok(is_whole && report.passes())
}

fn check_file(
    args: &Args,
    setting: &mut Setting,
    source: &Source,
    file: &RouteFile,
) -> Result<Vec<Checked>> {
    let (mut routes, mut checked) = (file.routes().to_vec(), Vec::new());
    let target = args.fix.then(|| fix::target(args, source)).transpose()?;
    for route in routes.iter_mut().filter(|route| args.choice.takes(route)) {
        let mut own = Checked::new(setting, &source.path, route.clone())?;
        if args.fix && own.sticks() {
            own = own.repaired(setting, &source.path)?;
            route.clone_from(&own.route);
            if own.sticks() {
                output::note(format_args!(
                    "not fixed: a leg in {} has no way, or none that is found within --budget",
                    shown(&source.path)
                ));
            }
        }
        checked.push(own);
    }
    if let Some(target) = target {
        fix::save(&target, source, file, &routes)?;
    }
    Ok(checked)
}
