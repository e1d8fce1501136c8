//! Followers: where they get to, what they tell, and that a clone is a snapshot.

use acmotion::{BodyDef, BodyId, BodyKind, Goal, Hold, Motion, MotionTableId, Position, SetupId};
use acmotion::{Skills, Surface, World};
use acmotion_build::Landblock;
use acmotion_nav::{
    Action, Fixture, FixtureKind, FollowEvent, Follower, Followers, GaveUp, Mode, Navigator,
};
use acmotion_nav::{Node, Route, Walker};

use crate::{DOOR, PILLAR, at, conformance_world, place, world_of, yard};

const TICK: f32 = 1.0 / 30.0;
const GROUND_FLOOR: &str = "0xA9B40013 [60.72 52.16 100.005]";
const UPSTAIRS: &str = "0xA9B40105 [60.72 60.56 103.625]";

/// A world, its followers, and all that they have told.
#[derive(Clone)]
pub struct Run {
    pub world: World,
    pub navigator: Navigator,
    pub followers: Followers,
    pub events: Vec<FollowEvent>,
}

impl Run {
    pub fn new(world: World) -> Self {
        let navigator = Navigator::new(&world, Walker::HUMAN).unwrap();
        Self { world, navigator, followers: Followers::default(), events: Vec::new() }
    }

    pub fn creature(&mut self, at: Position) -> BodyId {
        let body = BodyDef::new(BodyKind::Creature, SetupId::HUMAN);
        self.world.spawn(body.motion_table(MotionTableId::HUMAN).at(at.into())).unwrap()
    }

    pub fn send(&mut self, from: Position, goal: impl Into<Goal>) -> BodyId {
        let body = self.creature(from);
        self.followers.insert(Follower::new(body, goal));
        body
    }

    /// Gives the tick's first event.
    pub fn tick(&mut self) -> Option<FollowEvent> {
        let Self { world, navigator, followers, events } = self;
        followers.update(navigator, world).unwrap();
        let news = followers.events();
        events.extend(news.iter().map(|&(_, event)| event));
        world.tick(TICK).unwrap();
        news.first().map(|&(_, event)| event)
    }

    pub fn pass(&mut self, seconds: f32) {
        (0..(seconds / TICK) as u32).for_each(|_| _ = self.tick());
    }

    #[track_caller]
    pub fn next_event(&mut self) -> FollowEvent {
        (0..1800).find_map(|_| self.tick()).expect("a minute has passed with no event")
    }

    /// Gives the last event.
    #[track_caller]
    pub fn finish(&mut self) -> FollowEvent {
        while self.followers.iter().len() > 0 {
            assert!(self.world.time() < 120.0, "it goes on for ever: {:?}", self.events);
            self.tick();
        }
        self.pass(0.5);
        *self.events.last().unwrap()
    }

    pub fn gap(&self, body: BodyId, to: Position) -> f32 {
        self.world.position(body).unwrap().distance_to(&to)
    }

    /// A shut door, in the world and among the fixtures.
    pub fn door(&mut self, at: Position) -> BodyId {
        self.navigator.add_fixture(Fixture::new(FixtureKind::Door, DOOR, at)).unwrap();
        let door = BodyDef::new(BodyKind::Object, DOOR).fixed().gravity(false);
        self.world.spawn(door.at(at.into())).unwrap()
    }
}

/// A pen from 20 to 30 m each way, with a doorway of 1.5 m in its south wall at x = 25, and perhaps
/// one in its north wall too.
fn pen(has_back_door: bool) -> Landblock {
    let half = if has_back_door { 0.75 } else { 0.0 };
    let walls = [
        [19.7, 19.7, 20.0, 30.3],
        [30.0, 19.7, 30.3, 30.3],
        [20.0, 19.7, 24.25, 20.0],
        [25.75, 19.7, 30.0, 20.0],
        [20.0, 30.0, 25.0 - half, 30.3],
        [25.0 + half, 30.0, 30.0, 30.3],
    ];
    walls.iter().fold(yard(), |yard, &[w, s, e, n]| yard.with_block([w, s, 0.0], [e, n, 6.0]))
}

/// The conformance world, which has a door's model, with a pen in it.
pub fn run_in_pen(has_back_door: bool) -> Run {
    let mut world = conformance_world();
    let records = pen(has_back_door).build().unwrap();
    world.add_landblock(acmotion::LandblockId(0x1010), records).unwrap();
    Run::new(world)
}

