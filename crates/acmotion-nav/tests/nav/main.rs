//! Route files, checking, finding and jumps, through the public API.

mod checking;
mod editing;
mod files;
mod finding;
mod fixtures;
mod following;
mod jumping;
mod legs;
mod moves;
mod not_finite;
mod properties;
mod sleeping;

use acmotion::{Assets, CellId, Location, Position, Quat, SetupId, Vec3, World};
use acmotion_build::Landblock;
use acmotion_nav::{Navigator, Path, Search, Walker};

/// Setups of the conformance world.
const DOOR: SetupId = SetupId(0x0200_0005);
const PILLAR: SetupId = SetupId(0x0200_0030);

fn conformance_world() -> World {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/conformance/world");
    World::new(Assets::open(folder).unwrap())
}

/// Level ground at height 0, to build on.
fn yard() -> Landblock {
    Landblock::flat(0x1010, 0.0)
}

fn world_of(landblocks: &[Landblock]) -> World {
    World::new(Assets::new(acmotion_build::world(landblocks).unwrap()))
}

fn human_in(landblock: Landblock) -> Navigator {
    Navigator::new(&world_of(&[landblock]), Walker::HUMAN).unwrap()
}

/// A place in the yard.
fn at(x: f32, y: f32, z: f32) -> Position {
    let location = Location::new(CellId(0x1010_0000), Vec3::new(x, y, z), Quat::IDENTITY);
    location.unwrap().at_height(z)
}

fn place(text: &str) -> Position {
    text.parse().unwrap()
}

#[track_caller]
fn found(navigator: &mut Navigator, from: Position, to: Position) -> Path {
    let search = navigator.find(from, to).unwrap();
    let Search::Found(path) = search else { panic!("from {from} to {to}: {search:?}") };
    let legs = navigator.check(&path.route()).unwrap();
    let stuck = legs.iter().find(|leg| leg.stuck.is_some());
    assert!(stuck.is_none(), "from {from} to {to}: {stuck:?}");
    path
}
