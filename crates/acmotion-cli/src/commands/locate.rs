//! `acmotion where`

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use acmotion::{Assets, CellId, Location, Position, World};
use acmotion_report::place::{Ground, LARGEST_LIST, NO_CELL, look_up, numbered_lines};
use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::dat_arg::OptionalDatArg;
use crate::output;

/// Read a location in any spelling, and print it in the others
///
/// It reads /loc and @teleloc lines, @telexyz, @gps, map coordinates and VLOC rows, and ignores the
/// text around them. With the game's files it also gives the cell that truly holds the point, and
/// the height of the floor under it.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  acmotion where 42.1N 33.6E
  acmotion where \"0xA9B40019 [84 12 94]\" --dat GAME
  acmotion where --json < places.txt")]
pub struct Args {
    /// The location, or with --dat demo a named place such as cellar. Quote it if it has brackets.
    /// Without it, or with -, a list on standard input, one location a line
    #[arg(allow_negative_numbers = true)]
    text: Vec<String>,
    #[command(flatten)]
    dat: OptionalDatArg,
    /// Print one JSON object for each location
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Line {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    cell: String,
    pos: [Option<f32>; 3],
    rot: [f32; 4],
    east: f64,
    north: f64,
    #[serde(flatten)]
    ground: Option<GroundFields>,
}

#[derive(Serialize)]
struct GroundFields {
    true_cell: Option<String>,
    floor: Option<f32>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (text, places) = (args.text.join(" "), args.dat.places());
    let is_list = args.text.is_empty() || text == "-";
    let text = if is_list { read_list()? } else { text };
    let entries: Vec<_> = match is_list {
        true => numbered_lines(&text).map(|(number, line)| (Some(number), line)).collect(),
        false => vec![(None, &*text)],
    };
    ensure!(!entries.is_empty(), "standard input holds no location");
    let world = args.dat.open()?.map(|dats| World::new(Assets::new(dats)));

    let (mut out, mut refused) = (output::stdout(), 0);
    for (number, text) in entries {
        let read = || -> Result<_> {
            let location = Location::parse_with(text, places)?;
            Ok((location, world.as_ref().map(|world| look_up(world, &location)).transpose()?))
        };
        match (read(), number) {
            (Err(error), None) => return Err(error),
            (Err(error), Some(number)) => {
                refused += 1;
                output::note(format_args!("error: line {number}: {error:#}"));
            }
            (Ok((location, ground)), _) if args.json => {
                output::json_line(&mut out, &line(number, &location, ground))?;
            }
            (Ok((location, ground)), None) => print_table(&mut out, &location, ground)?,
            (Ok((location, ground)), Some(number)) => {
                writeln!(out, "line       {number}")?;
                print_table(&mut out, &location, ground)?;
                writeln!(out)?;
            }
        }
    }
    let is_whole = world.is_none_or(|world| output::warn_of_faults(world.assets()));
    output::print(|_| out.flush())?;
    Ok(if refused > 0 { ExitCode::from(2) } else { output::status(is_whole) })
}

fn read_list() -> Result<String> {
    ensure!(!io::stdin().is_terminal(), "give a location, or pipe a list in");
    Ok(acmotion_text::read_from(io::stdin(), LARGEST_LIST).context("standard input")?.text)
}

fn line(line: Option<usize>, location: &Location, ground: Option<Ground>) -> Line {
    Line {
        line,
        cell: location.cell().to_string(),
        pos: [Some(location.x()), Some(location.y()), location.z()],
        rot: location.rotation().into(),
        east: location.east(),
        north: location.north(),
        ground: ground.map(|Ground { position, floor }| GroundFields {
            true_cell: position.map(|position| position.cell.to_string()),
            floor,
        }),
    }
}

fn print_table(out: &mut dyn Write, location: &Location, ground: Option<Ground>) -> io::Result<()> {
    let describe = |cell: CellId| if cell.is_indoors() { "indoors" } else { "outdoors" };
    let (cell, north, east) = (location.cell(), location.north(), location.east());
    let north_south = if north < 0.0 { 'S' } else { 'N' };
    let east_west = if east < 0.0 { 'W' } else { 'E' };
    let height = location.z().map_or("no height".to_owned(), |z| format!("z {z}"));
    writeln!(out, "map        {:.3}{north_south} {:.3}{east_west}", north.abs(), east.abs())?;
    writeln!(out, "cell       {cell}, {}", describe(cell))?;
    writeln!(out, "point      x {}, y {}, {height}", location.x(), location.y())?;
    writeln!(out, "heading    {:.1}°", location.rotation().heading())?;

    let mut destination = location.position();
    if let Some(Ground { position, floor }) = ground {
        match position {
            Some(Position { cell, .. }) => writeln!(out, "true cell  {cell}, {}", describe(cell))?,
            None => writeln!(out, "true cell  {NO_CELL}")?,
        }
        // Rounding leaves some floors a hair below zero, which would print as -0.000.
        match (floor.map(|z| if z.abs() < 0.0005 { 0.0 } else { z }), location.z()) {
            (Some(floor), Some(z)) => {
                let side = if z < floor { "above" } else { "below" };
                writeln!(
                    out,
                    "floor      z {floor:.3}, {:.3} m {side} the point",
                    (z - floor).abs()
                )?;
            }
            (Some(floor), None) => writeln!(out, "floor      z {floor:.3}, the terrain")?,
            (None, _) => writeln!(out, "floor      none")?,
        }
        destination = position.or(destination);
    }
    if let Some(destination) = destination {
        writeln!(out, "teleport   @teleloc {destination}")?;
    }
    Ok(())
}
