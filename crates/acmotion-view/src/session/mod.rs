//! A run with a timeline: it can be played on, rewound and saved.

mod partings;
mod recording;
mod run;
mod spawns;
mod watch;

use acmotion::{Body, BodyId, Location, World};
use acmotion_net::{Ground, ObjectId, Replay};
use acmotion_scenario::{Actor, Command, Runner, Scenario};
use web_time::Instant;

use self::partings::{Parting, Partings};
use self::recording::Recording;
pub(crate) use self::run::Run;
pub use self::spawns::Spawn;
use self::spawns::{Spawns, Standing};
pub(crate) use self::watch::{Watch, is_incident};
use crate::controls::Wish;
use crate::{Error, Result};

/// The seconds in a tick of live play. The game steps a body once more than 1/30 s has gathered.
const LIVE_DT: f64 = 0.0334;

/// When there are more snapshots, or more bodies in all of them, every second one is dropped.
const MAX_SNAPSHOTS: usize = 256;
const MAX_SNAPSHOT_BODIES: usize = 200_000;

/// What the window shows: live play, a scenario or a capture.
pub struct Session {
    now: Moment,
    /// The moment at every `spacing`th tick that has been reached.
    snapshots: Vec<Moment>,
    spacing: u32,
    length: u32,
    /// The last tick that has been reached, which knows best where a recorded run ends.
    furthest: u32,
    /// `None` unless the play is live.
    recording: Option<Recording>,
    partings: Partings,
    pub(crate) spawns: Spawns,
    chosen: Option<BodyId>,
    /// The name of a body to follow as soon as it appears.
    awaited: Option<String>,
    /// The names that may be typed for a location.
    places: &'static [(&'static str, &'static str)],
}

#[derive(Clone)]
struct Moment {
    run: Run,
    tick: u32,
    watch: Watch,
    standing: Standing,
}

impl Session {
    /// Live play, in which the keys drive `player`.
    pub fn live(world: World, player: Actor) -> Result<Self> {
        let scenario = Scenario { bodies: vec![player], ..Scenario::new(LIVE_DT, 0) };
        let runner = Runner::new(&scenario, world).map_err(|error| Error::run(error.cause))?;
        Ok(Self { recording: Some(Recording::default()), ..Self::scenario(runner) })
    }

    /// Lets these names be typed for their locations.
    pub fn with_places(self, places: &'static [(&'static str, &'static str)]) -> Self {
        Self { places, ..self }
    }

    /// A scenario, from its tick 0.
    pub fn scenario(runner: Runner) -> Self {
        Self::new(Run::Scenario(Box::new(runner)))
    }

    /// A capture, from its start. `ground` is that of the replay's options.
    pub fn capture(replay: Replay, ground: Ground) -> Self {
        let partings = Partings::of(&replay);
        Self { partings, ..Self::new(Run::Capture(Box::new(replay), ground)) }
    }

    fn new(run: Run) -> Self {
        let length = run.ticks_left();
        let now = Moment { run, tick: 0, watch: Watch::default(), standing: Standing::new() };
        let snapshots = vec![now.clone()];
        Self {
            now,
            snapshots,
            spacing: 32,
            length,
            furthest: 0,
            recording: None,
            places: &[],
            partings: Partings::default(),
            spawns: Spawns::default(),
            chosen: None,
            awaited: None,
        }
    }

    /// Has the camera follow the body with this name or object id, whenever it is in the world.
    pub fn follow(&mut self, name: String) {
        self.awaited = Some(name);
        self.find_awaited();
    }

    /// The number of the last tick: of the scenario, of the capture, or played so far.
    pub fn length(&self) -> u32 {
        self.length
    }

    pub(crate) fn tick(&self) -> u32 {
        self.now.tick
    }

    pub(crate) fn run(&self) -> &Run {
        &self.now.run
    }

    pub(crate) fn world(&self) -> &World {
        self.now.run.world()
    }

    pub(crate) fn watch(&self) -> &Watch {
        &self.now.watch
    }

    pub(crate) fn is_live(&self) -> bool {
        self.recording.is_some()
    }

    /// The body in view.
    pub(crate) fn subject(&self) -> Option<&Body> {
        let body = |id: Option<BodyId>| self.world().body(id?).ok();
        body(self.chosen).or_else(|| body(self.now.run.lead()))
    }

    pub(crate) fn follow_next(&mut self) {
        let current = self.subject().map(Body::id);
        let ids = || self.world().bodies().filter(|body| !body.is_held()).map(Body::id);
        let next = ids().skip_while(|&id| Some(id) != current).nth(1).or_else(|| ids().next());
        (self.chosen, self.awaited) = (next, None);
        self.now.watch.update(&self.now.run, self.now.tick, next);
    }

