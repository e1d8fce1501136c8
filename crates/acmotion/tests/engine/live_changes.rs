//! Changing a body that is in the world, removing it, and giving it commands that make no sense.

use acmotion::{
    Action, BodyDef, BodyId, BodyKind, BodyMut, CellId, Error, EventKind, Frame, Hold, KeyState,
    Motion, MotionState, MotionTableId, MoveParams, Pk, Position, Quat, Sequencer, SetupId, Skills,
    Vec3,
};

use crate::field::{Field, PUPPET, STATUE, aloft, assert_close, assets, spot};
use crate::puppet::clip;

fn walking() -> Field {
    let mut field = Field::new();
    field.me().press(Motion::WALK_FORWARD, Hold::Walk).unwrap();
    field
}

/// Walks at a body 3 m ahead, once `change` has had its say. Gives whether it got past and whether
/// it was told of a touch.
fn meet(kind: BodyKind, change: impl FnOnce(&mut Field, BodyId)) -> (bool, bool) {
    let mut field = walking();
    let ahead = field.add(kind, spot(100.0, 53.0));
    field.wait(0.2);
    change(&mut field, ahead);
    let is_past = field.wait(2.0).y > 4.0;
    let touches =
        |kind: &EventKind| matches!(*kind, EventKind::Touched { other, .. } if other == ahead);
    (is_past, field.news.iter().any(touches))
}

#[test]
fn an_ethereal_body_is_touched_and_passed_through() {
    assert_eq!(meet(BodyKind::Creature, |_, _| {}), (false, true));
    let fade = |field: &mut Field, id| field.other(id).set_ethereal(true).unwrap();
    assert_eq!(meet(BodyKind::Creature, fade), (true, true));
    assert_eq!(meet(BodyKind::Creature, |field, _| fade(field, field.me)), (true, true));
}

#[test]
fn a_body_turns_solid_only_once_nobody_is_inside_it() {
    let mut field = walking();
    let ghost = field.add(BodyKind::Creature, spot(100.0, 53.0));
    field.other(ghost).set_ethereal(true).unwrap();
    field.wait(1.05);
    field.other(ghost).set_ethereal(false).unwrap();
    assert!(field.other(ghost).is_ethereal());
    field.wait(0.5);
    assert!(!field.other(ghost).is_ethereal());
}

#[test]
fn players_block_each_other_by_their_present_pk() {
    for (own, theirs, passes) in [
        (Pk::Peaceful, Pk::Peaceful, true),
        (Pk::Killer, Pk::Peaceful, true),
        (Pk::Killer, Pk::Lite, true),
        (Pk::Killer, Pk::Killer, false),
        (Pk::Lite, Pk::Lite, false),
        (Pk::Peaceful, Pk::Impenetrable, false),
        (Pk::Impenetrable, Pk::Peaceful, false),
    ] {
        let met = meet(BodyKind::Player, |field, other| {
            field.me().set_pk(own).unwrap();
            field.other(other).set_pk(theirs).unwrap();
        });
        assert_eq!(met, (passes, !passes), "{own:?} into {theirs:?}");
    }
}

#[test]
fn a_new_scale_changes_the_stride_the_pose_and_the_room_taken() {
    let mut field = walking();
    field.wait(0.25);
    let (stride, radius) = (field.playing(), field.radius());
    field.me().set_scale(2.0).unwrap();
    assert_eq!((field.playing(), field.radius()), (stride, 2.0 * radius));
    let mut part = [Frame::IDENTITY];
    field.pose(&mut part);
    assert_close(part[0].origin.z, 5.0);
    assert_close(field.wait(1.0).y, 6.0);

    let stop = |scale| {
        let mut field = walking();
        let other = field.add(BodyKind::Creature, spot(100.0, 56.0));
        field.other(other).set_scale(scale).unwrap();
        field.wait(3.0).y
    };
    assert!(stop(2.0) < stop(1.0) - 0.25);
}

#[test]
fn a_new_motion_table_starts_at_rest_with_its_own_motions() {
    let mut field = walking();
    field.wait(0.25);
    field.me().set_motion_table(Some(STATUE)).unwrap();
    assert_eq!((field.motion_table(), field.looping()), (Some(STATUE), clip::IDLE));
    assert!(!field.me().press(Motion::WALK_FORWARD, Hold::Walk).unwrap());
    assert_eq!(field.wait(0.5), Vec3::ZERO);

    field.me().set_motion_table(None).unwrap();
    assert_eq!((field.motion_table(), field.playing()), (None, None));
    field.me().set_motion_table(Some(PUPPET)).unwrap();
    field.me().press(Motion::WALK_FORWARD, Hold::Walk).unwrap();
    assert_close(field.wait(1.05).y, 3.0);
}

