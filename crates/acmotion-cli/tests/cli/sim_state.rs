//! `acmotion sim --until`, `--save-state` and `--load-state`

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{WORLD, acmotion, run_in, status_unread};

/// It has a door, steps that repeat, `go_to`, and bodies that enter in ticks 15 and 80.
const SCENARIO: &str = include_str!("../../../../tests/saved/samples/run.json");

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("run.json"), SCENARIO).unwrap();
    folder
}

fn try_sim(folder: &TempDir, words: &str) -> (i32, String, String) {
    let dat = if words.contains("--dat") { &[][..] } else { &["--dat", WORLD] };
    run_in(folder.path(), &[&["sim"], dat, &words.split(' ').collect::<Vec<_>>()].concat())
}

#[track_caller]
fn sim(folder: &TempDir, words: &str) -> String {
    let (status, out, err) = try_sim(folder, words);
    let note = words.split_once("--save-state ").map(|it| format!("saved the state as {}\n", it.1));
    assert_eq!((status, err), (0, note.unwrap_or_default()));
    out
}

#[test]
fn the_parts_of_a_run_are_the_whole_trace() {
    let folder = folder();
    let mut parts = sim(&folder, "run.json --until 0 --save-state s");
    for until in [14, 15, 15, 60, 90] {
        parts += &sim(&folder, &format!("run.json --load-state s --until {until} --save-state s"));
    }
    parts += &sim(&folder, "run.json --load-state s");
    assert!(parts == sim(&folder, "run.json"));

    let [resumed, whole] = ["run.json --summary --load-state s", "run.json --summary"]
        .map(|words| sim(&folder, words).parse::<Value>().unwrap());
    assert_eq!((&resumed["hash"], &resumed["ticks"]), (&whole["hash"], &210.into()));
}

#[test]
fn a_scenario_may_change_after_the_saved_tick_but_not_before() {
    let folder = folder();
    let start = sim(&folder, "run.json --until 60 --save-state s");
    let write = |tick: &str| {
        fs::write(folder.path().join("new.json"), SCENARIO.replace("\"tick\": 70", tick)).unwrap();
    };
    write("\"tick\": 61");
    assert!(start + &sim(&folder, "new.json --load-state s") == sim(&folder, "new.json"));
    write("\"tick\": 60");
    let (status, _, err) = try_sim(&folder, "new.json --load-state s");
    assert!(status == 2 && err.contains("s: the state was saved from another scenario"), "{err}");
}

#[test]
fn a_refusal_names_the_file_and_the_cause_and_writes_nothing() {
    let folder = folder();
    sim(&folder, "run.json --until 20 --save-state good");
    let good = fs::read(folder.path().join("good")).unwrap();
    let mut flipped = good.clone();
    flipped[200] ^= 1;
    fs::write(folder.path().join("short"), &good[..200]).unwrap();
    fs::write(folder.path().join("flipped"), flipped).unwrap();
    for (flags, words) in [
        ("--load-state short --save-state good", "short: the saved state is cut short"),
        ("--load-state flipped --save-state good", "flipped: the saved state is damaged"),
        ("--load-state run.json", "run.json: this is not a state"),
        ("--load-state good --dat demo", "good: the state was saved with other game files"),
        ("--load-state none", "cannot read none"),
        ("--load-state good --until 19", "good was saved after tick 20"),
        ("--until 301", "past the last tick of run.json, which is 300"),
        ("--save-state run.json", "would overwrite the scenario"),
        ("--save-state no/where", "there is no folder no"),
    ] {
        let (status, out, err) = try_sim(&folder, &format!("run.json {flags}"));
        assert!(status == 2 && out.is_empty() && err.contains(words), "{flags}: {err}");
    }
    assert!(fs::read(folder.path().join("good")).unwrap() == good);
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}

#[test]
fn the_state_is_saved_though_nobody_reads_the_trace() {
    let folder = folder();
    sim(&folder, "run.json --save-state read");
    let mut command = acmotion(&["sim", "run.json", "--dat", WORLD, "--save-state", "unread"]);
    assert_eq!(status_unread(command.current_dir(folder.path())), Some(0));
    let [read, unread] = ["read", "unread"].map(|name| fs::read(folder.path().join(name)).unwrap());
    assert!(read == unread);
}
