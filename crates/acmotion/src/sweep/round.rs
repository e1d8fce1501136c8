//! The verdicts of spheres and cylinders. Both measure the head by the foot's radius, as in retail.

use super::hits::Owner;
use super::trial::Point;
use super::{Contact, Descent, Firmness, Probe, Sweep, Verdict};
use crate::geometry::{Cylinder, Plane, Sphere};
use crate::space::{EPSILON, Quat, Vec3};

/// How a substep has run into a round shape.
struct RoundHit {
    by: Point,
    /// `None` if the mover began at the shape's very centre.
    normal: Option<Vec3>,
    /// How far the foot must rise to clear the top.
    climb: f32,
    /// The rotation of a cylinder's owner.
    turn: Quat,
}

/// Where a foot would come to rest on a round shape.
struct RoundRest {
    /// Of what is left of the foot's movement.
    fraction: f32,
    lift: Vec3,
    plane: Plane,
}

impl<'a> Sweep<'a> {
    /// A foot can rest only on a ball that `bears` it.
    #[inline]
    pub(super) fn test_sphere(
        &mut self,
        probe: &mut Probe<'a>,
        ball: Sphere,
        owner: Owner,
        bears: bool,
    ) -> Verdict {
        let foot = self.trial.at.foot(self.scene.mover);
        match self.touching(|own| ball.touches(Sphere::new(own.center, foot.radius))) {
            Some(by) => self.meet_sphere(probe, (ball, bears), owner, by),
            None => Verdict::Clear,
        }
    }

    #[inline(never)]
    fn meet_sphere(
        &mut self,
        probe: &mut Probe<'a>,
        (ball, bears): (Sphere, bool),
        owner: Owner,
        by: Point,
    ) -> Verdict {
        let foot = self.trial.at.foot(self.scene.mover);
        match probe {
            Probe::Footing { .. } | Probe::Fit | Probe::Push => Verdict::Blocked,
            Probe::Down { .. } | Probe::Land { .. } if !bears => Verdict::Clear,
            Probe::Down { descent, height } => self.lift_onto_sphere(descent, *height, ball, owner),
            Probe::Land { descent, .. } => self.land_on_sphere(descent, ball, owner),
            Probe::Move => {
                let normal = (self.trial.from.point(by) - ball.center).try_normalize();
                let climb = ball.radius + foot.radius - (foot.center.z - ball.center.z);
                self.run_into(probe, owner, RoundHit { by, normal, climb, turn: Quat::IDENTITY })
            }
        }
    }

    #[inline]
    pub(super) fn test_cylinder(
        &mut self,
        probe: &mut Probe<'a>,
        cylinder: Cylinder,
        turn: Quat,
        owner: Owner,
    ) -> Verdict {
        let foot = self.trial.at.foot(self.scene.mover);
        let touches_head = |head: Sphere| {
            Cylinder { radius: cylinder.radius + foot.radius - head.radius, ..cylinder }
                .touches(head)
        };
        let by = match self.trial.at.head(self.scene.mover) {
            _ if cylinder.touches(foot) => Point::Foot,
            Some(head) if touches_head(head) => Point::Head,
            _ => return Verdict::Clear,
        };
        let reach = cylinder.radius - EPSILON + foot.radius;
        let climb = cylinder.height + foot.radius - (foot.center.z - cylinder.base.z);
        let beside = |center: Vec3| {
            let away = (center - cylinder.base).with_z(0.0);
            (away.length_squared() > reach * reach).then_some(away)
        };
        let is_falling = !probe.is_down();
        let (back, descent) = match probe {
            Probe::Footing { .. } | Probe::Fit | Probe::Push => return Verdict::Blocked,
            Probe::Down { descent, height } => (Vec3::Z * (*height * descent.share), descent),
            Probe::Land { descent, .. } => {
                (self.trial.from.point(Point::Foot) - foot.center, descent)
            }
            Probe::Move => {
                let (before, now) = (self.trial.from.point(by), self.trial.at.point(by));
                let end = if now.z <= before.z { Vec3::Z } else { -Vec3::Z };
                let normal = beside(before).unwrap_or(end).try_normalize();
                return self.run_into(probe, owner, RoundHit { by, normal, climb, turn });
            }
        };

        if back.z.abs() < EPSILON {
            return Verdict::Blocked;
        }
        let (fraction, lift) = (climb / back.z, back * (climb / back.z));
        if is_falling && beside(foot.center + lift).is_some() {
            return Verdict::Clear;
        }
        let plane = Plane::new(Vec3::Z, foot.center + lift - Vec3::Z * foot.radius);
        self.rest_on_round(descent, owner, RoundRest { fraction, lift, plane })
    }

