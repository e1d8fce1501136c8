//! Plays a scenario in a world.

use std::collections::HashMap;
use std::sync::Arc;

use acmotion::{Body, BodyDef, BodyId, BodyKind, Goal, Motion, MoveParams, SweepStep, World};
use acmotion_nav::{FollowEvent, Follower, Walker};

use crate::following::Following;
use crate::schedule::{Due, Schedule};
use crate::{Actor, Command, Error, Kind, Result, SavedRun, Scenario, Target};

/// Every so many ticks, landblocks over so many metres from all bodies are freed, so that a long
/// journey holds its memory level.
const UNLOAD_EVERY: u32 = 1024;
const UNLOAD_BEYOND: f32 = 2000.0;

/// A scenario in progress. A clone is a snapshot, which goes on exactly as the original would.
#[derive(Clone)]
pub struct Runner {
    world: World,
    plan: Arc<Plan>,
    schedule: Schedule,
    following: Following,
    /// What the commands of the last tick met, each with its body's index.
    remarks: Vec<(usize, Remark)>,
    tick: u32,
}

/// What became of a command, where the world keeps no record of it.
#[derive(Clone)]
pub(crate) enum Remark {
    /// The engine refused the step with this `do`, and this motion if it has one.
    Refused(&'static str, Option<Motion>),
    /// A part of a `sweep` step, while the body explains itself.
    Swept(SweepStep),
    /// News of a `go_to` step.
    Followed(FollowEvent),
}

/// What a run changes only as a body enters.
#[derive(Clone)]
struct Plan {
    scenario: Scenario,
    /// Of the bodies that have entered.
    ids: Vec<BodyId>,
    by_name: HashMap<String, usize>,
    by_id: HashMap<BodyId, usize>,
    /// The body, the place in its script and the command of each step that the schedule numbers.
    steps: Vec<(usize, usize, Command)>,
}

impl Runner {
    /// Plays tick 0: the bodies enter `world` one by one.
    pub fn new(scenario: &Scenario, world: World) -> Result<Self> {
        let (mut steps, mut first_runs) = (Vec::new(), Vec::new());
        for (body, actor) in scenario.bodies.iter().enumerate() {
            for (index, step) in actor.script.iter().enumerate() {
                let repeat = actor.repeat.unwrap_or(0);
                first_runs.push(Due { tick: step.tick, step: steps.len() as u32, repeat });
                steps.push((body, index, step.command.clone()));
            }
        }
        let names = scenario.bodies.iter().map(|actor| actor.name.clone());
        let plan = Plan {
            scenario: scenario.clone(),
            ids: Vec::new(),
            by_name: names.zip(0..).collect(),
            by_id: HashMap::new(),
            steps,
        };
        let mut runner = Self {
            world,
            plan: Arc::new(plan),
            schedule: Schedule::new(first_runs),
            following: Following::default(),
            remarks: Vec::new(),
            tick: 0,
        };
        runner.let_bodies_enter()?;
        Ok(runner)
    }

    /// Goes on from a saved run, with the world that it was read with.
    pub fn resume(scenario: &Scenario, world: World, saved: SavedRun) -> Result<Self> {
        let Self { mut plan, mut schedule, mut following, remarks, world: _, tick: _ } =
            Self::new(scenario, world)?;
        let SavedRun { tick, world, ids, followers, fixtures } = saved;
        let entered = Arc::make_mut(&mut plan);
        (entered.by_id, entered.ids) = (ids.iter().copied().zip(0..).collect(), ids);
        schedule.skip_to(tick);
        (following.followers, following.fixtures) = (followers, Arc::new(fixtures));
        Ok(Self { world, plan, schedule, following, remarks, tick })
    }

    /// Adds a body to the scenario, to enter in the next tick. It has no script, and a name that no
    /// other has. Every other body must have entered by then.
    pub fn admit(&mut self, actor: Actor) {
        let plan = Arc::make_mut(&mut self.plan);
        plan.by_name.insert(actor.name.clone(), plan.scenario.bodies.len());
        plan.scenario.bodies.push(Actor { enters: self.tick + 1, script: Vec::new(), ..actor });
    }

    fn let_bodies_enter(&mut self) -> Result<()> {
        let is_due = |plan: &Plan| {
            plan.scenario.bodies.get(plan.ids.len()).is_some_and(|it| it.enters <= self.tick)
        };
        while is_due(&self.plan) {
            let plan = Arc::make_mut(&mut self.plan);
            let (index, actor) = (plan.ids.len(), &plan.scenario.bodies[plan.ids.len()]);
            let id = self.world.spawn(actor.body());
            let id = id.map_err(|error| cannot_enter(index, actor, &error))?;
            self.following.enter(index, actor, self.world.body(id).expect("it has just entered"));
            plan.ids.push(id);
            plan.by_id.insert(id, index);
        }
        Ok(())
    }

