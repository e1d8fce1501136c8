//! What a step does about a hit: it climbs, slides, lands or stops.

use super::explain::Struck;
use super::walk::OFF_GROUND_STEP;
use super::{Probe, Response, Stance, Sweep, Verdict};
use crate::geometry::Plane;
use crate::space::{EPSILON, Vec3};

impl<'a> Sweep<'a> {
    pub(super) fn block(&mut self, struck: &Struck) -> Verdict {
        self.normal = Some(struck.normal);
        self.note(struck, Response::Blocked);
        Verdict::Blocked
    }

    /// From here on, this step looks for something for the foot to rest on.
    pub(super) fn begin_landing(&mut self, struck: &Struck<'a>) -> Verdict {
        if self.mover.traits.is_missile {
            return self.block(struck);
        }
        (self.probe, self.share, self.least_up) = (Probe::Land, 1.0, Plane::LANDABLE_Z);
        self.landing = Some((*struck, self.at));
        Verdict::Moved
    }

    pub(super) fn step_up_or_slide(&mut self, struck: &Struck) -> Verdict {
        let (height, least_up) = match self.stance {
            Stance::Standing => (self.mover.step_up, Plane::WALKABLE_Z),
            _ => (OFF_GROUND_STEP, Plane::LANDABLE_Z),
        };
        let before = self.at;
        (self.contact, self.least_up) = (None, least_up);
        let has_climbed = self.finds_ground(height) && self.fits();
        self.rest = None;
        if has_climbed {
            self.note(struck, Response::SteppedUp);
            return Verdict::Clear;
        }
        (self.at, self.contact) = (before, None);
        self.slide(struck, 0)
    }

    /// Keeps the part of the step that runs along both the obstacle and the ground. `limb` is the
    /// index of the arm whose sphere hit.
    pub(super) fn slide(&mut self, struck: &Struck, limb: usize) -> Verdict {
        let verdict = self.slide_along(struck.normal, limb);
        self.note(
            struck,
            if verdict == Verdict::Slid { Response::Slid } else { Response::Blocked },
        );
        verdict
    }

    pub(super) fn slide_along(&mut self, wall: Vec3, limb: usize) -> Verdict {
        self.normal = Some(wall);
        let step =
            (self.at.origin + self.at.arms[limb]) - (self.from.origin + self.from.arms[limb]);
        let ground = self.contact.or(self.last_contact).map_or(Vec3::Z, |c| c.plane.normal);
        if let Some(kept) = along_crease(step, wall, ground) {
            if kept.length_squared() < EPSILON {
                return Verdict::Blocked;
            }
            self.at.origin += kept - step;
        } else if wall.dot(ground) >= 0.0 {
            self.at.origin -= wall * wall.dot(step);
        } else {
            self.normal = (-step).try_normalize().or(self.normal);
            return Verdict::Blocked;
        }
        Verdict::Slid
    }
}

/// The part of `step` that runs along two surfaces. `None` if they are parallel.
#[inline]
pub(super) fn along_crease(step: Vec3, wall: Vec3, ground: Vec3) -> Option<Vec3> {
    let crease = wall.cross(ground);
    (crease.length_squared() >= EPSILON)
        .then(|| crease * (crease.dot(step) / crease.length_squared()))
}