#[test]
fn a_body_hangs_without_gravity_and_falls_when_it_is_back() {
    let mut field = Field::at(aloft(100.0, 50.0, 8.0));
    field.me().set_gravity(false).unwrap();
    assert_eq!((field.wait(1.0), field.looping()), (Vec3::ZERO, clip::IDLE));
    field.me().set_gravity(true).unwrap();
    assert_eq!(field.looping(), clip::FALL);
    field.until(|field| field.on_ground());
}

#[test]
fn crossing_into_another_cell_is_told_once() {
    let mut field = Field::at(spot(100.0, 71.0));
    field.me().press(Motion::WALK_FORWARD, Hold::Walk).unwrap();
    field.wait(2.0);
    let [EventKind::ChangedCell { from, to, .. }] = field.news[..] else {
        panic!("{:?}", field.news)
    };
    assert_eq!((from, to), (CellId(0xA9B4_0023), CellId(0xA9B4_0024)));
}

#[test]
fn a_removed_body_is_out_of_the_way() {
    let remove = |field: &mut Field, id| field.world.remove(id).unwrap();
    assert_eq!(meet(BodyKind::Creature, remove), (true, false));
}

#[test]
fn a_stale_handle_is_an_error_even_when_its_place_is_taken_again() {
    let mut field = walking();
    let gone = field.add(BodyKind::Creature, spot(110.0, 50.0));
    field.world.remove(gone).unwrap();
    assert_ne!(field.add(BodyKind::Creature, spot(110.0, 50.0)), gone);
    let before = field.world.hash();
    for stale in [gone, BodyId::from_bits(0), BodyId::from_bits(u64::MAX)] {
        let errors = [
            field.world.body(stale).err(),
            field.world.body_mut(stale).err(),
            field.world.remove(stale).err(),
            field.me().move_to(stale, MoveParams::default()).err(),
            field.me().turn_toward(stale, MoveParams::default()).err(),
            field.me().stick_to(stale).err(),
        ];
        assert!(errors.iter().all(|error| matches!(error, Some(Error::StaleBody))), "{errors:?}");
    }
    assert_eq!(field.world.hash(), before);
}

#[test]
fn motions_need_a_motion_table() {
    let mut field = Field::new();
    let rock = BodyDef::new(BodyKind::Object, SetupId::HUMAN).at(spot(110.0, 50.0).into());
    let (me, rock) = (field.me, field.world.spawn(rock).unwrap());
    let before = field.world.hash();
    let mut rock = field.other(rock);
    let errors = [
        rock.press(Motion::WALK_FORWARD, Hold::Walk).err(),
        rock.jump(1.0).err(),
        rock.apply_keys(&KeyState::default()).err(),
        rock.apply_state(&MotionState::default()).err(),
        rock.move_to(me, MoveParams::default()).err(),
        rock.turn_to(90.0, MoveParams::default()).err(),
        rock.stick_to(me).err(),
    ];
    assert!(errors.iter().all(|error| matches!(error, Some(Error::NoMotionTable))), "{errors:?}");
    assert_eq!(field.world.hash(), before);
}

/// The error of a command to a body in mid-move, which must go on as if nothing had been said.
#[track_caller]
fn refusal(command: impl FnOnce(&mut BodyMut) -> acmotion::Result<()>) -> Error {
    let mut field = Field::new();
    field.me().move_to(spot(100.0, 60.0), MoveParams::default()).unwrap();
    field.wait(0.25);
    let mut undisturbed = field.clone();
    let error = command(&mut field.me()).unwrap_err();
    assert_eq!(field.wait(0.25), undisturbed.wait(0.25));
    assert_eq!((field.world.hash(), field.news), (undisturbed.world.hash(), undisturbed.news));
    error
}

