//! `acmotion export`: a figure or a landblock as a glTF file.

use std::path::PathBuf;
use std::process::ExitCode;

use acmotion::{Assets, LandblockId, MotionTableId, SetupId};
use acmotion_dat::records::Setup;
use acmotion_mesh::Library;
use acmotion_report::export::{self, Exported};
use acmotion_report::{Wanted, parse_id};
use acmotion_text::printable;
use anyhow::{Result, ensure};

use crate::dat_arg::DatArg;
use crate::output;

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
    let Exported { bytes, contents } = match args.id {
        Wanted::Landblock(id) => {
            let id = LandblockId((id >> 16) as u16);
            let has_motions = args.motion_table.is_some() || !args.motion.is_empty();
            ensure!(!has_motions, "motions are for a setup, and {id} is a landblock");
            export::landblock(&assets, &mut library, id, args.collision)?
        }
        Wanted::Record(id) if args.collision => export::model_collision(&mut library, id)?,
        Wanted::Record(id) => {
            let model = export::model(&mut library, id, args.motion_table, &args.motion)?;
            if args.motion_table.is_none() {
                hint_at_motions(&assets, SetupId(id));
            }
            model
        }
    };
    let warnings = library.take_warnings();
    output::warn_of(&warnings);
    output::write_file(&args.out, &bytes)?;
    output::print(|out| writeln!(out, "wrote {contents} to {}", printable(args.out.display())))?;
    Ok(output::status(warnings.is_empty()))
}

/// Many figures get their motion table from the server, so their setups name none.
fn hint_at_motions(assets: &Assets, id: SetupId) {
    if let Ok(Some(Setup { default_motion_table: 0, .. })) = assets.source().get(id.0) {
        let table =
            if id == SetupId::HUMAN { MotionTableId::HUMAN.to_string() } else { "ID".into() };
        output::note(format_args!(
            "note: {id} names no motion table; `--motion-table {table}` adds its motions"
        ));
    }
}
