//! The first and the later times of `find`, through the dungeon and across five landblocks.
//!
//! `first` starts from DAT files that are open but unread, so it includes baking the landblocks.
//! `repeated` asks the same again. `shifted` moves both ends by up to 2 m, differently each time.

use std::hint::black_box;

use acmotion::{Assets, Position, Vec3, World};
use acmotion_nav::{Navigator, Search, Walker};
use criterion::{BatchSize, Criterion, criterion_group, criterion_main};

const WORLD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/conformance/world");
const TRIPS: [(&str, [&str; 2]); 2] = [
    ("dungeon", ["0x01D90102 [10 -10 0.005]", "0x01D9010C [10 -70 -11.995]"]),
    ("five_landblocks", ["0xA7B50025 [100 100 100]", "0xABB50025 [100 100 100]"]),
];

fn navigator() -> Navigator {
    Navigator::new(&World::new(Assets::open(WORLD).unwrap()), Walker::HUMAN).unwrap()
}

fn find(navigator: &mut Navigator, [from, to]: [Position; 2]) {
    assert!(matches!(black_box(navigator.find(from, to)), Ok(Search::Found(_))));
}

fn trips(criterion: &mut Criterion) {
    for (name, ends) in TRIPS {
        let ends = ends.map(|end| end.parse::<Position>().unwrap());
        let (mut kept, mut random) = (navigator(), fastrand::Rng::with_seed(1));
        let mut shift = |end: Position| {
            let by = Vec3::new(random.f32() - 0.5, random.f32() - 0.5, 0.0) * 2.8;
            Position { origin: end.origin + by, ..end }
        };
        let mut group = criterion.benchmark_group(name);
        group.sample_size(20);
        group.bench_function("first", |bencher| {
            bencher.iter_batched_ref(navigator, |it| find(it, ends), BatchSize::PerIteration)
        });
        group.bench_function("repeated", |bencher| bencher.iter(|| find(&mut kept, ends)));
        group.bench_function("shifted", |it| it.iter(|| find(&mut kept, ends.map(&mut shift))));
    }
}

criterion_group!(benches, trips);
criterion_main!(benches);
