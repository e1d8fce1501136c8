//! The verdict of a mesh: a room's walls, a building's shell or a model's part.

use super::hits::{Face, Owner, Struck};
use super::trial::{Graze, Point, Rest};
use super::{Contact, Descent, Firmness, Probe, Response, Sweep, Verdict};
use crate::geometry::{Axes, Mesh, NearPolygons, Overlap, Polygon, PolygonSet, Sphere, Touch};
use crate::space::Vec3;

/// A mesh where it stands.
#[derive(Clone, Copy)]
pub(super) struct PlacedMesh<'a> {
    pub(super) mesh: &'a Mesh,
    /// From the mesh's axes to those of its landblock, which begins at `shift`.
    pub(super) axes: &'a Axes,
    pub(super) shift: Vec3,
    pub(super) owner: Owner,
    /// Whether a centre inside the mesh is free, so long as it touches no polygon.
    pub(super) is_hollow: bool,
    pub(super) near: NearPolygons,
}

impl<'a> PlacedMesh<'a> {
    #[inline]
    pub(super) fn new(mesh: &'a Mesh, axes: &'a Axes, shift: Vec3, owner: Owner) -> Self {
        Self { mesh, axes, shift, owner, is_hollow: false, near: NearPolygons::ANY }
    }

    #[inline]
    fn sphere_in(&self, sphere: Sphere) -> Sphere {
        self.axes.sphere_in(Sphere::new(sphere.center - self.shift, sphere.radius))
    }

    #[inline(always)]
    fn overlaps(&self, sphere: Sphere, among: PolygonSet) -> bool {
        self.mesh.is_touched_by(sphere, among)
            || !self.is_hollow && self.mesh.holds(sphere, self.near.floors)
    }

