//! Where `--fix` writes.

use std::path::{Path, PathBuf};

use acmotion_nav::{Route, RouteFile};
use acmotion_report::route::check::added_points;
use anyhow::{Context, Result, ensure};

use super::super::shown;
use super::super::sources::{self, Source};
use super::Args;
use crate::output::{self, counted};

/// The file itself, or its copy under `--out`.
pub fn target(args: &Args, source: &Source) -> Result<PathBuf> {
    let Some(out) = &args.out else { return Ok(source.path.clone()) };
    if out.is_dir() || sources::are_many(&args.paths) {
        return Ok(out.join(&source.relative));
    }
    let kind = source.path.extension().unwrap_or_default().to_string_lossy();
    output::check_target("--out", out, &[&kind])?;
    Ok(out.clone())
}

pub fn save(target: &Path, source: &Source, file: &RouteFile, routes: &[Route]) -> Result<()> {
    let added = added_points(file, routes);
    let is_source = target.canonicalize().ok() == source.path.canonicalize().ok();
    if is_source && added == 0 {
        return Ok(());
    }
    let bytes =
        file.with_routes(routes).with_context(|| format!("cannot fix {}", shown(target)))?;
    // A copy replaces the whole file, which may be another meta, or an earlier copy that was edited.
    let is_free = is_source || !target.exists() || std::fs::read(target)? == bytes;
    ensure!(
        is_free,
        "{} exists and differs, so it will not be overwritten with the copy of {}: delete it, or give \
         another --out",
        shown(target),
        shown(&source.path)
    );
    let folder = target.parent().unwrap_or(Path::new(""));
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", shown(folder)))?;
    output::write_file(target, &bytes)?;
    if added > 0 {
        output::note(format_args!("fixed: {} gains {}", shown(target), counted(added, "point")));
    }
    Ok(())
}
