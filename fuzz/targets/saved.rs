//! Loads a saved state, and plays on if it is taken.
//!
//! The first byte chooses a sample of a scene, and which of its states the rest replaces. That is
//! tried as it is, and then with a true length and checksum.

#![no_main]

use std::sync::LazyLock;

use acmotion_saved::{RECIPES, Recipe, reseal};

const TICKS: u32 = 20;

struct Choice {
    recipe: &'static Recipe,
    tick: u32,
    states: Vec<Vec<u8>>,
    part: usize,
}

static CHOICES: LazyLock<Vec<Choice>> = LazyLock::new(|| {
    let mut choices = Vec::new();
    for recipe in &RECIPES {
        for (tick, states) in recipe.samples() {
            let choice = |part| Choice { recipe, tick, states: states.clone(), part };
            choices.extend((0..states.len()).map(choice));
        }
    }
    choices
});

libfuzzer_sys::fuzz_target!(init: acmotion_fuzz::sow("saved", seeds()), |input: &[u8]| {
    let Some((&choice, state)) = input.split_first() else { return };
    let &Choice { recipe, tick, ref states, part } = &CHOICES[usize::from(choice) % CHOICES.len()];
    let mut states = states.clone();
    states[part] = state.to_vec();
    if !recipe.try_to_play(&states, tick, TICKS) {
        reseal(&mut states[part]);
        recipe.try_to_play(&states, tick, TICKS);
    }
});

fn seeds() -> impl Iterator<Item = Vec<u8>> {
    (0..).zip(&*CHOICES).map(|(index, it)| [&[index], &it.states[it.part][..]].concat())
}
