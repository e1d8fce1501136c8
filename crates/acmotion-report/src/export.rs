//! A figure or a landblock as a glTF file.

use acmotion::{Assets, LandblockId, MotionTableId, SetupId, World};
use acmotion_mesh::{Library, Track};
use anyhow::{Context, Result, ensure};

use crate::counted;

/// A `.glb` file.
pub struct Exported {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// What is in it, in words.
    pub contents: String,
}

/// What is drawn of a landblock, or else what collides. `library` is one of `assets`.
pub fn landblock(
    assets: &Assets,
    library: &mut Library,
    id: LandblockId,
    collision: bool,
) -> Result<Exported> {
    let baked = World::new(assets.clone()).landblock(id)?;
    let baked = baked.with_context(|| format!("there is no landblock {id} in the game files"))?;
    let (bytes, contents) = match collision {
        true => (
            library.export_landblock_collision(&baked)?,
            format!("what collides in landblock {id}"),
        ),
        false => (library.export_landblock(&baked)?, format!("landblock {id}")),
    };
    Ok(Exported { bytes, contents })
}

/// What collides of a setup or a mesh.
pub fn model_collision(library: &mut Library, id: u32) -> Result<Exported> {
    let bytes = library.export_model_collision(id)?;
    Ok(Exported { bytes, contents: format!("what collides of 0x{id:08X}") })
}

/// A setup or a mesh, with the `motions` that are named, or else all.
pub fn model(
    library: &mut Library,
    id: u32,
    table: Option<MotionTableId>,
    motions: &[String],
) -> Result<Exported> {
    let (model, mut tracks) = (library.model(id), library.tracks(SetupId(id), table));
    for name in motions {
        find_track(&tracks, name)?;
    }
    if !motions.is_empty() {
        tracks.retain(|track| motions.iter().any(|name| track.answers_to(name)));
    }
    let bytes = library.export_model(&model, &tracks)?;
    let (parts, motions) = (counted(model.parts.len(), "part"), counted(tracks.len(), "motion"));
    Ok(Exported { bytes, contents: format!("{parts} and {motions}") })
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
