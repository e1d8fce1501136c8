//! Single questions about the demo world, asked around some of its places.

use acmotion::{Assets, Mover, Position, Quat, Vec3, World};
use acmotion_build::demo;
use criterion::{Criterion, criterion_group, criterion_main};

fn queries(criterion: &mut Criterion) {
    let world = World::new(Assets::new(demo::world()));
    for place in ["road", "hall", "dungeon"] {
        let feet: Position = demo::place(place).unwrap().parse().unwrap();
        let eyes = Position { origin: feet.origin + Vec3::Z * 1.7, ..feet };
        let mut ways = (0..97)
            .map(|turn| Quat::from_heading(137.5 * turn as f32) * Vec3::Y)
            .collect::<Vec<_>>()
            .into_iter()
            .cycle();
        let mut way = || ways.next().unwrap();

        let mut group = criterion.benchmark_group(format!("queries/{place}"));
        group.bench_function("floor", |bencher| {
            bencher.iter(|| world.floor_below(eyes.cell, eyes.origin + way()).unwrap());
        });
        group.bench_function("ray of 30 m", |bencher| {
            bencher.iter(|| world.cast(eyes, way() * 30.0, 0.0).unwrap());
        });
        group.bench_function("resolve 0.4 m", |bencher| {
            bencher.iter(|| world.resolve(&Mover::HUMAN, feet, way() * 0.4).unwrap());
        });
    }
}

criterion_group!(benches, queries);
criterion_main!(benches);
