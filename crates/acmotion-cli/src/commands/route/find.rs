//! `acmotion route find`

use std::io::{self, Write};

use acmotion::Position;
use acmotion_nav::{Action, Leap, MapPoint, Moves, Navigator, Path, Route, Search, Via, Waypoint};
use acmotion_plot::{Colour, Line, Mark, Plot, Symbol};
use anyhow::Result;
use serde::Serialize;

use super::outputs::{Out, Outputs};
use super::setting::{self, Setting, Spawn, note_shift};
use super::{Common, location, show};
use crate::output::{self, counted, json_line, print};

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
    let outputs = Outputs::new(Some(&args.out), common.plot.as_deref(), &setting.inputs())?;
    let (from, to) = (setting.place("FROM", &args.from)?, setting.place("TO", &args.to)?);
    setting.navigator.set_budget(args.budget);
    let search = setting.navigator.find(from, to)?;
    let is_whole = setting.warn();

    let Search::Found(path) = search else {
        let why = why_not(&search, args);
        output::note(&why);
        outputs.save(None)?;
        outputs.draw(Some(&setting.world), || Ok(plot_ends(why, from, to)))?;
        return Ok(false);
    };
    if let [first, .., last] = &path.waypoints[..] {
        note_shift("FROM", &from, &first.position);
        note_shift("TO", &to, &last.position);
    }
    outputs.save(Some(route(&setting, &path)))?;
    outputs.draw(Some(&setting.world), || Ok(plot(&setting, &path)))?;
    print(|out| match common.json {
        true => print_json(out, &setting, &path),
        false => print_table(out, &setting, &path),
    })?;
    Ok(is_whole)
}

fn why_not(search: &Search, args: &Args) -> String {
    let budget = args.budget;
    match search {
        Search::OutOfBudget => format!(
            "out of budget: there may be a way, but {budget} places were not enough to tell; raise \
             --budget, or go in stages"
        ),
        Search::NoFooting(end) => format!("no way: the walker cannot stand at {}", location(end)),
        Search::Unwalkable(near) => {
            format!("gave up: there may be a way, but the walker sticks near {}", location(near))
        }
        _ if args.jumps || args.drop > 0.0 || args.portals => {
            "no way: there is none, even with the moves that are allowed".into()
        }
        _ => "no way: there is none without a jump, a portal or a long fall".into(),
    }
}

fn portal_of(waypoint: &Waypoint) -> Option<usize> {
    if let Via::Portal(fixture) = waypoint.via { Some(fixture) } else { None }
}

/// The path's route, with each portal's own name and place, by which a bot finds it.
fn route(setting: &Setting, path: &Path) -> Route {
    let (mut route, mut portals) = (path.route(), path.waypoints.iter().filter_map(portal_of));
    for node in &mut route.nodes {
        if let Action::Use(sought) = &mut node.action
            && let Some(portal) = portals.next().map(|fixture| setting.placement(fixture))
        {
            sought.at = portal.position.into();
            sought.name = portal.name.as_deref().unwrap_or_default().into();
        }
    }
    route
}

fn summary(path: &Path) -> String {
    format!("{}, {:.1} m", counted(path.waypoints.len(), "waypoint"), path.length())
}

fn print_json(out: &mut dyn Write, setting: &Setting, path: &Path) -> io::Result<()> {
    path.waypoints.iter().try_for_each(|waypoint| {
        let (position, doors) = (waypoint.position, setting.spawns(&waypoint.doors));
        let MapPoint { east, north, .. } = position.into();
        let (cell, pos) = (position.cell.to_string(), position.origin.into());
        let jump = match waypoint.via {
            Via::Jump(Leap { heading, gait, ms, .. }) => {
                Some(JumpRow { heading, gait: gait.name(), ms })
            }
            _ => None,
        };
        let portal = portal_of(waypoint).map(|fixture| setting.spawn(fixture));
        json_line(out, &Row { cell, pos, east, north, doors, jump, portal })
    })
}

fn print_table(out: &mut dyn Write, setting: &Setting, path: &Path) -> io::Result<()> {
    writeln!(out, "node   metres  location")?;
    let (mut last, mut metres) = (None, 0.0);
    for (number, waypoint) in (1..).zip(&path.waypoints) {
        let position = waypoint.position;
        let last = last.replace(position).filter(|_| portal_of(waypoint).is_none());
        metres += last.map_or(0.0, |last| last.distance_to(&position));
        let how = match waypoint.via {
            Via::Jump(Leap { heading, gait, ms, .. }) => {
                Some(format!("by a jump at a {}, heading {heading}°, {ms} ms", gait.name()))
            }
            Via::Portal(fixture) => Some(format!("by {}", setting.name(fixture))),
            _ => setting.doors(&waypoint.doors),
        };
        let how = how.map_or(String::new(), |it| format!(", {it}"));
        writeln!(out, "{number:4}  {metres:7.1}  {}{how}", location(&position))?;
    }
    writeln!(out, "\n{}", summary(path))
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
    setting.mark_fixtures(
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
