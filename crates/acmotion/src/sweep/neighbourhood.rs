//! What is around a sweep. It is gathered once for all the poses that a move is likely to try, and
//! again only when a pose leaves that region.
//!
//! Most probes of a substep differ only in height, so what depends on x and y alone is kept too, as
//! the [`Column`].

use std::ops::Range;

use super::advance::farthest_reach;
use super::near_bodies::{NearBodies, NearBody};
use super::{Scene, TrialPose};
use crate::broad_phase::CellIds;
use crate::geometry::{NearPolygons, Patch, PolygonSet, Sphere};
use crate::map::{CellKind, CellList, CellRef, Room};
use crate::shortcuts::Shortcut;
use crate::space::{CellId, Quat, Vec3};

pub(super) struct Neighbourhood<'a> {
    /// What was gathered holds for each pose whose origin is within `slack` metres of `center`, as
    /// seen from above. The square is below zero until then.
    center: Vec3,
    slack: f32,
    slack_squared: f32,
    /// How far the mover's spheres reach sideways from its origin.
    plan_radius: f32,
    /// Whether the move begins or ends in a tilted rotation.
    is_tilted: bool,
    /// For a body's own step, which must keep within its [`farthest_reach`].
    pub(super) step: Option<OwnStep>,

    own_cell: OwnCell<'a>,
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

/// The cell that the mover was in at the gathering.
struct OwnCell<'a> {
    cell: CellRef<'a>,
    /// No other of its statics is in reach.
    solids: Range<usize>,
    /// A pose that is within this height of the centre is in this cell and reaches no other.
    confines_within: f32,
    /// Of a room, for the poses that are within `rise` of the centre's height.
    polygons: NearPolygons,
    rise: f32,
}

/// What is at the x and y of the pose under test.
pub(super) struct Column {
    x: f32,
    y: f32,
    /// Whether a body may be in touch.
    pub(super) has_bodies: bool,
    /// The terrain, if nothing else of `own_cell` is in reach but bodies.
    open_terrain: Option<Patch>,
}

impl<'a> Neighbourhood<'a> {
    /// A longer move is gathered for in several parts, each of which then finds little.
    const LONGEST_MOVE: f32 = 2.0;

