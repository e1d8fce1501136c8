//! What ticks and commands cost as the crowd grows, and in a pile.

use acmotion::{
    Assets, BodyDef, BodyId, BodyKind, Hold, LandblockId, Motion, MotionTableId, MoveParams,
    Position, SetupId, Vec3, World,
};
use acmotion_build::{Landblock, Model};
use criterion::{BatchSize, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};

const CROWDS: [usize; 3] = [1000, 10_000, 100_000];
const BODIES_A_LANDBLOCK: usize = 100;
const DT: f32 = 1.0 / 30.0;
/// Ticks. A runner turns for a third of each lap.
const LAP: usize = 60;

/// Ten landblocks to a column, so that every size of crowd has the same density.
fn landblock(index: usize) -> LandblockId {
    LandblockId::new(100 + (index / 10) as u8, 100 + (index % 10) as u8)
}

fn woods(landblocks: usize) -> World {
    World::new(Assets::new(wood_records(landblocks)))
}

/// Hills with 60 trunks to a landblock.
fn wood_records(landblocks: usize) -> impl acmotion_dat::Source {
    let mut random = fastrand::Rng::with_seed(1);
    let height = |x: f32, y: f32| if (x + y) % 48.0 == 0.0 { 52.0 } else { 50.0 };
    let wood = |index| {
        (0..60).fold(Landblock::shaped(landblock(index).0, height), |wood, _| {
            let place = [random.f32() * 190.0 + 1.0, random.f32() * 190.0 + 1.0, 49.0];
            wood.with_static(Model::cylinder(0.5, 9.0), place)
        })
    };
    acmotion_build::world(&(0..landblocks).map(wood).collect::<Vec<_>>()).unwrap()
}

fn figure(kind: BodyKind, at: Position) -> BodyDef {
    BodyDef::new(kind, SetupId::HUMAN).motion_table(MotionTableId::HUMAN).at(at.into())
}

/// Players and creatures by turns, in no order of place.
fn crowd(count: usize) -> (World, Vec<BodyId>) {
    let (mut world, mut random) = (woods(count / BODIES_A_LANDBLOCK), fastrand::Rng::with_seed(2));
    let spawn = |index: usize| {
        let home = landblock(random.usize(..count / BODIES_A_LANDBLOCK));
        let (x, y) = (random.f32() * 170.0 + 11.0, random.f32() * 170.0 + 11.0);
        let ground = world.terrain_at(home, x, y).unwrap().unwrap();
        let at = Position::new(ground.cell, Vec3::new(x, y, ground.z));
        let kind = [BodyKind::Player, BodyKind::Creature][index % 2];
        world.spawn(figure(kind, at.with_heading(random.f32() * 360.0))).unwrap()
    };
    let ids = (0..count).map(spawn).collect();
    (world, ids)
}

fn run_lap(world: &mut World, runners: &[BodyId]) {
    for tick in 0..LAP {
        for &id in runners.iter().skip(tick).step_by(LAP) {
            world.body_mut(id).unwrap().press(Motion::TURN_LEFT, Hold::Run).unwrap();
        }
        for &id in runners.iter().skip((tick + LAP * 2 / 3) % LAP).step_by(LAP) {
            world.body_mut(id).unwrap().release(Motion::TURN_LEFT).unwrap();
        }
        world.tick(DT).unwrap();
    }
}

/// Each rate is of bodies, so it stays level if the cost goes by what is near.
fn crowds(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("bodies");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for count in CROWDS {
        let (resting, ids) = crowd(count);
        group.throughput(Throughput::Elements(count as u64));

        let mut world = resting.clone();
        group.bench_function(format!("resting/{count}"), |b| b.iter(|| world.tick(DT).unwrap()));

        // Each body has a follower, whose move fails.
        let mut followed = resting.clone();
        for pair in ids.windows(2) {
            followed.body_mut(pair[1]).unwrap().move_to(pair[0], MoveParams::default()).unwrap();
        }
        group.bench_function(format!("removing/{count}"), |b| {
            let remove_all =
                |world: &mut World| ids.iter().for_each(|&id| world.remove(id).unwrap());
            b.iter_batched_ref(|| followed.clone(), remove_all, BatchSize::PerIteration);
        });
        group.bench_function(format!("teleporting/{count}"), |b| {
            b.iter(|| {
                for &id in &ids {
                    let at = followed.position(id).unwrap();
                    followed.body_mut(id).unwrap().teleport(at.into()).unwrap();
                }
            });
        });

        // One body in twenty stands in a door, which waits to turn solid.
        for &id in ids.iter().step_by(20) {
            let door = figure(BodyKind::Object, world.position(id).unwrap()).fixed().ethereal(true);
            let door = world.spawn(door).unwrap();
            world.body_mut(door).unwrap().set_ethereal(false).unwrap();
            assert!(world.body(door).unwrap().is_ethereal());
        }
        group.bench_function(format!("doors waiting/{count}"), |b| {
            b.iter(|| world.tick(DT).unwrap())
        });

        let mut world = resting;
        for &id in &ids {
            world.body_mut(id).unwrap().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
        }
        group.throughput(Throughput::Elements((count * LAP) as u64));
        for (threads, name) in [(1, "running"), (2, "running on two threads")] {
            world.set_threads(threads);
            group.bench_function(format!("{name}/{count}"), |b| {
                b.iter(|| run_lap(&mut world, &ids))
            });
        }
    }
}

/// One tick of 2,000 bodies on one spot, all of which try to walk.
fn piles(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("pile");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for (name, is_ethereal) in [("solid", false), ("ethereal", true)] {
        let mut world = woods(1);
        let ground = world.terrain_at(landblock(0), 100.0, 100.0).unwrap().unwrap();
        let at = Position::new(ground.cell, Vec3::new(100.0, 100.0, ground.z));
        for _ in 0..2000 {
            let id =
                world.spawn(figure(BodyKind::Creature, at).fixed().ethereal(is_ethereal)).unwrap();
            world.body_mut(id).unwrap().set_velocity(Vec3::Y).unwrap();
        }
        group.bench_function(name, |b| {
            b.iter_batched_ref(
                || world.clone(),
                |world| world.tick(DT).unwrap(),
                BatchSize::PerIteration,
            );
        });
    }
}

/// 10,000 bodies in mid-run, of which every other chases the one before.
fn saving(criterion: &mut Criterion) {
    let (mut world, ids) = crowd(10_000);
    for &[prey, hunter] in ids.as_chunks().0 {
        world.body_mut(prey).unwrap().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
        world.body_mut(hunter).unwrap().move_to(prey, MoveParams::default()).unwrap();
    }
    (0..LAP).for_each(|_| world.tick(DT).unwrap());
    let state = world.save();

    let mut group = criterion.benchmark_group("saving");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.throughput(Throughput::Bytes(state.len() as u64));
    group.bench_function("save/10000", |b| b.iter(|| world.save()));
    // The time includes dropping the bodies that are replaced.
    group.bench_function("load/10000", |b| b.iter(|| world.load(&state).unwrap()));

    // As in a new process: each record is read, and baked or digested.
    let records = std::sync::Arc::new(wood_records(10_000 / BODIES_A_LANDBLOCK));
    group.bench_function("first load/10000", |b| {
        let new = || World::new(Assets::new(records.clone()));
        b.iter_batched_ref(new, |world| world.load(&state).unwrap(), BatchSize::PerIteration);
    });
}

criterion_group!(benches, crowds, piles, saving);
criterion_main!(benches);
