//! The rules that say what is wrong with a place.

use acmotion::geometry::Plane;
use acmotion::{Mover, Position, ThingKind, World};

use crate::placement::{Figure, PlacementKind};
use crate::site::Site;

/// The most that a body with gravity may be above its floor, in metres.
pub(crate) const HIGHEST: f32 = 1.0;
/// The most that the engine may shift a body sideways or upward, in metres.
const FURTHEST: f32 = 0.3;

/// What is wrong with a placement. It gets the first of these that applies, and without a body
/// only a fault of its cell applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The world lacks the written cell or its landblock.
    NoSuchCell,
    /// The true cell is another. Never for a cell that ends in `0000`, which leaves it to the server.
    WrongCell,
    /// There is no true cell, or the engine finds no room for the body, or it is an encounter in
    /// a cell with a building.
    Blocked,
    /// It has gravity, and is over 1 m above its floor or has none.
    InAir,
    /// It has gravity, and its floor is too steep to stand on.
    Steep,
    /// The engine shifts it over 0.3 m sideways or upward.
    Moved,
    /// Nothing is wrong, as far as was [judged](crate::Finding::has_body).
    Ok,
}

impl Verdict {
    /// `no_such_cell`, `wrong_cell`, `blocked`, `in_air`, `steep`, `moved` or `ok`.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoSuchCell => "no_such_cell",
            Self::WrongCell => "wrong_cell",
            Self::Blocked => "blocked",
            Self::InAir => "in_air",
            Self::Steep => "steep",
            Self::Moved => "moved",
            Self::Ok => "ok",
        }
    }
}

/// A placement's body, ready for the engine.
pub(crate) struct Subject {
    pub mover: Mover,
    pub gravity: bool,
    stays_as_written: bool,
    /// ACE discards an object that making room pushes out of its landblock, but not a player.
    may_leave_landblock: bool,
}

impl Subject {
    /// The error says why the engine cannot place such a body.
    pub fn of(world: &World, body: &Figure, kind: PlacementKind) -> Result<Self, String> {
        let mover = world.mover(body.setup, body.size()).map_err(|cause| cause.to_string())?;
        mover.check().map_err(|cause| cause.to_string())?;
        let Figure { gravity, stays_as_written, .. } = *body;
        Ok(Self {
            mover,
            gravity,
            stays_as_written,
            may_leave_landblock: kind == PlacementKind::Drop,
        })
    }
}

/// A verdict, and what it rests on.
#[derive(Clone, Copy)]
pub(crate) struct Trial {
    pub verdict: Verdict,
    pub site: Option<Site>,
    pub placed: Option<Position>,
}

pub(crate) fn try_place(
    world: &World,
    subject: Option<&Subject>,
    written: Position,
) -> acmotion::Result<Trial> {
    let is_open = written.cell.index() == 0;
    if !world.has_cell(if is_open { written.cell.landblock().cell(1) } else { written.cell })? {
        return Ok(Trial { verdict: Verdict::NoSuchCell, site: None, placed: None });
    }
    let Some(site) = Site::of_body(world, written, subject.map(|subject| &subject.mover))? else {
        return Ok(Trial { verdict: Verdict::Blocked, site: None, placed: None });
    };
    let placed = match subject.filter(|subject| !subject.stays_as_written) {
        Some(subject) => world.free_place(&subject.mover, site.position)?.filter(|placed| {
            subject.may_leave_landblock || placed.cell.landblock() == site.position.cell.landblock()
        }),
        None => Some(site.position),
    };
    let falls = subject.is_some_and(|subject| subject.gravity);
    let verdict = match placed.map(|placed| site.position.offset_to(&placed)) {
        _ if !is_open && site.position.cell != written.cell => Verdict::WrongCell,
        None => Verdict::Blocked,
        _ if falls && site.height().is_none_or(|height| height > HIGHEST) => Verdict::InAir,
        _ if falls && site.floor.is_some_and(|floor| floor.normal.z < Plane::WALKABLE_Z) => {
            Verdict::Steep
        }
        Some(shift) if shift.with_z(0.0).length().max(shift.z) > FURTHEST => Verdict::Moved,
        Some(_) => Verdict::Ok,
    };
    Ok(Trial { verdict, site: Some(site), placed })
}

/// ACE stands an encounter on the terrain, and discards it if its cell has a building.
pub(crate) fn try_encounter(
    world: &World,
    subject: Option<&Subject>,
    written: Position,
) -> acmotion::Result<Trial> {
    let (cell, origin) = (written.cell, written.origin);
    let terrain = world.terrain_at(cell.landblock(), origin.x, origin.y)?;
    let (Some(terrain), Some(landblock)) = (terrain, world.landblock(cell.landblock())?) else {
        return Ok(Trial { verdict: Verdict::NoSuchCell, site: None, placed: None });
    };
    let position = Position { origin: origin.with_z(terrain.z), ..written };
    if landblock.things().iter().any(|it| it.kind == ThingKind::Building && it.cell == cell) {
        let site = Some(Site { position, floor: Some(terrain) });
        return Ok(Trial { verdict: Verdict::Blocked, site, placed: None });
    }
    // The row names no cell, so none can be wrong.
    try_place(world, subject, Position { cell: cell.landblock().cell(0), ..position })
}
