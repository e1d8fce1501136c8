//! Which legs a route has, and what a stuck one says.

use acmotion::{Position, Surface};
use acmotion_build::{Landblock, Room};
use acmotion_nav::{
    Action, Cause, Error, Fixture, FixtureKind, MapPoint, Mode, Navigator, Node, Route, Stuck,
    Walker,
};

use crate::{DOOR, PILLAR, at, conformance_world, human_in, place, world_of, yard};

fn faults(navigator: &mut Navigator, points: &[Position]) -> Vec<Option<Stuck>> {
    navigator.check(&Route::through(points)).unwrap().iter().map(|leg| leg.stuck).collect()
}

#[test]
fn legs_pass_over_a_pause_but_not_over_what_may_move_the_player() {
    let legs = |mode, nodes: &str| {
        let actions = nodes.chars().map(|node| match node {
            '.' => Action::Point,
            'p' => Action::Pause(1.0),
            _ => Action::Chat("/ls".into()),
        });
        let route = Route::new(mode, actions.map(|it| Node::new(MapPoint::default(), it)));
        route.legs().collect::<Vec<_>>()
    };
    assert_eq!(legs(Mode::Once, ".p.c.."), [(0, 2), (4, 5)]);
    assert_eq!(legs(Mode::Circular, "p..p"), [(1, 2), (2, 1)]);
    assert_eq!(legs(Mode::Circular, "c.."), [(1, 2)]);
    assert_eq!(legs(Mode::Linear, "...p"), [(0, 1), (1, 2), (2, 1), (1, 0)]);
    assert_eq!(legs(Mode::Circular, "."), []);
}

#[test]
fn a_stuck_leg_says_where_and_on_what_and_the_next_starts_from_the_missed_node() {
    let mut navigator = human_in(yard().with_block([20.0, 0.0, 0.0], [21.0, 40.0, 3.0]));
    let points = [at(10.0, 20.0, 0.0), at(30.0, 20.0, 0.0), at(30.0, 30.0, 0.0)];
    let [Some(stuck), None] = faults(&mut navigator, &points)[..] else { panic!() };
    assert!(stuck.reached.distance_to(&at(19.5, 20.0, 0.0)) < 0.4, "{stuck:?}");
    assert!(
        matches!(stuck.cause, Cause::Blocked(wall) if matches!(wall.surface, Surface::Thing { .. }))
    );
    assert!(
        stuck.cause.to_string().starts_with("blocked by a wall facing west"),
        "{}",
        stuck.cause
    );
}

#[test]
fn an_edge_another_floor_and_missing_land_are_told_apart() {
    let mut navigator = human_in(yard().with_block([10.0, 10.0, 3.0], [20.0, 20.0, 4.0]));
    let mut cause = |from, to| faults(&mut navigator, &[from, to])[0].unwrap().cause;
    assert!(matches!(cause(at(15.0, 15.0, 4.0), at(30.0, 15.0, 0.0)), Cause::Edge(_)));
    let under = cause(at(30.0, 15.0, 0.0), at(15.0, 15.0, 4.0));
    assert_eq!(under.to_string(), "the node is 4.0 m above this floor");
    assert_eq!(cause(at(500.0, 15.0, 0.0), at(510.0, 15.0, 0.0)), Cause::NoLand);
}

#[test]
fn a_door_is_named_and_a_solid_fixture_is_the_cause() {
    let fixtures = vec![
        Fixture::new(FixtureKind::Door, DOOR, place("0xA8B40000 [80 90 100]")),
        Fixture::new(FixtureKind::Object, PILLAR, place("0xA8B40000 [80 110 100]")),
        Fixture::new(
            FixtureKind::Object,
            acmotion::SetupId(0x0200_FFFF),
            place("0xA8B40000 [9 9 100]"),
        ),
    ];
    let mut navigator =
        Navigator::with_fixtures(&conformance_world(), Walker::HUMAN, fixtures).unwrap();
    let points = [80, 100, 120].map(|y| place(&format!("0xA8B40000 [80 {y} 100]")));
    let legs = navigator.check(&Route::through(&points)).unwrap();
    assert_eq!((&legs[0].doors[..], legs[0].stuck), (&[0][..], None));
    assert_eq!(legs[1].stuck.map(|stuck| stuck.cause), Some(Cause::Fixture(1)));
    assert!(matches!(navigator.unplaced_fixtures(), [(2, _)]));
}

