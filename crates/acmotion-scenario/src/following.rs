//! The bodies of a run that find their own way.

use std::sync::{Arc, Mutex, PoisonError};

use acmotion::{Body, BodyId, World};
use acmotion_nav::{Fixture, FixtureKind, FollowEvent, Followers, Navigator, Result, Walker};

use crate::{Actor, Kind};

#[derive(Clone, Default)]
pub(crate) struct Following {
    pub followers: Followers,
    map: Arc<Mutex<Map>>,
}

/// What a navigator has learned changes no result, so snapshots of a run share one.
#[derive(Default)]
struct Map {
    fixtures: Vec<Fixture>,
    navigator: Option<Navigator>,
}

impl Following {
    /// Takes the scenario's actors with their bodies as they have entered.
    pub fn new<'a>(cast: impl Iterator<Item = (&'a Actor, &'a Body)>) -> Self {
        let fixtures = cast.filter_map(|(actor, body)| fixture(actor, body)).collect();
        Self { map: Arc::new(Mutex::new(Map { fixtures, navigator: None })), ..Self::default() }
    }

    /// Presses every follower's keys, and gives their events.
    pub fn update(&mut self, world: &mut World) -> Result<&[(BodyId, FollowEvent)]> {
        let Some(first) = self.followers.iter().next() else { return Ok(&[]) };
        let mut map = self.map.lock().unwrap_or_else(PoisonError::into_inner);
        let Map { fixtures, navigator } = &mut *map;
        let navigator = match navigator {
            Some(navigator) => navigator,
            None => {
                let walker = Walker::of(world.body(first.body())?)?;
                navigator.insert(Navigator::with_fixtures(world, walker, fixtures.clone())?)
            }
        };
        self.followers.update(navigator, world)?;
        Ok(self.followers.events())
    }
}

/// An object with motions counts as a door, and one that will never move as a part of the map.
fn fixture(actor: &Actor, body: &Body) -> Option<Fixture> {
    let stays = actor.script.is_empty() && (body.on_ground() || !actor.gravity);
    let kind = match actor.kind {
        Kind::Object if actor.motion_table.is_some() => FixtureKind::Door,
        Kind::Object if stays && !actor.ethereal => FixtureKind::Object,
        _ => return None,
    };
    Some(Fixture::new(kind, actor.setup, body.position()).with_scale(actor.scale))
}
