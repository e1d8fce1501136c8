//! The referee accepts what the engine's own players do, and refuses each kind of cheat.

use acmotion::{
    BodyDef, BodyKind, CellId, Hold, Motion, MoveCheck, Mover, Position, Referee, SetupId, Skills,
    Surface, Vec3, World,
};
use acmotion_build::Landblock;

use crate::ground::{at, between, conformance_world, demo_world, on_plain, plain, world_of};

/// A retail client's usual step.
const DT: f32 = 0.0341;

/// Each tick's position in random running, turning, sidestepping and jumping.
fn play(
    mut world: World,
    start: Position,
    skills: Skills,
    ticks: usize,
    seed: u64,
) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(seed);
    let id = world.spawn(BodyDef::human().skills(skills).at(start.into())).unwrap();
    world.body_mut(id).unwrap().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
    let keys =
        [Motion::TURN_LEFT, Motion::TURN_RIGHT, Motion::SIDE_STEP_LEFT, Motion::SIDE_STEP_RIGHT];
    let (mut next, mut held, jumpiness) = (0, None, random.f32());
    let tick = |tick| {
        let mut body = world.body_mut(id).unwrap();
        let position = body.position();
        if tick == next {
            next += random.usize(3..30);
            match held.take() {
                Some(key) => body.release(key).map(drop),
                None if random.f32() < jumpiness => {
                    body.jump(between(&mut random, 0.01, 1.2).min(1.0)).map(drop)
                }
                None => body.press(*held.insert(keys[random.usize(..4)]), Hold::Run).map(drop),
            }
            .unwrap();
        }
        world.tick(DT).unwrap();
        position
    };
    (0..ticks).map(tick).collect()
}

fn sites() -> Vec<(World, Position)> {
    let features = include_str!("../../../../tests/conformance/world/features.json");
    let features: serde_json::Value = serde_json::from_str(features).unwrap();
    let sites = features["sites"].as_array().unwrap().iter();
    let sites = sites.map(|site| (conformance_world(), site["start"].as_str().unwrap()));
    let places = acmotion_build::demo::PLACES.iter().map(|&(_, place)| (demo_world(), place));
    sites.chain(places).map(|(world, text)| (world, at(text))).collect()
}

const USUAL: Skills = Skills::new(100, 100);
/// Of [`USUAL`], in m/s and metres.
const RUN: f32 = 7.667;
const JUMP: f32 = 1.636;

fn referee_at(start: Position) -> Referee {
    Referee::new(&Mover::HUMAN, USUAL, 0.0, start).unwrap()
}

fn above(x: f32, y: f32, height: f32) -> Position {
    let ground = on_plain(x, y);
    Position { origin: ground.origin + Vec3::Z * height, ..ground }
}

/// The first refusal in so many `seconds` of reports that are a `period` apart, with its time.
fn first_refusal(
    world: &World,
    (period, seconds): (f32, f32),
    place_at: impl Fn(f32) -> Position,
) -> Option<(f32, &'static str)> {
    let mut referee = referee_at(place_at(0.0));
    (1..=(seconds / period).round() as u32).map(|n| n as f32 * period).find_map(|time| {
        let ruling = referee.judge(world, time.into(), place_at(time)).unwrap();
        (!ruling.is_accepted()).then(|| (time, ruling.verdict.name()))
    })
}

/// A wall 10 cm thick at x = 100, from y = 70 to 130.
fn walled(height: f32) -> Landblock {
    plain().with_block([100.0, 70.0, 49.0], [100.1, 130.0, 50.0 + height])
}

