//! What an audit found in the files that it was asked about.

mod spawns;
pub mod text;
pub mod words;

use std::collections::HashSet;

use acmotion_audit::{Content, ContentFile, Finding, Placement, Verdict, Warning};

pub use self::spawns::Spawn;
use crate::counted;

/// Content, and what is wrong with it.
pub struct Report<'a> {
    /// All that was loaded.
    pub content: &'a Content,
    /// Without those that are only the base.
    pub files: Vec<&'a ContentFile>,
    /// For all of the content's placements. Empty if there are no game files.
    pub findings: Vec<Finding>,
    /// Those of `files`.
    pub warnings: Vec<Warning>,
}

impl<'a> Report<'a> {
    /// A report on `files`, which are among those of `content`.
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

    /// The placements that have a finding.
    pub fn judged(&self) -> impl Iterator<Item = (&'a Placement, &Finding)> {
        self.placements().filter_map(|(index, it)| Some((it, self.findings.get(index)?)))
    }

    /// The faults, the gravest kind first, and then the rest if `all`.
    pub fn by_gravity(&self, all: bool) -> Vec<(&'a Placement, &Finding)> {
        let mut shown: Vec<_> =
            self.judged().filter(|(_, finding)| all || finding.verdict != Verdict::Ok).collect();
        shown.sort_by_key(|(_, finding)| (finding.verdict, finding.is_sound()));
        shown
    }

    /// `3 of 5 faults corrected`
    pub fn corrections(&self) -> String {
        let faults = self.judged().filter(|(_, finding)| finding.verdict != Verdict::Ok).count();
        let corrected = self.judged().filter(|(_, finding)| finding.corrected.is_some()).count();
        format!("{corrected} of {} corrected", counted(faults, "fault"))
    }

    /// Whether any verdict is not `ok`.
    pub fn has_faults(&self) -> bool {
        self.judged().any(|(_, finding)| finding.verdict != Verdict::Ok)
    }

    /// Whether anything that could be wrong was not looked at. A generator has no body to look at.
    pub fn has_gaps(&self) -> bool {
        !self.content.skipped().is_empty()
            || self.judged().any(|(placement, finding)| !finding.has_body && !placement.is_unseen)
    }
}
