//! The world, what is spawned in it, and who walks there.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use acmotion::{Assets, Location, MotionTableId, Position, SetupId, World};
use acmotion_audit::{Class, Content, Placement, PlacementKind};
use acmotion_nav::{Cause, Fixture, FixtureKind, Moves, Navigator, Walker};
use acmotion_plot::{Colour, Mark, Plot, Symbol};
use acmotion_text::printable;
use anyhow::{Context, Result, bail};
use serde::Serialize;

use super::{Common, location, shown};
use crate::dat_arg::{DatArg, Places};
use crate::output::{self, counted};

/// An end that moves further than this to find its footing is worth a note, in metres.
const NOTICEABLE: f32 = 0.3;
/// A plot shows the solid things within so many metres of what it is about.
const NEARBY: f32 = 8.0;
/// Bytes of landblocks to keep. A navigator has several worlds, and each may hold half of this.
const MAP_MEMORY: usize = 32 << 20;

#[derive(clap::Args)]
#[group(id = "setting")]
pub struct Args {
    #[command(flatten)]
    dat: DatArg,
    /// Take doors and solid things from ACE's SQL or GDLE's JSON, as files or folders. Give the
    /// weenies' files too
    #[arg(long, value_name = "FILE", num_args = 1..)]
    content: Vec<PathBuf>,
    /// Leave the content's creatures out, for a bot that fights its way through
    #[arg(long, requires = "content")]
    no_creatures: bool,
    /// The walker's figure
    #[arg(long, value_name = "ID", default_value_t = SetupId::HUMAN)]
    setup: SetupId,
    /// The walker's motions
    #[arg(long, value_name = "ID", default_value_t = MotionTableId::HUMAN)]
    motion_table: MotionTableId,
    /// The walker's size
    #[arg(long, default_value_t = 1.0)]
    scale: f32,
}

pub struct Setting {
    pub world: World,
    pub navigator: Navigator,
    content: Content,
    /// For each fixture, its index among the content's placements.
    spawns: Vec<usize>,
    places: Places,
}

/// A fixture, as JSON names it.
#[derive(Serialize)]
pub struct Spawn<'a> {
    name: Option<&'a str>,
    guid: Option<String>,
    wcid: u32,
    at: String,
}

impl Args {
    pub fn open(&self, common: &Common) -> Result<Setting> {
        self.open_for(common, Moves::default())
    }

    /// The content's portals are fixtures only if `moves` takes portals.
    pub fn open_for(&self, common: &Common, moves: Moves) -> Result<Setting> {
        let world = World::new(Assets::new(self.dat.open()?));
        world.assets().set_memory_budget(MAP_MEMORY);
        let content = Content::read(&self.content)?;
        for skipped in content.skipped() {
            output::note(format_args!("warning: {skipped}"));
        }
        let is_unknown = |it: &&Placement| it.kind == PlacementKind::Spawn && it.name.is_none();
        let unknown = content.placements().iter().filter(is_unknown).filter(|it| it.body.is_none());
        if let count @ 1.. = unknown.count() {
            let spawns = counted(count, "spawn");
            output::note(format_args!("warning: --content lacks the weenie of {spawns}, left out"));
        }
        let placements = content.placements().iter().enumerate();
        let drops = content.placements().iter().filter(|it| it.kind == PlacementKind::Drop);
        let drops: HashMap<_, _> = drops.map(|drop| (drop.wcid, drop.position)).collect();
        let drops = moves.portals.then_some(&drops);
        let (spawns, fixtures) =
            placements.filter_map(|(index, it)| Some((index, self.fixture(it, drops)?))).unzip();
        let walker = Walker::new(self.setup, self.motion_table).with_scale(self.scale);
        let mut navigator =
            Navigator::with_fixtures(&world, walker.with_skills(common.skills()), fixtures)?;
        navigator.set_moves(moves).context("--drop")?;
        Ok(Setting { world, navigator, content, spawns, places: self.dat.places() })
    }

    /// `drops` says where each portal weenie leads, if portals count.
    fn fixture(
        &self,
        placement: &Placement,
        drops: Option<&HashMap<u32, Position>>,
    ) -> Option<Fixture> {
        let body = placement.body.filter(|_| placement.kind == PlacementKind::Spawn)?;
        let kind = match body.class {
            // Even one that starts open may have been shut.
            Class::Door => FixtureKind::Door,
            Class::Portal if drops.is_some() => FixtureKind::Portal,
            _ if body.ethereal => return None,
            Class::Creature if self.no_creatures => return None,
            Class::Creature => FixtureKind::Creature,
            _ => FixtureKind::Object,
        };
        let mut fixture =
            Fixture::new(kind, body.setup, placement.position).with_scale(body.size());
        fixture.destination = drops.and_then(|drops| drops.get(&placement.wcid)).copied();
        Some(fixture)
    }
}

