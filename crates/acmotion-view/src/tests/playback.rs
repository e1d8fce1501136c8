//! Playing, seeking and saving a run, a motion or a capture.

use super::*;

#[test]
fn any_play_with_rewinds_is_saved_as_a_scenario_that_repeats_it() {
    use egui::Key::*;
    let keys = [W, W, X, A, D, Z, C, ShiftLeft, Space, Q];
    for (seed, place) in (0..).zip(["door", "hall", "balcony", "dungeon"]) {
        let (mut random, mut log) = (fastrand::Rng::with_seed(seed), Log::default());
        let mut viewer = play(world(), place, &mut log);
        for _ in 0..120 {
            let key = random.choice(keys).unwrap();
            match random.u32(0..24) {
                0 => viewer.press(R),
                1 => viewer.press(Comma),
                2 => viewer.playback.controls.release_all(),
                3 => {
                    let run = Some(random.u32(0..800));
                    viewer.playback.commands.push(Command::Skills {
                        run,
                        jump: None,
                        burden: None,
                    });
                }
                4 => {
                    viewer.panel.destination = random.choice(demo::PLACES).unwrap().1.into();
                    viewer.act(Action::GoTo);
                }
                5..14 => viewer.press(key),
                _ => viewer.playback.controls.release(key),
            }
            viewer.run(random.u32(1..9));
        }
        viewer.press(F5);
        let (end, hash) = (viewer.position(), viewer.playback.session.world().hash());
        drop(viewer);

        let scenario: Scenario = log.saved.unwrap().parse().unwrap();
        assert!(scenario.bodies[0].script.len() > 20, "from {place}");
        let mut runner = Runner::new(&scenario, world()).unwrap();
        while !runner.is_done() {
            runner.step().unwrap();
        }
        assert_eq!((runner.body(0).position(), runner.world().hash()), (end, hash), "from {place}");
    }
}

#[test]
fn every_tick_of_a_long_run_can_be_sought() {
    let mut log = Log::default();
    let mut viewer = play(world(), "start", &mut log);
    viewer.press(Key::W);
    viewer.press(Key::D);
    // Long enough for the snapshots to be thinned.
    let mut path = vec![viewer.position()];
    for _ in 0..8300 {
        viewer.run(1);
        path.push(viewer.position());
    }
    let mut random = fastrand::Rng::with_seed(6);
    for tick in (0..20).map(|_| random.u32(0..8300)).chain([0, 8300, 64, 63]) {
        viewer.playback.seek(tick);
        viewer.playback.pursue(None).unwrap();
        assert_eq!(viewer.position(), path[tick as usize], "tick {tick}");
    }
}

#[test]
fn the_frame_rate_changes_no_tick_and_every_frame_moves_evenly() {
    let ends = [24, 60, 144].map(|rate| {
        let mut log = Log::default();
        let mut viewer = play(world(), "start", &mut log);
        viewer.press(Key::W);
        // It plays one frame of its clip in some ticks and two in others.
        let skill = Command::Skills { run: Some(60), jump: None, burden: None };
        viewer.playback.commands.push(skill);
        (0..60).for_each(|_| viewer.run(1));
        let pace = 4.0 * viewer.playback.session.subject().unwrap().motion_state().forward_speed;
        let drawn = |viewer: &Viewer| viewer.playback.poses.iter().next().unwrap().position;
        for _ in 0..rate {
            let before = drawn(&viewer);
            viewer.playback.run_for(1.0 / f64::from(rate), None, |_| ()).unwrap();
            let speed = before.distance_to(&drawn(&viewer)) * rate as f32;
            assert!(
                (0.98..1.02).contains(&(speed / pace)),
                "{speed} m/s, not {pace}, at {rate} frames a second"
            );
        }
        viewer.position()
    });
    assert_eq!(ends, [ends[0]; 3]);
}

#[test]
fn a_new_run_skill_in_mid_stride_shows_no_twitch() {
    let longest_move = |skill: &dyn Fn(u32) -> Option<u32>| {
        let mut log = Log::default();
        let mut viewer = play(world(), "road", &mut log);
        viewer.press(Key::W);
        viewer.run(60);
        let mut longest = 0.0_f32;
        for tick in 0..120 {
            let before = viewer.parts();
            let change =
                skill(tick).map(|run| Command::Skills { run: Some(run), jump: None, burden: None });
            viewer.playback.commands.extend(change);
            viewer.run(1);
            let moves =
                before.iter().zip(viewer.parts()).map(|(a, b)| (a.origin - b.origin).length());
            longest = moves.fold(longest, f32::max);
        }
        longest
    };
    let steady = longest_move(&|tick| (tick == 0).then_some(300));
    let dragged = longest_move(&|tick| Some(300 - tick % 40 * 7));
    assert!(dragged > 0.01 && dragged < steady * 1.05, "{dragged} m against {steady} m");
}

