//! What it costs to pose 1,000 running figures of 34 parts for one frame.

use std::time::{Duration, Instant};

use acmotion::{Assets, BodyDef, LandblockId, Motion, MotionState, Poses, Position, Vec3, World};
use acmotion_build::{Landblock, census};
use acmotion_dat::FileKind;
use criterion::{Criterion, criterion_group, criterion_main};

const FIELD: LandblockId = LandblockId(0xA9B4);

/// Each runs in a circle at a speed of its own.
fn runners(count: u16) -> Result<World, Box<dyn std::error::Error>> {
    let mut records = acmotion_build::world(&[Landblock::flat(FIELD.0, 0.0)])?;
    for (id, bytes) in census::figure().iter(FileKind::Portal) {
        records.insert_bytes(FileKind::Portal, id, bytes.to_vec());
    }
    let mut world = World::new(Assets::new(records));
    for index in 0..count {
        let (x, y) = (40.0 + 3.0 * f32::from(index % 32), 40.0 + 3.0 * f32::from(index / 32));
        let at = Position::new(FIELD.outdoor_cell(x, y).ok_or("no cell")?, Vec3::new(x, y, 0.005));
        let id = world.spawn(BodyDef::human().at(at.into()))?;
        let speed = 1.0 + f32::from(index) / f32::from(count);
        let state = MotionState::default().with_forward(Motion::RUN_FORWARD, speed);
        world.body_mut(id)?.apply_state(&state.with_turn(1.0))?;
        assert_eq!(world.body(id)?.part_count(), 34);
    }
    Ok(world)
}

fn drawing(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("Poses::update, 1,000 figures of 34 parts");
    for (name, frame) in [("at 144 Hz", 1.0 / 144.0), ("with a step in every frame", 0.0334)] {
        let (mut world, mut poses) = (runners(1000).expect("the scene is sound"), Poses::new());
        let mut timed_frame = || {
            world.advance(frame).expect("the time is in range");
            let start = Instant::now();
            poses.update(&world, Poses::ADVANCE_DELAY).expect("the delay is a number");
            start.elapsed()
        };
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|frames| (0..frames).map(|_| timed_frame()).sum::<Duration>());
        });
    }
    group.finish();
}

criterion_group!(benches, drawing);
criterion_main!(benches);
