//! Cuts a move into substeps, bends each along what the body already touches, and keeps or undoes it.

use super::hits::Owner;
use super::neighbourhood::OwnStep;
use super::trial::Point;
use super::{Contact, Firmness, GroundState, Mover, Response, Surface, Sweep, Verdict};
use crate::geometry::{Plane, Sphere};
use crate::space::{CellId, EPSILON, Quat, Vec3};

/// Why a sweep has no result. The body stays where it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// Nothing was left of the first substep once it was bent.
    Stuck,
    /// It would end in no cell.
    Void,
    /// It would take more than [`MOST_SUBSTEPS`].
    TooFar,
}

/// A substep is at most the foot's radius long, or this long for a smaller foot.
const SHORTEST_STRIDE: f32 = 0.001;
/// More than the smallest body needs for its longest tick at top speed.
const MOST_SUBSTEPS: f32 = 200_000.0;

/// How far sideways a body's own move of `length` metres from `cell` may take its origin, even for a
/// test. Islands rely on this bound, so the sweep blocks a pose beyond it.
///
/// Steep terrain doubles a substep twice, and a slide on a slope turns a little of a rise sideways.
#[inline]
pub(crate) fn farthest_reach(mover: &Mover, cell: CellId, length: f32) -> f32 {
    let radius = mover.longest_stride();
    let doubling = if cell.is_indoors() { 0.0 } else { 3.0 * length.min(radius) };
    1.1 * length + doubling + 0.5 * radius + 0.02
}

impl Mover {
    #[inline]
    fn longest_stride(&self) -> f32 {
        if self.foot.radius > SHORTEST_STRIDE { self.foot.radius } else { SHORTEST_STRIDE }
    }
}

