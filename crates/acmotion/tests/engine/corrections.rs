//! The server's positions: gliding to them, being placed at them, and the leash.

use acmotion::{Hold, Motion, MotionState, MoveParams, Position, Vec3};

use crate::field::{
    DT, Field, RUN_RATE, WALL_Y, aloft, assert_between, assert_close, in_hall, spot,
};

/// How far a step of a glide goes.
const GLIDE: f32 = 8.0 * RUN_RATE * DT;

fn corrected(to: impl IntoIterator<Item = Position>) -> Field {
    let mut field = Field::new();
    to.into_iter().for_each(|to| field.me().correct(to).unwrap());
    field
}

#[test]
fn a_body_glides_at_twice_its_run_and_turns_at_once() {
    let to = spot(105.0, 50.0).with_heading(200.0);
    let mut field = corrected([to]);
    assert_close(field.tick().x, GLIDE);
    assert_close(field.heading(), 200.0);
    assert_close(field.until(|field| field.is_at(to)), 6.0 * DT);
}

#[test]
fn a_glide_replaces_a_run_at_twice_its_speed_and_the_run_goes_on_from_there() {
    let mut field = Field::new();
    field.me().apply_state(&MotionState::default().with_forward(Motion::RUN_FORWARD, 4.0)).unwrap();
    field.me().drop_links().unwrap();
    field.me().correct(spot(103.2, 50.0)).unwrap();
    for (east, north) in [(1.6, 0.0), (1.6, 0.0), (0.0, 0.8)] {
        assert_close((field.tick() - Vec3::new(east, north, 0.0)).length(), 0.0);
    }
}

#[test]
fn positions_are_reached_in_order_with_a_step_between() {
    let mut field = corrected([spot(100.5, 50.0), spot(100.5, 50.5)]);
    for (east, north) in [(0.5, 0.0), (0.0, 0.0), (0.0, 0.5), (0.0, 0.0)] {
        assert_close((field.tick() - Vec3::new(east, north, 0.0)).length(), 0.0);
    }
}

#[test]
fn a_position_within_five_centimetres_of_the_last_replaces_it() {
    let mut field = corrected([spot(100.5, 50.0), spot(100.54, 50.0)]);
    assert_close(field.tick().x, 0.54);
}

#[test]
fn a_position_where_the_body_is_clears_the_queue_and_gives_only_its_heading() {
    let mut field = corrected([spot(110.0, 50.0), spot(100.04, 50.0).with_heading(70.0)]);
    assert_close(field.heading(), 70.0);
    assert_eq!(field.wait(0.5), Vec3::ZERO);
}

#[test]
fn a_twenty_first_position_drops_the_oldest() {
    for (more, east) in [(19, -0.5), (20, 0.5)] {
        let eastward = (1..=more).map(|n| spot(100.0 + 0.5 * n as f32, 50.0));
        let mut field = corrected([spot(99.5, 50.0)].into_iter().chain(eastward));
        assert_close(field.tick().x, east);
    }
}

#[test]
fn a_steering_body_keeps_its_heading() {
    let mut field = Field::new();
    field.me().move_to(spot(100.0, 64.0), MoveParams::default()).unwrap();
    field.me().correct(spot(100.0, 54.0).with_heading(180.0)).unwrap();
    assert_close(field.tick().y, GLIDE);
    assert_eq!((field.heading(), field.finish()), (0.0, Ok(())));
}

#[test]
fn a_glide_waits_for_the_ground() {
    let (mut field, to) = (Field::at(aloft(100.0, 50.0, 8.0)), spot(104.0, 50.0));
    field.me().correct(to).unwrap();
    assert_eq!(field.wait(1.0).x, 0.0);
    field.until(|field| field.is_at(to));
}

#[test]
fn a_position_that_is_far_off_is_taken_in_one_step() {
    for (from, to, is_local, is_far) in [
        (spot(100.0, 50.0), spot(100.0, 149.0), false, false),
        (spot(100.0, 50.0), spot(100.0, 151.0), false, true),
        (in_hall(5.0), in_hall(24.0), false, false),
        (in_hall(5.0), in_hall(26.0), false, true),
        (in_hall(5.0), in_hall(29.0), true, false),
        (in_hall(5.0), in_hall(31.0), true, true),
        (spot(100.0, 50.0), in_hall(5.0), false, true),
    ] {
        let mut field = Field::at(from);
        if is_local {
            field.me().press(Motion::READY, Hold::Walk).unwrap();
        }
        field.me().correct(to).unwrap();
        field.tick();
        assert_eq!(field.is_at(to), is_far, "{to}");
    }
}

#[test]
fn a_body_that_a_wall_holds_back_is_placed_at_the_newest_position() {
    for count in [1, 10] {
        let mut field = Field::at(spot(30.0, WALL_Y - 1.0));
        let beyond = |n: u8| spot(30.0, WALL_Y + 4.0 + f32::from(n));
        (1..=count).for_each(|n| field.me().correct(beyond(n)).unwrap());
        let seconds = field.until(|field| field.position().origin.y > WALL_Y);
        assert!(field.is_at(beyond(count)));
        // The first five steps always pass, and each failure takes five more.
        assert_close(seconds, 5.0 * DT * f32::from(1 + count.min(4)));
    }
}

#[test]
fn a_teleport_forgets_the_corrections() {
    let mut field = corrected([spot(110.0, 50.0)]);
    field.me().teleport(spot(90.0, 50.0).into()).unwrap();
    assert_eq!(field.wait(0.5), Vec3::ZERO);
}

/// Running north from `start` at one frame of 0.4 m a step, and leashed to it.
fn leashed(start: Position) -> Field {
    let mut field = Field::at(start);
    field.me().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
    field.wait(0.25);
    field.me().set_position(start).unwrap();
    field.me().leash_to(start).unwrap();
    field
}

#[test]
fn the_leash_fades_movement_out_between_its_two_lengths() {
    for (start, slack, length) in [(spot(100.0, 50.0), 10.0, 50.0), (in_hall(5.0), 5.0, 20.0)] {
        let mut field = leashed(start);
        for _ in 0..400 {
            let left = length - field.position().distance_to(&start);
            assert_close(field.tick().y, 0.4 * (left / (length - slack)).min(1.0));
        }
        assert_between(field.position().distance_to(&start), 0.97 * length, length + 1e-3);
    }
}

#[test]
fn the_leash_sums_the_way_gone_even_round_a_circle() {
    let start = spot(100.0, 50.0);
    let mut field = leashed(start);
    field.me().press(Motion::TURN_RIGHT, Hold::Run).unwrap();
    field.wait(20.0);
    assert!(field.position().distance_to(&start) < 10.0);
    assert!(field.tick().length() < 0.02);
}

#[test]
fn a_taut_leash_forbids_a_jump_until_the_server_speaks_or_teleports() {
    for teleports in [true, false] {
        let mut field = leashed(spot(100.0, 50.0));
        field.wait(20.0);
        assert!(!field.me().jump(1.0).unwrap());
        let (here, mut body) = (field.position(), field.me());
        if teleports { body.teleport(here.into()) } else { body.leash_to(here) }.unwrap();
        assert_close(field.tick().y, 0.4);
        assert!(field.me().jump(1.0).unwrap());
    }
}
