//! Meshes: lists of plain polygons, and the common shapes.

use crate::error::{MAX_POLYGONS, Result, check_count};
use crate::polygon::Polygon;

/// A point or a size in metres: x east, y north, z up.
pub type Point = [f32; 3];

/// A side of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Toward +y.
    North,
    /// Toward +x.
    East,
    /// Toward −y.
    South,
    /// Toward −x.
    West,
}

impl Side {
    /// The axis across this side, and the axis along it.
    pub(crate) fn axes(self) -> (usize, usize) {
        match self {
            Self::East | Self::West => (0, 1),
            Self::North | Self::South => (1, 0),
        }
    }

    /// Where a box has this side, and where it has the opposite one.
    pub(crate) fn ends(self, min: Point, max: Point) -> (f32, f32) {
        let (across, _) = self.axes();
        match self {
            Self::East | Self::North => (max[across], min[across]),
            Self::West | Self::South => (min[across], max[across]),
        }
    }
}

/// How a polygon looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paint {
    /// Red, green and blue. Five bits of each are kept.
    Colour([u8; 3]),
    /// The low 16 bits of the id of a surface that you supply. Its texture repeats every 2 m.
    Surface(u16),
}

impl Default for Paint {
    fn default() -> Self {
        Self::Colour([176, 168, 160])
    }
}

/// A checked polygon with its paint.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Face {
    pub polygon: Polygon,
    pub paint: Paint,
}

impl Face {
    pub fn without(self, hole: &Polygon) -> impl Iterator<Item = Self> + use<> {
        let paint = self.paint;
        self.polygon.without(hole).into_iter().map(move |polygon| Self { polygon, paint })
    }
}

/// Flat convex polygons, each anticlockwise as seen from its front.
///
/// What a closed mesh encloses is solid, and solids may overlap. Nothing is checked until the
/// landblock is built.
///
/// ```
/// use acmotion_build::{Mesh, Side};
///
/// let stage = Mesh::cuboid([0.0, 4.0, 0.0], [4.0, 8.0, 1.0])
///     .and(Mesh::ramp([0.0, 0.0, 0.0], [4.0, 4.0, 1.0], Side::North));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Mesh {
    polygons: Vec<(Vec<Point>, Paint)>,
}

impl Mesh {
    /// A mesh of these polygons.
    pub fn new<P: AsRef<[Point]>>(polygons: impl IntoIterator<Item = P>) -> Self {
        let plain = |points: P| (points.as_ref().to_vec(), Paint::default());
        Self { polygons: polygons.into_iter().map(plain).collect() }
    }

    /// A box between two opposite corners.
    pub fn cuboid(from: Point, to: Point) -> Self {
        let (min, max) = ordered(from, to);
        Self::loft(&[rectangle(min, max, |_| min[2]), rectangle(min, max, |_| max[2])])
    }

    /// A wedge in the box between two corners, which rises from the box's bottom to its top at `high`.
    pub fn ramp(from: Point, to: Point, high: Side) -> Self {
        let (min, max) = ordered(from, to);
        let slope = rectangle(min, max, sloping(min, max, high, min[2], max[2]));
        Self::loft(&[rectangle(min, max, |_| min[2]), slope])
    }

    /// A flight of equal steps in the box between two corners, with the highest at `high`.
    pub fn stairs(from: Point, to: Point, high: Side, steps: u8) -> Self {
        let (min, max) = ordered(from, to);
        let (across, _) = high.axes();
        let (top, foot) = high.ends(min, max);
        let part = |a: f32, b: f32, step: u8| a + (b - a) * f32::from(step) / f32::from(steps);
        (0..steps).fold(Self::default(), |flight, step| {
            let (mut near, mut far) = (min, max);
            near[across] = part(foot, top, step);
            far[across] = part(foot, top, step + 1);
            far[2] = part(min[2], max[2], step + 1);
            flight.and(Self::cuboid(near, far))
        })
    }

