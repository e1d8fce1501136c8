use acmotion::{BodyKind, EventKind, Hold, LandblockId, Motion, MoveParams};

use crate::field::{Field, assert_between, in_hall, spot};

const FIELD: LandblockId = LandblockId(0xA9B4);

#[test]
fn a_body_that_sleeps_in_mid_jump_goes_on_as_if_no_time_had_passed() {
    let mut awake = Field::new();
    awake.me().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
    awake.me().jump(1.0).unwrap();
    awake.wait(0.3);
    let mut sleeper = awake.clone();
    sleeper.me().set_asleep(true).unwrap();
    assert!(sleeper.is_asleep() && sleeper.world.hash() != awake.world.hash());
    sleeper.wait(5.0);
    sleeper.world.advance(1.0).unwrap();
    sleeper.me().set_asleep(false).unwrap();

    for _ in 0..60 {
        assert_eq!(sleeper.tick(), awake.tick());
    }
    assert_eq!((sleeper.playing(), &sleeper.news), (awake.playing(), &awake.news));
}

#[test]
fn a_move_arrives_after_a_long_sleep() {
    let mut field = Field::new();
    field.me().move_to(spot(110.0, 70.0), MoveParams::default()).unwrap();
    field.wait(1.5);
    field.me().set_asleep(true).unwrap();
    field.wait(300.0);
    field.me().set_asleep(false).unwrap();

    assert_eq!(field.finish(), Ok(()));
    assert!(!field.news.contains(&EventKind::NoProgress));
    assert!(field.position().distance_to(&spot(110.0, 70.0)) < 1.5);
}

#[test]
fn a_sleeper_is_found_where_it_stopped_and_still_blocks() {
    let mut field = Field::new();
    let runner = field.add(BodyKind::Creature, spot(100.0, 60.0));
    field.other(runner).press(Motion::WALK_FORWARD, Hold::Run).unwrap();
    field.me().move_to(runner, MoveParams::default()).unwrap();
    field.wait(1.45);
    field.other(runner).set_asleep(true).unwrap();

    assert_eq!(field.finish(), Ok(()));
    assert_between(field.gap_to(field.world.body(runner).unwrap()), -2.5, 0.6);
    field.me().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
    field.wait(2.0);
    assert!(field.position().origin.y < field.world.position(runner).unwrap().origin.y);
}

#[test]
fn a_landblock_puts_to_sleep_all_but_players_for_as_long_as_they_are_in_it() {
    let mut field = Field::new();
    let add = |field: &mut Field, place| {
        let id = field.add(BodyKind::Creature, place);
        field.other(id).press(Motion::TURN_RIGHT, Hold::Walk).unwrap();
        id
    };
    field.me().press(Motion::TURN_RIGHT, Hold::Walk).unwrap();
    let [resident, tired, visitor] =
        [spot(10.0, 10.0), spot(20.0, 10.0), in_hall(5.0)].map(|place| add(&mut field, place));
    field.other(tired).set_asleep(true).unwrap();
    field.world.set_landblock_asleep(FIELD, true);
    let ids = [field.me, resident, tired, visitor, add(&mut field, spot(30.0, 10.0))];
    let step = |field: &mut Field| {
        let before = ids.map(|id| field.world.body(id).unwrap().playing());
        field.tick();
        std::array::from_fn(|at| field.world.body(ids[at]).unwrap().playing() != before[at])
    };
    assert_eq!(step(&mut field), [true, false, false, true, false]);

    field.other(resident).teleport(in_hall(20.0).into()).unwrap();
    field.other(visitor).teleport(spot(40.0, 10.0).into()).unwrap();
    assert_eq!(step(&mut field), [true, true, false, false, false]);

    assert!(field.world.is_landblock_asleep(FIELD));
    field.world.set_landblock_asleep(FIELD, false);
    assert_eq!(step(&mut field), [true, true, false, true, true]);
}
