//! The short cut through a step for a body that only walks or stands, as most do at any time.

use super::step::{Wish, carried};
use super::{Body, Event, Physics, Stage};
use crate::crowd::Crowd;
use crate::map::{Map, Site};
use crate::shortcuts;
use crate::space::{EPSILON, Frame, Quat, Vec3};
use crate::sweep::Stroll;

impl Body {
    /// Whether it stands, moves only by its animation and its skid, and has nothing else to see to.
    #[inline(always)]
    pub(crate) fn is_walker(&self) -> bool {
        let is_special = self.is_hidden
            | self.awaits_room
            | self.physics.spins_on_ground
            | self.material.is_sledding
            | self.mover.traits.is_missile
            | self.collision_pose.is_some()
            | self.log.is_some();
        (self.on_ground() & !is_special) && self.steering.is_idle() && shortcuts::are_open()
    }

    /// As [`Self::step`], for a [walker](Self::is_walker).
    #[inline(always)]
    pub(crate) fn walk(&mut self, dt: f32, stage: &mut Stage) {
        let Some((wish, site)) = self.wish_of_walker(dt, stage.map, stage.events) else {
            return self.interpreter.check_completed();
        };
        match self.stroll(wish, site, stage.crowd) {
            Some(stroll) => {
                self.physics.take_stroll(&stroll);
                self.interpreter.check_completed();
                let place = (stroll.stand.origin, stroll.rotation);
                stage.crowd.stroll(self.id.index, place, stroll.stand.neighbours, stage.turn);
            }
            None => self.pursue(&{ wish }, dt, None, stage),
        }
    }

    /// As [`Self::wish`], with the cell that it is in. `None` if the step changes nothing but the cursor.
    #[inline(always)]
    pub(super) fn wish_of_walker<'m>(
        &mut self,
        dt: f32,
        map: &'m Map,
        events: &mut Vec<Event>,
    ) -> Option<(Wish, Option<Site<'m>>)> {
        let offset = self.animate(dt, events);
        let is_loose = (self.physics.velocity != Vec3::ZERO) | (self.physics.spin != Vec3::ZERO);
        if offset.is_none() && !self.effects.is_pending && !is_loose {
            return None;
        }
        let site = map.site(self.position().cell);
        if let Some(site) = site {
            site.cell.prefetch();
        }
        let start = self.position().frame();
        let mut frame = carried(start, offset);
        if is_loose {
            let mut moved = Frame::new(frame.origin, Quat::IDENTITY);
            self.physics.integrate(&mut moved, dt, &self.mover, &self.material);
            frame.origin = Vec3::new(moved.origin.x, moved.origin.y, moved.origin.z);
        }
        Some((Wish { by: self.way(start, frame), rotation: frame.rotation }, site))
    }

    #[inline(always)]
    pub(super) fn stroll(&self, wish: Wish, site: Option<Site>, crowd: &Crowd) -> Option<Stroll> {
        let Physics { position, grip, velocity, .. } = &self.physics;
        let (Some(by), false, Some(ground)) = (wish.by, self.effects.is_pending, grip.contact)
        else {
            return None;
        };
        if velocity.dot(ground.plane.normal) > EPSILON {
            return None;
        }
        Stroll::of((site?, crowd), &self.mover, (position, grip), (by, wish.rotation))
    }
}
