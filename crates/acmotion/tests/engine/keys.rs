//! What a body makes of keys and of a server's states.

use acmotion::{
    Action, BodyKind, Frame, Hold, Key, KeyState, Motion, MotionState, Sequencer, SetupId, Skills,
};

use crate::field::{DT, Field, PUPPET, RUN_RATE, aloft, assert_close, assets, spot};
use crate::puppet::{FISTS, PEACE, clip};

#[test]
fn each_key_maps_to_its_channel_at_a_walk_and_at_a_run() {
    use Motion as M;
    let still = MotionState::default;
    for (key, hold, state) in [
        (M::WALK_FORWARD, Hold::Walk, still().with_forward(M::WALK_FORWARD, 1.0)),
        (M::WALK_FORWARD, Hold::Run, still().with_forward(M::RUN_FORWARD, RUN_RATE)),
        (M::WALK_BACKWARDS, Hold::Walk, still().with_forward(M::WALK_FORWARD, -0.65)),
        (M::WALK_BACKWARDS, Hold::Run, still().with_forward(M::WALK_FORWARD, -0.65 * RUN_RATE)),
        (M::TURN_LEFT, Hold::Walk, still().with_turn(-1.0)),
        (M::TURN_RIGHT, Hold::Run, still().with_turn(1.5)),
        (M::SIDE_STEP_RIGHT, Hold::Walk, still().with_sidestep(1.248)),
        (M::SIDE_STEP_LEFT, Hold::Run, still().with_sidestep(-1.248 * RUN_RATE)),
    ] {
        let mut field = Field::new();
        assert!(field.me().press(key, hold).unwrap());
        assert_eq!(field.motion_state(), state);
        assert!(field.me().release(key).unwrap());
        assert_eq!(field.motion_state(), still());
    }
}

#[test]
fn a_running_sidestep_is_at_most_three() {
    let mut field = Field::new();
    field.me().set_skills(Skills::new(300, 0)).unwrap();
    field.me().press(Motion::SIDE_STEP_LEFT, Hold::Run).unwrap();
    assert_eq!(field.motion_state().sidestep_speed, -3.0);
}

#[test]
fn the_run_key_drives_only_keys_without_a_hold_of_their_own() {
    let mut field = Field::new();
    field.me().press(Motion::WALK_FORWARD, Hold::Default).unwrap();
    field.me().press(Motion::TURN_RIGHT, Hold::Walk).unwrap();
    field.me().set_run_key(true).unwrap();
    assert_eq!(field.forward(), (Motion::RUN_FORWARD, RUN_RATE));
    assert_eq!(field.motion_state().turn_speed, 1.0);
    field.me().set_run_key(false).unwrap();
    assert_eq!(field.forward(), (Motion::WALK_FORWARD, 1.0));
}

#[test]
fn new_skills_change_a_run_by_keys_in_mid_stride_but_not_a_servers() {
    let hasted = Skills::default().with_run_rate(3.0);
    let mut field = Field::new();
    field.me().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
    field.wait(0.55);
    let stride = field.playing();
    field.me().set_skills(hasted).unwrap();
    assert_eq!((field.forward(), field.playing()), ((Motion::RUN_FORWARD, 3.0), stride));

    field.me().apply_state(&MotionState::default().with_forward(Motion::RUN_FORWARD, 1.2)).unwrap();
    field.me().set_skills(hasted).unwrap();
    assert_eq!((field.forward(), field.playing()), ((Motion::RUN_FORWARD, 1.2), stride));
}

#[test]
fn a_server_that_applies_a_clients_keys_goes_where_the_client_does() {
    let (mut client, mut server) = (Field::new(), Field::new());
    client.me().set_run_key(true).unwrap();
    for (key, down) in [
        (Motion::WALK_FORWARD, true),
        (Motion::TURN_LEFT, true),
        (Motion::TURN_LEFT, false),
        (Motion::SIDE_STEP_RIGHT, true),
        (Motion::SIDE_STEP_RIGHT, false),
        (Motion::WALK_FORWARD, false),
    ] {
        let mut body = client.me();
        assert!(if down { body.press(key, Hold::Default) } else { body.release(key) }.unwrap());
        server.me().apply_keys(&client.keys()).unwrap();
        assert_eq!((server.keys(), server.motion_state()), (client.keys(), client.motion_state()));
        client.wait(0.7);
        server.wait(0.7);
        assert_close(server.position().distance_to(&client.position()), 0.0);
    }
    assert!(client.position().distance_to(&spot(100.0, 50.0)) > 10.0);
}

