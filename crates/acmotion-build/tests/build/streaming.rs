//! Landblocks are read when needed, can be loaded ahead and dropped behind, and that changes no result.

use std::sync::{Arc, Mutex};

use acmotion::{
    Assets, BodyDef, BodyId, Hold, LandblockId, Location, Motion, Position, Skills, World,
};
use acmotion_build::demo;
use acmotion_dat::{FileKind, RecordSet, Source};

fn runner(source: impl Source + 'static, at: &str) -> (World, BodyId) {
    let mut world = World::new(Assets::new(source));
    let at: Location = at.parse().unwrap();
    let id = world.spawn(BodyDef::human().at(at).skills(Skills::new(300, 0))).unwrap();
    world.body_mut(id).unwrap().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
    (world, id)
}

fn loaded(world: &World) -> Vec<u16> {
    world.loaded_landblocks().map(|id| id.0).collect()
}

/// Notes the landblocks whose records are read.
#[derive(Debug)]
struct Watched(RecordSet, Arc<Mutex<Vec<u32>>>);

impl Source for Watched {
    fn bytes(&self, file: FileKind, id: u32) -> acmotion_dat::Result<Option<Vec<u8>>> {
        self.1.lock().unwrap().extend((file == FileKind::Cell).then_some(id));
        self.0.bytes(file, id)
    }

    fn ids(&self, _: FileKind) -> acmotion_dat::Result<Vec<u32>> {
        panic!("a query has no need to list a file")
    }
}

#[test]
fn a_query_reads_its_own_landblock_and_the_statics_of_the_neighbours_once() {
    let read = Arc::new(Mutex::new(Vec::new()));
    let world = World::new(Assets::new(Watched(demo::world(), Arc::clone(&read))));
    assert!(read.lock().unwrap().is_empty());

    let hall: Position = demo::place("hall").unwrap().parse().unwrap();
    for _ in 0..2 {
        assert!(world.floor_below(hall.cell, hall.origin).unwrap().is_some());
    }

    let mut elsewhere = read.lock().unwrap().clone();
    elsewhere.retain(|id| id >> 16 != 0xA9B4);
    elsewhere.sort_unstable();
    let neighbours = [0xA8B3, 0xA8B4, 0xA8B5, 0xA9B3, 0xA9B5, 0xAAB3, 0xAAB4, 0xAAB5];
    assert_eq!(elsewhere, neighbours.map(|landblock| landblock << 16 | 0xFFFE));
    assert_eq!(loaded(&world), [0xA9B4]);
}

#[test]
fn landblocks_are_loaded_and_dropped_by_their_distance() {
    let mut world = World::new(Assets::new(demo::world()));
    let corner: Position = "0xA9B40001 [10 20 50]".parse().unwrap();
    let ahead = world.clone();
    std::thread::spawn(move || ahead.load_around(corner, 21.0).unwrap()).join().unwrap();
    assert_eq!(loaded(&world), [0xA8B4, 0xA9B3, 0xA9B4]);

    world.unload_beyond(15.0, &[corner]);
    assert_eq!(loaded(&world), [0xA8B4, 0xA9B4]);
    world.unload_beyond(15.0, &[]);
    assert_eq!(loaded(&world), []);
    assert!(world.landblock(LandblockId(0xA9B4)).unwrap().is_some());
}

#[test]
fn dropping_and_loading_change_no_result() {
    let (mut plain, id) = runner(demo::world(), "0xA8B30001 [12 12 90] 0.9239 0 0 -0.3827");
    let (mut streamed, _) = runner(demo::world(), "0xA8B30001 [12 12 90] 0.9239 0 0 -0.3827");
    let start = plain.body(id).unwrap().position();
    for tick in 0..1200 {
        if tick % 40 == 0 {
            streamed.load_around(streamed.body(id).unwrap().position(), 50.0).unwrap();
        }
        streamed.unload_beyond(0.0, &[]);
        for world in [&mut plain, &mut streamed] {
            world.tick(1.0 / 30.0).unwrap();
        }
        assert_eq!(
            (streamed.hash(), streamed.events()),
            (plain.hash(), plain.events()),
            "tick {tick}"
        );
    }
    assert!(plain.body(id).unwrap().position().distance_to(&start) > 200.0);
    assert!(loaded(&streamed).len() < loaded(&plain).len());
}

#[test]
fn a_long_run_holds_its_memory_level() {
    let (mut world, id) =
        runner(demo::LevelGround::new(0.0).unwrap(), "0x08080001 [10 10 0.005] 0.7071 0 0 -0.7071");
    // Each leg ends as it began, on entering a landblock.
    let mut run_to = |column| {
        let run = || loop {
            let position = world.body(id).unwrap().position();
            world.load_around(position, 100.0).unwrap();
            world.unload_beyond(150.0, &[]);
            if position.cell.landblock().x() == column {
                break;
            }
            assert!(world.time() < 2000.0, "stuck at {position}");
            world.tick(1.0).unwrap();
        };
        allocation_counter::measure(run).bytes_current
    };
    let (first, later) = (run_to(12), run_to(72));
    assert!(first > 20_000 && later < 1000, "{first} bytes, and then {later} more");
}
