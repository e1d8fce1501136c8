//! Buildings: rooms that open on the outdoors, inside a shell.

use crate::error::Result;
use crate::interior::Cell;
use crate::mesh::{Face, Mesh};
use crate::model::Baked;
use crate::polygon::{Polygon, SLACK};
use crate::room::Room;

/// Rooms that can be entered from the outdoors. They are given in the building's own axes.
///
/// ```
/// use acmotion_build::{Building, Leads, Room, Side};
///
/// let room = Room::cuboid([-4.0, -4.0, 0.0], [4.0, 4.0, 3.0]);
/// let hut = Building::new([room.with_door(Side::South, 2.0, 2.5, Leads::Outside)]);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Building {
    pub(crate) rooms: Vec<Room>,
    shell: Option<Mesh>,
    trim: Mesh,
}

impl Building {
    /// A building whose outside is the back of its rooms' walls and ceilings.
    pub fn new(rooms: impl IntoIterator<Item = Room>) -> Self {
        Self { rooms: rooms.into_iter().collect(), shell: None, trim: Mesh::default() }
    }

    /// Gives it a closed mesh as its outside. Doors are cut out of the polygons that they lie in,
    /// and an underside at or below z = 0 is left out, so that stairs can lead to a cellar.
    pub fn with_shell(mut self, shell: Mesh) -> Self {
        self.shell = Some(shell);
        self
    }

    /// Adds polygons to its outside that are drawn and stop nothing.
    pub fn with_trim(mut self, mesh: Mesh) -> Self {
        self.trim = self.trim.and(mesh);
        self
    }

    /// Its outside, with the doors of `cells` as portals, in order.
    pub(crate) fn outside(&self, id: u32, cells: &[Cell]) -> Result<Baked> {
        let doors =
            cells.iter().flat_map(|cell| &cell.portals).filter(|portal| portal.beyond.is_none());
        let doors: Vec<Polygon> = doors.map(|door| door.polygon.flipped()).collect();
        let mut faces = match &self.shell {
            Some(shell) => shell.faces().map_err(|error| error.within("shell"))?,
            None => {
                let backs = cells.iter().flat_map(|cell| &cell.boundary);
                backs
                    .map(|face| Face { polygon: face.polygon.flipped(), paint: face.paint })
                    .collect()
            }
        };
        for door in &doors {
            faces = faces.into_iter().flat_map(|face| face.without(door)).collect();
        }
        let is_underside = |face: &mut Face| {
            face.polygon.plane.normal.z < -0.5
                && face.polygon.points.iter().all(|point| point.z <= SLACK)
        };
        let lids: Vec<Polygon> =
            faces.extract_if(.., is_underside).map(|face| face.polygon).collect();
        let trim = self.trim.faces().map_err(|error| error.within("trim"))?;
        Baked::new(id, &[&faces[..], &trim].concat(), &faces, &doors, &lids)
    }
}
