//! Scenarios, locations, content and routes.

use std::fs;
use std::os::unix::fs::symlink;

use super::Desk;

#[track_caller]
fn refuses(command: &[&str], name: &str, text: &str, words: &str) {
    Desk::new().with(name, text).gives(&[command, &[name]].concat(), 2, words);
}

/// So many items, with commas between them.
fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(",")
}

fn zeros(count: usize) -> String {
    format!("[{}0]", "0,".repeat(count - 1))
}

#[test]
fn files_that_are_too_large() {
    let desk = Desk::new().with_zeros("64", (64 << 20) + 1).with_zeros("1024", (1 << 30) + 1);
    // A device, like a pipe, has no length to go by.
    for file in ["64", "/dev/zero"] {
        desk.gives(&["sim", file], 2, "over the limit of 64 MiB");
        desk.gives(&["route", "show", file], 2, "over the limit of 64 MiB");
    }
    desk.gives(&["audit", "1024"], 2, "over the limit of 1024 MiB");
    desk.gives(&["audit", "/dev/zero"], 2, "out of memory");
}

fn scenario(fields_of_body: &str) -> String {
    let body = r#""setup": "0x02000001", "motion_table": "0x09000001", "at": "42.1N 33.6E""#;
    format!(r#"{{"dt": 0.1, "ticks": 1, "bodies": [{{"name": "me", {body}, {fields_of_body}}}]}}"#)
}

fn with_step(step: &str) -> String {
    scenario(&format!(r#""script": [{{"tick": 1, "do": {step}}}]"#))
}

#[test]
fn counts_in_a_scenario() {
    let bodies = format!(r#"{{"dt": 1, "ticks": 1, "bodies": {}}}"#, zeros(100_001));
    let steps = scenario(&format!(r#""script": {}"#, zeros(1_000_001)));
    let actions = with_step(&format!(r#""update_motion", "actions": {}"#, zeros(257)));
    let name = scenario(r#""scale": 1"#).replace("\"me\"", &format!("\"{}\"", "é".repeat(257)));
    for (text, words) in [
        (bodies, "bodies: has over 100000 items"),
        (steps, "script: has over 1000000 items"),
        (actions, "actions: has over 256 items"),
        (name, "at most 256 letters"),
        ("[".repeat(1 << 20), "not JSON"),
    ] {
        refuses(&["sim"], "a.json", &text, words);
    }
}

#[test]
fn numbers_in_a_scenario() {
    let jump = with_step(r#""jump""#);
    for (text, words) in [
        (jump.replace("0.1", "3601"), "at most 3600 seconds"),
        (jump.replace(r#""ticks": 1"#, r#""ticks": 100000001"#), "from 0 to 100000000,"),
        (jump.replace(r#""tick": 1"#, r#""tick": 100000001"#), "from 1 to 100000000,"),
        (scenario(r#""repeat": 100000001"#), "from 1 to 100000000,"),
        (scenario(r#""scale": 1001"#), "from 0.01 to 1000,"),
        (scenario(r#""friction": 1.1"#), "from 0 to 1,"),
        (scenario(r#""burden": 1001"#), "from 0 to 1000,"),
        (scenario(r#""run_skill": 1000001"#), "from 0 to 1000000,"),
        (with_step(r#""jump", "extent": 1.1"#), "from 0 to 1,"),
        (with_step(r#""sweep", "by": [0, 100001, 0]"#), "from -100000 to 100000,"),
        (with_step(r#""turn_to", "heading": 1000001"#), "from -1000000 to 1000000,"),
    ] {
        refuses(&["sim"], "a.json", &text, words);
    }
}

#[test]
fn the_text_of_a_location() {
    // Each of these words makes the search look to the end of the text.
    let longest = format!("{} 42.1N 33.6E", "0x1-".repeat(1021));
    Desk::new().gives(&["where", &longest], 0, "0xA9B40019");
    Desk::new().gives(&["where", &format!("{longest}.")], 2, "over the limit of 4096 bytes");
}

const NAME: &str = "INSERT INTO weenie_properties_string (object_Id, type, value) VALUES (1, 1,";

#[test]
fn sql() {
    let columns = |count| list(count, |n| format!("c{n}"));
    for (text, words) in [
        (format!("INSERT INTO weenie ({}) VALUES", columns(4097)), "over 4096 columns"),
        (
            format!("INSERT INTO weenie SET {}", list(4097, |n| format!("c{n}=1"))),
            "over 4096 columns",
        ),
        (format!("SET {}", list(100_001, |n| format!("@v{n}=1"))), "over 100000 variables"),
        (format!("{NAME} {}", "(".repeat(1 << 20)), "the file ends"),
    ] {
        refuses(&["audit"], "a.sql", &text, words);
    }
}

#[test]
fn rows_in_a_file() {
    let text = format!("INSERT INTO weenie (class_Id) VALUES {}(1)", "(1),".repeat(3_000_000));
    refuses(&["audit"], "a.sql", &text, "over 3000000 rows");
}

#[test]
fn a_long_variable_is_not_worked_out() {
    let text = format!("SET @a = '{}'; {NAME} @a)", "x".repeat(4097));
    Desk::new().with("a.sql", text).gives(&["audit", "a.sql", "--strict"], 1, "work out `@a`");
}

#[test]
fn json_content() {
    for (text, words) in [
        (zeros(1_000_001), "this list has over 1000000 items"),
        (format!("{{{}}}", list(100_001, |n| format!("\"{n}\":0"))), "over 100000 fields"),
        ("[".repeat(1 << 20), "the file ends"),
    ] {
        refuses(&["audit"], "a.json", &text, words);
    }
}

#[test]
fn a_folder_that_a_billion_chains_of_links_lead_to_is_read_once() {
    let desk = Desk::new();
    let folder = |level: u32| desk.0.path().join(level.to_string());
    (0..=30).for_each(|level| fs::create_dir(folder(level)).unwrap());
    for (level, link) in (0..30).flat_map(|level| [(level, "a"), (level, "b")]) {
        symlink(folder(level + 1), folder(level).join(link)).unwrap();
    }
    desk.with("30/a.sql", "INSRT").gives(&["audit", "0"], 2, "found `INSRT`");
}

#[test]
fn nodes_and_routes_in_a_file() {
    let nav = |count: usize| format!("uTank2 NAV 1.2\n1\n{count}\n{}", "0\n".repeat(5 * count));
    for (name, text) in [
        ("a.nav", nav(100_001)),
        ("a.met", format!("1\nCondAct\n{}", nav(50_001).repeat(2))),
        ("a.met", format!("1\nCondAct\n{}", nav(0).repeat(100_001))),
        ("a.af", format!("NAV: a once\n{}", "pnt 0 0 0\n".repeat(100_001))),
        ("a.af", "NAV: a once\n".repeat(100_001)),
    ] {
        refuses(&["route", "show"], name, &text, "at most 100000 nodes, and as many routes");
    }
}