#[test]
fn it_runs_round_a_wall_without_stopping_and_stops_on_its_goal() {
    let mut run = Run::new(world_of(&[yard().with_block([50.0, 30.0, 0.0], [50.5, 55.0, 3.0])]));
    let goal = at(75.0, 45.0, 0.0);
    let body = run.send(at(25.0, 45.0, 0.0).with_heading(70.0), goal);
    run.pass(0.5);
    while run.gap(body, goal) > 2.0 {
        assert_eq!(run.tick(), None);
        assert_eq!(run.world.body(body).unwrap().motion_state().forward, Motion::RUN_FORWARD);
    }
    assert_eq!(run.finish(), FollowEvent::Arrived);
    assert!(run.gap(body, goal) < 0.3, "{}", run.gap(body, goal));
    assert_eq!(run.world.body(body).unwrap().motion_state(), Default::default());
}

#[test]
fn it_gets_upstairs_at_any_speed_and_frame_rate() {
    for (skill, frame) in [(0, 1.0 / 30.0), (300, 1.0 / 60.0), (800, 1.0 / 144.0), (200, 0.1)] {
        let mut run = Run::new(conformance_world());
        let body = run.send(place(GROUND_FLOOR), place(UPSTAIRS));
        run.world.body_mut(body).unwrap().set_skills(Skills::new(skill, 100)).unwrap();
        let mut follower = run.followers.get(body).unwrap().clone();
        while !follower.is_done() && run.world.time() < 20.0 {
            follower.update(&mut run.navigator, &mut run.world).unwrap();
            run.world.advance(frame).unwrap();
        }
        assert!(run.gap(body, place(UPSTAIRS)) < 0.7, "run skill {skill}, frames of {frame} s");
    }
}

#[test]
fn it_stops_as_far_off_as_it_is_told() {
    let mut run = Run::new(world_of(&[yard()]));
    let (body, goal) = (run.creature(at(20.0, 20.0, 0.0)), at(20.0, 50.0, 0.0));
    assert!(Follower::new(body, goal).with_distance(f32::NAN).is_err());
    run.followers.insert(Follower::new(body, goal).with_distance(5.0).unwrap());
    assert_eq!(run.finish(), FollowEvent::Arrived);
    assert!((4.0..5.0).contains(&run.gap(body, goal)), "{}", run.gap(body, goal));
}

#[test]
fn it_catches_its_target_each_time_that_the_target_has_moved() {
    let mut run = Run::new(conformance_world());
    let prey = run.creature(place(GROUND_FLOOR));
    let hunter = run.send(place("0xA9B40012 [60 40 100]"), prey);
    assert_eq!(run.next_event(), FollowEvent::Arrived);
    run.followers.insert(Follower::new(prey, place(UPSTAIRS)));
    run.pass(14.0);
    assert!(run.gap(prey, place(UPSTAIRS)) < 0.5 && run.gap(hunter, place(UPSTAIRS)) < 2.5);
    assert!(run.followers.get(hunter).is_some());
}

#[test]
fn it_goes_round_a_row_of_bodies() {
    let mut run = Run::new(world_of(&[yard()]));
    (0..5).for_each(|n| _ = run.creature(at(28.0 + n as f32, 40.0, 0.0)));
    run.send(at(30.0, 30.0, 0.0), at(30.0, 50.0, 0.0));
    assert_eq!(run.next_event(), FollowEvent::Arrived);
    assert!(run.world.time() < 6.0, "{}", run.world.time());
}

#[test]
fn twelve_file_through_a_doorway_and_spread_round_their_target() {
    let mut run = run_in_pen(false);
    let prey = run.creature(at(25.0, 26.0, 0.0));
    let start = |n: u8| at(22.0 + 2.0 * f32::from(n % 4), 10.0 + 2.0 * f32::from(n / 4), 0.0);
    let pack: Vec<_> = (0..12).map(|n| run.send(start(n), prey)).collect();
    run.pass(25.0);
    let gaps: Vec<_> = pack.iter().map(|&body| run.gap(body, at(25.0, 26.0, 0.0))).collect();
    assert!(gaps.iter().all(|&gap| gap < 4.0), "{gaps:?}");
    assert!(pack.iter().any(|&body| run.world.position(body).unwrap().origin.y > 27.0));
}

#[test]
fn two_files_pass_each_other_in_a_doorway() {
    let mut run = run_in_pen(false);
    for x in [22.0, 25.0, 28.0] {
        run.send(at(x, 14.0, 0.0), at(x, 28.0, 0.0));
        run.send(at(x, 25.0, 0.0), at(x, 10.0, 0.0));
    }
    run.finish();
    assert_eq!(run.events.iter().filter(|&&it| it == FollowEvent::Arrived).count(), 6);
}

