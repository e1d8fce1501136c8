//! The cells that spheres reach, and the one that holds them.

use smallvec::SmallVec;

use super::block::Leads;
use super::{Block, Building, CellKind, CellRef, Map, Room};
use crate::geometry::{Bounds, Hull, Sphere};
use crate::shortcuts::Shortcut;
use crate::space::{CellId, EPSILON, LandblockId, Vec3};

/// Where the search finds outdoor cells: the whole map, or one landblock while it is being baked.
pub(crate) trait Outdoors<'a>: Copy {
    fn outdoor_cell(self, id: CellId) -> Option<CellRef<'a>>;
}

impl<'a> Outdoors<'a> for &'a Map {
    #[inline]
    fn outdoor_cell(self, id: CellId) -> Option<CellRef<'a>> {
        self.cell(id)
    }
}

impl<'a> Outdoors<'a> for &'a Block {
    fn outdoor_cell(self, id: CellId) -> Option<CellRef<'a>> {
        self.cell(id.index()).filter(|_| id.landblock() == self.id)
    }
}

/// Cells, in the order in which they are tested.
#[derive(Clone, Default)]
pub(crate) struct CellList<'a> {
    pub(crate) cells: SmallVec<[CellRef<'a>; 12]>,
    /// Whether any of them is a room.
    pub(crate) is_indoors: bool,
    /// While the list is that of the last [`Self::find_again`].
    found: Option<Found<'a>>,
}

/// A search and its answer.
#[derive(Clone)]
struct Found<'a> {
    room: Option<CellRef<'a>>,
    centers: [Vec3; 2],
    /// Whether the cells are all outdoors and have no building, so that heights have no say.
    is_bare: bool,
    holder: Option<CellRef<'a>>,
}

/// How far in front of a gate a sphere must be, to be sure not to reach through.
const GATE_SLACK: f32 = 2.0 * Hull::SLACK;

impl Room {
    /// Whether this room holds every foot, and is the only cell reached, when a foot and the head above it, of at
    /// most `radius` move by up to `half` along each axis. A `false` says nothing.
    #[inline]
    pub(crate) fn confines(&self, foot: Vec3, head: Vec3, radius: f32, half: Vec3) -> bool {
        self.is_clear_of_portals(foot, head, radius, half) && self.hull.holds_box(foot, half)
    }

    /// As [`Self::confines`], for a foot that is known to be within the hull.
    #[inline]
    pub(crate) fn is_clear_of_portals(
        &self,
        foot: Vec3,
        head: Vec3,
        radius: f32,
        half: Vec3,
    ) -> bool {
        let apart = 0.5 * (head.z - foot.z);
        let (middle, both) = (foot.with_z(foot.z + apart), half.with_z(half.z + apart.abs()));
        self.gates.are_all_behind_box(middle, both, radius + GATE_SLACK) && !self.portals.is_empty()
    }
}

impl CellRef<'_> {
    /// Whether `sphere` may reach a room behind a door of `building`, which is this cell's.
    pub(crate) fn is_at_door(&self, building: &Building, sphere: Sphere) -> bool {
        let sphere = Sphere::new(sphere.center, sphere.radius + GATE_SLACK);
        let mut rooms = building.doors.iter().filter_map(|&(at, _)| self.block.cells[at].room());
        rooms.any(|room| room.hull.is_reached_by(sphere))
    }
}

impl<'a> CellList<'a> {
    pub(crate) fn list_only(&mut self, cell: CellRef<'a>) {
        self.cells.clear();
        self.cells.push(cell);
        (self.found, self.is_indoors) = (None, cell.id.is_indoors());
    }

    pub(crate) fn ids(&self) -> SmallVec<[CellId; 6]> {
        let mut ids = SmallVec::new();
        self.cells.iter().for_each(|cell| ids.push(cell.id));
        ids
    }

