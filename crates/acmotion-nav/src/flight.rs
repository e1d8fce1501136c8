//! One jump from rest, made by a real body.

use acmotion::{BodyId, EventKind, Hold, Obstacle, Position, Response, World};

use crate::scene::TrialWorld;
use crate::{JumpCommand, Result, Walker};

/// The longest flight or slide that is followed, in seconds.
const LONGEST: f32 = 20.0;

/// A jump up to where the body first stands again.
pub(crate) struct Flight {
    /// The take-off, and then each tick's position.
    pub path: Vec<Position>,
    pub has_landed: bool,
    /// The first thing that the body hit in the air, and where the body then was.
    pub obstacle: Option<(Obstacle, Position)>,
    /// The bodies that it touched.
    pub touched: Vec<BodyId>,
    world: World,
    body: BodyId,
    tick: f32,
}

impl Flight {
    /// Takes off at the keys' full speed and lets them go, as a bot does.
    /// `None` if the walker cannot take off.
    pub fn new(
        setting: &TrialWorld,
        walker: Walker,
        from: Position,
        jump: &JumpCommand,
        tick: f32,
    ) -> Result<Option<Self>> {
        let mut world = setting.world.clone();
        let start = jump.heading.map_or(from, |it| from.with_heading((it % 360.0) as f32));
        let id = match world.spawn(walker.body().at(start.into())) {
            Err(acmotion::Error::NoRoom(_)) => return Ok(None),
            spawned => spawned?,
        };
        let mut body = world.body_mut(id)?;
        body.explain(true);
        let keys = jump.forward.into_iter().chain(jump.sidestep);
        for key in keys.clone() {
            body.press(key, if jump.shift { Hold::Default } else { Hold::Run })?;
        }
        let path = vec![body.position()];
        if !body.jump(jump.extent())? {
            return Ok(None);
        }
        for key in keys {
            body.release(key)?;
        }
        let (has_landed, obstacle, touched) = (false, None, Vec::new());
        let mut flight = Self { path, has_landed, obstacle, touched, world, body: id, tick };
        for _ in 0..(LONGEST / tick) as u32 {
            flight.step()?;
            let body = flight.world.body(id)?;
            flight.has_landed = body.on_ground();
            if flight.has_landed {
                break;
            }
            let hit = body.last_sweep().iter().find(|step| {
                step.obstacle.is_some()
                    && !matches!(step.response, Response::Landed | Response::PassedThrough)
            });
            flight.obstacle =
                flight.obstacle.or(hit.and_then(|step| Some((step.obstacle?, body.position()))));
        }
        Ok(Some(flight))
    }

    /// Where the body is now.
    pub fn end(&self) -> Position {
        self.path[self.path.len() - 1]
    }

    /// Follows the body until it has stopped sliding.
    pub fn come_to_rest(&mut self) -> Result<()> {
        for _ in 0..(LONGEST / self.tick) as u32 {
            let before = self.end();
            self.step()?;
            self.has_landed = self.world.body(self.body)?.on_ground();
            if self.has_landed && before.distance_to(&self.end()) < 1e-3 {
                break;
            }
        }
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        self.world.tick(self.tick)?;
        self.path.push(self.world.position(self.body)?);
        self.touched.extend(self.world.events().iter().filter_map(|event| match event.kind {
            EventKind::Touched { other, .. } => Some(other),
            _ => None,
        }));
        Ok(())
    }
}
