//! Other objects do what the server says, once, and in the server's order.

use acmotion::{CellId, Motion, MoveParams, Position, SetupId, Vec3};
use acmotion_net::*;

use crate::random::Random;
use crate::scene::*;

fn go_to(place: Position) -> MoveOrder {
    MoveOrder {
        target_cell: place.cell,
        target_pos: place.origin,
        move_flags: MoveParams::default().charging().flags(),
        distance_to_object: 0.6,
        min_distance: 0.0,
        fail_distance: f32::MAX,
        speed: 1.0,
        walk_run_threshold: 15.0,
        heading: 0.0,
        run_rate: 2.0,
    }
}

#[test]
fn a_missing_or_zero_forward_speed_is_one() {
    for (speed, metres) in [(None, 4.0), (Some(0.0), 4.0), (Some(2.0), 8.0)] {
        let mut scene = Scene::new();
        scene.hear(echo(OTHER, 1, running(speed)));
        scene.wait(1.0);
        assert_near(scene.speed(OTHER), metres, 0.14);
    }
}

#[test]
fn a_repeated_motion_or_create_does_not_restart_the_cycle() {
    let mut scene = Scene::new();
    scene.hear(echo(OTHER, 1, running(Some(1.5))));
    scene.wait(1.1);
    let mut undisturbed = Scene { mirror: scene.mirror.clone() };
    assert_eq!(scene.hear(echo(OTHER, 2, running(Some(1.5)))), Outcome::Applied);
    assert_eq!(scene.hear(create(OTHER, human(at(60.0, 50.0)))), Outcome::Stale);
    scene.wait(0.5);
    undisturbed.wait(0.5);
    assert_eq!(scene.body(OTHER).playing(), undisturbed.body(OTHER).playing());
    assert_eq!(scene.body(OTHER).position(), undisturbed.body(OTHER).position());
}

#[test]
fn stale_messages_are_dropped_across_the_wrap() {
    let mut scene = Scene::empty();
    scene.hear(place(OTHER, update(0xFFFF, at(60.0, 50.0))));
    assert_eq!(scene.hear(place(OTHER, update(1, at(61.0, 50.0)))), Outcome::Applied);
    assert_eq!(scene.hear(place(OTHER, update(0, at(70.0, 50.0)))), Outcome::Stale);
    assert_eq!(scene.hear(place(OTHER, update(1, at(70.0, 50.0)))), Outcome::Stale);
    assert_eq!(scene.hear(echo(OTHER, 0xFFFE, running(None))), Outcome::Applied);
    assert_eq!(scene.hear(echo(OTHER, 0, standing())), Outcome::Applied);
    assert_eq!(scene.hear(echo(OTHER, 0xFFFF, running(None))), Outcome::Stale);
    scene.wait(2.0);
    assert_eq!(scene.mirror.object(OTHER).unwrap().reported_position(), Some(at(61.0, 50.0)));
    assert_near(scene.speed(OTHER), 0.0, 0.0);
}

#[test]
fn an_object_can_appear_in_mid_run() {
    let mut scene = Scene::empty();
    let activity = Activity::Moving { movement: movement(running(Some(2.0))), autonomous: false };
    scene.hear(create(OTHER, Description { activity: Some(activity), ..human(at(60.0, 50.0)) }));
    assert_near(scene.speed(OTHER), 8.0, 0.3);
}

#[test]
fn an_object_takes_the_placement_of_its_latest_description() {
    let mut scene = Scene::empty();
    for key in [3, 7] {
        let activity = Some(Activity::Placement(key));
        scene.hear(create(OTHER, Description { activity, ..human(at(60.0, 50.0)) }));
        assert_eq!(scene.body(OTHER).placement(), key);
    }
}

#[test]
fn an_object_can_move_before_it_is_placed_or_described() {
    let mut scene = Scene::empty();
    scene.hear(echo(OTHER, 5, running(None)));
    assert_eq!(scene.mirror.body_of(OTHER), None);
    scene.hear(place(OTHER, update(5, at(60.0, 50.0))));
    assert_near(scene.speed(OTHER), 4.0, 0.15);

    let before = scene.body(OTHER).position();
    scene.hear(create(OTHER, Description { scale: Some(2.0), ..human(at(10.0, 10.0)) }));
    assert_eq!(scene.body(OTHER).position(), before);
    assert_near(scene.speed(OTHER), 8.0, 0.3);
    assert_eq!(scene.mirror.world().bodies().count(), 1);
}

#[test]
fn a_late_description_does_not_lose_the_position_that_a_body_was_gliding_to() {
    let mut scene = Scene::empty();
    scene.hear(place(OTHER, update(4, at(60.0, 50.0))));
    scene.hear(place(OTHER, update(5, at(60.0, 74.0))));
    scene.wait(0.1);
    scene.hear(create(OTHER, human(at(60.0, 73.0))));
    assert_eq!(scene.body(OTHER).position(), at(60.0, 74.0));
}

