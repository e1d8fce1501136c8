//! `acmotion referee`

use acmotion::{CellId, Motion, Position, Vec3};
use acmotion_net::*;
use serde_json::json;

use crate::support::{json_lines, run_in};

/// The status, the refusals as `line kind`, and standard error.
fn judged(lines: &[String]) -> (i32, Vec<String>, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("r.jsonl"), lines.join("\r\n")).unwrap();
    let (status, out, err) =
        run_in(folder.path(), &["referee", "r.jsonl", "--dat", "demo", "--json"]);
    let refusals = json_lines(&out).into_iter();
    (
        status,
        refusals.map(|it| format!("{} {}", it["line"], it["kind"].as_str().unwrap())).collect(),
        err,
    )
}

/// In the demo's yard, so many metres east of x = 100.
fn report(body: &str, time: f64, east: f64) -> String {
    json!({"time": time, "body": body, "cell": "0xA9B40023", "pos": [100.0 + east, 66, 50.005]})
        .to_string()
}

#[test]
fn honest_players_print_nothing() {
    let lines = [
        report("a", 0.0, 0.0),
        report("b", 0.0, 15.0),
        report("a", 0.5, 3.0),
        report("b", 1.0, 12.0),
    ];
    assert_eq!(judged(&lines), (0, vec![], "refused 0 of 4 reports from 2 players\n".into()));
}

#[test]
fn a_refusal_has_its_reason_and_the_place_to_go_back_to() {
    let folder = tempfile::tempdir().unwrap();
    let lines = [report("a\x1b", 0.0, 0.0), report("a\x1b", 0.1, 15.0)];
    std::fs::write(folder.path().join("r"), lines.join("\n")).unwrap();
    let run =
        |more: &[&str]| run_in(folder.path(), &[&["referee", "r", "--dat", "demo"], more].concat());
    let why = "too fast: 15.0 m where 5.5 m can be run";
    let words = format!(
        "line 2: a\\u{{1b}} at 0.10 s, 0xA9B40023 [115 66 50.005]: {why}; put back at 0xA9B40023 [100 66 50.005]\n"
    );
    assert_eq!((run(&[]).0, run(&[]).1), (1, words));
    let refusal = json!({
        "body": "a\x1b", "time": 0.1, "kind": "too_fast", "why": why, "line": 2,
        "cell": "0xA9B40023", "pos": [115.0, 66.0, 50.005], "back": {"cell": "0xA9B40023", "pos": [100.0, 66.0, 50.005]},
    });
    assert_eq!(json_lines(&run(&["--json"]).1), [refusal]);
    assert_eq!(run(&["--lateness", "2"]).0, 0);
}

#[test]
fn a_leap_is_one_refusal_unless_it_is_a_teleport() {
    let mut lines = [
        report("a", 0.0, 0.0),
        report("a", 0.1, 15.0),
        report("a", 0.2, 15.5),
        report("a", 0.3, 16.0),
    ];
    assert_eq!(judged(&lines).1, ["2 too_fast"]);
    lines[1] = lines[1].replace('}', ",\"teleport\":true}");
    assert_eq!(judged(&lines).0, 0);
}

#[test]
fn reports_out_of_order_or_absurd_are_refused_one_by_one() {
    let odd = |time: f64, from: &str, to: &str| report("a", time, 0.0).replace(from, to);
    let lines = [
        odd(0.0, "66", "NaN"),
        report("a", 1.0, 0.0),
        report("a", 0.5, 0.0),
        report("a", 0.6, 0.0),
        odd(2.0, "66", "1e999"),
        odd(2.0, "66", "-Infinity"),
        odd(2.0, "66", "null"),
        odd(2.0, "}", ",\"run_skill\":-5}"),
        odd(2.0, "}", ",\"burden\":1e30}"),
        report("a", 1e300, 0.0),
        report("a", 2.0, 1.0),
        report("a", 5000.0, 1.0),
        report("a", 3.0, 2.0),
        report("a", 4.0, 3.0),
    ];
    let (status, refusals, _) = judged(&lines);
    let absurd = (5..=10).map(|line| format!("{line} absurd"));
    let expected = ["1 absurd", "3 out_of_order", "4 out_of_order"].map(String::from).into_iter();
    assert_eq!(
        refusals,
        expected.chain(absurd).chain(["13 out_of_order".into()]).collect::<Vec<_>>()
    );
    assert_eq!(status, 1);
}

#[test]
fn a_line_that_is_no_report_is_named_and_the_rest_are_judged() {
    let lines =
        [report("a", 0.0, 0.0), "{\"time\": 1}".into(), String::new(), report("a", 0.1, 15.0)];
    let (status, refusals, err) = judged(&lines);
    assert_eq!((status, refusals), (2, vec!["4 too_fast".into()]));
    assert!(err.starts_with("error: r.jsonl: line 2: missing field `body`"), "{err}");
    assert_eq!(judged(&[]).0, 2);
}

#[test]
fn a_capture_is_judged_by_the_servers_run_rate_and_only_its_teleports_count() {
    let at = |y: f32, teleports| {
        let position = Position::new(CellId(0xA9B4_0001), Vec3::new(10.0, y, 20.0));
        let stamps = Stamps { teleport_seq: Seq(teleports), ..Stamps::default() };
        let report = ClientReport { action_seq: y as u32, position, stamps };
        Message::AutonomousPosition { report, contact: true }
    };
    let running = InterpretedState {
        forward_command: Some(Motion::RUN_FORWARD.into()),
        forward_speed: Some(3.0),
        ..InterpretedState::default()
    };
    let movement =
        Movement { stance: Motion::NON_COMBAT.into(), kind: MovementKind::Interpreted(running) };
    let motion = MotionUpdate {
        movement_seq: Seq(1),
        server_control_seq: Seq(0),
        autonomous: true,
        movement,
    };
    let object = ObjectId(0x5000_0001);
    let messages = [
        (0.0, Message::PlayerCreate { object }),
        (0.0, at(1.0, 0)),
        (0.1, Message::UpdateMotion { object, instance_seq: Seq(0), motion }),
        (3.0, at(46.0, 0)),
        (3.1, Message::PlayerTeleport { teleport_seq: Seq(0) }),
        (3.5, at(100.0, 1)),
        (4.0, at(150.0, 2)),
    ];
    let mut writer = CaptureWriter::new(Vec::new()).unwrap();
    messages.iter().for_each(|(time, message)| writer.write(*time, message).unwrap());
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("s.pcap"), writer.finish().unwrap()).unwrap();

    let (status, out, err) = run_in(folder.path(), &["referee", "s.pcap", "--no-map", "--json"]);

    let refusals: Vec<_> =
        json_lines(&out).iter().map(|it| json!([it["body"], it["time"], it["kind"]])).collect();
    assert_eq!((status, refusals), (1, vec![json!(["0x50000001", 4.0, "too_fast"])]));
    assert!(err.contains("only speed and flight are judged"), "{err}");
}
