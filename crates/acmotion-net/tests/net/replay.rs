//! Captures that are written here, read back and replayed.

use acmotion::{Assets, CellId, EventKind, Hold, Motion, MotionNumbering, Position, Skills, Vec3};
use acmotion_build::Landblock;
use acmotion_net::*;

use crate::scene::*;

fn captured(messages: &[(f64, Message)]) -> Vec<Captured> {
    let mut writer = CaptureWriter::new(Vec::new()).unwrap();
    messages.iter().for_each(|(time, message)| writer.write(*time, message).unwrap());
    let file = writer.finish().unwrap();
    let entries = Capture::new(&file[..]).unwrap().map(|entry| match entry.unwrap() {
        Entry::Message(found) => found,
        Entry::Warning(warning) => panic!("{warning}"),
    });
    entries.collect()
}

fn on_level_ground(messages: Vec<Captured>) -> Replay {
    let mut options = ReplayOptions::default();
    options.ground = Ground::Level;
    Replay::new(level_ground(), messages, options)
}

fn finish(mut replay: Replay) -> Vec<Score> {
    while replay.step().unwrap() {
        assert!(replay.refusals().is_empty(), "{:?}", replay.refusals());
    }
    replay.scores()
}

/// What a mirror sends while its player runs, turns and jumps, with a server's late echoes. It
/// starts in mid-session: nothing names or describes the player.
fn session() -> Vec<(f64, Message)> {
    let mut scene = Scene::new();
    scene.mirror.set_skills(Skills::default().with_run_rate(2.5)).unwrap();
    let (mut messages, mut answers) = (Vec::new(), Vec::new());
    for tick in 0..240u16 {
        let mut player = scene.mirror.player_mut().unwrap();
        match tick {
            0 => drop(player.press(Motion::WALK_FORWARD, Hold::Run).unwrap()),
            40 => drop(player.press(Motion::TURN_LEFT, Hold::Run).unwrap()),
            60 => drop(player.release(Motion::TURN_LEFT).unwrap()),
            100 => assert!(scene.mirror.jump(0.8).unwrap()),
            180 => drop(player.release(Motion::WALK_FORWARD).unwrap()),
            _ => {}
        }
        let time = f64::from(tick) / 30.0;
        for message in scene.mirror.take_outgoing() {
            let position = message.client_report().unwrap().position;

            messages.push((time, message));
            let answer = place(PLAYER, update(tick + 1, position));
            messages.push((time + 4.0 / 30.0, answer.clone()));
            answers.push((tick + 4, answer));
        }
        // The answers move the leash, so they must come as late here as in the capture.
        for (_, answer) in answers.extract_if(.., |(due, _)| *due == tick) {
            scene.hear(answer);
        }
        scene.wait(TICK);
    }
    messages.push((0.15, echo(PLAYER, 1, running(Some(2.5)))));
    messages.push((0.2, echo(OTHER, 1, running(Some(4.0)))));
    messages.sort_by(|a, b| a.0.total_cmp(&b.0));
    messages
}

