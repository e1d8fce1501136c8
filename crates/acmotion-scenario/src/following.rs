//! The bodies of a run that find their own way.

use std::sync::{Arc, Mutex, PoisonError};

use acmotion::{Body, BodyId, Goal, World};
use acmotion_nav::{Fixture, FixtureKind, FollowEvent, Follower, Navigator, Result, Walker};

use crate::{Actor, Kind};

#[derive(Clone, Default)]
pub(crate) struct Following {
    /// In the order of their bodies' handles.
    followers: Vec<Follower>,
    /// What each follower was told.
    orders: Vec<(Goal, Option<f32>)>,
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

    /// Sends a body to a goal. One that is already on its way there carries on.
    pub fn go_to(&mut self, body: BodyId, goal: Goal, distance: Option<f32>) -> Result<()> {
        let follower = Follower::new(body, goal);
        let follower = distance.map_or(Ok(follower.clone()), |it| follower.with_distance(it))?;
        match self.place_of(body) {
            Ok(at) if self.orders[at] == (goal, distance) && !self.followers[at].is_done() => {}
            Ok(at) => (self.followers[at], self.orders[at]) = (follower, (goal, distance)),
            Err(at) => {
                self.followers.insert(at, follower);
                self.orders.insert(at, (goal, distance));
            }
        }
        Ok(())
    }

    pub fn stop(&mut self, body: BodyId, world: &mut World) -> Result<()> {
        self.place_of(body).map_or(Ok(()), |at| self.followers[at].stop(world))
    }

    pub fn follower(&self, body: BodyId) -> Option<&Follower> {
        self.place_of(body).ok().map(|at| &self.followers[at]).filter(|it| !it.is_done())
    }

    /// Presses every follower's keys, and gives their events.
    pub fn update(&mut self, world: &mut World) -> Result<Vec<(BodyId, FollowEvent)>> {
        let Some(first) = self.followers.first() else { return Ok(Vec::new()) };
        let mut map = self.map.lock().unwrap_or_else(PoisonError::into_inner);
        let Map { fixtures, navigator } = &mut *map;
        let navigator = match navigator {
            Some(navigator) => navigator,
            None => {
                let walker = Walker::of(world.body(first.body())?)?;
                navigator.insert(Navigator::with_fixtures(world, walker, fixtures.clone())?)
            }
        };
        let events = Follower::update_all(&mut self.followers, navigator, world)?;
        Ok(events.into_iter().map(|(at, event)| (self.followers[at].body(), event)).collect())
    }

    fn place_of(&self, body: BodyId) -> Result<usize, usize> {
        self.followers.binary_search_by_key(&body, Follower::body)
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
