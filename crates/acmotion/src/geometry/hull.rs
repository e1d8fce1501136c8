use acmotion_dat::records::Bsp;

use super::{Axes, Plane, Planes, Sphere};
use crate::space::{EPSILON, Vec3};

/// The space that a room fills: all that is in front of each of its planes.
#[derive(Clone, Debug)]
pub(crate) struct Hull {
    sides: Box<[Plane]>,
    packed: Planes,
}

impl Hull {
    /// How far short of a room a sphere may be, and still reach it.
    pub(crate) const SLACK: f32 = 0.01;

    fn new(sides: Box<[Plane]>) -> Self {
        Self { packed: Planes::from(&*sides), sides }
    }

    /// A cell tree is only ever followed down its positive side.
    pub(crate) fn bake(tree: &Bsp) -> Self {
        let chain = std::iter::successors(tree.nodes.first(), |node| {
            tree.nodes.get(usize::try_from(node.positive?).ok()?)
        });
        let splits = chain.take(tree.nodes.len()).filter(|node| !node.is_leaf());
        Self::new(splits.map(|n| Plane { normal: n.plane.normal.into(), d: n.plane.d }).collect())
    }

    pub(super) fn sides(&self) -> &[Plane] {
        &self.sides
    }

    pub(crate) fn plane_count(&self) -> usize {
        self.sides.len()
    }

    pub(crate) fn placed(&self, axes: &Axes) -> Self {
        Self::new(self.sides.iter().map(|&plane| axes.plane_out(plane)).collect())
    }

    #[inline]
    pub(crate) fn holds(&self, point: Vec3) -> bool {
        self.packed.are_all_behind(point, const { (-EPSILON).next_down() })
    }

    /// Whether it holds all of a box along the axes.
    #[inline]
    pub(crate) fn holds_box(&self, center: Vec3, half: Vec3) -> bool {
        self.packed.are_all_behind_box(center, half, Self::SLACK)
    }

    #[inline]
    pub(crate) fn is_reached_by(&self, sphere: Sphere) -> bool {
        self.packed.are_all_behind(sphere.center, -(sphere.radius + Self::SLACK))
    }

    /// Whether no plane has all the `corners` of a box behind it.
    pub(crate) fn meets(&self, corners: &[Vec3]) -> bool {
        self.sides.iter().all(|plane| corners.iter().any(|&c| plane.distance(c) >= -EPSILON))
    }

    /// The side that someone who goes in `direction` meets most squarely on the way in.
    pub(crate) fn side_met(&self, direction: Vec3) -> Option<Plane> {
        let squareness = |side: &Plane| side.normal.dot(direction);
        self.sides.iter().copied().max_by(|a, b| squareness(a).total_cmp(&squareness(b)))
    }
}
