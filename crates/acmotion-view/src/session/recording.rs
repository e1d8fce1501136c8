//! What the player did, as a scenario's steps.

use std::collections::BTreeMap;

use acmotion::{Hold, Motion};
use acmotion_scenario::{Actor, Command, Scenario, Target};

use crate::controls::{Control, Wish};

/// By tick, the commands given and the wish that they left in force.
#[derive(Default)]
pub struct Recording {
    keys: BTreeMap<u32, (Wish, Vec<Command>)>,
    /// The bodies that entered in a tick, to go after the player.
    hunters: BTreeMap<u32, Vec<Actor>>,
}

impl Recording {
    /// A body enters with its run key up.
    const AT_FIRST: Wish = Wish { axes: [None; 3], walk: true, jump: false };

    /// Makes `tick` the last, with the commands that bring the body to `wish`, and then `others`.
    ///
    /// Only the difference from the tick before is stored, so a key that came up during a pause, a
    /// rewind or a loss of focus cannot stay down.
    pub fn record(&mut self, tick: u32, wish: Wish, others: Vec<Command>, hunters: Vec<Actor>) {
        self.hunters.split_off(&tick);
        if !hunters.is_empty() {
            self.hunters.insert(tick, hunters);
        }
        self.keys.split_off(&tick);
        let was = self.keys.last_key_value().map_or(Self::AT_FIRST, |(_, (wish, _))| *wish);
        let mut commands = Vec::new();
        if was.walk != wish.walk {
            commands.push(Command::RunKey(!wish.walk));
        }
        // Before the other keys, so that one pressed with it makes a standing long jump.
        if wish.jump && !was.jump {
            commands.push(Command::ChargeJump);
        }
        for (old, new) in was.axes.into_iter().zip(wish.axes).filter(|(old, new)| old != new) {
            commands.extend(old.and_then(motion).map(Command::Stop));
            commands.extend(new.and_then(motion).map(|new| Command::press(new, Hold::Default)));
        }
        if was.jump && !wish.jump {
            commands.push(Command::ReleaseJump);
        }
        commands.extend(others);
        if !commands.is_empty() {
            self.keys.insert(tick, (wish, commands));
        }
    }

    pub fn commands(&self, tick: u32) -> &[Command] {
        self.keys.get(&tick).map_or(&[], |(_, commands)| commands)
    }

    pub fn hunters(&self, tick: u32) -> &[Actor] {
        self.hunters.get(&tick).map_or(&[], Vec::as_slice)
    }

    /// For how many ticks the jump key has been down at `tick`, if it is.
    pub fn charged(&self, tick: u32) -> Option<u32> {
        let held = self.keys.range(..=tick).rev().take_while(|(_, (wish, _))| wish.jump);
        held.last().map(|(since, _)| tick - since + 1)
    }

    /// `start`, `ticks` long, with the keys added to its first body's script, and with the hunters.
    pub fn scenario(&self, start: &Scenario, ticks: u32) -> Scenario {
        let mut scenario = Scenario { ticks, ..start.clone() };
        for (&tick, (_, commands)) in &self.keys {
            commands.iter().for_each(|command| scenario.bodies[0].push(tick, command.clone()));
        }
        for (&enters, hunters) in &self.hunters {
            for mut hunter in hunters.iter().map(|it| Actor { enters, ..it.clone() }) {
                hunter.push(enters, hunt(start));
                scenario.bodies.push(hunter);
            }
        }
        scenario
    }
}

/// The command that sends a body after a scenario's first.
pub fn hunt(scenario: &Scenario) -> Command {
    Command::GoTo { goal: Target::Body(scenario.bodies[0].name.clone()), distance: None }
}

fn motion(control: Control) -> Option<Motion> {
    Some(match control {
        Control::Forward => Motion::WALK_FORWARD,
        Control::Back => Motion::WALK_BACKWARDS,
        Control::TurnLeft => Motion::TURN_LEFT,
        Control::TurnRight => Motion::TURN_RIGHT,
        Control::StepLeft => Motion::SIDE_STEP_LEFT,
        Control::StepRight => Motion::SIDE_STEP_RIGHT,
        Control::Walk | Control::Jump => return None,
    })
}
