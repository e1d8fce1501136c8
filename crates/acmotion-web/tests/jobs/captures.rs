//! A dropped capture is replayed, alone or out of a zip.

use std::io::{Cursor, Write};

use acmotion::{CellId, Position, Vec3};
use acmotion_net::{CaptureWriter, ClientReport, Message, ObjectId, Stamps};
use acmotion_web::jobs::{Jobs, Place, Show, Tone};
use zip::write::SimpleFileOptions;

use crate::{assert_says, only_report, open, run};

/// A player who presses no key, and after two seconds reports a place 3 m away.
pub fn session() -> Vec<u8> {
    let mut writer = CaptureWriter::new(Vec::new()).unwrap();
    writer.write(0.0, &Message::PlayerCreate { object: ObjectId(0x5000_0001) }).unwrap();
    for (action_seq, x) in [(0, 10.0), (1, 10.0), (2, 13.0)] {
        let position = Position::new(CellId(0xA9B4_0001), Vec3::new(x, 2.0, 20.005));
        let report = ClientReport { action_seq, position, stamps: Stamps::default() };
        let message = Message::AutonomousPosition { report, contact: true };
        writer.write(action_seq.into(), &message).unwrap();
    }
    writer.finish().unwrap()
}

#[test]
fn an_objects_row_goes_to_the_tick_of_its_first_parting() {
    let report = only_report(open(&Jobs::demo(), &[("s.pcap", session())]));
    assert_eq!(report.rows[0].cells[..5], ["0x50000001 player", "2", "1.500", "3.000", "3.000"]);
    let Some(Place::Moment { tick, body }) = &report.rows[0].place else { panic!("no place") };
    let Some(Show::Capture(mut replay, _)) = report.show else { panic!("no capture") };
    (0..*tick).for_each(|_| assert!(replay.step().unwrap()));
    assert_eq!((&**body, replay.comparisons()[0].error.round()), ("0x50000001", 3.0));
}

#[test]
fn a_capture_that_is_cut_short_says_so() {
    let session = session();
    let report = only_report(open(&Jobs::demo(), &[("s.pcap", &session[..session.len() - 9])]));
    assert_eq!((report.tone, &*report.rows[0].cells[1]), (Tone::Warning, "1"));
    assert_says(&report, "cut short");
}

#[test]
fn a_zip_gives_a_report_for_each_capture_and_counts_those_past_the_limit() {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for number in 10..33 {
        zip.start_file(format!("{number}.pcap"), SimpleFileOptions::default()).unwrap();
        zip.write_all(&if number == 11 { b"junk".into() } else { session() }).unwrap();
    }
    let (reports, _) = run(open(&Jobs::demo(), &[("all.zip", zip.finish().unwrap().into_inner())]));
    assert_eq!((&*reports[0].title, reports[0].rows.len()), ("all.zip/10.pcap", 1));
    assert_says(&reports[1], "all.zip/11.pcap: not a pcap");
    assert_eq!((reports.len(), &*reports[20].title), (21, "3 more files"));
}
