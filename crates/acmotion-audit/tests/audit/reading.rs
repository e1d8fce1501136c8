//! Files as people write them give the same placements, and broken ones name their line.

use acmotion::SetupId;
use acmotion_audit::{Class, Content, Figure, PlacementKind};

use crate::{INSERT, json_place, read, save};

const ROW: &str = "(0x7A9B4001, 7, 0xA9B40019, 84, -1.25E+01, 94.005, 1, 0, 0, 0)";

fn property(table: &str, rows: &str) -> String {
    format!("INSERT INTO weenie_properties_{table} (object_Id, type, value) VALUES {rows};\n")
}

fn door() -> String {
    "INSERT INTO weenie (class_Id, class_Name, type) VALUES (7, 'gate', 19);\n".to_owned()
        + &property("string", "(7, 1, 'Café''s Gate'), (7, 16, 'A \\'gate\\'; /* old')")
        + &property("d_i_d", "(7, 1, 0x02000005)")
        + &property("float", "(7, 39, 1.5)")
        + &property("int", "(7, 93, 8), (7, 1, 16 | 32)")
}

fn json_map() -> String {
    let place = json_place(0xA9B4_0019, [84.0, -12.5, 94.005]);
    format!(
        r#"{{"key": 1, "value": {{"weenies": [{{"id": 2056994817, "wcid": 7, "pos": {place}}}]}}}}"#
    )
}

const JSON_DOOR: &str = r#"{"wcid": 7, "weenieType": 19, "posStats": null,
    "stringStats": [{"key": 1, "value": "Caf\u00e9's Gate"}], "didStats": [{"key": 1, "value": 33554437}],
    "floatStats": [{"key": 39, "value": 1.5}], "intStats": [{"key": 93, "value": 8}]}"#;

fn assert_is_the_gate(content: &Content, context: &str) {
    let [gate] = content.placements() else { panic!("{context}: {content:?}") };
    assert_eq!((gate.guid, gate.wcid), (Some(0x7A9B_4001), 7), "{context}");
    assert_eq!(gate.name.as_deref(), Some("Café's Gate"), "{context}");
    assert_eq!(gate.position.to_string(), "0xA9B40019 [84 -12.5 94.005] 1 0 0 0", "{context}");
    let Figure { setup, scale, gravity, ethereal, class, .. } = gate.body.unwrap();
    assert_eq!((setup, scale, class), (SetupId(0x0200_0005), 1.5, Class::Door), "{context}");
    assert!(!gravity && !ethereal, "{context}");
}

