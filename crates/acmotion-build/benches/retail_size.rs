//! The engine in a world with the counts of the retail files, which is written afresh for each run.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use acmotion::{Assets, BodyDef, Hold, LandblockId, Motion, Position, Skills, Vec3, World};
use acmotion_build::census;
use criterion::Criterion;

const TOWN: LandblockId = LandblockId(0xA9B4);

fn main() {
    // Another process writes the world, or this one would start out with the writer's spare memory.
    if let Some(folder) = std::env::var_os("CENSUS_FOLDER") {
        return census::write(folder).unwrap();
    }
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut writer = std::process::Command::new(std::env::current_exe().unwrap());
    assert!(writer.env("CENSUS_FOLDER", folder.path()).status().unwrap().success());
    let open = || World::new(Assets::open(folder.path()).unwrap());

    cross_the_map(folder.path());

    let mut criterion = Criterion::default().configure_from_args();
    criterion.bench_function("retail size/open", |bencher| bencher.iter(open));
    criterion.bench_function("retail size/open and find a floor in town", |bencher| {
        bencher.iter(|| open().floor_below(TOWN.cell(1), Vec3::new(96.0, 96.0, 200.0)).unwrap());
    });
    // Models are baked once for all landblocks, so after the first round this is the landblock's own cost.
    let assets = Assets::open(folder.path()).unwrap();
    for (name, id) in
        [("hills", LandblockId(0x8081)), ("town", TOWN), ("dungeon", LandblockId(0x01D9))]
    {
        criterion.bench_function(&format!("retail size/bake a landblock/{name}"), |bencher| {
            bencher.iter(|| World::new(assets.clone()).landblock(black_box(id)).unwrap().unwrap());
        });
    }
    criterion.final_summary();
}

/// Runs from the south-west corner to the north-east one, and prints the memory in use on the way.
fn cross_the_map(folder: &Path) {
    const TICKS_A_SECOND: u32 = 30;
    const AHEAD: f32 = 200.0;
    const BEHIND: f32 = 400.0;
    // This diagonal passes between the settlements, which are in the middle of their landblocks.
    let waypoint =
        |step: u8| Position::new(LandblockId::new(step, step).cell(5), Vec3::new(1.0, 97.0, 0.0));

    let mut world = World::new(Assets::open(folder).unwrap());
    let start = waypoint(0);
    let ground = world.terrain_at(start.cell.landblock(), 1.0, 97.0).unwrap().unwrap();
    let start = Position::new(start.cell, start.origin.with_z(ground.z));
    let id = world.spawn(BodyDef::human().at(start.into()).skills(Skills::new(300, 0))).unwrap();
    world.body_mut(id).unwrap().press(Motion::WALK_FORWARD, Hold::Run).unwrap();

    println!("A run across the map, loading {AHEAD} m ahead and dropping {BEHIND} m behind:");
    println!("     km   landblocks   resident MB");
    let (clock, mut most_loaded, mut before) = (Instant::now(), 0, waypoint(1));
    for step in 1..=254 {
        let deadline = world.time() + 120.0;
        loop {
            let position = world.body(id).unwrap().position();
            let way = position.offset_to(&waypoint(step)).with_z(0.0);
            if way.length() < 20.0 {
                break;
            }
            assert!(world.time() < deadline, "stuck at {position}");
            let is_held_by_a_tree =
                std::mem::replace(&mut before, position).distance_to(&position) < 1.0;
            let heading = way.heading() + if is_held_by_a_tree { 90.0 } else { 0.0 };
            world.body_mut(id).unwrap().set_position(position.with_heading(heading)).unwrap();
            world.load_around(position, AHEAD).unwrap();
            world.unload_beyond(BEHIND, &[]);
            most_loaded = most_loaded.max(world.loaded_landblocks().count());
            (0..TICKS_A_SECOND).for_each(|_| world.tick(1.0 / TICKS_A_SECOND as f32).unwrap());
        }
        if step == 8 || step % 32 == 0 || step == 254 {
            let km = start.distance_to(&world.body(id).unwrap().position()) / 1000.0;
            let megabytes = memory_stats::memory_stats()
                .map_or(f64::NAN, |used| used.physical_mem as f64 / 1e6);
            println!("{km:7.1} {:12} {megabytes:13.1}", std::mem::take(&mut most_loaded));
        }
    }
    println!("{:.0} s of running took {:.2?}\n", world.time(), clock.elapsed());
    assert!(world.assets().faults().is_empty(), "{:?}", world.assets().faults());
}
