//! Cuts a move into steps, bends each along what the body already touches, and keeps or undoes it.

use super::explain::Struck;
use super::{Contact, Mover, Outcome, Response, Stance, Surface, Sweep, Verdict};
use crate::geometry::Plane;
use crate::space::{EPSILON, Quat, Vec3};

/// Why a sweep has no outcome. The body stays where it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// Nothing was left of the first step once it was bent.
    Stuck,
    /// It would end in no cell.
    Void,
    /// It would take more than [`MOST_STEPS`].
    TooFar,
}

/// A step is at most the foot's radius long, or this long for a smaller foot.
const SHORTEST_STRIDE: f32 = 0.001;
/// More than the smallest body needs for its longest tick at top speed.
const MOST_STEPS: f32 = 200_000.0;

impl Sweep<'_> {
    /// The longest move that a query takes, in the mover's radii.
    pub(crate) const MOST_STEPS: f32 = 1000.0;

    /// As [`Self::advance`], for a body's own step. Where a sweep fails, retail leaves the body as
    /// it was, and so one that is not standing can hang there for good. Here it comes down.
    pub(crate) fn advance_or_fall(&mut self, by: Vec3, rotation: Quat) -> Result<Outcome, Failure> {
        let is_loose = self.stance != Stance::Standing;
        match self.advance(by, rotation) {
            // It stands if its ground is walkable, and otherwise tries again without the wall.
            Err(Failure::Stuck) if is_loose && self.mover.has_gravity => {
                self.is_stopped = Stance::on(self.contact) == Stance::Standing;
                (self.sliding, self.at) = (None, self.from);
                self.find_cells();
                self.count_stall(self.stalls > 0);
            }
            // The end of the world is a wall.
            Err(Failure::Void) if is_loose => {
                self.normal = self.obstacle.map(|void| void.normal);
                (self.contact, self.is_stopped, self.hit_map) = (None, true, true);
                self.end_step(Verdict::Blocked);
            }
            swept => return swept,
        }
        self.from.turn(self.mover, rotation);
        Ok(self.outcome())
    }

    /// Moves `by` metres in world axes, turning to `rotation` on the way.
    pub(crate) fn advance(&mut self, by: Vec3, rotation: Quat) -> Result<Outcome, Failure> {
        let (steps, stride) = strides(by, self.mover).ok_or(Failure::TooFar)?;
        let first_rotation = self.from.rotation;
        self.company.expect_move(self.from.origin, by, self.mover.girth(rotation));
        if self.mover.turns_freely || by == Vec3::ZERO {
            self.from.turn(self.mover, rotation);
            self.at = self.from;
        }
        if by == Vec3::ZERO {
            self.find_cells();
            return Ok(self.outcome());
        }

        for step in 1..=steps {
            let bent = bend(stride, self.contact, self.sliding);
            self.sliding = self.sliding.filter(|wall| stride.dot(*wall) < 0.0);
            if !(EPSILON * EPSILON..f32::INFINITY).contains(&bent.length_squared()) {
                if step == 1 {
                    self.note_open(Response::Blocked);
                    return Err(Failure::Stuck);
                }
                break;
            }
            if !self.mover.turns_freely {
                let share = step as f32 / steps as f32;
                let turn =
                    if step < steps { first_rotation.slerp(rotation, share) } else { rotation };
                self.at.turn(self.mover, turn);
            }
            if let Some(contact) = self.contact {
                self.at.origin.z +=
                    lift_clear_of(contact, self.from.foot(), self.mover.foot.radius);
            }
            (self.sliding, self.contact) = (None, None);
            self.at.origin += bent;

            let verdict = self.settle();
            if verdict == Verdict::Clear && self.at.site.is_none() {
                let cell = self.position_of(&self.from).cell;
                let back = (-bent).try_normalize().unwrap_or(Vec3::Z);
                self.note(&Struck::new(cell, Surface::Void, back), Response::Blocked);
                return Err(Failure::Void);
            }
            self.end_step(verdict);
            if self.stalls > 0 || self.mover.traits.is_missile && self.normal.is_some() {
                break;
            }
        }
        Ok(self.outcome())
    }

    /// How far a sweep that failed had got.
    pub(crate) fn last_good(&mut self) -> Outcome {
        self.contact = self.last_contact;
        self.outcome()
    }

    #[inline]
    fn end_step(&mut self, verdict: Verdict) {
        let is_stalled = if verdict == Verdict::Clear {
            self.note_open(Response::Clear);
            let (from, at) = (&self.from, &self.at);
            let is_stalled = at.origin.is_near(from.origin)
                && at.site == from.site
                && at.rotation.is_near(from.rotation);
            self.from = self.at;
            is_stalled
        } else {
            self.undo_step()
        };
        if let Some(normal) = self.normal {
            self.sliding = normal.with_z(0.0).try_normalize();
        }
        if self.mover.has_gravity {
            self.count_stall(is_stalled);
        }
        (self.last_contact, self.stance) = (self.contact, Stance::on(self.contact));
    }

    fn count_stall(&mut self, is_stalled: bool) {
        self.stalls = if is_stalled { self.stalls + 1 } else { 0 };
        if self.stalls > 2 {
            self.give_floor();
        }
    }

    /// Returns whether the body is left with nothing to stand on.
    fn undo_step(&mut self) -> bool {
        let mut stands = false;
        if let Some(last) = self.last_contact {
            self.is_stopped = true;
            if last.plane.distance(self.from.foot()).abs() < self.mover.foot.radius + EPSILON {
                self.contact = Some(last);
                stands = self.stance == Stance::Standing;
            }
        }
        self.normal.get_or_insert(Vec3::Z);
        self.at = self.from;
        self.find_cells();
        !stands
    }

    /// A body that is wedged so that it cannot fall stands where it is.
    #[cold]
    fn give_floor(&mut self) {
        let underside = self.from.foot() - Vec3::Z * self.mover.foot.radius;
        self.contact = Some(Contact { plane: Plane::new(Vec3::Z, underside), is_firm: true });
        if self.stance == Stance::Airborne {
            (self.normal, self.hit_map) = (Some(Vec3::Z), true);
        }
    }
}