#[test]
fn a_senseless_number_is_named_and_changes_nothing() {
    fn go(body: &mut BodyMut, change: impl FnOnce(&mut MoveParams)) -> acmotion::Result<()> {
        let mut params = MoveParams::default();
        change(&mut params);
        body.move_to(spot(110.0, 50.0), params)
    }
    fn nowhere(z: f32) -> Position {
        aloft(100.0, 50.0, z)
    }
    type Command = fn(&mut BodyMut, f32) -> acmotion::Result<()>;
    let commands: [(&str, Command); 19] = [
        ("speed", |body, bad| body.press_at(Motion::WALK_FORWARD, Hold::Run, bad).map(drop)),
        ("extent", |body, bad| body.jump(bad).map(drop)),
        ("key speed", |body, bad| {
            let mut keys = KeyState::default();
            keys.forward.speed = bad;
            body.apply_keys(&keys)
        }),
        ("turn speed", |body, bad| body.apply_state(&MotionState::default().with_turn(bad))),
        ("action speed", |body, bad| {
            body.apply_state(&MotionState::default().with_action(Action::new(Motion::WAVE, bad)))
        }),
        ("burden", |body, bad| body.set_skills(Skills::default().with_burden(bad))),
        ("run rate", |body, bad| body.set_skills(Skills::default().with_run_rate(bad))),
        ("scale", |body, bad| body.set_scale(bad)),
        ("heading", |body, bad| body.turn_to(bad, MoveParams::default())),
        ("speed", |body, bad| go(body, |params| params.speed = bad)),
        ("final heading", |body, bad| go(body, |params| params.final_heading = Some(bad))),
        ("distance", |body, bad| go(body, |params| params.distance = bad * bad)),
        ("fail distance", |body, bad| go(body, |params| params.fail_distance = -bad.abs())),
        ("coordinate", |body, bad| body.move_to(nowhere(bad), MoveParams::default())),
        ("coordinate", |body, bad| body.correct(nowhere(bad))),
        ("coordinate", |body, bad| body.leash_to(nowhere(bad))),
        ("velocity", |body, bad| body.set_velocity(Vec3::new(bad, 0.0, 0.0))),
        ("velocity", |body, bad| body.launch(Vec3::new(0.0, 0.0, bad))),
        ("spin", |body, bad| body.set_spin(Vec3::new(0.0, bad, 0.0))),
    ];
    for (named, command) in commands {
        for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30] {
            let error = refusal(|body| command(body, bad));
            let is_named =
                matches!(error, Error::InvalidArgument { name, .. } if name.ends_with(named));
            assert!(is_named, "{named} of {bad}: {error}");
        }
    }
}

#[test]
fn a_zero_rotation_and_unknown_ids_have_errors_of_their_own() {
    let unturned = Position { rotation: Quat::new(0.0, 0.0, 0.0, 0.0), ..spot(101.0, 50.0) };
    assert!(matches!(refusal(|body| body.correct(unturned)), Error::InvalidArgument { .. }));
    let lost = Position { cell: CellId(0xA9B4_0177), ..spot(101.0, 50.0) };
    assert!(matches!(refusal(|body| body.correct(lost)), Error::NoSuchCell(id) if id == lost.cell));

    let (no_table, no_setup) = (MotionTableId(0x0900_0999), SetupId(0x0200_0999));
    for (error, unknown) in [
        (refusal(|body| body.set_motion_table(Some(no_table))), no_table.0),
        (Sequencer::from_assets(&assets(), SetupId::HUMAN, no_table).unwrap_err(), no_table.0),
        (Sequencer::from_assets(&assets(), no_setup, PUPPET).unwrap_err(), no_setup.0),
    ] {
        assert!(matches!(error, Error::MissingRecord { id, .. } if id == unknown), "{error}");
    }
}

#[test]
fn ticks_end_and_stay_finite_at_the_greatest_speeds() {
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..40 {
        let mut field = Field::new();
        let other = field.add(BodyKind::Creature, spot(30.0, 110.0));
        field.me().set_skills(Skills::default().with_run_rate(1e3)).unwrap();
        field.me().set_scale(rng.choice([0.01, 1.0, 100.0]).unwrap()).unwrap();
        for _ in 0..8 {
            let speed: f32 = rng.choice([1e6, -1e6, 1e-30]).unwrap();
            let keys = [Motion::WALK_FORWARD, Motion::TURN_LEFT, Motion::SIDE_STEP_RIGHT];
            let mut body = field.me();
            match rng.u8(..6) {
                0 => body.move_to(other, MoveParams::default().with_speed(speed.abs())),
                1 => body.stick_to(other),
                2 => body.correct(spot(30.0, 120.0)),
                3 => body.jump(1.0).map(drop),
                _ => body.press_at(rng.choice(keys).unwrap(), Hold::Run, speed).map(drop),
            }
            .unwrap();
            field.world.tick(rng.choice([0.0, 0.05, 2.0]).unwrap()).unwrap();
            let Position { origin, rotation, .. } = field.position();
            assert!(origin.is_finite() && field.velocity().is_finite());
            assert_close((rotation * Vec3::Y).length(), 1.0);
        }
    }
}
