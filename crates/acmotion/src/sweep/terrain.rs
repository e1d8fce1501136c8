//! The terrain's answer. It sees one point of the mover: the foot's lowest.

use super::explain::Struck;
use super::{Contact, Probe, Response, Stance, Surface, Sweep, Verdict};
use crate::geometry::Square;
use crate::map::Site;
use crate::space::{EPSILON, Vec3};

impl Sweep<'_> {
    /// The shares that backing out of a whole probe may leave. Terrain, spheres and cylinders refuse
    /// to go back by more than a tenth of it beyond its start.
    pub(super) const BACKING: std::ops::Range<f32> = -0.1..1.0;

    #[inline]
    pub(super) fn try_terrain(&mut self, site: Site, square: &Square, shift: Vec3) -> Verdict {
        let sole = self.at.origin + self.at.arms[2] - shift;
        // A tilted body's underside can be past the world's edge, where no other cell would hold it.
        let is_past_the_edge = || {
            let Vec3 { x, y, .. } = sole;
            square.holds(self.at.foot() - shift)
                && site.block.id.outdoor_cell(x, y).and_then(|id| self.map.site(id)).is_none()
        };
        if !(square.holds(sole) || is_past_the_edge()) {
            return Verdict::Clear;
        }
        if site.block.is_open_sea && !self.mover.traits.is_missile {
            self.note(&Struck::new(site.cell.id, Surface::OpenSea, Vec3::Z), Response::Blocked);
            return Verdict::Blocked;
        }

        let (plane, depth) = (square.plane_at(sole.x, sole.y), square.depth_at(sole.x, sole.y));
        let lowest = self.at.foot() - shift - Vec3::Z * self.mover.foot.radius;
        let clearance = plane.distance(lowest) + depth;
        let is_sunk = clearance < -EPSILON;
        if clearance > EPSILON {
            return Verdict::Clear;
        }
        match self.probe {
            Probe::Footing if is_sunk => return Verdict::Blocked,
            Probe::Down { .. } => {}
            // With no contact the walker steps down, and that step fails on this slope.
            _ if self.stance == Stance::Standing && !plane.is_walkable() => return Verdict::Clear,
            _ => {}
        }

        self.contact = Some(Contact { plane: plane.shifted(shift), is_firm: depth == 0.0 });
        self.ground = (site.cell.id, Surface::Terrain);
        if self.is_in_flight() {
            (self.normal, self.hit_map) = (Some(plane.normal), true);
            self.note(&Struck::new(site.cell.id, Surface::Terrain, plane.normal), Response::Landed);
        }
        if !is_sunk {
            return Verdict::Clear;
        }
        let lift = -clearance / plane.normal.z;
        if let Probe::Down { height } = self.probe
            && !self.back_out(lift / (height * self.share))
        {
            return Verdict::Blocked;
        }
        self.at.origin.z += lift;
        Verdict::Moved
    }

    /// Gives up a `fraction` of what is left of the probe's movement.
    #[inline]
    pub(super) fn back_out(&mut self, fraction: f32) -> bool {
        let left = (1.0 - fraction) * self.share;
        let is_allowed = (Self::BACKING.start..self.share).contains(&left);
        if is_allowed {
            self.share = left;
        }
        is_allowed
    }
}
