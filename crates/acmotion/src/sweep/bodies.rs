//! The verdict of the other bodies in a cell.

use super::hits::Owner;
use super::near_bodies::NearBody;
use super::{Probe, Response, Surface, Sweep, Verdict};
use crate::broad_phase::Proxy;
use crate::space::{CellId, Vec3};

impl<'a> Sweep<'a> {
    #[inline(never)]
    pub(super) fn test_bodies(&mut self, probe: &mut Probe<'a>, cell: CellId) -> Verdict {
        let mut last_arrival = 0;
        while let Some(body) = self.near.next_body(cell, last_arrival) {
            last_arrival = body.arrival;
            let verdict = self.test_body(probe, body, cell);
            if verdict != Verdict::Clear {
                return verdict;
            }
        }
        Verdict::Clear
    }

    #[inline]
    fn test_body(&mut self, probe: &mut Probe<'a>, body: NearBody<'a>, cell: CellId) -> Verdict {
        let (other, owner) = (body.proxy, Owner { cell, surface: Surface::Body(body.proxy.id) });
        if body.is_passable {
            if !probe.is_down() && self.overlaps(other) {
                self.hits.normal = None;
                self.note(&owner.struck(Vec3::Z), Response::PassedThrough);
                self.hits.touched.add(other.id.index);
            }
            return Verdict::Clear;
        }
        let verdict = self.test_proxy(probe, other, owner);
        if verdict != Verdict::Clear && !probe.is_down() {
            self.hits.touched.add(other.id.index);
            if matches!(probe, Probe::Fit) {
                self.hits.crowding = Some(owner);
            }
        }
        verdict
    }

    /// Whether the mover, where it is, overlaps the shapes of `other`.
    #[inline(never)]
    pub(crate) fn overlaps(&mut self, other: &'a Proxy) -> bool {
        let owner = Owner { cell: other.position.cell, surface: Surface::Body(other.id) };
        self.test_proxy(&mut Probe::Fit, other, owner) != Verdict::Clear
    }

    #[inline(always)]
    fn test_proxy(&mut self, probe: &mut Probe<'a>, other: &'a Proxy, owner: Owner) -> Verdict {
        let shift = self.scene.home.offset_to(other.position.cell.landblock());
        let (at, (cylinders, spheres)) = (other.position.frame(), other.model.round_parts());
        // Nobody stands on a creature's spheres.
        let bears = !other.filter.is_creature;
        for sphere in spheres {
            let sphere = sphere.placed(&at, other.scale).shifted(shift);
            match self.test_sphere(probe, sphere, owner, bears) {
                Verdict::Clear => {}
                hit => return hit,
            }
        }
        for cylinder in cylinders {
            let cylinder = cylinder.placed(&at, other.scale).shifted(shift);
            match self.test_cylinder(probe, cylinder, at.rotation, owner) {
                Verdict::Clear => {}
                hit => return hit,
            }
        }
        for mesh in other.meshes() {
            match self.test_shape(probe, mesh, (shift, false), owner) {
                Verdict::Clear => {}
                hit => return hit,
            }
        }
        Verdict::Clear
    }
}
