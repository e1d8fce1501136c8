//! Evens out root motion, for drawing.
//!
//! As in the game, a body moves by a whole frame of its clip each time the cursor leaves one. At 1.6
//! frames a tick it takes one step or two by turns, which the eye sees as a limp. So it is drawn
//! within its last step, as far along as the cursor is within its frame.

use acmotion::{Body, Position};

/// A body that moves further in one tick was put there, and is not drawn on the way. In metres.
const LONGEST_STRIDE: f32 = 12.0;

/// A body's last move.
#[derive(Clone, Copy)]
pub struct Stride {
    from: Position,
    to: Position,
    /// The whole frames that it took.
    frames: f32,
    /// How much of its frame the cursor has played.
    progress: f32,
    /// How far along it the body is drawn.
    share: f32,
}

impl Stride {
    pub fn at_rest(body: &Body) -> Self {
        let (at, (progress, _)) = (body.position(), cursor(body).unwrap_or_default());
        Self { from: at, to: at, frames: 1.0, progress, share: 1.0 }
    }

    /// The stride after a tick of `dt` seconds. `None` if the body did not get there by moving.
    pub fn next(&self, body: &Body, dt: f32) -> Option<Self> {
        let (to, cursor) = (body.position(), cursor(body));
        let (progress, rate) = cursor.unwrap_or_default();
        let frames = (self.progress + rate * dt - progress).round();
        let mut next = Self { progress, ..*self };
        if frames >= 1.0 || to != self.to || cursor.is_none() {
            next = Self { from: self.to, to, frames: frames.max(1.0), ..next };
        }
        // Flight is even already, and goes on with the delay that it began with.
        if body.on_ground() && cursor.is_some() {
            next.share = 1.0 - (1.0 - progress) / next.frames;
        }
        (self.to.distance_to(&to) < LONGEST_STRIDE).then_some(next)
    }

    /// Where the engine has the body.
    pub fn end(&self) -> Position {
        self.to
    }

    pub fn drawn(&self) -> Position {
        crate::poses::between(self.from, self.to, self.share)
    }
}

/// How much of its frame the cursor has played, and the frames that it plays in a second.
fn cursor(body: &Body) -> Option<(f32, f32)> {
    let (past, rate) = (body.playing()?.1.fract() as f32, body.clips().next()?.rate);
    Some((if rate < 0.0 { 1.0 - past } else { past }, rate.abs()))
}
