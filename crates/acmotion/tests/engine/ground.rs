//! Worlds to test collision in, and ways to compare places.

use std::sync::LazyLock;

use acmotion::{Assets, BodyDef, BodyId, Location, Position, Vec3, World};
use acmotion_build::{Landblock, demo};

pub const DT: f32 = 1.0 / 30.0;

/// These landblocks and the demo figure, which has the human's spheres and steps.
pub fn world_of(landblocks: &[Landblock]) -> World {
    World::new(Assets::new(acmotion_build::world(landblocks).unwrap()))
}

/// Landblock 0xA9B4, level at a height of 50 m.
pub fn plain() -> Landblock {
    Landblock::flat(0xA9B4, 50.0)
}

pub fn demo_world() -> World {
    static ASSETS: LazyLock<Assets> = LazyLock::new(|| Assets::new(demo::world()));
    World::new(ASSETS.clone())
}

pub fn conformance_world() -> World {
    const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/conformance/world");
    static ASSETS: LazyLock<Assets> = LazyLock::new(|| Assets::open(FOLDER).unwrap());
    World::new(ASSETS.clone())
}

/// A `/loc` text, or the name of a place in the demo world.
pub fn at(text: &str) -> Position {
    let location: Location = demo::place(text).unwrap_or(text).parse().unwrap();
    location.at_height(location.z().unwrap())
}

/// Standing on [`plain`], and facing north.
pub fn on_plain(x: f32, y: f32) -> Position {
    let cell = acmotion::LandblockId(0xA9B4).outdoor_cell(x, y).unwrap();
    Position::new(cell, Vec3::new(x, y, 50.005))
}

pub fn human(world: &mut World, position: Position) -> BodyId {
    world.spawn(BodyDef::human().at(position.into())).unwrap()
}

pub fn run_for(world: &mut World, seconds: f32) {
    for _ in 0..(seconds / DT).round() as u32 {
        world.tick(DT).unwrap();
    }
}

/// To 0.1 mm on each axis.
#[track_caller]
pub fn assert_near(found: Vec3, expected: impl Into<Vec3>) {
    let expected = expected.into();
    let gap = <[f32; 3]>::from(found - expected);
    assert!(gap.iter().all(|part| part.abs() <= 1e-4), "{found:?} is not {expected:?}");
}

#[track_caller]
pub fn assert_about(found: f32, expected: f32) {
    assert!((found - expected).abs() <= 1e-4, "{found} is not {expected}");
}

/// Uniform between two numbers.
pub fn between(random: &mut fastrand::Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * random.f32()
}
