//! Reading and writing scenario files.

use acmotion::{CellId, Position, Vec3};
use acmotion_scenario::{Actor, Command, Scenario};

/// Every field and step of version 1. Later releases must read it as it is.
pub const SAMPLE: &str = include_str!("samples/version-1.json");

/// The error for the sample with its first `old` changed to `new`.
fn error_with(old: &str, new: &str) -> String {
    assert!(SAMPLE.contains(old), "{old}");
    SAMPLE.replacen(old, new, 1).parse::<Scenario>().unwrap_err().to_string()
}

#[test]
fn the_sample_of_version_1_writes_back_as_it_is() {
    assert_eq!(SAMPLE.parse::<Scenario>().unwrap().to_json(), SAMPLE);
}

#[test]
fn every_conformance_case_survives_writing() {
    for case in crate::cases() {
        let scenario = Scenario::load(&case).unwrap();
        assert_eq!(scenario.to_json().parse(), Ok(scenario), "{}", case.display());
    }
}

#[test]
fn numbers_and_names_read_back_exactly() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..300 {
        let mut real = |limit: f32| (random.f32() * limit) / 10_f32.powi(random.i32(0..12));
        let origin = Vec3::new(real(24.0), real(24.0), -real(100.0));
        let at = Position::new(CellId(0xA9B4_0001), origin).with_heading(real(360.0));
        let velocity = Vec3::new(real(1e5), -real(50.0), real(1.0));
        let name: String = (0..8)
            .map(|_| random.choice("\"\\\n\u{1b}é日a{".chars().collect::<Vec<_>>()).unwrap())
            .collect();
        let mut scenario = Scenario::new(random.f64() + 1e-9, random.u32(..1000));
        scenario.bodies.push(Actor::human(name, at));
        scenario.bodies[0].push(1, Command::Velocity(velocity));
        assert_eq!(scenario.to_json().parse(), Ok(scenario));
    }
}

#[test]
fn files_read_as_people_save_them() {
    let windows = format!("\u{FEFF}{}", SAMPLE.replace('\n', "\r\n"));
    let little = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in [windows.into_bytes(), little, big] {
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(Scenario::load(file.path()), SAMPLE.parse());
    }
}

