//! Each verdict, in the conformance world, and the copies that correct them.

use acmotion::{Assets, Position, World};
use acmotion_audit::{Content, Finding, Verdict, corrected_copy, judge_all};

use crate::{INSERT, json_place, read, save};

const HUMAN: u32 = 1;
const GIANT: u32 = 2;
const LANTERN: u32 = 3;
const GENERATOR: u32 = 4;
const UNKNOWN_SETUP: u32 = 5;

const WEENIES: &str = "
    INSERT INTO weenie_properties_d_i_d (object_Id, type, value) VALUES (1, 1, 0x02000001),
        (2, 1, 0x02000003), (3, 1, 0x02000007), (4, 1, 0x02000003), (5, 1, 0x0200FFFF);
    INSERT INTO weenie_properties_bool (object_Id, type, value) VALUES (3, 14, False), (4, 18, True);\n";

fn world() -> World {
    World::new(
        Assets::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/conformance/world"))
            .unwrap(),
    )
}

fn findings(world: &World, content: &Content) -> Vec<Finding> {
    judge_all(world, content.placements(), |_, _| {}).unwrap()
}

/// `place` is a row's cell, x, y and z.
fn judge(world: &World, wcid: u32, place: &str) -> Finding {
    let text = format!("{WEENIES}{INSERT}(1, {wcid}, {place}, 1, 0, 0, 0);");
    findings(world, &read(&[("a.sql", text)]).unwrap()).remove(0)
}

fn fixed(world: &World, name: &str, bytes: &[u8]) -> Vec<u8> {
    let (_folder, paths) = save(&[(name, bytes), ("weenies.sql", WEENIES.as_bytes())]);
    let content = Content::read(&paths).unwrap();
    corrected_copy(&paths[0], content.placements(), &findings(world, &content)).unwrap()
}

#[test]
fn each_fault_gets_its_verdict_and_its_correction() {
    use Verdict::*;
    let world = world();
    for (wcid, place, verdict, corrected) in [
        (HUMAN, "0xA8B4001C, 80, 90, 100", Ok, None),
        (HUMAN, "0xA8B4001C, 80, 90, 100.9", Ok, None),
        (HUMAN, "0xA9B40000, 60.7, 60.5, 103.625", Ok, None),
        (LANTERN, "0xA8B4001C, 80, 90, 105", Ok, None),
        (GENERATOR, "0xA9B40101, 60.7, 60.5, 102", Ok, None),
        (HUMAN, "0x1234001C, 80, 90, 100", NoSuchCell, None),
        (HUMAN, "0xFFFFFFFF, 80, 90, 100", NoSuchCell, None),
        (HUMAN, "0xA8B4FFFF, 80, 90, 100", NoSuchCell, Some("0xA8B4001C [80 90 100]")),
        (
            HUMAN,
            "0xA9B40050, 60.7, 60.5, 96.225",
            NoSuchCell,
            Some("0xA9B4010B [60.7 60.5 96.225]"),
        ),
        (HUMAN, "0x01D90200, 100, 100, -30", NoSuchCell, None),
        (
            GENERATOR,
            "0xA9B40013, 60.7, 60.5, 96.225",
            WrongCell,
            Some("0xA9B4010B [60.7 60.5 96.225]"),
        ),
        (HUMAN, "0xA8B40001, 80, 90, 107", WrongCell, Some("0xA8B4001C [80 90 100.005]")),
        (
            HUMAN,
            "0xA8B4003B, 252.7, 60.5, 100.025",
            WrongCell,
            Some("0xA9B40101 [60.7 60.5 100.025]"),
        ),
        (GIANT, "0xA9B4010B, 60.7, 60.5, 96.225", Blocked, None),
        (GENERATOR, "0x01D90102, 10, -10, 50", Blocked, None),
        (HUMAN, "0xA8B4001C, 1e30, 90, 100", Blocked, None),
        (HUMAN, "0x01D90000, 10, 10, 500", InAir, None),
        (HUMAN, "0xA8B4001C, 80, 90, 101.1", InAir, Some("0xA8B4001C [80 90 100.005]")),
        (HUMAN, "0xA9B30026, 108, 130, 114", Steep, None),
        (HUMAN, "0xA8B4001C, 80, 90, 99", Moved, Some("0xA8B4001C [80 90 100.005]")),
    ] {
        let finding = judge(&world, wcid, place);
        let corrected = corrected.map(|text| text.parse::<Position>().unwrap());
        assert_eq!((finding.verdict, finding.corrected), (verdict, corrected), "{place}");
        assert_eq!(finding.placed.is_none(), matches!(verdict, NoSuchCell | Blocked), "{place}");
    }
}

