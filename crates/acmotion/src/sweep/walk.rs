//! Settles one step: on the ground if the body was walking, or where it lands if it was not.

use super::explain::Struck;
use super::{Edges, Graze, Probe, Response, Rest, Spot, Stance, Sweep, Verdict};
use crate::geometry::Plane;
use crate::space::Vec3;

/// How far a body that is not on walkable ground steps up or down.
pub(super) const OFF_GROUND_STEP: f32 = 0.04;
const TRIES: u32 = 3;

impl<'a> Sweep<'a> {
    pub(super) fn settle(&mut self) -> Verdict {
        (self.probe, self.crowding) = (Probe::Step, None);
        let mut verdict = Verdict::Clear;
        for _ in 0..TRIES {
            verdict = self.try_everywhere(TRIES);
            match verdict {
                Verdict::Blocked => return verdict,
                Verdict::Moved | Verdict::Slid => continue,
                Verdict::Clear => {}
            }
            if self.probe == Probe::Land {
                return self.end_landing();
            }
            if let Some(Graze { struck, by_foot }) = self.graze.take() {
                verdict =
                    if by_foot { self.step_up_or_slide(&struck) } else { self.slide(&struck, 0) };
                continue;
            }
            if self.contact.is_some()
                || self.stance == Stance::Airborne
                || self.at.site.is_none()
                || self.mover.traits.is_missile
            {
                return Verdict::Clear;
            }

            let (height, least_up) = match self.stance {
                Stance::Standing => (self.mover.step_down, Plane::WALKABLE_Z),
                _ => (OFF_GROUND_STEP, Plane::LANDABLE_Z),
            };
            let before = self.at;
            if self.step_down(height, least_up) {
                return Verdict::Clear;
            }
            match self.meet_edge(before, height) {
                Edge::Ends(last) => return last,
                Edge::Bends(next) => verdict = next,
            }
        }
        verdict
    }

    fn end_landing(&mut self) -> Verdict {
        let has_landed = self.contact.is_some() && self.ask(Probe::Fit, TRIES) == Verdict::Clear;
        self.rest = None;
        let Some((struck, before)) = self.landing.take() else { return Verdict::Blocked };
        if has_landed {
            self.note(&struck, Response::Landed);
            return Verdict::Clear;
        }
        (self.at, self.contact) = (before, None);
        match self.last_contact.take() {
            Some(_) => self.is_stopped = true,
            None => self.normal = Some(struck.normal),
        }
        self.note(&struck, Response::Blocked);
        Verdict::Blocked
    }

    /// Looks for ground as much as `height` below, with a normal whose z is at least `least_up`.
    #[inline]
    pub(super) fn step_down(&mut self, height: f32, least_up: f32) -> bool {
        self.least_up = least_up;
        let (drop, times) = self.mover.drops(height);
        let found = (0..times).any(|_| self.drop_by(drop));
        if found {
            self.rest = None;
        }
        found
    }

    #[inline]
    fn drop_by(&mut self, height: f32) -> bool {
        self.at.origin.z -= height;
        self.finds_ground(height) && self.has_footing() && self.fits()
    }

    /// Lifts the foot by as much as `height`, onto ground that it can rest on.
    #[inline]
    pub(super) fn finds_ground(&mut self, height: f32) -> bool {
        (self.graze, self.share) = (None, 1.0);
        self.ask(Probe::Down { height }, 5) == Verdict::Clear
            && self.contact.is_some_and(|contact| contact.plane.normal.z >= self.least_up)
    }

    #[inline]
    pub(super) fn fits(&mut self) -> bool {
        self.ask(Probe::Fit, 1) == Verdict::Clear
    }

