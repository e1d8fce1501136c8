//! Turns polygons into a mesh.

use acmotion::Vec3;
use acmotion_dat::records::{self, Polygon};
use rustc_hash::FxHashMap;

use crate::{Blend, Material, Mesh, Primitive, Vertex, face_normal};

/// No corner of a model is further from its origin, in metres.
pub const MAX_REACH: f32 = 1e5;

/// A stored normal that leans further from its face than this cosine belongs to a sharp edge.
const SMOOTH: f32 = 0.75;

/// A mesh of at most this radius, such as a limb, is sorted as a whole, as the game sorts it.
const SORTED_WHOLE: f32 = 1.0;

type Face = Vec<Vertex>;

/// Gathers faces by material.
#[derive(Default)]
pub struct MeshBuilder {
    groups: Vec<(Material, Vec<Face>)>,
}

/// A post that stands on the origin, for a model that cannot be read.
pub fn stand_in(half_width: f32, height: f32) -> Mesh {
    let axes = [Vec3::X * half_width, Vec3::Y * half_width, Vec3::Z * (height / 2.0)];
    let mut builder = MeshBuilder::default();
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let (out, u, v) = (axes[axis] * sign, axes[(axis + 1) % 3] * sign, axes[(axis + 2) % 3]);
        let corners = [-u - v, u - v, u + v, v - u].map(|offset| axes[2] + out + offset);
        builder.flat_face(&Material::STAND_IN, &corners);
    }
    builder.finish()
}

impl MeshBuilder {
    /// Adds a convex face whose corners run anticlockwise.
    pub fn face(&mut self, material: &Material, corners: Face) {
        match self.groups.iter_mut().find(|(other, _)| other == material) {
            Some((_, faces)) => faces.push(corners),
            None => self.groups.push((material.clone(), vec![corners])),
        }
    }

    pub fn flat_face(&mut self, material: &Material, corners: &[Vec3]) {
        let Some(normal) = face_normal(corners) else { return };
        let vertex =
            |&at: &Vec3| Vertex { position: at.into(), normal: normal.into(), uv: [0.0; 2] };
        self.face(material, corners.iter().map(vertex).collect());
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
            let front = (polygon.front_surface, &polygon.front_uvs, Polygon::FRONT_REPEATS);
            let back = match polygon.sides {
                Polygon::TWO_SIDED => Some(front),
                Polygon::TWO_SURFACES => {
                    Some((polygon.back_surface, &polygon.back_uvs, Polygon::BACK_REPEATS))
                }
                _ => None,
            };
            for (side, facing) in [(Some(front), 1.0), (back, -1.0)] {
                let Some((surface, uvs, repeat_bit)) = side else { continue };
                let material = usize::try_from(surface).ok().and_then(|i| materials.get(i));
                let mut material = material.cloned().unwrap_or(Material::STAND_IN);
                material.repeats =
                    material.texture.is_some() && polygon.stippling & repeat_bit != 0;
                self.side(&material, &corners, uvs, facing);
            }
        }
        Ok(())
    }

    /// Adds the front (`facing` 1) or the back (-1) of a stored polygon.
    fn side(&mut self, material: &Material, corners: &[&records::Vertex], uvs: &[u8], facing: f32) {
        let points: Vec<Vec3> = corners.iter().map(|corner| corner.position.into()).collect();
        let Some(flat) = face_normal(&points).filter(|_| material.color[3] > 0) else { return };
        let vertex = |(i, corner): (usize, &&records::Vertex)| {
            let stored = Vec3::from(corner.normal).try_normalize();
            let normal = stored.filter(|normal| normal.dot(flat) > SMOOTH).unwrap_or(flat);
            let uv = corner.uvs.get(uvs.get(i).map_or(0, |&index| index.into()));
            let uv = uv.copied().filter(|uv| uv.iter().all(|part| part.is_finite()));
            let (normal, uv) = ((normal * facing).into(), uv.unwrap_or_default());
            Vertex { position: corner.position, normal, uv }
        };
        let mut face: Face = corners.iter().enumerate().map(vertex).collect();
        if facing < 0.0 {
            face.reverse();
        }
        self.face(material, face);
    }

    pub fn finish(mut self) -> Mesh {
        let all = || self.groups.iter().flat_map(|(_, faces)| faces).flatten();
        let center = mean(all());
        let reach = |vertex: &Vertex| (Vec3::from(vertex.position) - center).length();
        let radius = all().map(reach).fold(0.0, f32::max);
        let mut mesh = Mesh { center, radius, ..Mesh::default() };
        // Plain colours come together, for a renderer that draws them in one call.
        self.groups.sort_by_key(|(material, _)| (material.blend, material.texture.is_some()));
        for (material, faces) in &self.groups {
            let sorts_alone = material.blend == Blend::Translucent && radius > SORTED_WHOLE;
            for faces in faces.chunks(if sorts_alone { 1 } else { faces.len() }) {
                push_primitive(&mut mesh, material, faces);
            }
        }
        mesh
    }
}

fn push_primitive(mesh: &mut Mesh, material: &Material, faces: &[Face]) {
    let (first_vertex, first_index) = (mesh.vertices.len() as u32, mesh.indices.len() as u32);
    for face in faces {
        let first = mesh.vertices.len() as u32;
        mesh.vertices.extend(face);
        let fan = (first + 2..mesh.vertices.len() as u32).flat_map(|i| [first, i - 1, i]);
        mesh.indices.extend(fan);
    }
    mesh.primitives.push(Primitive {
        material: material.clone(),
        indices: first_index..mesh.indices.len() as u32,
        vertices: first_vertex..mesh.vertices.len() as u32,
        center: mean(faces.iter().flatten()),
    });
}

fn mean<'a>(vertices: impl Iterator<Item = &'a Vertex>) -> Vec3 {
    let add = |(sum, count), vertex: &Vertex| (sum + Vec3::from(vertex.position), count + 1_u32);
    let (sum, count) = vertices.fold((Vec3::ZERO, 0), add);
    sum / count.max(1) as f32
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
            let normal = face_normal(&corners.map(|corner| corner.position.into())).unwrap();
            assert!((normal - corners[0].normal.into()).length() < 1e-6);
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
            let faces = mesh.faces().map(|(material, face)| (material.color[0], face[0].normal[2]));
            assert_eq!(faces.collect::<Vec<_>>(), expected);
            assert_wound_as_lit(&mesh);
        }
    }

    #[test]
    fn a_polygon_with_a_missing_vertex_is_refused() {
        assert!(triangle(0, [7, 8, 3]).err().unwrap().contains("names vertex 3"));
    }

    #[test]
    fn a_stand_in_faces_outward() {
        let mesh = stand_in(1.0, 4.0);
        assert_wound_as_lit(&mesh);
        assert!(mesh.faces().map(|(_, face)| face.len()).eq([4; 6]));
        let out = |v: &Vertex| (Vec3::from(v.position) - mesh.center).dot(v.normal.into()) > 0.0;
        assert!(mesh.vertices.iter().all(out));
    }
}
