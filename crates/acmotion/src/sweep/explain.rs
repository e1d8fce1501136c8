//! Why a body stopped: what a sweep hit, and what it did about it.

use std::fmt;

use crate::geometry::Plane;
use crate::map::ThingKind;
use crate::space::{BodyId, CellId, Position, Vec3};

/// Something in the way. It prints in plain words.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Obstacle {
    /// The cell from which it collides.
    pub cell: CellId,
    /// What it is part of.
    pub surface: Surface,
    /// The physics polygon's id in the model's or the room's record. Terrain, spheres and
    /// cylinders have none.
    pub polygon: Option<u16>,
    /// Of length 1, in world axes, and away from the obstacle.
    pub normal: Vec3,
}

/// What an [`Obstacle`] is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Surface {
    /// The ground outdoors.
    Terrain,
    /// A landblock that is all water.
    OpenSea,
    /// A room's floor, wall or ceiling.
    Room,
    /// A building, a static, scenery or furniture.
    #[non_exhaustive]
    Thing {
        /// Which of those.
        kind: ThingKind,
        /// The id of its Setup or GfxObj.
        model: u32,
    },
    /// Another body.
    Body(BodyId),
    /// A place that is in no cell, such as a landblock that the files lack.
    Void,
    /// The barrier of a house that is [closed](crate::World::set_house_guests) to the mover.
    #[non_exhaustive]
    Barrier {
        /// The id of the house's object.
        house: u32,
    },
}

/// What a sweep did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Response {
    /// Nothing was in the way.
    Clear,
    /// It kept the part of the step that runs along the obstacle.
    Slid,
    /// It climbed onto the obstacle.
    SteppedUp,
    /// It came down on the obstacle.
    Landed,
    /// It kept back from a drop that is deeper than it steps down.
    HeldAtEdge,
    /// It kept off a slope that it cannot stand on.
    TooSteep,
    /// It went over an edge.
    Fell,
    /// It passed through something ethereal.
    PassedThrough,
    /// It stayed where the step began.
    Blocked,
}

/// One thing that happened in a sweep. It prints in plain words.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepStep {
    /// Where the body was when the step began.
    pub position: Position,
    /// What it did.
    pub response: Response,
    /// What it met.
    pub obstacle: Option<Obstacle>,
    /// The corners of the obstacle's polygon if it has one, in the same axes as `position`.
    pub outline: Vec<Vec3>,
}

impl fmt::Display for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Terrain => f.write_str("the terrain"),
            Self::OpenSea => f.write_str("the open sea"),
            Self::Room => f.write_str("the room"),
            Self::Thing { kind, model } => {
                let kind = match kind {
                    ThingKind::Building => "building",
                    ThingKind::Static => "static",
                    ThingKind::Scenery => "scenery",
                    ThingKind::Furniture => "furniture",
                };
                write!(f, "{kind} 0x{model:08X}")
            }
            Self::Body(id) => write!(f, "{id}"),
            Self::Void => f.write_str("the end of the world"),
            Self::Barrier { house } => write!(f, "the barrier of house 0x{house:08X}"),
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const POINTS: [&str; 8] = [
            "north",
            "north-east",
            "east",
            "south-east",
            "south",
            "south-west",
            "west",
            "north-west",
        ];
        let Self { cell, surface, polygon, normal } = self;
        let facing = POINTS[((normal.heading() + 22.5) / 45.0) as usize % 8];
        let slope = libm::acosf(normal.z.clamp(-1.0, 1.0)).to_degrees();
        match (surface, polygon) {
            (Surface::Terrain, _) if slope >= 0.5 => {
                write!(f, "{surface}, a {slope:.0}° slope facing {facing},")?;
            }
            (_, None) => write!(f, "{surface}")?,
            (_, Some(polygon)) => {
                match normal.z {
                    z if z >= Plane::WALKABLE_Z => write!(f, "a floor")?,
                    z if z > Plane::LANDABLE_Z => write!(f, "a {slope:.0}° slope facing {facing}")?,
                    z if z > -Plane::WALKABLE_Z => write!(f, "a wall facing {facing}")?,
                    _ => write!(f, "a ceiling")?,
                }
                write!(f, " (polygon {polygon} of {surface})")?;
            }
        }
        write!(f, " in cell {cell}")
    }
}

impl fmt::Display for SweepStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_floor = self.obstacle.is_some_and(|it| it.normal.z >= Plane::WALKABLE_Z);
        let (alone, with) = match self.response {
            Response::Clear => ("moved freely", "moved past"),
            Response::Slid => ("slid", "slid along"),
            Response::SteppedUp if is_floor => ("stepped up", "stepped up onto"),
            Response::SteppedUp => ("stepped up", "stepped up over"),
            Response::Landed if is_floor => ("landed", "landed on"),
            Response::Landed => ("landed", "came down against"),
            Response::HeldAtEdge => ("held back from a drop", "held at the edge of"),
            Response::TooSteep => ("too steep", "too steep to walk:"),
            Response::Fell => ("went over an edge", "went over the edge of"),
            Response::PassedThrough => ("passed through", "passed through"),
            Response::Blocked => {
                ("still heading straight into the wall or slope that it hit", "blocked by")
            }
        };
        match &self.obstacle {
            Some(obstacle) => write!(f, "{with} {obstacle}"),
            None => f.write_str(alone),
        }
    }
}
