//! The cursor, root motion, hooks and poses.

use acmotion::{Action, Error, HookKind, Motion, MotionState, Quat, Sequencer, Vec3};
use acmotion_dat::records::{Frame, Hook};

use crate::puppet::{FISTS, PEACE, Puppet, about_z, assert_near, clip, cursor, playing, queue};

fn sounds(figure: &Sequencer) -> Vec<u32> {
    let wave = |kind| if let HookKind::Sound { wave } = kind { Some(wave) } else { None };
    figure.hooks().iter().filter_map(|hook| wave(hook.kind)).collect()
}

#[test]
fn a_loop_carries_its_time_over_and_never_fires_its_last_frame() {
    let mut figure = Puppet::new().sequencer();
    figure.advance(0.45).unwrap();
    assert_near(cursor(&figure), 0.5);
    assert_eq!(sounds(&figure), [0, 1, 2]);
    assert_eq!(figure.hooks().len(), 3, "a lone loop is never done");
}

#[test]
fn reverse_play_starts_at_the_top() {
    let mut figure = Puppet::new().doing(Motion::WALK_FORWARD, -1.0);
    assert_near(cursor(&figure), 3.9998);
    figure.advance(0.15).unwrap();
    assert_near(cursor(&figure), 2.4998);
    figure.advance(0.3).unwrap();
    assert_near(cursor(&figure), 3.4996);
    assert_eq!(sounds(&figure), [2, 1]);
    assert_near(figure.root_motion().origin.y, -0.9);
}

#[test]
fn a_change_of_speed_leaves_the_cursor() {
    let mut figure = Puppet::new().doing(Motion::WALK_FORWARD, 1.0);
    figure.advance(0.15).unwrap();
    figure.set_cycle(PEACE, Motion::WALK_FORWARD, 2.0).unwrap();
    assert_near(cursor(&figure), 1.5);
    figure.advance(0.05).unwrap();
    assert_near(cursor(&figure), 2.5);
}

#[test]
fn the_cursor_keeps_steps_that_an_f32_would_lose() {
    let mut figure = Puppet::new().sequencer();
    figure.advance(0.3).unwrap();
    let before = cursor(&figure);
    figure.advance(1e-9).unwrap();
    assert!((cursor(&figure) - before - 1e-8).abs() < 1e-14);
}

#[test]
fn root_motion_comes_in_whole_frames_and_counts_the_lowest_for_the_highest() {
    let mut puppet = Puppet::new();
    let strides = [1.0, 2.0, 4.0, 8.0].map(|metres| Frame::at([0.0, metres, 0.0]));
    puppet.animation(clip::WALK).root_motion = Some(strides.into());
    let mut figure = puppet.doing(Motion::WALK_FORWARD, 1.0);
    figure.advance(0.09).unwrap();
    assert_eq!(figure.root_motion().origin, Vec3::ZERO);
    figure.advance(0.36).unwrap();
    assert_eq!(figure.root_motion().origin.y, 1.0 + 2.0 + 4.0 + 1.0);
}

#[test]
fn reverse_play_undoes_a_turning_offset_exactly() {
    let mut puppet = Puppet::new();
    let bend = Frame { origin: [0.1, 0.3, 0.0], rotation: about_z(25.0) };
    puppet.animation(clip::WALK).root_motion = Some(vec![bend; 4]);
    let [there, back] = [1.0, -1.0].map(|speed| {
        let mut figure = puppet.doing(Motion::WALK_FORWARD, speed);
        figure.advance(0.25).unwrap();
        figure.root_motion()
    });
    assert_near(there.rotation.heading(), 310.0);
    let both = there.compose(&back);
    assert_near(both.origin.length(), 0.0);
    assert_near(both.rotation.w, 1.0);
}

#[test]
fn a_spin_is_one_turn_about_its_axis() {
    let mut puppet = Puppet::new();
    puppet.cycle(Motion::READY).omega = Some([6.0, 0.0, 8.0]);
    let mut figure = puppet.sequencer();
    figure.advance(0.15).unwrap();
    let Quat { w, x, y, z } = figure.root_motion().rotation;
    for (got, wanted) in [(w, 0.877_583), (x, 0.287_655), (y, 0.0), (z, 0.383_540)] {
        assert_near(got, wanted);
    }
}