#[test]
fn a_change_of_speed_in_mid_run_keeps_the_cursor_and_the_footsteps() {
    const RUN_FRAMES: f64 = 24.0;
    let mut replay = on_level_ground(captured(&[
        (0.0, create(OTHER, human(at(60.0, 10.0)))),
        (0.0, echo(OTHER, 1, running(Some(1.25)))),
        (3.1, echo(OTHER, 2, running(Some(2.25)))),
        (6.0, echo(OTHER, 3, running(Some(2.25)))),
    ]));
    // From 1 s on, in the cycle: the frames played, the metres north and the footsteps.
    let (mut frames, mut norths, mut footsteps) = (Vec::<f64>::new(), Vec::new(), Vec::new());
    let mut cycle = None;
    while replay.step().unwrap() {
        if replay.time() < 0.99 {
            continue;
        }
        let body = replay.world().bodies().next().unwrap();
        let (animation, cursor) = body.playing().unwrap();
        assert_eq!(*cycle.get_or_insert(animation), animation);
        let played =
            frames.last().map_or(cursor, |last| last + (cursor - last).rem_euclid(RUN_FRAMES));
        frames.push(played);
        norths.push(body.position().origin.y);
        let hooks =
            replay.world().events().iter().filter(|it| matches!(it.kind, EventKind::Hook(_)));
        footsteps.extend(hooks.map(|_| played));
    }

    let change = 63;
    for (tick, pair) in frames.windows(2).enumerate() {
        let speed = if tick < change { 1.25 } else { 2.25 };
        assert_near((pair[1] - pair[0]) as f32, speed, 1e-4);
    }
    // A foot falls every 12 frames, so each half cycle has exactly one footstep.
    let halves: Vec<i32> = footsteps.iter().map(|frame| (frame / 12.0) as i32).collect();
    assert!(
        halves.len() >= 22 && halves.windows(2).all(|pair| pair[1] == pair[0] + 1),
        "{halves:?}"
    );
    assert_near((norths[change] - norths[change - 60]) / 2.0, 4.0 * 1.25, 0.07);
    assert_near((norths[change + 60] - norths[change]) / 2.0, 4.0 * 2.25, 0.07);
}

#[test]
fn a_mirrors_own_session_replays_exactly_from_its_echoes_alone() {
    let replay = on_level_ground(captured(&session()));
    assert_eq!(replay.recorder(), Recorder::Echoed(PLAYER));
    let scores = finish(replay);
    let [Score { object: PLAYER, all, moving: Some(moving), parting: None, .. }] = scores[..]
    else {
        panic!("{scores:?}")
    };
    assert!(all.worst < 0.001 && moving.reports >= 8, "{scores:?}");
}

#[test]
fn the_recorder_is_named_given_or_missing() {
    let recorder = |messages: &[(f64, Message)], player| {
        let mut options = ReplayOptions::default();
        options.player = player;
        Replay::new(level_ground(), captured(messages), options).recorder()
    };
    let (from_client, from_server): (Vec<_>, Vec<_>) =
        session().into_iter().partition(|(_, message)| message.client_report().is_some());
    let with_login = [vec![(0.0, Message::PlayerCreate { object: OTHER })], session()].concat();
    assert_eq!(recorder(&with_login, None), Recorder::Named(OTHER));
    assert_eq!(recorder(&session(), Some(OTHER)), Recorder::Given(OTHER));
    assert_eq!(recorder(&from_client, None), Recorder::Unknown);
    assert_eq!(recorder(&from_server, None), Recorder::Silent);
}

#[test]
fn of_two_clients_captured_together_one_is_replayed() {
    let alone = captured(&session());
    let mut together = alone.clone();
    for mut foreign in
        captured(&[(0.0, order(PLAYER, 9, standing())), (2.0, order(PLAYER, 10, standing()))])
    {
        foreign.client.set_port(1);
        together.push(foreign);
    }
    together.sort_by(|a, b| a.time.total_cmp(&b.time));
    let replay = on_level_ground(together);
    assert_eq!(replay.other_clients(), 1);
    assert_eq!(finish(replay), finish(on_level_ground(alone)));
}

#[test]
fn the_errors_are_summarised_and_stale_reports_and_teleports_are_not_among_them() {
    // It stands still, and each report is a little further from the last: 0.1 m, 0.2 m and so on.
    let report = |n: u16| update(n, at(60.0, 10.0 + f32::from(n * (n + 1)) * 0.05));
    let mut messages: Vec<_> = (0..=20).map(|n| (f64::from(n), place(OTHER, report(n)))).collect();
    messages.push((21.0, place(OTHER, report(3))));
    messages.push((22.0, place(OTHER, PositionUpdate { teleport_seq: Seq(1), ..report(40) })));
    let score = finish(on_level_ground(captured(&messages))).remove(0);
    assert_eq!(score.all.reports, 20);
    assert_near(score.all.median, 1.05, 0.05);
    assert_near(score.all.p95, 1.9, 0.05);
    assert_near(score.all.worst, 2.0, 0.05);
    assert!((5.0..=6.0).contains(&score.parting.unwrap().time));
}

