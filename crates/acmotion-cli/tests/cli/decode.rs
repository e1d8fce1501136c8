//! `acmotion decode`, as a user runs it.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use acmotion::{CellId, Position, Vec3};
use acmotion_net::{CaptureWriter, ClientReport, Direction, Message, ObjectId, Seq, Stamps};

fn start(args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_acmotion"));
    command.arg("decode").args(args).stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(Stdio::piped()).spawn().unwrap()
}

/// The exit status, the output and the errors.
fn decode(args: &[&str], input: &[u8]) -> (i32, String, String) {
    let mut child = start(args);
    // It may refuse its arguments before it reads.
    let _ = child.stdin.take().unwrap().write_all(input);
    let done = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (done.status.code().unwrap(), text(done.stdout), text(done.stderr))
}

fn delete(id: u32) -> Message {
    Message::DeleteObject { object: ObjectId(id), instance_seq: Seq(3) }
}

/// Messages at 1, 2 and 3 s, among a login and chat that are not to be printed.
fn session() -> Vec<u8> {
    let position = Position::new(CellId(0xA9B4_0001), Vec3::ZERO);
    let report = ClientReport { action_seq: 1, position, stamps: Stamps::default() };
    let mut writer = CaptureWriter::new(Vec::new()).unwrap();
    writer.write(0.0, &Message::PlayerCreate { object: ObjectId(0x5000_0001) }).unwrap();
    writer.write_bytes(0.5, Direction::ServerToClient, b"\xBB\x02\0\0my secret").unwrap();
    writer.write(1.0, &delete(0x8000_0001)).unwrap();
    writer.write(2.0, &Message::AutonomousPosition { report, contact: true }).unwrap();
    writer.write(3.0, &delete(0x8000_0002)).unwrap();
    writer.finish().unwrap()
}

fn times(lines: &str) -> Vec<f64> {
    let time = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["time"].as_f64();
    lines.lines().map(|line| time(line).unwrap()).collect()
}

#[test]
fn a_file_and_a_pipe_give_only_the_movement_messages() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("session.pcap");
    std::fs::write(&file, session()).unwrap();
    let (status, lines, errors) = decode(&[file.to_str().unwrap()], b"");
    assert_eq!((status, times(&lines), &*errors), (0, vec![1.0, 2.0, 3.0], ""));
    let first =
        r#"{"time":1.0,"dir":"s2c","type":"DeleteObject","object":"0x80000001","instance_seq":3}"#;
    assert_eq!(lines.lines().next(), Some(first));
    assert_eq!(decode(&["-"], &session()).1, lines);
}

#[test]
fn filters_choose_by_object_type_and_time() {
    let cases: [(&[&str], &[f64]); 6] = [
        (&["--object", "0x80000002"], &[3.0]),
        (&["--object", "0x50000001"], &[2.0]),
        (&["--object", "self,80000001"], &[1.0, 2.0]),
        (&["--type", "deleteobject"], &[1.0, 3.0]),
        (&["--from", "2"], &[2.0, 3.0]),
        (&["--to", "2", "--type", "DeleteObject,Jump"], &[1.0]),
    ];
    for (args, wanted) in cases {
        assert_eq!(times(&decode(args, &session()).1), wanted, "{args:?}");
    }
    assert_eq!(decode(&["--from", "3", "--to", "2"], &session()).0, 2);
}

#[test]
fn hex_is_read_as_tools_copy_it() {
    let line = "{\"dir\":\"s2c\",\"type\":\"PlayerTeleport\",\"teleport_seq\":10}\n";
    for hex in ["51f700000a00", "51 F7 00 00\n0A 00", "51:f7:00:00:0a:00", "0x51, 0xF7, 0x00000a00"]
    {
        assert_eq!(decode(&["--hex", hex], b""), (0, line.into(), String::new()));
    }
    let refusals =
        [("51f7000", "only one digit"), ("51g7", "'g' in byte 1"), ("51f70000", "cut short")];
    for (hex, cause) in refusals {
        let (status, _, errors) = decode(&["--hex", hex], b"");
        assert!(status == 2 && errors.contains(cause), "{errors}");
    }
}

#[test]
fn a_capture_that_is_cut_short_warns_and_a_damaged_one_fails() {
    let whole = session();
    let (status, lines, errors) = decode(&[], &whole[..whole.len() - 1]);
    assert_eq!((status, times(&lines)), (0, vec![1.0, 2.0]));
    assert!(errors.starts_with("warning: standard input: the capture is cut short"));
    let (status, lines, errors) = decode(&[], &[whole, vec![0xEE; 16]].concat());
    assert_eq!((status, times(&lines).len()), (1, 3));
    assert!(errors.contains("damaged"));
}

#[test]
fn a_file_that_is_no_capture_is_refused_by_name_and_not_quoted() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("notes.pcap");
    std::fs::write(&file, "password: hunter2").unwrap();
    let (status, lines, errors) = decode(&[file.to_str().unwrap()], b"");
    assert_eq!((status, &*lines), (2, ""));
    assert!(
        errors.contains("notes.pcap: not a pcap or pcapng capture") && !errors.contains("pass")
    );
}

#[test]
fn lines_come_while_the_pipe_is_open_and_a_closed_reader_ends_it_quietly() {
    let mut child = start(&[]);
    let mut input = child.stdin.take().unwrap();
    let mut writer = CaptureWriter::new(&mut input).unwrap();
    writer.write(0.0, &delete(1)).unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
    assert_eq!(times(&line), [0.0]);

    while writer.write(1.0, &delete(2)).is_ok() {}
    let mut errors = String::new();
    child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
    assert_eq!((child.wait().unwrap().code(), &*errors), (Some(0), ""));
}
