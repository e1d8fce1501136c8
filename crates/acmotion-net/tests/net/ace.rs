//! What the mirror sends, as ACE's handlers read it.

use acmotion::{Goal, Hold, Motion, MotionState, MoveParams, Skills, Vec3};
use acmotion_net::*;

use crate::scene::*;

const RATE: f32 = 2.0;

fn runner() -> Scene {
    let mut scene = Scene::new();
    scene.mirror.set_skills(Skills::new(0, 300).with_run_rate(RATE)).unwrap();
    scene
}

fn states(scene: &mut Scene) -> Vec<RawState> {
    let state = |message| match message {
        Message::MoveToState { state, .. } => Some(state),
        _ => None,
    };
    scene.mirror.take_outgoing().into_iter().filter_map(state).collect()
}

/// The forward, sidestep and turn speeds that ACE broadcasts, going by the run key alone.
fn broadcast(state: &RawState) -> (Motion, [f32; 3]) {
    let runs = state.hold_key == Some(HoldKey::RUN);
    let rate = if runs { RATE } else { 1.0 };
    let (motion, forward) = match state.forward.command {
        Some(Motion::WALK_FORWARD) if runs => (Motion::RUN_FORWARD, rate),
        Some(Motion::WALK_BACKWARDS) => (Motion::WALK_FORWARD, -0.65 * rate),
        other => (other.unwrap_or(Motion::READY), 1.0),
    };
    let sign = |channel: RawChannel, left| {
        channel.command.map_or(0.0, |it| if it == left { -1.0 } else { 1.0 })
    };
    let sidestep = sign(state.sidestep, Motion::SIDE_STEP_LEFT) * 1.248 * rate;
    let turn = state.turn.speed.filter(|&it| it <= 1.5).unwrap_or(if runs { 1.5 } else { 1.0 });
    (motion, [forward, sidestep, sign(state.turn, Motion::TURN_LEFT) * turn])
}

fn playing(state: &MotionState) -> (Motion, [f32; 3]) {
    let sidestep = state.sidestep.map_or(0.0, |_| state.sidestep_speed);
    (state.forward, [state.forward_speed, sidestep, state.turn.map_or(0.0, |_| state.turn_speed)])
}

#[test]
fn a_run_on_the_forward_channel_alone_is_broadcast_as_a_run() {
    let mut scene = runner();
    let mut player = scene.mirror.player_mut().unwrap();
    player.press(Motion::WALK_FORWARD, Hold::Run).unwrap();
    player.press(Motion::TURN_LEFT, Hold::Default).unwrap();
    let told = states(&mut scene).pop().unwrap();
    assert_eq!(broadcast(&told), (Motion::RUN_FORWARD, [RATE, 0.0, -1.0]));

    let server = scene.mirror.body_of(OTHER).unwrap();
    let mut server = scene.mirror.world_mut().body_mut(server).unwrap();
    server.set_skills(Skills::default().with_run_rate(RATE)).unwrap();
    server.apply_keys(&told.keys()).unwrap();
    assert_eq!(playing(&server.motion_state()), broadcast(&told));
}

#[test]
fn others_see_what_the_player_plays_whatever_drives_it() {
    const KEYS: [Motion; 6] = [
        Motion::WALK_FORWARD,
        Motion::WALK_BACKWARDS,
        Motion::TURN_LEFT,
        Motion::TURN_RIGHT,
        Motion::SIDE_STEP_LEFT,
        Motion::SIDE_STEP_RIGHT,
    ];
    let mut rng = fastrand::Rng::with_seed(13);
    let (mut scene, mut told, mut steered) = (runner(), RawState::default(), 0);
    for _ in 0..600 {
        let mut player = scene.mirror.player_mut().unwrap();
        let key = KEYS[rng.usize(..6)];
        let goal = at(rng.f32() * 100.0 + 20.0, rng.f32() * 100.0 + 20.0);
        match rng.u8(..8) {
            0..=2 => drop(player.press(key, Hold::Default).unwrap()),
            3 | 4 => drop(player.release(key).unwrap()),
            5 if !player.is_steering() => player.set_run_key(rng.bool()).unwrap(),
            6 => player.move_to(Goal::Place(goal), MoveParams::default()).unwrap(),
            _ => player.turn_to(rng.f32() * 360.0, MoveParams::default()).unwrap(),
        }
        for _ in 0..rng.u8(1..40) {
            scene.wait(TICK);
            told = states(&mut scene).pop().unwrap_or(told);
            let body = scene.body(PLAYER);
            let (seen, played) = (broadcast(&told), playing(&body.motion_state()));
            assert_eq!(seen.0, played.0);
            (0..3).for_each(|channel| assert_near(seen.1[channel], played.1[channel], 1e-4));
            steered += u32::from(body.is_steering() && seen.0 == Motion::RUN_FORWARD);
        }
    }
    assert!(steered > 50, "{steered}");
}

