//! `acmotion demo`

use std::fs;

use serde_json::Value;

use crate::support::run_with;

#[test]
fn the_tour_is_told_and_drawn_and_its_scenario_repeats_in_its_files() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("new/tour");
    let demo = || run_with("", &["demo", "--out", out.to_str().unwrap()]);

    let (status, story, err) = demo();
    assert_eq!((status, &*err), (0, ""));
    let told = [
        "runs at",
        "its clip goes on",
        "slides",
        "in at the door",
        "climbs 3.3 m",
        "jumps",
        "in the lake",
    ];
    let places =
        told.map(|words| story.find(words).unwrap_or_else(|| panic!("no {words:?} in {story}")));
    assert!(places.is_sorted(), "{story}");
    assert!(fs::read(out.join("tour.png")).unwrap().starts_with(b"\x89PNG"));

    let scenario = out.join("tour.json");
    let sim = |dat: &str| run_with("", &["sim", scenario.to_str().unwrap(), "--dat", dat]);
    let (status, trace, err) = sim(out.to_str().unwrap());
    assert_eq!((status, &*err), (0, ""));
    assert!(trace == sim("demo").1, "the files hold another world than --dat demo");
    let mut cells: Vec<_> =
        trace.lines().map(|line| line.parse::<Value>().unwrap()["cell"].take()).collect();
    cells.retain(|cell| cell.as_str().unwrap().starts_with("0xA9B401"));
    cells.dedup();
    assert_eq!(cells, (0..7).map(|room| format!("0xA9B4010{room}")).collect::<Vec<_>>());

    fs::write(&scenario, "edited").unwrap();
    let (status, story, _) = demo();
    assert!(status == 0 && story.contains("was kept"), "{story}");
    assert_eq!(fs::read(&scenario).unwrap(), b"edited");
}

#[test]
fn the_games_own_files_are_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let precious = folder.path().join("Client_Cell_1.DAT");
    fs::write(&precious, "mine").unwrap();

    let (status, _, err) = run_with("", &["demo", "--out", folder.path().to_str().unwrap()]);

    assert!(status == 2 && err.contains("Client_Cell_1.DAT") && err.contains("--out"), "{err}");
    assert_eq!(fs::read(precious).unwrap(), b"mine");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
