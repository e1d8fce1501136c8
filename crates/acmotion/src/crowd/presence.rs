use std::sync::Arc;

use smallvec::SmallVec;

use super::{Disc, Traits};
use crate::assets::Model;
use crate::geometry::{Shape, Sphere};
use crate::space::{BodyId, CellId, Frame, Position, Vec3};
use crate::steer::{Report, Size, Target};

/// One body as the others meet it.
///
/// What a step writes comes first, to share a cache line.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Presence {
    pub(crate) position: Position,
    /// When it last entered its cells, which it does anew with every move.
    pub(crate) arrival: u64,
    /// The cells from which it collides.
    pub(crate) cells: SmallVec<[CellId; 6]>,
    pub(crate) id: BodyId,
    pub(crate) traits: Traits,
    pub(crate) model: Arc<Model>,
    pub(crate) scale: f32,
    /// Its parts' meshes in their present pose, in its landblock's axes. Most bodies have none.
    meshes: Vec<Shape>,
    /// How far its shapes reach from its origin: sideways while it is upright, and in any direction.
    girth: (f32, f32),
    /// Its last word to those who follow it.
    pub(crate) report: Option<Report>,
}

impl Presence {
    pub(crate) fn new(id: BodyId, position: Position, model: Arc<Model>, scale: f32) -> Self {
        let mut presence = Self {
            id,
            position,
            arrival: 0,
            cells: SmallVec::new(),
            traits: Traits::default(),
            model,
            scale,
            meshes: Vec::new(),
            girth: (0.0, 0.0),
            report: None,
        };
        presence.rescale(scale);
        presence
    }

    #[inline(never)]
    pub(super) fn enter(&mut self, neighbours: [u16; 3]) {
        let cell = self.position.cell;
        self.cells.clear();
        self.cells.push(cell);
        for index in neighbours.into_iter().filter(|&index| index != 0) {
            self.cells.push(cell.landblock().cell(index));
        }
    }

    /// As a follower's steering sees it.
    pub(crate) fn as_target(&self) -> Target {
        let (radius, height) = (self.model.radius * self.scale, self.model.height * self.scale);
        Target { position: self.position, size: Size { radius, height }, report: self.report }
    }

    pub(crate) fn rescale(&mut self, scale: f32) {
        self.scale = scale;
        self.girth = girth(self.model.round_shapes(Frame::IDENTITY, scale), Vec3::ZERO);
    }

    /// For a model with meshes, whenever it has moved or its `pose` has changed.
    pub(crate) fn pose(&mut self, pose: &[Frame]) {
        self.meshes.clear();
        self.meshes.extend(self.model.shapes(self.position.frame(), self.scale, pose));
        self.girth = girth(self.meshes.iter().cloned(), self.position.origin);
    }

    /// In its landblock's axes, as are its round shapes. A model has only one or the other.
    #[inline]
    pub(crate) fn meshes(&self) -> &[Shape] {
        &self.meshes
    }

    #[inline]
    pub(crate) fn round_shapes(&self) -> impl Iterator<Item = Shape> {
        self.model.round_shapes(self.position.frame(), self.scale)
    }

    #[inline]
    #[expect(clippy::manual_contains, reason = "`contains` is made for long lists")]
    pub(crate) fn is_in(&self, cell: CellId) -> bool {
        self.cells.iter().any(|own| *own == cell)
    }

    #[inline(always)]
    pub(crate) fn disc(&self) -> Disc {
        let Position { cell, origin, rotation } = self.position;
        let radius = if rotation.is_upright() { self.girth.0 } else { self.girth.1 };
        Disc::new(cell.landblock(), origin, radius)
    }
}

fn girth(shapes: impl Iterator<Item = Shape>, origin: Vec3) -> (f32, f32) {
    shapes.fold((0.0, 0.0), |(sideways, any), shape| {
        let Sphere { center, radius } = match shape {
            Shape::Sphere(sphere) => sphere,
            Shape::Cylinder(cylinder, _) => Sphere::new(cylinder.base, cylinder.radius),
            Shape::Mesh(mesh, axes) => axes.sphere_out(mesh.bound()),
        };
        let arm = center - origin;
        let radius = radius.abs();
        (sideways.max(arm.with_z(0.0).length() + radius), any.max(arm.length() + radius))
    })
}
