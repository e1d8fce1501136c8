//! The example's world: a pen with a door, a ledge with a portal on it, and a dungeon.

use acmotion::{Assets, LandblockId, Position, SetupId, World};
use acmotion_build::{Landblock, Model, Room};
use acmotion_net::ObjectId;

use crate::Result;

pub const START: &str = "0x10100009 [25 22 0.005]";
pub const DROP: &str = "0x01D90100 [10 -10 0.005]";
pub const GOAL: &str = "0x01D90101 [36 -26 0.005]";

/// Something that the server spawns. A real bot has these from the server's content.
#[derive(Clone, Copy)]
pub struct Spawn {
    pub id: ObjectId,
    pub setup: SetupId,
    pub position: Position,
}

pub struct Map {
    pub assets: Assets,
    pub door: Spawn,
    pub portal: Spawn,
}

impl Map {
    /// With the game installed, the assets are `Assets::open("C:/Turbine/Asheron's Call")?`.
    pub fn build() -> Result<Self> {
        let walls = [
            [19.7, 17.7, 20.0, 30.3],
            [30.0, 17.7, 30.3, 30.3],
            [20.0, 17.7, 30.0, 18.0],
            [20.0, 30.0, 24.1, 30.3],
            [25.9, 30.0, 30.0, 30.3],
        ];
        let yard = Landblock::flat(0x1010, 0.0).with_block([40.0, 44.0, 0.0], [54.0, 58.0, 1.5]);
        let yard =
            walls.iter().fold(yard, |it, &[w, s, e, n]| it.with_block([w, s, 0.0], [e, n, 9.0]));
        let dungeon = Landblock::flat(0x01D9, 0.0).with_rooms([
            Room::cuboid([5.0, -30.0, 0.0], [15.0, -5.0, 4.0]).open(),
            Room::cuboid([15.0, -30.0, 0.0], [40.0, -22.0, 4.0]).open(),
        ]);
        // A model gets a setup by standing somewhere, so one stands out of the way.
        let store =
            Landblock::flat(0x2020, 0.0).with_static(Model::cylinder(0.7, 2.5), [9.0, 9.0, 0.0]);
        let assets = Assets::new(acmotion_build::world(&[yard, dungeon, store])?);
        let store = World::new(assets.clone()).landblock(LandblockId(0x2020))?.ok_or("no store")?;
        let setup = SetupId(store.things()[0].model);
        let spawn = |id, at: &str| -> Result<_> {
            Ok(Spawn { id: ObjectId(id), setup, position: at.parse()? })
        };
        let door = spawn(0x7101_0001, "0x1010000A [25 30.15 0]")?;
        let portal = spawn(0x7101_0002, "0x10100013 [50 54 1.5]")?;
        Ok(Self { assets, door, portal })
    }
}
