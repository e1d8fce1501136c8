//! Objects that others hold or have put away. They have a body while their holder has one, and are
//! forgotten with their holder.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use acmotion::saving::{Reader, Saved, Writer};
use acmotion::{BodyId, HoldingLocation, Skills, saved_structs};

use super::{Mirror, Object, Outcome};
use crate::{Attachment, Error, ObjectId, Result, Seq};

/// A server often sends an item just before its holder. After the first of these many seconds with
/// no holder there is a warning, and after the second the item is forgotten.
const HOLDER_WAITS: [f64; 2] = [2.0, 120.0];
const MAX_WARNINGS: usize = 64;

#[derive(Clone, Default)]
pub(super) struct Holds {
    by_item: BTreeMap<ObjectId, Hold>,
    /// Each holder with each of its items.
    by_holder: BTreeSet<(ObjectId, ObjectId)>,
    warnings: VecDeque<String>,
}

#[derive(Clone, Copy)]
pub(super) struct Hold {
    holder: ObjectId,
    /// `None` once it is put away in the holder's pack.
    location: Option<HoldingLocation>,
    body: Option<BodyId>,
    /// The world's time when its holder was first missed.
    orphaned_at: Option<f64>,
    has_warned: bool,
}

impl Hold {
    pub fn new(Attachment { object: holder, location }: Attachment) -> Self {
        let location = (location != 0).then_some(HoldingLocation(location));
        Self { holder, location, body: None, orphaned_at: None, has_warned: false }
    }
}

impl Holds {
    pub fn get(&self, item: ObjectId) -> Option<Hold> {
        self.by_item.get(&item).copied()
    }

    /// Does nothing if `item` is held already, or if that would make a loop.
    pub fn insert(&mut self, item: ObjectId, hold: Hold) {
        if self.get(item).is_none() && !self.is_within(hold.holder, item) {
            self.by_item.insert(item, Hold { body: None, ..hold });
            self.by_holder.insert((hold.holder, item));
        }
    }

    /// Whether `inner` is `outer`, or is held by it, even by way of others.
    fn is_within(&self, inner: ObjectId, outer: ObjectId) -> bool {
        std::iter::successors(Some(inner), |&it| Some(self.get(it)?.holder)).any(|it| it == outer)
    }

    /// `first`, and all that it holds, each after its holder.
    fn family(&self, first: ObjectId) -> Vec<ObjectId> {
        let (mut family, mut next) = (vec![first], 0);
        while let Some(&holder) = family.get(next) {
            family.extend(self.items_of(holder));
            next += 1;
        }
        family
    }

    fn items_of(&self, holder: ObjectId) -> impl Iterator<Item = ObjectId> {
        let pairs = self.by_holder.range((holder, ObjectId(0))..=(holder, ObjectId(u32::MAX)));
        pairs.map(|&(_, item)| item)
    }

    fn involves(&self, id: ObjectId) -> bool {
        self.by_item.contains_key(&id) || self.items_of(id).next().is_some()
    }

    pub fn refuse_loop(&self, item: ObjectId, hand: Option<Attachment>) -> Result<()> {
        match hand.filter(|hand| self.is_within(hand.object, item)) {
            Some(hand) => Err(Error::HoldingLoop { item, holder: hand.object }),
            None => Ok(()),
        }
    }

    fn warn_once(&mut self, item: ObjectId, cause: impl std::fmt::Display) {
        let Some(hold) = self.by_item.get_mut(&item).filter(|hold| !hold.has_warned) else {
            return;
        };
        hold.has_warned = true;
        if self.warnings.len() == MAX_WARNINGS {
            self.warnings.pop_front();
        }
        self.warnings
            .push_back(format!("{item}, which {} holds, has no body: {cause}", hold.holder));
    }
}

impl Mirror {
    /// Who holds an object, and where. `None` if it is in the world by itself, or in a pack.
    pub fn holder_of(&self, item: ObjectId) -> Option<Attachment> {
        let hold = self.holds.get(item)?;
        Some(Attachment { object: hold.holder, location: hold.location?.0 })
    }

    /// The body of an object that is held, which it has once it is described and its holder has a
    /// body. [`Self::body_of`] gives only bodies that are in the world by themselves.
    pub fn held_body_of(&self, item: ObjectId) -> Option<BodyId> {
        self.holds.get(item)?.body
    }

