//! Runs the command, and makes game files for it.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const WORLD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/conformance/world");

pub fn acmotion(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_acmotion"));
    command.args(args);
    command
}

/// The exit status, standard output and standard error.
fn outcome(command: &mut Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

/// Runs it with `ACMOTION_DAT` set to `folder`.
pub fn run_with(folder: impl AsRef<std::ffi::OsStr>, args: &[&str]) -> (i32, String, String) {
    outcome(acmotion(args).env("ACMOTION_DAT", folder))
}

pub fn run_in(folder: &Path, args: &[&str]) -> (i32, String, String) {
    outcome(acmotion(args).current_dir(folder))
}

/// The exit status when nobody reads the output, as after `head`.
pub fn status_unread(command: &mut Command) -> Option<i32> {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    command.stdout(writer).stderr(Stdio::null()).status().unwrap().code()
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A copy of the world in which the record `id` counts more of something than it holds.
pub fn world_with_damaged(id: u32) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in ["client_portal.dat", "client_cell_1.dat"] {
        let path = format!("{WORLD}/{name}");
        let mut bytes = fs::read(&path).unwrap();
        if let Some(entry) = acmotion_dat::DatFile::open(&path).unwrap().entry(id).unwrap() {
            bytes[entry.offset as usize + 12..][..8].fill(0x7F);
        }
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}
