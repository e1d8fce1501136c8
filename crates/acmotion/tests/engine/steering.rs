//! Move-to, turn-to and sticking, with each of retail's parameters.

use acmotion::{
    BodyId, BodyKind, BodyMut, EventKind, Hold, KeyState, Motion, MotionState, MoveFailure,
    MoveParams, Position, Vec3,
};

use crate::field::{
    DT, Field, RUN_RATE, STATUE, WALL_Y, aloft, assert_between, assert_close, spot,
};
use crate::puppet::clip;

/// Of the human's cylinder.
const RADIUS: f32 = 0.679;
/// What one frame of the walk covers, and so by how much it may overshoot.
const STEP: f32 = 0.3;

/// Something done to the field, given the other body in it.
type Change = fn(&mut Field, BodyId) -> acmotion::Result<()>;

fn params(change: impl FnOnce(&mut MoveParams)) -> MoveParams {
    let mut params = MoveParams::default();
    change(&mut params);
    params
}

fn north(metres: f32) -> Position {
    spot(100.0, 50.0 + metres)
}

fn bound_for(goal: Position, params: MoveParams) -> Field {
    let mut field = Field::new();
    field.me().move_to(goal, params).unwrap();
    field
}

/// With a creature at `place`.
fn facing(place: Position) -> (Field, BodyId) {
    let mut field = Field::new();
    let other = field.add(BodyKind::Creature, place);
    (field, other)
}

#[test]
fn a_move_turns_then_walks_and_stops_within_its_distance() {
    let goal = spot(110.0, 50.0);
    let mut field = bound_for(goal, MoveParams::default());
    assert_eq!(field.looping(), clip::TURN, "the turn begins before the next step");
    field.until(|field| field.looping() == clip::WALK);
    assert!(field.is_at(north(0.0)));
    assert_close(field.heading(), 90.0);

    assert_eq!(field.finish(), Ok(()));
    assert_between(field.position().distance_to(&goal) - RADIUS, 0.6 - STEP, 0.6);
    assert_eq!(field.wait(1.0), Vec3::ZERO);
}

#[test]
fn the_gait_follows_the_flags_and_the_distance_left() {
    let (walk, run) = ((Motion::WALK_FORWARD, 1.0), (Motion::RUN_FORWARD, RUN_RATE));
    let threshold = 15.0 + 0.6 + RADIUS;
    for (metres, params, gait) in [
        (threshold - 0.01, MoveParams::default(), walk),
        (threshold + 0.01, MoveParams::default(), run),
        (5.0, params(|p| p.run_beyond = 3.0), run),
        (5.0, params(|p| p.can_walk = false), run),
        (40.0, params(|p| p.can_run = false), walk),
        (5.0, MoveParams::default().charging(), run),
        (5.0, MoveParams::default().with_speed(1.5), (Motion::WALK_FORWARD, 1.5)),
        (40.0, MoveParams::default().with_speed(1.5), (Motion::RUN_FORWARD, 1.5 * RUN_RATE)),
    ] {
        let mut field = bound_for(north(metres), params);
        while field.is_steering() {
            assert_eq!(field.forward(), gait, "{metres} m with {params:?}");
            field.tick();
        }
        assert_eq!(field.news.last(), Some(&EventKind::Arrived));
    }
}

#[test]
fn the_distance_to_a_body_is_between_cylinders_or_between_origins() {
    for (between_cylinders, apart) in [(true, 2.0 + 2.0 * RADIUS), (false, 2.0)] {
        let (mut field, other) = facing(north(10.0));
        let params = params(|p| p.between_cylinders = between_cylinders).with_distance(2.0);
        field.me().move_to(other, params).unwrap();
        assert_eq!(field.finish(), Ok(()));
        assert_between(field.distance_to(other), apart - STEP, apart);
    }
}

#[test]
fn a_goal_that_is_near_enough_is_reached_without_a_step() {
    let mut field = bound_for(spot(100.5, 50.0), MoveParams::default());
    assert!(!field.is_steering());
    assert_eq!((field.finish(), field.heading(), field.is_at(north(0.0))), (Ok(()), 0.0, true));
}