/// Cuts a move into equal steps of at most the foot's radius. `None` if they are too many.
#[inline(always)]
pub(super) fn strides(by: Vec3, mover: &Mover) -> Option<(u32, Vec3)> {
    let radius = mover.foot.radius.max(SHORTEST_STRIDE);
    if by.length_squared() <= radius * radius {
        return Some((1, by));
    }
    let needed = Some(by.length() / radius).filter(|n| (0.0..=MOST_STEPS).contains(n))?;
    let steps = needed as u32 + u32::from((needed as u32 as f32) < needed);
    Some((steps, by * (1.0 / steps as f32)))
}

/// What is left of `stride` along the ground and the last wall.
#[inline(always)]
pub(super) fn bend(stride: Vec3, contact: Option<Contact>, wall: Option<Vec3>) -> Vec3 {
    let wall = wall.filter(|wall| stride.dot(*wall) < 0.0);
    match (contact.map(|contact| contact.plane.normal), wall) {
        (None, None) => stride,
        (None, Some(wall)) => stride - wall * stride.dot(wall),
        (Some(ground), Some(wall)) => (ground.cross(wall).try_normalize())
            .map_or(Vec3::ZERO, |crease| crease * crease.dot(stride)),
        (Some(ground), None) => match stride.dot(ground) {
            into if into <= 0.0 => stride - ground * into,
            _ if ground.z.abs() <= EPSILON => stride,
            _ => stride.with_z(-(stride.x * ground.x + stride.y * ground.y) / ground.z),
        },
    }
}

/// Terrain holds the foot by its lowest point, so on a slope the sphere dips into it. This is how
/// far it is raised before a step.
#[inline(always)]
pub(super) fn lift_clear_of(Contact { plane, is_firm }: Contact, foot: Vec3, radius: f32) -> f32 {
    let distance = plane.distance(foot);
    if !(is_firm && distance < radius - EPSILON) {
        return 0.0;
    }
    Some((radius - distance) / plane.normal.z).filter(|lift| lift.abs() < radius).unwrap_or(0.0)
}
