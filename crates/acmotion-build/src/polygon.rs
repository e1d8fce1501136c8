//! Planes and convex polygons: checking, cutting, and making holes.

use crate::error::{Flaw, MAX_COORDINATE, MAX_POLYGON_POINTS};
use crate::math::{Bounds, Vec3};

/// A point this near to a plane, in metres, lies in it. The engine's own tolerance is twice this.
pub(crate) const THICKNESS: f64 = 1e-4;

/// How far a given polygon may be from flat or from convex, in metres.
pub(crate) const SLACK: f64 = 1e-3;

/// Smaller polygons have no plane worth trusting. In square metres.
const MIN_AREA: f64 = 1e-7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plane {
    pub normal: Vec3,
    pub offset: f64,
}

impl Plane {
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        Self { normal, offset: -normal.dot(point) }
    }

    /// Positive in front.
    pub fn distance(&self, point: Vec3) -> f64 {
        self.normal.dot(point) + self.offset
    }

    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    /// The six faces of a box, facing in.
    pub fn inside(bounds: Bounds) -> impl Iterator<Item = Self> {
        Vec3::AXES.into_iter().flat_map(move |axis| {
            [Self::through(bounds.min, axis), Self::through(bounds.max, -axis)]
        })
    }

    /// Two unit vectors in the plane: rightward and upward, seen from the front.
    pub fn axes(&self) -> (Vec3, Vec3) {
        let upward = if self.normal.z.abs() > 0.999 { Vec3::Y } else { Vec3::Z };
        let right = upward.cross(self.normal).unit();
        (right, self.normal.cross(right))
    }
}

/// Where a polygon lies against a plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PlaneSide {
    Front,
    Behind,
    Within,
    Across,
}

/// Flat, convex, and anticlockwise seen from the front.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Polygon {
    pub points: Vec<Vec3>,
    pub plane: Plane,
}

impl Polygon {
    /// Checks a caller's points. A point that repeats the one before it is dropped.
    pub fn new(points: &[[f32; 3]]) -> Result<Self, Flaw> {
        if points.len() < 3 || points.len() > MAX_POLYGON_POINTS {
            return Err(Flaw::PointCount(points.len()));
        }
        check_numbers(points.as_flattened())?;
        let mut points: Vec<Vec3> = points.iter().map(|&point| point.into()).collect();
        points.dedup();
        if points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        let area = area_vector(&points);
        if area.length() < MIN_AREA {
            return Err(Flaw::NoArea);
        }
        let polygon = Self { plane: Plane::through(Vec3::mean(&points), area.unit()), points };
        if !polygon.lies_in(&polygon.plane) {
            return Err(Flaw::NotFlat);
        }
        if !polygon.edge_planes().all(|edge| polygon.is_in_front_of(&edge)) {
            return Err(Flaw::NotConvex);
        }
        Ok(polygon)
    }

    /// A square in `plane` that covers all that a mesh can reach.
    pub fn covering(plane: Plane) -> Self {
        let reach = 4.0 * f64::from(MAX_COORDINATE);
        let (right, up) = plane.axes();
        let centre = plane.normal * -plane.offset;
        let corners = [-right - up, right - up, right + up, up - right];
        Self { points: corners.map(|corner| centre + corner * reach).into(), plane }
    }

    pub fn flipped(&self) -> Self {
        Self { points: self.points.iter().rev().copied().collect(), plane: self.plane.flipped() }
    }

    pub fn centre(&self) -> Vec3 {
        Vec3::mean(&self.points)
    }

    pub fn lies_in(&self, plane: &Plane) -> bool {
        self.points.iter().all(|&point| plane.distance(point).abs() <= SLACK)
    }

    pub fn is_in_front_of(&self, plane: &Plane) -> bool {
        self.points.iter().all(|&point| plane.distance(point) >= -SLACK)
    }

    pub fn side_of(&self, plane: &Plane) -> PlaneSide {
        let distances = || self.points.iter().map(|&point| plane.distance(point));
        match (distances().any(|d| d > THICKNESS), distances().any(|d| d < -THICKNESS)) {
            (true, true) => PlaneSide::Across,
            (true, false) => PlaneSide::Front,
            (false, true) => PlaneSide::Behind,
            (false, false) => PlaneSide::Within,
        }
    }

