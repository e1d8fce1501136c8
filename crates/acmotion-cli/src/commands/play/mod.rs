//! `acmotion play`: the window, and pictures of what it would show.

mod content;
mod sessions;
mod terminal;
mod values;

use std::path::PathBuf;
use std::process::ExitCode;

use acmotion::{MotionTableId, SetupId};
use acmotion_net::ObjectId;
use acmotion_view::{Host, Offscreen, Options, Orbit, Overlay};
use anyhow::{Result, ensure};

use self::terminal::Terminal;
use self::values::{orbit, overlay, size, tick};
use crate::dat_arg::OptionalDatArg;
use crate::{capture_arg, output};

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
  acmotion play --dat GAME --content my-patch
  acmotion play --dat demo --motion Wave
  acmotion play --dat demo --at cellar --screenshot cellar.png")]
#[command(group = clap::ArgGroup::new("picture").args(["screenshot", "gif"]))]
#[command(group = clap::ArgGroup::new("film").args(["file", "motion"]))]
pub struct Args {
    /// A scenario or a capture to watch. Without one, you play
    #[arg(conflicts_with_all = ["at", "setup", "motion_table", "motion", "save"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    dat: OptionalDatArg,
    /// Where to start: a location in any spelling, or in the demo world start, road, door, hall,
    /// stairs, upstairs, balcony, cellar, lake, dungeon or crypt [default: Holtburg, or start]
    #[arg(long, value_name = "LOCATION", allow_hyphen_values = true)]
    at: Option<String>,
    /// Stand the spawns of ACE's SQL or GDLE's JSON in the world, and start at the first that `audit`
    /// finds fault with. Give the weenies' files too
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["file", "save"])]
    content: Vec<PathBuf>,
    /// Start at the finding with this number
    #[arg(long, value_name = "N", requires = "content", conflicts_with = "at")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    finding: Option<u32>,
    /// The figure to play [default: 0x02000001, the human]
    #[arg(long, value_name = "ID")]
    setup: Option<SetupId>,
    /// Its motions [default: the setup's own, or else the human's]
    #[arg(long, value_name = "ID")]
    motion_table: Option<MotionTableId>,
    /// Start in the preview of this motion, such as RunForward or NonCombat_Wave. `acmotion motions`
    /// lists them
    #[arg(long, value_name = "NAME")]
    motion: Option<String>,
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
    /// Draw a scenario, a capture or a motion as an animation, with no display
    #[arg(long, value_name = "FILE.gif", requires = "film")]
    gif: Option<PathBuf>,
    /// The tick that the screenshot or the window shows, or the GIF's last; with --motion, the key
    /// frame [default: 0, or the end]
    #[arg(long, value_name = "N", value_parser = tick())]
    ticks: Option<u32>,
    /// The GIF's first tick
    #[arg(long, value_name = "N", requires = "gif", conflicts_with = "motion", value_parser = tick())]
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
    ensure!(
        args.gif.is_none() || args.motion.is_none() || args.ticks.is_none(),
        "the GIF of a motion shows all of it, and takes no --ticks"
    );
    let session = sessions::open(&args)?;
    let last = args.ticks.unwrap_or(if args.gif.is_some() { session.length() } else { 0 });
    let first = if args.gif.is_some() { args.from.unwrap_or(0) } else { last };
    ensure!(first <= last, "--from {first} is after the last tick, {last}");
    let length = session.length();
    ensure!(args.file.is_none() || last <= length, "--ticks {last} is past the end, tick {length}");

    let options = Options {
        size: args.size.unwrap_or(if args.gif.is_some() { [480, 270] } else { [1280, 720] }),
        overlays: Overlay::NAMES
            .map(|(_, it)| it)
            .into_iter()
            .filter(|it| args.overlay.contains(it))
            .collect(),
        orbit: args.camera.or(args.motion.as_ref().map(|_| Orbit::FRONT)).unwrap_or_default(),
        panel: args.panel || args.screenshot.is_none() && args.gif.is_none(),
        tick: args.ticks.or(args.from).map(|_| first),
        motion: args.motion.clone(),
    };
    let mut terminal = Terminal { save: args.save.as_deref(), trace: args.trace };
    if let Some(file) = &args.screenshot {
        output::write_picture(file, &Offscreen::new(session, &options, &mut terminal)?.png()?)?;
    } else if let Some(file) = &args.gif {
        output::write_picture(file, &Offscreen::new(session, &options, &mut terminal)?.gif(last)?)?;
    } else {
        let (played, outcome) = acmotion_view::open(session, &options, &mut terminal);
        // Also after a failure, which may be just what the user wants to report.
        if let Some(played) = played.filter(|played| {
            played.ticks > if args.motion.is_some() { 0 } else { first } && args.save.is_some()
        }) {
            let name = terminal.save(&played).map_err(anyhow::Error::msg)?;
            output::note(format_args!("saved {} ticks as {name}", played.ticks));
        }
        outcome?;
    }
    Ok(ExitCode::SUCCESS)
}
