//! A check makes a route's jumps, lists what it cannot judge, and a repair mends what sticks.

use acmotion::{Position, Skills};
use acmotion_nav::{Action, Cause, Doubt, Mode, Navigator, Node, Route, Walker};

use crate::{at, human_in, world_of, yard};

fn point(position: Position) -> Node {
    Node::new(position.into(), Action::Point)
}

/// Real routes record such a node anywhere at all.
fn node(action: Action) -> Node {
    Node::new(at(150.0, 150.0, 0.0).into(), action)
}

fn chat(line: &str) -> Node {
    node(Action::Chat(line.into()))
}

#[test]
fn chat_lines_and_jump_nodes_give_their_keys() {
    let keys =
        |action: Action| action.jump().map(|it| (it.heading, it.direction(), it.shift, it.ms));
    for (line, expected) in [
        ("/ub jumpw 250 400", Some((Some(250.0), "ahead", false, 400.0))),
        (" /UB  jumpsx 0 1000 ", Some((Some(0.0), "back", true, 1000.0))),
        ("/ub jumpwc 300", Some((None, "ahead-right", false, 300.0))),
        ("/ub jump", Some((None, "up", false, 0.0))),
        ("/ub bct red,blue 50 /ub jumpz 9 5", Some((Some(9.0), "left", false, 5.0))),
        ("/mt sjumpw 1500", Some((None, "ahead", true, 1500.0))),
        ("/ub jumpw 0 3000", None),
        ("/ub jumpwx 100", None),
        ("/mt jumpw 90 100", None),
        ("/say /ub jumpw 1 1", None),
    ] {
        assert_eq!(keys(Action::Chat(line.into())), expected, "{line}");
    }
    for (ms, direction) in
        [(500.0, "ahead"), (500.00003, "ahead"), (500.00004, "left"), (500.00005, "right")]
    {
        let jump = Action::Jump { heading: 90.0, shift: false, ms };
        assert_eq!(keys(jump), Some((Some(90.0), direction, false, 500.0)));
    }
}

#[test]
fn every_leg_is_either_walked_or_listed() {
    let route = |mode, nodes: &str| {
        let nodes = nodes.chars().zip(1..).map(|(letter, x)| match letter {
            '.' => point(at(10.0 + x as f32, 10.0, 0.0)),
            's' => chat("hello"),
            'c' => chat("/ls"),
            'r' => node(Action::Recall("48".into())),
            'j' => chat("/ub jumpsw 90 10"),
            'm' => chat("/mt sjumpw 10"),
            'f' => chat("/mt face 90"),
            _ => chat("/ub jumpw 400 10"),
        });
        Route::new(mode, nodes)
    };
    let mut navigator = human_in(yard());
    let mut outcome = |mode, nodes| {
        let route = route(mode, nodes);
        let legs = navigator.check(&route).unwrap().into_iter().map(|it| (it.from, it.to));
        let doubts = route.unjudged().into_iter().map(|it| (it.node, it.doubt));
        (legs.collect::<Vec<_>>(), doubts.collect::<Vec<_>>())
    };
    assert_eq!(outcome(Mode::Once, ".s.c.r"), (vec![(0, 2)], vec![(3, Doubt::Command)]));
    assert_eq!(
        outcome(Mode::Once, "r.m."),
        (vec![], vec![(0, Doubt::Teleport), (2, Doubt::NoHeading)])
    );
    assert_eq!(outcome(Mode::Once, ".fm.m."), (vec![(0, 3), (3, 5)], vec![]));
    assert_eq!(
        outcome(Mode::Once, "j.j"),
        (vec![], vec![(0, Doubt::NoTakeOff), (2, Doubt::NoTarget)])
    );
    assert_eq!(outcome(Mode::Once, ".x."), (vec![], vec![(1, Doubt::BadJump)]));
    assert_eq!(outcome(Mode::Circular, "j.."), (vec![(1, 2), (2, 1)], vec![]));
    assert_eq!(outcome(Mode::Linear, "c.."), (vec![(1, 2), (2, 1)], vec![(0, Doubt::Command)]));
}

#[test]
fn a_jump_on_to_a_platform_works_with_the_right_keys_only() {
    let world = world_of(&[yard().with_block([27.0, 18.0, 0.0], [36.0, 22.0, 1.5])]);
    let (from, to) = (at(20.0, 20.0, 0.0), at(30.0, 20.0, 1.5));
    let walker = Walker::HUMAN.with_skills(Skills::new(200, 300));
    let mut navigator = Navigator::new(&world, walker).unwrap();
    let aimed = navigator.jump(from, to).unwrap().hits.remove(0);
    let mut works = |jumps: &[Node]| {
        let start = [point(at(10.0, 20.0, 0.0)), point(from)];
        let route = Route::new(Mode::Once, [&start, jumps, &[point(to)]].concat());
        let legs = navigator.check(&route).unwrap();
        assert_eq!((legs.len(), legs[1].flights.len()), (2, jumps.len()));
        legs[1].stuck.is_none()
    };
    assert!(works(&[chat(&aimed.chat().unwrap())]));
    assert!(works(&aimed.route().unwrap().nodes[1..]));
    assert!(works(&[chat("/ub jump"), chat(&format!("/mt jumpw {}", aimed.ms))]));
    assert!(
        !works(&[]) && !works(&[chat("/ub jumpw 90 50")]) && !works(&[chat("/ub jumpx 90 1000")])
    );
}