#[test]
fn a_parting_names_what_the_sweep_met() {
    let wall = Landblock::flat(0xA9B4, 0.0).with_block([50.0, 14.0, 0.0], [70.0, 15.0, 3.0]);
    let assets = Assets::new(acmotion_build::world(&[wall]).unwrap());
    let messages = captured(&[
        (0.0, create(OTHER, human(at(60.0, 10.0)))),
        (0.0, echo(OTHER, 1, running(None))),
        (2.0, place(OTHER, update(1, at(60.0, 17.8)))),
    ]);
    let on_the_map = finish(Replay::new(assets, messages.clone(), ReplayOptions::default()));
    let reason = on_the_map[0].parting.as_ref().unwrap().reason().to_string();
    assert!(
        reason.contains("the report 7.80 m") && reason.contains("a wall facing south"),
        "{reason}"
    );
    assert_eq!(finish(on_level_ground(messages))[0].parting, None);

    // The JSON keeps its words when those for people change.
    let mut miss = on_the_map[0].parting.clone().unwrap();
    miss.hindrance.as_mut().unwrap().obstacle = None;
    let (fixed, plain) = (miss.reason().to_string(), format!("{:#}", miss.reason()));
    assert!(fixed.ends_with("7.80 m; blocked by what it ran into before"), "{fixed}");
    assert!(plain.starts_with("it moved 7.80 m") && plain.ends_with("that it hit"), "{plain}");
}

#[test]
fn level_ground_takes_any_floor_of_a_dungeon_at_the_edge_of_the_map() {
    let room = |y, z| Position::new(CellId(0x0100_0123), Vec3::new(20.0, y, z));
    let mut replay = on_level_ground(captured(&[
        (0.0, create(OTHER, human(room(-196.0, -11.995)))),
        (0.0, create(ObjectId(3), human(room(-194.0, 6.005)))),
        (0.0, echo(OTHER, 1, running(None))),
        (2.0, place(OTHER, update(1, room(-188.2, -11.995)))),
    ]));
    while replay.step().unwrap() {}
    let [Comparison { predicted, reported, error, .. }] = replay.comparisons() else { panic!() };
    assert_eq!(predicted.cell, reported.cell);
    assert_near(predicted.distance_to(reported), *error, 1e-3);
    assert_near(*error, 0.0, 0.3);
}

#[test]
fn a_long_silence_or_a_clock_set_back_costs_no_time() {
    let times = [1e6, 1e6 + 1.0, 3e9, 5.0, 6.0];
    let messages: Vec<_> =
        (0..).zip(times).map(|(n, time)| (time, place(OTHER, update(n, at(60.0, 10.0))))).collect();
    let mut replay = on_level_ground(captured(&messages));
    let ticks = (0..2000).take_while(|_| replay.step().unwrap()).count();
    assert!((960..970).contains(&ticks), "{ticks}");
    assert_eq!(replay.scores()[0].all.reports, 4);
}

#[test]
fn a_message_that_the_engine_refuses_is_skipped_and_told() {
    let mut replay = on_level_ground(captured(&[
        (0.0, create(OTHER, human(at(60.0, 10.0)))),
        (0.0, echo(OTHER, 1, running(Some(f32::NAN)))),
        (1.0, place(OTHER, update(1, at(60.0, 10.0)))),
    ]));
    replay.step().unwrap();
    assert!(replay.refusals()[0].error.to_string().contains("forward speed"));
    assert_eq!(finish(replay)[0].all.worst, 0.0);
}