#[test]
fn the_heading_that_a_turn_ends_on_is_told() {
    let mut scene = runner();
    scene.mirror.player_mut().unwrap().turn_to(40.0, MoveParams::default()).unwrap();
    scene.wait(0.8);
    let sent = scene.mirror.take_outgoing();
    let Some(Message::AutonomousPosition { report, .. }) = sent.last() else { panic!("{sent:?}") };
    assert_near(report.position.heading(), 40.0, 1e-3);
}

#[test]
fn a_move_that_the_server_ordered_is_not_told_back_until_the_player_takes_over() {
    let mut scene = runner();
    let turn = TurnOrder { move_flags: MoveParams::default().flags(), speed: 1.0, heading: 170.0 };
    scene.hear(order(PLAYER, 1, MovementKind::TurnToHeading(turn)));
    scene.wait(0.5);
    assert!(scene.body(PLAYER).motion_state().turn.is_some());
    assert_eq!(states(&mut scene), []);
    scene.mirror.player_mut().unwrap().stop_all().unwrap();
    assert_eq!(states(&mut scene), [RawState::default()]);
}

#[test]
fn a_jump_and_an_emote_on_the_body_are_told_once() {
    let mut scene = runner();
    let mut player = scene.mirror.player_mut().unwrap();
    assert!(player.press(Motion::WAVE, Hold::Default).unwrap());
    assert!(player.jump(0.25).unwrap());
    scene.wait(0.1);
    let sent = scene.mirror.take_outgoing();
    let [Message::MoveToState { state, .. }, Message::Jump { extent: 0.25, report, .. }] =
        &sent[..]
    else {
        panic!("{sent:?}")
    };
    assert_eq!((state.actions[0].command, report.position), (Motion::WAVE.into(), at(50.0, 50.0)));
}

#[test]
fn a_launch_is_told_as_a_jump() {
    let mut scene = runner();
    let velocity = Vec3::new(1.0, 2.0, 3.0);
    scene.mirror.player_mut().unwrap().launch(velocity).unwrap();
    let sent = scene.mirror.take_outgoing();
    assert!(matches!(sent[..], [Message::Jump { velocity: told, .. }] if told == velocity));
}

#[test]
fn keys_that_are_held_through_a_jump_are_told_again_on_landing() {
    let mut scene = runner();
    scene.mirror.player_mut().unwrap().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
    scene.wait(0.5);
    assert!(scene.mirror.jump(0.1).unwrap());
    let before = states(&mut scene);
    scene.wait(1.5);
    assert_eq!((before.len(), states(&mut scene)), (1, before));
}

#[test]
fn opposite_keys_stack() {
    let (a, d) = (Motion::TURN_LEFT, Motion::TURN_RIGHT);
    let (w, s) = (Motion::WALK_FORWARD, Motion::WALK_BACKWARDS);
    let (z, c) = (Motion::SIDE_STEP_LEFT, Motion::SIDE_STEP_RIGHT);
    for (first, second) in [(a, d), (d, a), (w, s), (s, w), (z, c)] {
        for (up, left) in [(first, second), (second, first)] {
            let mut scene = runner();
            let mut player = scene.mirror.player_mut().unwrap();
            for key in [first, second, second] {
                player.press(key, Hold::Default).unwrap();
            }
            player.release(up).unwrap();
            let told = states(&mut scene).pop().unwrap();
            let down = told.turn.command.or(told.forward.command).or(told.sidestep.command);
            assert_eq!(down, Some(left));
            scene.mirror.player_mut().unwrap().release(left).unwrap();
            assert_eq!(states(&mut scene), [RawState::default()]);
        }
    }
}

