//! Walking by the sweep alone, which is much quicker than a body.

use acmotion::geometry::Plane;
use acmotion::{Obstacle, Position, Vec3};

use crate::Result;
use crate::scene::Scene;

/// It aims again after so many of the walker's radii, as a slope turns it aside.
const PIECE: f32 = 8.0;
/// It has arrived within this share of its radius.
const THERE: f32 = 0.08;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Contact {
    Slide,
    Stop,
}

pub(super) struct Stride {
    /// The last place where it stood.
    pub end: Position,
    /// Whether it got all the way without being held back.
    pub is_clear: bool,
    /// Whether it was held at the edge of its floor, or went over it.
    pub met_edge: bool,
}

/// Walks toward the place that is `by` away as seen from above, on whatever floor it finds.
pub(super) fn stride(
    scene: &mut Scene,
    from: Position,
    by: Vec3,
    contact: Contact,
) -> Result<Stride> {
    let radius = scene.mover.radius();
    let (mut stride, mut left) =
        (Stride { end: from, is_clear: true, met_edge: false }, by.with_z(0.0));
    while left.length() > THERE * radius {
        let (distance, piece) = (left.length(), left.length().min(PIECE * radius));
        scene.furnish(stride.end.cell.landblock());
        let moved = scene.furnished.resolve(&scene.mover, stride.end, left * (piece / distance))?;
        if moved.on_ground {
            left -= stride.end.offset_to(&moved.position).with_z(0.0);
            stride.end = moved.position;
        }
        let is_floor = |it: Obstacle| it.normal.z >= Plane::WALKABLE_Z;
        stride.met_edge |= !moved.on_ground || moved.obstacle.is_some_and(is_floor);
        let has_stalled = distance - left.length() < 0.2 * piece;
        stride.is_clear &= moved.obstacle.is_none() && !has_stalled;
        if has_stalled || !stride.is_clear && contact == Contact::Stop {
            break;
        }
    }
    Ok(stride)
}

/// Whether a walk straight at `to` ends there, and not above or below it.
pub(super) fn reaches(
    scene: &mut Scene,
    from: Position,
    to: &Position,
    contact: Contact,
) -> Result<bool> {
    let stride = stride(scene, from, from.offset_to(to), contact)?;
    Ok((stride.is_clear || contact == Contact::Slide) && is_at(scene, &stride.end, to))
}

pub(super) fn is_at(scene: &Scene, at: &Position, place: &Position) -> bool {
    let (left, radius) = (at.offset_to(place), scene.mover.radius());
    left.with_z(0.0).length() <= 2.0 * THERE * radius && left.z.abs() < radius
}
