use super::Sphere;
use crate::space::{EPSILON, Vec3};

/// The points `p` for which `normal · p + d` is zero.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Plane {
    /// Of length 1. It points to the front.
    pub normal: Vec3,
    /// Minus the plane's distance from the origin along the normal, in metres.
    pub d: f32,
}

/// Where [`Plane::land`] sets a sphere down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landing {
    /// The sphere's centre, at rest on the plane.
    pub center: Vec3,
    /// The share of the whole step that is still taken. Below 0 the sphere is behind its start.
    pub share: f32,
}

impl Plane {
    /// The least `normal.z` of ground that a body can stand on: a slope of 48.4°.
    pub const WALKABLE_Z: f32 = 0.664_174_14;
    /// A falling body comes to rest only where `normal.z` is above this: a slope under 85°.
    pub const LANDABLE_Z: f32 = 0.087_155_7;

    /// How many times its movement [`Self::land`] may back a sphere out.
    pub(crate) const LONGEST_BACKING: f32 = 1.5;

    /// The plane through `point` with a `normal` of length 1.
    #[inline]
    pub fn new(normal: Vec3, point: Vec3) -> Self {
        Self { normal, d: -normal.dot(point) }
    }

    /// The plane of a portal: through three points that run anticlockwise from the front.
    /// `None` if they lie on one line.
    pub fn through(a: Vec3, b: Vec3, c: Vec3) -> Option<Self> {
        Some(Self::new(unit((b - a).cross(c - a))?, a))
    }

    /// The plane of a face whose corners run anticlockwise from the front. `None` if it has no
    /// area.
    pub fn of_face(corners: &[Vec3]) -> Option<Self> {
        let (&first, rest) = corners.split_first()?;
        let fan = rest.windows(2).map(|pair| (pair[0] - first).cross(pair[1] - first));
        let normal = unit(fan.fold(Vec3::ZERO, |sum, area| sum + area))?;
        let along: f32 = corners.iter().map(|&corner| normal.dot(corner)).sum();
        Some(Self { normal, d: -(along / corners.len() as f32) })
    }

    /// How far `point` is in front, in metres. Negative behind.
    #[inline]
    pub fn distance(&self, point: Vec3) -> f32 {
        self.normal.dot(point) + self.d
    }

    /// Whether a body can stand on it.
    #[inline]
    pub fn is_walkable(&self) -> bool {
        self.normal.z >= Self::WALKABLE_Z
    }

    /// Whether `from` and `to` lie strictly on opposite sides.
    pub fn is_crossed(&self, from: Vec3, to: Vec3) -> bool {
        self.distance(from) * self.distance(to) < 0.0
    }

    /// The `t` at which `origin + direction * t` meets the plane. `None` if the ray runs along it
    /// or points away.
    pub fn ray_time(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let closing = self.normal.dot(direction);
        let time = -self.distance(origin) / closing;
        (closing.abs() >= EPSILON && time >= 0.0).then_some(time)
    }

    /// The fraction of `movement` at which `sphere` meets the plane: 1 if it touches already, and
    /// 0 if it moves along the plane.
    pub fn slide_fraction(&self, sphere: Sphere, movement: Vec3) -> f32 {
        let (distance, closing) = (self.distance(sphere.center), self.normal.dot(movement));
        if distance.abs() < sphere.radius {
            1.0
        } else if closing.abs() < EPSILON {
            0.0
        } else {
            (sphere.radius.copysign(distance) - distance) / closing
        }
    }

    /// Backs a `sphere` that has sunk into the plane out along its `movement`, which is `share` of
    /// a whole step. `None` if it has not sunk, or would end over half a step behind its start.
    /// That half is why a foot can climb 1.5 times its step-up height.
    #[inline]
    pub fn land(&self, sphere: Sphere, movement: Vec3, share: f32) -> Option<Landing> {
        let (distance, closing) = (self.distance(sphere.center), self.normal.dot(movement));
        let sunk = if closing < 0.0 { distance - sphere.radius } else { -sphere.radius - distance };
        let back = sunk / closing;
        let left = (1.0 - back) * share;
        (closing.abs() > EPSILON && (1.0 - Self::LONGEST_BACKING..share).contains(&left))
            .then(|| Landing { center: sphere.center - movement * back, share: left })
    }

    /// The plane's height over a point. The plane must not be vertical.
    #[inline]
    pub(crate) fn height_at(&self, x: f32, y: f32) -> f32 {
        -((self.normal.y * y + self.normal.x * x + self.d) / self.normal.z)
    }

    /// The same plane, facing the other way.
    pub(crate) fn flipped(self) -> Self {
        Self { normal: -self.normal, d: -self.d }
    }

    /// The same plane, moved.
    #[inline]
    pub(crate) fn shifted(self, by: Vec3) -> Self {
        Self { normal: self.normal, d: self.d - self.normal.dot(by) }
    }
}

/// Unlike `try_normalize`, this accepts the tiny cross products of small faces.
fn unit(vector: Vec3) -> Option<Vec3> {
    vector.length_squared().is_normal().then(|| vector / vector.length())
}
