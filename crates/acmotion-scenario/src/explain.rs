//! A run in plain words: what each body met, and what it did about it.

use std::fmt;
use std::io::{self, Write};

use acmotion::{Event, EventKind, Obstacle, Position, Response, Surface, SweepStep, Vec3};
use acmotion_nav::{FollowEvent, GaveUp};
use acmotion_text::printable;

use crate::Runner;
use crate::runner::Remark;

/// What a body goes on doing is told once, and again only after a pause of so many seconds.
const PAUSE: f64 = 0.5;

/// Tells a run tick by tick.
#[derive(Debug, Clone)]
pub struct Explainer {
    /// For each body, what its sweeps have met of late.
    ongoing: Vec<Vec<Told>>,
}

/// One thing that an [`Explainer`] tells. It prints as a line of `sim --explain`.
#[derive(Debug, Clone, Copy)]
pub struct Sentence<'a> {
    /// When it happened.
    pub tick: u32,
    /// The name of the body that it happened to.
    pub body: &'a str,
    /// Where.
    pub at: Position,
    /// What.
    pub words: &'a str,
}

/// Whom an [`Explainer`] tells. A writer takes each sentence as a line.
pub trait Listener {
    /// Takes the next sentence.
    fn hear(&mut self, sentence: Sentence) -> io::Result<()>;
}

impl<W: Write> Listener for W {
    fn hear(&mut self, sentence: Sentence) -> io::Result<()> {
        writeln!(self, "{sentence}")
    }
}

impl fmt::Display for Sentence<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tick, name, words) = (self.tick, printable(self.body), printable(self.words));
        let Vec3 { x, y, z } = self.at.origin;
        write!(f, "tick {tick}, {name} at {} [{x:.2} {y:.2} {z:.2}]: {words}", self.at.cell)
    }
}

#[derive(Debug, Clone)]
struct Told {
    words: String,
    last_tick: u32,
    /// What held the body back, unless it got past.
    in_the_way: Option<Obstacle>,
}

impl Explainer {
    /// Makes the runner's bodies record their sweeps, which changes no result.
    pub fn new(runner: &mut Runner) -> Self {
        let mut explainer = Self { ongoing: Vec::new() };
        explainer.take_in_bodies(runner);
        explainer
    }

    fn take_in_bodies(&mut self, runner: &mut Runner) {
        let count = runner.bodies().len();
        for index in self.ongoing.len()..count {
            let id = runner.id(index);
            if let Ok(mut body) = runner.world_mut().body_mut(id) {
                body.explain(true);
            }
            self.ongoing.push(Vec::new());
        }
    }

    /// Writes a line for each new thing in the tick just played.
    pub fn write_tick(&mut self, runner: &mut Runner, out: &mut impl Listener) -> io::Result<()> {
        self.take_in_bodies(runner);
        let pause = (PAUSE / runner.scenario().dt).ceil() as u32;
        for ongoing in &mut self.ongoing {
            ongoing.retain(|told| runner.tick() - told.last_tick <= pause);
        }
        for (index, remark) in runner.remarks() {
            let words = match remark {
                Remark::Swept(step) => {
                    self.write_step(runner, *index, step, out)?;
                    continue;
                }
                Remark::Followed(event) => with_names(runner, event.to_string(), culprit(event)),
                Remark::Refused(verb, Some(motion)) => {
                    format!("the step {verb} {motion} had no effect")
                }
                Remark::Refused(verb, None) => format!("the step {verb} had no effect"),
            };
            write_line(runner, *index, runner.body(*index).position(), &words, out)?;
        }
        let mut events = vec![Vec::new(); self.ongoing.len()];
        for event in runner.world().events() {
            if let Some(index) = runner.index_of(event.body) {
                events[index].push(event);
            }
        }
        for (index, events) in events.iter().enumerate() {
            self.write_body(runner, index, events, out)?;
        }
        Ok(())
    }

