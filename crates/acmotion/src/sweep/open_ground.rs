//! The one early exit from a sweep: a walker that has nothing in reach but its ground.
//!
//! Most steps are such, and setting up a [`Sweep`](super::Sweep) would cost more than the step. The
//! exit asks [`aim`] and the terrain what a sweep would ask them, or takes what a sweep has found about
//! a [`LevelFloor`], and gives up as soon as anything else has a say. `rest_on_terrain` asks in the
//! order of `step_down` and `test_patch`; the short cuts' property test fails if they part.

use arrayvec::ArrayVec;

use super::advance::{aim, substeps};
use super::level_floor::stands_on;
use super::{Contact, ContactState, Descent, GroundState, LevelFloor, Mover};
use crate::broad_phase::{BroadPhase, Disc, Meeting};
use crate::geometry::{Patch, Plane, Sphere};
use crate::map::{Building, CellKind, CellList, CellRef, Map, Room};
use crate::shortcuts::Shortcut;
use crate::space::{CellId, EPSILON, Position, Quat, Vec3};

const MOST_SUBSTEPS: u32 = 4;

/// The cells that a walker on open ground reaches: its own, and three more at a corner.
pub(crate) type OpenCells = ArrayVec<CellId, 4>;

/// A body in its cell, as its last sweep left it.
#[derive(Clone, Copy)]
pub(crate) struct Walker<'a> {
    pub(crate) map: &'a Map,
    pub(crate) cell: CellRef<'a>,
    pub(crate) mover: &'a Mover,
    pub(crate) position: &'a Position,
    pub(crate) state: &'a ContactState,
    pub(crate) velocity: &'a Vec3,
}

