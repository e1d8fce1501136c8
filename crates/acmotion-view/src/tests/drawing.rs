//! What is loaded and drawn, and where on the screen.

use super::*;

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
fn the_picture_the_panel_and_the_timeline_never_overlap() {
    for size in [[1.0, 1.0], [480.0, 270.0], [640.0, 480.0], [900.0, 560.0], [3840.0, 2160.0]] {
        let Layout { picture, panel, timeline, .. } = Layout::new(size.into(), true);
        assert!(picture.right() <= panel.left() && panel.bottom() <= timeline.top());
        let area = picture.area() + panel.area() + timeline.area();
        assert!(picture.area() >= area / 4.0 && area == size[0] * size[1], "{size:?}");
    }
}
