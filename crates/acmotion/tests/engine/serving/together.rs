//! All of it at once in a random crowd: on threads, beside a crowd that asks for none, and on the heap.

use std::collections::BTreeSet;

use acmotion::{
    Body, Event, EventKind, LandblockId, Motion, MotionTableId, Shot, Trajectory, World,
};
use allocation_counter::measure;

use self::random_crowd::{LANDBLOCKS, RandomCrowd};
use crate::ground::{DT, at, demo_world, human};

#[path = "../../../../../tests/same-bits/src/random_crowd.rs"]
mod random_crowd;

fn track_all(world: &mut World) {
    for (index, id) in world.bodies().map(|it| it.id()).enumerate().collect::<Vec<_>>() {
        let mut body = world.body_mut(id).unwrap();
        body.set_observer((index % 10 == 0).then_some(50.0)).unwrap();
        body.set_reports_touches(true).unwrap();
        body.measure_velocity(Some(0.25)).unwrap();
    }
}

/// Puts another few bodies to sleep, and now and then the landblock.
fn rotate_sleepers(world: &mut World, landblock: u16, tick: usize) {
    for (index, id) in world.bodies().map(|it| it.id()).enumerate().collect::<Vec<_>>() {
        world.body_mut(id).unwrap().set_asleep((index + tick / 10).is_multiple_of(7)).unwrap();
    }
    world.set_landblock_asleep(LandblockId(landblock), tick % 30 == 25);
}

fn is_asked_for(event: &Event) -> bool {
    use EventKind::*;
    matches!(
        event.kind,
        TouchBegan { .. }
            | TouchEnded { .. }
            | Saw { .. }
            | LostSight { .. }
            | SawAgain { .. }
            | Forgot { .. }
    )
}

#[test]
fn tracking_adds_events_and_changes_nothing_else() {
    let mut plain = RandomCrowd::new(&random_crowd::assets(), LANDBLOCKS[6], 6);
    let (mut tracked, mut added) = (plain.clone(), 0);
    track_all(&mut tracked.world);
    for _ in 0..100 {
        for crowd in [&mut plain, &mut tracked] {
            let seconds = crowd.give_commands();
            crowd.world.advance(seconds).unwrap();
        }
        let (new, old): (Vec<Event>, Vec<Event>) =
            tracked.world.events().iter().partition(|event| is_asked_for(event));
        assert_eq!(old, plain.world.events());
        added += new.len();
    }
    assert!(added > 500, "only {added} events were added");
    let places =
        |crowd: &RandomCrowd| crowd.world.bodies().map(|it| it.position()).collect::<Vec<_>>();
    assert_eq!(places(&tracked), places(&plain));
}

#[test]
fn both_parties_know_of_every_hit_and_overlap_and_of_none_that_is_far_off() {
    let mut crowd = RandomCrowd::new(&random_crowd::assets(), LANDBLOCKS[0], 8);
    let (mut touching, mut overlaps) = (BTreeSet::new(), 0);
    for _ in 0..100 {
        let seconds = crowd.give_commands();
        let world = &mut crowd.world;
        track_all(world);
        world.advance(seconds).unwrap();
        for &Event { body, kind, .. } in world.events() {
            match kind {
                EventKind::TouchBegan { other, .. } => assert!(touching.insert((body, other))),
                EventKind::TouchEnded { other, .. } => assert!(touching.remove(&(body, other))),
                _ => {}
            }
        }
        touching.retain(|&(body, _)| world.body(body).is_ok());
        assert!(touching.iter().all(|&(body, other)| touching.contains(&(other, body))));

        let hits = |one: &Body, other: &Body| {
            world.events().iter().any(|event| {
                event.body == one.id()
                    && matches!(event.kind, EventKind::Touched { other: id, .. } if id == other.id())
            })
        };
        for (one, other) in world.bodies().flat_map(|one| world.bodies().map(move |it| (one, it))) {
            let is_touching = touching.contains(&(one.id(), other.id()));
            let may_ignore =
                one.pk().and(other.pk()).is_some() || one.is_in_flight() || other.is_in_flight();
            if one.is_hidden() || other.is_hidden() {
                assert!(!is_touching);
            } else if one.gap_to(other) > 6.0 {
                assert!(
                    !is_touching || hits(one, other) || hits(other, one),
                    "{} and {}",
                    one.id(),
                    other.id()
                );
            } else if hits(one, other)
                || !may_ignore && world.overlaps(one.id(), other.id()).unwrap()
            {
                assert!(is_touching, "{} and {}", one.id(), other.id());
                overlaps += 1;
            }
        }
    }
    assert!(overlaps > 300, "only {overlaps} touches were checked");
}

