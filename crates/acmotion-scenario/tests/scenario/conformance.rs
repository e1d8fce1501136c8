//! The engine against recorded traces.

use std::io::Read;
use std::path::Path;

use acmotion::{Assets, World};
use acmotion_scenario::{Runner, Scenario};
use serde_json::Value;

const METRES: f64 = 0.005;
const DEGREES: f64 = 0.2;
const METRES_PER_SECOND: f64 = 0.02;
const FRAMES: f64 = 0.01;

fn numbers(value: &Value) -> Vec<f64> {
    let items = value.as_array().into_iter().flatten();
    items.map(|item| item.as_f64().unwrap_or(f64::NAN)).collect()
}

fn distance(a: &[f64], b: &[f64]) -> f64 {
    let squares: f64 = a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum();
    if a.len() == b.len() { squares.sqrt() } else { f64::INFINITY }
}

/// Degrees between two rotations, where `q` and `-q` are the same. `actual` must be of unit length.
fn angle(expected: &[f64], actual: &[f64]) -> f64 {
    let length = |q: &[f64]| distance(q, &[0.0; 4]);
    let unit = |q: &[f64], sign: f64| q.iter().map(|c| sign * c / length(q)).collect::<Vec<_>>();
    let chord = |sign| distance(&unit(expected, 1.0), &unit(actual, sign));
    let degrees = (4.0 * (chord(1.0).min(chord(-1.0)) / 2.0).asin()).to_degrees();
    if (length(actual) - 1.0).abs() <= 0.001 { degrees } else { f64::INFINITY }
}

fn agrees(field: &str, expected: &Value, actual: &Value) -> bool {
    match (field, expected, actual) {
        ("pos", ..) => distance(&numbers(expected), &numbers(actual)) <= METRES,
        ("vel", ..) => distance(&numbers(expected), &numbers(actual)) <= METRES_PER_SECOND,
        ("rot", ..) => angle(&numbers(expected), &numbers(actual)) <= DEGREES,
        ("frame", Value::Number(e), Value::Number(a)) => {
            (e.as_f64().unwrap() - a.as_f64().unwrap()).abs() <= FRAMES
        }
        ("parts", Value::Array(expected), Value::Array(actual)) => {
            let mut parts = expected.iter().map(numbers).zip(actual.iter().map(numbers));
            expected.len() == actual.len()
                && parts.all(|(e, a)| {
                    a.len() == 7
                        && distance(&e[..3], &a[..3]) <= METRES
                        && angle(&e[3..], &a[3..]) <= DEGREES
                })
        }
        _ => expected == actual,
    }
}

/// Describes the first field that is out of tolerance. Fields that `expected` lacks are ignored.
pub fn compare(expected: &str, actual: &str) -> Result<(), String> {
    for (expected, actual) in expected.lines().zip(actual.lines()) {
        let [expected, actual] = [expected, actual].map(|line| line.parse::<Value>().unwrap());
        for (field, wanted) in expected.as_object().unwrap() {
            if !actual.get(field).is_some_and(|found| agrees(field, wanted, found)) {
                let (tick, body, found) = (&expected["tick"], &expected["body"], &actual[field]);
                return Err(format!("tick {tick}, body {body}: {field} is {found}, not {wanted}"));
            }
        }
    }
    match [expected, actual].map(|trace| trace.lines().count()) {
        [wanted, found] if wanted != found => Err(format!("{found} lines, not {wanted}")),
        _ => Ok(()),
    }
}

pub fn trace(scenario: &Scenario) -> acmotion_scenario::Result<String> {
    trace_in(scenario, crate::assets())
}

fn trace_in(scenario: &Scenario, assets: Assets) -> acmotion_scenario::Result<String> {
    let mut runner = Runner::new(scenario, World::new(assets))?;
    let mut lines = Vec::new();
    runner.write_trace(&mut lines).unwrap();
    while !runner.is_done() {
        runner.step()?;
        runner.write_trace(&mut lines).unwrap();
    }
    Ok(String::from_utf8(lines).unwrap())
}

pub fn check(case: &Path, assets: Assets) -> Result<(), String> {
    let packed = std::fs::read(case.with_extension("trace.jsonl.gz")).unwrap();
    let mut expected = String::new();
    flate2::read::GzDecoder::new(&packed[..]).read_to_string(&mut expected).unwrap();
    let actual = Scenario::load(case).and_then(|scenario| trace_in(&scenario, assets));
    compare(&expected, &actual.map_err(|error| error.to_string())?)
}

fn check_group(group: &str, count: usize) {
    let mut cases = crate::cases();
    cases.retain(|case| case.parent().unwrap().ends_with(group));
    assert_eq!(cases.len(), count);
    let failure = |case: &Path| {
        Some(format!("{}: {}", case.file_stem()?.display(), check(case, crate::assets()).err()?))
    };
    let failures: Vec<_> = cases.iter().filter_map(|case| failure(case)).collect();
    assert!(
        failures.is_empty(),
        "{} of {count} cases fail:\n{}",
        failures.len(),
        failures.join("\n")
    );
}

macro_rules! groups {
    ($($group:ident: $count:literal),*) => {$(
        #[test]
        fn $group() {
            check_group(stringify!($group), $count);
        }
    )*};
}

groups!(anim: 71, terrain: 60, statics: 82, indoor: 58, bodies: 47, steer: 36);

#[test]
fn files_from_before_2005_play_renumbered_motions_and_give_the_same_traces() {
    let forms = crate::corpus().join("forms");
    let old = Assets::open(forms.join("before-2005")).unwrap();
    let sample = crate::cases().into_iter().step_by(12);
    for case in sample.chain([forms.join("001-renumbered-motions.json")]) {
        assert_eq!(check(&case, old.clone()), Ok(()), "{}", case.display());
    }
}

#[test]
fn the_comparison_allows_each_tolerance_and_no_more() {
    let line = r#"{"pos":[1,2,3],"rot":[1,0,0,0],"vel":[0,0,0],"frame":7.0,"hooks":[],"parts":[[5,0,0,0,1,0,0]]}"#;
    for (old, within, beyond) in [
        ("[1,2,3]", "[1,2,3.004]", "[1,2,3.006]"),
        ("[1,0,0,0]", "[-1,0,0,0.0017]", "[1,0,0,0.0018]"),
        ("[1,0,0,0]", "[1.0005,0,0,0]", "[1.002,0,0,0]"),
        ("[0,0,0]", "[0.019,0,0]", "[0.021,0,0]"),
        ("[0,0,0]", "[0,0,-0.0]", "[0,0,null]"),
        ("7.0", "7.009", "7.011"),
        ("[]", r#"[],"new":1"#, r#"["Sound"]"#),
        ("[[5,", "[[5.004,", "[[5.006,"),
    ] {
        assert_eq!(compare(line, &line.replacen(old, within, 1)), Ok(()));
        assert!(compare(line, &line.replacen(old, beyond, 1)).is_err(), "{beyond}");
    }
    assert!(compare(line, "").is_err());
}
