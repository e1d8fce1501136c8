//! Finds what a sphere touches in a small mesh without its tree.
//!
//! The tree decides which of several polygons comes first, and a faulty one hides some. Mostly a
//! sphere touches none, or one that the tree is known to lead to, and then it has no say.

use super::mesh::{Mesh, NodeKind};
use super::{Plane, Planes, Polygon, Sphere};
use crate::shortcuts;
use crate::space::{EPSILON, Vec3};

/// How far a polygon may stray over a node's plane or out of its bound, and be covered.
const TOLERANCE: f32 = 2.0 * EPSILON;
/// A sphere that is sunk this far into a covered polygon is sure to be led to it.
const FIRMLY: f32 = 5.0 * EPSILON;

#[derive(Debug)]
pub(super) struct Sieve {
    planes: Planes,
    /// Bit `i` is set if the tree leads from every point of polygon `i` to a leaf that lists it.
    covered: u128,
}

/// What a sphere touches.
pub(super) enum Touched<'a> {
    Nothing,
    /// The tree would give this polygon and no other.
    Only(&'a Polygon),
    AskTheTree,
}

impl Sieve {
    /// `None` for a mesh so large that its tree is the faster way, or its rounding too coarse.
    pub(super) fn of(mesh: &Mesh) -> Option<Self> {
        let polygons = mesh.polygons();
        let is_small = polygons.len() <= u128::BITS as usize
            && mesh.nodes.len() <= 512
            && polygons.iter().flat_map(Polygon::corners).all(|corner| corner.length() < 250.0);
        let is_covered = |(index, polygon): &(u32, &Polygon)| {
            let corners: Vec<_> = polygon.corners().collect();
            let is_flat = corners.iter().all(|&c| polygon.plane().distance(c).abs() < EPSILON);
            is_flat && mesh.covers(0, *index, &corners)
        };
        is_small.then(|| {
            let planes: Vec<_> = polygons.iter().map(Polygon::plane).collect();
            let covered = (0..).zip(polygons).filter(is_covered).map(|(index, _)| 1 << index).sum();
            Self { planes: Planes::from(&*planes), covered }
        })
    }
}

impl Mesh {
    /// Whether `sphere` is sure to touch no polygon.
    #[inline(always)]
    pub(crate) fn is_clear_of(&self, sphere: Sphere) -> bool {
        matches!(self.sift(sphere, |_| true), Touched::Nothing)
    }

    /// The polygon that `sphere` touches, if it is sure to touch that one alone.
    #[inline(always)]
    pub(crate) fn sole_touch(&self, sphere: Sphere) -> Option<&Polygon> {
        match self.sift(sphere, |_| true) {
            Touched::Only(polygon) => Some(polygon),
            Touched::Nothing | Touched::AskTheTree => None,
        }
    }

    /// Looks among the polygons that `counts` picks.
    #[inline(always)]
    pub(super) fn sift(&self, sphere: Sphere, counts: impl Fn(&Polygon) -> bool) -> Touched<'_> {
        let Some(sieve) = self.sieve.as_ref().filter(|_| shortcuts::are_open()) else {
            return Touched::AskTheTree;
        };
        match sieve.planes.within(sphere.center, sphere.radius - EPSILON) {
            0 => Touched::Nothing,
            near => self.sift_among(near, sieve, sphere, counts),
        }
    }

    #[inline(never)]
    fn sift_among(
        &self,
        mut near: u128,
        sieve: &Sieve,
        sphere: Sphere,
        counts: impl Fn(&Polygon) -> bool,
    ) -> Touched<'_> {
        let mut touched = Touched::Nothing;
        while near != 0 {
            let index = near.trailing_zeros() as usize;
            near &= near - 1;
            let polygon = &self.polygons()[index];
            if !counts(polygon) {
                continue;
            }
            let shrunk = Sphere::new(sphere.center, sphere.radius - FIRMLY);
            let is_firm = match polygon.plainly_faces(sphere.center, || sphere.radius) {
                Some(false) => continue,
                Some(true) => {
                    polygon.plane().distance(shrunk.center).abs() <= shrunk.radius - EPSILON
                }
                None if polygon.contact(sphere).is_none() => continue,
                None => polygon.contact(shrunk).is_some(),
            };
            if !(is_firm && sieve.covered >> index & 1 == 1 && matches!(touched, Touched::Nothing))
            {
                return Touched::AskTheTree;
            }
            touched = Touched::Only(polygon);
        }
        touched
    }

    /// Whether each point of `piece` leads from `node` to a leaf that lists polygon `index`.
    fn covers(&self, node: u32, index: u32, piece: &[Vec3]) -> bool {
        let Some(node) = self.nodes.get(node as usize) else { return false };
        let is_bound =
            |&at: &Vec3| (at - node.bound.center).length() < node.bound.radius + TOLERANCE;
        piece.iter().all(is_bound)
            && match node.kind {
                NodeKind::Leaf { ref listed, .. } => self.listed(listed).contains(&index),
                NodeKind::Split { plane, front, back } => {
                    let sides = [(front, plane), (back, plane.flipped())];
                    let holds =
                        |side: Plane| piece.iter().all(|&at| side.distance(at) > -TOLERANCE);
                    let is_unit = (plane.normal.length() - 1.0).abs() < 1e-5;
                    is_unit
                        && match sides.map(|(_, side)| holds(side)) {
                            [false, false] => sides
                                .iter()
                                .all(|&(to, side)| self.covers(to, index, &clip(piece, side))),
                            held => (sides.iter().zip(held))
                                .any(|(&(to, _), held)| held && self.covers(to, index, piece)),
                        }
                }
            }
    }
}

/// The part of a convex outline that is in front of `plane`.
fn clip(corners: &[Vec3], plane: Plane) -> Vec<Vec3> {
    let edges = corners.last().into_iter().chain(corners).zip(corners);
    let kept = edges.flat_map(|(&start, &end)| {
        let (from, to) = (plane.distance(start), plane.distance(end));
        let crossing = (from * to < 0.0).then(|| start + (end - start) * (from / (from - to)));
        crossing.into_iter().chain((to >= 0.0).then_some(end))
    });
    kept.collect()
}
