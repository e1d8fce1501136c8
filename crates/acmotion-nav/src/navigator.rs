use std::fmt;
use std::mem::replace;

use acmotion::{Position, World};

use crate::find::Finder;
use crate::finite::finite;
use crate::follow::KnownGaits;
use crate::locate::Sprawl;
use crate::scene::Scene;
use crate::{Error, Fixture, FixtureKind, Moves, Result, Walker};

/// Checks routes, finds them and aims jumps, for one walker in one world.
///
/// It also plans for any number of [followers](crate::Follower), with one graph for each size of
/// body.
///
/// It keeps what it learns of the map, so keep it between queries. What it has learned makes it
/// faster, and never changes an answer. It does not see later changes to the world that it was made
/// from. For several threads, give each a clone.
#[derive(Clone)]
pub struct Navigator {
    pub(crate) scene: Scene,
    pub(crate) gaits: KnownGaits,
    pub(crate) sprawl: Sprawl,
    finders: Vec<Finder>,
    moves: Moves,
    budget: u32,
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
        let (gaits, sprawl, finders, moves) = Default::default();
        Ok(Self { scene, gaits, sprawl, finders, moves, budget: Self::DEFAULT_BUDGET })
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

    /// Sets what routes and followers may take besides walks. A drop is from 0 to 1,000 m.
    pub fn set_moves(&mut self, moves: Moves) -> Result<()> {
        if !(0.0..=1000.0).contains(&moves.drop) {
            return Err(Error::Invalid(format!(
                "a drop must be from 0 to 1000 m, not {}",
                moves.drop
            )));
        }
        self.moves = moves;
        Ok(())
    }

    /// The fixture with this index, unless it was removed.
    pub fn fixture(&self, index: usize) -> Option<&Fixture> {
        self.scene.home(index).ok().map(|_| &self.scene.fixtures[index])
    }

    /// Adds a fixture, and gives its index: the lowest that is not in use. The navigator forgets
    /// only what lies near the fixture. A number that is not finite is [`Error::Invalid`].
    pub fn add_fixture(&mut self, fixture: Fixture) -> Result<usize> {
        finite("position", fixture.position)?;
        finite("scale", fixture.scale)?;
        let index = self.scene.add(fixture, None)?;
        self.forget_around(index)?;
        Ok(index)
    }

    /// Puts a fixture elsewhere. It keeps its index. A number that is not finite is
    /// [`Error::Invalid`], and the fixture stays where it was.
    pub fn move_fixture(&mut self, index: usize, position: Position) -> Result<()> {
        let position = finite("position", position)?;
        self.remove_fixture(index)?;
        let fixture = self.scene.fixtures[index];
        self.scene.add(Fixture { position, ..fixture }, Some(index))?;
        self.forget_around(index)
    }

    /// Takes a fixture out. The others keep their indices.
    pub fn remove_fixture(&mut self, index: usize) -> Result<()> {
        self.forget_around(index)?;
        self.scene.remove(index)
    }

    /// Builds the graph for walkers of one size now, so that no tick has to: all that they can reach
    /// on foot from `place` without going more than `metres` from it. Both must be finite.
    pub fn prepare(&mut self, walker: Walker, place: Position, metres: f32) -> Result<()> {
        let (place, metres) = (finite("place", place)?, finite("metres", metres)?);
        walker.skills.validate()?;
        self.with_finder(walker, |finder, scene| match scene.footing(place)? {
            Some(place) => finder.prepare(scene, place, metres),
            None => Err(acmotion::Error::NoRoom(place).into()),
        })
    }

    fn forget_around(&mut self, index: usize) -> Result<()> {
        let home = self.scene.home(index)?;
        // A fixture that cannot be placed alters nothing.
        if !self.finders.is_empty()
            && let Some(extent) = self.scene.extent(index)?
        {
            let Fixture { position, kind, .. } = self.scene.fixtures[index];
            for finder in &mut self.finders {
                finder.forget(home, &position, extent, kind != FixtureKind::Door);
            }
        }
        Ok(())
    }

    /// Runs a query for any walker, with the finder of its size.
    pub(crate) fn with_finder<T>(
        &mut self,
        walker: Walker,
        query: impl FnOnce(&mut Finder, &mut Scene) -> Result<T>,
    ) -> Result<T> {
        let Self { scene, finders, moves, budget, .. } = self;
        let size = (walker.setup, walker.scale);
        let index = finders.iter().position(|it| it.size == size).unwrap_or(finders.len());
        if index == finders.len() {
            finders.push(Finder::new(size, walker.mover(&scene.map)?, *moves, *budget));
        }
        let finder = &mut finders[index];
        finder.refresh(*moves, *budget);
        let own = (replace(&mut scene.walker, walker), replace(&mut scene.mover, finder.mover));
        let answer = query(finder, scene);
        (scene.walker, scene.mover) = own;
        answer
    }
}

impl fmt::Debug for Navigator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut navigator = f.debug_struct("Navigator");
        navigator.field("walker", &self.scene.walker).field("budget", &self.budget);
        navigator.finish_non_exhaustive()
    }
}