#[test]
fn a_steep_place_is_corrected_to_level_ground_close_by() {
    let finding = judge(&world(), HUMAN, "0xA9B30026, 97.5, 130, 101.755");
    assert_eq!(finding.verdict, Verdict::Steep);
    let corrected = finding.corrected.unwrap();
    assert_eq!(corrected.origin.z, 100.005);
    assert!(corrected.distance_to(&finding.site.unwrap().position) < 4.0);
}

#[test]
fn a_body_that_cannot_be_made_is_named_and_left_out() {
    let finding = judge(&world(), UNKNOWN_SETUP, "0xA8B4001C, 80, 90, 105");
    assert_eq!(finding.verdict, Verdict::Ok);
    assert!(finding.body_left_out.unwrap().contains("0x0200FFFF"));
}

#[test]
fn a_copy_differs_only_in_the_numbers_that_were_wrong() {
    let world = world();
    let sql = |hex: &str, decimal: &str, z: &str| {
        format!(
            "# Café\r\n{INSERT}(1, 1, {hex}, 80.000, 9e1, 100, 0.71, 0, 0, 0.71),\r\n\
             (2, 1, {decimal}, 80, 90, {z} /* 105 */, 0, 0, 0, 1);"
        )
    };
    let (before, after) =
        (sql("0xa8b40001", "'2830368769'", "105"), sql("0xa8b4001c", "'2830368796'", "100.005"));
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{FEFF}{text}").into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.chars().map(|c| c as u8).collect(),
    ];
    for encode in encodings {
        assert_eq!(fixed(&world, "a.sql", &encode(&before)), encode(&after));
    }

    let json = |cell, z| {
        let place = json_place(cell, [80.0, 90.0, z]);
        format!(r#"{{"wcid": 9, "posStats": [{{"key": 2, "value": {place}}}]}}"#).into_bytes()
    };
    assert_eq!(fixed(&world, "a.json", &json(0xA8B4_0001, 120.0)), json(0xA8B4_001C, 100.005));
}

#[test]
fn a_file_that_changed_after_its_audit_is_not_copied() {
    let text = format!("{INSERT}(1, 1, 0xA8B40001, 80, 90, 100, 1, 0, 0, 0);");
    let (_folder, paths) = save(&[("a.sql", &text)]);
    let content = Content::read(&paths).unwrap();
    std::fs::write(&paths[0], text.replace("80", "81")).unwrap();
    let copy = corrected_copy(&paths[0], content.placements(), &findings(&world(), &content));
    assert!(copy.unwrap_err().cause.contains("has changed"));
}

#[test]
fn a_copy_has_none_of_the_faults_that_were_corrected() {
    let mut random = fastrand::Rng::with_seed(1);
    // A house, the yard, the slopes and the dungeon: a cell, and the corner and size of a box.
    let areas = [
        (0xA9B4_0101_u32, [52.0, 52.0, 95.0], [18.0, 18.0, 12.0]),
        (0xAAB4_0000, [0.0, 0.0, 99.0], [192.0, 192.0, 5.0]),
        (0xA9B3_0000, [90.0, 120.0, 99.0], [15.0, 20.0, 10.0]),
        (0x01D9_0102, [0.0, -70.0, -12.0], [40.0, 65.0, 16.0]),
    ];
    let rows = (0..1000).map(|guid| {
        let (cell, corner, size) = areas[guid % 4];
        let [x, y, z] = std::array::from_fn(|axis| corner[axis] + size[axis] * random.f32());
        format!("({guid}, {}, {cell}, {x}, {y}, {z}, 1, 0, 0, 0)", random.u32(HUMAN..=GENERATOR))
    });
    let text = format!("{INSERT}{};", rows.collect::<Vec<_>>().join(",\n"));

    let world = world();
    let audit = |bytes| {
        findings(&world, &read(&[("a.sql", bytes), ("b.sql", WEENIES.as_bytes())]).unwrap())
    };
    let copy = fixed(&world, "a.sql", text.as_bytes());
    let (before, after) = (audit(text.as_bytes()), audit(&copy));
    for (before, after) in before.iter().zip(&after) {
        let expected = if before.corrected.is_some() { Verdict::Ok } else { before.verdict };
        assert_eq!((after.verdict, after.corrected), (expected, None), "{before:?}");
    }
    for verdict in [Verdict::WrongCell, Verdict::InAir, Verdict::Steep, Verdict::Moved] {
        assert!(
            before.iter().any(|finding| finding.verdict == verdict && finding.corrected.is_some())
        );
    }
}

