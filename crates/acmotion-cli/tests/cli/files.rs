//! `acmotion verify`, `acmotion inspect` and `--dat`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{WORLD, run_with, world_with_damaged};

#[test]
fn verify_reads_the_whole_world_and_a_difference_from_retail_is_a_remark() {
    let (status, out, err) = run_with(WORLD, &["verify"]);
    assert_eq!((status, &*err), (0, ""));
    assert!(
        out.ends_with("347 records in 2 files: no faults\n") && out.contains("remark:"),
        "{out}"
    );

    let report: Value = run_with(WORLD, &["verify", "--json"]).1.parse().unwrap();
    assert_eq!(
        (&report["records"], &report["files"][0]["matches_retail"]),
        (&json!(347), &json!(false))
    );
    assert_eq!(
        report["files"][0]["types"][1],
        json!({"name": "Setup", "found": 21, "damaged": 0, "retail": 5935})
    );
}

#[test]
fn verify_names_each_fault_but_not_the_folder() {
    let folder = world_with_damaged(0x0200_0002);
    fs::write(folder.path().join("client_highres.dat"), "rubbish").unwrap();
    let (status, out, _) = run_with(folder.path(), &["verify"]);
    assert_eq!(status, 1);
    assert!(out.contains("fault: record 0x02000002: Setup counts 2139062143 items"), "{out}");
    assert!(
        out.contains("client_highres.dat\n  fault: cut short") && out.ends_with("2 faults\n"),
        "{out}"
    );
    assert!(!out.contains(folder.path().to_str().unwrap()));
}

#[test]
fn the_flag_comes_before_the_variable() {
    assert_eq!(run_with("no-such-folder", &["verify", "--dat", WORLD]).0, 0);
    let (status, out, err) = run_with("no-such-folder", &["verify"]);
    assert_eq!((status, &*out), (2, ""));
    assert!(err.contains("ACMOTION_DAT") && err.contains("no-such-folder"), "{err}");
}

#[test]
fn the_demo_world_is_sound() {
    let (status, out, _) = run_with("", &["verify", "--dat", "demo"]);
    assert!(status == 0 && out.ends_with("no faults\n"), "{out}");
}

#[test]
fn inspect_sums_up_every_type() {
    for (id, words) in [
        ("0x01000001", "polygons 6, tree nodes 6"),
        ("0x02000001", "up 0.6, down 1.5"),
        ("0x03000804", "frame 2, both ways: AnimationDone"),
        ("0x09000001", "SwordCombat: Ready, WalkForward, Falling"),
        ("0x0d000001", "0: vertices 8, portals 2"),
        ("12000001", "chance"),
        ("13000000", "0 to 700"),
        ("08000001", "translucency"),
        ("A9B4", "LandBlockInfo 0xA9B4FFFE"),
        ("0xA9B40100", "outdoors, 0xA9B40101"),
        ("0xFFFF0001", "-982, 1"),
    ] {
        let (status, out, _) = run_with(WORLD, &["inspect", id]);
        assert!(status == 0 && out.contains(words), "{id}: {out}");
    }
}

#[test]
fn inspect_gives_ids_in_hex_and_hooks_by_name() {
    let (_, out, _) = run_with(WORLD, &["inspect", "0x03000805", "--json"]);
    assert!(out.starts_with(r#"{"id":"0x03000805","file":"portal","type":"Animation","#), "{out}");
    assert!(out.contains(r#"{"direction":1,"type":"CreateBlockingParticle","info":"0x32000001","#));
    let (_, out, _) = run_with(WORLD, &["inspect", "FFFF0001", "--file", "cell", "--json"]);
    assert_eq!(out.parse::<Value>().unwrap()["record"], json!({"total": 982, "values": [-982, 1]}));
}

#[test]
fn inspect_says_why_it_has_nothing_to_show() {
    let folder = world_with_damaged(0x0200_0002);
    for (id, words) in [
        ("0x0200FFFF", "there is no record 0x0200FFFF"),
        ("0xA9B40019", "part of its landblock, A9B4"),
        ("human", "is not an id"),
        ("0x02000002", "client_portal.dat: record 0x02000002: Setup counts"),
    ] {
        let (status, out, err) = run_with(folder.path(), &["inspect", id]);
        assert!(status == 2 && out.is_empty() && err.contains(words), "{id}: {err}");
    }
    assert_eq!(run_with(folder.path(), &["inspect", "0x02000001"]).0, 0);
}
