//! What is around a sweep. It is gathered once for all the poses that a move is likely to try, and
//! again only when a pose leaves that region.
//!
//! A [`NearCell`] has what one cell has in reach, and [`NearBodies`] the bodies. Most probes of a substep
//! differ only in height, so what depends on x and y alone is kept too, as the [`Column`].

use arrayvec::ArrayVec;

use super::advance::farthest_reach;
use super::near_bodies::{NearBodies, NearBody};
use super::near_cell::{NearCell, Region};
use super::{Scene, Trial, TrialPose};
use crate::broad_phase::CellIds;
use crate::geometry::{NearPolygons, Patch, PolygonSet};
use crate::map::{CellKind, CellList, CellRef};
use crate::shortcuts::Shortcut;
use crate::space::{CellId, Quat, Vec3};

pub(super) struct Neighbourhood<'a> {
    region: Region,
    /// How far a pose may be from the region's centre, squared. That is less than the region's slack
    /// near the limit of the step's reach, and below zero until the first gathering.
    slack_squared: f32,
    /// Whether the move begins or ends in a tilted rotation.
    is_tilted: bool,
    /// For a body's own step, which must keep within its [`farthest_reach`].
    pub(super) step: Option<OwnStep>,

    /// The cell that the mover was in at the gathering, and its [`Region::confined_height`].
    own_cell: NearCell<'a>,
    confined_height: f32,
    /// Those that poses have reached since. A fifth replaces the fourth.
    other_cells: ArrayVec<NearCell<'a>, 4>,
    bodies: NearBodies<'a>,
    pub(super) column: Column,

    /// The cells that the last pose reached, unless that was only `own_cell`.
    cells: CellList<'a>,
    is_in_own_cell_alone: bool,
}

/// Where a body's own move begins, and how long it is.
#[derive(Clone, Copy)]
pub(super) struct OwnStep {
    pub(super) cell: CellId,
    pub(super) origin: Vec3,
    pub(super) length: f32,
}

/// What is at the x and y of the pose under test.
pub(super) struct Column {
    pub(super) x: f32,
    pub(super) y: f32,
    /// Those that may be in touch, as [`NearBodies::in_reach`] gives them.
    pub(super) bodies: u32,
    /// The terrain, if nothing else of `own_cell` is in reach but bodies.
    open_terrain: Option<Patch>,
}

impl<'a> Neighbourhood<'a> {
    /// A longer move is gathered for in several parts, each of which then finds little.
    const LONGEST_MOVE: f32 = 2.0;

    #[inline]
    pub(super) fn new(cell: CellRef<'a>) -> Self {
        Self {
            region: Region { rise: 0.02, ..Region::default() },
            slack_squared: -1.0,
            is_tilted: false,
            step: None,
            own_cell: NearCell::unknown(cell),
            confined_height: -1.0,
            other_cells: ArrayVec::new(),
            bodies: NearBodies::new(),
            column: Column { x: f32::NAN, y: f32::NAN, bodies: 0, open_terrain: None },
            cells: CellList::default(),
            is_in_own_cell_alone: false,
        }
    }

    /// Gathers for a move of `length` metres. A move that is bent or slid mostly keeps within the
    /// circle that has it for a diameter.
    #[inline]
    pub(super) fn gather_for_move(
        &mut self,
        scene: &Scene<'a>,
        Trial { from, contact, .. }: &Trial<'a>,
        (by, length): (Vec3, f32),
        rotation: Quat,
    ) {
        let region = &mut self.region;
        (region.center, region.slack) = match length < Self::LONGEST_MOVE {
            true => (from.origin + by * 0.5, length * 0.55 + 0.01),
            false => (from.origin, Self::LONGEST_MOVE / 2.0),
        };
        // A slope turns the move up or down. A foot's centre should mostly stay above its floor.
        let climb = contact.map_or(0.5 * by.z, |ground| 1.5 * by.dot(ground.plane.normal));
        region.rise = 0.3 * region.slack + climb.abs().min(Self::LONGEST_MOVE) + 0.02;
        self.is_tilted = !(from.rotation.is_upright() && rotation.is_upright());
        self.gather(scene, from, self.region.slack);
    }

