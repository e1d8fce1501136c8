//! The audit for people to read.

use std::collections::BTreeMap;
use std::io::{self, Write};

use acmotion_audit::{Content, Finding, Placement, PlacementKind, Verdict};
use acmotion_text::printable;

use crate::output::counted;

/// The width of the column of verdicts.
const INDENT: usize = 14;
/// With the wrong game files every weenie lacks its Setup, and naming them all would bury the counts.
const MOST_LEFT_OUT: usize = 10;

pub fn print_list(out: &mut dyn Write, content: &Content) -> io::Result<()> {
    for file in content.files().iter().filter(|file| !file.placements.is_empty()) {
        let placements = &content.placements()[file.placements.clone()];
        let name =
            |placement: &Placement| printable(placement.name.as_deref().unwrap_or("-")).to_string();
        let widest = placements.iter().map(|placement| name(placement).chars().count()).max();
        let width = widest.unwrap_or(0).clamp(4, 40);
        writeln!(out, "{}", printable(file.path.display()))?;
        writeln!(
            out,
            "  line  kind   guid            wcid  {:width$}  setup       location",
            "name"
        )?;
        for placement in placements {
            let Placement { line, wcid, position, .. } = placement;
            let guid = placement.guid.map_or("-".to_owned(), |guid| format!("0x{guid:08X}"));
            let setup = placement.body.map_or("-".to_owned(), |body| body.setup.to_string());
            let (kind, name) = (placement.kind.name(), name(placement));
            writeln!(
                out,
                "{line:6}  {kind:5}  {guid:10}  {wcid:8}  {name:width$}  {setup:10}  {position}"
            )?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{}", totals(content))
}

/// The faults, the gravest kind first, then the rest if `all`, then the counts.
pub fn print_audit(
    out: &mut dyn Write,
    content: &Content,
    findings: &[Finding],
    all: bool,
) -> io::Result<()> {
    let mut by_verdict: BTreeMap<Verdict, Vec<(&Placement, &Finding)>> = BTreeMap::new();
    for (placement, finding) in content.placements().iter().zip(findings) {
        by_verdict.entry(finding.verdict).or_default().push((placement, finding));
    }
    let is_shown = |finding: &Finding| all || finding.verdict != Verdict::Ok;
    for (placement, finding) in by_verdict.values().flatten().filter(|row| is_shown(row.1)) {
        writeln!(out, "{:INDENT$}{}", finding.verdict.name(), heading(placement))?;
        for detail in details(placement, finding) {
            writeln!(out, "{:INDENT$}{detail}", "")?;
        }
    }
    if findings.iter().any(is_shown) {
        writeln!(out)?;
    }

    let counts =
        by_verdict.iter().map(|(verdict, rows)| format!("{} {}", rows.len(), verdict.name()));
    let counts = counts.collect::<Vec<_>>().join(", ");
    writeln!(out, "{}{}{counts}", totals(content), if counts.is_empty() { "" } else { ": " })?;
    print_unjudged(out, content, findings)
}

/// Says where `ok` means less than it seems to.
fn print_unjudged(out: &mut dyn Write, content: &Content, findings: &[Finding]) -> io::Result<()> {
    let bodiless = content.placements().iter().filter(|placement| placement.body.is_none()).count();
    if bodiless > 0 {
        let spawns = counted(bodiless, "spawn");
        writeln!(
            out,
            "Only the cell was judged for {spawns} with no body: generators, and weenies not given."
        )?;
    }
    let mut left_out: BTreeMap<(u32, &str), usize> = BTreeMap::new();
    for (placement, finding) in content.placements().iter().zip(findings) {
        if let Some(cause) = &finding.body_left_out {
            *left_out.entry((placement.wcid, cause)).or_default() += 1;
        }
    }
    for ((wcid, cause), count) in left_out.iter().take(MOST_LEFT_OUT) {
        let placements = counted(*count, "placement");
        writeln!(out, "Only the cell was judged for {placements} of wcid {wcid}: {cause}.")?;
    }
    if left_out.len() > MOST_LEFT_OUT {
        let more = counted(left_out.len() - MOST_LEFT_OUT, "more weenie");
        writeln!(out, "The same holds for {more}, which --json names in `body_left_out`.")?;
    }
    Ok(())
}

fn totals(content: &Content) -> String {
    let placements = content.placements();
    let drops = placements.iter().filter(|placement| placement.kind == PlacementKind::Drop).count();
    let (spawns, files) = (placements.len() - drops, content.files().len());
    format!(
        "{} and {} in {}",
        counted(spawns, "spawn"),
        counted(drops, "drop"),
        counted(files, "file")
    )
}

fn heading(placement: &Placement) -> String {
    let Placement { line, wcid, .. } = placement;
    let file = printable(placement.file.display());
    let name = placement.name.as_deref().map(|name| format!("{}, ", printable(name)));
    let which = match (placement.kind, placement.guid) {
        (_, Some(guid)) => format!("guid 0x{guid:08X}"),
        (kind, None) => kind.name().to_owned(),
    };
    format!("{file}:{line}  {}wcid {wcid}, {which}", name.unwrap_or_default())
}

/// The cause of a fault, and a line that takes an admin to the corrected place.
fn details(placement: &Placement, finding: &Finding) -> Vec<String> {
    let written = placement.position;
    let cause = match (finding.verdict, finding.site) {
        (Verdict::Ok, _) => return Vec::new(),
        (Verdict::NoSuchCell, _) => format!("the game files have no cell {}", written.cell),
        (Verdict::WrongCell, Some(site)) => {
            format!("it is in {}, not {}", site.position.cell, written.cell)
        }
        (Verdict::InAir, Some(site)) => match site.height() {
            Some(height) => format!("it is {height:.2} m above its floor"),
            None => "there is no floor under it".to_owned(),
        },
        (Verdict::Steep, Some(site)) => {
            let slope = site.floor.map_or(90.0, |floor| floor.normal.z.acos().to_degrees());
            format!("its floor slopes at {slope:.0}°, too steep to stand on")
        }
        (_, Some(site)) => match finding.placed.map(|placed| site.position.offset_to(&placed)) {
            Some(shift) => {
                let aside = shift.with_z(0.0).length();
                let way = if shift.z > aside { "up" } else { "aside" };
                format!("the engine moves it {:.2} m {way} to make room", aside.max(shift.z))
            }
            None => "there is no room for its body".to_owned(),
        },
        (_, None) => "no cell holds it: it is in solid rock, or off the map".to_owned(),
    };
    let Some(corrected) = finding.corrected else {
        return vec![cause, format!("no correction found; it is at {written}")];
    };
    let mut details = vec![cause, format!("@teleloc {corrected}")];
    let landblock = corrected.cell.landblock();
    if placement.kind == PlacementKind::Spawn && landblock != written.cell.landblock() {
        details.push(format!(
            "that is in landblock {landblock}: move the row to its file, with a new guid"
        ));
    }
    details
}
