//! Finds a route, as `acmotion route find` does.

use acmotion_nav::{Format, Moves, Navigator, Search};
use acmotion_report::route::find::{self, Stop};
use acmotion_report::route::{self, save};
use acmotion_report::{Frontend, location};
use anyhow::Result;

use super::job::Pace;
use super::report::{sentence, written};
use super::routes::mark;
use super::{Column, Download, Jobs, Place, Report, Show, Tone};

pub async fn run(
    jobs: &Jobs,
    [from, to]: &[String; 2],
    jumps: bool,
    pace: &Pace,
) -> Result<Report> {
    pace.begin("Searching for a route").await;
    let (mut setting, moves) = (jobs.setting()?, Moves::default().with_jumps(jumps));
    let (from, to) = (setting.place("The start", from)?, setting.place("The end", to)?);
    setting.navigator.set_moves(moves)?;
    let search = setting.navigator.find(from, to)?;

    let columns = [
        Column::number("Node"),
        Column::number("Metres"),
        Column::text("Location"),
        Column::text("How"),
    ];
    let mut report = Report::new("Route", columns);
    let Search::Found(path) = search else {
        report.tone = Tone::Fault;
        report.summary.push(sentence(find::why_not(
            &search,
            moves,
            Navigator::DEFAULT_BUDGET,
            Frontend::Page,
        )));
        jobs.describe_setting(&setting, &mut report);
        return Ok(report);
    };
    if let [first, .., last] = &path.waypoints[..] {
        let shifts = [("the start", from, first), ("the end", to, last)];
        let shifts =
            shifts.iter().filter_map(|(end, asked, it)| route::shift(end, asked, &it.position));
        shifts.for_each(|shift| report.note(Tone::Plain, sentence(shift)));
    }
    let mut marks = Vec::new();
    for (number, Stop { position, metres, how }) in (1_usize..).zip(find::stops(&setting, &path)) {
        let cells = [
            number.to_string(),
            format!("{metres:.1}"),
            location(&position),
            how.unwrap_or_default(),
        ];
        report.push(Tone::Plain, cells, Some(Place::Near(position)));
        marks.push(mark(number.to_string(), position));
    }
    report.tone = Tone::Good;
    report.summary.push(find::summary(&path));
    report.text = written(|out| find::write_table(out, &setting, &path))?;
    let routes = [find::route(&setting, &path)];
    for (format, label, name) in
        [(Format::Nav, "Route for VTank", "route.nav"), (Format::Af, "Route for metaf", "route.af")]
    {
        match save::to_bytes(format, None, &routes, None, |_| {}) {
            Ok(bytes) => report.downloads.push(Download::new(label, name, bytes)),
            Err(error) => report.note(Tone::Warning, format_args!("cannot write {name}: {error}")),
        }
    }
    jobs.describe_setting(&setting, &mut report);
    let line = path.waypoints.iter().map(|waypoint| waypoint.position).collect();
    report.show =
        Some(Show::Live { spawns: marks, routes: vec![line], start: report.first_place() });
    Ok(report)
}
