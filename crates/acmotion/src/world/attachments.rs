//! Who holds what, indexed both ways, so that no change looks at other bodies' holds.

use std::collections::BTreeMap;

use super::holding::Attachment;
use crate::BodyId;

#[derive(Clone, Default)]
pub(super) struct Attachments {
    /// By a number that puts each held body after its holder.
    in_order: BTreeMap<u64, (BodyId, Attachment)>,
    by_held: BTreeMap<BodyId, u64>,
    by_holder: BTreeMap<(BodyId, u64), BodyId>,
    next: u64,
}

impl Attachments {
    /// Each held body, after its holder if that is held too.
    pub(super) fn iter(&self) -> impl Iterator<Item = (BodyId, Attachment)> {
        self.in_order.values().copied()
    }

    pub(super) fn of(&self, held: BodyId) -> Option<Attachment> {
        self.by_held.get(&held).map(|order| self.in_order[order].1)
    }

    pub(super) fn held_by(&self, holder: BodyId) -> impl Iterator<Item = BodyId> {
        self.by_holder.range((holder, 0)..=(holder, u64::MAX)).map(|(_, &held)| held)
    }

    /// A body and all that it holds, even by way of others, each after its holder.
    pub(super) fn load_of(&self, body: BodyId) -> Vec<BodyId> {
        let (mut load, mut next) = (vec![body], 0);
        while let Some(&holder) = load.get(next) {
            load.extend(self.held_by(holder));
            next += 1;
        }
        load
    }

    /// Replaces the body's hold, and puts it last in the order.
    pub(super) fn push(&mut self, held: BodyId, attachment: Attachment) {
        self.remove(held);
        self.in_order.insert(self.next, (held, attachment));
        self.by_held.insert(held, self.next);
        self.by_holder.insert((attachment.holder, self.next), held);
        self.next += 1;
    }

    pub(super) fn remove(&mut self, held: BodyId) -> Option<Attachment> {
        let order = self.by_held.remove(&held)?;
        let (_, attachment) = self.in_order.remove(&order)?;
        self.by_holder.remove(&(attachment.holder, order));
        Some(attachment)
    }
}
