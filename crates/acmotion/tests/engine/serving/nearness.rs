use acmotion::{Body, BodyDef, BodyKind, CellId, Error, Hold, Motion, Position, Vec3};
use acmotion_build::{Landblock, Room};
use fastrand::Rng;

use super::{places, spawn_somewhere};
use crate::field::{Field, aloft, assert_close, puppet, spot};
use crate::ground::{conformance_world, human, run_for, world_of};

#[test]
fn the_bodies_near_a_place_are_those_that_a_scan_of_all_finds() {
    let (mut world, random) = (conformance_world(), &mut Rng::with_seed(1));
    let places = places(&world, random);
    for _ in 0..400 {
        let id = spawn_somewhere(&mut world, &places, random);
        world.body_mut(id).unwrap().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
    }
    let (mut found, mut total) = (Vec::new(), 0);
    for round in 0..300 {
        if round % 50 == 0 {
            run_for(&mut world, 0.3);
        }
        let place = *random.choice(&places).unwrap();
        let metres = random.choice([0.0, 2.0, 15.0, 60.0, 250.0, 1000.0]).unwrap();
        let is_wanted = |body: &Body| round % 2 == 0 || body.kind() == BodyKind::Player;
        world.bodies_near(place, metres, is_wanted, &mut found).unwrap();

        let is_open = |cell: CellId| {
            let landblock = world.landblock(cell.landblock()).unwrap().unwrap();
            landblock.room(cell).is_none_or(|room| room.is_seen_outside())
        };
        let shares_space = |cell: CellId| {
            cell.landblock() == place.cell.landblock() || is_open(cell) && is_open(place.cell)
        };
        let mut scanned: Vec<_> = (world.bodies())
            .filter(|body| is_wanted(body) && shares_space(body.position().cell))
            .map(|body| (place.distance_to(&body.position()), body.id()))
            .filter(|&(distance, _)| distance <= metres)
            .collect();
        scanned.sort_by(|a, b| a.partial_cmp(b).unwrap());
        assert_eq!(found.iter().map(|it| (it.distance, it.body)).collect::<Vec<_>>(), scanned);
        total += found.len();
    }
    assert!(total > 5000, "only {total} were found");
}

#[test]
fn dungeons_that_overlap_are_not_near_each_other() {
    let dungeon = |id, south: f32| {
        let room = |y| Room::cuboid([0.0, south + y, 20.0], [10.0, south + y + 10.0, 24.0]).open();
        Landblock::flat(id, 0.0).with_rooms([room(0.0), room(10.0)])
    };
    let mut world = world_of(&[dungeon(0x01D9, -50.0), dungeon(0x01D8, 142.0)]);
    let [one, other] = ["0x01D90100 [5 -45 20.005]", "0x01D80100 [5 147 20.005]"]
        .map(|text| text.parse::<Position>().unwrap());
    assert_eq!(one.distance_to(&other), 0.0);
    let ids = [one, other].map(|place| human(&mut world, place));

    let mut found = Vec::new();
    world.bodies_near(one, 30.0, |_| true, &mut found).unwrap();
    assert_eq!(found.iter().map(|it| it.body).collect::<Vec<_>>(), ids[..1]);
    assert!(!world.can_see(ids[0], ids[1]).unwrap() && !world.overlaps(ids[0], ids[1]).unwrap());
}

#[test]
fn a_search_refuses_bad_metres_and_a_room_that_is_not_there() {
    let (world, found) = (Field::new().world, &mut Vec::new());
    for metres in [f32::NAN, -1.0, 1001.0] {
        assert!(world.bodies_near(spot(1.0, 1.0), metres, |_| true, found).is_err());
    }
    let nowhere = Position::new(CellId(0xA9B4_0777), Vec3::ZERO);
    assert!(matches!(world.bodies_near(nowhere, 1.0, |_| true, found), Err(Error::NoSuchCell(_))));
}

#[test]
fn the_gap_is_between_cylinders() {
    let mut field = Field::new();
    let mut gap_to = |def: BodyDef| {
        let id = field.world.spawn(def.fixed()).unwrap();
        field.gap_to(field.world.body(id).unwrap())
    };
    let beside = gap_to(puppet(BodyKind::Creature, spot(105.0, 50.0)).scale(2.0));
    let inside = gap_to(puppet(BodyKind::Creature, spot(100.1, 50.0)));
    let above = gap_to(puppet(BodyKind::Creature, aloft(100.0, 50.0, 10.005)));
    let (radius, height) = (field.radius(), field.height());
    assert_close(beside, 5.0 - 3.0 * radius);
    assert!(inside < 0.0);
    assert_close(above, Vec3::new(10.0 - 2.0 * radius, 10.0 - height, 0.0).length());
}
