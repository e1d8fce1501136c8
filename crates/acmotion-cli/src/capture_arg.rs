//! The capture that `decode` and `replay` read.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::ops::RangeInclusive;
use std::path::Path;

use acmotion_net::{Captured, ObjectId};
use acmotion_report::Frontend;
use acmotion_report::capture::Input;
use anyhow::{Context, Result, bail, ensure};

use crate::output;

/// Opens a file, or standard input for `-` or no path. It calls `before_waiting` before each read,
/// which on a pipe may take long.
pub fn open<'a>(
    path: Option<&Path>,
    before_waiting: impl FnMut() -> io::Result<()> + 'a,
) -> Result<Input<'a>> {
    let (name, reader): (_, Box<dyn Read>) = match path {
        Some(path) if path != "-" => {
            let name = acmotion_text::printable(path.display()).to_string();
            ensure!(!path.is_dir(), "{name} is a folder: name a pcap or pcapng file");
            let file = File::open(path).with_context(|| name.clone())?;
            (name, Box::new(file))
        }
        _ if io::stdin().is_terminal() => bail!("name a capture file, or pipe one in"),
        _ => ("standard input".into(), Box::new(io::stdin())),
    };
    read(name, reader, before_waiting)
}

/// The capture's warnings go to standard error as they are met.
pub fn read<'a>(
    name: String,
    reader: impl Read + 'a,
    before_waiting: impl FnMut() -> io::Result<()> + 'a,
) -> Result<Input<'a>> {
    let reader = Announced { reader: Box::new(reader), before_waiting: Box::new(before_waiting) };
    Input::new(name, reader, |warning| output::warn_of([warning]))
}

/// All of a capture's messages up to a time.
pub fn messages(input: &mut Input, until: f64) -> Result<Vec<Captured>> {
    let mut messages = Vec::new();
    while input.gather(&mut messages, until, Frontend::Command)? {}
    Ok(messages)
}

struct Announced<'a> {
    reader: Box<dyn Read + 'a>,
    before_waiting: Box<dyn FnMut() -> io::Result<()> + 'a>,
}

impl Read for Announced<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        (self.before_waiting)()?;
        self.reader.read(into)
    }
}

/// Reads an object id for `clap`.
pub fn object_id(text: &str) -> Result<ObjectId, &'static str> {
    text.parse().map_err(|_| "an object id is hex, such as 0x50000001, or decimal")
}

/// Reads a time into a capture for `clap`.
pub fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|it: &f64| it.is_finite()).ok_or("give seconds, such as 12.5")
}

/// The times that `--from` and `--to` leave.
pub fn span(from: Option<f64>, to: Option<f64>) -> Result<RangeInclusive<f64>> {
    let (from, to) = (from.unwrap_or(f64::MIN), to.unwrap_or(f64::MAX));
    ensure!(from <= to, "--from {from} is after --to {to}");
    Ok(from..=to)
}
