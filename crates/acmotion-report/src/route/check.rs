//! What became of each leg of a route.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use acmotion_nav::{Leg, Route, RouteFile, Skipped, Unjudged};
use acmotion_text::printable;
use anyhow::{Context, Result};

use super::{Setting, detail, heading};
use crate::{counted, location};

/// A route, and what became of each of its legs.
pub struct Checked {
    /// The route that was walked.
    pub route: Route,
    /// The legs that were walked.
    pub legs: Vec<Leg>,
    /// The others.
    pub unjudged: Vec<Unjudged>,
}

impl Checked {
    /// Walks a route of the file at `path`, which errors name.
    pub fn new(setting: &mut Setting, path: &Path, route: Route) -> Result<Self> {
        let legs = setting.navigator.check(&route).with_context(|| place(path, &route))?;
        Ok(Self { unjudged: route.unjudged(), route, legs })
    }

    /// Whether any leg sticks.
    pub fn sticks(&self) -> bool {
        self.legs.iter().any(|leg| leg.stuck.is_some())
    }

    /// Adds a found way to each stuck leg, and walks the result.
    pub fn repaired(&self, setting: &mut Setting, path: &Path) -> Result<Self> {
        let route = setting.navigator.repair(&self.route);
        Self::new(setting, path, route.with_context(|| place(path, &self.route))?)
    }
}

fn place(path: &Path, route: &Route) -> String {
    let path = printable(path.display());
    match &route.name {
        Some(name) => format!("{path}: route {}", printable(name)),
        None => path.to_string(),
    }
}

/// How many points the repaired `routes` of `file` have gained.
pub fn added_points(file: &RouteFile, routes: &[Route]) -> usize {
    let count = |routes: &[Route]| routes.iter().map(|route| route.nodes.len()).sum::<usize>();
    count(routes) - count(file.routes())
}

/// The counts over some files. It prints as the last line of a report.
#[derive(Default)]
pub struct Totals {
    /// The legs that were walked.
    pub legs: usize,
    /// Those of them that stick.
    pub stuck: usize,
    unjudged: usize,
    skipped: usize,
}

impl Totals {
    /// Counts a file, and those of its routes that were checked.
    pub fn add(&mut self, file: &RouteFile, checked: &[Checked]) {
        for Checked { legs, unjudged, .. } in checked {
            self.legs += legs.len();
            self.stuck += legs.iter().filter(|leg| leg.stuck.is_some()).count();
            self.unjudged += unjudged.len();
        }
        self.skipped += file.skipped().len();
    }

    /// Whether a leg was not judged, or a part of a file not understood.
    pub fn has_gaps(&self) -> bool {
        self.unjudged + self.skipped > 0
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {} stuck", counted(self.legs, "leg"), self.stuck)?;
        if self.unjudged > 0 {
            write!(f, ", and {} more not judged", self.unjudged)?;
        }
        if self.skipped > 0 {
            write!(f, "; {} not understood", counted(self.skipped, "part"))?;
        }
        Ok(())
    }
}

/// One file's legs, and what of it is not understood. With a `path`, each part names the file.
pub fn write_table(
    out: &mut dyn Write,
    setting: &Setting,
    path: Option<&Path>,
    skipped: &[Skipped],
    checked: &[Checked],
) -> io::Result<()> {
    let file = path.map_or(String::new(), |path| format!("{}: ", printable(path.display())));
    for Checked { route, legs, unjudged } in checked {
        writeln!(out, "{file}{}", heading(route))?;
        if legs.len() + unjudged.len() > 0 {
            writeln!(out, "from    to  verdict")?;
        }
        for leg in legs {
            writeln!(out, "{:4}  {:4}  {}", leg.from + 1, leg.to + 1, verdict(setting, leg))?;
        }
        for leg in unjudged {
            let [from, to] =
                [leg.from, leg.to].map(|it| it.map_or("-".into(), |it| (it + 1).to_string()));
            writeln!(out, "{from:>4}  {to:>4}  NOT JUDGED: {}", why_unjudged(route, leg))?;
        }
        writeln!(out)?;
    }
    for Skipped { line, cause, .. } in skipped {
        writeln!(out, "{file}line {line}: NOT UNDERSTOOD: {cause}")?;
    }
    if skipped.is_empty() { Ok(()) } else { writeln!(out) }
}

/// Where each of a leg's jumps comes to rest.
pub fn landings(leg: &Leg) -> Vec<String> {
    leg.flights.iter().filter_map(|flight| flight.last()).map(location).collect()
}

/// What became of a leg, in words.
pub fn verdict(setting: &Setting, leg: &Leg) -> String {
    let outcome = leg.stuck.map_or("ok".into(), |stuck| {
        let (place, cause) = (location(&stuck.reached), setting.cause(stuck.cause));
        format!("STUCK at {place}, {:.1} m short: {cause}", stuck.gap)
    });
    let jumps = landings(leg).into_iter().map(|place| format!("after a jump to {place}"));
    [outcome]
        .into_iter()
        .chain(jumps)
        .chain(setting.doors(&leg.doors))
        .collect::<Vec<_>>()
        .join(", ")
}

/// The node that keeps a leg from being judged, and why.
pub fn why_unjudged(route: &Route, leg: &Unjudged) -> String {
    let node = &route.nodes[leg.node];
    let (kind, detail) = (node.action.name(), detail(node));
    format!("node {} ({kind} {detail:.60}): {}", leg.node + 1, leg.doubt)
}