#[test]
fn the_version_may_be_left_out_null_is_no_value_and_whole_floats_count() {
    let loose = SAMPLE.replace(r#""version": 1"#, r#""parts": null"#).replace(": 40,", ": 4e1,");
    assert_eq!(loose.parse::<Scenario>().unwrap(), SAMPLE.parse().unwrap());
}

#[test]
fn an_error_names_the_line_the_field_and_the_cause() {
    let speed = "line 3: bodies[0].script[0].speed: ";
    let range = "must be a number from -1000000 to 1000000";
    for (old, new, start) in [
        ("0.9", "1e30", &*format!("{speed}{range}, not 1e30")),
        ("0.9", "1e999", &format!("{speed}{range}, not 1e999")),
        ("0.9", "\"NaN\"", &format!("{speed}{range}, not \"NaN\"")),
        ("0.9", "NaN", &format!("{speed}not JSON: a number must be finite")),
        (
            "\"burden\"",
            "\"speed\"",
            "line 2: bodies[0].speed: unknown field; the fields here are name,",
        ),
        ("\"burden\"", "\"jump_skill\"", "line 2: bodies[0].jump_skill: is given twice"),
        ("\"down\"", "\"extent\"", "line 4: bodies[0].script[1].extent: unknown field"),
        ("\"dt\": 0.1, ", "", "line 1: the field dt is missing"),
        ("0.1", "0", "line 1: dt: must be above 0"),
        (": 40", ": 1.5", "line 1: ticks: must be a whole number"),
        (
            "\"tick\": 4",
            "\"tick\": 0",
            "line 4: bodies[0].script[1].tick: must be a whole number from 1",
        ),
        ("stop_all", "dance", "line 10: bodies[0].script[7].do: must be one of motion, stop,"),
        ("Wave", "Wavy", "line 15: bodies[1].script[1].actions[0].command: motion must be a name"),
        ("[84 12", "[1e30 12", "line 2: bodies[0].at: the place is off the map"),
        ("0x02000007", "ball", "line 21: bodies[2].setup: \"ball\" is not an id"),
        ("\"drudge\"", "\"player\"", "line 13: bodies[1].name: an earlier body has this name"),
        (
            "t\": \"player",
            "t\": \"nobody",
            "line 18: bodies[1].script[4].target: must be the name of a body",
        ),
        ("\"distance\"", "\"to\"", "line 18: bodies[1].script[4]: move_to takes one of"),
        ("[1, 0, 2.5]", "[1, 0]", "line 22: bodies[2].script[0].to: must be three numbers"),
        ("[1, 0, 2.5]", "[1, 0, 100001]", "line 22: bodies[2].script[0].to[2]: must be a number"),
        (
            "\"repeat\": 20",
            "\"repeat\": 0",
            "line 21: bodies[2].repeat: must be a whole number from 1",
        ),
        (
            "\"motion_table\": \"0x09000001\", ",
            "",
            "line 3: bodies[0].script[0].do: motion needs a body with",
        ),
        (
            "\"version\": 1",
            "\"wind\": 3, \"version\": 2",
            "line 1: version: needs a newer acmotion",
        ),
    ] {
        let error = error_with(old, new);
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn the_usual_slips_of_syntax_are_named() {
    for (text, cause) in [
        (" \n", "the file is empty"),
        ("// a run\n{}", "comments are not allowed"),
        ("{\"dt\": -Infinity}", "a number must be finite"),
        ("{\"dt\": 1,\n}", "no comma may follow the last item"),
        ("{\"bodies\": [{},]}", "no comma may follow the last item"),
        ("{“dt”: 1}", "text takes straight double quotes"),
    ] {
        assert_eq!(text.parse::<Scenario>().unwrap_err().cause, format!("not JSON: {cause}"));
    }
}

#[test]
fn an_error_cannot_drive_the_terminal_or_fill_it() {
    let error = error_with("\"burden\"", &format!("\"\u{9b}2J{}\"", "x".repeat(10_000)));
    assert!(error.contains(r"\u{9b}2J") && error.len() < 400, "{error}");
}

#[test]
fn limits_are_kept() {
    let many = |item: &str, count| format!("[{}]", vec![item; count].join(","));
    let bodies = format!(r#"{{"dt": 1, "ticks": 1, "bodies": {}}}"#, many("0", 100_001));
    let error = bodies.parse::<Scenario>().unwrap_err();
    assert_eq!(error.to_string(), "line 1: bodies: has over 100000 items");

    let script = many("0", 1_000_001);
    let body = r#"{"name": "a", "setup": "0x02000001", "at": "1N 1E", "script": "#;
    let text = format!(r#"{{"dt": 1, "ticks": 1, "bodies": [{body}{script}}}]}}"#);
    assert_eq!(text.parse::<Scenario>().unwrap_err().cause, "has over 1000000 items");

    let actions = many(r#"{"command": "Wave"}"#, 257);
    assert!(
        error_with(r#"[{"command": "Wave", "speed": 2}]"#, &actions).contains("over 256 items")
    );
    assert!(error_with("drudge", &"x".repeat(257)).contains("at most 256 letters"));
    assert!(error_with(": 40", ": 100000001").contains("from 0 to 100000000"));
    assert!(error_with("0.1", "3601").contains("at most 3600 seconds"));
    assert!(error_with("0.9", &"[".repeat(100_000)).contains("speed[0][0][0]: not JSON"));

    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((64 << 20) + 1).unwrap();
    let error = Scenario::load(file.path()).unwrap_err().to_string();
    assert_eq!(error, format!("{}: the file is over the limit of 64 MiB", file.path().display()));
}

#[test]
fn whatever_damage_leaves_readable_survives_writing() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..1000 {
        let mut text = SAMPLE.to_string();
        let at = random.usize(..text.len());
        let piece =
            random.choice(["", "\"", "\\", "[", "}", ",", "é", "-", "9", "\n", "e9"]).unwrap();
        text.replace_range(at..(at + random.usize(..3)).min(text.len()), piece);
        match text.parse::<Scenario>() {
            Ok(scenario) => assert_eq!(scenario.to_json().parse(), Ok(scenario)),
            Err(error) => assert!(error.line.is_some()),
        }
    }
}
