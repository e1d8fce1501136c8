//! The referee on honest play in the demo world, and on a cheat that makes it search in vain.

use acmotion::{Assets, BodyDef, Hold, Motion, Mover, Position, Referee, Skills, Vec3, World};
use acmotion_build::demo;
use criterion::{Criterion, criterion_group, criterion_main};

const DT: f32 = 1.0 / 30.0;
const SKILLS: Skills = Skills::new(200, 200);

/// Each tick's position in 20 s of running, with a turn or a jump about twice a second.
fn play(mut world: World, start: Position, seed: u64) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(seed);
    let id = world.spawn(BodyDef::human().skills(SKILLS).at(start.into())).unwrap();
    world.body_mut(id).unwrap().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
    let tick = |_| {
        let mut body = world.body_mut(id).unwrap();
        match random.u32(..120) {
            0 => body.jump(random.f32().max(0.01)),
            1..3 => body.press(Motion::TURN_LEFT, Hold::Run),
            3..8 => body.release(Motion::TURN_LEFT),
            _ => Ok(true),
        }
        .unwrap();
        world.tick(DT).unwrap();
        world.position(id).unwrap()
    };
    (0..600).map(tick).collect()
}

fn referee(criterion: &mut Criterion) {
    let world = World::new(Assets::new(demo::world()));
    let place = |name| demo::place(name).unwrap().parse::<Position>().unwrap();
    for name in ["road", "hall", "dungeon"] {
        let paths: Vec<_> = (0..16).map(|seed| play(world.clone(), place(name), seed)).collect();
        let mut pairs =
            paths.iter().flat_map(|path| path.chunks(3).map(|it| (it[0], it[2]))).cycle();
        criterion.bench_function(&format!("referee/{name}/check_move"), |bencher| {
            bencher.iter(|| {
                let (from, to) = pairs.next().unwrap();
                world.check_move(&Mover::HUMAN, SKILLS, from, to, 2.0 * DT).unwrap()
            });
        });
        for (rate, every) in [("10 a second", 3), ("1 a second", 30)] {
            let ticks = (0..600).step_by(every);
            let mut reports = paths
                .iter()
                .flat_map(|path| ticks.clone().map(move |tick| (tick, path[tick])))
                .cycle();
            let mut referee = Referee::new(&Mover::HUMAN, SKILLS, 0.0, place(name)).unwrap();
            criterion.bench_function(&format!("referee/{name}/{rate}"), |bencher| {
                bencher.iter(|| {
                    let (tick, position) = reports.next().unwrap();
                    if tick == 0 {
                        referee = Referee::new(&Mover::HUMAN, SKILLS, 0.0, position).unwrap();
                    }
                    let ruling =
                        referee.judge(&world, f64::from(tick as f32 * DT), position).unwrap();
                    assert!(ruling.is_accepted(), "{}", ruling.verdict);
                });
            });
        }
    }

    let mut referee = Referee::new(&Mover::HUMAN, SKILLS, 0.0, place("start")).unwrap();
    let sky = Position { origin: place("start").origin + Vec3::Z * 10.0, ..place("start") };
    criterion.bench_function("referee/a search in vain", |bencher| {
        bencher.iter(|| assert!(!referee.judge(&world, 2.0, sky).unwrap().is_accepted()));
    });
}

criterion_group!(benches, referee);
criterion_main!(benches);
