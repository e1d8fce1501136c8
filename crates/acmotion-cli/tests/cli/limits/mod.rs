//! Input past each limit in docs/limits.md, under caps on memory and on processor time.

// Elsewhere the cap on data does not count all of the heap.
#![cfg(target_os = "linux")]

mod captures;
mod game_files;
mod texts;

use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};

use tempfile::TempDir;

use crate::support::WORLD;

const KIBIBYTES: u32 = 1_000_000_000 / 1024;
/// Processor time, unlike the clock, does not depend on what else the machine is doing.
const SECONDS: u32 = if cfg!(debug_assertions) { 30 } else { 1 };

/// A folder in which the command runs, with the conformance world as its game files.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        fs::write(self.0.path().join(name), bytes).unwrap();
        self
    }

    /// Adds a file that takes no room on the disk.
    fn with_zeros(self, name: &str, length: u64) -> Self {
        File::create(self.0.path().join(name)).unwrap().set_len(length).unwrap();
        self
    }

    /// How the command ended, and all that it printed.
    fn run(&self, args: &[&str], seconds: u32) -> (ExitStatus, String) {
        let caps = format!("ulimit -c 0 && ulimit -d {KIBIBYTES} && ulimit -t {seconds}");
        let output = Command::new("sh")
            .args(["-c", &format!("{caps} && exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_acmotion")])
            .args(args)
            // Each idle thread spins for a while, and has a stack.
            .envs([("ACMOTION_DAT", WORLD), ("RAYON_NUM_THREADS", "2")])
            .current_dir(&self.0)
            .output()
            .unwrap();
        (output.status, String::from_utf8([output.stderr, output.stdout].concat()).unwrap())
    }

    /// The command must end by itself, with this status, and say `words`.
    #[track_caller]
    fn gives(&self, args: &[&str], status: i32, words: &str) {
        let (ending, said) = self.run(args, SECONDS);
        let is_as_wanted = ending.code() == Some(status) && said.contains(words);
        assert!(is_as_wanted, "wanted {status} and `{words}`, got {ending}: {said:.1000}");
    }
}

#[test]
fn the_cap_on_time_stops_a_long_run() {
    let scenario = r#"{"dt": 1, "ticks": 100000000, "bodies": [{"name": "me", "setup": "0x02000001",
        "at": "42.1N 33.6E", "repeat": 1, "script": [{"tick": 1, "do": "velocity", "to": [0, 0, 5]}]}]}"#;
    let (ending, said) =
        Desk::new().with("a.json", scenario).run(&["sim", "a.json", "--summary"], 1);
    // A crash would be another signal. The soft and the hard cap are one, so either may come first.
    const SIGKILL: i32 = 9;
    const SIGXCPU: i32 = 24;
    assert!(matches!(ending.signal(), Some(SIGKILL | SIGXCPU)), "{ending}: {said}");
}

#[test]
fn the_cap_on_memory_makes_an_error_of_a_file_that_cannot_be_held() {
    Desk::new().with_zeros("a.sql", 1 << 30).gives(&["audit", "a.sql"], 2, "a.sql: out of memory");
}