#[test]
fn threads_give_the_same_bits_and_events() {
    let mut one = RandomCrowd::busy(&random_crowd::assets(), LANDBLOCKS[1], 7);
    track_all(&mut one.world);
    let mut several = one.clone();
    several.world.set_threads(3);
    for tick in 0..70 {
        let [one, several] = [&mut one, &mut several].map(|crowd| {
            let seconds = crowd.give_commands();
            rotate_sleepers(&mut crowd.world, LANDBLOCKS[1], tick);
            crowd.world.advance(seconds).unwrap();
            (crowd.world.hash(), crowd.world.events())
        });
        assert_eq!(several, one, "in tick {tick}");
    }
}

#[test]
fn a_world_that_is_saved_and_loaded_before_every_tick_goes_on_as_an_unbroken_one() {
    let mut unbroken = demo_world();
    let [guest, stranger, leaver] =
        ["door", "door", "start"].map(|it| human(&mut unbroken, at(it)));
    let object = acmotion::BodyDef::new(acmotion::BodyKind::Object, acmotion::SetupId::HUMAN);
    let portal = unbroken.spawn(object.ethereal(true).at(at("hall").into())).unwrap();
    track_all(&mut unbroken);
    unbroken.set_house_guests(acmotion_build::demo::HOUSE, Some(&[guest])).unwrap();
    unbroken.set_landblock_asleep(at("dungeon").cell.landblock(), true);
    unbroken.body_mut(portal).unwrap().set_asleep(true).unwrap();
    for id in [guest, stranger] {
        unbroken.body_mut(id).unwrap().press(Motion::WALK_FORWARD, acmotion::Hold::Walk).unwrap();
    }

    let (mut broken, mut told) = (unbroken.clone(), Vec::new());
    for tick in 0..150 {
        for world in [&mut unbroken, &mut broken].into_iter().filter(|_| tick == 5) {
            world.body_mut(leaver).unwrap().teleport(at("dungeon").into()).unwrap();
        }
        let bytes = std::mem::replace(&mut broken, demo_world()).save();
        broken.load(&bytes).unwrap();
        [&mut unbroken, &mut broken].into_iter().for_each(|world| world.tick(0.2).unwrap());
        assert_eq!((broken.hash(), broken.events()), (unbroken.hash(), unbroken.events()));
        told.extend(broken.events().iter().map(|event| event.kind));
    }
    assert!(
        told.iter().any(|it| matches!(it, EventKind::Forgot { other, .. } if *other == leaver))
    );
    assert!(
        told.iter().any(|it| matches!(it, EventKind::TouchEnded { other, .. } if *other == guest))
    );
    assert_eq!(
        [guest, stranger].map(|id| broken.position(id).unwrap().cell.is_indoors()),
        [true, false]
    );
    assert!(
        broken.is_landblock_asleep(at("dungeon").cell.landblock())
            && broken.body(portal).unwrap().is_asleep()
    );
}

#[test]
fn a_steady_server_allocates_nothing_and_its_queries_change_nothing() {
    let mut world = demo_world();
    let places = ["start", "hall", "dungeon", "crypt", "lake"].map(at);
    let ids: Vec<_> = (0..200).map(|_| human(&mut world, places[0])).collect();
    let portal = acmotion::BodyDef::new(acmotion::BodyKind::Object, acmotion::SetupId::HUMAN);
    world.spawn(portal.ethereal(true).at(places[1].into())).unwrap();
    track_all(&mut world);
    let (mut found, mut told) = (Vec::new(), 0);
    let ask = |world: &World, id, found: &mut Vec<_>| {
        let (here, table) = (world.position(id).unwrap(), MotionTableId::HUMAN);
        world.bodies_near(here, 100.0, |_| true, found).unwrap();
        world.can_see(id, ids[0]).and(world.overlaps(id, ids[0])).unwrap();
        assert!(world.observers_of(id).unwrap().count() <= 21);
        let velocity = world.real_velocity(id).unwrap().unwrap();
        Shot::solve(Trajectory::Arc, 30.0, places[0], here, velocity).unwrap();
        let (assets, stance) = (world.assets(), Motion::NON_COMBAT);
        assets.time_motion(table, stance, Motion::READY, Motion::WAVE, 1.0, |_, _| {}).unwrap();
    };
    // A lap is 30 s, in which bodies come into sight, go out of it and are forgotten.
    let mut lap = |world: &mut World| {
        for tick in 0..150 {
            let id = ids[tick % 15 * 5];
            world.body_mut(id).unwrap().set_position(places[(tick / 15 + tick) % 5]).unwrap();
            world.set_landblock_asleep(places[2].cell.landblock(), tick % 2 == 0);
            world.tick(6.0 * DT).unwrap();
            told += world.events().iter().filter(|event| is_asked_for(event)).count();
            ask(world, id, &mut found);
        }
    };
    (0..3).for_each(|_| lap(&mut world));
    assert_eq!(measure(|| lap(&mut world)).count_total, 0);
    assert!(told > 1000, "only {told} events were asked for");

    let before = world.hash();
    ids.iter().for_each(|&id| ask(&world, id, &mut found));
    assert_eq!(world.hash(), before);
}