    /// The part in front of `plane`. A polygon that lies in the plane has none.
    pub fn clipped(&self, plane: &Plane) -> Option<Self> {
        match self.side_of(plane) {
            PlaneSide::Front => return Some(self.clone()),
            PlaneSide::Behind | PlaneSide::Within => return None,
            PlaneSide::Across => {}
        }
        let mut points = Vec::with_capacity(self.points.len() + 1);
        for (from, to) in self.edges() {
            let (start, end) = (plane.distance(from), plane.distance(to));
            if start >= -THICKNESS {
                points.push(from);
            }
            if start * end < 0.0 && start.abs() > THICKNESS && end.abs() > THICKNESS {
                points.push(from.lerp(to, start / (start - end)));
            }
        }
        Some(Self { points, plane: self.plane })
    }

    /// The part in front of all the planes.
    pub fn clipped_by(&self, planes: impl IntoIterator<Item = Plane>) -> Option<Self> {
        planes.into_iter().try_fold(self.clone(), |rest, plane| rest.clipped(&plane))
    }

    /// The part that `other` covers, if the two lie in one plane.
    pub fn overlap(&self, other: &Self) -> Option<Self> {
        if !other.lies_in(&self.plane) {
            return None;
        }
        self.clipped_by(other.edge_planes()).filter(Self::has_area)
    }

    /// The convex pieces that are left when `hole` is cut out.
    pub fn without(self, hole: &Self) -> Vec<Self> {
        if self.overlap(hole).is_none() {
            return vec![self];
        }
        let mut pieces = Vec::new();
        let mut rest = Some(self);
        for edge in hole.edge_planes() {
            let Some(polygon) = rest else { break };
            pieces.extend(polygon.clipped(&edge.flipped()).filter(Self::has_area));
            rest = polygon.clipped(&edge);
        }
        pieces
    }

    /// The share of all directions from `eye` in which the polygon is seen: positive from behind.
    ///
    /// Over a closed surface that faces out, the shares sum to 1 inside and to 0 outside.
    pub fn winding_share(&self, eye: Vec3) -> f64 {
        let a = self.points[0] - eye;
        let half_angles = self.points[1..].windows(2).map(|pair| {
            let (b, c) = (pair[0] - eye, pair[1] - eye);
            let (la, lb, lc) = (a.length(), b.length(), c.length());
            let across = la * lb * lc + a.dot(b) * lc + a.dot(c) * lb + b.dot(c) * la;
            libm::atan2(a.dot(b.cross(c)), across)
        });
        half_angles.sum::<f64>() / std::f64::consts::TAU
    }

    fn has_area(&self) -> bool {
        area_vector(&self.points).length() >= MIN_AREA
    }

    fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        self.points.iter().copied().zip(self.points.iter().copied().cycle().skip(1))
    }

    /// A plane through each edge, facing the polygon's middle.
    fn edge_planes(&self) -> impl Iterator<Item = Plane> {
        self.edges()
            .map(|(from, to)| (from, self.plane.normal.cross(to - from)))
            .filter(|(_, inward)| inward.length() > THICKNESS)
            .map(|(from, inward)| Plane::through(from, inward.unit()))
    }
}

/// Refuses what is not a number, or is too large for the engine's precision.
pub(crate) fn check_numbers(numbers: &[f32]) -> Result<(), Flaw> {
    match numbers.iter().find(|number| number.is_nan() || number.abs() > MAX_COORDINATE) {
        Some(&number) => Err(Flaw::OutOfRange(number)),
        None => Ok(()),
    }
}

/// Along the normal, and as long as the area.
fn area_vector(points: &[Vec3]) -> Vec3 {
    let fan = points.windows(2).map(|pair| (pair[0] - points[0]).cross(pair[1] - points[0]));
    fan.fold(Vec3::ZERO, |sum, part| sum + part) * 0.5
}

/// A convex volume, as its faces, which face in.
#[derive(Clone, Debug)]
pub(crate) struct Volume(pub Vec<Polygon>);

impl Volume {
    /// Empty if the box is flat.
    pub fn of(bounds: Bounds) -> Self {
        let planes: Vec<Plane> = Plane::inside(bounds).collect();
        let faces = planes.iter().filter_map(|&plane| {
            Polygon::covering(plane)
                .clipped_by(planes.iter().copied().filter(|&other| other != plane))
        });
        Self(faces.collect())
    }

    /// The part in front of `plane`.
    pub fn clipped(&self, plane: Plane) -> Self {
        if self.points().all(|point| plane.distance(point) >= -THICKNESS) {
            return self.clone();
        }
        let mut faces: Vec<Polygon> =
            self.0.iter().filter_map(|face| face.clipped(&plane)).collect();
        if !faces.is_empty() {
            faces.extend(Polygon::covering(plane).clipped_by(self.planes()));
        }
        Self(faces)
    }

    pub fn planes(&self) -> impl Iterator<Item = Plane> {
        self.0.iter().map(|face| face.plane)
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.0.iter().flat_map(|face| face.points.iter().copied())
    }
}
