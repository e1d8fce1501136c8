use acmotion::{Assets, Hook, Motion, MotionTableId, Sequencer, SetupId};
use acmotion_dat::records::MotionTable;

use crate::field::{PUPPET, assets};
use crate::ground::conformance_world;

const STEP: f32 = 0.002;

/// The seconds for which a figure is busy with a motion, and its hooks until then.
fn play(mut figure: Sequencer, motion: Motion, speed: f32) -> (f32, Vec<(f32, Hook)>) {
    let stance = figure.stance();
    let is_taken = match motion.is_action() {
        true => figure.play_action(motion, speed),
        false => figure.set_cycle(stance, motion, speed),
    };
    assert!(is_taken.unwrap());
    let (mut steps, mut hooks) = (0, Vec::new());
    while figure.is_busy() {
        steps += 1;
        figure.advance(STEP).unwrap();
        hooks.extend(figure.hooks().iter().map(|&hook| (steps as f32 * STEP, hook)));
    }
    (steps as f32 * STEP, hooks)
}

/// Compares every action and cycle that the table links to, and returns how many hooks that was.
fn compare(assets: &Assets, setup: SetupId, table: MotionTableId) -> usize {
    let record: MotionTable = assets.source().get(table.0).unwrap().unwrap();
    let links = record.links.iter().flat_map(|(_, group)| group).map(|(to, _)| Motion(*to));
    let mut motions: Vec<_> = links.filter(|it| !(it.is_stance() || it.is_modifier())).collect();
    motions.sort_by_key(|motion| motion.0);
    motions.dedup();
    let mut count = 0;
    for &(stance, rest) in &record.style_defaults {
        for (from, speed) in [(Motion(rest), 1.0), (Motion(rest), 2.5), (Motion::RUN_FORWARD, 2.0)]
        {
            let mut figure = Sequencer::from_assets(assets, setup, table).unwrap();
            if !figure.set_cycle(Motion(stance), from, 1.0).unwrap() {
                continue;
            }
            figure.advance(30.0).unwrap();
            for &motion in &motions {
                let mut hooks = Vec::new();
                let note = |at, hook| hooks.push((at, hook));
                let timed = assets.time_motion(table, Motion(stance), from, motion, speed, note);
                let Some(length) = timed.unwrap() else { continue };
                let (busy, played) = play(figure.clone(), motion, speed);
                let case = format!("{motion} from {from} of {table} at {speed}");
                let is_then =
                    |played: f32, timed: f32| (-1e-4..STEP + 1e-4).contains(&(played - timed));
                assert!(is_then(busy, length), "{case}: {busy} s, not {length}");
                assert_eq!(played.len(), hooks.len(), "{case}");
                for (played, timed) in played.iter().zip(&hooks) {
                    assert!(
                        played.1 == timed.1 && is_then(played.0, timed.0),
                        "{case}: {played:?}"
                    );
                }
                count += hooks.len();
            }
        }
    }
    count
}

#[test]
fn lengths_and_hook_times_are_those_of_playing_each_motion() {
    let world = conformance_world();
    let figures = [1, 2, 3, 4, 5, 8]
        .map(|n| compare(world.assets(), SetupId(0x0200_0000 + n), MotionTableId(0x0900_0000 + n)));
    let count = figures.iter().sum::<usize>() + compare(&assets(), SetupId::HUMAN, PUPPET);
    assert!(count > 300, "only {count} hooks were compared");
}

#[test]
fn a_motion_that_the_table_lacks_has_no_length_and_a_missing_table_is_an_error() {
    let time = |table, motion, speed| {
        assets().time_motion(table, Motion::NON_COMBAT, Motion::READY, motion, speed, |_, _| {})
    };
    assert_eq!(time(PUPPET, Motion::HAND_COMBAT, 2.0).unwrap(), Some(0.2));
    assert_eq!(time(PUPPET, Motion::DEAD, 1.0).unwrap(), None);
    assert!(time(MotionTableId(0x0900_0999), Motion::WAVE, 1.0).is_err());
    assert!(
        time(PUPPET, Motion::WAVE, 0.0).is_err() && time(PUPPET, Motion::WAVE, f32::NAN).is_err()
    );
}
