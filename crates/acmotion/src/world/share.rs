//! The bodies that one thread has during a tick, and the two phases that it takes them through.

use std::sync::Arc;

use super::arena::Bodies;
use super::islands::Reach;
use super::tick::Pace;
use super::workers::Job;
use crate::body::{Event, StepContext};
use crate::broad_phase::{BroadPhase, FatBounds, Proxy, Slots};
use crate::map::Map;

#[derive(Default)]
#[repr(align(128))]
pub(super) struct Share {
    /// By slot, as is `proxies`. The slots of other shares are empty.
    pub(super) bodies: Bodies,
    pub(super) proxies: Vec<Option<Box<Proxy>>>,
    pub(super) task: Option<Task>,

    /// What [`Phase::Animate`] gives, as are the next four.
    pub(super) reaches: Vec<Reach>,
    /// Whether some body's reach is not known.
    pub(super) is_unbounded: bool,
    /// The reaches that their fat bounds do not hold.
    pub(super) overreaches: Vec<Reach>,
    /// The slots of each other body here, and of a neighbour or a target that is elsewhere.
    pub(super) crossings: Vec<(u32, u32)>,
    pub(super) hooks: Vec<Event>,

    /// What [`Phase::Finish`] gives.
    pub(super) events: Vec<Event>,
    pub(super) sweeps: usize,
}

/// A phase, with what all threads read during it.
#[derive(Clone)]
pub(super) struct Task {
    pub(super) phase: Phase,
    /// The slots of all bodies, in the order of steps.
    pub(super) slots: Arc<Vec<u32>>,
    pub(super) bounds: Arc<FatBounds>,
}

#[derive(Clone)]
pub(super) enum Phase {
    /// Animates each body, and finds how far the rest of its step can reach.
    Animate(Pace),
    /// Does the rest of each step. `order` is that of the last step or command before the tick.
    Finish { map: Map, now: f64, order: u64 },
}

impl Job for Share {
    fn run(&mut self) {
        let Some(task) = self.task.take() else { return };
        match &task.phase {
            Phase::Animate(pace) => self.animate(&task.slots, &task.bounds, *pace),
            Phase::Finish { map, now, order } => {
                let (proxies, bounds) =
                    (std::mem::take(&mut self.proxies), Arc::clone(&task.bounds));
                let (mut own, events) = (BroadPhase { proxies, bounds }, &mut self.events);
                events.clear();
                let mut cx = StepContext {
                    map,
                    broad_phase: &mut own,
                    events,
                    now: *now,
                    order: *order,
                    sweeps: 0,
                };
                finish_steps(&mut self.bodies, &task.slots, &mut cx);
                self.sweeps = cx.sweeps;
                debug_assert!(Arc::ptr_eq(&own.bounds, &task.bounds), "a body left its reach");
                self.proxies = own.proxies;
            }
        }
        // The caller drops the task, so that its reference counts stay in one core's cache.
        self.task = Some(task);
    }
}

impl Share {
    /// Moves the body in `slot` here from `other`, or back.
    #[inline]
    pub(super) fn swap(&mut self, other: &mut Self, slot: usize) {
        std::mem::swap(&mut self.bodies.0[slot], &mut other.bodies.0[slot]);
        std::mem::swap(&mut self.proxies[slot], &mut other.proxies[slot]);
    }

    #[inline(never)]
    fn animate(&mut self, slots: &[u32], bounds: &FatBounds, pace: Pace) {
        let Self { bodies, proxies, reaches, is_unbounded, overreaches, crossings, hooks, .. } =
            self;
        reaches.clear();
        overreaches.clear();
        crossings.clear();
        hooks.clear();
        *is_unbounded = false;
        let (searched, is_elsewhere) =
            (&mut Slots::new(), |slot: u32| proxies[slot as usize].is_none());
        for &slot in slots {
            let Some(body) = bodies.at_mut(slot) else { continue };
            let Some(proxy) = &proxies[slot as usize] else { continue };
            body.forget_last_sweep();
            let mut disc = proxy.disc();
            if body.takes_steps()
                && let Some(dt) = pace.steps(&mut body.gathered).next()
            {
                match body.begin_step(dt, proxy.extent(), hooks) {
                    Some(reach) => disc = reach,
                    None => *is_unbounded = true,
                }
            }
            let (is_peaceful, target) =
                (body.mover.filter.is_peaceful(), body.steering.target().map(|id| id.index));
            let reach = Reach { slot, disc, is_peaceful, target };
            reaches.push(reach);
            crossings
                .extend(target.filter(|&target| is_elsewhere(target)).map(|target| (slot, target)));
            if !bounds.hold(slot, &disc, is_peaceful) {
                overreaches.push(reach);
                continue;
            }
            for &other in bounds.near(disc, Some(slot), is_peaceful, searched) {
                if other < slot && is_elsewhere(other) {
                    crossings.push((slot, other));
                }
            }
        }
    }
}

/// Finishes the steps that `bodies` have begun, in the order of `slots`.
#[inline(never)]
pub(super) fn finish_steps(bodies: &mut Bodies, slots: &[u32], cx: &mut StepContext) {
    for &slot in slots {
        cx.order += 1;
        if let Some((body, target)) = bodies.with_target(slot) {
            body.resume_step(target, cx);
        }
    }
}
