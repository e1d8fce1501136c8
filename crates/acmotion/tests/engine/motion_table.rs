//! Which clips a motion queues, and how long it is pending.

use acmotion::{Action, Motion, MotionState, Sequencer, Vec3};

use crate::puppet::clip::*;
use crate::puppet::{FISTS, LURKING, PEACE, Puppet, cursor, queue};

fn running() -> Sequencer {
    let mut figure = Puppet::new().doing(Motion::RUN_FORWARD, 2.0);
    figure.advance(0.25).unwrap();
    figure
}

fn rates(figure: &Sequencer) -> Vec<f32> {
    figure.clips().map(|clip| clip.rate).collect()
}

#[test]
fn a_link_plays_before_the_loop_and_is_done_when_it_ends() {
    let mut figure = Puppet::new().doing(Motion::RUN_FORWARD, 1.0);
    assert_eq!(queue(&figure), [START, RUN]);
    assert!(figure.is_busy());
    figure.advance(0.45).unwrap();
    assert_eq!(figure.hooks().last().unwrap().name(), "AnimationDone");
    assert_eq!(queue(&figure), [RUN]);
    assert!(!figure.is_busy());
}

#[test]
fn a_change_of_sign_goes_through_rest() {
    let mut figure = running();
    figure.set_cycle(PEACE, Motion::RUN_FORWARD, -1.0).unwrap();
    assert_eq!(queue(&figure), [HALT, HALT, HALT, HALT, RUN]);
    assert_eq!(rates(&figure), [20.0, 20.0, -10.0, -10.0, -10.0]);
}

#[test]
fn zero_counts_as_positive() {
    let mut figure = Puppet::new().doing(Motion::TURN_RIGHT, 1.0);
    figure.advance(0.15).unwrap();
    let before = cursor(&figure);
    for speed in [0.0, 1.0] {
        figure.apply_state(&MotionState::default().with_turn(speed)).unwrap();
        assert_eq!((cursor(&figure), rates(&figure)), (before, vec![0.0]));
        assert_eq!(figure.spin().z, -1.5 * speed);
    }
}

#[test]
fn a_stance_ends_in_its_own_rest_by_way_of_the_default_stance() {
    let mut figure = Puppet::new().sequencer();
    figure.set_cycle(FISTS, Motion::READY, 1.0).unwrap();
    figure.advance(0.5).unwrap();
    figure.set_cycle(LURKING, Motion::CROUCH, 1.0).unwrap();
    assert_eq!(queue(&figure), [DISARM, KNEEL, CROUCH]);
    assert_eq!((figure.stance(), figure.cycle()), (LURKING, Motion::CROUCH));
}

#[test]
fn an_action_with_no_link_goes_to_rest_and_back_and_is_pending_for_just_those_clips() {
    let mut figure = running();
    assert!(figure.play_action(Motion::WAVE, 1.0).unwrap());
    assert_eq!(queue(&figure), [HALT, HALT, WAVE, START, RUN]);
    figure.advance(1.55).unwrap();
    assert!(figure.is_busy());
    figure.advance(0.1).unwrap();
    assert!(!figure.is_busy());
}

#[test]
fn what_the_table_lacks_changes_nothing() {
    let mut figure = running();
    let before = format!("{figure:?}");
    assert!(!figure.set_cycle(PEACE, Motion::SLEEPING, 1.0).unwrap());
    assert!(!figure.set_cycle(Motion::MAGIC, Motion::READY, 1.0).unwrap());
    assert!(!figure.play_action("BowDeep".parse().unwrap(), 1.0).unwrap());
    assert_eq!(format!("{figure:?}"), before);
}

#[test]
fn a_turn_modifies_a_run_and_becomes_the_cycle_when_the_run_ends() {
    let mut figure = running();
    let turning = MotionState::default().with_turn(2.0);
    figure.apply_state(&turning.clone().with_forward(Motion::RUN_FORWARD, 2.0)).unwrap();
    assert_eq!((queue(&figure), figure.spin().z), (vec![RUN], -3.0));
    figure.apply_state(&turning.clone()).unwrap();
    assert_eq!((queue(&figure), figure.spin().z), (vec![HALT, HALT, TURN], -3.0));
    figure.apply_state(&turning.with_forward(Motion::CROUCH, 1.0)).unwrap();
    assert_eq!(figure.spin(), Vec3::ZERO, "a crouch refuses modifiers");
}

#[test]
fn repeating_a_pending_cycle_drops_the_clips_since() {
    let mut figure = Puppet::new().doing(Motion::RUN_FORWARD, 1.0);
    for _ in 0..50 {
        figure.set_cycle(PEACE, Motion::READY, 1.0).unwrap();
        assert_eq!(queue(&figure), [START, HALT, HALT, IDLE]);
        figure.set_cycle(PEACE, Motion::RUN_FORWARD, 1.0).unwrap();
        assert_eq!(queue(&figure), [START, RUN]);
    }
}

#[test]
fn an_action_in_between_keeps_the_clips() {
    let mut figure = Puppet::new().doing(Motion::RUN_FORWARD, 1.0);
    figure.set_cycle(PEACE, Motion::READY, 1.0).unwrap();
    figure.play_action(Motion::WAVE, 1.0).unwrap();
    figure.set_cycle(PEACE, Motion::RUN_FORWARD, 1.0).unwrap();
    assert_eq!(queue(&figure), [START, HALT, HALT, WAVE, START, RUN]);
}

#[test]
fn an_action_plays_when_its_stamp_is_newer_round_the_clock() {
    let mut figure = Puppet::new().sequencer();
    for (stamp, plays) in
        [(0x7FFE, true), (0x7FFE, false), (0x7000, false), (1, true), (0x7FFF, false)]
    {
        let before = figure.clips().len();
        let action = Action::new(Motion::WAVE, 1.0).stamped(stamp, true);
        figure.apply_state(&MotionState::default().with_action(action)).unwrap();
        assert_eq!(figure.clips().len() > before, plays, "stamp {stamp:#X}");
    }
}

#[test]
fn a_flood_of_actions_does_not_grow_the_queue_for_ever() {
    let mut figure = Puppet::new().sequencer();
    let lengths = (0..3000).map(|_| {
        figure.play_action(Motion::WAVE, 1.0).unwrap();
        figure.clips().len()
    });
    assert_eq!(lengths.max(), Some(1025));
}
