//! `acmotion play`: the window, and pictures of what it would show.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use acmotion::{Assets, Location, MotionTableId, SetupId, World};
use acmotion_build::demo;
use acmotion_dat::records::Setup;
use acmotion_net::{Capture, Ground, ObjectId, Replay, ReplayOptions};
use acmotion_scenario::{Actor, Runner, Scenario};
use acmotion_text::printable;
use acmotion_view::{Host, Offscreen, Options, Orbit, Overlay, Session};
use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::capture_arg::{self, CaptureInput};
use crate::dat_arg::OptionalDatArg;
use crate::output;

/// Where play starts in game files: Holtburg, on the ground.
const HOLTBURG: &str = "42.1N, 33.6E";

/// The longest side of a window or a picture.
const MAX_SIDE: u32 = 8192;

const OVERLAYS: [(&str, Overlay); 5] = [
    ("shapes", Overlay::Shapes),
    ("cells", Overlay::Cells),
    ("walkable", Overlay::Walkable),
    ("contact", Overlay::Contact),
    ("sweep", Overlay::Sweep),
];

/// Walk the world in a window, or watch a scenario or a capture
///
/// Without game files it opens on the demo world. W, A, D and X move, Space jumps, and F1 shows all
/// the keys. F5 saves what you played as a scenario that `acmotion sim` repeats bit for bit.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  acmotion play
  acmotion play --dat \"C:/Turbine/Asheron's Call\" --at \"42.1N, 33.6E\"
  acmotion play play-1.json --overlay sweep,contact
  acmotion play session.pcap
  acmotion play --dat demo --at cellar --screenshot cellar.png")]
#[command(group = clap::ArgGroup::new("picture").args(["screenshot", "gif"]))]
pub struct Args {
    /// A scenario or a capture to watch. Without one, you play
    #[arg(conflicts_with_all = ["at", "setup", "motion_table", "save"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    dat: OptionalDatArg,
    /// Where to start: a location in any spelling, or in the demo world start, road, door, hall,
    /// stairs, upstairs, balcony, cellar, lake, dungeon or crypt [default: Holtburg, or start]
    #[arg(long, value_name = "LOCATION", allow_hyphen_values = true)]
    at: Option<String>,
    /// The figure to play [default: 0x02000001, the human]
    #[arg(long, value_name = "ID")]
    setup: Option<SetupId>,
    /// Its motions [default: the setup's own, or else the human's]
    #[arg(long, value_name = "ID")]
    motion_table: Option<MotionTableId>,
    /// Save to this file, on F5 and when the window closes [default: a new play-N.json on each F5]
    #[arg(long, value_name = "FILE.json", conflicts_with = "picture")]
    save: Option<PathBuf>,
    /// Follow this body of the scenario, or this object of the capture [default: the first, or the
    /// player]
    #[arg(long, value_name = "NAME", requires = "file")]
    follow: Option<String>,
    /// Who recorded a capture that starts in mid-session [default: found from the server's echoes]
    #[arg(long, value_name = "ID", requires = "file", value_parser = capture_arg::object_id)]
    player: Option<ObjectId>,
    /// The overlays that are on at first
    #[arg(long, value_name = "NAME", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = overlay())]
    overlay: Vec<Overlay>,
    /// Degrees round from behind the body, degrees above it, and metres from it [default: 0,14,4.5]
    #[arg(long, value_name = "ROUND,UP,METRES", value_parser = orbit, allow_hyphen_values = true)]
    camera: Option<Orbit>,
    /// The size of the window or the picture [default: 1280x720, or 480x270 for a GIF]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size)]
    size: Option<[u32; 2]>,
    /// Draw one frame to a file, with no display
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Draw a scenario or a capture as an animation, with no display
    #[arg(long, value_name = "FILE.gif", requires = "file")]
    gif: Option<PathBuf>,
    /// The tick that the screenshot or the window shows, or the GIF's last [default: 0, or the end]
    #[arg(long, value_name = "N", value_parser = tick())]
    ticks: Option<u32>,
    /// The GIF's first tick
    #[arg(long, value_name = "N", requires = "gif", value_parser = tick())]
    from: Option<u32>,
    /// Show the panel in the screenshot or the GIF
    #[arg(long, requires = "picture")]
    panel: bool,
    /// Print each tick as it plays in the window, as `acmotion sim` does
    #[arg(long, conflicts_with = "picture")]
    trace: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    for (flag, file, kind) in [
        ("--screenshot", &args.screenshot, "png"),
        ("--gif", &args.gif, "gif"),
        ("--save", &args.save, "json"),
    ] {
        if let Some(file) = file {
            output::check_target(flag, file, &[kind])?;
        }
    }
    let session = match &args.file {
        None => live(&args)?,
        Some(file) if is_capture(file) => capture(&args, file)?,
        Some(file) => scenario(&args, file)?,
    };
    let last = args.ticks.unwrap_or(if args.gif.is_some() { session.length() } else { 0 });
    let first = if args.gif.is_some() { args.from.unwrap_or(0) } else { last };
    ensure!(first <= last, "--from {first} is after the last tick, {last}");
    let length = session.length();
    ensure!(args.file.is_none() || last <= length, "--ticks {last} is past the end, tick {length}");

