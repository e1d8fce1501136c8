//! Built worlds behave in the engine.

use acmotion::{
    Assets, BodyDef, BodyId, Hold, LandblockId, Location, Motion, Mover, Position, Skills,
    ThingKind, Vec3, World,
};
use acmotion_build::{Building, Landblock, Leads, Mesh, Model, Place, Room, Side, demo};
use acmotion_dat::records::{EnvCell, LandBlockInfo};

const TICK: f32 = 1.0 / 30.0;

fn world(landblock: Landblock) -> World {
    World::new(Assets::new(acmotion_build::world(&[landblock]).unwrap()))
}

pub fn ground() -> Landblock {
    Landblock::flat(0xA9B4, 0.0)
}

pub fn at(location: &str) -> Position {
    location.parse().unwrap()
}

fn place(name: &str) -> Position {
    at(demo::place(name).unwrap())
}

/// Heads for each x and y in turn, in steps of 0.2 m, and falls where there is no floor.
pub fn walk(world: &World, mut position: Position, goals: &[[f32; 2]]) -> Position {
    for &[x, y] in goals {
        for _ in 0..300 {
            let way = Vec3::new(x, y, position.origin.z) - position.origin;
            if way.length() < 0.01 {
                break;
            }
            let step = world
                .resolve(&Mover::HUMAN, position, way * (0.2 / way.length()).min(1.0))
                .unwrap();
            assert!(step.on_ground, "fell at {}", step.position);
            position = step.position;
        }
    }
    position
}

#[track_caller]
pub fn assert_at(position: Position, cell: u16, expected: [f32; 3]) {
    assert!(
        position.cell.index() == cell && (position.origin - expected.into()).length() < 0.22,
        "{position}"
    );
}

#[test]
fn a_wall_and_a_post_block_and_a_step_and_a_ramp_lift() {
    let north = |scene| walk(&world(scene), at("0xA9B40001 [10 2 0.005]"), &[[10.0, 19.0]]);
    let (near, far) = ([5.0, 10.0, 0.0], |height| [15.0, 20.0, height]);
    assert_at(north(ground().with_block(near, far(2.0))), 1, [10.0, 9.52, 0.0]);
    assert_at(
        north(ground().with_static(Model::cylinder(1.0, 3.0), [10.0, 11.0, 0.0])),
        1,
        [10.0, 9.52, 0.0],
    );
    assert_at(north(ground().with_block(near, far(0.5))), 1, [10.0, 19.0, 0.5]);
    assert_at(
        north(ground().with_solid(Mesh::ramp(near, far(3.0), Side::North))),
        1,
        [10.0, 19.0, 2.72],
    );
    assert_at(
        north(ground().with_solid(Mesh::stairs(near, far(3.0), Side::North, 8))),
        1,
        [10.0, 19.0, 3.0],
    );
}

#[test]
fn rooms_are_joined_at_their_door_and_nowhere_else() {
    let [west, east] = crate::scenes::two_rooms();
    let world =
        world(ground().with_rooms([west.with_door(Side::East, 2.0, 2.5, Leads::ToRoom(1)), east]));
    let start = at("0xA9B40100 [2 4 0.005]");
    assert_at(walk(&world, start, &[[14.0, 4.0]]), 0x101, [14.0, 4.0, 0.0]);
    assert_at(walk(&world, start, &[[14.0, 4.0], [2.0, 4.0]]), 0x100, [2.0, 4.0, 0.0]);
    assert_at(walk(&world, start, &[[2.0, 1.0], [14.0, 1.0]]), 0x100, [7.52, 1.0, 0.0]);
}

#[test]
fn a_turned_hut_is_entered_and_left_by_its_door_alone() {
    let room = Room::cuboid([-4.0, -4.0, 0.0], [4.0, 4.0, 3.0]).with_door(
        Side::South,
        2.0,
        2.5,
        Leads::Outside,
    );
    let world =
        world(ground().with_building(
            Building::new([room]),
            Place { origin: [12.0, 12.0, 0.0], heading: 90.0 },
        ));
    let west = at("0xA9B40001 [2 12 0.005]");
    assert_at(walk(&world, west, &[[22.0, 12.0]]), 0x100, [15.52, 12.0, 0.0]);
    assert_at(walk(&world, west, &[[12.0, 12.0], [2.0, 12.0]]), 1, [2.0, 12.0, 0.0]);
    assert_at(walk(&world, west, &[[2.0, 2.0], [12.0, 2.0], [12.0, 12.0]]), 1, [12.0, 7.52, 0.0]);
}

#[test]
fn a_landblock_added_to_another_world_keeps_its_own_heights_and_models() {
    let mut world = World::new(Assets::new(demo::world()));
    let plateau =
        Landblock::flat(0x1020, 123.456).with_block([5.0, 10.0, 123.456], [15.0, 20.0, 126.0]);
    world.add_landblock(LandblockId(0x1020), plateau.build().unwrap()).unwrap();

    assert_eq!(
        world.landblock(LandblockId(0x1020)).unwrap().unwrap().terrain().heights(),
        &[123.456; 81]
    );
    assert_at(
        walk(&world, at("0x10200001 [10 2 123.461]"), &[[10.0, 19.0]]),
        1,
        [10.0, 9.52, 123.456],
    );
}

#[test]
fn a_body_stands_at_each_named_place_of_the_demo() {
    let assets = Assets::new(demo::world());
    let mut world = World::new(assets.clone());
    for (name, location) in demo::PLACES {
        let id = world.spawn(BodyDef::human().at(location.parse::<Location>().unwrap())).unwrap();
        world.tick(TICK).unwrap();
        let (body, expected) = (world.body(id).unwrap(), at(location));
        let position = body.position();
        assert!(
            body.on_ground()
                && position.cell == expected.cell
                && position.distance_to(&expected) < 0.01,
            "{name}: {position}"
        );
    }
    assert!(assets.faults().is_empty(), "{:?}", assets.faults());
}