#[test]
fn a_motion_is_picked_and_scrubbed_while_the_run_waits() {
    let (mut log, at): (_, Location) =
        (Log::default(), demo::place("start").unwrap().parse().unwrap());
    let session = Session::live(world(), Actor::human("player", at)).unwrap();
    let options = Options { motion: Some("wave".into()), tick: Some(12), ..Options::default() };
    let mut viewer = Viewer::new(session, &options, &mut log).unwrap();
    viewer.press(Key::Period);
    viewer.advance(0.2);

    let assets = world().assets().clone();
    let mut waving = Sequencer::from_assets(&assets, SetupId::HUMAN, MotionTableId::HUMAN).unwrap();
    waving.play_action("Wave".parse().unwrap(), 1.0).unwrap();
    let (preview, expected) =
        (viewer.preview.as_ref().unwrap(), waving.advance(13.0 / 30.0).unwrap());
    assert_eq!((preview.frame(), viewer.playback.session.tick()), ((13, 48), 0));
    assert!(
        preview.pose().1.iter().zip(expected).all(|(a, b)| (a.origin - b.origin).length() < 1e-3)
    );

    viewer.panel.picker.setup = "the moon".into();
    viewer.act(Action::PreviewTyped);
    assert_eq!(viewer.preview.as_ref().unwrap().setup, SetupId::HUMAN);
    (viewer.panel.picker.setup, viewer.panel.picker.table) = ("0x02000002".into(), "".into());
    viewer.act(Action::PreviewTyped);
    [Key::Tab, Key::Period, Key::Home].into_iter().for_each(|key| viewer.press(key));
    viewer.compose_whole(0.0, SCREEN);
    assert_eq!(viewer.preview.as_ref().unwrap().pose().1.len(), 1);

    viewer.press(Key::M);
    viewer.advance(0.2);
    assert!(viewer.preview.is_none() && viewer.playback.session.tick() > 0);
}

#[test]
fn a_capture_has_labels_its_own_cells_and_its_partings() {
    use acmotion_net::*;
    let (me, monster) = (ObjectId(0x5000_0001), ObjectId(0x8000_0002));
    let at = |y| Position::new(acmotion::CellId(0x0297_0107), acmotion::Vec3::new(40.0, y, -24.0));
    let create = |object, y, activity, seq| {
        let (state, position, motion_table) =
            (PhysicsState::GRAVITY, Some(at(y)), Some(MotionTableId::HUMAN));
        let seqs = Seqs { position: Seq(seq), ..Seqs::default() };
        let description =
            Description { state, position, motion_table, activity, seqs, ..Default::default() };
        Message::CreateObject { object, description: description.into() }
    };
    let forward_command = Some(acmotion::Motion::DEAD.into());
    let kind =
        MovementKind::Interpreted(InterpretedState { forward_command, ..Default::default() });
    let movement = Movement { stance: acmotion::Motion::NON_COMBAT.into(), kind };
    let zero = Seq(0);
    let position = PositionUpdate {
        position: at(-35.0),
        velocity: None,
        placement: None,
        contact: true,
        instance_seq: zero,
        position_seq: Seq(1),
        teleport_seq: zero,
        force_position_seq: zero,
    };
    let mut writer = CaptureWriter::new(Vec::new()).unwrap();
    for (time, message) in [
        (0.0, Message::PlayerCreate { object: me }),
        (0.0, create(me, -40.0, None, 0)),
        (0.0, create(monster, -37.0, Some(Activity::Moving { movement, autonomous: false }), 0)),
        (1.0, Message::UpdatePosition { object: monster, position }),
        (2.0, Message::DeleteObject { object: monster, instance_seq: zero }),
    ] {
        writer.write(time, &message).unwrap();
    }
    let file = writer.finish().unwrap();
    let messages = Capture::new(&file[..]).unwrap().filter_map(|entry| match entry.unwrap() {
        Entry::Message(captured) => Some(captured),
        Entry::Warning(_) => None,
    });
    let mut options = ReplayOptions::default();
    (options.ground, options.player) = (Ground::Level, Some(me));
    let replay =
        Replay::new(Assets::new(demo::LevelGround::new(0.0).unwrap()), messages.collect(), options);
    let mut log = Log::default();
    let mut viewer = show(Session::capture(replay, Ground::Level), &mut log);
    viewer.compose_whole(0.0, SCREEN);
    let names: Vec<_> = viewer.scene.names.iter().map(|it| (&*it.text, it.at.z > 1.0)).collect();
    assert_eq!(names, [("player 0x50000001", true), ("dead creature 0x80000002", false)]);

    viewer.playback.session.search_partings(None);
    viewer.press(Key::N);
    let session = &viewer.playback.session;
    assert_eq!(
        (session.tick(), session.followed_object(), session.partings().len()),
        (31, Some(monster), 1)
    );
    assert_eq!(session.run().location(session.subject().unwrap()).unwrap().cell, at(0.0).cell);
}
