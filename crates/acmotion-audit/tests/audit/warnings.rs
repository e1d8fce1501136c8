//! The slips that show without game files.

use acmotion_audit::WarningKind::{self, *};

use crate::{INSERT, json_place, read};

/// Weenie 1 is a creature, and 2 a sign.
const WEENIES: &str = "INSERT INTO weenie (class_Id, type) VALUES (1, 10), (2, 1);
    INSERT INTO weenie_properties_d_i_d (object_Id, type, value) VALUES (1, 1, 1), (2, 1, 1);";

fn kinds(text: &str) -> Vec<WarningKind> {
    let content = read(&[("weenies.sql", WEENIES), ("a", text)]).unwrap();
    content.warnings().iter().map(|warning| warning.kind).collect()
}

#[test]
fn each_slip_of_a_row_has_its_warning_and_a_sound_row_has_none() {
    for (row, expected) in [
        ("0x7A9B4001, 1, 0xA9B40019, 84, 12, 94, 0.71, 0, 0, -0.71", None),
        ("0x7A9B4001, 1, 0xA9B40019, 72, 0, 94, 1, 0, 0, 0", None),
        ("0x7A9B4001, 1, 0xA9B40000, 84, 12, 94, 1, 0, 0, 0", None),
        ("5, 1, 0xA9B40100, 284, -12, 94, 1, 0, 0, 0", None),
        ("0x7A9B4001, 2, 0xA9B40019, 84, 12, 94, 0.707, 0.707, 0, 0", None),
        ("0x7A9B4001, 1, 0xA9B40019, 84, 24.1, 94, 1, 0, 0, 0", Some(CellMismatch)),
        ("0x7A9B4001, 1, 0xA9B40019, 276, 12, 94, 1, 0, 0, 0", Some(CellMismatch)),
        ("0x7A9B4001, 1, 0xA9B40041, 84, 12, 94, 1, 0, 0, 0", Some(CellMismatch)),
        ("0x7A9B4001, 1, 0xA9B40019, 84, 12, 94, 0, 0, 0, 0", Some(ZeroRotation)),
        ("0x7A9B4001, 1, 0xA9B40019, 84, 12, 94, 1, 0, 0, 1", Some(NonUnitRotation)),
        ("0x7A9B4001, 1, 0xA9B40019, 84, 12, 94, 0.707, 0.707, 0, 0", Some(TippedOver)),
        ("0x7A9B5001, 1, 0xA9B40019, 84, 12, 94, 1, 0, 0, 0", Some(ForeignGuid)),
    ] {
        assert_eq!(kinds(&format!("{INSERT}({row});")), Vec::from_iter(expected), "{row}");
    }
}

#[test]
fn a_key_that_is_taken_warns_unless_its_row_was_deleted_first() {
    let row = format!("{INSERT}(5, 1, 0xA9B40019, 84, 12, 94, 1, 0, 0, 0);");
    let content = read(&[("a.sql", &row), ("b.sql", &row)]).unwrap();
    let [warning] = content.warnings() else { panic!("{content:?}") };
    assert_eq!((warning.kind, warning.placement), (DoubledGuid, Some(1)));
    assert!(warning.cause.contains("a.sql:2 has guid 0x00000005"), "{}", warning.cause);
    assert_eq!(kinds(&format!("{row}DELETE FROM landblock_instance;{row}")), []);
    assert_eq!(kinds("INSERT INTO weenie (class_Id) VALUES (1)"), [DoubledRow]);
}

#[test]
fn a_link_needs_both_of_its_ends_in_one_landblock_and_a_child_its_link() {
    let insert = INSERT.replace("`guid`", "is_Link_Child, guid");
    let spawns = format!(
        "{insert}(False, 1, 1, 0xA9B40000, 1, 1, 1, 1, 0, 0, 0), (True, 2, 1, 0xA9B40000, 1, 1, 1, 1, 0, 0, 0),
        (False, 3, 1, 0xAAB40000, 1, 1, 1, 1, 0, 0, 0);
        INSERT INTO landblock_instance_link (parent_GUID, child_GUID) VALUES (1, 2)"
    );
    assert_eq!(kinds(&spawns), []);
    assert_eq!(kinds(&format!("{spawns}, (1, 9), (9, 1), (1, 3)")), [DanglingLink; 3]);
    assert_eq!(
        kinds(&format!("{spawns}; DELETE FROM landblock_instance WHERE guid = 1")),
        [UnlinkedChild]
    );

    let place = json_place(0xA9B4_0000, [0.0; 3]);
    let map = format!(
        r#"{{"key": 1, "value": {{"weenies": [{{"id": 1, "wcid": 1, "pos": {place}}},
        {{"id": 2, "wcid": 1, "pos": {place}}}], "links": [{{"source": 2, "target": 1}}]}}}}"#
    );
    assert_eq!(kinds(&map), []);
    assert_eq!(kinds(&map.replace(r#""source": 2"#, r#""source": 3"#)), [DanglingLink]);
}
