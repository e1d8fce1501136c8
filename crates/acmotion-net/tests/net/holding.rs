//! What objects hold, and how they look.

use acmotion::{Frame, HoldingLocation, Poses, SetupId, Vec3};
use acmotion_build::demo::SWORD;
use acmotion_net::*;
use allocation_counter::measure;

use crate::scene::*;

const BLADE: ObjectId = ObjectId(0x8000_0100);
const HAND_PART: usize = 14;

fn sword(holder: Option<ObjectId>) -> Description {
    let parent = holder.map(|object| Attachment { object, location: 1 });
    let (state, setup) = (PhysicsState::GRAVITY, Some(SetupId(SWORD)));
    Description { state, setup, parent, sound_table: Some(0x2000_0014), ..Description::default() }
}

fn wield(parent: ObjectId, object: ObjectId, seq: u16) -> Message {
    let (parent_instance_seq, position_seq) = (Seq(0), Seq(seq));
    Message::ParentEvent {
        parent,
        object,
        location: 1,
        placement: 1,
        parent_instance_seq,
        position_seq,
    }
}

fn put_away(object: ObjectId, seq: u16) -> Message {
    Message::PickupEvent { object, instance_seq: Seq(0), position_seq: Seq(seq) }
}

fn delete(object: ObjectId) -> Message {
    Message::DeleteObject { object, instance_seq: Seq(0) }
}

fn clothes() -> Appearance {
    Appearance {
        palette: 0x0400_007E,
        palettes: vec![PaletteChange { palette: 0x0401_9000, first: 0, count: 2048 }],
        textures: vec![TextureChange { part: 16, old: 0x0500_0098, new: 0x0500_8000 }],
        parts: vec![PartChange { part: 2, model: 0x0100_0003 }],
    }
}

#[test]
fn a_figure_draws_a_sword_runs_drops_it_and_leaves() {
    let mut writer = CaptureWriter::new(Vec::new()).unwrap();
    let looks = Looks::new(OTHER, clothes(), Seq(0), Seq(1)).encode().unwrap();
    for (time, message) in [
        (0.0, create(OTHER, human(at(60.0, 50.0)))),
        (0.0, create(BLADE, sword(None))),
        (1.0, wield(OTHER, BLADE, 1)),
        (1.0, order(OTHER, 1, running(Some(2.0)))),
        (3.0, place(BLADE, update(2, at(60.0, 65.0)))),
        (4.0, delete(OTHER)),
        (5.0, place(BLADE, update(3, at(60.0, 65.0)))),
    ] {
        writer.write(time, &message).unwrap();
        if matches!(message, Message::ParentEvent { .. }) {
            writer.write_bytes(time, Direction::ServerToClient, &looks).unwrap();
        }
    }
    let file = writer.finish().unwrap();
    let messages = Capture::new(&file[..]).unwrap().map(|entry| match entry.unwrap() {
        Entry::Message(captured) => captured,
        Entry::Warning(warning) => panic!("{warning}"),
    });
    let mut replay = Replay::new(level_ground(), messages.collect(), ReplayOptions::default());

    let (mut poses, mut story, mut furthest) = (Poses::new(), Vec::new(), 0.0_f32);
    while replay.step().unwrap() {
        assert!(replay.refusals().is_empty());
        let (mirror, world) = (replay.mirror(), replay.world());
        poses.update(world, Replay::TICK / 2.0).unwrap();
        if let Some(held) = mirror.held_body_of(BLADE) {
            let holder = poses.get(mirror.body_of(OTHER).unwrap()).unwrap();
            let hand: Frame = holder.position.frame().compose(&holder.parts[HAND_PART]);
            let grip = poses.get(held).unwrap().position.origin;
            assert_near((grip - hand.to_outer(Vec3::Z * -0.06)).length(), 0.0, 1e-4);
            assert_eq!(world.holder_of(held), Some((holder.body, HoldingLocation::RIGHT_HAND)));
            assert_eq!(
                (mirror.object_of(held), world.body(held).unwrap().placement()),
                (Some(BLADE), 1)
            );
            assert_eq!(mirror.object(OTHER).unwrap().appearance(), &clothes());
            furthest = furthest.max(grip.y);
        }
        story.push((
            mirror.holder_of(BLADE).is_some(),
            mirror.body_of(BLADE).is_some(),
            world.bodies().count(),
        ));
    }
    story.dedup();
    assert_eq!(story, [(false, false, 1), (true, false, 2), (false, true, 2), (false, true, 1)]);
    assert!(furthest > 64.0, "the sword got to y = {furthest}");
    assert_eq!(replay.mirror().object(BLADE).unwrap().sound_table(), Some(0x2000_0014));
}

