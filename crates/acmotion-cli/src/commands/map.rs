//! `acmotion map`

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::ExitCode;

use acmotion::{Assets, CellId, LandblockId, Location, World};
use acmotion_audit::{Content, Placement};
use acmotion_text::printable;
use anyhow::{Context, Result};

use super::audit::{self, picture};
use crate::dat_arg::DatArg;
use crate::output;

/// Draw a landblock: a town and its buildings, or a dungeon, storey by storey and with cell ids
///
/// With --content, each spawn is named and coloured by its verdict, as `audit` gives it.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  acmotion map A9B4 --dat demo --out town.png
  acmotion map 01D9 --dat GAME --content my-patch --out dungeon.png")]
pub struct Args {
    /// The landblock, such as A9B4, or a cell or a location in it
    #[arg(allow_hyphen_values = true)]
    landblock: String,
    /// The picture
    #[arg(long, value_name = "FILE.png")]
    out: PathBuf,
    /// Show what ACE's SQL or GDLE's JSON places there, as files or folders. Give the weenies' too
    #[arg(long, value_name = "FILE", num_args = 1..)]
    content: Vec<PathBuf>,
    #[command(flatten)]
    dat: DatArg,
}

pub fn run(args: Args) -> Result<ExitCode> {
    output::check_target("--out", &args.out, &["png"])?;
    let world = World::new(Assets::new(args.dat.open()?));
    let text = args.landblock.trim();
    let id = landblock(&world, text, &args.dat).with_context(|| {
        format!("`{:.80}` is no landblock, such as A9B4, and no location", printable(text))
    })?;
    let landblock =
        world.landblock(id)?.with_context(|| format!("the game files have no landblock {id}"))?;

    let (content, is_whole) = audit::read_content(&args.content);
    let (placements, has_warning) = placements_in(&content, id);
    let findings = acmotion_audit::judge_all(&world, &placements, |_, _| {})?;
    let spawns =
        placements.iter().zip(&findings).zip(has_warning).map(|((placement, finding), own)| {
            picture::Spawn {
                placement,
                finding,
                has_warning: own || finding.odd_height().is_some(),
            }
        });
    output::write_picture(&args.out, &picture::png(&world, &landblock, spawns.collect())?)?;
    let status = output::status(output::warn_of_faults(world.assets()));
    Ok(if is_whole { status } else { ExitCode::from(2) })
}

fn landblock(world: &World, text: &str, dat: &DatArg) -> Result<LandblockId> {
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text);
    match (digits.len(), u32::from_str_radix(digits, 16)) {
        (1..=4, Ok(id)) => Ok(LandblockId(id as u16)),
        (8, Ok(id)) => Ok(CellId(id).landblock()),
        _ => {
            let location = Location::parse_with(text, dat.places())?;
            Ok(world.locate(location).map_or(location.cell(), |place| place.cell).landblock())
        }
    }
}

/// Each with whether the content warns of it.
fn placements_in(content: &Content, id: LandblockId) -> (Vec<Placement>, Vec<bool>) {
    let warned: HashSet<_> = content.warnings().iter().filter_map(|it| it.placement).collect();
    let all = content.placements().iter().enumerate();
    let own = all.filter(|(_, placement)| placement.position.cell.landblock() == id);
    own.map(|(index, placement)| (placement.clone(), warned.contains(&index))).unzip()
}
