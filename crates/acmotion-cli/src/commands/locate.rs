//! `acmotion where`

use std::io::{self, Write};
use std::process::ExitCode;

use acmotion::{Assets, CellId, Location, Position, World};
use acmotion_audit::Site;
use anyhow::Result;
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
  acmotion where \"0xA9B40019 [84 12 94]\" --dat GAME")]
pub struct Args {
    /// The location, or with --dat demo a named place such as cellar. Quote it if it has brackets
    #[arg(required = true, allow_negative_numbers = true)]
    text: Vec<String>,
    #[command(flatten)]
    dat: OptionalDatArg,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Line {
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

/// What the game's files say of a location.
#[derive(Default)]
struct Ground {
    /// In the true cell, and on the terrain if no height was given.
    position: Option<Position>,
    floor: Option<f32>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let text = args.text.join(" ");
    let named = acmotion_build::demo::place(&text).filter(|_| args.dat.is_demo());
    let location: Location = named.unwrap_or(&text).parse()?;
    let world = args.dat.open()?.map(|dats| World::new(Assets::new(dats)));
    let ground = world.as_ref().map(|world| look_up(world, &location)).transpose()?;
    let is_whole = world.is_none_or(|world| output::warn_of_faults(world.assets()));
    output::print(|out| match args.json {
        true => output::json_line(out, &line(&location, ground)),
        false => print_table(out, &location, ground),
    })?;
    Ok(output::status(is_whole))
}

fn look_up(world: &World, location: &Location) -> Result<Ground> {
    if let Some(position) = location.position() {
        return Ok(Site::of(world, position)?.map_or_else(Ground::default, |site| Ground {
            position: Some(site.position),
            floor: site.floor.map(|floor| floor.z),
        }));
    }
    let Ok(outdoors) = Location::from_map(location.east(), location.north(), None) else {
        return Ok(Ground::default());
    };
    let terrain = world.terrain_at(outdoors.cell().landblock(), outdoors.x(), outdoors.y())?;
    let floor = terrain.map(|terrain| terrain.z);
    // As content does: 5 mm above the ground, to the millimetre.
    let standing = |z: f32| outdoors.at_height((z * 1e3 + 5.0).round() / 1e3);
    Ok(Ground { position: floor.map(standing), floor })
}

fn line(location: &Location, ground: Option<Ground>) -> Line {
    Line {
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
            None => {
                writeln!(out, "true cell  none: solid rock, or a landblock that the files lack")?
            }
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
