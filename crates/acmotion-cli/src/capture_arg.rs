//! The capture that `decode` and `replay` read.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::ops::RangeInclusive;
use std::path::Path;

use acmotion_net::{Capture, Captured, Entry, Error, ObjectId, Warning};
use anyhow::{Context, Result, bail, ensure};

use crate::output;

/// An open capture. Its warnings go to standard error as they are met.
pub struct CaptureInput<'a> {
    /// The file's name, fit to print.
    pub name: String,
    /// Whether damage kept a part of the file from being read.
    pub is_damaged: bool,
    /// Whether it came with others, or in a folder or a zip, so that results must name it.
    pub is_one_of_many: bool,
    capture: Capture<Announced<'a>>,
}

impl<'a> CaptureInput<'a> {
    /// Opens a file, or standard input for `-` or no path. It calls `before_waiting` before each
    /// read, which on a pipe may take long.
    pub fn open(
        path: Option<&Path>,
        before_waiting: impl FnMut() -> io::Result<()> + 'a,
    ) -> Result<Self> {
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
        Self::new(name, reader, before_waiting)
    }

    pub fn new(
        name: String,
        reader: impl Read + 'a,
        before_waiting: impl FnMut() -> io::Result<()> + 'a,
    ) -> Result<Self> {
        let reader =
            Announced { reader: Box::new(reader), before_waiting: Box::new(before_waiting) };
        let capture = Capture::new(reader).with_context(|| name.clone())?;
        Ok(Self { name, is_damaged: false, is_one_of_many: false, capture })
    }

    /// The next message, or `None` at the end.
    pub fn next_message(&mut self) -> Result<Option<Captured>> {
        while let Some(entry) = self.capture.next() {
            // Unwrapped, so that `main` can recognise a closed pipe.
            let entry = entry.map_err(|error| match error {
                Error::Io(error) => anyhow::Error::new(error),
                other => other.into(),
            });
            match entry.with_context(|| format!("stopped in {}", self.name))? {
                Entry::Message(message) => return Ok(Some(message)),
                Entry::Warning(warning) => {
                    self.is_damaged |= matches!(warning, Warning::Damaged { .. });
                    output::note(format_args!("warning: {}: {warning}", self.name));
                }
            }
        }
        Ok(None)
    }

    /// The name that its results carry.
    pub fn label(&self) -> Option<&str> {
        self.is_one_of_many.then_some(&self.name)
    }

    /// Says what a capture with no movement messages holds instead.
    pub fn why_empty(&self) -> String {
        let (all, game) = (self.capture.packet_count(), self.capture.game_packet_count());
        format!(
            "{} has no movement messages: {game} of its {all} packets are the game's",
            self.name
        )
    }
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
