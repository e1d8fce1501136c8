//! Things that stand in a world, and where they stand.

use acmotion_dat::records::{self as dat, GfxObj, KeyFrame, Placement, Setup};

use crate::bsp;
use crate::error::{Flaw, Result};
use crate::math::{BoundingSphere, Rotation, Vec3};
use crate::mesh::{Face, Mesh, Paint, Point};
use crate::polygon::{Polygon, check_numbers};
use crate::shapes;
use crate::store::MeshTables;

/// Where something stands. A bare [`Point`] converts to one that faces north.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    /// In metres.
    pub origin: Point,
    /// Where its own +y points, in degrees clockwise from north.
    pub heading: f32,
}

impl From<Point> for Place {
    fn from(origin: Point) -> Self {
        Self { origin, heading: 0.0 }
    }
}

impl Place {
    pub(crate) fn check(self) -> Result<()> {
        let [x, y, z] = self.origin;
        check_numbers(&[x, y, z, self.heading]).map_err(|flaw| flaw.at("place"))
    }

    fn rotation(self) -> Rotation {
        Rotation::about(Vec3::Z, -f64::from(self.heading).to_radians())
    }

    /// Takes a point from this place's axes to those that hold it.
    pub(crate) fn carry(self, point: Point) -> Point {
        (Vec3::from(self.origin) + self.rotation().turn(point.into())).to_array()
    }

    pub(crate) fn frame(self) -> dat::Frame {
        dat::Frame { origin: self.origin, rotation: self.rotation().to_array() }
    }
}

/// A rigid thing: what is drawn, and what bodies collide with.
///
/// A [`Mesh`] converts to a model that is drawn and collides as its polygons.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Model {
    drawn: Mesh,
    collider: Collider,
    lights: Vec<dat::Light>,
}

/// The engine uses only one kind of shape of a thing.
#[derive(Clone, Debug, Default, PartialEq)]
enum Collider {
    #[default]
    None,
    Polygons(Mesh),
    Cylinder(dat::Cylinder),
    Sphere(dat::Sphere),
}

impl From<Mesh> for Model {
    fn from(mesh: Mesh) -> Self {
        Self::decoration(mesh.clone()).colliding_as(mesh)
    }
}

impl Model {
    /// A mesh that is drawn and stops nothing.
    pub fn decoration(drawn: Mesh) -> Self {
        Self { drawn, ..Self::default() }
    }

    /// An upright collision cylinder that stands on the model's origin.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        let collider = Collider::Cylinder(dat::Cylinder { base: [0.0; 3], radius, height });
        Self {
            drawn: shapes::turned(12, &[[radius, 0.0], [radius, height]]),
            collider,
            lights: Vec::new(),
        }
    }

    /// A collision sphere around the model's origin.
    pub fn sphere(radius: f32) -> Self {
        let collider = Collider::Sphere(dat::Sphere { center: [0.0; 3], radius });
        Self { drawn: shapes::egg([0.0; 3], [radius; 3], 10), collider, lights: Vec::new() }
    }

    /// Draws another mesh, and collides as before.
    pub fn drawn_as(self, drawn: Mesh) -> Self {
        Self { drawn, ..self }
    }

    /// Collides as another mesh, and is drawn as before.
    pub fn colliding_as(self, solid: Mesh) -> Self {
        Self { collider: Collider::Polygons(solid), ..self }
    }

    /// Adds a point light of this colour, which reaches `reach` metres. It lights rooms.
    pub fn with_light(mut self, at: Point, [red, green, blue]: [u8; 3], reach: f32) -> Self {
        let (frame, color) = (dat::Frame::at(at), u32::from_be_bytes([0xFF, red, green, blue]));
        let light =
            dat::Light { frame, color, intensity: 100.0, falloff: reach, ..Default::default() };
        self.lights.push(dat::Light { key: self.lights.len() as u32, ..light });
        self
    }

    /// Its mesh as `mesh_id`, and a setup as `setup_id` if it has what only a setup can hold.
    pub(crate) fn records(&self, mesh_id: u32, setup_id: u32) -> Result<(Baked, Option<Setup>)> {
        let setup = |radius: f32, height: f32| -> Result<Setup> {
            for size in [radius, height] {
                check_numbers(&[size]).map_err(|flaw| flaw.at("size"))?;
                if size <= 0.0 {
                    return Err(Flaw::NotPositive(size).at("size"));
                }
            }
            let corners = [[-radius; 3], [radius, radius, height]];
            let points: Vec<Vec3> = self.drawn.points().chain(corners).map(Vec3::from).collect();
            let bounds = BoundingSphere::around(&points).into();
            let pose = KeyFrame { parts: vec![dat::Frame::IDENTITY], hooks: Vec::new() };
            Ok(Setup {
                id: setup_id,
                parts: vec![mesh_id],
                placements: vec![Placement { key: 0, pose }],
                radius,
                height,
                sorting_sphere: bounds,
                selection_sphere: bounds,
                lights: self.lights.clone(),
                ..Setup::default()
            })
        };
        for light in &self.lights {
            let [x, y, z] = light.frame.origin;
            check_numbers(&[x, y, z, light.falloff]).map_err(|flaw| flaw.at("light"))?;
        }
        // No body is made of it, so its size is never used.
        let for_lights = || (!self.lights.is_empty()).then(|| setup(0.1, 0.1)).transpose();
        let (solid, setup) = match self.collider {
            Collider::None => (Vec::new(), for_lights()?),
            Collider::Polygons(ref mesh) => (mesh.faces()?, for_lights()?),
            Collider::Cylinder(shape) => (
                Vec::new(),
                Some(Setup { cylinders: vec![shape], ..setup(shape.radius, shape.height)? }),
            ),
            Collider::Sphere(shape) => (
                Vec::new(),
                Some(Setup { spheres: vec![shape], ..setup(shape.radius, shape.radius)? }),
            ),
        };
        Ok((Baked::new(mesh_id, &self.drawn.faces()?, &solid, &[], &[])?, setup))
    }
}

/// A mesh record and the paints that it uses.
pub(crate) struct Baked {
    pub mesh: GfxObj,
    pub paints: Vec<Paint>,
}

impl Baked {
    /// `doors` become portals. They and `lids` close the solid without colliding.
    pub fn new(
        id: u32,
        drawn: &[Face],
        solid: &[Face],
        doors: &[Polygon],
        lids: &[Polygon],
    ) -> Result<Self> {
        let mut tables = MeshTables::default();
        let drawing = tables.drawing(&doors.iter().collect::<Vec<_>>(), drawn)?;
        let polygons: Vec<&Polygon> = solid.iter().map(|face| &face.polygon).collect();
        let physics = match polygons.as_slice() {
            [] => None,
            polygons => {
                Some(tables.physics(polygons, &bsp::of_solid(polygons, &[doors, lids].concat()))?)
            }
        };
        let mesh = GfxObj {
            id,
            surfaces: tables.surfaces(),
            vertices: tables.vertices,
            physics,
            sort_center: drawing.tree.nodes[0].sphere.center,
            drawing: Some(drawing),
            ..GfxObj::default()
        };
        Ok(Self { mesh, paints: tables.paints })
    }
}
