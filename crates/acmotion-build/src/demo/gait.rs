//! How the figure stands and moves: poses, and the joints that follow from them.
//!
//! A pose says where the feet are, and the knees bend to suit. A foot on the ground moves back as
//! fast as the body moves on, so it does not skate.

use std::f64::consts::{PI, TAU};

use libm::{cos, sin};

use crate::math::{Rotation, Vec3, vec3};

pub const THIGH: f64 = 0.45;
pub const SHIN: f64 = 0.44;
pub const UPPER_ARM: f64 = 0.29;
pub const FOREARM: f64 = 0.26;
/// The ankle's height above the sole.
pub const ANKLE: f64 = 0.085;
/// How far the sole reaches behind and before the ankle.
pub const HEEL: f64 = 0.07;
pub const TOE: f64 = 0.18;
const HIP_WIDTH: f64 = 0.095;
const STANDING_HIPS: f64 = 0.968;
/// The sign of x on the left and on the right.
const SIDES: [f64; 2] = [-1.0, 1.0];

#[derive(Clone, Copy)]
struct Foot {
    ankle: Vec3,
    /// Toes up, in radians.
    pitch: f64,
}

/// Angles in radians.
#[derive(Clone, Copy)]
struct Arm {
    forward: f64,
    outward: f64,
    elbow: f64,
}

/// Angles in radians. Pairs are left, then right.
#[derive(Clone, Copy)]
pub struct Pose {
    hips: Vec3,
    /// The hips turn left by this, and the chest as far to the right.
    twist: f64,
    lean: f64,
    feet: [Foot; 2],
    arms: [Arm; 2],
}

/// What tells a walk from a run.
pub struct Gait {
    /// Metres covered by two steps.
    pub stride: f64,
    /// The share of a cycle that a foot is on the ground.
    contact: f64,
    /// How far ahead of the hips a foot lands.
    reach: f64,
    lift: f64,
    /// The foot's pitch as it lands and as it leaves.
    roll: [f64; 2],
    hips: f64,
    /// How far the hips rise over the standing foot. In a run they sink.
    bob: f64,
    lean: f64,
    swing: f64,
    elbow: f64,
}

pub const WALK: Gait = Gait {
    stride: 2.6 * 22.0 / 30.0,
    contact: 0.5,
    reach: 0.41,
    lift: 0.07,
    roll: [0.35, -0.85],
    hips: 0.925,
    bob: 0.028,
    lean: 0.06,
    swing: 0.5,
    elbow: 0.45,
};

pub const RUN: Gait = Gait {
    stride: 4.0 * 24.0 / 30.0,
    contact: 0.27,
    reach: 0.33,
    lift: 0.34,
    roll: [0.15, -0.95],
    hips: 0.925,
    bob: -0.04,
    lean: 0.2,
    swing: 0.8,
    elbow: 1.5,
};

/// Runs from 0 to 1, slowly at both ends.
pub fn ease(t: f64) -> f64 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

fn mix(from: f64, to: f64, t: f64) -> f64 {
    from + (to - from) * t
}

impl Foot {
    /// Rocked on its heel or toe, from lying flat with the ankle over (`x`, `y`).
    fn planted(x: f64, y: f64, pitch: f64) -> Self {
        let pivot = if pitch > 0.0 { -HEEL } else { TOE };
        let ankle = vec3(x, y + pivot, 0.0)
            + Rotation::about(Vec3::X, pitch).turn(vec3(0.0, -pivot, ANKLE));
        Self { ankle, pitch }
    }

    fn lifted(self, by: f64) -> Self {
        Self { ankle: self.ankle + Vec3::Z * by, ..self }
    }

    fn mix(self, other: Self, t: f64) -> Self {
        Self { ankle: self.ankle.lerp(other.ankle, t), pitch: mix(self.pitch, other.pitch, t) }
    }
}

