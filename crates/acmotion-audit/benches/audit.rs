//! Placements read and judged in a second, on one thread, at 10,000 and at 100,000.

use std::fmt::Write;

use acmotion::{Assets, LandblockId, World};
use acmotion_audit::{Content, judge_all};
use criterion::{BenchmarkId, Criterion, Throughput};

/// Three kinds of creature strewn over the town, the yard, slopes and a forest. They stand on the
/// terrain, but one in ten is in the air and one in ten has the wrong cell.
fn spawns(world: &World, count: u64) -> String {
    let mut sql = String::from(
        "INSERT INTO weenie_properties_d_i_d (object_Id, type, value)
         VALUES (1, 1, 0x02000001), (2, 1, 0x02000002), (3, 1, 0x02000003);\n",
    );
    let mut random = fastrand::Rng::with_seed(1);
    for guid in 0..count {
        let landblock = LandblockId([0xA9B4, 0xAAB4, 0xA9B3, 0xA8B5][random.usize(..4)]);
        let (x, y) = (random.f32() * 191.0, random.f32() * 191.0);
        let ground = world.terrain_at(landblock, x, y).unwrap().unwrap().z;
        let z = ground + if guid % 10 == 0 { 3.0 } else { 0.005 };
        let cell =
            landblock.outdoor_cell(x, y).filter(|_| guid % 10 != 1).unwrap_or(landblock.cell(1));
        writeln!(
            sql,
            "INSERT INTO `landblock_instance` (`guid`, `weenie_Class_Id`, `obj_Cell_Id`, `origin_X`, \
             `origin_Y`, `origin_Z`, `angles_W`, `angles_X`, `angles_Y`, `angles_Z`)\n\
             VALUES ({guid}, {}, {cell}, {x}, {y}, {z}, 1, 0, 0, 0); /* Creature */\n\
             /* @teleloc {cell} [{x} {y} {z}] 1 0 0 0 */",
            random.u8(1..=3),
        )
        .unwrap();
    }
    sql
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/conformance/world");
    let world = World::new(Assets::open(folder).unwrap());
    let mut group = criterion.benchmark_group("audit");
    for count in [10_000, 100_000] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, spawns(&world, count)).unwrap();
        let content = Content::read(&[&file]).unwrap();
        group.throughput(Throughput::Elements(count));
        group.bench_function(BenchmarkId::new("read", count), |bencher| {
            bencher.iter(|| Content::read(&[&file]).unwrap());
        });
        group.bench_function(BenchmarkId::new("judge", count), |bencher| {
            bencher.iter(|| judge_all(&world, content.placements(), |_, _| {}).unwrap());
        });
    }
    group.finish();
    criterion.final_summary();
}
