//! A landblock's plans, with its placements named and coloured by verdict.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use acmotion::{Landblock, LandblockId, World};
use acmotion_audit::{Finding, Placement, Verdict};
use acmotion_plot::{Colour, Mark, Plot, Symbol};
use acmotion_report::content::{Report, text, words};
use anyhow::{Context, Result};

use crate::output::{self, counted};

/// `--plot` draws only so many landblocks, those with the most findings.
const MOST_PLOTTED: usize = 100;

#[derive(Clone, Copy)]
pub struct Spawn<'a> {
    pub placement: &'a Placement,
    pub finding: &'a Finding,
    pub has_warning: bool,
}

impl Spawn<'_> {
    fn needs_a_look(&self) -> bool {
        self.has_warning || self.finding.verdict != Verdict::Ok
    }

    /// Its rank by gravity, its name in the legend, and how it is drawn.
    fn style(&self) -> (u8, &'static str, Symbol, Colour) {
        let name = words::verdict(self.finding);
        match self.finding.verdict {
            Verdict::NoSuchCell => (0, name, Symbol::Cross, Colour::BLACK),
            Verdict::WrongCell => (1, name, Symbol::Diamond, Colour::PURPLE),
            Verdict::Blocked => (2, name, Symbol::Cross, Colour::RED),
            Verdict::InAir => (3, name, Symbol::Triangle, Colour::BLUE),
            Verdict::Steep => (4, name, Symbol::Triangle, Colour::RED),
            Verdict::Ok if self.has_warning => (6, "warning", Symbol::Ring, Colour::ORANGE),
            Verdict::Ok if self.finding.has_body => (8, name, Symbol::Dot, Colour::GREEN),
            Verdict::Ok => (7, name, Symbol::Dot, Colour::GREY),
            _ => (5, name, Symbol::Diamond, Colour::ORANGE),
        }
    }

    fn mark(&self) -> Mark {
        let Placement { guid, position, .. } = self.placement;
        let mut label = words::name(self.placement);
        if let Some(guid) = guid.filter(|_| self.needs_a_look()) {
            label = format!("{label} {guid:08X}");
        }
        let (_, legend, symbol, colour) = self.style();
        let place = self.finding.site.map_or(*position, |site| site.position);
        Mark::new(place, symbol, colour).labelled(label).named(legend)
    }
}

pub fn png(world: &World, landblock: &Landblock, mut spawns: Vec<Spawn>) -> Result<Vec<u8>> {
    let mut plot = Plot::new(format!("Landblock {}", landblock.id()));
    let mut subtitle = "Each cell is marked with the last four digits of its id".to_owned();
    if !spawns.is_empty() {
        let tally = text::tally(spawns.iter().map(|spawn| (spawn.style().0, spawn.style().1)));
        subtitle = format!("{}{tally}. {subtitle}", counted(spawns.len(), "placement"));
    }
    plot.subtitle(subtitle);
    // Where labels crowd, the first are kept.
    spawns.sort_by_key(|spawn| spawn.style().0);
    for spawn in &spawns {
        plot.mark(spawn.mark());
    }
    Ok(plot.plans_png(world, landblock)?)
}

/// Refuses, before the work begins, a target that [`write_all`] could not write to.
pub fn check_target(target: &Path) -> Result<()> {
    match target.extension() {
        Some(_) if !target.is_dir() => output::check_target("--plot", target, &["png"]),
        _ => Ok(()),
    }
}

/// Draws each landblock that has a finding. `target` is a folder, or else the name of the picture,
/// to which each of several adds its landblock.
pub fn write_all(world: &World, report: &Report, target: &Path) -> Result<()> {
    let warned: HashSet<_> = report.warnings.iter().filter_map(|it| it.placement).collect();
    let mut landblocks: BTreeMap<LandblockId, Vec<Spawn>> = BTreeMap::new();
    for (index, placement) in report.placements() {
        let spawn = Spawn {
            placement,
            finding: &report.findings[index],
            has_warning: warned.contains(&index),
        };
        landblocks.entry(placement.position.cell.landblock()).or_default().push(spawn);
    }
    let count = |spawns: &[Spawn]| spawns.iter().filter(|spawn| spawn.needs_a_look()).count();
    let mut landblocks: Vec<_> =
        landblocks.into_iter().filter(|(_, spawns)| count(spawns) > 0).collect();
    landblocks.sort_by_cached_key(|(_, spawns)| std::cmp::Reverse(count(spawns)));

    let is_folder = target.is_dir() || target.extension().is_none();
    if is_folder {
        std::fs::create_dir_all(target)
            .with_context(|| format!("cannot make the folder {}", target.display()))?;
    }
    let all = landblocks.len();
    for (id, spawns) in landblocks.into_iter().take(MOST_PLOTTED) {
        let Some(landblock) = world.landblock(id)? else {
            output::note(format_args!("note: the game files have no landblock {id} to draw"));
            continue;
        };
        let file = match format!("{:04X}", id.0) {
            name if is_folder => target.join(name + ".png"),
            name if all > 1 => output::with_suffix(target, name),
            _ => target.to_owned(),
        };
        output::write_picture(&file, &png(world, &landblock, spawns)?)?;
    }
    match all {
        0 => output::note("note: no placement has a finding, so nothing is drawn"),
        1..=MOST_PLOTTED => {}
        _ => output::note(format_args!(
            "note: {} more landblocks have findings; `acmotion map` draws any",
            all - MOST_PLOTTED
        )),
    }
    Ok(())
}
