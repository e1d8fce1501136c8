//! Which steps are due in which tick.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

/// One run of a step. Steps are numbered body by body, so this order is the order of play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Due {
    pub tick: u32,
    pub step: u32,
    /// Ticks until it runs again, or 0.
    pub repeat: u32,
}

/// A tick costs only as much as the steps that are due in it, and a clone only as much as the steps
/// that repeat.
#[derive(Debug, Clone)]
pub(crate) struct Schedule {
    first_runs: Arc<[Due]>,
    started: usize,
    later_runs: BinaryHeap<Reverse<Later>>,
}

/// A [`Due`] in one number, which is quick to compare: its tick, its step and its repeat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Later(u128);

impl From<Due> for Later {
    fn from(Due { tick, step, repeat }: Due) -> Self {
        Self(u128::from(tick) << 64 | u128::from(step) << 32 | u128::from(repeat))
    }
}

impl From<Later> for Due {
    fn from(Later(bits): Later) -> Self {
        Self { tick: (bits >> 64) as u32, step: (bits >> 32) as u32, repeat: bits as u32 }
    }
}

impl Schedule {
    pub fn new(mut first_runs: Vec<Due>) -> Self {
        first_runs.sort_unstable();
        let repeating = first_runs.iter().filter(|due| due.repeat > 0).count();
        Self {
            first_runs: first_runs.into(),
            started: 0,
            later_runs: BinaryHeap::with_capacity(repeating),
        }
    }

    /// Takes the next step that is due by `tick`.
    pub fn pop(&mut self, tick: u32) -> Option<usize> {
        let first = self.first_runs.get(self.started).copied();
        let later = self.later_runs.peek().map(|&Reverse(later)| Due::from(later));
        let due = first.into_iter().chain(later).min().filter(|due| due.tick <= tick)?;
        if first == Some(due) {
            self.started += 1;
        } else {
            self.later_runs.pop();
        }
        if let Some(tick) = due.tick.checked_add(due.repeat).filter(|_| due.repeat > 0) {
            self.later_runs.push(Reverse(Due { tick, ..due }.into()));
        }
        Some(due.step as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_what_a_search_of_every_step_would() {
        let mut random = fastrand::Rng::with_seed(1);
        let steps: Vec<_> = (0..200)
            .map(|step| Due { tick: random.u32(1..60), step, repeat: random.u32(..9) })
            .collect();
        let mut schedule = Schedule::new(steps.clone());
        for tick in 1..100 {
            let runs =
                |due: &&Due| tick >= due.tick && (tick - due.tick).is_multiple_of(due.repeat);
            let expected: Vec<_> = steps.iter().filter(runs).map(|due| due.step as usize).collect();
            assert_eq!(std::iter::from_fn(|| schedule.pop(tick)).collect::<Vec<_>>(), expected);
        }
    }
}
