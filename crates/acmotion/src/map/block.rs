//! A baked landblock. Everything in it is in metres from its south-west corner.

use std::ops::Range;
use std::sync::Arc;

use super::Thing;
use crate::Error;
use crate::assets::RoomShape;
use crate::geometry::{Axes, Bounds, Hull, Mesh, Plane, Planes, Shape, Sphere, Square, Terrain};
use crate::map::ThingKind;
use crate::prefetch::prefetch;
use crate::shortcuts::Shortcut;
use crate::space::{CellId, Frame, LandblockId, Vec3};

/// What a step reads comes first.
#[derive(Debug)]
#[repr(C)]
pub(crate) struct Block {
    pub(crate) id: LandblockId,
    pub(crate) is_open_sea: bool,
    /// The 64 outdoor cells and then the rooms, by rising id.
    pub(crate) cells: Vec<Cell>,
    pub(crate) terrain: Terrain,
    /// How many rooms its info declares, numbered from 0x100. More may be stored.
    pub(super) declared_rooms: u32,
    /// The box around each building's shell, and the index of its cell.
    pub(super) buildings: Vec<(Bounds, usize)>,
    pub(crate) things: Vec<Thing>,
    /// The rooms that were left out, and why.
    pub(super) bad_rooms: Vec<(CellId, Error)>,
    /// Roughly the memory that it takes, apart from the meshes that it shares.
    pub(crate) bytes: usize,
}

#[derive(Debug)]
pub(crate) struct Cell {
    pub(crate) kind: CellKind,
    pub(crate) id: CellId,
    /// The id of the house object that guards it, or 0.
    pub(crate) house: u32,
    /// The shapes of the statics that reach in, in the order in which they are tested.
    pub(crate) solids: Vec<Solid>,
    /// Around each of `solids`, and apart from them so that a scan stays in the cache.
    pub(crate) bounds: Vec<Bounds>,
}

#[derive(Debug)]
pub(crate) enum CellKind {
    /// A building collides only from the cell that holds its origin.
    Outdoors(Square, Option<Box<Building>>),
    Room(Box<Room>),
}

#[derive(Clone, Debug)]
pub(crate) struct Solid {
    pub(crate) shape: Shape,
    pub(crate) kind: ThingKind,
    pub(crate) model: u32,
}

#[derive(Debug)]
pub(crate) struct Building {
    pub(crate) shell: Option<Solid>,
    /// For each way in, the room's index in `cells` and the room's portal back.
    pub(crate) doors: Vec<(usize, usize)>,
}

pub(crate) struct Room {
    pub(crate) walls: Arc<Mesh>,
    pub(crate) axes: Axes,
    pub(crate) hull: Hull,
    pub(crate) portals: Vec<Portal>,
    /// One for each portal, facing into this room. What is well in front of it cannot get through.
    pub(super) gates: Planes,
    pub(crate) is_seen_outside: bool,
    /// The low 16 bits of the cells in sight.
    pub(crate) visible: Vec<u16>,
    pub(super) frame: Frame,
    /// Keeps its shape in the assets, for the next room like it.
    pub(super) _environment: Arc<Vec<RoomShape>>,
}

#[derive(Debug)]
pub(crate) struct Portal {
    /// Faces out of the room.
    pub(crate) plane: Plane,
    pub(crate) leads: Leads,
    pub(super) corners: Vec<Vec3>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Leads {
    Outdoors,
    /// An index into the landblock's `cells`.
    Room(usize),
    /// To a room that the source lacks.
    Nowhere,
}

/// A cell, with the landblock in whose axes it is given.
#[derive(Clone, Copy)]
pub(crate) struct CellRef<'a> {
    pub(crate) block: &'a Block,
    baked: &'a Cell,
}

impl Block {
    pub(super) const OUTDOOR_CELLS: usize = 64;

