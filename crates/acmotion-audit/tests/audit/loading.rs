//! Files apply in order, and leave what they leave in MySQL.

use acmotion_audit::Content;

use crate::{INSERT, json_place, read, save};

/// Spawns 1 to 3 in landblock 0xA9B4 and 4 in 0xAAB4, each of weenie 7, at a z of ten times its guid.
fn base() -> String {
    let row = |guid| {
        format!(
            "({guid}, 7, 0x{}0001, 1, 2, {guid}0, 1, 0, 0, 0)",
            if guid < 4 { "A9B4" } else { "AAB4" }
        )
    };
    format!(
        "INSERT INTO weenie (class_Id, class_Name, type) VALUES (7, 'gate', 19);
        INSERT INTO weenie_properties_d_i_d (object_Id, type, value) VALUES (7, 1, 0x02000005);
        {INSERT}{};",
        [1, 2, 3, 4].map(row).join(",")
    )
}

fn patched(patch: &str) -> Content {
    read(&[("base.sql", &*base()), ("patch.sql", patch)]).expect(patch)
}

/// From the lowest up.
fn heights(content: &Content) -> Vec<i32> {
    let mut heights: Vec<_> =
        content.placements().iter().map(|it| it.position.origin.z as i32).collect();
    heights.sort_unstable();
    heights
}

#[test]
fn each_statement_leaves_the_rows_that_mysql_does() {
    let row = format!("{INSERT}(2, 7, 0xA9B40001, 1, 2, 5, 1, 0, 0, 0)");
    let cases: &[(&str, &[i32])] = &[
        ("DELETE FROM `landblock_instance` WHERE `landblock` = 0xA9B4", &[40]),
        ("delete from ace_world.landblock_instance where (guid = '2') limit 1", &[10, 30, 40]),
        ("DELETE FROM landblock_instance WHERE guid IN (1, 4) OR origin_Z >= 30", &[20]),
        ("DELETE FROM landblock_instance WHERE guid NOT BETWEEN 2 AND 3", &[20, 30]),
        (
            "DELETE FROM landblock_instance WHERE obj_Cell_Id >> 16 <> 43444 && NOT guid = 1",
            &[10, 20, 30],
        ),
        ("DELETE FROM landblock_instance WHERE guid > 1.5 AND guid < 3.5", &[10, 40]),
        (
            "SET @g = 1; DELETE FROM landblock_instance WHERE guid = @g + 1 OR guid = NULL",
            &[10, 30, 40],
        ),
        ("DELETE FROM landblock_instance WHERE guid IS NOT NULL", &[]),
        ("TRUNCATE TABLE landblock_instance", &[]),
        ("DROP TABLE IF EXISTS spell, `landblock_instance`", &[]),
        ("/*!40000 DROP DATABASE IF EXISTS `ace_world`*/", &[]),
        ("DROP DATABASE IF EXISTS ace_shard", &[10, 20, 30, 40]),
        (
            "UPDATE landblock_instance SET origin_Z = origin_Z - 1, last_Modified = NOW() WHERE landblock = 43700",
            &[10, 20, 30, 39],
        ),
        (
            "UPDATE landblock_instance i SET i.origin_X = 6, origin_Z = origin_X * 2 WHERE i.guid = 1",
            &[12, 20, 30, 40],
        ),
        (
            "UPDATE landblock_instance SET obj_Cell_Id = 0xAAB40001 WHERE guid = 1;
          DELETE FROM landblock_instance WHERE landblock = 0xAAB4",
            &[20, 30],
        ),
        (&row.replace("INSERT", "REPLACE"), &[5, 10, 30, 40]),
        (&row.replace("INSERT", "INSERT IGNORE"), &[10, 20, 30, 40]),
        (
            &format!("{row} ON DUPLICATE KEY UPDATE origin_Z = origin_Z + VALUES(origin_Z)"),
            &[10, 25, 30, 40],
        ),
        (
            &format!("{row} AS new ON DUPLICATE KEY UPDATE origin_Z = new.origin_Z"),
            &[5, 10, 30, 40],
        ),
    ];
    for &(patch, expected) in cases {
        let content = patched(patch);
        assert_eq!((&*heights(&content), content.skipped()), (expected, &[][..]), "{patch}");
    }
}

