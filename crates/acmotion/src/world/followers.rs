//! Who follows whom, so that a removal or a teleport need not ask every body.

use std::collections::BTreeSet;

use super::World;
use crate::body::{Event, EventKind};
use crate::space::BodyId;
use crate::steer::MoveFailure;

/// Each body's latest target. The body's steering says whether it still follows that one.
#[derive(Clone, Default)]
pub(super) struct Followers {
    /// The slots of a target and of its follower.
    pairs: BTreeSet<(u32, u32)>,
    /// By the follower's slot.
    targets: Vec<Option<u32>>,
}

impl Followers {
    pub(super) fn set_target(&mut self, follower: BodyId, target: BodyId) {
        let (follower, target) = (follower.index, target.index);
        if self.targets.len() <= follower as usize {
            self.targets.resize(follower as usize + 1, None);
        }
        let last = self.targets[follower as usize].replace(target);
        if last != Some(target) {
            last.map(|last| self.pairs.remove(&(last, follower)));
            self.pairs.insert((target, follower));
        }
    }

    /// The slots of the bodies whose latest target is in the slot `target`.
    pub(super) fn of(&self, target: u32) -> impl Iterator<Item = u32> {
        self.pairs.range((target, 0)..=(target, u32::MAX)).map(|&(_, follower)| follower)
    }

    pub(super) fn has(&self, follower: BodyId, target: BodyId) -> bool {
        self.pairs.contains(&(target.index, follower.index))
    }
}

impl World {
    /// Fails the moves of the bodies that follow `target`, in their order of creation.
    pub(super) fn lose_followers(&mut self, target: BodyId) {
        let mut slots: Vec<_> = self.followers.of(target.index).collect();
        slots.sort_unstable_by_key(|&slot| self.arena.rank(slot));
        for slot in slots {
            self.followers.pairs.remove(&(target.index, slot));
            self.followers.targets[slot as usize] = None;
            if let Some(body) = self.arena.bodies.at_mut(slot)
                && body.steering.target() == Some(target)
                && body.steering.release(&mut body.interpreter)
            {
                let kind = EventKind::MoveFailed { reason: MoveFailure::TargetLost };
                self.coming_events.push(Event { body: body.id, kind });
            }
        }
    }
}
