//! A dropped scenario plays as in `sim`.

use acmotion::World;
use acmotion_scenario::{Runner, Scenario};
use acmotion_web::jobs::{Jobs, Place, Show, Tone};

use crate::{assert_says, only_report, open};

pub const JUMP: &str = r#"{"dt": 0.05, "ticks": 60, "bodies": [{"name": "me", "at": "start",
    "setup": "0x02000001", "motion_table": "0x09000001", "script": [{"tick": 5, "do": "jump"}]}]}"#;

#[test]
fn each_row_is_a_moment_and_the_hash_is_that_of_a_plain_run() {
    let jobs = Jobs::demo();
    let report = only_report(open(&jobs, &[("jump.json", JUMP)]));
    assert_eq!(report.rows[0].cells, ["5", "me", "left the ground"]);
    assert_eq!(report.rows[0].place, Some(Place::Moment { tick: 5, body: "me".into() }));
    assert!(matches!(&report.show, Some(Show::Scenario(runner)) if runner.tick() == 0));

    let scenario = Scenario::read(JUMP.as_bytes(), jobs.places()).unwrap();
    let mut runner = Runner::new(&scenario, World::new(jobs.assets().clone())).unwrap();
    assert_says(&report, &runner.summarize().unwrap().hash);
}

#[test]
fn a_slip_is_named_with_its_line_and_field() {
    let report =
        only_report(open(&Jobs::demo(), &[("a.json", JUMP.replace("\"jump\"", "\"hop\""))]));
    assert_eq!(report.tone, Tone::Error);
    assert_says(&report, "a.json: line 2: bodies[0].script[0].do");
}