    /// As [`Self::find`] for one mover's foot and head, and gives the [holder](Self::holder) of the
    /// foot. A substep asks about one place several times, and about others above and below it.
    #[inline]
    pub(crate) fn find_again(
        &mut self,
        map: &'a Map,
        home: LandblockId,
        room: Option<CellRef<'a>>,
        spheres: [Sphere; 2],
    ) -> Option<CellRef<'a>> {
        let centers = [spheres[0].center, spheres[1].center];
        if let Some(last) = &self.found {
            let is_same =
                |a: Vec3, b: Vec3| a.x == b.x && a.y == b.y && (last.is_bare || a.z == b.z);
            let are_same =
                is_same(last.centers[0], centers[0]) && is_same(last.centers[1], centers[1]);
            if Shortcut::SameCells.is_taken_if(are_same && last.room == room) {
                return last.holder;
            }
        }
        self.find(map, home, room, &spheres);
        let is_bare = !self.is_indoors && self.cells.iter().all(|cell| cell.building().is_none());
        let holder = self.holder(home, centers[0]);
        self.found = Some(Found { room, centers, is_bare, holder });
        holder
    }

    /// Lists the cells that `spheres` reach, given in the axes of `home`. The search starts in
    /// `room`, or outdoors, and goes on through doors and portals. Given an array, its loops are
    /// unrolled.
    pub(crate) fn find(
        &mut self,
        map: impl Outdoors<'a>,
        home: LandblockId,
        room: Option<CellRef<'a>>,
        spheres: &impl AsRef<[Sphere]>,
    ) {
        let spheres = spheres.as_ref();
        self.cells.clear();
        self.is_indoors = room.is_some();
        match room {
            Some(room) => self.cells.push(room),
            None => self.add_outdoors(map, home, spheres),
        }
        self.spread(map, home, spheres, room.is_none());
    }

    /// As [`Self::find`], with the buildings that overhang from other cells. A body walks through
    /// those, as in retail, but nobody should see through them.
    pub(crate) fn find_with_buildings(
        &mut self,
        map: &'a Map,
        home: LandblockId,
        room: Option<CellRef<'a>>,
        sphere: Sphere,
    ) {
        self.find(map, home, room, &[sphere]);
        let found = self.cells.len();
        for next in 0..found {
            let cell = self.cells[next];
            if !cell.id.is_indoors() {
                let bounds = Bounds::of_sphere(sphere).shifted(-cell.shift_from(home));
                for &(_, at) in cell.block.buildings.iter().filter(|(b, _)| b.overlaps(&bounds)) {
                    self.add(cell.block.cell_at(at));
                }
            }
        }
        if self.cells.len() > found {
            self.spread(map, home, &[sphere], true);
        }
    }

    /// Goes through doors and portals until that adds nothing.
    #[inline(always)]
    fn spread(
        &mut self,
        map: impl Outdoors<'a>,
        home: LandblockId,
        spheres: &[Sphere],
        mut is_outdoors: bool,
    ) {
        let mut next = 0;
        while let Some(&cell) = self.cells.get(next) {
            next += 1;
            let leaves = self.pass_portals(cell, spheres, cell.shift_from(home));
            if leaves && !is_outdoors {
                is_outdoors = true;
                self.add_outdoors(map, home, spheres);
            }
        }
    }

    /// Adds the rooms that `spheres` reach from `cell`, whose landblock begins at `shift`. Returns
    /// whether they straddle a portal to the outdoors.
    #[inline(always)]
    fn pass_portals(&mut self, cell: CellRef<'a>, spheres: &[Sphere], shift: Vec3) -> bool {
        let local = || spheres.iter().map(|sphere| sphere.shifted(-shift));
        let room = match cell.kind() {
            CellKind::Room(room) => room,
            CellKind::Outdoors(_, building) => {
                for &(at, _) in building.as_ref().map_or(&[][..], |building| &building.doors) {
                    self.enter(cell.block.cell_at(at), local());
                }
                return false;
            }
        };
        let mut leaves = false;
        for (index, gates) in room.gates.fours().iter().enumerate() {
            let mut near = local().fold(0, |near, it| near | gates.reached_by(it, GATE_SLACK));
            if !Shortcut::FarPortal.is_taken_if(near != 0b1111) {
                near = 0b1111;
            }
            while near != 0
                && let Some(portal) = room.portals.get(4 * index + near.trailing_zeros() as usize)
            {
                near &= near - 1;
                let straddles =
                    |it: Sphere| portal.plane.distance(it.center).abs() < it.radius + EPSILON;
                match portal.leads {
                    Leads::Room(at) => self.enter(cell.block.cell_at(at), local()),
                    Leads::Outdoors => leaves |= local().any(straddles),
                    Leads::Nowhere => {}
                }
            }
        }
        leaves
    }

    /// Adds the room `beyond` a portal, if one of `spheres` reaches it.
    #[inline]
    fn enter(&mut self, beyond: CellRef<'a>, mut spheres: impl Iterator<Item = Sphere>) {
        if !self.has(beyond)
            && let Some(room) = beyond.room()
            && spheres.any(|sphere| room.hull.is_reached_by(sphere))
        {
            self.cells.push(beyond);
            self.is_indoors = true;
        }
    }

    /// The first room that holds `point`, or else the last outdoor cell that does.
    #[inline]
    pub(crate) fn holder(&self, home: LandblockId, point: Vec3) -> Option<CellRef<'a>> {
        let mut outdoors = None;
        for &cell in &self.cells {
            if cell.holds(point - cell.shift_from(home)) {
                if cell.id.is_indoors() {
                    return Some(cell);
                }
                outdoors = Some(cell);
            }
        }
        outdoors
    }

    #[inline]
    pub(crate) fn add(&mut self, cell: CellRef<'a>) {
        if !self.has(cell) {
            self.cells.push(cell);
        }
    }

    #[inline]
    #[expect(clippy::manual_contains, reason = "`contains` is made for long lists")]
    fn has(&self, cell: CellRef) -> bool {
        self.cells.iter().any(|listed| *listed == cell)
    }

    /// The cell under each centre, and those of its eight neighbours that are within a radius.
    fn add_outdoors(&mut self, map: impl Outdoors<'a>, home: LandblockId, spheres: &[Sphere]) {
        let (west, south) = home.cell(1).grid();
        let mut last = None;
        for &Sphere { center, radius } in spheres {
            // A head is mostly straight above its foot.
            if last.replace((center.x, center.y, radius)) == Some((center.x, center.y, radius)) {
                continue;
            }
            let (column, row) = (CellId::line_below(center.x), CellId::line_below(center.y));
            let mut add = |east: i32, north: i32| {
                let on_map = |line: i32, by: i32| line.saturating_add(by);
                let id = CellId::from_grid(on_map(column, west + east), on_map(row, south + north));
                if let Some(cell) = id.and_then(|id| map.outdoor_cell(id)) {
                    self.add(cell);
                }
            };
            let sides = |at: f32, line: i32| {
                let within = at - line as f32 * CellId::SIZE;
                [(1, within > CellId::SIZE - radius), (-1, within < radius)]
                    .into_iter()
                    .filter_map(|(side, reached)| reached.then_some(side))
            };
            add(0, 0);
            for east in sides(center.x, column) {
                add(east, 0);
                sides(center.y, row).for_each(|north| add(east, north));
            }
            sides(center.y, row).for_each(|north| add(0, north));
        }
    }
}
