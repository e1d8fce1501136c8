//! One step of a body, the same for every kind.
//!
//! 1. [`Body::animate`] plays the animation, which gives root motion and hooks.
//! 2. [`Body::desired_move`] adds steering and velocity, with no obstacle in view.
//! 3. [`Body::collide`] sweeps the body's spheres along that move.
//! 4. [`Body::apply_sweep`] takes the result: the body lands, takes off or bounces.
//! 5. [`Body::steer`] chooses the motions of the next step.
//!
//! The third calls the fourth, unless the body is on open ground and so has met nothing.
//! Only the first reads nothing of other bodies, so threads run it ahead of the rest.

use super::{Body, Event, EventKind, Physics, StepContext};
use crate::broad_phase::CollisionFilter;
use crate::map::CellRef;
use crate::shortcuts::Shortcut;
use crate::space::{Frame, Position, Quat, Vec3};
use crate::sweep::{GroundState, OpenCells, Sweep, SweepResult, Walker};

/// A sweep takes about so many times as long as a walk on open ground.
const SWEEP_WORK: u16 = 5;

#[derive(Clone, Copy)]
pub(crate) enum Step {
    /// Of so many seconds.
    Whole(f32),
    /// The rest of the one that a thread has [begun](Body::begin_step), if it has.
    Begun,
}

/// What the animation gives a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Animated {
    /// In the body's own axes.
    pub(super) root_motion: Option<Frame>,
    pub(super) dt: f32,
}

/// Where a step would take a body if nothing were in the way.
#[derive(Clone, Copy)]
struct DesiredMove {
    /// In world axes. `None` if the body only turns.
    by: Option<Vec3>,
    rotation: Quat,
}

impl Body {
    /// `target` is the body that its steering follows.
    #[inline(never)]
    pub(crate) fn step(&mut self, step: Step, target: Option<&Body>, cx: &mut StepContext) {
        let animated = match (step, &self.animated) {
            (Step::Whole(dt), _) => self.animate(dt, cx.events),
            (Step::Begun, &Some(begun)) => {
                self.animated = None;
                begun
            }
            (Step::Begun, None) => return,
        };
        if Shortcut::AtRest.is_taken_if(animated.root_motion.is_none() && self.is_at_rest()) {
            return self.interpreter.check_completed();
        }
        let DesiredMove { by, rotation } = self.desired_move(animated, target, cx.now);
        if self.has_effects {
            self.run_hooks(animated.dt, cx);
        }
        if self.awaits_room {
            self.set_ethereal(false, cx);
        }
        let start = self.position();
        let has_moved = match by {
            Some(by) => self.collide(by, rotation, cx),
            None => false,
        };
        if !has_moved {
            self.turn(rotation, cx);
        }
        if self.steering.is_idle() {
            self.interpreter.check_completed();
        } else {
            self.real_velocity =
                start.offset_to(&self.position()) / animated.dt.max(f32::MIN_POSITIVE);
            self.steer(target, cx);
        }
    }

    #[inline(always)]
    pub(super) fn animate(&mut self, dt: f32, events: &mut Vec<Event>) -> Animated {
        if self.is_hidden || self.is_held() {
            return Animated { dt, root_motion: None };
        }
        let offset = self.interpreter.advance(dt, |&hook| {
            self.has_effects |= self.effects.record(&hook.kind);
            events.push(Event { body: self.id, kind: EventKind::Hook(hook) });
        });
        let stride = if self.on_ground() { self.scale } else { 0.0 };
        let root_motion = offset.map(|offset| Frame::new(offset.origin * stride, offset.rotation));
        Animated { dt, root_motion }
    }

    /// Whether nothing but root motion could make a step change the body.
    #[inline]
    fn is_at_rest(&self) -> bool {
        self.physics.is_still(&self.mover, &self.material)
            && self.steering.is_idle()
            && !(self.has_effects || self.awaits_room || self.has_new_key_frame())
    }

    #[inline]
    fn desired_move(&mut self, animated: Animated, target: Option<&Body>, now: f64) -> DesiredMove {
        let Animated { dt, root_motion } = animated;
        if self.is_hidden || self.is_held() {
            return DesiredMove { by: None, rotation: self.position().rotation };
        }
        // Separate calls keep the usual offset in registers.
        if !self.steering.adjusts_moves() {
            return self.move_with(root_motion, dt);
        }
        let (me, target) = (self.steered(now), target.map(Body::as_target));
        let mut offset = root_motion;
        self.steering.adjust(&mut offset, dt, &me, target.as_ref(), &self.interpreter);
        self.move_with(offset, dt)
    }

    /// Adds velocity to an `offset` in the body's own axes.
    #[inline(always)]
    fn move_with(&mut self, offset: Option<Frame>, dt: f32) -> DesiredMove {
        let start = self.position().frame();
        let mut end = match offset {
            None => start,
            Some(Frame { origin, rotation: Quat::IDENTITY }) => {
                Frame { origin: start.to_outer(origin), ..start }
            }
            Some(offset) => start.compose(&offset),
        };
        if !self.physics.is_still(&self.mover, &self.material) {
            end = self.physics.integrate(end, dt, &self.mover, &self.material);
        }
        if !self.can_move || end.origin.is_near(start.origin) {
            return DesiredMove { by: None, rotation: end.rotation };
        }
        let rotation = self.physics.facing(&end, &self.mover, &self.material);
        DesiredMove { by: Some(end.origin - start.origin), rotation }
    }

