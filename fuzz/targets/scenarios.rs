//! A scenario's file, which is read, written back and played.

#![no_main]

use acmotion_fuzz::conformance::{CASES, world};
use acmotion_scenario::{Runner, Scenario};

const MOST_TICKS: u32 = 40;

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    acmotion_fuzz::numbers::mutate(data, size, max_size, seed)
});

libfuzzer_sys::fuzz_target!(init: acmotion_fuzz::sow("scenarios", seeds()), |bytes: &[u8]| {
    let Ok(file) = acmotion_text::decode(bytes.to_vec()) else { return };
    let Ok(scenario) = file.text.parse::<Scenario>() else { return };
    // The first writing rounds map coordinates.
    let written: Scenario = scenario.to_json().parse().unwrap();
    assert_eq!(written.to_json().parse::<Scenario>().unwrap(), written);
    if let Ok(mut runner) = Runner::new(&scenario, world()) {
        acmotion_fuzz::play(&mut runner, MOST_TICKS);
    }
});

fn seeds() -> impl Iterator<Item = &'static str> {
    let sample =
        include_str!("../../crates/acmotion-scenario/tests/scenario/samples/version-1.json");
    CASES.iter().map(String::as_str).filter(|text| text.len() < 2000).chain([sample])
}
