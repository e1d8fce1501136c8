//! Finds the files that paths name.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use walkdir::{DirEntry, WalkDir};

use crate::error::Error;

/// The largest file, in MiB. A dump of a whole world is about a fifth of this.
pub(crate) const LARGEST_FILE: u64 = 1024;

/// A file of SQL or JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContentFile {
    /// As it was given, or under the folder that was given.
    pub path: Arc<Path>,
    /// Its path within that folder, or its name alone if it was given itself.
    pub relative: PathBuf,
    /// Its absolute path, with links resolved.
    pub real: PathBuf,
    /// Which of [`Content::placements`](crate::Content::placements) are this file's.
    pub placements: Range<usize>,
}

/// The files in the order given, each once, and those of a folder in the order of their names.
pub(crate) fn find(paths: &[impl AsRef<Path>], errors: &mut Vec<Error>) -> Vec<ContentFile> {
    let mut files = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        if !path.is_dir() {
            let relative = path.file_name().unwrap_or_default().into();
            files.push(ContentFile {
                path: path.into(),
                relative,
                real: real_path(path),
                placements: 0..0,
            });
            continue;
        }
        let before = (files.len(), errors.len());
        walk(path, &mut files, errors);
        if before == (files.len(), errors.len()) {
            errors.push(Error::new(path, None, "the folder holds no .sql or .json file"));
        }
    }
    let mut seen = FxHashSet::default();
    files.retain(|file| seen.insert(file.real.clone().into_os_string()));
    files
}

fn walk(folder: &Path, files: &mut Vec<ContentFile>, errors: &mut Vec<Error>) {
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    // The real path of each folder above the entry. Resolving every file's takes far longer.
    let mut above: Vec<PathBuf> = Vec::new();
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let mut entries = entries.into_iter().filter_entry(is_shown);
    // Links can lead to one folder by more ways than could ever be walked.
    let mut walked = FxHashSet::default();
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                // A link back to a folder above adds no file, so that is no fault.
                let path = error.path().unwrap_or(folder);
                let matters = is_content(path) || path.is_dir();
                errors.extend(
                    error.io_error().filter(|_| matters).map(|e| Error::new(path, None, e)),
                );
                continue;
            }
        };
        above.truncate(entry.depth());
        let real = match above.last() {
            Some(parent) if !entry.path_is_symlink() => parent.join(entry.file_name()),
            _ => real_path(entry.path()),
        };
        if entry.file_type().is_dir() {
            if !walked.insert(real.clone()) {
                entries.skip_current_dir();
            }
            above.push(real);
        } else if entry.file_type().is_file() && is_content(entry.path()) {
            let relative = entry.path().strip_prefix(folder).unwrap_or(entry.path()).into();
            files.push(ContentFile { path: entry.path().into(), relative, real, placements: 0..0 });
        }
    }
}

fn is_content(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("sql") || extension.eq_ignore_ascii_case("json")
}

/// A path that cannot be resolved stays as it is: reading it will say why.
fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// A file that is known only by its name.
pub(crate) fn named(name: &Path) -> ContentFile {
    ContentFile { path: name.into(), relative: name.into(), real: name.into(), placements: 0..0 }
}
