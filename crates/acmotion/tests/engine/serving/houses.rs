use acmotion::{
    Assets, BodyDef, BodyId, BodyKind, Hold, Motion, MotionTableId, Mover, Position, SetupId,
    Surface, Vec3, World,
};
use acmotion_build::demo::HOUSE;
use acmotion_dat::records::{LandBlockInfo, Restrictions};
use fastrand::Rng;

use crate::ground::{DT, at, between, demo_world, human, on_plain, plain, run_for};

/// A closed house guards the outdoor cells from (72, 72) to (120, 96).
fn estate() -> World {
    let mut records = acmotion_build::world(&[plain()]).unwrap();
    let cells = [80.0, 100.0].map(|x| (on_plain(x, 80.0).cell.0, HOUSE)).into();
    let restrictions = Some(Restrictions { buckets: 8, cells });
    records.insert(&LandBlockInfo { id: 0xA9B4_FFFE, restrictions, ..Default::default() }).unwrap();
    let mut world = World::new(Assets::new(records));
    world.set_house_guests(HOUSE, Some(&[])).unwrap();
    world
}

fn run(world: &mut World, id: BodyId, seconds: f32) -> Position {
    world.body_mut(id).unwrap().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
    run_for(world, seconds);
    world.position(id).unwrap()
}

#[test]
fn a_closed_house_stops_strangers_at_its_door_and_nobody_else() {
    let enters = |kind, is_closed: bool, is_guest: bool| {
        let mut world = demo_world();
        let def = BodyDef::new(kind, SetupId::HUMAN).motion_table(MotionTableId::HUMAN);
        let id = world.spawn(def.at(at("door").into())).unwrap();
        world.set_house_guests(HOUSE, Some(&[id][..usize::from(is_guest)])).unwrap();
        if !is_closed {
            world.set_house_guests(HOUSE, None).unwrap();
        }
        let mover = world.body(id).unwrap().mover();
        let resolved = world.resolve(&mover, at("door"), Vec3::Y * 6.0).unwrap();
        let has_entered = run(&mut world, id, 2.0).cell.is_indoors();
        assert_eq!(resolved.position.cell.is_indoors(), has_entered);
        has_entered
    };
    assert!(!enters(BodyKind::Player, true, false));
    assert!(enters(BodyKind::Player, true, true) && enters(BodyKind::Player, false, false));
    assert!(enters(BodyKind::Creature, true, false));
}

#[test]
fn the_files_say_which_house_guards_a_cell_and_a_query_names_the_barrier() {
    let world = demo_world();
    assert_eq!(world.house_at(at("cellar").cell).unwrap(), Some(HOUSE));
    assert_eq!(world.house_at(at("door").cell).unwrap(), None);

    let mut world = estate();
    let resolved = world.resolve(&Mover::HUMAN, on_plain(80.0, 68.0), Vec3::Y * 8.0).unwrap();
    let obstacle = resolved.obstacle.unwrap();
    assert!(matches!(obstacle.surface, Surface::Barrier { house: HOUSE, .. }));
    assert_eq!((obstacle.cell, obstacle.normal), (on_plain(80.0, 80.0).cell, -Vec3::Y));
    assert!(world.set_house_guests(0, None).is_err());
    assert!(world.set_house_guests(HOUSE, Some(&[BodyId::from_bits(77)])).is_err());
}

#[test]
fn a_stranger_slides_along_a_barrier() {
    let mut world = estate();
    let id = human(&mut world, on_plain(80.0, 70.0).with_heading(60.0));
    let end = run(&mut world, id, 4.0).origin;
    assert!(end.x > 88.0 && (71.0..71.53).contains(&end.y), "{end:?}");
}

#[test]
fn no_run_or_jump_gets_a_stranger_in_or_leaves_it_hanging() {
    let random = &mut Rng::with_seed(5);
    for _ in 0..40 {
        let mut world = estate();
        let heading = between(random, 0.0, 360.0);
        let way = acmotion::Quat::from_heading(heading) * Vec3::Y;
        let back = (25.5 / way.x.abs()).min(13.5 / way.y.abs()) + between(random, 0.0, 4.0);
        let start = on_plain(96.0 - way.x * back, 84.0 - way.y * back);
        let id = human(&mut world, start.with_heading(heading));
        run(&mut world, id, 0.4);
        world.body_mut(id).unwrap().jump(random.f32()).unwrap();
        for _ in 0..150 {
            world.tick(DT).unwrap();
            assert_eq!(world.house_at(world.position(id).unwrap().cell).unwrap(), None);
        }
        let end = world.body(id).unwrap();
        assert!(end.on_ground() && end.position().origin.z < 50.1, "from {start}");
    }
}

#[test]
fn whoever_is_inside_or_leans_in_can_leave() {
    let mut world = estate();
    let inside = human(&mut world, on_plain(100.0, 80.0).with_heading(270.0));
    assert!(run(&mut world, inside, 10.0).origin.x < 70.0);

    for (heading, is_leaving) in [(180.0, true), (0.0, false)] {
        let place = on_plain(80.0, 71.95).with_heading(heading);
        let leaning = world.spawn(BodyDef::human().at(place.into()).fixed()).unwrap();
        let end = run(&mut world, leaning, 2.0).origin.y;
        assert!(end < 72.0 && (end < 70.0) == is_leaving, "{end}");
    }
}
