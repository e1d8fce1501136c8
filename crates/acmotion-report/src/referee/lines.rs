//! Reads one line of a file of reports.

use std::borrow::Cow;

use acmotion::{CellId, Position, Skills, Vec3};
use anyhow::{Context, Result, anyhow, bail};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::Report;

/// Numbers stay text at first, so that one which is out of range spoils only its own report.
#[derive(Deserialize)]
#[serde(
    expecting = "a report, such as {\"time\": 1, \"body\": \"a\", \"cell\": \"0xA9B40019\", \"pos\": [84, 12, 94]}"
)]
struct Line<'a> {
    #[serde(borrow)]
    time: &'a RawValue,
    body: &'a RawValue,
    cell: &'a RawValue,
    pos: [&'a RawValue; 3],
    run_skill: Option<&'a RawValue>,
    jump_skill: Option<&'a RawValue>,
    burden: Option<&'a RawValue>,
    run_rate: Option<&'a RawValue>,
    teleport: Option<bool>,
}

/// `usual` gives the skills that the line leaves out.
pub fn read(text: &str, usual: Skills) -> Result<Report> {
    let text = with_plain_numbers(text);
    let line: Line = serde_json::from_str(&text).map_err(|error| {
        let place = format!(" at line {} column {}", error.line(), error.column());
        anyhow!("{}", error.to_string().replace(&place, &format!(" at column {}", error.column())))
    })?;
    let [x, y, z] = line.pos.map(|part| number("pos", part).map(|metres| metres as f32));
    let optional = |name, value: Option<_>| value.map(|value| number(name, value)).transpose();
    let skill = |name, value, usual| -> Result<_> {
        let given = optional(name, value)?.unwrap_or(f64::from(usual));
        Ok((0.0..=f64::from(u32::MAX)).contains(&given).then_some(given as u32))
    };
    let run = skill("run_skill", line.run_skill, usual.run)?;
    let jump = skill("jump_skill", line.jump_skill, usual.jump)?;
    let burden = optional("burden", line.burden)?.unwrap_or(0.0) as f32;
    let skills = run.zip(jump).map(|(run, jump)| Skills::new(run, jump).with_burden(burden));
    let rate = optional("run_rate", line.run_rate)?;
    Ok(Report {
        time: number("time", line.time)?,
        body: match serde_json::from_str(line.body.get()) {
            Ok(name @ (serde_json::Value::String(_) | serde_json::Value::Number(_))) => name,
            _ => bail!("body must be a text or a number"),
        },
        position: Position::new(cell(line.cell)?, Vec3::new(x?, y?, z?)),
        skills: skills.map(|it| rate.map_or(it, |rate| it.with_run_rate(rate as f32))),
        is_teleport: line.teleport.unwrap_or(false),
        on_ground: true,
        line: None,
    })
}

/// JavaScript writes `null` for a number that is not finite.
fn number(name: &str, value: &RawValue) -> Result<f64> {
    match value.get() {
        "null" => Ok(f64::NAN),
        text => (text.trim_matches('"').parse().ok())
            .with_context(|| format!("{name} must be a number, not {text:.40}")),
    }
}

fn cell(value: &RawValue) -> Result<CellId> {
    let id = match serde_json::from_str::<Cow<str>>(value.get()) {
        Ok(text) => text.parse().ok(),
        Err(_) => value.get().parse().ok().map(CellId),
    };
    id.with_context(|| {
        format!("cell must be an id such as \"0xA9B40019\", not {:.40}", value.get())
    })
}

/// Python writes `NaN` and `Infinity`, which are not JSON.
fn with_plain_numbers(text: &str) -> Cow<'_, str> {
    if serde_json::from_str::<&RawValue>(text).is_ok() {
        return text.into();
    }
    let pieces = text.split('"').enumerate().map(|(at, piece)| match at % 2 {
        0 => piece.replace("NaN", "1e999").replace("Infinity", "1e999"),
        _ => piece.into(),
    });
    pieces.collect::<Vec<_>>().join("\"").into()
}
