//! A follower waits while its body sleeps, and then goes on.

use acmotion::{BodyDef, BodyId, LandblockId};
use acmotion_nav::{Action, FollowEvent, Follower, GaveUp, Node, Route};

use crate::following::{Run, run_in_pen};
use crate::{at, world_of, yard};

const YARD: LandblockId = LandblockId(0x1010);
/// Longer than a follower waits for anything, in seconds.
const NAP: f32 = 15.0;

type Lull = fn(&mut Run, BodyId, bool);
const LANDBLOCK: Lull = |run, _, is_asleep| run.world.set_landblock_asleep(YARD, is_asleep);
const BODY: Lull = |run, body, is_asleep| {
    run.world.body_mut(body).unwrap().set_asleep(is_asleep).unwrap();
};

fn nap(run: &mut Run, body: BodyId, lull: Lull) {
    lull(run, body, true);
    run.pass(NAP);
    lull(run, body, false);
}

#[test]
fn a_sleep_at_any_point_of_a_route_only_delays_it() {
    let mut start = Run::new(world_of(&[yard().with_block([24.0, 18.0, 0.0], [25.0, 22.0, 3.0])]));
    let body = start.creature(at(20.0, 20.0, 0.0));
    let mut route = Route::through(&[at(30.0, 20.0, 0.0), at(40.0, 25.0, 0.0)]);
    let between = [Action::Pause(1000.0), Action::Jump { heading: 90.0, shift: true, ms: 600.0 }];
    let point = route.nodes[0].at;
    route.nodes.splice(1..1, between.map(|action| Node::new(point, action)));
    start.followers.insert(Follower::along(body, &route, &start.navigator).unwrap());
    let mut awake = start.clone();
    awake.finish();
    assert_eq!(awake.events, [FollowEvent::Jumped, FollowEvent::Arrived]);

    while start.followers.get(body).is_some() {
        for lull in [LANDBLOCK, BODY] {
            let (mut run, when) = (start.clone(), start.world.time());
            nap(&mut run, body, lull);
            run.finish();
            assert_eq!(run.events, awake.events, "asleep from {when} s");
            let delay = (run.world.time() - awake.world.time()) as f32;
            assert!((delay - NAP).abs() < 0.2, "asleep from {when} s, and {delay} s late");
            assert!(run.gap(body, awake.world.position(body).unwrap()) < 0.2);
        }
        start.pass(0.25);
    }
}

#[test]
fn the_wait_at_a_door_does_not_run_out_in_a_sleep() {
    let mut run = run_in_pen(false);
    let door = run.door(at(25.0, 19.85, 0.0));
    let body = run.send(at(25.0, 10.0, 0.0), at(25.0, 25.0, 0.0));
    assert!(matches!(run.next_event(), FollowEvent::OpenDoor { .. }));
    nap(&mut run, body, LANDBLOCK);
    run.pass(5.0);
    run.world.remove(door).unwrap();
    run.finish();
    assert_eq!(run.events[1..], [FollowEvent::Arrived]);
}

#[test]
fn a_player_goes_on_in_a_sleeping_landblock_and_its_chaser_catches_up_on_waking() {
    let mut run = Run::new(world_of(&[yard()]));
    let player = run.world.spawn(BodyDef::human().at(at(30.0, 20.0, 0.0).into())).unwrap();
    let (chaser, goal) = (run.send(at(20.0, 20.0, 0.0), player), at(10.0, 45.0, 0.0));
    run.pass(0.5);
    run.followers.insert(Follower::new(player, goal));
    nap(&mut run, chaser, LANDBLOCK);
    assert!(run.events == [FollowEvent::Arrived] && run.gap(player, goal) < 0.5);
    assert_eq!(run.next_event(), FollowEvent::Arrived);
    assert!(run.gap(chaser, goal) < 2.5);

    LANDBLOCK(&mut run, chaser, true);
    run.world.remove(player).unwrap();
    assert_eq!(run.tick(), Some(FollowEvent::GaveUp(GaveUp::TargetGone)));
}

#[test]
fn one_that_fell_asleep_in_its_stride_is_passed_like_one_that_stands() {
    let seconds = [false, true].map(|is_running| {
        let mut run = Run::new(world_of(&[yard()]));
        let sleeper = run.creature(at(20.0, 30.0, 0.0));
        if is_running {
            let mut sleeper = run.world.body_mut(sleeper).unwrap();
            sleeper.press(acmotion::Motion::WALK_FORWARD, acmotion::Hold::Run).unwrap();
        }
        BODY(&mut run, sleeper, true);
        run.send(at(20.0, 20.0, 0.0), at(20.0, 40.0, 0.0));
        assert_eq!(run.finish(), FollowEvent::Arrived);
        run.world.time()
    });
    assert_eq!(seconds[0], seconds[1]);
}
