//! Landblocks: their rooms, what each sees, their buildings and their ground.

use acmotion::{CellId, ThingKind};
use acmotion_build::demo;
use acmotion_dat::Dats;
use acmotion_dat::records::{EnvCell, LandBlockInfo};
use acmotion_mesh::{Block, Ground, Model};

use crate::{WORLD, block, library};

fn seen(block: &Block, cell: u32) -> Vec<u16> {
    block.rooms_seen_from(CellId(cell)).map(|room| room.id.index()).collect()
}

#[test]
fn a_room_that_its_landblock_does_not_declare_is_not_drawn() {
    let mut records = demo::world();
    let declared = block(records.clone(), 0xA9B4).rooms.len();
    let hall: EnvCell = records.get(0xA9B4_0101).unwrap().unwrap();
    records.insert(&EnvCell { id: 0xA9B4_0100 + declared as u32, ..hall }).unwrap();
    assert_eq!(block(records, 0xA9B4).rooms.len(), declared);
}

#[test]
fn a_room_sees_itself_its_neighbours_and_those_that_it_lists() {
    let mut records = demo::world();
    let first: EnvCell = records.get(0x01D9_0100).unwrap().unwrap();
    records.insert(&EnvCell { visible_cells: vec![0x103, 0x101, 0x999], ..first }).unwrap();
    let dungeon = block(records, 0x01D9);
    assert!(dungeon.rooms.iter().all(|room| room.is_dungeon && !room.sees_outdoors));
    assert_eq!(seen(&dungeon, 0x01D9_0100), [0x100, 0x101, 0x103, 0x107]);
    assert_eq!(seen(&dungeon, 0x01D9_0001), [0; 0]);

    let town = block(demo::world(), 0xA9B4);
    assert!(town.rooms.iter().all(|room| !room.is_dungeon));
    assert!(seen(&town, 0xA8B4_0001).contains(&0x101));
}

#[test]
fn a_building_loses_its_buried_underside_and_nothing_else() {
    const HOUSE: u32 = 0x0100_0045;
    let count = |model: &Model| {
        let triangles: Vec<_> = model.parts[0].mesh().unwrap().triangles().collect();
        let buried = triangles.iter().filter(|it| it.iter().all(|at| at.z == -0.5)).count();
        (buried, triangles.len() - buried)
    };
    let dats = Dats::open(WORLD).unwrap();
    let (buried, others) = count(&library(dats.clone()).model(HOUSE));
    let has_house = |id: &u16| {
        let info = dats.get::<LandBlockInfo>(u32::from(*id) << 16 | 0xFFFE).unwrap();
        info.is_some_and(|info| info.buildings.iter().any(|it| it.model == HOUSE))
    };
    let town = block(dats.clone(), (0xA700..0xAC00).find(has_house).unwrap());
    let is_house =
        |it: &&acmotion_mesh::Object| it.kind == ThingKind::Building && it.model.id == HOUSE;
    assert!(buried > 0);
    assert_eq!(count(&town.objects.iter().find(is_house).unwrap().model), (0, others));
}

#[test]
fn a_squares_texture_has_each_corners_ground_or_road_at_that_corner() {
    let (grounds, town) = (library(demo::world()).grounds(), block(demo::world(), 0xA9B4));
    let mut materials = town.terrain.primitives.iter().map(|it| &it.material);
    let material = materials.find(|it| it.square.unwrap().roads == [true, true, false, false]);
    let (square, image) =
        material.map(|it| (it.square.unwrap(), it.texture.as_ref().unwrap().image())).unwrap();
    let last_row = (Ground::SIDE * (Ground::SIDE - 1)) as usize;
    assert_eq!(image.pixels()[0], grounds[Ground::ROAD].image.pixels()[0]);
    let Ground { image: grass, tiling, .. } = &grounds[usize::from(square.kinds[2])];
    let row = (Ground::SIDE - 1) * tiling % Ground::SIDE;
    assert_eq!(image.pixels()[last_row], grass.pixels()[(row * Ground::SIDE) as usize]);
}