#[test]
fn login_complete_is_due_once_for_a_login_and_once_for_each_teleport() {
    let mut scene = Scene::empty();
    let login = Message::PlayerCreate { object: PLAYER };
    scene.hear(login.clone());
    assert!(!scene.mirror.is_login_complete_due());
    scene.hear(create(PLAYER, human(at(50.0, 50.0))));
    let bytes = scene.mirror.take_login_complete().unwrap().encode();
    assert_eq!(bytes, [0xB1, 0xF7, 0, 0, 1, 0, 0, 0, 0xA1, 0, 0, 0]);
    assert_eq!(LoginComplete::decode(&bytes), Some(LoginComplete { action_seq: 1 }));
    assert_eq!(Message::decode(&bytes), Ok(None));
    scene.hear(login);
    assert_eq!(scene.mirror.take_login_complete(), None);

    for seq in [1, 2] {
        let teleport = Message::PlayerTeleport { teleport_seq: Seq(seq) };
        let arrival = PositionUpdate { teleport_seq: Seq(seq), ..update(seq, at(90.0, 50.0)) };
        let mut messages = [teleport, place(PLAYER, arrival)];
        messages.rotate_left(usize::from(seq - 1));
        scene.hear(messages[0].clone());
        assert!(!scene.mirror.is_login_complete_due());
        scene.hear(messages[1].clone());
        scene.wait(0.1);
        assert!(scene.mirror.take_outgoing().iter().all(|it| it.client_report().is_some()));
        assert!(scene.mirror.take_login_complete().is_some());
        for again in messages {
            scene.hear(again);
        }
        assert_eq!(scene.mirror.take_login_complete(), None);
    }
}

#[test]
fn the_position_is_told_afresh_on_leaving_portal_space() {
    let mut scene = Scene::new();
    for (seq, hidden) in [(1, PhysicsState::HIDDEN.0), (2, 0)] {
        let state = PhysicsState(PhysicsState::GRAVITY.0 | hidden);
        let (instance_seq, state_seq) = (Seq(0), Seq(seq));
        scene.hear(Message::SetState { object: PLAYER, state, instance_seq, state_seq });
        scene.wait(0.1);
        assert_eq!(scene.mirror.take_outgoing().len(), usize::from(hidden == 0));
    }
}

#[test]
fn update_object_rebuilds_whatever_its_counters_but_leaves_the_player_in_place() {
    let mut scene = Scene::new();
    scene.hear(order(OTHER, 5, running(None)));
    scene.hear(place(OTHER, PositionUpdate { instance_seq: Seq(0), ..update(9, at(61.0, 50.0)) }));
    let former = scene.mirror.body_of(OTHER).unwrap();
    let state = PhysicsState(PhysicsState::GRAVITY.0 | PhysicsState::ETHEREAL.0);
    for object in [OTHER, PLAYER] {
        let description = Description { state, ..human(at(70.0, 70.0)) }.into();
        assert_eq!(scene.hear(Message::UpdateObject { object, description }), Outcome::Applied);
        assert!(scene.body(object).is_ethereal());
    }
    scene.wait(0.5);
    assert_eq!(scene.body(OTHER).position(), at(70.0, 70.0));
    assert_eq!(scene.body(PLAYER).position(), at(50.0, 50.0));
    assert_eq!(scene.mirror.object_of(former), None);
    assert_eq!(scene.mirror.object_of(scene.body(OTHER).id()), Some(OTHER));
}

#[test]
fn the_jump_that_ace_reads_has_no_position() {
    let mut bytes = [0xF7B1, 7, 0xF61B].map(u32::to_le_bytes).concat();
    bytes.extend([0.5, 0.0, 8.0, 6.0].map(f32::to_le_bytes).concat());
    bytes.extend([1, 2, 3, 4, 0, 0, 0, 0].map(u16::to_le_bytes).concat());
    let jump = Message::decode(&bytes).unwrap().unwrap();
    let Message::Jump { extent: 0.5, report, .. } = jump else { panic!("{jump:?}") };
    assert_eq!((report.has_position(), report.stamps.teleport_seq), (false, Seq(3)));
    assert_eq!(jump.encode().unwrap(), bytes);
    let mut line = String::new();
    jump.write_json(None, &mut line);
    assert!(line.contains("\"teleport_seq\":3") && !line.contains("cell"), "{line}");
}

#[test]
fn a_fast_runner_reports_before_the_leash_slows_it() {
    let mut scene = Scene::new();
    scene.mirror.set_skills(Skills::default().with_run_rate(4.0)).unwrap();
    scene.mirror.player_mut().unwrap().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
    let (mut free, mut seq) = (scene.mirror.clone(), 0);
    for _ in 0..120 {
        for message in scene.mirror.take_outgoing() {
            seq += 1;
            scene.hear(place(PLAYER, update(seq, message.client_report().unwrap().position)));
        }
        scene.wait(TICK);
        free.tick(TICK).unwrap();
    }
    assert_near(scene.metres_from(PLAYER, free.player_mut().unwrap().position()), 0.0, 1e-3);
}
