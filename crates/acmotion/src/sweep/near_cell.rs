//! The part of one cell that has a say in a sweep's neighbourhood.

use std::ops::Range;

use super::Scene;
use crate::geometry::{NearPolygons, Sphere};
use crate::map::{CellKind, CellRef, Room};
use crate::space::Vec3;

/// The poses that a neighbourhood was gathered for: those whose origin is within `slack` metres of
/// `center`, as seen from above.
#[derive(Clone, Copy, Default)]
pub(super) struct Region {
    pub(super) center: Vec3,
    pub(super) slack: f32,
    /// What depends on height holds within so many metres of the centre's.
    pub(super) rise: f32,
    /// How far the mover's spheres reach sideways from its origin.
    pub(super) plan_radius: f32,
    /// Whether both of their centres stay straight above the origin.
    pub(super) is_plumb: bool,
}

#[derive(Clone)]
pub(super) struct NearCell<'a> {
    pub(super) cell: CellRef<'a>,
    /// Where its landblock begins.
    pub(super) shift: Vec3,
    /// No other of its statics is in reach.
    pub(super) solids: Range<usize>,
    /// Of a room. All but the floors hold only within the region's rise.
    pub(super) polygons: NearPolygons,
}

impl Region {
    /// A pose of the region that is within this height of its centre is in the cell, and reaches no
    /// other. It is below zero if none is sure to.
    #[inline]
    pub(super) fn confined_height(&self, scene: &Scene, near: &NearCell) -> f32 {
        let Self { slack, rise, plan_radius, .. } = *self;
        let (cell, center) = (near.cell, self.center - near.shift);
        let (is_confined, height) = match cell.kind() {
            CellKind::Outdoors(square, _) if !square.confines(center, slack + plan_radius) => {
                (false, 0.0)
            }
            CellKind::Outdoors(_, None) => (true, f32::INFINITY),
            CellKind::Outdoors(_, Some(building)) => {
                let around = Sphere::new(center, 2.0 * slack + scene.mover.extent.tilted);
                (!cell.is_at_door(building, around), slack)
            }
            CellKind::Room(room) => {
                let ([foot, head], half) =
                    (scene.mover.centers_at(center), Vec3::new(slack, slack, rise));
                (self.is_plumb && room.confines(foot, head, plan_radius, half), rise)
            }
        };
        if is_confined { height } else { -1.0 }
    }

    /// `center` is in the axes of the room's landblock.
    #[inline]
    fn polygons(&self, scene: &Scene, room: &Room, center: Vec3) -> NearPolygons {
        let [foot, _] = scene.mover.centers_at(center);
        let foot = Sphere::new(room.axes.point_in(foot), self.plan_radius);
        room.walls.gather(foot, scene.mover.head_over_foot(), self.slack, self.rise)
    }
}

impl<'a> NearCell<'a> {
    /// In place of one that has not been gathered yet.
    #[inline]
    pub(super) fn unknown(cell: CellRef<'a>) -> Self {
        Self { cell, shift: Vec3::ZERO, solids: 0..0, polygons: NearPolygons::ANY }
    }

    #[inline(always)]
    pub(super) fn gather(scene: &Scene, region: &Region, cell: CellRef<'a>) -> Self {
        let shift = cell.shift_from(scene.home);
        let center = region.center - shift;
        let polygons = match cell.room() {
            Some(room) if region.is_plumb && room.axes.is_upright() => {
                region.polygons(scene, room, center)
            }
            _ => NearPolygons::ANY,
        };
        let solids = cell.solids_near(Sphere::new(center, region.slack + region.plan_radius));
        Self { cell, shift, solids, polygons }
    }
}
