//! Runs a capture through a mirror, and measures the predictions against the reports.

mod level;
mod reports;
mod score;
mod survey;

use std::collections::BTreeMap;
use std::sync::Arc;

use acmotion::{Assets, BodyId, MotionNumbering, Position, Response, SweepStep, World};
use level::Leveller;
pub use reports::PlayerReport;
use score::Tally;
pub use score::{Comparison, Errors, Score};
pub use survey::Recorder;

use crate::{Captured, Error, Message, Mirror, ObjectId, Outcome, Result};

/// A silence is played for this many seconds, and the rest of it is skipped.
const LONGEST_SILENCE: f64 = 30.0;
/// Landblocks further than this many metres from every body are unloaded, every so many ticks.
const KEPT_MAP: f32 = 600.0;
const TICKS_PER_UNLOAD: u64 = 1800;

/// What a replay's bodies stand on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ground {
    /// The map and the figures of the game files.
    #[default]
    Map,
    /// Each object is the human figure, alone on level ground. The assets must have that figure,
    /// and every landblock flat at height 0.
    Level,
}

/// How to replay.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReplayOptions {
    /// What the bodies stand on.
    pub ground: Ground,
    /// Who recorded a capture that starts in mid-session. By default the server's echoes tell.
    pub player: Option<ObjectId>,
    /// An error of more than this many metres counts as parting. The default is 0.5.
    pub tolerance: f32,
    /// Reports before this many seconds are applied but not compared. By default all are.
    pub scored_from: f64,
    /// How the capture's server numbered the motions: as its game files do. The default is the last
    /// client's numbering.
    pub numbering: MotionNumbering,
}

impl Default for ReplayOptions {
    fn default() -> Self {
        let numbering = MotionNumbering::Last;
        Self { ground: Ground::Map, player: None, tolerance: 0.5, scored_from: f64::MIN, numbering }
    }
}

/// A message that the engine refused, which the replay skipped.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Refusal {
    /// The message.
    pub captured: Captured,
    /// Why it was refused.
    pub error: Arc<Error>,
}

/// A capture being played through a [`Mirror`], one tick at a time. A clone is a bookmark.
///
/// The recording player is driven by the keys and jumps in its own messages, and is put on each of
/// its reports after the comparison. Every other object follows the server, as in any mirror.
#[derive(Clone)]
pub struct Replay {
    recording: Arc<Recording>,
    mirror: Mirror,
    leveller: Option<Leveller>,
    options: ReplayOptions,
    /// The index of the next message.
    next: usize,
    ticks: u64,
    /// The capture's time at tick 0, moved on by each silence that is skipped.
    epoch: f64,
    last_reports: BTreeMap<ObjectId, LastReport>,
    tallies: BTreeMap<ObjectId, Tally>,
    comparisons: Vec<Comparison>,
    refusals: Vec<Refusal>,
}

/// What never changes during a replay.
struct Recording {
    messages: Vec<Captured>,
    recorder: Recorder,
    run_rates: Vec<(usize, f32)>,
    later_logins: Vec<usize>,
    other_clients: usize,
}

/// An object's last report, and what has happened to its body since.
#[derive(Clone)]
struct LastReport {
    /// The object's body, which saves looking the object up in every tick.
    body: BodyId,
    /// In the capture's coordinates, and in the world's.
    reported: Position,
    in_world: Position,
    hindrance: Option<SweepStep>,
}

impl Replay {
    /// The length of a tick, in seconds.
    pub const TICK: f64 = 1.0 / 30.0;

    /// Prepares to play `messages`, which are in the capture's order.
    pub fn new(assets: Assets, mut messages: Vec<Captured>, options: ReplayOptions) -> Self {
        if options.numbering != MotionNumbering::Last {
            for Captured { message, .. } in &mut messages {
                message.renumber(options.numbering, MotionNumbering::Last);
            }
        }
        let other_clients = survey::keep_one_client(&mut messages, options.player);
        let recorder = survey::find_recorder(&messages, options.player);
        let run_rates = survey::run_rates(&messages, recorder.object());
        let later_logins = survey::later_logins(&messages);
        let mut mirror = Mirror::new(World::new(assets));
        match recorder.object() {
            Some(player) => mirror.set_player(player),
            None => messages.retain(|it| !matches!(it.message, Message::PlayerCreate { .. })),
        }
        let leveller = (options.ground == Ground::Level).then(Leveller::default);
        if leveller.is_some() {
            mirror.assumed_state = Leveller::state(mirror.assumed_state);
        }
        Self {
            epoch: messages.first().map_or(0.0, |first| first.time) - Self::TICK,
            recording: Arc::new(Recording {
                messages,
                recorder,
                run_rates,
                later_logins,
                other_clients,
            }),
            mirror,
            leveller,
            options,
            next: 0,
            ticks: 0,
            last_reports: BTreeMap::new(),
            tallies: BTreeMap::new(),
            comparisons: Vec::new(),
            refusals: Vec::new(),
        }
    }