#[test]
fn applied_keys_replace_all_that_were_down() {
    let mut field = Field::new();
    field.me().press(Motion::TURN_RIGHT, Hold::Walk).unwrap();
    let mut keys = KeyState::default();
    keys.forward = Key::new(Motion::WALK_BACKWARDS, Hold::Walk, 1.0);
    field.me().apply_keys(&keys).unwrap();
    field.wait(1.0);
    assert_eq!((field.heading(), field.looping()), (0.0, clip::WALK));
    assert!(field.position().origin.y < 49.0);
}

#[test]
fn an_object_plays_keys_unmapped() {
    let mut field = Field::new();
    let cart = field.add(BodyKind::Object, spot(120.0, 50.0));
    field.other(cart).press(Motion::WALK_FORWARD, Hold::Run).unwrap();
    let state = field.other(cart).motion_state();
    assert_eq!((state.forward, state.forward_speed), (Motion::WALK_FORWARD, 1.0));
}

#[test]
fn in_the_air_a_creature_turns_refuses_actions_and_remembers_the_rest() {
    let mut field = Field::at(aloft(100.0, 50.0, 10.0));
    assert!(field.me().press(Motion::WALK_FORWARD, Hold::Run).unwrap());
    assert!(field.me().press(Motion::TURN_RIGHT, Hold::Walk).unwrap());
    assert!(!field.me().press(Motion::WAVE, Hold::Walk).unwrap());
    let moved = field.wait(0.5);
    assert_eq!((moved.x, moved.y, field.looping()), (0.0, 0.0, clip::FALL));
    assert!(field.heading() > 30.0);
    field.until(|field| field.on_ground());
    assert_eq!(field.looping(), clip::RUN);
}

#[test]
fn postures_and_emotes_need_the_stance_of_peace() {
    for (stance, is_taken) in [(PEACE, true), (FISTS, false)] {
        for motion in [Motion::CROUCH, Motion::WAVE] {
            let mut field = Field::new();
            assert!(field.me().press(stance, Hold::Walk).unwrap());
            assert_eq!(field.me().press(motion, Hold::Walk).unwrap(), is_taken);
        }
    }
}

#[test]
fn keys_queue_at_most_six_actions() {
    let mut field = Field::new();
    let taken = (0..9).filter(|_| field.me().press(Motion::WAVE, Hold::Walk).unwrap()).count();
    assert_eq!((taken, field.motion_state().actions.len()), (6, 6));
    field.wait(0.45);
    assert!(field.me().press(Motion::WAVE, Hold::Walk).unwrap());
}

#[test]
fn the_local_player_skips_the_echo_of_its_own_action() {
    for (is_local, autonomous, waves) in [(true, true, 0), (true, false, 1), (false, true, 1)] {
        let mut field = Field::new();
        if is_local {
            field.me().press(Motion::READY, Hold::Walk).unwrap();
        }
        let wave = Action::new(Motion::WAVE, 1.0).stamped(1, autonomous);
        field.me().apply_state(&MotionState::default().with_action(wave)).unwrap();
        assert_eq!(field.motion_state().actions.len(), waves);
    }
}

#[test]
fn dropping_the_links_shows_the_cycle_at_once() {
    let mut field = Field::new();
    field.me().apply_state(&MotionState::default().with_forward(Motion::RUN_FORWARD, 1.0)).unwrap();
    assert_eq!(field.playing().unwrap().0.0, clip::START);
    field.me().drop_links().unwrap();
    assert_eq!(field.playing().unwrap().0.0, clip::RUN);
}

#[test]
fn a_sequencer_from_the_same_assets_plays_what_a_body_does() {
    let mut field = Field::new();
    let mut figure = Sequencer::from_assets(&assets(), SetupId::HUMAN, PUPPET).unwrap();
    let mut place = field.position().frame();
    let mut pose = vec![Frame::IDENTITY; field.part_count()];
    let run = |speed| MotionState::default().with_forward(Motion::RUN_FORWARD, speed);
    for state in [run(1.3), run(2.1).with_turn(-1.0), MotionState::default()] {
        field.me().apply_state(&state).unwrap();
        figure.apply_state(&state).unwrap();
        for _ in 0..25 {
            field.tick();
            field.pose(&mut pose);
            assert_eq!(figure.advance(DT).unwrap(), pose);
            place = place.compose(&figure.root_motion());
        }
        assert_eq!(figure.playing(), field.playing());
        assert_close((place.origin - field.position().origin).length(), 0.0);
    }
}