    /// Sweeps a step's move, and takes the result. Returns `false` if the sweep failed.
    #[inline]
    fn collide(&mut self, by: Vec3, rotation: Quat, cx: &mut StepContext) -> bool {
        let (Physics { position, contact_state: state, velocity, .. }, mover) =
            (&self.physics, &self.mover);
        let Some(cell) = cx.map.cell(position.cell) else { return false };
        let walker = Walker { map: cx.map, cell, mover, position, state, velocity };
        let mut cells = OpenCells::new();
        // A body that slid along something in its last step most likely runs into it again.
        let is_sliding = state.sliding.is_some_and(|wall| by.dot(wall) < 0.0);
        if !std::mem::replace(&mut self.was_sliding, is_sliding)
            && self.log.is_none()
            && let Some((origin, contact)) =
                walker.on_open_ground(cx.broad_phase, by, rotation, &mut cells)
        {
            let position = Position { cell: cell.id, origin, rotation };
            self.physics.walk_to(position, contact);
            self.move_proxy(position, &cells, cx);
            self.add_work(1, cx);
            return true;
        }
        self.add_work(SWEEP_WORK, cx);
        self.sweep_with(cell, cx, move |sweep| sweep.advance_or_fall(cell.id, by, rotation).is_ok())
    }

    #[inline]
    fn add_work(&mut self, work: u16, cx: &mut StepContext) {
        self.work = self.work.wrapping_add(work);
        cx.work += usize::from(work);
    }

    /// As [`Self::collide`], for a move that takes no time.
    pub(crate) fn move_by(&mut self, by: Vec3, rotation: Quat, cx: &mut StepContext) -> bool {
        let Some(cell) = cx.map.cell(self.position().cell) else { return false };
        self.sweep_with(cell, cx, |sweep| sweep.advance(by, rotation).is_ok())
    }

    #[inline(never)]
    fn sweep_with(
        &mut self,
        cell: CellRef,
        cx: &mut StepContext,
        advance: impl FnOnce(&mut Sweep) -> bool,
    ) -> bool {
        let Self { physics, mover, log, .. } = self;
        let result = {
            let mut sweep = Sweep::new(cx.map, mover, &physics.position, cell);
            sweep.meet(cx.broad_phase);
            sweep.explain(log.as_deref_mut());
            sweep.resume(&physics.contact_state, physics.velocity);
            if !advance(&mut sweep) {
                return false;
            }
            sweep.result()
        };
        self.apply_sweep(&result, cx);
        true
    }

    /// Takes the result of a sweep or a placement.
    #[inline(always)]
    pub(super) fn apply_sweep(&mut self, result: &SweepResult, cx: &mut StepContext) {
        let (from, to) = (self.position().cell, result.position.cell);
        let (stood, falling) = (self.on_ground(), -self.velocity().z);
        self.physics.take(result);
        cx.emit(self.id, (from != to).then_some(EventKind::ChangedCell { from, to }));
        let has_landed = !stood && self.on_ground();
        if has_landed {
            self.land(falling, cx);
        } else if stood && !self.on_ground() {
            self.take_off(cx);
        }

        let touched = result.touched.slots();
        for &slot in touched {
            cx.emit(
                self.id,
                cx.broad_phase.at(slot).map(|other| EventKind::Touched { other: other.id }),
            );
        }
        if result.hit_map && !self.physics.is_against_map && !has_landed {
            cx.emit(self.id, Some(EventKind::HitMap { normal: result.normal.unwrap_or(Vec3::Z) }));
        }
        self.physics.is_against_map = result.hit_map;
        let has_stuck = self.physics.rebound(result, stood, &self.material);
        if self.mover.filter.is_missile
            && (has_stuck || has_landed || result.hit_map || !touched.is_empty())
        {
            self.set_filter(CollisionFilter { is_missile: false, ..self.mover.filter }, cx);
        }
        self.move_proxy(result.position, &result.cells, cx);
    }

    /// Reaches walkable ground while `falling` at so many metres a second.
    #[cold]
    fn land(&mut self, falling: f32, cx: &mut StepContext) {
        cx.emit(
            self.id,
            Some(EventKind::Landed { speed: if falling > 0.0 { falling } else { 0.0 } }),
        );
        self.interpreter.land();
        let status = self.steering.land(&self.steered(cx.now), &mut self.interpreter);
        cx.emit(self.id, status);
    }

    /// Leaves walkable ground. The body keeps its contact until its next sweep.
    #[cold]
    pub(crate) fn take_off(&mut self, cx: &mut StepContext) {
        if self.on_ground() {
            self.physics.contact_state.ground = GroundState::Touching;
        }
        cx.emit(self.id, Some(EventKind::TookOff));
        if let Some(velocity) = self.interpreter.take_off() {
            self.physics.set_velocity(self.position().rotation * velocity);
        }
    }

    #[inline(never)]
    fn steer(&mut self, target: Option<&Body>, cx: &mut StepContext) {
        let (mut me, target) = (self.steered(cx.now), target.map(|target| &target.steering));
        let result = self.steering.update(&mut me, target, &mut self.interpreter);
        if let Some(rotation) = result.rotation {
            self.turn(rotation, cx);
        }
        cx.emit(self.id, result.status);
        self.interpreter.check_completed();
        if let Some(position) = self.steering.due_placement()
            && self.place(&position, cx).is_ok()
        {
            self.steering.placed();
        }
    }
}