#[test]
fn a_near_body_glides_to_a_position_and_a_far_or_teleported_one_is_put_there() {
    let mut scene = Scene::new();
    scene.hear(place(OTHER, update(1, at(63.0, 50.0))));
    scene.wait(0.1);
    assert!((0.5..2.9).contains(&scene.metres_from(OTHER, at(63.0, 50.0))));
    scene.wait(1.0);
    assert_near(scene.metres_from(OTHER, at(63.0, 50.0)), 0.0, 0.05);

    scene.hear(place(OTHER, PositionUpdate { teleport_seq: Seq(1), ..update(2, at(66.0, 50.0)) }));
    assert_near(scene.metres_from(OTHER, at(66.0, 50.0)), 0.0, 1e-6);
    assert_eq!(scene.hear(place(OTHER, update(3, at(63.0, 50.0)))), Outcome::Stale);
    scene.hear(place(OTHER, PositionUpdate { teleport_seq: Seq(1), ..update(4, at(150.0, 50.0)) }));
    assert_eq!(scene.body(OTHER).position(), at(150.0, 50.0));
}

#[test]
fn a_jump_flies_by_its_velocity_and_not_by_positions_in_the_air() {
    let mut scene = Scene::new();
    let (velocity, omega) = (Vec3::new(3.0, 0.0, 4.9), Vec3::ZERO);
    let (instance_seq, vector_seq) = (Seq(0), Seq(1));
    scene.hear(Message::VectorUpdate { object: OTHER, velocity, omega, instance_seq, vector_seq });
    scene.wait(0.5);
    assert_near(scene.body(OTHER).position().origin.z, 1.23, 0.01);
    let in_the_air = PositionUpdate { contact: false, ..update(1, at(0.0, 0.0)) };
    assert_eq!(scene.hear(place(OTHER, in_the_air)), Outcome::Ignored);
    scene.wait(0.5);
    assert_near(scene.metres_from(OTHER, at(63.0, 50.0)), 0.0, 0.15);
}

#[test]
fn a_move_to_follows_its_target_or_goes_where_an_unknown_one_was() {
    for (target, end) in [(PLAYER, at(50.0, 50.0)), (ObjectId(7), at(60.0, 60.0))] {
        let mut scene = Scene::new();
        let kind = MovementKind::MoveToObject { target, order: go_to(at(60.0, 60.0)) };
        scene.hear(order(OTHER, 1, kind));
        scene.wait(3.5);
        assert_near(scene.metres_from(OTHER, end), 0.0, 2.0);
    }
}

#[test]
fn a_turn_faces_its_target_or_takes_the_given_heading() {
    let turn = TurnOrder { move_flags: MoveParams::default().flags(), speed: 1.0, heading: 0.0 };
    let to_object =
        |target| MovementKind::TurnToObject { target, target_heading: 45.0, order: turn };
    let to_heading = MovementKind::TurnToHeading(TurnOrder { heading: 100.0, ..turn });
    for (kind, heading) in
        [(to_object(PLAYER), 270.0), (to_object(ObjectId(7)), 45.0), (to_heading, 100.0)]
    {
        let mut scene = Scene::new();
        scene.hear(order(OTHER, 1, kind));
        scene.wait(2.0);
        assert_near(scene.body(OTHER).position().heading(), heading, 0.01);
    }
}

#[test]
fn an_action_that_is_sent_again_plays_once() {
    let wave = WireAction { command: Motion::WAVE.into(), seq: 9, autonomous: false, speed: 1.0 };
    let waving =
        MovementKind::Interpreted(InterpretedState { actions: vec![wave], ..<_>::default() });
    let mut scene = Scene::new();
    scene.hear(order(OTHER, 1, waving.clone()));
    scene.hear(order(OTHER, 2, waving));
    assert_eq!(scene.body(OTHER).motion_state().actions.len(), 1);
}

#[test]
fn what_is_wielded_or_picked_up_leaves_the_world_until_it_is_dropped() {
    let (object, instance_seq, position_seq) = (OTHER, Seq(0), Seq(2));
    let wield = Message::ParentEvent {
        parent: PLAYER,
        object,
        location: 1,
        placement: 1,
        parent_instance_seq: instance_seq,
        position_seq,
    };
    for message in [wield, Message::PickupEvent { object, instance_seq, position_seq }] {
        let mut scene = Scene::new();
        scene.hear(message);
        scene.hear(place(OTHER, update(1, at(61.0, 50.0))));
        scene.hear(create(OTHER, human(at(60.0, 50.0))));
        let loose = scene.mirror.world().bodies().filter(|body| !body.is_held());
        assert_eq!((scene.mirror.body_of(OTHER), loose.count()), (None, 1));
        scene.hear(place(OTHER, update(3, at(55.0, 50.0))));
        assert_eq!(scene.body(OTHER).position(), at(55.0, 50.0));
    }
}

