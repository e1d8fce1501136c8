//! A run in plain words: what each body met, and what it did about it.

use std::io::{self, Write};

use acmotion::{EventKind, Position, Response, Surface, SweepStep, Vec3};
use acmotion_text::printable;

use crate::Runner;
use crate::runner::Remark;

/// What a body goes on doing is told once, and again only after a pause of so many seconds.
const PAUSE: f64 = 0.5;

/// Tells a run tick by tick.
#[derive(Debug, Clone)]
pub struct Explainer {
    /// For each body, what its sweeps have met of late, and the last tick in which they did.
    ongoing: Vec<Vec<(String, u32)>>,
}

impl Explainer {
    /// Makes the runner's bodies record their sweeps, which changes no result.
    pub fn new(runner: &mut Runner) -> Self {
        let count = runner.scenario().bodies.len();
        for index in 0..count {
            let id = runner.id(index);
            if let Ok(mut body) = runner.world_mut().body_mut(id) {
                body.explain(true);
            }
        }
        Self { ongoing: vec![Vec::new(); count] }
    }

    /// Writes a line for each new thing in the tick just played.
    pub fn write_tick(&mut self, runner: &Runner, out: &mut impl Write) -> io::Result<()> {
        let pause = (PAUSE / runner.scenario().dt).ceil() as u32;
        for ongoing in &mut self.ongoing {
            ongoing.retain(|&(_, last)| runner.tick() - last <= pause);
        }
        for (index, remark) in runner.remarks() {
            let words = match remark {
                Remark::Swept(step) => {
                    self.write_step(runner, *index, step, out)?;
                    continue;
                }
                Remark::Refused(verb, Some(motion)) => {
                    format!("the step {verb} {motion} had no effect")
                }
                Remark::Refused(verb, None) => format!("the step {verb} had no effect"),
            };
            write_line(runner, *index, runner.body(*index).position(), &words, out)?;
        }
        for (index, body) in runner.bodies().enumerate() {
            for step in body.last_sweep() {
                self.write_step(runner, index, step, out)?;
            }
        }
        for event in runner.world().events() {
            if let (Some(words), Some(index)) =
                (event_words(&event.kind), runner.index_of(event.body))
            {
                write_line(runner, index, runner.body(index).position(), &words, out)?;
            }
        }
        Ok(())
    }

    /// Writes where each body ended, and what was still in its way.
    pub fn finish(self, runner: &Runner, out: &mut impl Write) -> io::Result<()> {
        for ((index, body), ongoing) in runner.bodies().enumerate().zip(self.ongoing) {
            let footing = if body.on_ground() { "on the ground" } else { "off the ground" };
            let words = match ongoing.iter().max_by_key(|(_, last)| last) {
                Some((words, _)) => format!("ended {footing}; last {words}"),
                None => format!("ended {footing}"),
            };
            write_line(runner, index, body.position(), &words, out)?;
        }
        Ok(())
    }

    fn write_step(
        &mut self,
        runner: &Runner,
        index: usize,
        step: &SweepStep,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if step.response == Response::Clear {
            return Ok(());
        }
        let mut words = step.to_string();
        if let Some(Surface::Body(other)) = step.obstacle.map(|obstacle| obstacle.surface)
            && let Some(other_index) = runner.index_of(other)
        {
            words = words.replacen(&other.to_string(), runner.name(other_index), 1);
        }
        let ongoing = &mut self.ongoing[index];
        if let Some((_, last)) = ongoing.iter_mut().find(|(told, _)| *told == words) {
            *last = runner.tick();
            return Ok(());
        }
        write_line(runner, index, step.position, &words, out)?;
        ongoing.push((words, runner.tick()));
        Ok(())
    }
}

fn event_words(event: &EventKind) -> Option<String> {
    Some(match event {
        EventKind::TookOff => "left the ground".into(),
        EventKind::Landed { speed, .. } => format!("reached the ground at {:.1} m/s", speed.abs()),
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
    out: &mut impl Write,
) -> io::Result<()> {
    let (tick, name, words) = (runner.tick(), printable(runner.name(index)), printable(words));
    let Vec3 { x, y, z } = at.origin;
    writeln!(out, "tick {tick}, {name} at {} [{x:.2} {y:.2} {z:.2}]: {words}", at.cell)
}
