//! Makes worlds in the DAT format of Asheron's Call, from heights and plain polygons.
//!
//! Describe a [`Landblock`] and build it. The result is a set of records, with all the trees that the
//! game's collision needs, which the engine reads as it is or which can be written as DAT files.
//!
//! ```
//! use acmotion_build::{Building, Landblock, Leads, Mesh, Room, Side};
//! use acmotion_dat::FileKind;
//!
//! let room = Room::cuboid([-4.0, -4.0, 0.0], [4.0, 4.0, 3.0]);
//! let hut = Building::new([room.with_door(Side::South, 2.0, 2.5, Leads::Outside)]);
//! let yard = Landblock::flat(0xA9B4, 50.0)
//!     .with_block([20.0, 30.0, 50.0], [40.0, 31.0, 53.0])
//!     .with_solid(Mesh::ramp([50.0, 20.0, 50.0], [54.0, 30.0, 52.0], Side::North))
//!     .with_building(hut, [84.0, 84.0, 50.0]);
//!
//! let records = acmotion_build::world(&[yard])?;
//! let client_cell_1_dat: Vec<u8> = records.to_dat(FileKind::Cell)?;
//! # Ok::<(), acmotion_build::Error>(())
//! ```
//!
//! Lengths are in metres: x east, y north, z up. The same input gives the same bytes on every platform.

mod assemble;
mod bsp;
mod building;
#[doc(hidden)]
pub mod census;
pub mod demo;
mod error;
mod interior;
mod landblock;
mod math;
mod mesh;
mod model;
mod polygon;
mod room;
mod shapes;
mod store;
mod terrain;

pub use building::Building;
pub use error::{Error, Flaw, Result};
pub use landblock::Landblock;
pub use mesh::{Mesh, Paint, Point, Side};
pub use model::{Model, Place};
pub use room::{Leads, Room};
pub use terrain::Ground;

use acmotion_dat::RecordSet;
use assemble::{Assembly, Numbering};

/// A whole world: these landblocks, one region for them all, and the [demo figure](demo::figure).
///
/// A region holds at most 256 different heights. Landblocks that need more between them can each be
/// [built alone](Landblock::build) and added to a running world.
///
/// # Errors
/// [`Error::Invalid`] names the first thing that is wrong.
pub fn world(landblocks: &[Landblock]) -> Result<RecordSet> {
    Assembly::new(Numbering::World, demo::figure()).finish(landblocks, &[])
}
