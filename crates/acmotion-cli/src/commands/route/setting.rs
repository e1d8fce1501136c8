//! The arguments that give a [`Setting`], and its fixtures in JSON and in plots.

use std::path::{Path, PathBuf};

use acmotion::{Assets, MotionTableId, Position, SetupId, World};
use acmotion_audit::{Class, Content, Placement};
use acmotion_nav::{Moves, Walker};
use acmotion_plot::{Colour, Mark, Plot, Symbol};
use acmotion_report::route::{self, Rules, Setting};
use acmotion_report::{Frontend, location};
use anyhow::{Context, Result};
use serde::Serialize;

use super::Common;
use crate::dat_arg::DatArg;
use crate::output;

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

    pub fn open_for(&self, common: &Common, moves: Moves) -> Result<Setting> {
        let world = World::new(Assets::new(self.dat.open()?));
        world.assets().set_memory_budget(MAP_MEMORY);
        let content = Content::read(&self.content)?;
        output::warn_of(Setting::gaps_in(&content, Frontend::Command));
        let walker = Walker::new(self.setup, self.motion_table).with_scale(self.scale);
        let rules = Rules {
            walker: walker.with_skills(common.skills()),
            has_portals: moves.portals,
            has_creatures: !self.no_creatures,
        };
        let mut setting = Setting::new(world, content.into(), rules, self.dat.places())?;
        setting.navigator.set_moves(moves).context("--drop")?;
        Ok(setting)
    }
}

pub fn inputs(setting: &Setting) -> Vec<&Path> {
    setting.content().files().iter().map(|file| &*file.path).collect()
}

impl<'a> Spawn<'a> {
    pub fn of(setting: &'a Setting, fixture: usize) -> Self {
        let Placement { name, guid, wcid, position, .. } = setting.placement(fixture);
        let guid = guid.map(|guid| format!("0x{guid:08X}"));
        Self { name: name.as_deref(), guid, wcid: *wcid, at: location(position) }
    }

    pub fn all(setting: &'a Setting, fixtures: &[usize]) -> Vec<Self> {
        fixtures.iter().map(|&fixture| Self::of(setting, fixture)).collect()
    }
}

/// Marks `doors`, and the other fixtures near `places`.
pub fn mark_fixtures(setting: &Setting, plot: &mut Plot, doors: &[usize], places: &[Position]) {
    let mut landblocks: Vec<_> = places.iter().map(|place| place.cell.landblock()).collect();
    landblocks.dedup();
    for fixture in 0..setting.fixture_count() {
        let Placement { position, body, .. } = *setting.placement(fixture);
        let is_near = |place: &Position| {
            let gap = place.offset_to(&position);
            gap.length() < NEARBY && gap.z.abs() < NEARBY / 2.0
        };
        if doors.contains(&fixture) {
            let mark = Mark::new(position, Symbol::Diamond, Colour::ORANGE);
            plot.mark(mark.labelled(setting.name(fixture)).named("door to open"));
        } else if body.is_some_and(|body| body.class != Class::Door)
            && landblocks.contains(&position.cell.landblock())
            && places.iter().any(is_near)
        {
            plot.mark(Mark::new(position, Symbol::Triangle, Colour::GREY).named("solid spawn"));
        }
    }
}

/// Says what the answer had to do without. True if the map was whole.
pub fn warn(setting: &Setting) -> bool {
    output::warn_of(setting.unplaced());
    output::warn_of_faults(setting.world.assets())
}

pub fn note_shift(argument: &str, asked: &Position, used: &Position) {
    if let Some(shift) = route::shift(argument, asked, used) {
        output::note(format_args!("note: {shift}"));
    }
}