#[test]
fn a_final_heading_is_by_the_compass_at_a_place_and_from_the_bearing_at_a_body() {
    let (goal, params) = (spot(108.0, 50.0), MoveParams::default().with_final_heading(-45.0));
    let mut field = bound_for(goal, params);
    assert_eq!(field.finish(), Ok(()));
    assert_close(field.heading(), 315.0);

    let (mut field, other) = facing(goal);
    field.me().move_to(other, params).unwrap();
    assert_eq!(field.finish(), Ok(()));
    assert_close(field.heading(), 45.0);
}

#[test]
fn a_retreat_backs_away_or_turns_and_flees() {
    for move_towards in [true, false] {
        let (mut field, other) = facing(north(3.0));
        let retreat = params(|p| {
            (p.move_away, p.move_towards) = (true, move_towards);
            (p.min_distance, p.distance, p.between_cylinders) = (9.0, 12.0, false);
        });
        field.me().move_to(other, retreat).unwrap();
        assert_eq!(field.forward(), (Motion::WALK_FORWARD, if move_towards { -0.65 } else { 1.0 }));
        assert_eq!(field.finish(), Ok(()));
        assert_between(field.distance_to(other), 9.0, 9.0 + STEP + 1e-3);
        assert_eq!(field.heading() == 0.0, move_towards);
    }
}

#[test]
fn a_move_fails_beyond_its_fail_distance() {
    let mut field = bound_for(north(12.0), params(|p| p.fail_distance = 4.0));
    assert_eq!(field.finish(), Err(MoveFailure::TooFar));
    assert_between(field.position().distance_to(&north(0.0)), 4.0, 4.0 + STEP);
    assert_eq!(field.forward().0, Motion::READY);
}

#[test]
fn a_blocked_walker_says_so_once_and_keeps_trying() {
    let mut field = Field::at(spot(30.0, WALL_Y - 3.0));
    field.me().move_to(spot(30.0, WALL_Y + 8.0), MoveParams::default()).unwrap();
    field.wait(1.9);
    assert_eq!(field.news, []);
    field.wait(8.0);
    assert_eq!(field.news, [EventKind::NoProgress]);
    assert_eq!((field.is_steering(), field.looping()), (true, clip::WALK));
}

#[test]
fn a_turn_that_gets_nowhere_says_so() {
    let mut field = Field::new();
    field.me().turn_to(90.0, MoveParams::default().with_speed(0.0)).unwrap();
    field.wait(3.0);
    assert_eq!(field.news, [EventKind::NoProgress]);
}

#[test]
fn whatever_takes_over_cancels_a_move() {
    let commands: [fn(&mut BodyMut) -> acmotion::Result<()>; 9] = [
        |body| body.press(Motion::WAVE, Hold::Walk).map(drop),
        |body| body.release(Motion::TURN_LEFT).map(drop),
        |body| body.stop_all(),
        |body| body.jump(0.5).map(drop),
        |body| body.charge_jump().map(drop),
        |body| body.apply_keys(&KeyState::default()),
        |body| body.apply_state(&MotionState::default()),
        |body| body.set_motion_table(Some(STATUE)),
        |body| body.set_motion_table(None),
    ];
    for command in commands {
        let mut field = bound_for(north(12.0), MoveParams::default());
        field.wait(0.5);
        command(&mut field.me()).unwrap();
        assert_eq!((field.is_steering(), field.forward().0), (false, Motion::READY));
        assert_eq!(field.finish(), Err(MoveFailure::Cancelled));
    }
}

#[test]
fn a_new_order_cancels_the_old_one_and_is_carried_out() {
    let mut field = bound_for(north(12.0), MoveParams::default());
    field.me().turn_to(30.0, MoveParams::default()).unwrap();
    field.until(|field| !field.is_steering());
    let [EventKind::MoveFailed { reason, .. }, EventKind::Arrived] = field.news[..] else {
        panic!("{:?}", field.news)
    };
    assert_eq!(reason, MoveFailure::Cancelled);
}

