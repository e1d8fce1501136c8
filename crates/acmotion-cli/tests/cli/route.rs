//! `acmotion route`

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::support::{WORLD, json_lines, run_in};

const OUTSIDE: &str = "0xA9B40013 [60.7 50 100]";
const HALL: &str = "0xA9B40101 [60.7 60.5 100.025]";

/// A door in the hall's doorway, a guard on the way to it, and a spawn whose weenie is not given.
const CONTENT: &str =
    "INSERT INTO weenie (class_Id, class_Name, type) VALUES (1, 'a', 19), (2, 'b', 10);
    INSERT INTO weenie_properties_d_i_d (object_Id, type, value)
    VALUES (1, 1, 0x02000005), (2, 1, 0x02000001);
    INSERT INTO weenie_properties_string (object_Id, type, value) VALUES (1, 1, 'Door\x1b[2J');
    INSERT INTO landblock_instance (guid, weenie_Class_Id, obj_Cell_Id,
    origin_X, origin_Y, origin_Z, angles_W, angles_X, angles_Y, angles_Z)
    VALUES (0x7A9B4001, 1, 0xA9B40000, 60.7, 55.3, 100.02, 1, 0, 0, 0),
           (0x7A9B4002, 2, 0xA9B40013, 60.7, 52, 100, 1, 0, 0, 0),
           (0x7A9B4003, 3, 0xA9B40013, 50, 50, 100, 1, 0, 0, 0);";

fn route(folder: &TempDir, args: &[&str]) -> (i32, String, String) {
    run_in(folder.path(), &[&["route"], args, &["--dat", WORLD]].concat())
}

#[test]
fn a_found_route_is_saved_shown_checked_and_drawn() {
    let folder = TempDir::new().unwrap();
    for file in ["up.nav", "UP.AF"] {
        let upstairs = "0xA9B40105 [60.7 60.5 103.625]";
        let (status, out, _) =
            route(&folder, &["find", OUTSIDE, upstairs, "--out", file, "--json"]);
        let (found, shown) =
            (json_lines(&out), json_lines(&route(&folder, &["show", file, "--json"]).1));
        assert!(status == 0 && found.len() > 3 && found.len() == shown.len(), "{out}");
        for (found, shown) in found.iter().zip(&shown) {
            let saved = [&shown["east"], &shown["north"], &shown["z"]];
            assert_eq!([&found["east"], &found["north"], &found["pos"][2]], saved);
        }
        let (status, out, _) = route(&folder, &["check", file, "--plot", "up.png"]);
        assert!(status == 0 && out.ends_with(" legs, 0 stuck\n"), "{out}");
        assert!(fs::read(folder.path().join("up.png")).unwrap().starts_with(b"\x89PNG"));
    }
}

#[test]
fn content_gives_doors_to_open_and_things_to_go_round() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("town.sql"), CONTENT).unwrap();
    let find = |more: &[&str]| {
        route(&folder, &[&["find", OUTSIDE, HALL, "--content", "town.sql"], more].concat())
    };
    let (_, out, err) = find(&[]);
    assert!(
        out.contains(r"through Door\u{1b}[2J (0x7A9B4001)") && !out.contains("\n2 waypoints"),
        "{out}"
    );
    assert!(err.contains("lacks the weenie of 1 spawn"), "{err}");
    let lines = json_lines(&find(&["--no-creatures", "--json", "--out", "straight.nav"]).1);
    assert_eq!((lines.len(), &lines[1]["doors"][0]["name"]), (2, &json!("Door\x1b[2J")));
    let (status, out, _) = route(&folder, &["check", "straight.nav", "--content", "town.sql"]);
    assert!(status == 1 && out.contains("blocked by weenie 2 (0x7A9B4002)"), "{out}");
}

#[test]
fn no_way_and_no_budget_are_told_apart_and_leave_an_earlier_file_alone() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("old.nav"), "kept").unwrap();
    let find = ["find", "0x01D90102 [10 -10 0]", HALL, "--out", "old.nav"];
    for (budget, message) in [("100", "out of budget"), ("100000", "no way")] {
        let (status, out, err) = route(&folder, &[&find[..], &["--budget", budget]].concat());
        assert!(status == 1 && out.is_empty() && err.starts_with(message), "{err}");
    }
    assert_eq!(fs::read(folder.path().join("old.nav")).unwrap(), b"kept");
}

