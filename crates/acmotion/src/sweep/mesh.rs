//! The answer of a mesh: a room's walls, a building's shell or a model's part.

use super::cells::Owner;
use super::explain::Struck;
use super::{Contact, Graze, Probe, Response, Rest, Stance, Sweep, Verdict};
use crate::geometry::{Axes, Mesh, Overlap, Polygon, Sphere, Touch};
use crate::space::Vec3;

/// A mesh where it stands.
struct Local<'a, 'o> {
    mesh: &'a Mesh,
    /// From the mesh's axes to those of its owner's landblock.
    axes: &'o Axes,
    owner: &'o Owner,
}

impl<'a> Local<'a, '_> {
    /// From the mesh's axes to the sweep's.
    #[inline]
    fn outward(&self) -> Axes {
        self.axes.shifted(self.owner.shift)
    }

    #[inline]
    fn sphere_in(&self, sphere: Sphere) -> Sphere {
        self.axes.sphere_in(sphere.shifted(-self.owner.shift))
    }

    fn struck(&self, polygon: &'a Polygon) -> Struck<'a> {
        let normal = self.axes.direction_out(polygon.plane().normal);
        Struck { face: Some((polygon, self.outward())), ..self.owner.struck(normal) }
    }
}

impl<'a> Sweep<'a> {
    /// `solid_counts` says whether a centre inside the mesh overlaps it, though it touches nothing.
    #[inline]
    pub(super) fn try_mesh(
        &mut self,
        mesh: &'a Mesh,
        axes: &Axes,
        owner: &Owner,
        solid_counts: bool,
    ) -> Verdict {
        let local = &Local { mesh, axes, owner };
        let foot = local.sphere_in(self.foot());
        let blocked_if = |blocked| if blocked { Verdict::Blocked } else { Verdict::Clear };
        match self.probe {
            Probe::Step if self.stance == Stance::Airborne => self.fly_into(local, foot),
            Probe::Step => self.walk_into(local, foot),
            Probe::Land => self.set_down(local, foot, self.movement_in(local)),
            Probe::Down { height } => {
                self.set_down(local, foot, axes.up() * -(height * self.share) * axes.shrink)
            }
            Probe::Footing => blocked_if(mesh.gives_footing(foot, (axes.up(), self.least_up))),
            Probe::Fit => blocked_if(
                mesh.is_overlapped_by(foot, solid_counts)
                    || self.head_in(local).is_some_and(|h| mesh.is_overlapped_by(h, solid_counts)),
            ),
            Probe::Push => self.push_out_of(local, foot, solid_counts),
        }
    }

    #[inline]
    fn head_in(&self, local: &Local) -> Option<Sphere> {
        self.head().map(|head| local.sphere_in(head))
    }

    /// The foot's, from the start of the step. Turning the step into the mesh's axes instead would
    /// leave a residue in a slide along a square wall, and runners would stick on door jambs.
    #[inline]
    fn movement_in(&self, local: &Local) -> Vec3 {
        let [to, from] = [&self.at, &self.from].map(|spot| spot.foot() - local.owner.shift);
        local.axes.point_in(to) - local.axes.point_in(from)
    }

    #[inline]
    fn touch(&self, local: &Local<'a, '_>, sphere: Sphere) -> Option<(Touch, &'a Polygon)> {
        local.mesh.touch(sphere, || self.movement_in(local))
    }

    fn walk_into(&mut self, local: &Local<'a, '_>, foot: Sphere) -> Verdict {
        let by_foot = self.touch(local, foot);
        if let Some((Touch::Hit, polygon)) = by_foot {
            return self.step_up_or_slide(&local.struck(polygon));
        }
        let Some(head) = self.head_in(local) else { return Verdict::Clear };
        let by_head = self.touch(local, head);
        if let Some((Touch::Hit, polygon)) = by_head {
            return self.slide(&local.struck(polygon), 0);
        }
        if let Some((_, polygon)) = by_head.or(by_foot) {
            let struck = local.struck(polygon);
            let struck = Struck { normal: -struck.normal, ..struck };
            self.graze = Some(Graze { struck, by_foot: by_head.is_none() });
        }
        Verdict::Clear
    }

    fn fly_into(&mut self, local: &Local<'a, '_>, foot: Sphere) -> Verdict {
        if let Some((_, polygon)) = self.touch(local, foot) {
            return self.begin_landing(&local.struck(polygon));
        }
        match self.head_in(local).and_then(|head| self.touch(local, head)) {
            Some((_, polygon)) => self.block(&local.struck(polygon)),
            None => Verdict::Clear,
        }
    }

    #[inline]
    fn set_down(&mut self, local: &Local<'a, '_>, sunk: Sphere, movement: Vec3) -> Verdict {
        let (mut foot, facing) = (sunk, (local.axes.up(), self.least_up));
        let Some(polygon) = local.mesh.land(&mut foot, movement, &mut self.share, facing) else {
            return Verdict::Clear;
        };
        let axes = local.outward();
        self.at.origin += axes.direction_out(foot.center - sunk.center) * axes.scale;
        self.contact = Some(Contact { plane: axes.plane_out(polygon.plane()), is_firm: true });
        let Owner { cell, surface, .. } = *local.owner;
        self.ground = (cell, surface);
        self.rest = Some(Rest { polygon, axes, foot, cell, surface });
        Verdict::Moved
    }

    #[cold]
    fn push_out_of(&mut self, local: &Local<'a, '_>, foot: Sphere, solid_counts: bool) -> Verdict {
        const TRIES: u32 = 20;
        let (mut push, mut reach) = (Vec3::ZERO, foot.radius);
        let head = self.head_in(local);
        for attempt in 0..TRIES {
            // As in retail, the head is tested with what the foot's test found.
            let mut overlap = Overlap::default();
            let mut spheres = std::iter::once(foot).chain(head).map(|s| s.shifted(push));
            let is_stuck = |&s: &Sphere| local.mesh.overlap(s, reach, solid_counts, &mut overlap);
            let Some(sphere) = spheres.find(is_stuck) else {
                self.at.origin += local.axes.direction_out(push) * local.axes.scale;
                return if attempt == 0 { Verdict::Clear } else { Verdict::Moved };
            };
            let Some(polygon) = overlap.polygon else {
                reach *= 2.0;
                continue;
            };
            let plane = polygon.plane();
            let distance = plane.distance(sphere.center);
            let goes_behind = solid_counts && overlap.center_is_solid != (distance <= 0.0);
            push += plane.normal * (if goes_behind { -reach } else { reach } - distance);
            reach = foot.radius;
        }
        self.note(&local.owner.struck(Vec3::Z), Response::Blocked);
        Verdict::Blocked
    }
}
