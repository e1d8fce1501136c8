//! A figure of two parts whose clips are easy to reckon with: each has 4 frames at 10 a second.

use acmotion::{Motion, Sequencer};
use acmotion_dat::records::{
    Animation, ClipRef, Frame, Hook, HookKind, KeyFrame, MotionData, MotionTable, Placement, Setup,
};

pub const PEACE: Motion = Motion::NON_COMBAT;
pub const FISTS: Motion = Motion::HAND_COMBAT;
/// A stance that rests in Crouch, and has no link from or to `FISTS`.
pub const LURKING: Motion = Motion::SWORD_COMBAT;

/// The animations' ids. Walking covers 0.3 m a frame and running 0.4 m.
pub mod clip {
    pub const IDLE: u32 = 0x0300_0001;
    pub const WALK: u32 = 0x0300_0002;
    pub const RUN: u32 = 0x0300_0003;
    pub const TURN: u32 = 0x0300_0004;
    pub const SIDESTEP: u32 = 0x0300_0005;
    pub const FALL: u32 = 0x0300_0006;
    pub const CROUCH: u32 = 0x0300_0007;
    pub const GUARD: u32 = 0x0300_0008;
    pub const START: u32 = 0x0300_0009;
    pub const HALT: u32 = 0x0300_000A;
    pub const WAVE: u32 = 0x0300_000B;
    pub const KNEEL: u32 = 0x0300_000C;
    pub const RISE: u32 = 0x0300_000D;
    pub const ARM: u32 = 0x0300_000E;
    pub const DISARM: u32 = 0x0300_000F;
}

pub struct Puppet {
    pub setup: Setup,
    pub table: MotionTable,
    pub animations: Vec<Animation>,
}

pub fn playing(animations: &[u32]) -> MotionData {
    let clip = |&animation| ClipRef { animation, low_frame: 0, high_frame: -1, frame_rate: 10.0 };
    MotionData { clips: animations.iter().map(clip).collect(), ..MotionData::default() }
}

/// A turn about z, as w, x, y, z.
pub fn about_z(degrees: f32) -> [f32; 4] {
    acmotion::Quat::from_heading(-degrees).into()
}

/// In frame i the one animated part is i metres up and turned by 90i°, and sound i plays.
fn animation(id: u32) -> Animation {
    let frame = |i: u32| KeyFrame {
        parts: vec![Frame { origin: [0.0, 0.0, i as f32], rotation: about_z(90.0 * i as f32) }],
        hooks: vec![Hook { direction: 0, kind: HookKind::Sound { wave: i } }],
    };
    let ahead = match id {
        clip::WALK => Some(0.3),
        clip::RUN => Some(0.4),
        _ => None,
    };
    Animation {
        id,
        part_count: 1,
        root_motion: ahead.map(|metres| vec![Frame::at([0.0, metres, 0.0]); 4]),
        frames: (0..4).map(frame).collect(),
        ..Animation::default()
    }
}

