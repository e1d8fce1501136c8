//! The step `go_to`, and bodies that enter late.

use acmotion::World;
use acmotion_scenario::{Explainer, Runner, SavedRun, Scenario};

const HUMAN: &str = r#""setup": "0x02000001", "motion_table": "0x09000001", "kind": "creature""#;
const OUTSIDE: &str = "0xA9B40013 [60.7 50 100]";
const HALL: &str = "0xA9B40101 [60.7 60.5 100.025]";

/// The run's story in words.
fn told(ticks: u32, bodies: &str) -> String {
    let scenario = format!(r#"{{"dt": 0.0341, "ticks": {ticks}, "bodies": [{bodies}]}}"#);
    let scenario: Scenario = scenario.parse().unwrap();
    assert_eq!(scenario.to_json().parse::<Scenario>().unwrap(), scenario);
    let mut runner = Runner::new(&scenario, World::new(crate::assets())).unwrap();
    let (mut explainer, mut story) = (Explainer::new(&mut runner), Vec::new());
    while !runner.is_done() {
        runner.step().unwrap();
        explainer.write_tick(&mut runner, &mut story).unwrap();
    }
    explainer.finish(&runner, &mut story).unwrap();
    String::from_utf8(story).unwrap()
}

fn goer(more: &str) -> String {
    let go = format!(r#"{{"tick": 1, "do": "go_to", "to": "{HALL}"}}"#);
    format!(r#"{{"name": "a", {HUMAN}, "at": "{OUTSIDE}", "script": [{go}{more}]}}"#)
}

#[test]
fn a_body_goes_to_its_place_unless_another_step_takes_over() {
    let story = told(90, &goer(""));
    assert!(story.contains("a at 0xA9B40101 [60.70 60.") && story.contains(": arrived"), "{story}");
    let story = told(90, &goer(r#", {"tick": 10, "do": "turn_to", "heading": 90}"#));
    assert!(story.contains("tick 90, a at 0xA9B40013"), "{story}");
}

#[test]
fn an_object_with_motions_is_a_door_that_is_waited_for() {
    let door = r#"{"name": "gate", "kind": "object", "setup": "0x02000005", "gravity": false,
        "motion_table": "0x09000005", "at": "0xA9B40013 [60.7 53 100.005]"}"#;
    for door in [door, &door.replace("false,", r#"false, "enters": 1,"#)] {
        let story = told(60, &format!("{}, {door}", goer("")));
        assert!(story.contains("waits for gate, a door, to open"), "{story}");
    }
}

#[test]
fn an_object_is_planned_round_until_its_first_step_so_that_a_later_edit_changes_no_past() {
    let with_steps = |steps: &str| -> Scenario {
        let crate_ = format!(
            r#"{{"name": "crate", "kind": "object", "setup": "0x02000001", "scale": 3, "enters": 1,
            "at": "0xA9B40013 [64 50 100.005]", "script": [{steps}]}}"#
        );
        let goer = goer("").replace(HALL, "0xA9B40013 [68 50 100]");
        format!(r#"{{"dt": 0.0341, "ticks": 80, "bodies": [{goer}, {crate_}]}}"#).parse().unwrap()
    };
    let world = || World::new(crate::assets());
    let run_to = |mut runner: Runner, tick: u32| {
        (runner.tick()..tick).for_each(|_| runner.step().unwrap());
        runner
    };
    let (still, thrown) =
        (with_steps(""), with_steps(r#"{"tick": 20, "do": "velocity", "to": [3, 0, 3]}"#));
    let unbroken = run_to(Runner::new(&thrown, world()).unwrap(), 80);

    for (saved_from, tick) in [(&still, 15), (&thrown, 25)] {
        let state = run_to(Runner::new(saved_from, world()).unwrap(), tick).save();
        let saved = SavedRun::read(&state, &thrown, &world()).unwrap();
        let resumed = run_to(Runner::resume(&thrown, world(), saved).unwrap(), 80);
        assert_eq!(resumed.save(), unbroken.save(), "saved in tick {tick}");
    }
    let aside =
        run_to(Runner::new(&thrown, world()).unwrap(), 19).body(0).position().origin.y - 50.0;
    assert!(aside.abs() > 0.5, "it heads for the crate, only {aside} m aside");
}

#[test]
fn a_body_that_enters_late_is_followed_from_then_on() {
    let hunter = format!(
        r#"{{"name": "a", {HUMAN}, "at": "{OUTSIDE}", "repeat": 20,
        "script": [{{"tick": 1, "do": "go_to", "target": "b", "distance": 1}}]}}"#
    );
    let prey = format!(r#"{{"name": "b", {HUMAN}, "at": "{HALL}", "enters": 15}}"#);
    let story = told(90, &format!("{hunter}, {prey}"));
    assert!(story.starts_with("tick 1, a") && story.contains("go_to had no effect"), "{story}");
    assert_eq!(story.matches(": arrived").count(), 1, "{story}");

    let backwards = format!(r#"{{"dt": 1, "ticks": 1, "bodies": [{prey}, {hunter}]}}"#);
    assert!(backwards.parse::<Scenario>().unwrap_err().to_string().contains("enters later"));
}
