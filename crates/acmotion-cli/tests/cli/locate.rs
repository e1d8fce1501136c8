//! `acmotion where`

use serde_json::json;

use crate::support::{WORLD, acmotion, json_lines, run_in, run_with};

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

#[test]
fn a_height_after_map_coordinates_picks_the_storey() {
    let (_, out, _) = locate(&["42.302N, 33.503E, 0.432Z", "--dat", WORLD]);
    assert!(out.contains("true cell  0xA9B40105, indoors"), "{out}");
    let find = ["route", "find", "start", "42.49583N 33.69583E 53.405", "--json"];
    let end = json_lines(&run_with("demo", &find).1).pop().unwrap();
    assert_eq!(end["cell"], "0xA9B40105");
}

#[test]
fn a_list_is_read_to_its_end_and_each_bad_line_is_named() {
    let list = tempfile::NamedTempFile::new().unwrap();
    let printed = locate(&["crypt", "--dat", "demo", "--json"]).1;
    std::fs::write(&list, format!("\u{FEFF}cellar\r\n\r\nnowhere\r\n{printed}")).unwrap();
    let mut command = acmotion(&["where", "--dat", "demo", "--json"]);
    let output = command.stdin(list.reopen().unwrap()).output().unwrap();
    let lines = json_lines(str::from_utf8(&output.stdout).unwrap());
    assert_eq!((&lines[0]["line"], &lines[0]["true_cell"]), (&json!(1), &json!("0xA9B4010A")));
    assert_eq!((&lines[1]["line"], &lines[1]["pos"]), (&json!(4), &json_lines(&printed)[0]["pos"]));
    assert!(output.stderr.starts_with(b"error: line 3: ") && output.status.code() == Some(2));
}

#[test]
fn a_scenario_takes_the_demo_worlds_names_too() {
    let folder = tempfile::tempdir().unwrap();
    let scenario = json!({"dt": 0.1, "ticks": 1, "bodies": [{"name": "me", "setup": "0x02000001",
        "at": "cellar", "script": [{"tick": 1, "do": "teleport", "to": "Upstairs"}]}]});
    std::fs::write(folder.path().join("a.json"), scenario.to_string()).unwrap();
    let trace = json_lines(&run_in(folder.path(), &["sim", "a.json", "--dat", "demo"]).1);
    assert_eq!([&trace[0]["cell"], &trace[1]["cell"]], ["0xA9B4010A", "0xA9B40105"]);
    assert_eq!(run_in(folder.path(), &["sim", "a.json", "--dat", WORLD]).0, 2);
}
