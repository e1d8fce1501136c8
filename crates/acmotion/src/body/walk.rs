//! The short cut through a step for a body that only walks or stands, as most do at any time.

use super::step::{Wish, carried};
use super::{Body, Event, Physics, Stage};
use crate::crowd::Disc;
use crate::map::Map;
use crate::shortcuts;
use crate::space::Vec3;
use crate::sweep::Stroll;

impl Body {
    /// Whether its animation alone moves it, and nothing but its position can change by that.
    #[inline(always)]
    pub(crate) fn is_walker(&self) -> bool {
        let Physics { velocity, spin, .. } = self.physics;
        let is_held = self.on_ground() & (velocity == Vec3::ZERO) & (spin == Vec3::ZERO);
        let is_special = self.is_hidden
            | self.awaits_room
            | self.material.is_sledding
            | self.mover.traits.is_missile
            | self.collision_pose.is_some()
            | self.log.is_some();
        (is_held & !is_special) && self.steering.is_idle() && shortcuts::are_open()
    }

    /// As [`Self::step`], for a [walker](Self::is_walker).
    #[inline(always)]
    pub(crate) fn walk(&mut self, dt: f32, stage: &mut Stage) {
        let Some(wish) = self.wish_of_walker(dt, stage.events) else { return self.motor.settle() };
        let is_clear = |trail| stage.crowd.is_clear(trail, &self.mover.traits);
        match self.stroll(wish, stage.map, is_clear) {
            Some(stroll) => {
                self.physics.take_stroll(&stroll, wish.rotation);
                self.motor.settle();
                let place = (stroll.origin, wish.rotation);
                stage.crowd.stroll(self.id.index, place, stroll.neighbours, stage.turn);
            }
            None => self.pursue(&{ wish }, dt, None, stage),
        }
    }

    /// As [`Self::wish`]. `None` if the step changes nothing but the cursor.
    #[inline(always)]
    pub(super) fn wish_of_walker(&mut self, dt: f32, events: &mut Vec<Event>) -> Option<Wish> {
        let (offset, ethereal) = self.animate(dt, events);
        if offset.is_none() && ethereal.is_none() {
            return None;
        }
        let start = self.position().frame();
        let frame = carried(start, offset);
        Some(Wish { by: self.way(start, frame), rotation: frame.rotation, ethereal })
    }

    #[inline(always)]
    pub(super) fn stroll(
        &self,
        wish: Wish,
        map: &Map,
        is_clear: impl FnOnce(Disc) -> bool,
    ) -> Option<Stroll> {
        let Physics { position, grip, .. } = &self.physics;
        let by = wish.by.filter(|_| wish.ethereal.is_none())?;
        Stroll::of(map, &self.mover, (position, grip), (by, wish.rotation), is_clear)
    }
}
