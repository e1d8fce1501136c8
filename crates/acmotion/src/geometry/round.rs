use crate::shortcuts::Shortcut;
use crate::space::{EPSILON, Frame, Vec3};

/// A sphere.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Sphere {
    /// Its middle.
    pub center: Vec3,
    /// In metres.
    pub radius: f32,
}

/// An upright cylinder with flat ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Cylinder {
    /// The middle of its lower end.
    pub base: Vec3,
    /// In metres.
    pub radius: f32,
    /// In metres, along z.
    pub height: f32,
}

impl Sphere {
    /// A sphere from its parts.
    #[inline]
    pub const fn new(center: Vec3, radius: f32) -> Self {
        Self { center, radius }
    }

    /// Whether the two overlap by more than retail's tolerance.
    #[inline]
    pub fn touches(&self, other: Self) -> bool {
        let reach = self.radius + other.radius - EPSILON;
        (other.center - self.center).length_squared() <= reach * reach
    }

    /// The `t` at which `origin + direction * t` meets the sphere. `None` if the ray misses or
    /// starts inside. As in retail, a sphere behind the ray gives a negative `t`.
    pub fn ray_time(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let away = origin - self.center;
        let (a, b) = (direction.length_squared(), -away.dot(direction));
        let outside = away.length_squared() - self.radius * self.radius;
        let discriminant = b * b - a * outside;
        (outside > 0.0 && a >= EPSILON && discriminant >= 0.0).then(|| {
            let root = discriminant.sqrt();
            (if b > root { b - root } else { b + root }) / a
        })
    }

    /// The test for bounding spheres, which has no tolerance.
    #[inline]
    pub(crate) fn overlaps(&self, other: Self) -> bool {
        let reach = self.radius + other.radius;
        (other.center - self.center).length_squared() < reach * reach
    }

    pub(crate) fn scaled(self, scale: f32) -> Self {
        Self::new(self.center * scale, self.radius * scale)
    }

    /// A model's sphere, where the model stands.
    #[inline]
    pub(crate) fn placed(self, at: &Frame, scale: f32) -> Self {
        Self::new(placed_point(self.center * scale, at), self.radius * scale)
    }

    #[inline]
    pub(crate) fn shifted(self, by: Vec3) -> Self {
        Self::new(self.center + by, self.radius)
    }

    pub(crate) fn stored(sphere: &acmotion_dat::records::Sphere) -> Self {
        Self::new(sphere.center.into(), sphere.radius)
    }
}

impl Cylinder {
    /// A model's cylinder, where the model stands. It stays upright.
    #[inline]
    pub(crate) fn placed(self, at: &Frame, scale: f32) -> Self {
        let Self { base, radius, height } = self;
        Self {
            base: placed_point(base * scale, at),
            radius: radius * scale,
            height: height * scale,
        }
    }

    #[inline]
    pub(crate) fn shifted(self, by: Vec3) -> Self {
        Self { base: self.base + by, ..self }
    }

    /// Whether `sphere` touches it. Retail takes the sphere for a cylinder too, so the rim is
    /// square.
    #[inline]
    pub fn touches(&self, sphere: Sphere) -> bool {
        let away = sphere.center - self.base;
        let (reach, half) = (self.radius - EPSILON + sphere.radius, self.height * 0.5);
        away.with_z(0.0).length_squared() <= reach * reach
            && (half - away.z).abs() <= sphere.radius - EPSILON + half
    }
}

/// Most shapes are on the axis of an upright model, where its heading has no say.
#[inline]
fn placed_point(point: Vec3, at: &Frame) -> Vec3 {
    match Shortcut::OnAxis.is_taken_if(point.with_z(0.0).is_zero() && at.rotation.is_upright()) {
        true => at.origin + point,
        false => at.to_outer(point),
    }
}