    /// The first of the foot and the head that `touches` something.
    #[inline]
    fn touching(&self, touches: impl Fn(Sphere) -> bool) -> Option<Point> {
        let (at, mover) = (&self.trial.at, self.scene.mover);
        if touches(at.foot(mover)) {
            return Some(Point::Foot);
        }
        at.head(mover).is_some_and(touches).then_some(Point::Head)
    }

    #[inline(always)]
    fn run_into(&mut self, probe: &mut Probe<'a>, owner: Owner, hit: RoundHit) -> Verdict {
        let Some(normal) = hit.normal else { return Verdict::Blocked };
        let (struck, mover) = (owner.struck(normal), self.scene.mover);
        match (self.trial.is_airborne(), hit.by) {
            (true, Point::Foot) => self.begin_landing(probe, &struck),
            (true, _) if mover.filter.is_missile => Verdict::Clear,
            (true, _) => self.block(&struck),
            // Retail turns this normal by the cylinder's rotation, though it is in world axes.
            (false, Point::Foot) if hit.climb <= mover.step_up => {
                self.step_up_or_slide(&owner.struck(hit.turn * normal))
            }
            (false, by) => self.slide(&struck, by),
        }
    }

    fn lift_onto_sphere(
        &mut self,
        descent: &mut Descent,
        height: f32,
        ball: Sphere,
        owner: Owner,
    ) -> Verdict {
        let foot = self.trial.at.foot(self.scene.mover);
        let (away, reach) = (foot.center - ball.center, ball.radius + foot.radius);
        let rise = (reach * reach - away.with_z(0.0).length_squared()).sqrt() - away.z;
        let (drop, lift) = (height * descent.share, Vec3::Z * rise);
        if drop.abs() < EPSILON {
            return Verdict::Blocked;
        }
        let normal = (away + lift) / reach;
        let plane = Plane::new(normal, ball.center + normal * ball.radius);
        self.rest_on_round(descent, owner, RoundRest { fraction: rise / drop, lift, plane })
    }

    fn land_on_sphere(&mut self, descent: &mut Descent, ball: Sphere, owner: Owner) -> Verdict {
        let foot = self.trial.at.foot(self.scene.mover);
        let (away, reach) = (foot.center - ball.center, ball.radius + foot.radius);
        let back = self.trial.from.point(Point::Foot) - foot.center;
        let (length_squared, closing) = (back.length_squared(), -back.dot(away));
        if length_squared < EPSILON {
            return Verdict::Blocked;
        }
        let outside = away.length_squared() - reach * reach;
        let discriminant = closing * closing - outside * length_squared;
        if discriminant < 0.0 {
            return Verdict::Clear;
        }
        // Retail chooses between the roots before it divides.
        let roots = (closing + discriminant.sqrt(), closing - discriminant.sqrt());
        let fraction = if roots.0 > 1.0 { roots.1 } else { roots.0 } / length_squared;
        let (lift, normal) = (back * fraction, (away + back * fraction) / reach);
        let plane = Plane::new(normal, foot.center - normal * foot.radius);
        self.rest_on_round(descent, owner, RoundRest { fraction, lift, plane })
    }

    fn rest_on_round(&mut self, descent: &mut Descent, owner: Owner, rest: RoundRest) -> Verdict {
        let Some(share) = descent.backed_out(rest.fraction) else { return Verdict::Blocked };
        if rest.plane.normal.z <= descent.least_up {
            return Verdict::Clear;
        }
        descent.share = share;
        self.trial.at.origin += rest.lift;
        self.trial.contact = Some(Contact { plane: rest.plane, firmness: Firmness::Soft });
        self.hits.ground = owner;
        Verdict::Moved
    }
}
