//! Tries one place against the cells that it reaches, and all that is in them.

use super::explain::Struck;
use super::{Probe, Response, Stance, Surface, Sweep, Verdict};
use crate::crowd::{Meeting, Presence};
use crate::geometry::{Bounds, Shape, Sphere};
use crate::map::{CellKind, Site, Solid};
use crate::space::{CellId, Vec3};

/// Whose shape is being tested, and where its landblock begins.
#[derive(Clone, Copy)]
pub(super) struct Owner {
    pub(super) cell: CellId,
    pub(super) surface: Surface,
    pub(super) shift: Vec3,
    /// Nobody stands on a creature's spheres.
    pub(super) is_creature: bool,
}

impl Owner {
    pub(super) fn struck(&self, normal: Vec3) -> Struck<'static> {
        Struck::new(self.cell, self.surface, normal)
    }

    fn of_solid(site: Site, solid: &Solid, shift: Vec3) -> Self {
        let surface = Surface::Thing { kind: solid.kind, model: solid.model };
        Self { cell: site.cell.id, surface, shift, is_creature: false }
    }
}

impl<'a> Sweep<'a> {
    /// Asks `probe` of everything until all is clear or it is blocked, as often as `tries` allows.
    #[inline]
    pub(super) fn ask(&mut self, probe: Probe, tries: u32) -> Verdict {
        let outer = std::mem::replace(&mut self.probe, probe);
        let mut verdict = Verdict::Clear;
        for _ in 0..tries {
            verdict = self.try_everywhere(tries);
            if matches!(verdict, Verdict::Clear | Verdict::Blocked) {
                break;
            }
        }
        self.probe = outer;
        verdict
    }

    /// The present cell up to `tries` times, and then the others once.
    pub(super) fn try_everywhere(&mut self, tries: u32) -> Verdict {
        let Some(site) = self.at.site else { return Verdict::Clear };
        let mut verdict = Verdict::Clear;
        for _ in 0..tries {
            if self.probe == Probe::Step
                && !std::mem::take(&mut self.expects_trouble)
                && self.at.site == Some(site)
                && self.stroll()
            {
                return Verdict::Clear;
            }
            verdict = self.try_cell(site);
            match verdict {
                Verdict::Clear => {
                    verdict = self.try_other_cells();
                    break;
                }
                Verdict::Blocked => return verdict,
                Verdict::Moved | Verdict::Slid => {}
            }
        }
        if verdict != Verdict::Clear {
            self.graze = None;
        }
        verdict
    }

    #[inline]
    fn try_other_cells(&mut self) -> Verdict {
        if self.keeps_to_its_cell() { Verdict::Clear } else { self.try_several_cells() }
    }

    /// Whether the present cell holds the foot and the spheres reach no other. If so it is listed.
    #[inline]
    fn keeps_to_its_cell(&mut self) -> bool {
        let Some(site) = self.at.site else { return false };
        let shift = site.shift_from(self.home);
        let (foot, head) = (self.foot().shifted(-shift), self.head().map(|h| h.shifted(-shift)));
        let keeps = site.confines(foot, head) && site.cell.holds(foot.center);
        if keeps {
            self.reach.keep_to(site);
        }
        keeps
    }

    #[inline(never)]
    fn try_several_cells(&mut self) -> Verdict {
        let (tried, holder) = (self.at.site, self.find_cells());
        // A step up in one cell lists the cells anew, so the list cannot be borrowed.
        let mut next = 0;
        while let Some(&site) = self.reach.sites.get(next) {
            next += 1;
            if Some(site) != tried {
                let verdict = self.try_cell(site);
                if verdict != Verdict::Clear {
                    return verdict;
                }
            }
        }
        self.at.site = holder;
        let is_off_the_map = || {
            let Vec3 { x, y, .. } = self.at.origin;
            tried.is_some_and(|site| !site.cell.id.is_indoors())
                && self.home.outdoor_cell(x, y).is_none()
        };
        if holder.is_none() && (matches!(self.probe, Probe::Down { .. }) || is_off_the_map()) {
            return Verdict::Blocked;
        }
        Verdict::Clear
    }

