use acmotion_dat::records::Bsp;

use super::{Axes, Plane, Sphere};
use crate::space::{EPSILON, Vec3};

/// The space that a room fills: all that is in front of each of its planes.
#[derive(Clone, Debug)]
pub(crate) struct Hull(Box<[Plane]>);

impl Hull {
    /// How far short of a room a sphere may be, and still reach it.
    const SLACK: f32 = 0.01;

    /// A cell tree is only ever followed down its positive side.
    pub(crate) fn bake(tree: &Bsp) -> Self {
        let chain = std::iter::successors(tree.nodes.first(), |node| {
            tree.nodes.get(usize::try_from(node.positive?).ok()?)
        });
        let splits = chain.take(tree.nodes.len()).filter(|node| !node.is_leaf());
        Self(splits.map(|n| Plane { normal: n.plane.normal.into(), d: n.plane.d }).collect())
    }

    pub(crate) fn plane_count(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn placed(&self, axes: &Axes) -> Self {
        Self(self.0.iter().map(|&plane| axes.plane_out(plane)).collect())
    }

    #[inline]
    pub(crate) fn holds(&self, point: Vec3) -> bool {
        self.0.iter().all(|plane| plane.distance(point) >= -EPSILON)
    }

    #[inline]
    pub(crate) fn is_reached_by(&self, sphere: Sphere) -> bool {
        let reach = sphere.radius + Self::SLACK;
        self.0.iter().all(|plane| plane.distance(sphere.center) > -reach)
    }

    /// Whether no plane has all the `corners` of a box behind it.
    pub(crate) fn meets(&self, corners: &[Vec3]) -> bool {
        self.0.iter().all(|plane| corners.iter().any(|&c| plane.distance(c) >= -EPSILON))
    }
}
