//! Bakes how much of a room's open space is over each of its level floors.

use super::mesh::NodeKind;
use super::{Hull, Mesh, Plane, Polygon};
use crate::space::Vec3;

/// Walls stand on a floor's outline, so a corner may be this far behind them, in metres.
const TOLERANCE: f32 = 0.002;
const HIGHEST: f32 = 50.0;

impl Mesh {
    /// Sets each [`Polygon::headroom`], for the mesh of a room with this `hull`.
    pub(crate) fn bake_headroom(&mut self, hull: &Hull) {
        for index in 0..self.polygons.len().min(64) {
            let floor = &self.polygons[index];
            if floor.is_level_floor() {
                let limits = hull.sides().iter().map(|side| height_in_front(floor, side));
                let height = limits.fold(HIGHEST, f32::min);
                let prism: Vec<_> = floor
                    .corners()
                    .flat_map(|corner| [corner, corner + Vec3::Z * height])
                    .collect();
                self.polygons[index].headroom =
                    if self.may_be_solid(0, &prism) { 0.0 } else { height };
            }
        }
    }

    /// Whether any point well inside the convex `corners` may lead from `node` to a solid leaf.
    fn may_be_solid(&self, node: u32, corners: &[Vec3]) -> bool {
        match self.nodes.get(node as usize).map(|node| &node.kind) {
            None => false,
            Some(&NodeKind::Leaf { solid, .. }) => solid,
            Some(&NodeKind::Split { plane, front, back }) => {
                let reaches = |side: Plane| {
                    !(is_unit(&side)
                        && corners.iter().all(|&at| side.distance(at) < 2.0 * TOLERANCE))
                };
                reaches(plane) && self.may_be_solid(front, corners)
                    || reaches(plane.flipped()) && self.may_be_solid(back, corners)
            }
        }
    }
}

/// How high all of the space over `floor` stays in front of `side`.
fn height_in_front(floor: &Polygon, side: &Plane) -> f32 {
    let gap =
        floor.corners().map(|corner| side.distance(corner) + TOLERANCE).fold(f32::MAX, f32::min);
    match () {
        () if !(gap >= 0.0 && is_unit(side)) => 0.0,
        () if side.normal.z < 0.0 => gap / -side.normal.z,
        () => HIGHEST,
    }
}

fn is_unit(plane: &Plane) -> bool {
    (plane.normal.length() - 1.0).abs() < 0.01
}
