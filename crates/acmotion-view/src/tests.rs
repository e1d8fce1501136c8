//! The viewer as a whole, on the demo world, with no window and no adapter.

use acmotion::{
    Assets, BodyDef, BodyKind, Frame, Location, MotionTableId, Position, Sequencer, SetupId, World,
};
use acmotion_build::demo;
use acmotion_dat::records::{LandBlockInfo, Setup};
use acmotion_dat::{FileKind, RecordSet};
use acmotion_scenario::{Actor, Command, Runner, Scenario};
use egui::Key;

use crate::controls::Action;
use crate::layout::Layout;
use crate::viewer::Viewer;
use crate::{Host, Options, Orbit, Overlay, Session, Spawn};

const FRAME: f64 = 1.0 / 60.0;
const SCREEN: [f32; 2] = [1280.0, 720.0];

#[derive(Default)]
struct Log {
    lines: Vec<String>,
    saved: Option<String>,
}

impl Host for Log {
    fn say(&mut self, line: &str) {
        self.lines.push(line.into());
    }

    fn save(&mut self, scenario: &Scenario) -> Result<String, String> {
        self.saved = Some(scenario.to_json());
        Ok("a file".into())
    }

    fn ticked(&mut self, _: &Runner) {}
}

fn world() -> World {
    static ASSETS: std::sync::OnceLock<Assets> = std::sync::OnceLock::new();
    World::new(ASSETS.get_or_init(|| Assets::new(demo::world())).clone())
}

fn show(session: Session, log: &mut Log) -> Viewer<'_> {
    let options = Options::default();
    Viewer::new(session, &options, log).unwrap()
}

fn play<'a>(world: World, place: &str, log: &'a mut Log) -> Viewer<'a> {
    let at: Location = demo::place(place).unwrap().parse().unwrap();
    show(Session::live(world, Actor::human("player", at)).unwrap().with_places(demo::PLACES), log)
}

impl Viewer<'_> {
    fn press(&mut self, key: Key) {
        self.key_down(key, false);
        self.playback.pursue(None).unwrap();
    }

    fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| _ = self.playback.tick().unwrap());
        self.playback.pose().unwrap();
    }

    fn position(&self) -> Position {
        self.playback.session.subject().unwrap().position()
    }

    fn parts(&self) -> Vec<Frame> {
        self.playback.poses.iter().next().unwrap().parts.to_vec()
    }

    fn instances(&self) -> usize {
        self.scene.list.batches().iter().map(|batch| batch.in_view().len()).sum()
    }
}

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
fn the_camera_never_looks_through_the_map() {
    let mut random = fastrand::Rng::with_seed(6);
    for (place, _) in demo::PLACES {
        let mut log = Log::default();
        let mut viewer = play(world(), place, &mut log);
        viewer.press(Key::W);
        for frame in 0..150 {
            if frame % 30 == 29 {
                viewer.press(random.choice([Key::A, Key::D, Key::Space]).unwrap());
            } else if frame % 30 == 10 {
                viewer.playback.controls.release_all();
                viewer.press(Key::W);
            }
            let [around, above] = [360.0 * random.f32(), 160.0 * random.f32() - 80.0];
            viewer.scene.camera.orbit = Orbit { around, above, distance: 12.0 };
            viewer.playback.run_for(0.05, None, |_| ()).unwrap();
            viewer.compose(0.5, SCREEN);

            let (lens, body) =
                (viewer.scene.list.lens, viewer.playback.poses.iter().next().unwrap().position);
            let chest = Position { origin: body.origin.with_z(body.origin.z + 1.35), ..body };
            let focus = Position { origin: lens.focus, ..body };
            for (from, to) in [(chest, lens.focus), (focus, lens.eye)] {
                let hit = viewer.playback.session.world().cast(from, to - from.origin, 0.0);
                assert_eq!(hit.unwrap(), None, "from {place}, in frame {frame}: {lens:?}");
            }
        }
    }
}

#[test]
fn a_bad_location_is_refused_and_moves_nobody() {
    let mut log = Log::default();
    let mut viewer = play(world(), "door", &mut log);
    let door = viewer.position();
    for text in ["", "the moon", "0xA9B40199 [1 2 3]", "90N 90W", "0xA9B40101 [nan 0 0]"] {
        viewer.panel.destination = text.into();
        viewer.act(Action::GoTo);
        assert!(viewer.panel.refusal.take().is_some(), "{text}");
        assert_eq!(viewer.panel.destination, "");
        assert_eq!((viewer.position(), viewer.playback.session.length()), (door, 0));
    }
    viewer.panel.destination = " Cellar".into();
    viewer.act(Action::GoTo);
    assert_eq!((viewer.position().cell.0, &viewer.panel.refusal), (0xA9B4_010A, &None));
}