/// `ROUNDS=20 cargo test -p acmotion --test engine honest_play -- --nocapture` goes on for longer.
#[test]
fn honest_play_is_accepted_at_any_rate_by_a_late_and_bunched_clock() {
    let (mut count, mut refusals) = (0, Vec::new());
    let rounds = std::env::var("ROUNDS").map_or(1, |text| text.parse().unwrap());
    for (seed, (world, start)) in (0..).zip((0..rounds).flat_map(|_| sites())) {
        let mut random = fastrand::Rng::with_seed(seed);
        let skills = Skills::new(random.u32(..600), random.u32(..500));
        let path = play(world.clone(), start, skills, 450, seed);
        for every in [3, 9, 30] {
            let mut referee = Referee::new(&Mover::HUMAN, skills, 0.0, path[0]).unwrap();
            let mut time = 0.0f32;
            for tick in (every..path.len()).step_by(every) {
                let most = if random.u32(..20) == 0 { 0.25 } else { 0.06 };
                time = time.max(tick as f32 * DT + most * random.f32());
                let ruling = referee.judge(&world, time.into(), path[tick]).unwrap();
                count += 1;
                if !ruling.is_accepted() {
                    refusals
                        .push(format!("seed {seed}, tick {tick} by {every}: {}", ruling.verdict));
                    referee.teleport(time.into(), path[tick]).unwrap();
                }
            }
        }
    }
    println!("refused {} of {count}: {refusals:#?}", refusals.len());
    assert!(refusals.len() * 10_000 <= count);
}

#[test]
fn the_best_rhythm_of_hops_and_sidesteps_is_accepted() {
    let mut fastest = 0.0f32;
    for rhythm in 20..40 {
        let mut world = world_of(&[plain()]);
        let id = world.spawn(BodyDef::human().at(on_plain(10.0, 10.0).into())).unwrap();
        let (start, mut referee) = (on_plain(10.0, 10.0), referee_at(on_plain(10.0, 10.0)));
        for tick in 1..=480 {
            let mut body = world.body_mut(id).unwrap();
            if tick == 1 {
                body.press(Motion::WALK_FORWARD, Hold::Run).unwrap();
                body.press(Motion::SIDE_STEP_RIGHT, Hold::Run).unwrap();
            } else if tick % rhythm == 0 {
                body.jump(0.01).unwrap();
            }
            world.tick(DT).unwrap();
            let ruling = referee.judge(&world, world.time(), world.position(id).unwrap()).unwrap();
            assert!(ruling.is_accepted(), "a hop in {rhythm} ticks, at {tick}: {}", ruling.verdict);
        }
        fastest = fastest.max(start.distance_to(&world.position(id).unwrap()) / (480.0 * DT));
    }
    assert!(fastest > 1.2 * RUN, "the hops reach only {fastest} m/s");
}

#[test]
fn no_stride_at_any_rate_gets_through_a_wall() {
    let (world, mut random) = (world_of(&[walled(4.0)]), fastrand::Rng::with_seed(1));
    for _ in 0..60 {
        let period = [0.03, 0.1, 0.3, 1.0][random.usize(..4)];
        let (speed, slant) = (between(&mut random, 0.3, RUN), between(&mut random, -0.6, 0.6));
        let (start, height) = (between(&mut random, 98.0, 99.4), random.f32() * 0.05);
        let place = |time: f32| above(start + speed * time, 100.0 + slant * speed * time, height);
        let (time, why) = first_refusal(&world, (period, 12.0), place).unwrap();
        assert!(why == "blocked" && place(time - period).origin.x < 99.56, "{why} at {time} s");
    }
}

#[test]
fn a_way_round_or_over_counts_only_if_there_is_time_and_height_for_it() {
    let verdict = |height, y: f32, seconds| {
        let (world, mut referee) = (world_of(&[walled(height)]), referee_at(on_plain(99.0, y)));
        referee.judge(&world, seconds, on_plain(101.0, y)).unwrap().verdict.name()
    };
    assert_eq!(verdict(JUMP - 0.1, 100.0, 1.0), "possible");
    assert_eq!(verdict(JUMP + 0.5, 100.0, 1.0), "blocked");
    assert_eq!(verdict(4.0, 126.0, 1.3), "possible");
    assert_eq!(verdict(4.0, 126.0, 0.1), "blocked");
    assert_eq!(verdict(4.0, 124.0, 1.0), "blocked");
}

