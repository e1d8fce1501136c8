//! The runner, its trace and its summary.

use acmotion::{Hold, Motion, World};
use acmotion_scenario::{Command, Runner, Scenario};

use crate::conformance::{compare, trace};

fn sample() -> Scenario {
    crate::files::SAMPLE.parse().unwrap()
}

fn start(scenario: &Scenario) -> Runner {
    Runner::new(scenario, World::new(crate::assets())).unwrap()
}

fn final_hash(mut runner: Runner) -> String {
    runner.summarize().unwrap().hash
}

#[test]
fn the_sample_of_version_1_still_gives_its_trace() {
    let recorded = include_str!("samples/version-1.trace.jsonl");
    assert_eq!(compare(recorded, &trace(&sample()).unwrap()), Ok(()));
}

fn finished(scenario: &str) -> acmotion::Body {
    let mut runner = start(&scenario.parse().unwrap());
    while !runner.is_done() {
        runner.step().unwrap();
    }
    runner.world().bodies().next().unwrap().clone()
}

#[test]
fn the_vane_plays_its_default_animation() {
    let vane = finished(include_str!("samples/default-animation.json"));
    let [clip] = vane.clips().collect::<Vec<_>>()[..] else { panic!("no single clip") };
    let expected = (20.0 * 0.0341 * 30.0) % f64::from(clip.high + 1);
    assert!((vane.playing().unwrap().1 - expected).abs() < 1e-4);
}

#[test]
fn the_totem_turns_and_grows_after_its_hooks() {
    let totem = finished(include_str!("samples/spin-hook.json"));
    assert!((1.0..359.0).contains(&totem.position().heading()), "{}", totem.position());
    assert_ne!(totem.scale(), 1.0);
}

#[test]
fn a_clone_goes_on_as_the_original_does() {
    let mut runner = start(&sample());
    (0..14).for_each(|_| runner.step().unwrap());
    let snapshot = runner.clone();
    let end = final_hash(runner);
    assert_eq!(snapshot.tick(), 14);
    assert_ne!(format!("{:016x}", snapshot.world().hash()), end);
    assert_eq!(final_hash(snapshot), end);
}

#[test]
fn what_was_played_live_repeats_from_its_file_bit_for_bit() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut saved = sample();
    let mut live = start(&saved);
    let keys = [Motion::WALK_FORWARD, Motion::TURN_LEFT, Motion::SIDE_STEP_RIGHT];
    while !live.is_done() {
        let mut commands = Vec::new();
        for _ in 0..random.usize(..4) {
            let (body, key) = (random.usize(..2), keys[random.usize(..3)]);
            let command = match random.u8(..6) {
                0 => Command::Stop(key),
                1 => Command::RunKey(random.bool()),
                2 => Command::ChargeJump,
                3 => Command::ReleaseJump,
                _ => Command::press(key, Hold::Default),
            };
            saved.bodies[body].push(live.tick() + 1, command.clone());
            commands.push((body, command));
        }
        live.step_with(&commands).unwrap();
    }
    let played = final_hash(live);
    assert_eq!(final_hash(start(&saved.to_json().parse().unwrap())), played);
    assert_ne!(final_hash(start(&sample())), played);
}

#[test]
fn the_summary_measures_across_landblocks() {
    let scenario = r#"{"dt": 0.1, "ticks": 10, "bodies": [
        {"name": "ball", "kind": "object", "setup": "0x02000007", "gravity": false,
         "at": "0xA8B40039 [190 12 150]", "script": [{"tick": 1, "do": "velocity", "to": [4, 3, 0]}]},
        {"name": "idler", "setup": "0x02000001", "at": "0xA8B40019 [84 12 100.005]"}]}"#;
    let summary = start(&scenario.parse().unwrap()).summarize().unwrap();
    assert_eq!((summary.bodies, summary.ticks, summary.on_ground), (2, 10, 1));
    assert!((summary.distance - 5.0).abs() < 0.01, "{summary:?}");
}

#[test]
fn a_body_that_cannot_enter_is_named_with_the_field_at_fault() {
    for (old, new, field) in [
        ("0x02000007", "0x0200FFFF", "bodies[2].setup"),
        ("0x09000001", "0x0900FFFF", "bodies[0].motion_table"),
        ("0xA8B40019 [90", "0x11110019 [90", "bodies[1].at"),
    ] {
        let scenario = crate::files::SAMPLE.replacen(old, new, 1).parse().unwrap();
        assert_eq!(trace(&scenario).unwrap_err().field, field);
    }
}

#[test]
fn a_teleport_to_nowhere_leaves_the_body_where_it_is() {
    let scenario =
        crate::files::SAMPLE.replace("0xA8B40019 [78", "0x11110019 [78").parse().unwrap();
    let mut runner = start(&scenario);
    let before = runner.body(3).position();
    runner.summarize().unwrap();
    assert_eq!(runner.body(3).position(), before);
}

#[test]
fn landblocks_far_from_every_body_are_freed_in_time() {
    let mut scenario = Scenario::new(0.05, 1100);
    let at: acmotion::Location = "0xA8B40019 [84 12 100.005]".parse().unwrap();
    scenario.bodies.push(acmotion_scenario::Actor::human("me", at));
    let mut runner = start(&scenario);
    let (home, far) = (at.cell().landblock(), acmotion::LandblockId(0x01D9));
    assert!(runner.world().landblock(far).unwrap().is_some());

    runner.summarize().unwrap();

    let loaded: Vec<_> = runner.world().loaded_landblocks().collect();
    assert!(loaded.contains(&home) && !loaded.contains(&far), "{loaded:?}");
}
