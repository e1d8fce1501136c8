//! A pack that follows a player upstairs, and one follower of its own on a route.

use acmotion::{BodyDef, BodyKind, MotionTableId, Position, SetupId, World};
use acmotion_nav::{Action, Follower, Followers, Mode, Navigator, Node, Route, Walker};

use crate::{DT, Recipe, Result, Scene, empty_world, field, nth};

pub const RECIPE: Recipe = Recipe {
    name: "followers",
    begin: || Box::new(Chase::begin().unwrap()),
    empty: || Box::new(Chase::empty()),
    sampled: &[1, 70],
};

const OUTSIDE: &str = "0xA9B40013 [60.72 50 100.005]";
const UPSTAIRS: &str = "0xA9B40105 [60.72 60.56 103.625]";

struct Chase {
    world: World,
    navigator: Navigator,
    pack: Followers,
    patrol: Follower,
}

impl Chase {
    fn empty() -> Self {
        let world = empty_world();
        let navigator = Navigator::new(&world, Walker::HUMAN).unwrap();
        Self { world, navigator, pack: Followers::default(), patrol: Follower::new(nth(0), nth(0)) }
    }

    fn begin() -> Result<Self> {
        let mut chase = Self::empty();
        let prey = chase.world.spawn(BodyDef::human().at(OUTSIDE.parse()?))?;
        chase.pack.insert(Follower::new(prey, UPSTAIRS.parse::<Position>()?));
        let monster = BodyDef::new(BodyKind::Creature, SetupId::HUMAN);
        let monster = monster.motion_table(MotionTableId::HUMAN);
        for _ in 0..4 {
            let hunter = chase.world.spawn(monster.clone().at(OUTSIDE.parse()?))?;
            chase.pack.insert(Follower::new(hunter, prey).with_distance(0.8)?);
        }
        let jump = Action::Jump { heading: 90.0, shift: true, ms: 300.0 };
        let tasks = [Action::Point, Action::Pause(300.0), jump, Action::Chat("hello".into())];
        let nodes = tasks.map(|action| Node::new(field(0.0, 4.0).into(), action));
        let guard = chase.world.spawn(monster.at(field(0.0, 0.0).into()))?;
        chase.patrol =
            Follower::along(guard, &Route::new(Mode::Circular, nodes), &chase.navigator)?;
        Ok(chase)
    }
}

impl Scene for Chase {
    fn tick(&mut self, tick: u32) -> Result<String> {
        let Self { world, navigator, pack, patrol } = self;
        if tick.is_multiple_of(50) {
            patrol.resume();
        }
        pack.update(navigator, world)?;
        let event = patrol.update(navigator, world)?;
        world.tick(DT)?;
        Ok(format!("{:?} {event:?}", pack.events()))
    }

    fn save(&self) -> Vec<Vec<u8>> {
        vec![self.world.save(), self.pack.save(), self.patrol.save()]
    }

    fn load(&mut self, states: &[Vec<u8>]) -> Result {
        self.world.load(&states[0])?;
        self.pack.load(&states[1])?;
        self.patrol = Follower::from_saved(&states[2])?;
        Ok(())
    }

    fn world(&self) -> &World {
        &self.world
    }
}
