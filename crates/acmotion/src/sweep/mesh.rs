//! The answer of a mesh: a room's walls, a building's shell or a model's part.

use super::cells::Owner;
use super::explain::Struck;
use super::{Contact, Graze, Probe, Response, Rest, Stance, Sweep, Verdict};
use crate::geometry::{Axes, Mesh, Polygon, Sphere, Touch};
use crate::space::Vec3;

/// A mesh, with the mover's spheres in its axes.
struct Local<'a, 'o> {
    mesh: &'a Mesh,
    /// From the mesh's axes to the sweep's.
    axes: Axes,
    owner: &'o Owner,
    foot: Sphere,
    head: Option<Sphere>,
}

impl<'a> Local<'a, '_> {
    fn struck(&self, polygon: &'a Polygon) -> Struck<'a> {
        let normal = self.axes.direction_out(polygon.plane().normal);
        Struck { face: Some((polygon, self.axes)), ..self.owner.struck(normal) }
    }
}

impl<'a> Sweep<'a> {
    /// `solid_counts` says whether a centre inside the mesh overlaps it, though it touches nothing.
    pub(super) fn try_mesh(
        &mut self,
        mesh: &'a Mesh,
        axes: &Axes,
        owner: &Owner,
        solid_counts: bool,
    ) -> Verdict {
        let axes = axes.shifted(owner.shift);
        let (foot, head) = (axes.sphere_in(self.foot()), self.head().map(|h| axes.sphere_in(h)));
        let local = Local { mesh, axes, owner, foot, head };
        let movement = || foot.center - axes.point_in(self.from.foot());
        let blocked_if = |blocked| if blocked { Verdict::Blocked } else { Verdict::Clear };
        match self.probe {
            Probe::Step if self.stance == Stance::Airborne => self.fly_into(&local, movement()),
            Probe::Step => self.walk_into(&local, movement()),
            Probe::Land => self.set_down(&local, movement()),
            Probe::Down { height } => {
                self.set_down(&local, axes.up() * -(height * self.share) * axes.shrink)
            }
            Probe::Footing => blocked_if(mesh.gives_footing(foot, (axes.up(), self.least_up))),
            Probe::Fit => blocked_if(
                mesh.is_overlapped_by(foot, solid_counts)
                    || head.is_some_and(|head| mesh.is_overlapped_by(head, solid_counts)),
            ),
            Probe::Push => self.push_out_of(&local, solid_counts),
        }
    }

    fn walk_into(&mut self, local: &Local<'a, '_>, movement: Vec3) -> Verdict {
        let by_foot = local.mesh.touch(local.foot, movement);
        if let Some((Touch::Hit, polygon)) = by_foot {
            return self.step_up_or_slide(&local.struck(polygon));
        }
        let Some(head) = local.head else { return Verdict::Clear };
        let by_head = local.mesh.touch(head, movement);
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

    fn fly_into(&mut self, local: &Local<'a, '_>, movement: Vec3) -> Verdict {
        if let Some((_, polygon)) = local.mesh.touch(local.foot, movement) {
            return self.begin_landing(&local.struck(polygon));
        }
        match local.head.and_then(|head| local.mesh.touch(head, movement)) {
            Some((_, polygon)) => self.block(&local.struck(polygon)),
            None => Verdict::Clear,
        }
    }

    fn set_down(&mut self, local: &Local<'a, '_>, movement: Vec3) -> Verdict {
        let (axes, mut foot) = (local.axes, local.foot);
        let facing = (axes.up(), self.least_up);
        let Some(polygon) = local.mesh.land(&mut foot, movement, &mut self.share, facing) else {
            return Verdict::Clear;
        };
        self.at.origin += axes.direction_out(foot.center - local.foot.center) * axes.scale;
        self.contact = Some(Contact { plane: axes.plane_out(polygon.plane()), is_firm: true });
        let Owner { cell, surface, .. } = *local.owner;
        self.ground = (cell, surface);
        self.rest = Some(Rest { polygon, axes, foot, cell, surface });
        Verdict::Moved
    }

    fn push_out_of(&mut self, local: &Local<'a, '_>, solid_counts: bool) -> Verdict {
        const TRIES: u32 = 20;
        let (mut push, mut reach) = (Vec3::ZERO, local.foot.radius);
        for attempt in 0..TRIES {
            let spheres = std::iter::once(local.foot).chain(local.head).map(|s| s.shifted(push));
            let mut overlaps = spheres.map(|s| (s, local.mesh.overlap(s, reach, solid_counts)));
            let Some((sphere, overlap)) = overlaps.find(|(_, overlap)| overlap.stuck) else {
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
            reach = local.foot.radius;
        }
        self.note(&local.owner.struck(Vec3::Z), Response::Blocked);
        Verdict::Blocked
    }
}
