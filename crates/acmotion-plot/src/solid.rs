//! Meshes as faces of flat colour, which is all that shows at a plot's size.

use acmotion::{Frame, Vec3};
use acmotion_mesh::{Image, Material, Mesh, Model, Object};

use crate::Colour;

/// Faces with their colours. Only their fronts are drawn, so a room's near walls do not hide it.
#[derive(Clone, Default)]
pub struct Solid(pub Vec<(Vec<Vec3>, Colour)>);

impl Solid {
    pub fn mesh(mesh: &Mesh, frame: Frame, scale: Vec3) -> Self {
        let place =
            |[x, y, z]: [f32; 3]| frame.to_outer(Vec3::new(x * scale.x, y * scale.y, z * scale.z));
        let faces = mesh.faces().map(|(material, corners)| {
            (corners.iter().map(|corner| place(corner.position)).collect(), colour(material))
        });
        Self(faces.collect())
    }

    /// A figure that stands at `frame`.
    pub fn posed(model: &Model, pose: &[Frame], frame: Frame) -> Self {
        let parts = model.parts.iter().zip(pose);
        let parts = parts.filter_map(|(part, own)| {
            Some(Self::mesh(part.mesh()?, frame.compose(own), part.scale))
        });
        Self(parts.flat_map(|part| part.0).collect())
    }

    pub fn object(object: &Object) -> Self {
        let parts = object.parts_at(0.0);
        let parts =
            parts.filter_map(|(part, frame, scale)| Some(Self::mesh(part.mesh()?, frame, scale)));
        Self(parts.flat_map(|part| part.0).collect())
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.0.iter().flat_map(|face| face.0.iter().copied())
    }
}

fn colour(material: &Material) -> Colour {
    let [red, green, blue, _] =
        material.texture.as_ref().map_or(material.color, |it| mean(it.image()));
    Colour::rgb(red, green, blue)
}

/// The mean of some pixels from all over an image.
fn mean(image: &Image) -> [u8; 4] {
    let samples = image.pixels().iter().step_by(image.pixels().len() / 97 + 1);
    let total = |part: usize| samples.clone().map(|pixel| usize::from(pixel[part])).sum::<usize>();
    std::array::from_fn(|part| (total(part) / samples.len()) as u8)
}
