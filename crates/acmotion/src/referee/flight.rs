//! What is known of a player in the air.
//!
//! Between two reports the player may have landed and jumped again, so a flight has several
//! explanations, each a ceiling. A report must be under one of them. An explanation whose landing
//! does not fit between the reports needs a late clock, and so runs up a debt of seconds, which the
//! next inherits. That is how hovering differs from hopping.

use arrayvec::ArrayVec;

use super::limits::{Ceiling, G, Limits, fall_time};

const MOST_EXPLANATIONS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Flight {
    /// As of the last report. It is empty while the player stands.
    pub(super) explanations: ArrayVec<Explanation, MOST_EXPLANATIONS>,
    /// The player falls no faster than from this height.
    pub(super) peak: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Explanation {
    pub(super) ceiling: Ceiling,
    /// The ceiling's `rise` if time is told by the distance flown, which no late clock can stretch.
    pub(super) range: f32,
    pub(super) debt: f32,
}

/// The move between two reports, of which the second is in the air.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub(super) from_z: f32,
    pub(super) to_z: f32,
    pub(super) seconds: f32,
    /// The level distance, in metres.
    pub(super) metres: f32,
    /// The height of the best ground on the way to jump from, and the least metres flown since.
    pub(super) ground: Option<(f32, f32)>,
    /// The z of the normal of steep ground that it touches.
    pub(super) slope: Option<f32>,
}

/// What a flight is judged by.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub(super) limits: Limits,
    pub(super) lateness: f32,
    pub(super) radius: f32,
}

impl Explanation {
    fn new(ceiling: Ceiling) -> Self {
        Self { ceiling, range: ceiling.rise, debt: 0.0 }
    }

    /// Its ceiling, had the last report been as late as it may be. A slide can outrun a jump.
    fn at_best(&self, lateness: f32) -> Ceiling {
        let late = self.ceiling.after(-lateness);
        if late.is_sliding { late } else { Ceiling { rise: late.rise.min(self.range), ..late } }
    }

    fn covers(&self, other: &Self) -> bool {
        self.debt <= other.debt && self.range >= other.range && self.ceiling.covers(other.ceiling)
    }
}

impl Flight {
    /// Of a player who stands at height `z`.
    pub(super) fn none(z: f32, limits: Limits) -> Self {
        Self { explanations: ArrayVec::new(), peak: z + limits.jump }
    }

    /// Of a player who is first seen in the air, and may be rising or falling at any speed.
    pub(super) fn unknown(z: f32, limits: Limits) -> Self {
        const HEIGHT_OF_TOP_SPEED: f32 = 128.0;
        let explanation = Explanation::new(limits.jump_from(z));
        Self { explanations: [explanation].into_iter().collect(), peak: z + HEIGHT_OF_TOP_SPEED }
    }

    /// The most generous ceiling at the last report, had that been as late as it may be.
    pub(super) fn ceiling(&self, lateness: f32) -> Option<Ceiling> {
        let ceilings = self.explanations.iter().map(|it| it.at_best(lateness));
        ceilings.max_by(|a, b| a.height().total_cmp(&b.height()).then(a.rise.total_cmp(&b.rise)))
    }

    /// The most downward m/s at height `z`.
    pub(super) fn falling_speed(&self, z: f32) -> f32 {
        (2.0 * G * (self.peak - z).max(0.0)).sqrt()
    }

    /// The flight after `leg`. `None` if nothing explains it.
    pub(super) fn after(&self, leg: &Leg, rules: &Rules) -> Option<Self> {
        let Rules { limits, lateness, radius } = *rules;
        let carried = self.explanations.iter().map(|it| Explanation {
            ceiling: it.ceiling.after(leg.seconds),
            range: it.range - limits.time_in_air(leg.metres),
            debt: it.debt,
        });
        let (mut next, old_ones) =
            (Self { peak: f32::MIN, ..Self::default() }, self.explanations.len());
        for (index, mut it) in carried.chain(self.new_jump(leg, limits)).enumerate() {
            it.ceiling = it.ceiling.touching(leg.slope, limits, radius);
            if it.debt <= lateness && leg.to_z <= it.at_best(lateness).height() {
                next.add(Explanation { ceiling: it.ceiling.seen_at(leg.to_z), ..it });
                let peak = if index < old_ones {
                    self.peak
                } else {
                    leg.ground.map_or(0.0, |it| it.0) + limits.reach()
                };
                next.peak = next.peak.max(it.ceiling.apex).max(peak);
            }
        }
        (!next.explanations.is_empty()).then_some(next)
    }

    /// The flight if the player has jumped from `ground` onto a `slope` at some unknown time. Its
    /// debt lets that be supposed three times running.
    pub(super) fn with_unseen_jump(
        &self,
        (ground, slope): (f32, f32),
        rules: &Rules,
    ) -> Option<Self> {
        let Rules { limits, lateness, radius } = *rules;
        let ceiling = limits.jump_from(ground).touching(Some(slope), limits, radius);
        let debt = Some(self.debt()? + 0.3 * lateness + 0.001).filter(|&debt| debt <= lateness)?;
        let mut flight = Self { peak: self.peak.max(ceiling.apex), ..self.clone() };
        flight.add(Explanation { debt, ..Explanation::new(ceiling) });
        Some(flight)
    }

    /// The least that an explanation owes. `None` while the player stands.
    fn debt(&self) -> Option<f32> {
        self.explanations.iter().map(|it| it.debt).reduce(f32::min)
    }

    /// The explanation that the player left the ground during `leg`.
    fn new_jump(&self, leg: &Leg, limits: Limits) -> Option<Explanation> {
        let (ground, flown) = leg.ground?;
        // Far below the take-off, the player can rise no more than a jump from where it is.
        let ceiling = limits.jump_from(ground.min(leg.to_z + limits.jump));
        let fresh = Explanation {
            range: ceiling.rise - limits.time_in_air(flown),
            ..Explanation::new(ceiling)
        };
        let Some(owed) = self.debt() else {
            return Some(fresh);
        };
        let down = fall_time(leg.from_z - ground, self.falling_speed(leg.from_z));
        let left = (ground + limits.jump - leg.to_z).max(0.0).min(limits.jump);
        let up = (limits.lift_off() - (2.0 * G * left).sqrt()) / G;
        Some(Explanation { debt: (owed + down + up - leg.seconds).max(0.0), ..fresh })
    }

    /// Keeps those that no other covers, and of too many those that owe least.
    fn add(&mut self, new: Explanation) {
        if self.explanations.iter().any(|old| old.covers(&new)) {
            return;
        }
        self.explanations.retain(|old| !new.covers(old));
        if self.explanations.try_push(new).is_err()
            && let Some(worst) =
                self.explanations.iter_mut().max_by(|a, b| a.debt.total_cmp(&b.debt))
            && worst.debt >= new.debt
        {
            *worst = new;
        }
    }
}
