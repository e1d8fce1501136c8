//! What the game's own files hold, and a builder of boxes would not think of.

use acmotion::{Assets, BodyDef, CellId, LandblockId, Mover, ThingKind, Vec3, World};
use acmotion_build::{Building, Leads, Mesh, Model, Room, Side};
use acmotion_dat::RecordSet;
use acmotion_dat::records::{BspTag, EnvCell, Environment, LandBlockInfo};

use crate::walking::{assert_at, at, ground, walk};

const HOME: LandblockId = LandblockId(0xA9B4);

fn with_info(mut records: RecordSet, edit: impl FnOnce(&mut LandBlockInfo)) -> World {
    let mut info = records.get(0xA9B4_FFFE).unwrap().unwrap();
    edit(&mut info);
    records.insert(&info).unwrap();
    World::new(Assets::new(records))
}

fn hut() -> Room {
    Room::cuboid([-3.0, -3.0, 0.0], [3.0, 3.0, 3.0]).with_door(
        Side::South,
        2.0,
        2.5,
        Leads::Outside,
    )
}

/// A shop at (12, 6) whose door faces north. The portal to its back room leans by 45°, and that
/// room ends 6 m into the landblock to the south. A wing runs east into the next outdoor cell.
fn shop() -> World {
    let leaning = |y: f32| move |[x, at, z]: [f32; 3]| [x, if at == y { y - z } else { at }, z];
    let room = |from, to| Room::new(Mesh::cuboid(from, to).mapped(leaning(0.0)).inside_out());
    let rooms = [
        room([-4.0, 0.0, 0.0], [4.0, 6.0, 3.0]).with_door(Side::North, 2.0, 2.5, Leads::Outside),
        room([-4.0, -12.0, 0.0], [4.0, 0.0, 3.0]).open(),
        Room::cuboid([4.0, 2.0, 0.0], [20.0, 6.0, 3.0]).open(),
    ];
    let town = ground().with_building(Building::new(rooms), [12.0, 6.0, 0.0]);
    let south = acmotion_build::Landblock::flat(0xA9B3, -4.0);
    let mut records = acmotion_build::world(&[town, south]).unwrap();

    // The game's cell trees end in a node with a plane and no children, not in a leaf.
    let cell: EnvCell = records.get(0xA9B4_0100).unwrap().unwrap();
    let mut environment: Environment = records.get(cell.environment).unwrap().unwrap();
    for shape in &mut environment.shapes {
        assert!(shape.physics.tree.nodes.iter().all(|node| !node.solid));
        shape.cell_tree.nodes.pop();
        let last = shape.cell_tree.nodes.last_mut().unwrap();
        (last.tag, last.positive) = (BspTag(*b"BPFL"), None);
    }
    records.insert(&environment).unwrap();
    World::new(Assets::new(records))
}

#[test]
fn a_building_reaches_over_other_cells_and_past_its_landblock() {
    let (world, street) = (shop(), at("0xA9B40001 [12 20 0.005]"));
    assert_at(walk(&world, street, &[[12.0, -20.0]]), 0x101, [12.0, -5.52, 0.0]);
    assert_at(walk(&world, street, &[[12.0, 10.0], [40.0, 10.0]]), 0x102, [31.52, 10.0, 0.0]);
    assert_at(walk(&world, street, &[[12.0, -4.0], [12.0, 20.0]]), 1, [12.0, 20.0, 0.0]);
    assert!(world.assets().faults().is_empty());
}

#[test]
fn the_last_plane_of_a_cell_tree_counts_though_it_has_no_leaf() {
    let landblock = shop().landblock(HOME).unwrap().unwrap();
    let (wing, middle) = (landblock.room(HOME.cell(0x102)).unwrap(), Vec3::new(24.0, 10.0, 1.5));
    assert!(wing.holds(middle));
    for out in [Vec3::X * 8.1, Vec3::Y * 2.1, Vec3::Z * 1.6] {
        assert!(!wing.holds(middle + out) && !wing.holds(middle - out), "{out:?}");
    }
}

#[test]
fn at_a_leaning_portal_the_cell_of_a_place_is_the_one_that_a_body_gets() {
    let mut world = shop();
    for step in 0..40 {
        let y = 5.025 + step as f32 * 0.03;
        // The foot's centre is 0.48 m up, where the portal is 0.48 m further south.
        let expected = HOME.cell(if y > 5.52 { 0x100 } else { 0x101 });
        for written in [0x100, 0x101] {
            let place = at(&format!("0xA9B4{written:04X} [12 {y} 0.005]"));
            let body = world.spawn(BodyDef::human().at(place.into())).unwrap();
            assert_eq!(world.body(body).unwrap().position().cell, expected, "{place}");
            assert_eq!(world.cell_of(&Mover::HUMAN, place).unwrap(), Some(expected), "{place}");
            world.remove(body).unwrap();
        }
    }
}

#[test]
fn on_the_line_between_two_outdoor_cells_either_is_right() {
    let world = shop();
    let cell = |written| world.cell_of(&Mover::HUMAN, at(written)).unwrap().map(CellId::index);
    assert_eq!(cell("0xA9B40003 [24 60 0.005]"), Some(0x03));
    assert_eq!(cell("0xA9B4000B [24 60 0.005]"), Some(0x0B));
    assert_eq!(cell("0xA9B40003 [24.1 60 0.005]"), Some(0x0B));
}

#[test]
fn of_two_buildings_in_a_cell_the_first_counts() {
    let town = [6.0, 42.0]
        .into_iter()
        .fold(ground(), |town, x| town.with_building(Building::new([hut()]), [x, 12.0, 0.0]));
    let world = with_info(town.build().unwrap(), |info| info.buildings[1].frame.origin[0] = 16.0);

    let east = at("0xA9B40001 [22 12 0.005]");
    assert_at(walk(&world, east, &[[1.0, 12.0]]), 1, [9.48, 12.0, 0.0]);
    let landblock = world.landblock(HOME).unwrap().unwrap();
    let [building] = landblock.things() else { panic!("not one building") };
    assert_eq!(building.frame.origin.x, 6.0);
}

#[test]
fn a_room_that_is_not_declared_is_reached_only_by_its_id_or_a_portal() {
    let back = Room::cuboid([-3.0, 3.0, 0.0], [3.0, 9.0, 3.0]).open();
    let back = back.with_static(Model::cylinder(0.5, 2.0), [0.0, 8.0, 0.0]);
    let town = ground().with_building(Building::new([hut(), back]), [12.0, 12.0, 0.0]);
    let world = with_info(town.build().unwrap(), |info| info.cell_count = 1);

    let (outdoors, back, point) = (HOME.cell(1), HOME.cell(0x101), Vec3::new(12.0, 18.0, 1.0));
    assert_eq!(world.cell_at(outdoors, point).unwrap(), Some(outdoors));
    assert_eq!(world.cell_at(back, point).unwrap(), Some(back));
    assert_at(
        walk(&world, at("0xA9B40001 [12 2 0.005]"), &[[12.0, 22.0]]),
        0x101,
        [12.0, 19.02, 0.0],
    );

    let landblock = world.landblock(HOME).unwrap().unwrap();
    assert_eq!(landblock.rooms().map(|room| room.id()).collect::<Vec<_>>(), [HOME.cell(0x100)]);
    assert!(landblock.room(back).is_some());
    assert!(landblock.things().iter().all(|thing| thing.kind != ThingKind::Furniture));
}
