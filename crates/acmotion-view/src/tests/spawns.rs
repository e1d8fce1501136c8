//! A server's spawns, and their findings.

use super::*;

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
