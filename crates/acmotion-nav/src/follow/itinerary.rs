//! A route as a follower goes through it.

use acmotion::saving::{unchecked, within};
use acmotion::{Position, saved_enums, saved_structs};

use crate::finite::finite;
use crate::{Action, Error, Gait, JumpCommand, Leap, Mode, Navigator, Result, Route};

/// What a node asks of a follower.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum NodeTask {
    Go(Position),
    /// In seconds.
    Pause(f64),
    Jump(Leap),
    /// Only the follower's owner can carry the node out.
    Tell,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Itinerary {
    /// One for each node.
    tasks: Vec<NodeTask>,
    mode: Mode,
    /// How many tasks have been begun, over all rounds.
    begun: u64,
}

impl Itinerary {
    pub fn new(route: &Route, navigator: &Navigator) -> Result<Self> {
        if route.mode == Mode::Follow {
            return Err(Error::Invalid("the route follows someone: follow that body".into()));
        }
        let nodes = route.nodes.iter().zip(navigator.locate(route)?).enumerate();
        let tasks = nodes.map(|(index, (node, position))| {
            let finite = |what, it| finite(format_args!("node {}'s {what}", index + 1), it);
            if let Action::Jump { heading, ms, .. } = node.action {
                finite("heading", heading)?;
                finite("charge", ms)?;
            }
            Ok(match node.action {
                _ if node.is_point() => NodeTask::Go(position.ok_or(Error::OffTheMap(index))?),
                Action::Pause(ms) => NodeTask::Pause(finite("pause", ms)? / 1000.0),
                _ => node.action.jump().and_then(leap).map_or(NodeTask::Tell, NodeTask::Jump),
            })
        });
        Ok(Self { tasks: tasks.collect::<Result<_>>()?, mode: route.mode, begun: 0 })
    }

    /// The index of the node that is under way.
    pub fn node(&self) -> Option<usize> {
        self.node_at(self.begun.checked_sub(1)?)
    }

    /// The task after the one that is under way.
    pub fn peek(&self) -> Option<NodeTask> {
        self.node_at(self.begun).map(|node| self.tasks[node])
    }

    pub fn advance(&mut self) -> Option<NodeTask> {
        let task = self.peek()?;
        self.begun += 1;
        Some(task)
    }

    fn node_at(&self, count: u64) -> Option<usize> {
        let nodes = self.tasks.len() as u64;
        let node = match self.mode {
            Mode::Circular if nodes > 1 => count % nodes,
            Mode::Linear if nodes > 1 => {
                let place = count % (2 * nodes - 2);
                place.min(2 * nodes - 2 - place)
            }
            _ => count,
        };
        (node < nodes).then_some(node as usize)
    }
}

/// A follower jumps straight ahead at a heading. Any other jump is its owner's to make.
fn leap(jump: JumpCommand) -> Option<Leap> {
    let heading = jump.heading.filter(|it| it.is_finite() && jump.direction() == "ahead")?;
    let gait = if jump.shift { Gait::Walk } else { Gait::Run };
    Some(Leap { heading: (heading % 360.0) as f32, gait, ms: (jump.ms as u32).clamp(1, 1000) })
}

saved_structs! {
    Itinerary { tasks, mode, begun: within(0..=u64::MAX / 2) };
}

saved_enums! {
    NodeTask { 0 => Go(place: unchecked), 1 => Pause(seconds), 2 => Jump(leap), 3 => Tell };
}
