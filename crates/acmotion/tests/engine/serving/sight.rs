use std::collections::{BTreeMap, BTreeSet};

use acmotion::{BodyId, BodyKind, CellId, EventKind, Hold, HoldingLocation, Motion, World};
use acmotion_dat::records::EnvCell;
use fastrand::Rng;

use super::{places, spawn_somewhere};
use crate::field::{Field, in_hall, spot};
use crate::ground::conformance_world;

/// The game's rule, straight from the records.
fn cell_sees(world: &World, own: CellId, other: CellId) -> bool {
    let record = |id: CellId| {
        id.is_indoors().then(|| world.assets().source().get::<EnvCell>(id.0).unwrap().unwrap())
    };
    let is_open = |id| record(id).is_none_or(|room| room.flags & EnvCell::SEEN_OUTSIDE != 0);
    let way = own.landblock().offset_to(other.landblock());
    let lists =
        |room: EnvCell| room.visible_cells.iter().any(|&i| own.landblock().cell(i) == other);
    own == other
        || way.x.abs().max(way.y.abs()) <= 192.0 && is_open(own) && is_open(other)
        || record(own).is_some_and(lists)
}

fn change(kind: EventKind) -> Option<(BodyId, &'static str)> {
    match kind {
        EventKind::Saw { other, .. } => Some((other, "saw")),
        EventKind::LostSight { other, .. } => Some((other, "lost")),
        EventKind::SawAgain { other, .. } => Some((other, "again")),
        EventKind::Forgot { other, .. } => Some((other, "forgot")),
        _ => None,
    }
}

#[test]
fn events_and_lists_are_those_of_a_look_at_every_pair() {
    let (mut world, random) = (conformance_world(), &mut Rng::with_seed(2));
    let places = places(&world, random);
    let mut ids: Vec<_> = (0..40).map(|_| spawn_somewhere(&mut world, &places, random)).collect();
    let (mut ranges, mut counts) = (BTreeMap::new(), BTreeMap::new());
    // When each observer lost sight of each body that it knows.
    let mut known = BTreeMap::<(BodyId, BodyId), Option<f64>>::new();
    let mut rule = BTreeMap::new();
    for _ in 0..400 {
        let (mut moved, mut expected) = (BTreeSet::new(), Vec::new());
        let at = random.usize(..ids.len());
        let (id, mut body) = (ids[at], world.body_mut(ids[at]).unwrap());
        match random.usize(..12) {
            0 => {
                world.remove(id).unwrap();
                ranges.remove(&id);
                for (&(observer, _), lost) in known.iter().filter(|((_, other), _)| *other == id) {
                    expected.extend(lost.is_none().then_some((observer, id, "lost")));
                    expected.push((observer, id, "forgot"));
                }
                known.retain(|pair, _| pair.0 != id && pair.1 != id);
                ids[at] = spawn_somewhere(&mut world, &places, random);
                moved.insert(ids[at]);
            }
            1 => {
                body.set_observer(None).unwrap();
                ranges.remove(&id);
                known.retain(|pair, _| pair.0 != id);
            }
            2..=4 => {
                ranges.insert(id, random.choice([112.5, 1000.0]).unwrap());
                body.set_observer(Some(ranges[&id])).unwrap();
                moved.insert(id);
            }
            5 => drop(body.press(Motion::WALK_FORWARD, Hold::Run).unwrap()),
            _ => drop(body.teleport((*random.choice(&places).unwrap()).into())),
        }
        world.tick(0.25).unwrap();

        let now = world.time();
        let cell_changes =
            world.events().iter().filter(|it| matches!(it.kind, EventKind::ChangedCell { .. }));
        moved.extend(cell_changes.map(|event| event.body));
        ids.sort();
        for (&observer, &range) in &ranges {
            for &other in ids.iter().filter(|&&other| other != observer) {
                let [from, to] = [observer, other].map(|id| world.position(id).unwrap());
                let sees = *(rule.entry((from.cell, to.cell)))
                    .or_insert_with(|| cell_sees(&world, from.cell, to.cell));
                assert_eq!(world.can_see(observer, other).unwrap(), sees);
                let pair = (observer, other);
                if known.get(&pair).is_some_and(|lost| lost.is_some_and(|at| now - at >= 25.0)) {
                    known.remove(&pair);
                    expected.push((observer, other, "forgot"));
                }
                let can_meet = (moved.contains(&observer) || moved.contains(&other))
                    && from.offset_to(&to).with_z(0.0).length() <= range;
                let (lost, what) = match (known.get(&pair), sees) {
                    (None, true) if can_meet => (None, "saw"),
                    (Some(Some(_)), true) => (None, "again"),
                    (Some(None), false) => (Some(now), "lost"),
                    _ => continue,
                };
                known.insert(pair, lost);
                expected.push((observer, other, what));
            }
        }
        let told = world
            .events()
            .iter()
            .filter_map(|event| change(event.kind).map(|(other, what)| (event.body, other, what)));
        assert_eq!(told.collect::<Vec<_>>(), expected);
        expected.iter().for_each(|&(.., what)| *counts.entry(what).or_insert(0) += 1);

        let (mut forward, mut back) = (BTreeMap::new(), BTreeMap::new());
        for &id in &ids {
            forward.extend(world.known_to(id).unwrap().map(|it| ((id, it.body), it.is_in_sight)));
            back.extend(world.observers_of(id).unwrap().map(|it| ((it.body, id), it.is_in_sight)));
        }
        assert_eq!(forward, known.iter().map(|(&pair, lost)| (pair, lost.is_none())).collect());
        assert_eq!(back, forward);
    }
    assert!(counts.len() == 4 && counts.values().all(|&count| count > 50), "{counts:?}");
}

#[test]
fn a_body_is_forgotten_after_25_seconds_out_of_sight() {
    let mut field = Field::new();
    let other = field.add(BodyKind::Creature, spot(100.0, 70.0));
    field.me().set_observer(Some(112.5)).unwrap();
    field.tick();
    field.other(other).teleport(in_hall(5.0).into()).unwrap();
    field.tick();

    let seconds = field.until(|field| field.world.known_to(field.me).unwrap().len() == 0);
    assert!((24.99..25.06).contains(&seconds), "{seconds}");
    let told: Vec<_> = field.news.iter().filter_map(|&kind| change(kind)).collect();
    assert_eq!(told, ["saw", "lost", "forgot"].map(|what| (other, what)));
}

#[test]
fn a_body_is_out_of_sight_while_it_is_held() {
    let mut field = Field::new();
    let (me, sword) = (field.me, field.add(BodyKind::Object, spot(100.0, 55.0)));
    field.me().set_observer(Some(112.5)).unwrap();
    field.tick();
    field.other(sword).attach(me, HoldingLocation::RIGHT_HAND, 1).unwrap();
    field.tick();
    field.other(sword).detach().unwrap();
    field.tick();

    let told: Vec<_> = field.news.iter().filter_map(|&kind| change(kind)).collect();
    assert_eq!(told, ["saw", "lost", "again"].map(|what| (sword, what)));
    assert!(field.me().set_observer(Some(f32::NAN)).is_err());
}
