//! `acmotion export` and `motions`, and the lists and names of `acmotion inspect`

use serde_json::json;

use crate::support::{WORLD, json_lines, run_in, run_with, world_with_damaged};

const HUMAN: [&str; 4] = ["export", "0x02000001", "--motion-table", "0x09000001"];

#[test]
fn a_figure_is_written_with_the_motions_that_are_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let more = ["--motion", "wave,NonCombat_RunForward", "--dat", "demo", "--out", "a.glb"];
    let (status, out, err) = run_in(folder.path(), &[&HUMAN[..], &more].concat());
    assert_eq!((status, &*out, &*err), (0, "wrote 15 parts and 2 motions to a.glb\n", ""));
    let file = std::fs::read(folder.path().join("a.glb")).unwrap();
    assert!(file.starts_with(b"glTF") && String::from_utf8_lossy(&file).contains("NonCombat_Wave"));
}

#[test]
fn a_figure_with_no_motion_table_gets_a_hint_and_nothing_else_does() {
    let folder = tempfile::tempdir().unwrap();
    let export = |args: &[&str]| {
        run_in(folder.path(), &[&["export", "--dat", "demo", "--out", "a.glb"], args].concat())
    };
    let (status, out, err) = export(&["0x02000001"]);
    assert!(status == 0 && out.ends_with(" 0 motions to a.glb\n"), "{out}");
    assert!(err.ends_with("`--motion-table 0x09000001` adds its motions\n"), "{err}");
    for args in [&["0x02000001", "--collision"][..], &["0x01000103"], &["A9B4"]] {
        assert_eq!(export(args).2, "", "{args:?}");
    }
    // Here the human has a table of its own.
    let file = folder.path().join("b.glb");
    assert_eq!(run_with(WORLD, &["export", "0x02000001", "--out", file.to_str().unwrap()]).2, "");
}

#[test]
fn a_refused_export_leaves_the_old_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.glb"), "mine").unwrap();
    let cases: [(&[&str], &str); 6] = [
        (&["export", "0x02000999"], "there is no setup 0x02000999"),
        (&["export", "0x09000001"], "neither a setup"),
        (&["export", "0101"], "there is no landblock"),
        (&["export", "A9B4", "--motion", "Wave"], "is a landblock"),
        (&["export", "0x02000001", "--motion", "Wave"], "--motion-table names a table"),
        (&[&HUMAN[..], &["--motion", "Fly\x1b"]].concat(), "Fly\\u{1b}: there is no such motion"),
    ];
    for (args, words) in cases {
        let args = [args, &["--dat", "demo", "--out", "a.glb"]].concat();
        let (status, _, err) = run_in(folder.path(), &args);
        assert!(status == 2 && err.contains(words), "{args:?}: {err}");
    }
    assert_eq!(std::fs::read(folder.path().join("a.glb")).unwrap(), b"mine");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_damaged_building_is_written_as_a_stand_in_with_one_warning() {
    let damaged = world_with_damaged(0x0100_0045);
    let file = damaged.path().join("town.glb");
    let (status, _, err) =
        run_with(damaged.path(), &["export", "A9B4", "--out", file.to_str().unwrap()]);
    assert!(status == 1 && file.exists());
    assert!(err.lines().count() == 1 && err.contains("0x01000045 is drawn as a stand-in"), "{err}");
}

#[test]
fn inspect_lists_ids_by_type_or_by_their_first_digits() {
    let listed = |filter| json_lines(&run_with(WORLD, &["inspect", "--json", "--list", filter]).1);
    let tables = listed("motion-tables");
    assert_eq!(
        (&tables[0]["id"], &tables[0]["type"]),
        (&"0x09000001".into(), &"MotionTable".into())
    );
    assert_eq!(tables, listed("0x0900"));
    let counts = json_lines(&run_with(WORLD, &["inspect", "--json", "--list"]).1);
    let count = counts.iter().find(|line| line["type"] == "MotionTable").unwrap();
    assert_eq!(count["count"], tables.len());
    assert!(run_with(WORLD, &["inspect", "--list", "chairs"]).2.contains("GfxObj, Setup"));
}

#[test]
fn inspect_names_texture_formats_and_motions() {
    let shown = |args: &[&str]| run_with("demo", &[&["inspect"], args].concat()).1;
    assert!(shown(&["0x06000001"]).contains("INDEX16"));
    assert_eq!(json_lines(&shown(&["0x06000003", "--json"]))[0]["names"]["20"], "R8G8B8");
    let table = &json_lines(&shown(&["0x09000001", "--json"]))[0];
    assert_eq!(table["names"]["0x8000003D"], "NonCombat");
    assert_eq!(table["names"]["0x003D0007"], "NonCombat RunForward");
}

#[test]
fn motions_gives_each_motions_clips_seconds_speed_and_hooks() {
    let rows = json_lines(&run_with("demo", &["motions", "0x09000001", "--json"]).1);
    let row = |name: &str| rows.iter().find(|row| row["name"] == name).unwrap();
    let run = row("NonCombat_RunForward");
    assert_eq!((&run["seconds"], &run["velocity"]), (&json!(0.8), &json!([0.0, 4.0, 0.0])));
    assert_eq!(
        run["clips"],
        json!([{ "animation": "0x03000005", "low": 0, "high": 23, "rate": 30.0 }])
    );
    assert_eq!(run["hooks"][1], json!({ "seconds": 0.433, "type": "SoundTable", "sound": 55 }));
    assert!(
        (row("NonCombat_TurnRight")["turn"].as_f64().unwrap() - 1.5_f64.to_degrees()).abs() < 0.01
    );
    assert_eq!(row("NonCombat_Wave")["kind"], "action");

    let (status, out, _) = run_with(WORLD, &["motions", "09000001", "--stance", "handcombat"]);
    assert!(status == 0 && out.starts_with("HandCombat") && !out.contains("  NonCombat_"), "{out}");
    for (args, words) in [
        (&["motions", "0x09000999"][..], "there is no motion table 0x09000999"),
        (&["motions", "0x02000001"], "names no motion table"),
        (&["motions", "A9B4"], "that is a landblock"),
        (&["motions", "0x09000001", "--stance", "Magic"], "only: NonCombat"),
    ] {
        let (status, _, err) = run_with("demo", args);
        assert!(status == 2 && err.contains(words), "{args:?}: {err}");
    }
}
