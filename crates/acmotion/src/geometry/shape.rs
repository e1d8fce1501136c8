use std::sync::Arc;

use super::{Axes, Bounds, Cylinder, Mesh, PolygonSet, Sphere};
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
    /// Whether `sphere` touches a polygon of a mesh. Of a round shape it says `true`.
    pub(crate) fn may_touch(&self, sphere: Sphere) -> bool {
        let Self::Mesh(mesh, axes) = self else { return true };
        mesh.is_touched_by(axes.sphere_in(sphere), PolygonSet::ANY)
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
