//! The bodies, the handles that lead to them, and the order in which they step.

use std::sync::Arc;

use crate::body::Body;
use crate::broad_phase::BroadPhase;
use crate::space::BodyId;

/// In place of a slot, in the order of steps, where a body has been removed.
const GAP: u32 = u32::MAX;

/// Bodies by slot, which is a handle's index. Each is boxed, so that lending it to a thread is cheap.
#[derive(Clone, Default)]
pub(super) struct Bodies(pub(super) Vec<Option<Box<Body>>>);

#[derive(Clone, Default)]
pub(super) struct BodyArena {
    pub(super) bodies: Bodies,
    /// Slots in order of creation. A removal leaves a [`GAP`], until there are many.
    pub(super) order: Arc<Vec<u32>>,
    gaps: usize,
    slots: Vec<Slot>,
    free_slots: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Slot {
    generation: u32,
    /// Its index in `order`.
    rank: u32,
}

impl Bodies {
    #[inline]
    pub(super) fn at(&self, slot: u32) -> Option<&Body> {
        self.0.get(slot as usize)?.as_deref()
    }

    #[inline]
    pub(super) fn at_mut(&mut self, slot: u32) -> Option<&mut Body> {
        self.0.get_mut(slot as usize)?.as_deref_mut()
    }

    /// Of the bodies that step `next` and `after_next`. A body's steering is found through the body.
    #[inline]
    pub(super) fn prefetch(&self, [next, after_next]: [u32; 2], broad_phase: &BroadPhase) {
        self.at(next).inspect(|body| body.steering.prefetch());
        self.at(after_next).inspect(|body| body.prefetch(true));
        broad_phase.prefetch(after_next);
    }

    /// The body in `slot`, and the one that it is steered toward or stuck to.
    #[inline]
    pub(super) fn with_target(&mut self, slot: u32) -> Option<(&mut Body, Option<&Body>)> {
        let Some(target) = self.at(slot)?.steering.target().filter(|id| id.index != slot) else {
            return Some((self.at_mut(slot)?, None));
        };
        let [own, other] = self.0.get_disjoint_mut([slot as usize, target.index as usize]).ok()?;
        Some((own.as_deref_mut()?, other.as_deref()))
    }
}

impl BodyArena {
    /// The handle that the next body must have.
    pub(super) fn next_id(&self) -> BodyId {
        let index = self.free_slots.last().copied().unwrap_or(self.slots.len() as u32);
        BodyId { index, generation: self.slots.get(index as usize).map_or(1, |s| s.generation) }
    }

    pub(super) fn add(&mut self, body: Body) {
        let BodyId { index, generation } = body.id;
        let slot = Slot { generation, rank: self.order.len() as u32 };
        if self.free_slots.pop().is_none() {
            self.slots.push(slot);
            self.bodies.0.push(None);
        }
        self.slots[index as usize] = slot;
        self.bodies.0[index as usize] = Some(Box::new(body));
        Arc::make_mut(&mut self.order).push(index);
    }

    /// The handles that later bodies will have, the next one last.
    pub(super) fn free_ids(&self) -> impl Iterator<Item = BodyId> {
        let id = |&index: &u32| BodyId { index, generation: self.slots[index as usize].generation };
        self.free_slots.iter().map(id)
    }

    /// From bodies in order of creation and the [free handles](Self::free_ids). `None` unless those
    /// take each slot once.
    #[expect(clippy::vec_box, reason = "the arena keeps them boxed")]
    pub(super) fn restored(bodies: Vec<Box<Body>>, free: &[BodyId]) -> Option<Self> {
        let mut slots = vec![None; bodies.len() + free.len()];
        let ids = bodies.iter().map(|body| body.id).chain(free.iter().copied());
        for (rank, BodyId { index, generation }) in (0..).zip(ids) {
            *slots.get_mut(index as usize)? = Some(Slot { generation, rank });
        }
        let mut arena = Self {
            bodies: Bodies(vec![None; slots.len()]),
            order: Arc::new(bodies.iter().map(|body| body.id.index).collect()),
            gaps: 0,
            slots: slots.into_iter().collect::<Option<_>>()?,
            free_slots: free.iter().map(|id| id.index).collect(),
        };
        for body in bodies {
            let slot = body.id.index as usize;
            arena.bodies.0[slot] = Some(body);
        }
        Some(arena)
    }

    /// `id` must not be stale.
    pub(super) fn remove(&mut self, id: BodyId) {
        let slot = &mut self.slots[id.index as usize];
        slot.generation = id.generation.wrapping_add(1);
        let order = Arc::make_mut(&mut self.order);
        order[slot.rank as usize] = GAP;
        self.bodies.0[id.index as usize] = None;
        self.free_slots.push(id.index);
        self.gaps += 1;
        if self.gaps * 4 > order.len() {
            order.retain(|&slot| slot != GAP);
            self.gaps = 0;
            for (rank, &slot) in (0..).zip(order.iter()) {
                self.slots[slot as usize].rank = rank;
            }
        }
    }

    #[inline]
    pub(super) fn get(&self, id: BodyId) -> Option<&Body> {
        self.bodies.at(id.index).filter(|body| body.id == id)
    }

    #[inline]
    pub(super) fn get_mut(&mut self, id: BodyId) -> Option<&mut Body> {
        self.bodies.at_mut(id.index).filter(|body| body.id == id)
    }

    /// Where the body in `slot` is in the order of steps.
    #[inline]
    pub(super) fn rank(&self, slot: u32) -> u32 {
        self.slots[slot as usize].rank
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Body> {
        self.order.iter().filter_map(|&slot| self.bodies.at(slot))
    }
}
