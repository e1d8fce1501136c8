//! Rooms and their shapes.

use super::{Bsp, Frame, Mesh, Polygon, StaticObject, Vertex};

plain! {
    /// Room shapes that indoor cells share (ids 0x0D......).
    #[derive(Default)]
    pub struct Environment {
        /// The record's id.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub id: u32,
        /// The shapes.
        pub shapes: Vec<CellShape>,
    }

    /// The shape of one room, in its own axes.
    #[derive(Default)]
    pub struct CellShape {
        /// The key by which cells name it.
        pub id: u32,
        /// Shared by drawing and physics polygons.
        pub vertices: Vec<Vertex>,
        /// What is drawn, and the openings.
        pub polygons: Vec<Polygon>,
        /// The ids of the drawing polygons that are openings.
        pub portals: Vec<u16>,
        /// Says which points are inside.
        pub cell_tree: Bsp,
        /// What bodies collide with.
        pub physics: Mesh,
        /// Orders `polygons` for drawing.
        pub drawing_tree: Option<Bsp>,
    }

    /// One indoor cell (cell file, ids 0x....0100 to 0x....FFFD).
    #[derive(Default)]
    pub struct EnvCell {
        /// The record's id.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub id: u32,
        /// [`EnvCell::SEEN_OUTSIDE`] and bits with no known meaning.
        pub flags: u32,
        /// The Surfaces that its shape's polygons choose from, as whole ids.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub surfaces: Vec<u32>,
        /// The Environment that holds its shape, as a whole id.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub environment: u32,
        /// The shape's id there.
        pub shape: u16,
        /// In the landblock's axes.
        pub frame: Frame,
        /// Its openings.
        pub portals: Vec<CellPortal>,
        /// The low 16 bits of the cells in sight.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub visible_cells: Vec<u16>,
        /// Its furniture.
        pub statics: Option<Vec<StaticObject>>,
        /// The house object that decides who may enter.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub restriction: Option<u32>,
    }

    /// An opening in a room.
    #[derive(Copy, Default)]
    pub struct CellPortal {
        /// 1: both sides match exactly. 2: see [`CellPortal::side`]. 4: it leads outdoors.
        pub flags: u16,
        /// The id of a drawing polygon of the room's shape.
        pub polygon: u16,
        /// The low 16 bits of the cell beyond.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub other_cell: u16,
        /// The index of that cell's portal back, or -1.
        pub other_portal: i16,
    }
}

impl Environment {
    /// The shape with this id.
    pub fn shape(&self, id: u16) -> Option<&CellShape> {
        self.shapes.iter().rfind(|shape| shape.id == u32::from(id))
    }
}

impl EnvCell {
    /// A bit of `flags`: the outdoors can be seen from here.
    pub const SEEN_OUTSIDE: u32 = 1;
}

impl CellPortal {
    /// Whether it leads outdoors, by its flag or by a neighbour of 0xFFFF.
    pub fn leads_outdoors(&self) -> bool {
        self.flags & 4 != 0 || self.other_cell == 0xFFFF
    }

    /// The game's "portal side", which is flag 2 inverted: true when the room lies on the negative
    /// side of the polygon.
    pub fn side(&self) -> bool {
        self.flags & 2 == 0
    }
}
