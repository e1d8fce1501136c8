//! `acmotion sim`

use serde_json::{Value, json};

use crate::support::{WORLD, run_with, world_with_damaged};

/// Runs a scenario of one body that walks north for two seconds.
fn sim_in(world: &str, body: Value, flags: &[&str]) -> (i32, String, String) {
    let mut walker = json!({"name": "me", "setup": "0x02000001", "motion_table": "0x09000001",
        "at": "0xA8B40019 [84 12 100.005]", "script": [{"tick": 1, "do": "motion", "command": "WalkForward"}]});
    walker.as_object_mut().unwrap().extend(body.as_object().unwrap().clone());
    let post = json!({"name": "post", "kind": "creature", "setup": "0x02000001", "at": "0xA8B40019 [84 15 100.005]"});
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("walk.json");
    std::fs::write(&path, json!({"dt": 0.05, "ticks": 40, "bodies": [walker, post]}).to_string())
        .unwrap();
    run_with(world, &[&["sim", path.to_str().unwrap()], flags].concat())
}

fn sim(body: Value, flags: &[&str]) -> (i32, String, String) {
    sim_in(WORLD, body, flags)
}

#[test]
fn the_trace_has_a_line_for_each_body_from_tick_0() {
    let (status, out, _) = sim(json!({"name": "a \"b\"\n"}), &[]);
    let lines: Vec<Value> = out.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!((status, lines.len()), (0, 82));
    assert_eq!((&lines[0]["tick"], &lines[0]["body"]), (&json!(0), &json!("a \"b\"\n")));
    assert_eq!((&lines[81]["tick"], &lines[81]["anim"]), (&json!(40), &Value::Null));
}

#[test]
fn the_summarys_hash_follows_the_state_and_not_the_threads() {
    let summary =
        |body, threads| sim(body, &["--summary", "--threads", threads]).1.parse::<Value>().unwrap();
    let one = summary(json!({}), "1");
    assert_eq!([&one["bodies"], &one["ticks"], &one["on_ground"]], [2, 40, 2]);
    assert_eq!(one["hash"], summary(json!({}), "8")["hash"]);
    assert_ne!(one["hash"], summary(json!({"script": []}), "1")["hash"]);
}

#[test]
fn explain_names_what_is_in_the_way_once() {
    let (_, out, _) = sim(json!({"name": "me\u{1b}"}), &["--explain"]);
    let lines: Vec<_> = out.lines().collect();
    assert!(
        lines[0].contains(r"me\u{1b} at 0xA8B40019") && lines[0].contains(" post in cell"),
        "{out}"
    );
    assert!(lines.len() <= 5 && out.ends_with("ended on the ground\n"), "{out}");
}

#[test]
fn explain_tells_of_sweeps_and_refused_steps() {
    let script = json!([{"tick": 1, "do": "sweep", "by": [0, 5, 0]}, {"tick": 5, "do": "jump"}, {"tick": 9, "do": "jump"}]);
    let (_, out, _) = sim(json!({"script": script}), &["--explain"]);
    assert!(out.starts_with("tick 1, me") && out.contains(" post in cell"), "{out}");
    assert!(
        out.contains("left the ground") && out.contains("the step jump had no effect"),
        "{out}"
    );
}

#[test]
fn explain_tells_a_landing_in_one_line_and_what_holds_a_body_back_at_the_end() {
    let (_, out, _) = sim(json!({"at": "0xA8B40019 [84 12 103]"}), &["--explain"]);
    let landing = out.lines().next().unwrap();
    assert!(landing.contains("landed at 7.") && landing.contains("m/s on the terrain"), "{out}");
    assert!(out.contains("ended on the ground, held back by post in cell"), "{out}");
}

#[test]
fn a_bad_scenario_names_the_file_and_the_field_and_prints_no_trace() {
    for (body, words) in [
        (json!({"speed": 1}), "walk.json: line 1: bodies[0].speed: unknown field"),
        (json!({"setup": "0x0200FFFF"}), "walk.json: bodies[0].setup: \"me\" cannot enter"),
        (json!({"at": "0x11110019 [84 12 100]"}), "walk.json: bodies[0].at: "),
    ] {
        let (status, out, err) = sim(body, &[]);
        assert!(status == 2 && out.is_empty() && err.contains(words), "{err}");
    }
}

#[test]
fn a_damaged_record_that_is_left_out_is_told() {
    let house = world_with_damaged(0x0100_0045);
    let (status, out, err) =
        sim_in(house.path().to_str().unwrap(), json!({"at": "0xA9B40019 [84 12 100.005]"}), &[]);
    assert_eq!((status, out.lines().count()), (1, 82));
    assert!(err.contains("record 0x01000045"), "{err}");
}
