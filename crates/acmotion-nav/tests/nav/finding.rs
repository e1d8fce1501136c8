//! What `find` finds, and how it says that it found nothing.

use acmotion::Position;
use acmotion_build::{Landblock, demo};
use acmotion_nav::{Fixture, FixtureKind, Navigator, Search, Walker};

use crate::{DOOR, PILLAR, at, conformance_world, found, human_in, place, world_of, yard};

/// A pen from 20 to 30 m each way, with a gap in its south wall from `x` eastward.
fn pen(x: f32, gap: f32) -> Landblock {
    let walls = [
        [19.0, 19.0, 20.0, 31.0],
        [30.0, 19.0, 31.0, 31.0],
        [20.0, 30.0, 30.0, 31.0],
        [20.0, 19.0, x, 20.0],
        [x + gap, 19.0, 30.0, 20.0],
    ];
    walls.iter().fold(yard(), |yard, &[w, s, e, n]| yard.with_block([w, s, 0.0], [e, n, 6.0]))
}

#[test]
fn open_ground_takes_one_leg() {
    let path = found(&mut human_in(yard()), at(5.0, 5.0, 0.0), at(155.0, 85.0, 0.0));
    assert_eq!((path.waypoints.len(), path.length().round()), (2, 170.0));
}

#[test]
fn the_way_round_a_wall_is_within_a_tenth_of_the_shortest() {
    let mut navigator = human_in(yard().with_block([50.0, 30.0, 0.0], [50.1, 70.0, 3.0]));
    let length = found(&mut navigator, at(40.0, 45.0, 0.0), at(60.0, 45.0, 0.0)).length();
    assert!((36.0..39.6).contains(&length), "{length}");
}

#[test]
fn a_gap_that_is_barely_wide_enough_is_found_wherever_it_lies() {
    for shift in 0..10 {
        let mut navigator = human_in(pen(24.0 + shift as f32 * 0.05, 1.15));
        found(&mut navigator, at(10.0, 25.0, 0.0), at(22.0, 28.0, 0.0));
    }
}

#[test]
fn a_gap_lets_through_only_the_bodies_that_fit() {
    let world = world_of(&[pen(24.0, 0.7)]);
    let (from, to) = (at(10.0, 25.0, 0.0), at(23.0, 27.0, 0.0));
    let sized = |world, scale| Navigator::new(world, Walker::HUMAN.with_scale(scale)).unwrap();
    found(&mut sized(&world, 0.5), from, to);
    assert_eq!(sized(&world, 1.0).find(from, to).unwrap(), Search::NoWay);
    let world = world_of(&[pen(24.0, 2.5)]);
    found(&mut sized(&world, 2.0), from, to);
    assert_eq!(sized(&world, 3.0).find(from, to).unwrap(), Search::NoWay);
}

#[test]
fn the_smallest_body_and_a_giant_both_get_round_a_wall() {
    let world = world_of(&[yard().with_block([95.0, 92.0, 0.0], [97.0, 100.0, 40.0])]);
    for (scale, apart) in [(0.01, 3.0), (20.0, 40.0)] {
        let mut navigator = Navigator::new(&world, Walker::HUMAN.with_scale(scale)).unwrap();
        let path = found(&mut navigator, at(96.0 - apart, 96.0, 0.0), at(96.0 + apart, 96.0, 0.0));
        assert!(path.waypoints.len() > 2);
    }
}

#[test]
fn a_route_goes_down_a_ramp_rather_than_chance_its_edge() {
    let mut navigator = Navigator::new(&conformance_world(), Walker::HUMAN).unwrap();
    let (ramp, beyond) = ("0xAAB40012 [59.289 34.554 100.864]", "0xAAB40014 [71 79 100]");
    let second = found(&mut navigator, place(ramp), place(beyond)).waypoints[1].position;
    assert!(second.distance_to(&place(ramp)) < 8.0, "{second}");
}

#[test]
fn every_place_in_the_demos_house_leads_to_every_other() {
    let world = acmotion::World::new(acmotion::Assets::new(demo::world()));
    let mut navigator = Navigator::new(&world, Walker::HUMAN).unwrap();
    let places =
        ["start", "upstairs", "balcony", "cellar"].map(|it| place(demo::place(it).unwrap()));
    for (from, to) in places.iter().flat_map(|&from| places.map(|to| (from, to))) {
        let last = found(&mut navigator, from, to).waypoints.pop().unwrap().position;
        assert!(last.cell == to.cell && last.distance_to(&to) < 0.1);
    }
}