#[test]
fn a_held_pose_or_no_clip_moves_smoothly_by_its_velocity() {
    let mut puppet = Puppet::new();
    puppet.cycle(Motion::READY).velocity = Some([0.0, 2.0, 0.0]);
    puppet.cycle(Motion::READY).clips[0].frame_rate = 0.0;
    let held = puppet.sequencer();
    puppet.cycle(Motion::READY).clips.clear();
    for mut figure in [held, puppet.sequencer()] {
        figure.advance(0.03).unwrap();
        assert_near(figure.root_motion().origin.y, 0.06);
    }
}

#[test]
fn hooks_fire_in_their_own_direction() {
    let mut puppet = Puppet::new();
    let hook = |direction, wave| Hook { direction, kind: HookKind::Sound { wave } };
    for frame in &mut puppet.animation(clip::WALK).frames {
        frame.hooks = vec![hook(1, 10), hook(-1, 20), hook(0, 30), hook(-2, 40)];
    }
    for (speed, wanted) in [(1.0, [10, 30]), (-1.0, [20, 30])] {
        let mut figure = puppet.doing(Motion::WALK_FORWARD, speed);
        figure.advance(0.15).unwrap();
        assert_eq!(sounds(&figure), wanted);
    }
}

#[test]
fn frame_ranges_are_clamped_and_never_swapped() {
    for (given, wanted) in
        [((1, -1), (1, 3)), ((9, 9), (3, 3)), ((2, 1), (2, 2)), ((-5, 2), (0, 2))]
    {
        let mut puppet = Puppet::new();
        let clip = &mut puppet.cycle(Motion::READY).clips[0];
        (clip.low_frame, clip.high_frame) = given;
        let clip = puppet.sequencer().clips().next().unwrap();
        assert_eq!((clip.low, clip.high), wanted);
    }
}

#[test]
fn a_missing_or_empty_animation_is_skipped() {
    let mut puppet = Puppet::new();
    *puppet.cycle(Motion::READY) = playing(&[0x0300_0999, clip::IDLE, clip::WAVE]);
    puppet.animation(clip::WAVE).frames.clear();
    assert_eq!(queue(&puppet.sequencer()), [clip::IDLE]);
}

#[test]
fn the_drawn_pose_blends_toward_the_next_frame() {
    let quarters = [(0.980_785, 0.195_090), (0.923_880, 0.382_683), (0.831_470, 0.555_570)];
    let mut figure = Puppet::new().sequencer();
    for (step, (w, z)) in (1..).zip(quarters) {
        let part = figure.advance(0.025).unwrap()[0];
        assert_near(part.origin.z, 0.25 * f64::from(step));
        let plain = Quat::IDENTITY.slerp(about_z(90.0).into(), 0.25 * step as f32);
        for rotation in [part.rotation, plain] {
            assert_near(rotation.w, w);
            assert_near(rotation.z, z);
        }
        assert_eq!(figure.key_pose().next().unwrap().origin, Vec3::ZERO);
    }
}

#[test]
fn a_rotation_blended_with_itself_or_its_negative_stays() {
    let q = Quat::from(about_z(70.0));
    for other in [q, Quat::new(-q.w, -q.x, -q.y, -q.z)] {
        let mut puppet = Puppet::new();
        let frames = &mut puppet.animation(clip::IDLE).frames;
        (frames[0].parts[0].rotation, frames[1].parts[0].rotation) = (q.into(), other.into());
        for got in [puppet.sequencer().advance(0.03).unwrap()[0].rotation, q.slerp(other, 0.3)] {
            assert_near(got.w, q.w.into());
            assert_near(got.z, q.z.into());
        }
    }
}

#[test]
fn after_its_last_frame_a_loop_blends_to_its_first_and_a_one_shot_holds() {
    let mut figure = Puppet::new().sequencer();
    assert_near(figure.advance(0.35).unwrap()[0].origin.z, 1.5);
    figure.play_action(Motion::WAVE, 1.0).unwrap();
    assert_near(figure.advance(0.35).unwrap()[0].origin.z, 3.0);
}

#[test]
fn parts_that_no_clip_poses_take_the_resting_placement_or_else_the_default() {
    let mut puppet = Puppet::new();
    assert_eq!(puppet.sequencer().pose()[1].origin.x, 2.0);
    puppet.setup.placements.pop();
    puppet.animations.clear();
    let figure = puppet.sequencer();
    assert_eq!(figure.playing(), None);
    assert!(figure.pose().iter().all(|part| part.origin.x == 1.0));
}

