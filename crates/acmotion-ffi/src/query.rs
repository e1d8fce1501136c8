//! Questions about a world, which change nothing in it.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use acmotion::{
    CellId, FlightEnd, Floor, LandblockId, MoveCheck, Mover, Obstacle, Resolved, Surface,
    ThingKind, World,
};

use crate::buffers::{self, Buffer};
use crate::handles;
use crate::status::{AcmStatus, Failure, Result, answer, answer_if};
use crate::world::read_world;
use crate::{AcmMover, AcmPosition, AcmSkills, AcmVec3, AcmWorld};

/// What an obstacle or a floor is part of.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AcmSurface {
    /// Nothing is in the way.
    #[default]
    None = 0,
    /// The ground outdoors.
    Terrain = 1,
    /// A landblock that is all water.
    OpenSea = 2,
    /// A room's floor, wall or ceiling.
    Room = 3,
    /// The outside of a building.
    Building = 4,
    /// Something put outdoors: a wall, a well, a bridge.
    Static = 5,
    /// Something grown from the terrain's type: a tree, a rock.
    Scenery = 6,
    /// Something put in a room.
    Furniture = 7,
    /// A body.
    Body = 8,
    /// A place that is in no cell, such as a landblock that the files lack.
    Void = 9,
    /// Something that this interface has no name for.
    Other = 10,
    /// The barrier of a house that is closed to the mover. The cell is one that the house guards.
    Barrier = 11,
}

/// Something in the way, or underfoot.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmObstacle {
    /// The body, if it is one.
    pub body: u64,
    /// What it is part of. With none, every field is zero.
    pub surface: AcmSurface,
    /// The Setup or GfxObj of a building, a static, scenery or furniture.
    pub model: u32,
    /// The cell from which it collides.
    pub cell: u32,
    /// Of length 1, in world axes, and away from the obstacle.
    pub normal: AcmVec3,
}

impl AcmObstacle {
    fn new(surface: Surface, cell: CellId, normal: AcmVec3) -> Self {
        let plain = |surface| Self { surface, cell: cell.0, normal, ..Self::default() };
        match surface {
            Surface::Terrain => plain(AcmSurface::Terrain),
            Surface::OpenSea => plain(AcmSurface::OpenSea),
            Surface::Room => plain(AcmSurface::Room),
            Surface::Thing { kind, model, .. } => {
                let surface = match kind {
                    ThingKind::Building => AcmSurface::Building,
                    ThingKind::Static => AcmSurface::Static,
                    ThingKind::Scenery => AcmSurface::Scenery,
                    ThingKind::Furniture => AcmSurface::Furniture,
                    _ => AcmSurface::Other,
                };
                Self { model, ..plain(surface) }
            }
            Surface::Body(id) => Self { body: id.to_bits(), ..plain(AcmSurface::Body) },
            Surface::Void => plain(AcmSurface::Void),
            Surface::Barrier { .. } => plain(AcmSurface::Barrier),
            _ => plain(AcmSurface::Other),
        }
    }

    pub(crate) fn of(obstacle: Option<Obstacle>) -> Self {
        obstacle.map_or_else(Self::default, |it| Self::new(it.surface, it.cell, it.normal.into()))
    }
}

/// Where a move really ends.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmResolved {
    /// What last held the move back, if anything did.
    pub obstacle: AcmObstacle,
    /// With the cell that holds it, which may be in another landblock.
    pub position: AcmPosition,
    /// Whether the mover stands on walkable ground there. If not, the caller applies gravity.
    pub on_ground: bool,
}

impl From<Resolved> for AcmResolved {
    fn from(Resolved { obstacle, position, on_ground, .. }: Resolved) -> Self {
        Self { obstacle: AcmObstacle::of(obstacle), position: position.into(), on_ground }
    }
}

/// The first thing that a cast touches.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmHit {
    /// What it touches.
    pub obstacle: AcmObstacle,
    /// Where the ray ends, or where the sphere's centre then is.
    pub position: AcmPosition,
    /// The share of the way that is free, from 0 to 1.
    pub fraction: f32,
}

/// The surface under a point.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmFloor {
    /// What it is part of, its cell and its normal.
    pub ground: AcmObstacle,
    /// Its height, in metres. Under water it is the bed's.
    pub z: f32,
}

impl From<Floor> for AcmFloor {
    fn from(floor: Floor) -> Self {
        Self {
            ground: AcmObstacle::new(floor.surface, floor.cell, floor.normal.into()),
            z: floor.z,
        }
    }
}

