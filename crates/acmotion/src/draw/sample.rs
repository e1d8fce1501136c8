//! A body at the end of one of its steps, with its root motion evened out.
//!
//! As in the game, a body moves by a whole frame of its clip each time the cursor leaves one. At 1.6
//! frames a step it moves by one or two in turn, which the eye sees as a limp. So it is drawn short
//! of its position, by as much of its last frame's move as the cursor has yet to play of this frame.
//! That place is on the path that it really took, and so is never in a wall.

use crate::anim::Playhead;
use crate::{Body, Frame, Position, Quat, Vec3};

/// No body of scale 1 moves faster, in m/s: a velocity is limited to 50.
const TOP_SPEED: f32 = 60.0;
/// What a step up or down and a frame of root motion may add to that, in metres.
const LONGEST_HOP: f32 = 2.0;
/// Motion that is even already, such as flight, makes up for its lag in about this many seconds.
const CATCH_UP: f32 = 0.2;
/// A lag of under 10 µm, or as small a turn, is none.
const NEGLIGIBLE_SQUARED: f32 = 1e-10;

#[derive(Clone, Debug)]
pub(super) struct Sample {
    /// On the world's clock.
    pub time: f64,
    pub scale: f32,
    pub playhead: Option<Playhead>,
    /// Where the engine has the body.
    position: Position,
    on_ground: bool,
    /// From there to where it is drawn: a shift in world axes, and a turn in its own.
    lag: Frame,
}

impl Sample {
    /// With no lag, for a body that has not been seen to move.
    pub fn new(body: &Body, time: f64) -> Self {
        Self {
            time,
            scale: body.scale(),
            playhead: Playhead::of(body.interpreter.animator()),
            position: body.position(),
            on_ground: body.on_ground(),
            lag: Frame::IDENTITY,
        }
    }

    /// Whether the body can have got to where it is by moving, in the `seconds` since this.
    pub fn leads_to(&self, body: &Body, seconds: f64) -> bool {
        let reach = (LONGEST_HOP + TOP_SPEED * seconds as f32) * self.scale.max(1.0);
        self.position.offset_to(&body.position()).length_squared() <= reach * reach
    }

    /// The sample that follows this one, and the frames that its clip has played on by.
    pub fn next(&self, body: &Body, time: f64) -> (Self, Option<f64>) {
        let (mut next, seconds) = (Self::new(body, time), time - self.time);
        let fade = (1.0 - seconds as f32 / CATCH_UP).max(0.0);
        let mut lag = Frame::new(self.lag.origin * fade, part_of(self.lag.rotation, fade));
        let clips = self.playhead.as_ref().zip(next.playhead.as_ref());
        let travel = clips.and_then(|(before, after)| after.travel_since(before, seconds));

        let is_led_by_clip = !body.is_hidden() && !body.steering.replaces_root_motion();
        if let Some((before, after)) = clips.filter(|(_, it)| is_led_by_clip && it.rate != 0.0) {
            let played = travel.unwrap_or(f64::from(after.rate) * seconds).abs() as f32;
            let (was_left, left) = (before.rest_of_frame(), after.rest_of_frame());
            let frames = (played + left - was_left).round();
            let (way_back, share) = match frames >= 1.0 {
                true => (self.way_back(body, seconds, before, after), left / frames),
                false => (self.lag, (left / was_left).min(1.0)),
            };
            lag.rotation = part_of(way_back.rotation, share);
            if self.on_ground && next.on_ground {
                lag.origin = way_back.origin * share;
            }
        }
        if lag.origin.length_squared() > NEGLIGIBLE_SQUARED {
            next.lag.origin = lag.origin;
        }
        let Quat { x, y, z, .. } = lag.rotation;
        if x * x + y * y + z * z > NEGLIGIBLE_SQUARED {
            next.lag.rotation = lag.rotation;
        }
        (next, travel)
    }

    /// What undoes the root motion since this sample. A skid is even already, and is left out.
    fn way_back(&self, body: &Body, seconds: f64, before: &Playhead, after: &Playhead) -> Frame {
        let (now, mut way) = (body.position(), Frame::IDENTITY);
        if before.shifts || after.shifts {
            way.origin = now.offset_to(&self.position) + body.velocity() * seconds as f32;
        }
        if before.turns || after.turns {
            way.rotation = now.rotation.inverse() * self.position.rotation;
        }
        way
    }

    /// Where the body is drawn `share` of the way from this sample to a later one, in whose cell.
    pub fn position_toward(&self, later: &Self, share: f32) -> Position {
        let cell = later.position.cell;
        let [from, to] = [self, later].map(|Self { position, lag, .. }| {
            let origin = position.origin_in(cell.landblock()) + lag.origin;
            Frame::new(origin, position.rotation * lag.rotation)
        });
        let Frame { origin, rotation } = mix(from, to, share);
        Position { cell, origin, rotation }
    }
}

/// `share` of the way from one frame to another.
pub(super) fn mix(from: Frame, to: Frame, share: f32) -> Frame {
    let shift: Vec3 = to.origin - from.origin;
    Frame::new(from.origin + shift * share, turned(from.rotation, to.rotation, share))
}

fn part_of(turn: Quat, share: f32) -> Quat {
    turned(Quat::IDENTITY, turn, share)
}

/// Over the turn of one step a straight blend is as good as a spherical one.
fn turned(from: Quat, to: Quat, share: f32) -> Quat {
    if from == to {
        return to;
    }
    let (a, b) = (1.0 - share, share.copysign(from.dot(to)));
    let (from, to) = (<[f32; 4]>::from(from), <[f32; 4]>::from(to));
    Quat::from(std::array::from_fn(|axis| from[axis] * a + to[axis] * b)).normalize()
}
