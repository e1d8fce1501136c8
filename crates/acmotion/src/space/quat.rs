use std::ops::Mul;

use super::{EPSILON, Vec3};

/// A rotation. As an array, and in the game's text, the order is w, x, y, z.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Quat {
    /// The cosine of half the angle.
    pub w: f32,
    /// The axis's x, times the sine of half the angle.
    pub x: f32,
    /// The axis's y, likewise.
    pub y: f32,
    /// The axis's z, likewise.
    pub z: f32,
}

impl Quat {
    /// No rotation: facing north.
    pub const IDENTITY: Self = Self::new(1.0, 0.0, 0.0, 0.0);

    /// A quaternion from its components, which are not normalised.
    #[inline]
    pub const fn new(w: f32, x: f32, y: f32, z: f32) -> Self {
        Self { w, x, y, z }
    }

    /// Upright, facing `degrees` clockwise from north.
    pub fn from_heading(degrees: f32) -> Self {
        let (sin, cos) = libm::sincosf(-0.5 * degrees.to_radians());
        Self::new(cos, 0.0, 0.0, sin)
    }

    /// A turn about `spin`, by as many radians as it is long. Under 0.0002 it is no turn.
    pub fn from_spin(spin: Vec3) -> Self {
        let angle = spin.length();
        if angle < EPSILON {
            return Self::IDENTITY;
        }
        let (sin, cos) = libm::sincosf(0.5 * angle);
        let axis = spin * (sin / angle);
        Self::new(cos, axis.x, axis.y, axis.z)
    }

    /// The rotation that points a body's +y along `direction`, with no roll.
    /// `None` if `direction` has no length.
    pub fn facing(direction: Vec3) -> Option<Self> {
        let direction = direction.try_normalize()?;
        let (sin, cos) = libm::sincosf(0.5 * libm::asinf(direction.z.clamp(-1.0, 1.0)));
        let pitch = Self::new(cos, sin, 0.0, 0.0);
        Some((Self::from_heading(direction.heading()) * pitch).normalize())
    }

    /// Where a body with this rotation faces: degrees clockwise from north, from 0 up to 360.
    pub fn heading(self) -> f32 {
        (self * Vec3::Y).heading()
    }

    /// `rotation` turned to a heading. It keeps its pitch and loses its roll.
    pub(crate) fn turned_to(self, degrees: f32) -> Self {
        let upright = Self::from_heading(degrees);
        match (self * Vec3::Y).z {
            0.0 => upright,
            rise => Self::facing((upright * Vec3::Y).with_z(rise)).unwrap_or(upright),
        }
    }

    /// The opposite rotation, for a quaternion of length 1.
    #[inline]
    pub fn inverse(self) -> Self {
        Self::new(self.w, -self.x, -self.y, -self.z)
    }

    /// The same rotation with length 1, or `None` if the length is zero or not finite.
    pub fn try_normalize(self) -> Option<Self> {
        self.dot(self).is_normal().then(|| self.normalize())
    }

    #[inline]
    pub(crate) fn normalize(self) -> Self {
        let scale = 1.0 / self.dot(self).sqrt();
        Self::new(self.w * scale, self.x * scale, self.y * scale, self.z * scale)
    }

    /// Whether it only turns about z.
    #[inline]
    pub(crate) fn is_upright(self) -> bool {
        // Shifting out the signs takes -0 for 0 too.
        (self.x.to_bits() | self.y.to_bits()) << 1 == 0
    }

    /// Whether every component is within retail's tolerance of the other's.
    pub(crate) fn is_near(self, other: Self) -> bool {
        let (own, others) = (<[f32; 4]>::from(self), <[f32; 4]>::from(other));
        own.into_iter().zip(others).all(|(a, b)| (a - b).abs() <= EPSILON)
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z + self.w * other.w
    }

    /// Retail's spherical blend from `self` (`t` = 0) to `other` (`t` = 1), the short way round.
    pub fn slerp(self, other: Self, t: f32) -> Self {
        let cos = self.dot(other);
        let (cos, sign) = if cos < 0.0 { (-cos, -1.0) } else { (cos, 1.0) };
        let (mut a, mut b) = (1.0 - t, t);
        if 1.0 - cos > 1e-4 {
            let angle = libm::acosf(cos);
            let sin = libm::sinf(angle);
            let arc = (libm::sinf(a * angle) / sin, libm::sinf(b * angle) / sin);
            if (0.0..=1.0).contains(&arc.0) && (0.0..=1.0).contains(&arc.1) {
                (a, b) = arc;
            }
        }
        b *= sign;
        Self::new(
            a * self.w + b * other.w,
            a * self.x + b * other.x,
            a * self.y + b * other.y,
            a * self.z + b * other.z,
        )
        .normalize()
    }
}

impl Default for Quat {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Quat {
    type Output = Self;
    /// The rotation `other`, and then `self`.
    #[inline]
    fn mul(self, other: Self) -> Self {
        if self.is_upright() & other.is_upright() {
            let (w, z) = (self.w * other.w - self.z * other.z, self.z * other.w + other.z * self.w);
            return Self::new(w, 0.0, 0.0, z);
        }
        let (a, b) = (Vec3::new(self.x, self.y, self.z), Vec3::new(other.x, other.y, other.z));
        let axis = a * other.w + b * self.w + a.cross(b);
        Self::new(self.w * other.w - a.dot(b), axis.x, axis.y, axis.z)
    }
}

impl Mul<Vec3> for Quat {
    type Output = Vec3;
    /// Turns `v`.
    #[inline]
    fn mul(self, v: Vec3) -> Vec3 {
        // Bodies mostly are, and then most of the terms are zero.
        if self.is_upright() {
            let (x, y) = (self.z * v.y * -2.0, self.z * v.x * 2.0);
            return Vec3::new(v.x + x * self.w - self.z * y, v.y + y * self.w + self.z * x, v.z);
        }
        let axis = Vec3::new(self.x, self.y, self.z);
        let twice = axis.cross(v) * 2.0;
        v + twice * self.w + axis.cross(twice)
    }
}

impl From<[f32; 4]> for Quat {
    #[inline]
    fn from([w, x, y, z]: [f32; 4]) -> Self {
        Self::new(w, x, y, z)
    }
}

impl From<Quat> for [f32; 4] {
    #[inline]
    fn from(q: Quat) -> Self {
        [q.w, q.x, q.y, q.z]
    }
}

impl From<mint::Quaternion<f32>> for Quat {
    fn from(q: mint::Quaternion<f32>) -> Self {
        Self::new(q.s, q.v.x, q.v.y, q.v.z)
    }
}

impl From<Quat> for mint::Quaternion<f32> {
    fn from(q: Quat) -> Self {
        Self { s: q.w, v: Vec3::new(q.x, q.y, q.z).into() }
    }
}
