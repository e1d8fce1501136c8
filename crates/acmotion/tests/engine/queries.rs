//! Questions about a world that need no ticking.

use acmotion::{
    BodyDef, BodyKind, CellId, Error, FlightEnd, Location, MoveCheck, Mover, Position, Response,
    SetupId, Skills, Surface, Vec3, World,
};

use crate::ground::{
    DT, assert_about, assert_near, at, between, conformance_world, demo_world, human, on_plain,
    plain, run_for, world_of,
};

const EAST: Vec3 = Vec3::X;

/// Level ground at 50 m, with a wall 1 m thick from x = 100 and y = 90 to 110.
fn walled(height: f32) -> World {
    world_of(&[plain().with_block([100.0, 90.0, 49.0], [101.0, 110.0, 50.0 + height])])
}

fn raised(position: Position, metres: f32) -> Position {
    Position { origin: position.origin + Vec3::Z * metres, ..position }
}

#[test]
fn a_position_has_map_coordinates() {
    let location = Location::from(at("0xA9B40019 [84 12 94]"));
    assert_about(location.north() as f32, 42.1);
    assert_about(location.east() as f32, 33.6);
}

#[test]
fn map_coordinates_with_a_height_are_in_the_room_there() {
    let world = demo_world();
    for name in ["start", "cellar", "upstairs", "balcony", "crypt"] {
        let place = Location::from(at(name));
        let south = if place.north() < 0.0 { 'S' } else { 'N' };
        let west = if place.east() < 0.0 { 'W' } else { 'E' };
        let (north, east, z) = (place.north().abs(), place.east().abs(), at(name).origin.z);
        let text = format!("{north:.5}{south} {east:.5}{west} {z:.3}");
        let found = world.locate(text.parse().unwrap()).unwrap();
        assert_eq!(found.cell, at(name).cell, "{text}");
        assert!(found.distance_to(&at(name)) < 0.01, "{text}");
    }
}

#[test]
fn each_storey_has_its_own_cell_and_floor() {
    let world = demo_world();
    for name in ["cellar", "hall", "upstairs", "balcony", "crypt"] {
        let Position { cell, origin, .. } = at(name);
        let near = if name == "crypt" { at("dungeon").cell } else { at("start").cell };
        let point = origin + Vec3::Z;
        assert_eq!(world.cell_at(near, point).unwrap(), Some(cell), "{name}");
        assert_about(world.floor_below(near, point).unwrap().unwrap().z, origin.z - 0.005);
    }
}

#[test]
fn the_rock_around_a_dungeon_and_the_void_have_no_cell_and_no_floor() {
    let world = demo_world();
    for (near, point) in
        [(at("dungeon").cell, Vec3::new(500.0, -500.0, 0.0)), (CellId(0x1111_0001), Vec3::Z)]
    {
        assert_eq!(world.cell_at(near, point).unwrap(), None);
        assert_eq!(world.floor_below(near, point).unwrap(), None);
    }
}

#[test]
fn a_cast_stops_at_the_first_touch() {
    let eyes = raised(on_plain(60.0, 100.0), 1.5);
    for radius in [0.0, 0.5] {
        let hit = walled(3.0).cast(eyes, EAST * 80.0, radius).unwrap().unwrap();
        assert_near(hit.position.origin, [100.0 - radius, 100.0, 51.505]);
        assert_about(hit.fraction, (40.0 - radius) / 80.0);
        assert_near(hit.obstacle.normal, -EAST);
    }
    let down = walled(3.0).cast(eyes, Vec3::new(1.0, 0.0, -1.0) * 9.0, 0.0).unwrap().unwrap();
    assert_eq!(down.obstacle.surface, Surface::Terrain);
    assert_near(down.position.origin, [61.505, 100.0, 50.0]);
}

#[test]
fn sight_passes_over_a_low_wall_and_through_a_door() {
    let (west, east) = (raised(on_plain(90.0, 100.0), 1.7), raised(on_plain(110.0, 100.0), 1.7));
    assert!(walled(1.0).line_of_sight(west, east).unwrap());
    assert!(!walled(3.0).line_of_sight(west, east).unwrap());

    let [door, hall, cellar] = ["door", "hall", "cellar"].map(|name| raised(at(name), 1.5));
    for (from, to, is_seen) in [(door, hall, true), (door, cellar, false), (hall, cellar, false)] {
        assert_eq!(demo_world().line_of_sight(from, to).unwrap(), is_seen);
        assert_eq!(demo_world().line_of_sight(to, from).unwrap(), is_seen);
    }
}

#[test]
fn a_cast_meets_only_the_bodies_that_it_is_asked_to() {
    let mut world = world_of(&[plain()]);
    let id = human(&mut world, on_plain(70.0, 100.0));
    let eyes = raised(on_plain(60.0, 100.0), 1.345);
    assert_eq!(world.cast(eyes, EAST * 20.0, 0.0).unwrap(), None);
    let hit = world.cast_among(eyes, EAST * 20.0, 0.0, |_| true).unwrap().unwrap();
    assert_eq!(hit.obstacle.surface, Surface::Body(id));
    assert!((hit.position.origin.x - 69.52).abs() < 0.001);
}

