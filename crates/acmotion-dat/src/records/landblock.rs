//! The outdoors, 192 m at a time.

use super::{Frame, StaticObject};

plain! {
    /// A landblock's terrain (cell file, ids 0x....FFFF): 9 by 9 points 24 m apart, at `x * 9 + y`.
    pub struct LandBlock {
        /// The record's id.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub id: u32,
        /// Whether it has a [`LandBlockInfo`].
        pub has_info: bool,
        #[cfg_attr(feature = "serde", serde(serialize_with = "super::as_slice"))]
        /// Road in bits 0 and 1, terrain type in bits 2 to 6, scene type in bits 11 to 15.
        pub terrain: [u16; 81],
        #[cfg_attr(feature = "serde", serde(serialize_with = "super::as_slice"))]
        /// Indices into the Region's table of heights.
        pub heights: [u8; 81],
    }

    /// What stands on a landblock (cell file, ids 0x....FFFE).
    #[derive(Default)]
    pub struct LandBlockInfo {
        /// The record's id.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub id: u32,
        /// Indoor cells, numbered from 0x100. More may be stored: look a cell up by its id.
        pub cell_count: u32,
        /// Outdoor statics.
        pub objects: Vec<StaticObject>,
        /// Bits with no known meaning.
        pub flags: u16,
        /// Buildings.
        pub buildings: Vec<Building>,
        /// Outdoor cells that belong to houses.
        pub restrictions: Option<Restrictions>,
    }

    /// The outside of a building.
    #[derive(Default)]
    pub struct Building {
        /// A GfxObj or a Setup.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub model: u32,
        /// In the landblock's axes.
        pub frame: Frame,
        /// The leaves of its drawing tree.
        pub leaf_count: u32,
        /// Its doors and windows.
        pub portals: Vec<BuildingPortal>,
    }

    /// A way into a building.
    #[derive(Default)]
    pub struct BuildingPortal {
        /// 1: both sides match exactly. 2: see [`BuildingPortal::side`].
        pub flags: u16,
        /// The low 16 bits of the room behind it.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub other_cell: u16,
        /// The index of that room's portal back, or -1.
        pub other_portal: i16,
        /// The low 16 bits of the cells in sight through it.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub visible_cells: Vec<u16>,
    }

    /// Which house guards which cell.
    #[derive(Default)]
    pub struct Restrictions {
        /// The size of the game's hash table.
        pub buckets: u16,
        /// Each cell and its house object.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub cells: Vec<(u32, u32)>,
    }
}

impl Default for LandBlock {
    fn default() -> Self {
        Self { id: 0, has_info: false, terrain: [0; 81], heights: [0; 81] }
    }
}

impl BuildingPortal {
    /// The game's "portal side", which is flag 2 inverted.
    pub fn side(&self) -> bool {
        self.flags & 2 == 0
    }
}
