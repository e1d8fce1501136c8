//! Picks a few waypoints along a trail, such that real bodies get from each to the next.
//!
//! A steered body stops short of a waypoint, and a bot may or may not. So each leg is tried both
//! from where the last one left a body, and from the waypoint itself.

use acmotion::{Position, Vec3};
use rustc_hash::FxHashMap;

use super::stride::{Contact, is_at, reaches, stride};
use super::{Key, Via, Waypoint, key, position_of};
use crate::Result;
use crate::scene::{Scene, level_gap};
use crate::trial::{Pace, simulate_leg};

/// Lengths in the walker's radii: the room that a leg should have on each side,
const ELBOW_ROOM: f32 = 0.7;
/// the least that moves a body at all,
const SHORTEST_LEG: f32 = 2.0;
/// and how far past a spot a waypoint must be for a body to stop on the spot.
const OVERSHOOT: f32 = 1.4;
/// A roomy leg is preferred to a longer, tighter one if it has this share of its length.
const WORTHWHILE: f32 = 0.6;
/// A leg that takes longer than at this speed, in m/s at scale 1, scrapes along something.
const SLOWEST: f32 = 1.5;
const GRACE_SECONDS: f32 = 1.5;
/// How many choices in a row may fail to get any further along the trail.
const MOST_SETBACKS: u32 = 60;

/// The index of the furthest place on the trail that bodies got to.
pub(super) struct Snag(pub usize);

/// What the sweep asks of a straight way.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Care {
    Roomy,
    Clear,
    Sliding,
}

/// Remembers every way that it has tried.
#[derive(Clone, Default)]
pub(super) struct Straightener {
    ways: FxHashMap<(Key, Key, Care), bool>,
    trials: FxHashMap<(Key, Key, Pace), Option<Arrival>>,
}

#[derive(Clone)]
struct Arrival {
    stands: Position,
    doors: Vec<usize>,
    has_dropped: bool,
}

/// A waypoint that bodies have got to.
struct Stop {
    waypoint: Position,
    arrival: Arrival,
    /// How far along the trail it is.
    index: usize,
    /// The next stops that are still to be tried, the best last, once they have been listed.
    choices: Option<Vec<Choice>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Choice {
    index: usize,
    overshoots: bool,
}

impl Straightener {
    pub fn len(&self) -> usize {
        self.ways.len() + self.trials.len()
    }

    /// Forgets the ways that pass within `reach` metres of a place.
    pub fn forget(&mut self, place: &Position, reach: f32) {
        let is_far = |from: Key, to: Key| {
            let from = position_of(from);
            level_gap(from.offset_to(place), from.offset_to(&position_of(to))) > reach
        };
        self.ways.retain(|&(from, to, _), _| is_far(from, to));
        self.trials.retain(|&(from, to, _), _| is_far(from, to));
    }

    /// The route of one leg, if nothing is in its way and it takes no drop.
    pub fn direct(
        &mut self,
        scene: &mut Scene,
        start: Position,
        goal: Position,
    ) -> Result<Option<Vec<Waypoint>>> {
        let first = Stop::start(start);
        if !self.is_open(scene, &first, &goal, Care::Clear)? {
            return Ok(None);
        }
        let last = self.go(scene, &first, goal, 1)?;
        Ok(last.filter(|last| !last.arrival.has_dropped).map(|last| waypoints(vec![first, last])))
    }

    /// Whether a body goes over an edge depends on its stride, so drops are a last resort.
    pub fn along(
        &mut self,
        scene: &mut Scene,
        trail: &[Position],
    ) -> Result<Result<Vec<Waypoint>, Snag>> {
        match self.follow(scene, trail, false)? {
            Err(_) => self.follow(scene, trail, true),
            found => Ok(found),
        }
    }

