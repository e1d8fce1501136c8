//! `acmotion route jump`

use std::io::{self, Write};

use acmotion::Position;
use acmotion_nav::{Jump, Jumps, Slack};
use acmotion_plot::{Colour, Line, Mark, Plot, SideView, Symbol};
use acmotion_report::route::Setting;
use acmotion_report::route::jump::{chat_route, describe, tries, why_not};
use acmotion_report::{location, millimetres};
use anyhow::Result;
use serde::Serialize;

use super::Common;
use super::outputs::{Out, Outputs};
use super::setting::{self, note_shift};
use crate::output::{self, json_line, print};

/// Find the heading, gait and charge of a jump that lands on a target
///
/// It gives a line for each gait that lands within 0.5 m, with the slack: the charges, and the degrees
/// to either side, that land there too. FROM and TO are as for `route find`. Without a hit, it names
/// the obstacle and the skill that is needed. --out saves the first jump that the route can hold.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  acmotion route jump start \"0xA9B40023 [106 66 50]\" --dat demo
  acmotion route jump FROM TO --dat GAME --run-skill 350 --jump-skill 420 --out jump.nav")]
pub struct Args {
    /// Where the jump starts, from rest
    from: String,
    /// Where it should land
    to: String,
    /// Give each jump as UtilityBelt's chat line, and save that in place of a jump node
    #[arg(long)]
    chat: bool,
    #[command(flatten)]
    out: Out,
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
    chat: Option<String>,
}

pub fn run(args: &Args, common: &Common) -> Result<bool> {
    let mut setting = args.setting.open(common)?;
    let outputs =
        Outputs::new(Some(&args.out), common.plot.as_deref(), &setting::inputs(&setting))?;
    let (from, to) = (setting.place("FROM", &args.from)?, setting.place("TO", &args.to)?);
    let jumps = setting.navigator.jump(from, to)?;
    let miss =
        jumps.hits.is_empty().then(|| setting.navigator.explain_miss(from, to)).transpose()?;
    let is_whole = setting::warn(&setting);
    if let Some(start) = tries(&jumps).next().and_then(|jump| jump.flight.first()) {
        note_shift("FROM", &from, start);
    }
    let why_not = miss.map(|miss| why_not(&setting, &jumps, miss, common.skills()));
    why_not.iter().for_each(output::note);
    outputs.save(jumps.hits.iter().find_map(if args.chat { chat_route } else { Jump::route }))?;
    let subtitle = why_not.or(jumps.hits.first().map(describe)).unwrap_or_default();
    outputs.draw(Some(&setting.world), || Ok(plot(&setting, &jumps, [from, to], subtitle)))?;
    let rows: Vec<_> = jumps.hits.iter().filter_map(row).collect();
    print(|out| match common.json {
        true => rows.iter().try_for_each(|row| json_line(out, row)),
        false => print_table(out, &rows, args.chat),
    })?;
    Ok(is_whole && !rows.is_empty())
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
        chat: jump.chat(),
    })
}

fn print_table(out: &mut dyn Write, rows: &[Row], as_chat: bool) -> io::Result<()> {
    if !rows.is_empty() {
        writeln!(out, "gait   heading    ms  miss    slack                   lands")?;
    }
    for Row { gait, heading, ms, miss, lands, least_ms, most_ms, heading_slack, .. } in rows {
        let slack = format!("{least_ms} to {most_ms} ms, ±{heading_slack:.1}°");
        writeln!(out, "{gait:5}  {heading:6.1}°  {ms:4}  {miss:.2} m  {slack:22}  {lands}")?;
    }
    for Row { gait, chat, .. } in rows.iter().filter(|_| as_chat) {
        let none = "no chat line: it takes whole degrees, and this jump is too fine for them";
        writeln!(out, "{gait:5}  {}", chat.as_deref().unwrap_or(none))?;
    }
    for row in rows.iter().filter(|row| !row.holds_at_other_steps) {
        writeln!(out, "The {} jump may miss at other frame rates than 60 a second.", row.gait)?;
    }
    Ok(())
}

fn plot(setting: &Setting, jumps: &Jumps, [from, to]: [Position; 2], subtitle: String) -> Plot {
    let mut side = SideView::new("The jump", &[from, to]);
    side.marks.push(Mark::new(from, Symbol::Dot, Colour::BLACK).labelled("from"));
    side.marks.push(Mark::new(to, Symbol::Ring, Colour::BLACK).labelled("to"));
    for (index, jump) in tries(jumps).enumerate() {
        let (symbol, colour) = match jump.slack {
            Some(_) => (Symbol::Dot, Colour::series(index)),
            None => (Symbol::Cross, Colour::RED),
        };
        side.lines.push(Line::new(jump.flight.iter().copied(), colour).named(describe(jump)));
        side.marks.push(Mark::new(jump.lands, symbol, colour));
    }
    let mut plot = Plot::new("Jump");
    side.lines.iter().for_each(|line| _ = plot.line(line.clone()));
    side.marks.iter().for_each(|mark| _ = plot.mark(mark.clone()));
    plot.subtitle(subtitle).side_view(side);
    setting::mark_fixtures(setting, &mut plot, &[], &[from, to]);
    plot
}
