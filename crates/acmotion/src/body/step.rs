//! One step of a body: it makes a wish, the sweep says how much of that comes true, and the body
//! lives with the result.

use super::{Body, Event, EventKind, Stage};
use crate::crowd::{Crowd, Disc};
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
}

#[derive(Default)]
pub(super) struct Swept {
    /// `None` if the sweep failed.
    pub(super) outcome: Option<Outcome>,
    /// As [`Sweep::trail`].
    pub(super) trail: Option<Disc>,
}

impl Body {
    /// `target` is the body that its steering follows.
    pub(crate) fn step(&mut self, dt: f32, target: Option<&Target>, stage: &mut Stage) {
        let wish = self.wish(dt, stage.now, target, stage.events);
        self.pursue(&wish, dt, target, stage);
    }

    pub(super) fn keeps_its_shape(&self) -> bool {
        !self.effects.is_pending && !self.awaits_room && self.collision_pose.is_none()
    }

    /// Plays the animation, and adds steering and velocity. No obstacle has a say in this.
    #[inline(never)]
    pub(super) fn wish(
        &mut self,
        dt: f32,
        now: f64,
        target: Option<&Target>,
        events: &mut Vec<Event>,
    ) -> Wish {
        if self.is_hidden || self.is_held() {
            return Wish { by: None, rotation: self.position().rotation };
        }
        let mut offset = self.animate(dt, events);
        if !self.steering.is_idle() {
            offset =
                self.steering.adjust(offset, dt, &self.subject(now), target, &self.interpreter);
        }
        let start = self.position().frame();
        let mut frame = carried(start, offset);
        self.physics.integrate(&mut frame, dt, &self.mover, &self.material);
        let by = self.way(start, frame);
        let facing = |_| self.physics.facing(&frame, &self.mover, &self.material);
        Wish { by, rotation: by.map_or(frame.rotation, facing) }
    }

    /// The root motion in its own axes.
    #[inline(always)]
    pub(super) fn animate(&mut self, dt: f32, events: &mut Vec<Event>) -> Option<Frame> {
        let offset = self.interpreter.advance(dt, |&hook| {
            self.effects.record(&hook.kind);
            events.push(Event { body: self.id, kind: EventKind::Hook(hook) });
        });
        let stride = if self.on_ground() { self.scale } else { 0.0 };
        offset.map(|offset| Frame::new(offset.origin * stride, offset.rotation))
    }

    #[inline(always)]
    pub(super) fn way(&self, from: Frame, to: Frame) -> Option<Vec3> {
        (self.can_move && !to.origin.is_near(from.origin)).then(|| to.origin - from.origin)
    }

    /// The rest of the step.
    #[inline(never)]
    pub(crate) fn pursue(
        &mut self,
        wish: &Wish,
        dt: f32,
        target: Option<&Target>,
        stage: &mut Stage,
    ) {
        if self.effects.is_pending {
            self.run_hooks(dt, stage);
        }
        if self.awaits_room {
            self.set_ethereal(false, stage);
        }
        let Some(by) = wish.by else { return self.conclude(wish, None, dt, target, stage) };
        let mut log = self.log.take();
        let swept = self.sweep(by, wish.rotation, (stage.map, stage.crowd), log.as_mut());
        self.log = log;
        self.conclude(wish, swept.outcome.as_ref(), dt, target, stage);
    }

    /// What follows the sweep. With no `outcome` the body only turns.
    pub(super) fn conclude(
        &mut self,
        wish: &Wish,
        outcome: Option<&Outcome>,
        dt: f32,
        target: Option<&Target>,
        stage: &mut Stage,
    ) {
        let start = self.position();
        match outcome {
            Some(outcome) => self.arrive(outcome, stage),
            None => self.turn(wish.rotation, stage),
        }
        if self.steering.is_idle() {
            self.interpreter.check_completed();
        } else {
            self.progress = start.offset_to(&self.position()) / dt.max(f32::MIN_POSITIVE);
            self.steer(target, stage);
        }
    }

    /// Sweeps, and takes the outcome if there is one.
    pub(crate) fn move_by(&mut self, by: Vec3, rotation: Quat, stage: &mut Stage) -> bool {
        let mut log = self.log.take();
        let sweep = self.begin_sweep((stage.map, stage.crowd), log.as_mut());
        let outcome = sweep.and_then(|mut sweep| sweep.advance(by, rotation).ok());
        self.log = log;
        outcome.as_ref().inspect(|outcome| self.arrive(outcome, stage)).is_some()
    }

    pub(super) fn sweep(
        &self,
        by: Vec3,
        rotation: Quat,
        scene: (&Map, &Crowd),
        log: Option<&mut Vec<SweepStep>>,
    ) -> Swept {
        let Some(mut sweep) = self.begin_sweep(scene, log) else { return Swept::default() };
        Swept { outcome: sweep.advance_or_fall(by, rotation).ok(), trail: sweep.trail() }
    }

    #[inline(always)]
    fn begin_sweep<'a>(
        &'a self,
        (map, crowd): (&'a Map, &'a Crowd),
        log: Option<&'a mut Vec<SweepStep>>,
    ) -> Option<Sweep<'a>> {
        let position = &self.physics.position;
        let mut sweep = Sweep::new(map, &self.mover, position, map.site(position.cell)?);
        sweep.expects_trouble = self.is_walker();
        sweep.meet(crowd);
        sweep.explain(log);
        sweep.resume(&self.physics.grip, self.physics.velocity);
        Some(sweep)
    }

    fn steer(&mut self, target: Option<&Target>, stage: &mut Stage) {
        let steered = self.steering.update(&self.subject(stage.now), target, &mut self.interpreter);
        if let Some(rotation) = steered.rotation {
            self.turn(rotation, stage);
        }
        stage.tell(self.id, steered.status);
        stage.crowd.update(self.id.index, |presence| presence.report = self.steering.report());
        self.interpreter.check_completed();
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
            self.interpreter.land();
            let outcome = self.steering.land(&self.subject(stage.now), &mut self.interpreter);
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
        if let Some(velocity) = self.interpreter.take_off() {
            self.physics.set_velocity(self.position().rotation * velocity);
        }
    }
}

/// Where root motion takes a body.
#[inline(always)]
pub(super) fn carried(start: Frame, offset: Option<Frame>) -> Frame {
    match offset {
        None => start,
        Some(Frame { origin, rotation: Quat::IDENTITY }) => {
            Frame { origin: start.to_outer(origin), ..start }
        }
        Some(offset) => start.compose(&offset),
    }
}
