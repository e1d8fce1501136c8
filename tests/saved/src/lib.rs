//! Scenes that hold a bit of every kind of state, for the tests of saving, the samples and the fuzzer.

mod chase;
mod oddities;
#[path = "../../same-bits/src/random_crowd.rs"]
#[expect(missing_docs, reason = "it is private in its own crate")]
pub mod random_crowd;
mod reports;
mod run;
mod session;

use std::error::Error;
use std::path::PathBuf;
use std::sync::LazyLock;

use acmotion::saving::digest;
use acmotion::{Assets, Frame, Position, World};

/// The conformance world, baked once.
pub static ASSETS: LazyLock<Assets> = LazyLock::new(random_crowd::assets);

const DT: f32 = 0.04;

/// What a scene's calls give.
pub type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// Something that is played a tick at a time. Its commands depend only on the tick and its state.
pub trait Scene {
    /// Gives a tick's commands and plays it. Ticks count from 1. Gives all that the tick told of.
    fn tick(&mut self, tick: u32) -> Result<String>;
    /// The states of its parts.
    fn save(&self) -> Vec<Vec<u8>>;
    /// Takes the states of its parts.
    fn load(&mut self, states: &[Vec<u8>]) -> Result;
    /// Its world.
    fn world(&self) -> &World;
}

/// How to make a scene.
pub struct Recipe {
    /// It names the scene's samples.
    pub name: &'static str,
    /// The scene before tick 1.
    pub begin: fn() -> Box<dyn Scene>,
    /// The scene with no state, to load into.
    pub empty: fn() -> Box<dyn Scene>,
    /// The ticks after which it is sampled.
    pub sampled: &'static [u32],
}

/// Every scene. A scene's commands are a part of its samples, so add a scene rather than change one.
pub const RECIPES: [Recipe; 5] =
    [oddities::RECIPE, chase::RECIPE, session::RECIPE, run::RECIPE, reports::RECIPE];

impl Recipe {
    /// The states after each tick that is sampled.
    pub fn samples(&self) -> Vec<(u32, Vec<Vec<u8>>)> {
        let (mut scene, mut samples) = ((self.begin)(), Vec::new());
        for tick in 1..=*self.sampled.last().unwrap() {
            scene.tick(tick).unwrap();
            samples.extend(self.sampled.contains(&tick).then(|| (tick, scene.save())));
        }
        samples
    }

    /// Loads the states of a tick, plays on, and gives a digest of where that ends.
    pub fn outcome_from(&self, states: &[Vec<u8>], after: u32) -> Result<String> {
        let mut scene = (self.empty)();
        scene.load(states)?;
        (after + 1..=after + 100).try_for_each(|tick| scene.tick(tick).map(drop))?;
        Ok(format!("{:016x}", outcome(scene.world())))
    }

    /// Loads states that may hold anything, and plays on if they are taken. Only errors may come of it.
    pub fn try_to_play(&self, states: &[Vec<u8>], after: u32, ticks: u32) -> bool {
        let mut scene = (self.empty)();
        if scene.load(states).is_err() {
            return false;
        }
        for tick in after + 1..=after + ticks {
            let _ = scene.tick(tick);
        }
        let mut world = scene.world().clone();
        let _ = (world.hash(), scene.save());
        for body in scene.world().bodies() {
            let mut parts = vec![Frame::IDENTITY; body.part_count()];
            body.pose(&mut parts);
            let Position { origin, rotation, .. } = body.position();
            assert!(origin.is_finite() && rotation.w.is_finite() && body.velocity().is_finite());
            world.remove(body.id()).unwrap();
        }
        true
    }
}

/// Where the samples of a version of the format are kept.
pub fn sample_folder(version: u32) -> PathBuf {
    PathBuf::from(format!("{}/samples/version-{version}", env!("CARGO_MANIFEST_DIR")))
}

/// Gives a state that has been changed a true length and checksum.
pub fn reseal(state: &mut [u8]) {
    let length = state.len() as u64;
    if let Some((sealed, checksum)) = state.split_last_chunk_mut().filter(|_| length >= 32) {
        sealed[16..24].copy_from_slice(&length.to_le_bytes());
        *checksum = digest(sealed).to_le_bytes();
    }
}

/// A digest of where the bodies are and what they play. Unlike [`World::hash`], no release changes it.
fn outcome(world: &World) -> u64 {
    let mut bytes = Vec::new();
    for body in world.bodies() {
        let (Position { cell, origin, rotation }, velocity) = (body.position(), body.velocity());
        let (animation, cursor) = body.playing().map_or((0, 0.0), |(id, cursor)| (id.0, cursor));
        let vectors = [origin, velocity].map(<[f32; 3]>::from).concat();
        let numbers = vectors.into_iter().chain(<[f32; 4]>::from(rotation)).chain([cursor as f32]);
        let words = numbers.map(|number| (number + 0.0).to_bits()).chain([cell.0, animation]);
        bytes.extend(words.flat_map(u32::to_le_bytes).chain(body.id().to_bits().to_le_bytes()));
    }
    digest(&bytes)
}

fn empty_world() -> World {
    World::new(ASSETS.clone())
}

/// On level ground, in metres from the middle of its landblock.
fn field(x: f32, y: f32) -> Position {
    let (x, y) = (x + 96.0, y + 96.0);
    let cell = acmotion::LandblockId(0xA8B4).outdoor_cell(x, y).unwrap();
    Position::new(cell, acmotion::Vec3::new(x, y, 100.005))
}

/// The body that was spawned after `count` others into a new world.
fn nth(count: u64) -> acmotion::BodyId {
    acmotion::BodyId::from_bits(1 << 32 | count)
}