#[test]
fn a_move_fails_when_either_body_is_teleported_or_its_target_is_removed() {
    let endings: [(Change, _); 3] = [
        (|field, _| field.me().teleport(north(2.0).into()), MoveFailure::Teleported),
        (|field, id| field.other(id).teleport(north(20.0).into()), MoveFailure::TargetLost),
        (|field, id| field.world.remove(id), MoveFailure::TargetLost),
    ];
    for (end, reason) in endings {
        let (mut field, other) = facing(north(12.0));
        field.me().move_to(other, MoveParams::default()).unwrap();
        field.wait(0.5);
        end(&mut field, other).unwrap();
        assert_eq!((field.finish(), field.forward().0), (Err(reason), Motion::READY));
    }
}

#[test]
fn a_body_that_cannot_walk_fails_its_move() {
    let mut field = Field::new();
    field.me().set_motion_table(Some(STATUE)).unwrap();
    field.me().move_to(north(12.0), MoveParams::default()).unwrap();
    assert_eq!(field.finish(), Err(MoveFailure::NoSuchMotion));
}

#[test]
fn a_move_that_is_ordered_in_the_air_is_made_on_landing() {
    let mut field = Field::at(aloft(100.0, 50.0, 8.0));
    field.me().move_to(north(6.0), MoveParams::default()).unwrap();
    assert_eq!(field.wait(1.0).y, 0.0);
    assert_eq!(field.finish(), Ok(()));
    assert!(field.on_ground() && field.position().origin.y > 54.0);
}

#[test]
fn a_chaser_swerves_after_a_target_that_moves_and_catches_it() {
    let (mut field, other) = facing(north(20.0).with_heading(90.0));
    field.other(other).press(Motion::WALK_FORWARD, Hold::Walk).unwrap();
    field.me().move_to(other, MoveParams::default().with_distance(1.5).charging()).unwrap();
    field.until(|field| field.motion_state().turn.is_some());
    assert_eq!((field.looping(), field.motion_state().turn_speed), (clip::RUN, 1.5));
    assert_eq!(field.finish(), Ok(()));
    // It goes by a report, which is up to half a second old.
    assert_between(field.distance_to(other), 2.0 * RADIUS, 2.0 * RADIUS + 1.5 + 1.65);
}

#[test]
fn a_turn_goes_the_shorter_way_and_ends_on_its_heading() {
    for (heading, way, end) in [(100.0, 1.0, 100.0), (200.0, -1.0, 200.0), (-730.0, -1.0, 350.0)] {
        let mut field = Field::new();
        field.me().turn_to(heading, MoveParams::default()).unwrap();
        assert_eq!(field.motion_state().turn_speed, way);
        assert_eq!(field.finish(), Ok(()));
        field.wait(0.5);
        assert_close(field.heading(), end);
    }
}

#[test]
fn a_turn_takes_its_speed_and_its_hold() {
    let mut field = Field::new();
    field.me().turn_to(90.0, params(|p| p.hold = Hold::Run).with_speed(2.0)).unwrap();
    assert_eq!(field.motion_state().turn_speed, 3.0);
}

#[test]
fn a_turn_waits_for_the_stop_unless_it_is_told_not_to_stop() {
    for (stop_first, looping) in [(true, clip::IDLE), (false, clip::RUN)] {
        let mut field = Field::new();
        field.me().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
        field.wait(1.0);
        field.me().turn_to(90.0, params(|p| p.stop_first = stop_first)).unwrap();
        field.wait(0.3);
        assert_eq!((field.looping(), field.heading() == 0.0), (looping, stop_first));
        assert_eq!(field.finish(), Ok(()));
        assert_close(field.heading(), 90.0);
    }
}

#[test]
fn turning_toward_a_body_or_a_place_faces_it_from_where_it_stands() {
    let (mut field, other) = facing(spot(95.0, 45.0));
    field.me().turn_toward(other, MoveParams::default()).unwrap();
    assert_eq!(field.finish(), Ok(()));
    assert_close(field.heading(), 225.0);
    field.me().turn_toward(north(9.0), MoveParams::default().with_final_heading(10.0)).unwrap();
    assert_eq!(field.finish(), Ok(()));
    assert_close(field.heading(), 10.0);
    assert!(field.is_at(north(0.0)));
}

