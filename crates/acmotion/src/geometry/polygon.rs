use smallvec::SmallVec;

use super::planes::Four;
use super::{Plane, Sphere};
use crate::shortcuts::Shortcut;
use crate::space::{EPSILON, Vec3};

/// Within this many metres of an edge plane, only the exact test decides.
const EDGE_SLACK: f32 = 0.001;

/// A flat, convex face.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    plane: Plane,
    /// From the last corner to the first, then from the first to the second, and so on.
    edges: Box<[Edge]>,
    /// The planes that stand on its edges and face in, if they have been baked.
    edge_planes: Option<Four>,
    /// Whether its mesh's tree leads from every point of it to a leaf that lists it.
    pub(super) is_covered: bool,
    /// For a room's level floor, how far up all is within the room and not solid. Otherwise 0.
    pub(super) headroom: f32,
    /// The key that its record gives it.
    pub(crate) id: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Edge {
    pub(super) start: Vec3,
    pub(super) along: Vec3,
    /// In the plane, and as long as the edge.
    inward: Vec3,
}

/// How a moving sphere touches a polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    /// It is moving against the polygon's front.
    Hit,
    /// It is moving along the polygon, or the way that the polygon faces.
    Graze,
}

impl Polygon {
    /// A polygon whose `corners` run anticlockwise from the front. `None` if it has no area.
    pub fn new(corners: &[Vec3]) -> Option<Self> {
        let plane = Plane::of_face(corners)?;
        let starts = corners.last().into_iter().chain(corners);
        let edges = starts.zip(corners).map(|(&start, &end)| {
            let along = end - start;
            Edge { start, along, inward: plane.normal.cross(along) }
        });
        Some(Self {
            plane,
            edges: edges.collect(),
            edge_planes: None,
            is_covered: false,
            headroom: 0.0,
            id: 0,
        })
    }

    /// The plane that it lies in.
    #[inline]
    pub fn plane(&self) -> Plane {
        self.plane
    }

