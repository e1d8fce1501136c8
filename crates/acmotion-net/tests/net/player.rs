//! The local player moves by its keys, and tells the server what the retail client would.

use acmotion::{Hold, KeyState, Motion, Skills};
use acmotion_net::*;

use crate::scene::*;

fn types(messages: &[Message]) -> Vec<MessageType> {
    messages.iter().map(Message::message_type).collect()
}

fn run(scene: &mut Scene) {
    let mut player = scene.mirror.player_mut().unwrap();
    player.set_run_key(true).unwrap();
    player.press(Motion::WALK_FORWARD, Hold::Default).unwrap();
}

#[test]
fn there_is_no_player_until_the_server_names_and_places_it() {
    let mut scene = Scene::empty();
    scene.hear(Message::PlayerCreate { object: PLAYER });
    scene.mirror.set_skills(Skills::new(200, 100)).unwrap();
    assert!(matches!(scene.mirror.jump(1.0), Err(Error::NoPlayer)));
    scene.hear(create(PLAYER, human(at(50.0, 50.0))));
    scene.wait(0.1);
    assert_eq!(types(&scene.mirror.take_outgoing()), [MessageType::AutonomousPosition]);
    run(&mut scene);
    assert_eq!(scene.body(PLAYER).motion_state().forward_speed, 2.375);
}

#[test]
fn a_key_is_told_from_where_it_was_pressed_with_the_defaults_left_out() {
    let mut scene = Scene::new();
    let start = scene.body(PLAYER).position();
    run(&mut scene);
    scene.wait(0.5);
    let forward = RawChannel { command: Some(Motion::WALK_FORWARD), ..RawChannel::default() };
    let state = RawState { hold_key: Some(HoldKey::RUN), forward, ..RawState::default() };
    let report = ClientReport { action_seq: 2, position: start, stamps: Stamps::default() };
    assert_eq!(state.keys(), scene.body(PLAYER).keys());
    let wanted = Message::MoveToState { state, report, contact: true, standing_long_jump: false };
    assert_eq!(scene.mirror.take_outgoing(), [wanted]);
    assert_eq!(RawState::from(KeyState::default()), RawState::default());
}

#[test]
fn the_position_is_told_each_second_and_in_each_new_cell_but_not_at_rest() {
    let mut scene = Scene::new();
    scene.wait(3.0);
    assert_eq!(scene.mirror.take_outgoing(), []);
    scene.mirror.set_skills(Skills::default().with_run_rate(2.0)).unwrap();
    run(&mut scene);
    scene.wait(3.5);
    let sent = scene.mirror.take_outgoing();
    let norths: Vec<f32> =
        sent[1..].iter().map(|it| it.client_report().unwrap().position.origin.y).collect();
    assert_eq!(norths.len(), 3, "{norths:?}");
    assert_near(norths[1] - norths[0], 8.2, 0.3);
    assert_near(norths[2], 72.15, 0.15);
}

#[test]
fn a_standing_long_jump_is_told_with_its_extent_and_velocity_in_body_axes() {
    let mut scene = Scene::new();
    let east =
        PositionUpdate { teleport_seq: Seq(1), ..update(1, at(50.0, 80.0).with_heading(90.0)) };
    scene.hear(place(PLAYER, east));
    scene.mirror.set_skills(Skills::new(100, 300).with_run_rate(2.0)).unwrap();
    scene.wait(0.1);
    scene.mirror.player_mut().unwrap().charge_jump().unwrap();
    run(&mut scene);
    scene.wait(0.5);
    assert!(scene.mirror.release_jump().unwrap());
    scene.wait(0.2);
    assert!(!scene.mirror.jump(1.0).unwrap());
    let sent = scene.mirror.take_outgoing();
    let [
        ..,
        Message::MoveToState { standing_long_jump: true, .. },
        Message::Jump { extent, velocity, report },
    ] = sent[..]
    else {
        panic!("{sent:?}")
    };
    assert_near(extent, 0.5, 1e-4);
    assert_near(velocity.y, 8.0, 1e-4);
    assert_near(velocity.z, Skills::new(0, 300).jump_speed(0.5), 1e-3);
    assert_near(report.position.distance_to(&east.position), 0.0, 1e-6);
    assert_eq!(report.stamps.teleport_seq, Seq(1));
}

