//! The table and the JSON of `route check`.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use acmotion_nav::{Leg, Route, RouteFile, Skipped, Unjudged};
use serde::Serialize;

use super::super::setting::{Setting, Spawn};
use super::super::{heading, location, show, shown};
use super::Checked;
use crate::output::{self, counted, json_line};

/// Writes each file's part, and keeps the totals. It prints as its last line.
#[derive(Default)]
pub struct Report {
    is_json: bool,
    is_strict: bool,
    names_files: bool,
    legs: usize,
    stuck: usize,
    unjudged: usize,
    skipped: usize,
}

#[derive(Default, Serialize)]
struct Row<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    route: Option<&'a str>,
    from: Option<usize>,
    to: Option<usize>,
    verdict: &'static str,
    reached: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    doors: Vec<Spawn<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lands: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    node: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
}

impl Report {
    pub fn new(is_json: bool, is_strict: bool, names_files: bool) -> Self {
        Self { is_json, is_strict, names_files, ..Self::default() }
    }

    pub fn passes(&self) -> bool {
        self.stuck == 0 && !(self.is_strict && self.unjudged + self.skipped > 0)
    }

    pub fn add(
        &mut self,
        out: &mut dyn Write,
        setting: &Setting,
        path: &Path,
        file: &RouteFile,
        checked: &[Checked],
    ) -> io::Result<()> {
        for Checked { legs, unjudged, .. } in checked {
            self.legs += legs.len();
            self.stuck += legs.iter().filter(|leg| leg.stuck.is_some()).count();
            self.unjudged += unjudged.len();
        }
        self.skipped += file.skipped().len();
        if file.routes().is_empty() {
            output::note(format_args!("note: {} is a meta without routes", shown(path)));
        }
        match self.is_json {
            true => self.write_json(out, setting, path, file.skipped(), checked),
            false => self.write_table(out, setting, path, file.skipped(), checked),
        }
    }

    pub fn finish(&self, out: &mut dyn Write) -> io::Result<()> {
        if !self.is_json {
            writeln!(out, "{self}")?;
        } else if self.unjudged + self.skipped > 0 {
            output::note(format_args!("note: {self}"));
        }
        Ok(())
    }

    /// A program may take any verdict but `stuck` for a pass, so without `--strict` the other
    /// verdicts are warnings.
    fn write_json(
        &self,
        out: &mut dyn Write,
        setting: &Setting,
        path: &Path,
        skipped: &[Skipped],
        checked: &[Checked],
    ) -> io::Result<()> {
        let file = || self.names_files.then(|| path.display().to_string());
        let doubt = |out: &mut dyn Write, row: Row, place: String| {
            if self.is_strict {
                return json_line(out, &row);
            }
            let cause = row.cause.unwrap_or_default();
            output::note(format_args!("warning: {}: {place}: {cause}", shown(path)));
            Ok(())
        };
        for Checked { route, legs, unjudged } in checked {
            let row = |from: Option<usize>, to: Option<usize>, verdict| Row {
                file: file(),
                route: route.name.as_deref(),
                from: from.map(|index| index + 1),
                to: to.map(|index| index + 1),
                verdict,
                ..Row::default()
            };
            for leg in legs {
                let verdict = if leg.stuck.is_some() { "stuck" } else { "ok" };
                let row = Row {
                    reached: leg.trail.last().map(location),
                    cause: leg.stuck.map(|stuck| setting.cause(stuck.cause)),
                    doors: setting.spawns(&leg.doors),
                    lands: landings(leg),
                    ..row(Some(leg.from), Some(leg.to), verdict)
                };
                json_line(out, &row)?;
            }
            for leg in unjudged {
                let (cause, node) = (Some(why_unjudged(route, leg)), Some(leg.node + 1));
                let name = route.name.as_ref().map_or(String::new(), |it| format!("route {it}: "));
                let row = Row { cause, node, ..row(leg.from, leg.to, "unjudged") };
                doubt(out, row, format!("{name}a leg is not judged"))?;
            }
        }
        for Skipped { line, cause, .. } in skipped {
            let (cause, verdict) = (Some(cause.clone()), "not_understood");
            let row = Row { file: file(), verdict, cause, line: Some(*line), ..Row::default() };
            doubt(out, row, format!("line {line}"))?;
        }
        Ok(())
    }

    fn write_table(
        &self,
        out: &mut dyn Write,
        setting: &Setting,
        path: &Path,
        skipped: &[Skipped],
        checked: &[Checked],
    ) -> io::Result<()> {
        let file = if self.names_files { format!("{}: ", shown(path)) } else { String::new() };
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
}

impl fmt::Display for Report {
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

fn landings(leg: &Leg) -> Vec<String> {
    leg.flights.iter().filter_map(|flight| flight.last()).map(location).collect()
}

fn verdict(setting: &Setting, leg: &Leg) -> String {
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

fn why_unjudged(route: &Route, leg: &Unjudged) -> String {
    let node = &route.nodes[leg.node];
    let (kind, detail) = (node.action.name(), show::detail(node));
    format!("node {} ({kind} {detail:.60}): {}", leg.node + 1, leg.doubt)
}