    /// Goes as far as it can with each leg, and takes legs back when that leads nowhere.
    fn follow(
        &mut self,
        scene: &mut Scene,
        trail: &[Position],
        may_drop: bool,
    ) -> Result<Result<Vec<Waypoint>, Snag>> {
        let (mut stops, mut furthest, mut setbacks) = (vec![Stop::start(trail[0])], 0, 0);
        while let Some(stop) = stops.last_mut().filter(|_| setbacks < MOST_SETBACKS) {
            if stop.index == trail.len() - 1 {
                return Ok(Ok(waypoints(stops)));
            }
            if stop.choices.is_none() {
                stop.choices = Some(self.choices(scene, stop, trail)?);
            }
            let Some(Choice { index, overshoots }) = stop.choices.as_mut().and_then(Vec::pop)
            else {
                stops.pop();
                continue;
            };
            let waypoint =
                if overshoots { beyond(scene, stop, trail[index])? } else { trail[index] };
            let next = self.go(scene, stop, waypoint, index)?;
            let next = next.filter(|next| may_drop || !next.arrival.has_dropped);
            (furthest, setbacks) = match next {
                Some(_) if index > furthest => (index, 0),
                _ => (furthest, setbacks + 1),
            };
            stops.extend(next);
        }
        Ok(Err(Snag(furthest)))
    }

    /// The places on the trail that are worth heading for next, the best last.
    fn choices(
        &mut self,
        scene: &mut Scene,
        stop: &Stop,
        trail: &[Position],
    ) -> Result<Vec<Choice>> {
        let last = trail.len() - 1;
        let length = |index: usize| stop.arrival.stands.distance_to(&trail[index]);
        let shortest = SHORTEST_LEG * scene.mover.radius();
        let first = (stop.index + 1..last).find(|&index| length(index) > shortest).unwrap_or(last);

        let mut indices = Vec::new();
        if let Some(clear) = self.furthest(scene, stop, trail, [first, last], Care::Clear)? {
            if clear < last {
                let roomy = self.furthest(scene, stop, trail, [first, clear], Care::Roomy)?;
                indices.extend(roomy.filter(|&roomy| length(roomy) > WORTHWHILE * length(clear)));
            }
            indices.extend([clear, first.midpoint(clear)]);
        } else {
            let ends = [first, last.min(first + 8)];
            indices.extend(self.furthest(scene, stop, trail, ends, Care::Sliding)?);
            // Only a body can tell whether it gets over a drop.
            indices.extend([first + 6, first + 3].map(|index| index.min(last)));
        }
        indices.extend([first + 1, first].map(|index| index.min(last)));

        let mut choices = Vec::new();
        for index in indices {
            for overshoots in [false, index < last] {
                if !choices.contains(&Choice { index, overshoots }) {
                    choices.push(Choice { index, overshoots });
                }
            }
        }
        choices.reverse();
        Ok(choices)
    }

    /// A far place between two indices that is open, found by halving. A tree can hide a near place
    /// and not a far one, so the halving starts from the far end.
    fn furthest(
        &mut self,
        scene: &mut Scene,
        stop: &Stop,
        trail: &[Position],
        [first, last]: [usize; 2],
        care: Care,
    ) -> Result<Option<usize>> {
        let (mut open, mut shut) = (last, last + 1);
        while !self.is_open(scene, stop, &trail[open], care)? {
            if open == first {
                return Ok(None);
            }
            // Steps of a power of two are the same for a trail that ends elsewhere.
            let ahead = (open - first).next_power_of_two() / 2;
            (open, shut) = (first + ahead, open);
        }
        while shut - open > 1 {
            let middle = open.midpoint(shut);
            match self.is_open(scene, stop, &trail[middle], care)? {
                true => open = middle,
                false => shut = middle,
            }
        }
        Ok(Some(open))
    }

