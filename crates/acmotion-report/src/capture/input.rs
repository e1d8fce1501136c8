//! One capture, read message by message.

use std::io::Read;

use acmotion_net::{Capture, Captured, Entry, Error, Warning};
use anyhow::{Context, Result, ensure};

use crate::Frontend;

/// Days of play. They are all held in memory, at under 200 bytes each.
const MAX_MESSAGES: usize = 1_000_000;

/// An open capture.
pub struct Input<'a> {
    /// The file's name, fit to print.
    pub name: String,
    /// Whether damage kept a part of the file from being read.
    pub is_damaged: bool,
    /// Whether it came with others, or in a folder or a zip, so that results must name it.
    pub is_one_of_many: bool,
    capture: Capture<Box<dyn Read + 'a>>,
    warn: Box<dyn FnMut(String) + 'a>,
}

impl<'a> Input<'a> {
    /// Reads the header. `warn` is given each warning as it is met.
    pub fn new(
        name: String,
        reader: impl Read + 'a,
        warn: impl FnMut(String) + 'a,
    ) -> Result<Self> {
        let reader: Box<dyn Read> = Box::new(reader);
        let capture = Capture::new(reader).with_context(|| name.clone())?;
        Ok(Self { name, is_damaged: false, is_one_of_many: false, capture, warn: Box::new(warn) })
    }

    /// The next message, or `None` at the end.
    pub fn next_message(&mut self) -> Result<Option<Captured>> {
        while let Some(entry) = self.capture.next() {
            // Unwrapped, so that the command can recognise a closed pipe.
            let entry = entry.map_err(|error| match error {
                Error::Io(error) => anyhow::Error::new(error),
                other => other.into(),
            });
            match entry.with_context(|| format!("stopped in {}", self.name))? {
                Entry::Message(message) => return Ok(Some(message)),
                Entry::Warning(warning) => {
                    self.is_damaged |= matches!(warning, Warning::Damaged { .. });
                    (self.warn)(format!("{}: {warning}", self.name));
                }
            }
        }
        Ok(None)
    }

    /// Reads a message, and adds it to `messages` unless it is later than `until`. False at the end.
    pub fn gather(
        &mut self,
        messages: &mut Vec<Captured>,
        until: f64,
        frontend: Frontend,
    ) -> Result<bool> {
        let Some(found) = self.next_message()? else { return Ok(false) };
        if found.time <= until {
            let (name, or) = (&self.name, frontend.says(", or use `replay --to`", ""));
            ensure!(
                messages.len() < MAX_MESSAGES,
                "{name} has over a million messages: split it{or}"
            );
            messages.push(found);
        }
        Ok(true)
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
