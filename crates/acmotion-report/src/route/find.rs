//! A found route, or why there is none.

use std::io::{self, Write};

use acmotion::Position;
use acmotion_nav::{Action, Leap, Moves, Path, Route, Search, Via, Waypoint};

use super::Setting;
use crate::{Frontend, counted, location};

/// One waypoint of a path.
pub struct Stop {
    /// Where it is.
    pub position: Position,
    /// The length of the path up to it, without portals.
    pub metres: f32,
    /// How it is reached, unless by a plain walk.
    pub how: Option<String>,
}

/// Why a search with these moves and this budget found no path.
pub fn why_not(search: &Search, moves: Moves, budget: u32, frontend: Frontend) -> String {
    match search {
        Search::OutOfBudget => format!(
            "out of budget: there may be a way, but {budget} places were not enough to tell; {}go \
             in stages",
            frontend.says("raise --budget, or ", "")
        ),
        Search::NoFooting(end) => format!("no way: the body cannot stand at {}", location(end)),
        Search::Unwalkable(near) => {
            format!("gave up: there may be a way, but the body sticks near {}", location(near))
        }
        _ if moves.jumps || moves.drop > 0.0 || moves.portals => {
            "no way: there is none, even with the moves that are allowed".into()
        }
        _ => "no way: there is none without a jump, a portal or a long fall".into(),
    }
}

/// The fixture by which a waypoint is reached, if that is a portal.
pub fn portal_of(waypoint: &Waypoint) -> Option<usize> {
    if let Via::Portal(fixture) = waypoint.via { Some(fixture) } else { None }
}

/// The path's route, with each portal's own name and place, by which a bot finds it.
pub fn route(setting: &Setting, path: &Path) -> Route {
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

/// `12 waypoints, 80.5 m`
pub fn summary(path: &Path) -> String {
    format!("{}, {:.1} m", counted(path.waypoints.len(), "waypoint"), path.length())
}

/// The path's waypoints, in order.
pub fn stops(setting: &Setting, path: &Path) -> impl Iterator<Item = Stop> {
    let (mut last, mut metres) = (None::<Position>, 0.0);
    path.waypoints.iter().map(move |waypoint| {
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
        Stop { position, metres, how }
    })
}

/// A line for each waypoint, and the summary.
pub fn write_table(out: &mut dyn Write, setting: &Setting, path: &Path) -> io::Result<()> {
    writeln!(out, "node   metres  location")?;
    for (number, Stop { position, metres, how }) in (1..).zip(stops(setting, path)) {
        let how = how.map_or(String::new(), |it| format!(", {it}"));
        writeln!(out, "{number:4}  {metres:7.1}  {}{how}", location(&position))?;
    }
    writeln!(out, "\n{}", summary(path))
}