#[test]
fn a_missing_or_broken_model_or_texture_draws_a_stand_in_and_warns_once() {
    let draw = |records: RecordSet| {
        let mut log = Log::default();
        let mut viewer = play(World::new(Assets::new(records)), "door", &mut log);
        (0..3).for_each(|_| viewer.compose_whole(FRAME as f32, SCREEN));
        let instances = viewer.instances();
        drop(viewer);
        (instances, log.lines)
    };
    let whole = demo::world();
    let (instances, warnings) = draw(whole.clone());
    assert!(instances > 16 && warnings.is_empty(), "{instances}: {warnings:?}");

    let house = whole.get::<LandBlockInfo>(0xA9B4_FFFE).unwrap().unwrap().buildings[0].model;
    let first = |kind| whole.iter(FileKind::Portal).map(|(id, _)| id).find(|id| id >> 24 == kind);
    let limb = whole.get::<Setup>(SetupId::HUMAN.0).unwrap().unwrap().parts[0];
    for id in [house, limb, first(0x05).unwrap(), first(0x08).unwrap()] {
        let (mut missing, mut broken) = (whole.clone(), whole.clone());
        let mut bytes = missing.remove(FileKind::Portal, id).unwrap();
        bytes.truncate(5);
        broken.insert_bytes(FileKind::Portal, id, bytes);
        for (drawn, warnings) in [draw(missing), draw(broken)] {
            let [warning] = &warnings[..] else { panic!("0x{id:08X}: {warnings:?}") };
            assert!(warning.contains(&format!("0x{id:08X} is drawn as a stand-in")), "{warning}");
            assert_eq!(drawn, instances);
        }
    }
}

#[test]
fn a_static_plays_its_default_animation_and_a_marker_is_not_drawn() {
    use acmotion_dat::records::{self, Animation, DegradeLevel, DegradeTable, GfxObj, KeyFrame};
    let mut records = demo::world();
    let mut info: LandBlockInfo = records.get(0xA9B4_FFFE).unwrap().unwrap();
    let limb = records.get::<Setup>(SetupId::HUMAN.0).unwrap().unwrap().parts[0];
    let mesh = GfxObj { id: 0x0100_7000, ..records.get(limb).unwrap().unwrap() };
    let key = |z| KeyFrame { parts: vec![records::Frame::at([0.0, 0.0, z])], hooks: Vec::new() };
    let frames = (0..60).map(|frame| key(frame as f32 / 30.0)).collect();
    let (id, parts, default_animation) = (0x0200_7000, vec![mesh.id], 0x0300_7000);
    let rising = Animation { id: default_animation, part_count: 1, frames, ..Default::default() };
    let frame = records::Frame::at([100.0, 72.0, 50.0]);
    info.objects.push(records::StaticObject { model: id, frame });
    records.insert(&info).unwrap();
    records.insert(&mesh).unwrap();
    records.insert(&rising).unwrap();
    records.insert(&Setup { id, parts, default_animation, ..Setup::default() }).unwrap();

    let heights = |records: &RecordSet| {
        let mut log = Log::default();
        let mut viewer = play(World::new(Assets::new(records.clone())), "start", &mut log);
        [0, 30].map(|ticks| {
            viewer.run(ticks);
            viewer.compose_whole(0.0, SCREEN);
            let all = viewer.scene.list.batches().iter().flat_map(|it| it.instances.concat());
            let mut origins = all.map(|instance| instance.origin);
            origins.find(|at| at[..2] == [100.0, 72.0]).map(|at| at[2].round())
        })
    };
    assert_eq!(heights(&records), [Some(50.0), Some(51.0)]);

    let levels = vec![DegradeLevel { model: mesh.id, mode: 1, ..DegradeLevel::default() }];
    records.insert(&DegradeTable { id: 0x1100_0001, levels }).unwrap();
    records.insert(&GfxObj { degrade: Some(0x1100_0001), ..mesh }).unwrap();
    assert_eq!(heights(&records), [None; 2]);
}

#[test]
fn a_dungeon_loads_alone_and_a_house_with_its_surroundings() {
    let loaded = |place| {
        let mut log = Log::default();
        let mut viewer = play(world(), place, &mut log);
        viewer.compose_whole(0.0, SCREEN);
        viewer.scene.streamer.asked_for()
    };
    assert_eq!([loaded("dungeon"), loaded("cellar")], [1, 25]);
}