    /// Plays the next tick: its steps, and then time. It may go on past the scenario's last.
    pub fn step(&mut self) -> Result<()> {
        self.step_with(&[])
    }

    /// Plays the next tick with more commands, each for the body with that index. The result is that
    /// of a scenario whose scripts end with them.
    pub fn step_with(&mut self, extra: &[(usize, Command)]) -> Result<()> {
        self.tick = self.tick.saturating_add(1);
        self.remarks.clear();
        if self.tick.is_multiple_of(UNLOAD_EVERY) {
            self.world.unload_beyond(UNLOAD_BEYOND, &[]);
        }
        self.let_bodies_enter()?;
        let plan = Arc::clone(&self.plan);
        let mut extra: Vec<_> = extra.iter().collect();
        extra.sort_by_key(|(body, _)| body);
        let mut extra = extra.into_iter().peekable();
        loop {
            let scripted = self.schedule.pop(self.tick).map(|step| &plan.steps[step]);
            let goes_first = |body: usize| scripted.is_none_or(|&(next, ..)| body < next);
            while let Some((body, command)) = extra.next_if(|(body, _)| goes_first(*body)) {
                self.dispatch(*body, command)
                    .map_err(|cause| self.failed(format!("bodies[{body}]"), cause))?;
            }
            let Some(&(body, index, ref command)) = scripted else { break };
            self.dispatch(body, command)
                .map_err(|cause| self.failed(format!("bodies[{body}].script[{index}]"), cause))?;
        }
        let events =
            self.following.update(&plan.scenario.bodies, &mut self.world).map(<[_]>::to_vec);
        let events = events.map_err(|error| self.failed(String::new(), error.to_string()))?;

        let remarks =
            events.into_iter().map(|(id, event)| (plan.by_id[&id], Remark::Followed(event)));
        self.remarks.extend(remarks);
        self.world
            .advance(plan.scenario.dt)
            .map_err(|error| self.failed(String::new(), error.to_string()))
    }

    /// The last tick played.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Whether the scenario's last tick has been played.
    pub fn is_done(&self) -> bool {
        self.tick >= self.plan.scenario.ticks
    }

    /// The scenario as it was given.
    pub fn scenario(&self) -> &Scenario {
        &self.plan.scenario
    }

    /// The world.
    #[inline]
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, for what changes no result: threads, loading and explaining. The scenario's bodies
    /// must stay in it.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The handle of the scenario's body with this index.
    #[inline]
    pub fn id(&self, index: usize) -> BodyId {
        self.plan.ids[index]
    }

    /// The index in the scenario of the body with this handle.
    pub fn index_of(&self, id: BodyId) -> Option<usize> {
        self.plan.by_id.get(&id).copied()
    }

    /// The name of the scenario's body with this index.
    pub fn name(&self, index: usize) -> &str {
        &self.plan.scenario.bodies[index].name
    }

    /// The scenario's body with this index.
    #[inline]
    pub fn body(&self, index: usize) -> &Body {
        self.world.body(self.plan.ids[index]).expect("a scenario's bodies stay in its world")
    }

    /// The scenario's bodies that have entered, in its order.
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = &Body> {
        (0..self.plan.ids.len()).map(|index| self.body(index))
    }

    /// What takes the body with this index to its goal, while a `go_to` step is under way.
    pub fn follower(&self, index: usize) -> Option<&Follower> {
        self.following.followers.get(*self.plan.ids.get(index)?)
    }

    /// The followers' events of the last tick, each with its body's index.
    pub fn follow_events(&self) -> impl Iterator<Item = (usize, FollowEvent)> {
        self.remarks.iter().filter_map(|(index, remark)| match remark {
            Remark::Followed(event) => Some((*index, *event)),
            _ => None,
        })
    }

    fn failed(&self, field: String, cause: String) -> Error {
        Error::new(field, format!("in tick {}: {cause}", self.tick))
    }

    pub(crate) fn following(&self) -> &Following {
        &self.following
    }

    pub(crate) fn remarks(&self) -> &[(usize, Remark)] {
        &self.remarks
    }

    fn dispatch(&mut self, index: usize, command: &Command) -> Result<(), String> {
        use acmotion::Error::{NoRoom, NoSuchCell};
        use acmotion_nav::Error::Engine;
        if index >= self.plan.scenario.bodies.len() {
            return Err("there is no such body".into());
        }
        if let Some(name) = command.target()
            && !self.plan.by_name.contains_key(name)
        {
            return Err(format!("no body is called {name:?}"));
        }
        let last = command.target().map_or(index, |name| self.plan.by_name[name].max(index));
        if last >= self.plan.ids.len() {
            // One of the two has not entered yet.
            let refusal = Remark::Refused(command.name(), command.motion());
            self.remarks.extend((index < self.plan.ids.len()).then_some((index, refusal)));
            return Ok(());
        }
        let id = self.plan.ids[index];
        self.following.loosen(index, &self.plan.scenario.bodies[index]);
        // A run key is the one command for the motions that takes over from nothing.
        let takes_over = command.needs_motion_table()
            && !matches!(command, Command::GoTo { .. } | Command::RunKey(_));
        if takes_over {
            self.following
                .followers
                .stop(id, &mut self.world)
                .map_err(|error| error.to_string())?;
        }
        match self.apply(index, command) {
            Ok(true) => {}
            // A refusal is part of the run, not an error.
            Ok(false) | Err(Engine(NoRoom(_) | NoSuchCell(_))) => {
                self.remarks.push((index, Remark::Refused(command.name(), command.motion())));
            }
            Err(error) => return Err(error.to_string()),
        }
        Ok(())
    }

