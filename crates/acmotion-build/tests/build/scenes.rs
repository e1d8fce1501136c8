//! What a landblock's records say.

use acmotion_build::{Building, Landblock, Leads, Mesh, Model, Room, Side};
use acmotion_dat::records::{EnvCell, Environment, LandBlock, LandBlockInfo, Region};
use acmotion_dat::{FileKind, RecordSet};

fn heights(records: &RecordSet, id: u32) -> [f32; 81] {
    let region: Region = records.get(Region::ID).unwrap().unwrap();
    let land: LandBlock = records.get(id).unwrap().unwrap();
    land.heights.map(|index| region.land.heights[usize::from(index)])
}

fn cell(records: &RecordSet, id: u32) -> EnvCell {
    records.get(id).unwrap().unwrap()
}

pub fn two_rooms() -> [Room; 2] {
    [Room::cuboid([0.0; 3], [8.0, 8.0, 3.0]), Room::cuboid([8.0, 0.0, 0.0], [16.0, 8.0, 3.0])]
}

#[test]
fn heights_come_out_exactly() {
    let mut rng = fastrand::Rng::with_seed(1);
    let given = std::array::from_fn(|_| rng.f32() * 900.0 - 200.0);
    assert_eq!(heights(&Landblock::new(0xA9B4, given).build().unwrap(), 0xA9B4_FFFF), given);
}

#[test]
fn even_heights_keep_the_games_table() {
    let records = Landblock::shaped(0xA9B4, |x, _| x / 12.0).build().unwrap();
    let land: LandBlock = records.get(0xA9B4_FFFF).unwrap().unwrap();
    assert_eq!((land.heights[8], land.heights[9], land.heights[80]), (0, 1, 8));
}

#[test]
fn landblocks_built_apart_share_an_id_only_for_the_same_record() {
    let build = |id, size: f32| {
        let furnished = Landblock::flat(id, 0.0)
            .with_block([1.0; 3], [size; 3])
            .with_static(Model::sphere(size), [9.0; 3]);
        furnished
            .with_rooms(
                two_rooms()
                    .map(|room| room.with_static(Model::cylinder(size, 1.0), [0.0; 3]).open()),
            )
            .build()
            .unwrap()
    };
    let (one, other) = (build(0x0000, 2.0), build(0x0001, 3.0));
    for (id, bytes) in one.iter(FileKind::Portal) {
        assert!(
            other.iter(FileKind::Portal).all(|record| record.0 != id || record.1 == bytes),
            "{id:08X}"
        );
    }
}

#[test]
fn a_portal_given_once_or_twice_or_by_touch_joins_both_rooms() {
    let door = |room: Room, side, to| room.with_door(side, 2.0, 2.5, Leads::ToRoom(to));
    let [west, east] = two_rooms();
    for rooms in [
        [door(west.clone(), Side::East, 1), east.clone()],
        [door(west.clone(), Side::East, 1), door(east.clone(), Side::West, 0)],
        [west, east.open()],
    ] {
        let records = Landblock::flat(0x01D9, 0.0).with_rooms(rooms).build().unwrap();
        for (id, other) in [(0x01D9_0100, 0x101), (0x01D9_0101, 0x100)] {
            let cell = cell(&records, id);
            let portals: Vec<_> = cell
                .portals
                .iter()
                .map(|portal| (portal.other_cell, portal.other_portal, portal.side()))
                .collect();
            assert_eq!((portals, cell.visible_cells), (vec![(other, 0, false)], vec![other]));
        }
    }
}

#[test]
fn a_door_is_a_portal_of_its_room_and_of_its_building() {
    let [west, east] = two_rooms();
    let hut = Building::new([west.open(), east.with_door(Side::South, 2.0, 2.5, Leads::Outside)]);
    let records = Landblock::flat(0xA9B4, 0.0).with_building(hut, [2.0, 2.0, 0.0]).build().unwrap();

    let info: LandBlockInfo = records.get(0xA9B4_FFFE).unwrap().unwrap();
    let [door] = &info.buildings[0].portals[..] else { panic!("not one door") };
    assert_eq!((door.other_cell, &door.visible_cells[..]), (0x101, &[0x101, 0x100][..]));
    assert!(cell(&records, 0xA9B4_0101).portals[door.other_portal as usize].leads_outdoors());
}

#[test]
fn a_floor_and_a_portal_are_enough_for_a_room() {
    let floor = |x: f32| {
        Room::new(Mesh::new([[
            [x, 0.0, 0.0],
            [x + 8.0, 0.0, 0.0],
            [x + 8.0, 8.0, 0.0],
            [x, 8.0, 0.0],
        ]]))
    };
    let portal = [[8.0, 0.0, 0.0], [8.0, 8.0, 0.0], [8.0, 8.0, 3.0], [8.0, 0.0, 3.0]];
    let rooms = [
        floor(0.0).with_portal(&portal, Leads::ToRoom(1)),
        floor(8.0).with_portal(&portal, Leads::ToRoom(0)),
    ];
    let records = Landblock::flat(0x01D9, 0.0).with_rooms(rooms).build().unwrap();

    let environment: Environment =
        records.get(cell(&records, 0x01D9_0100).environment).unwrap().unwrap();
    let holds = |point: [f32; 3]| {
        let planes = environment.shapes[0].cell_tree.nodes.iter().map(|node| node.plane);
        planes
            .map(|plane| (0..3).map(|axis| plane.normal[axis] * point[axis]).sum::<f32>() + plane.d)
            .all(|d| d >= 0.0)
    };
    assert!(holds([4.0, 4.0, 1.0]));
    assert!(
        ![[9.0, 4.0, 1.0], [-1.0, 4.0, 1.0], [4.0, 4.0, 4.0], [4.0, 4.0, -1.0]]
            .into_iter()
            .any(holds)
    );
}
