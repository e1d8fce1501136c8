//! `acmotion audit`

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::support::{WORLD, acmotion, json_lines, run_in, status_unread, world_with_damaged};

const SPAWNS: &str = "INSERT INTO landblock_instance (guid, weenie_Class_Id, obj_Cell_Id, \
    origin_X, origin_Y, origin_Z, angles_W, angles_X, angles_Y, angles_Z)
    VALUES (0x7A8B4001, 1, 0xA8B4001C, 80, 90, 100, 1, 0, 0, 0),
           (0x7A8B4002, 1, 0xA8B4001C, 80, 90, 105, 1, 0, 0, 0);";

const WEENIE: &str = r#"{"wcid": 1, "didStats": [{"key": 1, "value": 33554433}],
    "stringStats": [{"key": 1, "value": "Guard\u001b[2J"}]}"#;

/// A folder that holds `patch/maps/A8B4.sql` and `patch/guard.json`.
fn patch() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir_all(folder.path().join("patch/maps")).unwrap();
    fs::write(folder.path().join("patch/maps/A8B4.sql"), SPAWNS).unwrap();
    fs::write(folder.path().join("patch/guard.json"), WEENIE).unwrap();
    folder
}

fn audit(folder: &TempDir, args: &[&str]) -> (i32, String, String) {
    run_in(folder.path(), &[&["audit", "--dat", WORLD], args].concat())
}

#[test]
fn the_table_leads_with_a_fault_its_line_and_its_correction() {
    let (status, out, _) = audit(&patch(), &["patch", "--all"]);
    let lines: Vec<_> = out.lines().map(str::trim).collect();
    assert_eq!(status, 1);
    assert!(lines[0].starts_with("in_air"), "{out}");
    assert!(lines[0].ends_with(r"A8B4.sql:3  Guard\u{1b}[2J, wcid 1, guid 0x7A8B4002"), "{out}");
    assert_eq!(
        lines[1..3],
        ["it is 5.00 m above its floor", "@teleloc 0xA8B4001C [80 90 100.005] 1 0 0 0"]
    );
    assert!(lines[3].starts_with("ok"), "{out}");
    assert_eq!(lines[5], "2 spawns and 0 drops in 2 files: 1 in_air, 1 ok");
}

#[test]
fn json_has_every_field_and_a_list_stops_at_the_body() {
    let folder = patch();
    let files = ["patch/maps/A8B4.sql", "patch/guard.json", "--json"];
    let mut expected = json!({"file": files[0], "line": 3, "kind": "spawn", "guid": "0x7A8B4002", "wcid": 1,
        "name": "Guard\x1b[2J", "cell": "0xA8B4001C", "pos": [80.0, 90.0, 105.0], "rot": [1.0, 0.0, 0.0, 0.0],
        "body": {"setup": "0x02000001", "scale": 1.0, "gravity": true}});
    let (status, out, _) = run_in(folder.path(), &[&["audit", "--list"], &files[..]].concat());
    assert_eq!((status, &json_lines(&out)[1]), (0, &expected));

    let judged = json!({"verdict": "in_air", "true_cell": "0xA8B4001C", "floor": 100.0, "body_left_out": null,
        "judged": "body", "stands_on": null, "suggested": null, "warnings": [],
        "placed": "0xA8B4001C [80 90 105] 1 0 0 0", "corrected": "0xA8B4001C [80 90 100.005] 1 0 0 0"});
    expected.as_object_mut().unwrap().extend(judged.as_object().unwrap().clone());
    assert_eq!(json_lines(&audit(&folder, &files).1)[1], expected);
}

#[test]
fn a_spawn_without_its_weenie_is_said_to_be_half_judged() {
    let (status, out, _) = audit(&patch(), &["patch/maps"]);
    assert!(
        status == 0 && out.contains("judged for 2 placements whose body is in no file: wcid 1."),
        "{out}"
    );
}

