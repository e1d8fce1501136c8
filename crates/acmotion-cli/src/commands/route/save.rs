//! Saves routes without losing what a file already holds.

use std::path::Path;

use acmotion_nav::{Format, Route, RouteFile};
use acmotion_report::route::save;
use anyhow::{Context, Result, bail};

use super::shown;
use crate::output;

/// A file to save routes in.
pub struct Target<'a> {
    path: &'a Path,
    format: Format,
    /// The `.af` that is there already.
    existing: Option<RouteFile>,
}

impl<'a> Target<'a> {
    /// Refuses a file whose contents a route would destroy.
    pub fn new(path: &'a Path, format: Format) -> Result<Self> {
        output::check_writable(path)?;
        let mut target = Self { path, format, existing: None };
        if !path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
            return Ok(target);
        }
        match RouteFile::read(path) {
            Ok(file) if file.format() == Some(Format::Nav) => {}
            Ok(file) if file.format() == Some(format) => target.existing = Some(file),
            Ok(_) => bail!("{} is a meta, and will not be overwritten", shown(path)),
            // A `.nav` holds nothing but its route, however damaged.
            Err(_) if Format::of(path.canonicalize()?) == Some(Format::Nav) => {}
            Err(error) => return Err(error).context("what is there will not be overwritten"),
        }
        Ok(target)
    }

    pub fn save(&self, routes: &[Route], name: Option<&str>) -> Result<()> {
        let path = shown(self.path);
        let gains = |name: &str| {
            output::note(format_args!("note: {path} keeps all that it had, and gains {name}"));
        };
        let bytes = save::to_bytes(self.format, self.existing.as_ref(), routes, name, gains);
        output::write_file(self.path, &bytes.with_context(|| format!("cannot write {path}"))?)
    }
}
