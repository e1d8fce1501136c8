//! What there is to show: live play, a scenario or a capture.

use std::fs::File;
use std::path::Path;

use acmotion::{Assets, Location, MotionTableId, SetupId, World};
use acmotion_build::demo;
use acmotion_dat::records::Setup;
use acmotion_mesh::Library;
use acmotion_net::{Capture, Ground, Replay};
use acmotion_report::capture;
use acmotion_report::export::find_track;
use acmotion_scenario::{Actor, Runner, Scenario};
use acmotion_text::printable;
use acmotion_view::{HOLTBURG, Session};
use anyhow::{Context, Result, ensure};

use super::{Args, content};
use crate::dat_arg::OptionalDatArg;
use crate::{capture_arg, output};

pub fn open(args: &Args) -> Result<Session> {
    match &args.file {
        None => live(args),
        Some(file) if is_capture(file) => capture(args, file),
        Some(file) => scenario(args, file),
    }
}

/// The game's files, or else the demo world, and whether it is the demo world.
fn world(dat: &OptionalDatArg) -> Result<(World, bool)> {
    Ok(match dat.open()? {
        Some(dats) => (World::new(Assets::new(dats)), dat.is_demo()),
        None => {
            output::note(
                "note: no game files found, so this is the demo world; --dat DIR names yours",
            );
            (World::new(Assets::new(demo::world())), true)
        }
    })
}

fn live(args: &Args) -> Result<Session> {
    let (world, is_demo) = world(&args.dat)?;
    let at = args.at.as_deref().unwrap_or(if is_demo { "start" } else { HOLTBURG });
    let places = crate::dat_arg::places(is_demo);
    let at = Location::parse_with(at, places).context("--at is no location")?;
    let spawns = content::spawns(&world, &args.content)?;
    let start =
        if args.at.is_none() { content::start(&world, &spawns, args.finding)? } else { None };
    let (visited, at) = start.map_or((None, at), |(index, place)| (Some(index), place.into()));
    let setup = args.setup.unwrap_or(SetupId::HUMAN);
    let own = world.assets().source().get::<Setup>(setup.0)?.map(|it| it.default_motion_table);
    let table = args.motion_table.or(own.filter(|&id| id != 0).map(MotionTableId));
    let mut player = Actor::new("player", setup, at);
    player.motion_table = table.or(Some(MotionTableId::HUMAN));
    if let Some(name) = &args.motion {
        find_track(&Library::new(world.assets().clone()).tracks(setup, player.motion_table), name)?;
    }
    Ok(Session::live(world, player)?.with_places(places).with_spawns(spawns, visited))
}

fn scenario(args: &Args, file: &Path) -> Result<Session> {
    let (world, is_demo) = world(&args.dat)?;
    let scenario = Scenario::load_with(file, crate::dat_arg::places(is_demo))?;
    let name = printable(file.display());
    ensure!(args.player.is_none(), "--player is for a capture, and {name} is a scenario");
    ensure!(!scenario.bodies.is_empty(), "{name} has no bodies to show");
    let runner = Runner::new(&scenario, world).map_err(|it| it.in_file(file))?;
    let mut session = Session::scenario(runner);
    if let Some(body) = &args.follow {
        ensure!(scenario.bodies.iter().any(|it| it.name == *body), "{name} has no body {body:?}");
        session.follow(body.clone());
    }
    Ok(session)
}

fn capture(args: &Args, file: &Path) -> Result<Session> {
    let mut input = capture_arg::open(Some(file), || Ok(()))?;
    ensure!(!args.trace, "--trace is not for a capture: use `acmotion replay --trace`");
    let messages = capture_arg::messages(&mut input, f64::MAX)?;
    ensure!(!messages.is_empty(), input.why_empty());
    let followed = args.follow.as_deref().map(capture_arg::object_id).transpose();
    let followed = followed.map_err(anyhow::Error::msg).context("--follow")?;
    if let Some(id) = followed {
        let is_known = messages.iter().any(|it| it.message.object() == Some(id));
        ensure!(is_known, "{} has no object {id}", input.name);
    }
    let (assets, mut options) = capture::prepare(args.dat.open()?.map(Assets::new))?;
    options.player = args.player;
    if options.ground == Ground::Level {
        output::note("note: no game files found, so each object is a stand-in on level ground");
    }
    let mut session = Session::capture(Replay::new(assets, messages, options), options.ground);
    if let Some(id) = followed {
        session.follow(id.to_string());
    }
    Ok(session)
}

fn is_capture(file: &Path) -> bool {
    output::has_extension(file, &["pcap", "pcapng", "cap", "gz"])
        || file.is_file() && File::open(file).is_ok_and(|file| Capture::new(file).is_ok())
}
