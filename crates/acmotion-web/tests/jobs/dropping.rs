//! Any drop ends in a report: each file goes to its job, and a bad one gets a plain message.

use std::io;

use acmotion_web::jobs::{Dropped, Jobs, Tone};

use crate::{
    assert_says, captures, content, game, only_report, open, referee, routes, run, scenarios,
};

/// A sound file of each kind, and the last head of its table.
fn samples() -> [(&'static str, Vec<u8>, &'static str); 6] {
    [
        ("a.sql", content::spawns(1, &[100.0]).into(), "Written in"),
        ("b.nav", routes::stuck_route().into(), "Route"),
        ("c.pcap", captures::session(), "First over 0.5 m"),
        (
            "d.json",
            scenarios::JUMP.replace("start", "0xA8B4001C [80 90 100]").into(),
            "What happened",
        ),
        ("f.jsonl", referee::reports(&[73.0, 75.0]).into(), "Why it is refused"),
        ("e.txt", "Places\nhome: 0xA8B4001C [80 90 100]\n".into(), "Floor"),
    ]
}

fn unread(name: &str, size: u64) -> Dropped {
    Dropped::new(name, size, || panic!("it must not be read"))
}

#[test]
fn a_file_is_known_by_its_name_or_else_by_its_bytes() {
    let jobs = game();
    for (name, bytes, head) in samples() {
        for name in [name.into(), name.to_uppercase(), format!("{name}.txt"), "download".into()] {
            let report = only_report(open(&jobs, &[(&name, &bytes)]));
            assert_eq!(report.columns.last().map(|it| &*it.name), Some(head), "{name}");
        }
    }
}

#[test]
fn a_file_that_is_of_no_use_gets_a_plain_message() {
    let changed = || Err(io::Error::other("it has changed"));
    for (file, message) in [
        (unread("world.sql", 5 << 30), "This is 5120 MiB, and the page reads up to 400 MiB"),
        (unread("client_portal.dat", 900 << 20), "open or drop the folder"),
        (unread("photos/cat.png", 5 << 30), "There is no file here to read"),
        (Dropped::from_bytes("cat.png", b"\x89PNG\0"), "no file that acmotion knows"),
        (Dropped::from_bytes("a.state", b"acmotion\x01\0\0\0"), "This is a saved state"),
        (Dropped::from_bytes("notes", ""), "The file is empty"),
        (Dropped::from_bytes("a.pcap", "hello"), "a.pcap: not a pcap"),
        (Dropped::new("a.sql", 9, changed), "cannot be read: it has changed"),
    ] {
        let report = only_report(Jobs::demo().open(vec![file]));
        assert_eq!(report.tone, Tone::Error);
        assert_says(&report, message);
    }
}

#[test]
fn a_folders_other_files_are_counted_and_not_read() {
    let sql = Dropped::from_bytes("p/a.sql", content::spawns(1, &[100.0]));
    let files = vec![unread("p/.git/x.json", 9), unread("p/README.md", 9), sql];
    assert_says(&only_report(game().open(files)), "Passed over 2 other files");
}

#[test]
fn two_files_of_one_name_both_count() {
    let files = [1, 2].map(|guid| ("a.sql", content::spawns(guid, &[100.0])));
    assert_says(&only_report(open(&game(), &files)), "2 spawns and 0 drops in 2 files");
}

#[test]
fn a_list_of_locations_is_looked_up_line_by_line() {
    let list = "0xA8B4001C [80 90 103]\n\nnowhere\n0x12340001 [1 1 1]\n";
    let report = only_report(open(&game(), &[("places.txt", list)]));
    let rows: Vec<_> =
        report.rows.iter().map(|it| (&*it.cells[0], &*it.cells[3], it.tone)).collect();
    assert_eq!(rows, [("1", "100", Tone::Good), ("3", "-", Tone::Error), ("4", "-", Tone::Fault)]);
}

#[test]
fn a_damaged_file_of_any_kind_ends_in_a_report_with_a_summary() {
    let (jobs, mut random) = (game(), fastrand::Rng::with_seed(17));
    for (name, sound, _) in samples() {
        for _ in 0..20 {
            let mut bytes = sound.clone();
            let at = random.usize(..bytes.len());
            match random.bool() {
                true => bytes.truncate(at),
                false => bytes[at] = random.u8(..),
            }
            let (reports, _) = run(open(&jobs, &[(name, bytes)]));
            assert!(
                matches!(&reports[..], [report] if !report.summary.is_empty()),
                "{name}, byte {at}"
            );
        }
    }
}
