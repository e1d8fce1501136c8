//! What collides, as plain faces.

use std::f32::consts::{PI, TAU};

use acmotion::geometry::{Cylinder, Sphere};
use acmotion::{Outline, Vec3};
use serde_json::json;

use super::ExportError;
use super::document::{Document, add_face};
use crate::builder::MeshBuilder;
use crate::{Material, face_normal};

/// A sphere or a cylinder is cut into this many sides, whose corners lie on it.
const SIDES: usize = 16;

const WALKABLE: Material = Material::plain([120, 200, 140, 255]);
const STEEP: Material = Material::plain([190, 190, 200, 255]);

impl Document {
    /// A node with the faces of these shapes.
    pub fn outlines(&mut self, name: String, outlines: &[Outline]) -> Result<usize, ExportError> {
        self.faces(name, outlines.iter().flat_map(faces_of))
    }

    /// A node with these faces, green where a body can stand on them.
    pub fn faces(
        &mut self,
        name: String,
        faces: impl Iterator<Item = Vec<Vec3>>,
    ) -> Result<usize, ExportError> {
        let mut builder = MeshBuilder::default();
        for face in faces {
            let up = face_normal(&face).map_or(0.0, |normal| normal.z);
            let is_walkable = up >= acmotion::geometry::Plane::WALKABLE_Z;
            builder.flat_face(&if is_walkable { WALKABLE } else { STEEP }, &face);
        }
        let (mut batches, mut node) = (Vec::new(), json!({ "name": name }));
        builder
            .finish()
            .faces()
            .for_each(|(material, face)| add_face(&mut batches, material, face, None));
        if let Some(mesh) = self.mesh(&name, &batches)? {
            node["mesh"] = mesh.into();
        }
        Ok(self.push("nodes", node))
    }
}

fn faces_of(outline: &Outline) -> Vec<Vec<Vec3>> {
    match *outline {
        Outline::Sphere(Sphere { center, radius }) => {
            let ring = |step| libm::sincosf(PI * step as f32 / (SIDES / 2) as f32);
            let rings = (1..SIDES / 2).map(ring).map(|(sin, cos)| [radius * sin, -radius * cos]);
            let profile: Vec<_> =
                [[0.0, -radius]].into_iter().chain(rings).chain([[0.0, radius]]).collect();
            lathe(center, &profile)
        }
        Outline::Cylinder(Cylinder { base, radius, height }) => {
            lathe(base, &[[0.0, 0.0], [radius, 0.0], [radius, height], [0.0, height]])
        }
        Outline::Face(ref corners) => vec![corners.clone()],
        _ => Vec::new(),
    }
}

/// Turns a profile of radii and heights, from the bottom up, about the upright through `origin`.
fn lathe(origin: Vec3, profile: &[[f32; 2]]) -> Vec<Vec<Vec3>> {
    let corner = |side: usize, [radius, z]: [f32; 2]| {
        let (sin, cos) = libm::sincosf(TAU * (side % SIDES) as f32 / SIDES as f32);
        origin + Vec3::new(radius * cos, radius * sin, z)
    };
    let band = |ends: &[[f32; 2]]| {
        let (low, high) = (ends[0], ends[1]);
        (0..SIDES).map(move |side| {
            let mut face = vec![
                corner(side, low),
                corner(side + 1, low),
                corner(side + 1, high),
                corner(side, high),
            ];
            face.dedup();
            face
        })
    };
    profile.windows(2).flat_map(band).collect()
}
