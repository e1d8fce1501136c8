//! Landblocks are read when needed, can be loaded ahead and dropped behind, and that changes no result.

use std::sync::{Arc, Mutex};

use acmotion::{
    Assets, BodyDef, BodyId, Hold, LandblockId, Location, Motion, Mover, Position, Skills, Vec3,
    World,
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

fn watched() -> (Assets, Arc<Mutex<Vec<u32>>>) {
    let read = Arc::new(Mutex::new(Vec::new()));
    (Assets::new(Watched(demo::world(), Arc::clone(&read))), read)
}

#[test]
fn worlds_share_a_landblock_while_any_holds_it_even_with_no_budget() {
    let (assets, read) = watched();
    assets.set_memory_budget(0);
    let bakes_after_asking = |world: &World| {
        assert!(world.landblock(LandblockId(0xA9B4)).unwrap().is_some());
        read.lock().unwrap().iter().filter(|&&id| id == 0xA9B4_FFFF).count()
    };
    let first = World::new(assets.clone());
    assert_eq!(bakes_after_asking(&first), 1);
    assert_eq!(bakes_after_asking(&World::new(assets.clone())), 1);
    drop(first);
    assert_eq!(bakes_after_asking(&World::new(assets)), 2);
}

#[test]
fn a_landblock_outlives_its_world_and_another_worlds_edit_does_not_touch_it() {
    let (assets, read) = watched();
    let (home, mut edited) = (LandblockId(0xA9B4), World::new(assets.clone()));
    let heights = |world: &World| *world.landblock(home).unwrap().unwrap().terrain().heights();
    let hills = heights(&edited);
    edited
        .add_landblock(home, acmotion_build::Landblock::flat(home.0, 7.0).build().unwrap())
        .unwrap();
    assert_eq!(heights(&edited), [7.0; 81]);
    drop(edited);

    read.lock().unwrap().clear();
    assert_eq!(heights(&World::new(assets)), hills);
    assert!(read.lock().unwrap().is_empty());
}

/// Holds the thread that reads the start's landblock first, until it is let go.
#[derive(Debug)]
struct Stalling(RecordSet, Mutex<Option<Arc<std::sync::Barrier>>>);

impl Source for Stalling {
    fn bytes(&self, file: FileKind, id: u32) -> acmotion_dat::Result<Option<Vec<u8>>> {
        let barrier = self.1.lock().unwrap().take_if(|_| id == 0xA9B4_FFFF);
        if let Some(barrier) = barrier {
            barrier.wait();
            barrier.wait();
        }
        self.0.bytes(file, id)
    }

    fn ids(&self, file: FileKind) -> acmotion_dat::Result<Vec<u32>> {
        self.0.ids(file)
    }
}

#[test]
fn a_slow_read_holds_up_no_other_thread() {
    let barrier = Arc::new(std::sync::Barrier::new(2));
    let world = World::new(Assets::new(Stalling(demo::world(), Some(barrier.clone()).into())));
    let things = || world.landblock(LandblockId(0xA9B4)).unwrap().unwrap().things().as_ptr().addr();
    std::thread::scope(|scope| {
        let slow = scope.spawn(things);
        barrier.wait();
        let quick = things();
        barrier.wait();
        assert_eq!(slow.join().unwrap(), quick, "both get the same copy");
    });
}

#[test]
fn queries_and_bodies_all_over_the_map_keep_to_the_budget() {
    const BUDGET: usize = 1 << 20;
    let assets = Assets::new(demo::LevelGround::new(0.0).unwrap());
    assets.set_memory_budget(BUDGET);
    let mut world = World::new(assets);
    let places = (0..1000).map(|n| {
        Position::new(LandblockId::new(8 + (n / 250) as u8, (n % 250) as u8).cell(1), Vec3::Z)
    });
    let queries = allocation_counter::measure(|| {
        for place in places.clone() {
            world.floor_below(place.cell, place.origin).unwrap().unwrap();
            world.resolve(&Mover::HUMAN, place, Vec3::X).unwrap();
            world.cast(place, Vec3::X, 0.1).unwrap();
            world.arc(&Mover::HUMAN, place, Vec3::X, 0.1, 0.1).unwrap();
            world.check_move(&Mover::HUMAN, Skills::new(0, 0), place, place, 1.0).unwrap();
        }
    });
    let spawns = allocation_counter::measure(|| {
        for place in places.clone() {
            let id = world.spawn(BodyDef::human().at(place.into())).unwrap();
            world.remove(id).unwrap();
        }
    });
    let id = world.spawn(BodyDef::human().at(places.clone().next().unwrap().into())).unwrap();
    let ticks = allocation_counter::measure(|| {
        for place in places {
            world.body_mut(id).unwrap().teleport(place.into()).unwrap();
            world.tick(0.03).unwrap();
        }
    });
    // With nothing dropped, each would take over ten times the budget.
    let peaks = [queries, spawns, ticks].map(|heap| heap.bytes_max as usize);
    assert!(peaks.iter().all(|&peak| peak < BUDGET * 3 / 2), "{peaks:?}");
}

#[test]
fn no_budget_changes_a_result_or_drops_what_was_loaded_on_purpose() {
    let start = "0xA8B30001 [12 12 90] 0.9239 0 0 -0.3827";
    let [(mut plain, id), (mut starved, _)] = [(); 2].map(|()| runner(demo::world(), start));
    starved.assets().set_memory_budget(0);
    starved.load_around(demo::place("dungeon").unwrap().parse().unwrap(), 0.0).unwrap();
    for tick in 0..1200 {
        let [plain, starved] = [&mut plain, &mut starved].map(|world| {
            world.tick(1.0 / 30.0).unwrap();
            let eye = world.position(id).unwrap();
            let eye = Position { origin: eye.origin + Vec3::Z * 30.0, ..eye };
            let look = || world.cast(eye, Vec3::new(50.0, 400.0, -40.0), 0.0).unwrap();
            (world.hash(), (tick % 50 == 0).then(look))
        });
        assert_eq!(starved, plain, "tick {tick}");
    }
    assert!(loaded(&starved).contains(&0x01D9));
    assert!(loaded(&starved).len() < loaded(&plain).len());
}

/// Fails every look-up of a room, as a damaged directory node does, and counts them.
#[derive(Debug)]
struct UnreadableRooms(RecordSet, Arc<Mutex<u32>>);

impl Source for UnreadableRooms {
    fn bytes(&self, file: FileKind, id: u32) -> acmotion_dat::Result<Option<Vec<u8>>> {
        if file == FileKind::Cell && (0x100..0xFFFE).contains(&(id & 0xFFFF)) {
            *self.1.lock().unwrap() += 1;
            return Err(acmotion_dat::DatFile::from_bytes("cell.dat", []).unwrap_err());
        }
        self.0.bytes(file, id)
    }

    fn ids(&self, file: FileKind) -> acmotion_dat::Result<Vec<u32>> {
        self.0.ids(file)
    }
}

#[test]
fn a_failed_look_up_does_not_lead_on_through_every_room_id() {
    let (home, look_ups) = (LandblockId(0xA9B4), Arc::new(Mutex::new(0)));
    let sound = World::new(Assets::new(demo::world())).landblock(home).unwrap().unwrap();
    let world = World::new(Assets::new(UnreadableRooms(demo::world(), Arc::clone(&look_ups))));
    assert_eq!(world.landblock(home).unwrap().unwrap().rooms().count(), 0);
    assert_eq!(*look_ups.lock().unwrap() as usize, sound.rooms().count() + 1);
    assert_eq!(world.assets().faults().len(), 1);
}
