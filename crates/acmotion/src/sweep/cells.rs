//! Tests one pose against the cells that it reaches, and all that is in them.

use std::ops::Range;

use super::hits::Owner;
use super::mesh::PlacedMesh;
use super::near_cell::NearCell;
use super::{Probe, Surface, Sweep, Verdict};
use crate::geometry::{Bounds, Shape, Sphere};
use crate::map::{Building, CellKind, CellRef, Solid};
use crate::space::Vec3;

impl<'a> Sweep<'a> {
    /// Tests the pose until all is clear or it is blocked, as often as `tries` allows.
    #[inline(always)]
    pub(super) fn ask(&mut self, probe: &mut Probe<'a>, tries: u32) -> Verdict {
        let mut verdict = Verdict::Clear;
        for _ in 0..tries {
            verdict = self.test_pose(probe, tries);
            if matches!(verdict, Verdict::Clear | Verdict::Blocked) {
                break;
            }
        }
        verdict
    }

    /// As [`Self::ask`], with one copy of the code for all the probes that are seldom made.
    #[inline(never)]
    pub(super) fn ask_rarely(&mut self, probe: &mut Probe<'a>, tries: u32) -> Verdict {
        self.ask(probe, tries)
    }

    /// Tests the pose against its own cell up to `tries` times, and then against the others once.
    #[inline(always)]
    pub(super) fn test_pose(&mut self, probe: &mut Probe<'a>, tries: u32) -> Verdict {
        let Some(cell) = self.trial.at.cell else { return Verdict::Clear };
        let mut verdict = Verdict::Clear;
        for _ in 0..tries {
            if !self.near.cover(&self.scene, &self.trial.at) {
                return Verdict::Blocked;
            }
            verdict = match self.near.open_terrain(cell) {
                Some(patch) => self.test_patch(probe, cell.id, patch, Vec3::ZERO),
                None => self.test_map(probe, cell),
            };
            verdict = self.and_bodies(verdict, probe, cell);
            match verdict {
                Verdict::Clear if self.near.list_own_cell(&self.trial.at) => return verdict,
                Verdict::Clear => {
                    verdict = self.test_other_cells(probe);
                    break;
                }
                Verdict::Blocked => return verdict,
                Verdict::Moved | Verdict::Slid => {}
            }
        }
        if verdict != Verdict::Clear {
            self.trial.graze = None;
        }
        verdict
    }

    /// If they are all clear, the pose moves to the cell that holds its foot.
    #[inline(never)]
    fn test_other_cells(&mut self, probe: &mut Probe<'a>) -> Verdict {
        let tested = self.trial.at.cell;
        let holder = self.near.list_cells(&self.scene, &self.trial.at);
        // A step up in one cell lists the cells anew, so the list cannot be borrowed.
        let mut next = 0;
        while let Some(cell) = self.near.listed_cell(next) {
            next += 1;
            if Some(cell) != tested {
                if cell.house != 0 && self.test_barrier(probe, cell, holder) == Verdict::Blocked {
                    return Verdict::Blocked;
                }
                let of_map = self.test_map(probe, cell);
                let verdict = self.and_bodies(of_map, probe, cell);
                if verdict != Verdict::Clear {
                    return verdict;
                }
            }
        }
        self.trial.at.cell = holder;
        let is_off_the_map = || {
            let Vec3 { x, y, .. } = self.trial.at.origin;
            tested.is_some_and(|cell| !cell.id.is_indoors())
                && self.scene.home.outdoor_cell(x, y).is_none()
        };
        Verdict::blocked_if(holder.is_none() && (probe.is_down() || is_off_the_map()))
    }

