//! `acmotion export`: a figure or a landblock as a glTF file.

use std::path::PathBuf;
use std::process::ExitCode;

use acmotion::{Assets, LandblockId, MotionTableId, SetupId, World};
use acmotion_mesh::{Library, Track};
use acmotion_text::printable;
use anyhow::{Context, Result, ensure};

use super::inspect::{Wanted, parse_id};
use crate::dat_arg::DatArg;
use crate::output::{self, counted};

/// Write a figure with its motions, or a landblock, as a glTF file
///
/// Blender, Godot, Unity and three.js all read it. Each motion is a named animation, with its root
/// motion on the bone `root` and its hooks in its extras.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  acmotion export 0x02000001 --motion-table 0x09000001 --out human.glb --dat demo
  acmotion export A9B4 --out holtburg.glb
  acmotion export 01D9 --collision --out dungeon.glb --dat demo")]
pub struct Args {
    /// The id of a setup or a mesh in hex, or the four digits of a landblock
    #[arg(value_parser = parse_id)]
    id: Wanted,
    /// The file to write
    #[arg(long, value_name = "FILE.glb")]
    out: PathBuf,
    /// The setup's motions [default: its own table, which the human lacks]
    #[arg(long, value_name = "ID")]
    motion_table: Option<MotionTableId>,
    /// Only these motions, such as RunForward or NonCombat_Wave [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    motion: Vec<String>,
    /// Write what collides in place of what is drawn
    #[arg(long, conflicts_with_all = ["motion_table", "motion"])]
    collision: bool,
    #[command(flatten)]
    dat: DatArg,
}

pub fn run(args: Args) -> Result<ExitCode> {
    output::check_target("--out", &args.out, &["glb"])?;
    let assets = Assets::new(args.dat.open()?);
    let mut library = Library::new(assets.clone());
    let exported = match args.id {
        Wanted::Landblock(id) => {
            landblock(&args, LandblockId((id >> 16) as u16), assets, &mut library)
        }
        Wanted::Record(id) => model(&args, id, &mut library),
    };
    let (bytes, contents) = exported?;
    let warnings = library.take_warnings();
    warnings.iter().for_each(|warning| output::note(format_args!("warning: {warning}")));
    output::write_file(&args.out, &bytes)?;
    output::print(|out| writeln!(out, "wrote {contents} to {}", printable(args.out.display())))?;
    Ok(output::status(warnings.is_empty()))
}

/// The file's bytes, and what is in it.
type Exported = (Vec<u8>, String);

fn landblock(
    args: &Args,
    id: LandblockId,
    assets: Assets,
    library: &mut Library,
) -> Result<Exported> {
    let has_motions = args.motion_table.is_some() || !args.motion.is_empty();
    ensure!(!has_motions, "motions are for a setup, and {id} is a landblock");
    let baked = World::new(assets).landblock(id)?;
    let baked = baked.with_context(|| format!("there is no landblock {id} in the game files"))?;
    Ok(match args.collision {
        true => (
            library.export_landblock_collision(&baked)?,
            format!("what collides in landblock {id}"),
        ),
        false => (library.export_landblock(&baked)?, format!("landblock {id}")),
    })
}

fn model(args: &Args, id: u32, library: &mut Library) -> Result<Exported> {
    if args.collision {
        return Ok((library.export_model_collision(id)?, format!("what collides of 0x{id:08X}")));
    }
    let (model, mut tracks) = (library.model(id), library.tracks(SetupId(id), args.motion_table));
    for name in &args.motion {
        find_track(&tracks, name)?;
    }
    if !args.motion.is_empty() {
        tracks.retain(|track| args.motion.iter().any(|name| track.answers_to(name)));
    }
    let bytes = library.export_model(&model, &tracks)?;
    let (parts, motions) = (counted(model.parts.len(), "part"), counted(tracks.len(), "motion"));
    Ok((bytes, format!("{parts} and {motions}")))
}

/// The first track that `--motion` names.
pub fn find_track(tracks: &[Track], name: &str) -> Result<usize> {
    const LISTED: usize = 12;
    ensure!(!tracks.is_empty(), "--motion {name}: it has no motions; --motion-table names a table");
    tracks.iter().position(|track| track.answers_to(name)).with_context(|| {
        let names: Vec<_> = tracks.iter().take(LISTED).map(Track::name).collect();
        let more = tracks.len().saturating_sub(LISTED);
        let more = if more == 0 { String::new() } else { format!(" and {more} more") };
        format!("--motion {name}: there is no such motion, only {}{more}", names.join(", "))
    })
}
