//! The audit as JSON, one placement or one warning a line.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};

use acmotion_audit::{Finding, Placement, PlacementKind, Warning};
use acmotion_report::content::Report;
use serde::Serialize;

use crate::output;

#[derive(Serialize)]
struct Line<'a> {
    file: Cow<'a, str>,
    line: usize,
    kind: &'static str,
    guid: Option<String>,
    wcid: u32,
    name: Option<&'a str>,
    cell: String,
    pos: [Option<f32>; 3],
    rot: [f32; 4],
    body: Option<Body>,
    #[serde(flatten)]
    judged: Option<Judged<'a>>,
}

#[derive(Serialize)]
struct Body {
    setup: String,
    scale: f32,
    gravity: bool,
}

#[derive(Serialize)]
struct Judged<'a> {
    verdict: &'static str,
    judged: &'static str,
    true_cell: Option<String>,
    floor: Option<f32>,
    stands_on: Option<String>,
    placed: Option<String>,
    corrected: Option<String>,
    suggested: Option<String>,
    body_left_out: Option<&'a str>,
    warnings: Vec<Slip<'a>>,
}

#[derive(Serialize)]
struct Slip<'a> {
    warning: &'static str,
    cause: &'a str,
}

#[derive(Serialize)]
struct WarningLine<'a> {
    file: Cow<'a, str>,
    line: usize,
    #[serde(flatten)]
    slip: Slip<'a>,
    guid: Option<String>,
    wcid: Option<u32>,
    name: Option<&'a str>,
}

pub fn print_placements(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let mut slips: HashMap<usize, Vec<Slip>> = HashMap::new();
    for warning in &report.warnings {
        match warning.placement {
            Some(index) => slips.entry(index).or_default().push(slip(warning)),
            None => {
                let Warning { file, line, cause, .. } = warning;
                output::note(format_args!("warning: {}:{line}: {cause}", file.display()));
            }
        }
    }
    for (index, placement) in report.placements() {
        let [x, y, z] = placement.position.origin.into();
        let finding = report.findings.get(index);
        let line = Line {
            file: placement.file.to_string_lossy(),
            line: placement.line,
            kind: placement.kind.name(),
            guid: guid(placement),
            wcid: placement.wcid,
            name: placement.name.as_deref(),
            cell: placement.position.cell.to_string(),
            pos: [Some(x), Some(y), (placement.kind != PlacementKind::Encounter).then_some(z)],
            rot: placement.position.rotation.into(),
            body: placement.body.map(|body| Body {
                setup: body.setup.to_string(),
                scale: body.scale,
                gravity: body.gravity,
            }),
            judged: finding.map(|it| judged(report, it, slips.remove(&index).unwrap_or_default())),
        };
        output::json_line(out, &line)?;
    }
    Ok(())
}

pub fn print_warnings(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    report.warnings.iter().try_for_each(|warning| {
        let placement = warning.placement.map(|index| &report.content.placements()[index]);
        let line = WarningLine {
            file: warning.file.to_string_lossy(),
            line: warning.line,
            slip: slip(warning),
            guid: placement.and_then(guid),
            wcid: placement.map(|placement| placement.wcid),
            name: placement.and_then(|placement| placement.name.as_deref()),
        };
        output::json_line(out, &line)
    })
}

fn guid(placement: &Placement) -> Option<String> {
    placement.guid.map(|guid| format!("0x{guid:08X}"))
}

fn slip(warning: &Warning) -> Slip<'_> {
    Slip { warning: warning.kind.name(), cause: &warning.cause }
}

fn judged<'a>(report: &Report, finding: &'a Finding, warnings: Vec<Slip<'a>>) -> Judged<'a> {
    Judged {
        verdict: finding.verdict.name(),
        judged: if finding.has_body { "body" } else { "cell" },
        true_cell: finding.site.map(|site| site.position.cell.to_string()),
        floor: finding.site.and_then(|site| site.floor).map(|floor| floor.z),
        stands_on: finding.stands_on.and_then(|index| guid(&report.content.placements()[index])),
        placed: finding.placed.map(|place| place.to_string()),
        corrected: finding.corrected.map(|place| place.to_string()),
        suggested: finding.suggested.map(|place| place.to_string()),
        body_left_out: finding.body_left_out.as_deref(),
        warnings,
    }
}
