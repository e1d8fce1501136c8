//! The bodies that one thread has during a tick, and the two phases that it takes them through.

use std::sync::Arc;

use super::arena::Bodies;
use super::islands::Reach;
use super::tick::Pace;
use super::workers::Job;
use crate::body::{Event, StepContext};
use crate::broad_phase::{BroadPhase, FatBounds, Proxy};
use crate::map::Map;

#[derive(Default)]
#[repr(align(128))]
pub(super) struct Share {
    /// By slot, as is `proxies`. The slots of other shares are empty.
    pub(super) bodies: Bodies,
    pub(super) proxies: Vec<Option<Box<Proxy>>>,
    /// The slot and the rank of each of its bodies, in the order of steps.
    pub(super) members: Vec<(u32, u32)>,
    pub(super) phase: Option<Phase>,

    /// What [`Phase::Animate`] gives. If `is_unbounded`, some body's reach is not known.
    pub(super) reaches: Vec<Reach>,
    pub(super) is_unbounded: bool,
    pub(super) hooks: Vec<Event>,

    /// What [`Phase::Finish`] gives.
    pub(super) events: Vec<Event>,
    pub(super) sweeps: usize,
}

#[derive(Clone)]
pub(super) enum Phase {
    /// Animates each body, and finds how far the rest of its step can reach.
    Animate(Pace),
    /// Does the rest of each step. `order` is that of the last step or command before the tick.
    Finish { map: Map, bounds: Arc<FatBounds>, now: f64, order: u64 },
}

impl Job for Share {
    fn run(&mut self) {
        // The phase is put back, so that its reference counts change on one core only.
        let phase = self.phase.take();
        match &phase {
            Some(Phase::Animate(pace)) => self.animate(*pace),
            Some(Phase::Finish { map, bounds, now, order }) => {
                self.finish(map, bounds, *now, *order)
            }
            None => {}
        }
        self.phase = phase;
    }
}

impl Share {
    /// Moves the body in `slot` here from `other`, or back.
    #[inline]
    pub(super) fn swap(&mut self, other: &mut Self, slot: u32) {
        let slot = slot as usize;
        std::mem::swap(&mut self.bodies.0[slot], &mut other.bodies.0[slot]);
        std::mem::swap(&mut self.proxies[slot], &mut other.proxies[slot]);
    }

    fn animate(&mut self, pace: Pace) {
        self.reaches.clear();
        self.hooks.clear();
        self.is_unbounded = false;
        for &(slot, _) in &self.members {
            let (Some(body), Some(proxy)) =
                (self.bodies.at_mut(slot), &self.proxies[slot as usize])
            else {
                continue;
            };
            body.forget_last_sweep();
            let mut disc = proxy.disc();
            if let Some(dt) = pace.steps(&mut body.gathered).next() {
                let animated = body.animate(dt, &mut self.hooks);
                body.animated = Some(animated);
                match body.reach(&animated, proxy.extent()) {
                    Some(reach) => disc = reach,
                    None => self.is_unbounded = true,
                }
            }
            let target = body.steering.target().map(|target| target.index);
            self.reaches.push(Reach {
                slot,
                disc,
                is_peaceful: body.mover.filter.is_peaceful(),
                target,
            });
        }
    }

    fn finish(&mut self, map: &Map, bounds: &Arc<FatBounds>, now: f64, order: u64) {
        let proxies = std::mem::take(&mut self.proxies);
        let mut broad_phase = BroadPhase { proxies, bounds: Arc::clone(bounds) };
        self.finish_in(&mut broad_phase, map, now, order);
        debug_assert!(Arc::ptr_eq(&broad_phase.bounds, bounds), "a body left its reach");
        self.proxies = broad_phase.proxies;
    }

    /// `broad_phase` has the share's proxies for the time being.
    pub(super) fn finish_in(
        &mut self,
        broad_phase: &mut BroadPhase,
        map: &Map,
        now: f64,
        order: u64,
    ) {
        self.events.clear();
        let cx =
            &mut StepContext { map, broad_phase, events: &mut self.events, now, order, sweeps: 0 };
        for &(slot, rank) in &self.members {
            if let Some((body, target)) = self.bodies.with_target(slot)
                && let Some(animated) = body.animated.take()
            {
                cx.order = order + u64::from(rank) + 1;
                body.finish_step(animated, target, cx);
            }
        }
        self.sweeps = cx.sweeps;
    }
}
