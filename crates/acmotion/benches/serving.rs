//! What a server asks, in worlds of two sizes that are equally crowded: 100 runners a landblock.

use acmotion::{
    Assets, BodyDef, BodyId, BodyMut, Hold, LandblockId, Motion, MotionTableId, Position, Shot,
    Trajectory, Vec3, World,
};
use acmotion_build::Landblock;
use criterion::{Criterion, criterion_group, criterion_main};

const DT: f32 = 1.0 / 30.0;

/// The bodies run in circles, on a square of landblocks.
fn runners(side: u8) -> (World, Vec<BodyId>) {
    let blocks = (0..side).flat_map(|x| (0..side).map(move |y| LandblockId::new(100 + x, 100 + y)));
    let flats: Vec<_> = blocks.clone().map(|id| Landblock::flat(id.0, 0.0)).collect();
    let mut world = World::new(Assets::new(acmotion_build::world(&flats).unwrap()));
    let (mut random, mut ids) = (fastrand::Rng::with_seed(1), Vec::new());
    for block in blocks.flat_map(|id| [id; 100]) {
        let [x, y] = [(); 2].map(|()| 8.0 + 176.0 * random.f32());
        let place = Position::new(block.outdoor_cell(x, y).unwrap(), Vec3::new(x, y, 0.01));
        let def = BodyDef::human().at(place.with_heading(360.0 * random.f32()).into());
        let id = world.spawn(def).unwrap();
        for motion in [Motion::WALK_FORWARD, Motion::TURN_RIGHT] {
            world.body_mut(id).unwrap().press(motion, Hold::Run).unwrap();
        }
        ids.push(id);
    }
    (world, ids)
}

fn serving(criterion: &mut Criterion) {
    for side in [3, 10] {
        let (world, ids) = runners(side);
        let mut group = criterion.benchmark_group(format!("serving/{}", ids.len()));
        let (mut bodies, mut found) = (ids.iter().cycle(), Vec::new());
        group.bench_function("bodies within 30 m", |bencher| {
            bencher.iter(|| {
                let place = world.position(*bodies.next().unwrap()).unwrap();
                world.bodies_near(place, 30.0, |_| true, &mut found).unwrap();
            });
        });
        let mut tick = |name: &str, every, ask: fn(&mut BodyMut) -> acmotion::Result<()>| {
            let mut world = world.clone();
            ids.iter()
                .step_by(every)
                .for_each(|&id| ask(&mut world.body_mut(id).unwrap()).unwrap());
            world.tick(DT).unwrap();
            group.bench_function(name, |bencher| bencher.iter(|| world.tick(DT).unwrap()));
        };
        tick("tick", 1, |_| Ok(()));
        tick("tick, a tenth observe", 10, |body| body.set_observer(Some(112.5)));
        tick("tick, all report touches", 1, |body| body.set_reports_touches(true));
        tick("tick, all are measured", 1, |body| body.measure_velocity(Some(0.25)));
        tick("tick, all sleep", 1, |body| body.set_asleep(true));
    }

    let (world, ids) = runners(1);
    let [from, to] = [ids[0], ids[1]].map(|id| world.position(id).unwrap());
    criterion.bench_function("serving/solve an arc", |bencher| {
        let speed = || std::hint::black_box(45.0);
        bencher.iter(|| Shot::solve(Trajectory::Arc, speed(), from, to, Vec3::X).unwrap().unwrap());
    });
    criterion.bench_function("serving/time a wave", |bencher| {
        let (assets, table, stance) = (world.assets(), MotionTableId::HUMAN, Motion::NON_COMBAT);
        bencher.iter(|| {
            assets.time_motion(table, stance, Motion::READY, Motion::WAVE, 1.0, |_, _| {}).unwrap()
        });
    });
}

criterion_group!(benches, serving);
criterion_main!(benches);
