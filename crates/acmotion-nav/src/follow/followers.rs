//! Many followers, within one budget.

use acmotion::saving::{self, Kind};
use acmotion::{BodyId, World, saved_structs};

use super::{FollowEvent, Follower, shared_work};
use crate::{Navigator, Result};

/// The followers of a world, at most one for each body. They share one budget for planning in each
/// tick, and take turns to have it first. Like a [`Follower`], this is plain data.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Followers {
    /// In the order of their bodies' handles. None is done.
    all: Vec<Follower>,
    /// Those of the last update.
    events: Vec<(BodyId, FollowEvent)>,
}

impl Followers {
    /// Takes a follower in place of any that its body had. If that one has the same place or target
    /// and the same distance, it carries on instead, so an order may be given again at any rate.
    pub fn insert(&mut self, follower: Follower) {
        match self.index_of(follower.body) {
            _ if follower.is_done() => {}
            Ok(index) if self.all[index].has_same_order(&follower) => {}
            Ok(index) => self.all[index] = follower,
            Err(index) => self.all.insert(index, follower),
        }
    }

    /// A body's follower, until it is [done](Follower::is_done).
    pub fn get(&self, body: BodyId) -> Option<&Follower> {
        self.index_of(body).ok().map(|index| &self.all[index])
    }

    /// Every follower that is not done, in the order of their bodies' handles.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Follower> {
        self.all.iter()
    }

    /// [Resumes](Follower::resume) a body's follower, if it has one.
    pub fn resume(&mut self, body: BodyId) {
        self.index_of(body).into_iter().for_each(|index| self.all[index].resume());
    }

    /// [Stops](Follower::stop) a body's follower, if it has one.
    pub fn stop(&mut self, body: BodyId, world: &mut World) -> Result<()> {
        self.index_of(body).map_or(Ok(()), |index| self.all.remove(index).stop(world))
    }

    /// [Updates](Follower::update) every follower, and drops those that are done.
    pub fn update(&mut self, navigator: &mut Navigator, world: &mut World) -> Result<()> {
        let (count, mut work) = (self.all.len(), shared_work(self.all.len()));
        let turn = world.time().to_bits().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        let first = turn.checked_rem(count as u64).unwrap_or(0) as usize;
        self.events.clear();
        for index in (first..count).chain(0..first) {
            let follower = &mut self.all[index];
            if let Some(event) = follower.update_within(navigator, world, &mut work)? {
                self.events.push((follower.body, event));
            }
        }
        self.events.sort_unstable_by_key(|&(body, _)| body);
        // A follower that becomes done has an event.
        if !self.events.is_empty() {
            self.all.retain(|follower| !follower.is_done());
        }
        Ok(())
    }

    /// The events of the last update, each with its follower's body and in that order.
    pub fn events(&self) -> &[(BodyId, FollowEvent)] {
        &self.events
    }

    /// Every follower and the last events, as bytes. Save their [world](World::save) between the
    /// same two ticks. A navigator is only a cache, and needs no saving.
    pub fn save(&self) -> Vec<u8> {
        saving::write(Kind::Followers, |to| _ = to.put(self))
    }

    /// Replaces the followers with those that were [saved](Self::save). They go on bit for bit in the
    /// world that was saved with them, with any navigator that has the same fixtures and settings.
    ///
    /// # Errors
    /// [`acmotion::Error::Load`] if the bytes are cut short, damaged or of a later version. The
    /// followers are then as they were.
    pub fn load(&mut self, bytes: &[u8]) -> Result<()> {
        *self = saving::read(bytes, Kind::Followers, |from| from.get())?;
        Ok(())
    }

    fn index_of(&self, body: BodyId) -> Result<usize, usize> {
        self.all.binary_search_by_key(&body, Follower::body)
    }
}

saved_structs! {
    Followers { all, events } if |followers| followers.all.is_sorted_by(|a, b| a.body < b.body);
}