#[test]
fn every_way_to_write_a_spawn_gives_the_same_one() {
    let plain = format!("{INSERT}{ROW};");
    for spawn in [
        plain.to_lowercase().replace('`', ""),
        plain.replace("INSERT INTO ", "REPLACE `world`.").replace(';', ""),
        plain.replace("INSERT", "INSERT IGNORE").replace(';', " ON DUPLICATE KEY UPDATE guid = 1;"),
        plain.replace(", ", " /* it's */ , # a \"row\n -- (\n"),
        plain.replace("0xA9B40019, 84, -", "'2847146009', \"84.\", - "),
        plain.replace("`guid`, `weenie_Class_Id`", "weenie_Class_Id, guid, last_Modified").replace(
            "0x7A9B4001, 7",
            "7, 0x7A9B4001, IF(1, NOW(), ')')",
        ),
        plain.replace(" 84,", " 2 * (40 + 2),").replace(" 7,", " 6.5,").replace("0xA9B40019", "0xA9B4 << 16 | 25"),
        format!("INSERT INTO landblock_instance VALUES {};", ROW.replace(" 7,", " DEFAULT, 7,").replace(')', ", b'0', NOW())")),
        format!("INSERT INTO landblock_instance VALUES {};", ROW.replace(')', ", _binary '\\0', '2021-11-01')")),
        format!("SET @a = LAST_INSERT_ID(), @Wcid := 7;{}", plain.replace(" 7,", " @wcid,")),
        format!("DELETE FROM t WHERE a = ';';;/* {plain} */\nINSERT INTO other VALUES (1);{plain}"),
        format!("DELIMITER $$\nCREATE PROCEDURE p() BEGIN {plain} END$$\nDELIMITER ;\n{plain}"),
        "INSERT landblock_instance SET guid = 0x7A9B4001, weenie_Class_Id = 7, obj_Cell_Id = 0xA9B40019,
            origin_X = 84, origin_Y = -12.5, origin_Z = 94.005,
            angles_W = 1, angles_X = 0, angles_Y = 0, angles_Z = 0;"
            .to_owned(),
        json_map(),
        json_map().to_uppercase().replace("2847146009", "-1447821287"),
        format!("[{}]", json_map()),
        format!(r#"{{"landblocks": [{}]}}"#, json_map()),
    ] {
        for weenie in [&door(), JSON_DOOR] {
            let content = read(&[("spawn", &*spawn), ("weenie", weenie)]).expect(&spawn);
            assert_is_the_gate(&content, &spawn);
        }
    }
}

#[test]
fn every_way_to_save_a_file_gives_the_same_spawn_and_line() {
    let text = format!("{}\n{INSERT}{ROW};\n", door());
    let saved: [Vec<u8>; 5] = [
        format!("\u{FEFF}{text}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.chars().map(|c| c as u8).collect(),
    ];
    for (index, bytes) in saved.iter().enumerate() {
        let content = read(&[("gate.SQL", bytes)]).unwrap();
        assert_is_the_gate(&content, &index.to_string());
        assert_eq!(content.placements()[0].line, 8);
    }
}

#[test]
fn a_body_follows_its_weenies_properties() {
    let body = |more: String| {
        let text = format!("{INSERT}{ROW};{}{more}", property("d_i_d", "(7, 1, 0x02000001)"));
        let body = read(&[("a.sql", text)]).unwrap().placements()[0].body;
        body.map(|body| (body.gravity, body.ethereal))
    };
    assert_eq!(body(String::new()), Some((true, false)));
    assert_eq!(body(property("int", "(7, 93, 4)")), Some((false, true)));
    let overruled =
        property("bool", "(7, 14, True), (7, 13, b'0')") + &property("int", "(7, 93, 4)");
    assert_eq!(body(overruled), Some((true, false)));
    assert_eq!(body(property("bool", "(7, 18, 1)")), None);
}

#[test]
fn a_patch_replaces_a_weenie_and_loose_rows_add_to_it() {
    let scale = |later: String| {
        let base = format!("{INSERT}{ROW};{}", door());
        read(&[("base.sql", base), ("later.sql", later)]).unwrap().placements()[0]
            .body
            .unwrap()
            .scale
    };
    assert_eq!(scale(door().replace("39", "54")), 1.0);
    assert_eq!(scale(property("string", "(7, 1, 'Other')")), 1.5);
    assert_eq!(scale(property("float", "(7, 39, 2)")), 2.0);
}

#[test]
fn only_a_destination_is_a_drop() {
    let sql = INSERT
        .replace("landblock_instance", "weenie_properties_position")
        .replace("`guid`, `weenie_Class_Id`", "object_Id, position_Type")
        + "(8, 1, 1, 0, 0, 0, 1, 0, 0, 0), (8, 2, 2, 0, 0, 0, 1, 0, 0, 0);";
    let [home, destination] = [3, 4].map(|cell| json_place(cell, [0.0; 3]));
    let json = format!(
        r#"{{"wcid": 9, "posStats": [{{"key": 1, "value": {home}}}, {{"key": 2, "value": {destination}}}]}}"#
    );
    let content = read(&[("a.sql", sql), ("b.json", json)]).unwrap();
    let drops =
        content.placements().iter().map(|p| (p.kind, p.guid, p.wcid, p.position.cell.0, p.body));
    let drop = |wcid, cell| (PlacementKind::Drop, None, wcid, cell, Some(Figure::PLAYER));
    assert_eq!(drops.collect::<Vec<_>>(), [drop(8, 2), drop(9, 4)]);
}

#[test]
fn a_broken_file_is_named_with_its_line_and_cause() {
    let plain = format!("{INSERT}{ROW};");
    for (text, line, cause) in [
        (plain[..plain.len() - 9].to_owned(), 2, "the file ends in the middle of a statement"),
        (plain.replace(" 84,", ""), 2, "the row has 9 values for 10 columns"),
        (plain.replace(" 84,", " 1e40,"), 2, "origin_X must be a finite 32-bit number, not `1e40`"),
        (plain.replace(" 7,", " NULL,"), 2, "weenie_Class_Id must be a whole number"),
        (plain.replace("origin_Z", "z"), 1, "lack `origin_Z`"),
        (plain.replace("INSERT", "INSRT"), 1, "found `INSRT`"),
        (plain.replace("INTO `landblock_instance`", "INTO\u{A0}landblock_instance"), 1, "U+00A0"),
        (format!("{INSERT}{ROW}\n{ROW};"), 3, "expected `,` or `;`"),
        (format!("DELETE FROM weenie\n{plain}"), 2, "lacks its `;`"),
        (format!("SET @a = 1\n{plain}"), 2, "lacks its `;`"),
        (format!("\n\n/* {plain}"), 3, "comment is never closed"),
        (format!("\nSELECT 'it's';{plain}"), 2, "' is never closed"),
        (format!("INSERT INTO landblock_instance VALUES {ROW};"), 1, "10 values for 13 columns"),
        ("DELETE FROM weenie\nDELETE FROM encounter;".to_owned(), 2, "lacks its `;`"),
        (format!("{INSERT}({}1);", "1,".repeat(5000)), 2, "over 4096 columns"),
        (format!("{INSERT}{}", "(".repeat(100_000)), 2, "the file ends"),
        ("[".repeat(100_000), 1, "the file ends"),
        (json_map().replace("\"w\"", "w"), 2, "key must be a string at column"),
        ("{\"wcid\": 1,\n}".to_owned(), 1, "no comma after the last item"),
        ("{\n// A door\n\"wcid\": 1}".to_owned(), 2, "no comments"),
        ("{\"wcid\":\n NaN}".to_owned(), 2, "at column 2, found `NaN}`"),
        (json_map().replace("\"w\"", "\"v\""), 2, "lacks `w`"),
        (json_map().replace("84", "\"east\"").replace("2\"east\"", "284"), 1, "origin_X must be"),
    ] {
        let error = read(&[("broken.sql", &text)]).expect_err(cause);
        assert!(error.cause.contains(cause), "{error}");
        assert!(error.to_string().contains(&format!("broken.sql:{line}: ")), "{error}");
    }
}

#[test]
fn what_may_hide_content_is_reported() {
    let query = "INSERT INTO weenie_properties_int (object_Id, type, value) SELECT 1, 2, 3;";
    let content =
        read(&[("a.sql", query), ("spells.json", r#"[{"key": 1, "value": 2}]"#), ("b.sql", "\n")])
            .unwrap();
    let causes: Vec<_> = content.skipped().iter().map(|note| &note.cause).collect();
    assert!(causes[0].contains("a query") && causes[1].contains("not a spawn map"), "{causes:?}");
    assert_eq!(causes[2], "the file is empty");
}

#[test]
fn a_folder_is_read_in_order_of_name_and_each_file_once() {
    let spawn = format!("{INSERT}{ROW};");
    let names = ["b.sql", "a/z.SQL", "a/notes.txt", ".git/old.sql"];
    let mut files = names.map(|name| (name, &*spawn)).to_vec();
    files.push(("a/broken.json", "{"));
    let (folder, paths) = save(&files);
    let (content, errors) = Content::read_all(&[folder.path(), &paths[0]], |_, _| {});
    let read: Vec<_> = content.placements().iter().map(|placement| &*placement.file).collect();
    assert_eq!(read, [&paths[1], &paths[0]]);
    assert_eq!(errors.iter().map(|error| &error.path).collect::<Vec<_>>(), [&paths[4]]);

    let (empty, _) = save(&[("notes.txt", "")]);
    assert!(Content::read(&[empty.path()]).unwrap_err().cause.contains("no .sql or .json"));
}

#[test]
fn a_file_over_a_gibibyte_is_refused_unread() {
    let (_folder, paths) = save(&[("huge.sql", "")]);
    std::fs::File::create(&paths[0]).unwrap().set_len((1 << 30) + 1).unwrap();
    assert!(Content::read(&paths).unwrap_err().cause.contains("limit of 1024 MiB"));
}

#[test]
fn a_damaged_file_gives_finite_places_or_an_error() {
    let mut random = fastrand::Rng::with_seed(1);
    let sound = [format!("{}{INSERT}{ROW};", door()), json_map(), JSON_DOOR.to_owned()];
    let files = (0..1500).map(|index| {
        let mut bytes = sound[index % 3].clone().into_bytes();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len());
            bytes[at] = *random.choice(b"'\"`\\(),;-/*#@{}[]e9 \n\xC3").unwrap();
        }
        bytes.truncate(random.usize(1..bytes.len() * 3));
        (format!("{index}.sql"), bytes)
    });
    let files: Vec<_> = files.collect();
    let (folder, _) = save(&files.iter().map(|(name, bytes)| (&**name, bytes)).collect::<Vec<_>>());
    let (content, errors) = Content::read_all(&[folder.path()], |_, _| {});
    assert!(errors.len() > 500 && errors.iter().all(|error| error.line.is_some()));
    assert!(content.placements().len() > 20);
    assert!(content.placements().iter().all(|placement| placement.position.origin.is_finite()));
}
