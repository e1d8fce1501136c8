//! Writes a scenario's file, one step to a line, to be read and edited.

use std::fmt::{Display, Write};

use acmotion::{Hold, MotionState, MoveParams, Vec3};

use crate::{Actor, Command, HOLD_NAMES, Kind, Scenario, Step, Target};

impl Scenario {
    /// The scenario's file. It leaves defaults out, and every number reads back to the same bits.
    pub fn to_json(&self) -> String {
        let mut fields = Fields::default();
        fields.plain("version", Self::VERSION).plain("dt", self.dt).plain("ticks", self.ticks);
        fields.unless("parts", self.parts, false);
        fields.plain("bodies", lines(self.bodies.iter().map(actor), ""));
        fields.close() + "\n"
    }
}

/// An object being written.
#[derive(Default)]
struct Fields(String);

impl Fields {
    fn plain(&mut self, name: &str, json: impl Display) -> &mut Self {
        let comma = if self.0.is_empty() { "" } else { ", " };
        let _ = write!(self.0, "{comma}\"{name}\": {json}");
        self
    }

    fn text(&mut self, name: &str, text: impl ToString) -> &mut Self {
        self.plain(name, serde_json::Value::String(text.to_string()))
    }

    fn maybe(&mut self, name: &str, json: Option<impl Display>) -> &mut Self {
        match json {
            Some(json) => self.plain(name, json),
            None => self,
        }
    }

    fn maybe_text(&mut self, name: &str, text: Option<impl ToString>) -> &mut Self {
        self.maybe(name, text.map(|text| serde_json::Value::String(text.to_string())))
    }

    fn unless<T: Display + PartialEq>(&mut self, name: &str, value: T, default: T) -> &mut Self {
        self.maybe(name, (value != default).then_some(value))
    }

    fn vector(&mut self, name: &str, Vec3 { x, y, z }: Vec3) -> &mut Self {
        self.plain(name, format_args!("[{x}, {y}, {z}]"))
    }

    fn goal(&mut self, goal: &Target) -> &mut Self {
        match goal {
            Target::Place(place) => self.text("to", place),
            Target::Body(name) => self.text("target", name),
        }
    }

    /// Writes a choice by its name, unless it is the default.
    fn choice<T: PartialEq>(
        &mut self,
        name: &str,
        value: T,
        default: T,
        names: &[(&str, T)],
    ) -> &mut Self {
        let word = names.iter().find(|(_, choice)| *choice == value && value != default);
        self.maybe_text(name, word.map(|(word, _)| word))
    }

    fn close(&self) -> String {
        format!("{{{}}}", self.0)
    }
}

/// A list with each item on a line of its own.
fn lines(items: impl Iterator<Item = String>, indent: &str) -> String {
    let items: Vec<_> = items.map(|item| format!("\n{indent}  {item}")).collect();
    format!("[{}\n{indent}]", items.join(","))
}

fn actor(actor: &Actor) -> String {
    let plain = Actor::new("", actor.setup, actor.at);
    let script = (!actor.script.is_empty()).then(|| lines(actor.script.iter().map(step), "  "));
    Fields::default()
        .text("name", &actor.name)
        .choice("kind", actor.kind, plain.kind, &Kind::NAMES)
        .text("setup", actor.setup)
        .maybe_text("motion_table", actor.motion_table)
        .text("at", actor.at)
        .unless("enters", actor.enters, plain.enters)
        .unless("scale", actor.scale, plain.scale)
        .unless("gravity", actor.gravity, plain.gravity)
        .unless("ethereal", actor.ethereal, plain.ethereal)
        .unless("friction", actor.friction, plain.friction)
        .unless("elasticity", actor.elasticity, plain.elasticity)
        .unless("run_skill", actor.skills.run, plain.skills.run)
        .unless("jump_skill", actor.skills.jump, plain.skills.jump)
        .unless("burden", actor.skills.burden, plain.skills.burden)
        .maybe("repeat", actor.repeat)
        .maybe("script", script)
        .close()
}

fn step(Step { tick, command }: &Step) -> String {
    let mut fields = Fields::default();
    let fields = fields.plain("tick", tick).text("do", command.name());
    match command {
        Command::Motion { motion, speed, hold } => fields
            .text("command", motion)
            .unless("speed", *speed, 1.0)
            .choice("hold", *hold, Hold::Walk, &HOLD_NAMES),
        Command::Stop(motion) => fields.text("command", motion),
        Command::StopAll | Command::ChargeJump | Command::ReleaseJump => fields,
        Command::RunKey(down) => fields.plain("down", down),
        Command::Jump { extent } => fields.plain("extent", extent),
        Command::UpdateMotion(state) => motion_state(fields, state),
        Command::Skills { run, jump, burden } => {
            fields.maybe("run_skill", *run).maybe("jump_skill", *jump).maybe("burden", *burden)
        }
        Command::MoveTo { goal, distance } => {
            fields.goal(goal).unless("distance", *distance, MoveParams::default().distance)
        }
        Command::GoTo { goal, distance } => fields.goal(goal).maybe("distance", *distance),
        Command::TurnTo { heading } => fields.plain("heading", heading),
        Command::Sweep(by) => fields.vector("by", *by),
        Command::Velocity(to) => fields.vector("to", *to),
        Command::Teleport(to) | Command::Correct(to) => fields.text("to", to),
    }
    .close()
}

fn motion_state<'a>(fields: &'a mut Fields, state: &MotionState) -> &'a mut Fields {
    let plain = MotionState::default();
    let actions: Vec<_> = (state.actions.iter())
        .map(|action| {
            Fields::default()
                .text("command", action.motion)
                .unless("speed", action.speed, 1.0)
                .close()
        })
        .collect();
    fields
        .maybe_text("style", (state.stance != plain.stance).then_some(state.stance))
        .maybe_text("forward", (state.forward != plain.forward).then_some(state.forward))
        .unless("forward_speed", state.forward_speed, 1.0)
        .maybe_text("sidestep", state.sidestep)
        .unless("sidestep_speed", state.sidestep_speed, 1.0)
        .maybe_text("turn", state.turn)
        .unless("turn_speed", state.turn_speed, 1.0)
        .maybe("actions", (!actions.is_empty()).then(|| format!("[{}]", actions.join(", "))))
}
