//! Fixtures that are added, moved and removed in a live navigator.

use acmotion::Position;
use acmotion_nav::{Error, Fixture, FixtureKind, Navigator, Walker};

use crate::{DOOR, PILLAR, conformance_world, found, place};

fn spot(x: f32, y: f32) -> Position {
    place(&format!("0xA8B40000 [{x} {y} 100.005]"))
}

#[test]
fn a_route_follows_a_fixture_that_comes_moves_and_goes() {
    let mut navigator = Navigator::new(&conformance_world(), Walker::HUMAN).unwrap();
    let legs =
        |it: &mut Navigator| found(it, spot(80.0, 80.0), spot(80.0, 100.0)).waypoints.len() - 1;
    assert_eq!(legs(&mut navigator), 1);
    let pillar = Fixture::new(FixtureKind::Object, PILLAR, spot(80.0, 90.0));
    let index = navigator.add_fixture(pillar).unwrap();
    assert!(legs(&mut navigator) > 1);
    navigator.move_fixture(index, spot(90.0, 90.0)).unwrap();
    assert_eq!(legs(&mut navigator), 1);
    navigator.move_fixture(index, spot(80.0, 85.0)).unwrap();
    assert!(legs(&mut navigator) > 1);
    navigator.remove_fixture(index).unwrap();
    assert_eq!((legs(&mut navigator), navigator.fixture(index)), (1, None));
    assert!(matches!(navigator.remove_fixture(index), Err(Error::NoSuchFixture(0))));

    let door =
        navigator.add_fixture(Fixture::new(FixtureKind::Door, DOOR, spot(80.0, 90.0))).unwrap();
    assert_eq!(
        found(&mut navigator, spot(80.0, 80.0), spot(80.0, 100.0)).waypoints[1].doors,
        [door]
    );
}

#[test]
fn after_any_edits_a_navigator_answers_as_a_new_one_does() {
    let (world, mut random) = (conformance_world(), fastrand::Rng::with_seed(1));
    let mut anywhere = || spot(70.0 + 20.0 * random.f32(), 86.0 + 8.0 * random.f32());
    let pillar = |at| Fixture::new(FixtureKind::Object, PILLAR, at).with_scale(2.0);
    let mut fixtures: Vec<_> = (0..16).map(|_| pillar(anywhere())).collect();
    let mut live = Navigator::with_fixtures(&world, Walker::HUMAN, fixtures.clone()).unwrap();
    let mut detours = 0;
    for round in 0..16 {
        fixtures[round].position = anywhere();
        live.move_fixture(round, fixtures[round].position).unwrap();
        let mut fresh = Navigator::with_fixtures(&world, Walker::HUMAN, fixtures.clone()).unwrap();
        let (from, to) = (spot(anywhere().origin.x, 80.0), spot(anywhere().origin.x, 100.0));
        let path = found(&mut live, from, to);
        assert_eq!(path, found(&mut fresh, from, to), "round {round}");
        detours += usize::from(path.waypoints.len() > 2);
    }
    assert!(detours > 8);
}
