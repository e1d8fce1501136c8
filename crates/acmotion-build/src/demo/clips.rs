//! The figure's animations and its motion table.
//!
//! Speeds, and the distances of starting and stopping a run, are those measured in the retail client.

use acmotion_dat::records::{
    Animation, ClipRef, Frame, Hook, HookKind, KeyFrame, MotionData, MotionTable,
};

use super::MOTION_TABLE;
use super::gait::{Gait, Pose, RUN, WALK, ease};
use crate::math::{Vec3, vec3};

const NON_COMBAT: u32 = 0x8000_003D;
const READY: u32 = 0x4100_0003;
const WALK_FORWARD: u32 = 0x4500_0005;
const RUN_FORWARD: u32 = 0x4400_0007;
const TURN_RIGHT: u32 = 0x6500_000D;
const SIDESTEP_RIGHT: u32 = 0x6500_000F;
const FALLING: u32 = 0x4000_0015;
const WAVE: u32 = 0x1300_0087;
/// In a link's key: from any cycle.
const ANY: u32 = 0;

const FIRST_ANIMATION: u32 = 0x0300_0001;
const FRAME_RATE: f32 = 30.0;
const WALK_FRAMES: u32 = 22;
const RUN_FRAMES: u32 = 24;
const SIDESTEP_FRAMES: u32 = 16;
/// Metres covered by the links that start and stop a run.
const RUN_START: f64 = 1.0330;
const RUN_STOP: f64 = 0.78844;
const SIDESTEP_SPEED: f32 = 1.25;
/// Radians a second, clockwise.
const TURN_SPEED: f32 = 1.5;
/// Gives the retail client's 0.025 rad a frame.
const TURN_FRAME_RATE: f32 = 60.0;
/// A cycle with this bit is entered only from rest. Elsewhere its modifier applies.
const ONLY_FROM_REST: u8 = 2;
/// The key of a footstep in a body's sound table.
const FOOTSTEP: u32 = 0x37;

/// The table and its animations, which pose `parts` parts: any beyond the figure's own repeat those.
pub fn motions(parts: usize) -> (MotionTable, Vec<Animation>) {
    let mut clips = Clips { parts, animations: Vec::new() };
    let key = |command| MotionTable::key(NON_COMBAT, command);
    let spin = Some([0.0, 0.0, -TURN_SPEED]);

    let mut turn = MotionData {
        bits: ONLY_FROM_REST,
        omega: spin,
        ..clips.cycle(48, Vec3::ZERO, Pose::turning)
    };
    turn.clips[0].frame_rate = TURN_FRAME_RATE;
    let aside = f64::from(SIDESTEP_SPEED) * f64::from(SIDESTEP_FRAMES) / f64::from(FRAME_RATE);
    let sidestep =
        clips.stepping(SIDESTEP_FRAMES, Vec3::X * aside, |phase| Pose::sidestep(phase, aside));
    let cycles = vec![
        (key(READY), clips.cycle(72, Vec3::ZERO, Pose::idle)),
        (
            key(WALK_FORWARD),
            clips.stepping(WALK_FRAMES, Vec3::Y * WALK.stride, |phase| WALK.pose(phase)),
        ),
        (
            key(RUN_FORWARD),
            clips.stepping(RUN_FRAMES, Vec3::Y * RUN.stride, |phase| RUN.pose(phase)),
        ),
        (key(TURN_RIGHT), turn),
        (key(SIDESTEP_RIGHT), MotionData { bits: ONLY_FROM_REST, ..sidestep }),
        (key(FALLING), clips.cycle(24, Vec3::ZERO, Pose::falling)),
    ];
    let modifiers = vec![
        (key(TURN_RIGHT), MotionData { omega: spin, ..MotionData::default() }),
        (
            key(SIDESTEP_RIGHT),
            MotionData { velocity: Some([SIDESTEP_SPEED, 0.0, 0.0]), ..MotionData::default() },
        ),
    ];
    let links = clips.links().map(|(from, links)| (key(from), links)).into();
    let style_defaults = vec![(NON_COMBAT, READY)];
    let table = MotionTable {
        id: MOTION_TABLE,
        default_style: NON_COMBAT,
        style_defaults,
        cycles,
        modifiers,
        links,
    };
    (table, clips.animations)
}

pub fn key_frame(pose: &Pose, parts: usize) -> KeyFrame {
    let joints = pose.joints().into_iter().cycle().take(parts);
    let parts = joints.map(|(origin, rotation)| Frame {
        origin: origin.to_array(),
        rotation: rotation.to_array(),
    });
    KeyFrame { parts: parts.collect(), hooks: Vec::new() }
}

struct Clips {
    parts: usize,
    animations: Vec<Animation>,
}