#[test]
fn a_centimetre_above_a_static_is_a_free_place() {
    let above = Position { origin: Vec3::new(100.5, 100.0, 53.01), ..on_plain(100.5, 100.0) };
    let free = walled(3.0).free_place(&Mover::HUMAN, above).unwrap().unwrap().origin;
    assert_eq!((free.x, free.y), (100.5, 100.0));
    assert_about(free.z, 53.005);
}

#[test]
fn the_nearest_free_place_is_out_of_the_wall_and_on_the_ground() {
    let free = walled(3.0).free_place(&Mover::HUMAN, raised(on_plain(99.9, 100.0), 0.5));
    let Vec3 { x, z, .. } = free.unwrap().unwrap().origin;
    assert!((98.9..99.521).contains(&x), "{x}");
    assert_about(z, 50.005);

    let rock = world_of(&[plain().with_block([80.0, 80.0, 40.0], [120.0, 120.0, 60.0])]);
    assert_eq!(rock.free_place(&Mover::HUMAN, on_plain(100.0, 100.0)).unwrap(), None);
}

#[test]
fn an_arc_is_the_path_that_a_body_takes() {
    let (mut world, start) = (walled(3.0), on_plain(95.0, 100.0));
    let velocity = Vec3::new(8.0, 2.0, 5.0);
    let id = human(&mut world, start);
    let mover = world.body(id).unwrap().mover();
    let flight = world.arc(&mover, start, velocity, DT, 10.0).unwrap();
    assert_eq!(flight.end, FlightEnd::Landed);
    assert_near(flight.obstacle.unwrap().normal, -EAST);

    world.body_mut(id).unwrap().launch(velocity).unwrap();
    for expected in &flight.path[1..] {
        world.tick(DT).unwrap();
        assert_near(world.body(id).unwrap().position().origin, expected.origin);
    }
}

#[test]
fn a_missile_stops_at_a_wall_and_flies_on_where_there_is_none() {
    let (bolt, from) = (Mover::missile(0.05, false), raised(on_plain(80.0, 100.0), 2.0));
    let fly = |world: World| world.arc(&bolt, from, EAST * 30.0, DT, 1.0).unwrap();
    let stopped = fly(walled(3.0));
    assert_eq!(stopped.end, FlightEnd::Stopped);
    assert!((99.89..99.951).contains(&stopped.path.last().unwrap().origin.x));
    assert_eq!(fly(walled(1.0)).end, FlightEnd::StillFlying);
}

#[test]
fn a_move_is_checked_for_its_speed_its_height_and_its_way() {
    let (from, beyond) = (on_plain(97.0, 100.0), on_plain(103.0, 100.0));
    let check = |world: &World, to, seconds| {
        world.check_move(&Mover::HUMAN, Skills::new(200, 200), from, to, seconds).unwrap()
    };
    assert_eq!(check(&walled(0.4), beyond, 1.0), MoveCheck::Possible);
    assert_eq!(check(&walled(2.0), beyond, 1.0), MoveCheck::Possible);
    assert!(matches!(check(&walled(0.4), beyond, 0.3), MoveCheck::TooFast { .. }));
    assert!(matches!(check(&walled(0.4), raised(from, 5.0), 1.0), MoveCheck::TooHigh { .. }));
    let blocked = check(&walled(6.0), beyond, 1.0).to_string();
    assert!(blocked.starts_with("blocked by a wall facing west (polygon "), "{blocked}");
}

#[test]
fn whatever_a_player_really_does_passes_the_check() {
    use acmotion::{Hold, Motion};
    let places = acmotion_build::demo::PLACES.iter().cycle();
    for (seed, (name, _)) in (0..220).zip(places) {
        let (mut world, mut random) = (demo_world(), fastrand::Rng::with_seed(seed));
        let skills = Skills::new(random.u32(..400), random.u32(..300));
        let start = at(name).with_heading(random.f32() * 360.0);
        let id = world.spawn(BodyDef::human().skills(skills).at(start.into())).unwrap();
        for _ in 0..12 {
            let mut body = world.body_mut(id).unwrap();
            let from = body.position();
            body.press(Motion::WALK_FORWARD, Hold::Run).unwrap();
            match random.u32(..5) {
                0 => body.jump(random.f32()),
                1 => body.press(Motion::TURN_LEFT, Hold::Run),
                _ => body.release(Motion::TURN_LEFT),
            }
            .unwrap();
            run_for(&mut world, 0.5);
            let to = world.body(id).unwrap().position();
            let verdict = world.check_move(&Mover::HUMAN, skills, from, to, 0.5).unwrap();
            assert!(verdict.is_possible(), "seed {seed}, from {from} to {to}: {verdict}");
        }
    }
}

