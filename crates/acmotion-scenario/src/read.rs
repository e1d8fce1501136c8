//! Reads a scenario's file, and checks every field.

use std::collections::HashSet;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use acmotion::{Action, Hold, MotionState, MoveParams, Skills, Vec3};
use acmotion_text::Decoded;

use crate::json::{Object, Parsed, Places, Value};
use crate::{Actor, Command, Error, HOLD_NAMES, Kind, Result, Scenario, Step, Target};

const MAX_NAME_LETTERS: usize = 256;
const MAX_ACTIONS: usize = 256;
const MAX_DT: f64 = 3600.0;

impl Scenario {
    /// Reads a file, in any encoding that editors save.
    pub fn load(path: &Path) -> Result<Self> {
        Self::load_with(path, &[])
    }

    /// The same, and the name of one of `places` may stand for its location.
    pub fn load_with(path: &Path, places: Places) -> Result<Self> {
        parse_file(acmotion_text::read(path, Self::MAX_MEBIBYTES), places)
            .map_err(|error| error.in_file(path))
    }

    /// The same, from a file's contents.
    pub fn read(file: impl Read, places: Places) -> Result<Self> {
        parse_file(acmotion_text::read_from(file, Self::MAX_MEBIBYTES), places)
    }
}

impl FromStr for Scenario {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(text, &[])
    }
}

fn parse_file(file: Result<Decoded, acmotion_text::Error>, places: Places) -> Result<Scenario> {
    parse(&file.map_err(|error| Error::new(String::new(), error))?.text, places)
}

fn parse(text: &str, places: Places) -> Result<Scenario> {
    let document = Value::document(text)?;
    scenario(document, places).map_err(|fault| fault.locate(text, document))
}

fn scenario(value: Value<'_>, places: Places) -> Parsed<'_, Scenario> {
    let fields = value.object()?;
    // A later version may have other fields, so this comes first.
    if let Some(version) = fields.get("version")
        && version.whole(1..=u32::MAX)? > Scenario::VERSION
    {
        let newest = Scenario::VERSION;
        return Err(
            version.fault(format_args!("needs a newer acmotion: this one reads version {newest}"))
        );
    }
    fields.allow(&[&["version", "dt", "ticks", "parts", "bodies"]])?;
    let dt = fields.need("dt")?;
    let seconds = dt.number(0.0..=MAX_DT).ok().filter(|&seconds| seconds > 0.0);
    Ok(Scenario {
        dt: seconds
            .ok_or_else(|| dt.must_be(format_args!("above 0 and at most {MAX_DT} seconds")))?,
        ticks: fields.need("ticks")?.whole(0..=Scenario::MAX_TICKS)?,
        parts: fields.or("parts", false, Value::boolean)?,
        bodies: actors(fields.need("bodies")?, places)?,
    })
}

fn actors(value: Value<'_>, places: Places) -> Parsed<'_, Vec<Actor>> {
    let (mut actors, mut scripts, mut names) = (Vec::new(), Vec::new(), HashSet::new());
    for body in value.list(Scenario::MAX_BODIES)? {
        let fields = body.object()?.with_places(places);
        let actor = actor(&fields)?;
        if !names.insert(actor.name.clone()) {
            return Err(fields.need("name")?.fault("an earlier body has this name"));
        }
        if actors.last().is_some_and(|last: &Actor| last.enters > actor.enters) {
            return Err(
                fields.fault("an earlier body enters later: list them in the order of entering")
            );
        }
        actors.push(actor);
        scripts.push(fields.get("script"));
    }
    // A step may name a later body, so scripts wait until all names are known.
    for (actor, script) in actors.iter_mut().zip(scripts) {
        let Some(script) = script else { continue };
        let steps = script.list(Scenario::MAX_STEPS)?.into_iter();
        actor.script = steps
            .map(|value| step(&value.object()?.with_places(places), actor, &names))
            .collect::<Parsed<_>>()?;
    }
    Ok(actors)
}

const SKILL_FIELDS: &[&str] = &["run_skill", "jump_skill", "burden"];

fn actor<'a>(fields: &Object<'a>) -> Parsed<'a, Actor> {
    fields.allow(&[
        &["name", "kind", "setup", "motion_table", "at", "scale", "gravity", "ethereal"],
        &["friction", "elasticity", "script", "repeat", "enters"],
        SKILL_FIELDS,
    ])?;
    let plain = Actor::new(
        name(fields.need("name")?)?,
        fields.need("setup")?.spelled()?,
        fields.location(fields.need("at")?)?,
    );
    let run = fields.or("run_skill", plain.skills.run, skill)?;
    let jump = fields.or("jump_skill", plain.skills.jump, skill)?;
    Ok(Actor {
        kind: fields.or("kind", plain.kind, |kind| kind.one_of(&Kind::NAMES))?,
        motion_table: fields.optional("motion_table", Value::spelled)?,
        scale: fields.or("scale", plain.scale, |scale| scale.number(0.01..=1000.0))?,
        gravity: fields.or("gravity", plain.gravity, Value::boolean)?,
        ethereal: fields.or("ethereal", plain.ethereal, Value::boolean)?,
        friction: fields.or("friction", plain.friction, fraction)?,
        elasticity: fields.or("elasticity", plain.elasticity, real)?,
        skills: Skills::new(run, jump).with_burden(fields.or(
            "burden",
            plain.skills.burden,
            burden,
        )?),
        enters: fields.or("enters", 0, |tick| tick.whole(0..=Scenario::MAX_TICKS))?,
        repeat: fields.optional("repeat", |repeat| repeat.whole(1..=Scenario::MAX_TICKS))?,
        ..plain
    })
}

