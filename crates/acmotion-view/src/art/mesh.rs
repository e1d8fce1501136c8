//! Polygons, turned into triangles that are ready to draw.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use acmotion::Vec3;
use acmotion_dat::records::{self, Polygon};
use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;

use super::picture::{Picture, Rgba};

/// No corner of a model is further from its origin, in metres.
const MAX_REACH: f32 = 1e5;

/// A stored normal that leans further from its face than this cosine belongs to a sharp edge.
const SMOOTH: f32 = 0.75;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub uv: [f32; 2],
    /// For terrain, the kind of ground at each corner of the square instead.
    pub color: Rgba,
    pub glow: f32,
}

/// How a surface joins what is behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Solid,
    Terrain,
    Translucent,
    Additive,
}

#[derive(Clone)]
pub struct Material {
    pub picture: Option<Arc<Picture>>,
    pub color: Rgba,
    pub glow: f32,
    pub finish: Finish,
}

/// The triangles of a mesh that one call draws.
pub struct Piece {
    pub picture: Option<Arc<Picture>>,
    pub finish: Finish,
    pub indices: Range<u32>,
}

/// One rigid thing, and its copy on the adapter once it has one.
#[derive(Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub pieces: Vec<Piece>,
    /// With `radius`, a sphere around all of it.
    pub centre: Vec3,
    pub radius: f32,
    /// The vertices, then the indices.
    pub uploaded: OnceLock<[wgpu::Buffer; 2]>,
}

/// Gathers faces by material. Colours go in the vertices, so all plain faces are one piece.
#[derive(Default)]
pub struct MeshBuilder {
    vertices: Vec<Vertex>,
    groups: Vec<(Material, Vec<u32>)>,
}

impl Material {
    /// Marks what could not be read.
    pub const STAND_IN: Self = Self::plain([214, 96, 200, 255]);

    pub const fn plain(color: Rgba) -> Self {
        Self { picture: None, color, glow: 0.0, finish: Finish::Solid }
    }

    fn shares_a_call_with(&self, other: &Self) -> bool {
        let address = |material: &Self| material.picture.as_ref().map(Arc::as_ptr);
        self.finish == other.finish && address(self) == address(other)
    }

    fn corner(&self, position: Vec3, normal: Vec3, uv: [f32; 2]) -> Vertex {
        let (color, glow) = (self.color, self.glow);
        Vertex { position: position.into(), normal: normal.into(), uv, color, glow }
    }
}

impl Mesh {
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let corner = |index: u32| self.vertices[index as usize].position.into();
        self.indices.as_chunks().0.iter().map(move |corners| corners.map(corner))
    }

    /// A copy that lacks the triangles which `is_dropped` picks.
    pub fn without(&self, is_dropped: impl Fn([Vec3; 3]) -> bool) -> Self {
        let corner = |index: u32| self.vertices[index as usize].position.into();
        let (mut indices, mut pieces) = (Vec::new(), Vec::new());
        for Piece { picture, finish, indices: own } in &self.pieces {
            let (start, picture) = (indices.len() as u32, picture.clone());
            let triangles = self.indices[own.start as usize..own.end as usize].as_chunks().0;
            indices.extend(triangles.iter().filter(|it| !is_dropped(it.map(corner))).flatten());
            pieces.push(Piece { picture, finish: *finish, indices: start..indices.len() as u32 });
        }
        Self {
            vertices: self.vertices.clone(),
            indices,
            pieces,
            uploaded: OnceLock::new(),
            ..*self
        }
    }

    /// A post that stands on the origin, for a model that cannot be read.
    pub fn stand_in(half_width: f32, height: f32) -> Self {
        let corner = Vec3::new(half_width, half_width, 0.0);
        let mut builder = MeshBuilder::default();
        builder.cuboid(&Material::STAND_IN, -corner, corner.with_z(height));
        builder.finish()
    }

    /// Bare faces, for a room whose own cannot be read.
    pub fn stand_in_faces(faces: impl Iterator<Item = Vec<Vec3>>) -> Self {
        let mut builder = MeshBuilder::default();
        faces.for_each(|face| builder.flat_face(&Material::STAND_IN, &face));
        builder.finish()
    }
}

