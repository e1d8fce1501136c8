//! Finds the island of a body in a tick.
//!
//! Two bodies are on one island if their reaches overlap, or if one follows the other. No step can
//! then tell whether a body of another island has stepped. Most islands lie within one thread's share,
//! so only those that are split between shares are looked for.

use super::followers::Followers;
use super::share::make_room;
use crate::body::Body;
use crate::broad_phase::{FatBounds, Slots};

#[derive(Default)]
pub(super) struct Islands {
    /// By slot, the last tick in which the body's island was found.
    found_in: Vec<u64>,
    /// Counts the ticks, from 1.
    pub(super) tick: u64,
    members: Vec<u32>,
}

/// Whether two bodies that have begun their steps are on one island, without a third between them.
#[inline]
pub(super) fn are_tied(one: &Body, other: &Body) -> bool {
    one.reach.overlaps(&other.reach)
        || one.steering.target() == Some(other.id)
        || other.steering.target() == Some(one.id)
}

impl Islands {
    pub(super) fn begin_tick(&mut self, slots: usize) {
        self.tick += 1;
        self.found_in.resize(slots, 0);
        make_room(&mut self.members, slots);
    }

    /// The slots of the island of `first`, or none if that has been found in this tick. Each body's
    /// fat `bounds` must hold its reach.
    pub(super) fn find<'a>(
        &mut self,
        first: &Body,
        body_at: impl Fn(u32) -> Option<&'a Body>,
        bounds: &FatBounds,
        followers: &Followers,
    ) -> &[u32] {
        self.members.clear();
        self.add(first.id.index);
        let (mut next, searched) = (0, &mut Slots::new());
        while let Some(member) = self.members.get(next).and_then(|&slot| body_at(slot)) {
            next += 1;
            let (slot, is_peaceful) = (member.id.index, member.mover.filter.is_peaceful());
            let near = bounds.near(member.reach, slot, is_peaceful, searched).iter().copied();
            let target = member.steering.target().map(|target| target.index);
            for other in near.chain(target).chain(followers.of(slot)) {
                if self.found_in[other as usize] != self.tick
                    && body_at(other).is_some_and(|other| are_tied(member, other))
                {
                    self.add(other);
                }
            }
        }
        &self.members
    }

    fn add(&mut self, slot: u32) {
        if std::mem::replace(&mut self.found_in[slot as usize], self.tick) != self.tick {
            self.members.push(slot);
        }
    }
}
