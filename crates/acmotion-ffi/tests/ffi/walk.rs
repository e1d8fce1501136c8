//! The walk of the C and C# samples. Their scripts compare their hashes with the one printed here.

use acmotion::{Assets, BodyDef, EventKind, Hold, Motion, MoveParams, Skills, World};
use acmotion_ffi::*;

use crate::{demo_world, get};

const START: &str = "0xA9B40023 [100 66 50.005]";
const DOOR: &str = "0xA9B40025 [108 100.5 50.005]";
const TICK: f32 = 1.0 / 30.0;

#[test]
fn the_samples_walk_ends_in_the_hall() -> acmotion::Result<()> {
    let mut world = World::new(Assets::new(acmotion_build::demo::world()));
    let (start, door) = (world.locate(START.parse()?)?, world.locate(DOOR.parse()?)?);
    let walker = world.spawn(BodyDef::human().skills(Skills::new(200, 100)).at(start.into()))?;

    let how = MoveParams::default().with_final_heading(0.0);
    world.body_mut(walker)?.move_to(door, how)?;
    for tick in 0..450 {
        world.tick(TICK)?;
        if world.events().iter().any(|event| event.kind == EventKind::Arrived) {
            world.body_mut(walker)?.press(Motion::WALK_FORWARD, Hold::Walk)?;
        }
        if tick == 60 {
            assert!(world.body_mut(walker)?.jump(0.5)?);
            world.body_mut(walker)?.move_to(door, how)?;
        }
        if world.body(walker)?.position().cell.is_indoors() {
            world.body_mut(walker)?.stop_all()?;
        }
    }

    assert_eq!(world.body(walker)?.position().cell, crate::place("hall").cell);
    println!("\nhash {:016x}", world.hash());
    Ok(())
}

#[test]
fn the_defaults_in_c_are_the_engines() -> acmotion::Result<()> {
    let (start, door) = (crate::place("start"), crate::place("door"));
    let thrown = acmotion::Vec3::new(9.0, 3.0, 5.0);
    let mut world = World::new(Assets::new(acmotion_build::demo::world()));
    let body = world.spawn(BodyDef::human().at(start.into()))?;
    world.body_mut(body)?.launch(thrown)?;
    world.body_mut(body)?.move_to(door, MoveParams::default())?;

    let (twin, def) = (demo_world(), get(|out| acm_body_def_human(out)));
    let body = get(|out| acm_world_spawn(twin, def, start.into(), out));
    assert_eq!(acm_body_launch(twin, body, thrown.into()), AcmStatus::Ok);
    let how = get(|out| acm_move_params_default(out));
    assert_eq!(acm_body_move_to(twin, body, door.into(), how), AcmStatus::Ok);

    for tick in 0..300 {
        world.tick(TICK)?;
        assert_eq!(acm_world_tick(twin, TICK), AcmStatus::Ok);
        assert_eq!(get(|out| acm_world_hash(twin, out)), world.hash(), "at tick {tick}");
    }
    assert_eq!(acm_world_free(twin), AcmStatus::Ok);
    Ok(())
}
