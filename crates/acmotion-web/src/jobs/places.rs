//! Looks up a list of locations, as `acmotion where` does.

use acmotion::Location;
use acmotion_report::place::{self, Ground};
use acmotion_report::{counted, location};
use anyhow::Result;

use super::dropped::File;
use super::job::Pace;
use super::routes::mark;
use super::{Column, Jobs, Place, Report, Show, Tone};

pub async fn run(jobs: &Jobs, file: &File, pace: &Pace) -> Result<Report> {
    pace.begin("Looking up the locations").await;
    let text = acmotion_text::read_from(&file.bytes[..], place::LARGEST_LIST)?.text;
    let columns = [
        Column::number("Line"),
        Column::text("Written"),
        Column::text("In the world"),
        Column::number("Floor"),
    ];
    let mut report = Report::new(&file.name, columns);
    let (world, count) = (jobs.world(), place::numbered_lines(&text).count());
    let (mut marks, mut refused, mut absent) = (Vec::new(), 0, 0);
    for (done, (number, line)) in (1..).zip(place::numbered_lines(&text)) {
        let ground = Location::parse_with(line, jobs.places()).map_err(anyhow::Error::from);
        let ground = ground.and_then(|it| Ok(place::look_up(&world, &it)?));
        let (tone, found, floor, position) = match ground {
            Ok(Ground { position: Some(it), floor }) => {
                (Tone::Good, location(&it), floor, Some(it))
            }
            Ok(_) => {
                absent += 1;
                (Tone::Fault, place::NO_CELL.into(), None, None)
            }
            Err(error) => {
                refused += 1;
                (Tone::Error, error.to_string(), None, None)
            }
        };
        let floor = floor.map_or("-".into(), |z| acmotion_report::millimetres(z).to_string());
        let cells = [number.to_string(), format!("{:.120}", line.trim()), found, floor];
        report.text += &format!(
            "{}\n",
            cells.each_ref().map(|it| acmotion_text::printable(it).to_string()).join("\t")
        );
        report.push(tone, cells, position.map(Place::Near));
        marks.extend(position.map(|position| mark(format!("line {number}"), position)));
        pace.reach(done, count).await;
    }
    let found = counted(marks.len(), "location");
    report
        .summary
        .push(format!("{found} in the world, {absent} in no cell, {refused} not understood"));
    if absent > 0 {
        jobs.qualify_faults(&mut report);
    }
    report.warn_of(acmotion_report::left_out(&jobs.assets));
    report.show =
        Some(Show::Live { spawns: marks, routes: Vec::new(), start: report.first_place() });
    Ok(report)
}