#[test]
fn a_weenies_properties_go_with_it_and_can_be_updated() {
    let setup = |patch| patched(patch).placements()[0].body.map(|body| body.setup.0);
    assert_eq!(setup("DELETE FROM weenie WHERE class_Name = 'Gate'"), None);
    assert_eq!(setup("REPLACE INTO weenie (class_Id, class_Name) VALUES (7, 'gate')"), None);
    assert_eq!(
        setup("/*!40014 SET FOREIGN_KEY_CHECKS=0 */; DELETE FROM weenie"),
        Some(0x0200_0005)
    );
    assert_eq!(
        setup("DELETE FROM weenie_properties_d_i_d WHERE object_id > 0 AND type >= 8000"),
        Some(0x0200_0005)
    );
    assert_eq!(
        setup("UPDATE weenie_properties_d_i_d SET value = 9 WHERE object_Id = 7 AND type = 1"),
        Some(9)
    );
}

#[test]
fn a_moved_spawn_is_reported_at_its_update_and_listed_as_it_was_written() {
    let patch = "DELETE FROM landblock_instance WHERE guid = 2;\nUPDATE landblock_instance SET origin_Z = 1 WHERE guid = 1;";
    let (_folder, paths) = save(&[("base.sql", &*base()), ("patch.sql", patch)]);
    let content = Content::read(&paths).unwrap();
    let [moved] = &content.placements()[content.files()[1].placements.clone()] else { panic!() };
    assert_eq!((&*moved.file, moved.line, moved.guid), (&*paths[1], 2, Some(1)));
    assert_eq!(heights(&Content::list_all(&paths, |_, _| {}).0), [10, 20, 30, 40]);
}

#[test]
fn columns_come_from_a_create_table_in_an_earlier_file() {
    let create = "CREATE TABLE landblock_instance (guid int, origin_Z float(9, 3), origin_Y float,
        origin_X float, obj_Cell_Id int, weenie_Class_Id int COMMENT 'a, b', angles_W float,
        angles_X float, angles_Y float, angles_Z float, PRIMARY KEY (guid), KEY k (guid, origin_X));";
    let rows = "INSERT INTO landblock_instance VALUES (1, 30, 2, 1, 0xA9B40001, 7, 1, 0, 0, 0);";
    let content = read(&[("a.sql", create), ("b.sql", rows)]).unwrap();
    assert_eq!(content.placements()[0].position.to_string(), "0xA9B40001 [1 2 30] 1 0 0 0");
}