#[test]
fn a_gap_too_narrow_or_too_low_is_a_wall_however_the_body_is_turned() {
    let slit = |width: f32| {
        let half = plain().with_block([100.0, 70.0, 49.0], [101.0, 100.0 - width / 2.0, 55.0]);
        half.with_block([100.0, 100.0 + width / 2.0, 49.0], [101.0, 130.0, 55.0])
    };
    let tunnel =
        |height: f32| plain().with_block([100.0, 70.0, 50.0 + height], [101.0, 130.0, 55.0]);
    let lying = acmotion::Quat::from([0.5, 0.5, 0.5, 0.5]);
    for (block, is_open) in
        [(slit(1.0), true), (slit(0.85), false), (tunnel(1.9), true), (tunnel(1.7), false)]
    {
        let place = |time: f32| Position { rotation: lying, ..on_plain(97.0 + 5.0 * time, 100.0) };
        let world = world_of(&[block]);
        for period in [0.1, 1.0] {
            assert_eq!(first_refusal(&world, (period, 2.0), place).is_none(), is_open);
        }
    }
}

#[test]
fn speed_is_a_budget_that_no_rate_of_reports_and_no_rest_adds_to() {
    let world = world_of(&[plain()]);
    for period in [0.001, 0.02, 0.1, 1.0] {
        let run = |pace: f32| move |time: f32| on_plain(5.0 + pace * RUN * time, 100.0);
        assert_eq!(first_refusal(&world, (period, 15.0), run(1.29)), None);
        let (time, why) = first_refusal(&world, (period, 15.0), run(1.5)).unwrap();
        assert!(time <= 4.0 && why == "too_fast", "{why} at {time} s");
    }
    let dash = |time: f32| on_plain(5.0 + 3.0 * RUN * (time - 60.0).max(0.0), 100.0);
    let (time, _) = first_refusal(&world, (0.1, 62.0), dash).unwrap();
    assert!((60.0..60.45).contains(&time), "{time}");
}

#[test]
fn reports_that_all_come_at_once_share_one_allowance() {
    let (world, mut referee) = (world_of(&[plain()]), referee_at(on_plain(5.0, 100.0)));
    let mut step = |n: &u32| referee.judge(&world, 0.0, on_plain(5.0 + 0.1 * *n as f32, 100.0));
    let accepted = (1..1000).take_while(|n| step(n).unwrap().is_accepted()).count();
    assert_eq!(accepted, 44);
}

#[test]
fn being_put_back_does_not_refill_the_budget() {
    let (world, mut referee) = (world_of(&[plain()]), referee_at(on_plain(5.0, 100.0)));
    for tenth in 1..=100 {
        let (time, from) = (0.1 * f64::from(tenth), referee.last_good().origin.x);
        let ruling = referee.judge(&world, time, on_plain(from + 3.0, 100.0)).unwrap();
        if !ruling.is_accepted() {
            referee.teleport(time, ruling.position).unwrap();
        }
    }
    assert!((95.0..110.0).contains(&referee.last_good().origin.x));
}

#[test]
fn nobody_climbs_the_air_hovers_or_sinks() {
    let (world, mut random) = (world_of(&[plain()]), fastrand::Rng::with_seed(2));
    for _ in 0..30 {
        let (period, drift) = ([0.03, 0.1, 0.3, 1.0][random.usize(..4)], random.f32() * RUN);
        let track = |height: &dyn Fn(f32) -> f32| {
            first_refusal(&world, (period, 10.0), |time| {
                above(20.0 + drift * time, 100.0, height(time))
            })
        };
        let rate = between(&mut random, 0.3, 5.0);
        let (time, _) = track(&|time| rate * time).unwrap();
        assert!(rate * (time - period) < JUMP + 0.31, "climbs {rate} m/s for {time} s");
        assert_eq!(track(&|time| -0.1 * rate * time).unwrap().1, "no_room");

        // Reports that are a whole hop apart cannot tell the two apart.
        let (height, bob) = (between(&mut random, 0.6, JUMP), random.f32() * 0.1);
        let hover = track(&|time| (5.0 * time).min(height - bob * libm::sinf(20.0 * time)));
        assert!(
            period > 0.1 || hover.is_some_and(|(_, why)| why == "hovering"),
            "{height} m: {hover:?}"
        );
    }
}

/// Two towers 40 m high, whose edges are at x = 100 and a `gap` further.
fn towers(gap: f32) -> World {
    let first = plain().with_block([80.0, 60.0, 49.0], [100.0, 140.0, 90.0]);
    world_of(&[first.with_block([100.0 + gap, 60.0, 49.0], [180.0, 140.0, 90.0])])
}

