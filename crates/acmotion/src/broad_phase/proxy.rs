use std::mem::offset_of;
use std::sync::Arc;

use smallvec::SmallVec;
use wide::f32x4;

use super::{CollisionFilter, Disc};
use crate::assets::Model;
use crate::geometry::{Shape, Sphere};
use crate::prefetch::{prefetch, prefetch_to_write};
use crate::space::{BodyId, CellId, Frame, Position, Vec3};

/// The cells from which a body collides.
pub(crate) type CellIds = SmallVec<[CellId; 6]>;

/// One body as the others meet it. What its own step reads comes first, in two cache lines.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Proxy {
    pub(crate) position: Position,
    /// When it last entered its cells, which it does anew with every move. A cell tests its bodies
    /// in this order.
    pub(crate) arrival: u64,
    pub(crate) id: BodyId,
    /// Of the shapes that others collide with, and of the spheres with which it moves.
    whole: Extent,
    /// Of those shapes alone.
    shapes: Extent,
    pub(crate) filter: CollisionFilter,
    pub(crate) cells: CellIds,
    pub(crate) model: Arc<Model>,
    pub(crate) scale: f32,
    /// Its parts' meshes in their present pose, in its landblock's axes. Most bodies have none.
    meshes: Vec<Shape>,
}

/// A slot's proxy, with its disc where a scan of many finds it in the cache.
#[derive(Clone, Default)]
#[repr(C)]
pub(crate) struct ProxySlot {
    /// Its x, y and radius. It is of no account while there is no proxy.
    disc: [f32; 4],
    pub(crate) proxy: Option<Box<Proxy>>,
}

/// How far shapes reach from a body's origin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Extent {
    /// Sideways, while the body is upright.
    pub(crate) upright: f32,
    /// Sideways, however it is turned.
    pub(crate) tilted: f32,
}

impl Proxy {
    pub(crate) fn new(
        id: BodyId,
        position: Position,
        filter: CollisionFilter,
        model: Arc<Model>,
        scale: f32,
    ) -> Self {
        let mut proxy = Self {
            position,
            arrival: 0,
            id,
            filter,
            cells: CellIds::new(),
            model,
            scale,
            shapes: Extent::default(),
            whole: Extent::default(),
            meshes: Vec::new(),
        };
        proxy.measure();
        proxy
    }

    #[inline(never)]
    pub(crate) fn set_cells(&mut self, cells: &[CellId]) {
        self.cells.clear();
        cells.iter().for_each(|&cell| self.cells.push(cell));
    }

    pub(crate) fn rescale(&mut self, scale: f32) {
        self.scale = scale;
        self.measure();
    }

    /// For a model with meshes, whenever it has moved or its `pose` has changed.
    pub(crate) fn pose(&mut self, pose: &[Frame]) {
        self.meshes.clear();
        self.meshes.extend(self.model.shapes(self.position.frame(), self.scale, pose));
        self.measure();
    }

    fn measure(&mut self) {
        let rounds = Extent::of(self.model.round_shapes(Frame::IDENTITY, self.scale), Vec3::ZERO);
        self.shapes = rounds.join(Extent::of(self.meshes.iter().cloned(), self.position.origin));
        let (foot, head) = self.model.foot_and_head(self.scale);
        self.whole = self.shapes.join(Extent::of_mover(foot, head));
    }

    /// In its landblock's axes. A model has either meshes or round shapes.
    #[inline]
    pub(crate) fn meshes(&self) -> &[Shape] {
        &self.meshes
    }

    /// How far the shapes that others collide with reach sideways from its origin.
    #[inline]
    pub(crate) fn plan_radius(&self) -> f32 {
        self.shapes.sideways(self.position.rotation.is_upright())
    }

    /// How far those shapes and its own spheres reach.
    #[inline]
    pub(crate) fn extent(&self) -> Extent {
        self.whole
    }

    /// Of what its body's step reads and writes.
    #[inline]
    pub(super) fn prefetch(&self) {
        prefetch_to_write(&self.position);
        prefetch(&self.filter, offset_of!(Self, model) - offset_of!(Self, filter));
    }

    /// Around all of its [extent](Self::extent).
    #[inline]
    pub(crate) fn disc(&self) -> Disc {
        let Position { cell, origin, rotation } = self.position;
        Disc::new(cell.landblock(), origin, self.whole.sideways(rotation.is_upright()))
    }

    #[inline]
    #[expect(clippy::manual_contains, reason = "`contains` is made for long lists")]
    pub(crate) fn is_in(&self, cell: CellId) -> bool {
        self.cells.iter().any(|own| *own == cell)
    }
}

impl ProxySlot {
    #[inline]
    pub(super) fn lanes(&self) -> f32x4 {
        self.disc.into()
    }

    #[inline]
    pub(crate) fn disc(&self) -> Disc {
        let [x, y, radius, _] = self.disc;
        Disc { x, y, radius }
    }

    #[inline]
    pub(super) fn set_disc(&mut self, Disc { x, y, radius }: Disc) {
        self.disc = [x, y, radius, radius];
    }
}

impl Extent {
    pub(crate) fn of(shapes: impl Iterator<Item = Shape>, origin: Vec3) -> Self {
        let each = shapes.map(|shape| {
            let Sphere { center, radius } = match shape {
                Shape::Sphere(sphere) => sphere,
                Shape::Cylinder(cylinder, _) => Sphere::new(cylinder.base, cylinder.radius),
                Shape::Mesh(mesh, axes) => axes.sphere_out(mesh.bound()),
            };
            let (offset, radius) = (center - origin, radius.abs());
            Self { upright: offset.with_z(0.0).length() + radius, tilted: offset.length() + radius }
        });
        each.fold(Self::default(), Self::join)
    }

    /// Spheres and cylinders test a head with the foot's radius, so the larger counts for both.
    pub(crate) fn of_mover(foot: Sphere, head: Option<Sphere>) -> Self {
        let head = head.unwrap_or(foot);
        let head = Sphere::new(head.center, head.radius.abs().max(foot.radius.abs()));
        Self::of([foot, head].map(Shape::Sphere).into_iter(), Vec3::ZERO)
    }

    pub(crate) fn join(self, other: Self) -> Self {
        Self { upright: self.upright.max(other.upright), tilted: self.tilted.max(other.tilted) }
    }

    #[inline]
    pub(crate) fn sideways(self, is_upright: bool) -> f32 {
        if is_upright { self.upright } else { self.tilted }
    }
}
