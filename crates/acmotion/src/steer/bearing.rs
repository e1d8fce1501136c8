//! Headings and distances, as steering measures them. Headings are degrees clockwise from north.

use crate::Position;
use crate::space::EPSILON;

/// The upright cylinder that a body counts as, from its origin up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Size {
    pub radius: f32,
    pub height: f32,
}

/// The gap between two cylinders, which is negative where they overlap. Retail takes the distance
/// of their origins, height included, for the horizontal one.
pub(crate) fn gap(from: &Position, from_size: Size, to: &Position, to_size: Size) -> f32 {
    let offset = from.offset_to(to);
    let across = offset.length() - (from_size.radius + to_size.radius);
    let up = if offset.z >= 0.0 { offset.z - from_size.height } else { -offset.z - to_size.height };
    match (across > 0.0, up > 0.0) {
        (true, true) => (across * across + up * up).sqrt(),
        (true, false) => across,
        (false, true) => up,
        (false, false) => -(across * across + up * up).sqrt(),
    }
}

/// The heading from one place to another, unless one is straight above the other.
pub(super) fn bearing(from: &Position, to: &Position) -> Option<f32> {
    let level = from.offset_to(to).with_z(0.0);
    (level.length() >= EPSILON).then(|| level.heading())
}

/// The same heading, from 0 up to 360.
pub(super) fn wrapped(degrees: f32) -> f32 {
    let rest = libm::fmodf(degrees, 360.0);
    let heading = if rest < 0.0 { rest + 360.0 } else { rest };
    if heading < 360.0 { heading } else { 0.0 }
}

/// The clockwise turn from one heading to another, from 0 up to 360.
pub(super) fn clockwise(from: f32, to: f32) -> f32 {
    match to - from {
        turn if turn.abs() <= EPSILON => 0.0,
        turn if turn < 0.0 => turn + 360.0,
        turn => turn,
    }
}
