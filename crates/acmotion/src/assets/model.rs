use std::sync::Arc;

use acmotion_dat::records::{GfxObj, Setup};

use crate::anim::rest_pose;
use crate::geometry::{Axes, Bounds, Cylinder, Mesh, Shape, Sphere, vertex_table};
use crate::space::{Frame, Vec3};
use crate::{Error, Result};

/// The most metres that a setup's spheres, cylinders and steps may measure.
const MAX_METRES: f32 = 1000.0;
/// The most parts, spheres and cylinders, each. Every body pays for them in every tick.
const MAX_SHAPES: usize = 1024;

/// What a setup collides with, in its own axes at scale 1.
#[derive(Debug, Default)]
pub(crate) struct Model {
    pub(crate) id: u32,
    pub(crate) parts: Vec<Part>,
    /// The parts' frames when no clip plays.
    pub(crate) rest_pose: Arc<[Frame]>,
    pub(crate) spheres: Vec<Sphere>,
    pub(crate) cylinders: Vec<Cylinder>,
    pub(crate) has_mesh: bool,
    pub(crate) sorting_sphere: Sphere,
    pub(crate) radius: f32,
    pub(crate) height: f32,
    pub(crate) step_up: f32,
    pub(crate) step_down: f32,
    /// Whether it turns even when its move is blocked.
    pub(crate) turns_freely: bool,
}

#[derive(Debug)]
pub(crate) struct Part {
    pub(crate) shape: Arc<PartShape>,
    pub(crate) scale: f32,
}

/// One GfxObj.
#[derive(Debug)]
pub(crate) struct PartShape {
    pub(crate) mesh: Option<Arc<Mesh>>,
    /// Around all vertices, drawn ones too.
    pub(crate) bounds: Bounds,
    pub(crate) sphere: Option<Sphere>,
}

impl PartShape {
    /// Stands in for one that cannot be read, so that the later parts keep their numbers.
    pub(super) fn empty() -> Self {
        Self { mesh: None, bounds: Bounds::of_points([Vec3::ZERO]), sphere: None }
    }

    pub(super) fn bake(stored: &GfxObj) -> Result<Self, String> {
        let physics = stored.physics.as_ref().filter(|mesh| !mesh.polygons.is_empty());
        let mesh = physics.map(|mesh| Mesh::bake(mesh, &vertex_table(&stored.vertices)));
        let root = physics.or(stored.drawing.as_ref()).and_then(|mesh| mesh.tree.nodes.first());
        let bounds = Bounds::of_points(stored.vertices.iter().map(|v| v.position.into()));
        Ok(Self {
            mesh: mesh.transpose()?.map(Arc::new),
            bounds: if bounds.is_modest() { bounds } else { Self::empty().bounds },
            sphere: root.map(|root| Sphere::stored(&root.sphere)),
        })
    }
}

impl Model {
    pub(super) fn of_part(id: u32, shape: Arc<PartShape>) -> Self {
        Self {
            id,
            has_mesh: shape.mesh.is_some(),
            sorting_sphere: shape.sphere.unwrap_or_default(),
            parts: vec![Part { shape, scale: 1.0 }],
            rest_pose: [Frame::IDENTITY].into(),
            ..Self::default()
        }
    }

    pub(super) fn bake(
        id: u32,
        setup: &Setup,
        shape: impl Fn(u32) -> Arc<PartShape>,
    ) -> Result<Self> {
        if setup.parts.len().max(setup.spheres.len()).max(setup.cylinders.len()) > MAX_SHAPES {
            let cause = format!("it has over {MAX_SHAPES} parts, spheres or cylinders");
            return Err(Error::bad_record(id, cause));
        }
        let part = |(index, &id): (usize, &u32)| {
            let stored = setup.part_scales.as_ref().and_then(|scales| scales.get(index));
            Part { shape: shape(id), scale: stored.map_or(1.0, |scale| scale[2]) }
        };
        let parts: Vec<_> = setup.parts.iter().enumerate().map(part).collect();
        let model = Self {
            id,
            has_mesh: parts.iter().any(|part| part.shape.mesh.is_some()),
            rest_pose: rest_pose(setup)?,
            parts,
            spheres: setup.spheres.iter().map(Sphere::stored).collect(),
            cylinders: (setup.cylinders.iter())
                .map(|c| Cylinder { base: c.base.into(), radius: c.radius, height: c.height })
                .collect(),
            sorting_sphere: Sphere::stored(&setup.sorting_sphere),
            radius: setup.radius,
            height: setup.height,
            step_up: setup.step_up,
            step_down: setup.step_down,
            turns_freely: setup.flags & Setup::FREE_HEADING != 0,
        };
        model.check().map_err(|cause| Error::bad_record(id, cause))?;
        Ok(model)
    }

    fn check(&self) -> Result<(), String> {
        let round = self.spheres.iter().map(|s| ("a sphere", [s.center.length(), s.radius, 0.0]));
        let upright =
            self.cylinders.iter().map(|c| ("a cylinder", [c.base.length(), c.radius, c.height]));
        let parts = self.parts.iter().zip(&*self.rest_pose).filter(|(p, _)| p.shape.mesh.is_some());
        let parts =
            parts.map(|(p, rest)| ("a part", [rest.origin.length(), p.scale, 1.0 / p.scale]));
        let own = [
            ("its size", [self.radius, self.height, 0.0]),
            ("its steps", [self.step_up, self.step_down, 0.0]),
        ];
        for (what, measures) in round.chain(upright).chain(parts).chain(own) {
            if let Some(bad) =
                measures.into_iter().find(|m| !(-MAX_METRES..=MAX_METRES).contains(m))
            {
                return Err(format!("{bad:?} is out of range for {what}"));
            }
        }
        Ok(())
    }

    /// What others collide with: the meshes of its parts if it has any, else its cylinders, else
    /// its spheres. `pose` has each part's frame in the model's axes, with the origin scaled.
    pub(crate) fn shapes(
        &self,
        at: Frame,
        scale: f32,
        pose: &[Frame],
    ) -> impl Iterator<Item = Shape> {
        let meshes = self.parts.iter().zip(pose).filter_map(move |(part, frame)| {
            let mesh = Arc::clone(part.shape.mesh.as_ref()?);
            Some(Shape::Mesh(mesh, Axes::new(at.compose(frame), part.scale * scale)))
        });
        meshes.chain(self.round_shapes(at, scale))
    }

    /// The cylinders and the spheres that others collide with. At most one of the lists has any.
    #[inline]
    pub(crate) fn round_parts(&self) -> (&[Cylinder], &[Sphere]) {
        match () {
            () if self.has_mesh => (&[], &[]),
            () if self.cylinders.is_empty() => (&[], &self.spheres),
            () => (&self.cylinders, &[]),
        }
    }

    /// The shapes of a model that has no mesh.
    pub(crate) fn round_shapes(&self, at: Frame, scale: f32) -> impl Iterator<Item = Shape> {
        let (cylinders, spheres) = self.round_parts();
        let cylinders =
            cylinders.iter().map(move |own| Shape::Cylinder(own.placed(&at, scale), at.rotation));
        cylinders.chain(spheres.iter().map(move |own| Shape::Sphere(own.placed(&at, scale))))
    }

    /// The foot and the head with which it moves. A model without spheres has a small foot.
    pub(crate) fn foot_and_head(&self, scale: f32) -> (Sphere, Option<Sphere>) {
        let mut spheres = self.spheres.iter().map(|sphere| sphere.scaled(scale));
        (spheres.next().unwrap_or(Sphere::new(Vec3::Z * 0.1, 0.1)), spheres.next())
    }
}
