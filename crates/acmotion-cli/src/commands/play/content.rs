//! A server's content, audited and made ready for the window.

use std::collections::HashMap;
use std::path::PathBuf;

use acmotion::{BodyDef, BodyKind, Position, World};
use acmotion_audit::{Class, Figure, Finding, Placement, PlacementKind, Verdict, Warning};
use acmotion_text::printable;
use acmotion_view::Spawn;
use anyhow::{Result, ensure};

use crate::commands::audit::{self, words};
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
    let warnings = acmotion_audit::warnings(&content, &findings);
    let mut by_placement: HashMap<_, Vec<_>> = HashMap::new();
    warnings
        .iter()
        .for_each(|warning| by_placement.entry(warning.placement).or_default().push(warning));
    let judged = content.placements().iter().zip(&findings).enumerate();
    let spawns = judged.map(|(index, (placement, finding))| {
        spawn(world, placement, finding, &by_placement.remove(&Some(index)).unwrap_or_default())
    });
    let spawns: Vec<_> = spawns.collect();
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

fn spawn(world: &World, placement: &Placement, finding: &Finding, warnings: &[&Warning]) -> Spawn {
    let is_faulty = finding.verdict != Verdict::Ok;
    let kinds = warnings.iter().map(|warning| warning.kind.name());
    let kinds: Vec<_> =
        is_faulty.then(|| finding.verdict.name()).into_iter().chain(kinds).collect();
    let causes = words::details(placement, finding).into_iter().take(1);
    let causes: Vec<_> =
        causes.chain(warnings.iter().map(|warning| warning.cause.clone())).collect();
    let (file, subject) = (printable(placement.file.display()), words::subject(placement));
    let name = printable(words::name(placement)).to_string();
    let body = placement.body.filter(|_| placement.kind != PlacementKind::Drop);
    Spawn {
        name: if kinds.is_empty() { name } else { format!("{name}: {}", kinds.join(", ")) },
        position: finding.site.map_or(placement.position, |site| site.position),
        is_door: body.is_some_and(|body| body.class == Class::Door),
        body: body.filter(|_| finding.has_body).map(|body| definition(world, body)),
        finding: (!kinds.is_empty())
            .then(|| format!("{file}:{}  {subject}: {}", placement.line, causes.join("; "))),
    }
}

fn definition(world: &World, body: Figure) -> BodyDef {
    let kind = if body.class == Class::Creature { BodyKind::Creature } else { BodyKind::Object };
    let def = BodyDef::new(kind, body.setup).scale(body.size()).ethereal(body.ethereal);
    // Without motions it can still be seen, whereas a missing table would keep it out.
    let has_table = |id: &acmotion::MotionTableId| {
        world
            .assets()
            .source()
            .get::<acmotion_dat::records::MotionTable>(id.0)
            .is_ok_and(|it| it.is_some())
    };
    body.motion_table.filter(has_table).into_iter().fold(def, BodyDef::motion_table)
}
