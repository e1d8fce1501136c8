//! How long worlds take to build.

use acmotion_build::{Landblock, Room, demo};
use criterion::Criterion;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    criterion.bench_function("build/demo world", |bencher| bencher.iter(demo::world));

    let room = |index: u16| {
        let (x, y) = (f32::from(index % 10) * 10.0, f32::from(index / 10) * 10.0);
        Room::cuboid([x, y, 0.0], [x + 10.0, y + 10.0, 4.0]).open()
    };
    let dungeon = Landblock::flat(0x01D9, 0.0).with_rooms((0..100).map(room));
    criterion.bench_function("build/100 rooms", |bencher| bencher.iter(|| dungeon.build()));
    criterion.final_summary();
}
