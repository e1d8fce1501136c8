//! A referee whose player runs, jumps, slows down, cheats and is put back.

use acmotion::{BodyDef, Hold, Motion, Mover, Position, Referee, Skills, Vec3, World};

use crate::{DT, Recipe, Result, Scene, empty_world, field, nth};

pub const RECIPE: Recipe = Recipe {
    name: "referee",
    begin: || Box::new(Reports::begin().unwrap()),
    empty: || Box::new(Reports::empty()),
    sampled: &[30],
};

struct Reports {
    world: World,
    referee: Referee,
}

impl Reports {
    fn empty() -> Self {
        let referee = Referee::new(&Mover::sphere(1.0), Skills::default(), 0.0, field(50.0, 0.0));
        Self { world: empty_world(), referee: referee.unwrap() }
    }

    fn begin() -> Result<Self> {
        let (mut world, skills) = (empty_world(), Skills::new(200, 200));
        let player = world.spawn(BodyDef::human().skills(skills).at(field(0.0, 0.0).into()))?;
        world.body_mut(player)?.press(Motion::WALK_FORWARD, Hold::Run)?;
        let referee = Referee::new(&world.body(player)?.mover(), skills, 0.0, field(0.0, 0.0))?;
        Ok(Self { world, referee: referee.with_lateness(0.2)? })
    }
}

impl Scene for Reports {
    fn tick(&mut self, tick: u32) -> Result<String> {
        let (Self { world, referee }, player) = (self, nth(0));
        world.tick(DT)?;
        let (now, mut report) = (world.time(), world.position(player)?);
        match tick % 80 {
            18 => _ = world.body_mut(player)?.jump(0.6)?,
            20 => referee.door_closed(now, nth(7))?,
            25 => {
                world.body_mut(player)?.set_skills(Skills::new(100, 200))?;
                referee.set_skills(now, Skills::new(100, 200))?;
            }
            70.. => report = Position { origin: report.origin + Vec3::X * 20.0, ..report },
            _ => {}
        }
        if !tick.is_multiple_of(3) {
            return Ok(String::new());
        }
        let ruling = referee.judge(world, now, report)?;
        if !ruling.is_accepted() {
            world.body_mut(player)?.teleport(ruling.position.into())?;
            referee.teleport(now, ruling.position)?;
        }
        Ok(format!("{ruling:?} {referee:?}"))
    }

    fn save(&self) -> Vec<Vec<u8>> {
        vec![self.world.save(), self.referee.save()]
    }

    fn load(&mut self, states: &[Vec<u8>]) -> Result {
        self.world.load(&states[0])?;
        self.referee = Referee::from_saved(&states[1])?;
        Ok(())
    }

    fn world(&self) -> &World {
        &self.world
    }
}
