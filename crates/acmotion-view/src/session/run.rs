//! A scenario or a capture in progress, behind one face.

use acmotion::{Body, BodyId, BodyKind, Motion, Poses, Position, Surface, SweepStep, World};
use acmotion_net::{Ground, Object, ObjectId, Replay};
use acmotion_scenario::{Actor, Command, Runner};
use acmotion_text::printable;

use super::recording::hunt;
use crate::{Error, Result};

/// A label shows so many characters of the name that a server gave.
const MAX_NAME: usize = 40;

#[derive(Clone)]
pub enum Run {
    Scenario(Box<Runner>),
    Capture(Box<Replay>, Ground),
}

impl Run {
    pub fn world(&self) -> &World {
        match self {
            Self::Scenario(runner) => runner.world(),
            Self::Capture(replay, _) => replay.world(),
        }
    }

    /// The seconds in a tick.
    pub fn dt(&self) -> f64 {
        match self {
            Self::Scenario(runner) => runner.scenario().dt,
            Self::Capture(..) => Replay::TICK,
        }
    }

    /// How long a body may wait between its steps. A scenario's ticks gather, as the game's frames do.
    pub fn idle_seconds(&self) -> f64 {
        match self {
            Self::Scenario(_) => (Poses::ADVANCE_DELAY / self.dt()).floor() * self.dt(),
            Self::Capture(..) => 0.0,
        }
    }

    /// Whether its bodies only stand in for a capture's objects, and its cells are not the capture's.
    pub fn is_levelled(&self) -> bool {
        matches!(self, Self::Capture(_, Ground::Level))
    }

    /// What a capture's mirror could not show.
    pub fn warnings(&self) -> Vec<&str> {
        match self {
            Self::Scenario(_) => Vec::new(),
            Self::Capture(replay, _) => replay.mirror().warnings().collect(),
        }
    }

    /// The capture's object that a body stands for.
    pub fn object(&self, id: BodyId) -> Option<&Object> {
        let Self::Capture(replay, _) = self else { return None };
        replay.mirror().object(replay.mirror().object_of(id)?)
    }

    /// How many ticks are still to play. A capture skips long silences, so it may have fewer.
    pub fn ticks_left(&self) -> u32 {
        match self {
            Self::Scenario(runner) => runner.scenario().ticks.saturating_sub(runner.tick()),
            Self::Capture(replay, _) if replay.is_done() => 0,
            Self::Capture(replay, _) => {
                ((replay.duration() - replay.time()) / Replay::TICK).round().max(1.0) as u32
            }
        }
    }

    /// Plays a tick. `commands` are for a scenario's first body, and `hunters` enter and go after it.
    pub fn step(&mut self, commands: &[Command], hunters: &[Actor]) -> Result<()> {
        match self {
            Self::Scenario(runner) => {
                let mut commands: Vec<_> =
                    commands.iter().map(|command| (0, command.clone())).collect();
                for hunter in hunters {
                    commands.push((runner.scenario().bodies.len(), hunt(runner.scenario())));
                    runner.admit(hunter.clone());
                }
                runner.step_with(&commands).map_err(Error::run)
            }
            Self::Capture(replay, _) => replay.step().map(drop).map_err(Error::run),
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
            Self::Capture(replay, _) => {
                replay.mirror().player().and_then(|id| replay.mirror().body_of(id))
            }
        };
        player.or_else(|| self.world().bodies().find(|body| !body.is_held()).map(Body::id))
    }

    /// A body's name in its scenario, or its object's id in the capture.
    pub fn name(&self, id: BodyId) -> Option<String> {
        match self {
            Self::Scenario(runner) => Some(runner.name(runner.index_of(id)?).to_owned()),
            Self::Capture(..) => Some(self.object(id)?.id().to_string()),
        }
    }

    /// What to call a body on the screen: its name, or in a capture its name or kind, and its id.
    pub fn label(&self, body: &Body) -> String {
        let name = printable(self.name(body.id()).unwrap_or("a spawn".into())).to_string();
        let Self::Capture(replay, _) = self else { return name };
        let id: Option<ObjectId> = self.object(body.id()).map(Object::id);
        let kind = match body.kind() {
            _ if id == replay.mirror().player() => "recorder",
            BodyKind::Player => "player",
            BodyKind::Creature if body.motion_state().forward == Motion::DEAD => "dead creature",
            BodyKind::Creature => "creature",
            BodyKind::Missile => "missile",
            _ => "object",
        };
        match self.object(body.id()).and_then(Object::name) {
            Some(own) => {
                format!("{} {name}", printable(own.chars().take(MAX_NAME).collect::<String>()))
            }
            None => format!("{kind} {name}"),
        }
    }

    /// A step of a sweep in words, with no body or cell that is only the engine's.
    pub fn describe(&self, step: &SweepStep) -> String {
        let mut text = step.to_string();
        let Some(obstacle) = step.obstacle else { return text };
        if self.is_levelled() {
            text = text.replace(&format!(" in cell {}", obstacle.cell), "");
        }
        let Surface::Body(id) = obstacle.surface else { return text };
        let label = self.world().body(id).map_or("one who has left".into(), |it| self.label(it));
        text.replacen(&id.to_string(), &label, 1)
    }

    /// Where a body is, as its scenario or capture would put it. On level ground that is known only
    /// once the capture has reported it.
    pub fn location(&self, body: &Body) -> Option<Position> {
        match self {
            Self::Capture(replay, Ground::Level) => replay.predicted(self.object(body.id())?.id()),
            _ => Some(body.position()),
        }
    }

    /// Where a capture last said that a body was.
    pub fn report(&self, id: BodyId) -> Option<Position> {
        match self {
            Self::Scenario(_) => None,
            Self::Capture(replay, _) => replay.last_report(replay.mirror().object_of(id)?),
        }
    }
}
