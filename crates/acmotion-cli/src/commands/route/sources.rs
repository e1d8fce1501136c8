//! The route files that a command is given, as files or as folders.

use std::path::{Path, PathBuf};

use acmotion_nav::{Route, RouteFile, Skipped};
use acmotion_text::printable;
use anyhow::{Result, ensure};
use walkdir::{DirEntry, WalkDir};

use super::shown;
use crate::output;

pub struct Source {
    pub path: PathBuf,
    /// Its path within the folder that was given, or its name alone if it was given itself.
    pub relative: PathBuf,
}

/// The files in the order given, and those of a folder in the order of their names.
pub fn find(paths: &[PathBuf]) -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    for path in paths {
        if !path.is_dir() {
            let relative = path.file_name().map_or(path.as_path(), Path::new).into();
            sources.push(Source { path: path.clone(), relative });
            continue;
        }
        let before = sources.len();
        let is_visible = |entry: &DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_visible) {
            let entry = entry?;
            if entry.depth() > 0 && entry.path_is_symlink() && entry.path().is_dir() {
                let link = shown(entry.path());
                output::note(format_args!("note: the link {link} is not followed; give it itself"));
            } else if output::has_extension(entry.path(), &["nav", "af", "met"])
                && !entry.path().is_dir()
            {
                let relative = entry.path().strip_prefix(path)?.into();
                sources.push(Source { path: entry.into_path(), relative });
            }
        }
        ensure!(sources.len() > before, "{} holds no .nav, .af or .met file", shown(path));
    }
    Ok(sources)
}

/// Which of a file's routes to take.
#[derive(clap::Args)]
pub struct Choice {
    /// Only the route with this name, of the several in a meta
    #[arg(long, value_name = "NAME")]
    route: Option<String>,
}

impl Choice {
    pub fn takes(&self, route: &Route) -> bool {
        let has_name = |wanted: &String| {
            route.name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(wanted))
        };
        self.route.as_ref().is_none_or(has_name)
    }

    /// Fails if a name was given and none of `routes`, which are all those of `place`, has it.
    pub fn ensure_among<'a>(
        &self,
        place: &Path,
        routes: impl Iterator<Item = &'a Route> + Clone,
    ) -> Result<()> {
        let Some(wanted) = &self.route else { return Ok(()) };
        let names: Vec<_> = routes.clone().filter_map(|route| route.name.as_deref()).collect();
        ensure!(
            { routes }.any(|route| self.takes(route)),
            "{} has no route called {}; it names {:.400}",
            shown(place),
            printable(wanted),
            printable(if names.is_empty() { "none".into() } else { names.join(", ") })
        );
        Ok(())
    }
}

/// Reads the files. A broken one among several is told and counted, and the others still count.
pub fn read_all(paths: &[PathBuf], choice: &Choice) -> Result<(Vec<(Source, RouteFile)>, usize)> {
    let (mut files, mut broken) = (Vec::new(), 0);
    for source in find(paths)? {
        match RouteFile::read(&source.path) {
            Ok(file) => files.push((source, file)),
            Err(error) if !are_many(paths) => return Err(error.into()),
            Err(error) => {
                output::note(format_args!("error: {error}"));
                broken += 1;
            }
        }
    }
    choice.ensure_among(&paths[0], files.iter().flat_map(|(_, file)| file.routes()))?;
    Ok((files, broken))
}

pub fn are_many(paths: &[PathBuf]) -> bool {
    paths.len() > 1 || paths[0].is_dir()
}

pub fn warn_of_skipped(path: &Path, file: &RouteFile) {
    for Skipped { line, cause, .. } in file.skipped() {
        output::note(format_args!("warning: {}: line {line}: {cause}", shown(path)));
    }
}