#[test]
fn keys_change_the_speed_and_the_run_skill_within_their_ends() {
    let mut log = Log::default();
    let mut viewer = play(world(), "start", &mut log);
    [Key::Minus, Key::CloseBracket, Key::CloseBracket].into_iter().for_each(|it| viewer.press(it));
    viewer.run(1);
    let skill = |viewer: &Viewer| viewer.playback.session.subject().unwrap().skills().run;
    assert_eq!((viewer.playback.speed, skill(&viewer)), (0.5, 200));
    (0..20)
        .for_each(|_| [Key::Equals, Key::CloseBracket].into_iter().for_each(|it| viewer.press(it)));
    viewer.run(1);
    assert_eq!((viewer.playback.speed, skill(&viewer)), (8.0, 799));
}

#[test]
fn a_hidden_body_is_not_drawn() {
    let instances = |is_hidden| {
        let at: Location = demo::place("start").unwrap().parse().unwrap();
        let scenario = Scenario { bodies: vec![Actor::human("me", at)], ..Scenario::new(0.1, 1) };
        let mut runner = Runner::new(&scenario, world()).unwrap();
        let id = runner.id(0);
        runner.world_mut().body_mut(id).unwrap().set_hidden(is_hidden).unwrap();
        let mut log = Log::default();
        let mut viewer = show(Session::scenario(runner), &mut log);
        viewer.compose_whole(0.0, SCREEN);
        viewer.instances()
    };
    assert_eq!(instances(false), instances(true) + 15);
}

#[test]
fn a_crowd_adds_instances_and_no_draw_calls() {
    let count = |bodies: usize| {
        let at: Location = demo::place("start").unwrap().parse().unwrap();
        let bodies = (0..bodies).map(|index| Actor::human(index.to_string(), at)).collect();
        let runner = Runner::new(&Scenario { bodies, ..Scenario::new(0.1, 1) }, world()).unwrap();
        let mut log = Log::default();
        let mut viewer = show(Session::scenario(runner), &mut log);
        viewer.compose_whole(0.0, SCREEN);
        (viewer.scene.list.batches().len(), viewer.instances())
    };
    let ((batches, instances), crowd) = (count(1), count(200));
    assert_eq!(crowd, (batches, instances + 199 * 15));
}

#[test]
fn each_overlay_draws_and_the_sweep_names_the_wall() {
    let mut log = Log::default();
    let mut viewer = play(world(), "cellar", &mut log);
    viewer.press(Key::W);
    viewer.run(150);
    let ink = |viewer: &mut Viewer| {
        viewer.compose_whole(0.0, SCREEN);
        let ink = &viewer.scene.list.ink;
        ink.fills.len() + ink.lines.len() + ink.marks.len()
    };
    let plain = ink(&mut viewer);
    for (overlay, label) in Overlay::LABELS {
        viewer.act(Action::Overlay(overlay));
        assert!(ink(&mut viewer) > plain, "{label}");
        if overlay == Overlay::Sweep {
            let words = &viewer.scene.labels[0].text;
            assert!(words.contains("a wall facing east (polygon"), "{words}");
        }
        viewer.act(Action::Overlay(overlay));
        assert_eq!(ink(&mut viewer), plain, "{label}");
    }
}

#[test]
fn the_figure_fades_as_a_wall_or_a_shut_door_pushes_the_camera_in() {
    let seen_with_door = |metres_behind: f32, is_open| {
        let at: Location = "0xA9B40023 [100 66 50.005]".parse().unwrap();
        let scenario = Scenario { bodies: vec![Actor::human("me", at)], ..Scenario::new(0.1, 1) };
        let mut runner = Runner::new(&scenario, world()).unwrap();
        let behind = format!("0xA9B40023 [100 {} 50.3]", 66.0 - metres_behind).parse().unwrap();
        let door = BodyDef::new(BodyKind::Object, SetupId::HUMAN).fixed().ethereal(is_open);
        runner.world_mut().spawn(door.at(behind)).unwrap();
        let mut log = Log::default();
        let mut viewer = show(Session::scenario(runner), &mut log);
        viewer.compose_whole(0.0, SCREEN);
        let list = &viewer.scene.list;
        let opacity = list.blended().first().map(|it| it.instance.opacity);
        ((list.lens.eye - list.lens.focus).length(), list.lens.subject_opacity, opacity)
    };
    let (distance, opacity, blended) = seen_with_door(2.0, true);
    assert!(distance > 4.4 && opacity == 1.0 && blended.is_none());
    let (distance, opacity, blended) = seen_with_door(2.0, false);
    assert!(distance < 1.5 && (0.1..0.5).contains(&opacity) && blended == Some(opacity));
    assert_eq!(seen_with_door(1.0, false).1, 0.0);
}

