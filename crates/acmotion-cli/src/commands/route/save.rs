//! Saves routes without losing what a file already holds.

use std::collections::HashSet;
use std::path::Path;

use acmotion_nav::{Format, Route, RouteFile};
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

    /// A file that holds just these routes, by name, is updated. To any other `.af` they are added,
    /// unless `name` asks for one route of that name, new or old.
    pub fn save(&self, routes: &[Route], name: Option<&str>) -> Result<()> {
        let (mut routes, mut tags) = (routes.to_vec(), Names::default());
        for route in &mut routes {
            let tag = route.name.as_deref().map(|own| tags.unique(&tag(own)));
            route.name = name.map(String::from).or(tag);
        }
        let bytes = match &self.existing {
            None => self.format.write(&routes).map(String::into_bytes),
            Some(file) => file.with_routes(&self.merged(file, routes, name.is_some())),
        };
        let bytes = bytes.with_context(|| format!("cannot write {}", shown(self.path)))?;
        output::write_file(self.path, &bytes)
    }

    fn merged(&self, file: &RouteFile, routes: Vec<Route>, replaces: bool) -> Vec<Route> {
        let mut all = file.routes().to_vec();
        let is_same = |(new, old): (&Route, &Route)| new.name.is_none() || new.name == old.name;
        if !file.is_meta() && all.len() == routes.len() && routes.iter().zip(&all).all(is_same) {
            return routes;
        }
        let mut names = Names::default();
        names.0.extend(all.iter().filter_map(|it| Some(it.name.as_ref()?.to_lowercase())));
        for mut route in routes {
            if replaces && let Some(old) = all.iter_mut().find(|old| old.name == route.name) {
                *old = route;
                continue;
            }
            let name = names.unique(&route.name.unwrap_or_else(|| format!("nav{}", all.len())));
            let path = shown(self.path);
            output::note(format_args!("note: {path} keeps all that it had, and gains {name}"));
            route.name = Some(name);
            all.push(route);
        }
        all
    }
}

/// Names that are taken, in any letter case, as Windows has it.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    /// Takes `name`, or else `name_2`, `name_3` and so on.
    pub fn unique(&mut self, name: &str) -> String {
        let mut candidate = name.to_owned();
        // After many of one name, counting from 2 each time would be quadratic.
        let mut numbers = (2..100).chain(self.0.len()..);
        while !self.0.insert(candidate.to_lowercase()) {
            candidate = format!("{name}_{}", numbers.next().unwrap_or_default());
        }
        candidate
    }
}

/// A `.met` calls a route after the file that it came from.
pub fn without_extension(name: &str) -> &str {
    name.strip_suffix(".nav").unwrap_or(name)
}

/// The nearest name that an `.af` can hold.
fn tag(name: &str) -> String {
    let tag = without_extension(name).replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if tag.starts_with(|c: char| !c.is_ascii_digit()) { tag } else { format!("_{tag}") }
}
