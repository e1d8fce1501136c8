//! The six crowds of the conformance world, on one thread and on two.

use std::path::Path;

use acmotion::{Assets, World};
use acmotion_scenario::{Runner, Scenario};
use criterion::{BatchSize, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};

fn crowds(criterion: &mut Criterion) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/conformance");
    let assets = Assets::open(folder.join("world")).unwrap();
    let mut group = criterion.benchmark_group("crowds");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for name in ["outdoor", "town", "dungeon", "chase", "dungeon-chase", "melee"] {
        let scenario = Scenario::load(&folder.join(format!("bench/crowd-{name}.json"))).unwrap();
        let mut start = Runner::new(&scenario, World::new(assets.clone())).unwrap();
        group.throughput(Throughput::Elements(
            scenario.bodies.len() as u64 * u64::from(scenario.ticks),
        ));
        for (threads, label) in [(1, "one thread"), (2, "two threads")] {
            start.world_mut().set_threads(threads);
            group.bench_function(format!("{name}/{label}"), |bencher| {
                let play = |runner: &mut Runner| {
                    while !runner.is_done() {
                        runner.step().unwrap()
                    }
                };
                bencher.iter_batched_ref(|| start.clone(), play, BatchSize::PerIteration);
            });
        }
    }
}

criterion_group!(benches, crowds);
criterion_main!(benches);
