//! What a release has saved must load for good. Never change a sample: add a version.

use std::fs;

use acmotion::saving::VERSION;
use acmotion_saved::{RECIPES, sample_folder};

fn sample(version: u32, scene: &str, tick: u32) -> Option<(Vec<Vec<u8>>, String)> {
    let path = |ending: String| sample_folder(version).join(format!("{scene}-{tick}{ending}"));
    let outcome = fs::read_to_string(path(".txt".into())).ok()?;
    let parts = (0..).map_while(|part| fs::read(path(format!("-{part}.state"))).ok());
    Some((parts.collect(), outcome.trim().into()))
}

#[test]
fn every_sample_of_every_version_loads_and_ends_as_it_did() {
    for version in 1..=VERSION {
        let mut checked = 0;
        for recipe in RECIPES {
            for &tick in recipe.sampled {
                let Some((states, outcome)) = sample(version, recipe.name, tick) else { continue };
                let found = recipe.outcome_from(&states, tick).unwrap();
                assert_eq!(found, outcome, "version {version} of {} at {tick}", recipe.name);
                checked += states.len() + 1;
            }
        }
        assert_eq!(checked, sample_folder(version).read_dir().unwrap().count());
    }
}

#[test]
fn the_present_version_writes_its_samples_byte_for_byte() {
    for recipe in RECIPES {
        for (tick, states) in recipe.samples() {
            let kept = sample(VERSION, recipe.name, tick).map(|(states, _)| states);
            assert!(
                kept == Some(states),
                "{} at {tick}: see docs/contributing/releasing.md",
                recipe.name
            );
        }
    }
}
