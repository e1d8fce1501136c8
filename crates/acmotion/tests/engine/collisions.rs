//! Rules of collision in which retail differs from ACE, and which no conformance case decides.

use acmotion::{BodyDef, BodyKind, EventKind, Hold, Motion, Position, SetupId, Vec3};
use acmotion_build::{Landblock, Mesh, Model, Place};

use crate::ground::{
    DT, assert_near, at, conformance_world, human, on_plain, plain, run_for, world_of,
};

const MISSILE: SetupId = SetupId(0x0200_0006);
const BALL: SetupId = SetupId(0x0200_0007);

/// On the conformance world's empty landblock.
fn on_the_flat(x: f32, y: f32, up: f32) -> Position {
    let world = conformance_world();
    let ground = world.terrain_at(acmotion::LandblockId(0xA8B4), x, y).unwrap().unwrap();
    Position::new(ground.cell, Vec3::new(x, y, ground.z + up))
}

#[test]
fn a_static_collides_beyond_the_edge_of_its_landblock() {
    let wall = plain().with_block([175.0, 100.0, 49.0], [205.0, 101.0, 55.0]);
    let mut world = world_of(&[wall, Landblock::flat(0xAAB4, 50.0)]);
    let id = human(&mut world, at("0xAAB40005 [8 97 50.005]"));
    world.body_mut(id).unwrap().sweep(Vec3::Y * 6.0).unwrap();
    assert!((99.0..99.521).contains(&world.body(id).unwrap().position().origin.y));
}

#[test]
fn a_turned_static_collides_in_every_cell_that_its_corners_reach() {
    let beam = Model::from(Mesh::cuboid([-0.5, -20.0, -1.0], [0.5, 20.0, 5.0]));
    for heading in [45.0, 135.0] {
        let place = Place { origin: [108.0, 108.0, 50.0], heading };
        let mut world = world_of(&[plain().with_static(beam.clone(), place)]);
        let north = if heading == 45.0 { 13.0 } else { -13.0 };
        let id = human(&mut world, on_plain(124.0, 108.0 + north));
        world.body_mut(id).unwrap().sweep(Vec3::X * -6.0).unwrap();
        let end = world.body(id).unwrap().position().origin;
        assert!((end.y - 108.0 - north).abs() > 1.0, "it was not turned aside: {end:?}");
    }
}

#[test]
fn a_placement_may_end_in_another_landblock() {
    let mut world = world_of(&[plain(), Landblock::flat(0xAAB4, 50.0)]);
    let id = human(&mut world, on_plain(10.0, 10.0));
    let beyond = Position::new(on_plain(191.0, 10.0).cell, Vec3::new(195.0, 10.0, 50.005));
    world.body_mut(id).unwrap().teleport(beyond.into()).unwrap();
    assert_eq!(world.body(id).unwrap().position().cell.0, 0xAAB4_0001);
    assert_near(world.body(id).unwrap().position().origin, [3.0, 10.0, 50.005]);
}

#[test]
fn a_missile_blocks_nobody() {
    let mut world = conformance_world();
    let bolt = BodyDef::new(BodyKind::Missile, MISSILE).gravity(false);
    world.spawn(bolt.at(on_the_flat(100.0, 102.0, 0.5).into())).unwrap();
    let id = human(&mut world, on_the_flat(100.0, 100.0, 0.005));
    world.body_mut(id).unwrap().sweep(Vec3::Y * 4.0).unwrap();
    assert_near(world.body(id).unwrap().position().origin, on_the_flat(100.0, 104.0, 0.005).origin);
}

#[test]
fn an_aimed_missile_flies_through_other_creatures() {
    let mut world = conformance_world();
    let [_, target] = [103.0, 106.0].map(|y| human(&mut world, on_the_flat(100.0, y, 0.005)));
    let bolt = BodyDef::new(BodyKind::Missile, MISSILE).gravity(false).aimed_at(target);
    let bolt = world.spawn(bolt.at(on_the_flat(100.0, 100.0, 1.3).into())).unwrap();
    world.body_mut(bolt).unwrap().set_velocity(Vec3::Y * 20.0).unwrap();
    let mut touched = Vec::new();
    for _ in 0..20 {
        world.tick(DT).unwrap();
        touched.extend(world.events().iter().filter_map(|event| match event.kind {
            EventKind::Touched { other, .. } => Some(other),
            _ => None,
        }));
    }
    assert_eq!(touched, [target]);
}

#[test]
fn a_ball_falls_past_a_sphere_that_it_does_not_touch() {
    let mut world = conformance_world();
    let ball = |at: Position| BodyDef::new(BodyKind::Object, BALL).at(at.into());
    world.spawn(ball(on_the_flat(100.0, 100.0, 0.0))).unwrap();
    let id = world.spawn(ball(on_the_flat(100.46, 100.0, 2.0))).unwrap();
    run_for(&mut world, 2.0);
    assert_near(world.body(id).unwrap().position().origin, on_the_flat(100.46, 100.0, 0.0).origin);
}

#[test]
fn a_jump_into_a_wall_tells_of_the_hit_once() {
    let mut world = world_of(&[plain().with_block([90.0, 100.0, 49.0], [110.0, 101.0, 60.0])]);
    let id = human(&mut world, on_plain(100.0, 97.0));
    world.body_mut(id).unwrap().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
    world.body_mut(id).unwrap().jump(1.0).unwrap();
    let mut normals = Vec::new();
    for _ in 0..25 {
        world.tick(DT).unwrap();
        normals.extend(world.events().iter().filter_map(|event| match event.kind {
            EventKind::HitMap { normal, .. } => Some(normal),
            _ => None,
        }));
    }
    assert_eq!(normals, [-Vec3::Y]);
}

#[test]
fn handles_outlast_the_removal_of_most_other_bodies() {
    let mut world = world_of(&[plain()]);
    let ids: Vec<_> = (0..40).map(|i| human(&mut world, on_plain(10.0 + i as f32, 10.0))).collect();
    let (kept, removed): (Vec<_>, Vec<_>) = (0..40).partition(|i| i % 5 == 2);
    removed.iter().for_each(|&i| world.remove(ids[i]).unwrap());
    let newcomer = human(&mut world, on_plain(5.0, 5.0));

    let expected: Vec<_> = kept.iter().map(|&i| ids[i]).chain([newcomer]).collect();
    assert_eq!(world.bodies().map(|body| body.id()).collect::<Vec<_>>(), expected);
    assert!(
        kept.iter().all(|&i| world.body(ids[i]).unwrap().position().origin.x == 10.0 + i as f32)
    );
    assert!(removed.iter().all(|&i| world.body(ids[i]).is_err()));
}
