//! A step in two parts, for a tick on several threads. Between them, how far each step can reach
//! decides the islands.

use super::step::Animated;
use super::{Body, Event};
use crate::broad_phase::{Disc, Extent};
use crate::sweep::farthest_reach;

impl Body {
    /// Animates the body, and gives the [reach](Self::find_reach) of the rest of the step.
    #[inline]
    pub(crate) fn begin_step(
        &mut self,
        dt: f32,
        extent: Extent,
        hooks: &mut Vec<Event>,
    ) -> Option<Disc> {
        let animated = self.animate(dt, hooks);
        self.animated = Some(animated);
        self.find_reach(&animated, extent)
    }

    /// Whether it is as it must be between steps.
    pub(crate) fn has_finished_step(&self) -> bool {
        self.animated.is_none() && self.has_effects == self.effects.changes_scale()
    }

    /// A disc that holds the body in every pose that its step may test or take. `extent` is its
    /// proxy's.
    ///
    /// `None` if the step may do what has no such bound: change the body's scale, place it at a
    /// failed correction, or give a body with meshes a pose that is not known yet.
    #[inline]
    fn find_reach(&mut self, animated: &Animated, mut extent: Extent) -> Option<Disc> {
        let (Animated { dt, root_motion }, position) = (*animated, self.position());
        // An upper bound on the length, which is exact for a straight walk and needs no square root.
        let walked = root_motion
            .map_or(0.0, |root| root.origin.x.abs() + root.origin.y.abs() + root.origin.z.abs());
        let length = walked.max(self.steering.top_speed(&self.interpreter) * dt)
            + self.physics.longest_flight(dt);
        let moves = self.can_move && length > 0.0;
        if self.has_effects && self.effects.changes_scale() || self.steering.may_place() {
            return None;
        }
        if self.collision_pose.is_some() {
            // A landing or steering can change the clip, and with it the pose.
            let keeps_clip = !(self.interpreter.has_table() && (moves || !self.steering.is_idle()));
            extent = extent.join(self.posed_extent().filter(|_| keeps_clip)?);
        }

        let stays_upright = position.rotation.is_upright()
            && root_motion.is_none_or(|root| root.rotation.is_upright())
            && self.physics.spin.is_zero()
            && !(self.mover.filter.is_missile || self.steering.is_correcting());
        let travel = match moves {
            true => farthest_reach(&self.mover, position.cell, length + Disc::SLACK),
            false => 0.0,
        };
        let radius = extent.sideways(stays_upright) + travel + Disc::SLACK;
        Some(Disc::new(position.cell.landblock(), position.origin, radius))
    }

    /// Of its meshes, in the key frame under the cursor.
    #[cold]
    fn posed_extent(&mut self) -> Option<Extent> {
        self.pose_collision_parts();
        let (frame, posed) = (self.position().frame(), self.collision_pose.as_ref()?);
        Some(Extent::of(self.model.shapes(frame, self.scale, &posed.parts), frame.origin))
    }
}
