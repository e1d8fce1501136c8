//! NaN and infinity are refused, and change nothing.

use std::fmt::Debug;

use acmotion::{Position, Skills};
use acmotion_nav::{
    Action, Error, Fixture, FixtureKind, FollowEvent, Follower, GaveUp, Moves, Navigator, Result,
    Route, Walker,
};

use crate::following::Run;
use crate::{PILLAR, conformance_world, place};

const NUMBERS: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];

fn good() -> Position {
    place("0xA8B40000 [80 90 100.005]")
}

/// Across, in height and in rotation.
fn bad_places(number: f32) -> [Position; 3] {
    let mut places = [good(); 3];
    (places[0].origin.x, places[1].origin.z, places[2].rotation.w) = (number, number, number);
    places
}

#[track_caller]
fn assert_refused(outcome: Result<impl Debug>, name: &str) {
    assert!(matches!(&outcome, Err(Error::Invalid(it)) if it.starts_with(name)), "{outcome:?}");
}

#[test]
fn a_fixture_is_neither_added_nor_moved() {
    let mut navigator = Navigator::new(&conformance_world(), Walker::HUMAN).unwrap();
    let pillar = |at| Fixture::new(FixtureKind::Object, PILLAR, at);
    let index = navigator.add_fixture(pillar(good())).unwrap();
    for number in NUMBERS {
        assert_refused(navigator.add_fixture(pillar(good()).with_scale(number)), "scale");
        for bad in bad_places(number) {
            assert_refused(navigator.add_fixture(pillar(bad)), "position");
            let portal = Fixture::portal(PILLAR, good(), bad);
            assert_refused(navigator.add_fixture(portal), "destination");
            assert_refused(navigator.move_fixture(index, bad), "position");
        }
    }
    assert_eq!(navigator.fixture(index), Some(&pillar(good())));
    assert_eq!(navigator.fixture(index + 1), None);
}

#[test]
fn a_new_navigator_leaves_a_fixture_out_and_refuses_a_destination() {
    let new = |it| Navigator::with_fixtures(&conformance_world(), Walker::HUMAN, vec![it]);
    let bad = bad_places(f32::NAN)[0];
    let mut navigator = new(Fixture::new(FixtureKind::Object, PILLAR, bad)).unwrap();
    _ = navigator.find(good(), good()).unwrap();
    assert!(matches!(navigator.unplaced_fixtures(), [(0, _)]));
    assert_refused(new(Fixture::portal(PILLAR, good(), bad)), "destination");
}

#[test]
fn queries_and_settings_are_refused() {
    let mut navigator = Navigator::new(&conformance_world(), Walker::HUMAN).unwrap();
    let in_the_air = Position { origin: good().origin.with_z(150.0), ..good() };
    for number in NUMBERS {
        assert_refused(navigator.prepare(Walker::HUMAN, good(), number), "metres");
        assert_refused(navigator.set_moves(Moves::default().with_drop(number)), "a drop");
        let burdened = Walker::HUMAN.with_skills(Skills::new(100, 100).with_burden(number));
        for walker in [burdened, Walker::HUMAN.with_scale(number)] {
            assert!(navigator.prepare(walker, good(), 1.0).is_err(), "{walker:?}");
        }
        for bad in bad_places(number) {
            assert_refused(navigator.prepare(Walker::HUMAN, bad, 1.0), "place");
            assert_refused(navigator.explain_miss(bad, in_the_air), "from");
            assert_refused(navigator.explain_miss(good(), bad), "to");
        }
    }
}

#[test]
fn a_route_is_neither_repaired_nor_followed() {
    let mut run = Run::new(conformance_world());
    let body = run.creature(good());
    for number in NUMBERS {
        let mut route = Route::through(&[good(); 2]);
        route.nodes[1].at.height = number.into();
        assert!(matches!(run.navigator.repair(&route), Err(Error::OffTheMap(1))));
        assert!(matches!(Follower::along(body, &route, &run.navigator), Err(Error::OffTheMap(1))));

        let jump = |heading, ms| Action::Jump { heading, shift: false, ms };
        let number = f64::from(number);
        for action in [Action::Pause(number), jump(number, 500.0), jump(90.0, number)] {
            route.nodes[1].action = action;
            assert_refused(Follower::along(body, &route, &run.navigator), "node 2");
        }
    }
}

#[test]
fn a_follower_gives_up_at_once_on_a_place_that_is_nowhere() {
    for number in NUMBERS {
        for bad in &bad_places(number)[..2] {
            let mut run = Run::new(conformance_world());
            let body = run.send(good(), *bad);
            assert_eq!(run.tick(), Some(FollowEvent::GaveUp(GaveUp::NoFooting)), "{bad:?}");
            assert_refused(Follower::new(body, good()).with_distance(number), "a distance");
        }
    }
}