#[test]
fn set_cycle_plays_left_and_backwards_in_reverse() {
    for (asked, played, speed) in [
        (Motion::TURN_LEFT, Motion::TURN_RIGHT, -2.0),
        (Motion::SIDE_STEP_LEFT, Motion::SIDE_STEP_RIGHT, -2.0),
        (Motion::WALK_BACKWARDS, Motion::WALK_FORWARD, -1.3),
    ] {
        let figure = Puppet::new().doing(asked, 2.0);
        assert_eq!((figure.cycle(), figure.speed()), (played, speed));
    }
    assert_eq!(Puppet::new().doing(Motion::WALK_FORWARD, 0.0).speed(), 1.0);
}

#[test]
fn set_cycle_replaces_whatever_was_playing() {
    let cycles = [Motion::READY, Motion::RUN_FORWARD, Motion::TURN_RIGHT, Motion::SIDE_STEP_RIGHT];
    for (first, second) in cycles.into_iter().flat_map(|a| cycles.map(|b| (a, b))) {
        let (mut figure, fresh) =
            (Puppet::new().doing(first, 1.0), Puppet::new().doing(second, 1.0));
        figure.set_cycle(PEACE, second, 1.0).unwrap();
        let state = |figure: &Sequencer| (figure.cycle(), figure.velocity(), figure.spin());
        assert_eq!(state(&figure), state(&fresh), "after {first}");
    }
}

#[test]
fn multiplying_the_frame_rate_spares_the_cursor_and_the_modifiers() {
    let mut puppet = Puppet::new();
    puppet.cycle(Motion::WALK_FORWARD).velocity = Some([0.0, 1.0, 0.0]);
    let mut figure = puppet.sequencer();
    let state = MotionState::default().with_forward(Motion::WALK_FORWARD, 1.0).with_sidestep(1.0);
    figure.apply_state(&state).unwrap();
    figure.advance(0.15).unwrap();

    figure.multiply_cyclic_framerate(3.0).unwrap();

    assert_near(cursor(&figure), 1.5);
    assert_eq!((figure.speed(), figure.clips().last().unwrap().rate), (3.0, 30.0));
    assert_eq!(figure.velocity(), Vec3::new(1.25, 3.0, 0.0));
}

#[test]
fn reset_goes_back_to_the_start() {
    let mut figure = Puppet::new().sequencer();
    figure.set_cycle(FISTS, Motion::WALK_FORWARD, 2.0).unwrap();
    figure.advance(1.0).unwrap();
    figure.reset();
    assert_eq!((figure.stance(), queue(&figure), cursor(&figure)), (PEACE, vec![clip::IDLE], 0.0));
    assert!(figure.hooks().is_empty());
}

#[test]
fn lengths_are_those_of_the_clips_that_would_play() {
    let figure = Puppet::new().sequencer();
    let length = |from, motion| figure.motion_length(PEACE, from, motion);
    assert_eq!(length(Motion::READY, Motion::CHEER), Some(0.8));
    assert_eq!(length(Motion::RUN_FORWARD, Motion::WAVE), Some(1.6));
    assert_eq!(length(Motion::READY, FISTS), Some(0.4));
    assert_eq!(length(Motion::READY, Motion::WALK_FORWARD), Some(0.0));
    assert_eq!(length(Motion::READY, Motion::DEAD), None);
    assert_eq!(figure.cycle_length(FISTS, Motion::RUN_FORWARD), Some(0.4));
    assert_near(figure.cycle_length(PEACE, Motion::WALK_BACKWARDS).unwrap(), 0.4 / 0.65);
    assert_eq!(figure.cycle_length(Motion::MAGIC, Motion::READY), None);
}

#[test]
fn bad_arguments_are_refused_and_change_nothing() {
    let mut figure = Puppet::new().doing(Motion::WALK_FORWARD, 2.0);
    let before = format!("{figure:?}");
    let mut refusals = Vec::new();
    for bad in [f32::NAN, f32::INFINITY, 1e30, -1e30] {
        refusals.push(figure.set_cycle(PEACE, Motion::READY, bad).err());
        refusals.push(figure.play_action(Motion::WAVE, bad).err());
        let state = MotionState::default().with_action(Action::new(Motion::WAVE, bad));
        refusals.push(figure.apply_state(&state).err());
        refusals.push(figure.advance(bad).err());
    }
    refusals.push(figure.advance(-0.1).err());
    refusals
        .extend([0.0, -1.0, f32::NAN, 9e5].map(|by| figure.multiply_cyclic_framerate(by).err()));
    assert!(refusals.iter().all(|error| matches!(error, Some(Error::InvalidArgument { .. }))));
    assert_eq!(format!("{figure:?}"), before);
}

