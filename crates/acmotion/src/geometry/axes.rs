use wide::f32x4;

use super::{Plane, Sphere};
use crate::space::{Frame, Vec3};

/// A frame and a scale, laid out for taking many points in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axes {
    /// The outer +x, +y and +z, in these axes.
    outer: [f32x4; 3],
    origin: Vec3,
    pub(crate) scale: f32,
    pub(crate) shrink: f32,
}

impl Axes {
    pub(crate) fn new(frame: Frame, scale: f32) -> Self {
        let [x, y, z] = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| frame.rotation * axis);
        let outer = [[x.x, y.x, z.x, 0.0], [x.y, y.y, z.y, 0.0], [x.z, y.z, z.z, 0.0]];
        Self { outer: outer.map(f32x4::from), origin: frame.origin, scale, shrink: 1.0 / scale }
    }

    #[inline]
    pub(crate) fn shifted(self, by: Vec3) -> Self {
        Self { origin: self.origin + by, ..self }
    }

    /// Whether heights are the same in these axes as in the outer ones, but for an offset.
    #[inline]
    pub(crate) fn is_upright(&self) -> bool {
        let [x, y, z] = self.outer.map(vector);
        Vec3::new(x.z, y.z, z.z - 1.0).is_zero()
    }

    /// The outer +z, in these axes.
    #[inline]
    pub(crate) fn up(&self) -> Vec3 {
        vector(self.outer[2])
    }

    #[inline]
    fn turned_in(&self, v: Vec3) -> f32x4 {
        self.outer[0] * v.x + self.outer[1] * v.y + self.outer[2] * v.z
    }

    #[inline]
    pub(crate) fn direction_in(&self, v: Vec3) -> Vec3 {
        vector(self.turned_in(v))
    }

    #[inline]
    pub(crate) fn direction_out(&self, v: Vec3) -> Vec3 {
        let [x, y, z] = self.outer;
        Vec3::new(vector(x).dot(v), vector(y).dot(v), vector(z).dot(v))
    }

    #[inline]
    pub(crate) fn point_in(&self, point: Vec3) -> Vec3 {
        vector(self.turned_in(point - self.origin) * self.shrink)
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

#[inline]
fn vector(lanes: f32x4) -> Vec3 {
    let [x, y, z, _] = lanes.to_array();
    Vec3::new(x, y, z)
}
