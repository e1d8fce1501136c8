//! The verdict of the other bodies in a cell.

use super::hits::Owner;
use super::neighbourhood::NearBody;
use super::{Probe, Response, Surface, Sweep, Verdict};
use crate::broad_phase::Proxy;
use crate::space::{CellId, Vec3};

impl<'a> Sweep<'a> {
    pub(super) fn test_bodies(&mut self, probe: &mut Probe<'a>, cell: CellId) -> Verdict {
        let mut last_arrival = 0;
        while let Some(body) = self.near.next_body(cell, last_arrival) {
            last_arrival = body.proxy.arrival;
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
    pub(crate) fn overlaps(&mut self, other: &'a Proxy) -> bool {
        let owner = Owner { cell: other.position.cell, surface: Surface::Body(other.id) };
        self.test_proxy(&mut Probe::Fit, other, owner) != Verdict::Clear
    }

    fn test_proxy(&mut self, probe: &mut Probe<'a>, other: &'a Proxy, owner: Owner) -> Verdict {
        let shift = self.scene.home.offset_to(other.position.cell.landblock());
        let (at, (cylinders, spheres)) = (other.position.frame(), other.model.round_parts());
        let is_hit = |verdict: &Verdict| *verdict != Verdict::Clear;
        let verdict = if !spheres.is_empty() {
            // Nobody stands on a creature's spheres.
            let bears = !other.filter.is_creature;
            let spheres =
                spheres.iter().map(|sphere| sphere.placed(&at, other.scale).shifted(shift));
            spheres.map(|sphere| self.test_sphere(probe, sphere, owner, bears)).find(is_hit)
        } else if !cylinders.is_empty() {
            let cylinders = cylinders.iter().map(|own| own.placed(&at, other.scale).shifted(shift));
            cylinders.map(|own| self.test_cylinder(probe, own, at.rotation, owner)).find(is_hit)
        } else {
            other
                .meshes()
                .iter()
                .map(|mesh| self.test_shape(probe, mesh, (shift, false), owner))
                .find(is_hit)
        };
        verdict.unwrap_or(Verdict::Clear)
    }
}
