//! Judges the positions that players report, as `acmotion referee` does.

use acmotion::{MoveCheck, Referee, Skills};
use acmotion_net::Captured;
use acmotion_report::referee::{self, CAPTURE_JUMP_SKILL, CaptureReports, Judge, Refusal};
use anyhow::Result;

use super::dropped::File;
use super::job::Pace;
use super::report::sentence;
use super::routes::mark;
use super::{Column, Jobs, Place, Report, Show, Spawn, Tone};

/// A refused move is drawn if it is shorter than this, in metres.
const LONGEST_DRAWN: f32 = 200.0;

pub async fn run(jobs: &Jobs, File { name, bytes }: &File, pace: &Pace) -> Result<Report> {
    pace.begin("Judging the reported positions").await;
    let columns = [
        Column::number("Line"),
        Column::text("Player"),
        Column::number("Seconds"),
        Column::text("Why it is refused"),
    ];
    let (mut report, mut errors) = (Report::new(name, columns), Vec::new());
    let reports = referee::read_lines(name, bytes.clone(), jobs.skills, |it| errors.push(it));
    errors.iter().for_each(|error| report.note(Tone::Error, error));
    let reports = match reports {
        Ok(reports) => reports,
        Err(error) => {
            let mut failure = Report::failure(name, format_args!("{error:#}"));
            failure.notes = report.notes;
            return Ok(failure);
        }
    };

    let world = jobs.world();
    let mut judge = Judge::new(Some(&world), Referee::USUAL_LATENESS);
    let (mut marks, mut moves) = (Vec::new(), Vec::new());
    for (done, reported) in (1..).zip(&reports) {
        if let Some(refusal @ Refusal { verdict, back, .. }) = judge.judge(reported)? {
            let is_somewhere = verdict != MoveCheck::Absurd
                && world.has_cell(reported.position.cell).unwrap_or(false);
            let claimed = is_somewhere.then_some(reported.position);
            if let Some(claimed) = claimed.filter(|_| report.room() > 0) {
                let label = format!(
                    "{}: {}",
                    acmotion_text::printable(reported.player()),
                    verdict.name().replace('_', " ")
                );
                marks.push(Spawn { finding: Some(refusal.to_string()), ..mark(label, claimed) });
                let back = back.filter(|back| back.distance_to(&claimed) < LONGEST_DRAWN);
                moves.extend(back.map(|back| vec![back, claimed]));
            }
            let cells = [
                reported.line.unwrap_or_default().to_string(),
                reported.player(),
                if verdict == MoveCheck::Absurd {
                    "-".into()
                } else {
                    format!("{:.2}", reported.time)
                },
                verdict.to_string(),
            ];
            report.push(Tone::Fault, cells, claimed.or(back).map(Place::Near));
            report.text += &format!("{refusal}\n");
        }
        pace.reach(done, reports.len()).await;
    }
    report.tone = report.tone.max(Tone::Good);
    report.summary.push(sentence(judge.to_string()));
    report.text += &format!("{judge}\n");
    if judge.has_met_missing_cells() {
        report.note(Tone::Warning, sentence(referee::MISSING_CELLS.into()));
    }
    if !report.rows.is_empty() {
        jobs.qualify_faults(&mut report);
        report.show =
            Some(Show::Live { spawns: marks, routes: moves, start: report.first_place() });
    }
    let Skills { run, jump, .. } = jobs.skills;
    report.note(
        Tone::Plain,
        format_args!("Where a line gives no skills, they are run {run} and jump {jump}."),
    );
    report.warn_of(acmotion_report::left_out(&jobs.assets));
    Ok(report)
}

/// Adds to a capture's report what the referee makes of its clients' own positions.
pub async fn add_to_capture(
    jobs: &Jobs,
    messages: Vec<Captured>,
    report: &mut Report,
    pace: &Pace,
) -> Result<()> {
    let usual = Skills::new(jobs.skills.run, CAPTURE_JUMP_SKILL);
    let CaptureReports { reports, lacks_run_rates } = CaptureReports::new(messages, usual);
    if reports.is_empty() {
        return Ok(());
    }
    pace.begin("Judging the reported positions").await;
    let world = (!jobs.is_demo()).then(|| jobs.world());
    let (mut judge, mut refusals) =
        (Judge::new(world.as_ref(), Referee::USUAL_LATENESS), Vec::new());
    for (done, reported) in (1..).zip(&reports) {
        refusals.extend(judge.judge(reported)?);
        pace.reach(done, reports.len()).await;
    }
    let judged = if world.is_some() { "" } else { " on speed and flight alone" };
    let run = match lacks_run_rates {
        true => format!(", and run skill {} where the server gives no rate", usual.run),
        false => String::new(),
    };
    let totals = format!("The referee {judge}{judged}, assuming jump skill {}{run}.", usual.jump);
    report.note(if refusals.is_empty() { Tone::Plain } else { Tone::Warning }, &totals);
    report.text += &format!("\n{totals}\n");
    refusals.iter().for_each(|refusal| report.text += &format!("{refusal}\n"));
    if let Some(first) = refusals.first() {
        report.note(Tone::Warning, format_args!("Its first refusal: {first}"));
    }
    Ok(())
}