    #[inline]
    pub(super) fn new(cell: CellRef<'a>) -> Self {
        Self {
            center: Vec3::ZERO,
            slack: 0.0,
            slack_squared: -1.0,
            plan_radius: 0.0,
            is_tilted: false,
            step: None,
            own_cell: OwnCell::unknown(cell),
            bodies: NearBodies::default(),
            column: Column { x: f32::NAN, y: f32::NAN, has_bodies: false, open_terrain: None },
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
        from: &TrialPose<'a>,
        (by, length): (Vec3, f32),
        rotation: Quat,
    ) {
        (self.center, self.slack) = match length < Self::LONGEST_MOVE {
            true => (from.origin + by * 0.5, length * 0.55 + 0.01),
            false => (from.origin, Self::LONGEST_MOVE / 2.0),
        };
        self.is_tilted = !(from.rotation.is_upright() && rotation.is_upright());
        self.gather(scene, from, self.slack);
    }

    /// Makes all of this hold for `pose`. Returns `false` if a body's own step may not go so far.
    #[inline]
    pub(super) fn cover(&mut self, scene: &Scene<'a>, pose: &TrialPose<'a>) -> bool {
        let is_same = pose.origin.x == self.column.x && pose.origin.y == self.column.y;
        Shortcut::SameColumn.is_taken_if(is_same) || self.enter_column(scene, pose)
    }

    fn enter_column(&mut self, scene: &Scene<'a>, pose: &TrialPose<'a>) -> bool {
        let Vec3 { x, y, .. } = pose.origin - self.center;
        if !(Shortcut::GatherOnce.is_taken_if(x * x + y * y <= self.slack_squared)
            || self.gather_around(scene, pose))
        {
            return false;
        }
        let (OwnCell { cell, solids, .. }, Vec3 { x, y, .. }) = (&self.own_cell, pose.origin);
        let has_bodies = self.bodies.any_in_reach(x, y);
        let is_open = solids.is_empty() && self.is_plumb(scene, pose);
        let open_terrain = match cell.kind() {
            CellKind::Outdoors(square, None)
                if is_open && cell.block.id == scene.home && !cell.block.is_open_sea =>
            {
                square.holds(pose.origin).then(|| square.patch_at(x, y))
            }
            _ => None,
        };
        self.column = Column { x, y, has_bodies, open_terrain };
        true
    }

    #[cold]
    fn gather_around(&mut self, scene: &Scene<'a>, pose: &TrialPose<'a>) -> bool {
        let room = self.step.map_or(f32::INFINITY, |OwnStep { cell, origin, length }| {
            farthest_reach(scene.mover, cell, length) - (pose.origin - origin).with_z(0.0).length()
        });
        if room >= 0.0 {
            self.center = pose.origin;
            self.gather(scene, pose, self.slack.min(room));
        }
        room >= 0.0
    }

    /// Whether both centres stay straight above the origin.
    #[inline]
    fn is_plumb(&self, scene: &Scene, pose: &TrialPose) -> bool {
        scene.mover.is_straight && !self.is_tilted && pose.rotation.is_upright()
    }

    fn gather(&mut self, scene: &Scene<'a>, pose: &TrialPose<'a>, slack: f32) {
        if std::mem::take(&mut self.is_in_own_cell_alone) {
            self.cells.list_only(self.own_cell.cell);
        }
        (self.slack_squared, self.column.x) = (slack * slack, f32::NAN);
        self.plan_radius =
            scene.mover.extent.sideways(!self.is_tilted && pose.rotation.is_upright());

        let cell = pose.cell.unwrap_or(self.own_cell.cell);
        let shift = cell.shift_from(scene.home);
        self.own_cell = OwnCell { solids: self.find_solids(cell, shift), ..OwnCell::unknown(cell) };
        let (center, reach) = (self.center - shift, self.slack + self.plan_radius);
        match cell.kind() {
            CellKind::Outdoors(square, None) if square.confines(center, reach) => {
                self.own_cell.confines_within = f32::INFINITY;
            }
            CellKind::Outdoors(square, Some(building)) if square.confines(center, reach) => {
                let around = Sphere::new(center, 2.0 * self.slack + scene.mover.extent.tilted);
                if !cell.is_at_door(building, around) {
                    self.own_cell.confines_within = self.slack;
                }
            }
            CellKind::Room(room) if self.is_plumb(scene, pose) => {
                self.gather_room(scene, room, center)
            }
            _ => {}
        }

        self.bodies.gather(scene, self.center, slack, self.plan_radius);
    }

    /// `center` is in the axes of the room's landblock.
    #[inline(never)]
    fn gather_room(&mut self, scene: &Scene, room: &Room, center: Vec3) {
        let (own, mover) = (&mut self.own_cell, scene.mover);
        // Enough for a ramp, and mostly too little for the foot's centre to reach the floor.
        let rise = 0.6 * self.slack + 0.02;
        let centers @ [foot, _] = mover.centers_at(center);
        if room.confines(centers, self.plan_radius, Vec3::new(self.slack, self.slack, rise)) {
            own.confines_within = rise;
        }
        if room.axes.is_upright() {
            let sphere = Sphere::new(room.axes.point_in(foot), self.plan_radius);
            (own.polygons, own.rise) =
                (room.walls.gather(sphere, mover.head_over_foot(), self.slack, rise), rise);
        }
    }

    /// The terrain under the column, if that is all of the map that `cell` has in reach.
    #[inline]
    pub(super) fn open_terrain(&self, cell: CellRef) -> Option<Patch> {
        let is_open = self.column.open_terrain.is_some() && cell == self.own_cell.cell;
        self.column.open_terrain.filter(|_| Shortcut::OpenTerrain.is_taken_if(is_open))
    }

    /// The polygons of the room `cell` that `pose` may touch.
    #[inline]
    pub(super) fn polygons_in(&self, cell: CellRef, pose: &TrialPose) -> NearPolygons {
        let OwnCell { polygons, rise, .. } = self.own_cell;
        match Shortcut::GatheredPolygons.is_taken_if(cell == self.own_cell.cell) {
            true if (pose.origin.z - self.center.z).abs() <= rise => polygons,
            true => NearPolygons { floors: polygons.floors, ..NearPolygons::ANY },
            false => NearPolygons::ANY,
        }
    }

    /// A run of the cell's statics that has all those in reach.
    #[inline]
    pub(super) fn solids_in(&self, cell: CellRef, shift: Vec3) -> Range<usize> {
        match cell == self.own_cell.cell {
            true => self.own_cell.solids.clone(),
            false => self.find_solids(cell, shift),
        }
    }

    #[inline]
    fn find_solids(&self, cell: CellRef, shift: Vec3) -> Range<usize> {
        cell.solids_near(Sphere::new(self.center - shift, self.slack + self.plan_radius))
    }

    /// The room and its floors in reach, if `pose` reaches no other cell, static or mesh.
    #[inline]
    pub(super) fn bare_floors(&self, pose: &TrialPose) -> Option<(CellRef<'a>, PolygonSet)> {
        let OwnCell { cell, solids, polygons, .. } = &self.own_cell;
        let is_bare =
            polygons.floors != PolygonSet::ANY && solids.is_empty() && !self.bodies.has_meshes;
        (is_bare && self.is_confined(pose)).then_some((*cell, polygons.floors))
    }

    /// Of the bodies in `cell` that the mover may touch, the first to have arrived `after` another.
    /// That is the order in which a cell tests them.
    #[inline(always)]
    pub(super) fn next_body(&mut self, cell: CellId, after: u64) -> Option<NearBody<'a>> {
        self.bodies.next(self.column.x, self.column.y, cell, after)
    }

    /// Whether `pose`, which is in the region, is known to be in its cell and to reach no other.
    #[inline]
    fn is_confined(&self, pose: &TrialPose) -> bool {
        let OwnCell { cell, confines_within, .. } = self.own_cell;
        let is_near = (pose.origin.z - self.center.z).abs() <= confines_within;
        Shortcut::OneCell.is_taken_if(is_near && pose.cell == Some(cell))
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

impl<'a> OwnCell<'a> {
    #[inline]
    fn unknown(cell: CellRef<'a>) -> Self {
        Self { cell, solids: 0..0, confines_within: -1.0, polygons: NearPolygons::ANY, rise: -1.0 }
    }
}
