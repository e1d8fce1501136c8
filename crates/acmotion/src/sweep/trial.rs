//! The pose that a sweep is testing, and the ground under it.

use super::hits::{Face, Owner, Struck};
use super::{LevelFloor, Mover};
use crate::geometry::{Patch, Plane, Sphere};
use crate::map::CellRef;
use crate::space::{EPSILON, LandblockId, Position, Quat, Vec3};

/// What a body keeps from one sweep to the next. Its parts are whole words, so that it copies fast.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)] // For `Body::prefetch`.
pub(crate) struct ContactState {
    pub(crate) ground: GroundState,
    /// In the axes of the body's landblock.
    pub(crate) contact: Option<Contact>,
    /// The level unit normal of what the body last ran into.
    pub(crate) sliding: Option<Vec3>,
    /// How many substeps in a row the body has failed to fall.
    pub(crate) stalls: u32,
    pub(crate) level_floor: Option<LevelFloor>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub(crate) enum GroundState {
    #[default]
    Airborne,
    /// In contact, but not held up.
    Touching,
    Standing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Contact {
    pub(crate) plane: Plane,
    pub(crate) firmness: Firmness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub(crate) enum Firmness {
    /// In water, or on a round shape.
    Soft,
    /// The foot is kept a radius clear of the plane.
    Firm,
}

/// A point of the mover.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Point {
    /// The centre of the lower sphere.
    Foot,
    /// The centre of the upper sphere, or of the only one.
    Head,
    /// The bottom of the lower sphere, in the mover's own axes.
    Underside,
}

/// A place and a rotation for the mover.
#[derive(Clone, Copy)]
pub(super) struct TrialPose<'a> {
    /// `None` when no cell holds the foot.
    pub(super) cell: Option<CellRef<'a>>,
    pub(super) origin: Vec3,
    pub(super) rotation: Quat,
    /// From the origin to each [`Point`].
    pub(super) offsets: [Vec3; 3],
}

/// The part of a pose that a probe can change.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub(super) cell: Option<CellRef<'a>>,
    pub(super) origin: Vec3,
}

/// The polygon that the foot was last set down on.
#[derive(Clone, Copy)]
pub(super) struct Rest<'a> {
    pub(super) face: Face<'a>,
    pub(super) owner: Owner,
    /// In the axes of the polygon's mesh.
    pub(super) foot: Sphere,
}

/// A polygon that was touched without being approached. It counts only if nothing else is hit.
#[derive(Clone, Copy)]
pub(super) struct Graze<'a> {
    pub(super) struck: Struck<'a>,
    pub(super) by: Point,
}

pub(super) struct Trial<'a> {
    /// Where the substep began.
    pub(super) from: TrialPose<'a>,
    /// The pose under test.
    pub(super) at: TrialPose<'a>,
    /// At the start of the substep, as is `last_contact`.
    pub(super) ground: GroundState,
    pub(super) last_contact: Option<Contact>,
    /// What the pose under test has been found to touch.
    pub(super) contact: Option<Contact>,
    pub(super) rest: Option<Rest<'a>>,
    pub(super) graze: Option<Graze<'a>>,
    /// Whether a mover with one sphere has grazed a polygon in this substep, which it ignores.
    pub(super) has_ignored_graze: bool,
    /// As in [`ContactState`], as is `stalls`.
    pub(super) sliding: Option<Vec3>,
    pub(super) stalls: u32,
}

impl<'a> Trial<'a> {
    #[inline]
    pub(super) fn new(start: TrialPose<'a>) -> Self {
        Self {
            from: start,
            at: start,
            ground: GroundState::Airborne,
            last_contact: None,
            contact: None,
            rest: None,
            graze: None,
            has_ignored_graze: false,
            sliding: None,
            stalls: 0,
        }
    }

    #[inline]
    pub(super) fn resume(&mut self, state: &ContactState, velocity: Vec3) {
        (self.last_contact, self.sliding, self.stalls) =
            (state.contact, state.sliding, state.stalls);
        if state.contact.is_some_and(|contact| contact.is_kept_at(velocity)) {
            (self.contact, self.ground) = (state.contact, state.ground);
        }
    }

    /// Goes back to an earlier place, with no contact.
    #[inline]
    pub(super) fn restore(&mut self, place: Place<'a>) {
        self.at.go_to(place);
        self.contact = None;
    }

    /// How far a point has moved since the substep began.
    #[inline]
    pub(super) fn movement(&self, point: Point) -> Vec3 {
        self.at.point(point) - self.from.point(point)
    }

    #[inline]
    pub(super) fn is_standing(&self) -> bool {
        self.ground == GroundState::Standing
    }

    #[inline]
    pub(super) fn is_airborne(&self) -> bool {
        self.ground == GroundState::Airborne
    }
}

impl<'a> TrialPose<'a> {
    #[inline]
    pub(super) fn new(mover: &Mover, position: &Position, cell: CellRef<'a>) -> Self {
        let Position { origin, rotation, .. } = *position;
        Self { cell: Some(cell), origin, rotation, offsets: mover.sphere_offsets(rotation) }
    }

    #[inline]
    pub(super) fn point(&self, point: Point) -> Vec3 {
        self.origin + self.offsets[point as usize]
    }

    #[inline]
    pub(super) fn foot(&self, mover: &Mover) -> Sphere {
        Sphere::new(self.point(Point::Foot), mover.foot.radius)
    }

    #[inline]
    pub(super) fn head(&self, mover: &Mover) -> Option<Sphere> {
        mover.head.map(|head| Sphere::new(self.point(Point::Head), head.radius))
    }

    #[inline]
    pub(super) fn turn(&mut self, mover: &Mover, rotation: Quat) {
        if !(mover.is_straight && self.rotation.is_upright() && rotation.is_upright()) {
            self.offsets = mover.sphere_offsets(rotation);
        }
        self.rotation = rotation;
    }

    #[inline]
    pub(super) fn place(&self) -> Place<'a> {
        Place { cell: self.cell, origin: self.origin }
    }

    #[inline]
    pub(super) fn go_to(&mut self, place: Place<'a>) {
        (self.cell, self.origin) = (place.cell, place.origin);
    }

    /// In the axes of its own cell's landblock.
    #[inline]
    pub(super) fn position(&self, home: LandblockId) -> Position {
        let Self { cell, origin, rotation, .. } = *self;
        match cell {
            Some(cell) => {
                Position { cell: cell.id, origin: origin - cell.shift_from(home), rotation }
            }
            None => Position { cell: home.cell(1), origin, rotation },
        }
    }
}

impl Contact {
    #[inline]
    pub(super) fn on_terrain(Patch { plane, depth }: Patch) -> Self {
        Self { plane, firmness: if depth == 0.0 { Firmness::Firm } else { Firmness::Soft } }
    }

    /// A body whose `velocity` leaves its ground starts its sweep in the air.
    #[inline]
    pub(super) fn is_kept_at(&self, velocity: Vec3) -> bool {
        velocity.dot(self.plane.normal) <= EPSILON
    }
}

impl GroundState {
    #[inline]
    pub(super) fn on(contact: Option<Contact>) -> Self {
        match contact {
            None => Self::Airborne,
            Some(contact) if contact.plane.is_walkable() => Self::Standing,
            Some(_) => Self::Touching,
        }
    }
}
