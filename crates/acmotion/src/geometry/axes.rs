use super::{Plane, Sphere};
use crate::space::{Frame, Vec3};

/// A frame and a scale, laid out for taking many points in and out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axes {
    origin: Vec3,
    x: Vec3,
    y: Vec3,
    z: Vec3,
    pub(crate) scale: f32,
    pub(crate) shrink: f32,
}

impl Axes {
    pub(crate) fn new(frame: Frame, scale: f32) -> Self {
        let [x, y, z] = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| frame.rotation * axis);
        Self { origin: frame.origin, x, y, z, scale, shrink: 1.0 / scale }
    }

    #[inline]
    pub(crate) fn shifted(self, by: Vec3) -> Self {
        Self { origin: self.origin + by, ..self }
    }

    /// Whether heights are the same in these axes as in the outer ones, but for an offset.
    #[inline]
    pub(crate) fn is_upright(&self) -> bool {
        self.z.with_z(0.0).is_zero() && self.z.z == 1.0
    }

    /// The outer +z, in these axes.
    #[inline]
    pub(crate) fn up(&self) -> Vec3 {
        Vec3::new(self.x.z, self.y.z, self.z.z)
    }

    #[inline]
    pub(crate) fn direction_in(&self, v: Vec3) -> Vec3 {
        Vec3::new(self.x.dot(v), self.y.dot(v), self.z.dot(v))
    }

    #[inline]
    pub(crate) fn direction_out(&self, v: Vec3) -> Vec3 {
        self.x * v.x + self.y * v.y + self.z * v.z
    }

    #[inline]
    pub(crate) fn point_in(&self, point: Vec3) -> Vec3 {
        self.direction_in(point - self.origin) * self.shrink
    }

    #[inline]
    pub(crate) fn point_out(&self, point: Vec3) -> Vec3 {
        self.origin + self.direction_out(point) * self.scale
    }

    #[inline]
    pub(crate) fn sphere_in(&self, sphere: Sphere) -> Sphere {
        Sphere::new(self.point_in(sphere.center), sphere.radius * self.shrink)
    }

    pub(crate) fn sphere_out(&self, sphere: Sphere) -> Sphere {
        Sphere::new(self.point_out(sphere.center), sphere.radius * self.scale)
    }

    #[inline]
    pub(crate) fn plane_out(&self, plane: Plane) -> Plane {
        let normal = self.direction_out(plane.normal);
        Plane { normal, d: plane.d * self.scale }.shifted(self.origin)
    }
}