#[test]
fn an_emote_is_told_with_a_new_stamp_each_time() {
    let mut scene = Scene::new();
    for stamp in [1, 2] {
        assert!(scene.mirror.perform(Motion::WAVE).unwrap());
        let sent = scene.mirror.take_outgoing();
        let [Message::MoveToState { state, .. }] = &sent[..] else { panic!("{sent:?}") };
        assert_eq!((state.actions[0].command, state.actions[0].seq), (Motion::WAVE.into(), stamp));
    }
}

#[test]
fn echoes_do_not_move_the_player_but_give_its_run_rate() {
    let mut scene = Scene::new();
    assert_eq!(scene.hear(echo(PLAYER, 1, running(Some(3.0)))), Outcome::Ignored);
    assert_eq!(scene.hear(place(PLAYER, update(1, at(52.0, 50.0)))), Outcome::Ignored);
    scene.wait(1.0);
    assert_eq!(scene.body(PLAYER).position(), at(50.0, 50.0));
    run(&mut scene);
    assert_eq!(scene.body(PLAYER).motion_state().forward_speed, 3.0);
}

#[test]
fn the_server_can_take_control_and_a_key_takes_it_back() {
    let mut scene = Scene::new();
    run(&mut scene);
    scene.wait(0.5);
    scene.hear(order(PLAYER, 7, standing()));
    scene.wait(1.0);
    assert_near(scene.speed(PLAYER), 0.0, 0.0);
    scene.mirror.take_outgoing();
    run(&mut scene);
    let sent = scene.mirror.take_outgoing();
    assert_eq!(types(&sent), [MessageType::MoveToState]);
    assert_eq!(sent[0].client_report().unwrap().stamps.server_control_seq, Seq(7));
}

#[test]
fn a_forced_position_keeps_the_heading_and_is_answered_at_once() {
    let mut scene = Scene::new();
    let forced = update(1, at(45.0, 50.0).with_heading(90.0));
    scene.hear(place(PLAYER, PositionUpdate { force_position_seq: Seq(1), ..forced }));
    let sent = scene.mirror.take_outgoing();
    let [Message::AutonomousPosition { report, contact: true }] = sent[..] else {
        panic!("{sent:?}")
    };
    assert_eq!((report.position, report.stamps.force_position_seq), (at(45.0, 50.0), Seq(1)));
}

#[test]
fn a_new_login_forgets_the_old_world() {
    let mut scene = Scene::new();
    scene.hear(Message::PlayerCreate { object: PLAYER });
    assert_eq!(scene.mirror.objects().count(), 2);
    scene.hear(Message::PlayerCreate { object: ObjectId(0x5000_0009) });
    assert_eq!((scene.mirror.objects().count(), scene.mirror.world().bodies().count()), (0, 0));
}

#[test]
fn messages_that_nobody_takes_are_bounded() {
    let mut scene = Scene::new();
    for press in 0..2000 {
        scene.mirror.player_mut().unwrap().set_run_key(press % 2 == 0).unwrap();
    }
    let sent = scene.mirror.take_outgoing();
    assert_eq!((sent.len(), sent[1023].client_report().unwrap().action_seq), (1024, 2001));
    assert_eq!(scene.mirror.next_action_seq(), 2002);
}

#[test]
fn in_portal_space_keys_move_nobody_until_the_server_shows_the_player() {
    let mut scene = Scene::empty();
    let hidden = PhysicsState(PhysicsState::GRAVITY.0 | PhysicsState::HIDDEN.0);
    let set = |state, seq| Message::SetState {
        object: PLAYER,
        state,
        instance_seq: Seq(0),
        state_seq: Seq(seq),
    };
    scene.hear(Message::PlayerCreate { object: PLAYER });
    scene.hear(create(PLAYER, Description { state: hidden, ..human(at(50.0, 50.0)) }));
    scene.mirror.set_skills(Skills::default().with_run_rate(1.0)).unwrap();
    run(&mut scene);
    assert_near(scene.speed(PLAYER), 0.0, 0.0);
    scene.hear(set(PhysicsState::GRAVITY, 1));
    assert_near(scene.speed(PLAYER), 4.0, 0.15);
    scene.hear(set(hidden, 2));
    assert_near(scene.speed(PLAYER), 0.0, 0.0);
}
