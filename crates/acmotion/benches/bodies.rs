//! What a body's tick costs as the crowd grows, and when it rests.

use acmotion::{
    Assets, BodyDef, BodyId, BodyKind, Hold, LandblockId, Motion, MotionTableId, Position, SetupId,
    Vec3, World,
};
use acmotion_build::{Landblock, Model};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const BODIES_A_LANDBLOCK: usize = 100;
/// Ticks. A runner turns for a third of each lap.
const LAP: usize = 60;

/// Ten landblocks to a column, so that both sizes of crowd have the same density.
fn landblock(index: usize) -> LandblockId {
    LandblockId::new(100 + (index / 10) as u8, 100 + (index % 10) as u8)
}

/// Hills with 60 trunks to a landblock.
fn woods() -> Assets {
    let mut random = fastrand::Rng::with_seed(1);
    let height = |x: f32, y: f32| if (x + y) % 48.0 == 0.0 { 52.0 } else { 50.0 };
    let wood = |index| {
        (0..60).fold(Landblock::shaped(landblock(index).0, height), |wood, _| {
            let place = [random.f32() * 190.0 + 1.0, random.f32() * 190.0 + 1.0, 49.0];
            wood.with_static(Model::cylinder(0.5, 9.0), place)
        })
    };
    Assets::new(acmotion_build::world(&(0..100).map(wood).collect::<Vec<_>>()).unwrap())
}

/// Players and creatures by turns, in no order of place.
fn crowd(assets: &Assets, count: usize) -> (World, Vec<BodyId>) {
    let (mut world, mut random) = (World::new(assets.clone()), fastrand::Rng::with_seed(2));
    let spawn = |index: usize| {
        let home = landblock(random.usize(..count / BODIES_A_LANDBLOCK));
        let (x, y) = (random.f32() * 170.0 + 11.0, random.f32() * 170.0 + 11.0);
        let ground = world.terrain_at(home, x, y).unwrap().unwrap();
        let at = Position::new(ground.cell, Vec3::new(x, y, ground.z));
        let kind = [BodyKind::Player, BodyKind::Creature][index % 2];
        let def = BodyDef::new(kind, SetupId::HUMAN).motion_table(MotionTableId::HUMAN);
        world.spawn(def.at(at.with_heading(random.f32() * 360.0).into())).unwrap()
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
        world.tick(1.0 / 30.0).unwrap();
    }
}

fn bodies(criterion: &mut Criterion) {
    let assets = woods();
    let mut group = criterion.benchmark_group("body ticks");
    for (name, count, runs) in [
        ("1,000 running", 1000, true),
        ("10,000 running", 10_000, true),
        ("1,000 resting", 1000, false),
    ] {
        let (mut world, ids) = crowd(&assets, count);
        let runners = if runs { &ids[..] } else { &[] };
        for &id in runners {
            world.body_mut(id).unwrap().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
        }
        run_lap(&mut world, runners);
        group.throughput(Throughput::Elements((count * LAP) as u64)).sample_size(20);
        group.bench_function(name, |bencher| bencher.iter(|| run_lap(&mut world, runners)));
    }
}

criterion_group!(benches, bodies);
criterion_main!(benches);