#[test]
fn only_the_first_weenies_that_lack_their_setup_are_named() {
    let folder = TempDir::new().unwrap();
    let weenies = (1..=12).map(|wcid| {
        SPAWNS
            .replace(", 1, 0xA8", &format!(", {wcid}, 0xA8"))
            .replace("0x7A8B40", &format!("0x7A8B4{wcid:X}"))
            + "INSERT INTO weenie_properties_d_i_d (object_Id, type, value) "
            + &format!("VALUES ({wcid}, 1, 0x0200FFFF);")
    });
    fs::write(folder.path().join("a.sql"), weenies.collect::<String>()).unwrap();
    let (_, out, _) = audit(&folder, &["a.sql"]);
    assert_eq!(out.matches("there is no setup 0x0200FFFF").count(), 10, "{out}");
    assert!(out.contains("for 2 more weenies"), "{out}");
}

#[test]
fn the_fixed_folder_is_whole_and_passes() {
    let folder = patch();
    let (status, _, err) = audit(&folder, &["patch", "--fix", "fixed"]);
    assert_eq!((status, err.trim()), (1, "Copied 2 files to fixed, with 1 of 1 fault corrected."));
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("fixed/maps/A8B4.sql"), SPAWNS.replace("105", "100.005"));
    assert_eq!(read("fixed/guard.json"), WEENIE);
    assert_eq!(audit(&folder, &["fixed"]).0, 0);
}

#[test]
fn files_of_one_name_keep_their_folders() {
    let folder = patch();
    fs::write(folder.path().join("patch/A8B4.sql"), "").unwrap();
    audit(&folder, &["patch/A8B4.sql", "patch/maps/A8B4.sql", "--fix", "fixed"]);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!([read("fixed/A8B4.sql"), read("fixed/maps/A8B4.sql")], ["", SPAWNS]);
}

#[test]
fn fix_never_overwrites_an_input() {
    let folder = patch();
    let mut targets = vec!["patch", "./patch/", "new/../patch", "twin"];
    fs::create_dir(folder.path().join("twin")).unwrap();
    fs::hard_link(folder.path().join("patch/guard.json"), folder.path().join("twin/guard.json"))
        .unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("patch", folder.path().join("link")).unwrap();
    targets.extend(cfg!(unix).then_some("link"));
    for target in targets {
        let (status, _, err) = audit(&folder, &["patch", "--fix", target]);
        assert!(status == 2 && err.contains("which is an input"), "{target}: {err}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("patch/maps/A8B4.sql")).unwrap(), SPAWNS);
}

#[test]
fn every_broken_file_is_named_and_the_rest_are_judged_but_not_copied() {
    let folder = patch();
    fs::write(folder.path().join("patch/cut.json"), "{\n\"wcid\"").unwrap();
    let (status, out, err) = audit(&folder, &["patch", "absent.sql", "--fix", "fixed"]);
    assert!(status == 2 && out.contains("1 in_air"), "{out}");
    assert!(err.contains("cut.json:2: the file ends") && err.contains("absent.sql: "), "{err}");
    assert!(!folder.path().join("fixed").exists());
}

#[test]
fn a_reader_that_leaves_early_does_not_hide_a_fault() {
    let folder = patch();
    let mut command = acmotion(&["audit", "patch", "--dat", WORLD]);
    assert_eq!(status_unread(command.current_dir(&folder)), Some(1));
}

#[test]
fn a_damaged_record_of_the_map_is_named_and_does_not_pass() {
    let (folder, world) = (patch(), world_with_damaged(0x0100_0045));
    let in_town = SPAWNS.replace("0xA8B4", "0xA9B4").replace("105", "100");
    fs::write(folder.path().join("patch/maps/A8B4.sql"), in_town).unwrap();
    assert_eq!(audit(&folder, &["patch"]).0, 0);
    let (status, _, err) =
        run_in(folder.path(), &["audit", "patch", "--dat", world.path().to_str().unwrap()]);
    assert!(status == 1 && err.contains("record 0x01000045"), "{status}: {err}");
}
