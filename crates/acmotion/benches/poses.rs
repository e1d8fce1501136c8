//! What it costs to animate a figure of 34 parts, as many as the game's human has.

use std::hint::black_box;

use acmotion::{Frame, Motion, Quat, Sequencer, Vec3};
use acmotion_dat::records::{self, Animation, ClipRef, KeyFrame, MotionData, MotionTable, Setup};
use criterion::{Criterion, criterion_group, criterion_main};

const PARTS: usize = 34;
const FRAMES: usize = 24;
const RATE: f32 = 30.0;
/// Metres a frame, as in the human's run.
const STRIDE: f32 = 4.0 / RATE;
const DT: f32 = 1.0 / 144.0;

/// Key frames in which every part turns by up to 20° from one to the next, as limbs do in a run.
fn key_frames() -> Vec<Vec<Frame>> {
    let mut rng = fastrand::Rng::with_seed(34);
    let mut wobble = || Vec3::new(rng.f32() - 0.5, rng.f32() - 0.5, rng.f32() - 0.5);
    let mut pose = vec![Frame::IDENTITY; PARTS];
    let mut next = || {
        for part in &mut pose {
            *part = part.compose(&Frame::new(wobble() * 0.1, Quat::from_spin(wobble() * 0.4)));
        }
        pose.clone()
    };
    (0..FRAMES).map(|_| next()).collect()
}

/// A figure of `parts` parts in a loop of these frames, each of which moves it by `stride` metres.
fn sequencer(frames: &[Vec<Frame>], parts: usize, stride: f32) -> Sequencer {
    let part = |f: &Frame| records::Frame { origin: f.origin.into(), rotation: f.rotation.into() };
    let frame =
        |parts: &Vec<_>| KeyFrame { parts: parts.iter().map(part).collect(), hooks: vec![] };
    let animation = Animation {
        id: 1,
        frames: frames.iter().map(frame).collect(),
        root_motion: Some(vec![records::Frame::at([0.0, stride, 0.0]); frames.len()]),
        ..Animation::default()
    };
    let clips = vec![ClipRef { animation: 1, low_frame: 0, high_frame: -1, frame_rate: RATE }];
    let (stance, rest) = (Motion::NON_COMBAT.0, Motion::READY.0);
    let table = MotionTable {
        default_style: stance,
        style_defaults: vec![(stance, rest)],
        cycles: vec![(
            MotionTable::key(stance, rest),
            MotionData { clips, ..MotionData::default() },
        )],
        ..MotionTable::default()
    };
    let setup = Setup { parts: vec![0; parts], ..Setup::default() };
    Sequencer::new(&setup, &table, &[animation][..]).expect("the records are sound")
}

fn poses(criterion: &mut Criterion) {
    let frames = key_frames();
    let mut group = criterion.benchmark_group("pose of 34 parts");

    let mut figure = sequencer(&frames, PARTS, STRIDE);
    group.bench_function("Sequencer::advance", |bencher| {
        bencher.iter(|| black_box(figure.advance(black_box(DT))).is_ok());
    });

    let (mut cursor, mut pose) = (0.0, [Frame::IDENTITY; PARTS]);
    group.bench_function("scalar slerp", |bencher| {
        bencher.iter(|| {
            cursor += RATE * black_box(DT);
            cursor -= if cursor >= FRAMES as f32 { FRAMES as f32 } else { 0.0 };
            let frame = cursor as usize;
            let (from, to, t) =
                (&frames[frame], &frames[(frame + 1) % FRAMES], cursor - frame as f32);
            for ((part, from), to) in pose.iter_mut().zip(from).zip(to) {
                part.origin = from.origin + (to.origin - from.origin) * t;
                part.rotation = from.rotation.slerp(to.rotation, t);
            }
            black_box(&pose);
        });
    });
    group.finish();
}

/// What a server pays, which needs root motion but no pose: a figure without parts, at 30 ticks a
/// second and twice the clip's speed.
fn root_motion(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("advance without a pose");
    for (name, stride) in [("running", STRIDE), ("at rest", 0.0)] {
        let mut figure = sequencer(&key_frames(), 0, stride);
        figure.multiply_cyclic_framerate(2.0).expect("the factor is in range");
        group.bench_function(name, |bencher| {
            bencher.iter(|| black_box(figure.advance(black_box(1.0 / 30.0))).is_ok());
        });
    }
    group.finish();
}

criterion_group!(benches, poses, root_motion);
criterion_main!(benches);
