//! `acmotion where`

use serde_json::json;

use crate::support::{WORLD, json_lines, run_in, run_with};

fn locate(args: &[&str]) -> (i32, String, String) {
    run_in(&std::env::temp_dir(), &[&["where"], args].concat())
}

#[test]
fn map_coordinates_need_no_quotes_and_get_the_terrains_height() {
    let (status, out, _) = locate(&["42.1N", "33.6E", "--dat", WORLD, "--json"]);
    let expected = json!({"cell": "0xA9B40019", "pos": [84.0, 12.0, null], "rot": [1.0, 0.0, 0.0, 0.0],
        "east": 33.6, "north": 42.1, "true_cell": "0xA9B40019", "floor": 100.0});
    assert_eq!((status, json_lines(&out)), (0, vec![expected]));
}

#[test]
fn the_table_gives_a_teleport_into_the_true_cell() {
    let (_, out, _) = locate(&["0xA9B40013 [60.7 60.5 104]", "--dat", WORLD]);
    assert!(out.contains("z 103.620, 0.380 m below the point"), "{out}");
    assert!(out.contains("@teleloc 0xA9B40105 [60.7 60.5 104] 1 0 0 0"), "{out}");
    let (_, out, _) = locate(&["42.1N 33.6E", "--dat", WORLD]);
    assert!(out.contains("@teleloc 0xA9B40019 [84 12 100.005] 1 0 0 0"), "{out}");
}

#[test]
fn a_place_that_no_cell_holds_has_no_true_cell_and_no_floor() {
    for place in ["0x01D90102 [10 -10 50]", "0x12340001 [1 1 1]", "0N 0E"] {
        let (status, out, _) = locate(&[place, "--dat", WORLD, "--json"]);
        assert!(status == 0 && out.contains(r#""true_cell":null,"floor":null"#), "{place}: {out}");
    }
}

#[test]
fn a_text_without_a_location_is_refused_with_the_cause() {
    let (status, out, err) = locate(&["42.1N 33.6S"]);
    assert!(status == 2 && out.is_empty() && err.contains("one E or W"), "{err}");
}

#[test]
fn the_demo_worlds_places_are_known_by_name_in_that_world_alone() {
    assert!(locate(&["cellar", "--dat", "demo"]).1.contains("true cell  0xA9B4010A"));
    assert_eq!(run_with("demo", &["where", "cellar"]).0, 0);
    assert_eq!(locate(&["cellar", "--dat", WORLD]).0, 2);
}