    /// Makes all of this hold for `pose`. Returns `false` if a body's own step may not go so far.
    #[inline]
    pub(super) fn cover(&mut self, scene: &Scene<'a>, pose: &TrialPose<'a>) -> bool {
        let is_same = pose.origin.x == self.column.x && pose.origin.y == self.column.y;
        Shortcut::SameColumn.is_taken_if(is_same) || self.enter_column(scene, pose)
    }

    #[inline(never)]
    fn enter_column(&mut self, scene: &Scene<'a>, pose: &TrialPose<'a>) -> bool {
        let Vec3 { x, y, .. } = pose.origin - self.region.center;
        if !(Shortcut::GatherOnce.is_taken_if(x * x + y * y <= self.slack_squared)
            || self.gather_around(scene, pose))
        {
            return false;
        }
        let (NearCell { cell, solids, .. }, Vec3 { x, y, .. }) = (&self.own_cell, pose.origin);
        let bodies = self.bodies.in_reach(x, y);
        let is_open = solids.is_empty() && self.region.is_plumb;
        let open_terrain = match cell.kind() {
            CellKind::Outdoors(square, None)
                if is_open && cell.block.id == scene.home && !cell.block.is_open_sea =>
            {
                square.holds(pose.origin).then(|| square.patch_at(x, y))
            }
            _ => None,
        };
        self.column = Column { x, y, bodies, open_terrain };
        true
    }

    #[cold]
    fn gather_around(&mut self, scene: &Scene<'a>, pose: &TrialPose<'a>) -> bool {
        let room = self.step.map_or(f32::INFINITY, |OwnStep { cell, origin, length }| {
            farthest_reach(scene.mover, cell, length) - (pose.origin - origin).with_z(0.0).length()
        });
        if room >= 0.0 {
            self.region.center = pose.origin;
            self.gather(scene, pose, self.region.slack.min(room));
        }
        room >= 0.0
    }

    /// Gathers for the poses within `slack` of the region's centre.
    fn gather(&mut self, scene: &Scene<'a>, pose: &TrialPose<'a>, slack: f32) {
        if std::mem::take(&mut self.is_in_own_cell_alone) {
            self.cells.list_only(self.own_cell.cell);
        }
        (self.slack_squared, self.column.x) = (slack * slack, f32::NAN);
        let (region, is_upright) =
            (&mut self.region, !self.is_tilted && pose.rotation.is_upright());
        region.plan_radius = scene.mover.extent.sideways(is_upright);
        region.is_plumb = scene.mover.is_straight && is_upright;

        self.own_cell = NearCell::gather(scene, region, pose.cell.unwrap_or(self.own_cell.cell));
        self.confined_height = region.confined_height(scene, &self.own_cell);
        self.other_cells.clear();
        self.bodies.gather(scene, region.center, slack, region.plan_radius);
    }

