//! What a substep does about a hit: it steps up, slides, lands or stops.

use super::hits::Struck;
use super::trial::Point;
use super::{Descent, Probe, Response, Sweep, Verdict};
use crate::geometry::Plane;
use crate::space::{EPSILON, Vec3};

impl<'a> Sweep<'a> {
    pub(super) fn block(&mut self, struck: &Struck) -> Verdict {
        self.hits.normal = Some(struck.normal);
        self.note(struck, Response::Blocked);
        Verdict::Blocked
    }

    /// Changes the `probe`, so that the rest of this substep looks for something to rest the foot on.
    pub(super) fn begin_landing(&mut self, probe: &mut Probe<'a>, struck: &Struck<'a>) -> Verdict {
        if self.scene.mover.filter.is_missile {
            return self.block(struck);
        }
        let descent = Descent::new(Plane::LANDABLE_Z);
        *probe = Probe::Land { descent, struck: *struck, hit_at: self.trial.at.place() };
        Verdict::Moved
    }

    /// The step-up rule. A foot that has run into something is lifted by as much as the mover's
    /// step-up height. If it then rests on walkable ground and the body fits, the hit is no obstacle.
    ///
    /// The height is `Mover::step_up`, or less off walkable ground: see `ground_search`.
    /// A polygon lifts the foot by up to [`Plane::LONGEST_BACKING`] times that height. A round shape
    /// that is higher than the step is not tried at all.
    pub(super) fn step_up_or_slide(&mut self, struck: &Struck) -> Verdict {
        let (search, before) =
            (self.ground_search(self.scene.mover.step_up), self.trial.at.place());
        self.trial.contact = None;
        let has_climbed = !self.has_only_level_floor() && self.finds_ground(search) && self.fits();
        self.trial.rest = None;
        if has_climbed {
            self.note(struck, Response::SteppedUp);
            return Verdict::Clear;
        }
        self.trial.restore(before);
        self.slide(struck, Point::Foot)
    }

    /// Keeps the part of the movement of `point` that runs along both the obstacle and the ground.
    pub(super) fn slide(&mut self, struck: &Struck, point: Point) -> Verdict {
        let verdict = self.slide_along(struck.normal, point);
        let response = if verdict == Verdict::Slid { Response::Slid } else { Response::Blocked };
        self.note(struck, response);
        verdict
    }

    #[inline]
    pub(super) fn slide_along(&mut self, wall: Vec3, point: Point) -> Verdict {
        let Self { trial, hits, .. } = self;
        hits.normal = Some(wall);
        let movement = trial.movement(point);
        let contact = trial.contact.as_ref().or(trial.last_contact.as_ref());
        let ground = contact.map_or(Vec3::Z, |contact| contact.plane.normal);
        let crease = wall.cross(ground);
        if crease.length_squared() >= EPSILON {
            let kept = crease * (crease.dot(movement) / crease.length_squared());
            if kept.length_squared() < EPSILON {
                return Verdict::Blocked;
            }
            trial.at.origin += kept - movement;
        } else if wall.dot(ground) >= 0.0 {
            trial.at.origin -= wall * wall.dot(movement);
        } else {
            hits.normal = (-movement).try_normalize().or(hits.normal);
            return Verdict::Blocked;
        }
        Verdict::Slid
    }
}
