//! Makes a glTF file, as `acmotion export` does.

use acmotion::{LandblockId, Location, MotionTableId, SetupId};
use acmotion_mesh::Library;
use acmotion_report::export::{self, Exported};
use acmotion_report::{Wanted, parse_id};
use anyhow::{Context, Result};

use super::job::Pace;
use super::{Download, Jobs, Report, Tone};

enum Subject {
    Landblock(LandblockId),
    Model(u32, Option<MotionTableId>),
}

pub async fn run(jobs: &Jobs, what: &str, collision: bool, pace: &Pace) -> Result<Report> {
    let subject = subject(jobs, what)?;
    pace.begin("Making the glTF file").await;
    let mut library = Library::new(jobs.assets.clone());
    let (stem, Exported { bytes, contents }) = match subject {
        Subject::Landblock(id) => {
            (format!("{:04X}", id.0), export::landblock(&jobs.assets, &mut library, id, collision)?)
        }
        Subject::Model(id, _) if collision => {
            (format!("{id:08X}"), export::model_collision(&mut library, id)?)
        }
        Subject::Model(id, table) => {
            (format!("{id:08X}"), export::model(&mut library, id, table, &[])?)
        }
    };
    let name = format!("{stem}{}.glb", if collision { "-collision" } else { "" });
    let mut report = Report::new(&name, []);
    report.tone = Tone::Good;
    report.summary.push(format!("It holds {contents}, in {} KiB", bytes.len().div_ceil(1024)));
    report.warn_of(library.take_warnings());
    report.downloads.push(Download::new("glTF file", &name, bytes));
    Ok(report)
}

fn subject(jobs: &Jobs, what: &str) -> Result<Subject> {
    if let Ok(location) = Location::parse_with(what, jobs.places()) {
        let cell = jobs.world().locate(location).map_or(location.cell(), |place| place.cell);
        return Ok(Subject::Landblock(cell.landblock()));
    }
    let ids: Option<Vec<_>> =
        what.split([' ', ',']).filter(|it| !it.is_empty()).map(|it| parse_id(it).ok()).collect();
    let subject = match ids.as_deref() {
        Some(&[Wanted::Landblock(id)]) => Some(Subject::Landblock(LandblockId((id >> 16) as u16))),
        // The human's setup names no table.
        Some(&[Wanted::Record(id)]) => {
            Some(Subject::Model(id, (id == SetupId::HUMAN.0).then_some(MotionTableId::HUMAN)))
        }
        Some(&[Wanted::Record(id), Wanted::Record(table)]) => {
            Some(Subject::Model(id, Some(MotionTableId(table))))
        }
        _ => None,
    };
    subject.context("Name a landblock such as A9B4, a location, or a setup such as 0x02000001.")
}