    /// The latest 64 held objects that could not be given a body, each once, with the cause.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.holds.warnings.iter().map(String::as_str)
    }

    /// Takes an object out of the world or a pack, and puts it in a hand.
    pub(super) fn wield(
        &mut self,
        item: &mut Object,
        attachment: Attachment,
        placement: u32,
        position_seq: Seq,
    ) -> Result<Outcome> {
        self.holds.refuse_loop(item.id, Some(attachment))?;
        let outcome = self.pick_up(item, position_seq);
        if outcome == Outcome::Applied {
            item.placement = placement;
            self.holds.insert(item.id, Hold::new(attachment));
        }
        Ok(outcome)
    }

    /// Takes an object out of the world. One that was held stays with its holder, in the pack.
    pub(super) fn put_away(&mut self, item: &mut Object, position_seq: Seq) -> Outcome {
        let (former, outcome) = (self.holds.get(item.id), self.pick_up(item, position_seq));
        if let Some(former) = former.filter(|_| outcome == Outcome::Applied) {
            self.holds.insert(item.id, Hold { location: None, ..former });
        }
        outcome
    }

    /// Takes a holder's word for what it holds, for each item that is known and is nowhere else.
    pub(super) fn adopt(&mut self, holder: ObjectId, items: &[Attachment]) {
        for &Attachment { object: item, location } in items {
            if self.object(item).is_some_and(|it| it.body.is_none()) {
                self.holds.insert(item, Hold::new(Attachment { object: holder, location }));
            }
        }
    }

    /// Ends the hold on an object. What it holds stays its own, but loses its bodies.
    pub(super) fn release(&mut self, id: ObjectId) {
        if !self.holds.involves(id) {
            return;
        }
        for item in self.holds.family(id).into_iter().rev() {
            if let Some(body) = self.holds.by_item.get_mut(&item).and_then(|it| it.body.take()) {
                self.owners.remove(&body);
                // It fails only if the caller has removed the body already.
                let _ = self.world.remove(body);
            }
        }
        if let Some(hold) = self.holds.by_item.remove(&id) {
            self.holds.by_holder.remove(&(hold.holder, id));
        }
    }

    /// Forgets all that an object holds or has put away.
    pub(super) fn forget_items_of(&mut self, holder: ObjectId) {
        for item in self.holds.family(holder).into_iter().skip(1).rev() {
            self.release(item);
            self.objects.remove(&item);
        }
    }

    /// Gives a body to an object if it is held, and to all that it holds, where one is due.
    pub(super) fn embody_held(&mut self, id: ObjectId) {
        if !self.holds.involves(id) {
            return;
        }
        for item in self.holds.family(id) {
            if let Err(cause) = self.embody(item) {
                self.holds.warn_once(item, cause);
            }
        }
    }

    fn embody(&mut self, item: ObjectId) -> acmotion::Result<()> {
        let Some(hold) = self.holds.get(item).filter(|hold| hold.body.is_none()) else {
            return Ok(());
        };
        let holder = self.body_of(hold.holder).or_else(|| self.held_body_of(hold.holder));
        let object = self.object(item).filter(|object| object.is_described());
        let (Some(holder), Some(object), Some(location)) = (holder, object, hold.location) else {
            return Ok(());
        };
        let (def, is_hidden) =
            (object.body_def(self.world.position(holder)?, Skills::default()), object.is_hidden());
        let id = self.world.spawn(def)?;
        self.owners.insert(id, item);
        self.holds.by_item.insert(item, Hold { body: Some(id), ..hold });
        let mut body = self.world.body_mut(id)?;
        body.set_hidden(is_hidden)?;
        body.attach(holder, location, body.placement())
    }

    /// Forgets the items whose holder the server has not mentioned for a while.
    pub(super) fn forget_orphans(&mut self) {
        let (now, [warning, end]) = (self.world.time(), HOLDER_WAITS);
        let mut overdue = Vec::new();
        for (&item, hold) in &mut self.holds.by_item {
            let is_known = self.objects.get(&hold.holder).is_some_and(|it| !it.is_deleted());
            hold.orphaned_at = (!is_known).then(|| hold.orphaned_at.unwrap_or(now));
            overdue.extend(
                hold.orphaned_at.map(|then| (item, now - then)).filter(|it| it.1 >= warning),
            );
        }
        for (item, waited) in overdue {
            self.holds.warn_once(item, "the server has not sent its holder");
            if waited >= end {
                self.forget_items_of(item);
                self.release(item);
                self.objects.remove(&item);
            }
        }
    }
}

impl Saved for Holds {
    fn save(&self, to: &mut Writer) {
        let Self { by_item, warnings, by_holder: _ } = self;
        to.put(by_item).put(warnings);
    }

    fn load(from: &mut Reader) -> acmotion::Result<Self> {
        let (by_item, warnings): (BTreeMap<_, Hold>, VecDeque<_>) = from.get()?;
        from.require(warnings.len() <= MAX_WARNINGS, "there are too many warnings")?;
        let by_holder = by_item.iter().map(|(&item, hold)| (hold.holder, item)).collect();
        let holds = Self { by_item, by_holder, warnings };
        // The items of a loop are in the family of no outermost holder.
        let holders = holds.by_item.values().map(|hold| hold.holder);
        let outermost: BTreeSet<_> = holders.filter(|&it| holds.get(it).is_none()).collect();
        let held: usize = outermost.into_iter().map(|it| holds.family(it).len() - 1).sum();
        from.require(held == holds.by_item.len(), "objects hold each other in a loop")?;
        Ok(holds)
    }
}

saved_structs! {
    Hold { holder, location, body, orphaned_at, has_warned };
}