#[test]
fn a_week_of_comings_and_goings_holds_memory_level() {
    let mut scene = Scene::empty();
    scene.hear(Message::PlayerCreate { object: PLAYER });
    scene.hear(create(PLAYER, human(at(50.0, 50.0))));
    let far = acmotion::Position { cell: acmotion::CellId(0x1010_0001), ..at(10.0, 10.0) };
    let mut next_id = 0x8000_1000;
    // One visitor a minute, with four things.
    let mut live = |scene: &mut Scene, hours: u32| {
        for visit in 0..hours * 60 {
            let [guest, kept, stowed, dropped, stray] =
                [0, 1, 2, 3, 4].map(|it| ObjectId(next_id + it));
            next_id += 5;
            scene.hear(create(kept, sword(Some(guest))));
            scene.hear(create(guest, human(at(60.0, 50.0))));
            scene.hear(create(stray, sword(Some(ObjectId(!guest.0)))));
            for item in [stowed, dropped] {
                scene.hear(create(item, sword(None)));
                scene.hear(wield(guest, item, 1));
            }
            scene.mirror.receive_looks(&Looks::new(guest, clothes(), Seq(0), Seq(1)));
            scene.hear(order(guest, 1, running(None)));
            scene.mirror.tick(0.5).unwrap();
            assert!(
                [kept, stowed, dropped].iter().all(|&it| scene.mirror.held_body_of(it).is_some())
            );
            scene.hear(put_away(stowed, 2));
            scene.hear(place(dropped, update(2, at(60.0, 52.0))));
            scene.hear(order(guest, 2, standing()));
            scene.hear(if visit % 2 == 0 { delete(guest) } else { place(guest, update(1, far)) });
            scene.hear(delete(dropped));
            // The engine drops a gap this long, and the mirror's clock runs on.
            scene.mirror.advance(59.5).unwrap();
            scene.mirror.take_outgoing();
        }
    };
    live(&mut scene, 1);
    let (objects, bodies) = (scene.mirror.objects().count(), scene.mirror.world().bodies().count());
    let grown = measure(|| live(&mut scene, 7 * 24)).bytes_current;
    assert_eq!(
        (scene.mirror.objects().count(), scene.mirror.world().bodies().count()),
        (objects, bodies)
    );
    assert!(objects < 30 && grown < 20_000, "{objects} objects, and {grown} bytes more");
}

#[test]
fn an_item_waits_for_its_holder_with_one_warning() {
    let (mut scene, late) = (Scene::new(), ObjectId(0x8000_0003));
    scene.hear(create(BLADE, sword(Some(late))));
    scene.wait(10.0);
    let warnings: Vec<_> = scene.mirror.warnings().collect();
    assert!(matches!(warnings[..], [only] if only.contains("0x80000003")), "{warnings:?}");
    assert_eq!(scene.mirror.held_body_of(BLADE), None);

    // The human figure stands in for a holder that is placed and never described.
    scene.hear(place(late, update(1, at(70.0, 50.0))));
    let held = scene.mirror.held_body_of(BLADE).unwrap();
    assert!(scene.mirror.world().position(held).unwrap().distance_to(&at(70.0, 50.0)) < 1.5);

    scene.hear(create(
        ObjectId(9),
        Description { setup: Some(SetupId(0x0200_0999)), ..sword(Some(late)) },
    ));
    scene.hear(order(late, 1, running(None)));
    assert!(scene.mirror.warnings().last().unwrap().contains("no setup 0x02000999"));
    assert_eq!(scene.mirror.warnings().count(), 2);
}

#[test]
fn a_hold_outlasts_repeats_and_its_holders_new_body_but_not_a_log_out() {
    let mut scene = Scene::new();
    scene.hear(create(BLADE, sword(Some(OTHER))));
    scene.hear(wield(PLAYER, BLADE, 1));
    assert_eq!(scene.hear(create(BLADE, sword(Some(OTHER)))), Outcome::Stale);
    assert_eq!(scene.hear(put_away(BLADE, 1)), Outcome::Stale);
    let bigger = Description { scale: Some(2.0), ..human(at(50.0, 50.0)) };
    scene.hear(Message::UpdateObject { object: PLAYER, description: bigger.into() });
    let (held, world) = (scene.mirror.held_body_of(BLADE).unwrap(), scene.mirror.world());
    assert_eq!(
        (world.holder_of(held).unwrap().0, world.bodies().count()),
        (scene.body(PLAYER).id(), 3)
    );

    scene.mirror.log_out();
    assert_eq!((scene.mirror.holder_of(BLADE), scene.mirror.world().bodies().count()), (None, 0));
}