#[test]
fn a_record_with_a_senseless_number_is_named() {
    let mut puppet = Puppet::new();
    puppet.animation(clip::RUN).frames[2].parts[0].origin[1] = f32::NAN;
    let error = puppet.try_sequencer().unwrap_err().to_string();
    assert!(error.contains("0x03000003") && error.contains("frame 2"), "{error}");

    let mut puppet = Puppet::new();
    puppet.cycle(Motion::READY).clips[0].frame_rate = f32::INFINITY;
    assert!(puppet.try_sequencer().unwrap_err().to_string().contains("0x09000777"));
}

#[test]
fn a_vast_advance_skips_whole_laps() {
    let mut figure = Puppet::new().doing(Motion::WALK_FORWARD, 1.0);
    figure.advance(4000.25).unwrap();
    assert_near(cursor(&figure), 2.5);

    for speed in [1e6, -1e6] {
        figure.set_cycle(PEACE, Motion::WALK_FORWARD, speed).unwrap();
        figure.advance(1e6).unwrap();
        assert!(figure.hooks().len() < 1100 && figure.root_motion().origin.is_finite());
    }
}

/// Gives a random command, and plays a random time.
fn shake(figure: &mut Sequencer, rng: &mut fastrand::Rng) {
    const MOTIONS: [Motion; 7] = [
        Motion::READY,
        Motion::WALK_FORWARD,
        Motion::WALK_BACKWARDS,
        Motion::RUN_FORWARD,
        Motion::TURN_LEFT,
        Motion::SIDE_STEP_RIGHT,
        Motion::CROUCH,
    ];
    let speed = rng.choice([0.0, 1e-5, 0.3, 1.0, -1.0, 2.7, -40.0, 1e6]).unwrap();
    let (stance, motion) =
        (rng.choice([PEACE, PEACE, FISTS]).unwrap(), rng.choice(MOTIONS).unwrap());
    let state = MotionState::default().with_forward(motion, speed);
    match rng.u8(..5) {
        0 => drop(figure.play_action(Motion::CHEER, speed).unwrap()),
        1 => figure.apply_state(&state.with_turn(speed).with_sidestep(1.0)).unwrap(),
        _ => drop(figure.set_cycle(stance, motion, speed).unwrap()),
    }
    figure.advance(rng.f32() * rng.choice([0.0, 0.05, 1.0, 30.0]).unwrap()).unwrap();
}

/// The puppet with random frame ranges, rates and flags, and some motions with no clips.
fn mangled(rng: &mut fastrand::Rng) -> Sequencer {
    let mut puppet = Puppet::new();
    let links = puppet.table.links.iter_mut().flat_map(|(_, group)| group);
    for (_, data) in links.chain(&mut puppet.table.cycles) {
        data.bits = if rng.u8(..3) == 0 { rng.u8(..4) } else { data.bits };
        data.clips.retain(|_| rng.u8(..12) > 0);
        for clip in &mut data.clips {
            (clip.low_frame, clip.high_frame) = (rng.i32(-1..6), rng.i32(-1..6));
            clip.frame_rate = rng.choice([30.0, 30.0, -30.0, 7.0, 0.0, 1e6]).unwrap();
        }
    }
    puppet.sequencer()
}

#[test]
fn the_cursor_stays_within_its_clip() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..150 {
        let mut figure = mangled(&mut rng);
        for _ in 0..40 {
            shake(&mut figure, &mut rng);
            if let Some(clip) = figure.clips().next() {
                let range = f64::from(clip.low)..f64::from(clip.high + 1);
                assert!(range.contains(&cursor(&figure)), "{} in {clip:?}", cursor(&figure));
            }
            assert!(figure.root_motion().origin.is_finite());
            assert!(figure.pose().iter().all(|part| part.rotation.try_normalize().is_some()));
        }
    }
}

#[test]
fn a_change_of_speed_with_the_same_sign_never_moves_the_cursor() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..300 {
        let mut figure = Puppet::new().sequencer();
        (0..rng.u8(..6)).for_each(|_| shake(&mut figure, &mut rng));
        let cycles = [Motion::READY, Motion::WALK_FORWARD, Motion::RUN_FORWARD, Motion::TURN_RIGHT];
        let (cycle, sign) = (rng.choice(cycles).unwrap(), rng.choice([1.0, -1.0]).unwrap());
        figure.set_cycle(PEACE, cycle, sign).unwrap();
        for _ in 0..8 {
            figure.advance(rng.f32() * 0.3).unwrap();
            let before = (figure.playing(), queue(&figure));
            figure.set_cycle(PEACE, cycle, sign * (0.01 + rng.f32() * 5.0)).unwrap();
            assert_eq!((figure.playing(), queue(&figure)), before);
        }
    }
}
