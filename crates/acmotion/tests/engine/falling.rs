//! No body hangs in the air.

use acmotion::{
    BodyDef, BodyId, BodyKind, EventKind, Hold, LandblockId, Motion, MotionTableId, Position,
    Response, SetupId, Skills, Support, Vec3, World,
};

use crate::ground::{between, conformance_world, human, on_plain, plain, world_of};

const STEPS: [f32; 8] = [0.002, 1.0 / 144.0, 1.0 / 60.0, 1.0 / 30.0, 0.05, 0.2, 0.7, 2.0];

/// Ticks until the body stands, or has slid from where it first touched. Gives the seconds taken.
fn come_down(world: &mut World, id: BodyId, dt: f32) -> Option<f32> {
    let (start, mut first_touch) = (world.time(), None);
    world.body_mut(id).unwrap().explain(true);
    while world.time() - start < 30.0 + 20.0 * f64::from(dt) {
        world.tick(dt).unwrap();
        let body = world.body(id).unwrap();
        // A ball that cannot step down leaves a slope and lands on it again within one tick.
        let touches = matches!(body.support(), Support::Steep(_))
            || body.last_sweep().iter().any(|step| step.response == Response::Landed);
        let slides = touches
            && first_touch.get_or_insert(body.position()).distance_to(&body.position()) > 0.02;
        if body.on_ground() || slides {
            return Some((world.time() - start) as f32);
        }
    }
    None
}

/// In town, on cliffs, in water, in the dungeon, and at the edge of the world.
fn somewhere(world: &World, random: &mut fastrand::Rng) -> Position {
    let id = random.choice([0xA9B4, 0xAAB4, 0xA9B3, 0xABB4, 0x01D9, 0xF0F0, 0xF0F0]).unwrap();
    let landblock = world.landblock(LandblockId(id)).unwrap().unwrap();
    let rooms: Vec<_> = landblock.rooms().collect();
    if let Some(room) = random.choice(rooms).filter(|_| id == 0x01D9 || random.bool()) {
        return Position::new(room.id(), room.frame().origin + Vec3::Z * 0.1);
    }
    let [x, y] = [if id == 0xF0F0 { 3.0 } else { 192.0 }, 192.0].map(|to| between(random, 0.0, to));
    let ground = world.terrain_at(landblock.id(), x, y).unwrap().unwrap();
    Position::new(ground.cell, Vec3::new(x, y, ground.z))
}

#[test]
fn a_body_with_gravity_comes_to_stand_or_slide_whatever_it_is_told() {
    let mut tried = 0;
    // In the last, a tilted missile's underside is past the world's edge and its centre is not.
    for seed in (0..1500).chain([27_883]) {
        let (mut world, random) = (conformance_world(), &mut fastrand::Rng::with_seed(seed));
        let (kind, figure) = random
            .choice([(BodyKind::Player, 1), (BodyKind::Creature, 3), (BodyKind::Missile, 6)])
            .unwrap();
        let mut def = BodyDef::new(kind, SetupId(0x0200_0000 + figure))
            .at(somewhere(&world, random).with_heading(between(random, 0.0, 360.0)).into())
            .scale(between(random, 0.2, 1.2))
            .skills(Skills::new(random.u32(..600), random.u32(..600)));
        if kind != BodyKind::Missile {
            def = def.motion_table(MotionTableId(0x0900_0000 + figure));
        }
        let Ok(id) = world.spawn(def) else { continue };
        for _ in 0..random.u32(1..12) {
            let speed = random.choice([0.01, 0.3, 5.0, 30.0]).unwrap();
            let push = Vec3::from([(); 3].map(|()| between(random, -speed, speed)));
            let mut body = world.body_mut(id).unwrap();
            // A missile has no motions, and refuses keys.
            let _ = match random.u32(..7) {
                0 | 1 => body.press(Motion::WALK_FORWARD, Hold::Run).map(drop),
                2 => body.jump(random.choice([0.0, 0.001, 0.3, 1.0]).unwrap()).map(drop),
                3 => body.launch(push),
                4 => body.set_velocity(push),
                5 => body.press(Motion::TURN_LEFT, Hold::Run).map(drop),
                _ => Ok(()),
            };
            world.tick(random.choice(STEPS).unwrap()).unwrap();
        }
        let dt = random.choice(STEPS).unwrap();
        let hangs = come_down(&mut world, id, dt).is_none();
        let body = world.body(id).unwrap();
        assert!(!hangs, "seed {seed}, dt {dt}: {:?} at {}", body.support(), body.position());
        tried += 1;
    }
    assert!(tried > 1200, "only {tried} bodies found room");
}

#[test]
fn a_jump_takes_as_long_in_short_steps_as_in_retails() {
    let seconds = [1.0 / 30.0, 1.0 / 60.0, 1.0 / 144.0, 0.002].map(|dt| {
        let mut world = world_of(&[plain()]);
        let id = human(&mut world, on_plain(100.0, 100.0));
        assert!(world.body_mut(id).unwrap().jump(1.0).unwrap());
        come_down(&mut world, id, dt).unwrap()
    });
    assert!(seconds.iter().all(|taken| (taken - seconds[0]).abs() < 0.1), "{seconds:?}");
}

#[test]
fn a_missile_hits_the_end_of_the_world() {
    let mut world = conformance_world();
    let def = BodyDef::new(BodyKind::Missile, SetupId(0x0200_0006)).gravity(false);
    let id = world.spawn(def.at("0xF0F00002 [1 40 900]".parse().unwrap())).unwrap();
    world.body_mut(id).unwrap().set_velocity(Vec3::X * -20.0).unwrap();
    world.tick(0.1).unwrap();
    let [event] = world.events() else { panic!("{:?}", world.events()) };
    assert!(matches!(event.kind, EventKind::HitMap { normal, .. } if normal.x > 0.99));
    assert_eq!(world.body(id).unwrap().velocity(), Vec3::ZERO);
}
