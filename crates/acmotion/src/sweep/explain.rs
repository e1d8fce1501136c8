//! Why a body stopped: what a sweep hit, and what it did about it.

use std::fmt;

use super::Sweep;
use crate::geometry::{Axes, Plane, Polygon};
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
}

/// What a sweep did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Response {
    /// It took the step, and met nothing.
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

/// An obstacle while the sweep deals with it.
#[derive(Clone, Copy)]
pub(super) struct Struck<'a> {
    pub(super) cell: CellId,
    pub(super) surface: Surface,
    pub(super) normal: Vec3,
    pub(super) face: Option<(&'a Polygon, Axes)>,
}

impl Struck<'_> {
    pub(super) fn new(cell: CellId, surface: Surface, normal: Vec3) -> Self {
        Self { cell, surface, normal, face: None }
    }
}

impl Sweep<'_> {
    /// Notes what the sweep did about an obstacle.
    pub(super) fn note(&mut self, struck: &Struck, response: Response) {
        let holds_back =
            !matches!(response, Response::SteppedUp | Response::Landed | Response::PassedThrough);
        let (struck, response) = match self.crowding.take() {
            // The sill of a shut door is met first, and would have been climbed but for the door.
            Some((cell, body)) if holds_back && body != struck.surface => {
                let back = (self.from.origin - self.at.origin).with_z(0.0).try_normalize();
                (Struck::new(cell, body, back.unwrap_or(struck.normal)), Response::Blocked)
            }
            _ => (*struck, response),
        };
        let Struck { cell, surface, normal, face } = struck;
        let obstacle = Obstacle { cell, surface, normal, polygon: face.map(|(face, _)| face.id) };
        if holds_back {
            self.obstacle = Some(obstacle);
        }
        if self.log.is_some() {
            let shift = self.from.site.map_or(Vec3::ZERO, |site| site.shift_from(self.home));
            let corners = face.iter().flat_map(|(f, axes)| f.corners().map(|c| axes.point_out(c)));
            self.record(response, Some(obstacle), corners.map(|corner| corner - shift).collect());
        }
    }

    /// Notes a step, or a part of one, that met no obstacle.
    #[inline]
    pub(super) fn note_open(&mut self, response: Response) {
        if self.log.is_some() {
            self.record(response, None, Vec::new());
        }
    }

    #[cold]
    fn record(&mut self, response: Response, obstacle: Option<Obstacle>, outline: Vec<Vec3>) {
        let step =
            SweepStep { position: self.position_of(&self.from), response, obstacle, outline };
        let Some(log) = &mut self.log else { return };
        // A step is tried several times over, and is only called clear if it had no incident.
        let mut same_step = log.iter().rev().take_while(|told| told.position == step.position);
        if !same_step.any(|told| response == Response::Clear || *told == step) {
            log.push(step);
        }
    }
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
        let (alone, with) = match self.response {
            Response::Clear => ("moved freely", "moved past"),
            Response::Slid => ("slid", "slid along"),
            Response::SteppedUp => ("stepped up", "stepped up over"),
            Response::Landed => ("landed", "landed after meeting"),
            Response::HeldAtEdge => ("held back from a drop", "held at the edge of"),
            Response::TooSteep => ("too steep", "too steep to walk:"),
            Response::Fell => ("went over an edge", "went over the edge of"),
            Response::PassedThrough => ("passed through", "passed through"),
            Response::Blocked => ("blocked by what it ran into before", "blocked by"),
        };
        match &self.obstacle {
            Some(obstacle) => write!(f, "{with} {obstacle}"),
            None => f.write_str(alone),
        }
    }
}