impl MeshBuilder {
    /// Adds a convex face whose corners run anticlockwise.
    pub fn face(&mut self, material: &Material, corners: impl IntoIterator<Item = Vertex>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        let known = self.groups.iter().position(|(other, _)| material.shares_a_call_with(other));
        let group = known.unwrap_or_else(|| {
            self.groups.push((material.clone(), Vec::new()));
            self.groups.len() - 1
        });
        let fan = (first + 2..self.vertices.len() as u32).flat_map(|i| [first, i - 1, i]);
        self.groups[group].1.extend(fan);
    }

    fn flat_face(&mut self, material: &Material, corners: &[Vec3]) {
        let normal = face_normal(corners).unwrap_or(Vec3::Z);
        self.face(material, corners.iter().map(|&at| material.corner(at, normal, [0.0; 2])));
    }

    /// Adds a box of one colour between two opposite corners.
    fn cuboid(&mut self, material: &Material, low: Vec3, high: Vec3) {
        let (middle, half) = ((low + high) * 0.5, (high - low) * 0.5);
        let axes = [Vec3::X * half.x, Vec3::Y * half.y, Vec3::Z * half.z];
        for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let (out, u, v) =
                (axes[axis] * sign, axes[(axis + 1) % 3] * sign, axes[(axis + 2) % 3]);
            let corners = [-u - v, u - v, u + v, v - u].map(|offset| middle + out + offset);
            self.flat_face(material, &corners);
        }
    }

    /// Adds stored polygons, or says what is wrong with one. `materials` go by surface index.
    pub fn polygons<'a>(
        &mut self,
        polygons: impl Iterator<Item = &'a Polygon>,
        vertices: &[records::Vertex],
        materials: &[Material],
    ) -> Result<(), String> {
        let by_id: FxHashMap<_, _> = vertices.iter().map(|vertex| (vertex.id, vertex)).collect();
        for polygon in polygons {
            let find = |id| match by_id.get(id) {
                Some(&vertex) if Vec3::from(vertex.position).length() < MAX_REACH => Ok(vertex),
                Some(_) => Err(format!("vertex {id} is not within {MAX_REACH} m of the origin")),
                None => Err(format!("polygon {} names vertex {id}, which is missing", polygon.id)),
            };
            let corners = polygon.vertices.iter().map(find).collect::<Result<Vec<_>, _>>()?;
            let front = (polygon.front_surface, &polygon.front_uvs);
            let back = match polygon.sides {
                Polygon::TWO_SIDED => Some(front),
                Polygon::TWO_SURFACES => Some((polygon.back_surface, &polygon.back_uvs)),
                _ => None,
            };
            for (side, facing) in [(Some(front), 1.0), (back, -1.0)] {
                let Some((surface, uvs)) = side else { continue };
                let material = usize::try_from(surface).ok().and_then(|i| materials.get(i));
                self.side(material.unwrap_or(&Material::STAND_IN), &corners, uvs, facing);
            }
        }
        Ok(())
    }

    /// Adds the front (`facing` 1) or the back (-1) of a stored polygon.
    fn side(&mut self, material: &Material, corners: &[&records::Vertex], uvs: &[u8], facing: f32) {
        let points: Vec<Vec3> = corners.iter().map(|corner| corner.position.into()).collect();
        let Some(flat) = face_normal(&points).filter(|_| material.color[3] > 0) else { return };
        let mut face: Vec<Vertex> = (corners.iter().enumerate())
            .map(|(i, corner)| {
                let stored = Vec3::from(corner.normal).try_normalize();
                let normal = stored.filter(|normal| normal.dot(flat) > SMOOTH).unwrap_or(flat);
                let uv = corner.uvs.get(uvs.get(i).map_or(0, |&index| index.into()));
                material.corner(points[i], normal * facing, uv.copied().unwrap_or_default())
            })
            .collect();
        if facing < 0.0 {
            face.reverse();
        }
        self.face(material, face);
    }

    pub fn finish(self) -> Mesh {
        let (mut indices, mut pieces) = (Vec::new(), Vec::new());
        for (Material { picture, finish, .. }, group) in self.groups {
            let start = indices.len() as u32;
            indices.extend(group);
            pieces.push(Piece { picture, finish, indices: start..indices.len() as u32 });
        }
        let points = || self.vertices.iter().map(|vertex| Vec3::from(vertex.position));
        let centre = points().fold(Vec3::ZERO, |sum, at| sum + at) / points().len().max(1) as f32;
        let radius = points().map(|at| (at - centre).length()).fold(0.0, f32::max);
        Mesh { vertices: self.vertices, indices, pieces, centre, radius, uploaded: OnceLock::new() }
    }
}

