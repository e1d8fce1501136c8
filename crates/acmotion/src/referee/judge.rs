//! The tests of one report, in order: its numbers, its distance, its place, the way, the flight.
//!
//! The budget is kept in seconds. Each report brings the time since the last, and its move takes
//! what the best pace needs for it. What is left is kept only up to the lateness.

use super::course::{BOUNCE, Course, FOOTING, Ignored, Obstacles, Spot, level};
use super::flight::{Flight, Leg, Rules};
use super::limits::{G, Limits, STEEPEST, fall_time};
use super::way::{Jump, Request, Way};
use super::{MoveCheck, Referee, Ruling, Start, Track, checked_time};
use crate::geometry::Plane;
use crate::space::Position;
use crate::{Result, World};

/// Seconds of the best pace that the skid after a landing, and motion in whole frames, can be ahead.
const SURGE: f32 = 0.15;
/// What each metre of a detour costs. It is run, since the hops of the best pace cannot turn.
const DETOUR: f32 = 1.3;
/// A report that comes a day after the last is taken for a broken clock.
const LONGEST_SILENCE: f64 = 86_400.0;
/// The share of a drop that its speed adds to the run after it, and the most metres of that.
const MOMENTUM: (f32, f32) = (0.5, 12.0);

/// One report against what went before it.
struct Case<'a> {
    track: &'a Track,
    rules: Rules,
    /// Since the last report.
    seconds: f32,
    step_up: f32,
    step_down: f32,
}

impl Referee {
    /// Judges the report that the player is at `position`, which arrived at `time`.
    ///
    /// A refused report changes nothing, so the next is judged from the last accepted one. If you
    /// put the player back, call [`Self::teleport`]. The only error is a landblock that cannot be
    /// read.
    pub fn judge(&mut self, world: &World, time: f64, position: Position) -> Result<Ruling> {
        self.rule(time, position, |referee, seconds, position| {
            let doors = referee.doors.iter().filter(|&&(_, until)| time <= until);
            let obstacles =
                Obstacles::ObjectsBut(doors.map(|&(door, _)| door).collect::<Ignored>());
            let (map, limits) = (world.map.for_query(), referee.limits_at(time));
            // The body may have been ethereal at login, and must not pass doors for good.
            let mover = referee.mover.as_player();
            let mut course = Course::new((&map, &world.broad_phase), &mover, limits, obstacles);
            let settled;
            let track = if referee.start == Start::Judged {
                &referee.track
            } else {
                course.ignore_bodies_at(&referee.track.spot.position);
                settled = referee.track.with(course.settle(referee.track.spot.position)?, limits);
                &settled
            };
            referee.case(track, limits, seconds).on_map(&mut course, position)
        })
    }

    /// As [`Self::judge`], for one who has no game files: it tests only the speed and the flight.
    /// The client's own word is taken for whether it is `on_ground`, and any ground may slope.
    pub fn judge_without_map(&mut self, time: f64, position: Position, on_ground: bool) -> Ruling {
        let Ok(ruling) =
            self.rule::<std::convert::Infallible>(time, position, |referee, seconds, position| {
                let (limits, mut track) = (referee.limits_at(time), referee.track.clone());
                if referee.start != Start::Judged {
                    track = track.with(Spot::standing(track.spot.position), limits);
                }
                let to = if on_ground {
                    Spot::standing(position)
                } else {
                    Spot { position, ground: None }
                };
                Ok(referee.case(&track, limits, seconds).without_map(to))
            });
        ruling
    }

    /// Tests the report's numbers, has `follow` test the rest, and takes the result.
    fn rule<E>(
        &mut self,
        time: f64,
        position: Position,
        follow: impl FnOnce(&Self, f32, Position) -> Result<Result<Track, MoveCheck>, E>,
    ) -> Result<Ruling, E> {
        let refusal = |verdict| Ok(Ruling { verdict, position: self.last_good });
        let (Ok(time), Ok(position)) = (checked_time(time), position.checked()) else {
            return refusal(MoveCheck::Absurd);
        };
        let seconds = match time - self.time {
            ..0.0 => return refusal(MoveCheck::OutOfOrder),
            LONGEST_SILENCE.. => return refusal(MoveCheck::Absurd),
            seconds => seconds as f32,
        };
        let last = &self.track.spot.position;
        if self.start == Start::Teleported
            && last.cell == position.cell
            && last.distance_to(&position) < 0.01
        {
            self.track.spare = (self.track.spare + seconds).min(Track::FULL);
        } else {
            match follow(self, seconds, position)? {
                Ok(track) => (self.track, self.start) = (track, Start::Judged),
                Err(verdict) => return refusal(verdict),
            }
            if self.track.spot.is_standing() {
                self.last_good = position;
            }
        }
        self.time = time;
        Ok(Ruling { verdict: MoveCheck::Possible, position })
    }

