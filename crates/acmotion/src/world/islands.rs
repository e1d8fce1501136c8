//! Sorts the bodies of a tick into islands, and the islands into the threads' shares.
//!
//! Two bodies are on one island if their reaches overlap, or if one follows the other. No step can
//! then tell whether a body of another island has stepped.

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

/// A union-find forest, by slot.
#[derive(Default)]
pub(super) struct Islands {
    nodes: Vec<Node>,
    /// Where the search for islands to move goes on.
    cursor: usize,
}

#[derive(Clone, Copy, Default)]
struct Node {
    disc: Disc,
    parent: u32,
    /// Of the island, in its root.
    size: u32,
    share: u8,
}

impl Islands {
    pub(super) fn resize(&mut self, slots: usize) {
        self.nodes.resize(slots, Node::default());
    }

    /// Makes a body an island of its own, in the `share` that has it now.
    #[inline]
    pub(super) fn add(&mut self, reach: &Reach, share: u8) {
        self.nodes[reach.slot as usize] =
            Node { disc: reach.disc, parent: reach.slot, size: 1, share };
    }

    /// Joins a body to all that it can meet. Each body's fat `bounds` must hold its reach, and `is_used`
    /// says which slots have been added.
    #[inline]
    pub(super) fn join_near(
        &mut self,
        reach: &Reach,
        bounds: &FatBounds,
        is_used: impl Fn(u32) -> bool,
    ) {
        let Reach { slot, disc, is_peaceful, target } = *reach;
        if let Some(target) = target {
            self.join(slot, target);
        }
        // Of two bodies that can meet, at least one is not peaceful.
        if !is_peaceful {
            for &other in bounds.near(disc, Some(slot), false, &mut Slots::new()) {
                if self.nodes[other as usize].disc.overlaps(&disc) && is_used(other) {
                    self.join(slot, other);
                }
            }
        }
    }

    /// The larger island keeps its share, so that few bodies move to another core.
    #[inline]
    fn join(&mut self, one: u32, other: u32) {
        let (mut kept, mut joined) = (self.root(one), self.root(other));
        if kept != joined {
            if self.nodes[kept].size < self.nodes[joined].size {
                (kept, joined) = (joined, kept);
            }
            self.nodes[joined].parent = kept as u32;
            self.nodes[kept].size += self.nodes[joined].size;
        }
    }

    #[inline]
    fn root(&self, slot: u32) -> usize {
        let mut at = slot as usize;
        while self.nodes[at].parent as usize != at {
            at = self.nodes[at].parent as usize;
        }
        at
    }

    #[inline]
    pub(super) fn share_of(&self, slot: u32) -> u8 {
        self.nodes[self.root(slot)].share
    }

    /// Moves islands of up to `bodies` in all from one share to another.
    pub(super) fn shift(&mut self, mut bodies: u32, from: u8, to: u8) {
        for _ in 0..self.nodes.len().min(16 * bodies as usize) {
            self.cursor = (self.cursor + 1) % self.nodes.len();
            let node = &mut self.nodes[self.cursor];
            if node.parent as usize == self.cursor && node.share == from && node.size <= bodies {
                (node.share, bodies) = (to, bodies - node.size);
            }
        }
    }
}
