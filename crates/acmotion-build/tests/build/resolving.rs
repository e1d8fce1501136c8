//! `resolve` on landblocks that the caller adds and removes in memory, given as heights, polygons and portals.

use acmotion::{Assets, Error, LandblockId, Mover, Position, Resolved, Vec3, World};
use acmotion_build::{Building, Landblock, Leads, Mesh, Point, Room};
use acmotion_dat::RecordSet;

const HOME: u16 = 0xA9B4;
const EAST: u16 = 0xAAB4;

/// No files and no records but those of the landblocks.
fn world<const N: usize>(landblocks: [(u16, Landblock); N]) -> World {
    let mut world = World::new(Assets::new(RecordSet::new()));
    for (id, landblock) in landblocks {
        world.add_landblock(LandblockId(id), landblock.build().unwrap()).unwrap();
    }
    world
}

fn home(landblock: Landblock) -> World {
    world([(HOME, landblock)])
}

fn flat() -> Landblock {
    Landblock::flat(HOME, 50.0)
}

fn resolve(world: &World, from: &str, [x, y]: [f32; 2]) -> Resolved {
    let mover = Mover::sphere(0.5).with_steps(0.4, 0.4);
    world.resolve(&mover, from.parse().unwrap(), Vec3::new(x, y, 0.0)).unwrap()
}

#[track_caller]
fn assert_ends(resolved: Resolved, at: &str, on_ground: bool, within: f32) {
    let (found, expected): (Position, Position) = (resolved.position, at.parse().unwrap());
    let is_there = found.cell == expected.cell && found.distance_to(&expected) <= within;
    assert!(
        is_there && resolved.on_ground == on_ground,
        "{found}, on the ground: {}",
        resolved.on_ground
    );
}

#[track_caller]
fn assert_stands(resolved: Resolved, at: &str) {
    assert_ends(resolved, at, true, 0.01);
}

/// A floor 8 m deep from `west` to `east`, with no walls.
fn floor(west: f32, east: f32, [low, high]: [f32; 2]) -> Room {
    Room::new(Mesh::new([[
        [west, 0.0, low],
        [east, 0.0, high],
        [east, 8.0, high],
        [west, 8.0, low],
    ]]))
}

/// The whole side of such a room.
fn portal(x: f32, z: f32) -> [Point; 4] {
    [[x, 0.0, z], [x, 8.0, z], [x, 8.0, z + 3.0], [x, 0.0, z + 3.0]]
}

#[test]
fn a_move_follows_the_terrain_uphill_and_downhill() {
    let world = home(Landblock::shaped(HOME, |x, _| 50.0 + x / 4.0));
    // Uphill, the move is projected onto the slope, which leaves 16/17 of it. Downhill it keeps its length.
    assert_stands(resolve(&world, "0xA9B40001 [20 10 55]", [8.5, 0.0]), "0xA9B40009 [28 10 57]");
    assert_stands(resolve(&world, "0xA9B40009 [28 10 57]", [-8.0, 0.0]), "0xA9B40001 [20 10 55]");
}

#[test]
fn terrain_that_is_too_steep_blocks() {
    let world = home(Landblock::shaped(HOME, |x, _| if x > 24.0 { 110.0 } else { 50.0 }));
    let end = resolve(&world, "0xA9B40001 [22 10 50]", [6.0, 0.0]);
    assert!(end.on_ground && end.obstacle.is_some() && end.position.origin.x < 24.1, "{end:?}");
}

#[test]
fn the_movers_own_step_height_decides_what_blocks() {
    let step =
        |height: f32| home(flat().with_block([10.0, 0.0, 50.0], [20.0, 20.0, 50.0 + height]));
    let start = "0xA9B40001 [8 10 50]";
    assert_stands(resolve(&step(0.35), start, [4.0, 0.0]), "0xA9B40001 [12 10 50.35]");

    let blocked = resolve(&step(0.7), start, [4.0, 0.0]);
    assert_ends(blocked, "0xA9B40001 [9.5 10 50]", true, 0.5);
    assert!(blocked.position.origin.x < 9.51 && blocked.obstacle.is_some(), "{blocked:?}");

    let climber = Mover::sphere(0.5).with_steps(0.8, 0.8);
    let climbed = step(0.7).resolve(&climber, start.parse().unwrap(), Vec3::X * 4.0).unwrap();
    assert_stands(climbed, "0xA9B40001 [12 10 50.7]");
}

#[test]
fn a_way_down_is_always_accepted_and_a_deep_one_leaves_the_ground() {
    let ledge =
        |height: f32| home(flat().with_block([0.0, 0.0, 50.0], [10.0, 20.0, 50.0 + height]));
    assert_stands(
        resolve(&ledge(0.3), "0xA9B40001 [8 10 50.3]", [4.0, 0.0]),
        "0xA9B40001 [12 10 50]",
    );
    assert_ends(
        resolve(&ledge(5.0), "0xA9B40001 [8 10 55]", [4.0, 0.0]),
        "0xA9B40001 [12 10 55]",
        false,
        0.4,
    );
}

#[test]
fn the_void_is_not_ground_until_its_landblock_is_added_and_again_once_it_is_removed() {
    let mut world = home(flat());
    let cross = |world: &World| resolve(world, "0xA9B40039 [191 10 50]", [2.0, 0.0]);
    let beyond = "0xAAB40001 [1 10 50]";
    assert_ends(cross(&world), beyond, false, 0.01);

    world.add_landblock(LandblockId(EAST), Landblock::flat(EAST, 50.0).build().unwrap()).unwrap();
    assert_stands(cross(&world), beyond);
    let snapshot = world.clone();

    world.remove_landblock(LandblockId(EAST));
    assert_ends(cross(&world), beyond, false, 0.01);
    assert_ends(resolve(&world, beyond, [2.0, 0.0]), "0xAAB40001 [3 10 50]", false, 0.01);
    assert_stands(cross(&snapshot), beyond);
}