#[test]
fn a_jump_to_the_side_goes_to_that_side() {
    let mut navigator = human_in(yard());
    let here = at(50.0, 50.0, 0.0);
    for (ms, north) in [(500.00004, 1.0), (500.00005, -1.0)] {
        let jump = node(Action::Jump { heading: 90.0, shift: false, ms });
        let route = Route::new(Mode::Once, [point(here), jump, point(here)]);
        let way = here.offset_to(navigator.check(&route).unwrap()[0].flights[0].last().unwrap());
        assert!(way.y * north > 2.0 && way.x.abs() < 0.01, "{way:?}");
    }
}

#[test]
fn a_walker_too_laden_to_jump_is_stuck() {
    let laden = Walker::HUMAN.with_skills(Skills::default().with_burden(2.0));
    let nodes = [point(at(9.0, 9.0, 0.0)), chat("/ub jumpw 0 100"), point(at(9.0, 12.0, 0.0))];
    let mut navigator = Navigator::new(&world_of(&[yard()]), laden).unwrap();
    let legs = navigator.check(&Route::new(Mode::Once, nodes)).unwrap();
    assert_eq!(legs[0].stuck.map(|it| it.cause), Some(Cause::NoJump));
}

#[test]
fn a_miss_names_the_obstacle_or_the_least_skill() {
    let world = world_of(&[yard().with_block([24.0, 0.0, 0.0], [30.0, 40.0, 4.0])]);
    let navigator = |skills| Navigator::new(&world, Walker::HUMAN.with_skills(skills)).unwrap();
    let (from, to) = (at(20.0, 20.0, 0.0), at(25.5, 20.0, 4.0));
    let miss = navigator(Skills::default()).explain_miss(from, to).unwrap();
    assert!(matches!(miss.obstacle, Some(Cause::Blocked(_))), "{miss:?}");
    let needs = miss.needs.unwrap();
    assert!(!navigator(needs).jump(from, to).unwrap().hits.is_empty());
    assert!(navigator(Skills::new(100, needs.jump - 5)).jump(from, to).unwrap().hits.is_empty());
    assert!(navigator(needs).explain_miss(from, at(20.0, 22.0, 3.0)).unwrap().has_no_footing);
}

#[test]
fn a_repair_adds_points_until_no_leg_sticks_and_keeps_every_node() {
    let mut navigator = human_in(yard().with_block([20.0, 10.0, 0.0], [21.0, 30.0, 3.0]));
    let [west, east] = [10.0, 30.0].map(|x| point(at(x, 20.0, 0.0)));
    for (mode, between) in [
        (Mode::Once, "/ub jumpsw 270 100"),
        (Mode::Once, "hello"),
        (Mode::Circular, "hello"),
        (Mode::Linear, "hello"),
    ] {
        let route = Route::new(mode, [west.clone(), chat(between), east.clone()]);
        assert!(navigator.check(&route).unwrap().iter().all(|leg| leg.stuck.is_some()));
        let mut mended = navigator.repair(&route).unwrap();
        assert!(
            navigator.check(&mended).unwrap().iter().all(|leg| leg.stuck.is_none()),
            "{mode:?}"
        );
        assert_eq!(mended.nodes[..2], route.nodes[..2]);
        mended.nodes.retain(|node| route.nodes.contains(node));
        assert_eq!(mended, route);
    }
    let mut navigator = human_in(yard().with_block([20.0, 10.0, 0.0], [40.0, 30.0, 3.0]));
    navigator.set_budget(2000);
    let hopeless = Route::through(&[at(10.0, 20.0, 0.0), at(30.0, 20.0, 3.0)]);
    assert_eq!(navigator.repair(&hopeless).unwrap(), hopeless);
}

#[test]
fn a_long_leg_keeps_a_short_trail_with_both_ends() {
    let ground = acmotion_build::demo::LevelGround::new(0.0).unwrap();
    let world = acmotion::World::new(acmotion::Assets::new(ground));
    let (from, to) = (at(10.0, 10.0, 0.0), at(910.0, 10.0, 0.0));
    let mut navigator = Navigator::new(&world, Walker::HUMAN).unwrap();
    let trail = navigator.check(&Route::through(&[from, to])).unwrap().remove(0).trail;
    assert!((128..=257).contains(&trail.len()), "{}", trail.len());
    assert!(trail[0].distance_to(&from) < 0.1 && trail.last().unwrap().distance_to(&to) < 1.0);
}
