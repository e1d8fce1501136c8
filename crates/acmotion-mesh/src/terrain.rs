//! The ground of a landblock, with holes where rooms pass through it.

use acmotion::geometry::{Plane, Terrain};
use acmotion::{CellId, Frame, Vec3};
use acmotion_dat::records::{Bsp, BspNode};

use crate::builder::MeshBuilder;
use crate::{Material, Mesh, Square, Vertex, face_normal};

/// Ground this close under a floor is cut away too, or the two would flicker.
const UNDER_FLOOR: f32 = 0.1;

/// The space that a room fills: all that is in front of each of its planes.
pub struct Hollow(Vec<Plane>);

/// Builds the ground. The game hides it indoors by drawing rooms through their doorways; cutting
/// it once gives the same picture with one depth buffer.
pub fn terrain_mesh(
    terrain: &Terrain,
    hollows: &[Hollow],
    mut material: impl FnMut(Square) -> Material,
) -> Mesh {
    let mut builder = MeshBuilder::default();
    for (index, triangle) in terrain.triangles().enumerate() {
        let (column, row) = (index / 16, index / 2 % 8);
        let words = [0, 9, 1, 10].map(|corner| terrain.words()[9 * column + row + corner]);
        let material = material(Square::of(words));
        // Lit flat, as bodies feel it.
        let normal = face_normal(&triangle).unwrap_or(Vec3::Z).into();
        let vertex = |at: Vec3| Vertex {
            position: at.into(),
            normal,
            uv: [at.x / CellId::SIZE - column as f32, at.y / CellId::SIZE - row as f32],
        };
        let mut faces = vec![triangle.to_vec()];
        for hollow in hollows {
            faces = faces.into_iter().flat_map(|face| hollow.cut_from(face)).collect();
        }
        for face in faces {
            builder.face(&material, face.into_iter().map(vertex).collect());
        }
    }
    builder.finish()
}

impl Hollow {
    /// The inside of a room. Its cell tree is a chain of planes down the positive side.
    pub fn new(tree: &Bsp, frame: Frame) -> Self {
        let next = |node: &&BspNode| tree.nodes.get(node.positive? as usize);
        let chain = std::iter::successors(tree.nodes.first(), next).take(tree.nodes.len());
        let planes = chain.filter(|node| !node.is_leaf()).map(|node| {
            let normal = Vec3::from(node.plane.normal);
            Plane::new(frame.rotation * normal, frame.to_outer(normal * -node.plane.d))
        });
        Self(planes.collect())
    }

    /// What is left of a convex face, in convex pieces.
    fn cut_from(&self, face: Vec<Vec3>) -> Vec<Vec<Vec3>> {
        let (mut inside, mut outside) = (face.clone(), Vec::new());
        for plane in &self.0 {
            let slack = if plane.is_walkable() { UNDER_FLOOR } else { 0.0 };
            let height = |at| plane.distance(at) + slack;
            outside.push(keep(&inside, |at| -height(at)));
            inside = keep(&inside, height);
        }
        if self.0.is_empty() || inside.len() < 3 {
            return vec![face];
        }
        outside.retain(|piece| piece.len() >= 3);
        outside
    }
}

/// The part of a convex face where `height` is above zero.
fn keep(face: &[Vec3], height: impl Fn(Vec3) -> f32) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for (&from, &to) in face.iter().zip(face.iter().cycle().skip(1)) {
        let (start, end) = (height(from), height(to));
        if start > 0.0 {
            kept.push(from);
        }
        if (start > 0.0) != (end > 0.0) {
            kept.push(from + (to - from) * (start / (start - end)));
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use acmotion::{LandblockId, Quat};

    use super::*;

    /// A room of 10 by 6 m, 3 m high, from the middle of its floor.
    fn room(floor: Vec3, heading: f32) -> Hollow {
        let turn = Quat::from_heading(heading);
        let walls = [(Vec3::X, 5.0), (-Vec3::X, 5.0), (Vec3::Y, 3.0), (-Vec3::Y, 3.0)];
        let sides = walls.into_iter().chain([(Vec3::Z, 0.0), (-Vec3::Z, 3.0)]);
        Hollow(sides.map(|(n, gap)| Plane::new(turn * n, floor - turn * n * gap)).collect())
    }

    fn area_cut(hollow: Hollow) -> f64 {
        let terrain = Terrain::new(LandblockId(0xA9B4), [20.0; 81]);
        let mesh = terrain_mesh(&terrain, &[hollow], |_| Material::STAND_IN);
        let area = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|i| Vec3::from(mesh.vertices[i as usize].position));
            f64::from((b - a).cross(c - a).z) / 2.0
        };
        192.0 * 192.0 - mesh.indices.as_chunks().0.iter().map(area).sum::<f64>()
    }

    #[test]
    fn a_room_cuts_its_own_floor_plan_out_of_the_ground() {
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..40 {
            let [x, y] = [(); 2].map(|()| 10.0 + 170.0 * random.f32());
            let floor = Vec3::new(x, y, 20.05 - 2.9 * random.f32());
            let cut = area_cut(room(floor, 360.0 * random.f32()));
            assert!((cut - 60.0).abs() < 0.02, "{cut} at {floor:?}");
        }
    }

    #[test]
    fn rooms_above_and_below_the_ground_leave_it_whole() {
        assert_eq!(area_cut(room(Vec3::new(50.0, 50.0, 23.0), 0.0)), 0.0);
        assert_eq!(area_cut(room(Vec3::new(50.0, 50.0, 16.0), 0.0)), 0.0);
        assert_eq!(area_cut(Hollow(Vec::new())), 0.0);
    }
}