    fn is_open(
        &mut self,
        scene: &mut Scene,
        stop: &Stop,
        to: &Position,
        care: Care,
    ) -> Result<bool> {
        let starts = [stop.waypoint, stop.arrival.stands];
        for from in &starts[..if care == Care::Roomy { 1 } else { 2 }] {
            let key = (key(from), key(to), care);
            let is_open = match (self.ways.get(&key), care) {
                (Some(&is_open), _) => is_open,
                (None, Care::Roomy) => has_elbow_room(scene, *from, to)?,
                (None, Care::Clear) => reaches(scene, *from, to, Contact::Stop)?,
                (None, Care::Sliding) => reaches(scene, *from, to, Contact::Slide)?,
            };
            if !*self.ways.entry(key).or_insert(is_open) {
                return Ok(false);
            }
        }
        Ok(care != Care::Roomy || self.is_open(scene, stop, to, Care::Clear)?)
    }

    /// The next stop, if both bodies get there.
    fn go(
        &mut self,
        scene: &mut Scene,
        stop: &Stop,
        waypoint: Position,
        index: usize,
    ) -> Result<Option<Stop>> {
        let Some(mut arrival) = self.arrival(scene, stop.arrival.stands, waypoint, Pace::Usual)?
        else {
            return Ok(None);
        };
        let Some(runner) = self.arrival(scene, stop.waypoint, waypoint, Pace::Running)? else {
            return Ok(None);
        };
        arrival.has_dropped |= runner.has_dropped;
        arrival.doors.retain(|door| !runner.doors.contains(door));
        arrival.doors.extend(runner.doors);
        Ok(Some(Stop { waypoint, arrival, index, choices: None }))
    }

    fn arrival(
        &mut self,
        scene: &mut Scene,
        from: Position,
        to: Position,
        pace: Pace,
    ) -> Result<Option<Arrival>> {
        let key = (key(&from), key(&to), pace);
        if let Some(known) = self.trials.get(&key) {
            return Ok(known.clone());
        }
        let allowed = from.distance_to(&to) / (SLOWEST * scene.walker.scale) + GRACE_SECONDS;
        let trial =
            Some(simulate_leg(scene, from, to, pace)?).filter(|trial| trial.seconds <= allowed);
        let arrival = trial.and_then(|trial| {
            Some(Arrival {
                stands: trial.arrival?,
                doors: trial.doors,
                has_dropped: trial.has_dropped,
            })
        });
        self.trials.insert(key, arrival.clone());
        Ok(arrival)
    }
}

impl Stop {
    fn start(at: Position) -> Self {
        let arrival = Arrival { stands: at, doors: Vec::new(), has_dropped: false };
        Self { waypoint: at, arrival, index: 0, choices: None }
    }
}

/// A door that two legs in a row touch is named with the first.
fn waypoints(stops: Vec<Stop>) -> Vec<Waypoint> {
    let mut before = Vec::new();
    let waypoints = stops.into_iter().map(|Stop { waypoint, arrival, .. }| {
        let doors = arrival.doors.iter().copied().filter(|door| !before.contains(door)).collect();
        before = arrival.doors;
        Waypoint { position: Position::new(waypoint.cell, waypoint.origin), doors, via: Via::Walk }
    });
    waypoints.collect()
}

/// A little past `place` as seen from a stop, or as far as there is room.
fn beyond(scene: &mut Scene, stop: &Stop, place: Position) -> Result<Position> {
    let way = stop.arrival.stands.offset_to(&place).with_z(0.0).try_normalize();
    let by = way.unwrap_or(Vec3::ZERO) * (OVERSHOOT * scene.mover.radius());
    Ok(stride(scene, place, by, Contact::Stop)?.end)
}

/// Whether the ways a little to each side of a straight one are clear.
fn has_elbow_room(scene: &mut Scene, from: Position, to: &Position) -> Result<bool> {
    let Some(right) = from.offset_to(to).cross(Vec3::Z).try_normalize() else { return Ok(false) };
    for side in [ELBOW_ROOM, -ELBOW_ROOM] {
        let aside = right * (side * scene.mover.radius());
        let start = stride(scene, from, aside, Contact::Stop)?.end;
        let end = Position { origin: to.origin + aside, ..*to };
        let walk = stride(scene, start, start.offset_to(&end), Contact::Stop)?;
        if !walk.is_clear || !is_at(scene, &walk.end, &end) {
            return Ok(false);
        }
    }
    Ok(true)
}
