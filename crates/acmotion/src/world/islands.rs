//! Finds the island of a body in a tick.
//!
//! Two bodies are on one island if their reaches overlap, or if one follows the other. No step can
//! then tell whether a body of another island has stepped. Most islands were in one thread's share in
//! the last tick and still are, so only those that are split, or are to move, are looked for.

use super::followers::Followers;
use crate::broad_phase::{Disc, FatBounds, Slots};

/// What one body's step may read or touch in this tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub(super) slot: u32,
    pub(super) disc: Disc,
    pub(super) is_peaceful: bool,
    /// The slot of the body that it follows.
    pub(super) target: Option<u32>,
}

#[derive(Default)]
pub(super) struct Islands {
    /// By slot.
    nodes: Vec<Node>,
    /// Counts the ticks, from 1.
    pub(super) tick: u64,
    found: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    reach: Reach,
    /// The tick of `reach` while the body's island has not been found, and otherwise an earlier one.
    /// So a slot that is not in use is never found.
    open_in: u64,
}

impl Islands {
    pub(super) fn begin_tick<'a>(
        &mut self,
        slots: usize,
        reaches: impl Iterator<Item = &'a Reach>,
    ) {
        self.tick += 1;
        self.nodes.resize(slots, Node::default());
        let Self { nodes, tick, .. } = self;
        reaches.for_each(|&reach| nodes[reach.slot as usize] = Node { reach, open_in: *tick });
    }

    /// Whether two bodies are tied to each other, and their island has not been found yet.
    #[inline]
    pub(super) fn are_tied(&self, one: u32, other: u32) -> bool {
        let (own, Node { reach, open_in }) =
            (&self.nodes[one as usize].reach, &self.nodes[other as usize]);
        *open_in == self.tick
            && (own.disc.overlaps(&reach.disc)
                || own.target == Some(other)
                || reach.target == Some(one))
    }

    /// The slots of the island of `slot`, or none if that has been found already. Each body's fat
    /// `bounds` must hold its reach.
    pub(super) fn find(&mut self, slot: u32, bounds: &FatBounds, followers: &Followers) -> &[u32] {
        self.found.clear();
        self.add_if_tied(slot, slot);
        let (mut next, searched) = (0, &mut Slots::new());
        while let Some(&member) = self.found.get(next) {
            next += 1;
            let Reach { disc, is_peaceful, target, .. } = self.nodes[member as usize].reach;
            let near = bounds.near(disc, Some(member), is_peaceful, searched);
            near.iter().for_each(|&other| self.add_if_tied(member, other));
            target
                .into_iter()
                .chain(followers.of(member))
                .for_each(|other| self.add_if_tied(member, other));
        }
        &self.found
    }

    #[inline]
    fn add_if_tied(&mut self, member: u32, other: u32) {
        if self.are_tied(member, other) {
            self.nodes[other as usize].open_in = 0;
            self.found.push(other);
        }
    }
}