#[test]
fn a_chasm_is_crossed_neither_on_foot_nor_in_silence() {
    let level = |time: f32| above(95.0 + RUN * time, 100.0, 40.0);
    for period in [0.1, 0.5, 1.0, 2.0, 5.0] {
        assert!(first_refusal(&towers(25.0), (period, 5.0), level).is_some(), "{period}");
    }
    for (period, gap) in [(0.1, 12.0), (1.0, 16.0)] {
        for (start, pace) in (90..100).flat_map(|x| [1.0, 1.29].map(|pace| (x as f32 + 0.9, pace)))
        {
            let leap = |time: f32| above(start + pace * RUN * time, 100.0, 40.0);
            assert!(
                first_refusal(&towers(gap), (period, 4.0), leap).is_some(),
                "{start} at {pace}"
            );
        }
    }
    assert_eq!(first_refusal(&towers(8.0), (2.0, 4.0), level), None);
}

#[test]
fn a_fall_is_neither_slower_nor_faster_than_gravity() {
    let world = towers(70.0);
    let fall = |pull: f32| {
        move |time: f32| {
            let falling = (time - 1.0).max(0.0);
            above(96.5 + 4.0 * time, 100.0, (40.0 - 0.5 * pull * falling * falling).max(0.0))
        }
    };
    for period in [0.1, 0.5] {
        assert_eq!(first_refusal(&world, (period, 8.0), fall(9.8)), None);
        assert_eq!(first_refusal(&world, (period, 8.0), fall(3.0)).unwrap().1, "hovering");
        assert_eq!(first_refusal(&world, (period, 8.0), fall(300.0)).unwrap().1, "too_low");
    }
}

#[test]
fn there_is_no_second_jump_in_the_air_and_none_off_a_wall() {
    let world = world_of(&[walled(20.0)]);
    let hops = |time: f32| time.floor() * 1.2 + time.fract() * (6.1 - 4.9 * time.fract());
    for x in [90.0, 99.52] {
        let (time, _) =
            first_refusal(&world, (0.1, 5.0), |time| above(x, 100.0, hops(time))).unwrap();
        assert!(time < 1.5, "{time}");
    }
}

#[test]
fn a_cliff_is_neither_climbed_nor_stood_on() {
    let world = world_of(&[Landblock::shaped(0xA9B4, |x, _| if x > 100.0 { 98.0 } else { 50.0 })]);
    let on_cliff = |x: f32| above(x, 100.0, 2.0 * (x - 96.0).max(0.0));
    for period in [0.1, 1.0] {
        let (time, _) =
            first_refusal(&world, (period, 20.0), |time| on_cliff(94.0 + 2.0 * time)).unwrap();
        assert!(time <= 3.0, "{time}");
        // In a second, an honest player could slide down and jump up again.
        let clinging = |time: f32| on_cliff((94.0 + 4.0 * time).min(98.0));
        assert!(period > 0.1 || first_refusal(&world, (period, 15.0), clinging).is_some());
    }
}

#[test]
fn a_place_must_be_in_the_cell_that_it_names() {
    let (world, hall, door) = (demo_world(), at("hall"), at("door"));
    let verdict = |from, to| referee_at(from).judge(&world, 1.0, to).unwrap().verdict;
    let pair = |from, to| world.check_move(&Mover::HUMAN, USUAL, from, to, 1.0).unwrap();
    for (place, cell) in
        [(hall, door.cell), (hall, at("cellar").cell), (door, hall.cell), (door, at("start").cell)]
    {
        for verdict in
            [verdict(place, Position { cell, ..place }), pair(place, Position { cell, ..place })]
        {
            assert!(
                matches!(verdict, MoveCheck::WrongCell { found, .. } if found == Some(place.cell)),
                "{verdict}"
            );
        }
    }
    let nowhere = Position { cell: CellId(0xA9B4_0F00), ..hall };
    assert!(matches!(verdict(hall, nowhere), MoveCheck::WrongCell { found: None, .. }));
    for storey in ["cellar", "upstairs"] {
        assert!(!referee_at(hall).judge(&world, 0.3, at(storey)).unwrap().is_accepted());
    }
}