/// Whether a reported move is possible. Later releases may add reasons why not.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AcmVerdict {
    /// It can be walked, or jumped.
    #[default]
    Possible = 0,
    /// It is too far for the time.
    TooFast = 1,
    /// It ends higher than any walk or jump from the start.
    TooHigh = 2,
    /// Something is in the way.
    Blocked = 3,
    /// The place is not in the cell that it names.
    WrongCell = 4,
    /// The body does not fit there: it is under the ground, or in something that no walk meets.
    NoRoom = 5,
    /// It stays in the air for longer than gravity lets it. Only a referee gives this and the rest.
    Hovering = 6,
    /// It ends lower than a fall gets in the time.
    TooLow = 7,
    /// The report is older than the last one that was accepted.
    OutOfOrder = 8,
    /// A number in the report is not finite, or is far out of range.
    Absurd = 9,
}

/// The verdict on a move. Fields that the verdict lacks are zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmMoveCheck {
    /// What blocks it. None if it ends above the reported position, on a floor.
    pub obstacle: AcmObstacle,
    /// Where a blocked walk ends.
    pub reached: AcmPosition,
    /// The answer.
    pub verdict: AcmVerdict,
    /// The metres by which it is too far, too high or too low.
    pub excess: f32,
}

impl TryFrom<MoveCheck> for AcmMoveCheck {
    type Error = MoveCheck;

    fn try_from(check: MoveCheck) -> std::result::Result<Self, MoveCheck> {
        let plain = |verdict| Self { verdict, ..Self::default() };
        Ok(match check {
            MoveCheck::Possible => plain(AcmVerdict::Possible),
            MoveCheck::TooFast { distance, allowed, .. } => {
                Self { excess: distance - allowed, ..plain(AcmVerdict::TooFast) }
            }
            MoveCheck::TooHigh { excess, .. } => Self { excess, ..plain(AcmVerdict::TooHigh) },
            MoveCheck::Blocked { reached, obstacle, .. } => Self {
                reached: reached.into(),
                obstacle: AcmObstacle::of(obstacle),
                ..plain(AcmVerdict::Blocked)
            },
            MoveCheck::WrongCell { .. } => plain(AcmVerdict::WrongCell),
            MoveCheck::NoRoom => plain(AcmVerdict::NoRoom),
            MoveCheck::Hovering => plain(AcmVerdict::Hovering),
            MoveCheck::TooLow { excess, .. } => Self { excess, ..plain(AcmVerdict::TooLow) },
            MoveCheck::OutOfOrder => plain(AcmVerdict::OutOfOrder),
            MoveCheck::Absurd => plain(AcmVerdict::Absurd),
            _ => return Err(check),
        })
    }
}

/// How a flight ended.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AcmFlightEnd {
    /// On walkable ground.
    #[default]
    Landed = 0,
    /// A missile hit something, or the world ended.
    Stopped = 1,
    /// The time was up.
    StillFlying = 2,
}

/// The end of a throw.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmFlight {
    /// The first thing that it bounced off or stuck in.
    pub obstacle: AcmObstacle,
    /// The last of its path.
    pub position: AcmPosition,
    /// How it ended.
    pub end: AcmFlightEnd,
}

pub(crate) fn with_mover<R>(
    world: *const AcmWorld,
    mover: *const AcmMover,
    call: impl FnOnce(&World, &Mover) -> Result<R>,
) -> Result<R> {
    let mover = handles::copy(mover)?.0;
    read_world(world, |world| call(world, &mover))
}

/// The position that a text names: a `/loc` line, `42.1N 33.6E`, `@gps` and so on. One without a
/// height stands on the terrain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_locate(
    world: *const AcmWorld,
    location: *const c_char,
    position: Option<&mut MaybeUninit<AcmPosition>>,
) -> AcmStatus {
    answer(position, || {
        // SAFETY: the caller's contract.
        let location = unsafe { buffers::text("location", location) }?;
        let location = location.parse().map_err(Failure::invalid)?;
        read_world(world, |world| Ok(world.locate(location)?.into()))
    })
}

/// Walks a mover along a vector in world axes, as one step of a body would. It follows slopes,
/// stairs and doorways, and slides along walls.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_resolve(
    world: *const AcmWorld,
    mover: *const AcmMover,
    from: AcmPosition,
    by: AcmVec3,
    resolved: Option<&mut MaybeUninit<AcmResolved>>,
) -> AcmStatus {
    answer(resolved, || {
        let end = with_mover(world, mover, |world, mover| {
            Ok(world.resolve(mover, from.into(), by.into())?)
        })?;
        Ok(end.into())
    })
}

/// The room or the outdoor cell that holds a point, given in the landblock of the cell `hint`. It is
/// not found in rock, or over a landblock that the world lacks. Ask a little above a body's feet.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_cell_at(
    world: *const AcmWorld,
    hint: u32,
    point: AcmVec3,
    found: Option<&mut MaybeUninit<bool>>,
    cell: Option<&mut MaybeUninit<u32>>,
) -> AcmStatus {
    answer_if(found, cell, || {
        read_world(world, |world| Ok(world.cell_at(CellId(hint), point.into())?.map(|cell| cell.0)))
    })
}