#[test]
fn those_sent_to_one_place_stop_round_it() {
    let mut run = Run::new(world_of(&[yard()]));
    let goal = at(30.0, 50.0, 0.0);
    let pack: Vec<_> =
        (0..6).map(|n| run.send(at(25.0 + 2.0 * n as f32, 30.0, 0.0), goal)).collect();
    run.finish();
    assert!(
        run.events.contains(&FollowEvent::Arrived) && run.events.contains(&FollowEvent::Crowded)
    );
    assert!(pack.iter().all(|&body| run.gap(body, goal) < 3.0));
}

#[test]
fn it_asks_for_a_door_and_waits_until_it_is_open() {
    let mut run = run_in_pen(false);
    let door = run.door(at(25.0, 19.85, 0.0));
    let body = run.send(at(20.0, 10.0, 0.0), at(25.0, 26.0, 0.0));
    let event = run.next_event();
    assert!(matches!(event, FollowEvent::OpenDoor { fixture: 0, body, .. } if body == door));
    run.pass(3.0);
    assert_eq!(run.world.body(body).unwrap().motion_state(), Default::default());
    run.world.body_mut(door).unwrap().set_ethereal(true).unwrap();
    assert_eq!(run.next_event(), FollowEvent::Arrived);
}

#[test]
fn a_door_that_never_opens_ends_in_another_way_or_in_giving_up() {
    let shut = FollowEvent::GaveUp(GaveUp::DoorShut(0));
    for (has_back_door, end) in [(true, FollowEvent::Arrived), (false, shut)] {
        let mut run = run_in_pen(has_back_door);
        run.door(at(25.0, 19.85, 0.0));
        run.send(at(25.0, 10.0, 0.0), at(25.0, 23.0, 0.0));
        assert_eq!((run.finish(), run.events.len()), (end, 2));
    }
}

#[test]
fn a_thing_that_the_navigator_does_not_know_is_gone_round_or_named() {
    for has_back_door in [true, false] {
        let mut run = run_in_pen(has_back_door);
        let pillar = BodyDef::new(BodyKind::Object, PILLAR).fixed().gravity(false);
        let pillar = run.world.spawn(pillar.at(at(25.0, 19.85, 0.0).into())).unwrap();
        let body = run.send(at(25.0, 10.0, 0.0), at(25.0, 27.0, 0.0));
        match run.finish() {
            FollowEvent::GaveUp(GaveUp::Stuck { obstacle, .. }) if !has_back_door => {
                assert_eq!(obstacle.unwrap().surface, Surface::Body(pillar));
            }
            end => assert!(end == FollowEvent::Arrived && has_back_door, "{end}"),
        }
        assert!(run.events.contains(&FollowEvent::Stuck));
        assert_eq!(run.world.body(body).unwrap().motion_state(), Default::default());
    }
}

#[test]
fn a_goal_that_cannot_be_reached_ends_in_the_reason() {
    let tower = || Run::new(world_of(&[yard().with_block([20.0, 20.0, 0.0], [26.0, 26.0, 3.0])]));
    let top = at(23.0, 23.0, 3.01);
    let mut nowhere = top;
    nowhere.origin.x = f32::NAN;
    let unknown = place("0x12340001 [1 1 1]");
    for (goal, why) in
        [(top, GaveUp::NoWay), (nowhere, GaveUp::NoFooting), (unknown, GaveUp::NoFooting)]
    {
        let mut run = tower();
        run.send(at(10.0, 23.0, 0.0), goal);
        assert_eq!(run.next_event(), FollowEvent::GaveUp(why));
    }
    let mut run = tower();
    let prey = run.creature(top);
    run.send(at(10.0, 23.0, 0.0), prey);
    assert_eq!(run.next_event(), FollowEvent::GaveUp(GaveUp::NoWay));
}

#[test]
fn a_target_or_a_body_that_is_removed_or_teleported_ends_in_the_reason() {
    let mut run = Run::new(world_of(&[yard()]));
    let prey = run.creature(at(20.0, 80.0, 0.0));
    let hunter = run.send(at(20.0, 20.0, 0.0), prey);
    run.pass(1.0);
    let end = |change: &dyn Fn(&mut World)| {
        let mut run = run.clone();
        change(&mut run.world);
        let end = run.next_event();
        let forward = run.world.body(hunter).map(|body| body.keys().forward.motion);
        assert_eq!(forward.unwrap_or(Motion::READY), Motion::READY);
        end
    };
    let away =
        |world: &mut World, id| world.body_mut(id).unwrap().teleport(at(90.0, 90.0, 0.0).into());
    let gave_up = FollowEvent::GaveUp;
    assert_eq!(end(&|world| world.remove(prey).unwrap()), gave_up(GaveUp::TargetGone));
    assert_eq!(end(&|world| away(world, prey).unwrap()), gave_up(GaveUp::TargetTeleported));
    assert_eq!(end(&|world| world.remove(hunter).unwrap()), gave_up(GaveUp::NoBody));
    assert_eq!(end(&|world| away(world, hunter).unwrap()), FollowEvent::Arrived);
}