    #[inline]
    pub(crate) fn cell(&self, index: u16) -> Option<CellRef<'_>> {
        // A step reads most of a cell, so all of its cache lines are fetched at once.
        let usual = self.cells.get(Self::usual_position(index));
        match usual.inspect(|&cell| prefetch(cell, size_of::<Cell>())) {
            Some(baked) if baked.id.index() == index => Some(CellRef { block: self, baked }),
            _ => self.position_of(index).map(|at| self.cell_at(at)),
        }
    }

    #[inline]
    pub(crate) fn cell_at(&self, at: usize) -> CellRef<'_> {
        CellRef { block: self, baked: &self.cells[at] }
    }

    /// Where the cell is in `cells` if the rooms are numbered without gaps, as they nearly always are.
    #[inline]
    fn usual_position(index: u16) -> usize {
        usize::from(index).wrapping_sub(if index < 0x100 { 1 } else { 0x100 - Self::OUTDOOR_CELLS })
    }

    #[cold]
    pub(super) fn position_of(&self, index: u16) -> Option<usize> {
        self.cells.binary_search_by_key(&index, |cell| cell.id.index()).ok()
    }

    /// The declared rooms. Any other is reached only by its id or through a portal, as in retail.
    pub(crate) fn rooms(&self) -> impl Iterator<Item = CellRef<'_>> {
        let stored = (Self::OUTDOOR_CELLS..self.cells.len()).map(|at| self.cell_at(at));
        stored.take_while(|room| self.declares(room.id))
    }

    /// Whether `cell` is an outdoor cell or a declared room.
    pub(super) fn declares(&self, cell: CellId) -> bool {
        cell.index().checked_sub(0x100).is_none_or(|room| u32::from(room) < self.declared_rooms)
    }

    /// Ends the bake: gives back spare room, and notes the size.
    pub(super) fn compact(&mut self) {
        self.cells.shrink_to_fit();
        self.things.shrink_to_fit();
        self.bytes = size_of::<Self>() + heap_bytes(&self.cells) + heap_bytes(&self.things);
        for cell in &mut self.cells {
            cell.solids.shrink_to_fit();
            cell.bounds.shrink_to_fit();
            self.bytes += heap_bytes(&cell.solids) + heap_bytes(&cell.bounds);
            self.bytes += cell.room().map_or(0, Room::bytes);
        }
    }

    pub(super) fn fault_of(&self, id: CellId) -> Option<Error> {
        self.bad_rooms.iter().find(|(bad, _)| *bad == id).map(|(_, fault)| fault.clone())
    }
}

impl Cell {
    pub(super) fn new(id: CellId, kind: CellKind) -> Self {
        Self { id, kind, house: 0, solids: Vec::new(), bounds: Vec::new() }
    }

    #[inline]
    pub(crate) fn room(&self) -> Option<&Room> {
        match &self.kind {
            CellKind::Room(room) => Some(room),
            CellKind::Outdoors(..) => None,
        }
    }

    #[inline]
    pub(crate) fn square(&self) -> Option<&Square> {
        match &self.kind {
            CellKind::Outdoors(square, _) => Some(square),
            CellKind::Room(_) => None,
        }
    }

    #[inline]
    pub(crate) fn building(&self) -> Option<&Building> {
        match &self.kind {
            CellKind::Outdoors(_, building) => building.as_deref(),
            CellKind::Room(_) => None,
        }
    }

    /// A run of its statics that has all those whose boxes overlap that of `region`, seen from above.
    #[inline]
    pub(crate) fn solids_near(&self, region: Sphere) -> Range<usize> {
        let is_bare = self.square().is_some_and(|square| square.is_surely_bare(region));
        if Shortcut::BareTile.is_taken_if(is_bare) || self.bounds.is_empty() {
            return 0..0;
        }
        Bounds::of_sphere(region).run_in_plan(&self.bounds)
    }

    /// A room without portals holds no point.
    #[inline]
    pub(crate) fn holds(&self, point: Vec3) -> bool {
        match &self.kind {
            CellKind::Outdoors(square, _) => square.holds(point),
            CellKind::Room(room) => !room.portals.is_empty() && room.hull.holds(point),
        }
    }
}

impl Room {
    fn bytes(&self) -> usize {
        let planes = 2 * self.hull.plane_count() + self.portals.len();
        let corners = self.portals.iter().map(|portal| heap_bytes(&portal.corners));
        size_of::<Self>()
            + (planes + 8) * size_of::<Plane>()
            + heap_bytes(&self.portals)
            + heap_bytes(&self.visible)
            + corners.sum::<usize>()
    }
}

impl std::fmt::Debug for Room {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut room = f.debug_struct("Room");
        room.field("frame", &self.frame).field("portals", &self.portals).finish_non_exhaustive()
    }
}

/// With the allocator's own share.
fn heap_bytes<T>(list: &Vec<T>) -> usize {
    if list.capacity() == 0 { 0 } else { list.capacity() * size_of::<T>() + 16 }
}

impl std::ops::Deref for CellRef<'_> {
    type Target = Cell;

    #[inline]
    fn deref(&self) -> &Cell {
        self.baked
    }
}

impl<'a> CellRef<'a> {
    /// These three borrow from the map, where those of a [`Cell`] would borrow from this reference.
    #[inline]
    pub(crate) fn kind(self) -> &'a CellKind {
        &self.baked.kind
    }

    #[inline]
    pub(crate) fn room(self) -> Option<&'a Room> {
        self.baked.room()
    }

    #[inline]
    pub(crate) fn solids(self) -> &'a [Solid] {
        &self.baked.solids
    }

    /// Where this cell's landblock begins, in the axes of `home`.
    #[inline]
    pub(crate) fn shift_from(&self, home: LandblockId) -> Vec3 {
        home.offset_to(self.block.id)
    }
}

impl PartialEq for CellRef<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.baked, other.baked)
    }
}
