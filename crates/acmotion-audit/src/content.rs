use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::files::{self, ContentFile};
use crate::placement::{Figure, Placement, PlacementKind};
use crate::sheet::{Lines, Sheet};
use crate::weenie::Weenie;

/// Every spawn and portal drop in some files, each with the name and body of its weenie.
///
/// A file is ACE's SQL or GDLE's or Lifestoned's JSON, in UTF-8, UTF-16 or Windows-1252, and up to
/// 1 GiB. A folder stands for every `.sql` and `.json` file under it that is not hidden. A weenie
/// may be in any of the files; where two define it, the later one counts.
#[derive(Clone, Debug, Default)]
pub struct Content {
    files: Vec<ContentFile>,
    placements: Vec<Placement>,
    skipped: Vec<Error>,
}

/// What one file adds.
struct Part {
    placements: Vec<Placement>,
    weenies: Vec<(u32, Weenie)>,
    skipped: Vec<Error>,
}

impl Content {
    /// Reads files and folders, on all cores. It fails if any file is broken.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let (content, errors) = Self::read_all(paths, |_, _| {});
        errors.into_iter().next().map_or(Ok(content), Err)
    }

    /// Reads the files that are sound, and says what is wrong with each of the others.
    /// After each file, `progress` is told how many are done and how many there are.
    pub fn read_all(
        paths: &[impl AsRef<Path>],
        progress: impl Fn(usize, usize) + Sync,
    ) -> (Self, Vec<Error>) {
        let mut errors = Vec::new();
        let files = files::find(paths, &mut errors);
        let done = AtomicUsize::new(0);
        let parts: Vec<Result<Part>> = files
            .par_iter()
            .map(read_part)
            .inspect(|_| progress(done.fetch_add(1, Ordering::Relaxed) + 1, files.len()))
            .collect();

        let mut content = Self::default();
        let mut weenies: FxHashMap<u32, Weenie> = FxHashMap::default();
        for (file, part) in files.into_iter().zip(parts) {
            match part {
                Err(error) => errors.push(error),
                Ok(part) => {
                    let start = content.placements.len();
                    content.placements.extend(part.placements);
                    content
                        .files
                        .push(ContentFile { placements: start..content.placements.len(), ..file });
                    content.skipped.extend(part.skipped);
                    for (wcid, weenie) in part.weenies {
                        weenies.entry(wcid).or_default().update(weenie);
                    }
                }
            }
        }
        for placement in &mut content.placements {
            let weenie = weenies.get(&placement.wcid);
            placement.name = weenie.and_then(|weenie| weenie.name.clone());
            placement.body = match placement.kind {
                PlacementKind::Spawn => weenie.and_then(Weenie::figure),
                PlacementKind::Drop => Some(Figure::PLAYER),
            };
        }
        (content, errors)
    }

    /// The files that were read, in order.
    pub fn files(&self) -> &[ContentFile] {
        &self.files
    }

    /// In the order of the files and their rows.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// What is valid but was not read, and may hold content: rows that a query makes, stored
    /// routines, JSON of another shape, and empty files.
    pub fn skipped(&self) -> &[Error] {
        &self.skipped
    }
}

fn read_part(file: &ContentFile) -> Result<Part> {
    let text = files::read(&file.path)?.text;
    let sheet = Sheet::parse(&file.path, &text)?;
    let mut lines = Lines::new(&text);
    let placements = sheet.rows.iter().map(|row| Placement {
        file: file.path.clone(),
        line: lines.at(row.spans[0].start),
        kind: row.kind,
        guid: row.guid,
        wcid: row.wcid,
        name: None,
        position: row.position,
        body: None,
    });
    let placements = placements.collect();
    let skipped = sheet.skipped.into_iter();
    let skipped = skipped.map(|flaw| Error::new(&file.path, Some(lines.at(flaw.at)), flaw.cause));
    Ok(Part {
        placements,
        weenies: sheet.weenies.into_iter().collect(),
        skipped: skipped.collect(),
    })
}
