//! What the game's files say of a location, and lists of locations.

use acmotion::{Location, Position, Result, World};
use acmotion_audit::Site;

/// The largest list, in MiB.
pub const LARGEST_LIST: u64 = 64;

/// What to say of a location with no true cell.
pub const NO_CELL: &str = "none: solid rock, or a landblock that the files lack";

/// What the game's files say of a location.
#[derive(Default)]
pub struct Ground {
    /// In the true cell, and on the terrain if no height was given.
    pub position: Option<Position>,
    /// The height of the floor under it.
    pub floor: Option<f32>,
}

/// The lines that are not blank, counted from 1.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    (1..).zip(text.split(line_end)).filter(|(_, line)| !line.trim().is_empty())
}

/// Finds a location's true cell and its floor.
pub fn look_up(world: &World, location: &Location) -> Result<Ground> {
    if let Some(written) = location.position() {
        // Map coordinates may name a dungeon of another landblock, which only the world can tell.
        let position = world.locate(*location).unwrap_or(written);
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
