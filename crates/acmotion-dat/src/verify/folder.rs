//! Checks all of a folder's files, and reports in a form fit for a bug report.

use std::fmt;

use super::census::{self, Figure};
use crate::{DatFile, Dats, Era, Error, FileKind, MotionNumbering, RecordKind, Report};

/// Kinds of fault that the text shows for each file.
const SHOWN_KINDS: usize = 20;

/// What [`Dats::verify`] found, beside the figures of the last retail files of the same era.
///
/// It prints as `acmotion verify` does, and with the feature `serde` it serialises as that command's
/// JSON. It names no folder, as a path often holds its owner's name.
#[derive(Debug, Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Verification {
    version: &'static str,
    system: String,
    era: Era,
    numbering: MotionNumbering,
    records: u64,
    fault_count: u64,
    files: Vec<FileFindings>,
}

#[derive(Debug, Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct FileFindings {
    name: String,
    #[cfg_attr(feature = "serde", serde(skip))]
    era: Era,
    records: u64,
    matches_retail: bool,
    types: Vec<TypeCount>,
    figures: Vec<Figure>,
    fault_count: u64,
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "the text shows their kinds"))]
    faults: Vec<String>,
    fault_kinds: Vec<CountedFault>,
}

#[derive(Debug, Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
struct TypeCount {
    name: &'static str,
    found: u64,
    damaged: u64,
    retail: Option<u64>,
}

#[derive(Debug, Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
struct CountedFault {
    first: String,
    count: u64,
}

impl Dats {
    /// Runs [`DatFile::verify`] on each file. `progress` gets the file's name, without its folder,
    /// then the records done and the file's total.
    pub fn verify(&self, threads: usize, progress: impl Fn(&str, u64, u64) + Sync) -> Verification {
        let check = |&kind: &FileKind| match self.file(kind).transpose()? {
            Ok(file) => {
                let name = bare_name(file);
                let report = file.verify(threads, |done, total| progress(name, done, total));
                Some(FileFindings::of(kind, file, &report))
            }
            Err(error) => Some(FileFindings::unopened(kind, &error)),
        };
        self.verification(FileKind::ALL.iter().filter_map(check).collect())
    }

    pub(super) fn verification(&self, files: Vec<FileFindings>) -> Verification {
        Verification {
            version: env!("CARGO_PKG_VERSION"),
            system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH).trim().into(),
            era: self.era(),
            numbering: self.numbering(),
            records: files.iter().map(|file| file.records).sum(),
            fault_count: files.iter().map(|file| file.fault_count).sum(),
            files,
        }
    }
}

pub(super) fn bare_name(file: &DatFile) -> &str {
    file.name().rsplit(['/', '\\']).next().unwrap_or_default()
}

impl Verification {
    /// The records in all files.
    pub fn records(&self) -> u64 {
        self.records
    }

    /// Damaged records, directory nodes and files.
    pub fn fault_count(&self) -> u64 {
        self.fault_count
    }
}

impl FileFindings {
    pub fn of(kind: FileKind, file: &DatFile, report: &Report) -> Self {
        let count = |record: Option<RecordKind>| {
            let tally = report.tallies.iter().find(|tally| tally.kind == record);
            let retail = record.and_then(|record| census::records_of(file.era(), kind, record));
            (tally.is_some() || retail.is_some()).then(|| TypeCount {
                name: record.map_or("other", RecordKind::name),
                found: tally.map_or(0, |tally| tally.records),
                damaged: tally.map_or(0, |tally| tally.damaged),
                retail,
            })
        };
        let types: Vec<_> =
            RecordKind::ALL.iter().copied().map(Some).chain([None]).filter_map(count).collect();
        let figures = census::figures(kind, file, report);
        let agrees = |found, retail: Option<u64>| retail.is_none_or(|retail| retail == found);
        let kinds = report.fault_kinds.iter();
        Self {
            name: bare_name(file).into(),
            era: file.era(),
            records: report.records(),
            matches_retail: types.iter().all(|count| agrees(count.found, count.retail))
                && figures.iter().all(|figure| agrees(figure.found, figure.retail)),
            types,
            figures,
            fault_count: report.fault_count,
            faults: report.faults.iter().map(Error::without_file).collect(),
            fault_kinds: kinds
                .map(|kind| CountedFault { first: kind.first.without_file(), count: kind.count })
                .collect(),
        }
    }

    pub fn unopened(kind: FileKind, error: &Error) -> Self {
        Self {
            name: kind.file_name().into(),
            fault_count: 1,
            faults: vec![error.without_file()],
            fault_kinds: vec![CountedFault { first: error.without_file(), count: 1 }],
            ..Self::default()
        }
    }
}

impl fmt::Display for FileFindings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name.escape_debug().to_string();
        if self.types.is_empty() {
            writeln!(f, "{name}")?;
        } else {
            writeln!(f, "{name:26}{:>13}{:>13}", "found", "retail")?;
        }
        for count in &self.types {
            row(f, count.name, count.found, count.retail, count.damaged)?;
        }
        for figure in &self.figures {
            row(f, &figure.name.replace('_', " "), figure.found, figure.retail, 0)?;
        }
        if !self.types.is_empty() && !self.matches_retail {
            let retail = census::name(self.era);
            writeln!(f, "  remark: not {retail}; a patched or custom file is no fault")?;
        }
        for CountedFault { first, count } in self.fault_kinds.iter().take(SHOWN_KINDS) {
            match count {
                1 => writeln!(f, "  fault: {first}")?,
                _ => writeln!(f, "  fault: {first} (the first of {count} like it)")?,
            }
        }
        match self.fault_kinds.iter().skip(SHOWN_KINDS).map(|kind| kind.count).sum::<u64>() {
            0 => Ok(()),
            more => writeln!(f, "  and {more} more; --json lists up to {}", Report::MAX_FAULTS),
        }
    }
}

fn row(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    found: u64,
    retail: Option<u64>,
    damaged: u64,
) -> fmt::Result {
    let retail = match retail {
        Some(retail) if retail == found => "same".into(),
        Some(retail) => retail.to_string(),
        None => "-".into(),
    };
    let damage = if damaged == 0 { String::new() } else { format!("  {damaged} damaged") };
    writeln!(f, "  {name:24}{found:>13}{retail:>13}{damage}")
}

impl fmt::Display for Verification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "acmotion {} verify, on {}", self.version, self.system)?;
        writeln!(f, "era: {}; motions numbered {}", self.era, self.numbering)?;
        for file in &self.files {
            write!(f, "\n{file}")?;
        }
        let verdict = match self.fault_count {
            0 => "no faults".into(),
            1 => "1 fault".into(),
            count => format!("{count} faults"),
        };
        writeln!(f, "\n{} records in {} files: {verdict}", self.records, self.files.len())
    }
}