    #[inline]
    fn face(&self, polygon: &'a Polygon) -> Face<'a> {
        Face { polygon, axes: self.axes, shift: self.shift }
    }

    #[inline]
    fn struck(&self, polygon: &'a Polygon) -> Struck<'a> {
        self.face(polygon).struck(self.owner)
    }
}

impl<'a> Sweep<'a> {
    #[inline(always)]
    pub(super) fn test_mesh(&mut self, probe: &mut Probe<'a>, placed: &PlacedMesh<'a>) -> Verdict {
        let (foot, axes) = (placed.sphere_in(self.trial.at.foot(self.scene.mover)), placed.axes);
        match probe {
            Probe::Move => self.move_into(probe, placed, foot),
            Probe::Land { descent, .. } => {
                // Backing out of a fall goes sideways too, and so can leave what was gathered.
                self.set_down(descent, placed, (foot, PolygonSet::ANY), self.movement_in(placed))
            }
            Probe::Down { descent, height } => {
                let movement = axes.up() * -(*height * descent.share) * axes.shrink;
                self.set_down(descent, placed, (foot, placed.near.floors), movement)
            }
            Probe::Footing { least_up } => {
                Verdict::blocked_if(placed.mesh.gives_footing(foot, (axes.up(), *least_up)))
            }
            Probe::Fit => {
                let NearPolygons { by_foot, by_head, .. } = placed.near;
                Verdict::blocked_if(
                    placed.overlaps(foot, by_foot)
                        || matches!(self.head_in(placed), Some(head) if placed.overlaps(head, by_head)),
                )
            }
            Probe::Push => self.push_out_of(*placed, foot),
        }
    }

    #[inline]
    fn head_in(&self, placed: &PlacedMesh) -> Option<Sphere> {
        Some(placed.sphere_in(self.trial.at.head(self.scene.mover)?))
    }

    /// The foot's movement in this substep, between two centres in the mesh's axes. Turning the
    /// substep itself would leave a residue along a square wall, and runners would stick on door jambs.
    #[inline]
    fn movement_in(&self, placed: &PlacedMesh) -> Vec3 {
        let center_in = |center: Vec3| placed.axes.point_in(center - placed.shift);
        center_in(self.trial.at.point(Point::Foot)) - center_in(self.trial.from.point(Point::Foot))
    }

    #[inline(always)]
    fn move_into(
        &mut self,
        probe: &mut Probe<'a>,
        placed: &PlacedMesh<'a>,
        foot: Sphere,
    ) -> Verdict {
        let (NearPolygons { by_foot, by_head, .. }, is_airborne) =
            (placed.near, self.trial.is_airborne());
        let by_foot = placed.mesh.touch(foot, by_foot, || self.movement_in(placed));
        match by_foot {
            Some((_, polygon)) if is_airborne => {
                return self.begin_landing(probe, &placed.struck(polygon));
            }
            Some((Touch::Hit, polygon)) => return self.step_up_or_slide(&placed.struck(polygon)),
            _ if self.scene.mover.head.is_none() => {
                self.trial.has_ignored_graze |= by_foot.is_some();
                return Verdict::Clear;
            }
            None if by_head.is_empty() => return Verdict::Clear,
            _ => {}
        }
        let Some(head) = self.head_in(placed) else { return Verdict::Clear };
        let by_head = placed.mesh.touch(head, by_head, || self.movement_in(placed));
        match (by_head, by_foot) {
            (Some((_, polygon)), _) if is_airborne => self.block(&placed.struck(polygon)),
            // As in retail, the slide is worked out from the foot's movement.
            (Some((Touch::Hit, polygon)), _) => self.slide(&placed.struck(polygon), Point::Foot),
            (Some((_, polygon)), _) => self.graze(placed.struck(polygon), Point::Head),
            (None, Some((_, polygon))) => self.graze(placed.struck(polygon), Point::Foot),
            (None, None) => Verdict::Clear,
        }
    }

    fn graze(&mut self, struck: Struck<'a>, by: Point) -> Verdict {
        self.trial.graze = Some(Graze { struck: Struck { normal: -struck.normal, ..struck }, by });
        Verdict::Clear
    }

    /// Backs a foot that has `sunk` by `movement` out of the mesh's `floors`.
    #[inline(always)]
    fn set_down(
        &mut self,
        descent: &mut Descent,
        placed: &PlacedMesh<'a>,
        (sunk, floors): (Sphere, PolygonSet),
        movement: Vec3,
    ) -> Verdict {
        let facing = (placed.axes.up(), descent.least_up);
        let Some((polygon, landing)) =
            placed.mesh.land(sunk, floors, (movement, descent.share), facing)
        else {
            return Verdict::Clear;
        };
        let (face, trial) = (placed.face(polygon), &mut self.trial);
        descent.share = landing.share;
        trial.at.origin += face.axes.direction_out(landing.center - sunk.center) * face.axes.scale;
        let plane = face.outward().plane_out(polygon.plane());
        trial.contact = Some(Contact { plane, firmness: Firmness::Firm });
        trial.rest = Some(Rest {
            face,
            owner: placed.owner,
            foot: Sphere::new(landing.center, sunk.radius),
        });
        self.hits.ground = placed.owner;
        Verdict::Moved
    }

    #[cold]
    fn push_out_of(&mut self, placed: PlacedMesh<'a>, foot: Sphere) -> Verdict {
        const TRIES: u32 = 20;
        let (mut push, mut reach) = (Vec3::ZERO, foot.radius);
        let (head, is_solid) = (self.head_in(&placed), !placed.is_hollow);
        for attempt in 0..TRIES {
            // As in retail, the head is tested with what the foot's test found.
            let mut overlap = Overlap::default();
            let mut spheres = std::iter::once(foot).chain(head).map(|sphere| sphere.shifted(push));
            let is_stuck =
                |&sphere: &Sphere| placed.mesh.overlap(sphere, reach, is_solid, &mut overlap);
            let Some(sphere) = spheres.find(is_stuck) else {
                self.trial.at.origin += placed.axes.direction_out(push) * placed.axes.scale;
                return if attempt == 0 { Verdict::Clear } else { Verdict::Moved };
            };
            let Some(polygon) = overlap.polygon else {
                reach *= 2.0;
                continue;
            };
            let plane = polygon.plane();
            let distance = plane.distance(sphere.center);
            let goes_behind = is_solid && overlap.center_is_solid != (distance <= 0.0);
            push += plane.normal * (if goes_behind { -reach } else { reach } - distance);
            reach = foot.radius;
        }
        self.note(&placed.owner.struck(Vec3::Z), Response::Blocked);
        Verdict::Blocked
    }
}
