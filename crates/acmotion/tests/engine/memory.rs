//! What ticks and bodies take of the heap.

use acmotion::{
    BodyDef, BodyId, BodyKind, Hold, Motion, MotionTableId, MoveParams, SetupId, World,
};
use allocation_counter::measure;

use crate::ground::{DT, at, demo_world};

/// Players and creatures at each of the demo's places.
fn crowd(world: &mut World, count: usize) -> Vec<BodyId> {
    let places = acmotion_build::demo::PLACES.iter().cycle();
    let spawn = |(index, (name, _)): (usize, &(&str, &str))| {
        let kind = if index < 33 { BodyKind::Creature } else { BodyKind::Player };
        let def = BodyDef::new(kind, SetupId::HUMAN).motion_table(MotionTableId::HUMAN);
        world.spawn(def.at(at(name).with_heading(37.0 * index as f32).into())).ok()
    };
    places.enumerate().filter_map(spawn).take(count).collect()
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let mut world = demo_world();
    let ids = crowd(&mut world, 100);
    world.load_around(at("start"), 1000.0).unwrap();
    world.load_around(at("dungeon"), 400.0).unwrap();
    let mut events = 0;
    // They run in circles, jump and chase each other, into walls, stairs, water and one another.
    let mut lap = |world: &mut World| {
        for tick in 0..300 {
            for (index, &id) in ids.iter().enumerate() {
                let mut body = world.body_mut(id).unwrap();
                match (tick + index) % 100 {
                    0 => body.press(Motion::WALK_FORWARD, Hold::Run).map(drop),
                    10 => body.press(Motion::TURN_LEFT, Hold::Run).map(drop),
                    40 => body.jump(0.5).map(drop),
                    70 => body.release(Motion::TURN_LEFT).map(drop),
                    80 if index % 5 == 0 => body.move_to(ids[index + 1], MoveParams::default()),
                    _ => Ok(()),
                }
                .unwrap();
            }
            world.tick(DT).unwrap();
            events += world.events().len();
        }
    };
    lap(&mut world);
    assert_eq!(measure(|| lap(&mut world)).count_total, 0);
    assert!(events > 1000, "only {events} things happened");
}

#[test]
fn a_body_takes_under_two_kilobytes() {
    const BODIES: usize = 1024;
    let mut world = demo_world();
    let ids = crowd(&mut world, BODIES);
    for pair in ids.windows(2) {
        world.body_mut(pair[0]).unwrap().move_to(pair[1], MoveParams::default()).unwrap();
    }
    world.tick(DT).unwrap();
    // A clone shares the map and the clips, and copies all that is the bodies' own.
    let each = measure(|| drop(world.clone())).bytes_max as usize / BODIES;
    assert!(
        (size_of::<acmotion::Body>()..2048).contains(&each),
        "a steering body takes {each} bytes"
    );
}