/// The terrain at a point, whatever stands on it. A landblock's id is the high half of its cells'.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_terrain_at(
    world: *const AcmWorld,
    landblock: u16,
    x: f32,
    y: f32,
    found: Option<&mut MaybeUninit<bool>>,
    floor: Option<&mut MaybeUninit<AcmFloor>>,
) -> AcmStatus {
    answer_if(found, floor, || {
        read_world(world, |world| {
            Ok(world.terrain_at(LandblockId(landblock), x, y)?.map(Into::into))
        })
    })
}

/// The first surface of the map straight below a point, given in the landblock of the cell `hint`.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_floor_below(
    world: *const AcmWorld,
    hint: u32,
    point: AcmVec3,
    found: Option<&mut MaybeUninit<bool>>,
    floor: Option<&mut MaybeUninit<AcmFloor>>,
) -> AcmStatus {
    answer_if(found, floor, || {
        read_world(world, |world| {
            Ok(world.floor_below(CellId(hint), point.into())?.map(Into::into))
        })
    })
}

/// Where a body of this shape would end up if it were spawned there, if there is room within 4 m.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_free_place(
    world: *const AcmWorld,
    mover: *const AcmMover,
    position: AcmPosition,
    found: Option<&mut MaybeUninit<bool>>,
    place: Option<&mut MaybeUninit<AcmPosition>>,
) -> AcmStatus {
    answer_if(found, place, || {
        with_mover(world, mover, |world, mover| {
            Ok(world.free_place(mover, position.into())?.map(Into::into))
        })
    })
}

/// Moves a sphere in a straight line up to its first touch of the map, or with `meets_bodies` of
/// any solid body but `ignored`, which may be 0. A radius of 0 casts a ray; the most is 8 m.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_cast(
    world: *const AcmWorld,
    from: AcmPosition,
    by: AcmVec3,
    radius: f32,
    meets_bodies: bool,
    ignored: u64,
    found: Option<&mut MaybeUninit<bool>>,
    hit: Option<&mut MaybeUninit<AcmHit>>,
) -> AcmStatus {
    answer_if(found, hit, || {
        read_world(world, |world| {
            let hit = if meets_bodies {
                world.cast_among(from.into(), by.into(), radius, |body| {
                    !body.is_ethereal() && body.id().to_bits() != ignored
                })?
            } else {
                world.cast(from.into(), by.into(), radius)?
            };
            Ok(hit.map(|hit| AcmHit {
                obstacle: AcmObstacle::of(Some(hit.obstacle)),
                position: hit.position.into(),
                fraction: hit.fraction,
            }))
        })
    })
}

/// Whether no part of the map lies between two points. Give the eyes, not the feet.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_line_of_sight(
    world: *const AcmWorld,
    from: AcmPosition,
    to: AcmPosition,
    is_clear: Option<&mut MaybeUninit<bool>>,
) -> AcmStatus {
    answer(is_clear, || read_world(world, |world| Ok(world.line_of_sight(from.into(), to.into())?)))
}

/// Whether a body with these skills could have gone from one reported position to the next in so
/// many seconds. Each call grants its slack afresh, so against cheats use an `AcmReferee`.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_check_move(
    world: *const AcmWorld,
    mover: *const AcmMover,
    skills: AcmSkills,
    from: AcmPosition,
    to: AcmPosition,
    seconds: f32,
    check: Option<&mut MaybeUninit<AcmMoveCheck>>,
) -> AcmStatus {
    answer(check, || {
        with_mover(world, mover, |world, mover| {
            let check = world.check_move(mover, skills.into(), from.into(), to.into(), seconds)?;
            check.try_into().map_err(|unnamed| Failure::new(AcmStatus::Failed, unnamed))
        })
    })
}

/// Throws a mover with a velocity in m/s and world axes, in steps of `dt` (0.001 to 0.2) for at most
/// so many seconds (up to 600). The path is the start, and then the position after each step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_arc(
    world: *const AcmWorld,
    mover: *const AcmMover,
    from: AcmPosition,
    velocity: AcmVec3,
    dt: f32,
    seconds: f32,
    flight: Option<&mut MaybeUninit<AcmFlight>>,
    path: *mut AcmPosition,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let path = unsafe { Buffer::new(path, capacity, count) };
    answer(flight, || {
        let flight = with_mover(world, mover, |world, mover| {
            Ok(world.arc(mover, from.into(), velocity.into(), dt, seconds)?)
        })?;
        path.fill(flight.path.iter().map(|&position| position.into()))?;
        let end = match flight.end {
            FlightEnd::Landed => AcmFlightEnd::Landed,
            FlightEnd::StillFlying => AcmFlightEnd::StillFlying,
            _ => AcmFlightEnd::Stopped,
        };
        let position = flight.path.last().map_or(from, |&last| last.into());
        Ok(AcmFlight { obstacle: AcmObstacle::of(flight.obstacle), position, end })
    })
}