impl Walker<'_> {
    /// Where a sweep would end and on what, if the walker keeps to open ground and stays in its cell.
    /// It then meets nothing, and has no wall to slide along. `cells` gets those that it reaches.
    #[inline]
    pub(crate) fn on_open_ground(
        &self,
        bodies: &BroadPhase,
        by: Vec3,
        rotation: Quat,
        cells: &mut OpenCells,
    ) -> Option<(Vec3, Contact)> {
        let Self { mover, position, state, .. } = *self;
        let mut contact = state.contact.filter(|contact| contact.is_kept_at(*self.velocity))?;
        let is_walking =
            state.ground == GroundState::Standing && state.stalls == 0 && !mover.filter.is_missile;
        let is_plumb = mover.is_straight && position.rotation.is_upright() && rotation.is_upright();
        let knows_ground = !position.cell.is_indoors()
            || state.level_floor.is_some_and(|floor| floor.is_under(self.cell, position.origin));
        if !(is_walking && is_plumb && knows_ground) {
            return None;
        }
        let (count, stride) = substeps(by, mover).filter(|&(count, _)| count <= MOST_SUBSTEPS)?;

        let (mut origin, mut sliding) = (position.origin, state.sliding);
        for _ in 0..count {
            let (end, _) =
                aim(origin, self.foot_at(origin), stride, (Some(contact), sliding.take()))?;
            if self.is_beside_a_body(bodies, end) {
                return None;
            }
            let (rest, ground) =
                self.rest_at(end, cells).filter(|(rest, _)| !rest.is_near(origin))?;
            (origin, contact) = (rest, ground);
        }
        Shortcut::OpenGround.is_taken_if(true).then_some((origin, contact))
    }

    #[inline]
    fn foot_at(&self, origin: Vec3) -> Sphere {
        Sphere::new(origin.with_z(origin.z + self.mover.foot.center.z), self.mover.foot.radius)
    }

    /// Where a substep to `end` comes to rest, and on what.
    #[inline]
    fn rest_at(&self, end: Vec3, cells: &mut OpenCells) -> Option<(Vec3, Contact)> {
        let (cell, radius) = (self.cell, self.mover.extent.upright);
        cells.clear();
        cells.push(cell.id);
        let (rest, contact) = match cell.kind() {
            CellKind::Room(room) => {
                let floor =
                    self.state.level_floor.as_ref().filter(|floor| floor.is_under(cell, end))?;
                self.is_in_the_open(room, floor, end).then_some((end, floor.contact))?
            }
            CellKind::Outdoors(square, building) => {
                if cell.block.is_open_sea {
                    return None;
                }
                let patch = square.patch_at(end.x, end.y);
                let rest = self.rest_on_terrain(patch, end)?;
                if matches!(building, Some(building) if self.is_at(cell, building, end, rest)) {
                    return None;
                }
                if !(square.confines(end, radius)
                    || square.confines(end, 0.0) && self.add_open_cells(end, rest, cells))
                {
                    return None;
                }
                (rest, Contact::on_terrain(patch))
            }
        };
        cell.solids_near(Sphere::new(end, radius)).is_empty().then_some((rest, contact))
    }

    /// Whether the walker is over its known `floor`, touches no polygon, and reaches no other room.
    #[inline(never)]
    fn is_in_the_open(self, room: &Room, floor: &LevelFloor, origin: Vec3) -> bool {
        let (mover, walls, radius) = (self.mover, &*room.walls, self.mover.extent.upright);
        let [lower, head] = mover.centers_at(origin);
        let foot = Sphere::new(room.axes.point_in(lower), mover.foot.radius);
        let near = walls.gather(Sphere { radius, ..foot }, mover.head_over_foot(), 0.0, 0.0);
        let touches_head = |own: Sphere| {
            walls.is_touched_by(Sphere::new(room.axes.point_in(head), own.radius), near.by_head)
        };
        floor.polygons.has_all(near.floors)
            && !walls.is_touched_by(foot, near.by_foot.without(floor.polygons))
            && (near.by_head.is_empty() || !mover.head.is_some_and(touches_head))
            && stands_on(room, near.floors, mover, foot.center)
            && room.is_clear_of_portals(lower, head, radius, Vec3::ZERO)
    }

    /// A walker that is above the terrain steps down, and one that is below it is lifted.
    #[inline]
    fn rest_on_terrain(&self, patch: Patch, mut origin: Vec3) -> Option<Vec3> {
        let (mut clearance, mut drop) = (patch.clearance(self.foot_at(origin)), None);
        if clearance > EPSILON {
            origin.z -= *drop.insert(self.mover.drops(self.mover.step_down).0);
            clearance = patch.clearance(self.foot_at(origin));
        }
        if clearance < -EPSILON {
            let lift = patch.lift(clearance);
            if let Some(drop) = drop {
                Descent::new(Plane::WALKABLE_Z).backed_out(lift / drop)?;
            }
            origin.z += lift;
            clearance = patch.clearance(self.foot_at(origin));
        }
        (clearance.abs() <= EPSILON && patch.plane.is_walkable()).then_some(origin)
    }

    /// Adds the other cells that a substep to `end` reaches. Returns whether they have nothing in reach.
    #[inline(never)]
    fn add_open_cells(self, end: Vec3, rest: Vec3, cells: &mut OpenCells) -> bool {
        let (home, mut list) = (self.cell.block.id, CellList::default());
        let foot = self.mover.foot.shifted(end);
        let head = self.mover.head.map_or(foot, |head| head.shifted(end));
        list.find(self.map, home, None, &[foot, head]);
        let is_open = |cell: CellRef| match cell.kind() {
            CellKind::Outdoors(_, building) if cell.block.id == home && cell.house == 0 => {
                cell.solids_near(Sphere::new(end, self.mover.extent.upright)).is_empty()
                    && !building.as_deref().is_some_and(|it| self.is_at(cell, it, end, rest))
            }
            _ => false,
        };
        let mut others = list.cells.iter().filter(|&&cell| cell != self.cell);
        others.all(|&cell| is_open(cell) && cells.try_push(cell.id).is_ok())
    }

    /// Whether the walker may touch the shell of the `building` of `cell`, or reach through its door,
    /// between `end` and where it comes to `rest`.
    #[inline(never)]
    fn is_at(self, cell: CellRef, building: &Building, end: Vec3, rest: Vec3) -> bool {
        let spheres = [Some(self.mover.foot), self.mover.head].into_iter().flatten();
        rest != end
            || spheres.map(|sphere| sphere.shifted(end)).any(|sphere| {
                building.shell.as_ref().is_some_and(|shell| shell.shape.may_touch(sphere))
                    || cell.is_at_door(building, sphere)
            })
    }

    #[inline]
    fn is_beside_a_body(&self, bodies: &BroadPhase, origin: Vec3) -> bool {
        let disc = Disc::new(self.position.cell.landblock(), origin, self.mover.extent.upright);
        let filter = &self.mover.filter;
        bodies.any_in(disc, filter, |other| filter.meeting(&other.filter) != Meeting::None)
    }
}
