//! What lately happened to the body in view.

use std::collections::VecDeque;

use acmotion::{BodyId, EventKind, Position, Response, SweepStep};

use super::run::Run;

const TRAIL_TICKS: usize = 300;
const REPORTS: usize = 20;
const HOOKS: usize = 4;

/// Lists run from the oldest to the newest.
#[derive(Clone, Default)]
pub struct Watch {
    body: Option<BodyId>,
    /// Where it was at each tick.
    pub trail: VecDeque<Position>,
    /// Where a capture said it was, and where the engine had it just before.
    pub reports: VecDeque<[Position; 2]>,
    /// Each with its tick.
    pub hooks: VecDeque<(u32, &'static str)>,
    /// The last sweep that met anything, with its tick.
    pub incident: Option<(u32, Vec<SweepStep>)>,
}

impl Watch {
    /// Takes note of the tick that was just played.
    pub fn update(&mut self, run: &Run, tick: u32, id: Option<BodyId>) {
        if self.body != id {
            *self = Self { body: id, ..Self::default() };
        }
        let Some(body) = id.and_then(|id| run.world().body(id).ok()) else { return };
        if let Some(report) = run.report(body.id())
            && self.reports.back().is_none_or(|[last, _]| *last != report)
        {
            let ours = self.trail.back().copied().unwrap_or(report);
            keep(&mut self.reports, [report, ours], REPORTS);
        }
        keep(&mut self.trail, body.position(), TRAIL_TICKS);
        for event in run.world().events().iter().filter(|event| event.body == body.id()) {
            if let EventKind::Hook(hook) = &event.kind {
                keep(&mut self.hooks, (tick, hook.name()), HOOKS);
            }
        }
        let (sweep, old) = (body.last_sweep(), self.incident.as_ref());
        // A body that pushes on against a wall is blocked with no new test, so nothing is named.
        let is_news = |step: &SweepStep| {
            is_incident(step)
                && (old.is_none() || step.obstacle.is_some() || step.response != Response::Blocked)
        };
        if sweep.iter().any(is_news) && old.is_none_or(|(_, old)| old != sweep) {
            self.incident = Some((tick, sweep.to_vec()));
        }
    }
}

pub fn is_incident(step: &SweepStep) -> bool {
    step.response != Response::Clear
}

fn keep<T>(list: &mut VecDeque<T>, item: T, most: usize) {
    if list.len() == most {
        list.pop_front();
    }
    list.push_back(item);
}
