//! A server's content, audited and made ready for the window.

use std::path::PathBuf;

use acmotion::{Position, World};
use acmotion_report::content::{Report, Spawn};
use anyhow::{Result, ensure};

use crate::commands::audit;
use crate::output::{self, counted};

pub fn spawns(world: &World, paths: &[PathBuf]) -> Result<Vec<Spawn>> {
    if paths.is_empty() {
        return Ok(Vec::new());
    }
    let (content, _) = audit::read_content(paths);
    ensure!(!content.placements().is_empty(), "--content places nothing");
    let findings = acmotion_audit::judge_all(
        world,
        content.placements(),
        audit::progress("judging placements"),
    )?;
    let spawns = Report::new(&content, content.files().iter().collect(), findings).spawns(world);
    let found = counted(spawns.iter().filter(|it| it.finding.is_some()).count(), "finding");
    output::note(format_args!(
        "{} with {found}; N goes to the next",
        counted(spawns.len(), "placement")
    ));
    Ok(spawns)
}

/// The spawn to start at and a place near it: the finding with this `number`, or else the first
/// finding or the first spawn that can be gone to.
pub fn start(
    world: &World,
    spawns: &[Spawn],
    number: Option<u32>,
) -> Result<Option<(usize, Position)>> {
    let mut findings = (0..spawns.len()).filter(|&index| spawns[index].finding.is_some());
    let near =
        |index: usize| Some((index, acmotion_view::viewpoint(world, spawns[index].position)?));
    let start = match number {
        None => findings.chain(0..spawns.len()).find_map(near),
        Some(number) => {
            let index = findings.nth(number as usize - 1);
            ensure!(index.is_some(), "--content has no finding {number}");
            let start = index.and_then(near);
            ensure!(start.is_some(), "there is nowhere to stand near finding {number}");
            start
        }
    };
    start.iter().filter_map(|(index, _)| spawns[*index].finding.as_ref()).for_each(output::note);
    Ok(start)
}