#[test]
fn a_sweep_says_what_it_met_and_what_it_did() {
    let did = |world: World, mover: Mover, from: Position, by: Vec3| {
        let (resolved, steps) = world.explain(&mover, from, by).unwrap();
        assert_eq!(resolved, world.resolve(&mover, from, by).unwrap());
        steps.into_iter().find(|step| step.response != Response::Clear).unwrap()
    };
    let before = on_plain(99.0, 100.0);
    let slid = did(walled(3.0), Mover::HUMAN, before, Vec3::new(2.0, 2.0, 0.0));
    assert_eq!((slid.response, slid.outline.len()), (Response::Slid, 4));
    assert!(slid.outline.iter().all(|corner| corner.x == 100.0));
    assert!(slid.to_string().starts_with("slid along a wall facing west"), "{slid}");

    assert_eq!(did(walled(3.0), Mover::HUMAN, before, EAST * 2.0).response, Response::Blocked);
    assert_eq!(did(walled(0.4), Mover::HUMAN, before, EAST * 2.0).response, Response::SteppedUp);

    let on_top = raised(on_plain(100.5, 100.0), 3.0);
    let holder = Mover::HUMAN.holding_edges(true);
    assert_eq!(did(walled(3.0), holder, on_top, EAST * 2.0).response, Response::HeldAtEdge);
    assert_eq!(did(walled(3.0), Mover::HUMAN, on_top, EAST * 2.0).response, Response::Fell);

    let cliff =
        acmotion_build::Landblock::shaped(0xA9B4, |x, _| if x > 100.0 { 90.0 } else { 50.0 });
    let steep = did(world_of(&[cliff]), holder, on_plain(95.0, 100.0), EAST * 3.0);
    assert_eq!(steep.response, Response::TooSteep);
}

#[test]
fn many_threads_get_the_answers_of_one() {
    let ask = |world: &World| -> Vec<_> {
        let line = (0..400).map(|i| Vec3::new(2.0 * i as f32 - 300.0, 107.0, 200.0));
        line.map(|point| world.floor_below(at("start").cell, point).unwrap()).collect()
    };
    let (expected, shared) = (ask(&demo_world()), demo_world());
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(ask(&shared), expected));
        }
    });
    assert!(expected.iter().all(Option::is_some));
}

#[test]
fn a_senseless_number_in_any_query_is_an_error() {
    let (world, here, human) = (demo_world(), at("start"), Mover::HUMAN);
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30, -1e30] {
        let vector = Vec3::new(0.0, bad, 0.0);
        let there = Position { origin: vector, ..here };
        let answers = [
            world.cell_at(here.cell, vector).err(),
            world.floor_below(here.cell, vector).err(),
            world.terrain_at(here.cell.landblock(), bad, 0.0).err(),
            world.cast(there, EAST, 0.0).err(),
            world.cast(here, vector, 0.0).err(),
            world.cast(here, EAST, bad).err(),
            world.line_of_sight(here, there).err(),
            world.free_place(&human, there).err(),
            world.free_place(&Mover::sphere(bad), here).err(),
            world.resolve(&human, there, EAST).err(),
            world.resolve(&human, here, vector).err(),
            world.resolve(&human.with_steps(bad, 1.0), here, EAST).err(),
            world.arc(&human, here, vector, DT, 1.0).err(),
            world.arc(&human, here, EAST, bad, 1.0).err(),
            world.arc(&human, here, EAST, DT, bad).err(),
            world.check_move(&human, Skills::default(), here, there, 1.0).err(),
            world.check_move(&human, Skills::default(), here, here, bad).err(),
            world.mover(acmotion::SetupId::HUMAN, bad).err(),
            world.load_around(here, bad).err(),
        ];
        for (index, answer) in answers.into_iter().enumerate() {
            let is_named = matches!(answer, Some(Error::InvalidArgument { .. }));
            assert!(is_named, "query {index} answers {bad} with {answer:?}");
        }
    }
}

#[test]
fn a_move_that_a_shut_door_stops_names_the_door() {
    let doors = [
        "0xA9B40100 [60.717713 55.359846 100.025] 1 0 0 0",
        "0xA9B4010C [126.766894 58.22863 100.025] 0.822641 0 0 -0.568562",
        "0xA9B40118 [64.480807 132.244147 100.225] -0.707107 0 0 -0.707107",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for at in doors {
        let mut world = conformance_world();
        let def = BodyDef::new(BodyKind::Object, SetupId(0x0200_0005)).fixed().gravity(false);
        let door = world.spawn(def.at(at.parse().unwrap())).unwrap();
        let (frame, mover) = (world.position(door).unwrap(), Mover::HUMAN.meeting_bodies(true));
        for side in [1.0, -1.0].repeat(100) {
            let away = side * between(&mut random, 1.0, 2.0);
            let [from, to] = [away, -away].map(|y| {
                frame.frame().to_outer(Vec3::new(between(&mut random, -0.1, 0.1), y, 0.0))
            });
            let start = Position { origin: from, ..frame };
            let start = world.free_place(&mover, start).unwrap().unwrap();
            let (resolved, steps) = world.explain(&mover, start, to - from).unwrap();
            let named = resolved.obstacle.map(|obstacle| obstacle.surface);
            assert_eq!(named, Some(Surface::Body(door)), "from {start}: {steps:#?}");
            assert_eq!(steps.iter().rev().find_map(|step| step.obstacle), resolved.obstacle);
        }
    }
}