#[test]
fn skills_and_burden_decide_a_jump() {
    let folder = TempDir::new().unwrap();
    let jump = ["jump", "0xA8B4001C [80 90 100]", "0xA8B4001C [92 90 100]", "--json"];
    let jump = |more: &[&str]| route(&folder, &[&jump[..], more].concat());
    let (status, _, err) = jump(&[]);
    assert!(status == 1 && err.contains("the nearest (run,"), "{err}");
    let (status, out, _) = jump(&["--run-skill", "300", "--jump-skill", "300", "--out", "j.af"]);
    let hit = &json_lines(&out)[0];
    assert_eq!((status, &hit["gait"], &hit["heading"]), (0, &json!("run"), &json!(90.0)));
    let node = &json_lines(&route(&folder, &["show", "j.af", "--json"]).1)[1];
    assert_eq!((node["ms"].as_f64(), &node["shift"]), (hit["ms"].as_f64(), &json!(false)));
    assert!(jump(&["--burden", "200%"]).2.contains("forbids"));
}

#[test]
fn bad_input_is_named_and_no_input_is_overwritten() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("short.af"), "NAV: a once\npnt 1 2").unwrap();
    fs::write(folder.path().join("route.png"), "NAV: a once").unwrap();
    fs::write(folder.path().join("town.nav"), CONTENT).unwrap();
    for (args, message) in [
        (&["show", "short.af"][..], "short.af: line 2: the line ends before the height"),
        (&["check", "gone.nav"], "gone.nav: "),
        (&["show", "route.png", "--route", "b"], "no route called b; it names a"),
        (&["check", "route.png", "--plot", "./route.png"], "will not be overwritten"),
        (&["find", OUTSIDE, HALL, "--content", "town.nav", "--out", "town.nav"], "overwritten"),
        (&["find", OUTSIDE, HALL, "--out", "way.txt"], "ends in .nav or .af"),
        (
            &["find", OUTSIDE, "0xA9B40999 [1 2 3]"],
            "TO `0xA9B40999 [1 2 3]`: the world has no cell",
        ),
        (&["find", OUTSIDE, HALL, "--scale", "0"], "scale must be from 0.01 to 1000"),
        (&["jump", OUTSIDE, HALL, "--burden", "85"], "or a percentage"),
    ] {
        let (status, out, err) = route(&folder, args);
        assert!(status == 2 && out.is_empty() && err.contains(message), "{args:?}: {err}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn find_takes_a_portal_a_jump_and_a_drop_only_when_it_is_told_to() {
    const PORTAL: &str = "INSERT INTO weenie (class_Id, class_Name, type) VALUES (5, 'p', 7);
    INSERT INTO weenie_properties_d_i_d (object_Id, type, value) VALUES (5, 1, 0x02000030);
    INSERT INTO weenie_properties_string (object_Id, type, value) VALUES (5, 1, 'Crypt');
    INSERT INTO weenie_properties_position (object_Id, position_Type, obj_Cell_Id,
    origin_X, origin_Y, origin_Z, angles_W, angles_X, angles_Y, angles_Z)
    VALUES (5, 2, 0x01D90102, 10, -10, 0.005, 1, 0, 0, 0);
    INSERT INTO landblock_instance (guid, weenie_Class_Id, obj_Cell_Id,
    origin_X, origin_Y, origin_Z, angles_W, angles_X, angles_Y, angles_Z)
    VALUES (0x7A9B4005, 5, 0xA9B40013, 52, 50, 100, 1, 0, 0, 0);";
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("portal.sql"), PORTAL).unwrap();
    let (ground, top) = ("0xAAB40013 [65.03 57.78 100.005]", "0xAAB40013 [60.4 59.7 102.5]");
    let content = [OUTSIDE, "0x01D90100 [4 -20 0.005]", "--content", "portal.sql"];
    for (ends, flags, field) in [
        (&content[..], &["--portals"][..], "portal"),
        (&[ground, top, "--jump-skill", "400"], &["--jumps"], "jump"),
        (&[top, ground], &["--drop", "4"], "jump"),
    ] {
        let find = [&["find", "--json", "--out", "way.af"], ends].concat();
        assert_eq!(route(&folder, &find).0, 1);
        let (status, out, err) = route(&folder, &[&find, flags].concat());
        let count = json_lines(&out).iter().filter(|line| line[field].is_object()).count();
        assert_eq!((status, count), (0, 1), "{out}{err}");
        let saved = fs::read_to_string(folder.path().join("way.af")).unwrap();
        assert!(saved.contains(if field == "portal" { "{Crypt}" } else { "jmp" }), "{saved}");
    }
}