    /// Whether a walker that holds to edges has something under the middle of its foot.
    #[inline]
    fn has_footing(&mut self) -> bool {
        if self.mover.edges != Edges::Hold || self.stance != Stance::Standing {
            return true;
        }
        let Some(rest) = &mut self.rest else { return true };
        rest.foot.radius *= 0.5;
        if rest.polygon.collision_time(rest.foot, rest.axes.up()).is_some() {
            return true;
        }
        let before = self.at;
        self.at.origin.z -= self.mover.drops(self.mover.step_down).0;
        let verdict = self.ask(Probe::Footing, 1);
        self.at = before;
        verdict != Verdict::Clear
    }

    /// The step to `before` has no ground within `height` below it.
    fn meet_edge(&mut self, before: Spot<'a>, height: f32) -> Edge {
        let (lowered, found) = (std::mem::replace(&mut self.at, before), self.contact.take());
        let steep = found.map(|contact| contact.plane.normal).filter(|n| n.z < self.least_up);
        let holds = match self.mover.edges {
            _ if self.stance != Stance::Standing => false,
            Edges::Hold => true,
            Edges::Fall => false,
            Edges::HoldUphill => {
                steep.is_some_and(|n| n.dot((before.origin - self.from.origin).with_z(0.0)) < 0.0)
            }
        };
        let rest = self.rest.take();
        if let (true, Some(slope)) = (holds, steep) {
            return Edge::Bends(self.keep_off_slope(slope));
        }
        if !holds || rest.is_none() && found.is_some() {
            self.note_open(Response::Fell);
            return Edge::Ends(Verdict::Clear);
        }

        // Nothing was touched below, so the edge is that of what the step began on.
        let rest = rest.or_else(|| {
            self.at =
                Spot { origin: lowered.origin + (self.from.foot() - lowered.foot()), ..lowered };
            self.drop_by(self.mover.drops(height).0);
            (self.at, self.contact) = (before, None);
            self.rest.take().map(|rest| Rest { foot: rest.axes.sphere_in(self.foot()), ..rest })
        });
        match rest.map(|rest| self.keep_to_polygon(&rest)) {
            Some(Verdict::Blocked) => Edge::Ends(Verdict::Blocked),
            Some(verdict) => Edge::Bends(verdict),
            None => {
                self.note(
                    &Struck::new(self.ground.0, self.ground.1, Vec3::Z),
                    Response::HeldAtEdge,
                );
                Edge::Ends(Verdict::Blocked)
            }
        }
    }

    fn keep_off_slope(&mut self, slope: Vec3) -> Verdict {
        let ground = self.last_contact.map_or(Vec3::Z, |contact| contact.plane.normal);
        let crease = slope.cross(ground);
        let Some(across) = Vec3::new(-crease.y, crease.x, 0.0).try_normalize() else {
            return Verdict::Clear;
        };
        // As in retail, a step toward the slope is lengthened. That fails, and the next step
        // slides along the normal.
        let over = across.dot(self.at.foot() - self.from.foot());
        self.at.origin -= across * over.abs();
        self.normal = Some(if over <= 0.0 { across } else { -across });
        self.note(&Struck::new(self.ground.0, self.ground.1, slope), Response::TooSteep);
        Verdict::Moved
    }

    fn keep_to_polygon(&mut self, rest: &Rest<'a>) -> Verdict {
        let Rest { polygon, axes, foot, cell, surface } = *rest;
        let normal = axes.direction_out(polygon.plane().normal);
        self.note(
            &Struck { cell, surface, normal, face: Some((polygon, axes)) },
            Response::HeldAtEdge,
        );
        let Some(inward) = polygon.crossed_edge(foot.center, axes.up()) else {
            return Verdict::Blocked;
        };
        let inward = axes.direction_out(inward);
        let is_returning = inward.dot(self.at.foot() - self.from.foot()) > 0.0;
        self.slide_along(if is_returning { -inward } else { inward }, 0)
    }
}

enum Edge {
    /// The step is over.
    Ends(Verdict),
    /// It is tried again, if there are tries left.
    Bends(Verdict),
}