#[test]
fn a_body_that_is_steered_to_itself_stops_and_has_arrived() {
    let params = params(|p| (p.move_away, p.min_distance) = (true, 5.0)).with_final_heading(90.0);
    for is_turn in [true, false] {
        let mut field = Field::new();
        field.me().press(Motion::WALK_FORWARD, Hold::Walk).unwrap();
        let (id, mut body) = (field.me, field.me());
        if is_turn { body.turn_toward(id, params) } else { body.move_to(id, params) }.unwrap();
        assert_eq!((field.finish(), field.heading(), field.is_at(north(0.0))), (Ok(()), 0.0, true));
    }
}

/// Between the origins of two bodies that stick.
const STUCK: f32 = 2.0 * RADIUS + 0.3;

#[test]
fn sticking_closes_in_at_five_times_a_run_and_faces_the_target() {
    let (mut field, other) = facing(spot(107.0, 50.0));
    field.me().stick_to(other).unwrap();
    assert_close(field.tick().x, 20.0 * RUN_RATE * DT);
    assert_close(field.heading(), 90.0);
    field.wait(0.2);
    assert_close(field.distance_to(other), STUCK);
}

#[test]
fn a_sticky_move_holds_on_to_its_target_for_a_second() {
    let (mut field, other) = facing(north(6.0));
    field.me().move_to(other, MoveParams::default().sticking()).unwrap();
    assert_eq!(field.finish(), Ok(()));
    field.other(other).press(Motion::WALK_FORWARD, Hold::Walk).unwrap();
    field.wait(0.95);
    assert_close(field.distance_to(other), STUCK);
    field.wait(0.2);
    assert_eq!(field.wait(1.0), Vec3::ZERO);
}

#[test]
fn sticking_outlasts_a_key_but_not_a_state_an_action_or_the_target() {
    let commands: [(Change, bool); 4] = [
        (|field, _| field.me().stop_all(), true),
        (|field, _| field.me().apply_state(&MotionState::default()), false),
        (|field, _| field.me().press(Motion::WAVE, Hold::Walk).map(drop), false),
        (|field, other| field.world.remove(other), false),
    ];
    for (command, holds) in commands {
        let (mut field, other) = facing(north(STUCK));
        field.other(other).press(Motion::WALK_FORWARD, Hold::Walk).unwrap();
        field.me().stick_to(other).unwrap();
        command(&mut field, other).unwrap();
        field.wait(0.5);
        assert_eq!(field.wait(0.4).y > 0.0, holds);
    }
}

#[test]
fn every_order_ends_in_exactly_one_event_and_a_snapshot_replays_it() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..150 {
        let mut nearby = || spot(80.0 + 40.0 * rng.f32(), 30.0 + 40.0 * rng.f32());
        let ((mut field, other), place) = (facing(nearby()), nearby());
        let mut params = MoveParams::from_flags(rng.u32(..), 360.0 * rng.f32());
        (params.distance, params.min_distance) = (1.5 + 5.0 * rng.f32(), 10.0 * rng.f32());
        params.fail_distance = rng.choice([10.0, f32::MAX]).unwrap();
        match rng.u8(..4) {
            0 => field.me().move_to(other, params),
            1 => field.me().move_to(place, params),
            2 => field.me().turn_toward(other, params),
            _ => field.me().turn_to(360.0 * rng.f32(), params),
        }
        .unwrap();
        let mut snapshot = field.clone();
        let [first, again] = [&mut field, &mut snapshot].map(|field| {
            field.wait(25.0);
            field.me().stop_all().unwrap();
            field.tick();
            (field.world.hash(), field.news.clone())
        });
        assert_eq!(first, again);
        let ends = |kind: &&_| matches!(kind, EventKind::Arrived | EventKind::MoveFailed { .. });
        assert_eq!(field.news.iter().filter(ends).count(), 1, "{:?}", field.news);
    }
}