    /// The ground or the walls, then the building and the statics. The first that is not clear gives
    /// the verdict.
    #[inline(always)]
    fn test_map(&mut self, probe: &mut Probe<'a>, cell: CellRef<'a>) -> Verdict {
        let NearCell { shift, solids, polygons, .. } = self.near.part_of(&self.scene, cell).clone();
        let mut verdict = match cell.kind() {
            CellKind::Room(room) => {
                let owner = Owner { cell: cell.id, surface: Surface::Room };
                let near = self.near.polygons_at(polygons, &self.trial.at);
                self.test_mesh(
                    probe,
                    &PlacedMesh { near, ..PlacedMesh::new(&room.walls, &room.axes, shift, owner) },
                )
            }
            CellKind::Outdoors(square, building) => {
                match (self.test_terrain(probe, cell, square, shift), building) {
                    (Verdict::Clear, Some(building)) => self.test_building(probe, cell, building),
                    (verdict, _) => verdict,
                }
            }
        };
        if verdict == Verdict::Clear && !solids.is_empty() && probe.meets_objects() {
            verdict = self.test_solids(probe, cell, solids);
        }
        if verdict != Verdict::Clear {
            self.hits.hit_map |= self.is_in_flight(probe);
        }
        verdict
    }

    /// The verdict of all that is in `cell`, given that `of_map`. The bodies come last.
    #[inline]
    fn and_bodies(&mut self, of_map: Verdict, probe: &mut Probe<'a>, cell: CellRef) -> Verdict {
        let mut verdict = of_map;
        if verdict == Verdict::Clear && self.near.column.bodies != 0 && probe.meets_objects() {
            verdict = self.test_bodies(probe, cell.id);
        }
        if verdict == Verdict::Slid {
            self.trial.contact = None;
        }
        verdict
    }

    #[inline]
    pub(super) fn is_in_flight(&self, probe: &Probe) -> bool {
        self.trial.is_airborne() && !probe.is_down()
    }

    fn test_building(
        &mut self,
        probe: &mut Probe<'a>,
        cell: CellRef,
        building: &'a Building,
    ) -> Verdict {
        let Some(shell) = &building.shell else { return Verdict::Clear };
        // A building's rooms lie in what its shell calls solid.
        let (shift, is_hollow) = (cell.shift_from(self.scene.home), self.near.reaches_indoors());
        self.test_shape(probe, &shell.shape, (shift, is_hollow), owner_of(cell, shell))
    }

    fn test_solids(
        &mut self,
        probe: &mut Probe<'a>,
        cell: CellRef<'a>,
        solids: Range<usize>,
    ) -> Verdict {
        let shift = cell.shift_from(self.scene.home);
        let mut own = self.bounds().shifted(-shift);
        for (bounds, solid) in cell.bounds[solids.clone()].iter().zip(&cell.solids()[solids]) {
            if bounds.overlaps(&own) {
                let verdict =
                    self.test_shape(probe, &solid.shape, (shift, false), owner_of(cell, solid));
                if verdict != Verdict::Clear {
                    return verdict;
                }
                // A step up is clear, yet has moved the spheres.
                own = self.bounds().shifted(-shift);
            }
        }
        Verdict::Clear
    }

    /// `shape` is in the axes of a landblock that begins at `shift`. A centre inside a mesh that
    /// `is_hollow` is free, so long as it touches no polygon.
    pub(super) fn test_shape(
        &mut self,
        probe: &mut Probe<'a>,
        shape: &'a Shape,
        (shift, is_hollow): (Vec3, bool),
        owner: Owner,
    ) -> Verdict {
        match shape {
            Shape::Mesh(mesh, axes) => self.test_mesh(
                probe,
                &PlacedMesh { is_hollow, ..PlacedMesh::new(mesh, axes, shift, owner) },
            ),
            Shape::Sphere(sphere) => self.test_sphere(probe, sphere.shifted(shift), owner, true),
            Shape::Cylinder(cylinder, turn) => {
                self.test_cylinder(probe, cylinder.shifted(shift), *turn, owner)
            }
        }
    }

    /// Spheres and cylinders test the head with the foot's radius, so the larger counts for both.
    #[inline]
    fn bounds(&self) -> Bounds {
        let foot = self.trial.at.foot(self.scene.mover);
        let head = self.trial.at.head(self.scene.mover).unwrap_or(foot);
        let radius = if head.radius > foot.radius { head.radius } else { foot.radius };
        Bounds::of_sphere(foot).join(Bounds::of_sphere(Sphere { radius, ..head }))
    }
}

fn owner_of(cell: CellRef, solid: &Solid) -> Owner {
    Owner { cell: cell.id, surface: Surface::Thing { kind: solid.kind, model: solid.model } }
}
