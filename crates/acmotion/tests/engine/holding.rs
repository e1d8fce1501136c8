//! A body that another holds, and the sounds of hooks.

use acmotion::{
    Assets, BodyDef, BodyId, BodyKind, EventKind, Frame, Hold, HoldingLocation, Motion, Poses,
    SetupId, Vec3, World,
};
use acmotion_build::demo::SWORD;
use acmotion_dat::records::{Setup, Sound, SoundTable, WaveRef};

use crate::ground::{DT, assert_near, human, on_plain, plain, run_for, world_of};

const HAND: HoldingLocation = HoldingLocation::RIGHT_HAND;
const HAND_PART: usize = 14;

fn sword(world: &mut World) -> BodyId {
    let def = BodyDef::new(BodyKind::Object, SetupId(SWORD));
    world.spawn(def.at(on_plain(20.0, 20.0).into())).unwrap()
}

/// A runner with a sword that is older than it is, and so steps first.
fn swordsman() -> (World, BodyId, BodyId) {
    let mut world = world_of(&[plain()]);
    let (sword, me) = (sword(&mut world), human(&mut world, on_plain(96.0, 10.0)));
    world.body_mut(sword).unwrap().attach(me, HAND, 1).unwrap();
    world.body_mut(me).unwrap().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
    (world, me, sword)
}

fn grip(world: &World) -> Frame {
    let setup: Setup = world.assets().source().get(SetupId::HUMAN.0).unwrap().unwrap();
    let stored = setup.holding_locations.iter().find(|it| it.key == HAND.0).unwrap().frame;
    Frame::new(stored.origin.into(), stored.rotation.into())
}

#[test]
fn a_held_body_goes_with_the_part_that_holds_it() {
    let (mut world, me, sword) = swordsman();
    world.body_mut(me).unwrap().set_scale(1.3).unwrap();
    let (mut poses, tip) = (Poses::new(), Vec3::Y);
    for frame in 0..200 {
        world.advance(1.0 / 144.0).unwrap();
        let (holder, mut parts) = (world.body(me).unwrap(), [Frame::IDENTITY; 15]);
        holder.key_pose(&mut parts);
        let hand = holder.position().frame().compose(&parts[HAND_PART]).compose(&grip(&world));
        assert_near(world.position(sword).unwrap().frame().to_outer(tip), hand.to_outer(tip));
        assert!(hand.origin.x > holder.position().origin.x, "not the right hand in frame {frame}");

        poses.update(&world, Poses::ADVANCE_DELAY).unwrap();
        let (holder, held) = (poses.get(me).unwrap(), poses.get(sword).unwrap());
        let hand = holder.position.frame().compose(&holder.parts[HAND_PART]).compose(&grip(&world));
        assert_near(held.position.frame().to_outer(tip), hand.to_outer(tip));
    }
    assert_eq!(world.holder_of(sword), Some((me, HAND)));
    assert_eq!(world.body(sword).unwrap().placement(), 1);

    world.body_mut(me).unwrap().set_hidden(true).unwrap();
    poses.update(&world, 0.0).unwrap();
    assert!(poses.get(sword).unwrap().is_hidden);
}

#[test]
fn a_held_body_is_in_nobodys_way_and_makes_no_news() {
    let (mut world, me, sword) = swordsman();
    let mut unarmed = world.clone();
    unarmed.remove(sword).unwrap();
    assert_ne!(world.hash(), unarmed.hash());
    for _ in 0..60 {
        [&mut world, &mut unarmed].into_iter().for_each(|world| world.tick(DT).unwrap());
        assert_eq!(world.events(), unarmed.events());
    }
    assert_eq!(world.position(me).unwrap(), unarmed.position(me).unwrap());
    let above = world.position(sword).unwrap();
    let above = acmotion::Position { origin: above.origin + Vec3::Z, ..above };
    assert!(world.cast_among(above, -Vec3::Z * 1.2, 0.2, |it| it.id() != me).unwrap().is_none());
}

