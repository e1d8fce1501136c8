//! What stepping up or down does on a room's level floor, remembered from one substep to the next.
//!
//! A walker does not touch a floor as it moves, so each substep lowers it and lifts it back onto the
//! floor. On a level floor those sums do not depend on x or y. Once they have given back the very
//! height that they began with, they will do so on every polygon of that plane.

use super::hits::Owner;
use super::substep::GroundSearch;
use super::{Contact, Mover, Surface, Sweep};
use crate::geometry::PolygonSet;
use crate::map::{CellRef, Room};
use crate::shortcuts::Shortcut;
use crate::space::{CellId, Vec3};

/// It has no say in any result, and holds for one shape of mover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LevelFloor {
    cell: CellId,
    /// Of the mover's origin.
    z: f32,
    pub(super) polygons: PolygonSet,
    pub(super) contact: Contact,
}

impl LevelFloor {
    /// Whether a mover at `origin` is in the same room at the same height.
    #[inline]
    pub(super) fn is_under(&self, cell: CellRef, origin: Vec3) -> bool {
        Shortcut::LevelFloor.is_taken_if(self.cell == cell.id && self.z == origin.z)
    }
}

/// Whether one of the `floors` is under the middle of the foot, and has the room's open space at both
/// centres. `foot` is in the room's axes.
#[inline]
pub(super) fn stands_on(room: &Room, floors: PolygonSet, mover: &Mover, foot: Vec3) -> bool {
    floors.of(&room.walls).any(|floor| floor.has_room_over(foot, mover.head_over_foot()))
}

impl Sweep<'_> {
    /// Whether the pose is on the known floor with nothing else in reach, and so cannot step up.
    #[inline]
    pub(super) fn has_only_level_floor(&self) -> bool {
        let (Some(floor), at) = (&self.scene.level_floor, &self.trial.at) else { return false };
        self.near.bare_floors(at).is_some_and(|(cell, floors)| {
            self.near.column.bodies == 0
                && floor.is_under(cell, at.origin)
                && floor.polygons.has_all(floors)
        })
    }

    /// As [`Self::step_down`], at the end of a substep that has touched nothing. A body of round
    /// shapes that the substep did not touch has no say at the same height.
    #[inline]
    pub(super) fn keeps_to_ground(&mut self, search: GroundSearch) -> bool {
        let Self { scene, near, trial, hits } = self;
        let (mover, origin) = (scene.mover, trial.at.origin);
        let bare = near.bare_floors(&trial.at).and_then(|(cell, floors)| {
            let (room, foot) = (cell.room()?, trial.at.foot(mover).center);
            let is_plain =
                trial.is_standing() && !trial.has_ignored_graze && cell.block.id == scene.home;
            (is_plain && stands_on(room, floors, mover, room.axes.point_in(foot)))
                .then_some((cell, room, floors))
        });
        let Some((cell, room, floors)) = bare else { return self.step_down(search) };
        if let Some(floor) = &scene.level_floor
            && floor.is_under(cell, origin)
            && floor.polygons.has_all(floors)
        {
            (trial.contact, trial.rest) = (Some(floor.contact), None);
            hits.ground = Owner { cell: cell.id, surface: Surface::Room };
            return true;
        }

        let is_found = self.step_down(search);
        if let Some(contact) = self.trial.contact
            && is_found
            && self.trial.at.origin == origin
            && sinks_firmly(mover)
            && let Some(polygons) = room.walls.level_with(floors)
        {
            self.scene.level_floor =
                Some(LevelFloor { cell: cell.id, z: origin.z, polygons, contact });
        }
        is_found
    }
}

/// Whether its first drop sinks its foot well into a floor, with its head no lower than its foot.
fn sinks_firmly(mover: &Mover) -> bool {
    let (radius, drop) = (mover.foot.radius, mover.drops(mover.step_down).0);
    (0.01..2.0 * radius - 0.01).contains(&drop) && radius >= 0.05 && mover.head_over_foot() >= 0.0
}
