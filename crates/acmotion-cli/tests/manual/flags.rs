//! A command that is shown and cannot be run, for want of game files or a display, still has its flags.

use std::process::Command;

use crate::assert_none;
use crate::pages;

/// What `acmotion WORDS --help` prints, or `None` if there is no such command.
fn help(words: &[&str]) -> Option<String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_acmotion"));
    let done = command.args(words).arg("--help").output().unwrap();
    done.status.success().then(|| String::from_utf8(done.stdout).unwrap())
}

/// The first of the words that the command does not know.
fn unknown<'a>(words: &[&'a str]) -> Option<&'a str> {
    let depth = if words[0] == "route" { words.len().min(2) } else { 1 };
    let Some(help) = help(&words[..depth]) else { return Some(words[depth - 1]) };
    let known: Vec<_> = help.split(|c: char| !c.is_alphanumeric() && c != '-').collect();
    words.iter().copied().find(|word| word.starts_with("--") && !known.contains(word))
}

#[test]
fn commands_and_flags_exist() {
    let mut faults = Vec::new();
    for page in pages::all() {
        for quote in page.spans.iter().chain(page.blocks_in("sh")) {
            for line in quote.text.lines().filter_map(|line| line.strip_prefix("acmotion ")) {
                let words: Vec<_> =
                    line.split_whitespace().take_while(|it| !["#", "|"].contains(it)).collect();
                if words[0] == "play" && !cfg!(feature = "window") {
                    println!("{}: not checked, since this build has no window", quote.place);
                } else if let Some(word) = unknown(&words) {
                    faults.push(format!("{}: `acmotion {line}` has no {word}", quote.place));
                }
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn a_wrong_command_or_flag_is_found() {
    assert_eq!(unknown(&["route", "find", "--jumps"]), None);
    assert_eq!(unknown(&["route", "seek"]), Some("seek"));
    assert_eq!(unknown(&["sim", "--summar"]), Some("--summar"));
}