#[test]
fn it_goes_through_a_routes_nodes_and_leaves_a_chat_line_to_its_owner() {
    let mut run = Run::new(world_of(&[yard().with_block([25.0, 35.0, 0.0], [26.0, 45.0, 3.0])]));
    let point = |x, y| Node::new(at(x, y, 0.0).into(), Action::Point);
    let here = |action| Node::new(at(30.0, 40.0, 0.0).into(), action);
    let nodes = [
        point(20.0, 30.0),
        point(20.0, 40.0),
        point(30.0, 40.0),
        here(Action::Chat("hello".into())),
        here(Action::Pause(2000.0)),
        here(Action::Jump { heading: 90.0, shift: true, ms: 500.0 }),
        point(40.0, 50.0),
    ];
    let body = run.creature(at(20.0, 20.0, 0.0));
    let route = Route::new(Mode::Once, nodes);
    run.followers.insert(Follower::along(body, &route, &run.navigator).unwrap());
    run.pass(0.3);
    while run.gap(body, at(20.0, 40.0, 0.0)) > 2.0 {
        run.tick();
        assert_eq!(run.world.body(body).unwrap().keys().forward.hold, Hold::Run);
        assert_eq!(run.world.body(body).unwrap().keys().forward.motion, Motion::WALK_FORWARD);
    }
    assert!(matches!(run.next_event(), FollowEvent::DoNode { node: 3, .. }));
    run.pass(3.0);
    assert!(run.gap(body, at(30.0, 40.0, 0.0)) < 0.3);
    run.followers.resume(body);
    let resumed = run.world.time();
    assert_eq!(run.next_event(), FollowEvent::Jumped);
    assert!(run.world.time() - resumed > 2.5);
    assert_eq!(run.next_event(), FollowEvent::Arrived);
    assert!(run.gap(body, at(40.0, 50.0, 0.0)) < 0.5);
}

#[test]
fn a_circular_and_a_linear_route_go_on_for_ever() {
    let points = [(20.0, 20.0), (20.0, 26.0), (26.0, 26.0)].map(|(x, y)| at(x, y, 0.0));
    for (mode, order) in [(Mode::Circular, [0, 1, 2, 0, 1, 2]), (Mode::Linear, [0, 1, 2, 1, 0, 1])]
    {
        let (mut run, mut route) = (Run::new(world_of(&[yard()])), Route::through(&points));
        route.mode = mode;
        let body = run.creature(at(20.0, 15.0, 0.0));
        run.followers.insert(Follower::along(body, &route, &run.navigator).unwrap());
        let mut nodes: Vec<_> = (0..600)
            .filter_map(|_| (run.tick(), run.followers.get(body).unwrap().node()).1)
            .collect();
        nodes.dedup();
        assert_eq!((&nodes[..6], &run.events[..]), (&order[..], &[][..]));
    }
}

#[test]
fn a_snapshot_goes_on_bit_for_bit_with_a_new_navigator_or_a_used_one() {
    let mut run = Run::new(conformance_world());
    let prey = run.send(place("0x01D90115 [20 -50 -5.995]"), place("0x01D9010C [10 -70 -11.995]"));
    (0..4).for_each(|_| _ = run.send(place("0x01D90102 [10 -10 0.005]"), prey));
    // The first two are taken in the middle of a search.
    let snapshots: Vec<_> = (0..400)
        .filter_map(|tick| (run.tick(), [1, 4, 150].contains(&tick).then(|| (tick, run.clone()))).1)
        .collect();
    assert_eq!(snapshots[1].1.followers.iter().last().unwrap().corners().count(), 0);
    for (tick, snapshot) in snapshots {
        for navigator in [Navigator::new(&run.world, Walker::HUMAN).unwrap(), run.navigator.clone()]
        {
            let mut again = Run { navigator, ..snapshot.clone() };
            (tick + 1..400).for_each(|_| _ = again.tick());
            assert_eq!((again.world.hash(), &again.followers), (run.world.hash(), &run.followers));
        }
    }
}