#[test]
fn an_empty_world_has_no_ground_and_no_rooms() {
    let world = world([]);
    assert_ends(
        resolve(&world, "0xA9B40001 [10 10 50]", [2.0, 0.0]),
        "0xA9B40001 [12 10 50]",
        false,
        0.01,
    );
    let indoors = world.resolve(&Mover::HUMAN, "0xA9B40100 [10 10 50]".parse().unwrap(), Vec3::X);
    assert!(matches!(indoors, Err(Error::NoSuchCell(_))), "{indoors:?}");
}

#[test]
fn a_landblock_replaces_the_one_before_it_and_its_wall_reaches_into_the_next() {
    let mut world = world([(HOME, flat()), (EAST, Landblock::flat(EAST, 50.0))]);
    let north = |world: &World| resolve(world, "0xAAB40001 [2 8 50]", [0.0, 4.0]);
    assert_stands(north(&world), "0xAAB40001 [2 12 50]");

    let walled = flat().with_block([180.0, 10.0, 50.0], [196.0, 11.0, 53.0]);
    world.add_landblock(LandblockId(HOME), walled.build().unwrap()).unwrap();
    assert!(north(&world).position.origin.y < 9.51, "{:?}", north(&world));

    world.remove_landblock(LandblockId(HOME));
    assert_stands(north(&world), "0xAAB40001 [2 12 50]");
}

#[test]
fn records_of_another_landblock_are_refused_and_change_nothing() {
    let mut world = home(flat());
    let error = world
        .add_landblock(LandblockId(HOME), Landblock::flat(EAST, 9.0).build().unwrap())
        .unwrap_err();
    assert!(error.to_string().contains("A9B4"), "{error}");
    assert_stands(resolve(&world, "0xA9B40001 [10 10 50]", [2.0, 0.0]), "0xA9B40001 [12 10 50]");
}

#[test]
fn indoor_floors_carry_a_move_through_portals_both_ways() {
    let rooms = [
        floor(0.0, 8.0, [0.0; 2]).with_portal(&portal(8.0, 0.0), Leads::ToRoom(1)),
        floor(8.0, 16.0, [0.0, 2.0]).with_portal(&portal(16.0, 2.0), Leads::ToRoom(2)),
        floor(16.0, 24.0, [2.0; 2]),
    ];
    let world = home(flat().with_rooms(rooms));
    assert_stands(resolve(&world, "0xA9B40100 [2 4 0]", [4.0, 0.0]), "0xA9B40100 [6 4 0]");
    assert_stands(
        resolve(&world, "0xA9B40101 [10 4 0.515]", [4.25, 0.0]),
        "0xA9B40101 [14 4 1.515]",
    );
    assert_ends(
        resolve(&world, "0xA9B40100 [4 4 0]", [16.47, 0.0]),
        "0xA9B40102 [20 4 2]",
        true,
        0.1,
    );
    assert_ends(
        resolve(&world, "0xA9B40102 [20 4 2]", [-16.0, 0.0]),
        "0xA9B40100 [4 4 0]",
        true,
        0.1,
    );
}

#[test]
fn a_door_leads_in_and_out() {
    let hut =
        Building::new([floor(0.0, 8.0, [0.0; 2]).with_portal(&portal(0.0, 0.0), Leads::Outside)]);
    for z in [50.0, 50.2] {
        let world = home(flat().with_building(hut.clone(), [32.0, 32.0, z]));
        let (outside, inside) = ("0xA9B4000A [30 36 50]", &format!("0xA9B40100 [34 36 {z}]"));
        for (from, east, to) in [(outside, 4.0, &inside[..]), (inside, -4.0, outside)] {
            let end = world.resolve(&Mover::HUMAN, from.parse().unwrap(), Vec3::X * east).unwrap();
            assert_stands(end, to);
        }
    }
}

#[test]
fn a_move_keeps_to_its_own_storey() {
    let storey = |z: f32| floor(0.0, 8.0, [z; 2]).with_portal(&portal(0.0, z), Leads::Outside);
    let deck = flat().with_block([26.0, 32.0, 53.3], [32.0, 40.0, 53.5]);
    let world =
        home(deck.with_building(Building::new([storey(0.0), storey(3.5)]), [32.0, 32.0, 50.0]));
    for (cell, z) in [("0xA9B40100", 50.0), ("0xA9B40101", 53.5)] {
        let [outside, near, far] = [("0xA9B4000A", 30), (cell, 34), (cell, 38)]
            .map(|(cell, x)| format!("{cell} [{x} 36 {z}]"));
        assert_stands(resolve(&world, &outside, [4.0, 0.0]), &near);
        assert_stands(resolve(&world, &near, [4.0, 0.0]), &far);
        assert_stands(resolve(&world, &far, [-8.0, 0.0]), &outside);
    }
}

#[test]
fn a_move_that_ends_on_the_rim_of_a_step_leaves_the_next_one_on_the_ground() {
    let world = home(flat().with_block([10.0, 0.0, 50.0], [20.0, 20.0, 50.5]));
    for stride in [0.03, 0.1, 0.2, 0.33] {
        let mut position: Position = "0xA9B40001 [9 10 50.005]".parse().unwrap();
        for _ in 0..(2.0 / stride) as u32 {
            let step = world.resolve(&Mover::HUMAN, position, Vec3::X * stride).unwrap();
            assert!(step.on_ground, "in strides of {stride}, fell at {}", step.position);
            position = step.position;
        }
        assert!(position.origin.x > 10.5 && position.origin.z > 50.49, "{position}");
    }
}