/// The direction from which `corners` run anticlockwise, unless they enclose nothing.
pub fn face_normal(corners: &[Vec3]) -> Option<Vec3> {
    let (&first, rest) = corners.split_first()?;
    let twice_area = rest
        .windows(2)
        .fold(Vec3::ZERO, |sum, edge| sum + (edge[0] - first).cross(edge[1] - first));
    // Not `try_normalize`, whose tolerance would drop the small faces of a hand or a nose.
    let length = twice_area.length();
    length.is_normal().then(|| twice_area / length)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn triangle(sides: u32, ids: [u16; 3]) -> Result<Mesh, String> {
        let corners = [(7, [0.0, 0.0, 0.0]), (8, [1.0, 0.0, 0.0]), (9, [0.0, 1.0, 0.0])];
        let vertices =
            corners.map(|(id, position)| records::Vertex { id, position, ..Default::default() });
        let polygon =
            Polygon { sides, back_surface: 1, vertices: ids.into(), ..Polygon::default() };
        let materials = [[1, 0, 0, 255], [2, 0, 0, 255]].map(Material::plain);
        let mut builder = MeshBuilder::default();
        builder.polygons([polygon].iter(), &vertices, &materials)?;
        Ok(builder.finish())
    }

    fn assert_wound_as_lit(mesh: &Mesh) {
        for corners in mesh.indices.as_chunks::<3>().0 {
            let corners = corners.map(|index| mesh.vertices[index as usize]);
            let normal = face_normal(&corners.map(|corner| corner.position.into()));
            assert_eq!(normal, Some(corners[0].normal.into()));
        }
    }

    #[test]
    fn a_back_is_drawn_only_if_stored_and_faces_the_other_way() {
        for (sides, expected) in [
            (Polygon::ONE_SIDED, vec![(1, 1.0)]),
            (Polygon::TWO_SIDED, vec![(1, 1.0), (1, -1.0)]),
            (Polygon::TWO_SURFACES, vec![(1, 1.0), (2, -1.0)]),
        ] {
            let mesh = triangle(sides, [7, 8, 9]).unwrap();
            let faces = mesh.vertices.iter().step_by(3).map(|v| (v.color[0], v.normal[2]));
            assert_eq!(faces.collect::<Vec<_>>(), expected);
            assert_eq!(mesh.pieces.len(), 1);
            assert_wound_as_lit(&mesh);
        }
    }

    #[test]
    fn a_polygon_with_a_missing_vertex_is_refused() {
        assert!(triangle(0, [7, 8, 3]).err().unwrap().contains("names vertex 3"));
    }

    #[test]
    fn a_cuboid_faces_outward() {
        let mut builder = MeshBuilder::default();
        builder.cuboid(&Material::STAND_IN, Vec3::new(-1.0, -2.0, -4.0), Vec3::new(1.0, 2.0, 4.0));
        let mesh = builder.finish();
        assert_wound_as_lit(&mesh);
        assert!(mesh.vertices.iter().all(|v| Vec3::from(v.position).dot(v.normal.into()) > 0.0));
    }
}
