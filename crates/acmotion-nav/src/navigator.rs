use std::fmt;

use acmotion::World;

use crate::find::Finder;
use crate::scene::Scene;
use crate::{Fixture, Result, Walker};

/// Checks routes, finds them and aims jumps, for one walker in one world.
///
/// It keeps what it learns of the map, so keep it between queries. It does not see later changes to
/// the world that it was made from. For several threads, give each a clone.
#[derive(Clone)]
pub struct Navigator {
    pub(crate) scene: Scene,
    pub(crate) finder: Finder,
    pub(crate) budget: u32,
}

impl Navigator {
    /// How many places a search visits before it gives up, unless [`Self::set_budget`] is called.
    pub const DEFAULT_BUDGET: u32 = 500_000;

    /// Takes the map of `world`, and none of its bodies. Nothing of the map is read yet.
    pub fn new(world: &World, walker: Walker) -> Result<Self> {
        Self::with_fixtures(world, walker, Vec::new())
    }

    /// As [`Self::new`], with doors and solid things. Answers name them by their index.
    ///
    /// Each is placed when a query first comes near it, so those of a whole server are not too many.
    pub fn with_fixtures(world: &World, walker: Walker, fixtures: Vec<Fixture>) -> Result<Self> {
        let scene = Scene::new(world, walker, fixtures)?;
        Ok(Self { finder: Finder::new(&scene), scene, budget: Self::DEFAULT_BUDGET })
    }

    /// Sets how many places each search may visit. Places are a body's radius apart near obstacles,
    /// and up to 8 m apart in the open.
    pub fn set_budget(&mut self, places: u32) {
        self.budget = places;
    }

    /// The fixtures that queries have come near and had to leave out, each with its index and why.
    pub fn unplaced_fixtures(&self) -> &[(usize, acmotion::Error)] {
        &self.scene.unplaced
    }
}

impl fmt::Debug for Navigator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut navigator = f.debug_struct("Navigator");
        navigator.field("walker", &self.scene.walker).field("budget", &self.budget);
        navigator.finish_non_exhaustive()
    }
}
