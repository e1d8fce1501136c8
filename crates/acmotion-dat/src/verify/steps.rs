//! Checks a folder a little at a time, for a caller that has no thread to spare.

use std::fmt;

use super::folder::{FileFindings, bare_name};
use super::{BATCH, Directory, Findings};
use crate::container::{ChainReader, Walk};
use crate::{DatFile, Dats, FileKind, Verification};

/// A step reads so many nodes of a directory, or records up to so many bytes.
const STEP_NODES: usize = 16;
const STEP_BYTES: u64 = 512 << 10;

/// [`Dats::verify`] in short steps, on the caller's thread.
///
/// ```
/// # use acmotion_dat::{Dats, FileKind, RecordSet};
/// # let made = RecordSet::new();
/// # let dats = Dats::from_bytes(made.to_dat(FileKind::Portal)?, made.to_dat(FileKind::Cell)?)?;
/// let mut verifier = dats.verifier();
/// while let Some(progress) = verifier.step() {
///     println!("{}: {} of {:?}", progress.file, progress.done, progress.total);
/// }
/// assert_eq!(verifier.finish().fault_count(), 0);
/// # Ok::<(), acmotion_dat::Error>(())
/// ```
pub struct Verifier<'a> {
    dats: &'a Dats,
    unbegun: std::slice::Iter<'static, FileKind>,
    current: Option<FileCheck<'a>>,
    done: Vec<FileFindings>,
}

/// How far a [`Verifier`] has come in one file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct VerifyProgress<'a> {
    /// The file's name, without its folder.
    pub file: &'a str,
    /// The records that have been checked, or while `total` is unknown, found.
    pub done: u64,
    /// The file's records. `None` while its directory is being read.
    pub total: Option<u64>,
}

struct FileCheck<'a> {
    kind: FileKind,
    file: &'a DatFile,
    reader: ChainReader<'a>,
    phase: Phase,
}

enum Phase {
    Directory(Walk),
    Records { directory: Directory, checked: usize, findings: Findings },
}

impl Dats {
    /// Prepares to do what [`Self::verify`] does, a step at a time. Nothing is read yet.
    pub fn verifier(&self) -> Verifier<'_> {
        Verifier { dats: self, unbegun: FileKind::ALL.iter(), current: None, done: Vec::new() }
    }
}

impl<'a> Verifier<'a> {
    /// Does a little of the work. `None` if none was left.
    pub fn step(&mut self) -> Option<VerifyProgress<'a>> {
        let FileCheck { kind, file, mut reader, phase } =
            self.current.take().or_else(|| self.begin_file())?;
        let progress = |done: usize, total: Option<usize>| VerifyProgress {
            file: bare_name(file),
            done: done as u64,
            total: total.map(|total| total as u64),
        };
        let (phase, progress) = match phase {
            Phase::Directory(mut walk) => {
                let goes_on = (0..STEP_NODES).all(|_| walk.step(file, &mut reader));
                let progress = progress(walk.entries.len(), None);
                if goes_on {
                    (Phase::Directory(walk), progress)
                } else {
                    let (directory, findings) =
                        (file.directory_to_check(walk), Findings::default());
                    (Phase::Records { directory, checked: 0, findings }, progress)
                }
            }
            Phase::Records { directory, checked, mut findings } => {
                let (rest, mut bytes) = (&directory.to_read()[checked..], 0);
                let batch = rest.iter().take(BATCH).take_while(|entry| {
                    let has_room = bytes < STEP_BYTES;
                    bytes += u64::from(entry.size);
                    has_room
                });
                let batch = &rest[..batch.count()];
                file.check_batch(batch, &mut reader, &mut Vec::new(), &mut findings);
                let (checked, total) = (checked + batch.len(), directory.to_read().len());
                if checked == total {
                    self.done.push(FileFindings::of(kind, file, &file.report(directory, findings)));
                    return Some(progress(checked, Some(total)));
                }
                (Phase::Records { directory, checked, findings }, progress(checked, Some(total)))
            }
        };
        self.current = Some(FileCheck { kind, file, reader, phase });
        Some(progress)
    }

    /// Does whatever work is left, and gives the report.
    pub fn finish(mut self) -> Verification {
        while self.step().is_some() {}
        self.dats.verification(self.done)
    }

    fn begin_file(&mut self) -> Option<FileCheck<'a>> {
        for &kind in &mut self.unbegun {
            match self.dats.file(kind) {
                Ok(Some(file)) => {
                    let phase = Phase::Directory(Walk::start(file));
                    return Some(FileCheck { kind, file, reader: ChainReader::new(file), phase });
                }
                Ok(None) => {}
                Err(error) => self.done.push(FileFindings::unopened(kind, &error)),
            }
        }
        None
    }
}

impl fmt::Debug for Verifier<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").field("files_done", &self.done.len()).finish_non_exhaustive()
    }
}
