//! Taking off: at once, charged, and from a stand.

use acmotion::{EventKind, Hold, Motion, MotionState, Skills, Vec3};

use crate::field::{Field, RUN_RATE, aloft, assert_between, assert_close};
use crate::puppet::clip;

/// Upward, at skill 200 and full extent.
const JUMP_SPEED: f32 = 7.680_885;

#[test]
fn a_jump_leaves_at_the_nominal_speed_of_its_keys() {
    for (key, hold, right, ahead) in [
        (Motion::READY, Hold::Walk, 0.0, 0.0),
        (Motion::WALK_FORWARD, Hold::Walk, 0.0, 3.12),
        (Motion::WALK_BACKWARDS, Hold::Walk, 0.0, -2.028),
        (Motion::WALK_FORWARD, Hold::Run, 0.0, 4.0 * RUN_RATE),
        (Motion::SIDE_STEP_LEFT, Hold::Walk, -1.56, 0.0),
    ] {
        let mut field = Field::new();
        field.me().press(key, hold).unwrap();
        assert!(field.me().jump(1.0).unwrap());
        assert_close((field.velocity() - Vec3::new(right, ahead, JUMP_SPEED)).length(), 0.0);
    }
}

#[test]
fn a_run_and_a_sidestep_together_take_off_no_faster_than_a_run() {
    let mut field = Field::new();
    field.me().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
    field.me().press(Motion::SIDE_STEP_RIGHT, Hold::Run).unwrap();
    field.me().jump(1.0).unwrap();
    let level = field.velocity().with_z(0.0);
    assert_close(level.length(), 4.0 * RUN_RATE);
    assert_close(level.x / level.y, 1.25 * 1.248 / 4.0);
}

#[test]
fn a_jump_rises_to_its_height_and_tells_of_its_take_off_and_its_landing() {
    let mut field = Field::new();
    field.me().jump(1.0).unwrap();
    field.until(|field| field.velocity().z < 0.2);
    assert_between(field.position().origin.z, 3.01, 3.02);
    assert_eq!(field.looping(), clip::FALL);
    field.until(|field| field.on_ground());
    let [EventKind::TookOff, EventKind::Landed { speed, .. }] = field.news[..] else {
        panic!("{:?}", field.news)
    };
    assert_between(speed, JUMP_SPEED, JUMP_SPEED + 0.49);
    assert_eq!(field.looping(), clip::IDLE);
}

#[test]
fn a_jump_is_refused_in_the_air_under_a_double_load_and_when_fallen() {
    let mut airborne = Field::at(aloft(100.0, 50.0, 10.0));
    assert!(!airborne.me().jump(1.0).unwrap());

    for (burden, can_jump) in [(1.99, true), (2.0, false)] {
        let mut field = Field::new();
        field.me().set_skills(Skills::default().with_burden(burden)).unwrap();
        assert_eq!(field.me().charge_jump().unwrap(), can_jump);
        assert_eq!(field.me().jump(1.0).unwrap(), can_jump);
    }
    for (forward, can_jump) in [(Motion::FALLEN, false), (Motion::FALLING, true)] {
        let mut field = Field::new();
        field.me().apply_state(&MotionState::default().with_forward(forward, 1.0)).unwrap();
        assert_eq!(field.me().jump(1.0).unwrap(), can_jump, "from {forward}");
    }
}

#[test]
fn a_body_that_is_getting_up_cannot_jump() {
    let mut field = Field::new();
    field.me().press(Motion::CROUCH, Hold::Walk).unwrap();
    field.wait(1.0);
    assert!(!field.me().jump(1.0).unwrap());
    field.me().press(Motion::READY, Hold::Walk).unwrap();
    field.wait(0.3);
    assert!(!field.me().jump(1.0).unwrap());
    field.wait(0.15);
    assert!(field.me().jump(1.0).unwrap());
}

#[test]
fn a_charge_is_the_seconds_held_up_to_one() {
    for (held, extent) in [(0.4, 0.4), (3.0, 1.0)] {
        let mut field = Field::new();
        assert_eq!(field.me().release_jump().unwrap(), None);
        assert!(field.me().charge_jump().unwrap());
        field.wait(held / 2.0);
        assert!(field.me().charge_jump().unwrap(), "a key that repeats keeps the charge");
        field.wait(held / 2.0);
        assert_close(field.me().release_jump().unwrap().unwrap(), extent);
        assert_close(field.velocity().z, (19.6 * 3.01 * extent).sqrt());
        assert_eq!(field.me().jump_charge(), None);
    }
}

#[test]
fn a_tap_of_the_key_is_the_smallest_hop() {
    let mut field = Field::new();
    field.me().charge_jump().unwrap();
    field.me().release_jump().unwrap();
    assert_close(field.velocity().z, 2.619_16);
}

/// Half a second into a charge that began at rest, with the run key down since.
fn winding_up() -> Field {
    let mut field = Field::new();
    field.me().charge_jump().unwrap();
    assert!(field.me().press(Motion::WALK_FORWARD, Hold::Run).unwrap());
    assert_eq!(field.wait(0.5), Vec3::ZERO);
    assert!(field.is_standing_long_jump());
    field
}

#[test]
fn a_standing_long_jump_stays_put_and_leaves_at_a_run() {
    let mut field = winding_up();
    field.me().release_jump().unwrap().unwrap();
    assert_close(field.velocity().y, 4.0 * RUN_RATE);
    assert!(!field.is_standing_long_jump());
    field.until(|field| field.on_ground());
    assert_eq!(field.looping(), clip::RUN);
}

#[test]
fn a_standing_long_jump_can_be_aimed() {
    let mut field = winding_up();
    field.me().press(Motion::TURN_RIGHT, Hold::Walk).unwrap();
    assert_eq!(field.wait(0.5), Vec3::ZERO);
    field.me().release_jump().unwrap().unwrap();
    assert!(field.heading() > 30.0);
    assert_close(field.velocity().heading(), field.heading());
}

#[test]
fn a_refused_jump_ends_the_stand_and_plays_the_keys() {
    let mut field = winding_up();
    field.me().set_skills(Skills::default().with_burden(2.0)).unwrap();
    assert_eq!(field.me().release_jump().unwrap(), None);
    assert_eq!((field.is_standing_long_jump(), field.looping()), (false, clip::RUN));
    assert!(field.me().release(Motion::WALK_FORWARD).unwrap());
}

#[test]
fn a_charge_begun_on_the_move_does_not_stop_the_body() {
    let mut field = Field::new();
    field.me().press(Motion::WALK_FORWARD, Hold::Walk).unwrap();
    field.me().charge_jump().unwrap();
    assert!(!field.is_standing_long_jump());
    assert_close(field.wait(1.05).y, 3.0);
}

#[test]
fn a_remote_player_stands_while_the_server_says_that_it_is_winding_up() {
    let mut field = Field::new();
    let walking = MotionState::default().with_forward(Motion::WALK_FORWARD, 1.0);
    for (is_standing, metres) in [(true, 0.0), (false, 3.0)] {
        field.me().set_standing_long_jump(is_standing).unwrap();
        field.me().apply_state(&walking).unwrap();
        assert_close(field.wait(1.05).y, metres);
    }
}
