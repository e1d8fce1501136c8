//! `acmotion route find`

use std::io::{self, Write};

use acmotion::Position;
use acmotion_nav::{Leap, MapPoint, Moves, Navigator, Path, Route, Search, Via};
use acmotion_plot::{Colour, Line, Mark, Plot, Symbol};
use acmotion_report::Frontend;
use acmotion_report::route::Setting;
use acmotion_report::route::find::{self, portal_of, summary};
use anyhow::Result;
use serde::Serialize;

use super::outputs::{Out, Outputs};
use super::setting::{self, Spawn, note_shift};
use super::{Common, show};
use crate::output::{self, json_line, print};

/// Find a short route that the engine has walked
///
/// FROM and TO are in any spelling that `acmotion where` reads. With --dat demo they may be names:
/// start, road, door, hall, stairs, upstairs, balcony, cellar, lake, dungeon, crypt.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  acmotion route find start cellar --dat demo --plot cellar.png
  acmotion route find \"42.1N 33.6E\" \"0xA9B40105 [60.7 60.5 103.6]\" --dat GAME --out up.nav")]
pub struct Args {
    /// Where the route starts
    from: String,
    /// Where it ends
    to: String,
    #[command(flatten)]
    out: Out,
    /// Take jumps over gaps and onto ledges, as far as the skills allow
    #[arg(long)]
    jumps: bool,
    /// Take drops from edges, of up to so many metres
    #[arg(long, value_name = "METRES", default_value_t = 0.0, hide_default_value = true)]
    drop: f32,
    /// Take the portals of --content, and keep clear of those that are not taken
    #[arg(long, requires = "content")]
    portals: bool,
    /// Give up after visiting this many places
    #[arg(long, value_name = "N", default_value_t = Navigator::DEFAULT_BUDGET)]
    budget: u32,
    #[command(flatten)]
    setting: setting::Args,
}

#[derive(Serialize)]
struct Row<'a> {
    cell: String,
    pos: [f32; 3],
    east: f64,
    north: f64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    doors: Vec<Spawn<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    jump: Option<JumpRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    portal: Option<Spawn<'a>>,
}

#[derive(Serialize)]
struct JumpRow {
    heading: f32,
    gait: &'static str,
    ms: u32,
}

pub fn run(args: &Args, common: &Common) -> Result<bool> {
    let moves =
        Moves::default().with_jumps(args.jumps).with_drop(args.drop).with_portals(args.portals);
    let mut setting = args.setting.open_for(common, moves)?;
    let outputs =
        Outputs::new(Some(&args.out), common.plot.as_deref(), &setting::inputs(&setting))?;
    let (from, to) = (setting.place("FROM", &args.from)?, setting.place("TO", &args.to)?);
    setting.navigator.set_budget(args.budget);
    let search = setting.navigator.find(from, to)?;
    let is_whole = setting::warn(&setting);

    let Search::Found(path) = search else {
        let why = find::why_not(&search, moves, args.budget, Frontend::Command);
        output::note(&why);
        outputs.save(None)?;
        outputs.draw(Some(&setting.world), || Ok(plot_ends(why, from, to)))?;
        return Ok(false);
    };
    if let [first, .., last] = &path.waypoints[..] {
        note_shift("FROM", &from, &first.position);
        note_shift("TO", &to, &last.position);
    }
    outputs.save(Some(find::route(&setting, &path)))?;
    outputs.draw(Some(&setting.world), || Ok(plot(&setting, &path)))?;
    print(|out| match common.json {
        true => print_json(out, &setting, &path),
        false => find::write_table(out, &setting, &path),
    })?;
    Ok(is_whole)
}

fn print_json(out: &mut dyn Write, setting: &Setting, path: &Path) -> io::Result<()> {
    path.waypoints.iter().try_for_each(|waypoint| {
        let (position, doors) = (waypoint.position, Spawn::all(setting, &waypoint.doors));
        let MapPoint { east, north, .. } = position.into();
        let (cell, pos) = (position.cell.to_string(), position.origin.into());
        let jump = match waypoint.via {
            Via::Jump(Leap { heading, gait, ms, .. }) => {
                Some(JumpRow { heading, gait: gait.name(), ms })
            }
            _ => None,
        };
        let portal = portal_of(waypoint).map(|fixture| Spawn::of(setting, fixture));
        json_line(out, &Row { cell, pos, east, north, doors, jump, portal })
    })
}

fn plot(setting: &Setting, path: &Path) -> Plot {
    let on_foot = path.waypoints.iter().take_while(|waypoint| portal_of(waypoint).is_none());
    let places: Vec<_> = on_foot.map(|waypoint| waypoint.position).collect();
    let is_whole = places.len() == path.waypoints.len();
    let mut plot = Plot::new(if is_whole { "Route" } else { "Route, up to its first portal" });
    plot.subtitle(summary(path)).line(Line::new(places.iter().copied(), Colour::BLUE));
    let numbered: Vec<_> = places.iter().copied().map(Some).collect();
    show::mark_nodes(&mut plot, &Route::through(&places), &numbered, Colour::BLUE);

    let doors: Vec<_> = path.waypoints.iter().flat_map(|it| it.doors.iter().copied()).collect();
    let each_metre = places.windows(2).flat_map(|leg| {
        let (from, way) = (leg[0], leg[0].offset_to(&leg[1]));
        let along = move |metres: u32| from.origin + way * (metres as f32 / way.length().max(1.0));
        (0..=way.length() as u32).map(move |metres| Position { origin: along(metres), ..from })
    });
    setting::mark_fixtures(
        setting,
        &mut plot,
        &doors,
        &each_metre.chain(places.last().copied()).collect::<Vec<_>>(),
    );
    plot
}

fn plot_ends(why: String, from: Position, to: Position) -> Plot {
    let mut plot = Plot::new("No route");
    plot.subtitle(why).line(Line::new([from, to], Colour::RED).dashed());
    plot.mark(Mark::new(from, Symbol::Dot, Colour::BLUE).labelled("from"));
    plot.mark(Mark::new(to, Symbol::Cross, Colour::RED).labelled("to"));
    plot
}
