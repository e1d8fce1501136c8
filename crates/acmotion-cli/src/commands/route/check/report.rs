//! The table and the JSON of `route check`.

use std::io::{self, Write};
use std::path::Path;

use acmotion_nav::{RouteFile, Skipped};
use acmotion_report::location;
use acmotion_report::route::Setting;
use acmotion_report::route::check::{self, Checked, Totals, landings, why_unjudged};
use serde::Serialize;

use super::super::setting::Spawn;
use super::super::shown;
use crate::output::{self, json_line};

/// Writes each file's part, and keeps the totals.
#[derive(Default)]
pub struct Report {
    is_json: bool,
    is_strict: bool,
    names_files: bool,
    pub totals: Totals,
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
        self.totals.stuck == 0 && !(self.is_strict && self.totals.has_gaps())
    }

    pub fn add(
        &mut self,
        out: &mut dyn Write,
        setting: &Setting,
        path: &Path,
        file: &RouteFile,
        checked: &[Checked],
    ) -> io::Result<()> {
        self.totals.add(file, checked);
        if file.routes().is_empty() {
            output::note(format_args!("note: {} is a meta without routes", shown(path)));
        }
        match self.is_json {
            true => self.write_json(out, setting, path, file.skipped(), checked),
            false => check::write_table(
                out,
                setting,
                self.names_files.then_some(path),
                file.skipped(),
                checked,
            ),
        }
    }

    pub fn finish(&self, out: &mut dyn Write) -> io::Result<()> {
        if !self.is_json {
            writeln!(out, "{}", self.totals)?;
        } else if self.totals.has_gaps() {
            output::note(format_args!("note: {}", self.totals));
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
                    doors: Spawn::all(setting, &leg.doors),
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
}