    /// Whether the engine took the command.
    fn apply(&mut self, index: usize, command: &Command) -> acmotion_nav::Result<bool> {
        let (world, id) = (&mut self.world, self.plan.ids[index]);
        let taken = |()| true;
        let goal_of = |goal: &Target, world: &World| match goal {
            Target::Place(place) => world.locate(*place).map(Goal::Place),
            Target::Body(name) => Ok(Goal::Body(self.plan.ids[self.plan.by_name[name]])),
        };
        Ok(match *command {
            Command::Motion { motion, speed, hold } => {
                world.body_mut(id)?.press_at(motion, hold, speed)
            }
            Command::Stop(motion) => world.body_mut(id)?.release(motion),
            Command::StopAll => world.body_mut(id)?.stop_all().map(taken),
            Command::RunKey(down) => world.body_mut(id)?.set_run_key(down).map(taken),
            Command::Jump { extent } => world.body_mut(id)?.jump(extent),
            Command::ChargeJump => world.body_mut(id)?.charge_jump(),
            Command::ReleaseJump => Ok(world.body_mut(id)?.release_jump()?.is_some()),
            Command::UpdateMotion(ref state) => world.body_mut(id)?.apply_state(state).map(taken),
            Command::Skills { run, jump, burden } => {
                let mut skills = world.body(id)?.skills();
                skills.run = run.unwrap_or(skills.run);
                skills.jump = jump.unwrap_or(skills.jump);
                skills.burden = burden.unwrap_or(skills.burden);
                world.body_mut(id)?.set_skills(skills).map(taken)
            }
            Command::MoveTo { ref goal, distance } => {
                let goal = goal_of(goal, world)?;
                world
                    .body_mut(id)?
                    .move_to(goal, MoveParams::default().with_distance(distance))
                    .map(taken)
            }
            Command::GoTo { ref goal, distance } => {
                Walker::of(world.body(id)?).map(drop)?;
                let follower = Follower::new(id, goal_of(goal, world)?);
                self.following.followers.insert(match distance {
                    Some(metres) => follower.with_distance(metres)?,
                    None => follower,
                });
                Ok(true)
            }
            Command::TurnTo { heading } => {
                world.body_mut(id)?.turn_to(heading, MoveParams::default()).map(taken)
            }
            Command::Sweep(by) => {
                let mut body = world.body_mut(id)?;
                let moved = body.sweep(by)?;
                self.remarks.extend(
                    body.last_sweep().iter().map(|step| (index, Remark::Swept(step.clone()))),
                );
                Ok(moved)
            }
            Command::Velocity(to) => world.body_mut(id)?.set_velocity(to).map(taken),
            Command::Teleport(to) => world.body_mut(id)?.teleport(to).map(taken),
            Command::Correct(to) => {
                let to = world.locate(to)?;
                world.body_mut(id)?.correct(to).map(taken)
            }
        }?)
    }
}

impl Actor {
    /// What to spawn for it.
    pub fn body(&self) -> BodyDef {
        let kind = match self.kind {
            Kind::Player => BodyKind::Player,
            Kind::Creature => BodyKind::Creature,
            Kind::Object => BodyKind::Object,
            Kind::Missile => BodyKind::Missile,
        };
        let body = BodyDef::new(kind, self.setup)
            .at(self.at)
            .scale(self.scale)
            .gravity(self.gravity)
            .ethereal(self.ethereal)
            .friction(self.friction)
            .elasticity(self.elasticity)
            .skills(self.skills);
        match self.motion_table {
            Some(table) => body.motion_table(table),
            None => body,
        }
    }
}

fn cannot_enter(index: usize, actor: &Actor, error: &acmotion::Error) -> Error {
    use acmotion::Error::{MissingRecord, NoRoom, NoSuchCell};
    let field = match *error {
        NoRoom(_) | NoSuchCell(_) => ".at",
        MissingRecord { id, .. } if id == actor.setup.0 => ".setup",
        MissingRecord { id, .. } if actor.motion_table.is_some_and(|table| table.0 == id) => {
            ".motion_table"
        }
        _ => "",
    };
    Error::new(format!("bodies[{index}]{field}"), format!("{:?} cannot enter: {error}", actor.name))
}
