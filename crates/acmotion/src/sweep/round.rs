//! The answers of spheres and cylinders. Both measure the head by the foot's radius, as in retail.

use super::cells::Owner;
use super::{Contact, Probe, Stance, Sweep, Verdict};
use crate::geometry::{Cylinder, Shape, Sphere};
use crate::space::{EPSILON, Quat, Vec3};

/// Which of the mover's spheres touches, as an index into its arms.
const FOOT: usize = 0;
const HEAD: usize = 1;

impl Sweep<'_> {
    pub(super) fn try_round(&mut self, shape: &Shape, owner: &Owner) -> Verdict {
        match *shape {
            Shape::Sphere(sphere) => self.try_sphere(sphere.shifted(owner.shift), owner),
            Shape::Cylinder(cylinder, turn) => {
                let base = cylinder.base + owner.shift;
                self.try_cylinder(Cylinder { base, ..cylinder }, turn, owner)
            }
            Shape::Mesh(..) => Verdict::Clear,
        }
    }

    fn try_sphere(&mut self, ball: Sphere, owner: &Owner) -> Verdict {
        let foot = self.foot();
        let limb = if ball.touches(foot) {
            FOOT
        } else if self
            .head()
            .is_some_and(|head| ball.touches(Sphere { center: head.center, ..foot }))
        {
            HEAD
        } else {
            return Verdict::Clear;
        };
        match self.probe {
            Probe::Footing | Probe::Fit | Probe::Push => Verdict::Blocked,
            Probe::Down { .. } | Probe::Land if owner.is_creature => Verdict::Clear,
            Probe::Down { height } => self.lift_onto_sphere(ball, height, owner),
            Probe::Land => self.land_on_sphere(ball, owner),
            Probe::Step => {
                let normal =
                    (self.from.origin + self.from.arms[limb] - ball.center).try_normalize();
                let climb = ball.radius + foot.radius - (foot.center.z - ball.center.z);
                self.run_into(owner, normal, limb, (climb, Quat::IDENTITY))
            }
        }
    }

    fn try_cylinder(&mut self, cylinder: Cylinder, turn: Quat, owner: &Owner) -> Verdict {
        let foot = self.foot();
        let wide = |head: Sphere| Cylinder {
            radius: cylinder.radius + foot.radius - head.radius,
            ..cylinder
        };
        let limb = if cylinder.touches(foot) {
            FOOT
        } else if self.head().is_some_and(|head| wide(head).touches(head)) {
            HEAD
        } else {
            return Verdict::Clear;
        };
        let reach = cylinder.radius - EPSILON + foot.radius;
        let climb = cylinder.height + foot.radius - (foot.center.z - cylinder.base.z);
        let beside = |center: Vec3| {
            let away = (center - cylinder.base).with_z(0.0);
            (away.length_squared() > reach * reach).then_some(away)
        };
        let back = match self.probe {
            Probe::Footing | Probe::Fit | Probe::Push => return Verdict::Blocked,
            Probe::Down { height } => Vec3::Z * (height * self.share),
            Probe::Land => self.from.foot() - foot.center,
            Probe::Step => {
                let (before, now) = [self.from, self.at].map(|s| s.origin + s.arms[limb]).into();
                let end = if now.z <= before.z { Vec3::Z } else { -Vec3::Z };
                let normal = beside(before).unwrap_or(end).try_normalize();
                return self.run_into(owner, normal, limb, (climb, turn));
            }
        };

        if back.z.abs() < EPSILON {
            return Verdict::Blocked;
        }
        let (fraction, lift) = (climb / back.z, back * (climb / back.z));
        if self.probe == Probe::Land && beside(foot.center + lift).is_some() {
            return Verdict::Clear;
        }
        if !self.back_out(fraction) {
            return Verdict::Blocked;
        }
        let underside = foot.center + lift - Vec3::Z * foot.radius;
        self.rest_on_round(owner, lift, Contact::rounded(Vec3::Z, underside))
    }

    /// `climb` is how far the foot must rise to clear the top.
    fn run_into(
        &mut self,
        owner: &Owner,
        normal: Option<Vec3>,
        limb: usize,
        (climb, turn): (f32, Quat),
    ) -> Verdict {
        let Some(normal) = normal else { return Verdict::Blocked };
        let struck = owner.struck(normal);
        match (self.stance, limb) {
            (Stance::Airborne, FOOT) => self.begin_landing(&struck),
            (Stance::Airborne, _) if self.mover.traits.is_missile => Verdict::Clear,
            (Stance::Airborne, _) => self.block(&struck),
            // Retail turns this normal by the cylinder's rotation, though it is in world axes.
            (_, FOOT) if climb <= self.mover.step_up => {
                self.step_up_or_slide(&owner.struck(turn * normal))
            }
            _ => self.slide(&struck, limb),
        }
    }

    fn lift_onto_sphere(&mut self, ball: Sphere, height: f32, owner: &Owner) -> Verdict {
        let (away, reach) = (self.at.foot() - ball.center, ball.radius + self.mover.foot.radius);
        let lift = (reach * reach - away.with_z(0.0).length_squared()).sqrt() - away.z;
        let (drop, share) = (height * self.share, self.share);
        if drop.abs() < EPSILON || !self.back_out(lift / drop) {
            return Verdict::Blocked;
        }
        let normal = (away + Vec3::Z * lift) / reach;
        if normal.z <= self.least_up {
            self.share = share;
            return Verdict::Clear;
        }
        let contact = Contact::rounded(normal, ball.center + normal * ball.radius);
        self.rest_on_round(owner, Vec3::Z * lift, contact)
    }

    fn land_on_sphere(&mut self, ball: Sphere, owner: &Owner) -> Verdict {
        let (foot, share) = (self.foot(), self.share);
        let (away, reach) = (foot.center - ball.center, ball.radius + foot.radius);
        let back = self.from.foot() - foot.center;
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
        if !self.back_out(fraction) {
            return Verdict::Blocked;
        }
        let normal = (away + back * fraction) / reach;
        if normal.z <= self.least_up {
            self.share = share;
            return Verdict::Clear;
        }
        let contact = Contact::rounded(normal, foot.center - normal * foot.radius);
        self.rest_on_round(owner, back * fraction, contact)
    }

    fn rest_on_round(&mut self, owner: &Owner, lift: Vec3, contact: Contact) -> Verdict {
        self.at.origin += lift;
        (self.contact, self.ground) = (Some(contact), (owner.cell, owner.surface));
        Verdict::Moved
    }
}