    /// This mesh and another.
    pub fn and(mut self, other: Self) -> Self {
        self.polygons.extend(other.polygons);
        self
    }

    /// Gives every polygon this paint.
    pub fn painted(mut self, paint: Paint) -> Self {
        self.polygons.iter_mut().for_each(|polygon| polygon.1 = paint);
        self
    }

    /// Turns every polygon to face the other way, which makes a room of a solid.
    pub fn inside_out(mut self) -> Self {
        self.polygons.iter_mut().for_each(|polygon| polygon.0.reverse());
        self
    }

    /// Moves every point through a function, which must keep polygons flat and must not mirror them.
    pub fn mapped(mut self, map: impl Fn(Point) -> Point) -> Self {
        let points = self.polygons.iter_mut().flat_map(|polygon| &mut polygon.0);
        points.for_each(|point| *point = map(*point));
        self
    }

    /// Skins rings of equally many points, lowest first and anticlockwise from above, and caps the ends.
    pub(crate) fn loft(rings: &[Vec<Point>]) -> Self {
        let mut polygons = vec![rings[0].iter().rev().copied().collect::<Vec<_>>()];
        for pair in rings.windows(2) {
            let (low, high) = (&pair[0], &pair[1]);
            polygons.extend((0..low.len()).map(|this| {
                let next = (this + 1) % low.len();
                vec![low[this], low[next], high[next], high[this]]
            }));
        }
        polygons.extend(rings.last().cloned());
        // Where rings meet or shrink to a point, a side is a triangle or nothing.
        for points in &mut polygons {
            points.dedup();
            if points.first() == points.last() {
                points.pop();
            }
        }
        Self::new(polygons.into_iter().filter(|points| points.len() >= 3))
    }

    /// Paints what faces up, what faces sideways and what faces down.
    pub(crate) fn painted_by_slope(mut self, up: Paint, sideways: Paint, down: Paint) -> Self {
        for (points, paint) in &mut self.polygons {
            *paint = match Polygon::new(points).map(|polygon| polygon.plane.normal.z) {
                Ok(z) if z > 0.5 => up,
                Ok(z) if z < -0.5 => down,
                _ => sideways,
            };
        }
        self
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        self.polygons.iter().flat_map(|polygon| polygon.0.iter().copied())
    }

    pub(crate) fn faces(&self) -> Result<Vec<Face>> {
        check_count(self.polygons.len(), MAX_POLYGONS, "polygons")?;
        let check = |(index, (points, paint)): (usize, &(Vec<Point>, Paint))| {
            let polygon =
                Polygon::new(points).map_err(|flaw| flaw.at(format_args!("polygon {index}")))?;
            Ok(Face { polygon, paint: *paint })
        };
        self.polygons.iter().enumerate().map(check).collect()
    }
}

/// The least and the greatest corner. A NaN is kept, to be refused later.
pub(crate) fn ordered(mut from: Point, mut to: Point) -> (Point, Point) {
    for (low, high) in from.iter_mut().zip(&mut to) {
        if low > high {
            std::mem::swap(low, high);
        }
    }
    (from, to)
}

/// A box's outline, anticlockwise from above, with the height that `z` gives each corner.
pub(crate) fn rectangle(min: Point, max: Point, z: impl Fn([f32; 2]) -> f32) -> Vec<Point> {
    let corners = [[min[0], min[1]], [max[0], min[1]], [max[0], max[1]], [min[0], max[1]]];
    corners.map(|corner| [corner[0], corner[1], z(corner)]).into()
}

/// Gives a box's corners at the side `high` one height, and the others another.
pub(crate) fn sloping(
    min: Point,
    max: Point,
    high: Side,
    low_z: f32,
    high_z: f32,
) -> impl Fn([f32; 2]) -> f32 {
    move |corner| if corner[high.axes().0] == high.ends(min, max).0 { high_z } else { low_z }
}
