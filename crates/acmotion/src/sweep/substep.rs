//! Resolves one substep: onto the ground if the body was walking, or to where it lands if it was not.

use super::hits::Struck;
use super::trial::{Graze, Point, Rest};
use super::{Descent, Edges, Place, Probe, Response, Sweep, Verdict};
use crate::geometry::Plane;
use crate::space::Vec3;

/// How far a body that is not on walkable ground steps up or down, in metres.
const OFF_GROUND_STEP: f32 = 0.04;
const TRIES: u32 = 3;

/// A search for ground above or below.
#[derive(Clone, Copy)]
pub(super) struct GroundSearch {
    pub(super) height: f32,
    /// The least z of the ground's normal.
    pub(super) least_up: f32,
}

/// What an edge does to a substep.
enum EdgeVerdict {
    /// The substep is over.
    Ends(Verdict),
    /// The substep is tested again, if there are tries left.
    Bends(Verdict),
}

impl<'a> Sweep<'a> {
    /// Tests the pose at the end of a substep, and lets obstacles move it, until it stands or fails.
    #[inline]
    pub(super) fn resolve_substep(&mut self) -> Verdict {
        (self.hits.crowding, self.trial.has_ignored_graze) = (None, false);
        let (mut probe, mut verdict) = (Probe::Move, Verdict::Clear);
        for _ in 0..TRIES {
            verdict = self.test_pose(&mut probe, TRIES);
            match verdict {
                Verdict::Blocked => return verdict,
                Verdict::Moved | Verdict::Slid => continue,
                Verdict::Clear => {}
            }
            if let Probe::Land { struck, hit_at, .. } = &probe {
                return self.end_landing(struck, *hit_at);
            }
            if let Some(&Graze { struck, by }) = self.trial.graze.as_ref() {
                self.trial.graze = None;
                verdict = match by {
                    Point::Foot => self.step_up_or_slide(&struck),
                    _ => self.slide(&struck, Point::Foot),
                };
                continue;
            }
            if self.trial.contact.is_some()
                || self.trial.is_airborne()
                || self.trial.at.cell.is_none()
                || self.scene.mover.filter.is_missile
            {
                return Verdict::Clear;
            }

            let (search, before) =
                (self.ground_search(self.scene.mover.step_down), self.trial.at.place());
            // This is `step_down`, behind a short cut for level floors.
            if self.keeps_to_ground(search) {
                return Verdict::Clear;
            }
            match self.meet_edge(before, search) {
                EdgeVerdict::Ends(last) => return last,
                EdgeVerdict::Bends(next) => verdict = next,
            }
        }
        verdict
    }

    /// A search of `height` for a mover on walkable ground, and of `OFF_GROUND_STEP` for any other.
    #[inline]
    pub(super) fn ground_search(&self, height: f32) -> GroundSearch {
        match self.trial.is_standing() {
            true => GroundSearch { height, least_up: Plane::WALKABLE_Z },
            false => GroundSearch { height: OFF_GROUND_STEP, least_up: Plane::LANDABLE_Z },
        }
    }

    fn end_landing(&mut self, struck: &Struck, hit_at: Place<'a>) -> Verdict {
        let has_landed = self.trial.contact.is_some()
            && self.ask_rarely(&mut Probe::Fit, TRIES) == Verdict::Clear;
        self.trial.rest = None;
        if has_landed {
            self.note(struck, Response::Landed);
            return Verdict::Clear;
        }
        self.trial.restore(hit_at);
        match self.trial.last_contact.take() {
            Some(_) => self.hits.is_stopped = true,
            None => self.hits.normal = Some(struck.normal),
        }
        self.note(struck, Response::Blocked);
        Verdict::Blocked
    }

    /// Lowers the mover onto ground on which it stands and fits. Returns whether there is any.
    #[inline(never)]
    pub(super) fn step_down(&mut self, search: GroundSearch) -> bool {
        let (height, times) = self.scene.mover.drops(search.height);
        let is_found = (0..times).any(|_| self.drop_by(GroundSearch { height, ..search }));
        if is_found {
            self.trial.rest = None;
        }
        is_found
    }

    #[inline]
    fn drop_by(&mut self, search: GroundSearch) -> bool {
        self.trial.at.origin.z -= search.height;
        self.finds_ground(search) && self.has_footing(search.least_up) && self.fits()
    }

    /// Lifts the foot by as much as the step's height, onto ground that it can rest on.
    #[inline(never)]
    pub(super) fn finds_ground(&mut self, GroundSearch { height, least_up }: GroundSearch) -> bool {
        self.trial.graze = None;
        self.ask(&mut Probe::Down { descent: Descent::new(least_up), height }, 5) == Verdict::Clear
            && self.trial.contact.is_some_and(|contact| contact.plane.normal.z >= least_up)
    }