/// Reads the command of a step whose fields have been checked against the table below.
type ReadCommand = for<'a> fn(&Object<'a>) -> Parsed<'a, Command>;

/// Each `do`, with its fields and its reader.
const COMMANDS: [(&str, (&[&str], ReadCommand)); 16] = [
    ("motion", (&["command", "speed", "hold"], motion)),
    ("stop", (&["command"], |step| step.need("command")?.spelled().map(Command::Stop))),
    ("stop_all", (&[], |_| Ok(Command::StopAll))),
    ("run_key", (&["down"], |step| step.need("down")?.boolean().map(Command::RunKey))),
    ("jump", (&["extent"], |step| Ok(Command::Jump { extent: step.or("extent", 1.0, fraction)? }))),
    ("charge_jump", (&[], |_| Ok(Command::ChargeJump))),
    ("release_jump", (&[], |_| Ok(Command::ReleaseJump))),
    ("update_motion", (STATE_FIELDS, update_motion)),
    ("skills", (SKILL_FIELDS, skills)),
    ("move_to", (&["to", "target", "distance"], move_to)),
    ("go_to", (&["to", "target", "distance"], go_to)),
    (
        "turn_to",
        (&["heading"], |step| Ok(Command::TurnTo { heading: real(step.need("heading")?)? })),
    ),
    ("sweep", (&["by"], |step| vector(step.need("by")?).map(Command::Sweep))),
    ("velocity", (&["to"], |step| vector(step.need("to")?).map(Command::Velocity))),
    ("teleport", (&["to"], |step| step.location(step.need("to")?).map(Command::Teleport))),
    ("correct", (&["to"], |step| step.location(step.need("to")?).map(Command::Correct))),
];

fn step<'a>(fields: &Object<'a>, actor: &Actor, names: &HashSet<String>) -> Parsed<'a, Step> {
    let verb = fields.need("do")?;
    let (known, read) = verb.one_of(&COMMANDS)?;
    fields.allow(&[&["tick", "do"], known])?;
    let tick = fields.need("tick")?.whole(1..=Scenario::MAX_TICKS)?;
    let command = read(fields)?;
    if command.needs_motion_table() && actor.motion_table.is_none() {
        return Err(verb.fault(format_args!("{} needs a body with a motion_table", command.name())));
    }
    if let Some(target) = command.target()
        && !names.contains(target)
    {
        return Err(fields.need("target")?.must_be("the name of a body"));
    }
    Ok(Step { tick, command })
}

