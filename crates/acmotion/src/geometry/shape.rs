use std::sync::Arc;

use super::{Axes, Bounds, Cylinder, Mesh, Sphere};
use crate::space::{Quat, Vec3};

/// One piece of an obstacle, in a landblock's axes.
#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Sphere(Sphere),
    /// With its owner's rotation, which does not tilt it.
    Cylinder(Cylinder, Quat),
    Mesh(Arc<Mesh>, Axes),
}

impl Shape {
    /// Whether it is a mesh of which `sphere` is sure to touch no polygon.
    pub(crate) fn is_clear_of(&self, sphere: Sphere) -> bool {
        let Self::Mesh(mesh, axes) = self else { return false };
        let sphere = axes.sphere_in(sphere);
        !mesh.is_near(sphere) || mesh.is_clear_of(sphere)
    }

    /// A box that no sphere outside it can touch, with room for rounding.
    pub(crate) fn bounds(&self) -> Bounds {
        let tight = match self {
            Self::Sphere(sphere) => Bounds::of_sphere(*sphere),
            Self::Cylinder(Cylinder { base, radius, height }, _) => {
                let out = Vec3::new(*radius, *radius, 0.0);
                Bounds::of_points([*base - out, *base + out.with_z(*height)])
            }
            Self::Mesh(mesh, axes) => Bounds::of_sphere(axes.sphere_out(mesh.bound())),
        };
        tight.grown(0.01)
    }
}
