//! A scenario or a capture in progress, behind one face.

use acmotion::{Body, BodyId, Position, World};
use acmotion_net::Replay;
use acmotion_scenario::{Command, Runner};

use crate::{Error, Result};

#[derive(Clone)]
pub enum Run {
    Scenario(Box<Runner>),
    Capture(Box<Replay>),
}

impl Run {
    pub fn world(&self) -> &World {
        match self {
            Self::Scenario(runner) => runner.world(),
            Self::Capture(replay) => replay.world(),
        }
    }

    /// The seconds in a tick.
    pub fn dt(&self) -> f64 {
        match self {
            Self::Scenario(runner) => runner.scenario().dt,
            Self::Capture(_) => Replay::TICK,
        }
    }

    /// How many ticks are still to play. A capture skips long silences, so it may have fewer.
    pub fn ticks_left(&self) -> u32 {
        match self {
            Self::Scenario(runner) => runner.scenario().ticks.saturating_sub(runner.tick()),
            Self::Capture(replay) if replay.is_done() => 0,
            Self::Capture(replay) => {
                ((replay.duration() - replay.time()) / Replay::TICK).round().max(1.0) as u32
            }
        }
    }

    /// Plays a tick. `commands` are for a scenario's first body.
    pub fn step(&mut self, commands: &[Command]) -> Result<()> {
        match self {
            Self::Scenario(runner) => {
                let commands: Vec<_> =
                    commands.iter().map(|command| (0, command.clone())).collect();
                runner.step_with(&commands).map_err(Error::run)
            }
            Self::Capture(replay) => replay.step().map(drop).map_err(Error::run),
        }
    }

    /// Has a body keep the reasons for its sweeps, which changes no result. In a replay all do.
    pub fn explain(&mut self, id: BodyId) {
        if let Self::Scenario(runner) = self
            && let Ok(mut body) = runner.world_mut().body_mut(id)
        {
            body.explain(true);
        }
    }

    /// The body that the camera follows unless another is chosen.
    pub fn lead(&self) -> Option<BodyId> {
        let player = match self {
            Self::Scenario(_) => None,
            Self::Capture(replay) => {
                replay.mirror().player().and_then(|id| replay.mirror().body_of(id))
            }
        };
        player.or_else(|| self.world().bodies().next().map(|body| body.id()))
    }

    /// A body's name in its scenario, or its object's id in the capture.
    pub fn name(&self, id: BodyId) -> Option<String> {
        match self {
            Self::Scenario(runner) => Some(runner.name(runner.index_of(id)?).to_owned()),
            Self::Capture(replay) => Some(replay.mirror().object_of(id)?.to_string()),
        }
    }

    /// Where a body is, as its scenario or capture would put it. On level ground the world differs.
    pub fn location(&self, body: &Body) -> Position {
        let own = match self {
            Self::Scenario(_) => None,
            Self::Capture(replay) => {
                replay.mirror().object_of(body.id()).and_then(|it| replay.predicted(it))
            }
        };
        own.unwrap_or(body.position())
    }

    /// Where a capture last said that a body was.
    pub fn report(&self, id: BodyId) -> Option<Position> {
        match self {
            Self::Scenario(_) => None,
            Self::Capture(replay) => replay.last_report(replay.mirror().object_of(id)?),
        }
    }
}
