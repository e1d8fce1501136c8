//! What a setup and its hooks do to a body: default animations, placements, spin and scale.

use acmotion::{Assets, BodyDef, BodyId, BodyKind, Frame, Hold, Motion, Rig, SetupId, Vec3, World};
use acmotion_build::Landblock;
use acmotion_dat::records::{Hook, HookKind, Sphere};

use crate::field::{DT, PUPPET, assert_close, spot};
use crate::puppet::{Puppet, clip};

const PLAIN: SetupId = SetupId(0x0200_0777);
/// Its default animation is the puppet's wave.
const ANIMATED: SetupId = SetupId(0x0200_0778);

/// The puppet, whose wave fires `hook` as it leaves its first frame.
fn assets(hook: HookKind) -> Assets {
    let mut records = acmotion_build::world(&[Landblock::flat(0xA9B4, 0.0)]).unwrap();
    let mut puppet = Puppet::new();
    puppet.animation(clip::WAVE).frames[0].hooks.push(Hook { direction: 0, kind: hook });
    let Puppet { mut setup, table, animations } = puppet;
    setup.spheres = vec![Sphere { center: [0.0, 0.0, 0.5], radius: 0.5 }];
    (setup.step_up, setup.step_down, setup.radius) = (0.3, 0.3, 0.5);
    for (id, animation) in [(PLAIN, 0), (ANIMATED, clip::WAVE)] {
        (setup.id, setup.default_animation) = (id.0, animation);
        records.insert(&setup).unwrap();
    }
    records.insert(&table).unwrap();
    animations.iter().for_each(|animation| records.insert(animation).unwrap());
    Assets::new(records)
}

fn object(setup: SetupId) -> BodyDef {
    BodyDef::new(BodyKind::Object, setup).at(spot(50.0, 50.0).into())
}

/// A body whose hook has just fired.
fn hooked(hook: HookKind) -> (World, BodyId) {
    let mut world = World::new(assets(hook));
    let id = world.spawn(object(PLAIN).motion_table(PUPPET)).unwrap();
    assert!(world.body_mut(id).unwrap().press(Motion::WAVE, Hold::Default).unwrap());
    world.tick(0.11).unwrap();
    (world, id)
}

fn wait(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| world.tick(DT).unwrap());
}

fn key_pose(world: &World, id: BodyId) -> [Frame; 2] {
    let mut parts = [Frame::IDENTITY; 2];
    world.body(id).unwrap().key_pose(&mut parts);
    parts
}

#[test]
fn a_default_animation_loops_at_30_frames_a_second_unless_a_table_replaces_it() {
    let mut world = World::new(assets(HookKind::NoOp));
    let id = world.spawn(object(ANIMATED)).unwrap();
    wait(&mut world, 3);
    let playing = |world: &World| world.body(id).unwrap().playing().unwrap();
    assert_eq!(playing(&world).0.0, clip::WAVE);
    assert_close(playing(&world).1 as f32, 0.5);
    assert_eq!(world.body(id).unwrap().motion_table(), None);

    world.body_mut(id).unwrap().set_motion_table(Some(PUPPET)).unwrap();
    assert_eq!(playing(&world).0.0, clip::IDLE);
    world.body_mut(id).unwrap().set_motion_table(None).unwrap();
    assert_eq!(playing(&world).0.0, clip::WAVE);
}

#[test]
fn a_static_is_posed_as_a_body_would_be() {
    let mut world = World::new(assets(HookKind::NoOp));
    let rig = world.assets().rig(ANIMATED).unwrap();
    let id = world.spawn(object(ANIMATED)).unwrap();
    assert!(rig.is_animated() && !world.assets().rig(PLAIN).unwrap().is_animated());
    for _ in 0..10 {
        world.tick(0.023).unwrap();
        let (mut of_body, mut of_static) = ([Frame::IDENTITY; 2], [Frame::IDENTITY; 2]);
        world.body(id).unwrap().pose(&mut of_body);
        rig.pose_at(world.time(), &mut of_static);
        for (body, fixed) in of_body.iter().zip(of_static) {
            assert_close((body.to_outer(Vec3::X) - fixed.to_outer(Vec3::X)).length(), 0.0);
        }
    }
}

#[test]
fn a_spin_hook_turns_a_static_by_that_much_each_frame() {
    let spin = HookKind::SetOmega { omega: [0.0, 0.0, std::f32::consts::PI / 60.0] };
    let mut parts = [Frame::IDENTITY; 2];
    assets(spin).rig(ANIMATED).unwrap().pose_at(1.0, &mut parts);
    assert_close((parts[1].origin - Vec3::Y * 2.0).length(), 0.0);
}

#[test]
fn a_body_takes_any_placement_and_a_missing_one_means_0() {
    let mut world = World::new(assets(HookKind::NoOp));
    let resting = world.spawn(object(PLAIN)).unwrap();
    assert_eq!(key_pose(&world, resting)[1].origin.x, 2.0);
    let id = world.spawn(object(PLAIN).placement(0).scale(2.0)).unwrap();
    assert_eq!(key_pose(&world, id)[1].origin.x, 2.0);
    for (key, x) in [(Rig::RESTING, 4.0), (7, 2.0)] {
        let before = world.hash();
        world.body_mut(id).unwrap().set_placement(key).unwrap();
        assert_eq!(key_pose(&world, id)[1].origin.x, x);
        assert_ne!(world.hash(), before);
    }
}

#[test]
fn a_spin_hook_turns_a_standing_body_until_it_moves() {
    let (mut world, id) = hooked(HookKind::SetOmega { omega: [0.0, 0.0, -1.0] });
    let heading = |world: &World| world.position(id).unwrap().heading();
    assert!(world.body(id).unwrap().on_ground());
    assert_eq!(heading(&world), 0.0);
    wait(&mut world, 20);
    assert_close(heading(&world), 1.0_f32.to_degrees());

    assert!(world.body_mut(id).unwrap().sweep(Vec3::X).unwrap());
    wait(&mut world, 20);
    assert_close(heading(&world), 1.0_f32.to_degrees());
}

#[test]
fn a_scale_hook_grows_a_body_over_its_time() {
    let (mut world, id) = hooked(HookKind::Scale { end: 3.0, seconds: 1.0 });
    for scale in [1.0, 2.0, 3.0, 3.0] {
        assert_close(world.body(id).unwrap().scale(), scale);
        wait(&mut world, 10);
    }
    assert_close(world.body(id).unwrap().radius(), 1.5);
}

#[test]
fn a_scale_hook_of_no_time_acts_at_once_and_stays_in_range() {
    for (end, scale) in [(0.5, 0.5), (0.0, 0.01), (1e9, 1000.0), (f32::NAN, 1.0)] {
        let (world, id) = hooked(HookKind::Scale { end, seconds: 0.0 });
        assert_eq!(world.body(id).unwrap().scale(), scale);
    }
}
