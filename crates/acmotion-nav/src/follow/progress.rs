//! Notices that a follower is getting nowhere, and counts how often.

use acmotion::saving::unchecked;
use acmotion::{Position, saved_structs};

use super::driver::Walking;

/// Setbacks within this many of the walker's radii are at the same place.
const SAME_PLACE: f32 = 8.0;
/// A follower gives up at this many setbacks in one place, or in all.
const MOST_IN_ONE_PLACE: usize = 6;
const MOST_SETBACKS: usize = 24;
/// A chase that has gone on for so many seconds since a setback has put it behind.
const RECOVERED_AFTER: f64 = 5.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Progress {
    /// The seconds for which it has got no nearer.
    pub idle: f32,
    /// The least metres left, and where the body and its goal were then.
    mark: Option<(f32, Position, Position)>,
    setbacks: Vec<Position>,
    last_setback: f64,
}

impl Progress {
    /// Notes a tick in which the body tried to get on. True if earlier setbacks no longer count.
    pub fn note(&mut self, me: &Walking, goal: Position, remaining: f32, is_turning: bool) -> bool {
        let here = (remaining, me.position, goal);
        let (least, was, goal_was) = *self.mark.get_or_insert(here);
        // Keeping up with a goal that moves is progress, too.
        let is_chasing = goal_was.distance_to(&goal) > 2.0 * me.radius
            && was.distance_to(&me.position) > me.radius;
        if is_chasing || remaining < least - 0.2 * me.radius {
            (self.mark, self.idle) = (Some(here), 0.0);
        } else {
            self.idle += if is_turning { 0.25 * me.elapsed } else { me.elapsed };
        }
        is_chasing && !self.setbacks.is_empty() && me.now - self.last_setback > RECOVERED_AFTER
    }

    /// Takes a new course's metres as the least so far.
    pub fn remeasure(&mut self, remaining: f32) {
        if let Some((least, ..)) = &mut self.mark {
            *least = remaining;
        }
    }

    pub fn restart(&mut self) {
        (self.mark, self.idle) = (None, 0.0);
    }

    pub fn postpone(&mut self, seconds: f64) {
        self.last_setback += seconds;
    }

    pub fn has_had_setback(&self) -> bool {
        !self.setbacks.is_empty()
    }

    /// Counts a setback, and gives how many there have been at this place. `None` if too many.
    pub fn set_back(&mut self, me: &Walking) -> Option<usize> {
        self.restart();
        self.setbacks.push(me.position);
        self.last_setback = me.now;
        let is_here = |it: &&Position| it.distance_to(&me.position) < SAME_PLACE * me.radius;
        let here = self.setbacks.iter().filter(is_here).count();
        (here < MOST_IN_ONE_PLACE && self.setbacks.len() < MOST_SETBACKS).then_some(here)
    }
}

saved_structs! {
    Progress { idle, mark: unchecked, setbacks, last_setback };
}
