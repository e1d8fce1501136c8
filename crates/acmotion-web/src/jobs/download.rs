//! Files that a report offers.

use std::io::{Cursor, Write};

use anyhow::Result;
use serde::Serialize;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// A file to save.
#[derive(Clone, Debug, Serialize)]
pub struct Download {
    /// The words on its button.
    pub label: String,
    /// Its name, with no folder.
    pub name: String,
    /// The whole file.
    #[serde(skip)]
    pub bytes: Vec<u8>,
}

impl Download {
    pub(super) fn new(label: impl Into<String>, name: &str, bytes: Vec<u8>) -> Self {
        Self { label: label.into(), name: name.rsplit('/').next().unwrap_or(name).into(), bytes }
    }

    /// The corrected copy of a file, or a zip of several, each under its path in the drop.
    pub(super) fn corrected(mut copies: Vec<(&str, Vec<u8>)>) -> Result<Option<Self>> {
        if copies.len() <= 1 {
            return Ok(copies.pop().map(|(name, bytes)| Self::new("Corrected file", name, bytes)));
        }
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in &copies {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        let label = format!("{} corrected files", copies.len());
        Ok(Some(Self::new(label, "corrected.zip", zip.finish()?.into_inner())))
    }
}