    fn case<'a>(&self, track: &'a Track, limits: Limits, seconds: f32) -> Case<'a> {
        let rules = Rules { limits, lateness: self.lateness, radius: self.mover.radius() };
        Case { track, rules, seconds, step_up: self.mover.step_up, step_down: self.mover.step_down }
    }
}

impl Track {
    /// The same budget at another `spot`, of whose past nothing is known.
    fn with(&self, spot: Spot, limits: Limits) -> Self {
        let flight = if spot.is_standing() { Flight::none } else { Flight::unknown };
        Self { spot, flight: flight(spot.z(), limits), ..*self }
    }
}

impl Case<'_> {
    fn on_map(&self, course: &mut Course, position: Position) -> Result<Result<Track, MoveCheck>> {
        let from = &self.track.spot;
        if let Err(verdict) = self.check_reach(&position) {
            return Ok(Err(verdict));
        }
        let first = self.follow(course, position)?;
        let Err(verdict) = first else { return Ok(first) };

        // These are too rare to look for sooner.
        let is_crowded = course.ignore_bodies_at(&from.position);
        let other = self.held_by_slopes(course).or_else(|| is_crowded.then(|| self.track.clone()));
        let second = other.map(|track| Case { track: &track, ..*self }.follow(course, position));
        if let Some(Ok(track)) = second.transpose()? {
            return Ok(Ok(track));
        }
        Ok(self.among_creatures(course, position)?.ok_or(verdict))
    }

    /// The track if creatures are ground too, as those that are cylinders are.
    fn among_creatures(&self, course: &Course, position: Position) -> Result<Option<Track>> {
        let from = self.track.spot.position;
        let Some(course) = course.with_creatures(&from, level(&from, &position)) else {
            return Ok(None);
        };
        let track = match course.examine(from)? {
            Ok(spot) if spot.is_standing() => self.track.with(spot, self.rules.limits),
            _ => self.track.clone(),
        };
        Ok(Case { track: &track, ..*self }.follow(&course, position)?.ok())
    }

    /// The track if the player is wedged between slopes, or has jumped unseen from where they meet.
    fn held_by_slopes(&self, course: &Course) -> Option<Track> {
        let from = Some(self.track.spot).filter(|from| !from.is_standing())?;
        let ground = course.resting_height(&from.position)?;
        if from.z() - ground <= if from.slope().is_some() { BOUNCE } else { FOOTING } {
            return Some(self.track.with(Spot::standing(from.position), self.rules.limits));
        }
        let flight = self.track.flight.with_unseen_jump((ground, from.slope()?), &self.rules)?;
        Some(Track { flight, ..*self.track })
    }

    fn follow(&self, course: &Course, position: Position) -> Result<Result<Track, MoveCheck>> {
        let from = self.track.spot;
        let to = match course.examine(position)? {
            Ok(to) => to,
            Err(verdict) => return Ok(Err(course.why_not_at(&from, &position, verdict))),
        };
        let straight = level(&from.position, &position);
        let metres = straight + (self.metres_allowed(self.drop_to(&position)) - straight) / DETOUR;
        let ceiling = self.track.flight.ceiling(self.rules.lateness);
        let request = Request { from, to, ceiling, metres, least_ground: None };
        let Some(way) = course.find_way(&request) else {
            return Ok(Err(match course.why_no_way(&request) {
                MoveCheck::Blocked { obstacle: None, .. }
                    if !(from.is_standing() || to.is_standing()) =>
                {
                    MoveCheck::Hovering
                }
                verdict => verdict,
            }));
        };
        Ok(self.take(to, &way).or_else(|verdict| {
            // Ground beside the first way may explain the flight.
            let seen = way.jump.map_or(f32::MIN, |jump| jump.ground + 0.1);
            let least_ground = Some(seen);
            let other = (verdict == MoveCheck::Hovering)
                .then(|| course.find_way(&Request { least_ground, ..request }));
            other.flatten().and_then(|way| self.take(to, &way).ok()).ok_or(verdict)
        }))
    }

    fn without_map(&self, to: Spot) -> Result<Track, MoveCheck> {
        let (from, limits) = (&self.track.spot, self.rules.limits);
        let metres = level(&from.position, &to.position);
        self.check_reach(&to.position)?;
        let climb = STEEPEST * metres + Plane::LONGEST_BACKING * self.step_up;
        let carried = self.track.flight.ceiling(self.rules.lateness).map(|it| it.height());
        let highest = match carried {
            Some(height) if to.is_standing() => height + climb,
            Some(_) => self.track.flight.peak,
            None => from.z() + climb + limits.reach(),
        };
        if to.z() > highest {
            return Err(MoveCheck::TooHigh { excess: to.z() - highest });
        }
        // A client reports each landing, so only one that stood can have jumped.
        let jump = from.is_standing().then_some(Jump { ground: from.z() + climb, start: metres });
        let slope = (from.z() - to.z() > STEEPEST * metres && to.is_standing()).then_some(0.5);
        self.take(to, &Way { metres, jump, slope })
    }

    /// The seconds that the move may take.
    fn available(&self) -> f32 {
        self.track.spare.min(self.rules.lateness + SURGE) + self.seconds
    }

    /// The level metres that the move may cover, if it slides down by `slide` metres.
    fn metres_allowed(&self, slide: f32) -> f32 {
        self.available() * self.rules.limits.pace() + self.track.momentum + slide
    }

    fn drop_to(&self, position: &Position) -> f32 {
        (self.track.spot.z() - position.origin.z).max(0.0)
    }

    /// The seconds that the drop to `position` takes, if the player can walk down for so many level
    /// `metres` of the way.
    fn time_to_drop(&self, position: &Position, metres: Option<f32>) -> Result<f32, MoveCheck> {
        let falling = self.track.flight.falling_speed(self.track.spot.z());
        let (speed, seconds) = (libm::hypotf(falling, self.rules.limits.run), self.available());
        let walked = metres.map_or(0.0, |metres| self.step_down + STEEPEST * metres);
        let fall = self.drop_to(position) - walked;
        match fall - (speed + 0.5 * G * seconds) * seconds {
            excess if excess > 0.0 => Err(MoveCheck::TooLow { excess }),
            _ => Ok(fall_time(fall, speed)),
        }
    }

    /// The seconds that the climb to `to` takes, beyond what steps and slopes give in so many level
    /// `metres`. Steep terrain can lift a body at once.
    fn time_to_rise(&self, to: &Spot, way: &Way, metres: f32) -> Result<f32, MoveCheck> {
        let rise = to.z()
            - self.track.spot.z()
            - (Plane::LONGEST_BACKING * self.step_up + STEEPEST * metres);
        let speed = self.rules.limits.lift_off().max(1.0);
        match rise - speed * self.available() {
            _ if way.slope.is_some() => Ok(0.0),
            excess if excess > 0.0 => Err(MoveCheck::TooHigh { excess }),
            _ => Ok(rise / speed),
        }
    }

    /// Refuses what is too far or too low for the time, whatever the way.
    fn check_reach(&self, position: &Position) -> Result<(), MoveCheck> {
        let distance = level(&self.track.spot.position, position);
        if distance > self.metres_allowed(self.drop_to(position)) {
            return Err(MoveCheck::TooFast { distance, allowed: self.metres_allowed(0.0) });
        }
        self.time_to_drop(position, Some(self.metres_allowed(0.0))).map(drop)
    }

    /// The track after `way`, unless the budget or gravity forbids it.
    fn take(&self, to: Spot, way: &Way) -> Result<Track, MoveCheck> {
        let (Track { spot: from, flight, momentum, .. }, limits) = (self.track, self.rules.limits);
        let straight = level(&from.position, &to.position);
        let distance = straight + DETOUR * (way.metres - straight);
        let drop = self.drop_to(&to.position);
        // Only a fall below the take-off gains speed, and only a slope turns that into a run.
        let gain = if from.is_standing() {
            drop
        } else {
            drop.min(flight.peak - limits.reach() - to.z()).max(0.0)
        };
        let slide = if way.slope.is_some() { drop } else { 0.0 };
        let allowed = self.metres_allowed(slide);
        if distance > allowed {
            return Err(MoveCheck::TooFast { distance, allowed });
        }
        let flight = match to.is_standing() {
            true => Flight::none(to.z(), limits),
            false => {
                let (from_z, to_z, seconds) = (from.z(), to.z(), self.seconds);
                // The way that was found may leave the ground sooner than the player did.
                let share = if to.ground.is_none() { 0.5 } else { 0.0 };
                let ground = way.jump.map(|jump| (jump.ground, share * (way.metres - jump.start)));
                let leg = Leg { from_z, to_z, seconds, metres: straight, ground, slope: way.slope };
                flight.after(&leg, &self.rules).ok_or(MoveCheck::Hovering)?
            }
        };

        let (pace, available) = (limits.pace().max(0.01), self.available());
        let coasted = (distance - slide - self.seconds * pace).clamp(0.0, *momentum);
        // A way that winds, as stairs do, may be longer than the one that was found.
        let walked = way.jump.map(|_| distance.max(self.seconds * pace));
        let needed =
            ((distance - slide - coasted) / pace).max(self.time_to_drop(&to.position, walked)?);
        let needed = needed.max(self.time_to_rise(&to, way, walked.unwrap_or(distance))?);
        let kept = if from.is_standing() { libm::powf(0.05, self.seconds) } else { 1.0 };
        let is_fall = !(from.is_standing() && to.is_standing()) || drop > self.step_down;
        let gained = if is_fall { MOMENTUM.0 * gain } else { 0.0 };
        let momentum = ((momentum - coasted) * kept + gained).min(MOMENTUM.1);
        Ok(Track {
            spot: to,
            flight,
            spare: (available - needed).clamp(0.0, Track::FULL),
            momentum,
        })
    }
}
