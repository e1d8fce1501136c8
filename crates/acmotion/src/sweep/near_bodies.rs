//! The bodies in a sweep's neighbourhood, and the order in which a cell tests them.

use std::hint::select_unpredictable;

use smallvec::SmallVec;

use super::Scene;
use super::neighbourhood::Column;
use crate::broad_phase::{Disc, Meeting, Proxy};
use crate::space::{CellId, Vec3};

/// A longer list is a pile, in which most sweeps end at the first body and so need no sort.
const FEW: usize = 16;

// In this order a new one is written in place, and not copied there.
#[repr(C)]
pub(super) struct NearBodies<'a> {
    list: SmallVec<[NearBody<'a>; FEW]>,
    /// Whether a pile is in order of arrival.
    is_sorted: bool,
    /// In a pile, the index after that of the body that was last given.
    cursor: usize,
    pub(super) has_meshes: bool,
}

#[derive(Clone, Copy)]
pub(super) struct NearBody<'a> {
    pub(super) proxy: &'a Proxy,
    /// The proxy's, where a scan finds it in the cache.
    pub(super) arrival: u64,
    /// Whether the mover only touches it, and passes through.
    pub(super) is_passable: bool,
    x: f32,
    y: f32,
    /// Of the furthest that the two origins can be apart when the bodies touch.
    reach_squared: f32,
}

impl<'a> NearBodies<'a> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { list: SmallVec::new(), is_sorted: true, cursor: usize::MAX, has_meshes: false }
    }

    /// Lists those that a mover of `plan_radius` may meet while it is within `slack` of `center`.
    #[inline]
    pub(super) fn gather(&mut self, scene: &Scene<'a>, center: Vec3, slack: f32, plan_radius: f32) {
        self.list.clear();
        (self.has_meshes, self.is_sorted) = (false, false);
        let (Some(broad_phase), filter) = (scene.bodies, &scene.mover.filter) else { return };
        let disc = Disc::new(scene.home, center, slack + plan_radius);
        broad_phase.for_each_in(disc, filter, |proxy| self.add(scene, proxy, plan_radius));
    }

    #[inline(never)]
    fn add(&mut self, scene: &Scene, proxy: &'a Proxy, plan_radius: f32) {
        let meeting = scene.mover.filter.meeting(&proxy.filter);
        let is_ignored = |ignored: &[_]| proxy.filter.is_creature || ignored.contains(&proxy.id);
        if meeting != Meeting::None && !scene.objects_but.is_some_and(is_ignored) {
            let Vec3 { x, y, .. } = proxy.position.origin_in(scene.home);
            let reach = plan_radius + proxy.plan_radius() + Disc::SLACK;
            let (is_passable, reach_squared) = (meeting == Meeting::Touch, reach * reach);
            self.has_meshes |= !proxy.meshes().is_empty();
            let arrival = proxy.arrival;
            self.list.push(NearBody { proxy, arrival, is_passable, x, y, reach_squared });
        }
    }

    /// A bit for each that a mover whose origin is at `x` and `y` may touch. In a pile it only says
    /// whether there are any.
    #[inline]
    pub(super) fn in_reach(&self, x: f32, y: f32) -> u32 {
        if self.list.len() > FEW {
            return self.list.iter().any(|body| body.is_in_reach(x, y)).into();
        }
        self.list.iter().rfold(0, |bits, body| bits << 1 | u32::from(body.is_in_reach(x, y)))
    }

    /// Of those in reach of the `column` that are in `cell` too, the first to have arrived `after`
    /// another.
    #[inline]
    pub(super) fn next(
        &mut self,
        column: &Column,
        cell: CellId,
        mut after: u64,
    ) -> Option<NearBody<'a>> {
        if self.list.len() > FEW {
            return self.next_in_pile(after, |body| {
                body.arrival > after
                    && body.is_in_reach(column.x, column.y)
                    && body.proxy.is_in(cell)
            });
        }
        loop {
            let (mut bits, mut first) = (column.bodies, (u64::MAX, usize::MAX));
            while bits != 0 {
                let index = bits.trailing_zeros() as usize;
                let arrival = self.list[index].arrival;
                first = select_unpredictable(
                    (after < arrival) & (arrival < first.0),
                    (arrival, index),
                    first,
                );
                bits &= bits - 1;
            }
            let body = self.list.get(first.1)?;
            if body.proxy.is_in(cell) {
                return Some(*body);
            }
            after = body.arrival;
        }
    }

    #[cold]
    fn next_in_pile(
        &mut self,
        after: u64,
        is_wanted: impl Fn(&&NearBody) -> bool,
    ) -> Option<NearBody<'a>> {
        if !self.is_sorted {
            if after == 0 {
                return self.list.iter().filter(is_wanted).min_by_key(|body| body.arrival).copied();
            }
            self.list.sort_unstable_by_key(|body| body.arrival);
            self.is_sorted = true;
        }
        let last = self.list.get(self.cursor.wrapping_sub(1));
        if last.is_none_or(|last| last.arrival != after) {
            self.cursor = self.list.partition_point(|body| body.arrival <= after);
        }
        self.cursor += 1 + self.list[self.cursor..].iter().position(|body| is_wanted(&body))?;
        Some(self.list[self.cursor - 1])
    }
}

impl NearBody<'_> {
    #[inline]
    fn is_in_reach(&self, x: f32, y: f32) -> bool {
        let (east, north) = (self.x - x, self.y - y);
        east * east + north * north <= self.reach_squared
    }
}
