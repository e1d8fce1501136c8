//! `acmotion route jump`

use std::io::{self, Write};
use std::path::PathBuf;

use acmotion::Position;
use acmotion_nav::{Jump, Jumps, Slack};
use acmotion_plot::{Colour, Line, Mark, Plot, Symbol};
use anyhow::Result;
use serde::Serialize;

use super::outputs::Outputs;
use super::setting::{self, Setting, note_shift};
use super::{Common, location, millimetres};
use crate::output::{self, json_line, print};

/// Find the heading, gait and charge of a jump that lands on a target
///
/// It gives a line for each gait that lands within 0.5 m, with the slack: the charges, and the degrees
/// to either side, that land there too. FROM and TO are as for `route find`.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  acmotion route jump start \"0xA9B40023 [106 66 50]\" --dat demo
  acmotion route jump FROM TO --dat GAME --run-skill 350 --jump-skill 420 --out jump.nav")]
pub struct Args {
    /// Where the jump starts, from rest
    from: String,
    /// Where it should land
    to: String,
    /// Save the first walking or running jump as a .nav or an .af file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    setting: setting::Args,
}

#[derive(Serialize)]
struct Row {
    heading: f32,
    gait: &'static str,
    extent: f32,
    ms: u32,
    lands: String,
    miss: f32,
    least_ms: u32,
    most_ms: u32,
    heading_slack: f32,
    holds_at_other_steps: bool,
}

pub fn run(args: &Args, common: &Common) -> Result<bool> {
    let mut setting = args.setting.open(common)?;
    let outputs = Outputs::new(args.out.as_deref(), common.plot.as_deref(), &setting.inputs())?;
    let (from, to) = (setting.place("FROM", &args.from)?, setting.place("TO", &args.to)?);
    let jumps = setting.navigator.jump(from, to)?;
    let is_whole = setting.warn();
    if let Some(start) = tries(&jumps).next().and_then(|jump| jump.flight.first()) {
        note_shift("FROM", &from, start);
    }
    if jumps.hits.is_empty() {
        output::note(why_not(&jumps, common));
    }
    outputs.save(jumps.hits.iter().find_map(Jump::route))?;
    outputs.draw(Some(&setting.world), || Ok(plot(&setting, &jumps, [from, to], common)))?;
    let rows: Vec<_> = jumps.hits.iter().filter_map(row).collect();
    print(|out| match common.json {
        true => rows.iter().try_for_each(|row| json_line(out, row)),
        false => print_table(out, &rows),
    })?;
    Ok(is_whole && !rows.is_empty())
}

fn tries(jumps: &Jumps) -> impl Iterator<Item = &Jump> {
    jumps.hits.iter().chain(&jumps.nearest_miss)
}

fn describe(jump: &Jump) -> String {
    format!("{}, {} ms, heading {}°", jump.gait.name(), jump.ms, jump.heading)
}

fn why_not(jumps: &Jumps, common: &Common) -> String {
    match &jumps.nearest_miss {
        Some(jump) => {
            let (how, miss, lands) = (describe(jump), jump.miss, location(&jump.lands));
            format!("no jump: the nearest ({how}) lands {miss:.1} m off, at {lands}")
        }
        None if !common.skills().can_jump() => "no jump: a burden of 200% forbids one".into(),
        None => "no jump: the walker cannot stand at FROM, or cannot take off there".into(),
    }
}

fn row(jump: &Jump) -> Option<Row> {
    let Slack { ms, degrees, holds_at_other_steps, .. } = jump.slack.as_ref()?;
    Some(Row {
        heading: jump.heading,
        gait: jump.gait.name(),
        extent: jump.extent(),
        ms: jump.ms,
        lands: location(&jump.lands),
        miss: millimetres(jump.miss),
        least_ms: *ms.start(),
        most_ms: *ms.end(),
        heading_slack: *degrees,
        holds_at_other_steps: *holds_at_other_steps,
    })
}

fn print_table(out: &mut dyn Write, rows: &[Row]) -> io::Result<()> {
    if !rows.is_empty() {
        writeln!(out, "gait   heading    ms  miss    slack                   lands")?;
    }
    for Row { gait, heading, ms, miss, lands, least_ms, most_ms, heading_slack, .. } in rows {
        let slack = format!("{least_ms} to {most_ms} ms, ±{heading_slack:.1}°");
        writeln!(out, "{gait:5}  {heading:6.1}°  {ms:4}  {miss:.2} m  {slack:22}  {lands}")?;
    }
    for row in rows.iter().filter(|row| !row.holds_at_other_steps) {
        writeln!(out, "The {} jump may miss at other frame rates than 60 a second.", row.gait)?;
    }
    Ok(())
}

fn plot(setting: &Setting, jumps: &Jumps, [from, to]: [Position; 2], common: &Common) -> Plot {
    let mut plot = Plot::new("Jump");
    plot.subtitle(jumps.hits.first().map_or_else(|| why_not(jumps, common), describe));
    plot.mark(Mark::new(from, Symbol::Dot, Colour::BLACK).labelled("from"));
    plot.mark(Mark::new(to, Symbol::Ring, Colour::BLACK).labelled("to"));
    for (index, jump) in tries(jumps).enumerate() {
        let (symbol, colour) = match jump.slack {
            Some(_) => (Symbol::Dot, Colour::series(index)),
            None => (Symbol::Cross, Colour::RED),
        };
        plot.line(Line::new(jump.flight.iter().copied(), colour).named(describe(jump)));
        plot.mark(Mark::new(jump.lands, symbol, colour));
    }
    setting.mark_fixtures(&mut plot, &[], &[from, to]);
    plot
}
