//! The camera among walls and doors.

use super::*;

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
