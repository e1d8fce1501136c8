//! What keys, clicks and typed locations do.

use super::*;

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
