//! Writes the samples of the present version of the format that are missing. It changes none.
//!
//! Each is named `SCENE-TICK-PART.state`. Beside them, `SCENE-TICK.txt` has the scene's outcome
//! some ticks later.

use std::fs;

use acmotion::saving::VERSION;
use acmotion_saved::{RECIPES, Result, sample_folder};

fn main() -> Result {
    let folder = sample_folder(VERSION);
    fs::create_dir_all(&folder)?;
    for recipe in RECIPES {
        for (tick, states) in recipe.samples() {
            let outcome = folder.join(format!("{}-{tick}.txt", recipe.name));
            if !outcome.exists() {
                for (part, state) in states.iter().enumerate() {
                    fs::write(folder.join(format!("{}-{tick}-{part}.state", recipe.name)), state)?;
                }
                fs::write(&outcome, recipe.outcome_from(&states, tick)? + "\n")?;
                println!("wrote {}", outcome.display());
            }
        }
    }
    Ok(())
}
