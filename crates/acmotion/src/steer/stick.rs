//! Holding a body next to another, as in a fight.

use super::bearing::bearing;
use super::{SteeredBody, Target};
use crate::motion::MotionInterpreter;
use crate::space::EPSILON;
use crate::{BodyId, Frame, Quat, Vec3, saved_structs};

/// The gap between the two bodies, in metres.
const GAP: f32 = 0.3;
const SECONDS: f64 = 1.0;
/// A body closes the gap at this many times its top speed.
const SPEED_FACTOR: f32 = 5.0;
/// In m/s, for a body whose top speed is zero.
const FALLBACK_SPEED: f32 = 15.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Stick {
    pub target: BodyId,
    /// The time after which the body lets go.
    pub until: f64,
}

impl Stick {
    pub fn new(target: BodyId, now: f64, interpreter: &mut MotionInterpreter) -> Self {
        // An action that ended before now must not end the sticking.
        interpreter.animator_mut().take_action_completed();
        Self { target, until: now + SECONDS }
    }

    pub fn is_over(&self, now: f64, interpreter: &mut MotionInterpreter) -> bool {
        now > self.until || interpreter.animator_mut().take_action_completed()
    }

    /// The speed at which a body closes the gap, in m/s.
    pub fn speed(interpreter: &MotionInterpreter) -> f32 {
        let speed = interpreter.top_speed() * SPEED_FACTOR;
        if speed < EPSILON { FALLBACK_SPEED } else { speed }
    }

    /// A step's offset, in the body's axes: toward the gap, and round to face the target.
    pub fn offset(
        dt: f32,
        me: &SteeredBody,
        target: &Target,
        interpreter: &MotionInterpreter,
    ) -> Frame {
        let between = me.position.offset_to(&target.position);
        let toward = (me.position.rotation.inverse() * between).with_z(0.0).try_normalize();
        let excess = between.length() - (me.size.radius + target.size.radius) - GAP;
        let reach = dt * Self::speed(interpreter);
        let turn = bearing(&me.position, &target.position).map(|to| to - me.position.heading());
        Frame::new(
            toward.unwrap_or(Vec3::ZERO) * excess.clamp(-reach, reach),
            turn.map_or(Quat::IDENTITY, Quat::from_heading),
        )
    }
}

saved_structs! {
    Stick { target, until };
}
