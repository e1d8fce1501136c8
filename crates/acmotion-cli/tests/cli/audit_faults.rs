//! Content that an audit can get wrong, from the files in `content`.

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::TempDir;

use crate::support::{WORLD, json_lines, run_in};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/content");

/// In `args`, `W` is the conformance world.
fn run(args: &str) -> (i32, String, String) {
    let args: Vec<_> = args.split(' ').map(|word| if word == "W" { WORLD } else { word }).collect();
    run_in(Path::new(ROOT), &args)
}

#[test]
fn what_a_server_takes_as_sound_is_ok() {
    for args in [
        "base.sql patch.sql --dat W",
        "dump.sql --dat W",
        "fraction-key.sql --dat W",
        "storage.sql --dat W",
        "sunk.sql --dat demo",
    ] {
        let (status, out, err) = run(&format!("audit --strict {args}"));
        assert!(status == 0 && out.trim().ends_with(": 1 ok"), "{args}: {out}{err}");
    }
    assert_eq!(run("audit base.sql --dat W").0, 1);
    assert_eq!(json_lines(&run("audit fraction-key.sql --list --json").1)[0]["name"], "Gate");
    assert_eq!(json_lines(&run("audit base.sql patch.sql --list --json").1).len(), 2);
}

#[test]
fn a_base_gives_its_weenies_and_keeps_its_own_faults_out() {
    let (status, out, _) = run("audit no-weenie.sql --base base.sql --dat W --json");
    assert_eq!(json_lines(&out).len(), 2, "{status}");
    let (status, out, _) = run("audit patch.sql --base base.sql --dat W --strict");
    assert_eq!((status, out.trim()), (0, "1 spawn and 0 drops in 1 file: 1 ok"));
}

#[test]
fn a_spawn_with_no_body_is_not_counted_as_sound_and_its_height_is_judged() {
    let (status, out, _) = run("audit no-weenie.sql --dat demo");
    assert!(status == 0 && out.contains("in 1 file: 2 unjudged\n"), "{out}");
    assert!(out.contains("450.0 m above its floor") && out.contains("45.0 m under"), "{out}");
    assert_eq!(run("audit no-weenie.sql --dat demo --strict").0, 1);
    assert_eq!(run("audit patch.sql --dat W --strict").0, 1);
    let line = json_lines(&run("audit no-weenie.sql --dat demo --json").1).remove(0);
    assert_eq!(
        [&line["judged"], &line["warnings"][0]["warning"]],
        [&json!("cell"), &json!("odd_height")]
    );
}

#[test]
fn slips_are_found_without_game_files_and_fix_adds_none() {
    let kinds =
        |out: &str| -> Vec<_> { json_lines(out).iter().map(|it| it["warning"].clone()).collect() };
    let (status, out, _) = run("audit slips --no-dat --json");
    assert_eq!(status, 1);
    assert_eq!(kinds(&out), ["doubled_guid", "zero_rotation", "cell_mismatch", "tipped_over"]);
    assert_eq!(run("audit patch.sql --no-dat").0, 0);

    let fixed = TempDir::new().unwrap();
    let slips = format!("{ROOT}/slips");
    let (_, table, _) = run_in(fixed.path(), &["audit", &slips, "--dat", "demo", "--fix", "."]);
    assert!(table.contains("tipped_over: ") && table.contains("move the row"), "{table}");
    assert_eq!(kinds(&run_in(fixed.path(), &["audit", ".", "--no-dat", "--json"]).1), kinds(&out));
    let copy = fs::read_to_string(fixed.path().join("A9B4.sql")).unwrap();
    assert!(copy.contains("102, 64, 50.005, 0.707,0.707,0,0"), "{copy}");
}

#[test]
fn annotations_name_the_line_and_survive_any_file_name() {
    let folder = TempDir::new().unwrap();
    fs::copy(format!("{ROOT}/slips/A9B4.sql"), folder.path().join("a, 1%.sql")).unwrap();
    fs::write(folder.path().join("b.sql"), "\nINSRT").unwrap();
    let (status, out, _) = run_in(folder.path(), &["audit", ".", "--no-dat", "--github"]);
    let lines: Vec<_> = out.lines().collect();
    assert!(status == 2 && lines[0].starts_with("::error file=b.sql,line=2,"), "{out}");
    assert!(
        lines[1].starts_with("::warning file=a%2C 1%25.sql,line=5,title=doubled_guid::"),
        "{out}"
    );
}

#[test]
fn a_town_and_a_dungeon_are_drawn_with_and_without_their_spawns() {
    let (folder, slips) = (TempDir::new().unwrap(), format!("{ROOT}/slips"));
    let run = |args: &[&str]| run_in(folder.path(), &[args, &["--dat", "demo"]].concat());
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    assert_eq!(run(&["audit", &slips, "--plot", "found"]).0, 1);
    assert_eq!(run(&["map", "crypt", "--out", "bare.png"]).0, 0);
    assert_eq!(run(&["map", "01d9", "--out", "full.png", "--content", &slips]).0, 0);
    assert!(read("found/A9B4.png").starts_with(b"\x89PNG"));
    assert!(read("full.png") == read("found/01D9.png") && read("full.png") != read("bare.png"));
    let (status, _, err) = run(&["map", "0x1234", "--out", "none.png"]);
    assert!(status == 2 && err.contains("no landblock 0x1234"), "{err}");
}

#[cfg(unix)]
#[test]
fn an_interrupted_fix_leaves_only_whole_copies() {
    let (folder, text) = (TempDir::new().unwrap(), fs::read(format!("{ROOT}/patch.sql")).unwrap());
    let [from, to] = ["from", "to"].map(|name| folder.path().join(name));
    fs::create_dir(&from).unwrap();
    (0..3000).for_each(|n| fs::write(from.join(format!("{n}.sql")), &text).unwrap());
    let mut command = crate::support::acmotion(&["audit", "from", "--dat", WORLD, "--fix", "to"]);
    let mut child =
        command.current_dir(&folder).stdout(std::process::Stdio::null()).spawn().unwrap();
    while !to.exists() && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    let interrupt = format!("kill -INT {}", child.id());
    std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap();
    child.wait().unwrap();
    for path in fs::read_dir(to).unwrap().map(|entry| entry.unwrap().path()) {
        assert!(path.extension().is_some() && fs::read(&path).unwrap() == text, "{path:?}");
    }
}