    /// The capture's object that is in view.
    pub(crate) fn followed_object(&self) -> Option<ObjectId> {
        Some(self.run().object(self.subject()?.id())?.id())
    }

    /// Those that have been found so far.
    pub(crate) fn partings(&self) -> &[Parting] {
        &self.partings.found
    }

    pub(crate) fn search_partings(&mut self, deadline: Option<Instant>) {
        if let Some(last_tick) = self.partings.search(deadline) {
            (self.length, self.furthest) = (last_tick, last_tick);
        }
    }

    /// The extent of the jump that is being charged, from 0 to 1.
    pub(crate) fn charge(&self) -> Option<f32> {
        let ticks = self.recording.as_ref()?.charged(self.now.tick)?;
        Some((f64::from(ticks) * LIVE_DT).min(1.0) as f32)
    }

    /// Plays a new tick of live play. Whatever was played after the present tick is forgotten.
    pub(crate) fn play(
        &mut self,
        wish: Wish,
        others: Vec<Command>,
        hunters: Vec<Actor>,
    ) -> Result<()> {
        if let Some(recording) = &mut self.recording {
            self.length = self.now.tick + 1;
            recording.record(self.length, wish, others, hunters);
            self.spawns.record(self.length);
            self.snapshots.truncate((self.now.tick / self.spacing) as usize + 1);
        }
        self.step()
    }

    /// Plays the next tick as it was recorded. If that fails, the run ends at the tick before.
    pub(crate) fn step(&mut self) -> Result<()> {
        if let Some(id) = self.subject().map(Body::id) {
            self.now.run.explain(id);
        }
        let tick = self.now.tick + 1;
        let commands = self.recording.as_ref().map_or(&[][..], |all| all.commands(tick));
        let hunters = self.recording.as_ref().map_or(&[][..], |all| all.hunters(tick));
        if let Err(error) = self.now.run.step(commands, hunters) {
            self.length = self.now.tick;
            self.now = self.snapshot_before(self.length).clone();
            while !self.approach(self.length)? {}
            return Err(error);
        }
        self.now.tick = tick;
        self.spawns.update(&mut self.now);
        if !self.is_live() && tick > self.furthest {
            (self.furthest, self.length) = (tick, tick.saturating_add(self.now.run.ticks_left()));
        }
        self.find_awaited();
        let subject = self.subject().map(Body::id);
        self.now.watch.update(&self.now.run, tick, subject);
        self.take_snapshot();
        Ok(())
    }

    /// Takes one step on the shortest way to `tick`, and says whether it is there.
    pub(crate) fn approach(&mut self, tick: u32) -> Result<bool> {
        let tick = tick.min(self.length);
        let snapshot = self.snapshot_before(tick);
        if tick < self.now.tick || snapshot.tick > self.now.tick {
            self.now = snapshot.clone();
        } else if tick > self.now.tick {
            self.step()?;
        }
        Ok(self.now.tick == tick)
    }

    /// The command that takes the player to `text`, or why that is no place to go.
    pub(crate) fn teleport(&self, text: &str) -> Result<Command, String> {
        let to = Location::parse_with(text, self.places).map_err(|error| format!("{error}"))?;
        let id = self.now.run.lead().ok_or("there is no body to move")?;
        let mut trial = self.world().clone();
        trial.body_mut(id).and_then(|mut body| body.teleport(to)).map_err(|e| e.to_string())?;
        Ok(Command::Teleport(to))
    }

    /// All that has been played live.
    pub(crate) fn recorded(&self) -> Option<Scenario> {
        let Run::Scenario(runner) = &self.snapshots[0].run else { return None };
        Some(self.recording.as_ref()?.scenario(runner.scenario(), self.length))
    }

    fn find_awaited(&mut self) {
        let Some(name) = &self.awaited else { return };
        let is_named = |&id: &BodyId| self.now.run.name(id).as_ref() == Some(name);
        let mut all = self.world().bodies().map(Body::id);
        let found = self.chosen.filter(is_named).or_else(|| all.find(is_named));
        drop(all);
        self.chosen = found;
    }

    fn snapshot_before(&self, tick: u32) -> &Moment {
        &self.snapshots[((tick / self.spacing) as usize).min(self.snapshots.len() - 1)]
    }

    fn take_snapshot(&mut self) {
        if self.now.tick != self.snapshots.len() as u32 * self.spacing {
            return;
        }
        self.snapshots.push(self.now.clone());
        let affordable = MAX_SNAPSHOT_BODIES / self.world().bodies().count().max(1);
        if self.snapshots.len() > affordable.clamp(2, MAX_SNAPSHOTS) {
            self.spacing *= 2;
            self.snapshots.retain(|moment| moment.tick.is_multiple_of(self.spacing));
        }
    }
}
