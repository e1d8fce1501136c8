//! `acmotion replay`, as a user runs it.

use std::process::Command;

use acmotion::{CellId, Motion, Position, Vec3};
use acmotion_net::*;
use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder with `session.pcap`, in which the player runs north at 4 m/s and reports each second.
/// The last report is 3 m off to the east.
pub fn session() -> TempDir {
    let at = |x, y| Position::new(CellId(0xA9B4_0001), Vec3::new(x, y, 20.005));
    let report = |position| ClientReport { action_seq: 1, position, stamps: Stamps::default() };
    let forward = RawChannel { command: Some(Motion::WALK_FORWARD), ..RawChannel::default() };
    let state = RawState { hold_key: Some(HoldKey::RUN), forward, ..RawState::default() };
    let object = ObjectId(0x5000_0001);
    let running = InterpretedState {
        forward_command: Some(Motion::RUN_FORWARD.into()),
        ..InterpretedState::default()
    };
    let motion = MotionUpdate {
        movement_seq: Seq(1),
        server_control_seq: Seq(0),
        autonomous: true,
        movement: Movement {
            stance: Motion::NON_COMBAT.into(),
            kind: MovementKind::Interpreted(running),
        },
    };
    let start = report(at(10.0, 2.0));
    let place = |x, y| Message::AutonomousPosition { report: report(at(x, y)), contact: true };
    let messages = [
        (
            0.0,
            Message::MoveToState { state, report: start, contact: true, standing_long_jump: false },
        ),
        (0.1, Message::UpdateMotion { object, instance_seq: Seq(0), motion }),
        (1.0, place(10.0, 5.7)),
        (2.0, place(10.0, 9.7)),
        (3.0, place(13.0, 13.7)),
    ];
    let mut writer = CaptureWriter::new(Vec::new()).unwrap();
    messages.iter().for_each(|(time, message)| writer.write(*time, message).unwrap());
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("session.pcap"), writer.finish().unwrap()).unwrap();
    folder
}

/// The exit status, the output and the errors.
fn replay(folder: &TempDir, args: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_acmotion"));
    command.current_dir(folder).args(["replay", "session.pcap"]).args(args.split_whitespace());
    let done = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (done.status.code().unwrap(), text(done.stdout), text(done.stderr))
}

fn lines(text: &str, kind: &str) -> Vec<Value> {
    let all = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    all.filter(|line| line["type"] == kind).collect()
}

#[test]
fn the_table_names_the_player_and_the_first_parting_and_the_stand_in_is_admitted() {
    let (status, table, notes) = replay(&session(), "--stand-in");
    let row = table.lines().nth(2).unwrap();
    assert!(status == 0 && row.starts_with("0x50000001 player        3"), "{table}{notes}");
    assert!(row.contains("3.00 s, by 3.00 m"), "{row}");
    assert!(notes.contains("stand-in") && notes.contains("the player is 0x50000001"), "{notes}");
}

#[test]
fn json_has_the_same_figures_and_options_narrow_them() {
    let folder = session();
    let score =
        |args| lines(&replay(&folder, &format!("--stand-in --json {args}")).1, "score").remove(0);
    let whole = score("");
    assert_eq!([&whole["reports"], &whole["player"]], [&json!(3), &json!(true)]);
    assert!(whole["median"].as_f64().unwrap() < 0.15, "{whole}");
    assert!((whole["worst"].as_f64().unwrap() - 3.0).abs() < 0.01, "{whole}");
    assert_eq!(whole["parting"]["reported"]["pos"], json!([13.0, 13.7, 20.005]));
    assert_eq!(score("--from 1.5 --to 2.5")["reports"], 1);
    assert_eq!(score("--tolerance 4")["parting"], Value::Null);
}

#[test]
fn a_trace_has_every_tick_and_report_in_the_captures_coordinates() {
    let trace = replay(&session(), "--stand-in --trace").1;
    let ticks = lines(&trace, "tick");
    assert_eq!((ticks.len(), lines(&trace, "report").len()), (91, 3));
    assert!(ticks.iter().all(|it| (it["pos"][2].as_f64().unwrap() - 20.005).abs() < 0.01));
    assert_eq!(ticks[45]["forward_command"], "RunForward");
    assert!(ticks.iter().filter(|it| it["hooks"][0].is_string()).count() >= 6);
}

#[test]
fn a_plot_is_a_png_on_level_ground_and_on_a_map() {
    for ground in ["--stand-in", "--dat demo"] {
        let folder = session();
        let (status, _, notes) = replay(&folder, &format!("{ground} --plot paths.png"));
        assert_eq!((status, notes.contains("stand-in")), (0, ground == "--stand-in"), "{notes}");
        assert!(std::fs::read(folder.path().join("paths.png")).unwrap().starts_with(b"\x89PNG"));
    }
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() {
    let folder = session();
    let cases = [
        ("--stand-in --player 0x50000002", "session.pcap has no object 0x50000002"),
        ("--stand-in --plot session.pcap", "ends in .png"),
        ("--stand-in --plot nowhere/paths.png", "there is no folder nowhere"),
        ("--stand-in --from 60", "session.pcap has no movement messages between"),
        ("--dat nowhere", "nowhere"),
    ];
    for (args, cause) in cases {
        let (status, table, errors) = replay(&folder, args);
        assert!(status == 2 && table.is_empty() && errors.contains(cause), "{args}: {errors}");
    }
}

#[test]
fn a_capture_that_is_cut_short_is_replayed_as_far_as_it_goes() {
    let folder = session();
    let file = folder.path().join("session.pcap");
    let whole = std::fs::read(&file).unwrap();
    std::fs::write(&file, &whole[..whole.len() - 1]).unwrap();
    let (status, scores, notes) = replay(&folder, "--stand-in --json");
    assert_eq!((status, &lines(&scores, "score")[0]["reports"]), (0, &json!(2)));
    assert!(notes.contains("warning: session.pcap: the capture is cut short"), "{notes}");
}

#[test]
fn the_worst_partings_are_listed_and_errors_are_plotted() {
    let folder = session();
    let json = replay(&folder, "--stand-in --json --worst 2 --tolerance 0 --plot-errors e.png").1;
    let worst = lines(&json, "parting");
    assert_eq!((worst.len(), &worst[0]["time"]), (2, &json!(3.0)));
    assert!(std::fs::read(folder.path().join("e.png")).unwrap().starts_with(b"\x89PNG"));
    let (status, _, error) = replay(&folder, "--stand-in --plot e.png --plot-errors e.png");
    assert!(status == 2 && error.contains("name one file"), "{error}");
    let table = replay(&folder, "--stand-in --worst 5").1;
    assert_eq!(table.matches("cannot be known without game files").count(), 2, "{table}");
}
