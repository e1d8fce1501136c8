//! `acmotion demo`

mod pilot;
mod story;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use acmotion::{Assets, World};
use acmotion_dat::FileKind;
use acmotion_text::printable;
use anyhow::{Context, Result, bail};

use crate::output;
use story::Story;

/// Send a figure through a small built-in world, and draw its tour. Needs no game files
///
/// It writes the picture tour.png, the scenario tour.json, and the world as two DAT files. A tour.json
/// that you have edited is kept, and DAT files of another world are never replaced.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  acmotion demo
  acmotion demo --out /tmp/tour")]
pub struct Args {
    /// The folder to write to, which is made if need be
    #[arg(long, value_name = "DIR", default_value = "acmotion-demo")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let records = acmotion_build::demo::world();
    let mut files = Vec::new();
    for kind in [FileKind::Portal, FileKind::Cell] {
        let bytes = records.to_dat(kind)?;
        if let Some(other) = find_different(&args.out, kind.file_name(), &bytes) {
            bail!(
                "{} is not this demo's, and is left alone: name another folder with --out",
                other.display()
            );
        }
        files.push((kind.file_name(), bytes));
    }

    let world = World::new(Assets::new(records));
    let tour = pilot::tour(world.clone())?;
    let story = Story::watch(&tour, world.clone())?;
    files.push(("tour.png", story.poster().png(&world)?));
    let scenario = tour.to_json().into_bytes();
    let edited = find_different(&args.out, "tour.json", &scenario);
    if edited.is_none() {
        files.push(("tour.json", scenario));
    }

    fs::create_dir_all(&args.out)
        .with_context(|| format!("cannot make the folder {}", args.out.display()))?;
    for (name, bytes) in &files {
        output::write_file(&args.out.join(name), bytes)?;
    }

    let path = |name| printable(args.out.join(name).display()).to_string();
    let mut out = output::stdout();
    writeln!(out, "{story}")?;
    writeln!(out, "Picture:   {}", path("tour.png"))?;
    let remark =
        if edited.is_some() { " (yours differs from this tour, and was kept)" } else { "" };
    writeln!(out, "Scenario:  {}{remark}", path("tour.json"))?;
    writeln!(
        out,
        "World:     {} and {}",
        path(FileKind::Portal.file_name()),
        FileKind::Cell.file_name()
    )?;
    writeln!(
        out,
        "\nEdit the scenario and run it:  acmotion sim {} --dat demo",
        quoted(path("tour.json"))
    )?;
    if cfg!(feature = "window") {
        writeln!(out, "Walk the world yourself:       acmotion play --dat demo")?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

/// A file of this name, in any letter case, that holds something other than `bytes`.
fn find_different(folder: &Path, name: &str, bytes: &[u8]) -> Option<PathBuf> {
    let namesakes = fs::read_dir(folder)
        .ok()?
        .flatten()
        .filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
    // The game's own files are large, so lengths are compared first.
    let is_same = |path: &PathBuf| {
        fs::metadata(path).is_ok_and(|file| file.len() == bytes.len() as u64)
            && fs::read(path).is_ok_and(|held| held == bytes)
    };
    namesakes.map(|entry| entry.path()).find(|path| !is_same(path))
}

fn quoted(path: String) -> String {
    if path.contains([' ', '\'']) { format!("\"{path}\"") } else { path }
}
