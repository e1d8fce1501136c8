//! Finds what a sphere touches in a small mesh without its tree.
//!
//! The tree decides which of several polygons comes first, and a faulty tree hides some. Mostly a
//! sphere touches no polygon, or one that the tree is known to lead to. Then the tree has no say.

use std::hint::select_unpredictable;

use super::mesh::{Mesh, NodeKind};
use super::polygon_grid::PolygonGrid;
use super::{Bounds, Plane, Polygon, Sphere};
use crate::shortcuts::Shortcut;
use crate::space::{EPSILON, Vec3};

/// How far a polygon may stray over a node's plane or out of its bound, and be covered.
const TOLERANCE: f32 = 2.0 * EPSILON;
/// A sphere that is sunk this far into a covered polygon is sure to be led to it.
const FIRMLY: f32 = 5.0 * EPSILON;

/// A bit for each polygon that a sphere may touch, by its index in the mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PolygonSet(u64);

impl PolygonSet {
    /// Any polygon, of a mesh of any size.
    pub(crate) const ANY: Self = Self(u64::MAX);

    #[inline]
    pub(crate) fn has_all(self, others: Self) -> bool {
        others.0 & !self.0 == 0
    }

    /// Of a set that is not [`Self::ANY`], as is the next.
    #[inline]
    pub(crate) fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    #[inline]
    pub(crate) fn of(self, mesh: &Mesh) -> impl Iterator<Item = &Polygon> {
        picked(&mesh.polygons, self.0)
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// The part of a mesh that has a say in a short move.
#[derive(Clone, Copy)]
pub(crate) struct NearPolygons {
    pub(crate) by_foot: PolygonSet,
    pub(crate) by_head: PolygonSet,
    /// Those that face up, at any height.
    pub(crate) floors: PolygonSet,
}

impl NearPolygons {
    pub(crate) const ANY: Self =
        Self { by_foot: PolygonSet::ANY, by_head: PolygonSet::ANY, floors: PolygonSet::ANY };
}

/// What a mesh bakes for this.
#[derive(Debug)]
pub(super) struct Prefilter {
    grid: PolygonGrid,
    /// Of the first 64 polygons, those whose normal's z is above 0.
    floors: u64,
}

/// What a sphere touches.
pub(super) enum Touched<'a> {
    Nothing,
    /// The tree would give this polygon and no other.
    Only(&'a Polygon),
    AskTheTree,
}

impl Mesh {
    /// Leaves out a mesh so large that this would take long, or that its rounding is too coarse.
    pub(super) fn bake_prefilter(&mut self) {
        let is_small = self.polygons.len() <= 256
            && self.nodes.len() <= 1024
            && self.polygons.iter().flat_map(Polygon::corners).all(|at| at.length() < 250.0);
        if !is_small {
            return;
        }
        let mut boxes = Vec::new();
        for index in 0..self.polygons.len() {
            let polygon = &self.polygons[index];
            let corners: Vec<_> = polygon.corners().collect();
            let warp = corners.iter().map(|&corner| polygon.plane().distance(corner).abs());
            let warp = warp.fold(0.0, f32::max);
            boxes.push(Bounds::of_points(polygon.corners()).grown(2.0 * warp + FIRMLY));
            self.polygons[index].is_covered =
                warp < EPSILON && self.covers(0, index as u32, &corners);
        }
        let floors =
            (0..64).zip(&self.polygons).filter(|(_, polygon)| polygon.plane().normal.z > 0.0);

        self.prefilter = Some(Prefilter {
            grid: PolygonGrid::new(&boxes),
            floors: floors.map(|(index, _)| 1 << index).sum(),
        });
    }

    /// All the level floors of the plane that `floors` are in. `None` unless they are level floors
    /// of one plane.
    pub(crate) fn level_with(&self, floors: PolygonSet) -> Option<PolygonSet> {
        let plane = floors.of(self).next()?.plane();
        let level = (0..63)
            .zip(&self.polygons)
            .filter(|(_, it)| it.is_level_floor() && it.plane() == plane);
        Some(PolygonSet(level.map(|(index, _)| 1 << index).sum()))
            .filter(|level| level.has_all(floors))
    }

    /// What has a say for a `foot`, and a head of that radius so much `higher`, while they move by up
    /// to `slack` sideways and `rise` up or down.
    #[inline]
    pub(crate) fn gather(&self, foot: Sphere, higher: f32, slack: f32, rise: f32) -> NearPolygons {
        let Some(Prefilter { grid, floors }) = &self.prefilter else {
            return NearPolygons::ANY;
        };
        let (sideways, up) = (slack + foot.radius + FIRMLY, rise + foot.radius + FIRMLY);
        let Some([column, by_foot, by_head]) =
            grid.in_column(foot.center, Vec3::new(sideways, sideways, up), higher)
        else {
            return NearPolygons::ANY;
        };
        NearPolygons {
            by_foot: PolygonSet(by_foot),
            by_head: PolygonSet(by_head),
            floors: PolygonSet(column & floors),
        }
    }

    /// Looks `among` some polygons, at those that `counts` picks.
    #[inline(always)]
    pub(super) fn prefilter(
        &self,
        sphere: Sphere,
        among: PolygonSet,
        counts: impl Fn(&Polygon) -> bool + Copy,
    ) -> Touched<'_> {
        match among {
            PolygonSet::ANY => self.prefilter_all(sphere, counts),
            PolygonSet(near) => match across(&self.polygons, near, sphere) {
                0 => Touched::Nothing,
                near => Touched::Nothing.and_among(&self.polygons, near, sphere, counts),
            },
        }
    }

    #[inline(never)]
    fn prefilter_all(
        &self,
        sphere: Sphere,
        counts: impl Fn(&Polygon) -> bool + Copy,
    ) -> Touched<'_> {
        if !self.is_near(sphere) {
            return Touched::Nothing;
        }
        let Some(baked) =
            self.prefilter.as_ref().filter(|_| Shortcut::PolygonGrid.is_taken_if(true))
        else {
            return Touched::AskTheTree;
        };
        let mut touched = Touched::Nothing;
        for (index, near) in baked.grid.near(sphere).enumerate() {
            let polygons = &self.polygons[64 * index..];
            let near = across(polygons, near, sphere);
            if near != 0 {
                touched = touched.and_among(polygons, near, sphere, counts);
            }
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

impl<'a> Touched<'a> {
    /// With what `sphere` touches of the `polygons` whose bit is set in `near`. It is [`across`] their
    /// planes.
    #[inline(never)]
    fn and_among(
        mut self,
        polygons: &'a [Polygon],
        near: u64,
        sphere: Sphere,
        counts: impl Fn(&Polygon) -> bool,
    ) -> Self {
        for polygon in picked(polygons, near).filter(|polygon| counts(polygon)) {
            let distance = polygon.plane().distance(sphere.center).abs();
            match (polygon.is_firmly_touched_by(sphere, distance), &self) {
                (None, _) => {}
                (Some(true), Self::Nothing) if polygon.is_covered => self = Self::Only(polygon),
                _ => return Self::AskTheTree,
            }
        }
        self
    }
}

/// The bits of `near` for the `polygons` whose planes `sphere` is across.
#[inline]
fn across(polygons: &[Polygon], mut near: u64, sphere: Sphere) -> u64 {
    let (mut found, reach) = (0, sphere.radius - EPSILON);
    while near != 0
        && let Some(polygon) = polygons.get(near.trailing_zeros() as usize)
    {
        let (rest, is_far) =
            (near & (near - 1), polygon.plane().distance(sphere.center).abs() > reach);
        found |= select_unpredictable(is_far, 0, near ^ rest);
        near = rest;
    }
    found
}

/// The `polygons` whose bit is set.
#[inline]
fn picked(polygons: &[Polygon], mut bits: u64) -> impl Iterator<Item = &Polygon> {
    std::iter::from_fn(move || {
        let index = std::num::NonZero::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        polygons.get(index as usize)
    })
}

impl Polygon {
    /// `None` if `sphere`, whose centre is `distance` from the plane, does not touch it at all.
    #[inline(always)]
    fn is_firmly_touched_by(&self, sphere: Sphere, distance: f32) -> Option<bool> {
        let shrunk = Sphere::new(sphere.center, sphere.radius - FIRMLY);
        match self.plainly_faces(sphere.center, || sphere.radius) {
            Some(is_inside) => is_inside.then_some(distance <= shrunk.radius - EPSILON),
            None => self.is_firmly_touched_at_edge(sphere, shrunk),
        }
    }

    #[inline]
    fn is_firmly_touched_at_edge(&self, sphere: Sphere, shrunk: Sphere) -> Option<bool> {
        match self.contact(shrunk) {
            Some(_) => Some(true),
            None => self.contact(sphere).map(|_| false),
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
