//! Aiming jumps.

use acmotion::{Position, Skills, World};
use acmotion_nav::{Gait, Jump, Navigator, Walker};
use acmotion_scenario::{Runner, Scenario};

use crate::{at, human_in, world_of, yard};

/// Where a jump first stands again when it is run as a scenario, as `acmotion sim` runs it.
pub fn landing(
    world: &World,
    skills: Skills,
    jump: &Jump,
    ms: u32,
    turn: f32,
    dt: f32,
) -> Position {
    let press = |hold| {
        format!(r#"{{"tick": 1, "do": "motion", "command": "WalkForward", "hold": "{hold}"}},"#)
    };
    let keys = match jump.gait {
        Gait::Stand => String::new(),
        Gait::Walk => press("none"),
        _ => press("run"),
    };
    let Skills { run, jump: jump_skill, burden, .. } = skills;
    let (start, extent) = (jump.flight[0].with_heading(jump.heading + turn), ms as f32 / 1000.0);
    let scenario = format!(
        r#"{{"dt": {dt}, "ticks": 600, "bodies": [{{"name": "jumper", "at": "{start}",
            "setup": "0x02000001", "motion_table": "0x09000001",
            "run_skill": {run}, "jump_skill": {jump_skill}, "burden": {burden},
            "script": [{keys} {{"tick": 1, "do": "jump", "extent": {extent}}}]}}]}}"#
    );
    let mut runner = Runner::new(&scenario.parse::<Scenario>().unwrap(), world.clone()).unwrap();
    runner.step().unwrap();
    while !runner.body(0).on_ground() {
        assert!(!runner.is_done(), "it never lands");
        runner.step().unwrap();
    }
    runner.body(0).position()
}

#[test]
fn a_jump_onto_a_platform_hits_at_both_ends_of_its_slack_and_not_far_beyond() {
    let world = world_of(&[yard().with_block([27.0, 18.0, 0.0], [33.0, 22.0, 1.5])]);
    let (skills, target) = (Skills::new(200, 300), at(30.0, 20.0, 1.5));
    let mut navigator = Navigator::new(&world, Walker::HUMAN.with_skills(skills)).unwrap();
    let jump = navigator.jump(at(20.0, 20.0, 0.0), target).unwrap().hits.remove(0);
    assert_eq!((jump.gait, jump.heading), (Gait::Run, 90.0));

    let slack = jump.slack.clone().unwrap();
    let miss = |ms, turn| landing(&world, skills, &jump, ms, turn, 0.05).distance_to(&target);
    let (least, most) = slack.ms.into_inner();
    assert!(least + 20 < most && slack.degrees > 1.0, "{jump:?}");
    for (ms, turn) in [(least, 0.0), (most, 0.0), (jump.ms, slack.degrees)] {
        assert!(miss(ms, turn) <= 0.5);
    }
    for (ms, turn) in [(least - 60, 0.0), (most + 60, 0.0), (jump.ms, slack.degrees + 1.0)] {
        assert!(miss(ms, turn) > 0.5);
    }
}

#[test]
fn a_near_target_takes_either_gait_and_a_far_one_gives_the_nearest_miss() {
    let mut navigator = human_in(yard());
    let mut jump = |y| navigator.jump(at(20.0, 20.0, 0.0), at(20.0, y, 0.0)).unwrap();
    let near = jump(23.95);
    assert!(near.hits.len() == 2 && near.hits[0].miss <= near.hits[1].miss, "{near:?}");
    assert_eq!((jump(20.0).hits[0].gait, near.nearest_miss), (Gait::Stand, None));
    let far = jump(50.0);
    let miss = far.nearest_miss.unwrap();
    assert!(far.hits.is_empty() && miss.gait == Gait::Run && miss.ms > 900 && miss.miss > 15.0);
}

#[test]
fn a_double_burden_forbids_every_jump() {
    let laden = Walker::HUMAN.with_skills(Skills::default().with_burden(2.0));
    let mut navigator = Navigator::new(&world_of(&[yard()]), laden).unwrap();
    let jumps = navigator.jump(at(20.0, 20.0, 0.0), at(20.0, 22.0, 0.0)).unwrap();
    assert!(jumps.hits.is_empty() && jumps.nearest_miss.is_none());
}
