use acmotion::{CellId, Floor, Mover, Position, Quat, Vec3, World};

/// The radius of a small thing, in metres. Content rounds heights, so a position is often just
/// under its floor: this is also how far above it the floor is looked for.
const SMALL: f32 = 0.2;
/// More metres than lie between the map's corners, and fewer than the engine refuses.
const BEYOND_THE_MAP: f32 = 80_000.0;

/// Where a position really is, whatever cell it claims.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Site {
    /// The same point in its true cell, with a rotation of length 1. The true cell is the one that
    /// a player there is in, by [`World::cell_of`]. Under a ceiling too low for that, it is the
    /// room that a small thing is in.
    pub position: Position,
    /// The first surface below the point, or just above it. Under the terrain outdoors, it is the
    /// terrain.
    pub floor: Option<Floor>,
}

impl Site {
    /// Looks a position up. Its cell may end in `0000`. `None` if no cell holds it: it is in a
    /// dungeon's rock, or where the world has no landblock.
    pub fn of(world: &World, written: Position) -> acmotion::Result<Option<Self>> {
        Self::find(world, written, None)
    }

    /// As [`Self::of`], but the written cell also stands if the engine puts this body in it.
    /// Content has both kinds of cell: a player's `/loc`, and the one that a server gave the thing.
    pub(crate) fn of_body(
        world: &World,
        written: Position,
        body: Option<&Mover>,
    ) -> acmotion::Result<Option<Self>> {
        let site = Self::find(world, written, Some(body.unwrap_or(&Mover::sphere(SMALL))))?;
        let Some((body, place)) = body.zip(site.map(|site| site.position)) else { return Ok(site) };
        // A player's cell does not do for a body that the engine can place only in its own.
        match world.cell_of(body, place)? {
            Some(cell) if cell != place.cell && world.free_place(body, place)?.is_none() => {
                let origin = place.origin_in(cell.landblock());
                Self::find(world, Position { cell, origin, ..place }, Some(body))
            }
            _ => Ok(site),
        }
    }

    fn find(
        world: &World,
        written: Position,
        body: Option<&Mover>,
    ) -> acmotion::Result<Option<Self>> {
        if written.origin.length() > BEYOND_THE_MAP {
            return Ok(None);
        }
        let first_cell = written.cell.landblock().cell(1);
        let near = if world.has_cell(written.cell)? { written.cell } else { first_cell };
        let rotation = written.rotation.try_normalize().unwrap_or_default();
        let place = Position { cell: near, rotation, ..written };
        let own = body.map(|body| world.cell_of(body, place)).transpose()?.flatten();
        let cell = if own == Some(written.cell) { own } else { players_cell(world, place)? };
        let Some(cell) = cell else { return Ok(None) };
        let position = Position { cell, origin: written.origin_in(cell.landblock()), rotation };
        Ok(Some(Self { position, floor: floor_of(world, position)? }))
    }

    /// Metres from the floor up to the position. Negative if it is buried.
    pub fn height(&self) -> Option<f32> {
        self.floor.map(|floor| self.position.origin.z - floor.z)
    }
}

fn players_cell(world: &World, place: Position) -> acmotion::Result<Option<CellId>> {
    let upright = Position { rotation: Quat::IDENTITY, ..place };
    let players = world.cell_of(&Mover::HUMAN, upright)?;
    if players.is_some_and(CellId::is_indoors) {
        return Ok(players);
    }
    // A player's foot may be out of a room through its door, which counts, or through its ceiling.
    let room = world.cell_of(&Mover::sphere(SMALL), upright)?.filter(|cell| cell.is_indoors());
    let Some(room) = room else { return Ok(players) };
    let low = Position::new(room, place.origin_in(room.landblock()) + Vec3::Z * SMALL);
    let up = Vec3::Z * (Mover::HUMAN.radius() - SMALL);
    let is_covered = players.is_none() || world.cast(low, up, 0.0)?.is_some();
    Ok(if is_covered { Some(room) } else { players })
}

/// Looks from just above `position`, or from higher up if it is sunk so far that this leaves its cell.
fn floor_of(world: &World, position: Position) -> acmotion::Result<Option<Floor>> {
    let [low, high] = [SMALL, Mover::HUMAN.radius()].map(|up| position.origin + Vec3::Z * up);
    let is_sunk = position.cell.is_indoors()
        && world.cell_at(position.cell, low)? != Some(position.cell)
        && world.cell_at(position.cell, high)?.is_some();
    world.floor_below(position.cell, if is_sunk { high } else { low })
}