impl Puppet {
    pub fn new() -> Self {
        use Motion as M;
        let key = |stance: Motion, motion: Motion| MotionTable::key(stance.0, motion.0);
        let turning = MotionData { omega: Some([0.0, 0.0, -1.5]), ..MotionData::default() };
        let stepping = MotionData { velocity: Some([1.25, 0.0, 0.0]), ..MotionData::default() };
        let from_rest = |clip, like: &MotionData| MotionData {
            bits: 2,
            clips: playing(&[clip]).clips,
            ..like.clone()
        };
        let cycles = vec![
            (key(PEACE, M::READY), playing(&[clip::IDLE])),
            (key(PEACE, M::WALK_FORWARD), playing(&[clip::WALK])),
            (key(PEACE, M::RUN_FORWARD), playing(&[clip::RUN])),
            (key(PEACE, M::TURN_RIGHT), from_rest(clip::TURN, &turning)),
            (key(PEACE, M::SIDE_STEP_RIGHT), from_rest(clip::SIDESTEP, &stepping)),
            (key(PEACE, M::FALLING), playing(&[clip::FALL])),
            (key(PEACE, M::FALLEN), playing(&[clip::CROUCH])),
            (key(PEACE, M::CROUCH), MotionData { bits: 1, ..playing(&[clip::CROUCH]) }),
            (key(FISTS, M::READY), playing(&[clip::GUARD])),
            (key(LURKING, M::CROUCH), playing(&[clip::CROUCH])),
        ];
        let from = |stance, motion, links: &[(Motion, &[u32])]| {
            (key(stance, motion), links.iter().map(|(to, clips)| (to.0, playing(clips))).collect())
        };
        let from_ready: [(Motion, &[u32]); 6] = [
            (M::RUN_FORWARD, &[clip::START]),
            (M::WAVE, &[clip::WAVE]),
            (M::CHEER, &[clip::WAVE, clip::WAVE]),
            (M::CROUCH, &[clip::KNEEL]),
            (FISTS, &[clip::ARM]),
            (LURKING, &[clip::KNEEL]),
        ];
        let links = vec![
            from(PEACE, M::READY, &from_ready),
            from(PEACE, M::RUN_FORWARD, &[(M::READY, &[clip::HALT, clip::HALT])]),
            from(PEACE, M::CROUCH, &[(M::READY, &[clip::RISE])]),
            from(FISTS, M::READY, &[(PEACE, &[clip::DISARM])]),
        ];
        let rests = [(PEACE, M::READY), (FISTS, M::READY), (LURKING, M::CROUCH)];
        let table = MotionTable {
            id: 0x0900_0777,
            default_style: PEACE.0,
            style_defaults: rests.map(|(stance, rest)| (stance.0, rest.0)).into(),
            cycles,
            modifiers: vec![
                (key(Motion(0), M::TURN_RIGHT), turning),
                (key(Motion(0), M::SIDE_STEP_RIGHT), stepping),
            ],
            links,
        };
        let placed = |key, x| Placement {
            key,
            pose: KeyFrame { parts: vec![Frame::at([x, 0.0, 0.0]); 2], hooks: Vec::new() },
        };
        let placements = vec![placed(0, 1.0), placed(0x65, 2.0)];
        let setup = Setup { parts: vec![0; 2], placements, ..Setup::default() };
        Self { setup, table, animations: (clip::IDLE..=clip::DISARM).map(animation).collect() }
    }

    /// A cycle of `PEACE`, to alter.
    pub fn cycle(&mut self, motion: Motion) -> &mut MotionData {
        let key = MotionTable::key(PEACE.0, motion.0);
        &mut self.table.cycles.iter_mut().find(|(other, _)| *other == key).unwrap().1
    }

    pub fn animation(&mut self, id: u32) -> &mut Animation {
        self.animations.iter_mut().find(|animation| animation.id == id).unwrap()
    }

    pub fn try_sequencer(&self) -> acmotion::Result<Sequencer> {
        Sequencer::new(&self.setup, &self.table, &self.animations[..])
    }

    pub fn sequencer(&self) -> Sequencer {
        self.try_sequencer().unwrap()
    }

    /// A sequencer that has just been told a cycle of `PEACE`.
    pub fn doing(&self, motion: Motion, speed: f32) -> Sequencer {
        let mut figure = self.sequencer();
        assert!(figure.set_cycle(PEACE, motion, speed).unwrap());
        figure
    }
}

pub fn queue(figure: &Sequencer) -> Vec<u32> {
    figure.clips().map(|clip| clip.animation.0).collect()
}

pub fn cursor(figure: &Sequencer) -> f64 {
    figure.playing().unwrap().1
}

#[track_caller]
pub fn assert_near(got: impl Into<f64>, wanted: f64) {
    let got = got.into();
    assert!((got - wanted).abs() < 1e-4, "{got} is not {wanted}");
}