impl Gait {
    /// The left foot lands at phase 0 and the right at 0.5.
    pub fn pose(&self, phase: f64) -> Pose {
        let over_foot = TAU * (phase - self.contact / 2.0);
        let left_ahead = cos(TAU * (phase + 0.25 - self.contact / 2.0));
        Pose {
            hips: vec3(-0.015 * cos(over_foot), 0.0, self.hips + self.bob * cos(2.0 * over_foot)),
            twist: -0.16 * left_ahead,
            lean: self.lean,
            feet: [self.foot(-0.085, phase), self.foot(0.085, phase + 0.5)],
            arms: SIDES.map(|side| {
                let ahead = side * left_ahead;
                Arm {
                    forward: self.swing * ahead - 0.15 * self.elbow,
                    outward: 0.12,
                    elbow: self.elbow + 0.25 * ahead,
                }
            }),
        }
    }

    fn foot(&self, x: f64, phase: f64) -> Foot {
        let on_ground = |share: f64| {
            let pitch = self.roll[0] * (1.0 - ease(share / 0.25))
                + self.roll[1] * ease((share - 0.5) / 0.5);
            Foot::planted(x, self.reach - self.stride * self.contact * share, pitch)
        };
        let phase = phase - phase.floor();
        if phase < self.contact {
            return on_ground(phase / self.contact);
        }
        let share = (phase - self.contact) / (1.0 - self.contact);
        let mut foot = on_ground(1.0).mix(on_ground(0.0), ease(share));
        // The foot trails after it leaves and reaches before it lands; the heel kicks up in between.
        foot.ankle.y -= self.lift * 0.55 * sin(TAU * share);
        foot.pitch -= self.lift * 2.0 * sin(PI * share) * (1.0 - share);
        foot.lifted(self.lift * sin(PI * share) * (1.3 - 0.7 * share))
    }
}

impl Pose {
    /// Standing, and breathing once a cycle.
    pub fn idle(phase: f64) -> Self {
        let breath = sin(TAU * phase);
        Self {
            hips: vec3(0.006 * breath, 0.0, STANDING_HIPS),
            twist: 0.0,
            lean: -0.015 * breath,
            feet: SIDES.map(|side| Foot::planted(0.115 * side, -0.02, 0.0)),
            arms: [Arm { forward: -0.04, outward: 0.12 + 0.012 * breath, elbow: 0.22 }; 2],
        }
    }

    /// Stepping on the spot.
    pub fn turning(phase: f64) -> Self {
        let mut pose = Self::idle(0.0);
        let step = sin(TAU * phase);
        pose.hips = vec3(0.025 * step, 0.0, STANDING_HIPS - 0.01);
        pose.twist = -0.12 * step;
        for (foot, side) in pose.feet.iter_mut().zip(SIDES) {
            foot.ankle.y += 0.04 * cos(TAU * phase);
            *foot = foot.lifted(0.07 * (-side * step).max(0.0));
        }
        pose
    }

    /// Moving `stride` metres a cycle to the right. The left foot lands at phase 0.
    pub fn sidestep(phase: f64, stride: f64) -> Self {
        let mut pose = Self::idle(0.0);
        pose.hips.z = 0.915 + 0.03 * cos(TAU * phase);
        for (foot, side) in pose.feet.iter_mut().zip(SIDES) {
            let halves = 2.0 * (phase + 0.25 + 0.25 * side).fract();
            let (ahead, lift) = if halves < 1.0 {
                (1.0 - halves, 0.0)
            } else {
                (ease(halves - 1.0), -sin(PI * halves))
            };
            *foot = Foot::planted(0.25 * side + (ahead - 0.5) * stride / 2.0, -0.02, 0.0)
                .lifted(0.08 * lift);
        }
        pose.arms
            .iter_mut()
            .for_each(|arm| (arm.outward, arm.elbow) = (0.28 - 0.08 * cos(TAU * phase), 0.5));
        pose
    }

    /// In the air, with one knee raised and the arms out.
    pub fn falling(phase: f64) -> Self {
        let sway = sin(TAU * phase);
        Self {
            hips: vec3(0.0, 0.0, STANDING_HIPS),
            twist: -0.1,
            lean: 0.12,
            feet: [
                Foot { ankle: vec3(-0.11, 0.27 + 0.04 * sway, 0.42), pitch: -0.15 },
                Foot { ankle: vec3(0.11, -0.42 - 0.04 * sway, 0.36), pitch: -1.15 },
            ],
            arms: SIDES.map(|side| Arm {
                forward: 0.25 + side * (0.85 + 0.1 * sway),
                outward: 0.55,
                elbow: 0.85,
            }),
        }
    }

