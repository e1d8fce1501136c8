//! From the way that a follower wants to go, to the keys that a player would hold.

use acmotion::saving::within;
use acmotion::{Body, BodyId, Hold, Key, Motion, Position, Vec3, World, saved_structs};

use super::gaits::{GaitSpeed, Gaits};
use super::level;
use crate::Result;

/// No body steps more often than this, in seconds, however often its world is advanced.
const SHORTEST_STEP: f32 = 1.0 / 30.0;
/// A turn begins when the sine of the error is over this.
const SLACK: f32 = 0.06;
/// The sine of the error within which a jump is aimed.
const AIMED: f32 = 0.02;
/// A body may always swing this many of its radii wide of its line.
const LEAST_ROOM: f32 = 0.35;
/// A gait is kept until it needs this many times the room that it was taken up with.
const HYSTERESIS: f32 = 1.6;

/// A follower's body in one tick.
pub(super) struct Walking<'w> {
    pub body: &'w Body,
    pub position: Position,
    /// Level, and of length 1.
    pub facing: Vec3,
    /// Of its foot, in metres.
    pub radius: f32,
    pub now: f64,
    /// Seconds since the follower's last update.
    pub elapsed: f32,
    pub gaits: Gaits,
    /// The keys that are down as the tick begins.
    pub down: Keys,
}

impl<'w> Walking<'w> {
    pub fn new(body: &'w Body, gaits: Gaits, now: f64, before: f64) -> Self {
        let position = body.position();
        Self {
            body,
            position,
            facing: (position.rotation * Vec3::Y).with_z(0.0),
            radius: body.mover().radius(),
            now,
            elapsed: (now - before) as f32,
            gaits: gaits.of(body),
            down: Keys::of(body),
        }
    }

    /// The seconds of the body's next step.
    pub fn step(&self) -> f32 {
        self.elapsed.max(SHORTEST_STEP)
    }

    /// That of its present gait, or of a walk if it stands.
    pub fn pace(&self) -> GaitSpeed {
        if self.down.forward == Keys::forward(Hold::Run).forward {
            self.gaits.run
        } else {
            self.gaits.walk
        }
    }
}

/// A straight way to go.
#[derive(Clone, Copy, Debug)]
pub(super) struct Heading {
    /// Level, and of length 1.
    pub way: Vec3,
    /// How far the body may swing wide as it turns that way, in metres.
    pub room: f32,
    /// The metres to a point that it must not circle round, if it heads for one.
    pub point: Option<f32>,
    /// Whether it must stop exactly at that point.
    pub stops: bool,
    pub may_run: bool,
}

/// The keys to hold. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Keys {
    pub forward: Option<(Motion, Hold)>,
    pub sidestep: Option<Motion>,
    /// The speed of the turn, negative to the left. Under 1 it is a turn with the mouse.
    pub turn: f32,
}

impl Keys {
    pub fn forward(hold: Hold) -> Self {
        Self { forward: Some((Motion::WALK_FORWARD, hold)), ..Self::default() }
    }

    /// The movement keys that a body has down.
    pub fn of(body: &Body) -> Self {
        let keys = body.keys();
        let moves = matches!(keys.forward.motion, Motion::WALK_FORWARD | Motion::WALK_BACKWARDS);
        let signed =
            |key: Key| if key.motion == Motion::TURN_LEFT { -key.speed } else { key.speed };
        Self {
            forward: moves.then_some((keys.forward.motion, keys.forward.hold)),
            sidestep: keys.sidestep.map(|key| key.motion),
            turn: keys.turn.map_or(0.0, signed),
        }
    }

    /// Presses and releases what differs from the keys that are `down`.
    pub fn press(self, down: Self, world: &mut World, id: BodyId) -> Result<()> {
        if self == down {
            return Ok(());
        }
        let mut body = world.body_mut(id)?;
        let channels = |keys: Self| {
            let turn = if keys.turn < 0.0 { Motion::TURN_LEFT } else { Motion::TURN_RIGHT };
            [
                keys.forward.map(|(motion, hold)| Key::new(motion, hold, 1.0)),
                keys.sidestep.map(|motion| Key::new(motion, Hold::Walk, 1.0)),
                (keys.turn != 0.0).then_some(Key::new(turn, Hold::Run, keys.turn.abs())),
            ]
        };
        for (new, old) in channels(self).into_iter().zip(channels(down)) {
            // A client's keys stack, so a key comes up before its opposite goes down.
            if let Some(old) = old.filter(|old| new.is_none_or(|new| new.motion != old.motion)) {
                body.release(old.motion)?;
            }
            if let Some(new) = new.filter(|&new| Some(new) != old) {
                body.press_at(new.motion, new.hold, new.speed)?;
            }
        }
        Ok(())
    }
}

impl Walking<'_> {
    /// The fastest gait whose turning circle fits, and the turn.
    pub fn head(&self, heading: Heading) -> Keys {
        let Heading { way, room, point, stops, may_run } = heading;
        let (sin, cos) = (way.cross(self.facing).z, way.dot(self.facing));
        let fits = |hold: Hold, speed: f32| {
            let is_held =
                self.down.forward.is_some_and(|(_, held)| held == hold || held == Hold::Run);
            let room = room.max(LEAST_ROOM * self.radius) * if is_held { HYSTERESIS } else { 1.0 };
            let circle = speed / self.gaits.turn_rate;
            speed > 0.0
                && cos > -0.2
                && circle * (1.0 - cos) <= room
                && point.is_none_or(|point| 2.0 * circle * (sin.abs() - 2.0 * SLACK) <= point)
        };
        // A run's steps are too long to stop on a point.
        let braking =
            self.gaits.run.coast + self.gaits.walk.coast + 2.0 * self.gaits.run.speed * self.step();
        let is_braking = stops && point.is_some_and(|point| point < braking);
        let keys = if may_run && !is_braking && fits(Hold::Run, self.gaits.run.speed) {
            Keys::forward(Hold::Run)
        } else if fits(Hold::Walk, self.gaits.walk.speed) {
            Keys::forward(Hold::Walk)
        } else {
            Keys::default()
        };
        Keys { turn: self.turn(way, SLACK), ..keys }
    }

    /// Turns on the spot until the body roughly faces along `way`.
    pub fn face(&self, way: Vec3) -> Keys {
        Keys { turn: self.turn(level(way), 4.0 * SLACK), ..Keys::default() }
    }

    /// Turns on the spot until the body faces along `way` well enough to jump.
    pub fn aim(&self, way: Vec3) -> Keys {
        Keys { turn: self.turn(way, AIMED), ..Keys::default() }
    }

    fn turn(&self, way: Vec3, slack: f32) -> f32 {
        let (sin, cos) = (way.cross(self.facing).z, way.dot(self.facing));
        let (side, a_step) =
            (if sin < 0.0 { -1.0 } else { 1.0 }, self.gaits.turn_rate * self.step());
        if cos < 0.0 {
            // From right behind, either way will do, so a turn that has begun goes on.
            return if cos < -0.9 && self.down.turn.abs() == 1.0 { self.down.turn } else { side };
        }
        let is_turning = self.down.turn * side > 0.0;
        if sin.abs() <= if is_turning { slack.min(0.6 * a_step) } else { slack } {
            0.0
        } else if sin.abs() < 1.5 * a_step && a_step > 1.5 * slack {
            // A whole step's turn would overshoot by more than the slack.
            side * (0.6 * sin.abs() / a_step)
        } else {
            side
        }
    }
}

saved_structs! {
    Keys { forward, sidestep, turn: within(-1.0..=1.0) };
}