#[test]
fn one_pair_of_reports_shows_a_step_into_a_wall() {
    let world = world_of(&[walled(4.0)]);
    let check =
        |x| world.check_move(&Mover::HUMAN, USUAL, on_plain(99.4, 100.0), on_plain(x, 100.0), 0.1);
    assert_eq!(
        [99.5, 99.6, 100.6].map(|x| check(x).unwrap().name()),
        ["possible", "blocked", "blocked"]
    );
}

#[test]
fn a_refusal_changes_nothing_and_names_the_last_place_on_the_ground() {
    let (world, mut referee) = (world_of(&[plain()]), referee_at(on_plain(50.0, 50.0)));
    let stood = on_plain(51.0, 50.0);
    assert_eq!(referee.judge(&world, 1.0, stood).unwrap().position, stood);
    assert!(referee.judge(&world, 1.2, above(52.0, 50.0, 1.0)).unwrap().is_accepted());
    let before = referee.clone();
    let mut reports = vec![
        (1.1, stood, "out_of_order"),
        (1.3, on_plain(90.0, 50.0), "too_fast"),
        (1e6, stood, "absurd"),
    ];
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        let place = Position { origin: Vec3::new(1.0, 1.0, bad), ..stood };
        reports.extend([(f64::from(bad), stood, "absurd"), (1.3, place, "absurd")]);
    }
    for (time, place, why) in reports {
        let ruling = referee.judge(&world, time, place).unwrap();
        assert_eq!((ruling.verdict.name(), ruling.position), (why, stood));
        assert_eq!(referee, before);
    }
}

#[test]
fn the_widest_numbers_that_are_not_absurd_get_a_verdict() {
    let (world, mut random) = (demo_world(), fastrand::Rng::with_seed(3));
    let mut refused = 0;
    for _ in 0..100 {
        let mut place = || {
            let near = at(random.choice(["hall", "crypt", "lake"]).unwrap());
            let mut far = || random.choice([0.0, 0.0, 0.0, 9e4, -9e4]).unwrap();
            Position { origin: near.origin + Vec3::new(far(), far(), far()), ..near }
        };
        let (from, to) = (place(), place());
        let skills = Skills::new(0, random.choice([0, u32::MAX]).unwrap());
        let skills = skills.with_run_rate(random.choice([0.0, 1e3]).unwrap());
        let mut referee = Referee::new(&Mover::HUMAN, skills, 0.0, from).unwrap();
        refused += u32::from(!referee.judge(&world, 8e4, to).unwrap().is_accepted());
        assert_eq!(Referee::from_saved(&referee.save()).unwrap(), referee);
    }
    assert!(refused > 50, "{refused}");
}

#[test]
fn a_teleported_client_may_wait_in_the_air_and_be_placed_out_of_a_wall() {
    let (world, mut referee) = (world_of(&[walled(4.0)]), referee_at(on_plain(10.0, 10.0)));
    let mut accepts = |teleport: Option<Position>, time, place| {
        teleport.iter().for_each(|&to| referee.teleport(time, to).unwrap());
        referee.judge(&world, time, place).unwrap().is_accepted()
    };
    let portal = above(50.0, 50.0, 3.0);
    assert!(accepts(Some(portal), 1.0, portal) && accepts(None, 9.0, portal));
    assert!(accepts(None, 9.3, above(50.0, 50.0, 2.6)) && accepts(None, 9.9, on_plain(50.0, 50.0)));
    let in_wall = on_plain(99.9, 100.0);
    assert!(accepts(
        Some(in_wall),
        20.0,
        world.free_place(&Mover::HUMAN, in_wall).unwrap().unwrap()
    ));
}

#[test]
fn a_gain_of_skill_counts_at_once_and_a_loss_once_the_client_knows() {
    let (world, mut referee) = (world_of(&[plain()]), referee_at(on_plain(5.0, 100.0)));
    referee.set_skills(0.0, Skills::new(600, 100)).unwrap();
    let refused = (1..=120).map(|tenth| 0.1 * tenth as f32).find(|&time| {
        if time > 4.99 {
            referee.set_skills(time.into(), USUAL.with_burden(2.0)).unwrap();
        }
        !referee
            .judge(&world, time.into(), on_plain(5.0 + 12.0 * time, 100.0))
            .unwrap()
            .is_accepted()
    });
    assert!((7.0..7.6).contains(&refused.unwrap()), "{refused:?}");
}