    /// Runs one tick, and then takes the messages that are nearest to it in time. Returns false,
    /// and does nothing, once the last message has been taken.
    pub fn step(&mut self) -> Result<bool> {
        let recording = Arc::clone(&self.recording);
        let Some(upcoming) = recording.messages.get(self.next) else { return Ok(false) };
        self.comparisons.clear();
        self.refusals.clear();
        self.skip_silence(upcoming.time);
        self.mirror.tick(Self::TICK as f32)?;
        self.ticks += 1;
        self.note_hindrances();
        if self.ticks.is_multiple_of(TICKS_PER_UNLOAD) {
            self.mirror.world_mut().unload_beyond(KEPT_MAP, &[]);
        }
        let due = self.time() - LONGEST_SILENCE..self.time() + Self::TICK / 2.0;
        while let Some(captured) = recording.messages.get(self.next)
            && due.contains(&captured.time)
        {
            if let Err(error) = self.take(captured) {
                self.refusals.push(Refusal { captured: captured.clone(), error: Arc::new(error) });
            }
            captured.looks.iter().for_each(|looks| _ = self.mirror.receive_looks(looks));
            self.next += 1;
        }
        Ok(true)
    }

    /// Moves the clock over a long silence, or back when the capture's own clock was set back.
    fn skip_silence(&mut self, upcoming: f64) {
        let previous = self.recording.messages[self.next.saturating_sub(1)].time;
        let now = self.time();
        if now - previous > LONGEST_SILENCE || now + Self::TICK - upcoming > LONGEST_SILENCE {
            self.epoch = upcoming - (self.ticks + 1) as f64 * Self::TICK;
        }
    }

    fn take(&mut self, captured: &Captured) -> Result<()> {
        if self.recording.later_logins.binary_search(&self.next).is_ok() {
            self.mirror.log_out();
        }
        let mut message = captured.message.clone();
        let Some(object) = message.object().or(self.mirror.player()) else { return Ok(()) };
        if let Some(leveller) = &mut self.leveller {
            leveller.rewrite(object, &mut message);
        }
        let is_player = self.mirror.player() == Some(object);
        let continues = match &message {
            Message::UpdatePosition { position, .. }
            | Message::PositionAndMovement { position, .. } => {
                !is_player && self.mirror.continues_path(object, position)
            }
            other => other.client_report().is_some_and(|it| self.mirror.player_continues_to(it)),
        };
        let places = place_in(&captured.message).zip(place_in(&message));
        let is_scored = continues && captured.time >= self.options.scored_from;
        let comparison = places.filter(|_| is_scored).and_then(|(reported, in_world)| {
            self.compare(captured.time, object, reported, in_world)
        });
        let outcome = match message.client_report() {
            Some(_) => self.mirror.apply_client_message(&message, self.upcoming_run_rate())?,
            None => self.mirror.receive(&message)?,
        };
        let Some(body) = self.mirror.body_of(object) else {
            self.last_reports.remove(&object);
            return Ok(());
        };
        self.mirror.world_mut().body_mut(body)?.explain(true);
        let latest = self.mirror.object(object).and_then(|it| it.reported_position());
        let is_placed = outcome == Outcome::Applied
            && (message.client_report().is_some() || latest == place_in(&message));
        if let Some((reported, in_world)) = places.filter(|_| continues || is_placed) {
            let last = LastReport { body, reported, in_world, hindrance: None };
            self.last_reports.insert(object, last);
        } else if let Some(last) = self.last_reports.get_mut(&object) {
            last.body = body;
        }
        if let Some(comparison) = comparison {
            self.tallies.entry(object).or_default().add(&comparison, self.options.tolerance);
            self.comparisons.push(comparison);
        }
        Ok(())
    }

    fn upcoming_run_rate(&self) -> Option<f32> {
        let rates = &self.recording.run_rates;
        rates.get(rates.partition_point(|&(at, _)| at < self.next)).map(|&(_, rate)| rate)
    }