impl Sweep<'_> {
    /// The longest move that a query takes, in the mover's radii.
    pub(crate) const LONGEST_QUERY: f32 = 1000.0;

    /// As [`Self::advance`], for a body's own step from `cell`. Where a sweep fails, retail leaves the
    /// body as it was, and so one that is not standing can hang there for good. Here it comes down.
    #[inline]
    pub(crate) fn advance_or_fall(
        &mut self,
        cell: CellId,
        by: Vec3,
        rotation: Quat,
    ) -> Result<(), Failure> {
        self.near.step =
            Some(OwnStep { cell, origin: self.trial.from.origin, length: by.length() });
        let is_loose = !self.trial.is_standing();
        match self.advance(by, rotation) {
            Err(failure) if is_loose => self.come_down(failure, rotation),
            swept => swept,
        }
    }

    #[cold]
    fn come_down(&mut self, failure: Failure, rotation: Quat) -> Result<(), Failure> {
        let Self { scene, near, trial, hits } = self;
        match failure {
            // The body stands if its ground is walkable, and otherwise tries again without the wall.
            Failure::Stuck if scene.mover.has_gravity => {
                hits.is_stopped = GroundState::on(trial.contact) == GroundState::Standing;
                (trial.sliding, trial.at) = (None, trial.from);
                near.list_cells(scene, &trial.at);
                self.count_stall(self.trial.stalls > 0);
            }
            // The end of the world is a wall.
            Failure::Void => {
                hits.normal = hits.obstacle.map(|void| void.normal);
                (trial.contact, hits.is_stopped, hits.hit_map) = (None, true, true);
                self.end_substep(Verdict::Blocked);
            }
            Failure::Stuck | Failure::TooFar => return Err(failure),
        }
        self.trial.from.turn(self.scene.mover, rotation);
        Ok(())
    }

    /// Moves `by` metres in world axes, turning to `rotation` on the way. [`Self::result`] then says
    /// where to.
    #[inline]
    pub(crate) fn advance(&mut self, by: Vec3, rotation: Quat) -> Result<(), Failure> {
        let (mover, length) = (self.scene.mover, by.length());
        let (count, stride) = substeps(by, mover).ok_or(Failure::TooFar)?;
        let first_rotation = self.trial.from.rotation;
        if mover.turns_freely || by.is_zero() {
            self.trial.from.turn(mover, rotation);
            self.trial.at.turn(mover, rotation);
        }
        if by.is_zero() {
            self.near.list_cells(&self.scene, &self.trial.at);
            return Ok(());
        }

        self.near.gather_for_move(&self.scene, &self.trial, (by, length), rotation);
        for number in 1..count + 1 {
            let turn = match number < count && !mover.turns_freely {
                true => first_rotation.slerp(rotation, number as f32 / count as f32),
                false => rotation,
            };
            match self.take_substep(stride, turn) {
                Err(Failure::Stuck) if number == 1 => {
                    self.note_open(Response::Blocked);
                    return Err(Failure::Stuck);
                }
                Err(Failure::Stuck) => break,
                taken => taken?,
            }
            if self.trial.stalls > 0 || mover.filter.is_missile && self.hits.normal.is_some() {
                break;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn take_substep(&mut self, stride: Vec3, rotation: Quat) -> Result<(), Failure> {
        let (mover, trial) = (self.scene.mover, &mut self.trial);
        let (start, foot) = (trial.from.origin, trial.from.foot(mover));
        let Some((end, bent)) = aim(start, foot, stride, (trial.contact, trial.sliding)) else {
            trial.sliding = faced_wall(stride, trial.sliding);
            return Err(Failure::Stuck);
        };
        if !mover.turns_freely {
            trial.at.turn(mover, rotation);
        }
        (trial.at.origin, trial.sliding, trial.contact) = (end, None, None);

        let verdict = self.resolve_substep();
        if verdict == Verdict::Clear && self.trial.at.cell.is_none() {
            return Err(self.meet_void(bent));
        }
        self.end_substep(verdict);
        Ok(())
    }

    /// Makes [`Self::result`] say how far a sweep that failed had got.
    pub(crate) fn keep_last_substep(&mut self) {
        self.trial.contact = self.trial.last_contact;
    }

    #[cold]
    fn meet_void(&mut self, substep: Vec3) -> Failure {
        let owner =
            Owner { cell: self.trial.from.position(self.scene.home).cell, surface: Surface::Void };
        self.note(&owner.struck((-substep).try_normalize().unwrap_or(Vec3::Z)), Response::Blocked);
        Failure::Void
    }

    #[inline(always)]
    fn end_substep(&mut self, verdict: Verdict) {
        let is_stalled = if verdict == Verdict::Clear {
            self.note_open(Response::Clear);
            let (from, at) = (&self.trial.from, &self.trial.at);
            let is_stalled = at.origin.is_near(from.origin)
                && at.cell == from.cell
                && at.rotation.is_near(from.rotation);
            self.trial.from = self.trial.at;
            is_stalled
        } else {
            self.undo_substep()
        };
        if let Some(normal) = self.hits.normal {
            self.trial.sliding = normal.with_z(0.0).try_normalize();
        }
        if self.scene.mover.has_gravity {
            self.count_stall(is_stalled);
        }
        let trial = &mut self.trial;
        (trial.last_contact, trial.ground) = (trial.contact, GroundState::on(trial.contact));
    }

    /// Returns whether the body is left with nothing to stand on.
    fn undo_substep(&mut self) -> bool {
        let Self { scene, near, trial, hits } = self;
        let (foot, mut stands) = (trial.from.foot(scene.mover), false);
        if let Some(last) = trial.last_contact {
            hits.is_stopped = true;
            if last.plane.distance(foot.center).abs() < foot.radius + EPSILON {
                (trial.contact, stands) = (Some(last), trial.is_standing());
            }
        }
        hits.normal.get_or_insert(Vec3::Z);
        trial.at = trial.from;
        if !(near.cover(scene, &trial.at) && near.list_own_cell(&trial.at)) {
            near.list_cells(scene, &trial.at);
        }
        !stands
    }

    #[inline]
    fn count_stall(&mut self, is_stalled: bool) {
        self.trial.stalls = if is_stalled { self.trial.stalls + 1 } else { 0 };
        if self.trial.stalls > 2 {
            self.give_floor();
        }
    }

    /// A body that is wedged so that it cannot fall stands where it is.
    #[cold]
    fn give_floor(&mut self) {
        let bottom = self.trial.from.point(Point::Foot) - Vec3::Z * self.scene.mover.foot.radius;
        self.trial.contact =
            Some(Contact { plane: Plane::new(Vec3::Z, bottom), firmness: Firmness::Firm });
        if self.trial.is_airborne() {
            (self.hits.normal, self.hits.hit_map) = (Some(Vec3::Z), true);
        }
    }
}

/// Cuts a move into equal substeps of at most the foot's radius. `None` if they are too many.
#[inline]
pub(super) fn substeps(by: Vec3, mover: &Mover) -> Option<(u32, Vec3)> {
    let radius = mover.longest_stride();
    if by.length_squared() <= radius * radius {
        return Some((1, by));
    }
    let needed =
        Some(by.length() / radius).filter(|needed| (0.0..=MOST_SUBSTEPS).contains(needed))?;
    let count = needed as u32 + u32::from((needed as u32 as f32) < needed);
    Some((count, by * (1.0 / count as f32)))
}

/// Where a substep from `origin` is first tested, and its bent stride. `None` if too little is left of it.
#[inline(always)]
pub(super) fn aim(
    origin: Vec3,
    foot: Sphere,
    stride: Vec3,
    (contact, wall): (Option<Contact>, Option<Vec3>),
) -> Option<(Vec3, Vec3)> {
    let bent = bend(stride, contact, faced_wall(stride, wall));
    let z = contact.map_or(origin.z, |contact| origin.z + lift_clear_of(contact, foot));
    (EPSILON * EPSILON..f32::INFINITY)
        .contains(&bent.length_squared())
        .then(|| (origin.with_z(z) + bent, bent))
}

#[inline]
fn faced_wall(stride: Vec3, wall: Option<Vec3>) -> Option<Vec3> {
    wall.filter(|wall| stride.dot(*wall) < 0.0)
}

/// What is left of `stride` along the ground, and along a wall that it heads into.
#[inline]
fn bend(stride: Vec3, contact: Option<Contact>, wall: Option<Vec3>) -> Vec3 {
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

/// How far the foot is raised before a substep. Terrain holds a foot by its lowest point, so on a
/// slope the sphere dips into the ground.
#[inline]
fn lift_clear_of(Contact { plane, firmness }: Contact, Sphere { center, radius }: Sphere) -> f32 {
    let distance = plane.distance(center);
    if !(firmness == Firmness::Firm && distance < radius - EPSILON) {
        return 0.0;
    }
    Some((radius - distance) / plane.normal.z).filter(|lift| lift.abs() < radius).unwrap_or(0.0)
}
