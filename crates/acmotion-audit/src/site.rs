use acmotion::{Floor, Position, Vec3, World};

/// How far above a position its cell and floor are looked for, in metres. Content rounds heights,
/// so a position is often just under its floor.
const LIFT: Vec3 = Vec3::new(0.0, 0.0, 0.2);
/// More metres than lie between the map's corners, and fewer than the engine refuses.
const BEYOND_THE_MAP: f32 = 80_000.0;

/// Where a position really is, whatever cell it claims.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Site {
    /// The same point in its true cell, with a rotation of length 1. The true cell is the room that
    /// holds the point 0.2 m above it, or else the outdoor cell under it.
    pub position: Position,
    /// The first surface below that point. Under the terrain outdoors, it is the terrain.
    pub floor: Option<Floor>,
}

impl Site {
    /// Looks a position up. Its cell may end in `0000`. `None` if no cell holds it: it is in a
    /// dungeon's rock, or where the world has no landblock.
    pub fn of(world: &World, written: Position) -> acmotion::Result<Option<Self>> {
        let landblock = written.cell.landblock();
        if written.origin.length() > BEYOND_THE_MAP {
            return Ok(None);
        }
        let near = if world.has_cell(written.cell)? { written.cell } else { landblock.cell(1) };
        let Some(cell) = world.cell_at(near, written.origin + LIFT)? else { return Ok(None) };
        let origin = written.origin_in(cell.landblock());
        let rotation = written.rotation.try_normalize().unwrap_or_default();
        let floor = world.floor_below(cell, origin + LIFT)?;
        Ok(Some(Self { position: Position { cell, origin, rotation }, floor }))
    }

    /// Metres from the floor up to the position. Negative if it is buried.
    pub fn height(&self) -> Option<f32> {
        self.floor.map(|floor| self.position.origin.z - floor.z)
    }
}
