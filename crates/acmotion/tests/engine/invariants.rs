//! What holds for any walker, wherever it goes.

use acmotion::{Body, BodyDef, Hold, LandblockId, Motion, Position, Skills, Vec3, World};
use acmotion_build::{Ground, Landblock, Leads, Mesh, Room, Side};

use crate::ground::{DT, at, between, conformance_world, demo_world, on_plain, plain, world_of};

/// Runs, turns and now and then jumps, at any skill, size and tick length. `check` sees every tick.
fn wander(world: &World, start: Position, seed: u64, jumps: bool, check: impl Fn(&World, &Body)) {
    let (mut world, mut random) = (world.clone(), fastrand::Rng::with_seed(seed));
    let def = BodyDef::human().scale(between(&mut random, 0.4, 1.1));
    let def = def.skills(Skills::new(random.u32(..=800), 200));
    let id = world.spawn(def.at(start.with_heading(random.f32() * 360.0).into())).unwrap();
    world.body_mut(id).unwrap().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
    let mut travelled = 0.0;
    for _ in 0..300 {
        let mut body = world.body_mut(id).unwrap();
        let before = body.position();
        match random.u32(..30) {
            0..=2 => body.press(Motion::TURN_LEFT, Hold::Run),
            3..=8 => body.release(Motion::TURN_LEFT),
            9 if jumps => body.jump(random.f32()),
            _ => Ok(false),
        }
        .unwrap();
        world.tick(random.choice([DT, DT, 0.1, 0.2]).unwrap()).unwrap();
        let body = world.body(id).unwrap();
        travelled += before.distance_to(&body.position());
        check(&world, body);
    }
    assert!(travelled > 1.0, "seed {seed} went nowhere");
}

#[test]
fn a_walker_never_passes_through_a_wall() {
    // A pen of walls that are 2 cm thick and too high to jump. Its sides are at 95 ± 5 m.
    let wall =
        |from: [f32; 2], to: [f32; 2]| Mesh::cuboid([from[0], from[1], 49.0], [to[0], to[1], 60.0]);
    let walls = [89.98, 100.0].into_iter().flat_map(|side| {
        [wall([side, 89.0], [side + 0.02, 101.0]), wall([89.0, side], [101.0, side + 0.02])]
    });
    let pen = walls.fold(plain(), Landblock::with_solid);
    let rooms = [
        Room::cuboid([90.0, 90.0, 0.0], [95.0, 100.0, 3.0]).with_door(
            Side::East,
            1.5,
            2.5,
            Leads::ToRoom(1),
        ),
        Room::cuboid([95.0, 90.0, 0.0], [100.0, 100.0, 3.0]),
    ];
    let world = world_of(&[pen, Landblock::flat(0x01D9, 0.0).with_rooms(rooms)]);
    for seed in 0..60 {
        let start =
            if seed % 2 == 0 { on_plain(95.0, 95.0) } else { at("0x01D90100 [93 95 0.005]") };
        wander(&world, start, seed, true, |_, body| {
            let Vec3 { x, y, z } = body.position().origin;
            let gap = 5.0 - (x - 95.0).abs().max((y - 95.0).abs());
            let is_inside = gap > body.mover().radius() - 0.001 && z > start.origin.z - 0.01;
            assert!(is_inside, "seed {seed} got to {}", body.position());
        });
    }
}

#[test]
fn outdoors_a_walker_is_never_lower_than_the_terrain_and_its_water_allow() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let roughness = random.u32(2..25);
        let heights = std::array::from_fn(|_| 2.0 * random.u32(..roughness) as f32);
        let shore = |x: f32, y: f32| {
            if (x + 2.0 * y) % 120.0 < 50.0 { Ground::Water } else { Ground::Grass }
        };
        let world = world_of(&[Landblock::new(0xA9B4, heights).with_ground(shore)]);
        let landblock = world.landblock(LandblockId(0xA9B4)).unwrap().unwrap();
        let start = on_plain(100.0, 100.0);
        wander(&world, start, seed, true, |_, body| {
            let Vec3 { x, y, z } = body.position().origin;
            let terrain = landblock.terrain();
            let bed = terrain.height_at(x, y).unwrap();
            // Water lets a body sink along the normal.
            let sunk =
                terrain.water_depth_at(x, y).unwrap() / terrain.plane_at(x, y).unwrap().normal.z;
            assert!(z > bed - sunk - 0.001, "seed {seed} sank to {}, under {bed}", body.position());
        });
    }
}

#[test]
fn the_cell_of_a_body_holds_it() {
    let (demo, conformance) = (demo_world(), conformance_world());
    let in_demo = acmotion_build::demo::PLACES.iter().map(|(name, _)| (&demo, at(name)));
    let in_conformance = [
        "0xA9B40117 [134.373 64.011 96.425]",
        "0x01D90113 [22.283 -41.460 0.005]",
        "0x01D90130 [49.221 -40.965 0.005]",
        "0xA8B40040 [190 190 100.005]",
    ];
    let starts = in_demo.chain(in_conformance.map(|text| (&conformance, at(text))));
    for (seed, (world, start)) in (0..60).zip(starts.cycle()) {
        wander(world, start, seed, seed % 2 == 0, |world, body| {
            let Position { cell, origin, .. } = body.position();
            let foot = origin + Vec3::Z * (0.475 * body.scale());
            let landblock = world.landblock(cell.landblock()).unwrap().unwrap();
            let holds = match landblock.room(cell) {
                Some(room) => room.holds(foot),
                // An edge belongs to both of its cells.
                None => [0.0, 0.001].into_iter().any(|back| {
                    [(back, 0.0), (0.0, back), (back, back)].into_iter().any(|(x, y)| {
                        landblock.terrain().cell_at(foot.x - x, foot.y - y) == Some(cell)
                    })
                }),
            };
            assert!(holds, "seed {seed} is at {}", body.position());
        });
    }
}
