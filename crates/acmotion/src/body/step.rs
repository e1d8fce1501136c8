//! One step of a body: it makes a wish, the sweep says how much of that comes true, and the body
//! lives with the result.

use acmotion_dat::records::HookKind;

use super::{Body, Event, EventKind, Stage};
use crate::crowd::Crowd;
use crate::map::Map;
use crate::space::{Frame, Quat, Vec3};
use crate::steer::Target;
use crate::sweep::{Outcome, Stance, Sweep, SweepStep};

/// Where a step would take a body if nothing were in the way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wish {
    /// In world axes. `None` if it only turns.
    pub(crate) by: Option<Vec3>,
    pub(crate) rotation: Quat,
    /// What a hook of this step asked for.
    pub(crate) ethereal: Option<bool>,
}

impl Body {
    /// `target` is the body that its steering follows.
    #[inline]
    pub(crate) fn step(&mut self, dt: f32, target: Option<&Target>, stage: &mut Stage) {
        let wish = self.wish(dt, stage.now, target, stage.events);
        self.pursue(&wish, dt, target, stage);
    }

    /// Plays the animation, and adds steering and velocity. No obstacle has a say in this.
    #[inline]
    pub(crate) fn wish(
        &mut self,
        dt: f32,
        now: f64,
        target: Option<&Target>,
        events: &mut Vec<Event>,
    ) -> Wish {
        if self.is_hidden {
            return Wish { by: None, rotation: self.position().rotation, ethereal: None };
        }
        let (body, mut ethereal) = (self.id, None);
        let mut offset = self.motor.advance(dt, |&hook| {
            if let HookKind::Ethereal { on } = hook.kind {
                ethereal = Some(on);
            }
            events.push(Event { body, kind: EventKind::Hook(hook) });
        });
        if let Some(offset) = &mut offset {
            offset.origin *= if self.on_ground() { self.scale } else { 0.0 };
        }
        if !self.steering.is_idle() {
            offset = self.steering.adjust(offset, dt, &self.subject(now), target, &self.motor);
        }

        let start = self.position().frame();
        let mut frame = match offset {
            None => start,
            Some(Frame { origin, rotation: Quat::IDENTITY }) => {
                Frame { origin: start.to_outer(origin), ..start }
            }
            Some(offset) => start.compose(&offset),
        };
        self.physics.integrate(&mut frame, dt, &self.mover, &self.material);
        // A body without spheres, such as a door, turns but never moves.
        if frame.origin.is_near(start.origin) || self.model.spheres.is_empty() {
            return Wish { by: None, rotation: frame.rotation, ethereal };
        }
        let rotation = self.physics.facing(&frame, &self.mover, &self.material);
        Wish { by: Some(frame.origin - start.origin), rotation, ethereal }
    }

    /// The rest of the step.
    #[inline]
    pub(crate) fn pursue(
        &mut self,
        wish: &Wish,
        dt: f32,
        target: Option<&Target>,
        stage: &mut Stage,
    ) {
        if let Some(ethereal) = wish.ethereal.or(self.awaits_room.then_some(false)) {
            self.set_ethereal(ethereal, stage);
        }
        let start = self.position();
        if !wish.by.is_some_and(|by| self.move_by(by, wish.rotation, stage)) {
            self.turn(wish.rotation, stage);
        }
        if self.steering.is_idle() {
            self.motor.settle();
        } else {
            self.progress = start.offset_to(&self.position()) / dt.max(f32::MIN_POSITIVE);
            self.steer(target, stage);
        }
    }

    /// Sweeps, and takes the outcome if there is one.
    #[inline]
    pub(crate) fn move_by(&mut self, by: Vec3, rotation: Quat, stage: &mut Stage) -> bool {
        let mut log = self.log.take();
        let outcome = self.sweep(by, rotation, (stage.map, stage.crowd), log.as_mut());
        self.log = log;
        outcome.as_ref().inspect(|outcome| self.arrive(outcome, stage)).is_some()
    }

    #[inline]
    pub(crate) fn sweep(
        &self,
        by: Vec3,
        rotation: Quat,
        (map, crowd): (&Map, &Crowd),
        log: Option<&mut Vec<SweepStep>>,
    ) -> Option<Outcome> {
        let position = &self.physics.position;
        let mut sweep = Sweep::new(map, &self.mover, position, map.site(position.cell)?);
        sweep.meet(crowd);
        sweep.explain(log);
        sweep.resume(&self.physics.grip, self.physics.velocity);
        sweep.advance(by, rotation).ok()
    }

    fn steer(&mut self, target: Option<&Target>, stage: &mut Stage) {
        let steered = self.steering.update(&self.subject(stage.now), target, &mut self.motor);
        if let Some(rotation) = steered.rotation {
            self.turn(rotation, stage);
        }
        stage.tell(self.id, steered.outcome);
        self.motor.settle();
        if let Some(position) = self.steering.due_placement()
            && self.place(&position, stage).is_ok()
        {
            self.steering.placed();
        }
    }

    /// Takes the outcome of a sweep or a placement.
    #[inline]
    pub(crate) fn arrive(&mut self, outcome: &Outcome, stage: &mut Stage) {
        let (from, stood, falling) = (self.position().cell, self.on_ground(), -self.velocity().z);
        self.physics.take(outcome);
        if from != outcome.position.cell {
            stage.tell(self.id, Some(EventKind::ChangedCell { from, to: outcome.position.cell }));
        }
        let has_landed = !stood && self.on_ground();
        if has_landed {
            stage.tell(
                self.id,
                Some(EventKind::Landed { speed: if falling > 0.0 { falling } else { 0.0 } }),
            );
            self.motor.land();
            let outcome = self.steering.land(&self.subject(stage.now), &mut self.motor);
            stage.tell(self.id, outcome);
        } else if stood && !self.on_ground() {
            self.take_off(stage);
        }

        for other in outcome.touched.iter().filter_map(|&slot| stage.crowd.at(slot)) {
            stage
                .events
                .push(Event { body: self.id, kind: EventKind::Touched { other: other.id } });
        }
        if outcome.hit_map && !self.physics.is_against_map && !has_landed {
            let normal = outcome.normal.unwrap_or(Vec3::Z);
            stage.tell(self.id, Some(EventKind::HitMap { normal }));
        }
        self.physics.is_against_map = outcome.hit_map;
        let has_stuck = self.physics.rebound(outcome, stood, &self.material);
        if has_stuck || has_landed || outcome.hit_map || !outcome.touched.is_empty() {
            self.mover.traits.is_missile = false;
        }
        self.enter_cells(&outcome.cells, stage);
    }

    /// Leaves walkable ground. It keeps its contact until its next sweep.
    pub(crate) fn take_off(&mut self, stage: &mut Stage) {
        if self.on_ground() {
            self.physics.grip.stance = Stance::Touching;
        }
        stage.tell(self.id, Some(EventKind::TookOff));
        if let Some(velocity) = self.motor.take_off() {
            self.physics.set_velocity(self.position().rotation * velocity);
        }
    }
}
