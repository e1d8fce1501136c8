//! Makes a copy of a file in which only some numbers differ.

use std::path::Path;

use crate::error::{Error, Result};
use crate::files;
use crate::finding::Finding;
use crate::placement::Placement;
use crate::sheet::Sheet;

/// The bytes of the file at `path`, with each corrected place written in. `placements` are all of
/// that file's, in order, and `findings` theirs.
///
/// Only the cell, x, y and z that differ are changed: comments, layout, line ends and encoding stay
/// as they are. It fails if the file no longer holds these placements.
pub fn corrected_copy(
    path: &Path,
    placements: &[Placement],
    findings: &[Finding],
) -> Result<Vec<u8>> {
    let bytes = std::fs::read(path).map_err(|error| Error::new(path, None, error))?;
    let file = files::read(path)?;
    let rows = Sheet::parse(path, &file.text)?.rows;
    let written = placements.iter().map(|placement| (placement.wcid, placement.position));
    if !rows.iter().map(|row| (row.wcid, row.position)).eq(written) {
        return Err(Error::new(path, None, "the file has changed since it was audited"));
    }

    let mut edits = Vec::new();
    for (row, finding) in rows.into_iter().zip(findings) {
        let Some(new) = finding.corrected else { continue };
        let [cell, x, y, z] = row.spans;
        if new.cell != row.position.cell {
            edits.push((spell_like(&file.text[cell.clone()], new.cell.0), cell));
        }
        let numbers =
            <[f32; 3]>::from(row.position.origin).into_iter().zip(<[f32; 3]>::from(new.origin));
        for (span, (old, new)) in [x, y, z].into_iter().zip(numbers) {
            if old != new {
                // Adding zero turns -0 into 0.
                edits.push((quote_like(&file.text[span.clone()], (new + 0.0).to_string()), span));
            }
        }
    }
    edits.sort_by_key(|(_, span)| span.start);

    let edits: Vec<_> = edits.into_iter().map(|(text, span)| (span, text)).collect();
    acmotion_text::splice(&bytes, &edits)
        .ok_or_else(|| Error::new(path, None, "its encoding cannot be kept"))
}

/// Writes an id as the one that it replaces was written.
fn spell_like(old: &str, id: u32) -> String {
    let number = match old.strip_prefix("0x") {
        Some(digits) if digits.contains(char::is_lowercase) => format!("0x{id:08x}"),
        Some(_) => format!("0x{id:08X}"),
        None if old.starts_with('-') => id.cast_signed().to_string(),
        None => id.to_string(),
    };
    quote_like(old, number)
}

fn quote_like(old: &str, number: String) -> String {
    match old.chars().next() {
        Some(quote @ ('\'' | '"')) => format!("{quote}{number}{quote}"),
        _ => number,
    }
}
