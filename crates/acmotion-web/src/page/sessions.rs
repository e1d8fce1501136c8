//! What there is to show: live play, or what a report is about.

use acmotion::{CellId, Location, Position, Quat, Vec3, World};
use acmotion_dat::FileKind;
use acmotion_scenario::Actor;
use acmotion_view::{HOLTBURG, Session, viewpoint};
use anyhow::{Context, Result};

use crate::jobs::{Jobs, Show};

/// Live play at a location in any spelling. With none, it is at the world's usual start.
pub fn walk(jobs: &Jobs, place: &str) -> Result<Session> {
    let at = match place {
        "" if jobs.is_demo() => Location::parse_with("start", jobs.places())?,
        "" => usual_start(jobs)?,
        _ => Location::parse_with(place, jobs.places())?,
    };
    live(jobs, at)
}

/// Holtburg, or in files that lack it, the middle of their first landblock.
fn usual_start(jobs: &Jobs) -> Result<Location> {
    const TERRAIN: u32 = 0xFFFF;
    let (source, town) = (jobs.assets().source(), HOLTBURG.parse::<Location>()?);
    if source.contains(FileKind::Cell, town.cell().0 | TERRAIN)? {
        return Ok(town);
    }
    let first = source.ids(FileKind::Cell)?.into_iter().find(|id| id & TERRAIN == TERRAIN);
    let cell = CellId(first.context("the files have no landblock")? & !TERRAIN | 0x1C);
    let middle = Location::new(cell, Vec3::new(84.0, 84.0, 0.0), Quat::IDENTITY)?;
    Ok(Location::from_map(middle.east(), middle.north(), None)?)
}

/// The session, and the lines to draw in it. Live play with nowhere better to start does so `here`.
pub fn of(
    jobs: &Jobs,
    show: &Show,
    here: Option<Position>,
) -> Result<(Session, Vec<Vec<Position>>)> {
    Ok(match show {
        Show::Live { spawns, routes, start } => {
            let world = World::new(jobs.assets().clone());
            let look = |start: Position| match &routes[..] {
                // From the start of the only route, there is more to see along it.
                [only] if only.len() > 1 && only[0] == start => {
                    Some(start.with_heading(start.offset_to(&only[1]).heading()))
                }
                _ => viewpoint(&world, start),
            };
            let mut starts = start.and_then(look).into_iter().chain(here);
            let session = starts.find_map(|place| live(jobs, place.into()).ok());
            let session = session.map_or_else(|| walk(jobs, ""), Ok)?;
            (session.with_spawns(spawns.clone(), None), routes.clone())
        }
        Show::Scenario(runner) => (Session::scenario((**runner).clone()), Vec::new()),
        Show::Capture(replay, ground) => {
            (Session::capture((**replay).clone(), *ground), Vec::new())
        }
    })
}

fn live(jobs: &Jobs, at: Location) -> Result<Session> {
    let world = World::new(jobs.assets().clone());
    Ok(Session::live(world, Actor::human("player", at))?.with_places(jobs.places()))
}