#[test]
fn changing_the_burden_again_and_again_keeps_no_old_speed() {
    let world = world_of(&[plain()]);
    for every in [1, 10] {
        let mut referee = referee_at(on_plain(5.0, 100.0));
        referee.set_skills(0.0, USUAL.with_run_rate(4.0)).unwrap();
        let refused = (1..=100).find(|&tenth| {
            let (time, burden) = (0.1 * tenth as f32, (tenth / every % 2) as f32 * 1.5);
            referee.set_skills(time.into(), USUAL.with_burden(burden)).unwrap();
            let place = on_plain(5.0 + 16.0 * time, 100.0);
            !referee.judge(&world, time.into(), place).unwrap().is_accepted()
        });
        assert!((21..35).contains(&refused.unwrap()), "{refused:?}");
    }
}

#[test]
fn climbing_takes_time() {
    let ledge = |block: Landblock, n: f32| {
        block.with_block([99.0 + n, 90.0, 49.0], [110.0, 110.0, 50.0 + 5.0 * n])
    };
    let world = world_of(&[[1.0, 2.0, 3.0, 4.0].into_iter().fold(plain(), ledge)]);
    let climbed = |period: f64| {
        let mut referee =
            Referee::new(&Mover::HUMAN, Skills::new(100, 400), 0.0, on_plain(99.5, 100.0)).unwrap();
        let mut step = |n: u8| {
            let place = above(99.5 + f32::from(n), 100.0, 5.0 * f32::from(n));
            referee.judge(&world, period * f64::from(n), place).unwrap().is_accepted()
        };
        (1..=4).take_while(|&n| step(n)).count()
    };
    assert_eq!((climbed(1.2), climbed(0.0)), (4, 1));
}

#[test]
fn a_player_may_stand_on_a_creature_and_jump_from_it() {
    let (mut world, ground) = (conformance_world(), at("0xA8B4001C [84 84 100.005]"));
    let cylinder = BodyDef::new(BodyKind::Creature, SetupId(0x0200_0004));
    world.spawn(cylinder.at(ground.into())).unwrap();
    let high = Position { origin: ground.origin + Vec3::Z * 6.0, ..ground };
    let id = world.spawn(BodyDef::human().at(high.into())).unwrap();
    let (mut referee, mut highest) = (referee_at(world.position(id).unwrap()), 0.0f32);
    for tick in 1..300 {
        if tick == 150 {
            highest = 0.0;
            assert!(world.body_mut(id).unwrap().jump(1.0).unwrap());
        }
        world.tick(DT).unwrap();
        let place = world.position(id).unwrap();
        highest = highest.max(place.origin.z - ground.origin.z);
        if tick % 3 == 0 {
            let ruling = referee.judge(&world, world.time(), place).unwrap();
            assert!(ruling.is_accepted(), "at {tick}: {}", ruling.verdict);
        }
    }
    assert!(highest > JUMP + 0.5, "it jumped from the ground, to {highest} m");
}

#[test]
fn a_shut_door_stops_a_player_but_for_one_who_may_have_got_through_first() {
    let mut world = conformance_world();
    let def = BodyDef::new(BodyKind::Object, SetupId(0x0200_0005)).fixed().gravity(false);
    let doorway = at("0xA9B40100 [60.717713 55.359846 100.025] 1 0 0 0");
    let door = world.spawn(def.at(doorway.into())).unwrap();
    let (outside, inside) =
        (at("0xA9B40013 [60.72 53 100.005]"), at("0xA9B40101 [60.72 58 100.025]"));
    world.spawn(BodyDef::new(BodyKind::Creature, SetupId::HUMAN).at(inside.into())).unwrap();
    let verdict = |world: &World, mut referee: Referee, time| {
        referee.judge(world, time, inside).unwrap().verdict
    };

    let shut = verdict(&world, referee_at(outside), 1.0);
    assert!(
        matches!(shut, MoveCheck::Blocked { obstacle: Some(it), .. } if it.surface == Surface::Body(door)),
        "{shut}"
    );
    let ghost = world.spawn(BodyDef::human().at(outside.into())).unwrap();
    world.body_mut(ghost).unwrap().set_ethereal(true).unwrap();
    let of_ghost = Referee::new(&world.body(ghost).unwrap().mover(), USUAL, 0.0, outside).unwrap();
    assert!(!verdict(&world, of_ghost, 1.0).is_possible());
    let mut told = referee_at(outside);
    told.door_closed(0.5, door).unwrap();
    assert!(verdict(&world, told.clone(), 1.0).is_possible());
    assert!(told.judge(&world, 2.0, outside).unwrap().is_accepted());
    assert!(!verdict(&world, told, 3.0).is_possible());

    world.body_mut(door).unwrap().set_ethereal(true).unwrap();
    assert!(verdict(&world, referee_at(outside), 1.0).is_possible());
    let mut caught = referee_at(outside);
    let in_doorway =
        Position { cell: world.cell_of(&Mover::HUMAN, doorway).unwrap().unwrap(), ..doorway };
    assert!(caught.judge(&world, 1.0, in_doorway).unwrap().is_accepted());
    world.body_mut(door).unwrap().set_ethereal(false).unwrap();
    assert!(caught.judge(&world, 5.0, in_doorway).unwrap().is_accepted());
    assert!(verdict(&world, caught, 6.0).is_possible());
}

