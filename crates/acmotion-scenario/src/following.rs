//! The bodies of a run that find their own way, and the objects that they find it round.

use std::sync::{Arc, Mutex, PoisonError};

use acmotion::{Body, BodyId, Position, World};
use acmotion_nav::{Fixture, FixtureKind, FollowEvent, Followers, Navigator, Result, Walker};

use crate::{Actor, Kind};

#[derive(Clone, Default)]
pub(crate) struct Following {
    pub followers: Followers,
    /// In order of entry, which gives each its index in the navigator.
    pub fixtures: Arc<Vec<Placed>>,
    /// With the fixtures that it was made for. What it has learned changes no result, so snapshots of
    /// a run share it.
    navigator: Arc<Mutex<Option<Known>>>,
}

/// A body that is a fixture, as it entered.
#[derive(Clone, Copy)]
pub(crate) struct Placed {
    /// The body's index in the scenario.
    pub actor: u32,
    pub position: Position,
    /// Whether a step may have moved it since, so that it is no fixture any more.
    pub is_loose: bool,
}

struct Known {
    fixtures: Arc<Vec<Placed>>,
    navigator: Navigator,
}

impl Following {
    /// An object with motions counts as a door, and a solid one at rest as a part of the map.
    pub fn enter(&mut self, index: usize, actor: &Actor, body: &Body) {
        let stays = !actor.ethereal && (body.on_ground() || !actor.gravity);
        if actor.kind == Kind::Object && (is_door(actor) || stays) {
            let placed = Placed { actor: index as u32, position: body.position(), is_loose: false };
            Arc::make_mut(&mut self.fixtures).push(placed);
        }
    }

    /// The body with this index takes a step of its script.
    pub fn loosen(&mut self, index: usize, actor: &Actor) {
        if let Ok(at) = self.fixtures.binary_search_by_key(&(index as u32), |placed| placed.actor)
            && !(is_door(actor) || self.fixtures[at].is_loose)
        {
            Arc::make_mut(&mut self.fixtures)[at].is_loose = true;
        }
    }

    /// Presses every follower's keys, and gives their events.
    pub fn update(
        &mut self,
        cast: &[Actor],
        world: &mut World,
    ) -> Result<&[(BodyId, FollowEvent)]> {
        let Some(first) = self.followers.iter().next() else { return Ok(&[]) };
        let mut known = self.navigator.lock().unwrap_or_else(PoisonError::into_inner);
        let Known { navigator, .. } = match &mut *known {
            Some(known) if Arc::ptr_eq(&known.fixtures, &self.fixtures) => known,
            stale => {
                let walker = Walker::of(world.body(first.body())?)?;
                let fixtures = self.fixtures.iter().map(|placed| placed.fixture(cast)).collect();
                let mut navigator = Navigator::with_fixtures(world, walker, fixtures)?;
                for (index, _) in self.fixtures.iter().enumerate().filter(|(_, it)| it.is_loose) {
                    navigator.remove_fixture(index)?;
                }
                stale.insert(Known { fixtures: Arc::clone(&self.fixtures), navigator })
            }
        };
        self.followers.update(navigator, world)?;
        Ok(self.followers.events())
    }
}

impl Placed {
    fn fixture(&self, cast: &[Actor]) -> Fixture {
        let actor = &cast[self.actor as usize];
        let kind = if is_door(actor) { FixtureKind::Door } else { FixtureKind::Object };
        Fixture::new(kind, actor.setup, self.position).with_scale(actor.scale)
    }
}

fn is_door(actor: &Actor) -> bool {
    actor.motion_table.is_some()
}
