//! The capture that `decode` and `replay` read.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use acmotion_net::{Capture, Captured, Entry, ObjectId, Warning};
use anyhow::{Context, Result, bail};

use crate::output;

/// An open capture. Its warnings go to standard error as they are met.
pub struct CaptureInput {
    /// The file's name, fit to print.
    pub name: String,
    /// Whether more may still arrive, as from a running `tcpdump`.
    pub is_live: bool,
    /// Whether damage kept a part of the file from being read.
    pub is_damaged: bool,
    capture: Capture<Box<dyn Read>>,
}

impl CaptureInput {
    /// Opens a file, or standard input for `-` or no path.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let (name, is_live, reader): (_, _, Box<dyn Read>) = match path {
            Some(path) if path != "-" => {
                let name = acmotion_text::printable(path.display()).to_string();
                let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
                let kind = file.metadata().with_context(|| format!("cannot read {name}"))?;
                if kind.is_dir() {
                    bail!("{name} is a folder: name a pcap or pcapng file");
                }
                (name, !kind.is_file(), Box::new(file))
            }
            _ if io::stdin().is_terminal() => bail!("name a capture file, or pipe one in"),
            _ => ("standard input".into(), true, Box::new(io::stdin())),
        };
        let capture = Capture::new(reader).with_context(|| format!("cannot read {name}"))?;
        Ok(Self { name, is_live, is_damaged: false, capture })
    }

    /// The next message, or `None` at the end.
    pub fn next_message(&mut self) -> Result<Option<Captured>> {
        while let Some(entry) = self.capture.next() {
            match entry.with_context(|| format!("cannot read {}", self.name))? {
                Entry::Message(message) => return Ok(Some(message)),
                Entry::Warning(warning) => {
                    self.is_damaged |= matches!(warning, Warning::Damaged { .. });
                    output::note(format_args!("warning: {}: {warning}", self.name));
                }
            }
        }
        Ok(None)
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

/// Reads an object id for `clap`.
pub fn object_id(text: &str) -> Result<ObjectId, &'static str> {
    text.parse().map_err(|_| "an object id is hex, such as 0x50000001, or decimal")
}
