//! A steady tick allocates nothing on any thread. The count is of the whole process, so this test has
//! a program of its own.

use std::alloc::System;

use acmotion::{Assets, BodyDef, Hold, Motion, Position, Vec3, World};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn a_steady_tick_on_threads_allocates_nothing() {
    let plain = acmotion_build::Landblock::shaped(0x8080, |_, _| 50.0);
    let mut world = World::new(Assets::new(acmotion_build::world(&[plain]).unwrap()));
    world.set_threads(3);
    // They run in circles through each other, and so from one thread's islands into another's.
    for index in 0..900 {
        let (x, y) = (9.0 + 6.0 * (index % 30) as f32, 9.0 + 6.0 * (index / 30) as f32);
        let ground = world.terrain_at(acmotion::LandblockId(0x8080), x, y).unwrap().unwrap();
        let at =
            Position::new(ground.cell, Vec3::new(x, y, ground.z)).with_heading(37.0 * index as f32);
        let id = world
            .spawn(BodyDef::human().pk(acmotion::Pk::Killer).ethereal(true).at(at.into()))
            .unwrap();
        for motion in [Motion::WALK_FORWARD, Motion::TURN_LEFT] {
            assert!(world.body_mut(id).unwrap().press(motion, Hold::Run).unwrap());
        }
    }
    let mut lap = |ticks: u32| -> usize {
        (0..ticks).map(|_| world.tick(1.0 / 30.0).map(|()| world.events().len()).unwrap()).sum()
    };
    lap(400);
    let region = Region::new(ALLOCATOR);
    let events = lap(100);
    let change = region.change();
    assert_eq!((change.allocations, change.reallocations), (0, 0));
    assert!(events > 1000, "only {events} things happened");
}
