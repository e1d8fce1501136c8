//! A scenario with a door, steps that repeat, `go_to`, and bodies that enter late.

use std::sync::LazyLock;

use acmotion::World;
use acmotion_scenario::{Runner, SavedRun, Scenario};

use crate::{Recipe, Result, Scene, empty_world};

pub const RECIPE: Recipe = Recipe { name: "run", begin, empty: begin, sampled: &[10, 60] };

static SCENARIO: LazyLock<Scenario> =
    LazyLock::new(|| include_str!("../samples/run.json").parse().unwrap());

fn begin() -> Box<dyn Scene> {
    Box::new(Runner::new(&SCENARIO, empty_world()).unwrap())
}

impl Scene for Runner {
    fn tick(&mut self, _: u32) -> Result<String> {
        let mut trace = Vec::new();
        self.step()?;
        self.write_trace(&mut trace)?;
        Ok(format!("{} {:?}", String::from_utf8(trace)?, Vec::from_iter(self.follow_events())))
    }

    fn save(&self) -> Vec<Vec<u8>> {
        vec![Runner::save(self)]
    }

    fn load(&mut self, states: &[Vec<u8>]) -> Result {
        let saved = SavedRun::read(&states[0], &SCENARIO, &empty_world())?;
        *self = Runner::resume(&SCENARIO, empty_world(), saved)?;
        Ok(())
    }

    fn world(&self) -> &World {
        Runner::world(self)
    }
}
