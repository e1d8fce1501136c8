//! Motions' names, the skill formulas and steering's flags.

use acmotion::{Motion, MoveParams, Skills};

use crate::puppet::assert_near;

#[test]
fn every_motion_reads_back_from_its_name_its_id_and_its_index() {
    assert_eq!(Motion::all().count(), 412);
    for motion in Motion::all() {
        let name = motion.name().unwrap();
        for text in [name.to_owned(), name.to_lowercase(), format!(" 0x{:08x} ", motion.0)] {
            assert_eq!(text.parse::<Motion>().unwrap(), motion);
        }
        assert_eq!(Motion::from_index(motion.index()), Some(motion));
    }
    assert_eq!(Motion::from_index(0x132).unwrap().to_string(), "MagicPowerUp08Purple");
}

#[test]
fn three_motions_have_a_second_name() {
    for (name, index) in [("CombatEat", 0x110), ("combatdrink", 0x111), ("AI_TelegraphCast", 0x19B)]
    {
        assert_eq!(name.parse::<Motion>().ok(), Motion::from_index(index));
    }
}

#[test]
fn an_unknown_motion_prints_as_hex_and_an_unknown_name_is_an_error() {
    assert_eq!(Motion(0x4100_0007).to_string(), "0x41000007");
    assert_eq!(Motion::from_index(412), None);
    for text in ["", "Sprint", "0x", "0x+7", "0x100000000", "7"] {
        assert!(text.parse::<Motion>().unwrap_err().to_string().contains(&format!("{text:?}")));
    }
}

#[test]
fn the_run_rate_follows_the_skill_and_the_burden() {
    for (skill, rate) in [(0, 1.0), (100, 1.916_667), (200, 2.375), (300, 2.65)] {
        assert_near(Skills::new(skill, 0).run_rate(), rate);
    }
    assert_near(Skills::new(200, 0).with_burden(1.5).run_rate(), 1.6875);
    assert_near(Skills::new(200, 0).with_burden(7.0).run_rate(), 1.0);
    assert_near(Skills::new(200, 0).with_run_rate(1.41).run_rate(), 1.41);
}

#[test]
fn only_a_skill_of_exactly_800_runs_at_four_and_a_half() {
    assert_near(Skills::new(800, 0).run_rate(), 4.5);
    assert_near(Skills::new(801, 0).run_rate(), 3.200_549);
}

#[test]
fn a_jump_follows_the_skill_and_the_extent() {
    for (skill, height, speed) in
        [(0, 0.35, 2.619_16), (100, 1.635_714, 5.662_155), (200, 3.01, 7.680_885)]
    {
        assert_near(Skills::new(0, skill).jump_height(1.0), height);
        assert_near(Skills::new(0, skill).jump_speed(1.0), speed);
    }
    assert_near(Skills::new(0, 200).with_burden(1.5).jump_height(0.5), 3.01 / 4.0);
    assert_eq!(Skills::new(0, 200).jump_speed(0.0), 0.0);
}

#[test]
fn the_default_parameters_are_retails() {
    let params = MoveParams::default();
    assert_eq!((params.flags(), params.distance, params.run_beyond), (0x1_EE0F, 0.6, 15.0));
    assert!(!params.can_charge);
    assert_eq!(MoveParams::from_flags(0x1_EFDF, 90.0).flags(), 0x1_EFDF);
}