#[test]
fn a_second_login_starts_afresh_and_a_repeated_greeting_does_not() {
    let report = |action_seq, position| Message::AutonomousPosition {
        report: ClientReport { action_seq, position, stamps: Stamps::default() },
        contact: true,
    };
    let (first, second) = (at(10.0, 10.0), at(150.0, 10.0));
    let greeting = || Message::PlayerCreate { object: PLAYER };
    let mut replay = on_level_ground(captured(&[
        (0.0, greeting()),
        (0.0, create(PLAYER, human(first))),
        (0.0, create(OTHER, human(first))),
        (1.0, report(1, first)),
        (2.0, greeting()),
        (3.0, report(2, first)),
        (4.0, greeting()),
        (4.0, create(PLAYER, human(second))),
        (5.0, report(1, second)),
    ]));
    while replay.step().unwrap() {
        assert_eq!(replay.mirror().object(OTHER).is_some(), replay.time() < 3.99);
    }
    assert_eq!((replay.scores()[0].all.reports, replay.scores()[0].all.worst), (3, 0.0));
}

#[test]
fn a_parting_says_when_no_motion_was_sent() {
    let reports = [(0.0, 1, 10.0), (1.0, 2, 20.0)];
    let messages = reports.map(|(time, seq, y)| (time, place(OTHER, update(seq, at(60.0, y)))));
    let parting = finish(on_level_ground(captured(&messages))).remove(0).parting.unwrap();
    assert!(parting.reason().to_string().ends_with("the server had sent no motion for it"));
}

#[test]
fn a_landing_on_a_ledge_that_level_ground_lacks_still_skids() {
    let report = |y, z| {
        let position = Position { origin: Vec3::new(10.0, y, z), ..at(10.0, y) };
        ClientReport { action_seq: 1, position, stamps: Stamps::default() }
    };
    let standing = |y, z| Message::AutonomousPosition { report: report(y, z), contact: true };
    let velocity = Vec3::new(0.0, 3.0, 9.8);
    let scores = finish(on_level_ground(captured(&[
        (0.0, Message::Jump { extent: 1.0, velocity, report: report(10.0, 0.005) }),
        (1.2, standing(13.6, 4.705)),
        // Friction leaves a twentieth of the speed after a second.
        (2.2, standing(13.6 + 3.0 * 0.95 / 20f32.ln(), 4.705)),
    ])));
    assert_eq!(scores[0].all.reports, 2);
    assert_near(scores[0].all.worst, 0.0, 0.1);
}

#[test]
fn a_stand_in_runs_at_the_humans_speed_whatever_its_scale() {
    let scores = finish(on_level_ground(captured(&[
        (0.0, create(OTHER, Description { scale: Some(1.5), ..human(at(60.0, 10.0)) })),
        (0.0, echo(OTHER, 1, running(None))),
        (2.0, place(OTHER, update(1, at(60.0, 17.8)))),
    ])));
    assert_near(scores[0].all.worst, 0.0, 0.3);
}

#[test]
fn an_old_servers_motions_are_renumbered() {
    let sit = Motion(0x4300_013D);
    let old = MotionNumbering::Last.translate(sit.0, MotionNumbering::Before2014).unwrap();
    let state = InterpretedState {
        forward_command: Some(Motion(old).into()),
        ..InterpretedState::default()
    };
    let messages = captured(&[
        (0.0, create(OTHER, human(at(60.0, 10.0)))),
        (0.1, echo(OTHER, 1, MovementKind::Interpreted(state))),
    ]);
    let forward = |numbering| {
        let mut options = ReplayOptions::default();
        (options.ground, options.numbering) = (Ground::Level, numbering);
        let mut replay = Replay::new(level_ground(), messages.clone(), options);
        while replay.step().unwrap() {}
        replay.world().bodies().next().unwrap().motion_state().forward
    };
    assert_eq!(forward(MotionNumbering::Before2014), sit);
    assert_ne!(forward(MotionNumbering::Last), sit);
}
