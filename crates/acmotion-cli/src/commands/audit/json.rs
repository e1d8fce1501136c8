//! The audit as JSON, one placement a line.

use std::borrow::Cow;
use std::io::{self, Write};

use acmotion_audit::{Finding, Placement};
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
    pos: [f32; 3],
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
    true_cell: Option<String>,
    floor: Option<f32>,
    placed: Option<String>,
    corrected: Option<String>,
    body_left_out: Option<&'a str>,
}

pub fn print(
    out: &mut dyn Write,
    placements: &[Placement],
    findings: Option<&[Finding]>,
) -> io::Result<()> {
    for (index, placement) in placements.iter().enumerate() {
        let line = Line {
            file: placement.file.to_string_lossy(),
            line: placement.line,
            kind: placement.kind.name(),
            guid: placement.guid.map(|guid| format!("0x{guid:08X}")),
            wcid: placement.wcid,
            name: placement.name.as_deref(),
            cell: placement.position.cell.to_string(),
            pos: placement.position.origin.into(),
            rot: placement.position.rotation.into(),
            body: placement.body.map(|body| Body {
                setup: body.setup.to_string(),
                scale: body.scale,
                gravity: body.gravity,
            }),
            judged: findings.map(|findings| judged(&findings[index])),
        };
        output::json_line(out, &line)?;
    }
    Ok(())
}

fn judged(finding: &Finding) -> Judged<'_> {
    Judged {
        verdict: finding.verdict.name(),
        true_cell: finding.site.map(|site| site.position.cell.to_string()),
        floor: finding.site.and_then(|site| site.floor).map(|floor| floor.z),
        placed: finding.placed.map(|place| place.to_string()),
        corrected: finding.corrected.map(|place| place.to_string()),
        body_left_out: finding.body_left_out.as_deref(),
    }
}
