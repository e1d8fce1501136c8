//! The processor's share of a 60 Hz frame with 200 animated bodies.

use std::time::Duration;

use acmotion::{Assets, Hold, LandblockId, Location, Motion, Quat, Vec3, World};
use acmotion_build::{census, demo};
use acmotion_dat::FileKind;
use acmotion_scenario::{Actor, Command, Kind, Runner, Scenario};
use acmotion_view::{Error, Host, Offscreen, Options, Orbit, Session};
use cpu_time::ThreadTime;
use criterion::{Criterion, criterion_group, criterion_main};

const BODIES: usize = 200;
const FRAME: f64 = 1.0 / 60.0;
const TICK: f64 = 0.0334;

/// A crowd that collides, each body of 34 parts like the game's human, in circles south of the house.
fn crowd() -> Session {
    let mut records = demo::world();
    for (id, bytes) in census::figure().iter(FileKind::Portal) {
        records.insert_bytes(FileKind::Portal, id, bytes.to_vec());
    }
    let mut scenario = Scenario::new(TICK, Scenario::MAX_TICKS);
    let mut random = fastrand::Rng::with_seed(6);
    for index in 0..BODIES {
        let at = Vec3::new(80.0 + 3.0 * (index % 20) as f32, 62.0 + 3.0 * (index / 20) as f32, 0.0);
        let cell = LandblockId(0xA9B4).cell((at.x / 24.0) as u16 * 8 + (at.y / 24.0) as u16 + 1);
        let at = Location::new(cell, at, Quat::from_heading(360.0 * random.f32())).unwrap();
        let at = Location::from_map(at.east(), at.north(), None).unwrap();
        let mut actor = Actor { kind: Kind::Creature, ..Actor::human(index.to_string(), at) };
        let pace = if random.bool() { Hold::Run } else { Hold::Walk };
        actor.push(random.u32(1..30), Command::press(Motion::WALK_FORWARD, pace));
        actor.push(1, Command::press(Motion::TURN_RIGHT, pace));
        scenario.bodies.push(actor);
    }
    // The camera follows the first, who stands still at the middle of the crowd's south edge.
    scenario.bodies.swap(0, 10);
    scenario.bodies[0].script = Vec::new();
    scenario.bodies[0].push(1, Command::press(Motion::WAVE, Hold::Walk));
    Session::scenario(Runner::new(&scenario, World::new(Assets::new(records))).unwrap())
}

struct Strict;

impl Host for Strict {
    fn say(&mut self, line: &str) {
        panic!("{line}");
    }

    fn save(&mut self, _: &Scenario) -> Result<String, String> {
        unreachable!("nothing is saved")
    }

    fn ticked(&mut self, _: &Runner) {}
}

/// Counts this thread's processor time, which a software adapter or a busy machine does not add to.
fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = ThreadTime::now();
    let result = work();
    *total += start.elapsed();
    result
}

fn frame(criterion: &mut Criterion) {
    let orbit = Orbit { around: 0.0, above: 35.0, distance: 36.0 };
    let options = Options { size: [640, 360], orbit, tick: Some(60), ..Options::default() };
    let mut host = Strict;
    let mut view = Offscreen::new(crowd(), &options, &mut host).unwrap();
    let mut group = criterion.benchmark_group("frame with 200 bodies");

    // Every second frame holds a tick. This is that frame, the dearer of the two.
    group.bench_function("engine and poses", |bencher| {
        bencher.iter_custom(|frames| {
            let mut total = Duration::ZERO;
            (0..frames).for_each(|_| timed(&mut total, || view.advance(TICK).unwrap()));
            total
        });
    });

    group.bench_function("camera and draw list", |bencher| {
        bencher.iter_custom(|frames| {
            let mut total = Duration::ZERO;
            for _ in 0..frames {
                view.advance(FRAME).unwrap();
                timed(&mut total, || view.compose(FRAME));
            }
            total
        });
    });

    match view.png() {
        Err(Error::NoAdapter) => return eprintln!("no graphics adapter: draw calls are left out"),
        picture => {
            let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/crowd.png");
            std::fs::write(file, picture.unwrap()).unwrap();
            eprintln!("the frame that is measured: {file}");
        }
    }
    // The adapter's own work is done, but not timed.
    group.sample_size(10).bench_function("panel and draw calls", |bencher| {
        bencher.iter_custom(|frames| {
            let mut total = Duration::ZERO;
            for _ in 0..frames {
                view.advance(FRAME).unwrap();
                view.compose(FRAME);
                let draw = timed(&mut total, || view.record().unwrap());
                draw().unwrap();
            }
            total
        });
    });
}

criterion_group!(benches, frame);
criterion_main!(benches);