impl Clips {
    fn links(&mut self) -> [(u32, Vec<(u32, MotionData)>); 5] {
        let (idle, falling) = (Pose::idle(0.0), Pose::falling(0.0));
        // A link into a gait ends where the cycle begins. A link out cuts in at any phase, so it
        // starts with the legs passing, which is never far from any other pose.
        let into = |gait: &Gait, t: f64| gait.pose(0.45 * (t - 1.0));
        let out_of = |gait: &Gait, t: f64| gait.pose(0.2 + 0.35 * t);
        let landing =
            |t: f64| falling.mix(&Pose::crouching(), ease(5.0 * t)).mix(&idle, ease(1.5 * t - 0.5));
        let (walk_step, run_step) =
            (WALK.stride / f64::from(WALK_FRAMES), RUN.stride / f64::from(RUN_FRAMES));
        let from_rest = vec![
            (
                WALK_FORWARD,
                self.link(8, 0.45, [0.4, 1.0], |t| idle.mix(&into(&WALK, t), ease(1.5 * t))),
            ),
            (
                RUN_FORWARD,
                self.link(11, RUN_START, [0.5, 1.0], |t| idle.mix(&into(&RUN, t), ease(1.5 * t))),
            ),
            (WAVE, self.link(48, 0.0, [1.0; 2], Pose::waving)),
        ];
        let from_walk = vec![
            (READY, self.link(7, 0.3, [1.0, 0.2], |t| out_of(&WALK, t).mix(&idle, ease(t)))),
            (
                RUN_FORWARD,
                self.link(7, 3.0 * (walk_step + run_step), [walk_step, run_step], |t| {
                    into(&WALK, t).mix(&into(&RUN, t), t)
                }),
            ),
        ];
        let from_run = vec![
            (READY, self.link(10, RUN_STOP, [1.0, 0.3], |t| out_of(&RUN, t).mix(&idle, ease(t)))),
            (
                WALK_FORWARD,
                self.link(7, 3.0 * (walk_step + run_step), [run_step, walk_step], |t| {
                    into(&RUN, t).mix(&into(&WALK, t), t)
                }),
            ),
        ];
        let from_air = vec![
            (READY, self.link(12, 0.0, [1.0; 2], landing)),
            (
                WALK_FORWARD,
                self.link(5, 4.0 * walk_step, [1.0; 2], |t| falling.mix(&WALK.pose(0.0), ease(t))),
            ),
            (
                RUN_FORWARD,
                self.link(5, 4.0 * run_step, [1.0; 2], |t| falling.mix(&RUN.pose(0.0), ease(t))),
            ),
        ];
        let take_off =
            vec![(FALLING, self.link(6, 0.0, [1.0; 2], |t| RUN.pose(0.7).mix(&falling, ease(t))))];
        [
            (READY, from_rest),
            (WALK_FORWARD, from_walk),
            (RUN_FORWARD, from_run),
            (FALLING, from_air),
            (ANY, take_off),
        ]
    }

    /// A loop that moves the body by `travel` in equal steps.
    fn cycle(&mut self, frames: u32, travel: Vec3, pose: impl Fn(f64) -> Pose) -> MotionData {
        let step = travel * (1.0 / f64::from(frames));
        self.add(
            (0..frames).map(|frame| (pose(f64::from(frame) / f64::from(frames)), step)).collect(),
        )
    }

    /// A loop with a footstep at its start and in its middle.
    fn stepping(&mut self, frames: u32, travel: Vec3, pose: impl Fn(f64) -> Pose) -> MotionData {
        let motion = self.cycle(frames, travel, pose);
        let key_frames =
            self.animations.last_mut().into_iter().flat_map(|animation| &mut animation.frames);
        for frame in key_frames.step_by(frames as usize / 2) {
            frame.hooks.push(Hook { direction: 0, kind: HookKind::SoundTable { sound: FOOTSTEP } });
        }
        motion
    }

    /// Covers `distance` at a pace that changes evenly between two that are given in any one unit.
    fn link(
        &mut self,
        frames: u32,
        distance: f64,
        pace: [f64; 2],
        pose: impl Fn(f64) -> Pose,
    ) -> MotionData {
        // The sequencer never applies the root motion of a clip's last frame.
        let counted = f64::from(frames - 1);
        let step = |frame: f64| {
            let now = pace[0] + (pace[1] - pace[0]) * (frame + 0.5) / counted;
            vec3(0.0, distance * now / (pace[0].midpoint(pace[1]) * counted), 0.0)
        };
        self.add(
            (0..frames)
                .map(f64::from)
                .map(|frame| (pose(frame / f64::from(frames)), step(frame)))
                .collect(),
        )
    }

    fn add(&mut self, frames: Vec<(Pose, Vec3)>) -> MotionData {
        let id = FIRST_ANIMATION + self.animations.len() as u32;
        let moves = frames.iter().any(|(_, step)| *step != Vec3::ZERO);
        self.animations.push(Animation {
            id,
            part_count: self.parts as u32,
            root_motion: moves
                .then(|| frames.iter().map(|(_, step)| Frame::at(step.to_array())).collect()),
            frames: frames.iter().map(|(pose, _)| key_frame(pose, self.parts)).collect(),
            ..Animation::default()
        });
        let clip = ClipRef { animation: id, low_frame: 0, high_frame: -1, frame_rate: FRAME_RATE };
        MotionData { clips: vec![clip], ..MotionData::default() }
    }
}