    /// Its corners, as they were given.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> + '_ {
        let (closing, rest) = self.edges.split_at(1);
        rest.iter().chain(closing).map(|edge| edge.start)
    }

    /// If `sphere` touches the polygon, the point of its plane that is nearest the centre. That
    /// point is outside the polygon when only an edge is touched.
    #[inline]
    pub fn contact(&self, sphere: Sphere) -> Option<Vec3> {
        let (distance, radius) = (self.plane.distance(sphere.center), sphere.radius - EPSILON);
        if distance.abs() > radius {
            return None;
        }
        let point = sphere.center - self.plane.normal * distance;
        self.is_near(point, radius * radius - distance * distance).then_some(point)
    }

    /// Bakes the edge planes if the polygon has at most four corners, and those are near enough to
    /// the origin for rounding to stay well under [`EDGE_SLACK`].
    pub(super) fn with_edge_planes(self) -> Self {
        let plane = |edge: &Edge| {
            let inward = edge.inward.try_normalize().filter(|_| edge.start.length() < 250.0)?;
            Some(Plane::new(inward, edge.start))
        };
        let planes: Option<SmallVec<[_; 4]>> = self.edges.iter().map(plane).collect();
        Self { edge_planes: planes.filter(|all| all.len() <= 4).map(|all| Four::of(&all)), ..self }
    }

    /// Whether it faces straight up, and its mesh's tree has no say in whether it is touched.
    #[inline]
    pub(super) fn is_level_floor(&self) -> bool {
        self.plane.normal == Vec3::Z && self.is_covered
    }

    /// Whether `point`, and the point so much `higher`, are over the polygon and within its headroom.
    #[inline]
    pub(crate) fn has_room_over(&self, point: Vec3, higher: f32) -> bool {
        const MARGIN: f32 = 0.01;
        let height = point.z + self.plane.d;
        self.edge_planes.as_ref().is_some_and(|planes| planes.are_all_behind(point, MARGIN))
            && MARGIN < height
            && height + higher + MARGIN < self.headroom
    }

    /// Whether `point`, seen along the normal, is inside the outline. `None` unless that is plain:
    /// the point is well inside, or further outside than `reach`.
    #[inline]
    pub(super) fn plainly_faces(&self, point: Vec3, reach: impl FnOnce() -> f32) -> Option<bool> {
        let planes =
            self.edge_planes.as_ref().filter(|_| Shortcut::PlainOutline.is_taken_if(true))?;
        if planes.are_all_behind(point, EDGE_SLACK) {
            return Some(true);
        }
        (!planes.are_all_behind(point, -reach() - EDGE_SLACK)).then_some(false)
    }

    /// How `sphere`, which got where it is by `movement`, touches the polygon, if it does.
    #[inline]
    pub fn touch(&self, sphere: Sphere, movement: Vec3) -> Option<Touch> {
        self.contact(sphere)?;
        Some(self.meeting(movement))
    }

    #[inline]
    pub(super) fn meeting(&self, movement: Vec3) -> Touch {
        if self.plane.normal.dot(movement) < 0.0 { Touch::Hit } else { Touch::Graze }
    }

    /// The `t` for which `sphere.center - direction * t` lies in the plane, if that point is within
    /// a radius of the polygon. It is negative when `direction` heads for the plane. With
    /// `direction` up, this asks whether the polygon gives the sphere a footing.
    #[inline]
    pub fn collision_time(&self, sphere: Sphere, direction: Vec3) -> Option<f32> {
        let time = self.time_back(sphere.center, direction)?;
        let point = sphere.center - direction * time;
        self.is_near(point, sphere.radius * sphere.radius).then_some(time)
    }

    /// Follows `direction` from `center` to the plane, and gives the inward unit normal of the
    /// first edge that this point is outside. `None` if it is inside, or there is no such point.
    pub fn crossed_edge(&self, center: Vec3, direction: Vec3) -> Option<Vec3> {
        let point = center - direction * self.time_back(center, direction)?;
        let edge = self.edges.iter().find(|edge| edge.inward.dot(point - edge.start) < 0.0)?;
        Some(edge.inward / edge.inward.length())
    }

    pub(super) fn edges(&self) -> &[Edge] {
        &self.edges
    }

    #[inline]
    fn time_back(&self, center: Vec3, direction: Vec3) -> Option<f32> {
        let closing = self.plane.normal.dot(direction);
        (closing.abs() >= EPSILON).then(|| self.plane.distance(center) / closing)
    }

    /// Whether `point`, in the plane, is inside the polygon or within reach of its outline.
    #[inline]
    pub(super) fn is_near(&self, point: Vec3, reach_squared: f32) -> bool {
        (self.plainly_faces(point, || reach_squared.sqrt()))
            .unwrap_or_else(|| self.is_near_by_edges(point, reach_squared))
    }

    #[inline(never)]
    fn is_near_by_edges(&self, point: Vec3, reach_squared: f32) -> bool {
        let mut inside = true;
        for edge in &self.edges {
            let away = point - edge.start;
            let depth = away.dot(edge.inward);
            if depth < 0.0 {
                if edge.inward.length_squared() * reach_squared < depth * depth {
                    return false;
                }
                if (0.0..=edge.along.length_squared()).contains(&away.dot(edge.along)) {
                    return true;
                }
                inside = false;
            }
        }
        inside || self.edges.iter().any(|e| (point - e.start).length_squared() <= reach_squared)
    }

    /// The polygon's height over a point, edges included.
    fn height_at(&self, x: f32, y: f32) -> Option<f32> {
        let mut corners = self.corners();
        let (a, mut b) = (corners.next()?, corners.next()?);
        let point = Vec3::new(x, y, 0.0);
        corners.find_map(|c| {
            let b = std::mem::replace(&mut b, c);
            let area = |p: Vec3, q: Vec3| (p - point).cross(q - point).z;
            let weights = Vec3::new(area(b, c), area(c, a), area(a, b));
            let whole = weights.x + weights.y + weights.z;
            (weights.x >= 0.0 && weights.y >= 0.0 && weights.z >= 0.0 && whole > 0.0)
                .then(|| weights.dot(Vec3::new(a.z, b.z, c.z)) / whole)
        })
    }
}

/// The height of a cell's floor at the x and y of `near`: of the `polygons` that face up and cover
/// that point, the one nearest to `near.z`.
pub fn floor_height(polygons: &[Polygon], near: Vec3) -> Option<f32> {
    polygons
        .iter()
        .filter(|polygon| polygon.plane.normal.z > EPSILON)
        .filter_map(|polygon| polygon.height_at(near.x, near.y))
        .min_by(|a, b| (a - near.z).abs().total_cmp(&(b - near.z).abs()))
}
