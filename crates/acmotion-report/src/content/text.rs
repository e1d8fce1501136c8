//! The audit for people to read.

use std::collections::BTreeMap;
use std::io::{self, Write};

use acmotion_audit::{Placement, PlacementKind};
use acmotion_text::printable;

use super::{Report, words};
use crate::{Frontend, counted};

/// The width of the column of verdicts.
const INDENT: usize = 14;
/// With the wrong game files every weenie lacks its Setup, and naming them all would bury the counts.
const MOST_NAMED: usize = 10;

/// Every placement as it is written.
pub fn write_list(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    for file in report.files.iter().filter(|file| !file.placements.is_empty()) {
        let placements = &report.content.placements()[file.placements.clone()];
        let name =
            |placement: &Placement| printable(placement.name.as_deref().unwrap_or("-")).to_string();
        let widest = placements.iter().map(|placement| name(placement).chars().count()).max();
        let width = widest.unwrap_or(0).clamp(4, 40);
        let kinds = placements.iter().map(|it| it.kind.name().len()).fold(5, usize::max);
        writeln!(out, "{}", printable(file.path.display()))?;
        writeln!(
            out,
            "  line  {:kinds$}  guid            wcid  {:width$}  setup       location",
            "kind", "name"
        )?;
        for placement in placements {
            let Placement { line, wcid, position, .. } = placement;
            let guid = placement.guid.map_or("-".to_owned(), |guid| format!("0x{guid:08X}"));
            let setup = placement.body.map_or("-".to_owned(), |body| body.setup.to_string());
            let (kind, name) = (placement.kind.name(), name(placement));
            let place = match placement.kind {
                PlacementKind::Encounter => on_the_terrain(placement),
                _ => position.to_string(),
            };
            writeln!(
                out,
                "{line:6}  {kind:kinds$}  {guid:10}  {wcid:8}  {name:width$}  {setup:10}  {place}"
            )?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{}", totals(report))
}

/// Map coordinates, since a location with a cell needs a height.
fn on_the_terrain(placement: &Placement) -> String {
    let place = acmotion::Location::from(placement.position);
    let map = acmotion::Location::from_map(place.east(), place.north(), None);
    map.map_or_else(|_| placement.position.cell.to_string(), |map| map.to_string())
}

/// The faults, the gravest kind first, then the rest if `all`, then the warnings.
pub fn write_findings(
    out: &mut dyn Write,
    report: &Report,
    all: bool,
    frontend: Frontend,
) -> io::Result<()> {
    let shown = report.by_gravity(all);
    for &(placement, finding) in &shown {
        let (file, line) = (printable(placement.file.display()), placement.line);
        let (verdict, subject) = (words::verdict(finding), words::subject(placement));
        writeln!(out, "{verdict:INDENT$}{file}:{line}  {subject}")?;
        for detail in words::details(placement, finding, frontend) {
            writeln!(out, "{:INDENT$}{detail}", "")?;
        }
    }
    for warning in &report.warnings {
        let placement = warning.placement.map(|index| &report.content.placements()[index]);
        let subject = placement.map(|it| format!("  {}", words::subject(it))).unwrap_or_default();
        let (file, line) = (printable(warning.file.display()), warning.line);
        writeln!(out, "{:INDENT$}{file}:{line}{subject}", "warning")?;
        writeln!(out, "{:INDENT$}{}: {}", "", warning.kind.name(), warning.cause)?;
    }
    if shown.len() + report.warnings.len() > 0 {
        writeln!(out)?;
    }
    Ok(())
}

/// The totals, and what was not judged.
pub fn write_counts(out: &mut dyn Write, report: &Report, frontend: Frontend) -> io::Result<()> {
    let verdicts =
        report.judged().map(|(_, it)| ((it.verdict, !it.is_sound()), words::verdict(it)));
    writeln!(out, "{}{}", totals(report), tally(verdicts))?;
    if !report.warnings.is_empty() {
        let kinds = tally(report.warnings.iter().map(|it| (it.kind, it.kind.name())));
        writeln!(out, "{}{kinds}", counted(report.warnings.len(), "warning"))?;
    }
    if let count @ 1.. = report.content.skipped().len() {
        let named = frontend.says("on standard error", "in the warnings");
        writeln!(out, "Not understood, and named {named}: {}.", counted(count, "thing"))?;
    }
    if report.findings.is_empty() && report.placements().next().is_some() {
        return writeln!(out, "No place was judged: that takes the game files.");
    }
    write_unjudged(out, report, frontend)
}

/// `: 2 in_air, 1 ok`, in the order of the keys.
pub fn tally<K: Ord>(items: impl Iterator<Item = (K, &'static str)>) -> String {
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    let separators = std::iter::once(":").chain(std::iter::repeat(","));
    let counts = counts.into_iter().zip(separators);
    counts.map(|(((_, name), count), separator)| format!("{separator} {count} {name}")).collect()
}

/// Says what had no body to judge, and why.
fn write_unjudged(out: &mut dyn Write, report: &Report, frontend: Frontend) -> io::Result<()> {
    let (mut unseen, mut missing, mut left_out) = (0, BTreeMap::new(), BTreeMap::new());
    for (placement, finding) in report.judged().filter(|(_, finding)| !finding.has_body) {
        match &finding.body_left_out {
            Some(cause) => *left_out.entry((placement.wcid, cause)).or_default() += 1,
            None if placement.is_unseen => unseen += 1,
            None => *missing.entry(placement.wcid).or_default() += 1,
        }
    }
    let mut say = |count: usize, which: &str| match count {
        0 => Ok(()),
        _ => {
            let placements = counted(count, "placement");
            writeln!(out, "Only the cell and the height were judged for {placements} {which}.")
        }
    };
    say(unseen, "that nobody sees, such as generators")?;
    let mut wcids: Vec<_> = missing.keys().take(MOST_NAMED).map(u32::to_string).collect();
    wcids.extend(
        (missing.len() > MOST_NAMED).then(|| format!("{} more", missing.len() - MOST_NAMED)),
    );
    say(missing.values().sum(), &format!("whose body is in no file: wcid {}", wcids.join(", ")))?;
    for ((wcid, cause), &count) in left_out.iter().take(MOST_NAMED) {
        say(count, &format!("of wcid {wcid}: {cause}"))?;
    }
    if left_out.len() > MOST_NAMED {
        let more = counted(left_out.len() - MOST_NAMED, "more weenie");
        let named = frontend.says(", which --json names in `body_left_out`", "");
        writeln!(out, "The same holds for {more}{named}.")?;
    }
    Ok(())
}

fn totals(report: &Report) -> String {
    let count = |kind: PlacementKind| report.placements().filter(|(_, it)| it.kind == kind).count();
    let [spawns, drops] =
        [PlacementKind::Spawn, PlacementKind::Drop].map(|kind| counted(count(kind), kind.name()));
    let files = counted(report.files.len(), "file");
    match count(PlacementKind::Encounter) {
        0 => format!("{spawns} and {drops} in {files}"),
        more => format!("{spawns}, {drops} and {} in {files}", counted(more, "encounter")),
    }
}