    /// Taking the weight of a landing.
    pub fn crouching() -> Self {
        let arms = [Arm { forward: 0.5, outward: 0.3, elbow: 0.8 }; 2];
        Self { hips: vec3(0.0, -0.12, 0.7), lean: 0.55, arms, ..Self::idle(0.0) }
    }

    /// Raises the right hand, waves it and lowers it, as `t` goes from 0 to 1.
    pub fn waving(t: f64) -> Self {
        let mut raised = Self::idle(0.0);
        raised.arms[1] = Arm { forward: 0.0, outward: 2.55 + 0.3 * sin(3.0 * TAU * t), elbow: 0.4 };
        Self::idle(0.0).mix(&raised, ease(4.0 * t.min(1.0 - t)))
    }

    pub fn mix(&self, other: &Self, t: f64) -> Self {
        let arm = |a: Arm, b: Arm| Arm {
            forward: mix(a.forward, b.forward, t),
            outward: mix(a.outward, b.outward, t),
            elbow: mix(a.elbow, b.elbow, t),
        };
        Self {
            hips: self.hips.lerp(other.hips, t),
            twist: mix(self.twist, other.twist, t),
            lean: mix(self.lean, other.lean, t),
            feet: [0, 1].map(|side| self.feet[side].mix(other.feet[side], t)),
            arms: [0, 1].map(|side| arm(self.arms[side], other.arms[side])),
        }
    }

    /// Each part's origin and rotation: hips, chest and head, then for the left and for the right side
    /// thigh, shin, foot, upper arm, forearm and hand.
    pub fn joints(&self) -> Vec<(Vec3, Rotation)> {
        let pitch = |angle| Rotation::about(Vec3::X, angle);
        let yaw = |angle| Rotation::about(Vec3::Z, angle);
        let hips = yaw(self.twist) * pitch(-0.5 * self.lean);
        let chest = pitch(-self.lean) * yaw(-self.twist);
        let waist = self.hips + hips.turn(Vec3::Z * 0.12);
        let neck = waist + chest.turn(Vec3::Z * 0.44);
        let mut joints = vec![(self.hips, hips), (waist, chest), (neck, pitch(-0.3 * self.lean))];
        for ((side, foot), arm) in SIDES.into_iter().zip(self.feet).zip(self.arms) {
            joints.extend(leg(self.hips + hips.turn(Vec3::X * (side * HIP_WIDTH)), foot));
            let shoulder = waist + chest.turn(vec3(side * 0.205, 0.0, 0.37));
            let upper = chest * pitch(arm.forward) * Rotation::about(Vec3::Y, -side * arm.outward);
            let lower = upper * pitch(arm.elbow);
            let elbow = shoulder - upper.turn(Vec3::Z * UPPER_ARM);
            joints.extend([
                (shoulder, upper),
                (elbow, lower),
                (elbow - lower.turn(Vec3::Z * FOREARM), lower),
            ]);
        }
        joints
    }
}

/// Thigh, shin and foot, with the knee bent forward so that the ankle is as near its place as can be.
fn leg(hip: Vec3, foot: Foot) -> [(Vec3, Rotation); 3] {
    let line = foot.ankle - hip;
    let span = line.length().min(0.999 * (THIGH + SHIN));
    let angle_by = |near: f64, far: f64| {
        libm::acos((near * near + span * span - far * far) / (2.0 * near * span))
    };
    let aim = Rotation::between(-Vec3::Z, line.unit());
    let thigh = aim * Rotation::about(Vec3::X, angle_by(THIGH, SHIN));
    let shin = aim * Rotation::about(Vec3::X, -angle_by(SHIN, THIGH));
    let knee = hip - thigh.turn(Vec3::Z * THIGH);
    [
        (hip, thigh),
        (knee, shin),
        (knee - shin.turn(Vec3::Z * SHIN), Rotation::about(Vec3::X, foot.pitch)),
    ]
}