impl Setting {
    pub fn inputs(&self) -> Vec<&Path> {
        self.content.files().iter().map(|file| &*file.path).collect()
    }

    /// Reads FROM or TO.
    pub fn place(&self, argument: &str, text: &str) -> Result<Position> {
        let read = || -> Result<_> {
            let position = self.world.locate(Location::parse_with(text, self.places)?)?;
            if !self.world.has_cell(position.cell)? {
                bail!(acmotion::Error::NoSuchCell(position.cell));
            }
            Ok(position)
        };
        read().with_context(|| format!("{argument} `{:.80}`", printable(text)))
    }

    pub fn spawn(&self, fixture: usize) -> Spawn<'_> {
        let Placement { name, guid, wcid, position, .. } = self.placement(fixture);
        let guid = guid.map(|guid| format!("0x{guid:08X}"));
        Spawn { name: name.as_deref(), guid, wcid: *wcid, at: location(position) }
    }

    pub fn spawns(&self, fixtures: &[usize]) -> Vec<Spawn<'_>> {
        fixtures.iter().map(|&fixture| self.spawn(fixture)).collect()
    }

    /// A fixture's name and id.
    pub fn name(&self, fixture: usize) -> String {
        let Spawn { name, guid, wcid, .. } = self.spawn(fixture);
        let name = name.map_or(format!("weenie {wcid}"), |name| printable(name).to_string());
        guid.map_or(name.clone(), |guid| format!("{name} ({guid})"))
    }

    /// What stops a walker, with a fixture by its name.
    pub fn cause(&self, cause: Cause) -> String {
        match cause {
            Cause::Fixture(fixture) => format!("blocked by {}", self.name(fixture)),
            cause => cause.to_string(),
        }
    }

    /// What must be open, for a table.
    pub fn doors(&self, doors: &[usize]) -> Option<String> {
        let names: Vec<_> = doors.iter().map(|&door| self.name(door)).collect();
        (!doors.is_empty()).then(|| format!("through {}", names.join(" and ")))
    }

    /// Marks `doors`, and the other fixtures near `places`.
    pub fn mark_fixtures(&self, plot: &mut Plot, doors: &[usize], places: &[Position]) {
        let mut landblocks: Vec<_> = places.iter().map(|place| place.cell.landblock()).collect();
        landblocks.dedup();
        for fixture in 0..self.spawns.len() {
            let Placement { position, body, .. } = *self.placement(fixture);
            let is_near = |place: &Position| {
                let gap = place.offset_to(&position);
                gap.length() < NEARBY && gap.z.abs() < NEARBY / 2.0
            };
            if doors.contains(&fixture) {
                let mark = Mark::new(position, Symbol::Diamond, Colour::ORANGE);
                plot.mark(mark.labelled(self.name(fixture)).named("door to open"));
            } else if body.is_some_and(|body| body.class != Class::Door)
                && landblocks.contains(&position.cell.landblock())
                && places.iter().any(is_near)
            {
                plot.mark(Mark::new(position, Symbol::Triangle, Colour::GREY).named("solid spawn"));
            }
        }
    }

    /// Says what the answer had to do without. True if the map was whole.
    pub fn warn(&self) -> bool {
        for (fixture, cause) in self.navigator.unplaced_fixtures() {
            let (Placement { file, line, .. }, name) =
                (self.placement(*fixture), self.name(*fixture));
            let file = shown(file);
            output::note(format_args!("warning: {file}: line {line}: {name} is left out: {cause}"));
        }
        output::warn_of_faults(self.world.assets())
    }

    pub fn placement(&self, fixture: usize) -> &Placement {
        &self.content.placements()[self.spawns[fixture]]
    }
}

pub fn note_shift(argument: &str, asked: &Position, used: &Position) {
    let (shift, used) = (asked.distance_to(used), location(used));
    if shift > NOTICEABLE {
        output::note(format_args!(
            "note: the walker cannot stand at {argument}, so it is moved {shift:.1} m, to {used}"
        ));
    }
}
