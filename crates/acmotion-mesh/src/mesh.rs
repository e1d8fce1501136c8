//! Triangles that are ready to draw.

use std::ops::Range;

use acmotion::Vec3;

use crate::Material;

/// A corner of a face: 32 bytes, with no padding.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Vertex {
    /// In the mesh's axes.
    pub position: [f32; 3],
    /// Of length 1.
    pub normal: [f32; 3],
    /// Across the texture and down it.
    pub uv: [f32; 2],
}

/// One rigid thing. Its address tells it apart, for as long as you hold it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Mesh {
    /// No two faces share one.
    pub vertices: Vec<Vertex>,
    /// Three to a triangle.
    pub indices: Vec<u32>,
    /// In the order of their blends. Together they hold every vertex and index, in order.
    pub primitives: Vec<Primitive>,
    /// The middle of a sphere around all of it.
    pub center: Vec3,
    /// That sphere's radius.
    pub radius: f32,
}

/// Triangles of one material. In a large mesh each translucent face is one, so that it sorts alone.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Primitive {
    /// What they look like.
    pub material: Material,
    /// Its share of the mesh's indices.
    pub indices: Range<u32>,
    /// The vertices that those name.
    pub vertices: Range<u32>,
    /// The point to sort it by, in the mesh's axes.
    pub center: Vec3,
}

impl Mesh {
    /// The corners of each triangle.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let corner = |index: u32| self.vertices[index as usize].position.into();
        self.indices.as_chunks().0.iter().map(move |corners| corners.map(corner))
    }

    /// The convex faces that the triangles were cut from.
    pub fn faces(&self) -> impl Iterator<Item = (&Material, &[Vertex])> {
        self.primitives.iter().flat_map(move |Primitive { material, indices, .. }| {
            let indices = &self.indices[indices.start as usize..indices.end as usize];
            let fans = indices.as_chunks::<3>().0.chunk_by(|a, b| a[0] == b[0]);
            fans.map(move |fan| (material, &self.vertices[fan[0][0] as usize..][..fan.len() + 2]))
        })
    }
}

/// Puts what [needs sorting](crate::Blend::needs_sorting) in the order to draw it. `center` gives
/// where an item's [`Primitive::center`] is, in the axes of `eye`. Ties keep their order.
pub fn sort_far_to_near<T>(items: &mut [T], eye: Vec3, center: impl Fn(&T) -> Vec3) {
    let distance = |item: &T| (center(item) - eye).length_squared();
    items.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
}

/// The direction from which `corners` run anticlockwise, unless they enclose nothing.
pub fn face_normal(corners: &[Vec3]) -> Option<Vec3> {
    let (&first, rest) = corners.split_first()?;
    let twice_area = rest
        .windows(2)
        .fold(Vec3::ZERO, |sum, edge| sum + (edge[0] - first).cross(edge[1] - first));
    // Not `try_normalize`, whose tolerance would drop the small faces of a hand or a nose.
    let square = twice_area.length_squared();
    square.is_normal().then(|| twice_area / square.sqrt())
}