    /// What `cell` has in reach.
    #[inline]
    pub(super) fn part_of(&mut self, scene: &Scene, cell: CellRef<'a>) -> &NearCell<'a> {
        if cell == self.own_cell.cell { &self.own_cell } else { self.part_of_other(scene, cell) }
    }

    #[inline(never)]
    fn part_of_other(&mut self, scene: &Scene, cell: CellRef<'a>) -> &NearCell<'a> {
        let Self { other_cells, region, .. } = self;
        let index = other_cells.iter().position(|other| other.cell == cell).unwrap_or_else(|| {
            other_cells.truncate(other_cells.capacity() - 1);
            other_cells.push(NearCell::gather(scene, region, cell));
            other_cells.len() - 1
        });
        &other_cells[index]
    }

    /// The terrain under the column, if that is all of the map that `cell` has in reach.
    #[inline]
    pub(super) fn open_terrain(&self, cell: CellRef) -> Option<Patch> {
        let is_open = self.column.open_terrain.is_some() && cell == self.own_cell.cell;
        self.column.open_terrain.filter(|_| Shortcut::OpenTerrain.is_taken_if(is_open))
    }

    /// Of the `gathered` polygons of a room, those that `pose` may touch.
    #[inline]
    pub(super) fn polygons_at(&self, gathered: NearPolygons, pose: &TrialPose) -> NearPolygons {
        match Shortcut::GatheredPolygons.is_taken_if(gathered.floors != PolygonSet::ANY) {
            true if (pose.origin.z - self.region.center.z).abs() <= self.region.rise => gathered,
            true => NearPolygons { floors: gathered.floors, ..NearPolygons::ANY },
            false => NearPolygons::ANY,
        }
    }

    /// The room and its floors in reach, if `pose` reaches no other cell, static or mesh.
    #[inline]
    pub(super) fn bare_floors(&self, pose: &TrialPose) -> Option<(CellRef<'a>, PolygonSet)> {
        let NearCell { cell, solids, polygons, .. } = &self.own_cell;
        let is_bare =
            polygons.floors != PolygonSet::ANY && solids.is_empty() && !self.bodies.has_meshes;
        (is_bare && self.is_confined(pose)).then_some((*cell, polygons.floors))
    }

    /// Of the bodies in `cell` that the mover may touch, the first to have arrived `after` another.
    /// That is the order in which a cell tests them.
    #[inline]
    pub(super) fn next_body(&mut self, cell: CellId, after: u64) -> Option<NearBody<'a>> {
        self.bodies.next(&self.column, cell, after)
    }

    /// Whether `pose`, which is in the region, is known to be in its cell and to reach no other.
    #[inline]
    fn is_confined(&self, pose: &TrialPose) -> bool {
        let is_near = (pose.origin.z - self.region.center.z).abs() <= self.confined_height;
        Shortcut::OneCell.is_taken_if(is_near && pose.cell == Some(self.own_cell.cell))
    }

    /// Lists just the cell of `pose`, if it is known to reach no other. Returns whether it is.
    #[inline]
    pub(super) fn list_own_cell(&mut self, pose: &TrialPose) -> bool {
        let is_confined = self.is_confined(pose);
        self.is_in_own_cell_alone |= is_confined;
        is_confined
    }

    /// Lists the cells that the spheres reach in `pose`, and gives the one that holds the foot.
    pub(super) fn list_cells(
        &mut self,
        scene: &Scene<'a>,
        pose: &TrialPose<'a>,
    ) -> Option<CellRef<'a>> {
        let (foot, head) = (pose.foot(scene.mover), pose.head(scene.mover));
        let room = pose.cell.filter(|cell| cell.id.is_indoors());
        self.is_in_own_cell_alone = false;
        self.cells.find_again(scene.map, scene.home, room, [foot, head.unwrap_or(foot)])
    }

    /// The cell at `index` of those that were last [listed](Self::list_cells), if there are several.
    #[inline]
    pub(super) fn listed_cell(&self, index: usize) -> Option<CellRef<'a>> {
        self.cells.cells.get(index).copied().filter(|_| !self.is_in_own_cell_alone)
    }

    /// Whether any listed cell is a room.
    pub(super) fn reaches_indoors(&self) -> bool {
        match self.is_in_own_cell_alone {
            true => self.own_cell.cell.id.is_indoors(),
            false => self.cells.is_indoors,
        }
    }

    #[inline]
    pub(super) fn cell_ids(&self) -> CellIds {
        match self.is_in_own_cell_alone {
            true => CellIds::from_buf_and_len([self.own_cell.cell.id; 6], 1),
            false => self.cells.ids(),
        }
    }
}
