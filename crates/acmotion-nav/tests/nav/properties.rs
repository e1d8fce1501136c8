//! Seeded trips all over the conformance world. `ACMOTION_ROUNDS=1000` makes a longer run.

use acmotion::{BodyDef, BodyKind, MoveParams, Position, Quat, Skills, Vec3, World};
use acmotion_nav::{Format, Navigator, Search, Walker};
use fastrand::Rng;

use crate::jumping::landing;
use crate::{conformance_world, place};

/// Among walls and ramps, on a ledge, in houses, in the dungeon, by cliffs and in a forest.
const STARTS: [&str; 12] = [
    "0xAAB4000A [38.8 39.6 100.005]",
    "0xAAB4000D [31.5 105.8 103.105]",
    "0xAAB40014 [62.8 81.6 102.565]",
    "0xAAB40024 [110.2 85.3 101.075]",
    "0xA9B40101 [60.7 60.6 100.025]",
    "0xA9B40111 [131.8 60.1 103.425]",
    "0xA9B40117 [131.8 60.1 96.425]",
    "0x01D90102 [10 -10 0.005]",
    "0x01D9012B [50 -10 -5.995]",
    "0xAAB3001E [75.2 134.3 100.005]",
    "0xA9B3000E [43.7 129.8 112.005]",
    "0xA8B50025 [96 107 100.918]",
];

fn rounds() -> usize {
    std::env::var("ACMOTION_ROUNDS").map_or(24, |rounds| rounds.parse().unwrap())
}

fn start(world: &World, round: usize) -> Position {
    let start = place(STARTS[round % STARTS.len()]);
    let floor = world.floor_below(start.cell, start.origin + Vec3::Z * 0.2).unwrap().unwrap();
    Position { origin: start.origin.with_z(floor.z + 0.05), ..start }
}

fn skills(random: &mut Rng) -> Skills {
    Skills::new(random.u32(10..700), random.u32(10..700)).with_burden(random.f32() * 1.6)
}

/// Where a body stands after heading this way and that, which proves that there is a way there.
fn wander(world: &World, walker: &Walker, from: Position, random: &mut Rng) -> Position {
    let (mut world, mut last) = (world.clone(), from);
    let figure = BodyDef::new(BodyKind::Player, walker.setup).motion_table(walker.motion_table);
    let body = world.spawn(figure.scale(walker.scale).at(from.into())).unwrap();
    for _ in 0..random.u8(1..40) {
        let by = Quat::from_heading(random.f32() * 360.0) * Vec3::Y * 30.0;
        let goal = Position { origin: last.origin + by, ..last };
        world.body_mut(body).unwrap().move_to(goal, MoveParams::default()).unwrap();
        for _ in 0..random.u8(20..100) {
            world.tick(0.05).unwrap();
            if !world.body(body).unwrap().on_ground() {
                return last;
            }
        }
        last = world.body(body).unwrap().position();
    }
    last
}

#[test]
fn wherever_a_body_can_wander_a_route_is_found_that_passes_check_once_saved() {
    let (world, mut random, mut faults) = (conformance_world(), Rng::with_seed(1), Vec::new());
    for round in 0..rounds() {
        let scale = [1.0, 1.0, 0.6, 1.0, 1.2][round % 5];
        let walker = Walker::HUMAN.with_scale(scale).with_skills(skills(&mut random));
        let from = wander(&world, &walker, start(&world, round), &mut random);
        let to = wander(&world, &walker, from, &mut random);
        let navigator = || Navigator::new(&world, walker).unwrap();
        let trip = format!("{from} to {to} with {walker:?}");
        match navigator().find(from, to).unwrap() {
            Search::Found(path) => {
                let saved = [Format::Nav, Format::Af][round % 2].write(&[path.route()]).unwrap();
                let route = acmotion_nav::parse(saved.as_bytes()).unwrap().remove(0);
                assert_eq!(route.nodes, path.route().nodes);
                let legs = navigator().check(&route).unwrap();
                assert_eq!(legs.len() + 1, path.waypoints.len());
                faults.extend(
                    legs.iter().filter_map(|leg| Some(format!("{trip}: {:?}", leg.stuck?))),
                );
            }
            other => faults.push(format!("{trip}: {other:?}")),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_jump_lands_within_half_a_metre_as_a_scenario() {
    let (world, mut random, mut hits) = (conformance_world(), Rng::with_seed(2), 0);
    for round in 0..rounds() {
        let (skills, from) = (skills(&mut random), start(&world, round));
        let by = Quat::from_heading(random.f32() * 360.0) * Vec3::Y * (random.f32() * 9.0);
        let above = from.origin + by + Vec3::Z * 2.0;
        let Some(floor) = world.floor_below(from.cell, above).unwrap() else { continue };
        let to = Position { origin: above.with_z(floor.z), ..from };
        let mut navigator = Navigator::new(&world, Walker::HUMAN.with_skills(skills)).unwrap();
        for jump in navigator.jump(from, to).unwrap().hits {
            hits += 1;
            // A scenario's ticks of 1/30 s are too short for a step, so it steps every other one.
            let others = jump.slack.as_ref().unwrap().holds_at_other_steps.then_some(1.0 / 30.0);
            for dt in [0.05].into_iter().chain(others) {
                let miss = landing(&world, skills, &jump, jump.ms, 0.0, dt).distance_to(&to);
                assert!(miss <= 0.5, "{from} to {to} with {skills:?}: {miss} m off by {jump:?}");
            }
        }
    }
    println!("{hits} jumps");
    assert!(hits >= rounds() / 3, "only {hits} jumps");
}
