//! The viewer as a whole, on the demo world, with no window and no adapter.

mod camera;
mod controls;
mod drawing;
mod playback;
mod spawns;

use acmotion::{
    Assets, BodyDef, BodyKind, Frame, Location, MotionTableId, Position, Sequencer, SetupId, World,
};
use acmotion_build::demo;
use acmotion_dat::records::{LandBlockInfo, Setup};
use acmotion_dat::{FileKind, RecordSet};
use acmotion_scenario::{Actor, Command, Runner, Scenario};
use egui::Key;

use crate::controls::Action;
use crate::layout::Layout;
use crate::viewer::Viewer;
use crate::{Host, Options, Orbit, Overlay, Session, Spawn};

const FRAME: f64 = 1.0 / 60.0;
const SCREEN: [f32; 2] = [1280.0, 720.0];

#[derive(Default)]
struct Log {
    lines: Vec<String>,
    saved: Option<String>,
}

impl Host for Log {
    fn say(&mut self, line: &str) {
        self.lines.push(line.into());
    }

    fn save(&mut self, scenario: &Scenario) -> Result<String, String> {
        self.saved = Some(scenario.to_json());
        Ok("a file".into())
    }

    fn ticked(&mut self, _: &Runner) {}
}

fn world() -> World {
    static ASSETS: std::sync::OnceLock<Assets> = std::sync::OnceLock::new();
    World::new(ASSETS.get_or_init(|| Assets::new(demo::world())).clone())
}

fn show(session: Session, log: &mut Log) -> Viewer<'_> {
    let options = Options::default();
    Viewer::new(session, &options, log).unwrap()
}

fn play<'a>(world: World, place: &str, log: &'a mut Log) -> Viewer<'a> {
    let at: Location = demo::place(place).unwrap().parse().unwrap();
    show(Session::live(world, Actor::human("player", at)).unwrap().with_places(demo::PLACES), log)
}

impl Viewer<'_> {
    fn press(&mut self, key: Key) {
        self.key_down(key, false);
        self.playback.pursue(None).unwrap();
    }

    fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| _ = self.playback.tick().unwrap());
        self.playback.pose().unwrap();
    }

    fn position(&self) -> Position {
        self.playback.session.subject().unwrap().position()
    }

    fn parts(&self) -> Vec<Frame> {
        self.playback.poses.iter().next().unwrap().parts.to_vec()
    }

    fn instances(&self) -> usize {
        self.scene.list.batches().iter().map(|batch| batch.in_view().len()).sum()
    }
}
