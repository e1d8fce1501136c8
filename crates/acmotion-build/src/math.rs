//! Vectors and rotations in `f64`, so that cutting polygons loses nothing that an `f32` can hold.

use std::ops::{Add, Mul, Neg, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

pub(crate) const fn vec3(x: f64, y: f64, z: f64) -> Vec3 {
    Vec3 { x, y, z }
}

impl Vec3 {
    pub const ZERO: Self = vec3(0.0, 0.0, 0.0);
    pub const X: Self = vec3(1.0, 0.0, 0.0);
    pub const Y: Self = vec3(0.0, 1.0, 0.0);
    pub const Z: Self = vec3(0.0, 0.0, 1.0);
    pub const AXES: [Self; 3] = [Self::X, Self::Y, Self::Z];

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    pub fn cross(self, other: Self) -> Self {
        vec3(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The same direction at length 1. The vector must not be zero.
    pub fn unit(self) -> Self {
        let length = self.length();
        vec3(self.x / length, self.y / length, self.z / length)
    }

    pub fn lerp(self, other: Self, t: f64) -> Self {
        self + (other - self) * t
    }

    pub fn mean(points: &[Self]) -> Self {
        points.iter().fold(Self::ZERO, |sum, &point| sum + point) * (1.0 / points.len() as f64)
    }

    /// Adding zero turns −0 into 0, so that equal points have equal bits.
    pub fn to_array(self) -> [f32; 3] {
        [self.x, self.y, self.z].map(|value| value as f32 + 0.0)
    }
}

impl From<[f32; 3]> for Vec3 {
    fn from([x, y, z]: [f32; 3]) -> Self {
        vec3(x.into(), y.into(), z.into())
    }
}

impl Add for Vec3 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        vec3(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vec3 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        vec3(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f64> for Vec3 {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        vec3(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl Neg for Vec3 {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1.0
    }
}

/// A unit quaternion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rotation {
    w: f64,
    axis: Vec3,
}

impl Rotation {
    /// Anticlockwise about a unit `axis`.
    pub fn about(axis: Vec3, radians: f64) -> Self {
        let (sin, cos) = libm::sincos(radians / 2.0);
        Self { w: cos, axis: axis * sin }
    }

    /// The shortest turn from one unit vector to another, which must not be its opposite.
    pub fn between(from: Vec3, to: Vec3) -> Self {
        let halfway = (from + to).unit();
        Self { w: from.dot(halfway), axis: from.cross(halfway) }
    }

    pub fn turn(self, point: Vec3) -> Vec3 {
        let twice = self.axis.cross(point) * 2.0;
        point + twice * self.w + self.axis.cross(twice)
    }

    /// In the order w, x, y, z.
    pub fn to_array(self) -> [f32; 4] {
        let [x, y, z] = self.axis.to_array();
        [self.w as f32, x, y, z]
    }
}

impl Mul for Rotation {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self {
            w: self.w * other.w - self.axis.dot(other.axis),
            axis: other.axis * self.w + self.axis * other.w + self.axis.cross(other.axis),
        }
    }
}

/// A box along the axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    /// `None` without any point.
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let pick = |a: Vec3, b: Vec3, first: fn(&f64, &f64) -> bool| {
            let one = |a: f64, b: f64| if first(&a, &b) { a } else { b };
            vec3(one(a.x, b.x), one(a.y, b.y), one(a.z, b.z))
        };
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(|a, b| Self {
            min: pick(a.min, b.min, f64::lt),
            max: pick(a.max, b.max, f64::gt),
        })
    }

    pub fn centre(&self) -> Vec3 {
        self.min.lerp(self.max, 0.5)
    }

    pub fn overlaps(&self, other: &Self, margin: f64) -> bool {
        Vec3::AXES.iter().all(|&axis| {
            self.min.dot(axis) <= other.max.dot(axis) + margin
                && other.min.dot(axis) <= self.max.dot(axis) + margin
        })
    }
}

/// A bounding sphere. The default holds nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BoundingSphere {
    pub centre: Vec3,
    pub radius: f64,
}

impl BoundingSphere {
    /// Holds every point, with a millimetre to spare for the engine's `f32` arithmetic.
    pub fn around(points: &[Vec3]) -> Self {
        let Some(bounds) = Bounds::of(points.iter().copied()) else { return Self::default() };
        let centre = bounds.centre();
        let radius = points.iter().map(|&point| (point - centre).length()).fold(0.0, f64::max);
        Self { centre, radius: radius + 0.001 }
    }
}
