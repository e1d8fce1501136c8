//! Dropped content is audited, and its corrected files are sound.

use std::io::{Cursor, Read};

use acmotion_web::jobs::{Jobs, Place, Show, Tone};

use crate::{assert_says, game, only_report, open};

pub const WEENIE: &str = r#"{"wcid": 1, "didStats": [{"key": 1, "value": 33554433}],
    "stringStats": [{"key": 1, "value": "<b>Guard\u001b"}]}"#;

/// A guard at each of these heights, over ground at 100 m.
pub fn spawns(first_guid: u32, heights: &[f32]) -> String {
    let rows = (first_guid..)
        .zip(heights)
        .map(|(guid, z)| format!("\n(0x7A8B4{guid:03X}, 1, 0xA8B4001C, 80, 90, {z}, 1, 0, 0, 0)"));
    format!(
        "INSERT INTO landblock_instance (guid, weenie_Class_Id, obj_Cell_Id, origin_X, origin_Y, \
         origin_Z, angles_W, angles_X, angles_Y, angles_Z) VALUES{};",
        rows.collect::<Vec<_>>().join(",")
    )
}

#[test]
fn a_fault_leads_the_table_with_its_place_and_its_corrected_file() {
    let (jobs, sql) = (game(), spawns(1, &[100.0, 105.0]));
    let report = only_report(open(&jobs, &[("p/A8B4.sql", &*sql), ("p/guard.json", WEENIE)]));
    assert_eq!(report.tone, Tone::Fault);
    assert_eq!(
        report.summary,
        [
            "2 spawns and 0 drops in 2 files: 1 in air, 1 ok",
            "The download has 1 of 1 fault corrected"
        ]
    );
    assert_eq!(
        report.rows[0].cells,
        [
            "in air",
            r"<b>Guard\u{1b}, wcid 1, guid 0x7A8B4002",
            "it is 5.00 m above its floor; @teleloc 0xA8B4001C [80 90 100.005] 1 0 0 0",
            "p/A8B4.sql:3"
        ]
    );
    assert_eq!(report.rows[0].place, Some(Place::Near("0xA8B4001C [80 90 105]".parse().unwrap())));
    assert_eq!((report.rows.len(), report.rows[1].tone), (2, Tone::Good));
    assert!(matches!(&report.show, Some(Show::Live { spawns, .. }) if spawns.len() == 2));

    let [copy] = &report.downloads[..] else { panic!("one download") };
    assert_eq!((&*copy.name, &*copy.bytes), ("A8B4.sql", sql.replace("105", "100.005").as_bytes()));
    let again = open(&jobs, &[("A8B4.sql", &copy.bytes[..]), ("guard.json", WEENIE.as_bytes())]);
    assert_eq!(only_report(again).tone, Tone::Good);
}

#[test]
fn several_corrected_files_come_as_a_zip_under_their_paths() {
    let files = [
        ("p/a/1.sql", spawns(1, &[105.0])),
        ("p/b/1.sql", spawns(2, &[107.0])),
        ("p/sound.sql", spawns(3, &[100.0])),
        ("p/guard.json", WEENIE.into()),
    ];
    let report = only_report(open(&game(), &files));
    let mut zip = zip::ZipArchive::new(Cursor::new(&report.downloads[0].bytes)).unwrap();
    assert_eq!(zip.len(), 2);
    for (name, guid) in [("p/a/1.sql", 1), ("p/b/1.sql", 2)] {
        let mut text = String::new();
        zip.by_name(name).unwrap().read_to_string(&mut text).unwrap();
        assert_eq!(text, spawns(guid, &[100.005]));
    }
}

#[test]
fn a_broken_file_is_named_and_holds_back_the_corrections() {
    let sql = spawns(1, &[105.0]);
    let files = [("a.sql", &*sql), ("b.json", WEENIE), ("c.json", "{\n\"wcid\": }")];
    let report = only_report(open(&game(), &files));
    assert_eq!((report.tone, report.rows.len(), report.downloads.len()), (Tone::Error, 1, 0));
    assert_says(&report, "c.json:2: ");
}

#[test]
fn a_spawn_with_no_weenie_is_not_called_good() {
    let report = only_report(open(&game(), &[("a.sql", spawns(1, &[100.0]))]));
    assert_eq!((report.tone, &*report.rows[0].cells[0]), (Tone::Warning, "unjudged"));
    assert_says(&report, "whose body is in no file: wcid 1");
}

#[test]
fn a_long_table_is_cut_and_the_text_is_whole() {
    let files = [("a.sql", spawns(1, &[105.0; 1003])), ("b.json", WEENIE.into())];
    let report = only_report(open(&game(), &files));
    assert_eq!((report.rows.len(), report.text.matches("@teleloc").count()), (1000, 1003));
    assert_says(&report, "leaves out 3 more rows");
}

#[test]
fn a_fault_in_the_demo_world_says_which_world_that_is() {
    let sql = spawns(1, &[100.0]).replace("A8B4", "1234");
    assert_says(&only_report(open(&Jobs::demo(), &[("a.sql", sql)])), "open your game first");
}