    #[inline(never)]
    pub(super) fn fits(&mut self) -> bool {
        self.test_pose(&mut Probe::Fit, 1) == Verdict::Clear
    }

    /// Whether a walker that holds to edges has something under the middle of its foot.
    #[inline]
    fn has_footing(&mut self, least_up: f32) -> bool {
        let mover = self.scene.mover;
        if mover.edges != Edges::Hold || !self.trial.is_standing() {
            return true;
        }
        let Some(Rest { face, foot, .. }) = &mut self.trial.rest else { return true };
        foot.radius *= 0.5;
        if face.polygon.collision_time(*foot, face.axes.up()).is_some() {
            return true;
        }
        let before = self.trial.at.place();
        self.trial.at.origin.z -= mover.drops(mover.step_down).0;
        let verdict = self.ask_rarely(&mut Probe::Footing { least_up }, 1);
        self.trial.at.go_to(before);
        verdict != Verdict::Clear
    }

    /// The substep to `before` has no ground within the `search`'s height below it.
    #[cold]
    fn meet_edge(&mut self, before: Place<'a>, search: GroundSearch) -> EdgeVerdict {
        let (mover, lowered, found) = (self.scene.mover, self.trial.at, self.trial.contact);
        self.trial.restore(before);
        let steep = found.map(|contact| contact.plane.normal).filter(|n| n.z < search.least_up);
        let holds = match mover.edges {
            _ if !self.trial.is_standing() => false,
            Edges::Hold => true,
            Edges::Fall => false,
            Edges::HoldUphill => {
                let level = (before.origin - self.trial.from.origin).with_z(0.0);
                steep.is_some_and(|slope| slope.dot(level) < 0.0)
            }
        };
        let rest = self.trial.rest.take();
        if let (true, Some(slope)) = (holds, steep) {
            return EdgeVerdict::Bends(self.keep_off_slope(slope));
        }
        if !holds || rest.is_none() && found.is_some() {
            self.note_open(Response::Fell);
            return EdgeVerdict::Ends(Verdict::Clear);
        }

        // Nothing was touched below, so the edge is that of what the substep began on.
        let rest = rest.or_else(|| {
            let back = self.trial.from.point(Point::Foot) - lowered.point(Point::Foot);
            self.trial.at.go_to(Place { cell: lowered.cell, origin: lowered.origin + back });
            self.drop_by(GroundSearch { height: mover.drops(search.height).0, ..search });
            self.trial.restore(before);
            let rest = self.trial.rest.take()?;
            Some(Rest { foot: rest.face.outward().sphere_in(self.trial.at.foot(mover)), ..rest })
        });
        match rest.map(|rest| self.keep_to_polygon(&rest)) {
            Some(Verdict::Blocked) => EdgeVerdict::Ends(Verdict::Blocked),
            Some(verdict) => EdgeVerdict::Bends(verdict),
            None => {
                self.note(&self.hits.ground.struck(Vec3::Z), Response::HeldAtEdge);
                EdgeVerdict::Ends(Verdict::Blocked)
            }
        }
    }

    fn keep_off_slope(&mut self, slope: Vec3) -> Verdict {
        let ground = self.trial.last_contact.map_or(Vec3::Z, |contact| contact.plane.normal);
        let crease = slope.cross(ground);
        let Some(across) = Vec3::new(-crease.y, crease.x, 0.0).try_normalize() else {
            return Verdict::Clear;
        };
        // As in retail, a substep toward the slope is lengthened. That fails, and the next substep
        // slides along the normal.
        let over = across.dot(self.trial.movement(Point::Foot));
        self.trial.at.origin -= across * over.abs();
        self.hits.normal = Some(if over <= 0.0 { across } else { -across });
        self.note(&self.hits.ground.struck(slope), Response::TooSteep);
        Verdict::Moved
    }

    fn keep_to_polygon(&mut self, &Rest { face, owner, foot }: &Rest<'a>) -> Verdict {
        self.note(&face.struck(owner), Response::HeldAtEdge);
        let Some(inward) = face.polygon.crossed_edge(foot.center, face.axes.up()) else {
            return Verdict::Blocked;
        };
        let inward = face.axes.direction_out(inward);
        let is_returning = inward.dot(self.trial.movement(Point::Foot)) > 0.0;
        self.slide_along(if is_returning { -inward } else { inward }, Point::Foot)
    }
}
