//! Reads, judges and corrects a file of content, whatever its format.

use std::fs;
use std::path::Path;

use acmotion_audit::{Content, corrected_copy, judge};

use crate::conformance;

const MOST_JUDGED: usize = 16;

/// A corrected copy must read again, and hold the corrected places.
pub fn audit(extension: &str, bytes: &[u8]) {
    let name = format!("acmotion-fuzz-{}.{extension}", std::process::id());
    let path = std::env::temp_dir().join(name);
    fs::write(&path, bytes).unwrap();
    audit_file(&path);
    fs::remove_file(path).unwrap();
}

fn audit_file(path: &Path) -> Option<()> {
    Content::read(&[path]).ok()?;
    // As written, since a corrected number can change which rows a later statement picks.
    let list = || Content::list_all(&[path], |_, _| {}).0;
    let content = list();
    let placements = Some(content.placements()).filter(|all| all.len() <= MOST_JUDGED)?;
    let world = conformance::world();
    let findings: Vec<_> = placements.iter().map(|it| judge(&world, it).unwrap()).collect();
    fs::write(path, corrected_copy(path, placements, &findings).unwrap()).unwrap();

    let wanted = placements.iter().zip(&findings).map(|(placement, finding)| {
        let position = finding.corrected.unwrap_or(placement.position);
        (position.cell, position.origin)
    });
    let copy = list();
    let found = copy.placements().iter().map(|it| (it.position.cell, it.position.origin));
    assert_eq!(found.collect::<Vec<_>>(), wanted.collect::<Vec<_>>());
    Some(())
}
