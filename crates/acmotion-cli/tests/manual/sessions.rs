//! Each command of a `console` block is run, and must print what the page shows.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::assert_none;
use crate::pages::{self, Page, root};

/// How a page runs the command before it is installed.
const CARGO_RUN: &str = "cargo run -p acmotion-cli --no-default-features -- ";

struct Step {
    place: String,
    line: String,
    shown: Vec<String>,
}

/// What a command line runs, with its arguments.
enum Program {
    Acmotion(Vec<String>),
    Example { package: String, name: String },
}

fn steps(page: &Page) -> Vec<Step> {
    let mut steps = Vec::new();
    for block in page.blocks_in("console") {
        assert!(block.text.starts_with("$ "), "{}: output with no command", block.place);
        for line in block.text.lines() {
            match line.strip_prefix("$ ") {
                Some(line) => {
                    steps.push(Step {
                        place: block.place.clone(),
                        line: line.into(),
                        shown: vec![],
                    });
                }
                None => steps.last_mut().unwrap().shown.push(line.into()),
            }
        }
    }
    steps
}

impl Step {
    fn program(&self) -> Program {
        let words = shlex::split(&self.line.replace(CARGO_RUN, "acmotion ")).unwrap();
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["acmotion", ..] => Program::Acmotion(words[1..].to_vec()),
            ["cargo", "run", "-p", package, "--example", name] => {
                Program::Example { package: package.into(), name: name.into() }
            }
            _ => panic!(
                "{}: `{}` cannot be run here: put it in an `sh` block",
                self.place, self.line
            ),
        }
    }

    /// Runs it in `folder`, and says what differs from the page.
    fn fault(&self, command: &mut Command, folder: &Path) -> Option<String> {
        // One pipe keeps the two streams in the order of a terminal.
        let (mut reader, writer) = io::pipe().unwrap();
        command.current_dir(folder).env_remove("ACMOTION_DAT");
        let mut child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        command.stdout(io::stdout()).stderr(io::stderr()); // drops our ends of the pipe
        let mut printed = String::new();
        reader.read_to_string(&mut printed).unwrap();
        let status = child.wait().unwrap();

        let printed = printed.replace(std::path::MAIN_SEPARATOR, "/");
        let lines: Vec<_> = printed.lines().map(str::trim_end).collect();
        let shown: Vec<_> = self.shown.iter().map(String::as_str).collect();
        let shows_error = shown.iter().any(|line| line.starts_with("error: "));
        let is_status_right = match status.code() {
            Some(0 | 1) => !shows_error,
            code => code == Some(2) && shows_error,
        };
        let head = lines[..lines.len().min(40)].join("\n");
        (!is_status_right || !shows(&shown, &lines)).then(|| {
            format!("{}: `{}` ends with {status}, and prints:\n{head}", self.place, self.line)
        })
    }
}

/// Whether `shown` is `printed`. A line `...` stands for any lines, and a last `…` for the rest of one.
fn shows(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        ([], _) => printed.is_empty(),
        ([gap, rest @ ..], _) if gap.trim() == "..." => {
            (0..=printed.len()).any(|skipped| shows(rest, &printed[skipped..]))
        }
        ([line, shown @ ..], [first, printed @ ..]) => {
            let is_same = line.strip_suffix('…').map_or(line == first, |it| first.starts_with(it));
            is_same && shows(shown, printed)
        }
        (_, []) => false,
    }
}

/// A folder that is like a checkout, as far as the arguments go, and that commands may write to.
fn copy_inputs(arguments: &[String], folder: &Path) {
    let is_input = |it: &&String| it.contains('/') && root().join(it).exists();
    for file in arguments.iter().filter(is_input).flat_map(|it| pages::files_in(it)) {
        let copy = folder.join(file.strip_prefix(root()).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
}

/// Builds examples, and gives each one's file. Both go by package and name.
fn build(examples: &[&(String, String)]) -> HashMap<(String, String), PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root()).args(["build", "--message-format=json-render-diagnostics"]);
    // With the whole workspace's features, `cargo test --workspace` has left nothing to build.
    match cfg!(feature = "window") {
        true => cargo.arg("--workspace"),
        false => cargo.args(examples.iter().map(|(package, _)| format!("--package={package}"))),
    };
    cargo.args(examples.iter().map(|(_, name)| format!("--example={name}")));
    let done = cargo.output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    let example = |line: &str| {
        let built: Value = serde_json::from_str(line).unwrap();
        let package =
            Path::new(built["manifest_path"].as_str()?).parent()?.file_name()?.to_str()?;
        let name = built["target"]["name"].as_str()?;
        Some(((package.into(), name.into()), built["executable"].as_str()?.into()))
    };
    String::from_utf8(done.stdout).unwrap().lines().filter_map(example).collect()
}

#[test]
fn commands_print_what_is_shown() {
    let mut faults = Vec::new();
    for page in pages::all() {
        // A page's later commands may read what its earlier ones wrote.
        let folder = tempfile::tempdir().unwrap();
        for step in steps(&page) {
            let Program::Acmotion(arguments) = step.program() else { continue };
            copy_inputs(&arguments, folder.path());
            let mut command = Command::new(env!("CARGO_BIN_EXE_acmotion"));
            faults.extend(step.fault(command.args(arguments), folder.path()));
        }
    }
    assert_none(&faults);
}

#[test]
fn programs_print_what_is_shown() {
    let with_example = |step: Step| match step.program() {
        Program::Example { package, name } => Some((step, (package, name))),
        Program::Acmotion(_) => None,
    };
    let runs: Vec<_> = pages::all().iter().flat_map(steps).filter_map(with_example).collect();
    let files = build(&runs.iter().map(|(_, example)| example).collect::<Vec<_>>());
    let mut faults = Vec::new();
    for (step, example) in &runs {
        let file = files.get(example).unwrap_or_else(|| panic!("{}: no {example:?}", step.place));
        faults.extend(step.fault(&mut Command::new(file), tempfile::tempdir().unwrap().path()));
    }
    assert_none(&faults);
}

#[test]
fn each_users_page_opens_with_an_example_that_is_run() {
    for name in ["clients", "servers", "bots", "content", "captures", "animation"] {
        let page = Page::read(root().join(format!("docs/{name}.md")));
        assert!(page.blocks.iter().take(2).any(|(language, _)| language == "console"), "{name}");
    }
}

#[test]
fn output_may_be_cut_only_where_the_page_says_so() {
    let printed = ["one", "two", "three"];
    assert!(shows(&printed, &printed));
    assert!(shows(&["one", "...", "th…"], &printed));
    assert!(!shows(&["one", "two"], &printed));
    assert!(!shows(&["one", "three"], &printed));
    assert!(!shows(&["...", "two", "one"], &printed));
    assert!(!shows(&["one", "two", "th"], &printed));
}