#[test]
fn where_two_dungeons_overlap_the_one_that_holds_most_of_the_route_wins() {
    let dungeon = |id, [west, east]: [f32; 2]| {
        let hall = Room::cuboid([west, -20.0, 0.0], [east, -10.0, 4.0]);
        let nook = Room::cuboid([west, -10.0, 0.0], [west + 4.0, -6.0, 4.0]);
        Landblock::flat(id, 0.0).with_rooms([hall.open(), nook.open()])
    };
    let world = world_of(&[dungeon(0x1010, [180.0, 220.0]), dungeon(0x1110, [10.0, 50.0])]);
    let navigator = Navigator::new(&world, Walker::HUMAN).unwrap();
    for (other, landblock) in [(185.0, 0x1010), (235.0, 0x1110)] {
        let route = Route::through(&[at(210.0, -15.0, 0.0), at(other, -15.0, 0.0)]);
        let shared = navigator.locate(&route).unwrap()[0].unwrap();
        assert_eq!(shared.cell.0, landblock << 16 | 0x100);
    }
}

#[test]
fn a_point_far_off_the_map_is_an_error() {
    let mut route = Route::through(&[at(1.0, 1.0, 0.0); 2]);
    route.nodes[1].at.north = 4210.0;
    assert!(matches!(human_in(yard()).check(&route), Err(Error::OffTheMap(1))));
}

#[test]
fn a_height_in_metres_is_named_outdoors_and_in_a_dungeon() {
    let hall = Room::cuboid([0.0, -40.0, -12.0], [10.0, -20.0, -8.0]).open();
    let nook = Room::cuboid([0.0, -20.0, -12.0], [4.0, -16.0, -8.0]).open();
    let mut navigator = human_in(Landblock::flat(0x1010, 50.0).with_rooms([hall, nook]));
    let outdoors = [at(10.0, 20.0, 50.0), at(20.0, 20.0, 50.0)];
    let indoors = ["0x10100100 [5 -35 -11.995]", "0x10100100 [5 -25 -11.995]"].map(place);
    let mut check = |ends: [Position; 2], node: usize, height| {
        let mut route = Route::through(&ends);
        route.nodes[node].at.height = height;
        navigator.check(&route).map(|legs| legs[0].stuck.unwrap().cause)
    };
    assert_eq!(
        check(outdoors, 1, 50.0).unwrap().to_string(),
        "node 2's height of 50 seems to be in metres: in units of 240 m it is 0.208333"
    );
    for wrong in [0, 1] {
        let cause = check(indoors, wrong, -11.995).unwrap();
        assert!(matches!(cause, Cause::HeightInMetres { node, .. } if node == wrong), "{cause}");
    }
    assert!(check(outdoors, 1, 200.0).unwrap_err().to_string().contains("height is in metres"));
    // As metres, these fit no floor either.
    for height in [0.5, 2.0, 120.0] {
        assert!(!matches!(check(outdoors, 1, height).unwrap(), Cause::HeightInMetres { .. }));
    }
}

#[test]
fn a_high_floor_above_low_land_is_not_taken_for_metres() {
    let mut navigator = human_in(yard().with_block([10.0, 10.0, 299.0], [20.0, 20.0, 300.0]));
    let stuck = faults(&mut navigator, &[at(30.0, 15.0, 0.0), at(15.0, 15.0, 300.0)])[0];
    assert!(!matches!(stuck.unwrap().cause, Cause::HeightInMetres { .. }));
}

#[test]
fn a_point_finds_its_room_eight_landblocks_from_the_dungeons_own() {
    let hall = Room::cuboid([0.0, -1580.0, 0.0], [10.0, -1560.0, 4.0]).open();
    let nook = Room::cuboid([0.0, -1560.0, 0.0], [4.0, -1556.0, 4.0]).open();
    let mut navigator = human_in(Landblock::flat(0x1020, 0.0).with_rooms([hall, nook]));
    let ends = ["0x10200100 [5 -1575 0.005]", "0x10200100 [5 -1565 0.005]"].map(crate::place);
    let route = Route::through(&ends);
    assert!(navigator.locate(&route).unwrap().iter().all(|it| it.unwrap().cell == ends[0].cell));
    assert_eq!(navigator.check(&route).unwrap()[0].stuck, None);
}
