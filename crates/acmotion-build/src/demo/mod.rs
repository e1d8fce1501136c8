//! The demo world and its figure, which need no game files.
//!
//! The world is five by five landblocks of hills and woods around `0xA9B4`, which has a road, a lake
//! and a house of three storeys. A dungeon lies apart, in `0x01D9`.
//!
//! The house stands at `[108 108 50]`, in a level yard. A garden wall, 1.5 m high, runs south from
//! beside its doorway, along x = 109 to y = 78. [`PLACES`] names some spots to start from.

mod clips;
mod dungeon;
pub(crate) mod figure;
mod gait;
pub(crate) mod house;
mod land;
mod level_ground;
pub(crate) mod scenery;
pub(crate) mod textures;

use acmotion_dat::RecordSet;
use acmotion_dat::records::EnvCell;

pub use level_ground::LevelGround;

use crate::assemble::{Assembly, Numbering};
use crate::error::Result;
use crate::landblock::Landblock;

/// The figure's setup, which has the id of the game's human.
const SETUP: u32 = 0x0200_0001;
/// The figure's motion table, which has the id of the game's human's.
const MOTION_TABLE: u32 = 0x0900_0001;

/// The setup of a sword, for the figure to hold. Its blade runs 0.9 m along its +y.
pub const SWORD: u32 = 0x0200_0002;

/// The id of the house object that guards the rooms of the house.
pub const HOUSE: u32 = 0x7A9B_4000;

/// Places to stand, each with its name and its location as the game's `/loc` prints it.
///
/// | Name | Where |
/// | --- | --- |
/// | `start` | the level yard, about 35 m south of the house |
/// | `road`, `lake` | outdoors, to the west and to the east |
/// | `door` | outside the house's doorway, which is in its south wall and has no door in it |
/// | `hall`, `stairs`, `upstairs`, `balcony`, `cellar` | the house |
/// | `dungeon`, `crypt` | the dungeon |
pub const PLACES: &[(&str, &str)] = &[
    ("start", "0xA9B40023 [100 66 50.005] 0.9962 0 0 -0.0872"),
    ("road", "0xA9B40002 [12 47 66.463] 0.7071 0 0 -0.7071"),
    ("door", "0xA9B40025 [108 100.5 50.005] 1 0 0 0"),
    ("hall", "0xA9B40101 [108 106 50.105] 1 0 0 0"),
    ("stairs", "0xA9B40102 [103.2 111.3 50.105] 0.7071 0 0 -0.7071"),
    ("upstairs", "0xA9B40105 [107 107 53.405] 0.7071 0 0 -0.7071"),
    ("balcony", "0xA9B40025 [115.5 107 53.405] 0.7071 0 0 -0.7071"),
    ("cellar", "0xA9B4010A [108 107 46.805] 0.7071 0 0 0.7071"),
    ("lake", "0xA9B40035 [150 107 48.605] 0.7071 0 0 -0.7071"),
    ("dungeon", "0x01D90100 [10 -10 0.005] 0.7071 0 0 -0.7071"),
    ("crypt", "0x01D9010A [10 -44 -7.995] 0.7071 0 0 -0.7071"),
];

/// The location of the place in [`PLACES`] with this name, in any letter case.
pub fn place(name: &str) -> Option<&'static str> {
    PLACES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, location)| location)
}

/// The demo world, with its figure.
pub fn world() -> RecordSet {
    let mut landblocks = land::landblocks();
    landblocks.push(dungeon::landblock());
    let records = furnished(figure(), &landblocks).and_then(with_guarded_house);
    records.expect("the demo world is sound, as its tests show")
}

fn with_guarded_house(mut records: RecordSet) -> Result<RecordSet> {
    let mut id = 0xA9B4_0100;
    while let Some(room) = records.get::<EnvCell>(id)? {
        records.insert(&EnvCell { restriction: Some(HOUSE), ..room })?;
        id += 1;
    }
    Ok(records)
}

/// The figure alone: its setup of 15 parts, their meshes, its motion table and its [`SWORD`].
///
/// It has the ids, collision spheres and step heights of the game's human, and the speeds measured in
/// the retail client. It stands, walks, runs, turns, sidesteps, falls and waves.
pub fn figure() -> RecordSet {
    figure::records(figure::PARTS).expect("the figure is sound, as its tests show")
}

/// A world of these landblocks, with the demo's textures and scenery added to `figure`.
pub(crate) fn furnished(mut figure: RecordSet, landblocks: &[Landblock]) -> Result<RecordSet> {
    textures::add(&mut figure)?;
    let mut assembly = Assembly::new(Numbering::World, figure);
    let scenes = scenery::scenes(&mut assembly)?;
    let mut records = assembly.finish(landblocks, &scenes.each_ref().map(|scene| scene.id))?;
    for scene in &scenes {
        records.insert(scene)?;
    }
    Ok(records)
}