#[test]
fn a_row_that_would_earn_a_warning_or_that_an_update_places_is_only_advised() {
    let rows = "(0x7A8B4001, 1, 0xA8B4003B, 252.7, 60.5, 100.025, 1, 0, 0, 0),
        (2, 1, 0xA8B4001C, 80, 90, 105, 0, 0, 0, 0), (3, 1, 0xA8B4001C, 80, 90, 100, 1, 0, 0, 0),
        (3, 1, 0xA8B4001C, 80, 90, 105, 1, 0, 0, 0), (4, 1, 0xA8B4001C, 80, 90, 100, 1, 0, 0, 0);
        DELETE FROM landblock_instance WHERE guid = 3 AND origin_Z = 100;
        UPDATE landblock_instance SET origin_Z = origin_Z + 5 WHERE guid = 4;";
    let (world, text) = (world(), format!("{INSERT}{rows}"));
    let found = findings(&world, &read(&[("a.sql", &*text), ("b.sql", WEENIES)]).unwrap());
    assert_eq!(
        found.iter().filter(|it| it.corrected.is_none() && it.suggested.is_some()).count(),
        4
    );
    assert_eq!(fixed(&world, "a.sql", text.as_bytes()), text.as_bytes());
}

#[test]
fn an_encounter_stands_on_the_terrain_unless_its_cell_has_a_building() {
    let rows = "INSERT INTO encounter (landblock, weenie_Class_Id, cell_X, cell_Y)
        VALUES (0xA8B4, 1, 0, 3), (0xA9B4, 4, 2, 2), (0x1234, 4, 1, 1);";
    let found = findings(&world(), &read(&[("a.sql", rows), ("b.sql", WEENIES)]).unwrap());
    let verdicts: Vec<_> = found.iter().map(|it| it.verdict).collect();
    assert_eq!(verdicts, [Verdict::Ok, Verdict::Blocked, Verdict::NoSuchCell]);
    assert_eq!(found[0].site.unwrap().position.to_string(), "0xA8B40004 [0.5 72 100] 1 0 0 0");
}

#[test]
fn a_spawn_on_a_solid_spawn_is_not_in_the_air() {
    let world = world();
    let verdicts = |more: &str, [x, lift]: [f32; 2]| {
        let top = world.mover(acmotion::SetupId(0x0200_0003), 1.0).unwrap().height();
        let text = format!(
            "{WEENIES}{INSERT}(1, 1, 0xA8B4001C, {x}, 90, {}, 1, 0, 0, 0),
            (2, 2, 0xA8B4001C, 80, 90, {}, 1, 0, 0, 0);{more}",
            100.0 + lift + top,
            100.0 + lift,
        );
        let found = findings(&world, &read(&[("a.sql", text)]).unwrap());
        (found[0].verdict, found[0].stands_on)
    };
    let truth = |key| {
        format!("INSERT INTO weenie_properties_bool (object_Id, type, value) VALUES (2, {key});")
    };
    assert_eq!(verdicts("", [80.0, 0.0]), (Verdict::Ok, Some(1)));
    assert_eq!(verdicts(&truth("14, False"), [80.0, 20.0]), (Verdict::Ok, Some(1)));
    // Beside it, on what is falling itself, and on what is ethereal.
    for (more, place) in [("", [84.0, 0.0]), ("", [80.0, 20.0]), (&truth("13, True"), [80.0, 0.0])]
    {
        assert_eq!(verdicts(more, place), (Verdict::InAir, None), "{place:?}");
    }
}

#[test]
fn an_audit_of_many_landblocks_keeps_only_some_in_memory() {
    let world = World::new(Assets::new(acmotion_build::demo::LevelGround::new(0.0).unwrap()));
    world.assets().set_memory_budget(1 << 20);
    let cell = |n: u32| ((n / 25) << 24) + ((n % 25) << 16) + 1;
    let rows = (0..1000).map(|n| format!("({n}, 1, {}, 9, 9, 0.005, 1, 0, 0, 0)", cell(n)));
    let text = format!("{WEENIES}{INSERT}{}", rows.collect::<Vec<_>>().join(","));
    assert!(findings(&world, &read(&[("a.sql", text)]).unwrap()).iter().all(Finding::is_sound));
    assert!(world.loaded_landblocks().count() < 200);
}

#[test]
fn a_pile_is_settled_from_the_bottom_under_a_crowd_in_the_air() {
    let world = world();
    let top = world.mover(acmotion::SetupId(0x0200_0003), 1.0).unwrap().height();
    let pile = [2.0, 1.0, 0.0].map(|storey| (80.0, 100.0 + storey * top));
    // These are nearer in height to the middle one than its support is, but hold nothing up.
    let crowd = (0..100_u8).map(|n| (82.0 + f32::from(n) / 1000.0, 100.0 + top));
    let rows = pile.into_iter().chain(crowd).zip(1..);
    let rows =
        rows.map(|((x, z), n)| format!("({n}, {GIANT}, 0xA8B4001C, {x}, 90, {z}, 1, 0, 0, 0)"));
    let text = format!("{WEENIES}{INSERT}{};", rows.collect::<Vec<_>>().join(","));
    let found = findings(&world, &read(&[("a.sql", text)]).unwrap());
    assert_eq!([0, 1, 2].map(|it| found[it].stands_on), [Some(1), Some(2), None]);
    assert!(found[3..].iter().all(|it| it.verdict == Verdict::InAir));
}