    let options = Options {
        size: args.size.unwrap_or(if args.gif.is_some() { [480, 270] } else { [1280, 720] }),
        overlays: OVERLAYS
            .map(|(_, it)| it)
            .into_iter()
            .filter(|it| args.overlay.contains(it))
            .collect(),
        orbit: args.camera.unwrap_or_default(),
        panel: args.panel || args.screenshot.is_none() && args.gif.is_none(),
        tick: first,
    };
    let mut terminal = Terminal { save: args.save.as_deref(), trace: args.trace };
    if let Some(file) = &args.screenshot {
        output::write_file(file, &Offscreen::new(session, &options, &mut terminal)?.png()?)?;
    } else if let Some(file) = &args.gif {
        output::write_file(file, &Offscreen::new(session, &options, &mut terminal)?.gif(last)?)?;
    } else {
        let (played, outcome) = acmotion_view::open(session, &options, &mut terminal);
        // Also after a failure, which may be just what the user wants to report.
        if let Some(played) = played.filter(|played| played.ticks > first && args.save.is_some()) {
            let name = terminal.save(&played).map_err(anyhow::Error::msg)?;
            output::note(format_args!("saved {} ticks as {name}", played.ticks));
        }
        outcome?;
    }
    Ok(ExitCode::SUCCESS)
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
    let at = demo::place(at).filter(|_| is_demo).unwrap_or(at);
    let at: Location = at.parse().context("--at is no location")?;
    let setup = args.setup.unwrap_or(SetupId::HUMAN);
    let own = world.assets().source().get::<Setup>(setup.0)?.map(|it| it.default_motion_table);
    let table = args.motion_table.or(own.filter(|&id| id != 0).map(MotionTableId));
    let mut player = Actor::new("player", setup, at);
    player.motion_table = table.or(Some(MotionTableId::HUMAN));
    Ok(Session::live(world, player)?)
}

fn scenario(args: &Args, file: &Path) -> Result<Session> {
    let scenario = Scenario::load(file)?;
    let name = printable(file.display());
    ensure!(args.player.is_none(), "--player is for a capture, and {name} is a scenario");
    ensure!(!scenario.bodies.is_empty(), "{name} has no bodies to show");
    let runner = Runner::new(&scenario, world(&args.dat)?.0).map_err(|it| it.in_file(file))?;
    let mut session = Session::scenario(runner);
    if let Some(body) = &args.follow {
        ensure!(scenario.bodies.iter().any(|it| it.name == *body), "{name} has no body {body:?}");
        session.follow(body.clone());
    }
    Ok(session)
}

fn capture(args: &Args, file: &Path) -> Result<Session> {
    let mut input = CaptureInput::open(Some(file))?;
    ensure!(!args.trace, "--trace is not for a capture: use `acmotion replay --trace`");
    let messages = super::replay::read_messages(&mut input, f64::MAX)?;
    let followed = args.follow.as_deref().map(capture_arg::object_id).transpose();
    let followed = followed.map_err(anyhow::Error::msg).context("--follow")?;
    if let Some(id) = followed {
        let is_known = messages.iter().any(|it| it.message.object() == Some(id));
        ensure!(is_known, "{} has no object {id}", input.name);
    }
    let mut options = ReplayOptions::default();
    options.player = args.player;
    let assets = match args.dat.open()? {
        Some(dats) => Assets::new(dats),
        None => {
            output::note("note: no game files found, so each object is a stand-in on level ground");
            options.ground = Ground::Level;
            Assets::new(demo::LevelGround::new(0.0)?)
        }
    };
    let mut session = Session::capture(Replay::new(assets, messages, options));
    if let Some(id) = followed {
        session.follow(id.to_string());
    }
    Ok(session)
}

fn is_capture(file: &Path) -> bool {
    output::has_extension(file, &["pcap", "pcapng", "cap", "gz"])
        || file.is_file() && File::open(file).is_ok_and(|file| Capture::new(file).is_ok())
}

struct Terminal<'a> {
    save: Option<&'a Path>,
    trace: bool,
}

impl Host for Terminal<'_> {
    fn say(&mut self, line: &str) {
        output::note(line);
    }

    fn save(&mut self, scenario: &Scenario) -> Result<String, String> {
        let mut numbered = (1..=u16::MAX).map(|n| PathBuf::from(format!("play-{n}.json")));
        let file = self.save.map(Path::to_owned).or_else(|| numbered.find(|file| !file.exists()));
        let file = file.ok_or("every play-N.json is taken")?;
        output::write_file(&file, scenario.to_json().as_bytes()).map_err(|it| format!("{it:#}"))?;
        Ok(printable(file.display()).to_string())
    }

    fn ticked(&mut self, runner: &Runner) {
        // Play goes on when nobody reads the trace any more.
        self.trace = self.trace && {
            let mut out = output::stdout();
            runner.write_trace(&mut out).and_then(|()| out.flush()).is_ok()
        };
    }
}

fn overlay() -> impl TypedValueParser<Value = Overlay> {
    PossibleValuesParser::new(OVERLAYS.map(|(name, _)| name)).try_map(|name| {
        let found = OVERLAYS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
        found.map(|(_, overlay)| overlay).ok_or("no such overlay")
    })
}

fn tick() -> impl TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(0..=i64::from(Scenario::MAX_TICKS))
}

fn orbit(text: &str) -> Result<Orbit, &'static str> {
    let numbers: Option<Vec<f32>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[around @ -360.0..=360.0, above @ -80.0..=89.0, distance @ 0.3..=200.0]) => {
            Ok(Orbit { around, above, distance })
        }
        _ => {
            Err("give -360 to 360 degrees, -80 to 89 degrees and 0.3 to 200 metres, as in 30,20,6")
        }
    }
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (16..=MAX_SIDE).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some([side(w)?, side(h)?]));
    sides.ok_or_else(|| format!("give two numbers from 16 to {MAX_SIDE}, as in 1280x720"))
}
