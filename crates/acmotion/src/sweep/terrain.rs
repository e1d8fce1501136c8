//! The terrain's verdict. The terrain sees one point of the mover: the foot's lowest.

use super::hits::Owner;
use super::trial::Point;
use super::{Contact, Probe, Response, Surface, Sweep, Verdict};
use crate::geometry::{Patch, Sphere, Square};
use crate::map::CellRef;
use crate::space::{CellId, EPSILON, Vec3};

impl Sweep<'_> {
    pub(super) fn test_terrain(
        &mut self,
        probe: &mut Probe,
        cell: CellRef,
        square: &Square,
        shift: Vec3,
    ) -> Verdict {
        let mover = self.scene.mover;
        let underside = self.trial.at.point(Point::Underside) - shift;
        let foot = self.trial.at.point(Point::Foot) - shift;
        if !(square.holds(underside) || square.holds(foot) && self.is_over_void(cell, underside)) {
            return Verdict::Clear;
        }
        if cell.block.is_open_sea && !mover.filter.is_missile {
            self.note(
                &Owner { cell: cell.id, surface: Surface::OpenSea }.struck(Vec3::Z),
                Response::Blocked,
            );
            return Verdict::Blocked;
        }
        self.test_patch(probe, cell.id, square.patch_at(underside.x, underside.y), shift)
    }

    /// The patch is in the axes of a landblock that begins at `shift`.
    #[inline(always)]
    pub(super) fn test_patch(
        &mut self,
        probe: &mut Probe,
        cell: CellId,
        patch: Patch,
        shift: Vec3,
    ) -> Verdict {
        let foot =
            Sphere::new(self.trial.at.point(Point::Foot) - shift, self.scene.mover.foot.radius);
        let (plane, clearance) = (patch.plane, patch.clearance(foot));
        let is_sunk = clearance < -EPSILON;
        if clearance > EPSILON {
            return Verdict::Clear;
        }
        match probe {
            Probe::Footing { .. } if is_sunk => return Verdict::Blocked,
            Probe::Down { .. } => {}
            // With no contact the walker steps down, and that step fails on this slope.
            _ if self.trial.is_standing() && !plane.is_walkable() => return Verdict::Clear,
            _ => {}
        }

        let shifted = if shift.is_zero() { plane } else { plane.shifted(shift) };
        self.trial.contact = Some(Contact::on_terrain(Patch { plane: shifted, ..patch }));
        self.hits.ground = Owner { cell, surface: Surface::Terrain };
        if self.is_in_flight(probe) {
            (self.hits.normal, self.hits.hit_map) = (Some(plane.normal), true);
            self.note(&self.hits.ground.struck(plane.normal), Response::Landed);
        }
        if !is_sunk {
            return Verdict::Clear;
        }
        let lift = patch.lift(clearance);
        if let Probe::Down { descent, height } = probe {
            match descent.backed_out(lift / (*height * descent.share)) {
                Some(left) => descent.share = left,
                None => return Verdict::Blocked,
            }
        }
        self.trial.at.origin.z += lift;
        Verdict::Moved
    }

    /// A tilted body's underside can be past the world's edge, where no other cell would hold it up.
    #[cold]
    fn is_over_void(&self, cell: CellRef, Vec3 { x, y, .. }: Vec3) -> bool {
        cell.block.id.outdoor_cell(x, y).and_then(|id| self.scene.map.cell(id)).is_none()
    }
}
