//! Rooms, as a caller describes them.

use crate::mesh::{Mesh, Paint, Point, Side, ordered, rectangle, sloping};
use crate::model::{Model, Place};

/// Where a portal leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Leads {
    /// To the room with this index in the same list of rooms.
    ToRoom(usize),
    /// Out of the building.
    Outside,
}

/// One indoor cell: a convex space with polygons around it, and portals to its neighbours.
///
/// A portal is cut out of any polygon that it lies in, and needs to be given in only one of its two
/// rooms. A room needs at least one.
///
/// ```
/// use acmotion_build::{Leads, Room, Side};
///
/// let rooms = [
///     Room::cuboid([0.0, 0.0, 0.0], [8.0, 8.0, 3.0]).with_door(Side::East, 2.0, 2.5, Leads::ToRoom(1)),
///     Room::cuboid([8.0, 0.0, 0.0], [16.0, 8.0, 3.0]),
/// ];
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Room {
    pub(crate) boundary: Mesh,
    pub(crate) solids: Mesh,
    pub(crate) trim: Mesh,
    pub(crate) portals: Vec<(Vec<Point>, Leads)>,
    pub(crate) is_open: bool,
    pub(crate) furniture: Vec<(Model, Place)>,
}

impl Room {
    /// A room of floors, walls and ceilings that face into it.
    ///
    /// Walls may be left out: the room then ends at the box that holds its polygons and portals.
    pub fn new(boundary: Mesh) -> Self {
        let (solids, trim) = Default::default();
        Self { boundary, solids, trim, portals: Vec::new(), is_open: false, furniture: Vec::new() }
    }

    /// The box between two opposite corners.
    pub fn cuboid(from: Point, to: Point) -> Self {
        Self::new(Mesh::cuboid(from, to).inside_out())
    }

    /// A passage whose floor rises from the bottom of a box to its top at the side `high`, under a
    /// ceiling that stays `headroom` metres above it.
    pub fn ramp(from: Point, to: Point, high: Side, headroom: f32) -> Self {
        let (min, max) = ordered(from, to);
        let slope =
            |up: f32| rectangle(min, max, sloping(min, max, high, min[2] + up, max[2] + up));
        Self::new(Mesh::loft(&[slope(0.0), slope(headroom)]).inside_out())
    }

    /// Adds a portal: a convex polygon on the room's boundary, with its points in either order.
    pub fn with_portal(mut self, points: &[Point], leads: Leads) -> Self {
        self.portals.push((points.to_vec(), leads));
        self
    }

    /// Adds a portal in the middle of one side of a box-shaped room, rising from the floor there.
    pub fn with_door(self, side: Side, width: f32, height: f32, leads: Leads) -> Self {
        let grow = |(min, max): (Point, Point), point: Point| {
            (ordered(min, point).0, ordered(max, point).1)
        };
        let (min, max) = self.boundary.points().fold(([f32::MAX; 3], [f32::MIN; 3]), grow);
        let (across, along) = side.axes();
        let wall = side.ends(min, max).0;
        let at_wall = self.boundary.points().filter(|point| point[across] == wall);
        let floor = at_wall.map(|point| point[2]).fold(f32::MAX, f32::min);
        let corners =
            [(-0.5, 0.0), (0.5, 0.0), (0.5, height), (-0.5, height)].map(|(aside, up)| {
                let mut point = [wall, wall, floor + up];
                point[along] = min[along].midpoint(max[along]) + aside * width;
                point
            });
        self.with_portal(&corners, leads)
    }

    /// Opens the room wherever it touches another, so that a doorway is just a small room.
    pub fn open(mut self) -> Self {
        self.is_open = true;
        self
    }

    /// Adds a closed mesh, such as a pillar or a step, to the room's own polygons. It must fit inside.
    pub fn with_solid(mut self, mesh: Mesh) -> Self {
        self.solids = self.solids.and(mesh);
        self
    }

    /// Adds polygons that are drawn and stop nothing.
    pub fn with_trim(mut self, mesh: Mesh) -> Self {
        self.trim = self.trim.and(mesh);
        self
    }

    /// Adds a piece of furniture, at a place in the same axes as the room.
    pub fn with_static(mut self, model: impl Into<Model>, place: impl Into<Place>) -> Self {
        self.furniture.push((model.into(), place.into()));
        self
    }

    /// Paints the room's boundary.
    pub fn painted(mut self, floor: Paint, walls: Paint, ceiling: Paint) -> Self {
        self.boundary = self.boundary.painted_by_slope(floor, walls, ceiling);
        self
    }
}
