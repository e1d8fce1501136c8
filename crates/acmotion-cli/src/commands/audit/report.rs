//! What an audit found in the files that it was asked about.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use acmotion_audit::{Content, ContentFile, Finding, Placement, Verdict, Warning};

pub struct Report<'a> {
    pub content: &'a Content,
    /// Without those that are only the base.
    pub files: Vec<&'a ContentFile>,
    /// For all of the content's placements. Empty if there are no game files.
    pub findings: Vec<Finding>,
    pub warnings: Vec<Warning>,
}

/// The files that `paths` name or hold. With no base, those are all.
pub fn files_under<'a>(content: &'a Content, paths: Option<&[PathBuf]>) -> Vec<&'a ContentFile> {
    let Some(paths) = paths else { return content.files().iter().collect() };
    let real = paths.iter().filter_map(|path| path.canonicalize().ok());
    let roots: HashSet<_> = real.chain(paths.iter().cloned()).collect();
    let is_under = |path: &Path| path.ancestors().any(|folder| roots.contains(folder));
    content.files().iter().filter(|file| is_under(&file.real) || is_under(&file.path)).collect()
}

impl<'a> Report<'a> {
    pub fn new(content: &'a Content, files: Vec<&'a ContentFile>, findings: Vec<Finding>) -> Self {
        let paths: HashSet<_> = files.iter().map(|file| &file.path).collect();
        let mut warnings = acmotion_audit::warnings(content, &findings);
        warnings.retain(|warning| paths.contains(&warning.file));
        Self { content, files, findings, warnings }
    }

    /// Each with its index in the content.
    pub fn placements(&self) -> impl Iterator<Item = (usize, &'a Placement)> {
        let indices = self.files.iter().flat_map(|file| file.placements.clone());
        indices.map(|index| (index, &self.content.placements()[index]))
    }

    pub fn judged(&self) -> impl Iterator<Item = (&'a Placement, &Finding)> {
        self.placements().filter_map(|(index, it)| Some((it, self.findings.get(index)?)))
    }

    pub fn has_faults(&self) -> bool {
        self.judged().any(|(_, finding)| finding.verdict != Verdict::Ok)
    }

    /// Whether anything that could be wrong was not looked at. A generator has no body to look at.
    pub fn has_gaps(&self) -> bool {
        !self.content.skipped().is_empty()
            || self.judged().any(|(placement, finding)| !finding.has_body && !placement.is_unseen)
    }
}
