//! The bodies that one thread has during a tick, and the two phases that it takes them through.

use std::sync::Arc;

use super::arena::Bodies;
use super::tick::Pace;
use super::workers::Job;
use crate::body::{Event, Step, StepContext};
use crate::broad_phase::{BroadPhase, Disc, FatBounds, ProxySlot};
use crate::map::Map;

#[derive(Default)]
#[repr(align(128))]
pub(super) struct Share {
    /// By slot, as is `proxies`. The slots of other shares are empty.
    pub(super) bodies: Bodies,
    pub(super) proxies: Vec<ProxySlot>,
    pub(super) task: Option<Task>,
    /// Its bodies during a phase, in the order of steps.
    members: Vec<Member>,
    /// Whether it has lost or gained a body since they were listed.
    pub(super) has_traded: bool,

    /// Whether some body's reach is not known. [`Phase::Animate`] gives this and the next three.
    pub(super) is_unbounded: bool,
    pub(super) overreaches: Vec<Overreach>,
    /// Pairs of a body here and a neighbour or a target in another share, by their slots.
    pub(super) crossings: Vec<(u32, u32)>,
    pub(super) hooks: Vec<Event>,

    /// What [`Phase::Finish`] gives.
    pub(super) events: Vec<Event>,
    pub(super) work: usize,
}

#[derive(Clone, Copy, Default)]
struct Member {
    slot: u32,
    /// Its place among all bodies in the order of steps.
    rank: u32,
}

/// A body's reach that its fat bounds do not hold.
#[derive(Clone, Copy)]
pub(super) struct Overreach {
    pub(super) slot: u32,
    pub(super) reach: Disc,
    pub(super) is_peaceful: bool,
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
        if matches!(task.phase, Phase::Animate(_)) || self.has_traded {
            self.list_members(&task.slots);
        }
        let (proxies, bounds) = (std::mem::take(&mut self.proxies), task.bounds);
        let mut own = BroadPhase { proxies, bounds, is_lent: true };
        match &task.phase {
            Phase::Animate(pace) => self.animate(&own, *pace),
            Phase::Finish { map, now, order } => self.finish(&mut own, map, *now, *order),
        }
        self.proxies = own.proxies;
        // The caller drops the task, so that its reference counts stay in one core's cache.
        self.task = Some(Task { bounds: own.bounds, ..task });
    }
}

impl Share {
    /// Makes room for so many slots.
    pub(super) fn resize(&mut self, bodies: usize, proxies: usize) {
        self.bodies.0.resize(bodies, None);
        self.proxies.resize(proxies, ProxySlot::default());
        make_room(&mut self.overreaches, bodies);
        make_room(&mut self.crossings, bodies);
    }

    /// Makes room for so many events, which are all that a tick has had on all threads.
    pub(super) fn expect_events(&mut self, count: usize) {
        make_room(&mut self.hooks, count);
        make_room(&mut self.events, count);
    }

    /// Moves the body in `slot` here from the other lists, or back.
    #[inline]
    pub(super) fn swap(&mut self, slot: usize, bodies: &mut Bodies, proxies: &mut [ProxySlot]) {
        std::mem::swap(&mut self.bodies.0[slot], &mut bodies.0[slot]);
        std::mem::swap(&mut self.proxies[slot], &mut proxies[slot]);
    }

    fn list_members(&mut self, slots: &[u32]) {
        self.members.resize(slots.len(), Member::default());
        let mut count = 0;
        // Each is written and only some are kept, since a branch here cannot be predicted.
        for (rank, &slot) in (0..).zip(slots) {
            self.members[count] = Member { slot, rank };
            count += usize::from(self.bodies.at(slot).is_some());
        }
        self.members.truncate(count);
        self.has_traded = false;
    }

    #[inline(never)]
    fn animate(&mut self, own: &BroadPhase, pace: Pace) {
        let Self { bodies, members, is_unbounded, overreaches, crossings, hooks, .. } = self;
        overreaches.clear();
        crossings.clear();
        hooks.clear();
        *is_unbounded = false;
        for (index, &Member { slot, .. }) in members.iter().enumerate() {
            if let Some([next, after_next]) = members.get(index + 1..index + 3) {
                bodies.prefetch([next.slot, after_next.slot], own);
            }
            let (Some(body), Some(proxy)) = (bodies.at_mut(slot), own.at(slot)) else { continue };
            body.forget_last_sweep();
            let dt = if body.takes_steps() { pace.steps(&mut body.gathered).last } else { None };
            let reach = match dt {
                Some(dt) => body.begin_step(dt, proxy.extent(), hooks),
                None => Some(proxy.disc()),
            };
            let Some(reach) = reach else {
                *is_unbounded = true;
                continue;
            };
            let is_peaceful = body.mover.filter.is_peaceful();
            body.reach = reach;
            if let Some(target) = body.steering.target().filter(|id| own.at(id.index).is_none()) {
                crossings.push((slot, target.index));
            }
            if !own.bounds.hold(slot, &reach, is_peaceful) {
                overreaches.push(Overreach { slot, reach, is_peaceful });
                continue;
            }
            own.for_each_elsewhere(reach, slot, is_peaceful, |other| {
                crossings.extend((other < slot).then_some((slot, other)));
            });
        }
    }

    #[inline(never)]
    fn finish(&mut self, broad_phase: &mut BroadPhase, map: &Map, now: f64, order: u64) {
        let Self { bodies, members, events, .. } = self;
        events.clear();
        let cx = &mut StepContext { map, broad_phase, events, now, order, work: 0 };
        for (index, &Member { slot, rank }) in members.iter().enumerate() {
            if let Some([next, after_next]) = members.get(index + 1..index + 3) {
                bodies.prefetch([next.slot, after_next.slot], cx.broad_phase);
            }
            cx.order = order + u64::from(rank) + 1;
            if let Some((body, target)) = bodies.with_target(slot) {
                body.step(Step::Begun, target, cx);
            }
        }
        self.work = cx.work;
    }
}

/// For `count` items in all. A list that has room for the whole crowd's does not grow as bodies change
/// threads.
pub(super) fn make_room<T>(list: &mut Vec<T>, count: usize) {
    list.reserve(count.saturating_sub(list.len()));
}
