//! Jumps, drops and portals, as `find` gives them and as a follower takes them.

use acmotion::{Position, Skills, World};
use acmotion_nav::{Action, Fixture, FollowEvent, GaveUp, Moves, Navigator, Search, Via, Walker};

use crate::following::Run;
use crate::{PILLAR, at, conformance_world, place, world_of, yard};

const FIELD: &str = "0xA8B4001C [80 90 100.005]";
const DUNGEON: &str = "0x01D90102 [10 -10 0.005]";

/// How each waypoint is reached that is not reached on foot. `None` if there is no route.
fn exits(navigator: &mut Navigator, from: Position, to: Position) -> Option<Vec<Via>> {
    let Search::Found(path) = navigator.find(from, to).unwrap() else { return None };
    assert!(path.waypoints.last().unwrap().position.distance_to(&to) < 0.1);
    assert!(navigator.check(&path.route()).unwrap().iter().all(|leg| leg.stuck.is_none()));
    Some(path.waypoints.iter().map(|it| it.via).filter(|&via| via != Via::Walk).collect())
}

/// The number of jumps in the route, which a follower has made too.
#[track_caller]
fn jumps(world: &World, skills: Skills, moves: Moves, [from, to]: [Position; 2]) -> Option<usize> {
    let mut run = Run::new(world.clone());
    run.navigator = Navigator::new(world, Walker::HUMAN.with_skills(skills)).unwrap();
    run.navigator.set_moves(moves).unwrap();
    let count = exits(&mut run.navigator, from, to)?.len();
    let body = run.send(from, to);
    run.world.body_mut(body).unwrap().set_skills(skills).unwrap();
    run.finish();
    assert_eq!(run.events, [vec![FollowEvent::Jumped; count], vec![FollowEvent::Arrived]].concat());
    assert!(run.gap(body, to) < 0.5);
    Some(count)
}

#[test]
fn a_ledge_is_jumped_onto_only_if_that_is_allowed_and_the_skill_suffices() {
    let world = world_of(&[yard().with_block([20.0, 20.0, 0.0], [26.0, 26.0, 2.5])]);
    let (ends, allowed) =
        ([at(10.0, 23.0, 0.0), at(23.0, 23.0, 2.5)], Moves::default().with_jumps(true));
    assert_eq!(jumps(&world, Skills::new(100, 300), Moves::default(), ends), None);
    assert_eq!(jumps(&world, Skills::new(100, 100), allowed, ends), None);
    assert_eq!(jumps(&world, Skills::new(100, 300), allowed, ends), Some(1));
    assert_eq!(jumps(&world, Skills::new(100, 300).with_burden(2.0), allowed, ends), None);
}

#[test]
fn gaps_are_jumped_one_after_another() {
    let towers = [20.0, 31.0, 42.0].iter();
    let land =
        towers.fold(yard(), |yard, &x| yard.with_block([x, 20.0, 0.0], [x + 7.0, 26.0, 8.0]));
    let (world, ends) = (world_of(&[land]), [at(22.0, 23.0, 8.0), at(46.0, 23.0, 8.0)]);
    assert_eq!(jumps(&world, Skills::default(), Moves::default().with_jumps(true), ends), Some(2));
}

#[test]
fn a_drop_is_taken_only_as_deep_as_is_allowed() {
    let world = world_of(&[yard().with_block([20.0, 20.0, 0.0], [26.0, 26.0, 5.0])]);
    let ends = [at(23.0, 23.0, 5.0), at(40.0, 23.0, 0.0)];
    let with = |drop| jumps(&world, Skills::default(), Moves::default().with_drop(drop), ends);
    assert_eq!([with(0.0), with(4.0), with(6.0)], [None, None, Some(1)]);
    let mut navigator = Navigator::new(&world, Walker::HUMAN).unwrap();
    assert!(navigator.set_moves(Moves::default().with_drop(f32::NAN)).is_err());
}

#[test]
fn a_short_way_round_is_walked_rather_than_jumped() {
    let world = world_of(&[yard().with_block([20.0, 20.0, 0.0], [21.0, 26.0, 1.0])]);
    let ends = [at(15.0, 23.0, 0.0), at(26.0, 23.0, 0.0)];
    assert_eq!(jumps(&world, Skills::default(), Moves::default().with_jumps(true), ends), Some(0));
}

/// A portal into the dungeon, one out of it to the far side of the map, and a nearer one that leads
/// to where the game's files have nothing.
fn run_with_portals() -> (Run, Position) {
    let mut run = Run::new(conformance_world());
    let far = run.world.locate("0xF0F0001D [81.77 99.12 424.376]".parse().unwrap()).unwrap();
    let portals = [
        Fixture::portal(PILLAR, place("0xA8B4001C [90 90 100]"), place(DUNGEON)),
        Fixture::portal(PILLAR, place("0x01D90100 [4 -20 0]"), far),
        Fixture::portal(PILLAR, place("0xA8B4001C [75 90 100]"), place("0xF0F10001 [9 1 424]")),
    ];
    portals.into_iter().for_each(|portal| _ = run.navigator.add_fixture(portal).unwrap());
    run.navigator.set_moves(Moves::default().with_portals(true)).unwrap();
    (run, far)
}

#[test]
fn a_route_crosses_the_world_by_portals_only_if_they_are_allowed() {
    let (Run { mut navigator, .. }, far) = run_with_portals();
    assert_eq!(exits(&mut navigator, place(FIELD), far).unwrap(), [Via::Portal(0), Via::Portal(1)]);
    assert_eq!(exits(&mut navigator, place(FIELD), place("0xA8B4001C [95 90 100]")).unwrap(), []);
    let Search::Found(path) = navigator.find(place(FIELD), far).unwrap() else { panic!() };
    assert!(path.length() < 70.0, "{}", path.length());
    assert_eq!(
        path.route().nodes.iter().filter(|it| matches!(it.action, Action::Use(_))).count(),
        2
    );
    navigator.set_moves(Moves::default()).unwrap();
    assert_eq!(exits(&mut navigator, place(FIELD), place(DUNGEON)), None);
}

#[test]
fn a_follower_asks_for_each_portal_and_goes_on_from_its_other_side() {
    let (mut run, far) = run_with_portals();
    let body = run.send(place(FIELD), far);
    for index in [0, 1] {
        assert!(
            matches!(run.next_event(), FollowEvent::UsePortal { fixture, .. } if fixture == index)
        );
        let portal = *run.navigator.fixture(index).unwrap();
        assert!(run.gap(body, portal.position) < 2.5);
        run.pass(1.0);
        run.world.body_mut(body).unwrap().set_hidden(true).unwrap();
        run.pass(12.0);
        let mut body = run.world.body_mut(body).unwrap();
        body.teleport(portal.destination.unwrap().into()).unwrap();
        body.set_hidden(false).unwrap();
    }
    assert_eq!(run.next_event(), FollowEvent::Arrived);
}

#[test]
fn a_portal_that_never_takes_the_follower_ends_in_giving_up() {
    let (mut run, _) = run_with_portals();
    run.send(place(FIELD), place(DUNGEON));
    assert_eq!((run.finish(), run.events.len()), (FollowEvent::GaveUp(GaveUp::PortalUnused(0)), 2));
}
