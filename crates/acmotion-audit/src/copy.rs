//! Makes a copy of a file in which only some numbers differ.

use std::path::Path;

use crate::error::{Error, Result};
use crate::files::LARGEST_FILE;
use crate::finding::Finding;
use crate::placement::Placement;
use crate::sheet::fingerprint;

/// The bytes of the file at `path`, with each corrected place written in. `placements` are all of
/// that file's, in order, and `findings` theirs.
///
/// Only the cell, x, y and z that differ are changed: comments, layout, line ends and encoding stay
/// as they are. It fails if the file has changed since it was read.
pub fn corrected_copy(
    path: &Path,
    placements: &[Placement],
    findings: &[Finding],
) -> Result<Vec<u8>> {
    let bytes = acmotion_text::read_bytes(path, LARGEST_FILE);
    let bytes = bytes.map_err(|cause| Error::new(path, None, cause))?;
    corrected_bytes(path, &bytes, placements, findings)
}

/// As [`corrected_copy`], from the file's `bytes`. Errors call it `path`.
pub fn corrected_bytes(
    path: &Path,
    bytes: &[u8],
    placements: &[Placement],
    findings: &[Finding],
) -> Result<Vec<u8>> {
    let text = acmotion_text::decode(bytes.to_vec());
    let text = text.map_err(|cause| Error::new(path, None, cause))?.text;
    let own = fingerprint(&text);
    if placements.iter().any(|placement| placement.written.fingerprint != own) {
        return Err(Error::new(path, None, "the file has changed since it was audited"));
    }

    let mut edits = Vec::new();
    for (Placement { position, written, .. }, finding) in placements.iter().zip(findings) {
        let (Some(new), Some(spans)) = (finding.corrected, written.spans.clone()) else { continue };
        let [cell, x, y, z] = spans.map(|span| span.start as usize..span.end as usize);
        if new.cell != position.cell {
            edits.push((cell.clone(), spell_like(&text[cell], new.cell.0)));
        }
        let numbers =
            <[f32; 3]>::from(position.origin).into_iter().zip(<[f32; 3]>::from(new.origin));
        for (span, (old, new)) in [x, y, z].into_iter().zip(numbers) {
            if old != new {
                // Adding zero turns -0 into 0.
                edits.push((span.clone(), quote_like(&text[span], (new + 0.0).to_string())));
            }
        }
    }
    edits.sort_by_key(|(span, _)| span.start);
    acmotion_text::splice(bytes, &edits)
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