#[test]
fn the_picture_the_panel_and_the_timeline_never_overlap() {
    for size in [[1.0, 1.0], [480.0, 270.0], [640.0, 480.0], [900.0, 560.0], [3840.0, 2160.0]] {
        let Layout { picture, panel, timeline, .. } = Layout::new(size.into(), true);
        assert!(picture.right() <= panel.left() && panel.bottom() <= timeline.top());
        let area = picture.area() + panel.area() + timeline.area();
        assert!(picture.area() >= area / 4.0 && area == size[0] * size[1], "{size:?}");
    }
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

#[test]
fn a_click_sends_the_player_a_pack_comes_after_it_and_the_saved_play_repeats_both() {
    let mut log = Log::default();
    let mut viewer = play(world(), "door", &mut log);
    viewer.compose(0.0, SCREEN);
    let hall: Position = demo::place("hall").unwrap().parse().unwrap();
    viewer.go_to_click(viewer.scene.list.lens.project(hall.origin).unwrap());
    viewer.run(8);
    viewer.compose(0.0, SCREEN);
    assert!(!viewer.scene.list.ink.marks.is_empty());
    viewer.run(60);
    assert!(viewer.position().distance_to(&hall) < 0.6, "{}", viewer.position());

    viewer.press(Key::K);
    viewer.run(20);
    viewer.press(Key::R);
    assert_eq!(viewer.playback.session.world().bodies().count(), 1);
    viewer.press(Key::K);
    viewer.run(400);
    let world = viewer.playback.session.world().clone();
    let near = world.bodies().filter(|it| it.position().distance_to(&viewer.position()) < 4.0);
    assert_eq!(near.count(), 7);

    viewer.press(Key::F5);
    drop(viewer);
    let mut runner = Runner::new(&log.saved.unwrap().parse().unwrap(), self::world()).unwrap();
    runner.summarize().unwrap();
    assert_eq!(runner.world().hash(), world.hash());
}

fn spawn_at(place: &str, finding: Option<&str>) -> Spawn {
    let position = demo::place(place).unwrap_or(place).parse().unwrap();
    let body = Some(BodyDef::new(BodyKind::Object, SetupId::HUMAN));
    Spawn { name: place.into(), position, body, is_door: true, finding: finding.map(String::from) }
}

fn play_among(spawns: Vec<Spawn>, log: &mut Log) -> Viewer<'_> {
    let player = Actor::human("player", "0xA9B40023 [100 60 50.005]".parse::<Location>().unwrap());
    show(Session::live(world(), player).unwrap().with_spawns(spawns, None), log)
}

#[test]
fn a_spawned_door_stops_the_player_until_it_is_used_and_a_rewind_keeps_the_use() {
    let mut log = Log::default();
    let mut viewer = play_among(vec![spawn_at("0xA9B40023 [100 63 50.005]", None)], &mut log);
    viewer.press(Key::W);
    viewer.run(45);
    assert!(viewer.position().origin.y < 62.5, "{}", viewer.position());
    // As in retail, a body that was stopped head-on stays so until it moves another way.
    viewer.playback.seek(2);
    viewer.press(Key::E);
    viewer.run(73);
    let end = viewer.position();
    assert!(end.origin.y > 64.0, "{end}");
    for tick in [0, 75] {
        viewer.playback.seek(tick);
        viewer.playback.pursue(None).unwrap();
    }
    assert_eq!(viewer.position(), end);
}

#[test]
fn keys_go_from_finding_to_finding_and_only_the_spawns_there_stand() {
    let mut log = Log::default();
    let (high, rock) = ("0xA9B40023 [100 64 500]", "0x01D90100 [10 10 0.005]");
    let spawns = [
        ("cellar", Some("a")),
        ("hall", None),
        ("crypt", Some("b")),
        (high, Some("c")),
        (rock, Some("d")),
    ];
    let spawns: Vec<_> = spawns.map(|(place, finding)| spawn_at(place, finding)).into();
    let mut viewer = play_among(spawns.clone(), &mut log);
    let (next, back) = (Key::N, Key::B);
    for (key, index, metres) in
        [(next, 0, 5.0), (next, 2, 5.0), (next, 3, 5.0), (next, 4, 25.0), (back, 3, 5.0)]
    {
        viewer.press(key);
        let offset = viewer.position().offset_to(&spawns[index].position).with_z(0.0);
        assert!((1.0..metres).contains(&offset.length()), "{index}: {}", viewer.position());
        let home = viewer.position().cell.landblock();
        let mut bodies = viewer.playback.session.world().bodies();
        assert!(bodies.all(|body| body.position().cell.landblock() == home));
    }
    assert_eq!(log.lines[..2], ["finding 1 of 4: a", "finding 2 of 4: b"]);
}