#[test]
fn a_goal_that_is_cut_off_is_told_from_a_budget_that_ran_out_even_in_an_endless_world() {
    let mut world =
        acmotion::World::new(acmotion::Assets::new(demo::LevelGround::new(0.0).unwrap()));
    let tower = yard().with_block([20.0, 20.0, 0.0], [26.0, 26.0, 3.0]);
    world.add_landblock(acmotion::LandblockId(0x1010), tower.build().unwrap()).unwrap();
    let mut navigator = Navigator::new(&world, Walker::HUMAN).unwrap();
    let (ground, top) = (at(10.0, 23.0, 0.0), at(23.0, 23.0, 3.0));
    assert_eq!(navigator.find(ground, top).unwrap(), Search::NoWay);
    assert_eq!(navigator.find(top, ground).unwrap(), Search::NoWay);
    navigator.set_budget(10);
    assert_eq!(navigator.find(ground, at(36.0, 23.0, 0.0)).unwrap(), Search::OutOfBudget);
}

#[test]
fn a_route_takes_a_drop_that_it_could_not_climb() {
    let ledge = yard().with_block([20.0, 20.0, 0.0], [30.0, 30.0, 1.05]);
    let mut navigator = human_in(ledge.with_block([33.0, 22.0, 0.0], [34.0, 28.0, 3.0]));
    let (top, ground) = (at(25.0, 25.0, 1.05), at(38.0, 25.0, 0.0));
    found(&mut navigator, top, ground);
    assert_eq!(navigator.find(ground, top).unwrap(), Search::NoWay);
}

#[test]
fn an_end_in_the_air_comes_down_and_one_in_rock_has_no_footing() {
    let mut navigator = Navigator::new(&conformance_world(), Walker::HUMAN).unwrap();
    let path =
        found(&mut navigator, place("0xA8B4001C [80 90 130]"), place("0xA8B4001C [90 90 0]"));
    assert!(path.waypoints.iter().all(|it| (it.position.origin.z - 100.0).abs() < 0.01));
    let (hall, rock) = (place("0x01D90102 [10 -10 0]"), place("0x01D90102 [10 -10 50]"));
    assert_eq!(navigator.find(hall, rock).unwrap(), Search::NoFooting(rock));
    assert!(navigator.find(hall, place("0x12340001 [1 1 1]")).is_err());
}

#[test]
fn an_end_at_the_very_height_of_its_floor_stays_where_it_is() {
    let mut navigator = human_in(yard().with_block([20.0, 20.0, 0.0], [24.0, 24.0, 2.0]));
    let path = found(&mut navigator, at(22.0, 22.0, 2.0), at(23.0, 23.0, 2.0));
    assert!(path.waypoints[0].position.distance_to(&at(22.0, 22.0, 2.0)) < 0.01, "{path:?}");
}

#[test]
fn a_route_goes_round_solid_fixtures_and_names_the_door_that_it_needs() {
    let spot = |x: f32, y: f32| -> Position { place(&format!("0xA8B40000 [{x} {y} 100]")) };
    let ring = (2..39).map(|n| {
        let (sin, cos) = libm::sincosf(n as f32 / 40.0 * std::f32::consts::TAU);
        Fixture::new(FixtureKind::Object, PILLAR, spot(80.0 + 5.0 * sin, 90.0 + 5.0 * cos))
    });
    let doors =
        [spot(80.0, 95.0), spot(80.0, 120.0)].map(|at| Fixture::new(FixtureKind::Door, DOOR, at));
    let fixtures = doors.into_iter().chain(ring).collect();
    let mut navigator =
        Navigator::with_fixtures(&conformance_world(), Walker::HUMAN, fixtures).unwrap();
    let path = found(&mut navigator, spot(80.0, 75.0), spot(80.0, 90.0));
    assert!(path.length() > 28.0, "{path:?}");
    assert_eq!(path.waypoints.iter().flat_map(|it| it.doors.clone()).collect::<Vec<_>>(), [0]);
}

#[test]
fn a_navigator_that_is_asked_again_gives_the_same_route() {
    let mut navigator = Navigator::new(&conformance_world(), Walker::HUMAN).unwrap();
    let (from, to) = (place("0x01D9012B [50 -10 -5.995]"), place("0x01D90131 [50 -40 -5.995]"));
    assert_eq!(found(&mut navigator, from, to), found(&mut navigator, from, to));
}
