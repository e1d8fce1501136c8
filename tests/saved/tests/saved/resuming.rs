//! What is loaded goes on bit for bit, wherever it was cut.

use acmotion::*;
use acmotion_net::{Message, Mirror};
use acmotion_saved::random_crowd::{LANDBLOCKS, RandomCrowd};
use acmotion_saved::{ASSETS, RECIPES};

#[path = "../../../../crates/acmotion-net/tests/net/random.rs"]
mod random;

fn reloaded(world: &World) -> World {
    let mut copy = World::new(ASSETS.clone());
    copy.load(&world.save()).unwrap();
    copy
}

#[test]
fn each_scene_is_the_same_though_it_is_saved_and_loaded_after_every_tick() {
    for recipe in RECIPES {
        let (mut unbroken, mut broken) = ((recipe.begin)(), (recipe.begin)());
        for tick in 1..=240 {
            let told = [&mut unbroken, &mut broken].map(|scene| scene.tick(tick).unwrap());
            let states = broken.save();
            broken = (recipe.empty)();
            broken.load(&states).unwrap();

            let seen = [&unbroken, &broken].map(|it| (it.world().hash(), it.world().events()));
            assert_eq!((&told[1], seen[1]), (&told[0], seen[0]), "{} in {tick}", recipe.name);
            assert!(broken.save() == unbroken.save(), "{} in {tick}", recipe.name);
        }
    }
}

/// A few of the calls that only a server makes, and now and then a wait that lets observers forget.
fn serve(world: &mut World, seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let ids: Vec<_> = world.bodies().map(Body::id).collect();
    for _ in 0..3 {
        let ([id, other], on) = ([(); 2].map(|()| *random.choice(&ids).unwrap()), random.bool());
        let landblock = world.position(other).unwrap().cell.landblock();
        let mut body = world.body_mut(id).unwrap();
        let _ = match random.u8(..40) {
            0..8 => body.set_observer(on.then_some(60.0)),
            8..20 => body.set_reports_touches(on),
            20..26 => body.measure_velocity(on.then_some(0.2)),
            26..30 => body.set_asleep(on),
            30..32 => body.set_aimed_at(on.then_some(other)),
            32..34 => body.attach(other, HoldingLocation::RIGHT_HAND, 0),
            34..38 => body.detach(),
            38 => world.advance(9.0),
            _ => {
                world.set_landblock_asleep(landblock, on && random.bool());
                Ok(())
            }
        };
    }
}

#[test]
fn so_is_a_random_crowd_that_is_saved_between_its_commands_and_its_tick() {
    for (seed, landblock) in (1..).zip(LANDBLOCKS) {
        let mut unbroken = RandomCrowd::new(&ASSETS, landblock, seed);
        let mut broken = unbroken.clone();
        for tick in 0..150 {
            let [_, seconds] = [&mut unbroken, &mut broken].map(|crowd| {
                serve(&mut crowd.world, seed << 32 | tick);
                crowd.give_commands()
            });
            broken.world = reloaded(&broken.world);
            let [whole, found] = [&mut unbroken.world, &mut broken.world].map(|world| {
                world.advance(seconds).unwrap();
                (world.hash(), world.events(), world.save())
            });
            assert!(found == whole, "tick {tick} of seed {seed}");
        }
    }
}

#[test]
fn a_loaded_world_keeps_its_threads_and_gives_the_same_bytes() {
    let mut one = RandomCrowd::busy(&ASSETS, LANDBLOCKS[1], 1);
    let mut two = one.clone();
    two.world.set_threads(2);
    for tick in 0..40 {
        if tick % 10 == 0 {
            two.world.load(&one.world.save()).unwrap();
        }
        for crowd in [&mut one, &mut two] {
            let seconds = crowd.give_commands();
            crowd.world.advance(seconds).unwrap();
        }
        assert!(one.world.save() == two.world.save(), "tick {tick}");
    }
}

#[test]
fn a_world_that_was_saved_after_its_crowd_shrank_steps_on_threads() {
    let mut one = RandomCrowd::busy(&ASSETS, LANDBLOCKS[1], 1).world;
    let at = one.bodies().next().unwrap().position();
    let visitor = || acmotion::BodyDef::human().fixed().at(at.into());
    let visitors: Vec<_> = (0..50).map(|_| one.spawn(visitor()).unwrap()).collect();
    visitors.into_iter().for_each(|id| one.remove(id).unwrap());
    let mut two = reloaded(&one);
    two.set_threads(2);
    for _ in 0..20 {
        [&mut one, &mut two].into_iter().for_each(|world| world.tick(0.034).unwrap());
    }
    assert_eq!(two.hash(), one.hash());
}

/// The reader's limits must never refuse what the engine can come to by itself.
#[test]
fn whatever_extreme_commands_lead_to_can_be_loaded() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut world = RandomCrowd::new(&ASSETS, LANDBLOCKS[0], 9).world;
    let ids: Vec<_> = world.bodies().map(Body::id).take(30).collect();
    for _ in 0..200 {
        for _ in 0..10 {
            let [id, other] = [(); 2].map(|()| *random.choice(&ids).unwrap());
            let size = random.choice([0.0, 1e-30, 1e-4, 0.01, 1.0, 1e3, 1e5, 1e6]).unwrap();
            let signed = if random.bool() { size } else { -size };
            let motions = [Motion::WALK_FORWARD, Motion::TURN_LEFT, Motion::WAVE, Motion::ON];
            let mut body = world.body_mut(id).unwrap();
            let far = Position { origin: Vec3::new(signed, -signed, signed), ..body.position() };
            let _ = match random.u8(..14) {
                0..=2 => {
                    body.press_at(random.choice(motions).unwrap(), Hold::Run, signed).map(drop)
                }
                3 => body.set_skills(Skills::new(0, u32::MAX).with_run_rate(size)),
                4 => body.set_velocity(far.origin),
                5 => body.set_spin(far.origin),
                6 => body.set_scale(size),
                7 => body.set_position(far),
                8 => body.correct(far),
                9 => body.leash_to(far),
                10 => body.move_to(other, MoveParams::default().with_speed(size).sticking()),
                11 => body.turn_to(signed, MoveParams::default()),
                12 => body.attach(other, HoldingLocation(random.u32(..3)), 0),
                _ => body.detach().and_then(|()| body.set_gravity(random.bool())),
            };
        }
        world.tick(random.choice([0.0, 1e-40, 1e-6, 0.03, 0.03, 2.0]).unwrap()).unwrap();
        assert_eq!(reloaded(&world).hash(), world.hash());
    }
}

#[test]
fn so_can_whatever_wild_messages_make_of_a_mirror() {
    let place = "0xA9B40001 [8 8 100.005]".parse().ok();
    for seed in 0..40 {
        let mut random = random::Random::new(seed);
        (random.wild, random.calm_counters) = (seed % 2 == 0, true);
        let mut mirrors = [(); 2].map(|()| Mirror::new(World::new(ASSETS.clone())));
        for _ in 0..60 {
            let mut message = random.any_message();
            if let Message::CreateObject { description: it, .. } = &mut message {
                (it.position, it.setup) = (place, Some(SetupId::HUMAN));
                (it.motion_table, it.scale, it.friction) = (Some(MotionTableId::HUMAN), None, None);
            }
            let [whole, found] = mirrors.each_mut().map(|mirror| {
                let outcome = mirror.receive(&message).ok();
                mirror.tick(0.1).unwrap();
                (outcome, mirror.save())
            });
            assert!(found == whole, "seed {seed}");
            mirrors[1].load(&found.1).unwrap();
        }
    }
}
