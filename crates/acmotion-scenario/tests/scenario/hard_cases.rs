//! Runs in which ACE and PhatSDK agree on a fine point, and runs in which both leave a body hanging.

use acmotion::{Body, CellId, Vec3, World};
use acmotion_scenario::{Runner, Scenario};

/// The scenario's one body after each tick, from tick 0.
fn play(name: &str) -> Vec<Body> {
    let path = crate::corpus().join(format!("../faults/{name}.json"));
    let scenario = Scenario::load(&path).unwrap();
    let mut runner = Runner::new(&scenario, World::new(crate::assets())).unwrap();
    let mut states = vec![runner.body(0).clone()];
    while !runner.is_done() {
        runner.step().unwrap();
        states.push(runner.body(0).clone());
    }
    states
}

#[track_caller]
fn assert_ends_at(states: &[Body], origin: [f32; 3], within: f32) {
    let end = states.last().unwrap().position();
    assert!((end.origin - Vec3::from(origin)).length() < within, "it ends at {end}");
}

#[test]
fn a_runner_slides_past_a_door_jamb() {
    let states = play("jamb");
    assert_eq!(states.last().unwrap().position().cell, CellId(0xA9B4_0015));
    assert_ends_at(&states, [52.12, 109.77, 100.005], 0.01);
}

#[test]
fn a_placement_tests_the_head_with_the_polygon_that_the_foot_found() {
    assert_ends_at(&play("placing"), [130.103, 65.021, 98.227], 0.005);
}

#[test]
fn after_a_jump_of_extent_0_a_body_stands_and_can_run_and_jump() {
    let states = play("jump-of-nothing");
    assert!(states[7..400].iter().all(Body::on_ground));
    assert!(states[199].position().distance_to(&states[399].position()) > 30.0);
    assert!(states[415].position().origin.z > states[399].position().origin.z + 1.0);
}

#[test]
fn a_jump_into_a_missing_landblock_drops_to_the_ground_and_walks_away() {
    let states = play("jump-into-the-void");
    assert!(states[100..1000].iter().all(Body::on_ground));
    assert!(states[999].position().distance_to(&states[1999].position()) > 10.0);
}

#[test]
fn a_small_fast_missile_flies() {
    assert_ends_at(&play("small-missile"), [60.0, 80.0, 102.0], 0.02);
}
