//! `acmotion route convert`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use acmotion_nav::{Format, Route, RouteFile};
use acmotion_report::route::save::{Names, file_name};
use acmotion_text::printable;
use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::save::Target;
use super::sources::{self, Choice, Source};
use super::{Common, shown};
use crate::output::{self, counted, json_line, print};

/// Convert routes between .nav and .af, or take them out of a .met
///
/// Every node and number is kept exactly. A meta's states and an .af file's comments are not part of
/// its routes, and stay in FROM. It needs no game files.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  acmotion route convert hunt.nav hunt.af
  acmotion route convert quest.met navs
  acmotion route convert hunt.nav quest.af --name patrol
  acmotion route convert my-navs my-afs --to af")]
pub struct Args {
    /// A .nav, .af or .met file, or a folder of them
    from: PathBuf,
    /// A .nav or an .af file, or else a folder, which is made if need be
    #[arg(value_name = "TO")]
    target: PathBuf,
    /// The format for a folder. By default a .nav becomes an .af, and all else .nav files
    #[arg(long, value_name = "FORMAT", value_parser = ["nav", "af"], ignore_case = true)]
    to: Option<String>,
    #[command(flatten)]
    choice: Choice,
    /// The name of the one route in an .af file. It replaces a route of that name
    #[arg(long)]
    name: Option<String>,
}

#[derive(Serialize)]
struct Row {
    file: String,
    route: Option<String>,
    nodes: usize,
    to: String,
}

/// Routes, and the file that they go to.
type Job = (PathBuf, Vec<Route>);

pub fn run(args: &Args, common: &Common) -> Result<bool> {
    ensure!(common.plot.is_none(), "route convert draws nothing; give --plot to route show");
    let paths = std::slice::from_ref(&args.from);
    let is_one_file = Format::of(&args.target).is_some() && !args.target.is_dir();
    if is_one_file {
        ensure!(!args.from.is_dir(), "FROM is a folder, so TO must be one too");
        let kinds = args.to.as_deref().map_or(vec!["nav", "af"], |kind| vec![kind]);
        output::check_target("TO", &args.target, &kinds)?;
    } else if output::has_extension(&args.target, &["met"]) && !args.target.is_dir() {
        bail!("a .met cannot be written: put the route in its .af, which metaf turns into a .met");
    }
    let (files, mut failed) = sources::read_all(paths, &args.choice)?;
    let inputs: HashSet<_> = files.iter().flat_map(|(it, _)| it.path.canonicalize()).collect();
    let (mut rows, mut names) = (Vec::new(), Names::default());
    for (source, file) in &files {
        sources::warn_of_skipped(&source.path, file);
        let routes: Vec<_> =
            file.routes().iter().filter(|it| args.choice.takes(it)).cloned().collect();
        if file.routes().is_empty() {
            ensure!(!is_one_file, "{} is a meta without routes", shown(&source.path));
            output::note(format_args!("note: {} is a meta without routes", shown(&source.path)));
        }
        let jobs = match is_one_file {
            true => vec![(args.target.clone(), routes)],
            false => jobs_in_folder(args, source, file, routes, &mut names),
        };
        for job in jobs {
            match write(args, &job, &inputs).with_context(|| shown(&source.path)) {
                Ok(()) => rows.extend(job.1.into_iter().map(|route| Row {
                    file: source.path.display().to_string(),
                    nodes: route.nodes.len(),
                    route: route.name,
                    to: job.0.display().to_string(),
                })),
                Err(error) if is_one_file => return Err(error),
                Err(error) => {
                    output::note(format_args!("error: {error:#}"));
                    failed += 1;
                }
            }
        }
    }
    print(|out| {
        if common.json {
            return rows.iter().try_for_each(|row| json_line(out, row));
        }
        for Row { file, route, nodes, to } in &rows {
            let route = route.as_ref().map_or(String::new(), |name| format!(", {name}"));
            let line = format!("{file}{route} -> {to} ({})", counted(*nodes, "node"));
            writeln!(out, "{}", printable(line))?;
        }
        writeln!(out, "{} converted", counted(rows.len(), "route"))
    })?;
    ensure!(failed == 0, "{} could not be converted", counted(failed, "file"));
    Ok(files.iter().all(|(_, file)| file.skipped().is_empty()))
}

/// A file keeps its place and its name. One that becomes several `.nav` files becomes a folder.
fn jobs_in_folder(
    args: &Args,
    source: &Source,
    file: &RouteFile,
    routes: Vec<Route>,
    names: &mut Names,
) -> Vec<Job> {
    let is_to_af = match &args.to {
        Some(kind) => kind.eq_ignore_ascii_case("af"),
        None => file.format() == Some(Format::Nav),
    };
    let stem = source.relative.with_extension("").to_string_lossy().into_owned();
    if routes.is_empty() {
        return Vec::new();
    }
    if is_to_af || file.routes().len() == 1 && !file.is_meta() {
        let extension = if is_to_af { "af" } else { "nav" };
        return vec![(args.target.join(format!("{}.{extension}", names.unique(&stem))), routes)];
    }
    let folder = names.unique(&stem);
    let job = |route: Route| {
        let name = file_name(route.name.as_deref().unwrap_or_default());
        (args.target.join(names.unique(&format!("{folder}/{name}")) + ".nav"), vec![route])
    };
    routes.into_iter().map(job).collect()
}

fn write(args: &Args, (path, routes): &Job, inputs: &HashSet<PathBuf>) -> Result<()> {
    let format = Format::of(path).context("TO is neither a .nav nor an .af")?;
    let is_input = path.canonicalize().is_ok_and(|real| inputs.contains(&real));
    ensure!(!is_input, "{} is an input, and will not be overwritten", shown(path));
    ensure!(
        routes.len() == 1 || format == Format::Af && args.name.is_none(),
        "it has {} routes, and {} takes one: choose it with --route, or give a folder",
        routes.len(),
        if format == Format::Nav { "a .nav" } else { "--name" }
    );
    let folder = path.parent().unwrap_or(Path::new(""));
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", shown(folder)))?;
    Target::new(path, format)?.save(routes, args.name.as_deref())
}