    fn compare(
        &self,
        time: f64,
        object: ObjectId,
        reported: Position,
        in_world: Position,
    ) -> Option<Comparison> {
        let ours = self.world().body(self.mirror.body_of(object)?).ok()?.position();
        let last = self.last_reports.get(&object)?;
        let metres = |from: &Position, to: &Position| match self.leveller {
            Some(_) => from.offset_to(to).with_z(0.0).length(),
            None => from.distance_to(to),
        };
        let error = Some(metres(&in_world, &ours)).filter(|error| error.is_finite())?;
        Some(Comparison {
            time,
            object,
            predicted: self.to_capture(ours, &reported, &in_world),
            reported,
            error,
            reported_move: metres(&last.in_world, &in_world),
            predicted_move: metres(&last.in_world, &ours),
            hindrance: last.hindrance.clone(),
            has_map: self.options.ground == Ground::Map,
            is_blind: self.mirror.player() != Some(object)
                && !self.mirror.object(object)?.has_movement(),
        })
    }

    /// Takes a position of the world to the capture's coordinates, by a place known in both.
    fn to_capture(&self, position: Position, reported: &Position, in_world: &Position) -> Position {
        if self.leveller.is_none() {
            return position;
        }
        let origin = reported.origin + in_world.offset_to(&position);
        Position { cell: reported.cell, origin, rotation: position.rotation }
    }

    fn note_hindrances(&mut self) {
        let world = self.mirror.world();
        self.last_reports.retain(|_, last| {
            let Ok(body) = world.body(last.body) else { return false };
            let hinders = |step: &&SweepStep| {
                !matches!(step.response, Response::Clear | Response::PassedThrough)
            };
            for step in body.last_sweep().iter().filter(hinders) {
                // A body that keeps pushing at a wall names it only the first time.
                if step.obstacle.is_some() || last.hindrance.is_none() {
                    last.hindrance = Some(step.clone());
                }
            }
            true
        });
    }

    /// Whether the last message has been taken.
    pub fn is_done(&self) -> bool {
        self.next >= self.recording.messages.len()
    }

    /// The time of the last tick, in seconds into the capture.
    pub fn time(&self) -> f64 {
        self.epoch + self.ticks as f64 * Self::TICK
    }

    /// The time of the capture's last message.
    pub fn duration(&self) -> f64 {
        self.recording.messages.last().map_or(0.0, |last| last.time)
    }

    /// The mirror, for its objects and its player.
    pub fn mirror(&self) -> &Mirror {
        &self.mirror
    }

    /// The mirror's world.
    pub fn world(&self) -> &World {
        self.mirror.world()
    }

    /// Who recorded the start of the capture.
    pub fn recorder(&self) -> Recorder {
        self.recording.recorder
    }

    /// How many clients are left out, because they were captured at the same time as the one that
    /// is replayed.
    pub fn other_clients(&self) -> usize {
        self.recording.other_clients
    }

    /// Where an object was last reported, in the world's coordinates: draw it beside the body.
    pub fn last_report(&self, object: ObjectId) -> Option<Position> {
        self.last_reports.get(&object).map(|last| last.in_world)
    }

    /// Where we have an object now, in the capture's coordinates. On level ground those differ from
    /// the world's, and it is given in the cell of its last report.
    pub fn predicted(&self, object: ObjectId) -> Option<Position> {
        let ours = self.world().body(self.mirror.body_of(object)?).ok()?.position();
        let last = self.last_reports.get(&object)?;
        Some(self.to_capture(ours, &last.reported, &last.in_world))
    }

    /// The reports that the last step compared.
    pub fn comparisons(&self) -> &[Comparison] {
        &self.comparisons
    }

    /// The messages that the last step had to skip.
    pub fn refusals(&self) -> &[Refusal] {
        &self.refusals
    }

    /// A score for each object that has been compared so far, in order of id.
    pub fn scores(&self) -> Vec<Score> {
        self.tallies.iter().filter_map(|(&object, tally)| tally.score(object)).collect()
    }
}

/// Where a message says that its object is.
fn place_in(message: &Message) -> Option<Position> {
    match message {
        Message::UpdatePosition { position, .. }
        | Message::PositionAndMovement { position, .. } => Some(position.position),
        Message::CreateObject { description, .. } | Message::UpdateObject { description, .. } => {
            description.position
        }
        other => other.client_report().filter(|it| it.has_position()).map(|it| it.position),
    }
}