#[test]
fn what_is_let_go_falls_where_it_was() {
    for holder_leaves in [false, true] {
        let (mut world, me, sword) = swordsman();
        run_for(&mut world, 1.0);
        let hand = world.position(sword).unwrap().origin;
        match holder_leaves {
            true => world.remove(me).unwrap(),
            false => world.body_mut(sword).unwrap().detach().unwrap(),
        }
        run_for(&mut world, 2.0);
        let body = world.body(sword).unwrap();
        assert!(body.on_ground() && !body.is_held() && world.holder_of(sword).is_none());
        assert!((body.position().origin - hand.with_z(50.0)).length() < 1.0);
    }
}

#[test]
fn a_chain_follows_in_one_tick_and_a_loop_is_refused() {
    let mut world = world_of(&[plain()]);
    let [a, b, c] = [10.0, 20.0, 30.0].map(|x| human(&mut world, on_plain(x, 10.0)));
    world.body_mut(a).unwrap().attach(b, HAND, 0).unwrap();
    world.body_mut(b).unwrap().attach(c, HAND, 0).unwrap();
    world.body_mut(c).unwrap().teleport(on_plain(100.0, 100.0).into()).unwrap();
    world.tick(DT).unwrap();
    assert!(world.position(a).unwrap().distance_to(&on_plain(100.0, 100.0)) < 3.0);

    let before = world.hash();
    for holder in [a, b, c] {
        let refusal =
            world.body_mut(c).unwrap().attach(holder, HoldingLocation(77), 0).unwrap_err();
        assert!(refusal.to_string().contains("loop"), "{refusal}");
    }
    assert_eq!((world.hash(), world.assets().faults().len()), (before, 0));
}

#[test]
fn a_missing_location_is_the_holders_middle_with_one_fault() {
    let (mut world, me, sword) = swordsman();
    for _ in 0..2 {
        world.body_mut(sword).unwrap().attach(me, HoldingLocation(77), 0).unwrap();
    }
    let middle = world.position(me).unwrap().origin + Vec3::Z * (1.835 / 2.0);
    assert_near(world.position(sword).unwrap().origin, middle);
    let faults: Vec<_> = world.assets().faults().iter().map(ToString::to_string).collect();
    assert!(matches!(&faults[..], [only] if only.contains("no holding location 77")), "{faults:?}");
}

#[test]
fn a_footstep_is_the_wave_of_the_objects_table_or_else_of_its_setups() {
    let mut records = acmotion_build::world(&[plain()]).unwrap();
    for number in [1, 2] {
        let waves = vec![WaveRef { wave: 0x0A00_0000 + number, ..WaveRef::default() }];
        let (id, sounds) = (0x2000_0000 + number, vec![Sound { key: 0x37, waves }]);
        records.insert(&SoundTable { id, sounds, ..SoundTable::default() }).unwrap();
    }
    let setup: Setup = records.get(SetupId::HUMAN.0).unwrap().unwrap();
    records.insert(&Setup { default_sound_table: 0x2000_0001, ..setup }).unwrap();
    let assets = Assets::new(records);
    let mut world = World::new(assets.clone());
    let me = human(&mut world, on_plain(96.0, 10.0));
    world.body_mut(me).unwrap().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
    world.tick(1.0).unwrap();
    let footstep = world.events().iter().find_map(|event| match event.kind {
        EventKind::Hook(hook) if hook.name() == "SoundTable" => Some(hook),
        _ => None,
    });

    let wave = |setup, table| assets.wave(footstep.unwrap().kind, setup, table);
    assert_eq!(wave(SetupId::HUMAN, None), Some(0x0A00_0001));
    assert_eq!(wave(SetupId::HUMAN, Some(0x2000_0002)), Some(0x0A00_0002));
    assert_eq!((wave(SetupId(SWORD), None), assets.faults().len()), (None, 0));
    assert_eq!([0; 2].map(|_| wave(SetupId::HUMAN, Some(0x2000_0003))), [None; 2]);
    assert_eq!(assets.faults().len(), 1);
}