#[test]
fn the_house_and_the_dungeon_can_be_walked_there_and_back() {
    let world = World::new(Assets::new(demo::world()));
    let routes: [(&str, &[[f32; 2]], &str); 4] = [
        (
            "door",
            &[[108.0, 106.0], [103.2, 109.0], [103.2, 111.3], [112.7, 111.3], [112.7, 107.0]],
            "balcony",
        ),
        ("hall", &[[112.7, 109.0], [112.7, 111.3], [103.2, 111.3], [103.2, 109.0]], "cellar"),
        ("dungeon", &[[44.0, -10.0], [44.0, -44.0]], "crypt"),
        ("start", &[[106.0, 80.0]], "door"),
    ];
    for (from, way, to) in routes {
        let (from, to) = (place(from), place(to));
        let back: Vec<_> = way.iter().rev().copied().collect();
        for (start, way, end) in [(from, way, to), (to, &back, from)] {
            let goals = [way, &[[end.origin.x, end.origin.y]]].concat();
            assert_at(walk(&world, start, &goals), end.cell.index(), end.origin.into());
        }
    }
}

#[test]
fn the_demos_trees_grow_and_are_solid() {
    let world = World::new(Assets::new(demo::world()));
    let landblock = world.landblock(LandblockId(0xA9B4)).unwrap().unwrap();
    let scenery: Vec<_> =
        landblock.things().iter().filter(|thing| thing.kind == ThingKind::Scenery).collect();
    assert!(scenery.len() > 20);
    for thing in scenery {
        let above = Position::new(thing.cell, thing.frame.origin + Vec3::Z * 20.0);
        let hit = world.cast(above, Vec3::Z * -25.0, 0.1).unwrap().unwrap();
        assert!(hit.position.origin.z > thing.frame.origin.z + 0.7, "{above}");
    }
}

fn runner(skills: Skills) -> (World, BodyId) {
    let mut world = World::new(Assets::new(demo::LevelGround::new(0.0).unwrap()));
    let id = world
        .spawn(BodyDef::human().at(at("0x40400001 [10 10 0.005]").into()).skills(skills))
        .unwrap();
    (world, id)
}

/// Metres covered in so many ticks.
fn travel(world: &mut World, id: BodyId, ticks: u32) -> f32 {
    let start = world.body(id).unwrap().position();
    (0..ticks).for_each(|_| world.tick(TICK).unwrap());
    world.body(id).unwrap().position().distance_to(&start)
}

#[test]
fn the_figure_moves_at_the_measured_speeds() {
    let gaits = [
        (Motion::WALK_FORWARD, Hold::Walk, 2.6),
        (Motion::WALK_FORWARD, Hold::Run, 4.0),
        (Motion::SIDE_STEP_RIGHT, Hold::Walk, 1.25 * 1.248),
    ];
    for (key, hold, speed) in gaits {
        let (mut world, id) = runner(Skills::new(0, 0));
        world.body_mut(id).unwrap().press(key, hold).unwrap();
        travel(&mut world, id, 30);
        assert!((travel(&mut world, id, 300) / 10.0 - speed).abs() < 0.02, "{key} {hold:?}");
    }
}

#[test]
fn starting_and_stopping_a_run_cover_retails_distances_at_any_rate() {
    const FRAME: f32 = 4.0 / 30.0;
    for skill in [35, 40, 110] {
        let (mut world, id) = runner(Skills::new(skill, 0));
        world.body_mut(id).unwrap().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
        let frames = (travel(&mut world, id, 20) - 1.0330) / FRAME;
        assert!((frames - frames.round()).abs() * FRAME < 1e-4, "{frames}");

        world.body_mut(id).unwrap().release(Motion::WALK_FORWARD).unwrap();
        assert!((travel(&mut world, id, 30) - 0.78844).abs() < 1e-4);
    }
}

#[test]
fn rooms_and_buildings_that_repeat_are_stored_once_and_each_stands_in_its_own_place() {
    let room = |x: f32| Room::cuboid([x, -2.0, 0.0], [x + 4.0, 2.0, 3.0]).open();
    let porch = room(-10.0).with_door(Side::West, 2.0, 2.5, Leads::Outside);
    let hall = Building::new([porch, room(-6.0), room(-2.0), room(2.0), room(6.0)]);
    let town = ground()
        .with_building(hall.clone(), [12.0, 12.0, 0.0])
        .with_building(hall, Place { origin: [36.0, 36.0, 0.0], heading: 90.0 });

    let records = town.build().unwrap();
    let cell = |index: u32| records.get::<EnvCell>(0xA9B4_0100 + index).unwrap().unwrap();
    assert_eq!(
        (0..10).map(|index| cell(index).shape).collect::<Vec<_>>(),
        [0, 1, 1, 1, 2].repeat(2)
    );
    let info: LandBlockInfo = records.get(0xA9B4_FFFE).unwrap().unwrap();
    assert_eq!((info.cell_count, info.buildings[0].model), (10, info.buildings[1].model));

    let world = world(town);
    let (west, north) = (at("0xA9B40001 [1 12 0.005]"), at("0xA9B4000A [36 47 0.005]"));
    assert_at(walk(&world, west, &[[16.0, 12.0], [16.0, 20.0]]), 0x103, [16.0, 13.52, 0.0]);
    assert_at(walk(&world, north, &[[36.0, 32.0], [44.0, 32.0]]), 0x108, [37.52, 32.0, 0.0]);
    assert_at(walk(&world, north, &[[36.0, 20.0]]), 0x109, [36.0, 26.48, 0.0]);
}
