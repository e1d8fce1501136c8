use acmotion::{BodyKind, Goal, Hold, Motion, MoveParams, Vec3};

use crate::field::{DT, Field, WALL_Y, assert_between, assert_close, spot};

fn real_velocity(field: &Field) -> Vec3 {
    field.world.real_velocity(field.me).unwrap().unwrap()
}

#[test]
fn a_body_says_what_it_is_playing_and_where_it_is_going() {
    let mut field = Field::new();
    let other = field.add(BodyKind::Creature, spot(100.0, 55.0));
    field.tick();
    assert!(!field.is_busy() && field.goal().is_none());

    field.me().press_at(Motion::WAVE, Hold::Default, 2.0).unwrap();
    assert!(field.is_busy());
    assert_eq!(field.actions().collect::<Vec<_>>(), field.motion_state().actions);
    assert_eq!(field.actions().map(|it| it.motion).collect::<Vec<_>>(), [Motion::WAVE]);
    field.until(|field| !field.is_busy());
    assert_eq!(field.actions().count(), 0);

    field.me().move_to(spot(90.0, 50.0), MoveParams::default()).unwrap();
    assert_eq!(field.goal(), Some(Goal::Place(spot(90.0, 50.0))));
    field.me().turn_to(90.0, MoveParams::default()).unwrap();
    assert!(field.is_steering() && field.goal().is_none());
    field.me().move_to(other, MoveParams::default().sticking()).unwrap();
    assert_eq!((field.goal(), field.stuck_to()), (Some(Goal::Body(other)), None));
    field.until(|field| !field.is_steering());
    assert_eq!((field.goal(), field.stuck_to()), (None, Some(other)));
}

#[test]
fn with_no_window_the_real_velocity_is_that_of_the_last_step() {
    let mut field = Field::at(spot(30.0, WALL_Y - 6.0));
    assert_eq!(field.world.real_velocity(field.me).unwrap(), None);
    field.me().measure_velocity(Some(0.0)).unwrap();
    field.me().press(Motion::WALK_FORWARD, Hold::Run).unwrap();
    let mut fastest = 0.0_f32;
    for _ in 0..60 {
        let moved = field.tick();
        assert_close((real_velocity(&field) - moved / DT).length(), 0.0);
        fastest = fastest.max(moved.y / DT);
    }
    assert!(fastest > 7.9 && real_velocity(&field).length() < 0.01, "the wall has stopped it");
}

#[test]
fn a_window_gives_a_steady_velocity_at_any_frame_rate_and_a_teleport_is_no_move() {
    let mut field = Field::new();
    field.me().measure_velocity(Some(1.0)).unwrap();
    field.me().press(Motion::WALK_FORWARD, Hold::Walk).unwrap();
    for frame in 0..500 {
        field.world.advance(0.007).unwrap();
        if frame > 150 {
            assert_between(real_velocity(&field).y, 2.7, 3.3);
        }
    }
    field.me().stop_all().unwrap();
    field.me().teleport(spot(10.0, 10.0).into()).unwrap();
    field.tick();
    assert!(real_velocity(&field).length() < 0.01);

    for report in 1..=30 {
        field.me().set_position(spot(10.0 + 0.5 * report as f32, 10.0)).unwrap();
        field.wait(0.1);
    }
    assert_between(real_velocity(&field).x, 4.7, 5.3);
    assert!(field.me().measure_velocity(Some(f32::NAN)).is_err());
    field.me().measure_velocity(None).unwrap();
    assert_eq!(field.world.real_velocity(field.me).unwrap(), None);
}