fn motion<'a>(step: &Object<'a>) -> Parsed<'a, Command> {
    Ok(Command::Motion {
        motion: step.need("command")?.spelled()?,
        speed: step.or("speed", 1.0, real)?,
        hold: step.or("hold", Hold::Walk, |hold| hold.one_of(&HOLD_NAMES))?,
    })
}

const STATE_FIELDS: &[&str] = &[
    "style",
    "forward",
    "sidestep",
    "turn",
    "forward_speed",
    "sidestep_speed",
    "turn_speed",
    "actions",
];

fn update_motion<'a>(step: &Object<'a>) -> Parsed<'a, Command> {
    let mut state = MotionState::default();
    state.stance = step.or("style", state.stance, Value::spelled)?;
    state.forward = step.or("forward", state.forward, Value::spelled)?;
    state.sidestep = step.optional("sidestep", Value::spelled)?;
    state.turn = step.optional("turn", Value::spelled)?;
    state.forward_speed = step.or("forward_speed", 1.0, real)?;
    state.sidestep_speed = step.or("sidestep_speed", 1.0, real)?;
    state.turn_speed = step.or("turn_speed", 1.0, real)?;
    for action in step.or("actions", Vec::new(), |actions| actions.list(MAX_ACTIONS))? {
        let action = action.object()?;
        action.allow(&[&["command", "speed"]])?;
        let motion = action.need("command")?.spelled()?;
        state.actions.push(Action::new(motion, action.or("speed", 1.0, real)?));
    }
    Ok(Command::UpdateMotion(state))
}

fn skills<'a>(step: &Object<'a>) -> Parsed<'a, Command> {
    Ok(Command::Skills {
        run: step.optional("run_skill", skill)?,
        jump: step.optional("jump_skill", skill)?,
        burden: step.optional("burden", burden)?,
    })
}

fn goal<'a>(step: &Object<'a>, verb: &str) -> Parsed<'a, Target> {
    match (step.get("to"), step.get("target")) {
        (Some(to), None) => Ok(Target::Place(step.location(to)?)),
        (None, Some(target)) => Ok(Target::Body(target.string()?)),
        _ => Err(step.fault(format_args!("{verb} takes one of the fields to and target"))),
    }
}

fn go_to<'a>(step: &Object<'a>) -> Parsed<'a, Command> {
    Ok(Command::GoTo {
        goal: goal(step, "go_to")?,
        distance: step.optional("distance", |it| it.number(0.0..=1000.0))?,
    })
}

fn move_to<'a>(step: &Object<'a>) -> Parsed<'a, Command> {
    Ok(Command::MoveTo {
        goal: goal(step, "move_to")?,
        distance: step.or("distance", MoveParams::default().distance, real)?,
    })
}

fn name(value: Value<'_>) -> Parsed<'_, String> {
    let name = value.string()?;
    if name.chars().count() > MAX_NAME_LETTERS {
        return Err(value.must_be(format_args!("at most {MAX_NAME_LETTERS} letters")));
    }
    Ok(name)
}

fn real(value: Value<'_>) -> Parsed<'_, f32> {
    value.number(-1e6..=1e6)
}

fn fraction(value: Value<'_>) -> Parsed<'_, f32> {
    value.number(0.0..=1.0)
}

fn skill(value: Value<'_>) -> Parsed<'_, u32> {
    value.whole(0..=1_000_000)
}

fn burden(value: Value<'_>) -> Parsed<'_, f32> {
    value.number(0.0..=1000.0)
}

fn vector(value: Value<'_>) -> Parsed<'_, Vec3> {
    // The engine's own limit, met here so that no run stops halfway.
    let axis = |value| Value::number(value, -1e5..=1e5);
    match value.list(3).as_deref() {
        Ok(&[x, y, z]) => Ok(Vec3::new(axis(x)?, axis(y)?, axis(z)?)),
        _ => Err(value.must_be("three numbers, [x, y, z]")),
    }
}
