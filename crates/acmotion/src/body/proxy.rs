//! Keeps a body's [`Proxy`](crate::broad_phase::Proxy), which is what the others collide with.

use super::{Body, StepContext};
use crate::broad_phase::{CollisionFilter, Meeting};
use crate::map::Footprint;
use crate::space::{AnimationId, CellId, Frame, Position, Quat};

/// The key frame that others collide with.
#[derive(Clone, Debug, Default)]
pub(super) struct CollisionPose {
    pub(super) key_frame: Option<(AnimationId, u32)>,
    pub(super) parts: Vec<Frame>,
}

impl Body {
    /// Moves the proxy to `position`, and makes it the last arrival in `cells`.
    #[inline(always)]
    pub(super) fn move_proxy(
        &mut self,
        position: Position,
        cells: &[CellId],
        cx: &mut StepContext,
    ) {
        let order = cx.order;
        cx.broad_phase.update(
            self.id.index,
            #[inline(always)]
            |proxy| {
                (proxy.position, proxy.arrival) = (position, order);
                if !matches!((&*proxy.cells, cells), ([old], [new]) if old == new) {
                    proxy.set_cells(cells);
                }
            },
        );
        if self.collision_pose.is_some() {
            self.enter_cells_of_meshes(cx);
        }
    }

    /// A body with meshes is in the cells that they reach, not in those of its spheres.
    #[cold]
    fn enter_cells_of_meshes(&mut self, cx: &mut StepContext) {
        self.update_meshes(cx);
        let (Some(posed), position) = (&self.collision_pose, self.position()) else { return };
        let (home, frame) = (position.cell.landblock(), position.frame());
        let footprint = Footprint { model: &self.model, pose: &posed.parts, home, frame };
        let list = footprint.cells(cx.map, cx.map.cell(position.cell));
        cx.broad_phase.update(self.id.index, |proxy| {
            proxy.cells.clear();
            proxy.cells.extend(list.cells.iter().map(|cell| cell.id));
        });
    }

    /// Turns on the spot, which keeps its place in its cells.
    #[inline]
    pub(crate) fn turn(&mut self, rotation: Quat, cx: &mut StepContext) {
        let has_turned =
            std::mem::replace(&mut self.physics.position.rotation, rotation) != rotation;
        if has_turned {
            cx.broad_phase.update(self.id.index, |proxy| proxy.position.rotation = rotation);
        }
        if self.collision_pose.is_some() && (has_turned || self.has_new_key_frame()) {
            self.update_meshes(cx);
        }
    }

    fn key_frame(&self) -> Option<(AnimationId, u32)> {
        self.playing().map(|(animation, cursor)| (animation, cursor as u32))
    }

    #[inline]
    pub(super) fn has_new_key_frame(&self) -> bool {
        self.collision_pose.as_ref().is_some_and(|posed| posed.key_frame != self.key_frame())
    }

    /// Poses the parts that collide by the key frame under the cursor.
    pub(super) fn pose_collision_parts(&mut self) {
        let Some(mut posed) = self.collision_pose.take() else { return };
        posed.parts.resize(self.part_count(), Frame::IDENTITY);
        self.key_pose(&mut posed.parts);
        self.collision_pose = Some(posed);
    }

    /// Gives the proxy the body's meshes as they now are.
    pub(super) fn update_meshes(&mut self, cx: &mut StepContext) {
        self.pose_collision_parts();
        let key_frame = self.key_frame();
        let Some(posed) = &mut self.collision_pose else { return };
        posed.key_frame = key_frame;
        cx.broad_phase.update(self.id.index, |proxy| proxy.pose(&posed.parts));
    }

    pub(crate) fn set_placement(&mut self, key: u32, cx: &mut StepContext) {
        if std::mem::replace(&mut self.placement, key) != key && self.collision_pose.is_some() {
            self.enter_cells_of_meshes(cx);
        }
    }

    pub(crate) fn set_filter(&mut self, filter: CollisionFilter, cx: &mut StepContext) {
        self.mover.filter = filter;
        cx.broad_phase.update(self.id.index, |proxy| proxy.filter = filter);
    }

    /// A body does not turn solid around another: a door stays open until its doorway is empty.
    pub(crate) fn set_ethereal(&mut self, ethereal: bool, cx: &mut StepContext) {
        self.awaits_room = !ethereal && self.is_overlapped(cx);
        let is_ethereal = ethereal || self.awaits_room;
        self.set_filter(CollisionFilter { is_ethereal, ..self.mover.filter }, cx);
    }

    fn is_overlapped(&self, cx: &StepContext) -> bool {
        let Some(own) = cx.broad_phase.get(self.id) else { return false };
        let solid = CollisionFilter { is_ethereal: false, ..self.mover.filter };
        cx.broad_phase.any_in(own.disc(), &solid, |other| {
            other.filter.meeting(&solid) == Meeting::Block && other.reaches_into(own, cx.map)
        })
    }
}
