//! Which steps are due in which tick.

use std::sync::Arc;

/// One run of a step. Steps are numbered body by body, so this order is the order of play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Due {
    pub tick: u32,
    pub step: u32,
    /// Ticks until it runs again, or 0.
    pub repeat: u32,
}

/// Runs that are this many ticks apart wait in the same list.
const LISTS: usize = 256;

/// A tick costs about as much as the steps that are due in it, and a clone only as much as the steps
/// that repeat.
#[derive(Debug, Clone)]
pub(crate) struct Schedule {
    first_runs: Arc<[Due]>,
    started: usize,
    /// By their tick. Empty if no step repeats.
    later_runs: Vec<Vec<Due>>,
    /// The steps of `tick` that are left, the next one last.
    due: Vec<Due>,
    tick: u32,
}

impl Schedule {
    pub fn new(mut first_runs: Vec<Due>) -> Self {
        first_runs.sort_unstable();
        let lists = if first_runs.iter().any(|due| due.repeat > 0) { LISTS } else { 0 };
        let later_runs = vec![Vec::new(); lists];
        Self { first_runs: first_runs.into(), started: 0, later_runs, due: Vec::new(), tick: 0 }
    }

    /// Takes the next step that is due in `tick`. Every tick from 1 must be asked about in turn.
    pub fn pop(&mut self, tick: u32) -> Option<usize> {
        if std::mem::replace(&mut self.tick, tick) != tick {
            self.gather(tick);
        }
        self.due.pop().map(|due| due.step as usize)
    }

    /// Makes a new schedule one that has been asked about every tick up to `tick`.
    pub fn skip_to(&mut self, tick: u32) {
        (self.started, self.tick) = (self.first_runs.partition_point(|due| due.tick <= tick), tick);
        for due in self.first_runs[..self.started].iter().filter(|due| due.repeat > 0) {
            let last = tick - (tick - due.tick) % due.repeat;
            if let Some(tick) = last.checked_add(due.repeat) {
                self.later_runs[tick as usize % LISTS].push(Due { tick, ..*due });
            }
        }
    }

    fn gather(&mut self, tick: u32) {
        let first_runs = self.first_runs[self.started..].iter().take_while(|due| due.tick <= tick);
        self.due.clear();
        self.due.extend(first_runs);
        self.started += self.due.len();
        if let Some(waiting) = self.later_runs.get_mut(tick as usize % LISTS) {
            self.due.extend(waiting.extract_if(.., |due| due.tick == tick));
        }
        for due in self.due.iter().filter(|due| due.repeat > 0) {
            if let Some(tick) = tick.checked_add(due.repeat) {
                self.later_runs[tick as usize % LISTS].push(Due { tick, ..*due });
            }
        }
        self.due.sort_unstable_by_key(|due| std::cmp::Reverse(due.step));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_what_a_search_of_every_step_would() {
        let mut random = fastrand::Rng::with_seed(1);
        let steps: Vec<_> = (0..200)
            .map(|step| Due {
                tick: random.u32(1..60),
                step,
                repeat: random.choice([0, 1, 2, 7, 256, 300]).unwrap(),
            })
            .collect();
        let mut schedule = Schedule::new(steps.clone());
        for tick in 1..700 {
            let runs =
                |due: &&Due| tick >= due.tick && (tick - due.tick).is_multiple_of(due.repeat);
            let expected: Vec<_> = steps.iter().filter(runs).map(|due| due.step as usize).collect();
            let mut resumed = Schedule::new(steps.clone());
            resumed.skip_to(tick - 1);
            for schedule in [&mut schedule, &mut resumed] {
                assert_eq!(Vec::from_iter(std::iter::from_fn(|| schedule.pop(tick))), expected);
            }
        }
    }
}