#[test]
fn what_is_not_understood_is_named_and_changes_nothing() {
    let row = format!("{INSERT}(5, 7, 0xA9B40001, 1, 2, @unset, 1, 0, 0, 0)");
    let scale = "INSERT INTO weenie_properties_float (object_Id, type, value) VALUES (7, 39, 'big'), (7, 1, 'x')";
    for (patch, cause) in [
        ("DELETE FROM landblock_instance WHERE guid IN (SELECT 1)", "is not applied"),
        ("DELETE i FROM landblock_instance i JOIN weenie w ON w.class_Id = 7", "is not applied"),
        ("DELETE FROM landblock_instance WHERE variation_Id IS NULL", "is not applied"),
        ("DELETE FROM landblock_instance LIMIT 1", "its LIMIT"),
        ("DELETE FROM landblock_instances", "`landblock_instances` is no table"),
        ("UPDATE landblock_instance SET origin_Z = RAND()", "is not applied"),
        ("UPDATE landblock_instance SET origin_Z = 1 / (guid - 3)", "origin_Z must be"),
        ("UPDATE weenie_properties_int SET type = 93", "is not applied"),
        ("ALTER TABLE landblock_instance ADD realm int", "is not applied"),
        (
            "CREATE TRIGGER t AFTER INSERT ON spell FOR EACH ROW DELETE FROM weenie",
            "is not applied",
        ),
        ("CALL mend()", "`CALL mend()` is not applied"),
        ("ROLLBACK", "is not applied"),
        ("INSERT INTO realm VALUES (1), (2); INSERT INTO realm (a, b) VALUES (3, 4)", "(3 rows)"),
        (&row, "only a database can work out `@unset`"),
        (&format!("SET @unset = 1; SELECT 2 INTO @unset; {row}"), "the row is left out"),
        (
            &format!(
                "DELETE FROM landblock_instance WHERE {}1",
                "(".repeat(99) + "1" + &")".repeat(99) + "+"
            ),
            "is not applied",
        ),
        (scale, "value must be a finite"),
    ] {
        let content = patched(patch);
        let [note] = content.skipped() else { panic!("{patch}: {:?}", content.skipped()) };
        assert!(note.cause.contains(cause), "{patch}: {note}");
        assert_eq!(heights(&content), [10, 20, 30, 40], "{patch}");
    }
}

#[test]
fn a_forks_column_is_counted_and_its_rows_are_still_read() {
    let insert = INSERT.replace("`guid`", "`variation_Id`, `guid`");
    let row = |guid| format!("{insert}(2, {guid}, 7, 0xA9B40001, 1, 2, 3, 1, 0, 0, 0);");
    let content = read(&[("a.sql", row(1)), ("b.sql", row(2))]).unwrap();
    let [note] = content.skipped() else { panic!("{content:?}") };
    assert!(
        note.cause.starts_with("`variation_Id` is no column") && note.cause.ends_with("(2 rows)")
    );
    assert_eq!(content.placements().len(), 2);
}

#[test]
fn a_broken_file_changes_nothing() {
    let (_folder, paths) =
        save(&[("a.sql", &*base()), ("b.sql", "TRUNCATE landblock_instance; INSRT")]);
    let (content, errors) = Content::read_all(&paths, |_, _| {});
    assert_eq!((content.placements().len(), errors.len()), (4, 1));
}

#[test]
fn a_spawn_map_replaces_the_one_with_its_key_and_has_ids_of_its_own() {
    let map = |key: u32, z| {
        let place = json_place(key + 1, [1.0, 2.0, z]);
        format!(
            r#"{{"key": {key}, "value": {{"weenies": [{{"id": 1, "wcid": 7, "pos": {place}}}]}}}}"#
        )
    };
    let maps = [("a.json", map(0, 1.0)), ("b.json", map(1 << 16, 2.0)), ("c.json", map(0, 3.0))];
    let content = read(&[&[("base.sql", base())], &maps[..]].concat()).unwrap();
    assert_eq!((&*heights(&content), content.warnings()), (&[2, 3, 10, 20, 30, 40][..], &[][..]));
}

#[test]
fn an_index_finds_the_rows_that_a_search_of_all_does() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let mut term = || {
            let (column, least) = random.choice([("guid", -1), ("landblock", 0xA9B3)]).unwrap();
            let operator = random.choice(["=", "<", "<=", ">", ">=", "<>"]).unwrap();
            let joint = random.choice(["AND", "OR"]).unwrap();
            format!(
                "{joint} {column}# {operator} {}",
                f64::from(least + random.i32(0..6)) + f64::from(random.u8(0..2)) / 2.0
            )
        };
        let patch = format!(
            "DELETE FROM landblock_instance WHERE guid# > 0 {} {} {}",
            term(),
            term(),
            term()
        );
        // No index serves a sum.
        let [indexed, searched] = ["", " + 0"].map(|it| heights(&patched(&patch.replace('#', it))));
        assert_eq!(indexed, searched, "{patch}");
    }
}