#[test]
fn a_holders_own_list_puts_a_known_item_in_its_hand() {
    let (mut scene, guest) = (Scene::new(), ObjectId(0x8000_0003));
    scene.hear(create(BLADE, sword(None)));
    let children = Some(vec![Attachment { object: BLADE, location: 2 }]);
    scene.hear(create(guest, Description { children, ..human(at(70.0, 50.0)) }));
    assert_eq!(scene.mirror.holder_of(BLADE), Some(Attachment { object: guest, location: 2 }));
    assert!(scene.mirror.held_body_of(BLADE).is_some());
}

#[test]
fn a_loop_is_refused_and_changes_nothing() {
    let mut scene = Scene::new();
    scene.hear(create(BLADE, sword(Some(OTHER))));
    let before = scene.mirror.world().hash();
    let parent = Some(Attachment { object: BLADE, location: 1 });
    for message in [
        wield(BLADE, OTHER, 1),
        wield(OTHER, OTHER, 1),
        create(OTHER, Description { parent, ..human(at(60.0, 50.0)) }),
    ] {
        let refusal = scene.mirror.receive(&message).unwrap_err();
        assert!(matches!(refusal, Error::HoldingLoop { .. }), "{refusal}");
    }
    assert_eq!(scene.mirror.world().hash(), before);

    // It is held by what it says that it holds.
    let (packed, odd) = (ObjectId(8), ObjectId(9));
    scene.hear(create(packed, sword(None)));
    let children = Some(vec![Attachment { object: packed, location: 1 }]);
    scene.hear(create(odd, Description { children, ..sword(Some(packed)) }));
    assert!(scene.mirror.holder_of(odd).is_some() && scene.mirror.holder_of(packed).is_none());
}

#[test]
fn looks_come_with_a_create_message_and_change_only_forward() {
    let appearance: &[u8] = &[
        0x11, 1, 1, 1, 0x7E, 0, // one of each, over palette 0x7E
        0x01, 0x80, 0x00, 0x90, 0, 0, // the whole of palette 0x19000
        16, 0x98, 0, 0x00, 0x80, 0x00, 0x80, // part 16's texture
        2, 3, 0, 0, 0, // part 2, and padding
    ];
    let plain =
        create(OTHER, Description { script_table: Some(0x3400_0004), ..human(at(60.0, 50.0)) });
    let plain = plain.encode().unwrap();
    let bytes = [&plain[..8], appearance, &plain[12..], b"\0\0\0\0\x03\0Zo\xEB\0\0\0"].concat();
    let mut mirror = Scene::empty().mirror;
    assert_eq!(mirror.receive_bytes(&bytes).unwrap(), Some(Outcome::Applied));
    let object = mirror.object(OTHER).unwrap();
    assert_eq!((object.appearance(), object.name()), (&clothes(), Some("Zoë")));
    assert_eq!((object.sound_table(), object.script_table()), (None, Some(0x3400_0004)));
    assert_eq!(&Looks::new(OTHER, clothes(), Seq(0), Seq(0)).encode().unwrap()[8..32], appearance);

    let bare = Looks::new(OTHER, Appearance::default(), Seq(0), Seq(1)).encode().unwrap();
    assert_eq!(mirror.receive_bytes(&bare).unwrap(), Some(Outcome::Applied));
    mirror.receive_bytes(&bytes).unwrap();
    let object = mirror.object(OTHER).unwrap();
    assert_eq!((object.appearance(), object.name()), (&Appearance::default(), Some("Zoë")));
    assert!(mirror.receive_bytes(&bare[..13]).is_err());
    assert_eq!(mirror.receive_bytes(b"chat").unwrap(), None);

    // Damage is refused, or gives an appearance that is written and read back the same.
    let mut random = fastrand::Rng::with_seed(15);
    let rewritten = (0..3000).filter_map(|_| {
        let mut damaged = bytes.clone();
        damaged[random.usize(8..32)] = random.u8(..);
        let looks = Looks::decode(&damaged).ok()??;
        assert_eq!(Looks::decode(&looks.encode().ok()?).unwrap()?.appearance, looks.appearance);
        Some(())
    });
    assert!(rewritten.count() > 1000);
}
