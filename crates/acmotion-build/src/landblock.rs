//! A landblock, as a caller describes it.

use acmotion_dat::RecordSet;

use crate::assemble::{Assembly, Numbering};
use crate::building::Building;
use crate::error::Result;
use crate::math::{Bounds, Vec3};
use crate::mesh::{Mesh, Point};
use crate::model::{Model, Place};
use crate::room::Room;
use crate::shapes;
use crate::terrain::Ground;

/// The side of an outdoor cell, and the distance between terrain corners, in metres.
pub(crate) const CELL_SIZE: f32 = 24.0;
/// The side of a landblock, in metres.
pub(crate) const BLOCK_SIZE: f32 = 192.0;

/// 192 m by 192 m of a world. Its id is `0xXXYY`: column XX, counted east, and row YY, counted north.
///
/// Everything in it is given in metres from its south-west corner. Its rooms become the cells
/// `0xXXYY0100` and up, in the order in which they are added.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Landblock {
    pub(crate) id: u16,
    pub(crate) heights: [f32; 81],
    pub(crate) terrain: [u16; 81],
    pub(crate) statics: Vec<(Model, Place)>,
    pub(crate) interiors: Vec<Interior>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Interior {
    Building(Building, Place),
    Dungeon(Vec<Room>),
}

impl Landblock {
    /// Grassland with these heights in metres, which are kept exactly. The corner `i` cells east and
    /// `j` cells north is at index `9 * i + j`.
    pub fn new(id: u16, heights: [f32; 81]) -> Self {
        Self {
            id,
            heights,
            terrain: [Ground::Grass.word(); 81],
            statics: Vec::new(),
            interiors: Vec::new(),
        }
    }

    /// Level grassland.
    pub fn flat(id: u16, height: f32) -> Self {
        Self::new(id, [height; 81])
    }

    /// Grassland with the height that a function gives for each corner's x and y.
    pub fn shaped(id: u16, height: impl Fn(f32, f32) -> f32) -> Self {
        Self::new(id, at_corners(height))
    }

    /// Covers it with the ground that a function gives for each corner's x and y.
    pub fn with_ground(mut self, ground: impl Fn(f32, f32) -> Ground) -> Self {
        self.terrain = at_corners(ground).map(Ground::word);
        self
    }

    /// Adds a box between two opposite corners: a wall, a step or a platform.
    pub fn with_block(self, from: Point, to: Point) -> Self {
        self.with_solid(Mesh::cuboid(from, to))
    }

    /// Adds a mesh that is given in the landblock's own axes.
    pub fn with_solid(self, mesh: Mesh) -> Self {
        // The engine finds a static by its origin, which must be near it. Whole metres round nothing.
        let centre = Bounds::of(mesh.points().map(Vec3::from))
            .map_or([0.0; 3], |bounds| bounds.centre().to_array());
        let [x, y, z] = centre.map(|value| if value.is_finite() { value.floor() } else { 0.0 });
        self.with_static(shapes::moved(mesh, [-x, -y, -z]), [x, y, z])
    }

    /// Adds a model that stands outdoors.
    pub fn with_static(mut self, model: impl Into<Model>, place: impl Into<Place>) -> Self {
        self.statics.push((model.into(), place.into()));
        self
    }

    /// Adds a building. Its rooms may reach over other cells and past the landblock's edge. But the
    /// game meets its outside and its doors only in the 24 m cell that holds `place`, and that cell
    /// can have no other building.
    pub fn with_building(mut self, building: Building, place: impl Into<Place>) -> Self {
        self.interiors.push(Interior::Building(building, place.into()));
        self
    }

    /// Adds rooms with no way outdoors: a dungeon. They may reach beyond the landblock's edges.
    pub fn with_rooms(mut self, rooms: impl IntoIterator<Item = Room>) -> Self {
        self.interiors.push(Interior::Dungeon(rooms.into_iter().collect()));
        self
    }

    /// Its records, with a region of its own and all else that they name.
    ///
    /// The set is a whole world of one landblock, and can also be added to another world. The ids of
    /// its models come from the landblock's id, so they are not those of any other landblock.
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid) names the first thing that is wrong.
    pub fn build(&self) -> Result<RecordSet> {
        Assembly::new(Numbering::Landblock(self.id), RecordSet::new())
            .finish(std::slice::from_ref(self), &[])
    }
}

pub(crate) fn at_corners<T>(value: impl Fn(f32, f32) -> T) -> [T; 81] {
    std::array::from_fn(|index| {
        value((index / 9) as f32 * CELL_SIZE, (index % 9) as f32 * CELL_SIZE)
    })
}