    /// Writes where each body ended, and what was still in its way.
    pub fn finish(self, runner: &Runner, out: &mut impl Listener) -> io::Result<()> {
        for ((index, body), ongoing) in runner.bodies().enumerate().zip(self.ongoing) {
            let footing = if body.on_ground() { "on the ground" } else { "off the ground" };
            let hindrances = ongoing.iter().filter(|told| told.in_the_way.is_some());
            let words =
                match hindrances.max_by_key(|told| told.last_tick).and_then(|t| t.in_the_way) {
                    Some(obstacle) => {
                        let obstacle =
                            with_names(runner, obstacle.to_string(), Some(obstacle.surface));
                        format!("ended {footing}, held back by {obstacle}")
                    }
                    None => format!("ended {footing}"),
                };
            write_line(runner, index, body.position(), &words, out)?;
        }
        Ok(())
    }

    fn write_body(
        &mut self,
        runner: &Runner,
        index: usize,
        events: &[&Event],
        out: &mut impl Listener,
    ) -> io::Result<()> {
        let body = runner.body(index);
        // The sweep knows what a body landed on and the event how fast: they make one line.
        let has_landed = events.iter().any(|event| matches!(event.kind, EventKind::Landed { .. }));
        let mut landed_on = None;
        for step in body.last_sweep() {
            if has_landed && step.response == Response::Landed {
                landed_on = step.obstacle.or(landed_on);
            } else {
                self.write_step(runner, index, step, out)?;
            }
        }
        let surface = landed_on.map(|obstacle| obstacle.surface);
        for words in events.iter().filter_map(|event| event_words(&event.kind, landed_on)) {
            write_line(runner, index, body.position(), &with_names(runner, words, surface), out)?;
        }
        Ok(())
    }

    fn write_step(
        &mut self,
        runner: &Runner,
        index: usize,
        step: &SweepStep,
        out: &mut impl Listener,
    ) -> io::Result<()> {
        use Response::{Blocked, Clear, HeldAtEdge, Slid, TooSteep};
        if step.response == Clear {
            return Ok(());
        }
        let words = with_names(runner, step.to_string(), step.obstacle.map(|it| it.surface));
        let ongoing = &mut self.ongoing[index];
        // A body that keeps pushing at a wall names it only the first time.
        let is_pushing = step.response == Blocked && step.obstacle.is_none();
        let goes_on =
            |told: &&mut Told| told.words == words || is_pushing && told.in_the_way.is_some();
        if let Some(told) = ongoing.iter_mut().filter(goes_on).max_by_key(|told| told.last_tick) {
            told.last_tick = runner.tick();
            return Ok(());
        }
        write_line(runner, index, step.position, &words, out)?;
        let holds_back = matches!(step.response, Blocked | HeldAtEdge | Slid | TooSteep);
        let in_the_way = step.obstacle.filter(|_| holds_back);
        ongoing.push(Told { words, last_tick: runner.tick(), in_the_way });
        Ok(())
    }
}

/// The engine knows a body only by its handle, and the scenario's author only by its name.
fn with_names(runner: &Runner, words: String, surface: Option<Surface>) -> String {
    if let Some(Surface::Body(other)) = surface
        && let Some(index) = runner.index_of(other)
    {
        return words.replacen(&other.to_string(), runner.name(index), 1);
    }
    words
}

/// What a follower's event names.
fn culprit(event: &FollowEvent) -> Option<Surface> {
    match *event {
        FollowEvent::OpenDoor { body, .. } => Some(Surface::Body(body)),
        FollowEvent::GaveUp(GaveUp::Stuck { obstacle, .. }) => obstacle.map(|it| it.surface),
        _ => None,
    }
}

fn event_words(event: &EventKind, landed_on: Option<Obstacle>) -> Option<String> {
    Some(match event {
        EventKind::TookOff => "left the ground".into(),
        EventKind::Landed { speed, .. } => {
            let on = landed_on.map_or(String::new(), |obstacle| format!(" on {obstacle}"));
            format!("landed at {:.1} m/s{on}", speed.abs())
        }
        EventKind::Arrived => "arrived".into(),
        EventKind::MoveFailed { reason, .. } => format!("its move ended: {reason}"),
        EventKind::NoProgress => "is getting no nearer to its goal".into(),
        _ => return None,
    })
}

fn write_line(
    runner: &Runner,
    index: usize,
    at: Position,
    words: &str,
    out: &mut impl Listener,
) -> io::Result<()> {
    out.hear(Sentence { tick: runner.tick(), body: runner.name(index), at, words })
}
