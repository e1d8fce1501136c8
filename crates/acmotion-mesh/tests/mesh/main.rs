//! The mesh layer, through its public API.

mod blocks;
mod export;
mod models;

use acmotion::{Assets, LandblockId, World};
use acmotion_dat::Source;
use acmotion_mesh::{Block, Library};

/// The synthetic world that the conformance cases run in.
const WORLD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/conformance/world");

fn library(source: impl Source + 'static) -> Library {
    Library::new(Assets::new(source))
}

fn block(source: impl Source + 'static, id: u16) -> Block {
    let assets = Assets::new(source);
    let baked = World::new(assets.clone()).landblock(LandblockId(id)).unwrap().unwrap();
    Library::new(assets).landblock(&baked)
}
