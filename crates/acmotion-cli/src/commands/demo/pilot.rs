//! Plays the tour as a person would, with keys alone, and records the keys as a scenario.

use acmotion::{Hold, Location, Motion, Position, Skills, Vec3, World};
use acmotion_scenario::{Actor, Command, Runner, Scenario};
use anyhow::{Context, Result, ensure};

/// Just over 1/30 s, so that retail's clock takes one step in every tick.
const TICK: f64 = 0.034;
/// The pilot gives up on a goal that takes longer.
const PATIENCE: u32 = 600;
/// A turn key goes down when the heading is off by more degrees than the first, and comes up within the second.
const STEERING: [f32; 2] = [5.0, 2.0];

/// Places are x and y in the landblock of the demo's house, whose door is at (108, 103).
pub fn tour(world: World) -> Result<Scenario> {
    let start: Location =
        acmotion_build::demo::place("road").context("the demo world has no road")?.parse()?;
    let mut walker = Actor::human("walker", start);
    walker.skills = Skills::new(40, 150);
    let mut pilot = Pilot::new(walker, world)?;

    pilot.wait(8)?;
    pilot.give(Command::press(Motion::WALK_FORWARD, Hold::Default));
    pilot.give(Command::RunKey(true));
    pilot.head_for([100.0, 47.0], |at| at.x > 44.0)?;
    pilot.give(Command::Skills { run: Some(200), jump: None, burden: None });
    pilot.head_for([100.0, 47.0], |at| at.x > 72.0)?;
    // This aims through the garden wall, which turns the run toward the door.
    pilot.head_for([140.0, 123.0], |at| at.y > 94.0)?;
    pilot.give(Command::RunKey(false));
    pilot.head_for([107.8, 106.0], |at| at.y > 103.6)?;
    pilot.head_for([103.3, 108.6], |at| at.x < 104.2)?;
    pilot.head_for([113.0, 111.6], |at| at.x > 111.0)?;
    pilot.head_for([112.0, 100.0], |at| at.y < 107.4)?;
    pilot.give(Command::Stop(Motion::WALK_FORWARD));
    pilot.wait(10)?;
    pilot.face([150.0, 107.0])?;
    pilot.give(Command::RunKey(true));
    pilot.give(Command::press(Motion::WALK_FORWARD, Hold::Default));
    pilot.head_for([150.0, 107.0], |at| at.x > 116.6)?;
    pilot.give(Command::Jump { extent: 1.0 });
    pilot.head_for([150.0, 107.0], |at| at.x > 141.0)?;
    pilot.give(Command::Stop(Motion::WALK_FORWARD));
    pilot.wait(14)?;
    pilot.give(Command::press(Motion::WAVE, Hold::Walk));
    pilot.wait(54)?;
    Ok(pilot.scenario)
}

struct Pilot {
    scenario: Scenario,
    runner: Runner,
    /// Commands for the next tick.
    pending: Vec<(usize, Command)>,
    turn_key: Option<Motion>,
}

impl Pilot {
    fn new(walker: Actor, world: World) -> Result<Self> {
        let mut scenario = Scenario::new(TICK, 0);
        scenario.bodies.push(walker);
        Ok(Self {
            runner: Runner::new(&scenario, world)?,
            scenario,
            pending: Vec::new(),
            turn_key: None,
        })
    }

    fn position(&self) -> Position {
        self.runner.body(0).position()
    }

    fn give(&mut self, command: Command) {
        self.pending.push((0, command));
    }

    fn wait(&mut self, ticks: u32) -> Result<()> {
        self.hold_turn(None);
        (0..ticks).try_for_each(|_| self.tick())
    }

    fn face(&mut self, goal: [f32; 2]) -> Result<()> {
        self.steer(goal, |pilot| pilot.off_course(goal).abs() <= STEERING[1])
    }

    fn head_for(&mut self, goal: [f32; 2], has_arrived: impl Fn(Vec3) -> bool) -> Result<()> {
        self.steer(goal, |pilot| has_arrived(pilot.position().origin))
    }

    fn steer(&mut self, goal: [f32; 2], is_done: impl Fn(&Self) -> bool) -> Result<()> {
        let deadline = self.runner.tick() + PATIENCE;
        while !is_done(self) {
            ensure!(self.runner.tick() < deadline, "the tour is stuck at {}", self.position());
            let off = self.off_course(goal);
            let key = if off > 0.0 { Motion::TURN_RIGHT } else { Motion::TURN_LEFT };
            let slack = STEERING[usize::from(self.turn_key == Some(key))];
            self.hold_turn((off.abs() > slack).then_some(key));
            self.tick()?;
        }
        Ok(())
    }

    /// Degrees to turn right.
    fn off_course(&self, [x, y]: [f32; 2]) -> f32 {
        let position = self.position();
        ((Vec3::new(x, y, 0.0) - position.origin).heading() - position.heading() + 180.0)
            .rem_euclid(360.0)
            - 180.0
    }

    fn hold_turn(&mut self, key: Option<Motion>) {
        if key != self.turn_key {
            let up = std::mem::replace(&mut self.turn_key, key).map(Command::Stop);
            let down = key.map(|key| Command::press(key, Hold::Default));
            up.into_iter().chain(down).for_each(|command| self.give(command));
        }
    }

    fn tick(&mut self) -> Result<()> {
        self.runner.step_with(&self.pending)?;
        self.scenario.ticks = self.runner.tick();
        for (_, command) in self.pending.drain(..) {
            self.scenario.bodies[0].push(self.scenario.ticks, command);
        }
        Ok(())
    }
}
