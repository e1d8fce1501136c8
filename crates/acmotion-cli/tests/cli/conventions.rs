//! What all commands do alike.

use crate::support::{WORLD, acmotion, run_in, run_with, status_unread, world_with_damaged};

const NEAR: &str = "0xA9B40019 [84 12 100.005]";
const FAR: &str = "0xA9B40019 [84 15 100.005]";

#[test]
fn a_damaged_record_gives_status_1_even_if_nobody_reads_the_output() {
    let damaged = world_with_damaged(0x0100_0045);
    let commands: [&[&str]; 4] = [
        &["verify"],
        &["where", NEAR],
        &["route", "find", NEAR, FAR],
        &["route", "jump", NEAR, FAR],
    ];
    for args in commands {
        assert_eq!(run_with(WORLD, args).0, 0, "{args:?}");
        let (status, out, err) = run_with(damaged.path(), args);
        assert!(status == 1 && (out + &err).contains("record 0x01000045"), "{args:?}: {err}");
        assert_eq!(status_unread(acmotion(args).env("ACMOTION_DAT", damaged.path())), Some(1));
    }
}

#[test]
fn an_output_in_no_folder_is_refused_before_the_work_and_its_name_stays_text() {
    for (flag, file) in [("--out", "no\x1b[2J/a.nav"), ("--plot", "no\x1b[2J/a.png")] {
        let (status, out, err) = run_with(WORLD, &["route", "find", NEAR, FAR, flag, file]);
        assert_eq!((status, &*out), (2, ""));
        assert_eq!(err, format!("error: {flag}: there is no folder no\\u{{1b}}[2J\n"));
    }
}

#[test]
fn a_command_says_on_standard_error_which_file_it_wrote() {
    let folder = tempfile::tempdir().unwrap();
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");
    let (wall, capture) = (format!("{examples}/wall.json"), format!("{examples}/garden.pcap"));
    let near = "0xA9B40023 [106 66 50]";
    for (args, said) in [
        (&["map", "A9B4", "--out", "a.png"][..], "Drew a.png."),
        (&["route", "find", "start", near, "--out", "a.nav"], "saved the route as a.nav"),
        (&["route", "jump", "start", near, "--out", "a.af"], "saved the route as a.af"),
        (&["route", "check", "a.nav", "--plot", "b.png"], "Drew b.png."),
        (&["replay", &capture, "--plot", "c.png"], "Drew c.png."),
        (&["sim", &wall, "--save-state", "a.state"], "saved the state as a.state"),
    ] {
        let (_, out, err) = run_in(folder.path(), &[args, &["--dat", "demo"]].concat());
        assert!(err.lines().any(|line| line == said) && !out.contains(said), "{args:?}: {err}");
    }
}
