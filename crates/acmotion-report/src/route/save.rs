//! Names routes, and puts them in a file without losing what that already holds.

use std::collections::HashSet;

use acmotion_nav::{Format, Result, Route, RouteFile};

/// The bytes of a file with `routes`: a new one, or the `.af` that is `existing`.
///
/// A file that holds just these routes, by name, is updated. To any other they are added, unless
/// `name` asks for one route of that name, new or old. `gains` is told the name of each that is added.
pub fn to_bytes(
    format: Format,
    existing: Option<&RouteFile>,
    routes: &[Route],
    name: Option<&str>,
    gains: impl FnMut(&str),
) -> Result<Vec<u8>> {
    let (mut routes, mut tags) = (routes.to_vec(), Names::default());
    for route in &mut routes {
        let tag = route.name.as_deref().map(|own| tags.unique(&tag(own)));
        route.name = name.map(String::from).or(tag);
    }
    match existing {
        None => format.write(&routes).map(String::into_bytes),
        Some(file) => file.with_routes(&merged(file, routes, name.is_some(), gains)),
    }
}

fn merged(
    file: &RouteFile,
    routes: Vec<Route>,
    replaces: bool,
    mut gains: impl FnMut(&str),
) -> Vec<Route> {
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
        gains(&name);
        route.name = Some(name);
        all.push(route);
    }
    all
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
fn without_extension(name: &str) -> &str {
    name.strip_suffix(".nav").unwrap_or(name)
}

/// The nearest name that an `.af` can hold.
fn tag(name: &str) -> String {
    let tag = without_extension(name).replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if tag.starts_with(|c: char| !c.is_ascii_digit()) { tag } else { format!("_{tag}") }
}

/// The nearest name that any system allows, and that cannot lead out of its folder.
pub fn file_name(name: &str) -> String {
    let is_allowed = |c: char| c.is_alphanumeric() || " _-+()[]'&,".contains(c);
    let letters = without_extension(name).trim().chars().take(60);
    let name: String = letters.map(|c| if is_allowed(c) { c } else { '_' }).collect();
    if name.is_empty() { "unnamed".into() } else { name }
}