    /// Lists the cells that the spheres reach, and gives the one that holds the foot.
    pub(super) fn find_cells(&mut self) -> Option<Site<'a>> {
        let (foot, head) = (self.foot(), self.head());
        let room = self.at.site.filter(|site| site.cell.id.is_indoors());
        self.reach.find_again(self.map, self.home, room, [foot, head.unwrap_or(foot)]);
        self.reach.holder(self.home, foot.center)
    }

    /// The ground or the walls, then the building, the statics and the bodies.
    fn try_cell(&mut self, site: Site<'a>) -> Verdict {
        let shift = site.shift_from(self.home);
        let mut verdict = self.try_shell(site, shift);
        if verdict == Verdict::Clear && self.probe != Probe::Push {
            verdict = self.try_solids(site, shift);
            if verdict == Verdict::Clear && self.has_company() {
                verdict = self.try_bodies(site.cell.id);
            }
        }
        if verdict == Verdict::Slid {
            self.contact = None;
        }
        verdict
    }

    #[inline]
    fn try_shell(&mut self, site: Site<'a>, shift: Vec3) -> Verdict {
        let verdict = match &site.cell.kind {
            CellKind::Room(room) => {
                let surface = Surface::Room;
                let owner = Owner { cell: site.cell.id, surface, shift, is_creature: false };
                self.try_mesh(&room.walls, &room.axes, &owner, true)
            }
            CellKind::Outdoors(square, building) => {
                let verdict = self.try_terrain(site, square, shift);
                let shell = building.as_ref().and_then(|building| building.shell.as_ref());
                let (Verdict::Clear, Some(shell @ Solid { shape: Shape::Mesh(mesh, axes), .. })) =
                    (verdict, shell)
                else {
                    return verdict;
                };
                // A building's rooms lie in what its shell calls solid.
                self.try_mesh(
                    mesh,
                    axes,
                    &Owner::of_solid(site, shell, shift),
                    !self.reach.is_indoors,
                )
            }
        };
        self.note_map_hit(verdict)
    }

    #[inline]
    fn try_solids(&mut self, site: Site<'a>, shift: Vec3) -> Verdict {
        if site.cell.solids.is_empty() {
            return Verdict::Clear;
        }
        let mut own = self.bounds().shifted(-shift);
        for (bounds, solid) in site.cell.bounds.iter().zip(&site.cell.solids) {
            if bounds.overlaps(&own) {
                let owner = Owner::of_solid(site, solid, shift);
                let verdict = match &solid.shape {
                    Shape::Mesh(mesh, axes) => self.try_mesh(mesh, axes, &owner, true),
                    round => self.try_round(round, &owner),
                };
                if verdict != Verdict::Clear {
                    return self.note_map_hit(verdict);
                }
                // A step up is clear, yet has moved the spheres.
                own = self.bounds().shifted(-shift);
            }
        }
        Verdict::Clear
    }

    /// Spheres and cylinders test the head with the foot's radius, so the larger counts for both.
    #[inline]
    fn bounds(&self) -> Bounds {
        let foot = self.foot();
        let head = self.head().unwrap_or(foot);
        let radius = if head.radius > foot.radius { head.radius } else { foot.radius };
        Bounds::of_sphere(foot).join(Bounds::of_sphere(Sphere { radius, ..head }))
    }

    #[inline]
    fn note_map_hit(&mut self, verdict: Verdict) -> Verdict {
        self.hit_map |= verdict != Verdict::Clear && self.is_in_flight();
        verdict
    }

    #[inline]
    pub(super) fn is_in_flight(&self) -> bool {
        self.stance == Stance::Airborne && !matches!(self.probe, Probe::Down { .. })
    }

    #[inline(never)]
    fn try_bodies(&mut self, cell: CellId) -> Verdict {
        let Some(crowd) = self.company.crowd else { return Verdict::Clear };
        let own = self.disc();
        // A step up probes the same column, so the list stays as it is.
        let mut next = 0;
        while let Some(&slot) = self.company.slots.get(next) {
            next += 1;
            if let Some(other) = crowd.reaching(slot, own)
                && other.is_in(cell)
            {
                let verdict = self.try_body(other, cell);
                if verdict != Verdict::Clear {
                    return verdict;
                }
            }
        }
        Verdict::Clear
    }

    fn try_body(&mut self, other: &'a Presence, cell: CellId) -> Verdict {
        let is_down = matches!(self.probe, Probe::Down { .. });
        let passes = self.mover.traits.meeting(&other.traits) == Meeting::Touch;
        if passes && (is_down || !self.overlaps(other)) {
            return Verdict::Clear;
        }
        let owner = self.owner_of(other, cell);
        let verdict = if passes {
            self.normal = None;
            self.note(&owner.struck(Vec3::Z), Response::PassedThrough);
            Verdict::Clear
        } else {
            match self.try_shapes(other, &owner) {
                Verdict::Clear => return Verdict::Clear,
                verdict => verdict,
            }
        };
        if self.probe == Probe::Fit && !passes {
            self.crowding = Some((cell, owner.surface));
        }
        if !is_down && !self.touched.contains(&other.id.index) {
            self.touched.push(other.id.index);
        }
        verdict
    }

    /// Whether the mover, where it is, overlaps the shapes of `other`.
    pub(crate) fn overlaps(&mut self, other: &'a Presence) -> bool {
        let outer = std::mem::replace(&mut self.probe, Probe::Fit);
        let verdict = self.try_shapes(other, &self.owner_of(other, other.position.cell));
        self.probe = outer;
        verdict != Verdict::Clear
    }

    fn owner_of(&self, other: &Presence, cell: CellId) -> Owner {
        let shift = self.home.offset_to(other.position.cell.landblock());
        Owner {
            cell,
            surface: Surface::Body(other.id),
            shift,
            is_creature: other.traits.is_creature,
        }
    }

    fn try_shapes(&mut self, other: &'a Presence, owner: &Owner) -> Verdict {
        for shape in other.meshes() {
            if let Shape::Mesh(mesh, axes) = shape
                && let verdict @ (Verdict::Moved | Verdict::Slid | Verdict::Blocked) =
                    self.try_mesh(mesh, axes, owner, true)
            {
                return verdict;
            }
        }
        let mut verdicts = other.round_shapes().map(|shape| self.try_round(&shape, owner));
        verdicts.find(|&verdict| verdict != Verdict::Clear).unwrap_or(Verdict::Clear)
    }
}
