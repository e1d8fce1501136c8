//! What a mirror and a replay cost for each object, at three sizes to show that it does not grow.

use std::hint::black_box;
use std::time::Duration;

use acmotion::{Assets, LandblockId, MotionTableId, Position, SetupId, Vec3, World};
use acmotion_build::demo::LevelGround;
use acmotion_net::*;
use criterion::{BatchSize, BenchmarkId, Criterion, SamplingMode, Throughput};

fn id(index: u32) -> ObjectId {
    ObjectId(0x8000_0000 + index)
}

/// Creatures that stand 6 m apart, 1,024 to a landblock.
fn create(index: u32) -> Message {
    let (block, spot) = (index / 1024, index % 1024);
    let block = LandblockId::new(100 + (block % 10) as u8, 100 + (block / 10) as u8);
    let [x, y] = [spot % 32, spot / 32].map(|place| 3.0 + 6.0 * place as f32);
    let description = Description {
        state: PhysicsState::GRAVITY,
        position: Some(Position::new(block.outdoor_cell(x, y).unwrap(), Vec3::new(x, y, 0.005))),
        setup: Some(SetupId::HUMAN),
        motion_table: Some(MotionTableId::HUMAN),
        ..Description::default()
    };
    Message::CreateObject { object: id(index), description: description.into() }
}

fn set_state(index: u32, seq: u16) -> Message {
    let ethereal = if seq % 2 == 1 { PhysicsState::ETHEREAL.0 } else { 0 };
    let state = PhysicsState(PhysicsState::GRAVITY.0 | ethereal);
    Message::SetState { object: id(index), state, instance_seq: Seq(0), state_seq: Seq(seq) }
}

/// In four seconds, each object is created, turns ethereal, turns solid and is deleted.
fn capture(count: u32) -> Result<Vec<Captured>> {
    let delete = |index| Message::DeleteObject { object: id(index), instance_seq: Seq(0) };
    let stages: [&dyn Fn(u32) -> Message; 4] =
        [&create, &|index| set_state(index, 1), &|index| set_state(index, 2), &delete];
    let mut file = Vec::new();
    let mut writer = CaptureWriter::new(&mut file)?;
    for (second, stage) in stages.into_iter().enumerate() {
        for index in 0..count {
            let time = second as f64 + f64::from(index) / f64::from(count);
            writer.write(time, &stage(index))?;
        }
    }
    let message = |entry| match entry {
        Ok(Entry::Message(captured)) => captured,
        _ => panic!("the capture has a fault"),
    };
    Ok(Capture::new(&file[..])?.map(message).collect())
}

fn main() -> Result<()> {
    let assets = Assets::new(LevelGround::new(0.0).unwrap());
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .configure_from_args();
    let mut group = criterion.benchmark_group("mirror");
    group.sampling_mode(SamplingMode::Flat);
    for count in [1_000, 10_000, 100_000] {
        group.throughput(Throughput::Elements(count.into()));
        let mut mirror = Mirror::new(World::new(assets.clone()));
        for index in 0..count {
            mirror.receive(&create(index))?;
        }
        let bodies: Vec<_> = mirror.objects().filter_map(Object::body).collect();
        group.bench_function(BenchmarkId::new("object_of", count), |run| {
            run.iter(|| {
                bodies.iter().filter_map(|&body| mirror.object_of(black_box(body))).count()
            });
        });
        let mut seq = 0u16;
        group.bench_function(BenchmarkId::new("ethereal and solid again", count), |run| {
            run.iter(|| {
                for _ in 0..2 {
                    seq = seq.wrapping_add(1);
                    for index in 0..count {
                        assert_eq!(
                            mirror.receive(&set_state(index, seq)).unwrap(),
                            Outcome::Applied
                        );
                    }
                }
            });
        });
        drop(mirror);
        let messages = capture(count)?;
        group.bench_function(BenchmarkId::new("replay", count), |run| {
            let play = |messages| {
                let mut replay = Replay::new(assets.clone(), messages, ReplayOptions::default());
                while replay.step().unwrap() {}
            };
            run.iter_batched(|| messages.clone(), play, BatchSize::PerIteration);
        });
    }
    group.finish();
    criterion.final_summary();
    Ok(())
}