#[test]
fn what_is_created_in_a_hand_has_no_body_of_its_own() {
    let mut scene = Scene::empty();
    let parent = Some(Attachment { object: PLAYER, location: 1 });
    scene.hear(create(OTHER, Description { parent, ..human(at(60.0, 50.0)) }));
    assert_eq!(scene.mirror.object(OTHER).unwrap().body(), None);
}

#[test]
fn a_deleted_object_comes_back_by_a_create_and_not_by_a_late_packet() {
    let mut scene = Scene::new();
    scene.hear(Message::DeleteObject { object: OTHER, instance_seq: Seq(0) });
    assert_eq!(scene.hear(place(OTHER, update(1, at(61.0, 50.0)))), Outcome::Stale);
    assert_eq!(scene.mirror.objects().map(Object::id).collect::<Vec<_>>(), [PLAYER]);
    scene.hear(create(OTHER, human(at(70.0, 50.0))));
    assert_eq!(scene.body(OTHER).position(), at(70.0, 50.0));
}

#[test]
fn a_new_life_starts_its_counters_again_and_the_old_one_is_stale() {
    let mut scene = Scene::new();
    scene.hear(place(OTHER, update(500, at(60.0, 50.0))));
    let seqs = Seqs { instance: Seq(1), ..Seqs::default() };
    scene.hear(create(OTHER, Description { seqs, ..human(at(70.0, 50.0)) }));
    assert_eq!(
        scene.hear(Message::DeleteObject { object: OTHER, instance_seq: Seq(0) }),
        Outcome::Stale
    );
    assert_eq!(scene.body(OTHER).position(), at(70.0, 50.0));
}

#[test]
fn a_state_opens_and_shuts_the_way() {
    let mut scene = Scene::new();
    let set = |state, seq| Message::SetState {
        object: OTHER,
        state,
        instance_seq: Seq(0),
        state_seq: Seq(seq),
    };
    scene.hear(set(PhysicsState::ETHEREAL, 2));
    assert_eq!(scene.hear(set(PhysicsState::GRAVITY, 1)), Outcome::Stale);
    assert!(scene.body(OTHER).is_ethereal());
    scene.hear(set(PhysicsState::GRAVITY, 3));
    assert!(!scene.body(OTHER).is_ethereal());
}

#[test]
fn what_the_player_has_left_behind_is_forgotten() {
    let mut scene = Scene::new();
    let far_away = Position { cell: CellId(0x7D64_0013), ..at(50.0, 50.0) };
    scene.hear(place(PLAYER, PositionUpdate { teleport_seq: Seq(1), ..update(1, far_away) }));
    scene.wait(24.0);
    assert!(scene.mirror.object(OTHER).is_some());
    scene.wait(4.0);
    assert!(scene.mirror.object(OTHER).is_none());
    assert_eq!(scene.mirror.world().bodies().count(), 1);
}

#[test]
fn the_number_of_objects_is_limited() {
    let mut scene = Scene::empty();
    let in_a_pack = |id| Message::PickupEvent {
        object: ObjectId(id),
        instance_seq: Seq(0),
        position_seq: Seq(0),
    };
    let refused = (0..=1 << 17).find(|&id| scene.mirror.receive(&in_a_pack(id)).is_err());
    assert_eq!(refused, Some(1 << 17));
}

#[test]
fn a_figure_that_the_files_lack_is_an_error_and_spoils_nothing() {
    let mut scene = Scene::new();
    let unknown = Description { setup: Some(SetupId(0x0200_7777)), ..human(at(70.0, 50.0)) };
    let error = scene.mirror.receive(&create(ObjectId(9), unknown)).unwrap_err();
    assert!(error.to_string().contains("0x02007777"));
    assert_eq!(scene.mirror.world().bodies().count(), 2);
}

#[test]
fn whatever_the_server_sends_each_body_belongs_to_one_object_and_stays_finite() {
    for seed in 0..40 {
        let (mut scene, mut random) = (Scene::new(), Random { wild: true, ..Random::new(seed) });
        random.calm_counters = true;
        for _ in 0..150 {
            let _ = scene.mirror.receive(&random.any_message());
            scene.wait(TICK);
            let bodies = |it: &Object| [it.body(), scene.mirror.held_body_of(it.id())];
            assert_eq!(
                scene.mirror.objects().flat_map(bodies).flatten().count(),
                scene.mirror.world().bodies().count()
            );
            assert!(scene.mirror.world().bodies().all(|body| body.position().origin.is_finite()));
        }
    }
}
