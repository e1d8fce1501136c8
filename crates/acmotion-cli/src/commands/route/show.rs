//! `acmotion route show`

use std::io::{self, Write};
use std::path::PathBuf;

use acmotion::{Assets, Position, World};
use acmotion_nav::{Action, Navigator, Route, RouteFile, Walker};
use acmotion_plot::{Colour, Line, Mark, Plot, Symbol};
use acmotion_report::route::{detail, heading, jump_node};
use anyhow::Result;
use serde::Serialize;

use super::outputs::Outputs;
use super::sources::{self, Choice};
use super::{Common, shown, title};
use crate::dat_arg::OptionalDatArg;
use crate::output::{self, counted, json_line, print};

/// List the nodes of a route file
///
/// It needs no game files, but --plot draws the map from them.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  acmotion route show hunt.nav
  acmotion route show quest.af --route nav3 --plot nav3.png")]
pub struct Args {
    /// A .nav, .af or .met file
    file: PathBuf,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    dat: OptionalDatArg,
}

#[derive(Serialize)]
struct Row<'a> {
    route: Option<&'a str>,
    mode: &'static str,
    node: usize,
    #[serde(rename = "type")]
    kind: &'static str,
    east: Option<f64>,
    north: Option<f64>,
    z: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heading: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shift: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ms: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    direction: Option<&'static str>,
}

pub fn run(args: &Args, common: &Common) -> Result<bool> {
    let outputs = Outputs::new(None, common.plot.as_deref(), &[&args.file])?;
    let file = RouteFile::read(&args.file)?;
    args.choice.ensure_among(&args.file, file.routes().iter())?;
    sources::warn_of_skipped(&args.file, &file);
    let routes: Vec<_> = file.routes().iter().filter(|it| args.choice.takes(it)).cloned().collect();
    if routes.is_empty() {
        output::note(format_args!("note: {} is a meta without routes", shown(&args.file)));
    }
    if common.plot.is_some() {
        let world = args.dat.open()?.map(|dats| World::new(Assets::new(dats)));
        outputs.draw(world.as_ref(), || plot(args, &routes, world.as_ref()))?;
    }
    print(|out| {
        for (index, route) in routes.iter().enumerate() {
            if common.json {
                (0..route.nodes.len()).try_for_each(|node| json_line(out, &row(route, node)))?;
            } else {
                writeln!(out, "{}{}", if index == 0 { "" } else { "\n" }, heading(route))?;
                print_table(out, route)?;
            }
        }
        Ok(())
    })?;
    Ok(true)
}

fn row(route: &Route, index: usize) -> Row<'_> {
    let node = &route.nodes[index];
    let jump = jump_node(node);
    let pause = if let Action::Pause(ms) = node.action { Some(ms) } else { None };
    Row {
        route: route.name.as_deref(),
        mode: route.mode.name(),
        node: index + 1,
        kind: node.action.name(),
        east: node.place().map(|place| place.east),
        north: node.place().map(|place| place.north),
        z: node.place().map(|place| place.z() as f32),
        text: node.action.text(),
        heading: jump.and_then(|jump| jump.heading),
        shift: jump.map(|jump| jump.shift),
        ms: jump.map(|jump| jump.ms).or(pause),
        direction: jump.map(|jump| jump.direction()),
    }
}

fn print_table(out: &mut dyn Write, route: &Route) -> io::Result<()> {
    if !route.nodes.is_empty() {
        writeln!(out, "node  type            north        east         z")?;
    }
    let degrees = |units: f64, [up, down]: [char; 2]| {
        format!("{:9.5}{}", units.abs(), if units < 0.0 { down } else { up })
    };
    for (number, node) in (1..).zip(&route.nodes) {
        let place = node.place().map_or(String::new(), |at| {
            let (north, east) = (degrees(at.north, ['N', 'S']), degrees(at.east, ['E', 'W']));
            format!("{north}  {east}  {:8.3}", at.z())
        });
        let line = format!("{number:4}  {:10} {place:32}  {}", node.action.name(), detail(node));
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

fn plot(args: &Args, routes: &[Route], world: Option<&World>) -> Result<Plot> {
    let navigator = world.map(|world| Navigator::new(world, Walker::HUMAN)).transpose()?;
    let mut plot = Plot::new(title(&args.file));
    plot.subtitle(match routes {
        [route] => heading(route),
        _ => counted(routes.len(), "route"),
    });
    for (index, route) in routes.iter().enumerate() {
        let places = match &navigator {
            Some(navigator) => navigator.locate(route)?,
            None => route.nodes.iter().map(|node| Some(node.place()?.outdoors())).collect(),
        };
        let colour = Colour::series(index);
        for (from, to) in route.legs() {
            let line = Line::new([places[from], places[to]].into_iter().flatten(), colour);
            plot.line(line.named(route.name.as_deref().unwrap_or("route")));
        }
        mark_nodes(&mut plot, route, &places, colour);
    }
    Ok(plot)
}

/// Numbers each point, and each object that the route uses.
pub fn mark_nodes(plot: &mut Plot, route: &Route, places: &[Option<Position>], colour: Colour) {
    for ((number, node), place) in (1..).zip(&route.nodes).zip(places) {
        let (symbol, label) = match node.action {
            Action::Point | Action::Checkpoint => (Symbol::Dot, number.to_string()),
            Action::Use(_) | Action::Talk(_) => {
                (Symbol::Ring, format!("{number} {}", detail(node)))
            }
            _ => continue,
        };
        if let &Some(place) = place {
            plot.mark(Mark::new(place, symbol, colour).labelled(label));
        }
    }
}
