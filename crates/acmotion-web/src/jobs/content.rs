//! Audits a server's content, as `acmotion audit --fix` does.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use acmotion::World;
use acmotion_audit::{Content, Finding, Placement, Verdict};
use acmotion_report::Frontend::Page;
use acmotion_report::content::{self, text, words};
use anyhow::Result;

use super::dropped::File;
use super::job::Pace;
use super::report::written;
use super::{Column, Download, Jobs, Place, Report, Show, Tone};

/// Each file's bytes, by its name.
type Files<'a> = HashMap<&'a Path, &'a File>;

pub async fn run(jobs: &Jobs, title: &str, files: &[&File], pace: &Pace) -> Result<Report> {
    pace.begin("Loading the content").await;
    let names: Vec<_> = files.iter().map(|file| Path::new(&file.name)).collect();
    let files: Files = names.iter().copied().zip(files.iter().copied()).collect();
    let (content, broken) =
        Content::read_with(&names, |name| Ok(&files[name].bytes[..]), |_, _| {});
    if let ([], [only]) = (content.files(), &broken[..]) {
        return Err(only.clone().into());
    }
    let (world, content) = (jobs.world(), Arc::new(content));
    let findings = judge(&world, content.placements(), pace).await?;
    let audit = content::Report::new(&content, content.files().iter().collect(), findings);

    let mut report = Report::new(title, ["Verdict", "What", "Why", "Written in"].map(Column::text));
    broken.iter().for_each(|error| report.note(Tone::Error, error));
    report.warn_of(content.skipped());
    fill_table(&mut report, &audit);
    let counts = written(|out| text::write_counts(out, &audit, Page))?;
    let mut lines = counts.lines();
    report.summary.extend(lines.next().map(|totals| totals.replace('_', " ")));
    let tone = if audit.has_gaps() { Tone::Warning } else { Tone::Plain };
    lines.for_each(|line| report.note(tone, line));
    report.text = written(|out| text::write_findings(out, &audit, false, Page))? + &counts;
    if audit.has_faults() {
        if !broken.is_empty() {
            report.summary.push("Nothing is corrected until every file can be read".into());
        } else if let Some(download) = corrected(&audit, &files)? {
            report.summary.push(format!("The download has {}", audit.corrections()));
            report.downloads.push(download);
        }
        jobs.qualify_faults(&mut report);
    }
    if names.len() > 1 {
        report.note(Tone::Plain, "The files were loaded in the order of their names.");
    }
    report.warn_of(acmotion_report::left_out(&jobs.assets));
    if !content.placements().is_empty() {
        let (spawns, start) = (audit.spawns(&world), report.first_place());
        report.show = Some(Show::Live { spawns, routes: Vec::new(), start });
    }
    *jobs.content.borrow_mut() = Arc::clone(&content);
    Ok(report)
}

/// What `judge_all` gives, a placement in each slice.
async fn judge(world: &World, placements: &[Placement], pace: &Pace) -> Result<Vec<Finding>> {
    pace.begin("Judging the placements").await;
    // By landblock, so that each is baked once though the world keeps only some.
    let mut order: Vec<_> = (0..placements.len()).collect();
    order.sort_by_key(|&index| placements[index].position.cell.landblock());
    let mut findings = vec![None; placements.len()];
    for (done, index) in (1..).zip(order) {
        findings[index] = Some(acmotion_audit::judge(world, &placements[index])?);
        pace.reach(done, placements.len()).await;
    }
    let mut findings: Vec<_> = findings.into_iter().flatten().collect();
    acmotion_audit::judge_stacked(world, placements, &mut findings)?;
    Ok(findings)
}

/// The faults, then the warnings, then the rest.
fn fill_table(report: &mut Report, audit: &content::Report) {
    let place = |placement: &Placement, finding: &Finding| {
        let position = finding.site.map_or(placement.position, |site| site.position);
        (finding.verdict != Verdict::NoSuchCell)
            .then_some(position)
            .or(finding.corrected)
            .map(Place::Near)
    };
    let push = |report: &mut Report, &(placement, finding): &(&Placement, &Finding)| {
        let tone = match finding.verdict {
            Verdict::Ok if finding.has_body => Tone::Good,
            Verdict::Ok => Tone::Plain,
            _ => Tone::Fault,
        };
        let cells = [
            words::verdict(finding).replace('_', " "),
            words::subject(placement),
            words::details(placement, finding, Page).join("; "),
            format!("{}:{}", placement.file.display(), placement.line),
        ];
        report.push(tone, cells, place(placement, finding));
    };
    let all = audit.by_gravity(true);
    let (faults, rest) = all.split_at(all.partition_point(|(_, it)| it.verdict != Verdict::Ok));
    faults.iter().for_each(|judged| push(report, judged));
    for warning in &audit.warnings {
        let about =
            warning.placement.map(|it| (&audit.content.placements()[it], &audit.findings[it]));
        let cells = [
            "warning".into(),
            about.map(|(placement, _)| words::subject(placement)).unwrap_or_default(),
            warning.cause.clone(),
            format!("{}:{}", warning.file.display(), warning.line),
        ];
        report.push(Tone::Warning, cells, about.and_then(|(it, finding)| place(it, finding)));
    }
    let (shown, others) = rest.split_at(rest.len().min(report.room()));
    shown.iter().for_each(|judged| push(report, judged));
    if !others.is_empty() {
        let others = acmotion_report::counted(others.len(), "placement");
        report.note(Tone::Plain, format_args!("The table leaves out {others} with no fault."));
    }
}

/// Only the files that change.
fn corrected(audit: &content::Report, files: &Files) -> Result<Option<Download>> {
    let mut copies = Vec::new();
    for file in &audit.files {
        let placements = &audit.content.placements()[file.placements.clone()];
        let findings = &audit.findings[file.placements.clone()];
        if findings.iter().any(|finding| finding.corrected.is_some()) {
            let File { name, bytes } = files[&*file.path];
            let copy = acmotion_audit::corrected_bytes(&file.path, bytes, placements, findings)?;
            copies.push((&**name, copy));
        }
    }
    Download::corrected(copies)
}
