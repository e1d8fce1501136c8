//! `acmotion route check`

use std::io::{self, Write};

use acmotion_nav::{Cause, Leg, Route, Stuck};
use acmotion_plot::{Colour, Line, Mark, Plot, Symbol};
use acmotion_text::printable;
use anyhow::{Context, Result};
use serde::Serialize;

use super::outputs::Outputs;
use super::setting::{self, Setting, Spawn};
use super::{Common, RouteFile, heading, location, show, shown};
use crate::output::{counted, json_line, print};

/// Walk each leg of a route in the engine, and say where it sticks and on what
///
/// The walker heads straight for each point, and does not jump. A leg is ok if it comes within 1 m.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  acmotion route check hunt.nav --dat GAME
  acmotion route check quest.af --dat GAME --content my-world --plot quest.png")]
pub struct Args {
    #[command(flatten)]
    file: RouteFile,
    #[command(flatten)]
    setting: setting::Args,
}

#[derive(Serialize)]
struct Row<'a> {
    route: Option<&'a str>,
    from: usize,
    to: usize,
    verdict: &'static str,
    reached: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    doors: Vec<Spawn<'a>>,
}

type Walked = (Route, Vec<Leg>);

pub fn run(args: &Args, common: &Common) -> Result<bool> {
    let (path, routes) = (&*args.file.file, args.file.read()?);
    let mut setting = args.setting.open(common)?;
    let inputs = [setting.inputs(), vec![path]].concat();
    let outputs = Outputs::new(None, common.plot.as_deref(), &inputs)?;
    let mut walked = Vec::new();
    for route in routes {
        let legs = setting.navigator.check(&route).with_context(|| match &route.name {
            Some(name) => format!("{}: route {}", shown(path), printable(name)),
            None => shown(path),
        })?;
        walked.push((route, legs));
    }
    let is_whole = setting.warn();
    outputs.draw(Some(&setting.world), || plot(&setting, args.file.title(), &walked))?;
    print(|out| match common.json {
        true => print_json(out, &setting, &walked),
        false => print_table(out, &setting, &walked),
    })?;
    Ok(is_whole && legs(&walked).all(|leg| leg.stuck.is_none()))
}

fn legs(walked: &[Walked]) -> impl Iterator<Item = &Leg> {
    walked.iter().flat_map(|(_, legs)| legs)
}

fn summary(walked: &[Walked]) -> String {
    let stuck = legs(walked).filter(|leg| leg.stuck.is_some()).count();
    format!("{}, {stuck} stuck", counted(legs(walked).count(), "leg"))
}

fn cause(setting: &Setting, stuck: &Stuck) -> String {
    match stuck.cause {
        Cause::Fixture(fixture) => format!("blocked by {}", setting.name(fixture)),
        cause => cause.to_string(),
    }
}

fn print_json(out: &mut dyn Write, setting: &Setting, walked: &[Walked]) -> io::Result<()> {
    for (route, legs) in walked {
        for leg in legs {
            let row = Row {
                route: route.name.as_deref(),
                from: leg.from + 1,
                to: leg.to + 1,
                verdict: if leg.stuck.is_some() { "stuck" } else { "ok" },
                reached: leg.trail.last().map(location),
                cause: leg.stuck.map(|stuck| cause(setting, &stuck)),
                doors: setting.spawns(&leg.doors),
            };
            json_line(out, &row)?;
        }
    }
    Ok(())
}

fn print_table(out: &mut dyn Write, setting: &Setting, walked: &[Walked]) -> io::Result<()> {
    for (route, legs) in walked {
        writeln!(out, "{}", heading(route))?;
        if !legs.is_empty() {
            writeln!(out, "from    to  verdict")?;
        }
        for leg in legs {
            let verdict = leg.stuck.map_or("ok".into(), |stuck| {
                let (place, cause) = (location(&stuck.reached), cause(setting, &stuck));
                format!("STUCK at {place}, {:.1} m short: {cause}", stuck.gap)
            });
            let doors = setting.doors(&leg.doors).map_or(String::new(), |it| format!(", {it}"));
            writeln!(out, "{:4}  {:4}  {verdict}{doors}", leg.from + 1, leg.to + 1)?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{}", summary(walked))
}

fn plot(setting: &Setting, title: String, walked: &[Walked]) -> Result<Plot> {
    let mut plot = Plot::new(title);
    plot.subtitle(summary(walked));
    for (route, legs) in walked {
        let places = setting.navigator.locate(route)?;
        for leg in legs {
            plot.line(Line::new(leg.trail.iter().copied(), Colour::GREEN).named("walked"));
            if let Some(Stuck { reached, .. }) = leg.stuck {
                let rest = Line::new([reached].into_iter().chain(places[leg.to]), Colour::RED);
                let label = format!("{} to {}", leg.from + 1, leg.to + 1);
                plot.line(rest.dashed().named("not reached"));
                plot.mark(
                    Mark::new(reached, Symbol::Cross, Colour::RED).labelled(label).named("stuck"),
                );
            }
        }
        show::mark_nodes(&mut plot, route, &places, Colour::BLUE);
    }
    let doors: Vec<_> = legs(walked).flat_map(|leg| leg.doors.iter().copied()).collect();
    let trail: Vec<_> = legs(walked).flat_map(|leg| leg.trail.iter().copied()).collect();
    setting.mark_fixtures(&mut plot, &doors, &trail);
    Ok(plot)
}