#[test]
fn a_closed_house_admits_only_its_guests_and_lets_anyone_out() {
    let mut world = demo_world();
    let (door, hall) = (at("door"), at("hall"));
    let guest = world.spawn(BodyDef::human().at(door.into())).unwrap();
    let house = world.house_at(hall.cell).unwrap().unwrap();
    world.set_house_guests(house, Some(&[guest])).unwrap();
    let verdict = |mover: Mover, from, to| {
        Referee::new(&mover, USUAL, 0.0, from).unwrap().judge(&world, 1.0, to).unwrap().verdict
    };
    assert!(verdict(Mover::HUMAN, door, hall).to_string().contains("barrier"));
    assert!(verdict(Mover::HUMAN, hall, door).is_possible());
    assert!(verdict(world.body(guest).unwrap().mover(), door, hall).is_possible());

    let mut creeper = referee_at(door);
    for step in 1..=110 {
        let place = Position {
            origin: door.origin + (hall.origin - door.origin) * (step as f32 / 110.0),
            ..door
        };
        let place =
            Position { cell: world.cell_of(&Mover::HUMAN, place).unwrap().unwrap(), ..place };
        let ruling = creeper.judge(&world, 0.1 * f64::from(step), place).unwrap();
        assert!(!ruling.position.cell.is_indoors(), "{}", ruling.position);
    }
}

#[test]
fn without_a_map_speed_and_flight_are_still_judged() {
    let refusal = |place_at: &dyn Fn(f32) -> (f32, f32)| {
        let mut referee = referee_at(on_plain(5.0, 100.0));
        (1..=50).map(|tenth| 0.1 * tenth as f32).find_map(|time| {
            let (x, z) = place_at(time);
            let ruling = referee.judge_without_map(time.into(), above(5.0 + x, 100.0, z), z == 0.0);
            (!ruling.is_accepted()).then(|| ruling.verdict.name())
        })
    };
    assert_eq!(refusal(&|time| (RUN * time, (time * (5.6 - 4.9 * time)).max(0.0))), None);
    assert_eq!(refusal(&|time| (1.5 * RUN * time, 0.0)), Some("too_fast"));
    assert_eq!(refusal(&|time| (0.0, time.min(0.5))), Some("hovering"));
    assert_eq!(refusal(&|time| (0.0, 9.0 * time)), Some("too_high"));
}

#[test]
fn an_honest_report_allocates_nothing() {
    for (seed, (name, _)) in (0..).zip(acmotion_build::demo::PLACES) {
        let world = demo_world();
        let path = play(world.clone(), at(name), USUAL, 600, seed);
        let judge_all = |every| {
            let mut referee = referee_at(path[0]);
            for tick in (every..path.len()).step_by(every) {
                assert!(
                    referee
                        .judge(&world, f64::from(tick as f32 * DT), path[tick])
                        .unwrap()
                        .is_accepted()
                );
            }
        };
        // The first time bakes the landblocks.
        let both = || [3, 30].into_iter().for_each(judge_all);
        both();
        assert_eq!(allocation_counter::measure(both).count_total, 0, "{name}");
    }
}
