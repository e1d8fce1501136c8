use acmotion::{
    BodyDef, BodyId, BodyKind, EventKind, Hold, Motion, MotionTableId, Position, Quat, SetupId,
    Shot, Trajectory, Vec3, World,
};
use fastrand::Rng;

use super::MISSILE;
use crate::ground::{DT, between, conformance_world, run_for};

const TRAJECTORIES: [Trajectory; 3] = [Trajectory::Straight, Trajectory::Arc, Trajectory::Lob];

/// Some metres from the middle of the conformance world's empty landblock, on its ground.
fn from_middle(world: &World, by: Vec3) -> Position {
    let floor = world.terrain_at(acmotion::LandblockId(0xA8B4), 96.0, 96.0).unwrap().unwrap();
    Position::new(floor.cell, Vec3::new(96.0, 96.0, floor.z + 0.01) + by)
}

fn launch(world: &mut World, from: Position, trajectory: Trajectory, shot: Shot) -> BodyId {
    let def = BodyDef::new(BodyKind::Missile, MISSILE).gravity(trajectory != Trajectory::Straight);
    let id = world.spawn(def.at(from.into()).fixed()).unwrap();
    world.body_mut(id).unwrap().set_velocity(shot.velocity).unwrap();
    id
}

fn creature(world: &mut World, at: Position) -> BodyId {
    let def = BodyDef::new(BodyKind::Creature, SetupId::HUMAN).motion_table(MotionTableId::HUMAN);
    world.spawn(def.at(at.into())).unwrap()
}

/// The body that a missile hits, if it is one.
fn hit(world: &mut World, missile: BodyId) -> Option<BodyId> {
    while world.body(missile).unwrap().is_in_flight() && world.time() < 20.0 {
        world.tick(DT).unwrap();
    }
    world.events().iter().find_map(|event| match event.kind {
        EventKind::Touched { other, .. } if event.body == missile => Some(other),
        _ => None,
    })
}

#[test]
fn a_missile_is_where_its_target_is_at_the_time_that_was_solved() {
    let random = &mut Rng::with_seed(3);
    let (mut solved, mut held_to_top_speed) = (0, 0);
    for trajectory in TRAJECTORIES.repeat(100) {
        let mut world = conformance_world();
        let mut vector = |most: f32| Vec3::from([(); 3].map(|()| between(random, -most, most)));
        let (from, to) = (Vec3::Z * 300.0 + vector(20.0), Vec3::Z * 280.0 + vector(50.0));
        let (from, to, drift) = (from_middle(&world, from), from_middle(&world, to), vector(5.0));
        let speed = between(random, 12.0, 56.0).min(50.0);
        let Some(shot) = Shot::solve(trajectory, speed, from, to, drift).unwrap() else { continue };
        let is_lob = trajectory == Trajectory::Lob;
        let measured = if is_lob { shot.velocity.with_z(0.0) } else { shot.velocity };
        assert!((measured.length() - speed).abs() < 1e-3);

        let missile = launch(&mut world, from, trajectory, shot);
        let (steps, mut fastest) = ((shot.seconds / DT).ceil(), 0.0_f32);
        for _ in 0..steps as u32 {
            world.tick(shot.seconds / steps).unwrap();
            fastest = fastest.max(world.body(missile).unwrap().velocity().length());
        }
        let miss = to.offset_to(&world.position(missile).unwrap()) - drift * shot.seconds;
        // This high up, rounding its many substeps adds half a millimetre a metre.
        let tolerance = 0.02 + 0.0005 * speed * shot.seconds;
        assert!(miss.length() < tolerance, "{trajectory:?} at {speed} m/s misses by {miss:?}");
        solved += 1;
        held_to_top_speed += u32::from(fastest > 50.01);
    }
    assert!(solved > 220 && held_to_top_speed > 10, "{solved} and {held_to_top_speed}");
}

#[test]
fn solved_shots_hit_creatures_that_stand_walk_and_run() {
    let random = &mut Rng::with_seed(4);
    for (round, trajectory) in TRAJECTORIES.repeat(30).into_iter().enumerate() {
        let mut world = conformance_world();
        let away = Quat::from_heading(360.0 * random.f32()) * Vec3::Y * between(random, 10.0, 25.0);
        let place = from_middle(&world, away).with_heading(360.0 * random.f32());
        let target = creature(&mut world, place);
        let mut body = world.body_mut(target).unwrap();
        body.measure_velocity(Some(0.25)).unwrap();
        if let Some(hold) = [None, Some(Hold::Walk), Some(Hold::Run)][round / 3 % 3] {
            body.press(Motion::WALK_FORWARD, hold).unwrap();
        }
        run_for(&mut world, between(random, 1.0, 1.5));

        let (from, feet) = (from_middle(&world, Vec3::Z * 1.5), world.position(target).unwrap());
        let chest = Position { origin: feet.origin + Vec3::Z * 1.3, ..feet };
        let velocity = world.real_velocity(target).unwrap().unwrap();
        let shot = Shot::solve(trajectory, 30.0, from, chest, velocity).unwrap().unwrap();
        let missile = launch(&mut world, from, trajectory, shot);
        assert_eq!(hit(&mut world, missile), Some(target), "in round {round}");
    }
}

#[test]
fn an_arc_reaches_as_far_as_its_speed_allows_and_no_further() {
    let world = conformance_world();
    let solve = |trajectory, speed, north: f32, drift| {
        let [from, to] = [0.0, north].map(|north| from_middle(&world, Vec3::Y * north));
        Shot::solve(trajectory, speed, from, to, drift)
    };
    let range = 20.0 * 20.0 / 9.8;
    let longest = solve(Trajectory::Arc, 20.0, range - 0.01, Vec3::ZERO).unwrap().unwrap();
    assert!(longest.velocity.z < longest.velocity.y && longest.velocity.z > 13.9);
    assert_eq!(solve(Trajectory::Arc, 20.0, range + 0.01, Vec3::ZERO).unwrap(), None);
    for trajectory in TRAJECTORIES {
        assert_eq!(solve(trajectory, 10.0, 5.0, Vec3::Y * 11.0).unwrap(), None);
        assert!(solve(trajectory, 51.0, 5.0, Vec3::ZERO).is_err());
        assert!(solve(trajectory, 10.0, f32::NAN, Vec3::ZERO).is_err());
        assert!(solve(trajectory, 10.0, 5.0, Vec3::X * f32::INFINITY).is_err());
    }
    assert_eq!(solve(Trajectory::Straight, 10.0, 0.0, Vec3::ZERO).unwrap(), None);
}

#[test]
fn a_missile_that_is_aimed_in_flight_passes_the_creature_in_between() {
    for is_aimed in [false, true] {
        let mut world = conformance_world();
        let [from, near, far, to] = [(0.0, 1.3), (10.0, 0.0), (20.0, 0.0), (20.0, 1.3)]
            .map(|(north, up)| from_middle(&world, Vec3::new(0.0, north, up)));
        let [near, far] = [near, far].map(|place| creature(&mut world, place));
        let shot = Shot::solve(Trajectory::Straight, 20.0, from, to, Vec3::ZERO).unwrap().unwrap();
        let missile = launch(&mut world, from, Trajectory::Straight, shot);
        run_for(&mut world, 0.2);

        world.body_mut(missile).unwrap().set_aimed_at(is_aimed.then_some(far)).unwrap();
        assert_eq!(world.body(missile).unwrap().aimed_at(), is_aimed.then_some(far));
        assert_eq!(hit(&mut world, missile), Some(if is_aimed { far } else { near }));
    }
}
