//! The exact first touch of a sphere that moves in a straight line.
//!
//! A body stops as much as a step short of a wall. A camera or a line of sight needs the point.

use std::ops::ControlFlow;

use super::{Axes, Bounds, Cylinder, Mesh, Plane, Polygon, Shape, Sphere};
use crate::space::{EPSILON, Vec3};

/// A sphere, or with no radius a point, and its movement.
#[derive(Clone, Copy)]
pub(crate) struct Cast {
    pub(crate) sphere: Sphere,
    pub(crate) by: Vec3,
}

#[derive(Clone, Copy)]
pub(crate) struct Strike {
    /// From 0 to 1. It is 0 for a sphere that starts in touch and moves further in.
    pub(crate) fraction: f32,
    pub(crate) normal: Vec3,
    pub(crate) polygon: Option<u16>,
}

impl Strike {
    pub(crate) fn first(a: Option<Self>, b: Option<Self>) -> Option<Self> {
        match (a, b) {
            (Some(a), Some(b)) => Some(if b.fraction < a.fraction { b } else { a }),
            _ => a.or(b),
        }
    }
}

impl Cast {
    pub(crate) fn center_at(&self, fraction: f32) -> Vec3 {
        self.sphere.center + self.by * fraction
    }

    pub(crate) fn shifted(&self, by: Vec3) -> Self {
        Self { sphere: self.sphere.shifted(by), ..*self }
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::of_points([self.sphere.center, self.center_at(1.0)]).grown(self.sphere.radius)
    }

    /// A sphere around the whole movement.
    pub(crate) fn reach(&self) -> Sphere {
        Sphere::new(self.center_at(0.5), self.by.length() * 0.5 + self.sphere.radius + 0.01)
    }

    pub(crate) fn against(&self, shape: &Shape) -> Option<Strike> {
        match shape {
            Shape::Sphere(sphere) => {
                self.entry(self.sphere.center - sphere.center, self.by, sphere.radius)
            }
            Shape::Cylinder(cylinder, _) => self.against_cylinder(cylinder),
            Shape::Mesh(mesh, axes) => self.against_mesh(mesh, axes),
        }
    }

    pub(crate) fn against_mesh(&self, mesh: &Mesh, axes: &Axes) -> Option<Strike> {
        let by = axes.direction_in(self.by) * axes.shrink;
        let (local, mut first) = (Self { sphere: axes.sphere_in(self.sphere), by }, None);
        mesh.search::<()>(&mut local.reach(), |polygon, _| {
            first = Strike::first(first, local.against_polygon(polygon));
            ControlFlow::Continue(())
        });
        first.map(|strike| Strike { normal: axes.direction_out(strike.normal), ..strike })
    }

    /// Whether it starts in front of `plane`, the only side that is solid, and gets within reach.
    pub(crate) fn nears(&self, plane: &Plane) -> bool {
        let (distance, closing) = (plane.distance(self.sphere.center), -plane.normal.dot(self.by));
        distance >= -EPSILON && distance - self.sphere.radius <= closing.max(0.0)
    }

    pub(crate) fn against_polygon(&self, polygon: &Polygon) -> Option<Strike> {
        let (plane, Sphere { center, radius }) = (polygon.plane(), self.sphere);
        let (distance, closing) = (plane.distance(center), -plane.normal.dot(self.by));
        if !self.nears(&plane) {
            return None;
        }
        let named = |strike| Strike { polygon: Some(polygon.id), ..strike };
        if closing > 0.0 {
            let fraction = if distance > radius { (distance - radius) / closing } else { 0.0 };
            let there = self.center_at(fraction);
            let point = there - plane.normal * plane.distance(there);
            if polygon.is_near(point, EPSILON * EPSILON) {
                return Some(named(Strike { fraction, normal: plane.normal, polygon: None }));
            }
        }
        if radius == 0.0 {
            return None;
        }
        let outline = polygon.edges().iter().map(|edge| {
            let away = center - edge.start;
            let share = |v: Vec3| v.dot(edge.along) / edge.along.length_squared();
            let across = |v: Vec3| v - edge.along * share(v);
            let side = (self.entry(across(away), across(self.by), 0.0))
                .filter(|strike| (0.0..=1.0).contains(&share(away + self.by * strike.fraction)));
            Strike::first(side, self.entry(away, self.by, 0.0))
        });
        outline.fold(None, Strike::first).map(named)
    }

    /// With the square rim of [`Cylinder::touches`].
    fn against_cylinder(&self, cylinder: &Cylinder) -> Option<Strike> {
        let (away, radius) = (self.sphere.center - cylinder.base, self.sphere.radius);
        let (bottom, top) = (-radius, cylinder.height + radius);
        let side = (self.entry(away.with_z(0.0), self.by.with_z(0.0), cylinder.radius))
            .filter(|strike| (bottom..=top).contains(&(away.z + self.by.z * strike.fraction)));
        let (end, normal) = if self.by.z < 0.0 { (top, Vec3::Z) } else { (bottom, -Vec3::Z) };
        let fraction = (end - away.z) / self.by.z;
        let meets_end = (0.0..=1.0).contains(&fraction)
            && (away + self.by * fraction).with_z(0.0).length() <= cylinder.radius + radius;
        Strike::first(side, meets_end.then_some(Strike { fraction, normal, polygon: None }))
    }

    /// When a centre that starts `away` from a round thing of `radius`, and moves `by`, meets it.
    fn entry(&self, away: Vec3, by: Vec3, radius: f32) -> Option<Strike> {
        let reach = radius + self.sphere.radius;
        let (closing, outside) = (-away.dot(by), away.length_squared() - reach * reach);
        let discriminant = closing * closing - by.length_squared() * outside;
        if !(closing > 0.0 && discriminant >= 0.0) {
            return None;
        }
        let fraction = if outside > 0.0 { outside / (closing + discriminant.sqrt()) } else { 0.0 };
        let normal = (away + by * fraction).try_normalize()?;
        (fraction <= 1.0).then_some(Strike { fraction, normal, polygon: None })
    }
}
